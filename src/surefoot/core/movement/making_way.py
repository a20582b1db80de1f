"""Carry and push bodies out of the way of a shape that has taken a stride."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.collision.overlap import NOT_THERE, overlaps
from surefoot.core.collision.strides import (
    Near,
    Stride,
    began_over,
    bodies_by,
    is_cut,
    is_long,
    is_missed,
    offenders,
    twice_centre,
    way_past,
)
from surefoot.core.collision.sweep import sweep
from surefoot.core.geometry.pieces import FILLS, Edge, facing
from surefoot.core.geometry.poses import motion_at
from surefoot.core.geometry.units import DOWN, LEFT, NOWHERE, RIGHT, UP, heading, step_x, step_y, to_units
from surefoot.core.movement.ground import best_floor, floor_under
from surefoot.core.movement.journal import first_entries, undo
from surefoot.core.movement.pushing import drag, push
from surefoot.core.movement.riders import board, rides
from surefoot.core.movement.speeds import ROUNDING
from surefoot.core.state.box import Box, root_of
from surefoot.core.state.sides import leading_axis, up_side
from surefoot.core.state.space import Space
from surefoot.core.state.touch import Spot, touch_place

LEAST_FACING: Final = 0.2  # an edge pushes along an axis only if its normal has this much of it
LONGEST_PUSH: Final = 6  # times a stride's length: what an edge that faces so little can need
MOST_ROUNDS: Final = 8  # of pushes for one body, and of looking at all of them
FINE_STRIDES: Final = 64  # to a tile
UP_FIRST: Final = 0.6  # a slope that can be stood on lifts a body, even if aside is a little shorter


def riders_of(space: Space, stride: Stride) -> list[Near]:
    """Those that the shape carries, the foremost first. It must still be in its old pose."""
    riders: dict[Box, tuple[float, Near]] = {}
    for near in bodies_by(space, stride, space.tile):  # what has stuck in it may stand a little off
        box = near.box
        if _is_blocked(box, stride) and root_of(box) not in riders and rides(space, box, stride.source):
            _aim(space, stride, near)
            riders[root_of(box)] = -_lead(stride, near), near
    return [near for _, near in sorted(riders.values(), key=_first_of)]


def _is_blocked(box: Box, stride: Stride) -> bool:
    return box.mask & stride.source.tile.layer != 0 and not box.embedded


def _lead(stride: Stride, near: Near) -> float:
    """Measured from the shape's middle, which a mirror does not change."""
    old = stride.old
    x, y = twice_centre(near)
    x, y = x - old.left - old.right, y - old.top - old.bottom
    return float(near.dx) * float(x) + float(near.dy) * float(y)


def _first_of(entry: tuple[float, Near]) -> float:
    return entry[0]


def _aim(space: Space, stride: Stride, near: Near) -> None:
    """Work out how far a rider's point on the surface goes. If it lies flat, that point is the end which rises more."""
    box, old, new = near.box, stride.old.pose, stride.new.pose
    floor = floor_under(space, box) if box.grip is None else None
    if floor is None:
        twice_x, twice_y = twice_centre(near)
        dx, dy = motion_at(old, new, float(twice_x) * 0.5, float(twice_y) * 0.5)
    else:
        x, y = touch_place(floor)
        x, y = x - float(floor.x - old.x), y - float(floor.y - old.y)
        half = float(floor.high - floor.low) * 0.5
        half_x, half_y = (half, 0.0) if box.down & 1 else (0.0, half)
        dx, dy = motion_at(old, new, x - half_x, y - half_y)
        other_x, other_y = motion_at(old, new, x + half_x, y + half_y)
        if (other_x - dx) * float(step_x(box.down)) + (other_y - dy) * float(step_y(box.down)) < 0.0:
            dx, dy = other_x, other_y
    near.dx, near.dy = to_units(dx / 65536.0), to_units(dy / 65536.0)


def make_way(space: Space, stride: Stride, riders: list[Near]) -> bool:
    """Carry and push bodies, now that the shape is in its new pose. False if one cannot get clear, and is squished."""
    mark, source = len(space.journal), stride.source
    source.passing = True
    for rider in riders:
        _carry(space, rider)
    is_clear = _push_all_clear(space, stride, mark)
    source.passing = False
    for rider in riders if is_clear else []:
        _set_down(space, stride, rider)
    return is_clear


