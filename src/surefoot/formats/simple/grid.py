"""Levels from rows of integers."""

from collections.abc import Iterable, Sequence
from typing import Any

from surefoot.formats.common.overrides import Meaning, Overrides, Roles
from surefoot.formats.reading.limits import tile_size_of
from surefoot.formats.reading.names import quoted
from surefoot.formats.reading.packing import Packer
from surefoot.formats.simple.single_layer import check_in_order, check_size, single_layer_level
from surefoot.model.cells import CellKind
from surefoot.model.errors import LevelError
from surefoot.model.level import Level

_INTEGER_FORMATS = {"?": "B"} | {letter: letter for letter in "bBhHiIlLqQ"}
_TEXT_BYTES = bytes(range(32, 127)) + b"\t\r\n"
_SOLID = Meaning("solid", "a number that does not stand for empty")


def from_grid(
    rows: Iterable[Iterable[int]], *, tile_size: int | tuple[int, int] = 16, roles: Roles | None = None
) -> Level:
    """A level from rows of integers: lists, or a 2D array indexed [row][column].

    0 and -1 are empty and the rest are solid, unless `roles` says otherwise, as in {2: "coin"}.
    """
    table, size, overrides = _table(rows), tile_size_of(tile_size), Overrides(roles)
    if _is_undecoded_text(table, overrides):
        raise TypeError(
            "these rows are bytes of text, so every cell would be solid; decode them for sf.from_text, "
            "open their file with sf.load, or give each row as list(row) if the numbers are meant"
        )
    return grid_level(table, size, overrides)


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
    check_in_order(rows, "the grid", "[[0, 0], [1, 1]]")
    try:
        table: list[Any] = [row if hasattr(row, "__len__") else list(row) for row in rows]
    except TypeError:
        raise TypeError("from_grid takes rows of integers, such as [[0, 0], [1, 1]]") from None
    for index, row in enumerate(table):
        if type(row) is list:
            continue
        if isinstance(row, str):
            raise TypeError("from_grid takes rows of integers; for rows of text use sf.from_text")
        check_in_order(row, f"rows[{index}]", "[0, 1, 1]")
        if hasattr(row, "filled") and row.mask.any():  # NumPy's buffer shows what is under the mask
            raise TypeError(f"rows[{index}] has masked cells; say what they hold, as in rows.filled(0)")
    return table


def _is_undecoded_text(table: list[Any], overrides: Overrides) -> bool:
    """Bytes are a fair row of numbers, unless all are characters and `roles` names none of them."""
    if not all(isinstance(row, (bytes, bytearray)) and not row.translate(None, _TEXT_BYTES) for row in table):
        return False
    values = set().union(*table)
    return bool(values) and not any(map(overrides.exactly, values))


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
