"""What a shape meets as it goes a short way: a *stride*.

Through a stride each corner goes in a straight line. An edge *offends* a body if it ends in it or has passed it.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from surefoot.core.collision.gather import bodies_in
from surefoot.core.collision.one_ways import is_dropping
from surefoot.core.collision.overlap import NOT_THERE, cuts, far_end, height_over
from surefoot.core.geometry.outlines import Corner
from surefoot.core.geometry.pieces import Edge, Piece, Source, is_solid_side
from surefoot.core.geometry.poses import Pose, motion_at
from surefoot.core.geometry.units import NOWHERE, cross
from surefoot.core.state.box import Box, box_of
from surefoot.core.state.space import Space

STRIDES_PER_TILE: Final = 4


@final
class Placing:
    """A shape's pieces in one pose, and the edges that act on bodies."""

    def __init__(self, pose: Pose, pieces: list[Piece], use: i64) -> None:
        self.pose = pose
        self.pieces = pieces
        self.use = use
        self.edges = [edge for piece in pieces if piece.uses & use for edge in piece.edges]
        self.left: i64 = pose.x + min([piece.left for piece in pieces], default=0)
        self.top: i64 = pose.y + min([piece.top for piece in pieces], default=0)
        self.right: i64 = pose.x + max([piece.right for piece in pieces], default=0)
        self.bottom: i64 = pose.y + max([piece.bottom for piece in pieces], default=0)


@final
class Stride:
    def __init__(
        self, source: Source, old: Placing, new: Placing, origins: dict[Corner, Corner], length: i64
    ) -> None:
        """origins: where each of the new corners was; empty if the shape has only shifted."""
        self.source = source
        self.old = old
        self.new = new
        self.befores = [_as_it_was(edge, origins) for edge in new.edges] if origins else new.edges
        self.length = length  # the furthest that any corner goes, on an axis
        self.is_turn = old.pose.degrees != new.pose.degrees


def _as_it_was(edge: Edge, origins: dict[Corner, Corner]) -> Edge:
    """Rounding can give a very short side no length in one pose, so edges cannot be paired by their order."""
    x0, y0 = origins[edge.x0, edge.y0]
    x1, y1 = origins[edge.x1, edge.y1]
    if x0 == x1 and y0 == y1:
        return Edge(edge.piece, x0, y0, x0 + edge.x1 - edge.x0, y0 + edge.y1 - edge.y0)
    return Edge(edge.piece, x0, y0, x1, y1)


@final
class Near:
    """A body on one lap of the world, and where it began the stride."""

    def __init__(self, box: Box, lap_x: i64, lap_y: i64) -> None:
        self.box = box
        self.lap_x = lap_x
        self.lap_y = lap_y
        self.start_x = box.x
        self.start_y = box.y
        self.dx: i64 = 0  # for a rider: how far its point on the surface goes
        self.dy: i64 = 0


def twice_centre(near: Near) -> tuple[i64, i64]:
    """The body's centre on its lap; doubled, so that it is whole."""
    box = near.box
    return 2 * (box.x + near.lap_x) + box.width, 2 * (box.y + near.lap_y) + box.height


def is_long(space: Space, length: i64) -> bool:
    """Whether a stride is one of a motion too fast for all of its strides to be short."""
    return length > space.tile // STRIDES_PER_TILE + 4


def bodies_by(space: Space, stride: Stride, margin: i64) -> list[Near]:
    old, new = stride.old, stride.new
    left, top = min(old.left, new.left) - margin, min(old.top, new.top) - margin
    spots = bodies_in(
        space, left, top, max(old.right, new.right) + margin, max(old.bottom, new.bottom) + margin
    )
    found: list[Near] = []
    for spot in spots.items[: spots.count]:
        box = box_of(spot.piece.source)
        if box is not None:
            found.append(Near(box, spot.x - box.x, spot.y - box.y))
    if space.wraps and len(found) > 1:
        found.sort(key=lambda near: _rank(stride, near))
    return found


def _rank(stride: Stride, near: Near) -> tuple[int, float, float]:
    """Of one body's laps, the nearest to the shape's middle is first, then the foremost: a mirror changes neither."""
    box, old = near.box, stride.old
    x, y = twice_centre(near)
    across, down = float(x - old.left - old.right), float(y - old.top - old.bottom)
    dx, dy = motion_at(old.pose, stride.new.pose, float(x) * 0.5, float(y) * 0.5)
    return int(box.number), across * across + down * down, -(across * dx + down * dy)


def offenders(stride: Stride, near: Near) -> list[Edge]:
    return _edges_met(stride, near, near.box.x == near.start_x and near.box.y == near.start_y)


def is_missed(stride: Stride, near: Near) -> bool:
    """Whether nothing would so much as graze the body, if it went steadily to where it is through the stride."""
    return not _edges_met(stride, near, True)


