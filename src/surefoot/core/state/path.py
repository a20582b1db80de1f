"""The path that a box takes in one move or tick, from which its contacts are worked out."""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.state.box import Box, Segment


def shift(box: Box, dx: i64, dy: i64) -> None:
    box.x += dx
    box.y += dy
    if box.tracing:
        trace(box, dx, dy)


def advance(box: Box, direction: i64, distance: i64) -> None:
    if direction & 2:
        distance = -distance
    if distance and direction & 1:
        shift(box, 0, distance)
    elif distance:
        shift(box, distance, 0)


def trace(box: Box, dx: i64, dy: i64) -> Segment:
    if box.path_count == len(box.path):
        box.path = box.path or []
        box.path.append(Segment())
    segment = box.path[box.path_count]
    box.path_count += 1
    segment.dx = dx
    segment.dy = dy
    segment.start, segment.end = 0.0, 1.0
    segment.call = box.calls
    return segment


def copy_path(box: Box, follower: Box, first: i64) -> None:
    """Add a body's path, from one segment on, to that of another."""
    follower.calls = box.calls
    for number in range(first, box.path_count):
        segment = box.path[number]
        twin = trace(follower, segment.dx, segment.dy)
        twin.start, twin.end, twin.call = segment.start, segment.end, segment.call


def clear_path(box: Box) -> None:
    box.path_count = box.path_sensed = box.path_filed = 0


def note_speed(box: Box) -> None:
    """Meetings are worked out at the end of the tick, but report the speed before any impact in it."""
    if not box.speed_noted:
        box.speed_noted, box.noted_vx, box.noted_vy = True, box.vx, box.vy


def path_start(box: Box, first: i64) -> tuple[i64, i64]:
    """Where it was before a segment of its path, on the lap where it is now."""
    x, y = box.x, box.y
    for number in range(first, box.path_count):
        segment = box.path[number]
        x -= segment.dx
        y -= segment.dy
    return x, y
