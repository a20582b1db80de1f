"""What a body's floor and walls give a mover."""

from __future__ import annotations

from surefoot.api.body import Body
from surefoot.api.contact import Contact
from surefoot.core.geometry.units import units_of
from surefoot.core.movement.crates import meets_crate, push_crates
from surefoot.core.movement.ground import floor_under
from surefoot.core.movement.speeds import floor_speed, side_speed
from surefoot.core.stepping.bounces import speed_in_hit
from surefoot.core.stepping.lanes import is_on_lane_floor
from surefoot.core.stepping.reporting import report_indirect
from surefoot.model.constants import Direction, Point
from surefoot.movers._axes import across_of, clamp, rise_of, sign


def grip_of(body: Body) -> float:
    """Its floor's friction."""
    if is_on_lane_floor(body._box):
        return body._box.lane_floor.friction
    floor = floor_under(body._space, body._box)
    return 1.0 if floor is None else floor.edge.piece.source.tile.friction


def is_on_spring(body: Body) -> bool:
    floor = floor_under(body._space, body._box)
    return floor is not None and floor.edge.piece.source.tile.spring_height > 0.0


def climb_rate(body: Body, up: Direction, speed: float) -> float:
    """How fast a run at this speed takes it up its floor; 0 downhill."""
    normal = body.floor_normal
    if normal is None:
        return 0.0
    upward = rise_of(up, normal[0], normal[1])
    return max(0.0, -speed * across_of(up, normal[0], normal[1]) / upward) if upward > 0.0 else 0.0


def floor_speeds(body: Body, up: Direction) -> Point:
    """How fast its floor is going across, a conveyor's belt included, and rising. One that is sinking gives 0."""
    if is_on_lane_floor(body._box):
        return 0.0, 0.0
    vx, vy = floor_speed(body._space, body._box)
    return across_of(up, vx, vy), max(0.0, rise_of(up, vx, vy))


def wall_speeds(body: Body, up: Direction, side: int) -> Point:
    """How fast the wall on one side is going across, and rising."""
    vx, vy = side_speed(body._space, body._box, across_direction(up, side))
    return across_of(up, vx, vy), rise_of(up, vx, vy)


def speed_of_target(body: Body, hit: Contact) -> Point:
    x, y = hit.point
    return speed_in_hit(body._space, body._box, hit._source, x * 65536.0, y * 65536.0)


def across_direction(up: Direction, side: int) -> int:
    return (0 if up[0] == 0 else 1) + (0 if side > 0 else 2)


def pushing_speed(body: Body, up: Direction, speed: float, most: float, dt: float) -> float | None:
    """Push any crate that is in the way, and return the speed that this leaves. None if there is none."""
    space, box, direction = body._space, body._box, across_direction(up, sign(speed))
    if not meets_crate(space, box, direction, units_of(abs(speed) * dt)):
        return None
    speed = clamp(speed, -most, most)
    push_crates(space, box, direction, units_of(abs(speed) * dt), False)
    report_indirect(space)
    return speed
