"""The player of a platform game."""

from __future__ import annotations

from typing import Any, ClassVar, Final

from mypy_extensions import mypyc_attr

from surefoot.api.body import Body
from surefoot.api.lengths import tile_scale
from surefoot.core.stepping.forces import weigh
from surefoot.model import checks
from surefoot.model.constants import Direction
from surefoot.model.extensible import Hideable
from surefoot.model.input import Input
from surefoot.movers._ability_user import AbilityUser
from surefoot.movers._axes import across_of, clamp, rise_of, set_velocity, sign, up_of
from surefoot.movers._floors import floor_speeds
from surefoot.movers._jumper import speed_to_rise
from surefoot.movers._putting_back import put_fields
from surefoot.movers._rising import rise_freely
from surefoot.movers._settings import multiplier, optional, require_up, setting

# For 16 px tiles.
RUN_SPEED: Final = 120.0  # px/s
CLIMB_SPEED: Final = 60.0  # px/s
PUSH_SPEED: Final = 60.0  # px/s
CORNER_CORRECTION: Final = 4.0  # px

GROUND_RESPONSE: Final = 0.1  # s from rest to full speed
AIR_RESPONSE: Final = 0.15  # s


def _abilities(hero: Any) -> tuple[Any, ...]:
    """Its abilities, in the order attached."""
    return tuple(hero._attached_abilities)


def _held_input(hero: Any) -> Input:
    """The `Input` that `control` last gave it."""
    return Input(hero._x, hero._stick_y, hero._held)


def _climbs_ladder(hero: Any) -> bool:
    """Whether it is climbing, even if an ability has given it another `state`."""
    return bool(hero._holds_ladder)


