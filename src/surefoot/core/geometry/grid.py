"""The grid of cells, as collision sees it."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from surefoot.core.geometry.pieces import BLOCKS, TRIGGERS, Piece, Source
from surefoot.core.geometry.units import LIMIT

MOST_DENSE_CELLS: Final = 1 << 25  # a larger grid keeps only its filled cells


@final
class Axis:
    """The level along x or y."""

    def __init__(self, cell: i64, first: i64, count: i64, edges: str) -> None:
        self.cell = cell  # units
        self.first = first  # the number of its first cell
        self.count = count
        self.start = first * cell
        self.end = (first + count) * cell
        self.period: i64 = count * cell if edges == "wrap" else 0
        # Where the walls are, for a body that anything blocks.
        self.low_wall: i64 = self.start if edges == "solid" else -LIMIT
        self.high_wall: i64 = self.end if edges == "solid" else LIMIT


@final
class Stack:
    """All that is in one place of the grid, from the back layer to the front."""

    def __init__(self, sources: tuple[Source, ...]) -> None:
        self.sources = sources
        self.pieces: list[Piece] = [piece for source in sources for piece in source.pieces]
        self.has_ladder = any(piece.ladder_top for piece in self.pieces)


@final
class Grid:
    """Each place holds a code, which is an index into `stacks`; 0 is empty.

    A row is a string of codes, so worlds share the level's rows until they change them.
    """

    def __init__(self, x: Axis, y: Axis) -> None:
        self.x = x
        self.y = y
        self.dense = int(x.count) * int(y.count) <= MOST_DENSE_CELLS
        self.empty_row = "\0" * int(x.count) if self.dense else ""
        self.rows: list[str] = [self.empty_row] * int(y.count) if self.dense else []
        self.scattered: dict[tuple[int, int], int] = {}  # by (column, row), if it is not dense
        self.stacks: list[Stack] = [Stack(())]
        self.codes: dict[tuple[Source, ...], int] = {(): 0}
        self.shaped = False  # whether any cell blocks elsewhere than at its sides
        self.has_triggers = False


def code_at(grid: Grid, column: i64, row: i64) -> i64:
    """The code at a place inside the level."""
    if grid.dense:
        return ord(grid.rows[row - grid.y.first][column - grid.x.first])
    return _scattered_code(grid, column, row)


def _scattered_code(grid: Grid, column: i64, row: i64) -> i64:
    return grid.scattered.get((int(column), int(row)), 0)


def set_code(grid: Grid, column: i64, row: i64, code: int) -> None:
    if grid.dense:
        line, place = grid.rows[row - grid.y.first], int(column - grid.x.first)
        grid.rows[row - grid.y.first] = line[:place] + chr(code) + line[place + 1 :]
    elif code:
        grid.scattered[int(column), int(row)] = code
    else:
        grid.scattered.pop((int(column), int(row)), 0)


def code_for(grid: Grid, sources: tuple[Source, ...]) -> int:
    code = grid.codes.get(sources)
    if code is None:
        code = grid.codes[sources] = add_stack(grid, sources)
    return code


def add_stack(grid: Grid, sources: tuple[Source, ...]) -> int:
    stack = Stack(sources)
    for piece in stack.pieces:
        if piece.uses & TRIGGERS:
            grid.has_triggers = True
        if piece.uses & BLOCKS and not _fills_cell(grid, piece):
            grid.shaped = True
    grid.stacks.append(stack)
    return len(grid.stacks) - 1


def _fills_cell(grid: Grid, piece: Piece) -> bool:
    return (
        piece.is_rect and piece.right - piece.left == grid.x.cell and piece.bottom - piece.top == grid.y.cell
    )


def holds(axis: Axis, number: i64) -> bool:
    return axis.first <= number < axis.first + axis.count


def wrapped(axis: Axis, number: i64) -> i64:
    """The number inside the level of a cell on any lap."""
    return axis.first + (number - axis.first) % axis.count if axis.period else number


def cells_across(axis: Axis, low: i64, high: i64) -> tuple[i64, i64]:
    """The first cell that shares length with this span, and the one after the last."""
    if not axis.period:
        if low < axis.start:
            low = axis.start
        if high > axis.end:
            high = axis.end
        if low >= high:
            return 0, 0
    return low // axis.cell, (high - 1) // axis.cell + 1


def is_mid_ladder(grid: Grid, column: i64, row: i64) -> bool:
    above = wrapped(grid.y, row - 1)
    return holds(grid.y, above) and grid.stacks[code_at(grid, column, above)].has_ladder
