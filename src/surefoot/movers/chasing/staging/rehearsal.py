"""Play a leap out with the stand-in, to see whether it ends at rest on its aim, unharmed."""

from __future__ import annotations

import math
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from surefoot.core.geometry.units import to_px
from surefoot.core.state.box import Box
from surefoot.core.stepping.tick import step
from surefoot.movers.chasing.piloting.frame import Span
from surefoot.movers.chasing.piloting.harm import is_harmed, is_in_a_hazard
from surefoot.movers.chasing.piloting.leaps import ON_THE_NEXT_BOUNCE, STYLES, Leap
from surefoot.movers.chasing.piloting.pilot import (
    RUNNING_UP,
    gap_to_aim,
    height_of_aim,
    is_standing,
    updraught_on,
)
from surefoot.movers.chasing.piloting.places import RUNG, SPRING
from surefoot.movers.chasing.staging.stand_in import StandIn

FAILED: Final = -1
LONGEST: Final = 8.0  # s
MOST_LANDINGS: Final = 4
MOST_STALLS: Final = 3  # ticks running in which it has not moved
CLOSE: Final = 1.0 / 16.0  # steps
LEVEL: Final = 1.0 / 4.0
WIDE: Final = 5.0  # steps from its aim, beyond which a landing is a miss


@final
@mypyc_attr(acyclic=True)
class Moment:
    def __init__(self, box: Box) -> None:
        self._x, self._y, self._vx, self._vy = box.x, box.y, box.vx, box.vy

    def is_of(self, box: Box) -> bool:
        return self._x == box.x and self._y == box.y and self._vx == box.vx and self._vy == box.vy


