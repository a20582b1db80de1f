"""Slow, exact geometry to judge the engine by. It imports nothing from Surefoot.

Lengths are whole units of 1/65536 px and times are Fractions. A box is (left, top, right, bottom), and is
open: touching is not overlapping.
"""

import math
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

UNIT = 65536


def units(px):
    return round(px * UNIT)


def box_of(x, y, width, height):
    left, top = round(x * UNIT), round(y * UNIT)
    return left, top, left + round(width * UNIT), top + round(height * UNIT)


def moved(box, dx, dy):
    return box[0] + dx, box[1] + dy, box[2] + dx, box[3] + dy


def grown(box, margin):
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def swept(box, dx, dy):
    """The bounds of a box's whole move."""
    left, top, right, bottom = box
    left, right = (left + dx, right) if dx < 0 else (left, right + dx)
    top, bottom = (top + dy, bottom) if dy < 0 else (top, bottom + dy)
    return left, top, right, bottom


def corners(box):
    left, top, right, bottom = box
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


class Edge:
    """A segment whose outside is on its left. (nx, ny) points outside, and is not of unit length."""

    def __init__(self, start, end):
        (x0, y0), (x1, y1) = self.start, self.end = start, end
        self.nx, self.ny = y1 - y0, x0 - x1
        self.bounds = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
        self.sloped = x0 != x1 and y0 != y1

    def facing(self, direction):
        return self.nx * direction[0] + self.ny * direction[1]

    def height(self, x, y):
        """How far outside its line a point is, times its length."""
        return (x - self.start[0]) * self.nx + (y - self.start[1]) * self.ny

    def heights(self, box):
        """The least and the greatest `height` of a box's corners."""
        left, top, right, bottom = box
        nx, ny, (x, y) = self.nx, self.ny, self.start
        lowest = ((left if nx > 0 else right) - x) * nx + ((top if ny > 0 else bottom) - y) * ny
        return lowest, lowest + (right - left) * abs(nx) + (bottom - top) * abs(ny)

    def degrees(self, up):
        """Its tilt, where 0 is a level floor and 180 a level ceiling."""
        return math.degrees(math.atan2(abs(self.facing(up[::-1])), self.facing(up)))


class Thing:
    """A polygon or polyline. `face` is the way a one-way's solid side points."""

    def __init__(self, key, points, *, closed=True, solid=True, face=None, layer=1, bounds=None):
        self.key, self.points, self.closed = key, points, closed
        self.solid, self.face, self.layer = solid, face, layer
        self.place = key  # what a body in it has entered
        self.zone = None  # (rank, tile); the greater rank is in front
        if bounds is None:
            xs, ys = zip(*points, strict=True)
            bounds = min(xs), min(ys), max(xs), max(ys)
        self.left, self.top, self.right, self.bottom = bounds
        self.copies = {}

    @cached_property
    def edges(self):
        points = self.points
        if not self.closed:
            return [Edge(a, b) for a, b in pairwise(points + points[-2::-1]) if a != b]
        ring = [*points, points[0]]
        clockwise = sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise(ring)) > 0
        return [Edge(a, b) for a, b in pairwise(ring if clockwise else ring[::-1]) if a != b]

    @cached_property
    def blocking_edges(self):
        return [edge for edge in self.edges if self.face is None or edge.facing(self.face) > 0]

    def shifted(self, dx, dy):
        if (dx, dy) not in self.copies:
            self.copies[dx, dy] = self.with_points([(x + dx, y + dy) for x, y in self.points])
        return self.copies[dx, dy]

    def with_points(self, points):
        twin = Thing(self.key, points, closed=self.closed, solid=self.solid, face=self.face, layer=self.layer)
        twin.place, twin.zone = self.place, self.zone
        return twin


def meeting(box, dx, dy, edge):
    """The open span of time, around 0 to 1, in which the moving box overlaps the edge; or None.

    Returns (start, end, the conditions that were last to come true). It starts at -1 if it always has.
    """
    # Two convex things overlap unless a line parallel to a side of one of them separates them.
    # So they overlap at time t when a + b * t > 0 for each of these (a, b).
    left, top, right, bottom = edge.bounds
    lowest, highest = edge.heights(box)
    rising = edge.nx * dx + edge.ny * dy
    needs = (
        ("front", -lowest, -rising),
        ("back", highest, rising),
        ((1, 0), box[2] - left, dx),
        ((-1, 0), right - box[0], -dx),
        ((0, 1), box[3] - top, dy),
        ((0, -1), bottom - box[1], -dy),
    )
    for _, a, b in needs:
        if a <= 0 and a + b <= 0:  # false for the whole move
            return None
    starts = [(Fraction(-a, b), name) for name, a, b in needs if a <= 0]
    ends = [Fraction(a, -b) for _, a, b in needs if a + b <= 0]
    start = max([time for time, _ in starts]) if starts else -1
    end = min(ends) if ends else 2
    if ends and start >= end:
        return None
    return start, end, [name for time, name in starts if time is start or time == start]


