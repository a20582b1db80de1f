"""Measure the lane ahead of a body. What is found is left in the body's `lane_` fields."""

from __future__ import annotations

import math
from typing import Final

from mypy_extensions import i64

from surefoot.core.collision.gather import gather
from surefoot.core.collision.invalidation import CELLS_KNOWN
from surefoot.core.collision.overlap import fits, height_over, is_within_walls
from surefoot.core.collision.sweep import sweep, touches
from surefoot.core.geometry.pieces import BLOCKS, TRIGGERS, can_move
from surefoot.core.geometry.units import NOWHERE, step_x, step_y, to_px, to_units
from surefoot.core.movement.slopes import can_follow_slope, corner, edge_left, gather_on_slope, slope_step
from surefoot.core.movement.walk import footing
from surefoot.core.state.box import Box
from surefoot.core.state.sides import front
from surefoot.core.state.space import Space
from surefoot.core.state.touch import Touch
from surefoot.model.constants import ALL

AIR_MOVES: Final = 24.0  # in the air, it looks as far as this many more such moves would go
LARGEST_IN_AIR: Final = 8  # cells, in width and height together; a larger body's sweeps cost less than a look


def is_quiet(space: Space, box: Box) -> bool:
    """Whether the body can go all along its lane with no zone, and without wrapping or being out."""
    # A unit more all round covers the rounding on a slope.
    left, right = box.lane_left - 1, box.lane_right + box.width + 1
    top, bottom = box.lane_top - 1, box.lane_bottom + box.height + 1
    across, down = space.grid.x, space.grid.y
    if space.has_level and (left < across.low or right > across.high or top < down.low or bottom > down.high):
        return False
    if space.has_zones:
        spots = gather(space, box, TRIGGERS, ALL, left, top, right, bottom)
        for number in range(spots.count):
            if spots.items[number].piece.source.zone is not None:
                return False
    return True


def _lay_lane(box: Box, dx: i64, dy: i64) -> None:
    box.lane_left, box.lane_right = box.x + min(dx, 0), box.x + max(dx, 0)
    box.lane_top, box.lane_bottom = box.y + min(dy, 0), box.y + max(dy, 0)


def find_air_lane(space: Space, box: Box, dx: float, dy: float) -> bool:
    """Find a rectangle, the way that the body is going, in which it cannot even touch anything."""
    if box.width + box.height > LARGEST_IN_AIR * space.tile:
        return False
    way_x, way_y = 0 if dx >= 0.0 else 2, 1 if dy >= 0.0 else 3
    return _find_air_towards(space, box, way_x, way_y, abs(dx), abs(dy))


def _find_air_towards(space: Space, box: Box, way_x: i64, way_y: i64, pace_x: float, pace_y: float) -> bool:
    room_x, room_y = _air_wanted(space, box, way_x, pace_x), _air_wanted(space, box, way_y, pace_y)
    far_x, far_y = box.x + step_x(way_x) * room_x, box.y + step_y(way_y) * room_y
    left, top = min(box.x, far_x) - 1, min(box.y, far_y) - 1
    right, bottom = max(box.x, far_x) + 1, max(box.y, far_y) + 1
    if not (is_within_walls(space, box, left, top) and is_within_walls(space, box, right, bottom)):
        return False
    spots = gather(space, box, BLOCKS, box.mask, left, top, right + box.width, bottom + box.height)
    for number in range(spots.count):
        spot = spots.items[number]
        piece = spot.piece
        gap_x = (-spot.x - piece.right if way_x & 2 else spot.x + piece.left) - front(box, way_x)
        gap_y = (-spot.y - piece.bottom if way_y & 2 else spot.y + piece.top) - front(box, way_y)
        if gap_x > room_x or gap_y > room_y:
            continue
        if gap_x <= 0 and gap_y <= 0:
            return False
        # Keep clear of the piece on the axis along which the body would come to it later.
        if gap_y <= 0 or (gap_x > 0 and float(gap_x) * pace_y > float(gap_y) * pace_x):
            room_x = gap_x - 1
        else:
            room_y = gap_y - 1
    _lay_lane(box, step_x(way_x) * room_x, step_y(way_y) * room_y)
    box.lane_direction, box.lane_slope = NOWHERE, None
    return True


