"""How far a jump might get. It is generous, and only spares trials that could not work."""

from __future__ import annotations

import math
from typing import Final, final

from surefoot.movers._falling import falling_time
from surefoot.movers.chasing.piloting.places import Place
from surefoot.movers.chasing.staging.stand_in import StandIn

LONGEST_RUN_UP: Final = 32.0  # steps
ZONE_GAIN: Final = 2.0  # times as high and as fast, where a zone may help
LEAST: Final = 1e-3  # of what is divided by


@final
class Arc:
    """Heights are in px: `first_top` of one jump, `top` with air jumps, and `highest` with walls and updraughts."""

    def __init__(self, stand_in: StandIn, start: Place, is_near_zone: bool) -> None:
        hero, box, frame = stand_in.hero, stand_in.box, stand_in.frame
        gain, air_jumps = ZONE_GAIN if is_near_zone else 1.0, float(hero._air_jumps)
        self._gravity = max(stand_in.gravity * box.gravity_scale, LEAST)
        self._falling = self._gravity * max(hero._fall_gravity, LEAST)
        self._max_fall = max(box.max_fall, LEAST)
        self._extra_time = 2.0 * math.sqrt(2.0 * hero._jump_height / self._gravity) * air_jumps
        self.speed = (hero._run_speed + abs(start.belt)) * gain
        self.first_top = max(hero._jump_height, start.spring_height) * gain
        self.top = self.first_top + hero._jump_height * gain * air_jumps
        self.jump_height = hero._jump_height
        self.uses_walls = bool(hero.wall_jump)
        self.highest = math.inf if self.uses_walls or is_near_zone else self.top
        slowing = max(hero._acceleration * start.grip, LEAST)
        self.run_up = min(
            hero._run_speed * hero._run_speed / (2.0 * slowing), LONGEST_RUN_UP * frame.across.step
        )
        self.coyote_run = self.speed * hero._coyote_time

    def least_time(self, dv: float) -> float:
        if dv > 0.0:
            return math.sqrt(2.0 * dv / self._gravity)
        return falling_time(-dv, self._falling, self._max_fall)

    def carry(self, headroom: float, dv: float, repeats: bool) -> float:
        """The px from takeoff to a landing that is `dv` higher. repeats: it may jump again in the air."""
        peak = max(0.0, min(headroom, self.highest if repeats else self.first_top))
        time = self.least_time(peak) + falling_time(peak - dv, self._falling, self._max_fall)
        return self.speed * (time + self._extra_time if repeats else time)
