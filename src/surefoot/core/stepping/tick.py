"""One tick of a world. Order is behaviour, so it reads top to bottom."""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.collision.broad_phase import file_path, unfile_body
from surefoot.core.contacts.enter_exit import Event
from surefoot.core.contacts.hits import report_hits
from surefoot.core.contacts.meetings import sense_bodies
from surefoot.core.contacts.paths import share_tick
from surefoot.core.movement.eject import settle
from surefoot.core.movement.pushing import catch_up, find_riders, forget_riders
from surefoot.core.state.box import Box, ContactData
from surefoot.core.state.path import clear_path
from surefoot.core.state.space import Space, keep_pending, sweep_out_dead
from surefoot.core.stepping.lanes import repeat_tick
from surefoot.core.stepping.move import arrive, report_pushes, stuck_contact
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
    for box in space.boxes:
        box.last_x = box.x + box.offset_x
        box.last_y = box.y + box.offset_y
        box.goes_first = box.solid
        box.calls = 0
        if space.may_be_pending and box.pending:
            contacts += box.pending
            box.pending = ()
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
    except KeyboardInterrupt:
        raise  # nothing can be trusted until the caller has used `recover`
    except BaseException:
        # A mover failed. What had happened by then is reported by the next tick.
        for contact in contacts:
            keep_pending(space, contact)
        _end_tick(space, solids)
        raise
    _end_tick(space, solids)
    space.tick += 1
    # A hit ends a motion, so whatever was passed on the way comes before it.
    return [c for c in contacts if c._kind != "hit"] + [c for c in contacts if c._kind == "hit"]


def _move_solids(space: Space, solids: list[Box], dt: float) -> None:
    for box in solids:
        find_riders(space, box)
    for box in solids:
        if box.alive:
            _take_turn(space, box, dt)
    for box in solids:
        for rider in box.riders:
            if rider.owed_x or rider.owed_y:
                catch_up(space, rider)
                report_pushes(space)


def _sense_meetings(space: Space) -> None:
    for box in space.boxes:
        if box.calls > 1:
            share_tick(box)
        if box.path_filed != box.path_count and box.filed.shift:
            file_path(space, box)
    events: list[Event] = []
    for box in space.boxes:
        if box.senses and (box.alive or box.filed.shift):
            sense_bodies(space, box, events)


def _end_tick(space: Space, solids: list[Box]) -> None:
    space.stepping = False
    space.kept = 0
    for box in solids:
        forget_riders(box)
    for box in space.boxes:
        clear_path(box)
        box.squished = box.speed_noted = False
        box.pressed = 0
        if not box.alive:
            unfile_body(space, box)
    space.log = []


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
    elif not repeat_tick(space, box):
        apply_velocity(space, box, dt)
    if space.sensing:
        file_path(space, box)  # now, while the path is in the processor's cache
