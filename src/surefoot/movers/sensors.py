"""Points that travel with a body."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mypy_extensions import mypyc_attr

from surefoot.api.body import require_body
from surefoot.api.lengths import GRAIN, exact
from surefoot.model import checks
from surefoot.model.constants import ALL, Point
from surefoot.model.extensible import Extensible

if TYPE_CHECKING:
    from surefoot.api.body import Body
    from surefoot.api.shape import Shape
    from surefoot.core.geometry.targets import Cell


@mypyc_attr(allow_interpreted_subclasses=True)
class Sensors(Extensible):
    """Named points that travel with a body, and say what they are in. A body can have any number.

    A point sees only what it is in when it is read, so it can miss what is small or fast; a body's own
    contacts never do. One that is exactly on a boundary belongs to the side nearer the body's centre.

    body: the body that they travel with. They never report it.
    offsets: each point's name, and its (dx, dy) from the body's centre.
    mask: the collision layers that they see.
    """

    def __init__(self, body: Body | Any, offsets: Any, *, mask: Any = ALL) -> None:
        require_body(body)
        self.body: Body = body
        self._offsets: dict[Any, Any] = _checked(offsets)
        self._mask = checks.bits(mask, "mask")

    @classmethod
    def corners(cls, body: Body | Any, *, reach: Any = 1, mask: Any = ALL) -> Sensors:
        """`top_left`, `top_right`, `bottom_left` and `bottom_right`, `reach` px out on both axes."""
        require_body(body)
        out = checks.finite(reach, "reach")
        x, y = body.width / 2.0 + out, body.height / 2.0 + out
        offsets = {"top_left": (-x, -y), "top_right": (x, -y), "bottom_left": (-x, y), "bottom_right": (x, y)}
        return cls(body, offsets, mask=mask)

    @classmethod
    def ring(cls, body: Body | Any, *, reach: Any = 1, mask: Any = ALL) -> Sensors:
        """Two points `reach` px off each side of the box, and two that find the ends of floors and ceilings.

        The side comes first in a name: `bottom_left` is under the left foot, and `left_bottom` is beside it.
        `above` and `below` are in line with the centre, and far enough out to stay in a 45° slope.
        """
        require_body(body)
        out = checks.finite(reach, "reach")
        x, y = body.width / 2.0, body.height / 2.0
        far = y + min(x, body.world.tile_size[1] / 2.0) + out
        offsets = {
            "top_left": (-x, -y - out),
            "top_right": (x, -y - out),
            "bottom_left": (-x, y + out),
            "bottom_right": (x, y + out),
            "left_top": (-x - out, -y),
            "left_bottom": (-x - out, y),
            "right_top": (x + out, -y),
            "right_bottom": (x + out, y),
            "above": (0.0, -far),
            "below": (0.0, far),
        }
        return cls(body, offsets, mask=mask)

    @property
    def offsets(self) -> dict[Any, Any]:
        """Each point's name, and its (dx, dy) from the body's centre. It can be changed in place."""
        return self._offsets

    @offsets.setter
    def offsets(self, value: Any) -> None:
        self._offsets = _checked(value)

    @property
    def mask(self) -> int:
        """The collision layers that they see."""
        return self._mask

    @mask.setter
    def mask(self, value: Any) -> None:
        self._mask = checks.bits(value, "mask")

    @property
    def points(self) -> dict[Any, Point]:
        """Where each point is in the world now."""
        x, y = self.body.center
        return {name: (x + offset[0], y + offset[1]) for name, offset in _checked(self.offsets).items()}

    def read(self) -> dict[Any, list[Body | Cell | Shape]]:
        """The targets that each point is in: solids, triggers and other bodies."""
        body = self.body
        readings: dict[Any, list[Body | Cell | Shape]] = {}
        for name, offset in _checked(self.offsets).items():
            x, width = _probe(body.x, body.width, offset[0])
            y, height = _probe(body.y, body.height, offset[1])
            readings[name] = list(body.world.query(x, y, width, height, mask=self.mask, ignore=body))
        return readings


def _checked(offsets: Any) -> dict[Any, Point]:
    if not hasattr(offsets, "items"):
        raise TypeError(f'offsets must map names to points, as in {{"toe": (6, 8)}}, not {offsets!r}')
    return {name: checks.point(offset, f"offsets[{name!r}]") for name, offset in offsets.items()}


def _probe(start: float, size: float, offset: float) -> Point:
    """The start and length of the least span that stands for a point, the same from either side."""
    half = exact(size / 2.0)
    if offset == 0.0:
        length = GRAIN if half + half != size else 2.0 * GRAIN
        return start + (size - length) / 2.0, length
    beyond = exact(abs(offset) - size / 2.0)
    return start + size + beyond - GRAIN if offset > 0.0 else start - beyond, GRAIN
