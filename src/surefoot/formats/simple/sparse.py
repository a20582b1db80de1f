"""Levels from a mapping of only the cells that are filled."""

from collections.abc import Mapping
from itertools import groupby
from numbers import Integral
from typing import Any

from surefoot.formats.common.overrides import Overrides, Roles
from surefoot.formats.reading.limits import Budget, check_in_world, tile_size_of
from surefoot.formats.reading.names import quoted
from surefoot.formats.simple.single_layer import level_of_cells
from surefoot.model import checks
from surefoot.model.cells import CellKind, Cells, Run
from surefoot.model.errors import LevelError
from surefoot.model.level import Level
from surefoot.model.roles import ROLES
from surefoot.model.tile import Tile


def from_cells(
    cells: Mapping[Any, Any], *, tile_size: int | tuple[int, int] = 16, roles: Roles | None = None
) -> Level:
    """A level from {(column, row): value}. Places may be negative, and far apart; its bounds hold them all.

    A value is a role such as "solid", a `Tile`, or any key of `roles`. None is empty.
    """
    if not isinstance(cells, Mapping):
        raise TypeError('from_cells takes a dict, such as {(0, 3): "solid"}; for rows, use sf.from_grid')
    if roles is not None and not isinstance(roles, Mapping):
        raise TypeError(f"roles must be a dict, such as {{'grass': 'solid'}}, not {roles!r}")
    if not cells:
        raise LevelError('the level is empty; give at least one cell, such as {(0, 0): "solid"}')
    width, height = tile_size_of(tile_size)
    Budget().cells(len(cells), 1)
    palette = _Palette(roles or {}, height)
    filled = sorted([(*_row_and_column(place), palette.code(value, place)) for place, value in cells.items()])
    left, right = min(it[1] for it in filled), max(it[1] for it in filled) + 1
    top, bottom = filled[0][0], filled[-1][0] + 1
    check_in_world(left * width, top * height, right * width, bottom * height)
    runs = []
    # Cells side by side have the same row, and the same column less their number in the list.
    for _, group in groupby(enumerate(filled), key=lambda pair: (pair[1][0], pair[1][1] - pair[0])):
        some = [cell for _, cell in group]
        runs.append(Run(some[0][0], some[0][1], "".join([cell[2] for cell in some])))
    layer_cells = Cells(tuple(runs), (None, *palette.kinds), (width, height))
    return level_of_cells(layer_cells, (left, top, right - left, bottom - top))


def _row_and_column(place: Any) -> tuple[int, int]:
    try:
        column, row = [] if isinstance(place, (str, bytes)) else place
        return checks.whole(row), checks.whole(column)
    except (TypeError, ValueError):
        raise LevelError(
            f"the key {quoted(place)} is not a (column, row) pair of whole numbers; "
            "convert it, and divide a place in px by the tile size"
        ) from None


class _Palette:
    def __init__(self, roles: Roles, tile_height: int) -> None:
        self.kinds: list[CellKind] = []
        self._roles, self._tile_height, self._budget = roles, tile_height, Budget()
        self._codes: dict[Any, str] = {}

    def code(self, value: Any, place: Any) -> str:
        try:
            code = self._codes.get(value)
        except TypeError:
            raise _unknown(value, place) from None
        if code is None:
            code = self._codes[value] = self._add(value, place)
        return code

    def _add(self, value: Any, place: Any) -> str:
        if value in self._roles:
            role = self._roles[value]
        elif value is None or isinstance(value, Tile) or (isinstance(value, str) and value in ROLES):
            role = value or "empty"
        else:
            raise _unknown(value, place)
        name = _tile_id(value)
        meaning = Overrides({name: role}).exactly(name)
        if meaning is None or (meaning.role == "empty" and value in (None, "empty")):
            return "\0"
        self._budget.kinds(1)
        why = meaning.why if value in self._roles else "its value"
        self.kinds.append(CellKind(name, meaning.tile(self._tile_height), meaning.role, why))
        return chr(len(self.kinds))


def _tile_id(value: Any) -> int | str:
    if isinstance(value, Tile):
        return value.tag
    return int(value) if isinstance(value, Integral) else str(value)


def _unknown(value: Any, place: Any) -> LevelError:
    return LevelError(
        f"the cell at {quoted(place)} holds {quoted(value)}, which is not a role, a sf.Tile or a key of roles; "
        f"say what it means in roles=, or use one of: {', '.join(ROLES)}"
    )
