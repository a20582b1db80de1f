"""What a hit does to a body's velocity. It is all relative to the speed of the thing that was hit."""

from __future__ import annotations

import math

from mypy_extensions import i64

from surefoot.core.collision.surfaces import FLOOR, surface
from surefoot.core.geometry.pieces import Source, can_move
from surefoot.core.geometry.units import NOWHERE, REACH_PX, to_px
from surefoot.core.movement.crates import is_crate
from surefoot.core.movement.ground import floor_under
from surefoot.core.movement.speeds import is_same_speed, place_on_own_lap, ride_speed, speed_at, speed_of
from surefoot.core.movement.walk import STOPS_IN_X, STOPS_IN_Y
from surefoot.core.state.box import Box, box_of, root_of
from surefoot.core.state.space import Space
from surefoot.core.stepping.forces import gravity_on
from surefoot.core.stepping.move import MOST_LAPS


def bounce_factor(space: Space, box: Box) -> float:
    """Its `restitution`, but a bounce adds no speed past that of the longest move that a tick can make."""
    if box.restitution <= 1.0:
        return box.restitution
    reach = REACH_PX
    for axis in (space.grid.x, space.grid.y):
        if axis.period:
            reach = min(reach, to_px(axis.period * (MOST_LAPS - 1)))
    speed = abs(box.vx) + abs(box.vy)
    return min(box.restitution, max(1.0, reach * space.tick_rate / speed)) if speed else 1.0


def surface_speed(space: Space, box: Box, first: i64, direction: i64) -> float:
    """The speed, on the direction's axis, of what the body has hit on that side since touch number `first`.

    Of several things, the one that comes at it fastest counts. A rider's own velocity is measured from its floor,
    so this is too.
    """
    if space.kept == first or not (space.solids or space.has_moving_shapes):
        return 0.0
    speed, is_found, is_still = 0.0, False, True
    for number in range(first, space.kept):
        touch = space.touches[number]
        if touch.direction == direction and not touch.passed:
            x, y = place_on_own_lap(touch)
            vx, vy = speed_in_hit(space, box, touch.edge.piece.source, x, y)
            along = vy if direction & 1 else vx
            if not is_found or (along > speed if direction & 2 else along < speed):
                speed, is_found, is_still = along, True, not can_move(touch.edge.piece.source)
    if is_still or (box.ahead_y if direction & 1 else box.ahead_x):
        return speed
    ride_x, ride_y = ride_speed(space, box)
    ride = ride_y if direction & 1 else ride_x
    return 0.0 if is_same_speed(space, speed, ride) else speed - ride


def speed_in_hit(space: Space, box: Box, source: Source, x: float, y: float) -> tuple[float, float]:
    """The speed of the thing hit, as it counts for the body's rebound.

    Two solids that block each other both rebound, and would gain energy if each took the other's speed. So they
    count only the speed at which the other is carried.
    """
    other = box_of(source)
    if other is not None and box.solid and other.mask & box.layer:
        if box.restitution or not is_crate(other):
            return ride_speed(space, root_of(other))
    return speed_of(space, source, x, y)


def impact_speed(old: float, new: float, pull: float, dt: float, went: float) -> float:
    """The speed at the moment of a hit within the tick. A bounce from the tick's last speed would gain height."""
    if abs(went) < 0.5 / 65536.0:
        return old if old * new >= 0.0 else 0.0
    speed = math.sqrt(max(0.0, old * old + 2.0 * (pull / dt) * went))
    speed = min(speed, max(abs(old), abs(new)))
    return speed if new > 0.0 or (new == 0.0 and old > 0.0) else 0.0 - speed


def rebound(space: Space, box: Box, first: i64, pull: float, stops: i64) -> tuple[float, float]:
    """Its velocity after the hits kept since `first`."""
    vx, vy = box.vx, box.vy
    factor = bounce_factor(space, box) if box.restitution else 0.0
    if stops & STOPS_IN_X:
        vx = _rebound_on(space, box, first, 0, 0.0 if box.down & 1 else pull, stops, factor)
    if stops & STOPS_IN_Y:
        vy = _rebound_on(space, box, first, 1, pull if box.down & 1 else 0.0, stops, factor)
    return vx, vy


def _rebound_on(
    space: Space, box: Box, first: i64, axis: i64, pull: float, stops: i64, factor: float
) -> float:
    speed = box.vy if axis else box.vx
    direction = axis if speed > 0.0 else axis + 2
    if not stops >> direction & 1:
        direction ^= 2
    other = surface_speed(space, box, first, direction)
    if speed > other if direction & 2 else speed < other:
        return speed  # it is already moving away
    back = 0.0 - (speed - other) * factor
    # A bounce that gravity would undo within a tick is no bounce, or the body would never come to rest.
    if back * pull < 0.0 and abs(back) < abs(pull):
        back = 0.0
    if direction == box.down:
        box.bounced = back != 0.0 and _is_any_moving(space, first)
        box.stirred = box.stirred or box.bounced
        return other + back if back else 0.0  # at rest on it, it is carried
    if back or pull or not other:
        return other + back
    # A wall takes speed away, but gives none: what it has pushed must not slide on for ever.
    if box.down == NOWHERE or box.down & 1 != axis:
        box.wall_speed, box.stirred = other, True
    return min(max(other, min(speed, 0.0)), max(speed, 0.0)) + 0.0


def _is_any_moving(space: Space, first: i64) -> bool:
    for number in range(first, space.kept):
        if can_move(space.touches[number].edge.piece.source):
            vx, vy = speed_at(space, space.touches[number])
            if vx or vy:
                return True
    return False


def glance(space: Space, box: Box, first: i64, pull: float) -> tuple[float, float]:
    """The change of velocity in a bounce off a sloping wall or ceiling, if that is all that it hit; otherwise zero."""
    if first == space.kept:
        return 0.0, 0.0
    edge = space.touches[first].edge
    for number in range(first, space.kept):
        touch = space.touches[number]
        is_alike = touch.edge.normal_x == edge.normal_x and touch.edge.normal_y == edge.normal_y
        if not (touch.tilted and is_alike) or surface(box, touch) == FLOOR:
            return 0.0, 0.0
    vx, vy = speed_at(space, space.touches[first])
    closing = 0.0 - ((box.vx - vx) * edge.normal_x + (box.vy - vy) * edge.normal_y)
    if closing * box.restitution <= abs(pull):
        return 0.0, 0.0
    change = (1.0 + bounce_factor(space, box)) * closing
    return change * edge.normal_x, change * edge.normal_y


def spring(space: Space, box: Box) -> None:
    floor = floor_under(space, box)
    gravity = gravity_on(space, box, None)
    if floor is None or gravity <= 0.0 or not floor.edge.piece.source.tile.spring_height:
        return
    speed = math.sqrt(2.0 * gravity * floor.edge.piece.source.tile.spring_height)
    vx, vy = speed_at(space, floor)
    lift = vy if box.down & 1 else vx
    speed += max(0.0, lift if box.down & 2 else -lift)
    if vx or vy:
        box.bounced = box.stirred = True
    if box.down & 1:
        box.vy = speed if box.down & 2 else -speed
    else:
        box.vx = speed if box.down & 2 else -speed
