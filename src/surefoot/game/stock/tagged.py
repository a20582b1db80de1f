"""Where a level's coins, keys, doors and goals are."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any

from surefoot.api.body import Body
from surefoot.core.geometry.targets import Cell
from surefoot.model.cells import Cells, places_holding
from surefoot.model.constants import Rect
from surefoot.model.level import Level, LevelObject
from surefoot.model.rects import bounds
from surefoot.model.tile import Tile

MOST_SAMPLED = 64
LISTING_STEP = 4096  # things listed between looks at a limit


def count_tagged(level: Level, tag: str) -> int:
    """How many cells and objects have this tag. It is far quicker than listing them."""
    objects = sum(_has_tag(thing._tile, tag) for thing in level.objects)
    return objects + sum(
        run.codes.count(code)
        for layer in level.layers
        for code in _codes(layer.cells, tag)
        for run in layer.cells._runs
    )


def tagged(level: Level, tag: str) -> Iterator[tuple[Hashable, Rect]]:
    """Each cell and object with this tag: what `identity` gives for it in any world, and its bounds."""
    for layer in level.layers:
        cells = layer.cells
        (x, y), (width, height) = cells._offset, cells._cell_size if cells._cell_size[0] else level.tile_size
        for column, row, _ in places_holding(cells._runs, _codes(cells, tag)):
            yield (layer, column, row), (x + column * width, y + row * height, width, height)
        for thing in layer.objects:
            if _has_tag(thing._tile, tag):
                yield thing, _bounds(thing)


def sample_tagged(level: Level, tag: str, on_step: Callable[[], None] | None = None) -> list[Rect]:
    """The bounds of an even sample of them: a level can have millions. `on_step` can raise to end it."""
    every, sample = count_tagged(level, tag) // MOST_SAMPLED + 1, []
    for number, (_, rect) in enumerate(tagged(level, tag)):
        if number % every == 0:
            sample.append(rect)
        if on_step is not None and number % LISTING_STEP == LISTING_STEP - 1:
            on_step()
    return sample


def identity(target: Any) -> Hashable:
    """The part of the level that a cell, a shape or a moving platform came from."""
    if isinstance(target, Cell):
        return target._layer, target.column, target.row
    source: Hashable = target.data if isinstance(target, Body) else target.source
    return source


def _has_tag(tile: Tile | None, tag: str) -> bool:
    return tile is not None and tile.tag == tag


def _codes(cells: Cells, tag: str) -> str:
    """The characters that stand for tiles with this tag in a layer's runs."""
    return "".join(chr(code) for code, kind in enumerate(cells._palette) if kind and _has_tag(kind.tile, tag))


def _bounds(thing: LevelObject) -> Rect:
    """An object that is a point has a box only in its outline."""
    points = [point for outline in thing._outlines for point in outline.points]
    return bounds(points) if points and thing._route is None else thing.rect
