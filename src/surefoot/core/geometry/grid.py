"""The grid of cells, as collision sees it."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from surefoot.core.geometry.pieces import BLOCKS, TRIGGERS, Piece, Source
from surefoot.core.geometry.units import LIMIT

# A grid keeps whole rows unless it is huge, or large and mostly space. Then it keeps square pages of cells.
MOST_DENSE_CELLS: Final = 1 << 25
ALWAYS_DENSE_CELLS: Final = 1 << 20
MOST_DENSE_WASTE: Final = 16  # cells in all, for each that a layer has
PAGE: Final = 16  # cells each way
EMPTY_PAGE: Final = "\0" * (PAGE * PAGE)
NO_PAGE: Final = -1


@final
class Axis:
    """The level along x or y."""

    def __init__(self, cell: i64, first: i64, count: i64, edges: str, low: i64, high: i64) -> None:
        self.cell = cell  # units
        self.first = first  # the number of its first cell
        self.count = count
        self.start = first * cell
        self.end = (first + count) * cell
        self.period: i64 = count * cell if edges == "wrap" else 0
        # The level's bounds, which may cut through its outer cells unless it wraps.
        self.low: i64 = self.start if edges == "wrap" else low
        self.high: i64 = self.end if edges == "wrap" else high
        # Where the walls are, for a body that anything blocks.
        self.low_wall: i64 = self.low if edges == "solid" else -LIMIT
        self.high_wall: i64 = self.high if edges == "solid" else LIMIT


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

    def __init__(self, x: Axis, y: Axis, stored: int) -> None:
        """stored: how many cells the level's layers hold, empty ones too."""
        self.x = x
        self.y = y
        area = int(x.count) * int(y.count)
        self.dense = area <= min(MOST_DENSE_CELLS, max(ALWAYS_DENSE_CELLS, MOST_DENSE_WASTE * stored))
        self.empty_row = "\0" * int(x.count) if self.dense else ""
        self.rows: list[str] = [self.empty_row] * int(y.count) if self.dense else []
        self.pages: dict[int, str] = {}  # if it is not dense
        self.open_number: i64 = NO_PAGE  # the page that was last looked at
        self.open_page: str = EMPTY_PAGE
        self.stacks: list[Stack] = [Stack(())]
        self.codes: dict[tuple[Source, ...], int] = {(): 0}
        self.free_codes: list[int] = []
        self.shaped = False  # whether any cell blocks elsewhere than at its sides
        self.has_triggers = False


def code_at(grid: Grid, column: i64, row: i64) -> i64:
    """The code at a place inside the level."""
    if grid.dense:
        return ord(grid.rows[row - grid.y.first][column - grid.x.first])
    return _paged_code(grid, column, row)


def next_filled(grid: Grid, column: i64, end: i64, row: i64) -> i64:
    """The first column from this one on, on any lap, whose place is not empty; or `end`."""
    if grid.dense and not grid.x.period:
        line, first = grid.rows[row - grid.y.first], grid.x.first
        while column < end and not ord(line[column - first]):
            column += 1
        return column
    while column < end and not code_at(grid, wrapped(grid.x, column), row):
        column += 1
    return column


def _paged_code(grid: Grid, column: i64, row: i64) -> i64:
    number = _page_number(grid, column, row)
    if number != grid.open_number:
        grid.open_number = NO_PAGE  # in case Ctrl-C comes between the next two lines
        grid.open_page = grid.pages.get(number, EMPTY_PAGE)
        grid.open_number = number
    return ord(grid.open_page[_place_in_page(grid, column, row)])


def _page_number(grid: Grid, column: i64, row: i64) -> i64:
    return (row - grid.y.first) // PAGE * (grid.x.count // PAGE + 1) + (column - grid.x.first) // PAGE


def _place_in_page(grid: Grid, column: i64, row: i64) -> i64:
    return (row - grid.y.first) % PAGE * PAGE + (column - grid.x.first) % PAGE


def room_in_line(grid: Grid, column: i64) -> i64:
    """How many cells from this one on are kept in one string, for `codes_at` and `set_codes`."""
    rest = grid.x.first + grid.x.count - column
    return rest if grid.dense else min(rest, PAGE - (column - grid.x.first) % PAGE)


def codes_at(grid: Grid, column: i64, row: i64, count: int) -> str:
    if grid.dense:
        line, place = grid.rows[row - grid.y.first], int(column - grid.x.first)
    else:
        line = grid.pages.get(_page_number(grid, column, row), EMPTY_PAGE)
        place = int(_place_in_page(grid, column, row))
    return line[place : place + count]


def set_codes(grid: Grid, column: i64, row: i64, codes: str) -> None:
    if grid.dense:
        line, place = grid.rows[row - grid.y.first], int(column - grid.x.first)
        is_whole = len(codes) == len(line)
        grid.rows[row - grid.y.first] = (
            codes if is_whole else line[:place] + codes + line[place + len(codes) :]
        )
    else:
        number, place = int(_page_number(grid, column, row)), int(_place_in_page(grid, column, row))
        page = grid.pages.get(number, EMPTY_PAGE)
        grid.open_number = NO_PAGE
        grid.pages[number] = page[:place] + codes + page[place + len(codes) :]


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
    if grid.free_codes:
        grid.stacks[grid.free_codes[-1]] = stack
        return grid.free_codes.pop()
    grid.stacks.append(stack)
    return len(grid.stacks) - 1


def drop_codes(grid: Grid, codes: list[int]) -> None:
    """No place may hold them."""
    for code in codes:
        del grid.codes[grid.stacks[code].sources]
        grid.stacks[code] = grid.stacks[0]
        grid.free_codes.append(code)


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
