"""One body's move through what stands still: cut into legs, each taken an axis at a time."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.collision.gather import gather_obstacles
from surefoot.core.collision.overlap import is_within_walls
from surefoot.core.collision.surfaces import normal
from surefoot.core.collision.sweep import sweep
from surefoot.core.geometry.grid import Axis
from surefoot.core.geometry.units import NOWHERE, heading, share
from surefoot.core.movement.straight import go_straight
from surefoot.core.movement.walk import slide, walk
from surefoot.core.state.box import Box
from surefoot.core.state.path import advance, path_start, shift, trace
from surefoot.core.state.space import Space, keep_touches

# A move that has been blocked for this many legs takes all the rest as one, so that sliding along an endless
# wall ends quickly.
MOST_BLOCKED_LEGS: Final = 256


def travel(
    space: Space, box: Box, dx: i64, dy: i64, sliding: bool, snap: bool, start: float, end: float
) -> i64:
    """Move the box in a part of the tick, and return its stops. What blocks it is kept in `space.touches`."""
    if not sliding:
        stops = _take_straight_leg(space, box, dx, dy, start, end)
    elif 2 * abs(dx) <= space.tile or 2 * abs(dy) <= space.tile:
        stops = _take_leg(space, box, dx, dy, snap, start, end)
    else:
        stops = _take_legs(space, box, dx, dy, snap, start, end)
    if box.dropping and box.down != NOWHERE:
        fall = dy if box.down & 1 else dx
        if stops >> box.down & 1 or (fall and heading(box.down & 1, fall) != box.down):
            box.dropping = ()
    return stops


def _take_legs(space: Space, box: Box, dx: i64, dy: i64, snap: bool, start: float, end: float) -> i64:
    """A leg strays from the line by less than its shorter side, which is at most half a tile."""
    legs = -(-2 * min(abs(dx), abs(dy)) // space.tile)
    leg_time = (end - start) / float(legs)
    done: i64 = 0
    blocked: i64 = 0
    batch: i64 = 1
    stops: i64 = 0
    begins = box.path_count
    while done < legs:
        batch = min(batch, legs - done) if blocked < MOST_BLOCKED_LEGS else legs - done
        leg_x = share(dx, done + batch, legs) - share(dx, done, legs)
        leg_y = share(dy, done + batch, legs) - share(dy, done, legs)
        leg_start, leg_end = start + leg_time * float(done), start + leg_time * float(done + batch)
        if legs > 16 and _is_void(space, box, leg_x, leg_y):
            first = box.path_count
            shift(box, leg_x, leg_y)
            _time_path(box, first, 0, abs(leg_x), leg_start, leg_end)
            done += batch
            batch *= 2
        elif batch > 1 and blocked < MOST_BLOCKED_LEGS:
            batch //= 2
        else:
            x, y, kept = box.x, box.y, space.kept
            stops |= _take_leg(space, box, leg_x, leg_y, snap, leg_start, leg_end)
            if box.x == x and box.y == y:
                break
            if space.kept > kept:
                blocked += 1
            done += batch
    if not blocked and box.path_count > begins + 1:
        _keep_to_line(box, begins, dx, dy, start, end)
    return stops


def _keep_to_line(box: Box, first: i64, dx: i64, dy: i64, start: float, end: float) -> None:
    """Legs are rounded. If nothing turned them aside, the body was on its true line at every moment."""
    segments = box.path[first : box.path_count]
    if sum([abs(it.dx) for it in segments]) != abs(dx) or sum([abs(it.dy) for it in segments]) != abs(dy):
        return
    x, y = path_start(box, first)
    if box.x - x != dx or box.y - y != dy:
        return
    if not any(it.dx and it.dy for it in segments):
        gone = [0, 0]
        for segment in segments:
            axis, length = (0, abs(dx)) if segment.dx else (1, abs(dy))
            segment.start = start + (end - start) * (float(gone[axis]) / float(length))
            gone[axis] += abs(segment.dx + segment.dy)
            segment.end = start + (end - start) * (float(gone[axis]) / float(length))
    elif box.down == NOWHERE and not box.blocks:
        box.path_count = first
        segment = trace(box, dx, dy)
        segment.start, segment.end = start, end


def _is_void(space: Space, box: Box, dx: i64, dy: i64) -> bool:
    """Whether the move is outside the level and near nothing, so that many legs can be taken at once."""
    left, top = box.x + min(dx, 0) - 1, box.y + min(dy, 0) - 1
    right, bottom = box.x + box.width + max(dx, 0) + 1, box.y + box.height + max(dy, 0) + 1
    if space.has_level and _reaches(space.grid.x, left, right) and _reaches(space.grid.y, top, bottom):
        return False
    near = gather_obstacles(space, box, left, top, right, bottom)
    return near.count == 0 and is_within_walls(space, box, box.x + dx, box.y + dy)


def _reaches(axis: Axis, low: i64, high: i64) -> bool:
    return axis.period != 0 or (low <= axis.end and high >= axis.start)


def _take_leg(space: Space, box: Box, dx: i64, dy: i64, snap: bool, start: float, end: float) -> i64:
    down = box.down
    if down == NOWHERE:
        return _take_top_down_leg(space, box, dx, dy, start, end)
    stops: i64 = 0
    axis = down & 1
    across, along = (dx, dy) if axis else (dy, dx)
    if across:
        first = box.path_count
        follow = snap and (not along or heading(axis, along) == down)
        stops = walk(space, box, heading(axis ^ 1, across), abs(across), follow)
        if box.tracing:
            if box.path_count > first + 1 and not box.blocks:
                _join_if_level(box, first, axis)
            _time_path(box, first, axis ^ 1, abs(across), start, end)
    if along:
        stops |= _slide_on(space, box, axis, along, start, end)
    return stops


def _join_if_level(box: Box, first: i64, up_axis: i64) -> None:
    """Make one segment of a level walk, as a lane does, so that the two round alike to the last bit."""
    dx: i64 = 0
    dy: i64 = 0
    for number in range(first, box.path_count):
        dx += box.path[number].dx
        dy += box.path[number].dy
        if dy if up_axis else dx:
            return
    box.path[first].dx, box.path[first].dy = dx, dy
    box.path_count = first + 1


def _slide_on(space: Space, box: Box, axis: i64, amount: i64, start: float, end: float) -> i64:
    first = box.path_count
    stops = slide(space, box, heading(axis, amount), abs(amount))
    if box.tracing:
        _time_path(box, first, axis, abs(amount), start, end)
    return stops


def _take_top_down_leg(space: Space, box: Box, dx: i64, dy: i64, start: float, end: float) -> i64:
    """With no floor, neither axis comes first: go straight, then slide on the axis that is less opposed."""
    axis: i64 = 0 if dx else 1
    if dx and dy:
        x, y, kept = box.x, box.y, space.kept
        _take_straight_leg(space, box, dx, dy, start, end)
        if space.kept == kept:
            return 0
        start += (end - start) * float(abs(box.x - x) + abs(box.y - y)) / float(abs(dx) + abs(dy))
        dx, dy = dx - (box.x - x), dy - (box.y - y)
        against_x = against_y = 0.0
        for number in range(kept, space.kept):
            normal_x, normal_y = normal(space.touches[number])
            against_x = max(against_x, -normal_x * float(dx))
            against_y = max(against_y, -normal_y * float(dy))
        if against_x == against_y and abs(dx) == abs(dy):
            return 1 << heading(0, dx) | 1 << heading(1, dy)
        axis = 0 if against_x < against_y or (against_x == against_y and abs(dx) > abs(dy)) else 1
    first, second = (dy, dx) if axis else (dx, dy)
    stops: i64 = 0
    if first:
        stops = _slide_on(space, box, axis, first, start, end)
    if second:
        stops |= _slide_on(space, box, axis ^ 1, second, start, end)
    return stops


def _take_straight_leg(space: Space, box: Box, dx: i64, dy: i64, start: float, end: float) -> i64:
    first = box.path_count
    axis: i64 = 0 if abs(dx) >= abs(dy) else 1
    amount = dy if axis else dx
    stops: i64 = 0
    if dx and dy:
        go_straight(space, box, dx, dy)
    elif amount:
        gap = sweep(space, box, heading(axis, amount), abs(amount))
        advance(box, heading(axis, amount), gap)
        if gap < abs(amount):
            keep_touches(space)
            stops = 1 << heading(axis, amount)
    _time_path(box, first, axis, abs(amount), start, end)
    return stops


def _time_path(box: Box, first: i64, axis: i64, distance: i64, start: float, end: float) -> None:
    """Time the newest segments as if the body went at a steady speed along the axis until it was stopped."""
    gone: i64 = 0
    time = start
    for number in range(first, box.path_count):
        segment = box.path[number]
        gone += abs(segment.dy if axis else segment.dx)
        segment.start = time
        time = end if gone >= distance else start + (end - start) * (float(gone) / float(distance))
        segment.end = time
