"""Draws the cells of one layer."""

from typing import NamedTuple

import pygame

from surefoot.model import rects
from surefoot.model.art import Sprite
from surefoot.model.cells import CellKind, Run
from surefoot.model.constants import Point, Rect
from surefoot.model.level import Layer
from surefoot.model.roles import MARKER_ROLES
from surefoot.view.drawing.camera import Camera, nearest
from surefoot.view.drawing.pictures import Stamp
from surefoot.view.level.context import Kit
from surefoot.view.level.grid import Place, runs_within
from surefoot.view.level.layer_index import extent_of
from surefoot.view.level.pieces import Piece

STRIP = 16  # cells
MOST_STRIPS = 4096
SMALLEST_EDGED = 5  # screen px: cells below this are too small to show edges


class Strip(NamedTuple):
    """What to draw for some cells in a row, worked out once and kept from frame to frame."""

    coats: tuple[list[Stamp], list[Stamp]]
    huge: list[tuple[Piece, Point]]
    animated: list[
        tuple[int, Sprite, int, int]
    ]  # where each is in the first coat, and its cell's zoomed x and y


class CellView:
    def __init__(self, layer: Layer, kit: Kit) -> None:
        self._layer, self._kit = layer, kit
        self._strips: dict[Place, Strip] = {}
        self._frames: dict[tuple[int, int], Stamp] = {}  # by a sprite's id, and the frame
        # Markers are drawn as the objects that they became.
        self._kinds = [
            kind if kind and kind.role not in MARKER_ROLES else None for kind in layer.cells._palette
        ]
        self._sprites = [kit.usable(layer, kind.sprites) if kind else () for kind in self._kinds]
        rects = [kit.pictures.bounds(sprite) for sprites in self._sprites for sprite in sprites]
        rects += (kit.painter.reach(kit.grid.piece(layer, kind)) for kind in self._kinds if kind)
        width, height = layer.cells._cell_size
        self._overhang = max(
            (max(-x, -y, x + w - width, y + h - height) for x, y, w, h in rects), default=0.0
        )

    @property
    def bounds(self) -> Rect | None:
        extent = extent_of(self._layer.cells)
        return extent and rects.grown(extent, max(0.0, self._overhang))

    def forget(self) -> None:
        self._strips.clear()
        self._frames.clear()

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        parts = [
            (run, first)
            for run, start, end in runs_within(self._layer.cells, rects.grown(camera.rect, self._overhang))
            for first in range(start - start % STRIP, end, STRIP)
        ]
        across, down = (-1 if backwards else 1 for backwards in self._layer._art.backwards)
        if (across, down) != (1, 1):
            parts.sort(key=lambda part: (down * part[0].row, across * (part[0].column + part[1])))
        second_coats: list[Stamp] = []
        for run, first in parts:
            key = run.column + first, run.row
            if key not in self._strips:
                if len(self._strips) > MOST_STRIPS:
                    self._strips.clear()
                self._strips[key] = self._strip(run, first, camera.zoom)
            coats, huge, animated = self._strips[key]
            for index, sprite, x, y in animated:
                image, (dx, dy) = self._frame(sprite, camera.zoom)
                coats[0][index] = image, (x + dx, y + dy)
            _blit(surface, camera, coats[0][::across])
            second_coats += coats[1]
            for piece, origin in huge:
                self._kit.painter.draw(surface, camera, piece, origin)
        _blit(surface, camera, second_coats)

    def _frame(self, sprite: Sprite, zoom: float) -> Stamp:
        pictures = self._kit.pictures
        key = id(sprite), pictures.frame_of(sprite)
        if key not in self._frames:
            self._frames[key] = pictures.stamp(pictures.current(sprite), self._layer._art, zoom)
        return self._frames[key]

    def _strip(self, run: Run, first: int, zoom: float) -> Strip:
        layer, kit, strip = self._layer, self._kit, Strip(([], []), [], [])
        (width, height), (offset_x, offset_y) = layer.cells._cell_size, layer.cells._offset
        y = run.row * height + offset_y
        for column, code in enumerate(map(ord, run.codes[first : first + STRIP]), run.column + first):
            kind = self._kinds[code]
            if kind is None or kit.grid.is_gone(layer, (column, run.row)):
                continue
            x = column * width + offset_x
            for index, sprite in enumerate(self._sprites[code], len(strip.coats[0])):
                if sprite.animation:
                    strip.animated.append((index, sprite, nearest(x * zoom), nearest(y * zoom)))
            stamps = [(0, kit.pictures.stamp(sprite, layer._art, zoom)) for sprite in self._sprites[code]]
            piece = None if stamps else self._flat(kind, (column, run.row), (x, y), zoom)
            if piece and kit.painter.is_huge(piece, zoom):
                strip.huge.append((piece, (x, y)))
            elif piece:
                stamps += enumerate(
                    kit.painter.stamp_at(piece, style, zoom, (x, y)) for style in kit.painter.styles(piece)
                )
            for coat, (image, (dx, dy)) in stamps:
                strip.coats[coat].append((image, (nearest(x * zoom) + dx, nearest(y * zoom) + dy)))
        return strip

    def _flat(self, kind: CellKind, place: Place, origin: Point, zoom: float) -> Piece | None:
        kit, size = self._kit, self._layer.cells._cell_size
        piece = kit.grid.piece(self._layer, kind)
        if not kit.needs_flat(self._layer, piece.role, (*origin, *size), kind.sprites):
            return None
        if piece.role == "empty" and any((sprite.area or ())[2:] != size for sprite in kind.sprites):
            return None  # scenery of unknown size, whose cells alone would make a false pattern
        if min(size) * zoom < SMALLEST_EDGED:
            return piece._replace(joined=(True,) * 4)
        return kit.grid.joined(piece, place, self._layer)


def _blit(surface: pygame.Surface, camera: Camera, stamps: list[Stamp]) -> None:
    left, top = camera._corner
    surface.blits([(image, (x - left, y - top)) for image, (x, y) in stamps], False)
