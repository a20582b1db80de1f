"""Solid bodies on the move: they push what they meet, carry their riders, and stop short of crushing.

A solid first plans its path as any body would, then takes it an axis at a time. For each stretch it moves the
bodies ahead, goes as far as that has made room for, and brings its riders along. Attached bodies do all that as one.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.collision.broad_phase import file_moved
from surefoot.core.collision.cast import Line
from surefoot.core.collision.gather import LONGEST_CHAIN, can_push, gather_bodies
from surefoot.core.geometry.pieces import BLOCKS
from surefoot.core.geometry.units import NOWHERE, heading, share, step_x, step_y
from surefoot.core.movement.ahead import (
    Ahead,
    bodies_ahead,
    bodies_on_way,
    first_caught,
    is_stopped,
    room_ahead,
    room_for_parts,
    went_too_far,
)
from surefoot.core.movement.journal import shift_parts, shift_whole, undo
from surefoot.core.movement.riders import lead_of, owed, stands_on
from surefoot.core.movement.straight import cast_box
from surefoot.core.movement.travel import travel
from surefoot.core.movement.walk import STOPS_IN_Y
from surefoot.core.state.box import Box, close_lane, members_of, root_of
from surefoot.core.state.path import copy_path, trace
from surefoot.core.state.sides import front, leading_axis
from surefoot.core.state.space import Moved, Space

CRUSHING: Final = 16  # in place of a move's stops: it stopped short of crushing another

Span = tuple[float, float]  # a part of the tick, from 0 to 1


def move_box(space: Space, box: Box, dx: i64, dy: i64, sliding: bool, snap: bool, when: Span) -> i64:
    """Move any body but a part, and return its stops. Those that it moves in turn are left in `space.journal`."""
    box.tracing = box.moves_others or space.sensing != 0
    close_lane(box)
    if not box.moves_others:
        return travel(space, box, dx, dy, sliding, snap, when[0], when[1])
    x, y, first, kept = box.x, box.y, box.path_count, space.kept
    box.planning = box.blocks
    stops = travel(space, box, dx, dy, sliding, snap, when[0], when[1])
    box.planning = False
    if not box.blocks:
        shift_parts(space, box, box.x - x, box.y - y)
    elif _is_alone(space, box, x, y, first):
        _take_at_once(space, box, x, y, first)
    elif not _take_plan(space, box, x, y, first):
        space.kept = kept  # it never came to what the plan hit
        stops = box.halted or CRUSHING
    for part in box.parts:
        if part.alive:
            copy_path(box, part, first)
    if box.halted:
        box.halted = 0
        if sliding and dx and dy:  # it goes on along the other axis
            if stops & STOPS_IN_Y:
                dx, dy = dx - box.x + x, 0
            else:
                dx, dy = 0, dy - box.y + y
            later = move_box(space, box, dx, dy, True, snap, when)
            return later if later == CRUSHING else stops | later
    return stops


def _is_alone(space: Space, box: Box, x: i64, y: i64, first: i64) -> bool:
    """Whether the newest part of its path, which began at (x, y), can have nobody to push or carry."""
    if box.parts or box.riders:
        return False
    left, top, right, bottom = x, y, x, y
    for number in range(first, box.path_count):
        segment = box.path[number]
        x += segment.dx
        y += segment.dy
        left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    near = gather_bodies(space, box, left - 2, top - 2, right + box.width + 2, bottom + box.height + 2)
    return not near.count and space.caching


def _take_at_once(space: Space, box: Box, x: i64, y: i64, first: i64) -> None:
    if box.path_count > first:
        entry = Moved(box)
        entry.x, entry.y, entry.path_count = x, y, first
        space.journal.append(entry)
        file_moved(space, box)


def _take_plan(space: Space, box: Box, x: i64, y: i64, first: i64) -> bool:
    """Go back to where the newest part of the path began, and take it in earnest. False if it is cut short."""
    plan = [(s.dx, s.dy, s.start, s.end) for s in box.path[first : box.path_count]]
    box.x, box.y, box.path_count = x, y, first
    _set_busy(box, True)
    space.depth += 1
    is_whole = True
    for planned_x, planned_y, start, end in plan:
        x, y = box.x, box.y
        _take_segment(space, box, planned_x, planned_y, start, end)
        if box.x != x or box.y != y:
            segment = trace(box, box.x - x, box.y - y)
            segment.start, segment.end = start, end
        if box.x - x != planned_x or box.y - y != planned_y:
            is_whole = False
            break
    space.depth -= 1
    _set_busy(box, False)
    return is_whole


def _set_busy(box: Box, busy: bool) -> None:
    box.busy = busy
    for part in box.parts:
        part.busy = busy


def _take_segment(space: Space, box: Box, dx: i64, dy: i64, start: float, end: float) -> None:
    if not dx or not dy:
        _shove(space, box, heading(0, dx) if dx else heading(1, dy), abs(dx) + abs(dy), (start, end))
        return
    # A slanting line is taken as a stair. The box may only come to rest where a step is clear of the terrain.
    first_axis = leading_axis(box, float(dx), float(dy))
    x, y, mark = box.x, box.y, len(space.journal)
    steps = -(-2 * min(abs(dx), abs(dy)) // space.tile)
    done: i64 = 0
    while done < steps:
        batch = steps - done
        while batch > 1 and _is_crowded(space, box, share(dx, batch, steps), share(dy, batch, steps)):
            batch //= 2
        begins = start + (end - start) * float(done) / float(steps)
        done += batch
        ends = start + (end - start) * float(done) / float(steps)
        step_mark = len(space.journal)
        to_x, to_y = x + share(dx, done, steps), y + share(dy, done, steps)
        if not _shove_to(space, box, to_x, to_y, first_axis, (begins, ends)):
            undo(space, step_mark)
            line = Line(x, y, box.width, box.height, box.x - x, box.y - y)
            box.planning = True
            if step_mark > mark and cast_box(space, box, BLOCKS, line):
                undo(space, mark)
            box.planning = False
            return


def _shove_to(space: Space, box: Box, x: i64, y: i64, first_axis: i64, when: Span) -> bool:
    for axis in (first_axis, first_axis ^ 1):
        amount = y - box.y if axis else x - box.x
        if amount and _shove(space, box, heading(axis, amount), abs(amount), when) < abs(amount):
            return False
    return True


def _is_crowded(space: Space, box: Box, dx: i64, dy: i64) -> bool:
    for part in box.parts:
        if part.solid and part.alive and (part.mask or _is_crowded(space, part, dx, dy)):
            return True
    return bodies_on_way(space, box, dx, dy, 2).count != 0


def _shove(space: Space, box: Box, direction: i64, distance: i64, when: Span) -> i64:
    """Take one stretch along an axis, and return how far that was."""
    if box.parts:
        return _shove_whole(space, box, direction, distance, when)
    distance = _make_room(space, box, direction, distance, when, len(space.journal))
    _go(space, box, direction, distance, when)
    return distance


def _go(space: Space, box: Box, direction: i64, distance: i64, when: Span) -> None:
    if distance:
        shift_whole(space, box, step_x(direction) * distance, step_y(direction) * distance)
        if box.riders or box.parts:
            _carry_riders(space, box, direction, distance, when)


def _shove_whole(space: Space, box: Box, direction: i64, distance: i64, when: Span) -> i64:
    """As `_shove`. If a slope turns a pushed body into another member, the stretch is undone and halved."""
    left = stretch = allowed = room_for_parts(space, box, direction, distance)
    halted, was_trying = box.halted, space.trying
    while left:
        mark, pressed, squished = len(space.journal), len(space.pressed), len(space.squished)
        space.trying = False
        room = _make_room_for_whole(space, box, direction, stretch, when)
        space.trying = was_trying
        crush = first_caught(space, box, direction, room, mark)
        if crush is None:
            _go(space, box, direction, room, when)
            left -= room
            if room < stretch:
                break
            stretch = min(2 * stretch, left)
        else:
            undo(space, mark)
            del space.pressed[pressed:], space.squished[squished:]
            stretch = room >> 1
            if not stretch:
                space.squished.append(crush)
                break
    box.halted = 0 if left else halted
    return allowed - left


def _make_room_for_whole(space: Space, box: Box, direction: i64, distance: i64, when: Span) -> i64:
    """What one member pushes is not blocked by another, which is about to move just as far."""
    members = members_of(box)
    for member in members:
        member.source.passing = True
    room = _make_room_among_riders(space, box, direction, distance, when)
    for member in members:
        member.source.passing = False
    return room


def _make_room_among_riders(space: Space, box: Box, direction: i64, distance: i64, when: Span) -> i64:
    """If there is too little room, try again with the solid riders moved first: they may be all that is in the way."""
    mark, squished, pressed = len(space.journal), len(space.squished), len(space.pressed)
    room = _make_room(space, box, direction, distance, when, mark)
    riders = (
        [rider for rider in _riders_in_order(space, box, direction) if rider.blocks]
        if room < distance
        else []
    )
    # If that does not make room either, the second round does the first attempt over.
    for leaders in [riders, []] if riders else []:
        undo(space, mark)
        del space.squished[squished:], space.pressed[pressed:]
        for rider in leaders:
            if rider.alive and not rider.embedded and owed(rider, direction) + distance > 0:
                drag(space, rider, direction, owed(rider, direction) + distance, when)
        room = _make_room(space, box, direction, distance, when, mark)
        if room == distance:
            break
    return room


def _make_room(space: Space, box: Box, direction: i64, distance: i64, when: Span, since: int) -> i64:
    """Push those ahead, and return how far that lets it go. `since` is the journal's length as the stretch began.

    A push that falls short leaves some bodies too far on, and is done again, shorter. Only the first pusher in a
    chain does that, or the work would double with each link.
    """
    ahead = bodies_ahead(space, box, direction, distance, since)
    if not ahead:
        return distance
    mark, was_trying, had_overshot = len(space.journal), space.trying, space.overshot
    if not was_trying and space.jammed:
        space.jammed.clear()
    space.trying, space.overshot = True, False
    _push_all(space, direction, distance, ahead, when)
    room = room_ahead(space, box, direction, distance, since)
    overshot = space.overshot or (room < distance and went_too_far(direction, room, ahead))
    if was_trying and box.forced:
        had_overshot = had_overshot or overshot
    elif overshot:
        undo(space, mark)
        space.trying = False
        _push_all(space, direction, room, bodies_ahead(space, box, direction, room, since), when)
        room = room_ahead(space, box, direction, room, since)
    space.trying, space.overshot = was_trying, had_overshot
    return room


def _push_all(space: Space, direction: i64, distance: i64, ahead: list[Ahead], when: Span) -> None:
    for entry in ahead:
        other = entry.other
        # One push can move others in the list, so each gap is brought up to date.
        needed = distance - entry.gap - (front(other, direction) - entry.start)
        if needed > 0 and is_stopped(other, entry.member, direction) and can_push(entry.member, other):
            if not space.jammed or space.jammed.get(other) != _place(other, direction):
                if push(space, other, direction, needed, when) < needed and space.trying:
                    space.jammed[other] = _place(other, direction)


def _place(box: Box, direction: i64) -> tuple[int, int, int]:
    return int(box.x), int(box.y), int(direction)


def push(space: Space, box: Box, direction: i64, distance: i64, when: Span) -> i64:
    """Push a body, and with it its whole. Returns how far it went."""
    root = root_of(box)
    if space.depth >= LONGEST_CHAIN:
        return 0
    root.forced = True
    went = drag(space, root, direction, distance, when)
    root.forced = False
    space.pressed.append((box, int(direction ^ 2)))
    return went


def drag(space: Space, box: Box, direction: i64, distance: i64, when: Span) -> i64:
    """Push or carry a body, by its own rules of motion. Returns how far it went."""
    if space.depth >= LONGEST_CHAIN:
        return 0
    _note_dragged(space, box)
    start, kept, dropping = front(box, direction), space.kept, box.dropping
    move_box(space, box, step_x(direction) * distance, step_y(direction) * distance, True, True, when)
    file_moved(space, box)
    space.kept, box.dropping = kept, dropping
    went = front(box, direction) - start
    box.owed_x -= step_x(direction) * went
    box.owed_y -= step_y(direction) * went
    if went < distance:
        space.pressed.append((box, int(direction)))
    return went


def _note_dragged(space: Space, box: Box) -> None:
    entry = Moved(box)
    entry.dragged = True
    space.journal.append(entry)


def _carry_riders(space: Space, box: Box, direction: i64, distance: i64, when: Span) -> None:
    for rider in _riders_in_order(space, box, direction):
        if not rider.alive or rider.embedded:
            continue
        _note_dragged(space, rider)
        rider.owed_x += step_x(direction) * distance
        rider.owed_y += step_y(direction) * distance
        if owed(rider, direction) > 0:
            drag(space, rider, direction, owed(rider, direction), when)
        if owed(rider, direction) > 0:
            if rider.grip is not None or (direction != rider.down and not stands_on(space, rider, box)):
                rider.carrier = rider.grip = None  # scraped off
            else:
                space.lagging.append(rider)


def _riders_in_order(space: Space, box: Box, direction: i64) -> list[Box]:
    """The foremost goes first, out of the way of those behind."""
    if len(box.riders) == 1 and not box.parts:
        return [rider for rider in box.riders if _is_carried_by(rider, box)]
    riders = [
        (-lead_of(space, rider, box, direction), rider)
        for member in members_of(box)
        for rider in member.riders
        if _is_carried_by(rider, member)
    ]
    riders.sort(key=_first_of)
    return [rider for _, rider in riders]


def _is_carried_by(rider: Box, box: Box) -> bool:
    return rider.carrier is box and not rider.busy and rider.root is None


def _first_of(entry: tuple[i64, Box]) -> int:
    return int(entry[0])


def catch_up(space: Space, rider: Box) -> None:
    """Finish carrying a rider that was held back by another solid, which may since have moved too."""
    carrier = rider.carrier
    can_be_carried = rider.alive and not rider.embedded and rider.root is None
    if carrier is None or rider.down == NOWHERE or not can_be_carried:
        return
    across = (rider.down & 1) ^ 1
    for direction in (across, across + 2, rider.down):
        if owed(rider, direction) > 0 and (direction == rider.down or stands_on(space, rider, carrier)):
            drag(space, rider, direction, owed(rider, direction), (0.0, 1.0))
