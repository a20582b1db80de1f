"""A solid that can be pushed."""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import i64, mypyc_attr

from surefoot.api import arguments
from surefoot.api.body import Body, require_body
from surefoot.api.interrupts import guard
from surefoot.api.lengths import tile_scale
from surefoot.api.level_bodies import ROLE_MOVERS
from surefoot.core.geometry.units import LEFT, RIGHT, heading, to_px, units_of
from surefoot.core.movement.crates import is_crate, push_crates
from surefoot.core.stepping.move import check_laps
from surefoot.core.stepping.reporting import report_indirect
from surefoot.model.constants import Point
from surefoot.movers._axes import across_of, approach, rise_of, set_velocity
from surefoot.movers._floors import grip_of
from surefoot.movers._passenger import Passenger

BRAKING: Final = 1200.0  # px/s² on ordinary ground, for 16 px tiles


@mypyc_attr(allow_interpreted_subclasses=True)
class Crate(Passenger):
    """Makes its body solid and pushable. Rows push, stacks ride, and it follows slopes and falls off ledges.

    A `Platformer` pushes one by walking into it, and a `GridWalker` a cell at a time.
    To a `Patrol` or a `Chaser` it is a wall.
    If it is given a speed, the ground brakes it.
    """

    def __init__(self, body: Body | Any) -> None:
        require_body(body)
        super().__init__(body)
        body.solid = True

    def push(self, dx: float, dy: float) -> Point:
        """Push it now, with the row ahead of it, and return the (dx, dy) that it went. Nothing is squished."""
        across, down = arguments.number(dx, "dx"), arguments.number(dy, "dy")
        space, box = self._body._space, self._body._box
        check_laps(space, across, down)
        if not (box.alive and box.mover is self and is_crate(box)):
            return 0.0, 0.0
        x, y = box.x, box.y
        first: i64 = 1 if box.down == LEFT or box.down == RIGHT else 0  # along the floor
        for axis in (first, first ^ 1):
            amount = units_of(down if axis else across)
            if amount:
                push_crates(space, box, heading(axis, amount), abs(amount), False)
        went = to_px(box.x - x), to_px(box.y - y)
        report_indirect(space)
        return went

    def reset(self) -> object:
        """Forget the speed of the floor that it last left."""
        self._inherited = self._lift = 0.0
        return None

    def update(self, dt: float) -> object:
        """Keep the speed of a floor that it leaves, and brake on one that it is on."""
        body = self._body
        up = body.up
        if up is None:
            return None
        if body._box.stirred or self._inherited or self._lift:
            self._change_floors(up)
        speed = across_of(up, body.vx, body.vy)
        if speed != 0.0 and body.on_floor:
            slower = approach(speed, 0.0, BRAKING * tile_scale(body) * grip_of(body) * dt)
            set_velocity(body, up, slower, rise_of(up, body.vx, body.vy))
        return None

    def _gives_way(self) -> bool:
        return True


guard(Crate, "push")
ROLE_MOVERS["crate"] = Crate