def _carry(space: Space, rider: Near) -> None:
    """Carry it across and up. `_set_down` lowers it later, once the shape blocks it again."""
    box = root_of(rider.box)
    box.rides_shape = True
    _find_its_riders(space, box)
    across = 0 if rider.box.down & 1 else 1
    for axis in (across, across ^ 1):
        amount = rider.dy if axis else rider.dx
        if amount and (heading(axis, amount) != rider.box.down or box.grip is not None):
            if drag(space, box, heading(axis, amount), abs(amount), (0.0, 1.0)) < abs(amount):
                box.grip = None  # scraped off


def _find_its_riders(space: Space, box: Box) -> None:
    if not space.stepping and box.blocks:
        board(space, box)


def _set_down(space: Space, stride: Stride, rider: Near) -> None:
    box = rider.box
    if box.grip is None:
        reach = LONGEST_PUSH * stride.length + ROUNDING
        gap = sweep(space, box, box.down, reach)
        if best_floor(space, box) is None:
            gap = min(gap, rider.dx * step_x(box.down) + rider.dy * step_y(box.down))
        if gap > 0:
            drag(space, root_of(box), box.down, gap, (0.0, 1.0))


def _push_all_clear(space: Space, stride: Stride, mark: int) -> bool:
    """One that is pushed may push others into the shape, so it looks again until nothing moves."""
    is_one_way = stride.new.edges[0].piece.face != NOWHERE
    # A one-way passes what it cannot push. But a long stride may only have left the body too far behind.
    may_pass = is_one_way and not is_long(space, stride.length)
    for rounds_left in range(MOST_ROUNDS, -1, -1):
        firsts, length = first_entries(space, mark), len(space.journal)
        is_clear = True
        # A body may have been shoved right out of the shape's bounds, through an edge.
        furthest = max([abs(it.box.x - it.x) + abs(it.box.y - it.y) for it in firsts.values()], default=0)
        for near in bodies_by(space, stride, 1 + furthest):
            box = near.box
            if box in firsts:
                near.start_x, near.start_y = firsts[box].x, firsts[box].y
            if not _is_blocked(box, stride) or not offenders(stride, near):
                continue
            x, y = box.x, box.y
            if not (rounds_left and _get_clear(space, stride, near, is_one_way)) and not may_pass:
                return _squish(space, stride, near)
            is_clear = is_clear and x == box.x and y == box.y
        if is_clear or len(space.journal) == length:
            break
    return is_one_way or _is_none_enclosed(space, stride)


def _is_none_enclosed(space: Space, stride: Stride) -> bool:
    """The exact test, which has the last word."""
    for near in bodies_by(space, stride, 1):
        box = near.box
        for piece in stride.new.pieces if _is_blocked(box, stride) else []:
            spot = Spot(piece)
            spot.x, spot.y = stride.new.pose.x - near.lap_x, stride.new.pose.y - near.lap_y
            if piece.uses & FILLS and overlaps(spot, box.x, box.y, box.width, box.height):
                return _squish(space, stride, near)
    return True


def _squish(space: Space, stride: Stride, near: Near) -> bool:
    dx, dy = _motion_past(stride, Near(near.box, near.lap_x, near.lap_y))  # as if it had never been pushed
    space.squished.append((near.box, stride.source, int(main_direction(dx, dy))))
    return False


def main_direction(dx: float, dy: float) -> i64:
    if abs(dx) > abs(dy):
        return RIGHT if dx > 0.0 else LEFT
    return DOWN if dy > 0.0 else UP


