"""A body's own axes, so that a mover is written once for all four ways up.

*Across* is along the floor: positive is right, or down for a body that stands on a wall.
*Rise* is along `up`. A top-down body is treated as upright.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from surefoot.core.geometry.units import DOWN, NOWHERE, step_x, step_y
from surefoot.model.constants import Direction, Point

if TYPE_CHECKING:
    from surefoot.api.body import Body


def up_of(body: Body) -> Direction:
    down = body._box.down
    if down == DOWN or down == NOWHERE:
        return 0, -1
    return int(-step_x(down)), int(-step_y(down))


def across_of(up: Direction, x: float, y: float) -> float:
    return x if up[0] == 0 else y


def rise_of(up: Direction, x: float, y: float) -> float:
    return x * up[0] + y * up[1]


def vector(up: Direction, across: float, rise: float) -> Point:
    """Back to x and y. Adding 0.0 turns -0.0 into 0.0, so that equal states have equal bits."""
    if up[0] == 0:
        return across + 0.0, rise * up[1] + 0.0
    return rise * up[0] + 0.0, across + 0.0


def set_velocity(body: Body, up: Direction, across: float, rise: float) -> None:
    body.vx, body.vy = vector(up, across, rise)


def sign(value: float) -> int:
    return 1 if value > 0.0 else -1 if value < 0.0 else 0


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def approach(value: float, goal: float, step: float) -> float:
    return clamp(goal, value - step, value + step)
