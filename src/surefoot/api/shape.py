"""Terrain or a trigger off the grid."""

from __future__ import annotations

from typing import Any

from mypy_extensions import mypyc_attr

from surefoot.api import arguments
from surefoot.api.interrupts import guard
from surefoot.core.editing import moving_shapes
from surefoot.core.editing.terrain import Prop, Terrain
from surefoot.core.geometry.poses import Pose, corner_in
from surefoot.core.geometry.targets import ShapeData
from surefoot.core.geometry.units import to_px, units_of
from surefoot.model import checks, rects
from surefoot.model.constants import Point, Rect
from surefoot.model.level import LevelObject
from surefoot.model.tile import Tile


@mypyc_attr(allow_interpreted_subclasses=True)
class Shape(ShapeData):
    """Terrain or a trigger off the grid, from `World.add_shape` or one of the level's objects."""

    @property
    def points(self) -> tuple[Point, ...]:
        """Its corners, in px."""
        prop: Prop = self._prop
        track = prop.source.track
        return self._points if track is None else tuple([_posed(track.now, point) for point in self._points])

    @property
    def closed(self) -> bool:
        """True for a polygon, False for a polyline."""
        return self._closed

    @property
    def rect(self) -> Rect:
        """Its bounds, as (x, y, width, height) in px."""
        return rects.bounds(self.points)

    @property
    def tile(self) -> Tile:
        """What it is made of."""
        return self._tile

    @property
    def tag(self) -> str:
        """Its tile's tag."""
        return self._tile.tag

    @property
    def source(self) -> LevelObject | None:
        """The level's object that it came from, if any."""
        return self._level_object

    @property
    def alive(self) -> bool:
        """Whether it is in its world."""
        return bool(self._prop.alive)

    def move(self, dx: float, dy: float) -> bool:
        """Move it now, carrying and pushing bodies. False if it stopped short of crushing one, or has been removed."""
        across, down = arguments.number(dx, "dx"), arguments.number(dy, "dy")
        return self.alive and moving_shapes.move_shape(self._live_terrain(), self._prop, across, down)

    def turn(self, degrees: float, pivot: Any) -> bool:
        """Turn it now, clockwise on the screen, about a point. It returns what `move` does."""
        angle = arguments.number(degrees, "degrees")
        x, y = checks.point(pivot, "pivot")
        pivot_x, pivot_y = arguments.coordinate(x, "pivot's x"), arguments.coordinate(y, "pivot's y")
        return self.alive and moving_shapes.turn_shape(
            self._live_terrain(), self._prop, angle, pivot_x, pivot_y
        )

    @property
    def _terrain(self) -> Any:
        return self._prop.terrain

    def _live_terrain(self) -> Terrain:
        terrain: Terrain | None = self._prop.terrain
        if terrain is None:
            raise ValueError(
                "this shape was copied without its world; copy both, as in deepcopy((world, shape))"
            )
        return terrain

    def __repr__(self) -> str:
        return f"<Shape {self.tag!r} in {self.rect}>"


guard(Shape, "move turn")


def _posed(pose: Pose, point: Point) -> Point:
    x, y = corner_in(pose, units_of(point[0]), units_of(point[1]))
    return to_px(pose.x + x), to_px(pose.y + y)
