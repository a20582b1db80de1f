"""Move a body by its speed and gravity for one tick, and end or reflect that speed where it is stopped."""

from __future__ import annotations

import math

from mypy_extensions import i64

from surefoot.core.collision.surfaces import FLOOR, surface
from surefoot.core.collision.sweep import touches
from surefoot.core.contacts.hits import report_hits
from surefoot.core.geometry.units import NOWHERE, REACH_PX, to_px
from surefoot.core.movement.ground import conveyor_speed, floor_under
from surefoot.core.movement.pushing import CRUSHING
from surefoot.core.movement.walk import slide, walk
from surefoot.core.state.box import Box
from surefoot.core.state.path import note_speed
from surefoot.core.state.sides import front
from surefoot.core.state.space import Space
from surefoot.core.stepping.lanes import OFF_LANE, follow_lane, note_if_steady, open_lane
from surefoot.core.stepping.move import MOST_LAPS, arrive, check_laps, displace, report_pushes


def apply_velocity(space: Space, box: Box, dt: float) -> None:
    down, old_vx, old_vy = box.down, box.vx, box.vy
    pull = 0.0  # what gravity adds in a tick, along the axis of `up`
    if down != NOWHERE:
        pull = space.gravity * box.gravity_scale * dt * (-1.0 if down & 2 else 1.0)
    vx, vy = old_vx, old_vy
    if down & 1:
        vy = _accelerate(vy, pull, box.max_fall)
    else:
        vx = _accelerate(vx, pull, box.max_fall)
    # The mean of the old and new speeds is exact, so a jump's height does not depend on the tick rate.
    dx, dy = (old_vx * 0.5 + vx * 0.5) * dt, (old_vy * 0.5 + vy * 0.5) * dt

    first, start_x, start_y = space.kept, box.x, box.y
    stops = follow_lane(space, box, dx, dy)
    in_lane = stops != OFF_LANE
    if not in_lane:
        stops = _sweep_by(space, box, dx, dy, dt)
        if stops == CRUSHING:
            vx, vy, stops = old_vx, old_vy, 0  # it goes on pressing, but gathers no speed
    if pull and down & 1 and stops & 0b1010:
        vy = _impact_speed(old_vy, vy, pull, dt, box.y - start_y)
    elif pull and not down & 1 and stops & 0b0101:
        vx = _impact_speed(old_vx, vx, pull, dt, box.x - start_x)
    box.vx, box.vy = vx, vy  # contacts take the speed before the impact
    note_speed(box)

    if not in_lane:
        _report(space, box, first, pull, stops)
        open_lane(space, box, dx, dy, stops)
        return
    if not box.lane_is_quiet:
        arrive(space, box)
    if stops:
        _rebound_where_stopped(space, box, pull, stops)
    note_if_steady(box, old_vx, old_vy, box.x - start_x, box.y - start_y)


def _sweep_by(space: Space, box: Box, dx: float, dy: float, dt: float) -> i64:
    down, first = box.down, space.kept
    if space.has_conveyors and down != NOWHERE:
        if down & 1:
            dx += conveyor_speed(space, box) * dt
        else:
            dy += conveyor_speed(space, box) * dt
    if space.wraps:
        check_laps(space, dx, dy)
    stops = displace(space, box, dx, dy, True, True)
    if stops == CRUSHING:
        return stops
    # A move ends with its sweep along `up`, which has already shown if there is nothing that way.
    fall = dy if down & 1 else dx
    is_clear = (
        space.touch_count == first
        and down != NOWHERE
        and not box.solid
        and 0.001 < abs(fall) < to_px(space.tile) * 0.5
    )
    stops = _meet_flush(space, box, 0, 0.0 if is_clear and not down & 1 else dx, stops)
    return _meet_flush(space, box, 1, 0.0 if is_clear and down & 1 else dy, stops)


