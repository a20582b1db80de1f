"""One box on a small stage, written once for each library. A module imports only its own library."""

from dataclasses import dataclass

from workload import GRAVITY, TILE, merged_rectangles

Point = tuple[float, float]
Rect = tuple[float, float, int, int]


@dataclass(frozen=True)
class Stage:
    rows: tuple[str, ...]  # `#` is solid, and so is `_`, which is left to `floor`
    box: Rect
    gravity: float = GRAVITY
    hill: tuple[Point, ...] = ()  # a convex polygon
    lift: Rect | None = None
    floor: tuple[Point, ...] = ()  # the top corners of a row of `_`: tiles that are not to be merged

    def rectangles(self) -> list[Rect]:
        return merged_rectangles(self.rows)

    def floor_tiles(self) -> list[Rect]:
        return [(x, y, TILE, TILE) for x, y in self.floor[:-1]]


class Unsupported(Exception):
    """The library has no such thing."""


class Rig:
    """A stage set up in one library. Lengths are in px and speeds in px/s, with y down."""

    def tick(self, vx: float, vy: float | None = None) -> Point:
        """Walk at vx, relative to any lift, and return the box's top left. vy, if given, starts a jump."""
        raise NotImplementedError

    def drive_lift(self, vx: float, vy: float) -> None:
        raise NotImplementedError

    def lift_corner(self) -> Point:
        raise NotImplementedError