def _edges_met(stride: Stride, near: Near, counts_grazes: bool) -> list[Edge]:
    box, old, new = near.box, stride.old, stride.new
    x, y = box.x + near.lap_x - new.pose.x, box.y + near.lap_y - new.pose.y
    old_x, old_y = near.start_x + near.lap_x - old.pose.x, near.start_y + near.lap_y - old.pose.y
    found: list[Edge] = []
    for number, edge in enumerate(new.edges):
        before = stride.befores[number]
        left, top = min(edge.left - x, before.left - old_x), min(edge.top - y, before.top - old_y)
        right, bottom = max(edge.right - x, before.right - old_x), max(edge.bottom - y, before.bottom - old_y)
        if left >= box.width or right <= 0 or top >= box.height or bottom <= 0:
            continue
        if edge.piece.face != NOWHERE and not _holds_up(box, before, old_x, old_y, edge):
            continue
        if (
            cuts(edge, x, y, x + box.width, y + box.height)
            or _has_passed(box, before, old_x, old_y, edge, x, y)
            or (counts_grazes and _has_grazed(box, before, old_x, old_y, edge, x, y))
        ):
            found.append(edge)
    return found


def is_cut(stride: Stride, near: Near) -> bool:
    """Whether any edge ends the stride in the body."""
    box, pose = near.box, stride.new.pose
    x, y = box.x + near.lap_x - pose.x, box.y + near.lap_y - pose.y
    return any(cuts(edge, x, y, x + box.width, y + box.height) for edge in stride.new.edges)


def _holds_up(box: Box, before: Edge, x: i64, y: i64, edge: Edge) -> bool:
    """Whether a one-way edge counts for a body, which must have begun in front of it."""
    if not is_solid_side(edge) or not is_solid_side(before) or is_dropping(box, edge, 0, 0):
        return False
    return _is_over(box, before, x, y, edge.piece.face)


def began_over(stride: Stride, near: Near, edge: Edge, up: i64) -> bool:
    """Both sides of a line offend a body that it cuts. This tells its floor from the top of its roof."""
    before, pose = stride.befores[stride.new.edges.index(edge)], stride.old.pose
    x, y = near.start_x + near.lap_x - pose.x, near.start_y + near.lap_y - pose.y
    return _is_over(near.box, before, x, y, up)


def _is_over(box: Box, edge: Edge, x: i64, y: i64, up: i64) -> bool:
    corner_x = x if edge.normal_x > 0.0 else x + box.width
    corner_y = y if edge.normal_y > 0.0 else y + box.height
    return height_over(edge, corner_x, corner_y) >= 0.0 or NOT_THERE // 2 < way_past(box, edge, x, y, up) <= 0


def _has_passed(box: Box, before: Edge, old_x: i64, old_y: i64, edge: Edge, x: i64, y: i64) -> bool:
    """Whether the edge has gone over the body's centre, from the front: whether what it swept winds round that.

    That is exact, so nothing slips between one edge and the next. Lengths are doubled, to make the centre whole.
    """
    ax, ay = 2 * (before.x0 - old_x) - box.width, 2 * (before.y0 - old_y) - box.height
    bx, by = 2 * (before.x1 - old_x) - box.width, 2 * (before.y1 - old_y) - box.height
    cx, cy = 2 * (edge.x1 - x) - box.width, 2 * (edge.y1 - y) - box.height
    dx, dy = 2 * (edge.x0 - x) - box.width, 2 * (edge.y0 - y) - box.height
    return (
        _winds(ax, ay, bx, by) + _winds(bx, by, cx, cy) + _winds(cx, cy, dx, dy) + _winds(dx, dy, ax, ay) < 0
    )


def _winds(x0: i64, y0: i64, x1: i64, y1: i64) -> i64:
    """A line's share, in quarters, of a loop's clockwise turns round the origin."""
    return _sign(cross(x0, y0, x1, y1)) * abs(_sign(float(y1)) - _sign(float(y0)))


def _sign(value: float) -> i64:
    if value == 0.0:
        return 0
    return 1 if value > 0.0 else -1


def _has_grazed(box: Box, before: Edge, old_x: i64, old_y: i64, edge: Edge, x: i64, y: i64) -> bool:
    """Whether either end of the edge has gone through the body."""
    return _goes_through(
        box, edge, before.x0 - old_x, before.y0 - old_y, edge.x0 - x, edge.y0 - y
    ) or _goes_through(box, edge, before.x1 - old_x, before.y1 - old_y, edge.x1 - x, edge.y1 - y)


def _goes_through(box: Box, edge: Edge, x0: i64, y0: i64, x1: i64, y1: i64) -> bool:
    return (x0 != x1 or y0 != y1) and cuts(Edge(edge.piece, x0, y0, x1, y1), 0, 0, box.width, box.height)


def way_past(box: Box, edge: Edge, x: i64, y: i64, direction: i64) -> i64:
    """How far the box at (x, y) must go in a direction to be clear of the edge."""
    if direction & 1:
        return far_end(edge, direction, x, x + box.width) + (y + box.height if direction & 2 else -y)
    return far_end(edge, direction, y, y + box.height) + (x + box.width if direction & 2 else -x)
