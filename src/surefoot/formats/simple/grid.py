"""Levels from rows of integers."""

from collections.abc import Iterable, Sequence
from typing import Any

from surefoot.formats.common.overrides import Meaning, Overrides, Roles
from surefoot.formats.reading.limits import tile_size_of
from surefoot.formats.reading.names import quoted
from surefoot.formats.reading.packing import Packer
from surefoot.formats.simple.single_layer import check_size, single_layer_level
from surefoot.model.cells import CellKind
from surefoot.model.errors import LevelError
from surefoot.model.level import Level

_INTEGER_FORMATS = {"?": "B"} | {letter: letter for letter in "bBhHiIlLqQ"}
_SOLID = Meaning("solid", "a number that does not stand for empty")


def from_grid(
    rows: Iterable[Iterable[int]], *, tile_size: int | tuple[int, int] = 16, roles: Roles | None = None
) -> Level:
    """A level from rows of integers: lists, or a 2D array indexed [row][column].

    0 and -1 are empty and the rest are solid, unless `roles` says otherwise, as in {2: "coin"}.
    """
    return grid_level(_table(rows), tile_size_of(tile_size), Overrides(roles))


def grid_level(table: list[Any], size: tuple[int, int], overrides: Overrides) -> Level:
    if not any(map(len, table)):
        raise LevelError("the level is empty; give at least one row, such as [[0, 1, 1]]")
    check_size(max(map(len, table)), len(table), size)
    packer = Packer(empty_values((0, -1), overrides))
    try:
        codes = [_pack(packer, row) for row in table]
    except TypeError:
        raise _not_whole(table) from None
    if not all(map(_is_whole, packer.values)):
        raise _not_whole(table)
    kinds = [number_kind(int(value), overrides, size[1]) for value in packer.values]
    return single_layer_level(codes, kinds, size)


def empty_values(usual: Iterable[int], overrides: Overrides) -> list[int]:
    """Those of the usual ones that `roles` leaves empty."""
    return [value for value in usual if (given := overrides.exactly(value)) is None or given.role == "empty"]


def number_kind(value: int, overrides: Overrides, tile_height: int) -> CellKind:
    meaning = overrides.exactly(value) or _SOLID
    return CellKind(value, meaning.tile(tile_height), meaning.role, meaning.why)


def _table(rows: Any) -> list[Any]:
    try:
        table = [row if hasattr(row, "__len__") else list(row) for row in rows]
    except TypeError:
        raise TypeError("from_grid takes rows of integers, such as [[0, 0], [1, 1]]") from None
    if any(isinstance(row, str) for row in table):
        raise TypeError("from_grid takes rows of integers; for rows of text use sf.from_text")
    return table


def _pack(packer: Packer, row: Any) -> str:
    if isinstance(row, (list, tuple)):
        return packer.pack_numbers(row)
    try:
        view = memoryview(row)
    except (TypeError, ValueError):
        return packer.pack_numbers(list(row))
    if view.ndim == 1 and view.format in _INTEGER_FORMATS:
        return packer.pack_buffer(view.tobytes(), _INTEGER_FORMATS[view.format])
    return packer.pack_numbers(row.tolist())


def _is_whole(value: Any) -> bool:
    """Floats such as 1.0 pass, since `numpy.zeros` makes them."""
    try:
        return bool(int(value) == value)
    except (TypeError, ValueError, OverflowError):
        return False


def _not_whole(table: Sequence[Any]) -> LevelError:
    for row, values in enumerate(table):
        for column, value in enumerate(values):
            if not _is_whole(value):
                return LevelError(f"rows[{row}][{column}] is {quoted(value)}, which is not a whole number")
    return LevelError("each row must be a flat list of whole numbers")