@final
class Rehearsal:
    """It starts from where the stand-in is. `lift` is the stage's copy of the one that the leap aims at."""

    def __init__(self, stand_in: StandIn, leap: Leap, lift: Box | None, progress: i64) -> None:
        self._stand_in = stand_in
        self._frame = stand_in.frame
        self._leap = leap
        self._lift = lift
        stand_in.hero.leap, stand_in.hero.lift, stand_in.hero.progress = leap, lift, progress
        self._is_escaping = is_in_a_hazard(stand_in.stage.space, stand_in.box)  # as after a knock
        self._bounces: i64 = 0  # on the spring that it starts from
        self.may_land_low = True  # and walk up from there, or be lifted by a zone
        self.swept: Span | None = None  # if set, it takes in all that the stand-in came near
        self.path: list[Moment] | None = None  # if set, it gets the end of each tick

    def run(self) -> i64:
        """The ticks until it has landed for good, or FAILED."""
        hero, box, frame, leap = self._stand_in.hero, self._stand_in.box, self._frame, self._leap
        was_down = self._is_down()
        landed: i64 = 0
        landings: i64 = 0
        stalls: i64 = 0
        least_height, patience = math.inf, self._ticks_to_gain_height()
        gained_at: i64 = 0
        for tick in range(1, int(LONGEST * hero._body._space.tick_rate)):
            x, y = box.x, box.y
            if not self._tick():
                return FAILED
            gap = abs(gap_to_aim(frame, box, leap, self._lift))
            height = height_of_aim(frame, box, leap, self._lift)
            is_down = self._is_down()
            if is_down and not was_down and hero.progress != RUNNING_UP:
                landings += 1
                if landings > MOST_LANDINGS or gap > WIDE * frame.across.step:
                    return FAILED
                landed = landed if leap.kind == SPRING else tick
            if leap.kind == SPRING and landed == 0 and is_down and self._bounces_there(gap, height):
                landed = tick  # the rest only shows that it can stay there
            if hero.progress != RUNNING_UP and self._has_settled(gap, height, is_down):
                return tick if landed == 0 or leap.kind == RUNG else landed
            stalls = stalls + 1 if box.x == x and box.y == y and hero._ticks_to_recover == 0 else 0
            if height < least_height or height <= 0.0:
                least_height, gained_at = height, tick
            if stalls > MOST_STALLS or tick - gained_at > patience or self._has_fallen_short(height, is_down):
                return FAILED
            was_down = is_down
        return FAILED

    def lasts(self, ticks: i64) -> bool:
        """Whether it comes to no harm in so many more ticks, wherever it gets to."""
        for _ in range(ticks):
            if not self._tick():
                return False
        return True

    def _tick(self) -> bool:
        stand_in, frame = self._stand_in, self._frame
        box, swept, path = stand_in.box, self.swept, self.path
        contacts = step(stand_in.stage.space)
        if swept is not None:
            leap, rise = self._leap, max(0.0, frame.rise_of(box))
            u = frame.across.nearest(frame.u_of(box), leap.u + leap.du / 2.0)
            v = frame.up.nearest(frame.v_of(box), leap.v + leap.dv / 2.0)
            swept.take_in(u, v)
            if rise > 0.0 and stand_in.gravity * box.gravity_scale > 0.0:  # at a corner, it looks that far up
                swept.take_in(u, v + rise * rise / (2.0 * stand_in.gravity * box.gravity_scale))
        if path is not None:
            path.append(Moment(box))
        is_well = not (contacts and is_harmed(contacts, box, not self._is_escaping))
        self._is_escaping = self._is_escaping and is_in_a_hazard(stand_in.stage.space, box)
        return is_well

    def _ticks_to_gain_height(self) -> i64:
        """Wall jumps that get no higher could go on for ever."""
        hero, seconds = self._stand_in.hero, LONGEST
        gravity = self._stand_in.gravity * self._stand_in.box.gravity_scale
        if STYLES[self._leap.style].repeats and hero.wall_jump and gravity > 0.0:
            seconds = min(seconds, 4.0 * math.sqrt(2.0 * hero._jump_height / gravity))
        return int(seconds * hero._body._space.tick_rate)

    def _is_down(self) -> bool:
        is_rising = self._frame.rise_of(self._stand_in.box) > 0.0
        return self._stand_in.body.on_floor and (self._leap.kind == SPRING or not is_rising)

    def _bounces_there(self, gap: float, height: float) -> bool:
        frame = self._frame
        is_thrown = frame.rise_of(self._stand_in.box) > 0.0
        return is_thrown and gap <= frame.across.step and abs(height) <= frame.up.step / 2.0

    def _has_settled(self, gap: float, height: float, is_down: bool) -> bool:
        hero, frame = self._stand_in.hero, self._frame
        if abs(height) > LEVEL * frame.up.step:
            return False
        if self._leap.kind == RUNG:
            return hero._holds_ladder and gap <= frame.across.step / 2.0
        if self._leap.kind == SPRING and frame.rise_of(self._stand_in.box) <= 0.0:
            return False
        return is_down and gap <= CLOSE * frame.across.step and self._is_slow()

    def _is_slow(self) -> bool:
        """Its last tick took it hardly any nearer to its aim."""
        box, frame, lift = self._stand_in.box, self._frame, self._lift
        went = frame.across.nearest(
            to_px(box.x - box.last_x if frame.is_upright else box.y - box.last_y), 0.0
        )
        pace = 0.0 if lift is None else frame.speed_of(lift) / self._stand_in.stage.space.tick_rate
        return abs(went - pace) <= 2.0 * CLOSE * frame.across.step

    def _has_fallen_short(self, height: float, is_down: bool) -> bool:
        hero, frame = self._stand_in.hero, self._frame
        leeway = WIDE if is_down else 2.0 if self.may_land_low or hero.progress == RUNNING_UP else CLOSE
        if hero.progress == RUNNING_UP and STYLES[self._leap.style].takeoff == ON_THE_NEXT_BOUNCE:
            self._bounces += 1 if hero._body.on_floor else 0
            return self._bounces > 1
        if height <= leeway * frame.up.step or frame.rise_of(self._stand_in.box) >= 0.0:
            return False
        if frame.rise_of(self._stand_in.box) + updraught_on(hero, frame) > 0.0:
            return False
        if hero.progress == RUNNING_UP:
            return not is_standing(hero, frame) and hero._coyote == 0
        may_jump = hero._air_jumps_used < hero._air_jumps or hero._buffered > 0 or bool(hero.wall_jump)
        return not (STYLES[self._leap.style].repeats and may_jump)
