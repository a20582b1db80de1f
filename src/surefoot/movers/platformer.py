"""The player of a platform game."""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import mypyc_attr

from surefoot.api.body import Body
from surefoot.api.lengths import tile_scale
from surefoot.core.collision.overlap import zone_of
from surefoot.core.geometry.units import to_px
from surefoot.core.movement.speeds import is_same_speed
from surefoot.core.rollback.mover_state import declare_state
from surefoot.core.stepping.forces import gravity_on
from surefoot.core.stepping.head_start import count_given
from surefoot.model import checks
from surefoot.model.constants import Direction, Point
from surefoot.movers._axes import (
    across_of,
    approach,
    clamp,
    rise_of,
    set_velocity,
    sign,
    up_of,
    vector,
)
from surefoot.movers._corners import slip_round_corner
from surefoot.movers._floors import floor_speeds, grip_of, pushing_speed, wall_speeds
from surefoot.movers._jumper import speed_to_rise, ticks
from surefoot.movers._ladders import climb, follow_ladder, ladder_below, movable_ladder, on_ladder
from surefoot.movers._platformer_settings import PlatformerSettings
from surefoot.movers._settings import optional, require_up, setting

# For 16 px tiles.
RUN_SPEED: Final = 120.0  # px/s
CLIMB_SPEED: Final = 60.0  # px/s
PUSH_SPEED: Final = 60.0  # px/s
CORNER_CORRECTION: Final = 4.0  # px

GROUND_RESPONSE: Final = 0.1  # s from rest to full speed
AIR_RESPONSE: Final = 0.15  # s
WALL_JUMP_TIME: Final = 0.15  # s for which a wall jump cannot be steered


