"""Drawing in world px."""

from collections.abc import Iterable

import pygame

from surefoot.api.body import Body, require_body
from surefoot.model import checks, rects
from surefoot.model.constants import Point, PointLike, Rect, RectLike
from surefoot.view.drawing import areas
from surefoot.view.drawing.camera import Camera, nearest
from surefoot.view.drawing.colors import Paint

EYE_WHITE, PUPIL = "#ffffff", "#22223b"


class Pen:
    """Draws on a surface through a camera. Every position and length is in world px.

    A colour is anything that pygame takes, such as "gold", "#ffcc00" or (255, 204, 0).
    A `width` of 0 fills the shape. `surface` and `camera` are there for drawing with pygame directly.
    """

    def __init__(self, surface: pygame.Surface, camera: Camera) -> None:
        self.surface = surface
        self.camera = camera

    def rect(self, color: Paint, rect: RectLike, *, width: float = 0, radius: float = 0) -> None:
        """A rectangle (x, y, width, height), with its corners rounded by `radius`."""
        edge, corner = self._length(width), self._length(radius)
        area = screen_area(self.camera, rect).clip(
            self.surface.get_rect().inflate(4 * (edge + corner), 4 * (edge + corner))
        )
        if area:
            pygame.draw.rect(self.surface, color, area, edge, corner)

    def ellipse(self, color: Paint, rect: RectLike, *, width: float = 0) -> None:
        """The ellipse that fills a rectangle."""
        area = screen_area(self.camera, rect)
        if area.colliderect(self.surface.get_rect()):
            pygame.draw.ellipse(self.surface, color, area, self._length(width))

    def circle(self, color: Paint, center: PointLike, radius: float, *, width: float = 0) -> None:
        """A circle."""
        self.ellipse(color, rects.grown((center[0], center[1], 0, 0), radius), width=width)

    def polygon(self, color: Paint, points: Iterable[PointLike]) -> None:
        """A filled polygon."""
        # pygame visits every row of a polygon, on the screen or not.
        visible = rects.clipped(points, rects.grown(self.camera.rect, 2 / self.camera.zoom))
        if len(visible) > 2:
            pygame.draw.polygon(self.surface, color, self._on_screen(visible))

    def line(
        self, color: Paint, points: Iterable[PointLike], *, width: float = 1, closed: bool = False
    ) -> None:
        """Straight lines through the points. They are at least one screen px wide."""
        thickness = max(1, self._length(width))
        screen = self.surface.get_rect().inflate(2 * thickness, 2 * thickness)
        for start, end in areas.sides(self._on_screen(points), closed):
            part = screen.clipline(start, end)
            if part:
                _stroke(self.surface, color, part[0], part[1], thickness)

    def figure(self, color: Paint, body: Body, facing: float | PointLike = 1) -> None:
        """A simple character that fills a body's box, at its `draw_pos`.

        facing: -1 looks left and 1 right. Of a direction, such as a `GridWalker`'s, x counts.
        """
        require_body(body)
        way = (
            checks.point(facing, "facing")[0]
            if hasattr(facing, "__len__")
            else checks.finite(facing, "facing")
        )
        (x, y), width, height = body.draw_pos, body.width, body.height
        unit = min(width, height) / 12
        shade = pygame.Color(color).lerp(PUPIL, 0.55)
        upright = body.up != (0, 1)
        # The feet swap with distance covered, so a standing figure is still.
        stride = abs((x / unit / 5) % 2 - 1) * 2 - 1 if body.on_floor and body.vx else -1
        for side in (-1, 1):
            foot_x = x + width / 2 + side * stride * width / 4 - 2 * unit
            foot_y = y + height - 3 * unit if upright else y
            self.rect(shade, (foot_x, foot_y, 4 * unit, 3 * unit), radius=unit)
        trunk = (x, y if upright else y + 1.5 * unit, width, height - 1.5 * unit)
        self.rect(shade, trunk, radius=4 * unit)
        self.rect(color, rects.grown(trunk, -0.7 * unit), radius=3.3 * unit)
        look = (way > 0) - (way < 0)
        for side in (-1, 1):
            eye_x = x + width / 2 + (side * 2.1 + look * 1.3) * unit
            eye_y = y + 5 * unit if upright else y + height - 5 * unit
            self.ellipse(EYE_WHITE, (eye_x - 1.7 * unit, eye_y - 2.2 * unit, 3.4 * unit, 4.4 * unit))
            self.circle(PUPIL, (eye_x + look * 0.6 * unit, eye_y), unit)

    def _on_screen(self, points: Iterable[PointLike]) -> list[Point]:
        (left, top), zoom = self.camera._corner, self.camera.zoom
        return [(nearest(point[0] * zoom) - left, nearest(point[1] * zoom) - top) for point in points]

    def _length(self, length: float) -> int:
        return max(1, nearest(length * self.camera.zoom)) if length > 0 else 0


def screen_area(camera: Camera, rect: Rect) -> pygame.Rect:
    """Where a rectangle of the world is drawn. One that has any size gets at least a px."""
    x, y, width, height = rect
    (left, top), (right, bottom) = map(camera.to_screen, ((x, y), (x + width, y + height)))
    limit = 1 << 29  # pygame's rectangles hold 32-bit numbers
    left, top, right, bottom = (max(-limit, min(limit, side)) for side in (left, top, right, bottom))
    return pygame.Rect(left, top, max(right - left, width > 0), max(bottom - top, height > 0))


def _stroke(surface: pygame.Surface, color: Paint, start: Point, end: Point, thickness: int) -> None:
    """A line with round ends. pygame's own thick lines are thinner on a slant, and gape at the joints."""
    if thickness < 3:
        pygame.draw.line(surface, color, start, end, thickness)
        return
    a, b = pygame.Vector2(start), pygame.Vector2(end)
    if a != b:
        across = (b - a).normalize().rotate(90) * (thickness - 1) / 2
        pygame.draw.polygon(surface, color, [a + across, b + across, b - across, a - across])
    for point in (a, b):
        pygame.draw.circle(surface, color, point, thickness / 2)
