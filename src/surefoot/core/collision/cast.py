"""The third primitive: what does a box meet on a straight line?

Whether it meets an edge is decided exactly. When it does is a float from 0 to 1, which only orders the meetings.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from surefoot.core.collision.gather import gather
from surefoot.core.collision.one_ways import is_dropping, is_seam
from surefoot.core.collision.overlap import height_over
from surefoot.core.geometry.edge_search import edges_near
from surefoot.core.geometry.grid import Axis
from surefoot.core.geometry.pieces import Edge, is_solid_side
from surefoot.core.geometry.units import NOWHERE, cross, heading
from surefoot.core.state.box import Box
from surefoot.core.state.space import Space
from surefoot.core.state.touch import Spot, Spots

NEVER: Final = 2.0
ALWAYS: Final = -1e300

# How a box comes to an edge, as bits. Both axes at once is corner to corner.
ALONG_X: Final = 1
ALONG_Y: Final = 2
TILTED: Final = 4


@final
@mypyc_attr(acyclic=True)
class Line:
    """A box on a straight line."""

    def __init__(self, x: i64, y: i64, width: i64, height: i64, dx: i64, dy: i64) -> None:
        self.x = x
        self.y = y
        self.width = width
        self.height = height
        self.dx = dx
        self.dy = dy
        self.way: i64 = 0  # how it comes to the edge that was last timed


@final
@mypyc_attr(acyclic=True)
class Impact:
    def __init__(self, time: float, way: i64, edge: Edge, spot: Spot) -> None:
        self.time = time
        self.way = way
        self.edge = edge
        self.x = spot.x
        self.y = spot.y
        self.column = spot.column
        self.row = spot.row


def edges_by(line: Line, spot: Spot) -> list[Edge]:
    """Those of a piece that the box could meet."""
    x, y = line.x - spot.x, line.y - spot.y
    left, right = (x + line.dx, x) if line.dx < 0 else (x, x + line.dx)
    top, bottom = (y + line.dy, y) if line.dy < 0 else (y, y + line.dy)
    return edges_near(spot.piece, left, top, right + line.width, bottom + line.height)


def entry_time(line: Line, edge: Edge, x: i64, y: i64) -> float:
    """When the box starts to overlap the edge from outside: NEVER if it does not, under 0 if it already does."""
    dx, dy = line.dx, line.dy
    left, top = line.x - x, line.y - y
    right, bottom = left + line.width, top + line.height
    if right + max(dx, 0) <= edge.left or left + min(dx, 0) >= edge.right:
        return NEVER
    if bottom + max(dy, 0) <= edge.top or top + min(dy, 0) >= edge.bottom:
        return NEVER
    closing = cross(edge.x1 - edge.x0, edge.y1 - edge.y0, dx, dy)
    # A one-way slope has no other side to guard its tip, so it counts even for a box that leans away from it.
    has_bare_tip = edge.sloped and edge.piece.face != NOWHERE
    if (closing < 0.0 or (closing == 0.0 and edge.piece.closed)) and not has_bare_tip:
        return NEVER

    tilted = from_behind = ALWAYS
    if edge.sloped:
        near_x, far_x = (left, right) if edge.normal_x > 0.0 else (right, left)
        near_y, far_y = (top, bottom) if edge.normal_y > 0.0 else (bottom, top)
        if closing < 0.0:
            if height_over(edge, near_x, near_y) >= 0.0 or height_over(edge, far_x + dx, far_y + dy) <= 0.0:
                return NEVER
            from_behind = height_over(edge, far_x, far_y) / closing
        elif height_over(edge, near_x + dx, near_y + dy) >= 0.0 or height_over(edge, far_x, far_y) <= 0.0:
            return NEVER
        elif closing > 0.0:
            tilted = height_over(edge, near_x, near_y) / closing
    if dx and dy:
        # The box sweeps a band between the lines through two of its corners, and the edge must reach into it.
        side_x, other_x = (left, right) if dy > 0 else (right, left)
        side_y, other_y = (bottom, top) if dx > 0 else (top, bottom)
        if cross(dx, dy, edge.x0 - side_x, edge.y0 - side_y) >= 0.0:
            if cross(dx, dy, edge.x1 - side_x, edge.y1 - side_y) >= 0.0:
                return NEVER
        if cross(dx, dy, edge.x0 - other_x, edge.y0 - other_y) <= 0.0:
            if cross(dx, dy, edge.x1 - other_x, edge.y1 - other_y) <= 0.0:
                return NEVER

    time_x = float(edge.left - right if dx > 0 else edge.right - left) / float(dx) if dx else ALWAYS
    time_y = float(edge.top - bottom if dy > 0 else edge.bottom - top) / float(dy) if dy else ALWAYS
    time = max(time_x, time_y)
    if from_behind > time:
        return NEVER
    if tilted >= time:
        line.way = TILTED
        return tilted
    line.way = ALONG_X | ALONG_Y if time_x == time_y else ALONG_X if time_x > time_y else ALONG_Y
    return time


def blocking_time(space: Space, box: Box, line: Line, edge: Edge, x: i64, y: i64) -> float:
    """When the edge stops the box, or NEVER."""
    time = entry_time(line, edge, x, y)
    if time < 0.0 or time == NEVER:
        return NEVER
    face = edge.piece.face
    if face == NOWHERE:
        return time
    if not is_solid_side(edge) or is_dropping(box, edge, x, y):
        return NEVER
    if line.way != TILTED:
        axis = face & 1
        if (
            not line.way & (ALONG_Y if axis else ALONG_X)
            or heading(axis, line.dy if axis else line.dx) == face
        ):
            return NEVER
        if edge.sloped and is_seam(space, box, edge, x, y):
            return NEVER
        line.way = ALONG_Y if axis else ALONG_X
    return time


def gather_along(space: Space, box: Box, use: i64, mask: i64, line: Line, start: float, end: float) -> Spots:
    """The pieces near a part of the line."""
    x0, x1 = float(line.dx) * start, float(line.dx) * end
    y0, y1 = float(line.dy) * start, float(line.dy) * end
    # Two units of margin cover the rounding of those floats.
    left: i64 = int(min(x0, x1)) - 2
    top: i64 = int(min(y0, y1)) - 2
    right: i64 = int(max(x0, x1)) + 2
    bottom: i64 = int(max(y0, y1)) + 2
    x, y = line.x, line.y
    return gather(space, box, use, mask, x + left, y + top, x + line.width + right, y + line.height + bottom)


def next_stage(space: Space, line: Line, time: float) -> float:
    """When the part of the line that starts at `time` ends: a few cells on in the level, at once outside it."""
    grid = space.grid
    length = float(max(abs(line.dx), abs(line.dy)))
    stage = 4.0 * float(space.tile)
    if length <= stage:
        return 1.0
    enter_x, leave_x = _within(grid.x, line.x, line.width, line.dx)
    enter_y, leave_y = _within(grid.y, line.y, line.height, line.dy)
    enter, leave = max(enter_x, enter_y), min(leave_x, leave_y)
    if enter > leave or time > leave or not space.has_level:
        return 1.0
    return min(1.0, max(time, enter) + stage / length) if time >= enter else min(1.0, enter)


def _within(axis: Axis, position: i64, size: i64, speed: i64) -> tuple[float, float]:
    """The times between which the box is at or near the level, on one axis."""
    if axis.period:
        return ALWAYS, NEVER
    low, high = axis.start - size - position - 4, axis.end - position + 4
    if not speed:
        return (ALWAYS, NEVER) if low <= 0 <= high else (NEVER, ALWAYS)
    first, second = float(low) / float(speed), float(high) / float(speed)
    return min(first, second), max(first, second)


def first_impacts(space: Space, box: Box, use: i64, line: Line) -> list[Impact]:
    """The edges that the box meets first, all at the same moment. The world's edge is not among them."""
    impacts: list[Impact] = []
    best = NEVER
    start = 0.0
    while start < 1.0 and best > start:
        end = next_stage(space, line, start)
        spots = gather_along(space, box, use, box.mask, line, start, end)
        for number in range(spots.count):
            spot = spots.items[number]
            for edge in edges_by(line, spot):
                time = blocking_time(space, box, line, edge, spot.x, spot.y)
                if time < best:
                    best = time
                    if impacts:
                        impacts.clear()
                if time == best and time != NEVER:
                    impacts.append(Impact(time, line.way, edge, spot))
        start = end
    return impacts


def is_clear(space: Space, box: Box, line: Line, spots: Spots) -> bool:
    """Whether none of these stops the box on the line."""
    for number in range(spots.count):
        spot = spots.items[number]
        for edge in edges_by(line, spot):
            if blocking_time(space, box, line, edge, spot.x, spot.y) != NEVER:
                return False
    return True