def _get_clear(space: Space, stride: Stride, near: Near, is_one_way: bool) -> bool:
    """Pushes along one axis at a time cannot free a body from a notch or a passing tip. Going with the shape can."""
    box, mark, pressed = near.box, len(space.journal), len(space.pressed)
    _find_its_riders(space, root_of(box))
    if _push_clear(space, stride, near):
        return True
    if is_one_way or is_long(space, stride.length):
        return False
    undo(space, mark)
    del space.pressed[pressed:]
    if stride.length > space.tile // FINE_STRIDES and not is_cut(stride, near):
        return False  # a shorter stride may only nudge it
    dx, dy = _motion_past(stride, near)
    first_axis = leading_axis(box, dx, dy)
    # One axis is enough to slip off a tip. Going along both would leave the body on it, for the next stride too.
    for axis in (first_axis, first_axis ^ 1):
        if _go_along(space, box, axis, dy if axis else dx) and is_missed(stride, near):
            return True
        undo(space, mark)
        del space.pressed[pressed:]
    for axis in (first_axis, first_axis ^ 1):
        _go_along(space, box, axis, dy if axis else dx)
    return _push_clear(space, stride, near)


def _go_along(space: Space, box: Box, axis: i64, motion: float) -> bool:
    """Whether it moved, and by all of that motion."""
    amount = to_units(motion / 65536.0)
    return amount != 0 and push(space, box, heading(axis, amount), abs(amount), (0.0, 1.0)) == abs(amount)


def _motion_past(stride: Stride, near: Near) -> tuple[float, float]:
    """How the shape has moved, as the body sees it."""
    box = near.box
    x, y = 2 * (near.start_x + near.lap_x) + box.width, 2 * (near.start_y + near.lap_y) + box.height
    dx, dy = motion_at(stride.old.pose, stride.new.pose, float(x) * 0.5, float(y) * 0.5)
    return dx - float(box.x - near.start_x), dy - float(box.y - near.start_y)


def _push_clear(space: Space, stride: Stride, near: Near) -> bool:
    """Push a body the shortest way that the offending edges face, and another way if that is blocked."""
    box = near.box
    barred: i64 = 0
    for _ in range(MOST_ROUNDS):
        edges = offenders(stride, near)
        if not edges:
            return True
        way, distance = _best_way(stride, near, edges, barred)
        if way == NOWHERE:
            return False
        barred |= 1 << (way ^ 2)
        if push(space, box, way, distance, (0.0, 1.0)) < distance:
            barred |= 1 << way
    return not offenders(stride, near)


def _best_way(stride: Stride, near: Near, edges: list[Edge], barred: i64) -> tuple[i64, i64]:
    """The direction and length of the cheapest push past these edges. `barred` has a bit for each way not to try."""
    box, pose, up = near.box, stride.new.pose, up_side(near.box)
    x, y = box.x + near.lap_x - pose.x, box.y + near.lap_y - pose.y
    dx, dy = _motion_past(stride, near)
    way: i64 = NOWHERE
    shortest: i64 = 0
    least, most_ahead = 0.0, 0.0
    for direction in (up, up ^ 1, up ^ 3, up ^ 2):
        face = edges[0].piece.face
        if barred >> direction & 1 or (face != NOWHERE and direction != face):
            continue
        distance = NOT_THERE
        ahead = dx * float(step_x(direction)) + dy * float(step_y(direction))
        is_pushed = face != NOWHERE or (ahead > 0.0 and ahead == max(abs(dx), abs(dy)))
        is_floor = False
        for edge in edges:
            distance = max(distance, way_past(box, edge, x, y, direction))
            is_closing = stride.is_turn or edge.normal_x * dx + edge.normal_y * dy > 0.0
            if is_closing and facing(edge, direction) > LEAST_FACING:
                is_pushed = True
                is_floor = is_floor or _lifts_as_a_slope(stride, near, edge, direction)
        if 0 < distance <= LONGEST_PUSH * stride.length + ROUNDING and (is_pushed or distance <= ROUNDING):
            cost = float(distance) * (UP_FIRST if is_floor else 1.0)
            if is_floor and root_of(box).rides_shape:
                cost = 0.0
            if way == NOWHERE or cost < least or (cost == least and ahead > most_ahead):
                way, shortest, least, most_ahead = direction, distance, cost, ahead
    return way, shortest


def _lifts_as_a_slope(stride: Stride, near: Near, edge: Edge, direction: i64) -> bool:
    """Whether the push is upwards, from a slope that the body was above and could stand on."""
    box = near.box
    is_walkable = direction ^ 2 == box.down and edge.sloped and facing(edge, direction) >= box.slope_cosine
    return is_walkable and began_over(stride, near, edge, direction)
