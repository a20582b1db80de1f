"""Dropping through the one-way floor that a body stands on."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.collision.gather import gather
from surefoot.core.collision.sweep import touches
from surefoot.core.geometry.pieces import BLOCKS, is_solid_side
from surefoot.core.geometry.units import NOWHERE
from surefoot.core.state.box import Box, Dropped, close_lane
from surefoot.core.state.space import Space

SLOPE_EDGES: Final = 32  # each way; a running body has sunk well below a slope by then


def drop_through(space: Space, box: Box) -> bool:
    if box.down == NOWHERE or not touches(space, box, box.down):
        return False
    under = space.touches[space.kept : space.touch_count]
    if any(touch.edge.piece.face == NOWHERE for touch in under):
        return False
    floor = [Dropped(touch.edge, touch.x, touch.y) for touch in under]
    # A slope is one floor, however many edges it has, or the next would catch a body that is running.
    slopes = [
        slope for part in floor for onward in (True, False) for slope in _slope_from(space, box, part, onward)
    ]
    box.dropping = tuple(floor + slopes)
    close_lane(box)
    box.carrier = None
    return True


def _slope_from(space: Space, box: Box, start: Dropped, onward: bool) -> list[Dropped]:
    """The sloping one-way edges that go on from one end of this one."""
    slope: list[Dropped] = []
    part = _next_edge(space, box, start, onward)
    while part is not None and len(slope) < SLOPE_EDGES:
        slope.append(part)
        part = _next_edge(space, box, part, onward)
    return slope


def _next_edge(space: Space, box: Box, part: Dropped, onward: bool) -> Dropped | None:
    x, y = _end(part, onward)
    spots = gather(space, box, BLOCKS, box.mask, x - 1, y - 1, x + 1, y + 1)
    for spot in spots.items[: spots.count]:
        if spot.piece.face == part.edge.piece.face:
            for edge in spot.piece.edges:
                other = Dropped(edge, spot.x, spot.y)
                other_x, other_y = _end(other, not onward)
                if edge.sloped and is_solid_side(edge) and other_x == x and other_y == y:
                    return other
    return None


def _end(part: Dropped, last: bool) -> tuple[i64, i64]:
    edge = part.edge
    return (part.x + edge.x1, part.y + edge.y1) if last else (part.x + edge.x0, part.y + edge.y0)
