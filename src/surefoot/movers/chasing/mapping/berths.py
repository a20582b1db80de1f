"""A lift on a map: a row of berths, which are places on it at points of its route."""

from __future__ import annotations

import math
from typing import Final, final

from mypy_extensions import i64

from surefoot.api.shuttle import Shuttle
from surefoot.core.geometry.units import to_px
from surefoot.core.state.box import Box
from surefoot.model.constants import Point
from surefoot.movers.chasing.mapping.survey import Survey
from surefoot.movers.chasing.piloting.frame import Frame
from surefoot.movers.chasing.piloting.places import BERTH, FIRST_BERTH_KEY, Place
from surefoot.movers.chasing.staging.scenery import Scenery, scenery_for_box

BERTH_BITS: Final = 10
SPACING: Final = 2.0  # steps


@final
class Line:
    """The berths of one lift, in the order of its route."""

    def __init__(self, survey: Survey, frame: Frame, lift: Box) -> None:
        shuttle = lift.mover
        assert isinstance(shuttle, Shuttle)
        self._frame = frame
        self.lift = lift
        self.likeness = likeness_of_lift(lift)
        self.is_loop = bool(shuttle.loop)
        self.speed = shuttle.speed
        self.half_width = frame.width_of(lift) / 2.0
        points = [*shuttle.points, shuttle.points[0]] if self.is_loop else list(shuttle.points)
        lengths = [_distance(points[number], points[number + 1]) for number in range(len(points) - 1)]
        self.period: float = (sum(lengths) / self.speed + shuttle.pause * len(lengths)) * (
            1 if self.is_loop else 2
        )
        spacing = max(SPACING * frame.across.step, 2.0 * sum(lengths) / (1 << BERTH_BITS))
        corners = _along(points, lengths, spacing) + ([] if self.is_loop else points[-1:])
        # From its top left to the middle of the side that is stood on.
        self._du = frame.u_of(lift) - frame.u_at(to_px(lift.x), to_px(lift.y))
        self._dv = frame.top_of(lift) - frame.v_at(to_px(lift.x), to_px(lift.y))
        self.berths: list[Place] = []
        for corner in corners[: 1 << BERTH_BITS]:
            self._add_berth(survey, frame.u_at(*corner) + self._du, frame.v_at(*corner) + self._dv)

    def _add_berth(self, survey: Survey, u: float, v: float) -> None:
        home = survey.around(u, v)
        key = FIRST_BERTH_KEY + (self.lift.number << BERTH_BITS) + len(self.berths)
        berth = Place(key, home.column, home.row, u, v)
        berth.kind, berth.lift, berth.is_one_way = BERTH, self.lift, bool(self.lift.one_way)
        self.berths.append(berth)
        reach = max(0.0, self.half_width - self._frame.width / 2.0)
        for place in (home, survey.around(u - reach, v), survey.around(u + reach, v)):
            if place.berths is None:
                place.berths = []
            if berth not in place.berths:
                place.berths.append(berth)

    def beside(self, berth: Place) -> list[Place]:
        """Those that a ride leads to next."""
        number, berths = number_of_berth(berth.key), self.berths
        if self.is_loop:
            return [berths[(number + 1) % len(berths)]]
        return [berths[it] for it in (number - 1, number + 1) if 0 <= it < len(berths)]

    def distance_to(self, berth: Place) -> float:
        """From where the lift is now."""
        frame = self._frame
        du = frame.across.nearest(berth.u - frame.u_of(self.lift), 0.0)
        dv = frame.up.nearest(berth.v - frame.top_of(self.lift), 0.0)
        return math.sqrt(du * du + dv * dv)

    def nearest_berth(self) -> Place:
        best, least = self.berths[0], math.inf
        for berth in self.berths:
            distance = self.distance_to(berth)
            if distance < least:
                best, least = berth, distance
        return best

    def halted_at(self, berth: Place) -> Scenery:
        x, y = self._frame.point(berth.u - self._du, berth.v - self._dv)
        return scenery_for_box(self.lift, round(x * 65536.0), round(y * 65536.0))


def likeness_of_lift(lift: Box) -> object:
    shuttle = lift.mover
    assert isinstance(shuttle, Shuttle)
    route = shuttle._points, shuttle._speed, shuttle._pause, shuttle.loop
    return lift, lift.width, lift.height, lift.face, lift.layer, route


def lift_number(key: i64) -> i64:
    return (key - FIRST_BERTH_KEY) >> BERTH_BITS


def number_of_berth(key: i64) -> i64:
    return key & ((1 << BERTH_BITS) - 1)


def _distance(start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    return math.sqrt(dx * dx + dy * dy)


def _along(points: list[Point], lengths: list[float], spacing: float) -> list[Point]:
    """Each point but the last, and others between them, in whole px from it."""
    stops: list[Point] = []
    for number, length in enumerate(lengths):
        (x, y), (end_x, end_y) = points[number], points[number + 1]
        parts = math.ceil(length / spacing)
        stops += [
            (x + round((end_x - x) * it / parts), y + round((end_y - y) * it / parts)) for it in range(parts)
        ]
    return stops
