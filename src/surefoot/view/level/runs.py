"""Finds a layer's cells, as its file has them, by place."""

import math
from bisect import bisect_left
from collections.abc import Iterator

from surefoot.model import rects
from surefoot.model.art import Sprite
from surefoot.model.cells import Cells, Run
from surefoot.model.constants import Rect
from surefoot.model.level import Layer, LevelObject
from surefoot.model.roles import MARKER_ROLES

Place = tuple[int, int]  # column, row
Window = tuple[int, int, int, int]  # the first column and row, and those after the last


def extent_of(cells: Cells) -> Rect | None:
    """In px."""
    if not cells._runs:
        return None
    (column, row, columns, rows), (width, height) = cells._span, cells._cell_size
    return cells._offset[0] + column * width, cells._offset[1] + row * height, columns * width, rows * height


def window_over(cells: Cells, area: Rect) -> Window:
    (width, height), x, y = cells._cell_size, area[0] - cells._offset[0], area[1] - cells._offset[1]
    right, bottom = math.ceil((x + area[2]) / width), math.ceil((y + area[3]) / height)
    return math.floor(x / width), math.floor(y / height), right, bottom


def runs_in(cells: Cells, window: Window) -> Iterator[tuple[Run, int, int]]:
    """Each run with cells in `window`, in reading order, and the start and end of that part of its codes."""
    runs, (left, top, right, bottom) = cells._runs, window
    index = bisect_left(runs, (top,))
    while index < len(runs) and runs[index].row < bottom:
        row = runs[index].row
        first = max(index, bisect_left(runs, (row, left), index) - 1)
        for run in runs[first : bisect_left(runs, (row, right), index)]:
            if run.column + len(run.codes) > left:
                yield run, max(0, left - run.column), min(len(run.codes), right - run.column)
        index = bisect_left(runs, (row + 1,), index)


def runs_within(cells: Cells, area: Rect) -> Iterator[tuple[Run, int, int]]:
    """The same, for an area in px."""
    return runs_in(cells, window_over(cells, area)) if cells._runs else iter(())


def sprites_of(layer: Layer, thing: LevelObject) -> tuple[Sprite, ...]:
    """An object's sprites in level px. One that was made from marker cells has theirs."""
    if thing._sprites or thing.role not in MARKER_ROLES:
        return thing._sprites
    cells, sprites = layer.cells, []
    for run, start, end in runs_within(cells, rects.grown(thing.rect, -0.25)):
        for column, code in enumerate(run.codes[start:end], run.column + start):
            kind = cells._palette[ord(code)]
            x, y = cells._offset[0] + column * cells._cell_size[0], thing.rect[1]
            if kind and kind.role == thing.role:
                sprites += [sprite.shifted(x, y) for sprite in kind.sprites]
    return tuple(sprites)
