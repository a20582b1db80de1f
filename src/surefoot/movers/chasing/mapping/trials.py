"""Find the first style in which a leap works, from rest."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from surefoot.core.stepping.tick import step
from surefoot.movers._axes import clamp
from surefoot.movers.chasing.mapping.arcs import Arc
from surefoot.movers.chasing.mapping.survey import Survey
from surefoot.movers.chasing.piloting.frame import Span
from surefoot.movers.chasing.piloting.harm import is_in_a_hazard
from surefoot.movers.chasing.piloting.leaps import (
    A_LITTLE_LATER,
    AT_ONCE,
    AT_THE_LIP,
    DROP,
    FULL,
    LOW,
    ON_THE_NEXT_BOUNCE,
    ONCE_ABOVE,
    ONCE_BELOW_START,
    ONCE_HALF_UP,
    ONCE_NEAR_BELOW,
    ONCE_OVER,
    ONCE_UP_A_SHAFT,
    PLAIN,
    STEP,
    STYLES,
    Leap,
    Style,
)
from surefoot.movers.chasing.piloting.pilot import RUNNING_UP
from surefoot.movers.chasing.piloting.places import (
    BERTH,
    FLOOR,
    NO_PLAIN_STYLE,
    NO_STYLE,
    OPEN,
    RUNG,
    SPRING,
    UNTRIED,
    Link,
    Place,
)
from surefoot.movers.chasing.staging.rehearsal import FAILED, Rehearsal
from surefoot.movers.chasing.staging.stand_in import StandIn

SHORT: Final = 5.0  # steps that a low jump may cover
NO_BRINK: Final = -1.0


@final
class Trials:
    """Of one link."""

    def __init__(self, survey: Survey, stand_in: StandIn, link: Link) -> None:
        self._survey = survey
        self._stand_in = stand_in
        self._link = link
        start, frame = link.start, stand_in.frame
        self._step = frame.across.step
        self._is_free = start.kind == BERTH or link.end.kind == BERTH  # arcs say little
        self._arc = arc = Arc(stand_in, start, link.is_near_zone)
        self._way: i64 = 1 if link.du >= 0.0 else -1
        self._brink = self._distance_to_brink(self._way, arc.run_up + 2.0 * self._step)
        self._brink_behind = self._distance_to_brink(-self._way, self._step)
        self.aboard = 0.0
        lift = link.end.lift
        if lift is not None:
            reach = max(0.0, (frame.width_of(lift) - frame.width) / 2.0)
            self.aboard = clamp(-link.du, -reach, reach)
        self.leap = Leap(0, start.u, start.v, link.du + self.aboard, link.dv, arc.run_up, link.end.kind)

    def run(self) -> None:
        """Try the plain styles, or the rest if those have been."""
        link, leap = self._link, self.leap
        is_plain = link.style == UNTRIED
        swept = link.swept or Span(leap.u, leap.v)
        swept.take_in(leap.u + leap.du, leap.v + leap.dv)
        for way in (-1.0, 1.0):  # where it looked for a brink, up or down a slope
            run = way * (self._arc.run_up + 3.0 * self._step)
            swept.take_in(leap.u + run, leap.v + run)
        link.swept = swept
        for number in range(0 if is_plain else PLAIN, PLAIN if is_plain else len(STYLES)):
            if self.suits(STYLES[number]) and self._works(leap.in_style(number), swept):
                link.style, link.leap = number, leap.in_style(number)
                return
        link.style = NO_PLAIN_STYLE if is_plain else NO_STYLE

    def suits(self, style: Style) -> bool:
        """False for what cannot work, or would only do as another style does."""
        link, hero = self._link, self._stand_in.hero
        kind = link.start.kind
        if style.repeats and not (hero._air_jumps > 0 or bool(hero.wall_jump)):
            return False
        if (style.detour == 0 or style.is_beyond) and not (link.is_direct or style.repeats):
            return False
        brink = self._brink_behind if style.detour < 0 else self._brink
        if style.takeoff == ON_THE_NEXT_BOUNCE:
            return kind == SPRING and self._is_in_range(style) and self._is_a_stretch()
        if style.turn == ONCE_HALF_UP and not self._is_beside_a_hazard():
            return False
        if kind == SPRING:  # the button does nothing there but jump again in the air
            needs_button = style.repeats or style.turn == ONCE_ABOVE
            is_apt = style.takeoff == AT_ONCE and style.jump == (FULL if needs_button else STEP)
            return is_apt and self._is_in_range(style)
        if kind == RUNG and style.takeoff != AT_ONCE:  # only where it can climb no higher
            is_at_top = self._survey.climb_from(link.start, 1) is None
            return style.takeoff == AT_THE_LIP and is_at_top and self._is_in_range(style)
        if style.takeoff == AT_THE_LIP and link.dv <= 0.0:
            return False
        if style.takeoff != AT_ONCE and abs(link.du) <= self._step and style.detour == 0:
            return False
        if style.runs_to_an_edge and brink == NO_BRINK:
            return False
        if style.jump == STEP:
            is_walk = link.end.kind != FLOOR and style.detour == 0 and abs(link.dv) <= 2.0 * self._step
            return (is_walk or (link.dv < 0.0 and (kind == RUNG or brink != NO_BRINK))) and self._is_in_range(
                style
            )
        if style.jump == DROP and not (link.dv < 0.0 and (kind == RUNG or link.start.is_one_way)):
            return False
        if style.jump == LOW and style.takeoff == AT_ONCE and abs(link.du) > SHORT * self._step:
            return False
        return self._is_in_range(style)

    def _is_in_range(self, style: Style) -> bool:
        link, arc = self._link, self._arc
        is_steep = link.dv > 0.0 and abs(link.du) <= max(SHORT * self._step, link.dv - arc.first_top)
        if style.turn == ONCE_ABOVE and not is_steep:
            return False
        if style.turn == ONCE_UP_A_SHAFT and not (is_steep and arc.uses_walls and link.dv > arc.first_top):
            return False
        if (style.turn == ONCE_BELOW_START or style.turn == ONCE_NEAR_BELOW) and link.dv >= -self._step:
            return False
        if style.turn == ONCE_OVER and link.dv < arc.first_top - 2.0 * self._step:
            return False
        if self._is_free:
            return True
        run = 0.0 if style.takeoff == AT_ONCE else arc.run_up
        if style.takeoff == A_LITTLE_LATER:
            run += self._step / 2.0
        if style.runs_to_an_edge or (style.jump == STEP and self._brink != NO_BRINK):
            run = max(0.0, self._brink) + self._step + (arc.coyote_run if style.jump != STEP else 0.0)
        is_thrown = style.jump > DROP or link.start.kind == SPRING
        carry = arc.carry(link.headroom if is_thrown or link.is_near_zone else 0.0, link.dv, style.repeats)
        top = arc.highest if style.repeats or link.is_near_zone else arc.first_top
        return link.dv <= top + self._step and abs(link.du) <= run + carry + 1.5 * self._step

    def _is_a_stretch(self) -> bool:
        link = self._link
        return abs(link.du) >= self._arc.carry(link.headroom, link.dv, False) - SHORT * self._step

    def _is_beside_a_hazard(self) -> bool:
        start, stand_in = self._link.start, self._stand_in
        box = stand_in.probe(start.u + float(self._way) * self._step, start.v + self._step)
        return is_in_a_hazard(stand_in.stage.space, box)

    def _distance_to_brink(self, way: i64, most: float) -> float:
        """To the last place on its floor, if the floor ends there and not at a wall or a hazard."""
        place, distance = self._link.start, 0.0
        if place.lift is not None:
            return self._stand_in.frame.width_of(place.lift) / 2.0
        while place.kind == FLOOR and distance <= most:
            ahead = self._survey.walk_from(place, way)
            if ahead is None:
                return distance if _is_open(self._survey.beside(place, way)) else NO_BRINK
            place, distance = ahead, distance + self._step
        return NO_BRINK

    def _works(self, leap: Leap, swept: Span) -> bool:
        stand_in, start = self._stand_in, self._link.start
        stand_in.rest_at(start.u, start.v)
        if start.kind == RUNG:
            stand_in.hero._set_climbing(True)
        elif start.kind == SPRING:
            step(stand_in.stage.space)
        rehearsal = Rehearsal(stand_in, leap, None, RUNNING_UP)
        rehearsal.swept = swept
        rehearsal.may_land_low = self._link.is_near_zone or self._link.end.is_sloped or leap.kind == RUNG
        return rehearsal.run() != FAILED


def _is_open(place: Place) -> bool:
    return place.kind == OPEN or place.kind == RUNG
