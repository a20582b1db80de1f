"""One tick of a world. Order is behaviour, so it reads top to bottom."""

from __future__ import annotations

import math

from mypy_extensions import i64

from surefoot.core.box import Box, front, note_speed
from surefoot.core.contact import Contact
from surefoot.core.crossing import Event
from surefoot.core.eject import settle
from surefoot.core.ground import conveyor_speed, floor_under
from surefoot.core.hits import report_hits
from surefoot.core.index import unfile
from surefoot.core.lanes import STEADY_TICKS, follow_lane, open_lane
from surefoot.core.meetings import file_path, sense_bodies
from surefoot.core.motion import arrive, check_laps, commit, displace, stuck_contact
from surefoot.core.pushing import alight, board, catch_up
from surefoot.core.space import Space, sweep_out_dead
from surefoot.core.surfaces import FLOOR, surface
from surefoot.core.sweep import touches
from surefoot.core.timing import share_tick
from surefoot.core.units import NOWHERE, to_px
from surefoot.core.walk import slide, walk


def step(space: Space) -> list[Contact]:
    if space.stepping:
        raise RuntimeError("the world is already in a tick; step() cannot be called from a mover's update()")
    if space.dead:
        sweep_out_dead(space)
    count: i64 = len(space.boxes)  # a body added during the tick first moves in the next
    dt = 1.0 / space.tick_rate
    contacts: list[Contact] = []
    between_ticks, space.log = space.log, contacts
    for box in space.boxes:
        box.last_x = box.x + box.offset_x
        box.last_y = box.y + box.offset_y
        box.goes_first = box.solid
        box.calls = 0
        if space.may_be_pending and box.pending:
            contacts += box.pending
            box.pending = []
    space.may_be_pending = False
    solids = [box for box in space.boxes if box.solid] if space.solids else []

    space.stepping = True
    try:
        _move_solids(space, solids, dt)
        boxes = space.boxes
        for number in range(count):
            box = boxes[number]
            if box.alive and not box.goes_first:
                _take_turn(space, box, dt)
        if space.sensing and space.bodies.count > 1:
            _sense_meetings(space)
    except BaseException:
        # A mover failed. What had happened by then is reported by the next tick.
        for contact in contacts:
            contact._box.pending = [*contact._box.pending, contact]
        space.may_be_pending = True
        raise
    finally:
        _end_tick(space, solids)
        space.log = between_ticks
    # A hit ends a motion, so whatever was passed on the way comes before it.
    return [c for c in contacts if c._kind != "hit"] + [c for c in contacts if c._kind == "hit"]


def _move_solids(space: Space, solids: list[Box], dt: float) -> None:
    for box in solids:
        board(space, box)
    for box in solids:
        if box.alive:
            _take_turn(space, box, dt)
    for box in solids:
        for rider in box.riders:
            if rider.owed_x or rider.owed_y:
                catch_up(space, rider)
                commit(space)


def _sense_meetings(space: Space) -> None:
    for box in space.boxes:
        if box.presence.shift:
            if box.calls > 1:
                share_tick(box)
            file_path(space, box)
    events: list[Event] = []
    for box in space.boxes:
        if box.senses and box.presence.shift:
            sense_bodies(space, box, events)


def _end_tick(space: Space, solids: list[Box]) -> None:
    space.stepping = False
    space.kept = 0
    for box in solids:
        alight(box)
    for box in space.boxes:
        box.path_count = box.path_sensed = 0
        box.squished = box.speed_noted = False
        box.pressed = 0
        if not box.alive:
            unfile(space.bodies, box.presence)


