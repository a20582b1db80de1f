"""A `Platformer` on the stage, with a chaser's size and settings."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from surefoot.api.body import Body
from surefoot.core.editing import bodies
from surefoot.core.rollback.mover_state import Layout
from surefoot.core.state.box import Box, close_lane, end_calm, exists
from surefoot.movers._putting_back import put_fields
from surefoot.movers.chasing.piloting.frame import Frame
from surefoot.movers.chasing.piloting.leaps import Leap
from surefoot.movers.chasing.piloting.pilot import RUNNING_UP, fly
from surefoot.movers.chasing.staging.stage import Stage
from surefoot.movers.platformer import Platformer

FIELDS: Final = Layout(Platformer)
BODY: Final = FIELDS.declared.index("_body")
ABILITIES: Final = FIELDS.declared.index("_attached_abilities")
IN_USE: Final = FIELDS.declared.index("_ability_in_use")
HELD_THING: Final = FIELDS.declared.index("_held_thing")


@final
class Actor(Platformer):
    """It works its controls when a chaser does: in its turn, after the solids have moved."""

    def __init__(self, body: Body, frame: Frame) -> None:
        self._frame = frame
        self.leap: Leap | None = None
        self.lift: Box | None = None
        self.progress: i64 = RUNNING_UP
        super().__init__(body)

    def update(self, dt: float) -> object:
        if self.leap is not None:
            self.progress = fly(self, self._frame, self.leap, self.lift, self.progress)
        return super().update(dt)


@final
class StandIn:
    def __init__(self, stage: Stage, original: Platformer) -> None:
        real = original._body
        self.stage = stage
        self.frame = Frame(stage.space, real._box)
        self.gravity = stage.space.gravity
        self.body: Body = stage.world.add(
            real.x, real.y, real.width, real.height, up=real.up, mask=real.mask, gravity_scale=real.gravity_scale,
            max_fall=real.max_fall, restitution=real.restitution, max_slope=real.max_slope,
            step_height=real.step_height,
        )  # fmt: skip
        self.box: Box = self.body._box
        self.hero = hero = Actor(self.body, self.frame)
        stage.cast(self.box)
        self._take_fields(original)
        hero.reset()
        hero._hold_stick(0.0, 0.0, False)
        hero._pressed, hero._facing = False, 1
        self._at_rest: Any = FIELDS.read_declared(hero)

    def leave(self) -> None:
        self.stage.dismiss(self.box)

    def is_like(self, original: Platformer) -> bool:
        box, other = self.box, original._body._box
        return (
            exists(box)
            and self.gravity == self.stage.space.gravity
            and _is_built_alike(box, other)
            and _runs_alike(self.hero, original)
            and _jumps_alike(self.hero, original)
        )

    def rest_at(self, u: float, v: float) -> None:
        put_fields(self.hero, self._at_rest)
        self.hero.leap = None
        self._put(self.frame.x_at(u, v), self.frame.y_at(u, v))
        self.box.vx = self.box.vy = 0.0

    def take_over_from(self, original: Platformer, goes_back: bool) -> None:
        """goes_back: to where it was as the tick began, since the copies of what has moved it will do so again."""
        box, real = self.box, original._body._box
        self._take_fields(original)
        self._put(real.x - (real.moved_x if goes_back else 0), real.y - (real.moved_y if goes_back else 0))
        box.vx, box.vy, box.dropping = real.vx, real.vy, real.dropping
        copy_last_motion(box, real)

    def probe(self, u: float, v: float) -> Box:
        """Its box, moved for a query alone. The next `rest_at` files it again."""
        box = self.box
        self.stage.cast(box)
        box.x, box.y, box.dropping = self.frame.x_at(u, v), self.frame.y_at(u, v), ()
        close_lane(box)
        return box

    def _put(self, x: int, y: int) -> None:
        box = self.box
        self.stage.cast(box)
        box.triggers, box.pending, box.met, box.out = (), (), [], False
        box.is_steady = False
        close_lane(box)
        end_calm(box)
        bodies.place(self.stage.space, box, x, y)

    def _take_fields(self, original: Platformer) -> None:
        put_fields(self.hero, fields_for_acting(original, self.body))


def fields_for_acting(original: Platformer, body: Body) -> list[object]:
    """With another body, and no abilities."""
    values: list[object] = list(FIELDS.read_declared(original))
    values[BODY], values[ABILITIES], values[IN_USE], values[HELD_THING] = body, (), None, None
    return values


def copy_last_motion(box: Box, real: Box) -> None:
    box.last_moved_x, box.last_moved_y = real.last_moved_x, real.last_moved_y
    box.last_carried_x, box.last_carried_y = real.last_carried_x, real.last_carried_y
    box.wall_speed, box.balked, box.bounced, box.stirred = real.wall_speed, real.balked, real.bounced, True


def _is_built_alike(box: Box, other: Box) -> bool:
    return (
        box.width == other.width
        and box.height == other.height
        and box.down == other.down
        and box.given_mask == other.given_mask
        and box.step_height == other.step_height
        and box.max_slope == other.max_slope
        and box.gravity_scale == other.gravity_scale
        and box.max_fall == other.max_fall
        and box.restitution == other.restitution
    )


def _runs_alike(hero: Platformer, other: Platformer) -> bool:
    return (
        hero._run_speed == other._run_speed
        and hero._acceleration == other._acceleration
        and hero._air_acceleration == other._air_acceleration
        and hero._climb_speed == other._climb_speed
        and hero._push_speed == other._push_speed
        and hero._corner_correction == other._corner_correction
        and _is_same(hero._wall_slide_speed, other._wall_slide_speed)
    )


def _jumps_alike(hero: Platformer, other: Platformer) -> bool:
    return (
        hero._jump_height == other._jump_height
        and hero._jump_cut == other._jump_cut
        and hero._jump_buffer == other._jump_buffer
        and hero._coyote_time == other._coyote_time
        and hero._air_jumps == other._air_jumps
        and hero._fall_gravity == other._fall_gravity
        and hero._slope_boost == other._slope_boost
        and _is_same(hero.wall_jump, other.wall_jump)
        and _is_same(hero._wall_jump_speed, other._wall_jump_speed)
        and hero._wall_jump_time == other._wall_jump_time
        and hero._wall_jump_repeat == other._wall_jump_repeat
    )


def _is_same(value: object, other: object) -> bool:
    return value is other or value == other
