"""Remember how far a walking body is sure to meet nothing new, so that its next ticks need no sweeps.

A lane is found with the ordinary primitives, and holds only where they would give the very same result: on one
material, along one straight stretch of floor, among terrain that has not changed. It is a cache, so anything that
changes the body closes it and snapshots leave it out.
"""

from __future__ import annotations

import math
from typing import Final

from mypy_extensions import i64

from surefoot.core.box import NO_LANE, Box, front, trace
from surefoot.core.glide import can_glide, corner, edge_left, stride
from surefoot.core.index import file
from surefoot.core.overlap import fits, height_over
from surefoot.core.space import Space, Touch
from surefoot.core.sweep import sweep, touches
from surefoot.core.units import NOWHERE, step_x, step_y, to_units
from surefoot.core.walk import footing

LANE_CELLS: Final = 8  # how far ahead to look on the flat
LEAST_PRESS: Final = 0.002  # px a tick; less gravity than this might round to no fall at all
STEADY_TICKS: Final = 1  # of plain walking before looking, so that a restless body does not pay for lanes


def follow_lane(space: Space, box: Box, dt: float) -> bool:
    """Take the body's tick along its lane, if it only walks, and gravity holds it to the floor."""
    direction = box.lane_direction
    speed, falling = (box.vy, box.vx) if direction & 1 else (box.vx, box.vy)
    across = (-speed if direction & 2 else speed) * dt
    if falling or space.solids or not 0.0 <= across < 1024.0:
        return False
    if space.gravity * box.gravity_scale * dt * dt < LEAST_PRESS or box.max_fall * dt < LEAST_PRESS:
        return False
    distance = to_units(across)
    if distance > box.lane_room:
        return False
    if distance:
        box.lane_room -= distance
        slope = box.lane_slope
        if slope is None:
            signed = -distance if direction & 2 else distance
            dy = signed * (direction & 1)
            dx = signed - dy
        else:
            dx, dy = stride(box, slope, direction, distance)
        box.presence.x = box.x = box.x + dx
        box.presence.y = box.y = box.y + dy
        if space.sensing:
            box.calls += 1
            segment = trace(box, dx, dy)
            segment.start, segment.end = 0.0, 1.0
    return True


def open_lane(space: Space, box: Box, across: float) -> None:
    """Look ahead of a body whose tick has ended with nothing but the floor in its way."""
    if (
        space.solids
        or box.restitution
        or box.dropping
        or len(box.held) != 1
        or not touches(space, box, box.down)
    ):
        return
    key: i64 = box.held[0]
    tile = space.touches[space.kept].edge.piece.source.tile
    if tile.conveyor or tile.spring_height or not _all_of(space, key >> 2):
        return
    axis = (box.down & 1) ^ 1
    direction = axis + 2 if across < 0.0 else axis
    reach, guide = footing(space, box, direction)
    if not reach:
        return
    slope = None if guide is None else _copy(guide)
    room = (
        _flat_room(space, box, direction, key >> 2)
        if slope is None
        else _slope_room(space, box, direction, slope)
    )
    box.lane_room = max(room, 0)
    box.lane_direction = direction
    box.lane_slope = slope
    box.lane_revision = space.revision if room >= 0 else NO_LANE
    if slope is None and room > space.tile and not space.sensing:
        _file_lane(space, box)


def _file_lane(space: Space, box: Box) -> None:
    """Where nothing is sensed, a body that is filed along its whole lane has nothing to report until its end."""
    dx, dy = step_x(box.lane_direction) * box.lane_room, step_y(box.lane_direction) * box.lane_room
    left, top, right, bottom = box.x + min(dx, 0), box.y + min(dy, 0), box.x + max(dx, 0), box.y + max(dy, 0)
    across, down = space.grid.x, space.grid.y
    if across.start <= left and right < across.end and down.start <= top and bottom < down.end:
        file(space.bodies, box.presence, left, top, right + box.width, bottom + box.height)
        box.lane_is_filed = True


def _all_of(space: Space, material: i64) -> bool:
    for number in range(space.kept, space.touch_count):
        if space.touches[number].edge.piece.source.material != material:
            return False
    return True


def _copy(guide: Touch) -> Touch:
    slope = Touch(guide.edge)
    slope.x, slope.y = guide.x, guide.y
    return slope


def _flat_room(space: Space, box: Box, direction: i64, material: i64) -> i64:
    """Up to a unit short of a wall, of the end of the floor, or of floor that is made of something else."""
    free = sweep(space, box, direction, LANE_CELLS * space.tile)
    lead, back = front(box, direction), -front(box, direction ^ 2)
    # Stretched over the whole lane, the box touches all the floor that it will.
    x, y, width, height = box.x, box.y, box.width, box.height
    _stretch(box, direction, free)
    touches(space, box, box.down)
    box.x, box.y, box.width, box.height = x, y, width, height

    held_to = lead - 1  # the floor is unbroken from under the body to here
    room, supported, growing = free - 1, False, True
    while growing:
        growing = False
        # Cells come in the order of the grid, so this takes them nearest first, and one pass is usually enough.
        for count in range(space.touch_count - space.kept):
            touch = space.touches[space.touch_count - 1 - count if direction & 2 else space.kept + count]
            near, far = (-touch.high, -touch.low) if direction & 2 else (touch.low, touch.high)
            if touch.tilted or touch.edge.piece.source.material != material:
                if near > back:
                    room = min(room, near - lead - 1 - _run_of_a_unit(touch, direction))
            elif near <= max(held_to, lead - 1) and (far > held_to or not supported):
                held_to, supported, growing = far, True, True
    return min(room, held_to - back - 1) if supported else -1


def _run_of_a_unit(touch: Touch, direction: i64) -> i64:
    """A gentle slope is under a unit below the box, and so touches it, for this far before it blocks."""
    edge = touch.edge
    if not touch.tilted:
        return 0
    width, height = edge.right - edge.left, edge.bottom - edge.top
    return (height // width if direction & 1 else width // height) + 1


def _slope_room(space: Space, box: Box, direction: i64, slope: Touch) -> i64:
    """The places on a slope are rounded, so they are known to be free only between two that are exactly on it."""
    edge = slope.edge
    run, rise = edge.right - edge.left, edge.bottom - edge.top
    if direction & 1:
        run, rise = rise, run
    period: i64 = 1 if run == rise else run // math.gcd(int(run), int(rise))
    x, y = corner(box, slope)
    if height_over(edge, x, y) != 0.0:
        return -1
    # One unit taller, the box covers every place that is rounded up from the line.
    x, y, width, height = box.x, box.y, box.width, box.height
    _stretch(box, box.down ^ 2, 1)
    limit = min(edge_left(box, slope, direction), 2 * space.tile) // period * period
    clear = limit > 0 and fits(space, box, box.x, box.y) and can_glide(space, box, slope, direction, limit)
    box.x, box.y, box.width, box.height = x, y, width, height
    for number in range(space.found.count):
        piece = space.found.items[number].piece
        if piece.face != NOWHERE or piece.source.material != edge.piece.source.material:
            return -1
    return limit - 1 if clear else -1


def _stretch(box: Box, direction: i64, distance: i64) -> None:
    if direction & 1:
        box.height += distance
        box.y -= distance * (direction >> 1)
    else:
        box.width += distance
        box.x -= distance * (direction >> 1)
