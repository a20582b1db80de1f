"""What a touch is to a body: floor, wall or ceiling."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.geometry.pieces import facing
from surefoot.core.geometry.units import NOWHERE
from surefoot.core.state.box import Box
from surefoot.core.state.touch import Touch

FLOOR: Final = 0
WALL: Final = 1
CEILING: Final = 2

# Units. Corners are rounded to whole units, and a slope drawn at exactly `max_slope` must stay walkable.
CORNER_ROUNDING: Final = 1.5


def square_surface(box: Box, direction: i64) -> i64:
    """What a thing is that lies face on to that side of the body."""
    if direction == box.down:
        return FLOOR
    return CEILING if direction ^ 2 == box.down else WALL


def surface(box: Box, touch: Touch) -> i64:
    if not touch.tilted:
        return square_surface(box, touch.direction)
    down = box.down
    if down == NOWHERE:
        return WALL
    edge = touch.edge
    width, height = float(edge.right - edge.left), float(edge.bottom - edge.top)
    run, rise = (width, height) if down & 1 else (height, width)
    if rise * box.slope_cosine - run * box.slope_sine > CORNER_ROUNDING:
        return WALL
    return FLOOR if facing(edge, down) < 0.0 else CEILING


def square_normal(direction: i64) -> tuple[float, float]:
    sign = -1.0 if direction & 2 else 1.0
    return (0.0, sign) if direction & 1 else (sign, 0.0)


def normal(touch: Touch) -> tuple[float, float]:
    if touch.tilted:
        return touch.edge.normal_x, touch.edge.normal_y
    return square_normal(touch.direction ^ 2)


def side(box: Box, touch: Touch) -> i64:
    """The side of the body that is touched. A slope touches a corner, and counts for one side only."""
    if not touch.tilted:
        return touch.direction
    kind = surface(box, touch)
    if kind != WALL:
        return box.down if kind == FLOOR else box.down ^ 2
    edge = touch.edge
    axis = (box.down & 1) ^ 1
    if box.down == NOWHERE:
        axis = 1 if abs(edge.normal_y) > abs(edge.normal_x) else 0
    return axis if facing(edge, axis) < 0.0 else axis + 2
