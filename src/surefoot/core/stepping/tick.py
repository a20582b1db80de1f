"""One tick of a world. Order is behaviour, so it reads top to bottom."""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.collision.broad_phase import end_relayering, file_path, unfile_body
from surefoot.core.contacts.ghost_meetings import sense_ghosts
from surefoot.core.contacts.hits import report_hits
from surefoot.core.contacts.meetings import sense_bodies
from surefoot.core.contacts.paths import share_tick
from surefoot.core.movement.eject import retry
from surefoot.core.movement.pushing import catch_up
from surefoot.core.movement.riders import find_riders, forget_riders
from surefoot.core.movement.speeds import end_tick_for, end_tick_for_shapes, end_turn, has_moved
from surefoot.core.state.box import Box, ContactData
from surefoot.core.state.path import clear_path
from surefoot.core.state.space import AFTER_SOLIDS, BETWEEN_TICKS, Space, keep_pending, sweep_out_dead
from surefoot.core.stepping.fetching import CROWD, fetch_for_sensing, fetch_for_turns
from surefoot.core.stepping.lanes import has_arrived, repeat_tick
from surefoot.core.stepping.reporting import arrive, report_pushes, stuck_contact
from surefoot.core.stepping.velocity import apply_velocity


def step(space: Space) -> list[ContactData]:
    if space.stepping:
        raise RuntimeError("the world is already in a tick; step() cannot be called from a mover's update()")
    if space.dead:
        sweep_out_dead(space)
    count: i64 = len(space.boxes)  # a body added during the tick first moves in the next
    dt = 1.0 / space.tick_rate
    contacts: list[ContactData] = []
    space.log = contacts
    solids: list[Box] = []
    for box in space.boxes:
        box.last_x = box.x + box.offset_x
        box.last_y = box.y + box.offset_y
        box.goes_first = box.blocks
        box.calls = 0
        if box.blocks:
            solids.append(box)
        if space.may_be_pending and box.pending:
            contacts += box.pending
            box.pending = ()
    space.may_be_pending = False

    space.stepping = True
    space.ticks_begun += 1
    try:
        boxes = space.boxes  # a mover that resumes a body makes another list
        _move_solids(space, solids, dt)
        _move_the_rest(space, boxes, count, dt)
        _sense_meetings(space)
    except KeyboardInterrupt:
        raise  # nothing can be trusted until the caller has used `recover`
    except BaseException:
        # A mover failed. What had happened by then is reported by the next tick.
        _sense_meetings(space)
        for contact in contacts:
            keep_pending(space, contact)
        _end_tick(space)
        raise
    _end_tick(space)
    space.tick += 1
    # A hit ends a motion, so whatever was passed on the way comes before it.
    ordered = [contact for contact in contacts if contact._kind != "hit"]
    if len(ordered) < len(contacts):
        ordered += [contact for contact in contacts if contact._kind == "hit"]
    return ordered


def _move_solids(space: Space, solids: list[Box], dt: float) -> None:
    for box in solids:
        if box.solid:
            find_riders(space, box)
            if box.riders:
                _drop_those_just_met(box)
    for box in solids:
        if box.alive:
            space.turn = box.number
            _take_turn(space, box, dt)
    for box in solids:
        for rider in box.riders:
            if rider.owed_x or rider.owed_y:
                catch_up(space, rider)
                report_pushes(space)
    if space.lagging:
        space.lagging.clear()


def _move_the_rest(space: Space, boxes: list[Box], count: i64, dt: float) -> None:
    for number in range(count):
        if count > CROWD:
            fetch_for_turns(boxes, number)
        box = boxes[number]
        if box.alive and not box.goes_first:
            space.turn = AFTER_SOLIDS + box.number
            _take_turn(space, box, dt)


def _drop_those_just_met(box: Box) -> None:
    """A floor that has been moved since the last tick without carrying a body has only just come under it."""
    if has_moved(box.source):
        for rider in box.riders:
            if rider.grip is None and not (rider.carried_x or rider.carried_y):
                rider.carrier = None


def _sense_meetings(space: Space) -> None:
    if space.sensing and space.bodies.count > 1:
        _sense_paths(space)
    if space.ghosts:
        sense_ghosts(space)


def _sense_paths(space: Space) -> None:
    for box in space.boxes:
        if box.calls > 1:
            share_tick(box)
        if box.path_filed != box.path_count and box.filed.shift:
            file_path(space, box)
    boxes = space.boxes
    count: i64 = len(boxes)
    for number in range(count):
        if count > CROWD:
            fetch_for_sensing(boxes, number)
        box = boxes[number]
        if box.senses and (box.alive or box.filed.shift):
            sense_bodies(space, box)


def _end_tick(space: Space) -> None:
    space.stepping = False
    space.turn = BETWEEN_TICKS
    space.kept = 0
    forget_riders(space)
    for box in space.boxes:
        clear_path(box)
        box.squished = box.speed_noted = False
        box.pressed = 0
        if box.stirred:
            end_tick_for(box)
        if box.is_relayered:
            end_relayering(space, box)
        if not box.alive:
            unfile_body(space, box)
    if space.restless:
        end_tick_for_shapes(space)
    if space.ghosts:
        space.ghosts.clear()
    space.log = []


def _take_turn(space: Space, box: Box, dt: float) -> None:
    if box.embedded:
        retry(space, box)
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
    if manual or box.stirred or not repeat_tick(space, box):
        box.wall_speed, box.balked, box.bounced = 0.0, False, False
        if manual or box.embedded or box.root is not None:
            if not has_arrived(space, box):
                arrive(space, box)
            if box.hits:
                report_hits(space, box, space.kept, None, None)
        else:
            apply_velocity(space, box, dt)
        if box.stirred:
            end_turn(box)
    if space.sensing:
        file_path(space, box)  # now, while the path is in the processor's cache
