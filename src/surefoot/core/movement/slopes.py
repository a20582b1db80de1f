"""Move a box along a sloping edge that one of its corners is on."""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.collision.cast import Line, is_clear
from surefoot.core.collision.gather import gather
from surefoot.core.collision.overlap import is_within_walls
from surefoot.core.collision.surfaces import FLOOR, surface
from surefoot.core.geometry.pieces import BLOCKS, facing
from surefoot.core.state.box import Box
from surefoot.core.state.path import shift
from surefoot.core.state.space import Space
from surefoot.core.state.touch import Spots, Touch


def corner(box: Box, guide: Touch) -> tuple[i64, i64]:
    """The corner of the box that is on the edge, in the edge's own coordinates."""
    x = box.x if guide.edge.normal_x > 0.0 else box.x + box.width
    y = box.y if guide.edge.normal_y > 0.0 else box.y + box.height
    return x - guide.x, y - guide.y


def edge_left(box: Box, guide: Touch, direction: i64) -> i64:
    """How far the box can go in a direction before its corner leaves the edge."""
    edge = guide.edge
    x, y = corner(box, guide)
    if direction & 1:
        return y - edge.top if direction & 2 else edge.bottom - y
    return x - edge.left if direction & 2 else edge.right - x


def slope_step(box: Box, guide: Touch, direction: i64, distance: i64) -> tuple[i64, i64]:
    """The displacement that goes `distance` in a direction and ends on the edge, rounded away from it."""
    edge = guide.edge
    x, y = corner(box, guide)
    run, rise = edge.x1 - edge.x0, edge.y1 - edge.y0
    if direction & 2:
        distance = -distance
    if direction & 1:
        return edge.x0 - x + _divide((y + distance - edge.y0) * run, rise, edge.normal_x > 0.0), distance
    return distance, edge.y0 - y + _divide((x + distance - edge.x0) * rise, run, edge.normal_y > 0.0)


def _divide(dividend: i64, divisor: i64, round_up: bool) -> i64:
    return -(-dividend // divisor) if round_up else dividend // divisor


def gather_on_slope(space: Space, box: Box, guide: Touch, direction: i64, distance: i64) -> Spots:
    """What blocks the box, and is near it as it follows the edge this far."""
    dx, dy = slope_step(box, guide, direction, distance)
    # A shorter stride can round to just outside this one's bounds.
    first_x, first_y = slope_step(box, guide, direction, 1)
    left, right = box.x + min(min(dx, first_x), 0), box.x + box.width + max(max(dx, first_x), 0)
    top, bottom = box.y + min(min(dy, first_y), 0), box.y + box.height + max(max(dy, first_y), 0)
    return gather(space, box, BLOCKS, box.mask, left - 1, top - 1, right + 1, bottom + 1)


def can_follow_slope(
    space: Space, box: Box, guide: Touch, direction: i64, distance: i64, near: Spots
) -> bool:
    """`near` is from `gather_on_slope`, for this distance or more."""
    dx, dy = slope_step(box, guide, direction, distance)
    line = Line(box.x, box.y, box.width, box.height, dx, dy)
    return is_within_walls(space, box, box.x + dx, box.y + dy) and is_clear(space, box, line, near)


def slope_room(space: Space, box: Box, guide: Touch, direction: i64, limit: i64) -> i64:
    """How far the box can follow the edge in a direction, up to `limit` and at most a few cells."""
    limit = min(limit, min(edge_left(box, guide, direction), 2 * space.tile))
    if limit <= 0:
        return 0
    near = gather_on_slope(space, box, guide, direction, limit)
    if can_follow_slope(space, box, guide, direction, limit, near):
        return limit
    if not can_follow_slope(space, box, guide, direction, 1, near):
        return 0
    free: i64 = 1
    while limit - free > 1:
        middle = (free + limit) >> 1
        if can_follow_slope(space, box, guide, direction, middle, near):
            free = middle
        else:
            limit = middle
    return free


def follow_slope(space: Space, box: Box, guide: Touch, direction: i64, limit: i64) -> i64:
    """Follow the edge, and return how far that went in the direction."""
    distance = slope_room(space, box, guide, direction, limit)
    if distance:
        dx, dy = slope_step(box, guide, direction, distance)
        shift(box, dx, dy)
    return distance


def deflector(space: Space, box: Box, direction: i64) -> Touch | None:
    """The slope that turns the box aside, if all the last sweep's touches lean one way and none is floor."""
    chosen: Touch | None = None
    for number in range(space.kept, space.touch_count):
        touch = space.touches[number]
        if not touch.tilted or surface(box, touch) == FLOOR:
            return None
        if (
            chosen is not None
            and facing(touch.edge, direction ^ 1) * facing(chosen.edge, direction ^ 1) < 0.0
        ):
            return None
        if chosen is None or is_better_guide(box, touch, chosen, direction):
            chosen = touch
    return chosen


def is_better_guide(box: Box, touch: Touch, other: Touch, direction: i64) -> bool:
    """Of two slopes at one corner, the box must follow the one that faces it more, or else lasts longer."""
    mine, theirs = facing(touch.edge, direction), facing(other.edge, direction)
    if mine != theirs:
        return mine < theirs
    return edge_left(box, touch, direction) > edge_left(box, other, direction)
