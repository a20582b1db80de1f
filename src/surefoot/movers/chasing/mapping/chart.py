"""The map that chasers of one size and settings share. Each part is made when a search first needs it.

Every part follows from the stage alone, so what has been made, and when, never shows in a result.
"""

from __future__ import annotations

import math
from typing import Final, final

from mypy_extensions import i64

from surefoot.core.state.box import Box
from surefoot.movers.chasing.mapping.arcs import Arc
from surefoot.movers.chasing.mapping.berths import Line, lift_number, likeness_of_lift, number_of_berth
from surefoot.movers.chasing.mapping.reach import (
    BY_A_ZONE,
    DIRECTLY,
    WIDEST,
    Flood,
    Sighting,
    is_worth_aiming_at,
    is_worth_leaping_from,
)
from surefoot.movers.chasing.mapping.survey import Survey
from surefoot.movers.chasing.mapping.trials import Trials
from surefoot.movers.chasing.piloting.frame import Span
from surefoot.movers.chasing.piloting.places import (
    BERTH,
    CLIMB,
    FIRST_BERTH_KEY,
    LEAP,
    RIDE,
    RUNG,
    SPRING,
    UNTRIED,
    WALK,
    Link,
    Place,
)
from surefoot.movers.chasing.staging.foresight import Foresight
from surefoot.movers.chasing.staging.stand_in import StandIn

LEAP_COST: Final = 0.3  # s, beyond its time
AIR_COST: Final = 1.2  # times the time to run as far, so that it runs to the ledge first
MOST_SURVEYED: Final = 500_000  # places, of about 300 bytes each
SLOWEST: Final = 1e-3  # px/s


