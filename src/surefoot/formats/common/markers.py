"""Cells that mark a place (a spawn, an enemy, a crate, a moving platform or hazard) become objects."""

import re

from surefoot.formats.reading.limits import Budget
from surefoot.model.cells import Cells
from surefoot.model.constants import BASE_TILE
from surefoot.model.level import LevelObject, Route
from surefoot.model.rects import feet
from surefoot.model.roles import MARKER_ROLES, ROUTED_ROLES, routed_tile

PLATFORM_SPEED = 40.0  # px/s for 16 px tiles, where the file gives none


def platform_speed(tile_height: float) -> float:
    return PLATFORM_SPEED * tile_height / BASE_TILE


def marker_objects(cells: Cells, budget: Budget) -> tuple[LevelObject, ...]:
    """In reading order. Platform cells that lie side by side make one platform, which stays still."""
    codes = dict.fromkeys(MARKER_ROLES, "")
    for index, kind in enumerate(cells._palette):
        if kind is not None and kind.role in codes:
            codes[kind.role] += re.escape(chr(index))
    patterns = [f"[{some}]{'+' if role == 'platform' else ''}" for role, some in codes.items() if some]
    if not patterns:
        return ()
    marker = re.compile("|".join(patterns))
    matches = []
    for run in cells._runs:
        for found in marker.finditer(run.codes):
            budget.objects(1)
            matches.append((run, found))
    return tuple(_object(cells, run.column + found.start(), run.row, found.group()) for run, found in matches)


def _object(cells: Cells, column: int, row: int, codes: str) -> LevelObject:
    kind = cells._palette[ord(codes[0])]
    assert kind is not None
    width, height = cells._cell_size
    x, y = cells._offset[0] + column * width, cells._offset[1] + row * height
    rect = x, y, float(width * len(codes)), float(height)
    routed = kind.role in ROUTED_ROLES
    return LevelObject(
        name=str(kind.tile_id),
        type="",
        role=kind.role,
        rect=rect,
        feet=feet(rect),
        _tile=routed_tile(kind.role) if routed else None,
        _route=Route(((x, y),), platform_speed(height)) if routed else None,
        _why=kind.why,
    )
