"""What a body or a cast met."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from mypy_extensions import i64, mypyc_attr

from surefoot.core.collision.surfaces import normal, side, square_normal
from surefoot.core.geometry.grid import Axis
from surefoot.core.geometry.pieces import Source
from surefoot.core.geometry.targets import tag_of, target_of
from surefoot.core.geometry.units import DOWN, NOWHERE, RIGHT, to_px
from surefoot.core.state.box import Box
from surefoot.core.state.space import Space, Touch
from surefoot.model.constants import Point

if TYPE_CHECKING:
    from surefoot.api.body import Body

# Made once, and typed so that the compiled build hands them out as they are: nearly every normal is one of these.
AXIS_NORMALS: Final[list[Any]] = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)]


@mypyc_attr(allow_interpreted_subclasses=True)
class Contact:
    """Something that a body met. `World.step`, `Body.move` and `Body.touching` return them."""

    # Every move makes some, so the tuples and the cell are only made if they are asked for.
    def __init__(self, kind: str, box: Box, source: Source, column: i64, row: i64) -> None:
        self._kind = kind
        self._box = box
        self._source = source
        self._column = column
        self._row = row
        self._tag = tag_of(source)
        self._side: i64 = NOWHERE
        self._x = 0.0
        self._y = 0.0
        self._normal_x = 0.0
        self._normal_y = 0.0
        self._vx = box.vx
        self._vy = box.vy
        self._from_above = False

    @property
    def kind(self) -> str:
        """One of "hit" (blocked), "enter" or "exit" (a trigger or a body), "squish" and "out" (of the level)."""
        return self._kind

    @property
    def body(self) -> Body:
        """The body that it happened to."""
        body: Body = self._box.source.target
        return body

    @property
    def target(self) -> Any:
        """The `Body`, `Shape` or `Cell` that it met, or None for the world's edge."""
        return target_of(self._source, self._column, self._row)

    @property
    def tag(self) -> str:
        """The target's tag; empty for the world's edge."""
        return self._tag

    @property
    def point(self) -> Point:
        """Where they met, in px."""
        return self._x, self._y

    @property
    def normal(self) -> Point | Any:
        """A unit vector out of the target."""
        x, y = self._normal_x, self._normal_y
        if x and y:
            return x, y
        direction: i64 = RIGHT
        if y:
            direction = DOWN
        if x + y < 0.0:
            direction ^= 2
        return AXIS_NORMALS[direction]

    @property
    def velocity(self) -> Point:
        """The body's (vx, vy) before the impact."""
        return self._vx, self._vy

    @property
    def from_above(self) -> bool:
        """Whether the body's feet were at or above the target's top before they met, along `body.up`."""
        return self._from_above

    def __repr__(self) -> str:
        return f"<Contact {self._kind} of {self.body!r} with {self.target!r}, normal {self.normal}>"


@mypyc_attr(allow_interpreted_subclasses=True)
class Hit:
    """The first thing that `World.raycast` or `World.boxcast` met.

    point: where they touch, in px.
    normal: a unit vector out of the target.
    distance: how far the ray or the box went, in px.
    target: a `Body`, `Shape` or `Cell`, or None for the world's edge.
    tag: the target's tag.
    """

    def __init__(self, point: Point, normal: Point, distance: float, target: Any, tag: str) -> None:
        self.point = point
        self.normal = normal
        self.distance = distance
        self.target = target
        self.tag = tag

    def __repr__(self) -> str:
        return f"<Hit on {self.target!r} at {self.point}, normal {self.normal}, after {self.distance} px>"


def touch_point(space: Space, touch: Touch) -> Point:
    along = float(-touch.front if touch.direction & 2 else touch.front)
    across = float(touch.low + touch.high) * 0.5
    return in_level(space, across, along) if touch.direction & 1 else in_level(space, along, across)


def in_level(space: Space, x: float, y: float) -> Point:
    """A point in units as one in px, on the level's own lap."""
    if space.wraps:
        x, y = _on_first_lap(space.grid.x, x), _on_first_lap(space.grid.y, y)
    return x / 65536.0, y / 65536.0


def _on_first_lap(axis: Axis, position: float) -> float:
    if not axis.period or float(axis.start) <= position <= float(axis.end):
        return position
    return float(axis.start) + (position - float(axis.start)) % float(axis.period)


def hit_contact(space: Space, box: Box, touch: Touch) -> Contact:
    contact = Contact("hit", box, touch.edge.piece.source, touch.column, touch.row)
    contact._side = side(box, touch)
    contact._x, contact._y = touch_point(space, touch)
    contact._normal_x, contact._normal_y = normal(touch)
    contact._from_above = contact._side == box.down
    return contact


def own_contact(kind: str, box: Box, source: Source, column: i64, row: i64, direction: i64) -> Contact:
    """A contact at the middle of the side of the box that is opposite the normal's direction."""
    contact = Contact(kind, box, source, column, row)
    contact._normal_x, contact._normal_y = square_normal(direction)
    contact._x = to_px(box.x) + to_px(box.width) * (1.0 - contact._normal_x) * 0.5
    contact._y = to_px(box.y) + to_px(box.height) * (1.0 - contact._normal_y) * 0.5
    return contact
