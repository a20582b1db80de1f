"""What the layers of one view share."""

from dataclasses import dataclass

from surefoot.model.art import Sprite
from surefoot.model.constants import Rect
from surefoot.model.level import Layer
from surefoot.view.drawing.pictures import Pictures
from surefoot.view.level.coverage import Coverage
from surefoot.view.level.grid import Grid
from surefoot.view.level.painter import Painter


@dataclass(frozen=True)
class Kit:
    pictures: Pictures
    painter: Painter
    grid: Grid
    coverage: Coverage | None  # None when drawing what collides

    def usable(self, layer: Layer, sprites: tuple[Sprite, ...]) -> tuple[Sprite, ...]:
        """Those of a layer's sprites that this view draws."""
        return self.pictures.usable(sprites) if self.coverage and layer._art.visible else ()

    def needs_flat(self, layer: Layer, role: str, rect: Rect, unusable: tuple[Sprite, ...]) -> bool:
        """Whether something with no usable sprites is painted instead."""
        return (
            self.coverage.needs_flat(layer, role, rect, bool(unusable)) if self.coverage else role != "empty"
        )