def _air_wanted(space: Space, box: Box, direction: i64, pace: float) -> i64:
    most = CELLS_KNOWN * space.tile
    return most if direction == box.down else to_units(min(pace * AIR_MOVES, to_px(most)))


def find_floor_lane(space: Space, box: Box, dx: float, dy: float) -> bool:
    """Find how far the body can walk on, touching nothing but the floor that it holds."""
    key: i64 = box.hits[0]
    if key & 3 != box.down or not touches(space, box, box.down) or not _all_of(space, key >> 2):
        return False
    source = space.touches[space.kept].edge.piece.source
    if can_move(source) or source.tile.conveyor or source.tile.spring_height:
        return False
    axis = (box.down & 1) ^ 1
    direction = axis + 2 if (dy if axis else dx) < 0.0 else axis
    reach, guide = footing(space, box, direction)
    if not reach:
        return False
    if guide is None:
        room = _flat_room(space, box, direction, key >> 2)
        box.lane_slope = None
        far_x, far_y = step_x(direction) * room, step_y(direction) * room
    else:
        box.lane_slope = slope = _copy(guide)
        room = _exact_slope_room(space, box, direction, slope)
        far_x, far_y = slope_step(box, slope, direction, max(room, 0))
    _lay_lane(box, far_x, far_y)
    box.lane_direction, box.lane_floor = direction, source.tile
    return room >= 0 and max(abs(far_x), abs(far_y)) <= CELLS_KNOWN * space.tile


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
    free = sweep(space, box, direction, CELLS_KNOWN * space.tile)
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
                    room = min(room, near - lead - 1)
            elif near <= max(held_to, lead - 1) and (far > held_to or not supported):
                held_to, supported, growing = far, True, True
    room = min(room, held_to - back - 1) if supported else -1
    if space.has_slopes and room >= 0:
        room = _room_before_slopes(space, box, direction, room)
    box.lane_brink = held_to
    return room


def _room_before_slopes(space: Space, box: Box, direction: i64, room: i64) -> i64:
    """Stop short of having a corner over a slope that reaches the floor's level.

    The corner may touch it in passing, where the stretched box meets only its peak, or goes right through it.
    """
    down = box.down
    feet = front(box, down)
    level = -feet if down & 2 else feet
    low, high = (box.x, box.x + box.width) if down & 1 else (box.y, box.y + box.height)
    start, end = (low - room, high) if direction & 2 else (low, high + room)
    left, top, right, bottom = (start, level, end, level) if down & 1 else (level, start, level, end)
    spots = gather(space, box, BLOCKS, box.mask, left - 1, top - 1, right + 1, bottom + 1)
    for number in range(spots.count):
        spot = spots.items[number]
        offset, depth = (spot.x, spot.y) if down & 1 else (spot.y, spot.x)
        drop = feet + depth if down & 2 else feet - depth
        for facet in spot.piece.facets[down]:
            peak, foot = min(facet.at_low, facet.at_high), max(facet.at_low, facet.at_high)
            if peak < foot and peak <= drop <= foot:
                place = (low if facet.at_low == peak else high) - offset
                to_low, to_high = facet.low - place, facet.high - place
                to_start, to_end = (-to_high, -to_low) if direction & 2 else (to_low, to_high)
                if to_end >= 0:
                    room = min(room, to_start - 1)
    return room


def _exact_slope_room(space: Space, box: Box, direction: i64, slope: Touch) -> i64:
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
    clear = (
        limit > 0 and fits(space, box, box.x, box.y) and _is_plain_slope(space, box, direction, slope, limit)
    )
    box.x, box.y, box.width, box.height = x, y, width, height
    return limit - 1 if clear else -1


def _is_plain_slope(space: Space, box: Box, direction: i64, slope: Touch, distance: i64) -> bool:
    """Whether the box can follow it this far, passing near nothing that is one-way or made of something else."""
    near = gather_on_slope(space, box, slope, direction, distance)
    for number in range(near.count):
        piece = near.items[number].piece
        if piece.face != NOWHERE or piece.source.material != slope.edge.piece.source.material:
            return False
    return can_follow_slope(space, box, slope, direction, distance, near)


def _stretch(box: Box, direction: i64, distance: i64) -> None:
    if direction & 1:
        box.height += distance
        box.y -= distance * (direction >> 1)
    else:
        box.width += distance
        box.x -= distance * (direction >> 1)
