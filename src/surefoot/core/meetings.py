"""Find the bodies that have been in one place at one moment, by comparing their paths in time."""

from __future__ import annotations

from bisect import bisect_right
from typing import Final, final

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
from surefoot.core.units import NOWHERE

# Units. Places within a tick are floats; this keeps their rounding from making a touch into an overlap.
GRAZE: Final = 0.5


@final
class Timeline:
    """Where a body was at each moment when its speed changed, relative to where it ended."""

    def __init__(self, box: Box) -> None:
        segments = box.path[: box.path_count]
        self.times: list[float] = sorted({0.0, 1.0, *[s.start for s in segments], *[s.end for s in segments]})
        self.xs: list[float] = []
        self.ys: list[float] = []
        for time in self.times:
            x = y = 0.0
            for segment in segments:
                if time < segment.end or time == 0.0:
                    to_go = (
                        1.0 if time <= segment.start else (segment.end - time) / (segment.end - segment.start)
                    )
                    x -= float(segment.dx) * to_go
                    y -= float(segment.dy) * to_go
            self.xs.append(x)
            self.ys.append(y)

    def at(self, time: float) -> tuple[float, float]:
        after = min(bisect_right(self.times, time), len(self.times) - 1)
        before = after - 1
        part = (time - self.times[before]) / (self.times[after] - self.times[before])
        x, y = self.xs[before], self.ys[before]
        return x + (self.xs[after] - x) * part, y + (self.ys[after] - y) * part


def take_in_turn(box: Box) -> None:
    """Give each segment a time of its own: when nothing else moves, the path taken is all that counts."""
    count = float(box.path_count)
    for number in range(box.path_count):
        segment = box.path[number]
        segment.start, segment.end = float(number) / count, float(number + 1) / count


def file_path(space: Space, box: Box) -> None:
    """File the body under the bounds of its whole path, so that those it has passed can find it."""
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


def sense_bodies(space: Space, box: Box, timelines: dict[Box, Timeline]) -> None:
    """Log the body's `enter` and `exit` with others. Every path must have been filed."""
    here, index = box.presence, space.bodies
    search(index, here.left, here.top, here.right, here.bottom)
    if index.found_count <= 1 and not box.met:
        return
    space.round += 1
    events: list[Event] = []
    for number in range(index.found_count):
        other = index.found[number].piece.source.box
        if other is not None and other.layer & box.senses and not are_strangers(box, other):
            _sense_pair(space, box, other, timelines, events)

    number = len(box.met)
    while number:
        number -= 1
        overlap = box.met[number]
        if overlap.seen != space.round:
            box.met.pop(number)
            other = overlap.source.box
            if other is not None and other.alive and overlap.seen != -space.round:
                events.append((0.0, 0, stale_exit(box, overlap)))
    log_in_order(space, events)


def _sense_pair(
    space: Space, box: Box, other: Box, timelines: dict[Box, Timeline], events: list[Event]
) -> None:
    known = known_overlap(box.met, other.source, 0, 0)
    here, there, index = box.presence, other.presence, space.bodies
    first_x, end_x = laps(there.left, there.right, here.left, here.right, index.period_x)
    first_y, end_y = laps(there.top, there.bottom, here.top, here.bottom, index.period_y)
    ends_inside = False
    entry: Event | None = None
    leaving: Event | None = None
    for lap_y in range(first_y, end_y):
        for lap_x in range(first_x, end_x):
            # Where the box ends, from the other's top left.
            x, y = box.x - other.x - lap_x * index.period_x, box.y - other.y - lap_y * index.period_y
            inside = -box.width < x < other.width and -box.height < y < other.height
            if inside and known is not None:
                known.seen = space.round
                return
            if not inside and known is None and not _could_pass_through(box, other, x, y):
                continue
            mine, theirs = _timeline(box, timelines), _timeline(other, timelines)
            start, end = _time_together(box, other, mine, theirs, x, y)
            if start > end and not inside:
                continue
            start = min(start, 1.0)
            ends_inside = ends_inside or inside
            if known is None and (entry is None or start < entry[0]):
                entry = (start, 1, _contact(space, "enter", box, other, mine, theirs, x, y, start))
            if not inside and (leaving is None or end > leaving[0]):
                contact = _contact(space, "exit", box, other, mine, theirs, x, y, end)
                leaving = (end, 2 if end == start else 0, contact)

    if entry is not None:
        events.append(entry)
    if ends_inside:
        overlap = Overlap(other.source, 0, 0)
        overlap.seen = space.round
        box.met.append(overlap)
    elif leaving is not None and (known is None or other.alive):
        events.append(leaving)
        if known is not None:
            known.seen = -space.round  # gone, and already reported


