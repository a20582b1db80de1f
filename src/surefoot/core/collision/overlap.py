"""The second primitive: does a box overlap a piece? Touching is not overlapping."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.collision.gather import gather
from surefoot.core.collision.sweep import wall_ahead
from surefoot.core.geometry.edge_search import edges_near
from surefoot.core.geometry.pieces import FILLS, TRIGGERS, Edge, Piece, Source, Zone, blend_of
from surefoot.core.geometry.spatial_hash import NO_MOST
from surefoot.core.geometry.units import DOWN, LEFT, RIGHT, UP, cross
from surefoot.core.state.box import Box
from surefoot.core.state.space import Space
from surefoot.core.state.touch import Spot
from surefoot.model.constants import ALL

NOT_THERE: Final = -(1 << 50)
GLANCE: Final = 4  # times as many obstacles are looked at, each time that none has counted


def overlaps(spot: Spot, x: i64, y: i64, width: i64, height: i64) -> bool:
    piece = spot.piece
    left, top = x - spot.x, y - spot.y
    right, bottom = left + width, top + height
    if right <= piece.left or left >= piece.right or bottom <= piece.top or top >= piece.bottom:
        return False
    if piece.is_rect:
        return True
    for edge in edges_near(piece, left, top, right, bottom):
        if cuts(edge, left, top, right, bottom):
            return True
    return piece.closed and _encloses(piece, left + right, top + bottom)


def cuts(edge: Edge, left: i64, top: i64, right: i64, bottom: i64) -> bool:
    if right <= edge.left or left >= edge.right or bottom <= edge.top or top >= edge.bottom:
        return False
    if not edge.sloped:
        return True
    near_x, far_x = (left, right) if edge.normal_x > 0.0 else (right, left)
    near_y, far_y = (top, bottom) if edge.normal_y > 0.0 else (bottom, top)
    return height_over(edge, near_x, near_y) < 0.0 < height_over(edge, far_x, far_y)


def far_end(edge: Edge, direction: i64, low: i64, high: i64) -> i64:
    """How far along a direction the edge reaches between two lines along it; NOT_THERE if it is not between them."""
    start, end = (edge.x0, edge.x1) if direction & 1 else (edge.y0, edge.y1)
    if max(start, end) <= low or min(start, end) >= high:
        return NOT_THERE
    at_start, at_end = (edge.y0, edge.y1) if direction & 1 else (edge.x0, edge.x1)
    if direction & 2:
        at_start, at_end = -at_start, -at_end
    if not edge.sloped:
        return max(at_start, at_end)
    across = min(max(end if at_end > at_start else start, low), high)
    return at_start - (start - across) * (at_end - at_start) // (end - start)


def height_over(edge: Edge, x: i64, y: i64) -> float:
    """How far a point is outside the edge's line, times the edge's length."""
    return cross(x - edge.x0, y - edge.y0, edge.x1 - edge.x0, edge.y1 - edge.y0)


def _encloses(piece: Piece, twice_x: i64, twice_y: i64) -> bool:
    """Whether a point that is on no edge is inside. It is given doubled, so that a box's centre is whole."""
    inside = False
    x, y = twice_x >> 1, twice_y >> 1
    # It counts the edges that cross a line through the point, which is drawn the short way across the piece.
    is_wide = piece.right - piece.left > piece.bottom - piece.top
    left, top, right, bottom = (x, piece.top, x + 1, y + 1) if is_wide else (piece.left, y, x + 1, y + 1)
    for edge in edges_near(piece, left, top, right, bottom):
        start, end, at = (edge.x0, edge.x1, twice_x) if is_wide else (edge.y0, edge.y1, twice_y)
        if (2 * start > at) != (2 * end > at):
            side = cross(twice_x - 2 * edge.x0, twice_y - 2 * edge.y0, edge.x1 - edge.x0, edge.y1 - edge.y0)
            if ((side < 0.0) == (end > start)) == is_wide:
                inside = not inside
    return inside


def is_within_walls(space: Space, box: Box, x: i64, y: i64) -> bool:
    across, down = space.grid.x, space.grid.y
    return (
        -x <= wall_ahead(across, box, LEFT)
        and -y <= wall_ahead(down, box, UP)
        and x + box.width <= wall_ahead(across, box, RIGHT)
        and y + box.height <= wall_ahead(down, box, DOWN)
    )


def solid_over(space: Space, box: Box, x: i64, y: i64) -> Spot | None:
    """Something that blocks the box and would overlap it at this place. It is valid until the next search."""
    spots = gather(space, box, FILLS, box.mask, x, y, x + box.width, y + box.height)
    for number in range(spots.count):
        if overlaps(spots.items[number], x, y, box.width, box.height):
            return spots.items[number]
    return None


def any_solid_over(space: Space, box: Box, x: i64, y: i64) -> Spot | None:
    """As `solid_over`, but quick in a heap of embedded solids. Which one it gives depends on history."""
    index = space.obstacles
    most: i64 = 1
    while True:
        index.most = most
        spot = solid_over(space, box, x, y)
        index.most = NO_MOST
        if spot is not None or not index.count or index.found_count < most:
            return spot
        most *= GLANCE


def fits(space: Space, box: Box, x: i64, y: i64) -> bool:
    return is_within_walls(space, box, x, y) and any_solid_over(space, box, x, y) is None


def zone_of(space: Space, box: Box) -> Zone | None:
    """The foremost zone that the body's centre is in, or on the edge of."""
    if not space.has_zones or not box.alive:
        return None
    x, y = box.x + ((box.width - 1) >> 1), box.y + ((box.height - 1) >> 1)
    width, height = 2 - (box.width & 1), 2 - (box.height & 1)
    spots = gather(space, box, TRIGGERS, ALL, x, y, x + width, y + height)
    zones: list[Zone] = []
    depth: i64 = -1
    for number in range(spots.count):
        spot = spots.items[number]
        source, zone = spot.piece.source, spot.piece.source.zone
        if zone is not None and source.depth >= depth and overlaps(spot, x, y, width, height):
            if source.depth > depth:
                zones.clear()
            if zone not in zones:
                zones.append(zone)
            depth = source.depth
    if len(zones) > 1:
        return blend_of(zones)
    return zones[0] if zones else None


def overlapping(space: Space, box: Box, use: i64, mask: i64) -> list[Spot]:
    """One spot for each target that overlaps the box. They are valid until the next search."""
    spots = gather(space, box, use, mask, box.x, box.y, box.x + box.width, box.y + box.height)
    found: dict[tuple[Source, int, int], Spot] = {}
    for number in range(spots.count):
        spot = spots.items[number]
        if overlaps(spot, box.x, box.y, box.width, box.height):
            found.setdefault((spot.piece.source, int(spot.column), int(spot.row)), spot)
    return list(found.values())
