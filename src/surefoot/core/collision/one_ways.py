"""The two cases in which the solid side of a one-way edge does not stop a body."""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.collision.gather import gather_at_point
from surefoot.core.geometry.pieces import Edge, Piece, can_move, is_solid_side
from surefoot.core.geometry.units import step_x, step_y
from surefoot.core.state.box import Box
from surefoot.core.state.space import Space


def is_dropping(box: Box, edge: Edge, x: i64, y: i64) -> bool:
    """Whether the box is dropping through this one-way edge, or through the flat platform that it is part of."""
    source = edge.piece.source
    for dropped in box.dropping:
        known = dropped.edge
        if can_move(source) or can_move(known.piece.source):
            if source is known.piece.source:
                return True
        elif edge.sloped or known.sloped:
            if edge is known and x == dropped.x and y == dropped.y:
                return True
        elif edge.piece.face == known.piece.face:
            if _level(edge, x, y) == _level(known, dropped.x, dropped.y):
                return True
    return False


def _level(edge: Edge, x: i64, y: i64) -> i64:
    return y + edge.y0 if edge.piece.face & 1 else x + edge.x0


def is_seam(space: Space, box: Box, edge: Edge, x: i64, y: i64) -> bool:
    """Whether another one-way edge climbs on from this sloping one's highest end.

    Such a point is in the middle of a slope, so it must not catch a body that is passing through the slope.
    """
    piece: Piece = edge.piece
    up_x, up_y = step_x(piece.face), step_y(piece.face)
    if (edge.x1 - edge.x0) * up_x + (edge.y1 - edge.y0) * up_y > 0:
        peak_x, peak_y = x + edge.x1, y + edge.y1
    else:
        peak_x, peak_y = x + edge.x0, y + edge.y0
    spots = gather_at_point(space, box, peak_x, peak_y)
    for number in range(spots.count):
        spot = spots.items[number]
        if spot.piece.face != piece.face:
            continue
        for other in spot.piece.edges:
            if other.sloped and is_solid_side(other):
                climb = (other.x1 - other.x0) * up_x + (other.y1 - other.y0) * up_y
                foot_x, foot_y = (other.x0, other.y0) if climb > 0 else (other.x1, other.y1)
                if spot.x + foot_x == peak_x and spot.y + foot_y == peak_y:
                    return True
    return False
