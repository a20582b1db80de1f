"""Draws a level, or a world's terrain as it is now."""

from collections.abc import Iterator, Mapping

import pygame

from surefoot.api.world import World
from surefoot.model.cells import Outline
from surefoot.model.constants import Point, Rect
from surefoot.model.level import Level, LevelObject
from surefoot.model.roles import role_of
from surefoot.view.drawing import areas
from surefoot.view.drawing.camera import Camera
from surefoot.view.drawing.colors import COLLISION_COLORS, FLAT_COLORS, Paint, palette
from surefoot.view.drawing.pictures import Pictures
from surefoot.view.level.context import Kit
from surefoot.view.level.coverage import Coverage
from surefoot.view.level.grid import Grid
from surefoot.view.level.layer_view import LayerView, Present
from surefoot.view.level.painter import Painter
from surefoot.view.level.pieces import Piece, free_piece
from surefoot.view.level.sky import Sky

NO_LEVEL = Level(0, 0, (16, 16))


class LevelView:
    """Draws a level with its own art, and with flat shapes where that is missing.

    source: a `Level`, or a `World`. Given a world, it keeps up with tiles and shapes that are set, added,
        removed or restored, draws moving platforms where they are, and omits the spawn and enemy markers.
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
        self._parallax = parallax and not collisions
        shades = palette({**FLAT_COLORS, **COLLISION_COLORS} if collisions else FLAT_COLORS, colors or {})
        pictures = Pictures()
        painter = Painter(shades, level.tile_size[1], collisions)
        self._kit = Kit(pictures, painter, Grid(level), None if collisions else Coverage(level, pictures))
        self._layers = [LayerView(layer, self._kit) for layer in level.layers]
        self._sky = Sky(shades["sky"], plain=collisions)
        if level._background and not collisions and "sky" not in (colors or {}) and pictures.any_opened:
            self._sky = Sky(pygame.Color(*level._background[:3]), plain=True)
        self._zoom = 0.0
        self._revision: int | None = None
        self._sources: set[LevelObject] = set()
        self._extras: areas.BoxIndex[tuple[Piece, Point]] = areas.BoxIndex(())

    @property
    def missing_images(self) -> list[str]:
        """The level's image files that could not be opened."""
        return self._kit.pictures.missing

    def draw(self, surface: pygame.Surface, camera: Camera | None = None, *, sky: bool = True) -> None:
        """Draw what the camera sees. With no camera, world px are screen px.

        With `sky=False`, what is already on the surface shows behind the level.
        """
        camera = camera or Camera(surface.get_size())
        present = self._catch_up(camera.zoom)
        if sky:
            self._sky.draw(surface, camera)
        cameras = list(laps(camera, self._world)) if self._world else [camera]
        for view in self._layers:
            art = view.layer._art
            dx, dy = ((camera.center[i] - art.parallax_origin[i]) * (1 - art.parallax[i]) for i in (0, 1))
            for lap in cameras:
                view.draw(surface, lap._shifted(dx, dy) if self._parallax else lap, present)
        for lap in cameras:
            for piece, origin in self._extras.within(lap.rect):
                self._kit.painter.draw(surface, lap, piece, origin)

    def _catch_up(self, zoom: float) -> Present | None:
        world, kit = self._world, self._kit
        revision = world._revision if world else None
        if (zoom, revision) != (self._zoom, self._revision):
            for view in self._layers:
                view.forget()
        if zoom != self._zoom:
            kit.pictures.forget_scaled()
            kit.painter.forget_scaled()
        if world and revision != self._revision:
            kit.grid.catch_up(world)
            self._sources = {shape.source for shape in world.shapes if shape.source is not None}
            self._extras = areas.BoxIndex(map(self._with_bounds, self._made_in_play(world)))
        self._zoom, self._revision = zoom, revision
        if world is None:
            return None
        kit.painter.animate(world.tick / world.tick_rate)
        bodies = {body.data: body for body in world.bodies if isinstance(body.data, LevelObject)}
        return Present(self._sources, {thing: body for thing, body in bodies.items() if thing._route})

    def _made_in_play(self, world: World) -> Iterator[tuple[Piece, Point]]:
        grid, (width, height) = self._kit.grid, self._level.tile_size
        for place in sorted(grid.added, key=lambda place: -place[1]):  # upwards, for grass that hangs
            for piece in grid.added[place]:
                yield grid.joined(piece, place, None), (place[0] * width, place[1] * height)
        for shape in world.shapes:
            if shape.source is None:
                yield free_piece(role_of(shape.tile), shape.tile, (Outline(shape.points, shape.closed),))

    def _with_bounds(self, placed: tuple[Piece, Point]) -> tuple[Rect, tuple[Piece, Point]]:
        (x, y, width, height), origin = self._kit.painter.reach(placed[0]), placed[1]
        return (origin[0] + x, origin[1] + y, width, height), placed


def laps(camera: Camera, world: World) -> Iterator[Camera]:
    """The camera, and if the world wraps, one more for each repeat that could show anything."""
    level = world.level or NO_LEVEL
    wraps = world.edges[0] == "wrap", world.edges[1] == "wrap"
    return camera._laps(level.rect, wraps, margin=4 * max(level.tile_size))
