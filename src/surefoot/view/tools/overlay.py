"""The debug overlay: what the world collides with, drawn over a game."""

import math
from collections.abc import Iterable

import pygame

from surefoot.api.body import Body
from surefoot.api.lengths import unwrapped
from surefoot.api.world import World
from surefoot.model import rects
from surefoot.model.constants import Direction, Point
from surefoot.movers._axes import rise_of, up_of
from surefoot.movers.chaser import Chaser
from surefoot.movers.crate import Crate
from surefoot.movers.sensors import Sensors
from surefoot.view.drawing.camera import Camera
from surefoot.view.drawing.pen import Pen
from surefoot.view.drawing.pictures import blank
from surefoot.view.level.level_view import LevelView, laps
from surefoot.view.level.motion import bodies_near
from surefoot.view.tools.ties import Ties

TERRAIN_OPACITY = 170
ON_FLOOR, IN_AIR, SOLID, EMBEDDED = "#3dff8b", "#ffffff", "#ffb340", "#ff2d55"
CONTACT, NORMAL, VELOCITY = "#ff2d55", "#fff04d", "#4dd8ff"
SENSOR_CLEAR, SENSOR_HIT, RIM = "#ffffff", "#ff2dd1", "#000000"
ROUTE, NO_ROUTE = "#ff9de2", "#9a8fa8"
ARCH_PARTS = 12
NORMAL_LENGTH = 30  # screen px
VELOCITY_SECONDS = 0.1  # the line shows how far a body would go in this long


class Overlay:
    """Shows a world's terrain by role, and each body's box, velocity, contacts and their normals.

    A box is green on the floor, white in the air, orange if solid and red if embedded. A crate's is crossed.
    Lines show the route of each `Shuttle` and of each `Chaser` in view, and join each attached part to its parent.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._terrain = LevelView(world, collisions=True)
        self._ties = Ties(world)
        self._sheet = blank(0, 0)

    def draw(
        self, surface: pygame.Surface, camera: Camera | None = None, *, sensors: Iterable[Sensors] = ()
    ) -> None:
        """Draw over what is on the surface. The points of `sensors` turn pink when they are in something."""
        camera = camera or Camera(surface.get_size())
        if self._sheet.get_size() != surface.get_size():
            self._sheet = blank(*surface.get_size())
            self._sheet.set_alpha(TERRAIN_OPACITY)
        self._sheet.fill((0, 0, 0, 0))
        self._terrain.draw(self._sheet, camera, sky=False)
        surface.blit(self._sheet, (0, 0))
        living = [group for group in sensors if group.body.alive]
        cameras = list(laps(camera, self._world))
        views = [rects.grown(lap.rect, 2 * NORMAL_LENGTH / lap.zoom) for lap in cameras]
        near = bodies_near(self._world, views)
        self._ties.catch_up(near)
        for lap, view in zip(cameras, views, strict=True):
            self._ties.draw(Pen(surface, lap))
            for body in near:
                if isinstance(body.mover, Chaser):
                    _draw_route(Pen(surface, lap), body.mover)
            for body in near:
                if rects.overlap(body.rect, view):
                    _draw_body(_pen_for(surface, lap, body), body)
            for group in living:
                _draw_sensors(_pen_for(surface, lap, group.body), group)


def _pen_for(surface: pygame.Surface, camera: Camera, body: Body) -> Pen:
    """A pen that moves what was true at the last tick to where the body is drawn."""
    x, y = body.draw_pos
    return Pen(surface, camera._shifted(x - body.x, y - body.y))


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


def _draw_route(pen: Pen, chaser: Chaser) -> None:
    body, px = chaser.body, 1 / pen.camera.zoom
    color = NO_ROUTE if chaser.status == "no_route" else ROUTE
    start = body.draw_center
    for (x, y), is_jump in chaser._legs_ahead():
        dx, dy = unwrapped(body, x - start[0], y - start[1])
        end = start[0] + dx, start[1] + dy
        pen.line(color, _arch(start, end, up_of(body)) if is_jump else (start, end), width=2 * px)
        _dot(pen, color, end)
        start = end


def _arch(start: Point, end: Point, up: Direction) -> list[Point]:
    """It stands for a jump, and is not its exact path."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    bulge = 1.5 * math.hypot(dx, dy) + abs(rise_of(up, dx, dy))
    parts = [(n / ARCH_PARTS, bulge * n * (ARCH_PARTS - n) / ARCH_PARTS**2) for n in range(ARCH_PARTS + 1)]
    return [(x + dx * part + up[0] * lift, y + dy * part + up[1] * lift) for part, lift in parts]


def _draw_sensors(pen: Pen, group: Sensors) -> None:
    view = rects.grown(pen.camera.rect, NORMAL_LENGTH / pen.camera.zoom)
    seen = {name: point for name, point in group.points.items() if rects.overlap((*point, 0, 0), view)}
    readings = group.read() if seen else {}
    for name, point in seen.items():
        _dot(pen, SENSOR_HIT if readings[name] else SENSOR_CLEAR, point)


def _dot(pen: Pen, color: str, point: Point) -> None:
    pen.circle(RIM, point, 4.5 / pen.camera.zoom)
    pen.circle(color, point, 3.5 / pen.camera.zoom)
