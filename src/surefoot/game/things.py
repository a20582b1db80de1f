"""Where a level's coins, keys, doors and goals are."""

import re
from collections.abc import Hashable
from typing import Any

from surefoot.core.body import Body
from surefoot.core.targets import Cell
from surefoot.model.constants import Rect
from surefoot.model.level import Level, LevelObject


def tagged(level: Level, tag: str) -> dict[Hashable, Rect]:
    """The bounds of each cell and object with this tag, by what `identity` gives for it in any world."""
    found: dict[Hashable, Rect] = {}
    for layer in level.layers:
        cells = layer.cells
        (x, y), (width, height) = cells._offset, cells._cell_size if cells._cell_size[0] else level.tile_size
        palette = enumerate(cells._palette)
        codes = "".join(chr(code) for code, kind in palette if kind and kind.tile and kind.tile.tag == tag)
        if codes:
            pattern = re.compile(f"[{re.escape(codes)}]")
            for run in cells._runs:
                for match in pattern.finditer(run.codes):
                    column = run.column + match.start()
                    found[layer, column, run.row] = x + column * width, y + run.row * height, width, height
        for thing in layer.objects:
            if thing._tile is not None and thing._tile.tag == tag:
                found[thing] = _bounds(thing)
    return found


def identity(target: Any) -> Hashable:
    """The part of the level that a cell, a shape or a moving platform came from."""
    if isinstance(target, Cell):
        return target._layer, target.column, target.row
    source: Hashable = target.data if isinstance(target, Body) else target.source
    return source


def _bounds(thing: LevelObject) -> Rect:
    """An object that is a point has a box only in its outline."""
    points = [point for outline in thing._outlines for point in outline.points]
    if not points or thing._route is not None:
        return thing.rect
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
