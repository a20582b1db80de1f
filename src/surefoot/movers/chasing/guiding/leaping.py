"""A chaser makes no leap that its stand-in has not just made, from the very same state."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from surefoot.core.state.box import Box
from surefoot.movers.chasing.guiding.pursuit import Pursuit
from surefoot.movers.chasing.mapping.chart import Chart
from surefoot.movers.chasing.piloting.leaps import NO_LIFT, Leap
from surefoot.movers.chasing.piloting.pilot import RUNNING_UP, fly
from surefoot.movers.chasing.staging.foresight import Outcome
from surefoot.movers.chasing.staging.rehearsal import FAILED, Rehearsal
from surefoot.movers.chasing.staging.traffic import Traffic, traffic_near

BEAT: Final = 4  # ticks between looks at what moves, and between tries
LINGER: Final = 0.35  # s for which a landing must stay safe, among things that move
HORIZON: Final = 0.75  # s for which a walk or a wait must


@final
class Leaper:
    def __init__(self, chaser: Pursuit, chart: Chart) -> None:
        self.chaser = chaser
        self.chart = chart
        self.frame = chart.frame
        # What the last rehearsal foresaw. While that comes true, another would only foresee the same.
        self._foreseen: Outcome | None = None
        self._foreseen_leap: Leap | None = None

    def traffic(self) -> Traffic | None:
        target = self.chaser._target_body
        return traffic_near(self.chart.stage, self.chaser._body._box, None if target is None else target._box)

    def is_on_the_beat(self) -> bool:
        body = self.chaser._body
        return (body._space.tick + body._box.number) % BEAT == 0

    def starts(self, leap: Leap) -> bool:
        """Take it, if it works from here and now."""
        ticks = self._rehearse(leap, RUNNING_UP, self.traffic())
        if ticks != FAILED:
            self._begin(leap, ticks, False)
        return ticks != FAILED

    def dodges_by(self, leap: Leap) -> bool:
        """Hold it until the next beat, if it is safe for a while."""
        is_safe = self.is_safe(leap)
        if is_safe:
            self._begin(leap, BEAT, True)
        return is_safe

    def is_safe(self, leap: Leap) -> bool:
        traffic = self.traffic()
        is_safe = self._set_up(leap, RUNNING_UP, traffic).lasts(self._ticks_in(HORIZON))
        if traffic is not None:
            traffic.take_out()
        return is_safe

    def carries_on(self) -> bool:
        """With the leap that it is in. False if that is over, or would no longer work."""
        chaser, leap = self.chaser, self.chaser._leap
        if leap is None:
            return False
        if chaser._leap_ticks <= 0 or not (chaser._is_dodging or self._still_works(leap)):
            return False
        self._fly(leap)
        return True

    def hopes_for_the_best(self) -> None:
        """Hold a leap that no longer works, for want of a better."""
        self.chaser._is_dodging = True
        self.carries_on()

    def _still_works(self, leap: Leap) -> bool:
        chaser, traffic = self.chaser, self.traffic()
        if self._is_as_foreseen(leap) if traffic is None else not self.is_on_the_beat():
            return True
        ticks = self._rehearse(leap, chaser._leap_progress, traffic)
        if ticks != FAILED:
            chaser._leap_ticks = ticks
        return ticks != FAILED

    def _is_as_foreseen(self, leap: Leap) -> bool:
        foreseen = self._foreseen
        if (
            foreseen is None
            or leap is not self._foreseen_leap
            or foreseen.edition != self.chart.stage.edition
        ):
            return False
        ticks = foreseen.ticks - self.chaser._leap_ticks
        return ticks > 0 and foreseen.path[ticks - 1].is_of(self.chaser._body._box)

    def _rehearse(self, leap: Leap, progress: i64, traffic: Traffic | None) -> i64:
        if traffic is None:
            self._foreseen = foreseen = self.chart.foresight.of(self.chaser, leap, progress)
            self._foreseen_leap = None if foreseen.ticks == FAILED else leap
            return foreseen.ticks
        self._foreseen_leap = None
        rehearsal = self._set_up(leap, progress, traffic)
        ticks = rehearsal.run()
        ticks = ticks if ticks != FAILED and rehearsal.lasts(self._ticks_in(LINGER)) else FAILED
        traffic.take_out()
        return ticks

    def _set_up(self, leap: Leap, progress: i64, traffic: Traffic | None) -> Rehearsal:
        stand_in, lift = self.chart.stand_in, None
        if traffic is not None:
            traffic.put_in(self.chaser._body._space)
            lift = traffic.twin_numbered(leap.lift)
        stand_in.take_over_from(self.chaser, traffic is not None and not traffic.has_shapes())
        return Rehearsal(stand_in, leap, lift, progress)

    def _begin(self, leap: Leap, ticks: i64, is_dodge: bool) -> None:
        chaser = self.chaser
        own = leap.in_style(leap.style)  # a checksum would show whether two chasers shared one
        self._foreseen_leap = own if self._foreseen_leap is leap else None
        chaser._leap, chaser._leap_progress = own, RUNNING_UP
        chaser._leap_ticks, chaser._is_dodging = ticks, is_dodge
        self._fly(leap)

    def _fly(self, leap: Leap) -> None:
        chaser = self.chaser
        chaser._leap_progress = fly(chaser, self.frame, leap, self._lift_of(leap), chaser._leap_progress)
        chaser._leap_ticks -= 1

    def _lift_of(self, leap: Leap) -> Box | None:
        for lift in [] if leap.lift == NO_LIFT else self.chart.stage.lifts:
            if lift.number == leap.lift:
                return lift
        return None

    def _ticks_in(self, seconds: float) -> i64:
        return int(seconds * self.chart.stage.space.tick_rate) + 1
