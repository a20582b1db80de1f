"""A `Platformer`'s walls: which it touches, which it has just left, and which it last jumped from."""

from __future__ import annotations

from typing import Any

from mypy_extensions import mypyc_attr

from surefoot.api.lengths import unwrapped
from surefoot.core.geometry.targets import Cell
from surefoot.core.rollback.mover_state import declare_state
from surefoot.model.constants import Direction
from surefoot.movers._axes import across_of, vector
from surefoot.movers._floors import wall_speeds
from surefoot.movers._platformer_settings import PlatformerSettings
from surefoot.movers._settings import ticks

# The side that a wall is on; the body or shape that it is part of, or None; and where the hero was across
# `up`, in px from the origin and from that thing.
Wall = tuple[int, Any, float, float]


@mypyc_attr(allow_interpreted_subclasses=True)
class WallJumper(PlatformerSettings):
    _near_wall: Wall | None  # the one that a jump would be from
    _near_wall_ticks: int  # for which that stays so without a touch
    _near_wall_speed: float  # px/s, across
    _near_wall_lift: float
    _rose_by_wall: bool
    _jumped_wall: Wall | None

    def _forget_walls(self) -> None:
        self._near_wall = self._jumped_wall = None
        self._near_wall_ticks, self._rose_by_wall = 0, False
        self._near_wall_speed = self._near_wall_lift = 0.0

    def _wall_on(self, up: Direction, side: int) -> Any:
        """What it touches on that side, or None. The world's edge is nothing to hold or kick."""
        body = self._body
        if body.on_wall:
            for touch in body.touching(vector(up, float(side), 0.0)):
                if touch.target is not None:
                    return touch.target
        return None

    def _watch_walls(self, up: Direction, steer: float, rise: float, dt: float) -> None:
        """Keep `_near_wall` up to date. It counts down, so call it once a tick in the air."""
        for side in (self._facing, -self._facing):
            target = self._wall_on(up, side)
            if target is not None:
                wall = self._describe_wall(up, side, target)
                if self._wall_jump_repeat or not self._was_jumped(up, wall):
                    speed, lift = wall_speeds(self._body, up, side)
                    self._near_wall, self._near_wall_ticks = wall, ticks(self.coyote_time, dt)
                    self._near_wall_speed, self._near_wall_lift = speed, max(0.0, lift)
                    self._rose_by_wall = rise > lift
                    return
        near = self._near_wall
        if near is not None:
            # One that has cleared the top means to land on it, and not to be kicked back.
            if self._near_wall_ticks == 0 or (self._rose_by_wall and steer * near[0] > 0.0):
                self._near_wall = None
            else:
                self._near_wall_ticks -= 1

    def _describe_wall(self, up: Direction, side: int, target: Any) -> Wall:
        body = self._body
        place = across_of(up, body.x, body.y)
        if isinstance(target, Cell):
            return side, None, place, place
        return side, target, place, place - across_of(up, target.rect[0], target.rect[1])

    def _was_jumped(self, up: Direction, wall: Wall) -> bool:
        """Whether it was last jumped from. That goes by place, since a wall may be many tiles, or have moved."""
        jumped, body = self._jumped_wall, self._body
        if jumped is None:
            return False
        side, thing, place, from_thing = wall
        old_side, old_thing, old_place, old_from_thing = jumped
        if side != old_side:
            return False
        dx, dy = vector(up, from_thing - old_from_thing if thing is old_thing else place - old_place, 0.0)
        dx, dy = unwrapped(body, dx, dy)
        return abs(dx + dy) < across_of(up, body.width, body.height)


declare_state(
    WallJumper,
    "_near_wall _near_wall_ticks _near_wall_speed _near_wall_lift _rose_by_wall _jumped_wall",
)
