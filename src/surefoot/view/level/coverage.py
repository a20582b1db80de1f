"""Decides whether a collider with no picture of its own needs a flat one."""

from functools import cached_property

from surefoot.model import rects
from surefoot.model.constants import Rect
from surefoot.model.level import Layer, Level
from surefoot.view.drawing.pictures import Pictures
from surefoot.view.drawing.place_index import PlaceIndex
from surefoot.view.level.runs import extent_of, runs_within

# The art that lies over these is taken for a backdrop: a player must see them.
ALWAYS_SHOWN = ("coin", "key", "goal", "door", "platform", "water", "spawn", "enemy")


class Coverage:
    """Many levels keep their collision apart from their art, which flat shapes would then hide."""

    def __init__(self, level: Level, pictures: Pictures) -> None:
        self._pictures = pictures
        self._layers = [
            layer
            for layer in level.layers
            if layer._art.visible and layer._art.parallax == (1, 1) and layer._kind != "image"
        ]
        self._tiled = PlaceIndex(
            (extent_of(layer.cells), layer)
            for layer in self._layers
            if any(kind and pictures.usable(kind.sprites) for kind in layer.cells._palette)
        )

    def needs_flat(self, layer: Layer, role: str, rect: Rect, lost_its_picture: bool) -> bool:
        if not layer._art.visible and self._is_complete:
            return False  # its author hid it
        if lost_its_picture and layer._art.visible:
            return True
        if role in ("empty", "crate", "moving_hazard"):
            return role != "empty"
        if not (self._loose or self._tiled):
            return True
        inside = rects.grown(rect, -min(rect[2:]) / 4)
        under = self._loose.within(inside)
        if role in ALWAYS_SHOWN:
            return layer._kind == "objects" or layer not in under
        return not under and not self._has_tile_art(inside)

    @cached_property
    def _is_complete(self) -> bool:
        """Whether the level has pictures, and none is missing."""
        sprites = [sprite for layer in self._layers for sprite in layer._art.sprites]
        for layer in self._layers:
            sprites += (sprite for kind in layer.cells._palette if kind for sprite in kind.sprites)
            sprites += (sprite for thing in layer.objects if thing._tile for sprite in thing._sprites)
        return bool(sprites) and len(self._pictures.usable(tuple(sprites))) == len(sprites)

    @cached_property
    def _loose(self) -> PlaceIndex[Layer]:
        return PlaceIndex(
            (self._pictures.bounds(sprite), layer)
            for layer in self._layers
            for sprites in (layer._art.sprites, *(thing._sprites for thing in layer.objects))
            for sprite in self._pictures.usable(sprites)
        )

    def _has_tile_art(self, area: Rect) -> bool:
        for layer in self._tiled.within(area):
            for run, start, end in runs_within(layer.cells, area):
                kinds = (layer.cells._palette[ord(code)] for code in set(run.codes[start:end]))
                if any(kind and self._pictures.usable(kind.sprites) for kind in kinds):
                    return True
        return False
