"""Draws a level, or a world's terrain as it is now."""

from collections.abc import Iterator, Mapping

import pygame

from surefoot.api.shape import Shape
from surefoot.api.world import World
from surefoot.model.cells import Outline
from surefoot.model.level import Level, LevelObject
from surefoot.model.roles import role_of
from surefoot.view.drawing.camera import Camera
from surefoot.view.drawing.colors import COLLISION_COLORS, FLAT_COLORS, Paint, palette
from surefoot.view.drawing.pictures import Pictures
from surefoot.view.level.backdrop import Backdrop
from surefoot.view.level.context import Kit
from surefoot.view.level.coverage import Coverage
from surefoot.view.level.grid import Grid
from surefoot.view.level.layer_index import layer_index
from surefoot.view.level.layer_view import LayerView, Present
from surefoot.view.level.looks import Look, Looks
from surefoot.view.level.motion import Motion, moved_shapes, toggled_shapes
from surefoot.view.level.painter import Painter
from surefoot.view.level.pieces import free_piece
from surefoot.view.level.sky import Sky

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
        self._layers = [LayerView(layer, self._kit, parallax and not collisions) for layer in level.layers]
        self._by_place = layer_index((view.bounds, depth) for depth, view in enumerate(self._layers))
        self._depths: dict[object, int] = {
            thing: depth for depth, layer in enumerate(level.layers) for thing in layer.objects
        }
        self._drawn: set[int] = set()  # the depths of those that have something to forget
        as_saved = not collisions and "sky" not in (colors or {}) and pictures.any_opened
        self._backdrop = Backdrop(level, Sky(shades["sky"], plain=collisions), as_saved)
        self._zoom = 0.0
        self._revision: int | None = None
        self._removed: set[LevelObject] = set()
        self._absent = set(filter(_has_a_body_instead, level.objects))
        self._extras = Looks({}, self._kit)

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
        cameras = list(laps(camera, self._world)) if self._world else [camera]
        if sky:
            self._backdrop.draw(surface, camera, cameras)
        depths = {depth for lap in cameras for depth in self._by_place.within(lap.rect)}
        depths.update(self._depths[key] for key in present.motions if key in self._depths)
        self._drawn |= depths
        for depth in sorted(depths):
            for lap in cameras:
                self._layers[depth].draw(surface, lap, camera.center, present)
        for lap in cameras:
            self._extras.draw(surface, lap, present.motions, ())

    def _catch_up(self, zoom: float) -> Present:
        world, kit = self._world, self._kit
        revision = world._revision if world else None
        if (zoom, revision) != (self._zoom, self._revision):
            while self._drawn:
                self._layers[self._drawn.pop()].forget()
        if zoom != self._zoom:
            kit.pictures.forget_scaled()
            kit.painter.forget_scaled()
        if world and revision != self._revision:
            kit.grid.catch_up(world)
            shapes = toggled_shapes(world)
            self._absent -= self._removed
            self._removed = {shape.source for shape in shapes if shape.source is not None}
            self._absent |= self._removed
            self._extras = Looks(dict(self._made_in_play(shapes)), kit)
        self._zoom, self._revision = zoom, revision
        if world is None:
            return Present({}, ())
        kit.painter.animate(world.tick / world.tick_rate)
        kit.pictures.milliseconds = world.tick * 1000 / world.tick_rate
        motions: dict[object, Motion] = {
            shape.source or shape: motion for shape, motion in moved_shapes(world)
        }
        for body in world.bodies:
            if isinstance(thing := body.data, LevelObject) and thing._is_body:
                x, y = body.draw_pos
                motions[thing] = Motion((x - thing.rect[0], y - thing.rect[1]))
        return Present(motions, self._absent)

    def _made_in_play(self, shapes: list[Shape]) -> Iterator[tuple[object, Look]]:
        grid, (width, height) = self._kit.grid, self._level.tile_size
        for place in sorted(grid.added, key=lambda place: -place[1]):  # upwards, for grass that hangs
            for piece in grid.added[place]:
                yield (
                    (place, piece),
                    Look(flat=(grid.joined(piece, place, None), (place[0] * width, place[1] * height))),
                )
        for shape in shapes:
            if shape.source is None:
                as_made = Outline(shape._points, shape.closed)
                yield shape, Look(flat=free_piece(role_of(shape.tile), shape.tile, (as_made,)))


def _has_a_body_instead(thing: LevelObject) -> bool:
    """In a world it is shown only where its body is. A game draws its own hero and enemies."""
    return thing._is_body or thing.role in ("spawn", "enemy")


def laps(camera: Camera, world: World) -> Iterator[Camera]:
    """The camera, and if the world wraps, one more for each repeat that could show anything."""
    level = world.level or NO_LEVEL
    wraps = world.edges[0] == "wrap", world.edges[1] == "wrap"
    return camera._laps(level._grid_rect, wraps, margin=4 * max(level.tile_size))
