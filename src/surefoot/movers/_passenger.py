"""What the movers that stand on things have in common: in the air, they keep the speed of what they last touched."""

from __future__ import annotations

from typing import Any

from mypy_extensions import mypyc_attr

from surefoot.api.body import Body
from surefoot.api.mover import Mover
from surefoot.core.movement.speeds import as_speed
from surefoot.core.rollback.mover_state import declare_state
from surefoot.core.stepping.head_start import count_ride, has_landed, keep_pace
from surefoot.model import checks
from surefoot.model.constants import Direction
from surefoot.movers._axes import across_of, clamp, rise_of, set_velocity, vector
from surefoot.movers._settings import ticks


@mypyc_attr(allow_interpreted_subclasses=True)
class Passenger(Mover):
    """On a floor, a body's velocity is measured from that floor. In the air it includes these two speeds."""

    def __init__(self, body: Body | Any) -> None:
        self._inherited = 0.0  # px/s, across
        self._lift = 0.0  # px/s, along `up`
        super().__init__(body)

    def _heed_walls(self, up: Direction, was_aloft: bool) -> None:
        """A wall that stopped it in the last tick has replaced the speed that it had inherited."""
        body = self._body
        wall, speed = body._box.wall_speed, across_of(up, body.vx, body.vy)
        if was_aloft and wall != 0.0 and clamp(speed, min(wall, 0.0), max(wall, 0.0)) == speed:
            self._inherited = wall
            set_velocity(body, up, wall, rise_of(up, body.vx, body.vy))
        elif self._inherited != 0.0 and speed == 0.0 and body.on_wall:
            self._inherited = 0.0

    def _keep_pace(self, up: Direction, across: float, rise: float) -> None:
        if across != 0.0 or rise != 0.0:
            vx, vy = vector(up, across, rise)
            keep_pace(self._body._space, self._body._box, vx, vy)

    def _count_ride(self, up: Direction, across: bool, rise: bool, time: float) -> None:
        body, upright = self._body, up[0] == 0
        count_ride(body._space, body._box, across if upright else rise, rise if upright else across, time)

    def _set_knocked_speed(self, vx: Any, vy: Any, stun: Any) -> int:
        """Returns the stun in ticks."""
        body = self._body
        across, down = checks.finite(vx, "vx"), checks.finite(vy, "vy")
        seconds = checks.not_negative(stun, "stun")
        body.vx, body.vy = across, down
        return ticks(seconds, 1.0 / body.world.tick_rate)

    def _change_floors(self, up: Direction) -> None:
        """For a mover that does not jump: take the speed of a floor that it has left, and give it up on landing."""
        body = self._body
        box, space = body._box, body._space
        ride_x, ride_y = as_speed(space, box.last_carried_x, 0.0), as_speed(space, box.last_carried_y, 0.0)
        self._heed_walls(up, ride_x == 0.0 and ride_y == 0.0)
        speed, rise = across_of(up, body.vx, body.vy), rise_of(up, body.vx, body.vy)
        if (ride_x != 0.0 or ride_y != 0.0) and not has_landed(space, box):
            self._inherited, self._lift = across_of(up, ride_x, ride_y), max(0.0, rise_of(up, ride_x, ride_y))
            set_velocity(body, up, speed + self._inherited, rise + self._lift)
        if self._inherited != 0.0 or self._lift != 0.0:
            self._keep_pace(up, self._inherited, self._lift)
            if body.on_floor and rise_of(up, body.vx, body.vy) <= 0.0:
                set_velocity(body, up, across_of(up, body.vx, body.vy) - self._inherited, rise)
                self._inherited = self._lift = 0.0


declare_state(Passenger, "_inherited _lift")