def _could_pass_through(box: Box, other: Box, x: i64, y: i64) -> bool:
    """Whether two that end apart might have overlapped on the way."""
    if not box.path_count and not other.path_count:
        return False
    for blocker, blocked in ((box, other), (other, box)):
        if blocker.solid and blocked.mask & blocker.layer:
            # Bodies move in turn, so in time a pushed or carried one can seem to be inside its mover.
            flush = -box.width <= x <= other.width and -box.height <= y <= other.height
            if blocker.face == NOWHERE or flush or blocked.carrier is blocker:
                return False
    return True


def _timeline(box: Box, timelines: dict[Box, Timeline]) -> Timeline:
    timeline = timelines.get(box)
    if timeline is None:
        timeline = timelines[box] = Timeline(box)
    return timeline


def _time_together(
    box: Box, other: Box, mine: Timeline, theirs: Timeline, x: i64, y: i64
) -> tuple[float, float]:
    """The first and last moments at which the two overlap; the first is the greater if they never do."""
    first, last = 2.0, -1.0
    before = before_x = before_y = 0.0
    times = mine.times if mine.times == theirs.times else sorted({*mine.times, *theirs.times})
    for time in times:
        my_x, my_y = mine.at(time)
        their_x, their_y = theirs.at(time)
        now_x, now_y = float(x) + (my_x - their_x), float(y) + (my_y - their_y)
        if time > 0.0:
            start_x, end_x = _part_between(before_x, now_x, float(-box.width), float(other.width))
            start_y, end_y = _part_between(before_y, now_y, float(-box.height), float(other.height))
            start, end = max(start_x, start_y), min(end_x, end_y)
            if start <= end:
                first = min(first, before + (time - before) * start)
                last = before + (time - before) * end
        before, before_x, before_y = time, now_x, now_y
    return first, last


def _part_between(start: float, end: float, low: float, high: float) -> tuple[float, float]:
    """The part, from 0 to 1, of a steady change that lies between two bounds."""
    low, high = low + GRAZE, high - GRAZE
    if start == end:
        return (0.0, 1.0) if low <= start <= high else (1.0, 0.0)
    at_low, at_high = (low - start) / (end - start), (high - start) / (end - start)
    return max(0.0, min(at_low, at_high)), min(1.0, max(at_low, at_high))


def _contact(
    space: Space,
    kind: str,
    box: Box,
    other: Box,
    mine: Timeline,
    theirs: Timeline,
    x: i64,
    y: i64,
    time: float,
) -> Contact:
    my_x, my_y = mine.at(time)
    their_x, their_y = theirs.at(time)
    piece = other.presence.piece
    piece_x, piece_y = float(box.x - x) + their_x, float(box.y - y) + their_y
    contact = overlap_contact(
        space, kind, box, float(box.x) + my_x, float(box.y) + my_y, piece, piece_x, piece_y
    )
    if kind == "enter":
        start_x, start_y = path_start(box, 0)
        other_x, other_y = path_start(other, 0)
        x += start_x - box.x - (other_x - other.x)
        y += start_y - box.y - (other_y - other.y)
        contact._from_above = is_above(box, x, y, piece) or (time > 0.0 and faces_up(box, contact))
    return contact
