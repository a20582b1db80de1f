"""Which places a leap might reach, through the open space round its start. Trials do the rest."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from surefoot.movers.chasing.mapping.arcs import Arc
from surefoot.movers.chasing.mapping.survey import DEEPEST, Survey
from surefoot.movers.chasing.piloting.frame import Frame, Span
from surefoot.movers.chasing.piloting.places import BLOCKED, FLOOR, OPEN, RUNG, SPRING, Place

WIDEST: Final = 64  # steps each way
HIGHEST: Final = 64
BEHIND: Final = 4  # steps that it may go the other way first, round a ledge
SLACK: Final = 2.0  # steps; it may hang over both ledges

# Bits for how a place may be reached.
DIRECTLY: Final = 1  # without first going the other way
BY_A_ZONE: Final = 2

UNMEASURED: Final = -1


@final
@mypyc_attr(acyclic=True)
class Sighting:
    """A place, and the steps to it. peak: the highest row on the way."""

    def __init__(self, place: Place, columns: i64, rows: i64, peak: i64, is_rising: bool, ways: i64) -> None:
        self.rows = rows
        self.peak = peak
        self.is_rising = is_rising
        self.ways = ways
        self.most_columns: i64 = UNMEASURED  # that a leap can cover, by that peak to this row
        self.go_to(place, columns)

    def go_to(self, place: Place, columns: i64) -> None:
        self.place: Place = place
        self.columns: i64 = columns
        # Water that it only falls into is no help.
        if place.has_flow or (place.is_in_zone and self.rows >= 0):
            self.ways |= BY_A_ZONE

    def of(self, place: Place) -> Sighting:
        return Sighting(place, self.columns, self.rows, self.peak, self.is_rising, self.ways)


Column = list[Sighting | None]  # from the top row down


@final
class Flood:
    """It spreads a column at a time, as a leap does: never back, and up only until it has begun to go down.

    `found` has each place that a route can pass through, and `berths` each with a berth in it.
    """

    def __init__(self, survey: Survey, frame: Frame, start: Place, arc: Arc, spare: float) -> None:
        """spare: the px that it may run before its run-up, as on a lift."""
        self._survey = survey
        self._frame = frame
        self._start = start
        self._arc = arc
        self._ahead = spare + arc.run_up + arc.coyote_run + SLACK * frame.across.step
        self._base = start.v - float(start.row) * frame.up.step
        self._top: i64 = 0  # the row that each column starts at
        self._bottom: i64 = -min(DEEPEST, frame.up.steps - 1) if frame.up.steps else -DEEPEST
        self.found: list[Sighting] = []
        self.berths: list[Sighting] = []
        self.meets_zone = False
        self.seen = Span(start.u, start.v)

    def run(self, stamp: i64) -> None:
        self._start.flooded = stamp
        for way in (-1, 1):
            self._spread(way, stamp)

    def headroom(self, seen: Sighting) -> float:
        """The most px that a leap to there can rise."""
        return self._height_of(seen.peak + 1)

    def _spread(self, way: i64, stamp: i64) -> None:
        place = self._start
        columns: i64 = 0
        while columns * way > -BEHIND and self._survey.beside(place, -way).kind != BLOCKED:
            place, columns = self._survey.beside(place, -way), columns - way
        self._top = max(0, min(HIGHEST, self._frame.up.step_at(self._base + self._arc.top)))
        column: Column = [None] * self._top
        level = Sighting(place, columns, 0, 0, True, 0)  # it passes through the start
        column.append(level)
        while column and columns * way <= WIDEST:
            if columns == 0:
                level.ways |= DIRECTLY
            self._rise_in(column)
            self._fall_in(column)
            self._take_in(column, columns * way >= 0, stamp)
            columns += way
            self.seen.take_in(self._start.u + float(columns) * self._frame.across.step, self._start.v)
            self._go_across(column, way)

    def _rise_in(self, column: Column) -> None:
        number: i64 = len(column)
        while number > 0:
            number -= 1
            at = column[number]
            if at is None or not at.is_rising:
                continue
            if at.place.is_in_an_updraught or (self._arc.uses_walls and self._is_by_a_wall(at.place)):
                jump = 1 + self._frame.up.step_at(self._arc.jump_height)
                number += self._raise_top(column, min(HIGHEST, at.rows + jump))
            if number == 0 and self._is_under_a_ladder(at.place):  # which its head may reach
                number += self._raise_top(column, self._top + 1)
            if number > 0:
                self._rise_from(at, column, number - 1)

    def _rise_from(self, at: Sighting, column: Column, number_above: i64) -> None:
        above = column[number_above]
        if above is not None:
            above.is_rising, above.ways = True, above.ways | at.ways
            return
        place, rows = self._survey.over(at.place, 1), at.rows + 1
        if place.kind != BLOCKED:
            column[number_above] = Sighting(place, at.columns, rows, rows, True, at.ways)

    def _is_under_a_ladder(self, place: Place) -> bool:
        return place.kind == OPEN and self._survey.over(place, 1).kind == RUNG

    def _is_by_a_wall(self, place: Place) -> bool:
        return self._survey.beside(place, -1).kind == BLOCKED or self._survey.beside(place, 1).kind == BLOCKED

    def _raise_top(self, column: Column, top: i64) -> i64:
        """It returns how many rows that has added."""
        added: i64 = top - self._top
        if added <= 0:
            return 0
        for _ in range(added):
            column.insert(0, None)
        self._top = top
        return added

    def _fall_in(self, column: Column) -> None:
        number: i64 = 0
        while number < len(column):
            at = column[number]
            number += 1
            if at is None or at.rows <= self._bottom or not self._is_holed(at.place):
                continue
            if number == len(column):
                column.append(None)
            below = column[number]
            if below is not None:
                below.ways |= at.ways
                if at.peak > below.peak:
                    below.peak, below.most_columns = at.peak, UNMEASURED
                continue
            place = self._survey.over(at.place, -1)
            if place.kind != BLOCKED:
                column[number] = Sighting(place, at.columns, at.rows - 1, at.peak, False, at.ways)

    def _is_holed(self, place: Place) -> bool:
        return place.kind == OPEN or place.kind == RUNG or (place is self._start and place.is_one_way)

    def _take_in(self, column: Column, is_ahead: bool, stamp: i64) -> None:
        start = self._start
        self.seen.take_in(start.u, start.v + self._height_of(self._top + 1))
        self.seen.take_in(start.u, start.v + self._height_of(self._top - len(column)))
        for at in column:
            if at is None:
                continue
            place = at.place
            self.meets_zone = self.meets_zone or at.ways & BY_A_ZONE != 0
            if is_ahead and place.berths is not None:
                self.berths.append(at.of(place))
            if is_ahead and place.kind >= RUNG and place.flooded != stamp:
                place.flooded = stamp
                self.found.append(at.of(place))

    def _go_across(self, column: Column, way: i64) -> None:
        for number in range(len(column)):
            at = column[number]
            if at is not None and not self._moves_on(at, way):
                column[number] = None
        while column and column[-1] is None:
            column.pop()

    def _moves_on(self, at: Sighting, way: i64) -> bool:
        columns = at.columns + way
        if columns * way > BEHIND:
            if at.most_columns == UNMEASURED:
                at.most_columns = self._most_columns(at.peak, at.rows)
            if columns * way > at.most_columns:
                return False
            at.is_rising = at.is_rising and columns * way <= self._most_columns(at.rows, at.rows)
        at.go_to(self._survey.beside(at.place, way), columns)
        return at.place.kind != BLOCKED

    def _most_columns(self, peak: i64, rows: i64) -> i64:
        carry = self._arc.carry(self._height_of(peak + 1), self._height_of(rows), True)
        return int(min((self._ahead + carry) / self._frame.across.step, float(WIDEST)))

    def _height_of(self, rows: i64) -> float:
        return float(rows) * self._frame.up.step - self._base


def is_worth_leaping_from(survey: Survey, place: Place) -> bool:
    """In the middle of a floor or a ladder, every other place is."""
    if place.kind == RUNG:
        return place.row % 2 == 0 or _ends_a_ladder(survey, place)
    if place.kind != FLOOR or place.column % 2 != 0:
        return True
    left, right = survey.walk_from(place, -1), survey.walk_from(place, 1)
    return left is None or right is None or _ends_a_floor(survey, left) or _ends_a_floor(survey, right)


def is_worth_aiming_at(survey: Survey, seen: Sighting) -> bool:
    """Of a long floor or ladder, only some places are: from those it can walk or climb to the rest."""
    place = seen.place
    if place.kind == RUNG:
        return seen.rows % 4 == 0 or _ends_a_ladder(survey, place)
    if place.kind == SPRING or (abs(seen.columns) <= 2 and seen.columns % 2 == 0):
        return True
    return (seen.rows < 0 and seen.columns % 4 == 0) or _ends_a_floor(survey, place)


def _ends_a_ladder(survey: Survey, place: Place) -> bool:
    return survey.climb_from(place, -1) is None or survey.climb_from(place, 1) is None


def _ends_a_floor(survey: Survey, place: Place) -> bool:
    return survey.walk_from(place, -1) is None or survey.walk_from(place, 1) is None
