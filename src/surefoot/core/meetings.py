"""Find the bodies that have been in one place at one moment, by comparing their paths in time."""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.box import Box, Overlap, are_strangers, path_start
from surefoot.core.contact import Contact
from surefoot.core.crossing import (
    Event,
    faces_up,
    is_above,
    known_overlap,
    log_in_order,
    overlap_contact,
    stale_exit,
)
from surefoot.core.gather import laps
from surefoot.core.index import file, search
from surefoot.core.space import Space
from surefoot.core.timing import place_at, share_tick, time_together
from surefoot.core.units import NOWHERE


def file_path(space: Space, box: Box) -> None:
    """File the body under the bounds of its whole path, so that those it has passed can find it."""
    box.lane_is_filed = False
    left = right = x = box.x
    top = bottom = y = box.y
    number = box.path_count
    while number:
        number -= 1
        segment = box.path[number]
        x -= segment.dx
        y -= segment.dy
        left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    file(space.bodies, box.presence, left, top, right + box.width, bottom + box.height)


def neighbours(space: Space, box: Box) -> list[Box]:
    """The bodies whose filed bounds touch this one's."""
    here, index = box.presence, space.bodies
    search(index, here.left, here.top, here.right, here.bottom)
    found = [index.found[number].piece.source.box for number in range(index.found_count)]
    return [other for other in found if other is not None and not are_strangers(box, other)]


def sense_bodies(space: Space, box: Box, events: list[Event]) -> None:
    """Log the body's `enter` and `exit` with others. Every path must have been filed, and `events` be empty.

    The bodies found and those in `box.met` are both in the order added, so one pass compares them.
    """
    here, index, met = box.presence, space.bodies, box.met
    search(index, here.left, here.top, here.right, here.bottom)
    place: i64 = 0
    for number in range(index.found_count):
        fixture = index.found[number]
        if fixture is here or not fixture.piece.layer & box.senses:
            continue
        source = fixture.piece.source
        other = source.box
        if other is None or are_strangers(box, other):
            continue
        while place < len(met) and met[place].source.material > source.material:
            _lose(box, met.pop(place), events)
        known = place < len(met) and met[place].source is source
        if known and _overlap(box, other, box.x - other.x, box.y - other.y):
            place += 1
        elif _sense_pair(space, box, other, known, events):
            if not known:
                met.insert(place, Overlap(source, 0, 0))
            place += 1
        elif known:
            met.pop(place)
    while place < len(met):
        _lose(box, met.pop(place), events)
    if events:
        log_in_order(space, events)
        events.clear()


def sense_before_jump(space: Space, box: Box) -> None:
    """Log the meetings on a path that a teleport in mid-tick is about to erase."""
    share_tick(box)
    file_path(space, box)
    events: list[Event] = []
    for other in neighbours(space, box):
        for one, two in ((box, other), (other, box)):
            if one.senses & two.layer and known_overlap(one.met, two.source, 0, 0) is None:
                if _sense_pair(space, one, two, False, events):
                    events.append((1.0, 2, stale_exit(one, Overlap(two.source, 0, 0))))
    log_in_order(space, events)


def _overlap(box: Box, other: Box, x: i64, y: i64) -> bool:
    return -box.width < x < other.width and -box.height < y < other.height


def _lose(box: Box, overlap: Overlap, events: list[Event]) -> None:
    other = overlap.source.box
    if other is not None and other.alive:
        events.append((0.0, 0, stale_exit(box, overlap)))


def _sense_pair(space: Space, box: Box, other: Box, known: bool, events: list[Event]) -> bool:
    """Add the pair's events, and return whether they end up overlapping."""
    here, there, index = box.presence, other.presence, space.bodies
    first_x, end_x = laps(there.left, there.right, here.left, here.right, index.period_x)
    first_y, end_y = laps(there.top, there.bottom, here.top, here.bottom, index.period_y)
    ends_inside = False
    entry: Contact | None = None
    leaving: Contact | None = None
    entered, left = 2.0, -1.0
    for lap_y in range(first_y, end_y):
        for lap_x in range(first_x, end_x):
            # Where the box ends, from the other's top left.
            x, y = box.x - other.x - lap_x * index.period_x, box.y - other.y - lap_y * index.period_y
            inside = _overlap(box, other, x, y)
            if inside and known:
                return True
            if not inside and not known and not _could_pass_through(box, other, x, y):
                continue
            start, end = time_together(box, other, x, y)
            if start > end and not inside:
                continue
            start = min(start, 1.0)
            ends_inside = ends_inside or inside
            if not known and start < entered:
                entered, entry = start, _contact(space, "enter", box, other, x, y, start)
            if not inside and end > left:
                left, leaving = end, _contact(space, "exit", box, other, x, y, end)

    if entry is not None:
        events.append((entered, 1, entry))
    if not ends_inside and (other.alive or not known):
        if leaving is not None:
            events.append((left, 2 if left == entered else 0, leaving))
        elif known:
            _lose(box, Overlap(other.source, 0, 0), events)
    return ends_inside


def _could_pass_through(box: Box, other: Box, x: i64, y: i64) -> bool:
    """Whether two that end apart might have overlapped on the way."""
    if not box.path_count and not other.path_count:
        return False
    if not box.solid and not other.solid:
        return True
    for blocker, blocked in ((box, other), (other, box)):
        if blocker.solid and blocked.mask & blocker.layer:
            # Bodies move in turn, so in time a pushed or carried one can seem to be inside its mover.
            flush = -box.width <= x <= other.width and -box.height <= y <= other.height
            if blocker.face == NOWHERE or flush or blocked.carrier is blocker:
                return False
    return True


def _contact(space: Space, kind: str, box: Box, other: Box, x: i64, y: i64, time: float) -> Contact:
    my_x, my_y = place_at(box, time)
    their_x, their_y = place_at(other, time)
    piece = other.presence.piece
    piece_x, piece_y = float(box.x - x) + their_x, float(box.y - y) + their_y
    contact = overlap_contact(
        space, kind, box, float(box.x) + my_x, float(box.y) + my_y, piece, piece_x, piece_y
    )
    if box.speed_noted:
        contact._vx, contact._vy = box.noted_vx, box.noted_vy
    if kind == "enter":
        start_x, start_y = path_start(box, 0)
        other_x, other_y = path_start(other, 0)
        x += start_x - box.x - (other_x - other.x)
        y += start_y - box.y - (other_y - other.y)
        contact._from_above = is_above(box, x, y, piece) or (time > 0.0 and faces_up(box, contact))
    return contact
