"""Move bodies out of solids that they have been put in."""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.collision.broad_phase import file_body, file_path
from surefoot.core.collision.gather import boxes_of
from surefoot.core.collision.ghosts import leave_ghost
from surefoot.core.collision.overlap import any_solid_over, far_end, fits, is_within_walls
from surefoot.core.collision.sweep import wall_ahead
from surefoot.core.geometry.edge_search import edges_near
from surefoot.core.geometry.grid import Axis
from surefoot.core.geometry.units import DOWN, LEFT, NOWHERE, RIGHT, UP, step_x, step_y
from surefoot.core.movement.ahead import bodies_on_way
from surefoot.core.state.box import Box, close_lane, end_calm, members_of, root_of
from surefoot.core.state.path import clear_path
from surefoot.core.state.sides import front, up_side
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


def wrap_after_move(space: Space, box: Box) -> None:
    """Its place in the journal goes to the same lap, or the jump would count as motion."""
    x, y = box.x, box.y
    wrap(space, box)
    if box.x != x or box.y != y:
        for entry in space.journal:
            if entry.box is box:
                entry.x += box.x - x
                entry.y += box.y - y


def _laps_away(axis: Axis, position: i64) -> i64:
    if not axis.period or axis.start <= position < axis.end:
        return 0
    return (position - axis.start) // axis.period * axis.period


def settle(space: Space, box: Box) -> bool:
    """Restore "never inside" after a body has appeared, jumped or changed: for it, then for any that it is now on.

    True if that moved a solid.
    """
    box = root_of(box)
    moved = _eject(space, box, True) and box.blocks
    return (box.blocks and _settle_those_under(space, box, False)) or moved


def retry(space: Space, box: Box) -> None:
    """Let out an embedded body, if it now has room."""
    box = root_of(box)
    if (_eject(space, box, True) or not box.embedded) and box.blocks:
        _settle_those_under(space, box, True)


def _settle_those_under(space: Space, first: Box, is_retry: bool) -> bool:
    waiting = _bodies_under(space, first)
    moves = 2 * len(space.boxes) - 1  # solids that block each other unevenly could chase one another for ever
    moved = False
    has_parts = bool(first.parts)
    while waiting:
        box = waiting.pop()
        has_parts = has_parts or bool(box.parts)
        # Where a whole is in the chase, the others get spare moves, so that `first` is the one left embedded again.
        # If they took turns at that, each would be free in its own turn of the tick, and none would get a `squish`.
        spare = len(space.boxes) if is_retry and has_parts and box is not first else 0
        if _eject(space, box, moves + spare >= 0):
            moves -= 1
            if box.blocks:
                moved = True
                waiting += _bodies_under(space, box)
    return moved


def _bodies_under(space: Space, box: Box) -> list[Box]:
    """The wholes that its solid members touch, the last added first. An embedded one has no way out as it is."""
    found: list[Box] = []
    for member in members_of(box):
        if member.solid and member.face == NOWHERE:
            space.bodies.skips_buried = True
            found += [root_of(other) for other in boxes_of(bodies_on_way(space, member, 0, 0, 0))]
            space.bodies.skips_buried = False
    found.reverse()
    return found


def free_embedded(space: Space) -> None:
    """Let out the bodies that now have room, after something has gone."""
    if space.may_be_embedded:
        space.may_be_embedded = False
        for box in space.boxes:
            if box.embedded and box.alive:
                retry(space, box)


def _eject(space: Space, box: Box, may_move: bool) -> bool:
    """Take the shortest way out along an axis, for a whole. True if that moved it."""
    shortest: i64 = 0
    way: i64 = NOWHERE
    embedded = not fits(space, box, box.x, box.y)
    for part in box.parts:
        embedded = embedded or (part.solid and part.alive and not fits(space, part, part.x, part.y))
    if embedded and may_move:
        members, up = members_of(box), up_side(box)
        # On a tie: up, then left, and down last, so that flipping the level flips the result.
        for direction in (up, LEFT, RIGHT, up ^ 2) if up & 1 else (up, LEFT, UP, DOWN, RIGHT):
            distance = _way_out_for_all(space, members, direction)
            if distance and (way == NOWHERE or distance < shortest):
                shortest, way = distance, direction
    if way != NOWHERE:
        embedded = False
    space.may_be_embedded = space.may_be_embedded or embedded
    _put(space, box, way, shortest, embedded)
    for part in box.parts:
        _put(space, part, way, shortest, embedded and part.solid and part.alive)
    return way != NOWHERE


def _put(space: Space, box: Box, way: i64, distance: i64, embedded: bool) -> None:
    close_lane(box)
    end_calm(box)
    box.embedded = box.filed.buried = embedded
    if way != NOWHERE:
        leave_ghost(space, box)
        box.x += step_x(way) * distance
        box.y += step_y(way) * distance
        clear_path(box)  # a jump is no path
        box.grip = None
    wrap(space, box)
    if box.alive:
        file_body(space, box)
        if box.path_count and space.sensing:
            file_path(space, box)


def _way_out_for_all(space: Space, members: list[Box], direction: i64) -> i64:
    """The least distance in a direction at which all are free, or 0 if there is none within a size and a cell."""
    limit: i64 = 0
    for box in members:
        limit = max(limit, box.height + space.grid.y.cell if direction & 1 else box.width + space.grid.x.cell)
    distance: i64 = 0
    agreed = number = 0
    while agreed < len(members):
        needed = _way_out(space, members[number % len(members)], direction, distance, limit)
        if needed > limit:
            return 0
        agreed = agreed + 1 if needed == distance else 1
        distance, number = needed, number + 1
    return distance


def _way_out(space: Space, box: Box, direction: i64, least: i64, limit: i64) -> i64:
    """The least distance from `least` on at which the body is free, or something over the limit."""
    back = -front(box, direction ^ 2)
    wall = wall_ahead(space.grid.y if direction & 1 else space.grid.x, box, direction ^ 2)
    distance = max(least, -wall - back)
    while distance <= limit:
        x, y = box.x + step_x(direction) * distance, box.y + step_y(direction) * distance
        if not is_within_walls(space, box, x, y):
            return limit + 1
        spot = any_solid_over(space, box, x, y)
        if spot is None:
            break
        low, high = (x, x + box.width) if direction & 1 else (y, y + box.height)
        distance = _next_edge_end(spot, direction, back + distance, back + limit, low, high) - back
    return distance


def _next_edge_end(spot: Spot, direction: i64, back: i64, last: i64, low: i64, high: i64) -> i64:
    """The nearest place past `back` where the box's trailing side clears an edge; or any place that is past `last`."""
    offset, depth = (spot.x, spot.y) if direction & 1 else (spot.y, spot.x)
    nearest: i64 = 1 << 44
    start, end = (-last - depth, -back - depth) if direction & 2 else (back - depth, last - depth)
    left, top, right, bottom = (
        (low - offset, start, high - offset, end)
        if direction & 1
        else (start, low - offset, end, high - offset)
    )
    for edge in edges_near(spot.piece, left - 1, top - 1, right + 1, bottom + 1):
        far = far_end(edge, direction, low - offset, high - offset) + (-depth if direction & 2 else depth)
        if back < far < nearest:
            nearest = far
    return nearest
