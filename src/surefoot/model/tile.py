"""A kind of cell."""

from collections.abc import Sequence
from dataclasses import dataclass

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
    """

    solid: bool = True
    shape: Sequence[Sequence[float]] | None = None
    one_way: bool | Direction = False
    tag: str = ""
    layer: int = 1
    friction: float = 1.0
    conveyor: float = 0.0
    spring_height: float = 0.0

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
