"""A `Platformer`'s own steering: running, pushing, jumping and sliding."""

from __future__ import annotations

from mypy_extensions import mypyc_attr

from surefoot.core.collision.overlap import zone_of
from surefoot.core.movement.speeds import is_same_speed
from surefoot.core.rollback.mover_state import declare_state
from surefoot.core.stepping.forces import gravity_on
from surefoot.core.stepping.head_start import count_given
from surefoot.model.constants import Direction, Point
from surefoot.movers._axes import across_of, approach, rise_of, sign, vector
from surefoot.movers._floors import climb_rate, floor_speeds, grip_of, pushing_speed, wall_speeds
from surefoot.movers._jumper import speed_to_rise
from surefoot.movers._settings import ticks
from surefoot.movers._wall_jumper import WallJumper


@mypyc_attr(allow_interpreted_subclasses=True)
class Steerer(WallJumper):
    # The stick.
    _x: float
    _y: float  # 0 unless it counts
    _stick_y: float

    _jump_is_due: bool  # in this tick, from a press that is still good
    _air_jumps_used: int
    _unsteered: int  # ticks
    _ticks_to_recover: int
    _was_just_thrown: bool  # since the last tick, and not by its own legs
    _coasts_in_air: bool  # the air does not brake it
    _aloft: bool  # as the last tick began
    _pushing: float  # px/s at which it pushed a crate, in the last tick
    _rise_from_slope: float  # px/s that a jump would gain from the slope that it last ran up

    def _forget_steering(self) -> None:
        self._forget_jump()
        self._end_flight()
        self._ticks_to_recover = 0
        self._floor_speed = self._floor_rise = self._pushing = self._rise_from_slope = 0.0
        self._jump_is_due = self._was_just_thrown = self._aloft = False

    def _end_flight(self) -> None:
        """What a floor, a ladder or a handhold does: the flight is over."""
        self._inherited = self._lift = 0.0
        self._air_jumps_used = self._unsteered = 0
        self._coasts_in_air = False
        self._forget_walls()

    def _steer(self, up: Direction, pushed: float, was_holding: bool, dt: float) -> Point:
        """Its speeds for this tick: across, and rising."""
        body = self._body
        speed, rise = across_of(up, body.vx, body.vy), rise_of(up, body.vx, body.vy)
        on_floor = body.on_floor
        grounded = on_floor and rise <= 0.0
        self._aloft = not grounded
        if grounded:
            # A crate that gave way late, as over the brow of a hill, is no wall to take its speed.
            speed = self._run(up, pushed if speed == 0.0 and pushed * self._x > 0.0 else speed, dt)
        else:
            speed, rise = self._take_to_air(up, speed, rise, was_holding, dt)
            speed = self._steer_in_air(speed, dt)
            if self.wall_jump:
                self._watch_walls(up, self._x, rise, dt)
        rise = self._cut(rise)
        if on_floor and rise > 0.0 and self._jump_rise == 0.0:  # a spring has thrown it
            self._coyote = self._air_jumps_used = 0
            self._jumped_wall = None
        footing = self._has_footing(grounded, dt)
        if self._jump_is_due and self._ticks_to_recover == 0:
            speed, rise = self._jump(up, speed, rise, grounded, footing, dt)
        if self._inherited != 0.0 or self._lift != 0.0:
            self._count_ride(up, self._inherited != 0.0, self._lift != 0.0, dt)
        if not grounded and self._is_sliding(up):
            rise = self._limit_wall_slide(up, rise, dt)
        return speed, rise

    def _settle_on_floor(self, up: Direction, speed: float) -> float:
        """From here on the floor does the carrying. Returns its speed over that floor."""
        self._floor_speed, self._floor_rise = floor_speeds(self._body, up)
        speed -= self._inherited
        self._end_flight()
        return speed

    def _run(self, up: Direction, speed: float, dt: float) -> float:
        body = self._body
        speed = self._settle_on_floor(up, speed)
        if self._ticks_to_recover == 0:
            speed = approach(speed, self._x * self.run_speed, self.acceleration * grip_of(body) * dt)
            if speed * self._x > 0.0 and self._push_speed > 0.0:
                slowed = pushing_speed(body, up, speed, self._push_speed, dt)
                if slowed is not None:
                    speed = self._pushing = slowed
        self._rise_from_slope = self._slope_boost * climb_rate(body, up, speed) if self._slope_boost else 0.0
        return speed

    def _take_to_air(self, up: Direction, speed: float, rise: float, was_holding: bool, dt: float) -> Point:
        """Add the speeds of the floor or the handhold that it has just left, if it has."""
        across, lift = self._floor_speed, self._floor_rise
        self._floor_speed = self._floor_rise = 0.0
        if was_holding:
            dx, dy = vector(up, across * dt, lift * dt)
            count_given(self._body._box, dx, dy)
            if self._jump_rise > 0.0:
                self._begin_jump(rise + lift, lift)
        if across != 0.0:
            self._inherited = across
        # A speed that the game has set is left as it is.
        if lift != 0.0 and (rise <= 0.0 or was_holding or self._was_just_thrown):
            self._lift = lift
            rise += lift
        return speed + across, rise

    def _steer_in_air(self, speed: float, dt: float) -> float:
        if self._unsteered > 0:
            self._unsteered -= 1
            return speed
        if self._ticks_to_recover > 0:
            return speed
        goal = self._x * self.run_speed + self._inherited
        if self._coasts_in_air:
            if speed * self._x >= 0.0 and abs(speed) > abs(goal):
                return speed
            self._coasts_in_air = False
        return approach(speed, goal, self.air_acceleration * dt)

    def _jump(
        self, up: Direction, speed: float, rise: float, grounded: bool, footing: bool, dt: float
    ) -> Point:
        """The speeds after the best jump that it has, if any."""
        body = self._body
        if grounded and self._climb_input(up) < 0.0 and body.drop_through():
            self._forget_jump()
            self._jump_is_due = False
            return speed, rise
        wall = self._near_wall if self.wall_jump and not footing else None
        lift = self._near_wall_lift if wall is not None else self._floor_rise if grounded else self._lift
        base = lift + self._rise_from_slope if footing else lift
        leap = speed_to_rise(body, self.jump_height) + base
        if rise >= leap:
            return speed, rise
        if wall is not None:
            side = wall[0]
            speed, self._facing = self._near_wall_speed - side * self.wall_jump_speed, -side
            self._unsteered, self._inherited = ticks(self._wall_jump_time, dt), self._near_wall_speed
            self._jumped_wall, self._near_wall, self._coasts_in_air = wall, None, False
        elif not footing:
            if self._air_jumps_used >= self.air_jumps:
                return speed, rise
            self._air_jumps_used += 1
        self._lift, self._floor_rise, self._jump_is_due = lift, 0.0, False
        self._begin_jump(leap, base)
        return speed, leap

    def _limit_wall_slide(self, up: Direction, rise: float, dt: float) -> float:
        body, limit = self._body, self.wall_slide_speed or 0.0
        space, box = body._space, body._box
        # The tick's mean speed is lower than its first by this.
        pull = gravity_on(space, box, zone_of(space, box)) * dt * self._weight_at(rise) / 2.0
        slowest = wall_speeds(body, up, sign(self._x))[1] - limit
        if rise - pull >= slowest:
            return rise
        return pull + slowest if pull < limit else slowest

    def _weight_at(self, rise: float) -> float:
        return self._fall_gravity if self._aloft and rise <= self._lift else 1.0

    def _is_rising(self, up: Direction) -> bool:
        """Faster than what it last stood on. A roof that goes with that may have left it a rounding faster."""
        body, lift = self._body, self._lift
        rise = rise_of(up, body.vx, body.vy)
        return rise > lift and not (
            lift != 0.0 and is_same_speed(body._space, rise, lift) and body.on_ceiling
        )

    def _is_sliding(self, up: Direction) -> bool:
        return (
            self.wall_slide_speed is not None
            and self._x != 0.0
            and self._ticks_to_recover == 0
            and self._wall_on(up, sign(self._x)) is not None
        )

    def _climb_input(self, up: Direction) -> float:
        """`y`, with positive towards the head."""
        return self._y * (up[0] + up[1])


declare_state(
    Steerer,
    "_x _y _stick_y _jump_is_due _air_jumps_used _unsteered _ticks_to_recover _was_just_thrown _coasts_in_air _aloft "
    "_pushing _rise_from_slope",
)
