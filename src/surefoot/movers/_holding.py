"""Going with a body or a shape that is held: a ladder, a ledge or a wall."""

from __future__ import annotations

from typing import Any, Final

from surefoot.api.body import Body
from surefoot.api.lengths import unwrapped
from surefoot.core.geometry.pieces import pose_of
from surefoot.core.geometry.poses import AT_REST, Pose, motion_at
from surefoot.core.geometry.units import to_px
from surefoot.core.movement.speeds import end_turn
from surefoot.core.stepping.head_start import count_ride, left_to_go
from surefoot.model.constants import Point

LONGEST_RIDE: Final = 8.0  # cells in a tick; what has gone further was teleported


def grip_on(thing: Any, body: Body) -> Point:
    """The point of the thing at which the body is, in terms that its moving and turning do not change."""
    if isinstance(thing, Body):
        return 0.0, 0.0
    left, top, width, height = thing.rect
    middle_x, middle_y = left + width / 2.0, top + height / 2.0
    x, y = body.center
    dx, dy = unwrapped(body, x - middle_x, y - middle_y)
    return _moved(pose_of(thing._prop.source), AT_REST, middle_x + dx, middle_y + dy)


def place_of(thing: Any, grip: Point) -> Point:
    """Where that point is now."""
    if isinstance(thing, Body):
        return thing.x, thing.y
    return _moved(AT_REST, pose_of(thing._prop.source), grip[0], grip[1])


def go_with(body: Body, thing: Any, grip: Point, last_place: Point) -> Point:
    """Move as far as the grip has since it was at `last_place`, and return that distance."""
    space, box = body._space, body._box
    x, y = place_of(thing, grip)
    dx, dy = unwrapped(body, x - last_place[0], y - last_place[1])
    if (dx == 0.0 and dy == 0.0) or not thing.alive or abs(dx) + abs(dy) > LONGEST_RIDE * to_px(space.tile):
        return 0.0, 0.0
    count_ride(space, box, True, True, 1.0 / space.tick_rate)
    left_x, left_y = left_to_go(space, box, dx, dy)
    end_turn(box)
    body.move(left_x, left_y, snap=False)
    return dx, dy


def _moved(old: Pose, new: Pose, x: float, y: float) -> Point:
    dx, dy = motion_at(old, new, x * 65536.0, y * 65536.0)
    return x + dx / 65536.0, y + dy / 65536.0