@final
class Chart:
    def __init__(self, stand_in: StandIn) -> None:
        self.stand_in = stand_in
        self.stage = stand_in.stage
        self.frame = stand_in.frame
        self.foresight = Foresight(stand_in)
        self.pace = max(stand_in.hero._run_speed, SLOWEST)
        self.edition: i64 = 0  # it grows whenever a route may have changed
        self._stamp: i64 = 0
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.survey = Survey(self.stand_in)
        self._linked: list[Place] = []
        self._stage_edition = self.stage.edition
        self._lifts_seen = self.stage.lifts
        self._lines = {int(it.number): Line(self.survey, self.frame, it) for it in self._own_lifts()}
        self.edition += 1

    def new_stamp(self) -> i64:
        self._stamp += 1
        return self._stamp

    def catch_up(self) -> None:
        stage = self.stage
        missed = stage.edition - self._stage_edition
        is_lost = missed > len(stage.changed) or self.survey.size() > MOST_SURVEYED
        if is_lost or (stage.lifts is not self._lifts_seen and self._have_lifts_changed()):
            self._start_afresh()
        elif missed:
            self._stage_edition = stage.edition
            margin = (
                max(self.frame.across.tile, self.frame.across.step) + self.stand_in.hero._corner_correction
            )
            for left, top, right, bottom in stage.changed[len(stage.changed) - missed :]:
                self._forget(self.frame.near(left, top, right, bottom, margin))

    def place_for(self, key: i64) -> Place | None:
        if key < FIRST_BERTH_KEY:
            return self.survey.by_key(key)
        line = self._lines.get(lift_number(key))
        return line.berths[number_of_berth(key)] if line and number_of_berth(key) < len(line.berths) else None

    def line_of(self, lift: Box) -> Line | None:
        return self._lines.get(lift.number)

    def links_of(self, place: Place) -> list[Link]:
        if place.are_links_stale:
            if place.seen_from is None:
                self._linked.append(place)
            tried = {link.end: link for link in place.links if link.swept is not None}
            seen = Span(place.u - 2.0 * self.frame.across.step, place.v)
            seen.take_in(place.u + 2.0 * self.frame.across.step, place.v)
            place.links = self._steps_from(place, seen) + self._leaps_from(place, seen, tried)
            place.seen_from, place.are_links_stale = seen, False
        return place.links

    def try_out(self, link: Link) -> None:
        halted = [
            line.halted_at(berth)
            for berth in (link.start, link.end)
            for line in ([] if berth.lift is None else [self._lines[berth.lift.number]])
        ]
        for lift in halted:
            lift.put_in(self.stage.space)
        Trials(self.survey, self.stand_in, link).run()
        for lift in halted:
            lift.take_out(self.stage.space)
        if link.start.seen_from is not None and link.swept is not None:
            link.start.seen_from.take_in_span(link.swept)

    def flood_from(self, start: Place, spare: float) -> Flood:
        flood = Flood(self.survey, self.frame, start, Arc(self.stand_in, start, False), spare)
        flood.run(self.new_stamp())
        if flood.meets_zone:
            flood = Flood(self.survey, self.frame, start, Arc(self.stand_in, start, True), spare)
            flood.run(self.new_stamp())
        return flood

    def _own_lifts(self) -> list[Box]:
        return [lift for lift in self.stage.lifts if lift.layer & self.stand_in.box.mask]

    def _have_lifts_changed(self) -> bool:
        self._lifts_seen = self.stage.lifts
        if not (self._lines or self._lifts_seen):
            return False
        return [likeness_of_lift(it) for it in self._own_lifts()] != [
            it.likeness for it in self._lines.values()
        ]

    def _forget(self, span: Span) -> None:
        has_changed = self.survey.forget(span)
        for place in self._linked:
            if place.seen_from is not None and self.frame.touch(place.seen_from, span):
                place.are_links_stale = has_changed = True
                for link in place.links:
                    if link.swept is not None and self.frame.touch(link.swept, span):
                        link.style, link.swept = UNTRIED, None
        self.edition += 1 if has_changed else 0

    def _steps_from(self, place: Place, seen: Span) -> list[Link]:
        """Its links that need no trial."""
        survey, links = self.survey, list[Link]()
        if place.lift is not None:
            line = self._lines[place.lift.number]
            for berth in line.beside(place):
                seen.take_in(berth.u, berth.v)
                if survey.is_safe_at(berth.u, berth.v):
                    links.append(self._link(place, berth, RIDE, line.speed))
            return links
        for way in (-1, 1):
            end = survey.walk_from(place, way)
            if end is not None:
                links.append(self._link(place, end, WALK, self.pace))
            end = None if place.kind == SPRING else survey.climb_from(place, way)
            if end is not None:
                links.append(self._link(place, end, CLIMB, self.stand_in.hero._climb_speed))
        return links

    def _link(self, start: Place, end: Place, kind: i64, speed: float) -> Link:
        du, dv = self.frame.across.nearest(end.u - start.u, 0.0), self.frame.up.nearest(end.v - start.v, 0.0)
        length = abs(du) if kind == WALK else math.sqrt(du * du + dv * dv)
        return Link(start, end, kind, du, dv, length / max(speed, SLOWEST))

    def _leaps_from(self, place: Place, seen: Span, tried: dict[Place, Link]) -> list[Link]:
        survey, frame = self.survey, self.frame
        if not is_worth_leaping_from(survey, place):
            return []
        lift = place.lift
        home = place if lift is None else survey.at(place.column, place.row)
        flood = self.flood_from(home, 0.0 if lift is None else frame.width_of(lift) / 2.0)
        seen.take_in_span(flood.seen)
        stamp = self.new_stamp()
        self._skip_what_is_joined(place, stamp, seen)
        ends = [it for it in flood.found if it.place.skipped != stamp and is_worth_aiming_at(survey, it)]
        for sighting in flood.berths:
            for berth in sighting.place.berths or []:
                if berth.lift is not lift and berth.skipped != stamp and survey.is_safe_at(berth.u, berth.v):
                    berth.skipped = stamp
                    ends.append(sighting.of(berth))
        arc, links = Arc(self.stand_in, place, False), list[Link]()
        for end in ends:
            link = self._leap(place, end, arc)
            link.headroom, link.is_near_zone = flood.headroom(end), end.ways & BY_A_ZONE != 0
            link.is_direct = end.ways & DIRECTLY != 0
            old = tried.get(end.place)
            if old is not None and old.swept is not None and _is_alike(old, link):
                link.style, link.leap, link.swept = old.style, old.leap, old.swept
                seen.take_in_span(old.swept)
            links.append(link)
        return links

    def _skip_what_is_joined(self, start: Place, stamp: i64, seen: Span) -> None:
        """Its own floor, or its own ladder, as far as the flood went."""
        survey, frame = self.survey, self.frame
        for way in (-1, 1):
            place: Place | None = start
            for number in range(WIDEST + 1 if start.kind != BERTH else 0):
                if place is None or (
                    start.kind != RUNG and float(number) * frame.across.step > seen.right - start.u
                ):
                    break
                place.skipped = stamp
                seen.take_in(start.u, frame.up.nearest(place.v, start.v))
                place = survey.climb_from(place, way) if start.kind == RUNG else survey.walk_from(place, way)

    def _leap(self, start: Place, seen: Sighting, arc: Arc) -> Link:
        frame, end = self.frame, seen.place
        du = frame.across.nearest(end.u - start.u, float(seen.columns) * frame.across.step)
        dv = frame.up.nearest(end.v - start.v, float(seen.rows) * frame.up.step)
        cost = LEAP_COST + AIR_COST * abs(du) / self.pace + arc.least_time(dv)
        if end.lift is not None:
            cost += self._lines[end.lift.number].period / 2.0
        return Link(start, end, LEAP, du, dv, cost)


def _is_alike(link: Link, other: Link) -> bool:
    is_as_far = link.du == other.du and link.dv == other.dv and link.is_direct == other.is_direct
    return is_as_far and link.headroom == other.headroom and link.is_near_zone == other.is_near_zone