def _report(space: Space, box: Box, first: i64, pull: float, stops: i64) -> None:
    """Report the touches kept since `first`, and let them change the body's speed."""
    arrive(space, box)
    if box.solid:
        report_pushes(space)
    if space.kept == first and not box.hits and not stops:
        return  # in free flight
    normal_x, normal_y = _glancing_normal(space, box, first) if box.restitution else (0.0, 0.0)
    report_hits(space, box, first, space.log, None)
    closing = 0.0 - (box.vx * normal_x + box.vy * normal_y)
    if closing * box.restitution > abs(pull):
        change = (1.0 + bounce_factor(space, box)) * closing
        box.vx += change * normal_x
        box.vy += change * normal_y
        return
    _rebound_where_stopped(space, box, pull, stops)
    if space.has_springs and box.down != NOWHERE and stops >> box.down & 1:
        _spring(space, box)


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


def _rebound_where_stopped(space: Space, box: Box, pull: float, stops: i64) -> None:
    factor = bounce_factor(space, box) if box.restitution else 0.0
    if stops & (0b0001 if box.vx > 0.0 else 0b0100):
        box.vx = _rebound(box.vx, factor, 0.0 if box.down & 1 else pull)
    if stops & (0b0010 if box.vy > 0.0 else 0b1000):
        box.vy = _rebound(box.vy, factor, pull if box.down & 1 else 0.0)


def _accelerate(speed: float, pull: float, most: float) -> float:
    """`most` limits only what gravity adds."""
    faster = speed + pull
    if pull > 0.0 and faster > most:
        return most if speed < most else speed
    if pull < 0.0 and faster < -most:
        return -most if speed > -most else speed
    return faster if pull else speed


def _impact_speed(old: float, new: float, pull: float, dt: float, went: i64) -> float:
    """The speed at the moment of a hit within the tick. A bounce from the tick's last speed would gain height."""
    if not went:
        return old if old * new >= 0.0 else 0.0
    speed = math.sqrt(max(0.0, old * old + 2.0 * (pull / dt) * to_px(went)))
    speed = min(speed, max(abs(old), abs(new)))
    return speed if new > 0.0 or (new == 0.0 and old > 0.0) else 0.0 - speed


def _glancing_normal(space: Space, box: Box, first: i64) -> tuple[float, float]:
    """The normal of a sloping wall or ceiling, if that is all that the body hit; otherwise zero."""
    if first == space.kept:
        return 0.0, 0.0
    edge = space.touches[first].edge
    for number in range(first, space.kept):
        touch = space.touches[number]
        is_alike = touch.edge.normal_x == edge.normal_x and touch.edge.normal_y == edge.normal_y
        if not (touch.tilted and is_alike) or surface(box, touch) == FLOOR:
            return 0.0, 0.0
    return edge.normal_x, edge.normal_y


def _rebound(speed: float, restitution: float, pull: float) -> float:
    back = 0.0 - speed * restitution
    # A bounce that gravity would undo within a tick is no bounce, or the body would never come to rest.
    return 0.0 if back * pull < 0.0 and abs(back) < abs(pull) else back


def _meet_flush(space: Space, box: Box, axis: i64, amount: float, stops: i64) -> i64:
    """A body that ends its tick exactly against something in its way has hit it. Returns `stops` with that added."""
    direction = axis if amount > 0.0 else axis + 2
    if not amount or stops >> direction & 1:
        return stops
    box.planning = box.solid
    if touches(space, box, direction) and _any_square(space):
        x, y, kept, path_count, start = box.x, box.y, space.kept, box.path_count, front(box, direction)
        if box.down != NOWHERE and box.down & 1 != axis:
            stops |= walk(space, box, direction, 1, False)  # it may be a lip that the body can step up
        else:
            stops |= slide(space, box, direction, 1)
        if front(box, direction) != start:
            space.kept = kept
        box.x, box.y, box.path_count = x, y, path_count
    box.planning = False
    return stops


def _any_square(space: Space) -> bool:
    """Whether any of the last sweep's touches is face on, rather than a corner on a slope."""
    for number in range(space.kept, space.touch_count):
        if not space.touches[number].tilted:
            return True
    return False


def _spring(space: Space, box: Box) -> None:
    floor = floor_under(space, box)
    gravity = space.gravity * box.gravity_scale
    if floor is None or gravity <= 0.0 or not floor.edge.piece.source.tile.spring_height:
        return
    speed = math.sqrt(2.0 * gravity * floor.edge.piece.source.tile.spring_height)
    if box.down & 1:
        box.vy = speed if box.down & 2 else -speed
    else:
        box.vx = speed if box.down & 2 else -speed
