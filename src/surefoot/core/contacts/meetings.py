"""Find the bodies that have been in one place at one moment, by comparing their paths in time."""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.collision.gather import laps
from surefoot.core.collision.ghosts import is_on_way
from surefoot.core.collision.neighbours import bodies_near
from surefoot.core.contacts.enter_exit import faces_up, is_above, log_in_order, overlap_contact, stale_exit
from surefoot.core.contacts.paths import place_at, time_together
from surefoot.core.geometry.spatial_hash import are_related
from surefoot.core.geometry.units import NOWHERE
from surefoot.core.state.box import Box, ContactData
from surefoot.core.state.path import path_start
from surefoot.core.state.sides import are_strangers
from surefoot.core.state.space import ENTRY, EXIT, EXIT_AT_ONCE, Event, Space


def is_passed_by(space: Space, other: Box, box: Box) -> bool:
    """Whether one that is near now touches the bounds of the body's path, which must have been filed."""
    return is_on_way(space, other, box) and _can_meet(box, other) and are_related(box.filed, other.filed)


def _can_meet(box: Box, other: Box) -> bool:
    """One that was removed in this tick is still filed, if it had moved."""
    return (other.alive or other.filed.shift != 0) and not are_strangers(box, other)


def sense_bodies(space: Space, box: Box) -> None:
    """Log the body's `enter` and `exit` with others. Every path must have been filed.

    The bodies near it and those in `box.met` are both in the order added, so one pass compares them.
    """
    met, events = box.met, space.events
    place: i64 = 0
    count: i64 = len(met)
    left, top, right, bottom = box.left, box.top, box.right, box.bottom
    wraps, is_settled = space.wraps, _is_settled(space, box)
    box.sensed_at = space.jumps
    for other in bodies_near(space, box):
        # One test of the signs of four gaps, which a processor mispredicts less than it would four tests.
        if (right - other.left) | (other.right - left) | (bottom - other.top) | (other.bottom - top) < 0:
            if not wraps:
                continue
        stays = (
            place < count and met[place] is other and _overlap(box, other, box.x - other.x, box.y - other.y)
        )
        if not (stays and is_settled) and not (other.layer & box.senses and _can_meet(box, other)):
            continue
        if stays:
            place += 1
        else:
            place = _revise(space, box, other, place, events)
            met = box.met
            count = len(met)
    for _ in range(place, count):
        _lose(space, box, met.pop(place), events)
    if events:
        log_in_order(space, events)


def sense_passer(space: Space, box: Box, passer: Box, x: i64, y: i64) -> None:
    """As `sense_bodies`, when only one other has just moved, from (x, y)."""
    stays = _overlap(box, passer, box.x - passer.x, box.y - passer.y) and _overlap(
        box, passer, box.x - x, box.y - y
    )
    if not (stays and _is_settled(space, box) and not space.wraps) and is_passed_by(space, box, passer):
        sense_bodies(space, box)


def _is_settled(space: Space, box: Box) -> bool:
    """Whether nothing but moves, which bring meetings up to date, has happened to any body since it last sensed."""
    return box.sensed_at == space.jumps and space.caching


def _revise(space: Space, box: Box, other: Box, place: i64, events: list[Event]) -> i64:
    """Bring `box.met` up to date from `place` as far as the other body. Returns the place after it."""
    met = box.met
    while place < len(met) and met[place].number < other.number:
        _lose(space, box, met.pop(place), events)
    known = place < len(met) and met[place] is other
    if sense_pair(space, box, other, known, events):
        if not known:
            box.met = met or []
            box.met.insert(place, other)
        return place + 1
    if known:
        met.pop(place)
    return place


def stop_sensing(space: Space, box: Box) -> None:
    """Log an `exit` from all that a body was in, now that it senses nothing."""
    events: list[Event] = [(0.0, EXIT, stale_exit(space, box, it.source, 0, 0)) for it in box.met if it.alive]
    box.met.clear()
    log_in_order(space, events)


def _overlap(box: Box, other: Box, x: i64, y: i64) -> bool:
    return -box.width < x < other.width and -box.height < y < other.height


def _lose(space: Space, box: Box, other: Box, events: list[Event]) -> None:
    if other.alive:
        events.append((0.0, EXIT, stale_exit(space, box, other.source, 0, 0)))


def sense_pair(space: Space, box: Box, other: Box, known: bool, events: list[Event]) -> bool:
    """Add the pair's events, and return whether they end up overlapping."""
    index = space.bodies
    first_x, end_x = laps(other.left, other.right, box.left, box.right, index.period_x)
    first_y, end_y = laps(other.top, other.bottom, box.top, box.bottom, index.period_y)
    ends_inside = False
    entry: ContactData | None = None
    leaving: ContactData | None = None
    entered, parted = 2.0, -1.0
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
            if not inside and end > parted:
                parted, leaving = end, _contact(space, "exit", box, other, x, y, end)

    if entry is not None:
        events.append((entered, ENTRY, entry))
    if not ends_inside and (other.alive or not known):
        if leaving is not None:
            events.append((parted, EXIT_AT_ONCE if parted == entered else EXIT, leaving))
        elif known:
            _lose(space, box, other, events)
    return ends_inside


def _could_pass_through(box: Box, other: Box, x: i64, y: i64) -> bool:
    """Whether two that end apart might have overlapped on the way."""
    if not box.path_count and not other.path_count:
        return False
    if not box.solid and not other.solid:
        return True
    return not (_keeps_out(box, other, False, x, y) or _keeps_out(box, other, True, x, y))


def _keeps_out(box: Box, other: Box, other_blocks: bool, x: i64, y: i64) -> bool:
    blocker = other if other_blocks else box
    blocked = box if other_blocks else other
    if not (blocker.solid and blocked.mask & blocker.layer):
        return False
    # Bodies move in turn, so in time a pushed or carried one can seem to be inside its mover.
    carrier = blocked.carrier
    if blocker.face == NOWHERE or (carrier is not None and carrier.whole == blocker.whole):
        return True
    flush = -box.width <= x <= other.width and -box.height <= y <= other.height
    return flush and _began_in_front(box, other, x, y, blocker.face if other_blocks else blocker.face ^ 2)


def _start_apart(box: Box, other: Box, x: i64, y: i64) -> tuple[i64, i64]:
    """Where the box began, from where the other's top left did. It ends at (x, y) from that."""
    start_x, start_y = path_start(box, 0)
    other_x, other_y = path_start(other, 0)
    return x + start_x - box.x - (other_x - other.x), y + start_y - box.y - (other_y - other.y)


def _began_in_front(box: Box, other: Box, x: i64, y: i64, side: i64) -> bool:
    """Whether the box began wholly beyond one side of the other."""
    x, y = _start_apart(box, other, x, y)
    if side & 1:
        return y + box.height <= 0 if side & 2 else y >= other.height
    return x + box.width <= 0 if side & 2 else x >= other.width


def _contact(space: Space, kind: str, box: Box, other: Box, x: i64, y: i64, time: float) -> ContactData:
    my_x, my_y = place_at(box, time)
    their_x, their_y = place_at(other, time)
    piece = other.piece
    piece_x, piece_y = float(box.x - x) + their_x, float(box.y - y) + their_y
    contact = overlap_contact(
        space, kind, box, float(box.x) + my_x, float(box.y) + my_y, piece, piece_x, piece_y
    )
    if box.speed_noted:
        contact._vx, contact._vy = box.noted_vx, box.noted_vy
    if kind == "enter":
        x, y = _start_apart(box, other, x, y)
        contact._from_above = is_above(box, x, y, piece) or (time > 0.0 and faces_up(box, contact))
    return contact
