"""Rectangles and outlines in world px, and finding the ones in view."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import Generic, TypeVar

from surefoot.model.constants import Point, Rect

T = TypeVar("T")

BUCKET = 128  # px
MOST_BUCKETS = 256  # anything that spans more is tested on every search instead


def grown(rect: Rect, margin: float) -> Rect:
    return rect[0] - margin, rect[1] - margin, rect[2] + 2 * margin, rect[3] + 2 * margin


def overlap(a: Rect, b: Rect) -> bool:
    return a[0] < b[0] + b[2] and b[0] < a[0] + a[2] and a[1] < b[1] + b[3] and b[1] < a[1] + a[3]


def sides(points: Sequence[Point], closed: bool = True) -> Iterator[tuple[Point, Point]]:
    return pairwise([*points, *points[:1]] if closed else points)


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


def clipped(points: Sequence[Point], rect: Rect) -> list[Point]:
    """The part of a polygon that is inside `rect`."""
    kept = list(points)
    for axis, sign in product((0, 1), (1, -1)):
        limit = rect[axis] if sign > 0 else rect[axis] + rect[axis + 2]
        edges, kept = sides(kept), []
        for a, b in edges:
            depth_a, depth_b = (a[axis] - limit) * sign, (b[axis] - limit) * sign
            if depth_a >= 0:
                kept.append(a)
            if (depth_a >= 0) != (depth_b >= 0):
                part = depth_a / (depth_a - depth_b)
                kept.append((a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part))
    return kept


class BoxIndex(Generic[T]):
    """Things with fixed bounds. A search costs by the area searched, not by how many there are."""

    def __init__(self, entries: Iterable[tuple[Rect, T]]) -> None:
        self._entries = list(entries)
        self._buckets: dict[tuple[int, int], list[int]] = defaultdict(list)
        self._large: list[int] = []
        for number, (rect, _) in enumerate(self._entries):
            buckets = _buckets_under(rect)
            if buckets is None:
                self._large.append(number)
            for bucket in buckets or ():
                self._buckets[bucket].append(number)

    def within(self, area: Rect) -> list[T]:
        """Those that overlap `area`, in the order given."""
        buckets = _buckets_under(area, len(self._entries))
        near: Iterable[int] = range(len(self._entries))
        if buckets is not None:
            near = sorted(set(self._large).union(*(self._buckets.get(bucket, ()) for bucket in buckets)))
        return [self._entries[number][1] for number in near if overlap(self._entries[number][0], area)]


def _buckets_under(rect: Rect, most: int = MOST_BUCKETS) -> list[tuple[int, int]] | None:
    left, right = int(rect[0] // BUCKET), int((rect[0] + rect[2]) // BUCKET) + 1
    top, bottom = int(rect[1] // BUCKET), int((rect[1] + rect[3]) // BUCKET) + 1
    if (right - left) * (bottom - top) > most:
        return None
    return list(product(range(left, right), range(top, bottom)))
