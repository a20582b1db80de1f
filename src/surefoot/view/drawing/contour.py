"""A long outline, read at a cost that follows the part of it in view."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from surefoot.model.constants import Point, Rect

STRETCH = 8  # edges that share the smallest bounds

Sides = tuple[float, float, float, float]  # left, top, right, bottom


class Contour:
    def __init__(self, points: Sequence[Point]) -> None:
        self.points = points
        starts = range(0, max(1, len(points) - 1), STRETCH)
        tier = [_sides(points[start : start + STRETCH + 1]) for start in starts]
        self._tiers = [tier]  # each has the bounds of pairs from the one before
        while len(tier) > 1:
            tier = [_union(tier[index : index + 2]) for index in range(0, len(tier), 2)]
            self._tiers.append(tier)

    def near(self, area: Rect) -> list[Point]:
        """Its points, with each stretch that is clear of `area` cut short by a straight line.

        That line is clear of it too, so in `area` the result has the same edges and the same inside.
        """
        left, top, right, bottom = area[0], area[1], area[0] + area[2], area[1] + area[3]
        points, kept = self.points, list[Point]()
        stack = [(len(self._tiers) - 1, 0)]
        while stack:
            depth, index = stack.pop()
            if index >= len(self._tiers[depth]):
                continue
            sides, start = self._tiers[depth][index], index * STRETCH << depth
            if sides[0] > right or sides[2] < left or sides[1] > bottom or sides[3] < top:
                kept.append(points[start])
            elif depth:
                stack += (depth - 1, 2 * index + 1), (depth - 1, 2 * index)
            else:
                kept += points[start : min(start + STRETCH, len(points) - 1)]
        return [*kept, points[-1]]

    def extremes(self, degrees: float) -> list[Point]:
        """Some of its points, among them those that are furthest each way once it is turned that far."""
        hull, headings = self._hull
        found = []
        for quarter in range(4):
            index = bisect_left(headings, math.radians((90 * quarter - degrees + 90) % 360 - 90))
            found += [hull[(index + step) % len(hull)] for step in (-1, 0, 1)]
        return found

    @cached_property
    def _hull(self) -> tuple[list[Point], list[float]]:
        """The convex hull's corners, and the heading from each to the next, which rises from -90 degrees."""
        ordered = sorted(set(self.points))
        hull = _half_hull(ordered)[:-1] + _half_hull(ordered[::-1])[:-1] or ordered
        angles = (math.atan2(b[1] - a[1], b[0] - a[0]) for a, b in pairwise([*hull, hull[0]]))
        return hull, [angle if angle > -math.pi / 2 else angle + math.tau for angle in angles]


def _half_hull(points: list[Point]) -> list[Point]:
    hull: list[Point] = []
    for x, y in points:
        while len(hull) > 1:
            (ax, ay), (bx, by) = hull[-2:]
            if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                break
            hull.pop()
        hull.append((x, y))
    return hull


def _sides(points: Sequence[Point]) -> Sides:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _union(parts: list[Sides]) -> Sides:
    return _sides([corner for sides in parts for corner in (sides[:2], sides[2:])])