def _take_turn(space: Space, box: Box, dt: float) -> None:
    if box.embedded:
        settle(space, box)
    mover = box.mover
    manual = False
    if mover is not None:
        mover.update(dt)
        if not box.alive:
            return
        flag = mover.manual
        manual = flag is not False and bool(flag)
    if box.embedded and not box.squished:
        box.squished = True
        space.log.append(stuck_contact(space, box))
    if manual or box.embedded:
        arrive(space, box)
        report_hits(space, box, space.kept, None, None)
    elif box.lane_revision == space.revision and follow_lane(space, box, dt):
        if space.sensing or not box.lane_is_filed:
            arrive(space, box)
    else:
        _apply_velocity(space, box, dt)


def _apply_velocity(space: Space, box: Box, dt: float) -> None:
    down = box.down
    old_vx, old_vy = box.vx, box.vy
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
    _sweep_by_velocity(space, box, dt, dx, dy, vx, vy, pull)
    is_steady = down != NOWHERE and box.stopped == 1 << down
    box.steady_ticks = box.steady_ticks + 1 if is_steady else box.steady_ticks >> 1
    if is_steady and box.steady_ticks > STEADY_TICKS:
        box.steady_ticks = 2 * STEADY_TICKS
        open_lane(space, box, dx if down & 1 else dy)


def _sweep_by_velocity(
    space: Space, box: Box, dt: float, dx: float, dy: float, vx: float, vy: float, pull: float
) -> None:
    """Move by (dx, dy), then end or reflect the new speed (vx, vy) wherever the body was stopped."""
    down, old_vx, old_vy = box.down, box.vx, box.vy
    if space.has_conveyors and down != NOWHERE:
        if down & 1:
            dx += conveyor_speed(space, box) * dt
        else:
            dy += conveyor_speed(space, box) * dt
    if space.wraps:
        check_laps(space, dx, dy)

    first, start_x, start_y = space.kept, box.x, box.y
    displace(space, box, dx, dy, True, True)
    if box.crushing:
        vx, vy = old_vx, old_vy  # it goes on pressing, but gathers no speed
    else:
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
    stopped = box.stopped
    if pull and stopped:
        if down & 1:
            vy = _impact_speed(old_vy, vy, pull / dt, box.y - start_y) if stopped & 0b1010 else vy
        else:
            vx = _impact_speed(old_vx, vx, pull / dt, box.x - start_x) if stopped & 0b0101 else vx

    box.vx, box.vy = vx, vy  # contacts take the speed before the impact
    note_speed(box)
    arrive(space, box)
    if box.solid:
        commit(space)
    normal_x, normal_y = _glancing_normal(space, box, first) if box.restitution else (0.0, 0.0)
    if space.kept == first and not box.held and not stopped:
        return  # in free flight
    report_hits(space, box, first, space.log, None)
    closing = 0.0 - (vx * normal_x + vy * normal_y)
    if closing * box.restitution > abs(pull):
        box.vx = vx + (1.0 + box.restitution) * closing * normal_x
        box.vy = vy + (1.0 + box.restitution) * closing * normal_y
        return
    if stopped >> (0 if vx > 0.0 else 2) & 1:
        box.vx = _rebound(vx, box.restitution, 0.0 if down & 1 else pull)
    if stopped >> (1 if vy > 0.0 else 3) & 1:
        box.vy = _rebound(vy, box.restitution, pull if down & 1 else 0.0)
    if space.has_springs and down != NOWHERE and stopped >> down & 1:
        _spring(space, box)


def _accelerate(speed: float, pull: float, most: float) -> float:
    """`most` limits only what gravity adds."""
    faster = speed + pull
    if pull > 0.0 and faster > most:
        return most if speed < most else speed
    if pull < 0.0 and faster < -most:
        return -most if speed > -most else speed
    return faster if pull else speed


def _impact_speed(old: float, new: float, gravity: float, went: i64) -> float:
    """The speed at the moment of a hit within the tick. A bounce from the tick's last speed would gain height."""
    if not went:
        return old if old * new >= 0.0 else 0.0
    speed = math.sqrt(max(0.0, old * old + 2.0 * gravity * to_px(went)))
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
