"""Where a shift or a turn takes a shape, and what it sweeps over on the way.

Turns are in fixed point, with 96 bits after it. Floats only suggest where to look.
"""

import math
from fractions import Fraction
from functools import lru_cache

from support.oracle import corners, crosses, grown, overlaps, swept

BITS = 96
ONE = 1 << BITS
PI = int(Fraction("3.14159265358979323846264338327950288") * ONE)


@lru_cache(maxsize=64)
def _cosine_and_sine(degrees):
    angle = int(Fraction(degrees) % 360 * PI / 180)
    sums, term, power = [0, 0, 0, 0], ONE, 0
    while term:
        sums[power % 4] += term
        power += 1
        term = (term * angle >> BITS) // power
    return sums[0] - sums[2], sums[1] - sums[3]


def fine(points):
    return [(x << BITS, y << BITS) for x, y in points]


def rounded(points):
    return [((x + ONE // 2) >> BITS, (y + ONE // 2) >> BITS) for x, y in points]


def is_within(points, fine_points, slack):
    """Whether each is within so many units of its partner, on both axes."""
    pairs = zip(fine(points), fine_points, strict=True)
    return all(max(abs(x - fine_x), abs(y - fine_y)) <= slack * ONE for (x, y), (fine_x, fine_y) in pairs)


class Shift:
    def __init__(self, dx, dy):
        self.dx, self.dy = dx, dy

    def apply(self, points):
        return [(x + (self.dx << BITS), y + (self.dy << BITS)) for x, y in points]

    def part_done(self, old, new):
        """The shift that took one outline to the other; None if that is not on the way."""
        dx, dy = new[0][0] - old[0][0], new[0][1] - old[0][1]
        is_between = all(
            min(0, most) <= went <= max(0, most) for went, most in ((dx, self.dx), (dy, self.dy))
        )
        is_in_line = abs(dx * self.dy - dy * self.dx) <= abs(self.dx) + abs(self.dy)
        return Shift(dx, dy) if is_between and is_in_line else None

    def bounds(self, thing):
        return swept((thing.left, thing.top, thing.right, thing.bottom), self.dx, self.dy)

    def may_reach(self, thing, box):
        return crosses(grown(box, 4), -self.dx, -self.dy, thing)

    def sweeps_over(self, thing, box):
        """Strides end on whole units, so they stray from a slanting line by up to one."""
        core = grown(box, -1) if self.dx and self.dy else box
        return core[0] < core[2] and core[1] < core[3] and crosses(core, -self.dx, -self.dy, thing)


class Turn:
    def __init__(self, degrees, x, y):
        self.degrees, self.pivot = degrees, (x, y)

    def apply(self, points):
        (cosine, sine), (x0, y0) = _cosine_and_sine(self.degrees), fine([self.pivot])[0]
        return [
            (
                x0 + ((x - x0) * cosine - (y - y0) * sine >> BITS),
                y0 + ((x - x0) * sine + (y - y0) * cosine >> BITS),
            )
            for x, y in points
        ]

    def radius(self, points):
        return max(math.dist(point, self.pivot) for point in points)

    def _angle(self, start, end):
        """From one point round to another, the way that it turns: from 0 to 360."""
        (x, y), sign = self.pivot, math.copysign(1, self.degrees)
        radians = math.atan2(end[1] - y, end[0] - x) - math.atan2(start[1] - y, start[0] - x)
        return math.degrees(radians) * sign % 360

    def part_done(self, old, new):
        """The least turn that takes one outline to the other; None if that is not on the way."""
        start, end = max(zip(old, new, strict=True), key=lambda pair: math.dist(pair[0], self.pivot))
        angle, error = self._angle(start, end), math.degrees(2 / max(1, self.radius(old)))
        angle = 0 if angle > 360 - error else angle
        is_between = angle <= abs(self.degrees) + error
        return Turn(math.copysign(angle, self.degrees), *self.pivot) if is_between else None

    def _arc(self, thing):
        return math.ceil(self.radius(thing.points) * min(2, math.radians(abs(self.degrees))))

    def bounds(self, thing):
        return grown((thing.left, thing.top, thing.right, thing.bottom), self._arc(thing))

    def may_reach(self, thing, box):
        x, y = self.pivot
        nearest = min(max(x, box[0]), box[2]), min(max(y, box[1]), box[3])
        return self.radius([nearest]) <= self.radius(thing.points) + 4 and overlaps(
            grown(box, self._arc(thing) + 4), thing
        )

    def sweeps_over(self, thing, box):
        """True only if the thing is seen in the box at some angle, by more than a stride's chord cuts off its arc."""
        core = grown(box, -2 - math.ceil(self.radius(thing.points) * (1 - math.cos(math.radians(1.5)))))
        if core[0] >= core[2] or core[1] >= core[3]:
            return False
        left, top, right, bottom = inner = grown(core, -2)
        angles = [
            self._angle(place, point)
            for point in [((left + right) / 2, (top + bottom) / 2), *corners(inner)]
            for edge in thing.edges
            for place in self._level_with(point, edge.start, edge.end)
        ]
        sides = list(zip(corners(inner), corners(inner)[1:] + corners(inner)[:1], strict=True))
        angles += [
            self._angle(point, place)
            for point in thing.points
            for side in sides
            for place in self._level_with(point, *side)
        ]
        for angle in sorted(angle for angle in angles if angle <= abs(self.degrees))[:3]:
            turn = Turn(math.copysign(angle, self.degrees), *self.pivot)
            if overlaps(core, thing.with_points(rounded(turn.apply(fine(thing.points))))):
                return True
        return False

    def _level_with(self, point, start, end):
        """The places on a segment that are as far from the pivot as a point is."""
        x, y, dx, dy = (
            start[0] - self.pivot[0],
            start[1] - self.pivot[1],
            end[0] - start[0],
            end[1] - start[1],
        )
        a, b, c = dx * dx + dy * dy, x * dx + y * dy, x * x + y * y - math.dist(point, self.pivot) ** 2
        if not a or b * b < a * c:
            return []
        times = [(-b + sign * math.sqrt(b * b - a * c)) / a for sign in (-1, 1)]
        return [(start[0] + dx * time, start[1] + dy * time) for time in times if 0 <= time <= 1]
