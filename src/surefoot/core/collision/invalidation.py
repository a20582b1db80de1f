"""End the lanes and calms of the bodies near a change, so that none trusts what has become wrong."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.geometry.pieces import can_move
from surefoot.core.geometry.spatial_hash import SpatialHash, reaches, search, search_around, search_unburied
from surefoot.core.state.box import Box, box_of, close_lane, end_calm
from surefoot.core.state.space import Space

CELLS_KNOWN: Final = 8  # the furthest that a body's lane or its calm reaches


def look_out(space: Space, box: Box) -> None:
    """Make a body with a lane wary if anything that moves is in its filed bounds. What comes later will `warn` it."""
    area = box.filed
    box.is_wary = (space.solids != 0 or space.has_moving_shapes) and holds_what_moves(
        space, area.left, area.top, area.right, area.bottom
    )


def holds_what_moves(space: Space, left: i64, top: i64, right: i64, bottom: i64) -> bool:
    """Whether a solid body, or a shape that has been moved, touches an area."""
    return _any_moves(space.obstacles, left, top, right, bottom) or (
        space.has_moving_shapes and _any_moves(space.triggers, left, top, right, bottom)
    )


def _any_moves(index: SpatialHash, left: i64, top: i64, right: i64, bottom: i64) -> bool:
    for number in range(search_around(index, left, top, right, bottom)):
        fixture = index.around[number]
        if reaches(index, fixture, left, top, right, bottom) and can_move(fixture.piece.source):
            return True
    return False


def close_lanes_near(space: Space, left: i64, top: i64, right: i64, bottom: i64) -> None:
    """Something that moves is here. A body that is filed elsewhere will find it for itself, when it is next filed."""
    index = space.bodies
    for number in range(search_unburied(index, left, top, right, bottom)):
        other = box_of(index.found[number].piece.source)
        if other is not None:
            warn(space, other, left, top, right, bottom)


def warn(space: Space, box: Box, left: i64, top: i64, right: i64, bottom: i64) -> None:
    """Something that moves is in this area. The body becomes wary, and loses its lane if it touches the area."""
    if box.in_lane:
        box.is_wary = True
        is_apart = box.x > right + 1 or box.x + box.width < left - 1
        if space.wraps or not (is_apart or box.y > bottom + 1 or box.y + box.height < top - 1):
            close_lane(box)


def forget_terrain_near(
    space: Space, left: i64, top: i64, right: i64, bottom: i64, only_triggers: bool
) -> None:
    """The terrain has changed here, so no body that could have looked this far may trust what it saw."""
    index = space.bodies
    # One cell further, since whether a ladder has a top depends on the cell above it.
    reach = CELLS_KNOWN * space.tile + max(space.grid.x.cell, space.grid.y.cell) + 2
    for number in range(search(index, left - reach, top - reach, right + reach, bottom + reach)):
        box = box_of(index.found[number].piece.source)
        if box is not None:
            end_calm(box)
            if not only_triggers:
                close_lane(box)
