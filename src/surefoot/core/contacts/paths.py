"""Where bodies were at each moment of a tick, from their paths."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.state.box import Box, Segment

# Units. Places within a tick are floats; this keeps their rounding from making a touch into an overlap.
GRAZE: Final = 0.5


def place_at(box: Box, time: float) -> tuple[float, float]:
    """Where the body was at a time from 0 to 1, relative to where it ended."""
    x = y = 0.0
    if time == 1.0:
        return x, y
    for number in range(box.path_count):
        segment = box.path[number]
        if time < segment.end or time == 0.0:
            to_go = 1.0 if time <= segment.start else (segment.end - time) / (segment.end - segment.start)
            x -= float(segment.dx) * to_go
            y -= float(segment.dy) * to_go
    return x, y


def _next_change(box: Box, time: float) -> float:
    """The first later time at which the body's speed changes."""
    soonest = 1.0
    for number in range(box.path_count):
        segment = box.path[number]
        change = segment.start if segment.start > time else segment.end
        if time < change < soonest:
            soonest = change
    return soonest


def time_together(box: Box, other: Box, x: i64, y: i64) -> tuple[float, float]:
    """The first and last moments at which the two overlap; the first is the greater if they never do.

    (x, y) is where the box ends, from the other's top left.
    """
    first, last = 2.0, -1.0
    time = 0.0
    now_x, now_y = _apart(box, other, x, y, time)
    while time < 1.0:
        before, before_x, before_y = time, now_x, now_y
        time = min(_next_change(box, time), _next_change(other, time))
        now_x, now_y = _apart(box, other, x, y, time)
        start_x, end_x = _part_between(before_x, now_x, float(-box.width), float(other.width))
        start_y, end_y = _part_between(before_y, now_y, float(-box.height), float(other.height))
        start, end = max(start_x, start_y), min(end_x, end_y)
        if start <= end:
            first = min(first, before + (time - before) * start)
            last = before + (time - before) * end
    return first, last


def _apart(box: Box, other: Box, x: i64, y: i64, time: float) -> tuple[float, float]:
    my_x, my_y = place_at(box, time)
    their_x, their_y = place_at(other, time)
    return float(x) + (my_x - their_x), float(y) + (my_y - their_y)


def _part_between(start: float, end: float, low: float, high: float) -> tuple[float, float]:
    """The part, from 0 to 1, of a steady change that lies between two bounds."""
    low, high = low + GRAZE, high - GRAZE
    if start == end:
        return (0.0, 1.0) if low <= start <= high else (1.0, 0.0)
    at_low, at_high = (low - start) / (end - start), (high - start) / (end - start)
    return max(0.0, min(at_low, at_high)), min(1.0, max(at_low, at_high))


def take_in_turn(box: Box) -> None:
    """Give each segment a time of its own: when nothing else moves, the path taken is all that counts."""
    count = float(box.path_count)
    for number in range(box.path_count):
        segment = box.path[number]
        segment.start, segment.end = float(number) / count, float(number + 1) / count


def share_tick(box: Box) -> None:
    """Put the moves that a body made in one tick one after another in time, each for as long as it is long."""
    total = 0.0
    for number in range(box.path_count):
        total += _own_length(box.path[number])
    first: i64 = 0
    start = 0.0
    while first < box.path_count and total:
        call, end, length = box.path[first].call, first, 0.0
        while end < box.path_count and box.path[end].call == call:
            length += _own_length(box.path[end])
            end += 1
        for number in range(first, end if call else first):
            segment = box.path[number]
            segment.start = (start + length * segment.start) / total
            segment.end = (start + length * segment.end) / total
        first, start = end, start + length


def _own_length(segment: Segment) -> float:
    return float(abs(segment.dx) + abs(segment.dy)) if segment.call else 0.0
