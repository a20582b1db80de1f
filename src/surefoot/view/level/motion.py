"""Where a body or a shape has gone since it was made, so that its look can follow."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from surefoot.api.body import Body
from surefoot.api.shape import Shape
from surefoot.api.world import World
from surefoot.core.geometry.pieces import Source
from surefoot.core.geometry.spatial_hash import SpatialHash, search
from surefoot.core.geometry.units import UNIT
from surefoot.model import rects
from surefoot.model.constants import Point, Rect
from surefoot.view.drawing import areas

LAG = 8  # tiles that a body can be drawn from its box, between ticks or by its `draw_offset`, and be found
FURTHEST = 1 << 40  # px; any more might not fit the index's numbers


class Motion(NamedTuple):
    """From where a thing was made to where it is: a turn about `pivot`, and then a shift. In px."""

    shift: Point
    degrees: float = 0.0  # clockwise
    pivot: Point = (0.0, 0.0)

    def apply(self, point: Point) -> Point:
        x, y = areas.rotated(point, self.pivot, self.degrees) if self.degrees else point
        return x + self.shift[0], y + self.shift[1]

    def undo(self, point: Point) -> Point:
        return areas.rotated((point[0] - self.shift[0], point[1] - self.shift[1]), self.pivot, -self.degrees)

    def bounds(self, rect: Rect) -> Rect:
        if not self.degrees:
            return rect[0] + self.shift[0], rect[1] + self.shift[1], rect[2], rect[3]
        return rects.bounds(map(self.apply, rects.corners(rect)))


STILL = Motion((0.0, 0.0))


def motion_of(shape: Shape) -> Motion:
    track = shape._prop.source.track
    if track is None:
        return STILL
    pose = track.now
    shift = (pose.x - pose.from_x) / UNIT, (pose.y - pose.from_y) / UNIT
    return Motion(shift, pose.degrees, (pose.from_x / UNIT, pose.from_y / UNIT))


def bodies_near(world: World, views: Iterable[Rect], margin: float = 0.0) -> list[Body]:
    """All that are drawn within `margin` of a view, and some more, in the order added."""
    margin += LAG * max(world.tile_size)
    bodies: set[Body] = {source.target for source in _sources_near(world._space.bodies, views, margin)}
    return sorted((body for body in bodies if body._box.alive), key=lambda body: body._box.number)


def shapes_near(world: World, views: Iterable[Rect], margin: float) -> set[Shape]:
    """All that collide within `margin` of a view, and some more."""
    return {
        source.target
        for index in (world._space.obstacles, world._space.triggers)
        for source in _sources_near(index, views, margin)
        if isinstance(source.target, Shape)
    }


def _sources_near(index: SpatialHash, views: Iterable[Rect], margin: float) -> Iterator[Source]:
    for x, y, width, height in views if index.count else ():
        sides = x - margin, y - margin, x + width + margin, y + height + margin
        count = search(index, *[int(max(-FURTHEST, min(side, FURTHEST)) * UNIT) for side in sides])
        yield from [fixture.piece.source for fixture in index.found[:count]]
