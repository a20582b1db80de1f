"""Check what users pass, and turn it into units and cells."""

from __future__ import annotations

import math
from typing import Any, Final

from mypy_extensions import i64

from surefoot.core.geometry.grid import Axis, Grid
from surefoot.core.geometry.outlines import Corner, doubled_area, slope_parts
from surefoot.core.geometry.units import LIMIT, REACH_PX, UNIT, to_units, units_of
from surefoot.model import checks, rects
from surefoot.model.attributes import is_compiled
from surefoot.model.cells import Outline
from surefoot.model.constants import MAX_SLOPE_SPAN, WORLD_LIMIT, Point
from surefoot.model.level import Level

COMPILED: Final[bool] = is_compiled(Axis)
EDGES: Final = ("open", "solid", "wrap")


def number(value: float, name: str) -> float:
    """As `checks.finite`, but quick. The compiled build has already made the value a float."""
    if not ((COMPILED or type(value) is float) and value - value == 0.0):
        return checks.finite(value, name)
    return value


def coordinate(value: float, name: str) -> i64:
    px = number(value, name)
    if abs(px) > WORLD_LIMIT:
        raise ValueError(f"{name} is {px}, but the world ends at {WORLD_LIMIT} px each way from the origin")
    return to_units(px)


def size(value: float, name: str) -> i64:
    px = checks.positive(value, name)
    units = units_of(px)
    if not 0 < units <= 2 * LIMIT:
        raise ValueError(f"{name} must be from 1/65536 to {2 * WORLD_LIMIT} px, not {px}")
    return units


def check_in_world(x: i64, y: i64, width: i64, height: i64) -> None:
    if min(x, y) < -LIMIT or max(x + width, y + height) > LIMIT:
        raise ValueError(
            f"the box would reach past the world's end, at {WORLD_LIMIT} px each way from the origin"
        )


def outline(points_or_rect: Any, closed: bool) -> Outline:
    try:
        items = list(points_or_rect)
    except TypeError:
        raise TypeError(
            f"a shape is (x, y, width, height) or a list of points, not {points_or_rect!r}"
        ) from None
    points: list[Point]
    if items and not hasattr(items[0], "__len__"):
        points = list(rects.corners(checks.rect(items, "a rectangle")))
        points += [] if closed else points[:1]
    else:
        points = [checks.point(item, "each point of a shape") for item in items]
    corners: list[Corner] = [
        (int(coordinate(x, "a shape's x")), int(coordinate(y, "a shape's y"))) for x, y in points
    ]
    if closed and doubled_area(corners) == 0:
        raise ValueError(
            "a polygon needs 3 or more corners that enclose an area; for a line, pass closed=False"
        )
    if len(set(corners)) < 2:
        raise ValueError("a polyline needs 2 or more different points")
    for index in range(0 if closed else 1, len(corners)):
        if slope_parts(corners[index - 1], corners[index]) > 1:
            raise ValueError(
                f"the sloping edge from {points[index - 1]} to {points[index]} spans more than "
                f"{MAX_SLOPE_SPAN} px; add points along it"
            )
    return Outline(tuple(points), closed)


def floor_units(px: float) -> i64:
    return math.floor(min(max(px, -REACH_PX), REACH_PX) * 65536.0)


def edge_pair(edges: Any, level: Level | None) -> tuple[str, str]:
    pair = tuple(edges) if isinstance(edges, (tuple, list)) else (edges, edges)
    if len(pair) != 2 or pair[0] not in EDGES or pair[1] not in EDGES:
        raise ValueError(
            f'edges must be "open", "solid", "wrap" or a pair (sides, top and bottom), not {edges!r}'
        )
    if pair != ("open", "open") and (level is None or not level.columns or not level.rows):
        raise ValueError(f"edges={edges!r} needs a level, to say where the edges are; sf.from_grid makes one")
    return pair[0], pair[1]


def place(grid: Grid, column: Any, row: Any) -> tuple[int, int]:
    try:
        across, down = checks.whole(column), checks.whole(row)
    except TypeError:
        raise TypeError(f"column and row must be whole numbers, not {column!r} and {row!r}") from None
    return _in_lap(grid.x, across), _in_lap(grid.y, down)


def _in_lap(axis: Axis, cell: int) -> int:
    return int(axis.first) + (cell - int(axis.first)) % int(axis.count) if axis.period else cell


def query_span(axis: Axis, start: float, length: float) -> tuple[i64, i64]:
    """A span in units, cut to the world's end, or to a little over a lap."""
    low: i64 = units_of(start)
    high: i64 = low + units_of(length) if abs(start) <= LIMIT / UNIT else units_of(start + length)
    size = max(1, high - low)
    return low, min(size, 2 * axis.period) if axis.period else size
