"""Draws a level, or a world's terrain as it is now."""

from collections.abc import Iterator, Mapping

import pygame

from surefoot.api.world import World
from surefoot.core.editing.terrain import watch
from surefoot.model.constants import Rect
from surefoot.model.level import Layer, Level
from surefoot.view.drawing.camera import Camera
from surefoot.view.drawing.colors import COLLISION_COLORS, FLAT_COLORS, Paint, palette
from surefoot.view.drawing.pictures import Pictures
from surefoot.view.drawing.place_index import PlaceIndex
from surefoot.view.level.backdrop import Backdrop
from surefoot.view.level.changed_cells import ChangedCells
from surefoot.view.level.context import Kit
from surefoot.view.level.coverage import Coverage
from surefoot.view.level.grid import Grid
from surefoot.view.level.layer_view import LayerView
from surefoot.view.level.painter import Painter
from surefoot.view.level.sky import Sky
from surefoot.view.level.whereabouts import IN_FRONT, Motions, Whereabouts

NO_LEVEL = Level(0, 0, (16, 16))


class LevelView:
    """Draws a level with its own art, and with flat shapes where that is missing.

    source: a `Level`, or a `World`. Given a world, it keeps up with tiles and shapes that are set, added,
        moved, removed or restored, draws the level's platforms, moving hazards and crates where they are,
        and omits the spawn and enemy markers.
    collisions: draw what collides instead, coloured by role.
    colors: changes to the colours, by role, "sky" or "grass".
    parallax: whether layers scroll at their own rates.

    The cost of a frame follows the area in view. Keep one view for as long as its source lasts.
    """

    def __init__(
        self,
        source: Level | World,
        *,
        collisions: bool = False,
        colors: Mapping[str, Paint] | None = None,
        parallax: bool = True,
    ) -> None:
        if not isinstance(source, (Level, World)):
            raise TypeError(f"source must be a Level, as from sf.load, or a World, not {source!r}")
        self._world = None if isinstance(source, Level) else source
        self._level = level = source if isinstance(source, Level) else source.level or NO_LEVEL
        shades = palette({**FLAT_COLORS, **COLLISION_COLORS} if collisions else FLAT_COLORS, colors or {})
        pictures = Pictures()
        painter = Painter(shades, level.tile_size[1], collisions)
        self._kit = Kit(pictures, painter, Grid(level), None if collisions else Coverage(level, pictures))
        self._layers = [
            LayerView(layer, self._kit, parallax and not collisions, self._world is not None)
            for layer in level.layers
        ]
        self._by_place = PlaceIndex((view.bounds, depth) for depth, view in enumerate(self._layers))
        # A parallax layer shows another part of the world than the camera does, so changes there matter too.
        self._live_parallax = {
            depth for depth, view in enumerate(self._layers) if view.scrolls and self._can_change(view.layer)
        }
        self._drawn: set[int] = set()  # the depths of those that have something to forget
        as_saved = not collisions and "sky" not in (colors or {}) and pictures.any_opened
        self._backdrop = Backdrop(level, Sky(shades["sky"], plain=collisions), as_saved)
        self._zoom = 0.0
        if self._world:
            changes = watch(self._world._terrain)
            self._cells = ChangedCells(self._world, changes, self._kit, self._layers)
            self._things = Whereabouts(self._world, changes, self._kit, self._layers)

    @property
    def missing_images(self) -> list[str]:
        """The level's image files that could not be opened."""
        return self._kit.pictures.missing

    def draw(self, surface: pygame.Surface, camera: Camera | None = None, *, sky: bool = True) -> None:
        """Draw what the camera sees. With no camera, world px are screen px.

        With `sky=False`, what is already on the surface shows behind the level.
        """
        camera = camera or Camera(surface.get_size())
        world, eye = self._world, camera.center
        if camera.zoom != self._zoom:
            self._forget_scaled()
            self._zoom = camera.zoom
        cameras = list(laps(camera, world)) if world and "wrap" in world.edges else [camera]
        if sky:
            self._backdrop.draw(surface, camera, cameras)
        views = [lap.rect for lap in cameras]
        depths = {depth for view in views for depth in self._by_place.within(view)}
        for depth in self._live_parallax & depths:
            views += [self._layers[depth].view(lap, eye) for lap in cameras]
        motions = self._catch_up(world, views, depths) if world else {}
        depths.update(depth for depth in motions if depth != IN_FRONT)
        self._drawn |= depths
        for depth in sorted(depths):
            for lap in cameras:
                self._layers[depth].draw(surface, lap, eye, motions.get(depth, {}))
        for lap in cameras if world else ():
            self._cells.added.draw(surface, lap, {})
            self._things.added.draw(surface, lap, motions.get(IN_FRONT, {}))

    def _can_change(self, layer: Layer) -> bool:
        return layer in self._kit.grid.gone or any(it._tile or it._is_body for it in layer.objects)

    def _forget_scaled(self) -> None:
        while self._drawn:
            self._layers[self._drawn.pop()].forget()
        self._kit.pictures.forget_scaled()
        self._kit.painter.forget_scaled()
        if self._world:
            self._cells.added.forget()
            self._things.added.forget()

    def _catch_up(self, world: World, views: list[Rect], depths: set[int]) -> Motions:
        self._kit.painter.set_time(world.tick / world.tick_rate)
        self._kit.pictures.milliseconds = world.tick * 1000 / world.tick_rate
        self._cells.catch_up(views)
        return self._things.catch_up(views, depths)


def laps(camera: Camera, world: World) -> Iterator[Camera]:
    """The camera, and if the world wraps, one more for each repeat that could show anything."""
    level = world.level or NO_LEVEL
    wraps = world.edges[0] == "wrap", world.edges[1] == "wrap"
    return camera._laps(level._grid_rect, wraps, margin=4 * max(level.tile_size))
