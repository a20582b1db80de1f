"""An enemy or a companion that finds its own way."""

from __future__ import annotations

from typing import Any

from mypy_extensions import mypyc_attr

from surefoot.api.body import Body
from surefoot.api.mover import Mover
from surefoot.core.geometry.units import NOWHERE
from surefoot.model import checks
from surefoot.model.constants import WORLD_LIMIT, Point
from surefoot.movers.chasing.guiding.guide import guide_for
from surefoot.movers.chasing.guiding.navigator import Leg
from surefoot.movers.chasing.guiding.pursuit import ARRIVED, GOING, IDLE, Pursuit


@mypyc_attr(allow_interpreted_subclasses=True)
class Chaser(Pursuit):
    """A `Platformer` that works its own controls to reach a target, and keeps out of all that is tagged "hazard".

    It walks, jumps, drops through floors, climbs ladders, and rides springs and `Shuttle`s.

    target: a body, or a point for its feet. With None it stands still, and `control` works as for any `Platformer`.
    platformer_settings: any of a `Platformer`'s. It never plans to push a crate.
    """

    def __init__(self, body: Body | Any, *, target: Any = None, **platformer_settings: Any) -> None:
        self._target_body, self._target_point = _checked(body, target)
        self._status = IDLE if target is None else GOING
        self._forget_route()
        self._forget_leap()
        super().__init__(body, **{"push_speed": 0, **platformer_settings})

    @property
    def target(self) -> Any:
        """A body, a point for its feet, or None. It can be set in every tick."""
        return self._target_point if self._target_body is None else self._target_body

    @target.setter
    def target(self, value: Any) -> None:
        body, point = _checked(self._body, value)
        if body is not self._target_body or point != self._target_point:
            if point is None or self._target_point is None or not self._is_a_step_from(point):
                self._forget_route()
                self._status = GOING
            self._target_body, self._target_point = body, point
            if value is None and self._leap is None:
                self._hold_stick(0.0, 0.0, False)

    @property
    def status(self) -> str:
        """ "idle", "going", "arrived" (standing within half a tile), or "no_route" (it goes as near as it can)."""
        return self._status if self._body._box.alive and self._target_is_there() else IDLE

    @property
    def route(self) -> tuple[Point, ...]:
        """The points that its feet are yet to pass: where it turns, takes off and lands."""
        return tuple([point for point, _ in self._legs_ahead()])

    def reset(self) -> object:
        """Forget its route, and any leap in progress."""
        self._forget_route()
        self._forget_leap()
        self._status = GOING if self._target_is_there() else IDLE
        return super().reset()

    def update(self, dt: float) -> object:
        """Choose this tick's controls, and then move as any `Platformer` does."""
        if self._body._box.down != NOWHERE and (self._leap is not None or self._target_is_there()):
            guide_for(self).steer()
        elif self._status != IDLE:
            self._hold_stick(0.0, 0.0, False)
            self._status = IDLE
        return super().update(dt)

    def _legs_ahead(self) -> list[Leg]:
        box, space = self._body._box, self._body._space
        if self.status in (IDLE, ARRIVED) or box.down == NOWHERE or box.mover is not self:
            return []
        try:
            return guide_for(self).navigator.legs_ahead()
        except KeyboardInterrupt:  # the map may be half made
            space.stage = None
            raise

    def _is_a_step_from(self, point: Point) -> bool:
        """A point that is moved a little in each tick is followed as a body is."""
        width, height = self._body.world.tile_size
        return bool(
            abs(point[0] - self._target_point[0]) <= width / 2
            and abs(point[1] - self._target_point[1]) <= height / 2
        )


def _checked(own: Any, target: Any) -> tuple[Body | None, Point | None]:
    if target is None:
        return None, None
    if isinstance(target, Body):
        if target is own:
            raise ValueError("a Chaser cannot chase its own body; give another, or a point")
        if isinstance(own, Body) and target._world is not own._world:
            raise ValueError("the target is in another world; bring one of the two over with world.adopt()")
        return target, None
    if isinstance(target, Mover):
        raise TypeError(f"target must be a Body or a point, not {target!r}; for a mover, pass mover.body")
    x, y = checks.point(target, "target")
    if max(abs(x), abs(y)) > WORLD_LIMIT:
        raise ValueError(f"the target {target!r} is past the world's end; keep within ±{WORLD_LIMIT} px")
    return None, (float(x), float(y))
