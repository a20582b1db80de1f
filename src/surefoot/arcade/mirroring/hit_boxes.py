"""Read Arcade's hit boxes. They are in px with y up, and the core is in units with y down."""

from __future__ import annotations

import math
from typing import Any, Final

from surefoot.core.geometry.units import UNIT
from surefoot.model.constants import Point

Area = tuple[float, float, float, float]  # left, bottom, right and top, in Arcade's px
Form = tuple[Any, ...]
# px. A hit box that is traced from a picture of a slope starts with a lip of one of its pixels.
TRACED_LIP: Final = 1.0


def area_of(points: Any) -> Area:
    left = bottom = math.inf
    right = top = -math.inf
    for point in points:
        x: float = point[0]
        y: float = point[1]
        if x < left:
            left = x
        if x > right:
            right = x
        if y < bottom:
            bottom = y
        if y > top:
            top = y
    return left, bottom, right, top


def nowhere() -> Area:
    """An area that touches nothing, and holds nothing."""
    return math.inf, math.inf, -math.inf, -math.inf


def form_of(hit_box: Any) -> Form:
    """All that decides a hit box's outline, apart from where it is."""
    return tuple(hit_box.points), hit_box.scale, getattr(hit_box, "angle", 0)


def is_exact(form: Form) -> bool:
    """Whether its corners are whole units from its middle, so that the core has them just as Arcade does."""
    points, (across, up), angle = form
    return not angle and all(is_whole((x * across, y * up)) for x, y in points)


def is_whole(point: Point) -> bool:
    return not (point[0] * UNIT % 1 or point[1] * UNIT % 1)


def without_lips(points: list[Point], height: float) -> list[Point]:
    """A polygon with y down, whose slopes start at the foot of any lip that is no higher than `height`."""
    kept: list[Point] = []
    for number, (x, y) in enumerate(points):
        (top_y, _), (foot_y, foot_x) = sorted(
            (it[1], it[0]) for it in (points[number - 1], points[(number + 1) % len(points)])
        )
        if not (foot_x == x and top_y < y < foot_y <= y + height):
            kept.append((x, y))
    return kept
