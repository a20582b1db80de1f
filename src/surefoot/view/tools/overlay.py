"""The debug overlay: what the world collides with, drawn over a game."""

from collections.abc import Iterable

import pygame

from surefoot.api.body import Body
from surefoot.api.shuttle import Shuttle
from surefoot.api.world import World
from surefoot.model import rects
from surefoot.model.constants import Point
from surefoot.movers.crate import Crate
from surefoot.movers.sensors import Sensors
from surefoot.view.drawing.camera import Camera
from surefoot.view.drawing.pen import Pen
from surefoot.view.drawing.pictures import blank
from surefoot.view.level.level_view import LevelView, laps

TERRAIN_OPACITY = 170
ON_FLOOR, IN_AIR, SOLID, EMBEDDED = "#3dff8b", "#ffffff", "#ffb340", "#ff2d55"
CONTACT, NORMAL, VELOCITY = "#ff2d55", "#fff04d", "#4dd8ff"
SENSOR_CLEAR, SENSOR_HIT, RIM = "#ffffff", "#ff2dd1", "#000000"
LIFT_PATH, OTHER_PATH, ATTACHMENT = "#b8d93f", "#ff5c3d", "#9b30ff"
NORMAL_LENGTH = 30  # screen px
VELOCITY_SECONDS = 0.1  # the line shows how far a body would go in this long


class Overlay:
    """Shows a world's terrain by role, and each body's box, velocity, contacts and their normals.

    A box is green on the floor, white in the air, orange if solid and red if embedded. A crate's is crossed.
    Lines show each `Shuttle`'s route, and join each attached part to its parent.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._terrain = LevelView(world, collisions=True)

    def draw(
        self, surface: pygame.Surface, camera: Camera | None = None, *, sensors: Iterable[Sensors] = ()
    ) -> None:
        """Draw over what is on the surface. The points of `sensors` turn pink when they are in something."""
        camera = camera or Camera(surface.get_size())
        sheet = blank(*surface.get_size())
        self._terrain.draw(sheet, camera, sky=False)
        sheet.set_alpha(TERRAIN_OPACITY)
        surface.blit(sheet, (0, 0))
        living = [group for group in sensors if group.body.alive]
        for lap in laps(camera, self._world):
            view = rects.grown(lap.rect, 2 * NORMAL_LENGTH / lap.zoom)
            for body in self._world.bodies:
                _draw_ties(Pen(surface, lap), body)
            for body in self._world.bodies:
                if rects.overlap(body.rect, view):
                    _draw_body(_pen_for(surface, lap, body), body)
            for group in living:
                pen, readings = _pen_for(surface, lap, group.body), group.read()
                for name, point in group.points.items():
                    _dot(pen, SENSOR_HIT if readings[name] else SENSOR_CLEAR, point)


def _pen_for(surface: pygame.Surface, camera: Camera, body: Body) -> Pen:
    """A pen that moves what was true at the last tick to where the body is drawn."""
    x, y = body.draw_pos
    return Pen(surface, camera._shifted(x - body.x, y - body.y))


def _draw_ties(pen: Pen, body: Body) -> None:
    """Its route, as its centre goes, and its attachment. Either may be in view when it is not."""
    px, mover, parent = 1 / pen.camera.zoom, body.mover, body._box.parent
    if isinstance(mover, Shuttle) and len(mover.points) > 1:
        color = LIFT_PATH if body.solid else OTHER_PATH
        stops = [(x + body.width / 2, y + body.height / 2) for x, y in mover.points]
        pen.line(color, stops, width=2 * px, closed=bool(mover.loop))
        for stop in stops:
            pen.circle(color, stop, 4 * px)
    if parent is not None:
        anchor = parent.source.target.draw_center
        pen.line(ATTACHMENT, (body.draw_center, anchor), width=2 * px)
        pen.circle(ATTACHMENT, anchor, 4 * px)


def _draw_body(pen: Pen, body: Body) -> None:
    px = 1 / pen.camera.zoom
    color = EMBEDDED if body.embedded else SOLID if body.solid else ON_FLOOR if body.on_floor else IN_AIR
    pen.rect(color, body.rect, width=2 * px)
    if isinstance(body.mover, Crate):
        corners = rects.corners(body.rect)
        for diagonal in (corners[::2], corners[1::2]):
            pen.line(color, diagonal, width=px)
    x, y = body.center
    reach = min(VELOCITY_SECONDS, 2000 * px / max(1, abs(body.vx), abs(body.vy)))
    pen.line(VELOCITY, ((x, y), (x + body.vx * reach, y + body.vy * reach)), width=2 * px)
    for contact in body.touching():
        (x, y), (dx, dy) = contact.point, contact.normal
        tip = x + dx * NORMAL_LENGTH * px, y + dy * NORMAL_LENGTH * px
        if dx or dy:
            barbs = [
                (tip[0] - (7 * dx + side * dy) * px, tip[1] - (7 * dy - side * dx) * px) for side in (4, -4)
            ]
            pen.line(NORMAL, ((x, y), tip), width=2 * px)
            pen.polygon(NORMAL, (tip, *barbs))
        _dot(pen, CONTACT, (x, y))


def _dot(pen: Pen, color: str, point: Point) -> None:
    pen.circle(RIM, point, 4.5 / pen.camera.zoom)
    pen.circle(color, point, 3.5 / pen.camera.zoom)
