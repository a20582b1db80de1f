"""Outlines in world px."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from surefoot.model.constants import Point, Rect

STEPS_IN_A_VIEW = 12


def sides(points: Sequence[Point], closed: bool = True) -> Iterator[tuple[Point, Point]]:
    return pairwise([*points, *points[:1]] if closed else points)


def is_clockwise(points: Sequence[Point]) -> bool:
    """On the screen."""
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in sides(points)) > 0


def encloses(points: Sequence[Point], point: Point) -> bool:
    """Whether a point is inside a polygon."""
    x, y = point
    crossings = (
        a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])
        for a, b in sides(points)
        if (a[1] > y) != (b[1] > y)
    )
    return sum(crossing > x for crossing in crossings) % 2 == 1


def rotated(point: Point, pivot: Point, degrees: float) -> Point:
    """`point` turned clockwise on the screen about `pivot`."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    dx, dy = point[0] - pivot[0], point[1] - pivot[1]
    return pivot[0] + dx * cos - dy * sin, pivot[1] + dx * sin + dy * cos


def steadied(view: Rect) -> Rect:
    """A little more than `view`, which stays the same while that scrolls a short way."""
    x, y, width, height = view
    step = max(width, height) / STEPS_IN_A_VIEW or 1.0
    across, down = math.ceil(width / step) + 1, math.ceil(height / step) + 1
    return x // step * step, y // step * step, across * step, down * step
