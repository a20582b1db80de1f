"""Solid bodies on the move: they push what they meet, carry their riders, and stop short of crushing.

A solid first plans its path as any body would, then takes it an axis at a time. For each stretch it moves the
bodies ahead, goes as far as that has made room for, and brings its riders along.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.collision.broad_phase import file_body
from surefoot.core.collision.cast import Line
from surefoot.core.collision.gather import boxes_of, can_push, gather_bodies
from surefoot.core.collision.sweep import touches
from surefoot.core.geometry.pieces import BLOCKS
from surefoot.core.geometry.units import NOWHERE, heading, share, step_x, step_y
from surefoot.core.movement.ground import floor_under
from surefoot.core.movement.straight import cast_box
from surefoot.core.movement.travel import travel
from surefoot.core.state.box import Box, box_of, close_lane
from surefoot.core.state.path import trace
from surefoot.core.state.sides import front
from surefoot.core.state.space import Moved, Space
from surefoot.core.state.touch import Spots

LONGEST_CHAIN: Final = 100  # bodies moving bodies; one further down the chain stays where it is
CRUSHING: Final = 16  # in place of a move's stops: it stopped short of crushing another

Span = tuple[float, float]  # a part of the tick, from 0 to 1


def move_box(space: Space, box: Box, dx: i64, dy: i64, sliding: bool, snap: bool, when: Span) -> i64:
    """Move any body, and return its stops. Those that it moves in turn are left in `space.journal`."""
    box.tracing = box.solid or space.sensing != 0
    close_lane(box)
    if not box.solid:
        return travel(space, box, dx, dy, sliding, snap, when[0], when[1])
    x, y, first, kept = box.x, box.y, box.path_count, space.kept
    box.planning = True
    stops = travel(space, box, dx, dy, sliding, snap, when[0], when[1])
    box.planning = False
    plan = [(s.dx, s.dy, s.start, s.end) for s in box.path[first : box.path_count]]
    box.x, box.y, box.path_count = x, y, first

    box.busy = True
    space.depth += 1
    for planned_x, planned_y, start, end in plan:
        x, y = box.x, box.y
        _take_segment(space, box, planned_x, planned_y, start, end)
        if box.x != x or box.y != y:
            segment = trace(box, box.x - x, box.y - y)
            segment.start, segment.end = start, end
        if box.x - x != planned_x or box.y - y != planned_y:
            # It never came to what the plan hit.
            stops, space.kept = CRUSHING, kept
            break
    space.depth -= 1
    box.busy = False
    return stops


def _take_segment(space: Space, box: Box, dx: i64, dy: i64, start: float, end: float) -> None:
    if not dx or not dy:
        _shove(space, box, heading(0, dx) if dx else heading(1, dy), abs(dx) + abs(dy), (start, end))
        return
    # A slanting line is taken as a stair. The box may only come to rest where a step is clear of the terrain.
    first_axis = (box.down & 1) ^ 1 if box.down != NOWHERE else (0 if abs(dx) >= abs(dy) else 1)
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
        if not _shove_to(
            space, box, x + share(dx, done, steps), y + share(dy, done, steps), first_axis, (begins, ends)
        ):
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
    return _bodies_near(space, box, dx, dy, 2).count != 0


def _bodies_near(space: Space, box: Box, dx: i64, dy: i64, margin: i64) -> Spots:
    left, top = box.x + min(dx, 0) - margin, box.y + min(dy, 0) - margin
    right, bottom = box.x + box.width + max(dx, 0) + margin, box.y + box.height + max(dy, 0) + margin
    return gather_bodies(space, box, left, top, right, bottom)


def _shove(space: Space, box: Box, direction: i64, distance: i64, when: Span) -> i64:
    """Take one stretch along an axis, and return how far that was."""
    ahead = _bodies_ahead(space, box, direction, distance)
    if ahead:
        mark, starts = len(space.journal), [front(other, direction) for _, other in ahead]
        _push_all(space, box, direction, distance, ahead, when)
        room = _room(space, box, direction, distance)
        if room < distance and _went_too_far(direction, room, ahead, starts):
            undo(space, mark)
            _push_all(space, box, direction, room, _bodies_ahead(space, box, direction, room), when)
            room = _room(space, box, direction, room)
        distance = room
    if distance:
        space.journal.append(Moved(box))
        box.x += step_x(direction) * distance
        box.y += step_y(direction) * distance
        file_body(space, box)
        if box.riders:
            _carry_riders(space, box, direction, distance, when)
    return distance


def _bodies_ahead(space: Space, box: Box, direction: i64, distance: i64) -> list[tuple[i64, Box]]:
    """The gap to each body in the way that the box blocks or is blocked by, the furthest first."""
    spots = _bodies_near(space, box, step_x(direction) * distance, step_y(direction) * distance, 0)
    ahead: list[tuple[i64, Box]] = []
    for number in range(spots.count):
        spot = spots.items[number]
        other = box_of(spot.piece.source)
        if other is None or not (_stops(box, other, direction) or _stops(other, box, direction ^ 2)):
            continue
        if direction & 1:
            beside, lap = -other.width < spot.x - box.x < box.width, spot.y - other.y
        else:
            beside, lap = -other.height < spot.y - box.y < box.height, spot.x - other.x
        gap = -front(other, direction ^ 2) + (-lap if direction & 2 else lap) - front(box, direction)
        if beside and 0 <= gap < distance:
            ahead.append((gap, other))
    ahead.sort(key=_furthest_first)
    return ahead


def _furthest_first(entry: tuple[i64, Box]) -> int:
    return -int(entry[0])


def _stops(solid: Box, other: Box, face: i64) -> bool:
    """Whether the side of `solid` that points this way blocks the other."""
    if not solid.solid or not other.mask & solid.layer or other.embedded:
        return False
    if solid.face == NOWHERE:
        return True
    return solid.face == face and not any(d.edge.piece.source is solid.source for d in other.dropping)


def _push_all(
    space: Space, box: Box, direction: i64, distance: i64, ahead: list[tuple[i64, Box]], when: Span
) -> None:
    # One push can move others in the list, so each gap is brought up to date.
    starts = [front(other, direction) for _, other in ahead]
    for number, (gap, other) in enumerate(ahead):
        needed = distance - gap - (front(other, direction) - starts[number])
        if needed > 0 and _stops(box, other, direction) and can_push(box, other):
            other.forced = True
            _drag(space, other, direction, needed, when)
            other.forced = False
            space.pressed.append((other, int(direction ^ 2)))


def _went_too_far(direction: i64, room: i64, ahead: list[tuple[i64, Box]], starts: list[i64]) -> bool:
    """Whether any was pushed further than the box is going to come."""
    for number, (gap, other) in enumerate(ahead):
        went = front(other, direction) - starts[number]
        if went and gap + went > room:
            return True
    return False


def _room(space: Space, box: Box, direction: i64, distance: i64) -> i64:
    """How far the box can go now. Those that stand in its way are being squished."""
    firm = [
        (gap, other)
        for gap, other in _bodies_ahead(space, box, direction, distance)
        if box.face == NOWHERE or _stops(other, box, direction ^ 2)  # a one-way passes what it cannot push
    ]
    if not firm:
        return distance
    room = firm[-1][0]
    for gap, other in firm:
        if gap == room and box.face == NOWHERE and _stops(box, other, direction):
            space.squished.append((other, box, int(direction)))
    return room


def _drag(space: Space, box: Box, direction: i64, distance: i64, when: Span) -> None:
    """Push or carry a body, by its own rules of motion."""
    if space.depth >= LONGEST_CHAIN:
        return
    space.journal.append(Moved(box))
    start, kept, dropping = front(box, direction), space.kept, box.dropping
    move_box(space, box, step_x(direction) * distance, step_y(direction) * distance, True, True, when)
    file_body(space, box)
    space.kept, box.dropping = kept, dropping
    went = front(box, direction) - start
    box.owed_x -= step_x(direction) * went
    box.owed_y -= step_y(direction) * went
    if went < distance:
        space.pressed.append((box, int(direction)))


def _carry_riders(space: Space, box: Box, direction: i64, distance: i64, when: Span) -> None:
    # The foremost goes first, out of the way of those behind.
    riders = [
        (_lead(space, rider, box, direction), rider)
        for rider in box.riders
        if rider.carrier is box and not rider.busy
    ]
    riders.sort(key=_furthest_first)
    for _, rider in riders:
        if not rider.alive or rider.embedded:
            continue
        space.journal.append(Moved(rider))
        rider.owed_x += step_x(direction) * distance
        rider.owed_y += step_y(direction) * distance
        if _owed(rider, direction) > 0:
            _drag(space, rider, direction, _owed(rider, direction), when)
        if _owed(rider, direction) > 0 and direction != rider.down and not _stands_on(space, rider, box):
            rider.carrier = None  # scraped off


def _lead(space: Space, rider: Box, box: Box, direction: i64) -> i64:
    """How far the rider's front is ahead of its carrier's back, whichever side of a seam each is on."""
    lead = front(rider, direction) + front(box, direction ^ 2)
    period = space.grid.y.period if direction & 1 else space.grid.x.period
    return lead % period if period else lead


def _owed(box: Box, direction: i64) -> i64:
    return box.owed_x * step_x(direction) + box.owed_y * step_y(direction)


def _stands_on(space: Space, rider: Box, box: Box) -> bool:
    if rider.down == NOWHERE or not touches(space, rider, rider.down):
        return False
    return any(
        touch.edge.piece.source is box.source for touch in space.touches[space.kept : space.touch_count]
    )


def catch_up(space: Space, rider: Box) -> None:
    """Finish carrying a rider that was held back by another solid, which may since have moved too."""
    if rider.carrier is None or rider.down == NOWHERE or not rider.alive or rider.embedded:
        return
    across = (rider.down & 1) ^ 1
    for direction in (across, across + 2, rider.down):
        if _owed(rider, direction) > 0 and (
            direction == rider.down or _stands_on(space, rider, rider.carrier)
        ):
            _drag(space, rider, direction, _owed(rider, direction), (0.0, 1.0))


def find_riders(space: Space, box: Box) -> None:
    """Find the bodies whose floor is this solid."""
    for other in boxes_of(_bodies_near(space, box, 0, 0, 0)):
        if other.carrier is None and other.mask & box.layer and not other.embedded:
            floor = floor_under(space, other)
            if floor is not None and floor.edge.piece.source is box.source:
                other.carrier = box
                other.owed_x = other.owed_y = 0
                box.riders.append(other)


def forget_riders(box: Box) -> None:
    for rider in box.riders:
        rider.carrier = None
    box.riders.clear()


def undo(space: Space, mark: int) -> None:
    """Put back all that was moved since the journal had this length."""
    while len(space.journal) > mark:
        moved = space.journal.pop()
        box = moved.box
        box.x, box.y, box.path_count = moved.x, moved.y, moved.path_count
        box.owed_x, box.owed_y, box.carrier, box.dropping = (
            moved.owed_x,
            moved.owed_y,
            moved.carrier,
            moved.dropping,
        )
        file_body(space, box)