@mypyc_attr(allow_interpreted_subclasses=True)
class Platformer(AbilityUser):
    """The player: runs, jumps and climbs as `control` tells it. Each setting is also an attribute.

    Defaults in px are for 16 px tiles, and scale with the level.

    run_speed: 120 px/s.
    jump_height: 50 px with the button held.
    coyote_time: the seconds after leaving a floor or a wall in which it can still jump.
    jump_buffer: the seconds before landing in which a press still counts.
    jump_cut: the share of a jump's speed that is kept when the button is released. 1 is a fixed height.
    acceleration, air_acceleration: in px/s². By default it reaches full speed in 0.1 and 0.15 s.
    corner_correction: 4 px, the most that it is shifted to get its head past a corner.
    climb_speed: 60 px/s on ladders. At 0 it ignores them.
    push_speed: 60 px/s against a `Crate`. At 0 it cannot push.
    air_jumps: how many more jumps it has before it lands.
    wall_slide_speed: the fastest that it falls while pressing into a wall, in px/s. None is no sliding.
    wall_jump: whether it can jump off a wall that it touches.
    wall_jump_speed: away from the wall, in px/s. By default it is `run_speed`.
    wall_jump_time: the seconds for which a wall jump cannot be steered.
    wall_jump_repeat: whether one wall can be jumped twice running.
    fall_gravity: what gravity is multiplied by on the way down.
    slope_boost: the share of a run's upward speed that a jump keeps.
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
        fall_gravity: Any = 1,
        slope_boost: Any = 0,
        wall_jump_speed: Any = None,
        wall_jump_time: Any = 0.15,
        wall_jump_repeat: object = True,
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
        self.wall_jump = bool(wall_jump)
        self._wall_jump_speed = optional(wall_jump_speed, "wall_jump_speed")
        self._wall_jump_time = checks.not_negative(wall_jump_time, "wall_jump_time")
        self._wall_jump_repeat = bool(wall_jump_repeat)
        self._fall_gravity = multiplier(fall_gravity, "fall_gravity")
        self._slope_boost = multiplier(slope_boost, "slope_boost")
        self._x = self._y = self._stick_y = 0.0
        self._attached_abilities = ()
        self._ability_in_use = None
        self._forget_steering()
        self._forget_holds()
        super().__init__(body, jump_height, coyote_time, jump_buffer, jump_cut)

    abilities: ClassVar[Hideable[tuple[Any, ...]]] = Hideable(_abilities)
    held: ClassVar[Hideable[Input]] = Hideable(_held_input)
    on_ladder: ClassVar[Hideable[bool]] = Hideable(_climbs_ladder)

    def control(self, x: Any = 0, y: Any = 0, jump: object = False) -> None:
        """Set the held input, as from a stick: `x` and `y` are from -1 to 1, and `y > 0` is down the screen.

        Up or down takes a ladder. Towards the floor, with jump, drops through a one-way floor.
        A press of jump is kept until a tick sees it.
        """
        across, down = checks.finite(x, "x"), checks.finite(y, "y")
        self._x, self._stick_y = clamp(across, -1.0, 1.0), clamp(down, -1.0, 1.0)
        # A stick pushed sideways is never quite level.
        self._y = self._stick_y if 2.0 * abs(down) >= abs(across) else 0.0
        self._hold_jump(jump)

    def _hold_stick(self, x: float, y: float, jump: bool) -> None:
        """As `control`, for input that is known to be in range, and whose `y` is meant."""
        self._x, self._y, self._stick_y = x, y, y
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
        self._air_jumps_used, self._was_just_thrown = 0, True
        self._forget_walls()

    def knock(self, vx: Any, vy: Any, stun: Any = 0.25) -> None:
        """Set its velocity, and for `stun` seconds ignore its controls. It ends any ability, climb or jump."""
        body = self._body
        stun_ticks = self._set_knocked_speed(vx, vy, stun)
        knocked_x, knocked_y = body.vx, body.vy
        self._end_ability()
        body.vx, body.vy = knocked_x, knocked_y  # whatever its `end` did
        self._leave_ladder(up_of(body))
        self._forget_jump()
        self._forget_walls()
        self._ticks_to_recover, self._unsteered, self._pushing = stun_ticks, 0, 0.0
        self._was_just_thrown, self._coasts_in_air, self._jump_is_due = True, False, False

    @property
    def state(self) -> str:
        """What to draw: "idle", "run", "jump", "fall", "climb", "push", "wall_slide", "stunned" or an ability's."""
        body = self._body
        up = up_of(body)
        if self._ticks_to_recover > 0:
            return "stunned"
        if self._ability_in_use is not None:
            return str(self._ability_in_use.state)
        if self._holds_ladder:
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
        """Forget any jump, climb, stun or ability in progress. Held input stays."""
        body = self._body
        vx, vy = body.vx, body.vy
        self._end_ability()
        body.vx, body.vy = vx, vy  # whatever its `end` did
        self.manual = False
        self._forget_steering()
        self._forget_holds()
        return None

    def update(self, dt: float) -> object:
        """One tick: an ability that takes over, or else a ladder or its own steering, and then any other ability."""
        body = self._body
        up = up_of(body)
        is_stunned = self._ticks_to_recover > 0
        self._jump_is_due = self._wants_jump(dt)
        if self._x != 0.0 and self._unsteered == 0 and not is_stunned and not self._is_taken_over():
            self._facing = sign(self._x)
        if not self._holds_ladder and self.manual:
            self.manual = False
        pushed, self._pushing = self._pushing, 0.0
        was_holding = self._keep_up(up, dt)
        if self._attached_abilities:
            self._choose_ability(up, dt)
            up = up_of(body)
        if not (self._is_taken_over() and self._let_take_over(up, was_holding, dt)):
            self._move_itself(up, pushed, was_holding, dt)
        if is_stunned and self._ticks_to_recover > 0:
            self._ticks_to_recover -= 1
        self._jump_is_due = self._was_just_thrown = False
        return None

    def _put_fields(self, fields: Any) -> bool:
        return put_fields(self, fields)

    def _move_itself(self, up: Direction, pushed: float, was_holding: bool, dt: float) -> None:
        body = self._body
        if self._use_ladder(up, dt):
            if self._ability_in_use is not None:
                self._update_ability(dt)
            return
        speed, rise = self._steer(up, pushed, was_holding, dt)
        if not self._aloft:
            self._let_go = 0
        if self._ability_in_use is not None:
            set_velocity(body, up, speed, rise)
            self._update_ability(dt)
            up = up_of(body)
            speed, rise = across_of(up, body.vx, body.vy), rise_of(up, body.vx, body.vy)
        weight = self._weight_at(rise)
        if weight != 1.0:
            weigh(body._box, weight)
        may_land = self._aloft and rise > 0.0 and not body.on_floor
        rise = rise_freely(body, up, speed, rise, self.corner_correction, may_land, dt)
        set_velocity(body, up, speed, rise)
