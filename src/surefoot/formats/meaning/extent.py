"""Makes an infinite map's bounds hold all that is played on, since they become its walls and its pit."""

import math
from collections.abc import Iterator
from dataclasses import replace

from surefoot.model.cells import Run
from surefoot.model.constants import WORLD_LIMIT, Rect
from surefoot.model.level import Layer, Level


def grown(level: Level) -> Level:
    """An overhang of less than a cell is let be, and so is a spawn or a coin in the open sky."""
    (left, top), (width, height) = level._first_cell, level.tile_size
    right, bottom = left + level.columns, top + level.rows
    for (x, y, across, down), solid in (part for layer in level.layers for part in _boxes_with_roles(layer)):
        left = min(left, math.ceil(x / width), math.floor((x + across / 2) / width))
        right = max(right, math.floor((x + across) / width), math.ceil((x + across / 2) / width))
        bottom = max(bottom, math.floor((y + down) / height), math.ceil((y + down / 2) / height))
        if solid:
            top = min(top, math.ceil(y / height), math.floor((y + down / 2) / height))
    most_columns, most_rows = WORLD_LIMIT // width, WORLD_LIMIT // height
    left, top = max(left, -most_columns), max(top, -most_rows)
    right, bottom = min(right, most_columns), min(bottom, most_rows)
    return replace(level, columns=right - left, rows=bottom - top, _first_cell=(left, top))


def _boxes_with_roles(layer: Layer) -> Iterator[tuple[Rect, bool]]:
    """The boxes of what has a role and may lie outside the cells, and whether each may be stood on."""
    for thing in layer.objects:
        if thing._route is not None:
            yield from (
                ((*start, *thing.rect[2:]), thing.role == "platform") for start in thing._route.points
            )
        elif thing.role != "empty":
            yield thing.rect, thing._tile is not None and thing._tile.solid
    cells = layer.cells
    (width, height), (x, y) = cells._cell_size, cells._offset
    if (x or y) and any(kind is not None and kind.tile is not None for kind in cells._palette):
        for row, column, codes in map(Run.trimmed, cells._runs):
            if codes:
                yield (x + column * width, y + row * height, len(codes) * width, height), True
