"""Which places a leap might reach, by the arc of a jump and the open space round its start. Trials do the rest."""

from __future__ import annotations

import math
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from surefoot.movers.chasing.frame import Span
from surefoot.movers.chasing.places import BLOCKED, FLOOR, OPEN, RUNG, SPRING, UNFIT, Place
from surefoot.movers.chasing.stand_in import StandIn
from surefoot.movers.chasing.survey import DEEPEST, Survey

WIDEST: Final = 64  # steps each way
HIGHEST: Final = 64
WALL_STEPS: Final = 12.0  # that wall jumps may add to the height
ZONE_GAIN: Final = 2.0  # times as high and as far, where zones are near
SLACK: Final = 2.0  # steps; it may hang over both ledges


@final
class Arc:
    """The furthest that a jump can get, at each height. It is generous."""

    def __init__(self, stand_in: StandIn, start: Place, gain: float) -> None:
        hero, box, frame = stand_in.hero, stand_in.box, stand_in.frame
        self._gravity = max(stand_in.gravity * box.gravity_scale, 1e-3)
        self._falling = self._gravity * clamped_weight(hero._fall_gravity)
        self._max_fall = max(box.max_fall, 1e-3)
        self.speed = (hero._run_speed + abs(start.belt)) * gain
        first = max(hero._jump_height, start.spring_height) * gain
        extra = hero._jump_height * gain * float(hero._air_jumps)
        extra += WALL_STEPS * frame.up.step if hero.wall_jump else 0.0
        self.first_top, self.top = first, first + extra
        self._rising = math.sqrt(2.0 * first / self._gravity)
        self._extra_time = 2.0 * math.sqrt(2.0 * hero._jump_height / self._gravity) * float(hero._air_jumps)
        slowing = hero._acceleration * start.grip
        self.run_up = hero._run_speed * hero._run_speed / (2.0 * slowing) if slowing > 0.0 else 0.0
        self.run_up = min(self.run_up, float(WIDEST // 2) * frame.across.step)
        self.coyote_run = self.speed * hero._coyote_time

    def falling_time(self, depth: float) -> float:
        depth, free = max(0.0, depth), self._max_fall * self._max_fall / (2.0 * self._falling)
        if depth <= free:
            return math.sqrt(2.0 * depth / self._falling)
        return self._max_fall / self._falling + (depth - free) / self._max_fall

    def least_time(self, dv: float) -> float:
        return math.sqrt(2.0 * dv / self._gravity) if dv > 0.0 else self.falling_time(-dv)

    def carry(self, dv: float, repeats: bool) -> float:
        """The px from takeoff to a landing that is `dv` higher."""
        if repeats:
            return self.speed * (self._rising + self._extra_time + self.falling_time(self.top - dv))
        return self.speed * (self._rising + self.falling_time(self.first_top - dv))


def clamped_weight(fall_gravity: float) -> float:
    return max(fall_gravity, 1e-3)


@final
@mypyc_attr(acyclic=True)
class Sighting:
    """A place, and the steps to it."""

    def __init__(self, place: Place, columns: i64, rows: i64) -> None:
        self.place = place
        self.columns = columns
        self.rows = rows


@final
class Flood:
    """`found` has each place that a route can pass through, and `berths` each with a berth in it."""

    def __init__(self, survey: Survey, stand_in: StandIn, start: Place, arc: Arc, spare: float) -> None:
        """spare: the px that it may run before its run-up, as on a lift."""
        self._survey = survey
        self._frame = frame = stand_in.frame
        self._arc = arc
        self._ahead = spare + arc.run_up + arc.coyote_run + SLACK * frame.across.step
        self._base = start.v - float(start.row) * frame.up.step
        self._top: i64 = min(HIGHEST, frame.up.step_at(self._base + arc.top))
        self._bottom: i64 = -min(DEEPEST, frame.up.steps - 1) if frame.up.steps else -DEEPEST
        self._widths: list[i64] = []  # from the top row down
        self._waiting = [Sighting(start, 0, 0)]
        self.found: list[Sighting] = []
        self.berths: list[Sighting] = []
        self.meets_zone = False
        self.seen = Span(start.u, start.v)

    def run(self, stamp: i64) -> None:
        survey, waiting, frame = self._survey, self._waiting, self._frame
        start = waiting[0].place
        start.flooded = stamp
        lowest: i64 = 0
        number: i64 = 0
        while number < len(waiting):
            at = waiting[number]
            number += 1
            place, columns, rows = at.place, at.columns, at.rows
            self.meets_zone = self.meets_zone or place.is_in_zone
            lowest = min(lowest, rows)
            if place.kind >= RUNG and number > 1:
                self.found.append(at)
            if place.berths is not None:
                self.berths.append(at)
            width = self._width_at(rows)
            if columns < width:
                self._enter(survey.beside(place, 1), columns + 1, rows, stamp)
            if -columns < width:
                self._enter(survey.beside(place, -1), columns - 1, rows, stamp)
            if rows < self._top and abs(columns) <= self._width_at(rows + 1):
                self._enter(survey.over(place, 1), columns, rows + 1, stamp)
            is_holed = place.kind == OPEN or place.kind == RUNG or (number == 1 and place.is_one_way)
            if rows > self._bottom and is_holed:
                self._enter(survey.over(place, -1), columns, rows - 1, stamp)
        half = float(self._width_at(lowest) + 1) * frame.across.step
        self.seen.take_in(start.u - half, start.v + float(lowest - 1) * frame.up.step)
        self.seen.take_in(start.u + half, start.v + float(self._top + 1) * frame.up.step)

    def _enter(self, place: Place, columns: i64, rows: i64, stamp: i64) -> None:
        if place.flooded != stamp and place.kind != BLOCKED:
            place.flooded = stamp
            self._waiting.append(Sighting(place, columns, rows))

    def _width_at(self, rows: i64) -> i64:
        frame, widths = self._frame, self._widths
        while len(widths) <= self._top - rows:
            dv = float(self._top - len(widths)) * frame.up.step - self._base
            widths.append(min(WIDEST, frame.across.step_at(self._ahead + self._arc.carry(dv, True))))
        return widths[self._top - rows]


def is_worth_aiming_at(survey: Survey, seen: Sighting) -> bool:
    """Of a long floor or ladder, only some places are: from those it can walk or climb to the rest."""
    place = seen.place
    if place.kind == SPRING or place.kind == UNFIT:
        return place.kind == SPRING
    if place.kind == RUNG:
        return (
            seen.rows % 4 == 0 or survey.climb_from(place, -1) is None or survey.climb_from(place, 1) is None
        )
    assert place.kind == FLOOR
    if abs(seen.columns) <= 2 and seen.columns % 2 == 0:
        return True
    if seen.rows < 0 and seen.columns % 4 == 0:
        return True
    nearer = survey.walk_from(place, -1 if seen.columns > 0 else 1)
    return nearer is None or survey.walk_from(place, 1 if seen.columns > 0 else -1) is None