def edges_in(edges, area):
    left, top, right, bottom = area
    return [e for e in edges if (b := e.bounds)[0] < right and b[2] > left and b[1] < bottom and b[3] > top]


def encloses(thing, box):
    """Whether the centre of a box, which is on no edge, is inside a polygon: by counting the edges to its right."""
    x, y = box[0] + box[2], box[1] + box[3]  # doubled, to be whole
    inside = False
    for edge in thing.edges:
        (x0, y0), (x1, y1) = edge.start, edge.end
        if (2 * y0 > y) != (2 * y1 > y) and ((x1 - x0) * (y - 2 * y0) > (x - 2 * x0) * (y1 - y0)) == (
            y1 > y0
        ):
            inside = not inside
    return inside


def crosses(box, dx, dy, thing):
    """Whether the box overlaps the thing at any moment of a straight move."""
    for edge in edges_in(thing.edges, swept(box, dx, dy)):
        if meeting(box, dx, dy, edge):
            return True
    within = thing.left <= box[0] and box[2] <= thing.right and thing.top <= box[1] and box[3] <= thing.bottom
    if not (within and thing.closed):
        return False
    return encloses(thing, box)


def overlaps(box, thing):
    if box[2] <= thing.left or box[0] >= thing.right or box[3] <= thing.top or box[1] >= thing.bottom:
        return False
    return crosses(box, 0, 0, thing)


class Stop(NamedTuple):
    time: Fraction
    thing: Thing
    edge: Edge
    tilted: bool  # a corner of the box is on a slope


def stops(box, dx, dy, things):
    """Every edge that would block the box on a straight move, if nothing else did."""
    found = []
    area = left, top, right, bottom = swept(box, dx, dy)
    for thing in things:
        if thing.left >= right or thing.right <= left or thing.top >= bottom or thing.bottom <= top:
            continue
        for edge in edges_in(thing.blocking_edges, area):
            rising = edge.nx * dx + edge.ny * dy
            leans_away = rising > 0 or (rising == 0 and (thing.closed or thing.face))
            if leans_away and not (thing.face and edge.sloped):  # a one-way's tip can be landed on any way
                continue
            met = meeting(box, dx, dy, edge)
            if met is None or met[0] < 0:
                continue
            tilted = edge.sloped and "front" in met[2]
            if thing.face and not tilted:
                onto_face = (-thing.face[0], -thing.face[1]) in met[2]
                if not onto_face or (edge.sloped and is_mid_slope(edge, thing.face, things)):
                    continue
            found.append(Stop(met[0], thing, edge, tilted))
    return found


def is_mid_slope(edge, face, things):
    """Whether another one-way slope climbs on from this one's top."""

    def low_to_high(slope):
        return sorted((slope.start, slope.end), key=lambda point: point[0] * face[0] + point[1] * face[1])

    peak = low_to_high(edge)[1]
    others = [other for thing in things if thing.face == face for other in thing.blocking_edges]
    return any(other.sloped and low_to_high(other)[0] == peak for other in others)


def room(box, direction, limit, things):
    """The whole units that the box can go along an axis, and the stops that are then under a unit away."""
    found = stops(box, direction[0] * limit, direction[1] * limit, things)
    if not found:
        return limit, found
    gaps = [math.floor(stop.time * limit) for stop in found]
    gap = min(gaps)
    return gap, [stop for stop, its_gap in zip(found, gaps, strict=True) if its_gap == gap]


def way_out(box, direction, limit, things):
    """The fewest whole units along an axis that free the box, or None if that is over the limit."""
    dx, dy = direction[0] * limit, direction[1] * limit
    meetings = [meeting(box, dx, dy, edge) for thing in things for edge in thing.edges]
    for distance in sorted({math.ceil(met[1] * limit) for met in meetings if met and met[1] <= 1}):
        there = moved(box, direction[0] * distance, direction[1] * distance)
        if not any(overlaps(there, thing) for thing in things):
            return distance
    return None


def ray_crossings(x, y, dx, dy, things):
    """(time, thing, edge, whether it only clips an end) for each edge that the ray meets from outside."""
    found = []
    for thing in things:
        for edge in thing.blocking_edges:
            before, after = edge.height(x, y), edge.height(x + dx, y + dy)
            if before >= 0 >= after and before != after:
                first, second = ((px - x) * dy - (py - y) * dx for px, py in (edge.start, edge.end))
                if first * second <= 0:
                    found.append((Fraction(before, before - after), thing, edge, first * second == 0))
    return found
