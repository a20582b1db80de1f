"""Move a body by its speed and gravity for one tick, and end or reflect that speed where it is stopped."""

from __future__ import annotations

import math

from mypy_extensions import i64

from surefoot.core.collision.surfaces import FLOOR, surface
from surefoot.core.collision.sweep import touches
from surefoot.core.contacts.hits import report_hits
from surefoot.core.geometry.units import NOWHERE, to_px
from surefoot.core.movement.ground import conveyor_speed, floor_under
from surefoot.core.movement.walk import slide, walk
from surefoot.core.state.box import Box, front, note_speed
from surefoot.core.state.space import Space
from surefoot.core.stepping.lanes import follow_lane, note_if_steady, open_lane
from surefoot.core.stepping.move import arrive, check_laps, commit, displace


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
    in_lane = follow_lane(space, box, dx, dy)
    if not in_lane:
        _sweep_by(space, box, dx, dy, dt)
        if box.crushing:
            vx, vy = old_vx, old_vy  # it goes on pressing, but gathers no speed
    stopped = box.stopped
    if pull and down & 1 and stopped & 0b1010:
        vy = _impact_speed(old_vy, vy, pull, dt, box.y - start_y)
    elif pull and not down & 1 and stopped & 0b0101:
        vx = _impact_speed(old_vx, vx, pull, dt, box.x - start_x)
    box.vx, box.vy = vx, vy  # contacts take the speed before the impact
    note_speed(box)

    if not in_lane:
        _report(space, box, first, pull)
        open_lane(space, box, dx, dy)
        return
    if not box.lane_is_quiet:
        arrive(space, box)
    if stopped:
        _rebound_where_stopped(box, pull)
    note_if_steady(box, old_vx, old_vy, box.x - start_x, box.y - start_y)


def _sweep_by(space: Space, box: Box, dx: float, dy: float, dt: float) -> None:
    down, first = box.down, space.kept
    if space.has_conveyors and down != NOWHERE:
        if down & 1:
            dx += conveyor_speed(space, box) * dt
        else:
            dy += conveyor_speed(space, box) * dt
    if space.wraps:
        check_laps(space, dx, dy)
    displace(space, box, dx, dy, True, True)
    if box.crushing:
        return
    # A move ends with its sweep along `up`, which has already shown if there is nothing that way.
    fall = dy if down & 1 else dx
    is_clear = (
        space.touch_count == first
        and down != NOWHERE
        and not box.solid
        and 0.001 < abs(fall) < to_px(space.tile) * 0.5
    )
    _meet_flush(space, box, 0, 0.0 if is_clear and not down & 1 else dx)
    _meet_flush(space, box, 1, 0.0 if is_clear and down & 1 else dy)


def _report(space: Space, box: Box, first: i64, pull: float) -> None:
    """Report the touches kept since `first`, and let them change the body's speed."""
    stopped = box.stopped
    arrive(space, box)
    if box.solid:
        commit(space)
    if space.kept == first and not box.held and not stopped:
        return  # in free flight
    normal_x, normal_y = _glancing_normal(space, box, first) if box.restitution else (0.0, 0.0)
    report_hits(space, box, first, space.log, None)
    closing = 0.0 - (box.vx * normal_x + box.vy * normal_y)
    if closing * box.restitution > abs(pull):
        box.vx += (1.0 + box.restitution) * closing * normal_x
        box.vy += (1.0 + box.restitution) * closing * normal_y
        return
    _rebound_where_stopped(box, pull)
    if space.has_springs and box.down != NOWHERE and stopped >> box.down & 1:
        _spring(space, box)


def _rebound_where_stopped(box: Box, pull: float) -> None:
    if box.stopped & (0b0001 if box.vx > 0.0 else 0b0100):
        box.vx = _rebound(box.vx, box.restitution, 0.0 if box.down & 1 else pull)
    if box.stopped & (0b0010 if box.vy > 0.0 else 0b1000):
        box.vy = _rebound(box.vy, box.restitution, pull if box.down & 1 else 0.0)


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


def _meet_flush(space: Space, box: Box, axis: i64, amount: float) -> None:
    """A body that ends its tick exactly against something in its way has hit it."""
    direction = axis if amount > 0.0 else axis + 2
    if not amount or box.stopped >> direction & 1:
        return
    box.planning = box.solid
    if touches(space, box, direction) and _any_square(space):
        x, y, kept, path_count, start = box.x, box.y, space.kept, box.path_count, front(box, direction)
        if box.down != NOWHERE and box.down & 1 != axis:
            walk(space, box, direction, 1, False)  # it may be a lip that the body can step up
        else:
            slide(space, box, direction, 1)
        if front(box, direction) != start:
            space.kept = kept
        box.x, box.y, box.path_count = x, y, path_count
    box.planning = False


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
