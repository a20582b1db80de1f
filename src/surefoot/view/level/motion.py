"""Where a body or a shape has gone since it was made, so that its look can follow."""

from collections.abc import Iterator
from typing import NamedTuple

from surefoot.api.shape import Shape
from surefoot.api.world import World
from surefoot.core.editing.terrain import number_of
from surefoot.core.geometry.units import UNIT
from surefoot.model import rects
from surefoot.model.constants import Point, Rect
from surefoot.view.drawing import areas


class Motion(NamedTuple):
    """From where a thing was made to where it is: a turn about `pivot`, and then a shift. In px."""

    shift: Point
    degrees: float = 0.0  # clockwise
    pivot: Point = (0.0, 0.0)

    def apply(self, point: Point) -> Point:
        x, y = areas.rotated(point, self.pivot, self.degrees) if self.degrees else point
        return x + self.shift[0], y + self.shift[1]

    def bounds(self, rect: Rect) -> Rect:
        return rects.bounds(map(self.apply, rects.corners(rect)))


def toggled_shapes(world: World) -> list[Shape]:
    """The level's that are gone, and those that were added and are not, in the order that they were made."""
    props = sorted((prop for prop in world._terrain.toggled if not prop.source.is_cell), key=number_of)
    return [prop.source.target for prop in props]


def moved_shapes(world: World) -> Iterator[tuple[Shape, Motion]]:
    """Those in the world that have ever moved, in no fixed order."""
    for shape in world._terrain.moved:
        if shape.alive:
            pose = shape._prop.source.track.now
            shift = (pose.x - pose.from_x) / UNIT, (pose.y - pose.from_y) / UNIT
            yield shape, Motion(shift, pose.degrees, (pose.from_x / UNIT, pose.from_y / UNIT))
