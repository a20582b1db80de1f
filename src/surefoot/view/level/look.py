"""How one thing that is off the grid is drawn: a level's object, or a shape or tile added in play."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain

import pygame

from surefoot.model import rects
from surefoot.model.art import LayerArt, Sprite
from surefoot.model.cells import Outline
from surefoot.model.constants import Point, Rect
from surefoot.view.drawing import areas
from surefoot.view.drawing.batch import Mark, shifted
from surefoot.view.drawing.camera import Camera, nearest
from surefoot.view.drawing.contour import Contour
from surefoot.view.level.context import Kit
from surefoot.view.level.flat import ICONS
from surefoot.view.level.motion import STILL, Motion
from surefoot.view.level.painter import LARGEST_KEPT
from surefoot.view.level.pieces import Piece, Whole, free_piece

MOST_CORNERS = 16  # of a piece with more, only those in view are painted
PLAIN_ART = LayerArt()


class Look:
    """A thing as it was made: its pictures, or else its flat piece and the origin of that piece."""

    def __init__(
        self,
        kit: Kit,
        *,
        sprites: tuple[Sprite, ...] = (),
        art: LayerArt = PLAIN_ART,
        flat: tuple[Piece, Point] | None = None,
    ) -> None:
        self._kit, self._sprites, self._art, self._flat = kit, sprites, art, flat
        places = [kit.pictures.bounds(sprite) for sprite in sprites]
        self._size = 0.0  # of the piece, in px
        if flat:
            rect, (x, y) = flat[0].rect, flat[1]
            self._size = max(rect[2:])
            places.append(rects.grown((x + rect[0], y + rect[1], *rect[2:]), kit.painter.margin))
        self.bounds: Rect = rects.bounds_of(places) or (0, 0, 0, 0)

    def spill(self, outline: Sequence[Point]) -> float:
        """How far it can be drawn, at any angle, from the bounds of a thing that has this outline."""
        if self._flat and self._flat[0].role not in ICONS:
            return 2 * self._kit.painter.margin
        own = rects.bounds(outline)
        _, _, width, height = rects.bounds_of([own, self.bounds]) or own
        if set(outline) == set(rects.corners(own)):
            return math.hypot(width - own[2], height - own[3])
        return math.hypot(width, height)

    def marks(self, zoom: float) -> list[Mark]:
        kit = self._kit
        marks = [kit.pictures.free_mark(sprite, self._art, zoom) for sprite in self._sprites]
        if self._flat and self._is_huge(zoom):
            marks.append((self._paint, (0, 0)))
        elif self._flat:
            piece, (x, y) = self._flat
            marks += shifted(kit.painter.marks(piece, zoom, (x, y)), nearest(x * zoom), nearest(y * zoom))
        return marks

    def draw_turned(self, surface: pygame.Surface, camera: Camera, motion: Motion) -> None:
        """Nothing turned is kept, since a wheel has no end of angles."""
        kit = self._kit
        for sprite in self._sprites:
            pivot = motion.apply(sprite.pivot)
            moved = camera._shifted(pivot[0] - sprite.pivot[0], pivot[1] - sprite.pivot[1])
            kit.pictures.draw(surface, moved, sprite, self._art, motion.degrees)
        if not self._flat:
            return
        piece, origin = self._flat
        if kit.painter.can_turn(piece) and not self._is_huge(camera.zoom):
            kit.painter.draw_turned(surface, camera, piece, motion.apply(origin), motion.degrees)
        else:
            self._paint(surface, camera, motion)

    def _is_huge(self, zoom: float) -> bool:
        return self._size * zoom > LARGEST_KEPT

    def _paint(self, surface: pygame.Surface, camera: Camera, motion: Motion = STILL) -> None:
        assert self._flat
        piece, origin = self._flat
        if self._contours:
            piece = self._part_in_view(piece, origin, camera, motion)
        if motion.degrees:
            piece, origin = self._turned(piece, origin, motion)
        self._kit.painter.draw(surface, camera, piece, origin)

    def _part_in_view(self, piece: Piece, origin: Point, camera: Camera, motion: Motion) -> Piece:
        view = rects.grown(camera.rect, self._kit.painter.margin + 4 / camera.zoom)
        x, y, width, height = rects.bounds(map(motion.undo, rects.corners(view)))
        area = x - origin[0], y - origin[1], width, height
        outlines = tuple(
            Outline(tuple(contour.near(area)), outline.closed)
            for contour, outline in zip(self._contours, piece.outlines, strict=True)
        )
        return piece._replace(outlines=outlines, whole=self._whole)

    def _turned(self, piece: Piece, origin: Point, motion: Motion) -> tuple[Piece, Point]:
        def placed(points: Iterable[Point]) -> tuple[Point, ...]:
            return tuple(motion.apply((origin[0] + dx, origin[1] + dy)) for dx, dy in points)

        outlines = tuple(Outline(placed(points), closed) for points, closed in piece.outlines)
        if not piece.whole:
            return free_piece(piece.role, piece.tile, outlines)
        rect = rects.bounds(
            placed(it for contour in self._contours for it in contour.extremes(motion.degrees))
        )
        return free_piece(piece.role, piece.tile, outlines, piece.whole._replace(rect=rect))

    @cached_property
    def _contours(self) -> list[Contour]:
        """Empty for a piece with few corners."""
        outlines = self._flat[0].outlines if self._flat else ()
        is_long = any(len(outline.points) > MOST_CORNERS for outline in outlines)
        return [Contour(outline.points) for outline in outlines if is_long]

    @cached_property
    def _whole(self) -> Whole:
        points = [contour.points for contour in self._contours]
        return Whole(rects.bounds(chain.from_iterable(points)), tuple(map(areas.is_clockwise, points)))
