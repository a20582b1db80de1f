"""Rectangles, as (x, y, width, height)."""

from collections.abc import Iterable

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
