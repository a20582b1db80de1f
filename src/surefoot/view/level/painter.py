"""Keeps an image of each piece, so that a frame is mostly blits."""

from collections.abc import Callable

import pygame

from surefoot.model import rects
from surefoot.model.constants import BASE_TILE, Point, Rect
from surefoot.view.drawing.camera import Camera, nearest
from surefoot.view.drawing.colors import Palette
from surefoot.view.drawing.pen import Pen, screen_area
from surefoot.view.drawing.pictures import Stamp, blank, resized, scaled_size
from surefoot.view.level.flat import ANIMATED, SEE_THROUGH, Painting
from surefoot.view.level.pieces import Piece

Style = Callable[[Painting], None]

FRAMES = 24  # in a cycle of animation
CYCLE = 0.8  # seconds
LARGEST_KEPT = 640  # screen px each way; a larger piece is painted on the screen on each frame


class Painter:
    """Draws pieces in the flat style, or as what collides."""

    def __init__(self, colors: Palette, tile_height: float, collisions: bool) -> None:
        self.tile_height = tile_height
        self._colors, self._unit, self._collisions = colors, tile_height / BASE_TILE, collisions
        self._stamps: dict[tuple[Piece, Style, float], Stamp] = {}
        self._frames: dict[tuple[Piece, float, int], pygame.Surface] = {}
        self._animated: list[tuple[Piece, float, pygame.Surface]] = []
        self._frame = 0

    def forget_scaled(self) -> None:
        self._stamps.clear()
        self._frames.clear()
        self._animated.clear()

    def styles(self, piece: Piece) -> tuple[Style, ...]:
        """The coats that a piece gets. Second coats go on after the whole layer has its first."""
        if self._collisions:
            return (Painting.collision,)
        return (Painting.flat, Painting.trim) if piece.role == "solid" else (Painting.flat,)

    def is_huge(self, piece: Piece, zoom: float) -> bool:
        return max(piece.rect[2:]) * zoom > LARGEST_KEPT

    def reach(self, piece: Piece) -> Rect:
        """All that painting a piece can touch."""
        return rects.grown(piece.rect, 16 * self._unit)

    def stamp(self, piece: Piece, style: Style, zoom: float) -> Stamp:
        key = (piece, style, zoom)
        if key not in self._stamps:
            self._stamps[key] = image, _ = self._paint(piece, style, zoom, self._frame)
            if piece.role in ANIMATED and not self._collisions:
                self._animated.append((piece, zoom, image))
        return self._stamps[key]

    def stamp_at(self, piece: Piece, style: Style, zoom: float, origin: Point) -> Stamp:
        """The same, but a see-through cell stops short of the next, where the two would make a dark line."""
        image, place = self.stamp(piece, style, zoom)
        if piece.role in SEE_THROUGH and piece.cell_size and piece.rect[2:] == piece.cell_size:
            room = [
                nearest((origin[axis] + piece.cell_size[axis]) * zoom)
                - nearest(origin[axis] * zoom)
                - place[axis]
                for axis in (0, 1)
            ]
            image = image.subsurface(image.get_rect().clip(0, 0, *room))
        return image, place

    def can_turn(self, piece: Piece, zoom: float) -> bool:
        """Whether its image can stand for it at any angle. What collides is exact, and a flow keeps its way."""
        return not (self._collisions or piece.role in SEE_THROUGH or self.is_huge(piece, zoom))

    def draw_turned(
        self, surface: pygame.Surface, camera: Camera, piece: Piece, origin: Point, degrees: float
    ) -> None:
        """Draw a piece that `can_turn`, turned clockwise about its origin."""
        for style in self.styles(piece):
            image, corner = self.stamp(piece, style, camera.zoom)
            middle = (corner + pygame.Vector2(image.get_size()) / 2).rotate(degrees) + camera.to_screen(
                origin
            )
            image = pygame.transform.rotate(image, -degrees)
            surface.blit(image, image.get_rect(center=(nearest(middle.x), nearest(middle.y))))

    def draw(
        self, surface: pygame.Surface, camera: Camera, piece: Piece, origin: Point, keep: bool = True
    ) -> None:
        """Draw a piece of any size. `keep` is whether it will be seen again, and so is worth an image."""
        opacity = self._colors.get(piece.role, self._colors["solid"]).a
        for style in self.styles(piece):
            if keep and not self.is_huge(piece, camera.zoom):
                image, (dx, dy) = self.stamp_at(piece, style, camera.zoom, origin)
                x, y = camera.to_screen(origin)
                surface.blit(image, (x + dx, y + dy))
                continue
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

    def animate(self, seconds: float) -> None:
        """Repaint the images of coins and the like in place, so that lists that hold them stay good."""
        frame = int(seconds / CYCLE * FRAMES) % FRAMES
        if frame == self._frame:
            return
        self._frame = frame
        for piece, zoom, image in self._animated:
            if (piece, zoom, frame) not in self._frames:
                self._frames[piece, zoom, frame] = self._paint(piece, Painting.flat, zoom, frame)[0]
            image.fill((0, 0, 0, 0))
            image.blit(self._frames[piece, zoom, frame], (0, 0))

    def _paint(self, piece: Piece, style: Style, zoom: float, frame: int) -> Stamp:
        x, y, width, height = piece.rect
        if style is Painting.trim:
            height += 6 * self._unit
        elif piece.role in ("spawn", "enemy", "goal", "coin", "key") and style is Painting.flat:
            x, y, width, height = self.reach(piece) if min(width, height) < 16 * self._unit else piece.rect
        elif not all(closed for _, closed in piece.outlines):
            x, y, width, height = rects.grown(piece.rect, 5 * self._unit)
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
        style(Painting(Pen(image, camera), piece, self._colors, self._unit, frame / FRAMES))
        image = resized(image, size)
        if piece.role in ANIMATED:
            return image, (nearest(x * zoom), nearest(y * zoom))
        used = image.get_bounding_rect()
        return image.subsurface(used), (nearest(x * zoom) + used.x, nearest(y * zoom) + used.y)
