"""Move bodies out of solids that they have been put in."""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.collision.broad_phase import file_body
from surefoot.core.collision.gather import boxes_of, gather_bodies
from surefoot.core.collision.overlap import fits, is_within_walls, solid_over
from surefoot.core.collision.sweep import wall_ahead
from surefoot.core.geometry.grid import Axis
from surefoot.core.geometry.units import DOWN, LEFT, NOWHERE, RIGHT, UP, step_x, step_y
from surefoot.core.state.box import Box, close_lane
from surefoot.core.state.path import clear_path
from surefoot.core.state.sides import up_side
from surefoot.core.state.space import Space
from surefoot.core.state.touch import Spot


def wrap(space: Space, box: Box) -> None:
    """Bring the body's top left back inside a wrapped level."""
    laps_x, laps_y = _laps_away(space.grid.x, box.x), _laps_away(space.grid.y, box.y)
    if laps_x or laps_y:
        close_lane(box)
        box.x -= laps_x
        box.y -= laps_y
        if laps_y if box.down & 1 else laps_x:
            box.dropping = ()
        if space.stepping:
            box.last_x -= laps_x
            box.last_y -= laps_y


def _laps_away(axis: Axis, position: i64) -> i64:
    if not axis.period or axis.start <= position < axis.end:
        return 0
    return (position - axis.start) // axis.period * axis.period


def settle(space: Space, box: Box) -> None:
    """Restore "never inside" after a body has appeared, jumped or changed: for it, then for any that it is now on."""
    waiting = [box]
    moves = 2 * len(space.boxes)  # solids that block each other unevenly could chase one another for ever
    first = True
    while waiting:
        box = waiting.pop()
        if not _eject(space, box, moves >= 0) and not first:
            continue
        moves -= 1
        first = False
        if box.solid and box.face == NOWHERE:
            waiting += reversed(
                boxes_of(gather_bodies(space, box, box.x, box.y, box.x + box.width, box.y + box.height))
            )


def free_embedded(space: Space) -> None:
    """Let out the bodies that now have room, after something has gone."""
    if space.may_be_embedded:
        space.may_be_embedded = False
        for box in space.boxes:
            if box.embedded and box.alive:
                settle(space, box)


def _eject(space: Space, box: Box, may_move: bool) -> bool:
    """Take the shortest way out along an axis. True if that moved it."""
    shortest: i64 = 0
    close_lane(box)
    way: i64 = NOWHERE
    box.embedded = not fits(space, box, box.x, box.y)
    if box.embedded and may_move:
        up = up_side(box)
        # On a tie: up, then left, and down last, so that flipping the level flips the result.
        for direction in (up, LEFT, RIGHT, up ^ 2) if up & 1 else (up, LEFT, UP, DOWN, RIGHT):
            limit = box.height + space.grid.y.cell if direction & 1 else box.width + space.grid.x.cell
            distance = _way_out(space, box, direction, limit)
            if distance and (way == NOWHERE or distance < shortest):
                shortest, way = distance, direction
    if way != NOWHERE:
        box.embedded = False
        box.x += step_x(way) * shortest
        box.y += step_y(way) * shortest
        clear_path(box)  # a jump is no path
    space.may_be_embedded = space.may_be_embedded or box.embedded
    wrap(space, box)
    file_body(space, box)
    return way != NOWHERE


def _way_out(space: Space, box: Box, direction: i64, limit: i64) -> i64:
    """The least distance in a direction at which the body is free, or 0 if that is over the limit."""
    back = (box.y if direction & 1 else box.x) + (
        0 if direction < 2 else box.height if direction & 1 else box.width
    )
    back = -back if direction & 2 else back
    distance = max(0, -wall_ahead(space.grid.y if direction & 1 else space.grid.x, box, direction ^ 2) - back)
    while distance <= limit:
        x, y = box.x + step_x(direction) * distance, box.y + step_y(direction) * distance
        if not is_within_walls(space, box, x, y):
            return 0
        spot = solid_over(space, box, x, y)
        if spot is None:
            return distance
        low, high = (x, x + box.width) if direction & 1 else (y, y + box.height)
        distance = _next_edge_end(spot, direction, back + distance, low, high) - back
    return 0


def _next_edge_end(spot: Spot, direction: i64, back: i64, low: i64, high: i64) -> i64:
    """The nearest place past `back` where the box's trailing side clears one of the piece's edges."""
    offset, depth = (spot.x, spot.y) if direction & 1 else (spot.y, spot.x)
    sign: i64 = -1 if direction & 2 else 1
    nearest: i64 = 1 << 44
    for edge in spot.piece.edges:
        start, end = (edge.x0, edge.x1) if direction & 1 else (edge.y0, edge.y1)
        at_start, at_end = (edge.y0, edge.y1) if direction & 1 else (edge.x0, edge.x1)
        if max(start, end) + offset <= low or min(start, end) + offset >= high:
            continue
        far = max(at_start * sign, at_end * sign)
        if edge.sloped:
            across = min(max(end if at_end * sign == far else start, low - offset), high - offset)
            far = at_start * sign - (start - across) * (at_end - at_start) * sign // (end - start)
        far += depth * sign
        if back < far < nearest:
            nearest = far
    return nearest
