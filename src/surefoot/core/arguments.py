"""Check the numbers that users pass, and turn them into units."""

from __future__ import annotations

import math
from typing import Any

from mypy_extensions import i64

from surefoot.core.outlines import Corner, doubled_area, slope_parts
from surefoot.core.units import LIMIT, REACH_PX, to_units
from surefoot.model import checks
from surefoot.model.cells import Outline
from surefoot.model.constants import MAX_SLOPE_SPAN, WORLD_LIMIT, Point, Rect


def number(value: float, name: str) -> float:
    """As `checks.finite`, for a value that the compiled build has already made a float."""
    if not (isinstance(value, float) and value - value == 0.0):
        return checks.finite(value, name)
    return float(value)


def coordinate(value: float, name: str) -> i64:
    px = number(value, name)
    if abs(px) > WORLD_LIMIT:
        raise ValueError(f"{name} is {px}, but the world ends at {WORLD_LIMIT} px each way from the origin")
    return to_units(px)


def size(value: float, name: str) -> i64:
    px = checks.positive(value, name)
    units = to_units(min(px, REACH_PX))
    if not 0 < units <= 2 * LIMIT:
        raise ValueError(f"{name} must be from 1/65536 to {2 * WORLD_LIMIT} px, not {px}")
    return units


def check_in_world(x: i64, y: i64, width: i64, height: i64) -> None:
    if min(x, y) < -LIMIT or max(x + width, y + height) > LIMIT:
        raise ValueError(
            f"the box would reach past the world's end, at {WORLD_LIMIT} px each way from the origin"
        )


def rect(value: Any, name: str) -> Rect:
    try:
        x, y, width, height = value
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be (x, y, width, height), not {value!r}") from None
    x, y = checks.finite(x, "x"), checks.finite(y, "y")
    return x, y, checks.positive(width, "width"), checks.positive(height, "height")


def outline(points_or_rect: Any, closed: bool) -> Outline:
    try:
        items = list(points_or_rect)
    except TypeError:
        raise TypeError(
            f"a shape is (x, y, width, height) or a list of points, not {points_or_rect!r}"
        ) from None
    points: list[Point]
    if items and not hasattr(items[0], "__len__"):
        x, y, width, height = rect(items, "a rectangle")
        points = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
        points += [] if closed else [(x, y)]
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