@mypyc_attr(allow_interpreted_subclasses=True)
class Platformer(PlatformerSettings):
    """The player: runs, jumps and climbs as `control` tells it. Each setting is also an attribute.

    Defaults in px are for 16 px tiles, and scale with the level.

    run_speed: 120 px/s.
    jump_height: 50 px with the button held.
    coyote_time: the seconds after leaving a floor in which it can still jump.
    jump_buffer: the seconds before landing in which a press still counts.
    jump_cut: the share of a jump's speed that is kept when the button is released. 1 is a fixed height.
    acceleration, air_acceleration: in px/s². By default it reaches full speed in 0.1 and 0.15 s.
    corner_correction: 4 px, the most that it is shifted to get its head past a corner.
    climb_speed: 60 px/s on ladders. At 0 it ignores them.
    push_speed: 60 px/s against a `Crate`. At 0 it cannot push.
    air_jumps: how many more jumps it has before it lands.
    wall_slide_speed: the fastest that it falls while pressing into a wall, in px/s. None is no sliding.
    wall_jump: whether it can jump off a wall that it touches.
    facing: 1 for right or -1 for left.
    """

    def __init__(
        self,
        body: Body | Any,
        *,
        run_speed: Any = None,
        jump_height: Any = None,
        coyote_time: Any = 0.1,
        jump_buffer: Any = 0.1,
        jump_cut: Any = 0.5,
        acceleration: Any = None,
        air_acceleration: Any = None,
        corner_correction: Any = None,
        climb_speed: Any = None,
        air_jumps: Any = 0,
        wall_slide_speed: Any = None,
        wall_jump: object = False,
        push_speed: Any = None,
    ) -> None:
        require_up(body, "Platformer")
        scale = tile_scale(body)
        self._run_speed = setting(run_speed, "run_speed", RUN_SPEED * scale)
        top_speed = max(self._run_speed, RUN_SPEED * scale)  # a slow walker must still be able to stop
        self._acceleration = setting(acceleration, "acceleration", top_speed / GROUND_RESPONSE)
        self._air_acceleration = setting(air_acceleration, "air_acceleration", top_speed / AIR_RESPONSE)
        self._corner_correction = setting(corner_correction, "corner_correction", CORNER_CORRECTION * scale)
        self._climb_speed = setting(climb_speed, "climb_speed", CLIMB_SPEED * scale)
        self._push_speed = setting(push_speed, "push_speed", PUSH_SPEED * scale)
        self._air_jumps = int(checks.not_negative(air_jumps, "air_jumps"))
        self._wall_slide_speed = optional(wall_slide_speed, "wall_slide_speed")
        self.wall_jump: object = bool(wall_jump)
        self._x = 0.0
        self._y = 0.0
        self._air_jumps_used = 0
        self._unsteered = 0  # ticks
        self._aloft = False  # as the last tick began
        self._pushing = 0.0  # px/s at which it pushed a crate, in the last tick
        self._ladder: Any = None  # the body or shape that it is climbing
        self._ladder_at: Point = (0.0, 0.0)
        self._let_go = 0  # the way it was climbing when it jumped off a ladder, while that stays held
        super().__init__(body, jump_height, coyote_time, jump_buffer, jump_cut)

    def control(self, x: Any = 0, y: Any = 0, jump: object = False) -> None:
        """Set the held input, as from a stick: `x` and `y` are from -1 to 1, and `y > 0` is down the screen.

        Up or down takes a ladder. Towards the floor, with jump, drops through a one-way floor.
        A press of jump is kept until a tick sees it.
        """
        across, down = checks.finite(x, "x"), checks.finite(y, "y")
        self._x = clamp(across, -1.0, 1.0)
        # A stick pushed sideways is never quite level.
        self._y = clamp(down, -1.0, 1.0) if 2.0 * abs(down) >= abs(across) else 0.0
        self._hold_jump(jump)

    def launch(self, height: Any) -> None:
        """Throw it `height` px up, whatever the button does: the bounce from a stomp. Air jumps come back."""
        body = self._body
        up = up_of(body)
        rise = speed_to_rise(body, checks.not_negative(height, "height"))
        self._lift = floor_speeds(body, up)[1] if body.on_floor else self._lift or self._floor_rise
        self._floor_rise = 0.0
        set_velocity(body, up, across_of(up, body.vx, body.vy), rise + self._lift)
        self._leave_ladder(up)
        self._forget_jump()
        self._air_jumps_used = 0

    @property
    def state(self) -> str:
        """What to draw: "idle", "run", "jump", "fall", "climb", "push" or "wall_slide"."""
        body = self._body
        up = up_of(body)
        if self.manual:
            return "climb"
        if self._is_rising(up):
            return "jump"
        if body.on_floor:
            speed = across_of(up, body.vx, body.vy)
            is_still = (
                speed == 0.0 or speed == self._inherited or (self._aloft and body._box.wall_speed != 0.0)
            )
            return "push" if self._pushing else "idle" if is_still else "run"
        return "wall_slide" if self._is_sliding(up) else "fall"

    def reset(self) -> object:
        """Forget any jump or climb in progress. Held input stays."""
        self.manual = False
        self._forget_jump()
        self._air_jumps_used = self._unsteered = self._let_go = 0
        self._floor_speed = self._floor_rise = self._inherited = self._lift = 0.0
        self._aloft, self._pushing = False, 0.0
        self._ladder = None
        return None

    def update(self, dt: float) -> object:
        """Climb, or else run, push, jump, slide and slip round corners, in that order."""
        body = self._body
        up = up_of(body)
        wants_jump = self._wants_jump(dt)
        if self._x != 0.0 and self._unsteered == 0:
            self._facing = sign(self._x)
        was_climbing = bool(self.manual)
        pushed, self._pushing = self._pushing, 0.0
        self._keep_up(up, was_climbing, dt)
        if was_climbing and wants_jump:
            self._jump_off_ladder(up)
            wants_jump = False
        elif (was_climbing or self._grabs_ladder(up, wants_jump)) and self._climb(up, dt):
            return None

        rise = rise_of(up, body.vx, body.vy)
        on_floor = body.on_floor
        grounded = on_floor and rise <= 0.0
        speed = across_of(up, body.vx, body.vy)
        self._aloft = not grounded
        if grounded:
            # A crate that gave way late, as over the brow of a hill, is no wall to take its speed.
            speed = self._run(up, pushed if speed == 0.0 and pushed * self._x > 0.0 else speed, dt)
        else:
            speed, rise = self._take_to_air(up, speed, rise, was_climbing, dt)
            speed = self._steer(speed, dt)
        rise = self._cut(rise)
        if on_floor and rise > 0.0 and self._jump_rise == 0.0:  # a spring has thrown it
            self._coyote = self._air_jumps_used = 0
        footing = self._has_footing(grounded, dt)
        if wants_jump:
            speed, rise = self._jump(up, speed, rise, grounded, footing, dt)
        if self._inherited != 0.0 or self._lift != 0.0:
            self._count_ride(up, self._inherited != 0.0, self._lift != 0.0, dt)

        space, box = body._space, body._box
        pull = (
            gravity_on(space, box, zone_of(space, box)) * dt / 2.0
        )  # by which the tick's mean speed is lower
        slide = self.wall_slide_speed
        if slide is not None and not grounded and self._is_sliding(up):
            slowest = wall_speeds(body, up, sign(self._x))[1] - slide
            if rise - pull < slowest:
                rise = pull + slowest if pull < slide else slowest
        ahead_x, ahead_y = to_px(box.ahead_x), to_px(box.ahead_y)
        ascent = (rise - pull) * dt - rise_of(up, ahead_x, ahead_y)
        if ascent > 0.0 and self.corner_correction > 0.0:
            slip_round_corner(
                body, up, speed * dt - across_of(up, ahead_x, ahead_y), ascent, self.corner_correction
            )
        set_velocity(body, up, speed, rise)
        return None

    def _keep_up(self, up: Direction, is_climbing: bool, dt: float) -> None:
        """What it is on or beside has already moved in this tick, so go as far before looking round."""
        if not is_climbing:
            self._heed_walls(up, self._aloft)
            self._keep_pace(up, self._inherited + self._floor_speed, self._lift + self._floor_rise)
        elif self._ladder is not None:
            dx, dy = follow_ladder(self._body, self._ladder, self._ladder_at[0], self._ladder_at[1])
            self._floor_speed, self._floor_rise = (
                across_of(up, dx, dy) / dt,
                max(0.0, rise_of(up, dx, dy) / dt),
            )
        self._ladder = None

    def _run(self, up: Direction, speed: float, dt: float) -> float:
        body = self._body
        self._floor_speed, self._floor_rise = floor_speeds(body, up)
        speed -= self._inherited  # from here on the floor does the carrying
        self._inherited = self._lift = 0.0
        self._air_jumps_used = self._unsteered = self._let_go = 0
        speed = approach(speed, self._x * self.run_speed, self.acceleration * grip_of(body) * dt)
        if speed * self._x > 0.0 and self._push_speed > 0.0:
            slowed = pushing_speed(body, up, speed, self._push_speed, dt)
            if slowed is not None:
                speed = self._pushing = slowed
        return speed

    def _take_to_air(self, up: Direction, speed: float, rise: float, was_climbing: bool, dt: float) -> Point:
        """Add the speeds of the floor or the ladder that it has just left, if it has."""
        across, lift = self._floor_speed, self._floor_rise
        self._floor_speed = self._floor_rise = 0.0
        if was_climbing:
            dx, dy = vector(up, across * dt, lift * dt)
            count_given(self._body._box, dx, dy)
            if self._jump_rise > 0.0:
                self._begin_jump(rise + lift, lift)
        if across != 0.0:
            self._inherited = across
        if lift != 0.0 and (rise <= 0.0 or was_climbing):  # a speed that the game has set is left as it is
            self._lift = lift
            rise += lift
        return speed + across, rise

    def _steer(self, speed: float, dt: float) -> float:
        if self._unsteered > 0:
            self._unsteered -= 1
            return speed
        return approach(speed, self._x * self.run_speed + self._inherited, self.air_acceleration * dt)

    def _jump(
        self, up: Direction, speed: float, rise: float, grounded: bool, footing: bool, dt: float
    ) -> Point:
        """The speeds after the best jump that it has, if any."""
        body = self._body
        if grounded and self._climb_input(up) < 0.0 and body.drop_through():
            self._forget_jump()
            return speed, rise
        wall = self._wall_side(up) if self.wall_jump and not footing else 0
        wall_speed, lift = 0.0, self._floor_rise if grounded else self._lift
        if wall != 0:
            wall_speed, lift = wall_speeds(body, up, wall)
            lift = max(0.0, lift)
        leap = speed_to_rise(body, self.jump_height) + lift
        if rise >= leap:
            return speed, rise
        if wall != 0:
            speed, self._facing = wall_speed - wall * self.run_speed, -wall
            self._unsteered, self._inherited = ticks(WALL_JUMP_TIME, dt), wall_speed
        elif not footing:
            if self._air_jumps_used >= self.air_jumps:
                return speed, rise
            self._air_jumps_used += 1
        self._lift, self._floor_rise = lift, 0.0
        self._begin_jump(leap, lift)
        return speed, leap

    def _is_rising(self, up: Direction) -> bool:
        """Faster than what it last stood on. A roof that goes with that may have left it a rounding faster."""
        body, lift = self._body, self._lift
        rise = rise_of(up, body.vx, body.vy)
        return rise > lift and not (
            lift != 0.0 and is_same_speed(body._space, rise, lift) and body.on_ceiling
        )

    def _is_sliding(self, up: Direction) -> bool:
        return self.wall_slide_speed is not None and self._x != 0.0 and self._has_wall(up, sign(self._x))

    def _wall_side(self, up: Direction) -> int:
        if self._has_wall(up, self._facing):
            return self._facing
        return -self._facing if self._has_wall(up, -self._facing) else 0

    def _has_wall(self, up: Direction, side: int) -> bool:
        """The world's edge is nothing to hold or kick."""
        body = self._body
        return body.on_wall and any(
            touch.target is not None for touch in body.touching(vector(up, float(side), 0.0))
        )

    def _climb_input(self, up: Direction) -> float:
        """`y`, with positive towards the head."""
        return self._y * (up[0] + up[1])

    def _grabs_ladder(self, up: Direction, wants_jump: bool) -> bool:
        body = self._body
        way = sign(self._climb_input(up))
        if way != self._let_go or (way > 0 and not self._is_rising(up)):
            self._let_go = 0
        if way == 0 or self._let_go != 0 or self.climb_speed <= 0.0:
            return False
        if body.on_floor:
            return not wants_jump and (on_ladder(body) if way > 0 else ladder_below(body, up))
        return on_ladder(body)

    def _climb(self, up: Direction, dt: float) -> bool:
        """Spend the tick on a ladder. False if it turns out to be standing, or to hold nothing."""
        body = self._body
        way = self._climb_input(up)
        self.manual = self.climb_speed > 0.0 and (on_ladder(body) or (way < 0.0 and ladder_below(body, up)))
        if not self.manual:
            return False
        vx, vy, ladder = body.vx, body.vy, movable_ladder(body)
        climb(body, up, self._x, way, self.climb_speed, dt)
        if way <= 0.0 and body.on_floor and body.vx == 0.0 and body.vy == 0.0:
            self.manual = False
            set_velocity(body, up, across_of(up, vx, vy), 0.0)
            return False
        self._forget_jump()
        self._has_footing(True, dt)
        self._air_jumps_used = self._unsteered = 0
        self._inherited = self._lift = 0.0
        self._aloft = False
        self._ladder = movable_ladder(body) or ladder  # one that it has just left still gives it its speed
        if self._ladder is None:
            self._floor_speed = self._floor_rise = 0.0
        else:
            self._ladder_at = self._ladder.rect[:2]
        if body.on_floor and not (ladder_below(body, up) if way < 0.0 else way > 0.0 and on_ladder(body)):
            self.manual = False
            set_velocity(body, up, across_of(up, body.vx, body.vy), 0.0)
        return True

    def _jump_off_ladder(self, up: Direction) -> None:
        rise = 0.0 if self._climb_input(up) < 0.0 else speed_to_rise(self._body, self.jump_height)
        set_velocity(self._body, up, self._x * self.run_speed, rise)
        self._begin_jump(rise, 0.0)
        self._leave_ladder(up)

    def _leave_ladder(self, up: Direction) -> None:
        self.manual = False
        self._let_go = sign(self._climb_input(up))


declare_state(
    Platformer,
    "wall_jump _x _y _air_jumps_used _unsteered _aloft _pushing _ladder _ladder_at _let_go",
)
