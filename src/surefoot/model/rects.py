"""Rectangles, as (x, y, width, height)."""

from collections.abc import Iterable
from itertools import pairwise, product

from surefoot.model.constants import Point, Rect


def corners(rect: Rect) -> tuple[Point, ...]:
    x, y, width, height = rect
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height)


def bounds(points: Iterable[Point]) -> Rect:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def bounds_of(places: Iterable[Rect]) -> Rect | None:
    points = [point for x, y, width, height in places for point in ((x, y), (x + width, y + height))]
    return bounds(points) if points else None


def centre(rect: Rect) -> Point:
    return rect[0] + rect[2] / 2, rect[1] + rect[3] / 2


def feet(rect: Rect) -> Point:
    return rect[0] + rect[2] / 2, rect[1] + rect[3]


def grown(rect: Rect, margin: float) -> Rect:
    return rect[0] - margin, rect[1] - margin, rect[2] + 2 * margin, rect[3] + 2 * margin


def overlap(a: Rect, b: Rect) -> bool:
    return a[0] < b[0] + b[2] and b[0] < a[0] + a[2] and a[1] < b[1] + b[3] and b[1] < a[1] + a[3]


def clipped(points: Iterable[Point], rect: Rect) -> list[Point]:
    """The part of a polygon that is inside `rect`."""
    kept = list(points)
    left, top, right, bottom = rect[0], rect[1], rect[0] + rect[2], rect[1] + rect[3]
    if all(left <= point[0] <= right and top <= point[1] <= bottom for point in kept):
        return kept
    for axis, sign in product((0, 1), (1, -1)):
        limit, other = rect[axis] if sign > 0 else rect[axis] + rect[axis + 2], 1 - axis
        edges, kept = pairwise([*kept, *kept[:1]]), []
        for a, b in edges:
            depth_a, depth_b = (a[axis] - limit) * sign, (b[axis] - limit) * sign
            if depth_a >= 0:
                kept.append(a)
            if (depth_a >= 0) != (depth_b >= 0):
                # The cut is put exactly on the limit, which working it out from a far corner would miss.
                along = a[other] + (b[other] - a[other]) * (depth_a / (depth_a - depth_b))
                kept.append((along, limit) if axis else (limit, along))
    return kept
