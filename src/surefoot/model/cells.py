"""The cells of one layer, stored compactly."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from surefoot.model.art import Sprite
from surefoot.model.constants import Point
from surefoot.model.tile import Tile

FILLED = re.compile("[^\0]")


class Outline(NamedTuple):
    """A polygon, or a polyline if it is not closed, in px."""

    points: tuple[Point, ...]
    closed: bool = True


@dataclass(frozen=True)
class CellKind:
    """One entry in a layer's palette: all that is known of the cells that hold it."""

    tile_id: int | str  # as the file has it, less any flip bits: a tile id, a value or a text symbol
    tile: Tile | None  # None for art that nothing collides with
    role: str = "empty"
    why: str = ""  # how it got its role, for `surefoot info`
    outlines: tuple[Outline, ...] = ()  # from the cell's top left; if any, they stand in for `tile.shape`
    sprites: tuple[Sprite, ...] = ()


class Run(NamedTuple):
    """Cells side by side in a row. Each character's code point is an index into the palette; 0 is empty.

    A string takes 1, 2 or 4 bytes a cell as the palette needs, and worlds can share it unchanged.
    """

    row: int
    column: int
    codes: str

    @property
    def filled_count(self) -> int:
        return len(self.codes) - self.codes.count("\0")

    def trimmed(self) -> "Run":
        """Without the empty cells at either end."""
        rest = self.codes.lstrip("\0")
        return Run(self.row, self.column + len(self.codes) - len(rest), rest.rstrip("\0"))


def places_holding(runs: Iterable[Run], codes: str) -> Iterator[tuple[int, int, int]]:
    """The column, row and palette index of each cell that has one of these codes, in the order of the runs."""
    if codes:
        pattern = re.compile(f"[{re.escape(codes)}]")
        for row, column, line in runs:
            for found in pattern.finditer(line):
                yield column + found.start(), row, ord(found[0])


class Cells(Mapping[tuple[int, int], int | str]):
    """A read-only map from the (column, row) of each non-empty cell to its tile id or symbol."""

    def __init__(
        self,
        runs: tuple[Run, ...] = (),
        palette: tuple[CellKind | None, ...] = (None,),
        cell_size: tuple[int, int] = (0, 0),
        offset: Point = (0.0, 0.0),
    ) -> None:
        self._runs = tuple(sorted(runs))  # they must not overlap
        self._palette = palette  # entry 0 is None, and no other is
        self._cell_size = cell_size  # px; an LDtk layer's can differ from the level's
        self._offset = offset  # px: where the top left of cell (0, 0) is

    @cached_property
    def _count(self) -> int:
        return sum(run.filled_count for run in self._runs)

    @cached_property
    def _span(self) -> tuple[int, int, int, int]:
        """The first column and row of its runs, and how many. It must have some."""
        runs = self._runs
        left, right = min(run.column for run in runs), max(run.column + len(run.codes) for run in runs)
        return left, runs[0].row, right - left, runs[-1].row + 1 - runs[0].row

    def _kind_at(self, column: int, row: int) -> CellKind | None:
        index = bisect_right(self._runs, (row, column), key=lambda run: run[:2]) - 1
        if index < 0:
            return None
        run = self._runs[index]
        if run.row != row or column - run.column >= len(run.codes):
            return None
        return self._palette[ord(run.codes[column - run.column])]

    def _shift_on(self, tile_size: tuple[int, int]) -> tuple[int, int] | None:
        """Its offset in columns and rows, or None if its cells do not line up with a grid of that size."""
        (x, y), (width, height) = self._offset, tile_size
        if (self._cell_size[0] and self._cell_size != tile_size) or x % width or y % height:
            return None
        return int(x // width), int(y // height)

    def _filled(self) -> Iterator[tuple[int, int, int]]:
        """The column, row and palette index of each non-empty cell, in reading order."""
        for run in self._runs:
            for found in FILLED.finditer(run.codes):
                yield run.column + found.start(), run.row, ord(found.group())

    def __getitem__(self, place: tuple[int, int]) -> int | str:
        try:
            column, row = map(int, place)  # as in a dict, 2.0 finds 2: `body.x // 16` is a float
        except (TypeError, ValueError, OverflowError):
            raise KeyError(place) from None
        kind = self._kind_at(column, row) if (column, row) == tuple(place) else None
        if kind is None:
            raise KeyError(place)
        return kind.tile_id

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return ((column, row) for column, row, _ in self._filled())

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"<{len(self)} cells>"
