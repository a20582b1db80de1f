"""Makes one stencil for each look of tile."""

from surefoot.formats.pictures.images import Images
from surefoot.formats.pictures.masks import smoothed
from surefoot.formats.pictures.seams import ONTO_CORNER, Stencil
from surefoot.formats.pictures.silhouettes import Silhouette, silhouette
from surefoot.formats.reading.limits import Budget
from surefoot.model.art import Sprite
from surefoot.model.cells import CellKind
from surefoot.model.constants import Point, Rect

# In px of a mask.
_SMALLEST_CELL, _LARGEST_CELL = 4, 128
_LONGEST_SIDE = 1024


class Stencils:
    def __init__(self, images: Images, budget: Budget) -> None:
        self._images, self._budget = images, budget
        self._silhouettes: dict[object, Silhouette | None] = {}
        self._stencils: dict[object, Stencil | None] = {}

    @property
    def all(self) -> list[Stencil]:
        return list(filter(None, self._stencils.values()))

    def traced(self, sprites: tuple[Sprite, ...], cell: Point, on_grid: bool, solid: bool) -> Stencil | None:
        """None if the picture cannot be read or is blank. What is not solid keeps its thin parts."""
        key = sprites, cell, on_grid, solid
        if key not in self._stencils:
            self._stencils[key] = self._trace(*key)
        return self._stencils[key]

    def drawn(self, kind: CellKind, cell: Point) -> Stencil | None:
        """For a cell that has a shape already."""
        shape = kind.tile and kind.tile.shape
        key = shape, kind.outlines, cell
        if key not in self._stencils:
            loops = [list(outline.points) for outline in kind.outlines if outline.closed]
            loops += [[(x * cell[0], y * cell[1]) for x, y in shape]] if shape else []
            self._stencils[key] = Stencil((0, 0, *cell), loops, cell, drawn=True) if loops else None
        return self._stencils[key]

    def _trace(self, sprites: tuple[Sprite, ...], cell: Point, on_grid: bool, solid: bool) -> Stencil | None:
        first = sprites[0]
        box = picture_box(first)
        box = _onto_grid(box, cell) if on_grid else box
        if min(box[2:]) <= 0:
            return None
        # A single picture is traced upright, so that its flips are exact mirrors.
        flips = (first.transpose, first.flip_x, first.flip_y) if len(sprites) == 1 else (False, False, False)
        upright = [
            Sprite(it.path, it.area, (0, 0), None, transparent=it.transparent) if len(sprites) == 1 else it
            for it in sprites
        ]
        share = min(1.0, max(cell) / max(box[2:]))
        key = tuple(upright), share, solid
        if key not in self._silhouettes:
            self._silhouettes[key] = self._silhouette(upright, share, solid)
        if (found := self._silhouettes[key]) is None:
            return None

        def place(x: float, y: float) -> Point:
            x, y = (y, x) if flips[0] else (x, y)
            return box[0] + (1 - x if flips[1] else x) * box[2], box[1] + (1 - y if flips[2] else y) * box[3]

        self._budget.corners(sum(map(len, found.loops)))
        loops = [[place(x / found.size[0], y / found.size[1]) for x, y in loop] for loop in found.loops]
        return Stencil(box, loops, (min(cell[0], box[2]), min(cell[1], box[3])), on_grid, found.nearly_full)

    def _silhouette(self, sprites: list[Sprite], share: float, solid: bool) -> Silhouette | None:
        """`share` is how much of the picture's longer side a cell spans."""
        mask = self._images.mask(sprites, int(min(_LONGEST_SIDE, _LARGEST_CELL / share)))
        if mask is None:
            return None
        cell = max(_SMALLEST_CELL, round(share * max(len(mask), len(mask[0]))))
        return silhouette(smoothed(mask, cell) if solid else mask, cell, self._budget)


def picture_box(sprite: Sprite) -> Rect:
    width, height = sprite.size or (sprite.area or (0, 0, 0, 0))[2:]
    return *sprite.position, width, height


def _onto_grid(box: Rect, cell: Point) -> Rect:
    """Art often overlaps the next cell by a px or two."""

    def snapped(value: float, size: float) -> float:
        line = round(value / size) * size
        return line if abs(line - value) <= ONTO_CORNER * size else value

    left, top = snapped(box[0], cell[0]), snapped(box[1], cell[1])
    return left, top, snapped(box[0] + box[2], cell[0]) - left, snapped(box[1] + box[3], cell[1]) - top
