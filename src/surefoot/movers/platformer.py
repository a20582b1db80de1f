"""The player of a platform game."""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import mypyc_attr

from surefoot.api.body import Body
from surefoot.api.lengths import tile_scale
from surefoot.core.rollback.mover_state import declare_state
from surefoot.model import checks
from surefoot.model.constants import Direction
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
from surefoot.movers._jumper import lift_rise, speed_to_rise, ticks
from surefoot.movers._ladders import climb, ladder_below, on_ladder
from surefoot.movers._platformer_settings import PlatformerSettings
from surefoot.movers._settings import optional, require_up, setting

# For 16 px tiles.
RUN_SPEED: Final = 120.0  # px/s
CLIMB_SPEED: Final = 60.0  # px/s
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
    ) -> None:
        require_up(body, "Platformer")
        scale = tile_scale(body)
        self._run_speed = setting(run_speed, "run_speed", RUN_SPEED * scale)
        top_speed = max(self._run_speed, RUN_SPEED * scale)  # a slow walker must still be able to stop
        self._acceleration = setting(acceleration, "acceleration", top_speed / GROUND_RESPONSE)
        self._air_acceleration = setting(air_acceleration, "air_acceleration", top_speed / AIR_RESPONSE)
        self._corner_correction = setting(corner_correction, "corner_correction", CORNER_CORRECTION * scale)
        self._climb_speed = setting(climb_speed, "climb_speed", CLIMB_SPEED * scale)
        self._air_jumps = int(checks.not_negative(air_jumps, "air_jumps"))
        self._wall_slide_speed = optional(wall_slide_speed, "wall_slide_speed")
        self.wall_jump: object = bool(wall_jump)
        self._x = 0.0
        self._y = 0.0
        self._air_jumps_used = 0
        self._unsteered = 0  # ticks
        self._floor_speed = 0.0  # px/s at which the floor was carrying it, last tick
        self._inherited = 0.0  # px/s of its speed in the air that came from that floor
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
        set_velocity(body, up, across_of(up, body.vx, body.vy), rise)
        self._leave_ladder(up)
        self._forget_jump()
        self._air_jumps_used = 0

    @property
    def state(self) -> str:
        """What to draw: "idle", "run", "jump", "fall", "climb" or "wall_slide"."""
        body = self._body
        up = up_of(body)
        if self.manual:
            return "climb"
        if rise_of(up, body.vx, body.vy) > 0.0:
            return "jump"
        if body.on_floor:
            return "idle" if across_of(up, body.vx, body.vy) == 0.0 else "run"
        return "wall_slide" if self._is_sliding(up) else "fall"

    def reset(self) -> object:
        """Forget any jump or climb in progress. Held input stays."""
        self.manual = False
        self._forget_jump()
        self._air_jumps_used = self._unsteered = self._let_go = 0
        self._floor_speed = self._inherited = 0.0
        return None

    def update(self, dt: float) -> object:
        """Climb, or else run, jump, slide and slip round corners, in that order."""
        body = self._body
        up = up_of(body)
        wants_jump = self._wants_jump(dt)
        if self._x != 0.0 and self._unsteered == 0:
            self._facing = sign(self._x)
        if self.manual and wants_jump:
            self._jump_off_ladder(up)
            wants_jump = False
        elif (self.manual or self._grabs_ladder(up, wants_jump)) and self._climb(up, dt):
            return None

        rise = rise_of(up, body.vx, body.vy)
        on_floor = body.on_floor
        grounded = on_floor and rise <= 0.0
        speed = across_of(up, body.vx, body.vy)
        speed = self._run(up, speed, dt) if grounded else self._steer(speed, dt)
        rise = self._cut(rise)
        if on_floor and rise > 0.0 and self._jump_rise == 0.0:  # a spring has thrown it
            self._coyote = self._air_jumps_used = 0
        footing = self._has_footing(grounded, dt)
        if wants_jump:
            speed, rise = self._jump(up, speed, rise, grounded, footing, dt)

        pull = body.world.gravity * body.gravity_scale * dt / 2.0  # by which the tick's mean speed is lower
        slide = self.wall_slide_speed
        if slide is not None and not grounded and rise - pull < -slide and self._is_sliding(up):
            rise = pull - slide if pull < slide else -slide
        if rise > pull and self.corner_correction > 0.0:
            slip_round_corner(body, up, speed * dt, (rise - pull) * dt, self.corner_correction)
        set_velocity(body, up, speed, rise)
        return None

    def _run(self, up: Direction, speed: float, dt: float) -> float:
        floor = self._body.floor
        grip, self._floor_speed = 1.0, 0.0
        if isinstance(floor, Body):
            self._floor_speed = across_of(up, floor.vx, floor.vy)
        elif floor is not None:
            grip, self._floor_speed = floor.tile.friction, floor.tile.conveyor
        if self._inherited != 0.0 and (speed != 0.0 or not self._body.on_wall):
            speed -= self._inherited  # from here on the floor does the carrying
        self._inherited = 0.0
        self._air_jumps_used = self._unsteered = self._let_go = 0
        return approach(speed, self._x * self.run_speed, self.acceleration * grip * dt)

    def _steer(self, speed: float, dt: float) -> float:
        if self._floor_speed != 0.0:
            speed += self._floor_speed
            self._inherited, self._floor_speed = self._floor_speed, 0.0
        elif self._inherited != 0.0 and speed == 0.0 and self._body.on_wall:
            self._inherited = 0.0
        if self._unsteered > 0:
            self._unsteered -= 1
            return speed
        return approach(speed, self._x * self.run_speed + self._inherited, self.air_acceleration * dt)

    def _jump(
        self, up: Direction, speed: float, rise: float, grounded: bool, footing: bool, dt: float
    ) -> tuple[float, float]:
        """The speeds after the best jump that it has, if any."""
        body = self._body
        if grounded and self._climb_input(up) < 0.0 and body.drop_through():
            self._forget_jump()
            return speed, rise
        lift = lift_rise(body, up) if grounded else 0.0
        leap = speed_to_rise(body, self.jump_height) + lift
        if rise >= leap:
            return speed, rise
        if not footing:
            wall = self._wall_side(up) if self.wall_jump else 0
            if wall != 0:
                speed, self._facing = -wall * self.run_speed, -wall
                self._unsteered, self._inherited = ticks(WALL_JUMP_TIME, dt), 0.0
            elif self._air_jumps_used < self.air_jumps:
                self._air_jumps_used += 1
            else:
                return speed, rise
        self._begin_jump(leap, lift)
        return speed, leap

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
        if way != self._let_go or (way > 0 and rise_of(up, body.vx, body.vy) <= 0.0):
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
        vx, vy = body.vx, body.vy
        climb(body, up, self._x, way, self.climb_speed, dt)
        if way <= 0.0 and body.on_floor and body.vx == 0.0 and body.vy == 0.0:
            self.manual = False
            set_velocity(body, up, across_of(up, vx, vy), 0.0)
            return False
        self._forget_jump()
        self._has_footing(True, dt)
        self._air_jumps_used = self._unsteered = 0
        self._floor_speed = self._inherited = 0.0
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


declare_state(Platformer, "wall_jump _x _y _air_jumps_used _unsteered _floor_speed _inherited _let_go")
