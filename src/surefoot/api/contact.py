"""What a body met."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Final

from mypy_extensions import i64, mypyc_attr

from surefoot.core.geometry.targets import target_of
from surefoot.core.geometry.units import DOWN, LEFT, NOWHERE, RIGHT, UP, VECTORS
from surefoot.core.state.box import ContactData
from surefoot.model.constants import Direction, Point
from surefoot.model.extensible import Hideable

if TYPE_CHECKING:
    from surefoot.api.body import Body

# Made once, and typed so that the compiled build hands them out as they are: nearly every normal is one of these.
AXIS_NORMALS: Final[list[Any]] = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)]


def _side_met(contact: Any) -> Direction | Any:
    """The side of `body` that met the target, as on the screen: `sf.UP`, `DOWN`, `LEFT` or `RIGHT`."""
    met: ContactData = contact
    if met._side != NOWHERE:
        return VECTORS[met._side]
    if abs(met._normal_x) > abs(met._normal_y):
        return VECTORS[LEFT if met._normal_x > 0.0 else RIGHT]
    return VECTORS[UP if met._normal_y > 0.0 else DOWN]


@mypyc_attr(allow_interpreted_subclasses=True)
class Contact(ContactData):
    """Something that a body met. `World.step`, `Body.move` and `Body.touching` return them."""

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

    side: ClassVar[Hideable[Direction]] = Hideable(_side_met)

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
