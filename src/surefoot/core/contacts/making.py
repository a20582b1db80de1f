"""Make a contact, or the hit of a cast."""

from __future__ import annotations

from typing import Any

from mypy_extensions import i64, mypyc_attr

from surefoot.core.collision.surfaces import normal, side, square_normal
from surefoot.core.geometry.grid import Axis
from surefoot.core.geometry.pieces import Source
from surefoot.core.geometry.units import to_px
from surefoot.core.state.box import Box, ContactData
from surefoot.core.state.space import Space
from surefoot.core.state.touch import Touch, touch_place
from surefoot.model.constants import Point
from surefoot.model.extensible import Extensible


@mypyc_attr(allow_interpreted_subclasses=True)
class Hit(Extensible):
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
    x, y = touch_place(touch)
    return in_level(space, x, y)


def in_level(space: Space, x: float, y: float) -> Point:
    """A point in units as one in px, on the level's own lap."""
    if space.wraps:
        x, y = _on_first_lap(space.grid.x, x), _on_first_lap(space.grid.y, y)
    return x / 65536.0, y / 65536.0


def _on_first_lap(axis: Axis, position: float) -> float:
    if not axis.period or float(axis.start) <= position <= float(axis.end):
        return position
    return float(axis.start) + (position - float(axis.start)) % float(axis.period)


def hit_contact(space: Space, box: Box, touch: Touch) -> ContactData:
    contact = space.maker.contact("hit", box, touch.edge.piece.source, touch.column, touch.row)
    contact._side = side(box, touch)
    contact._x, contact._y = touch_point(space, touch)
    contact._normal_x, contact._normal_y = normal(touch)
    contact._from_above = contact._side == box.down
    return contact


def own_contact(
    space: Space, kind: str, box: Box, source: Source, column: i64, row: i64, direction: i64
) -> ContactData:
    """A contact at the middle of the side of the box that is opposite the normal's direction."""
    contact = space.maker.contact(kind, box, source, column, row)
    contact._normal_x, contact._normal_y = square_normal(direction)
    contact._x = to_px(box.x) + to_px(box.width) * (1.0 - contact._normal_x) * 0.5
    contact._y = to_px(box.y) + to_px(box.height) * (1.0 - contact._normal_y) * 0.5
    return contact
