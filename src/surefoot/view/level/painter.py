"""Keeps an image of each piece, so that a frame is mostly blits."""

from collections.abc import Callable
from functools import partial

import pygame

from surefoot.model import rects
from surefoot.model.constants import BASE_TILE, Point, Rect
from surefoot.view.drawing.batch import Mark, Reel, Stamp
from surefoot.view.drawing.camera import Camera, nearest
from surefoot.view.drawing.colors import Palette
from surefoot.view.drawing.pen import Pen, screen_area
from surefoot.view.drawing.pictures import blank, quickest, resized, scaled_size, turned
from surefoot.view.drawing.recent import Recent
from surefoot.view.level.flat import ANIMATED, SEE_THROUGH, Painting
from surefoot.view.level.pieces import Piece

Style = Callable[[Painting], None]
Coat = tuple[pygame.Surface | Reel, tuple[int, int]]

FRAMES = 24  # in a cycle of animation
CYCLE = 0.8  # seconds
LARGEST_KEPT = 640  # screen px each way; a larger piece is painted on the screen on each frame
MOST_PIXELS = 1 << 23  # in the images that are kept for later use
OVERHEAD = 1 << 10  # px that the record of an image is counted as


class Painter:
    """Draws pieces in the flat style, or as what collides."""

    def __init__(self, colors: Palette, tile_height: float, collisions: bool) -> None:
        self.tile_height = tile_height
        self._colors, self._unit, self._collisions = colors, tile_height / BASE_TILE, collisions
        self._marks: Recent[tuple[object, ...], Coat] = Recent(MOST_PIXELS)
        self._frame = 0

    def forget_scaled(self) -> None:
        self._marks.clear()

    def set_time(self, seconds: float) -> None:
        self._frame = int(seconds / CYCLE * FRAMES) % FRAMES

    def styles(self, piece: Piece) -> tuple[Style, ...]:
        """The coats that a piece gets. Second coats go on after the whole layer has its first."""
        if self._collisions:
            return (Painting.collision,)
        return (Painting.flat, Painting.trim) if piece.role == "solid" else (Painting.flat,)

    def is_huge(self, piece: Piece, zoom: float) -> bool:
        return max(piece.rect[2:]) * zoom > LARGEST_KEPT

    @property
    def margin(self) -> float:
        """How far past a piece's bounds painting it can touch, in px."""
        return 16 * self._unit

    def reach(self, piece: Piece) -> Rect:
        return rects.grown(piece.rect, self.margin)

    def extent(self, piece: Piece, zoom: float) -> Rect:
        """All that its marks cover at this zoom."""
        canvases = rects.bounds_of([self._canvas(piece, style) for style in self.styles(piece)])
        return canvases if canvases and not self.is_huge(piece, zoom) else self.reach(piece)

    def marks(self, piece: Piece, zoom: float, origin: Point) -> list[Mark]:
        """One for each coat that shows, from its origin."""
        if self.is_huge(piece, zoom):
            return [(partial(self.draw, piece=piece, origin=origin), (0, 0))]
        marks = [self._mark(piece, style, zoom) for style in self.styles(piece)]
        image, place = marks[0]
        if self.fills_unevenly(piece) and isinstance(image, pygame.Surface):
            room = [
                nearest((origin[axis] + piece.rect[axis + 2]) * zoom)
                - nearest(origin[axis] * zoom)
                - place[axis]
                for axis in (0, 1)
            ]
            return [(image.subsurface(image.get_rect().clip(0, 0, *room)), place)]
        # Most ground has no grass.
        return [marks[0], *(it for it in marks[1:] if isinstance(it[0], Reel) or it[0].get_width())]

    def fills_unevenly(self, piece: Piece) -> bool:
        """A see-through cell stops short of the next, where the two would make a dark line."""
        return piece.role in SEE_THROUGH and piece.rect[2:] == piece.cell_size

    def can_turn(self, piece: Piece) -> bool:
        """Whether its image can stand for it at any angle. What collides is exact, and a flow keeps its way."""
        return not (self._collisions or piece.role in SEE_THROUGH)

    def draw_turned(
        self, surface: pygame.Surface, camera: Camera, piece: Piece, origin: Point, degrees: float
    ) -> None:
        """Draw a piece that `can_turn` and is not huge, turned clockwise about its origin."""
        for style in self.styles(piece):
            what, corner = self._mark(piece, style, camera.zoom)
            image, corner = what.now() if isinstance(what, Reel) else (what, corner)
            middle = (corner + pygame.Vector2(image.get_size()) / 2).rotate(degrees) + camera.to_screen(
                origin
            )
            image = turned(image, degrees)
            surface.blit(image, image.get_rect(center=(nearest(middle.x), nearest(middle.y))))

    def draw(self, surface: pygame.Surface, camera: Camera, piece: Piece, origin: Point) -> None:
        """Paint a piece of any size straight onto the surface."""
        opacity = self._colors.get(piece.role, self._colors["solid"]).a
        for style in self.styles(piece):
            if not opacity and style is not Painting.trim and piece.role != "empty":
                continue
            # pygame's shapes do not blend, so one that can be seen through goes by way of a clear sheet.
            pen = Pen(surface, camera._shifted(*origin))
            area = screen_area(pen.camera, self.reach(piece)).clip(surface.get_rect())
            if self._collisions or opacity < 255 or piece.role in ("empty", "one_way", *SEE_THROUGH):
                part = Camera(area.size, zoom=camera.zoom)
                part.look_at(pen.camera.to_world((area.x + area.width / 2, area.y + area.height / 2)))
                sheet = blank(*area.size)
                style(Painting(Pen(sheet, part), piece, self._colors, self._unit))
                surface.blit(sheet, area)
            else:
                style(Painting(pen, piece, self._colors, self._unit))

    def _mark(self, piece: Piece, style: Style, zoom: float) -> Coat:
        # Only so much of a tile shows, so a game that makes many has few images.
        tile = piece.tile and (piece.tile.solid, piece.tile.one_way, piece.tile.flow)
        key = piece.role, tile, piece.outlines, piece.cell_size, piece.joined, style, zoom
        if mark := self._marks.get(key):
            return mark
        width, height = scaled_size(self._canvas(piece, style)[2:], zoom)
        size, paint = width * height + OVERHEAD, partial(self._paint, piece, style, zoom)
        if piece.role in ANIMATED and not self._collisions:
            return self._marks.keep(key, (Reel(lambda: self._frame, paint), (0, 0)), size * FRAMES)
        return self._marks.keep(key, paint(), size)

    def _canvas(self, piece: Piece, style: Style) -> Rect:
        """What the image of one coat covers."""
        x, y, width, height = rect = piece.rect
        if style is Painting.trim:
            return x, y, width, height + 6 * self._unit
        if piece.role in ("spawn", "enemy", "goal", "coin", "key") and style is Painting.flat:
            return self.reach(piece) if min(width, height) < 16 * self._unit else rect
        return rect if all(closed for _, closed in piece.outlines) else rects.grown(rect, 5 * self._unit)

    def _paint(self, piece: Piece, style: Style, zoom: float) -> Stamp:
        x, y, width, height = self._canvas(piece, style)
        size = scaled_size((width, height), zoom)
        # Painting large and shrinking smooths the edges. Collisions stay exact.
        fine = 1 if self._collisions else 4 if max(size) <= 128 else 2
        image = blank(size[0] * fine, size[1] * fine)
        ink = self._colors[
            "grass" if style is Painting.trim else "sky" if piece.role == "empty" else piece.role
        ]
        image.fill((*ink[:3], 0))  # or the edges would be averaged with black
        # A cell is stretched to whole screen px, so that it meets its neighbours.
        stretch = max(size[0] / width, size[1] / height) if piece.cell_size and width and height else zoom
        camera = Camera(image.get_size(), zoom=stretch * fine)._shifted(-x, -y)
        style(Painting(Pen(image, camera), piece, self._colors, self._unit, self._frame / FRAMES))
        image = resized(image, size)
        if piece.role in ANIMATED:
            return quickest(image), (nearest(x * zoom), nearest(y * zoom))
        used = image.get_bounding_rect()
        return quickest(image.subsurface(used)), (nearest(x * zoom) + used.x, nearest(y * zoom) + used.y)
