"""A kind of cell."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from surefoot.model import checks
from surefoot.model.constants import Direction


@dataclass(frozen=True, kw_only=True)
class Tile:
    """A kind of cell, or what a free shape is made of.

    solid: whether it blocks. A tile that is not solid but has a tag is a trigger.
    shape: a polygon in fractions of the cell, such as ((0, 1), (1, 0.5), (1, 1)). None is the whole cell.
    one_way: True for a floor that can be jumped through, or the direction that its solid face points.
    tag: what contacts with it report.
    layer: the collision layers that it is on, as bits.
    friction: the grip that movers have on it. 1 is ordinary ground, and ice is near 0.
    conveyor: the speed in px/s at which it carries what stands on it; positive is right, or down on a wall.
    spring_height: how high it throws what lands on it, in px.
    flow, gravity_scale, drag: any of these makes it a zone, which acts on a body whose centre is in it. `flow` moves
        that by (x, y) px/s, `gravity_scale` multiplies its gravity, and `drag` divides its speed by 1 + drag * dt.
    """

    solid: bool = True
    shape: Sequence[Sequence[float]] | None = None
    one_way: bool | Direction = False
    tag: str = ""
    layer: int = 1
    friction: float = 1.0
    conveyor: float = 0.0
    spring_height: float = 0.0
    flow: Sequence[float] = (0.0, 0.0)
    gravity_scale: float = 1.0
    drag: float = 0.0

    def __post_init__(self) -> None:
        if not isinstance(self.tag, str):
            raise TypeError(f"tag must be a string, not {self.tag!r}")
        tidy: dict[str, object] = {
            "solid": bool(self.solid),
            "layer": checks.bits(self.layer, "layer"),
            "friction": checks.not_negative(self.friction, "friction"),
            "conveyor": checks.finite(self.conveyor, "conveyor"),
            "spring_height": checks.not_negative(self.spring_height, "spring_height"),
            "one_way": checks.one_way(self.one_way),
            "flow": tuple(part + 0.0 for part in checks.point(self.flow, "flow")),
            "gravity_scale": checks.finite(self.gravity_scale, "gravity_scale") + 0.0,
            "drag": checks.not_negative(self.drag, "drag") + 0.0,
        }
        if self.shape is not None:
            corners = tuple(checks.point(corner, "each corner of shape") for corner in self.shape)
            if len(set(corners)) < 3:
                raise ValueError(
                    f"shape must be a polygon of 3 or more different corners, not {self.shape!r}"
                )
            tidy["shape"] = corners
        for name, value in tidy.items():
            object.__setattr__(self, name, value)
        if self.solid and is_zone(self):
            raise ValueError(
                "flow, gravity_scale and drag make a zone, which cannot be solid; pass solid=False"
            )


# What each is when a tile is no zone.
ZONE_FIELDS: Final = {"flow": (0.0, 0.0), "gravity_scale": 1.0, "drag": 0.0}


def is_zone(tile: Tile) -> bool:
    return any(getattr(tile, name) != usual for name, usual in ZONE_FIELDS.items())
