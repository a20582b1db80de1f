"""Draws one layer of a level."""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pygame

from surefoot.model.art import Sprite
from surefoot.model.cells import CellKind, Outline, Run
from surefoot.model.constants import Point
from surefoot.model.level import Layer, LevelObject
from surefoot.model.roles import role_of
from surefoot.view import boxes
from surefoot.view.camera import Camera, nearest
from surefoot.view.coverage import Coverage
from surefoot.view.grid import Grid, Place, runs_within
from surefoot.view.painter import Painter
from surefoot.view.pictures import Pictures, Stamp
from surefoot.view.pieces import Piece, free_piece

if TYPE_CHECKING:
    from surefoot import Body

STRIP = 16  # cells in a row whose list of images is kept together
MOST_STRIPS = 4096
SMALLEST_EDGED = 5  # screen px: cells below this are too small to show edges


@dataclass(frozen=True)
class Kit:
    """What the layers of one view share. With no `coverage`, they draw what collides."""

    pictures: Pictures
    painter: Painter
    grid: Grid
    coverage: Coverage | None


@dataclass(frozen=True)
class Present:
    """Which of the level's objects a world still has."""

    shapes: Collection[LevelObject]
    bodies: Mapping[LevelObject, "Body"]


class LayerView:
    def __init__(self, layer: Layer, kit: Kit) -> None:
        self.layer, self._kit = layer, kit
        self._strips: dict[tuple[int, int], tuple[list[Stamp], list[Stamp]]] = {}
        self._kinds = [
            self._usable(kind.sprites) if kind else () for kind in layer.cells._palette
        ]  # the sprites of each
        self._overhang = self._measure_overhang()
        loose = self._usable(layer._art.sprites)
        self._loose = boxes.BoxIndex((kit.pictures.bounds(sprite), sprite) for sprite in loose)
        self._loose_rect = None
        if loose and any(layer._art.repeat):
            points = (point for sprite in loose for point in boxes.corners(kit.pictures.bounds(sprite)))
            self._loose_rect = boxes.bounds(points)
        self._looks = {thing: look for thing in layer.objects if (look := self._look(thing))}
        self._moving = [thing for thing in self._looks if thing._route]
        self._order = {thing: number for number, thing in enumerate(self._looks)}
        self._objects = boxes.BoxIndex(
            (boxes.bounds(self._corners(look)), thing)
            for thing, look in self._looks.items()
            if not thing._route
        )

    def forget(self) -> None:
        self._strips.clear()

    def draw(self, surface: pygame.Surface, camera: Camera, present: Present | None) -> None:
        self._draw_cells(surface, camera)
        self._draw_loose(surface, camera)
        things = self._objects.within(camera.rect)
        for thing in sorted(things + self._moving, key=self._order.__getitem__):
            if present is None:
                self._draw_object(surface, camera, thing)
            elif thing in present.bodies:
                x, y = present.bodies[thing].draw_pos
                self._draw_object(surface, camera._shifted(x - thing.rect[0], y - thing.rect[1]), thing)
            elif thing in present.shapes or not _is_the_worlds(thing):
                self._draw_object(surface, camera, thing)

    def _usable(self, sprites: tuple[Sprite, ...]) -> tuple[Sprite, ...]:
        return self._kit.pictures.usable(sprites) if self._kit.coverage and self.layer._art.visible else ()

    def _measure_overhang(self) -> float:
        """How far outside its cell anything is drawn, in px."""
        cells, kit = self.layer.cells, self._kit
        rects = [kit.pictures.bounds(sprite) for sprites in self._kinds for sprite in sprites]
        rects += (kit.painter.reach(kit.grid.piece(self.layer, kind)) for kind in cells._palette if kind)
        width, height = cells._cell_size
        return max((max(-x, -y, x + w - width, y + h - height) for x, y, w, h in rects), default=0.0)

    def _draw_cells(self, surface: pygame.Surface, camera: Camera) -> None:
        left, top = camera._corner
        second_coats: list[Stamp] = []
        for run, start, end in runs_within(self.layer.cells, boxes.grown(camera.rect, self._overhang)):
            for first in range(start - start % STRIP, end, STRIP):
                key = run.column + first, run.row
                if key not in self._strips:
                    if len(self._strips) > MOST_STRIPS:
                        self._strips.clear()
                    self._strips[key] = self._strip(run, first, camera.zoom)
                stamps, trim = self._strips[key]
                surface.blits([(image, (x - left, y - top)) for image, (x, y) in stamps], False)
                second_coats += trim
        surface.blits([(image, (x - left, y - top)) for image, (x, y) in second_coats], False)

    def _strip(self, run: Run, first: int, zoom: float) -> tuple[list[Stamp], list[Stamp]]:
        layer, kit = self.layer, self._kit
        (width, height), (offset_x, offset_y) = layer.cells._cell_size, layer.cells._offset
        coats: tuple[list[Stamp], list[Stamp]] = [], []
        y = run.row * height + offset_y
        for column, code in enumerate(map(ord, run.codes[first : first + STRIP]), run.column + first):
            kind = layer.cells._palette[code]
            if kind is None or kit.grid.is_gone(layer, (column, run.row)):
                continue
            x = column * width + offset_x
            stamps = [(0, kit.pictures.stamp(sprite, layer._art, zoom)) for sprite in self._kinds[code]]
            for coat, (image, (dx, dy)) in stamps or self._flat_cell(kind, (column, run.row), (x, y), zoom):
                coats[coat].append((image, (nearest(x * zoom) + dx, nearest(y * zoom) + dy)))
        return coats

    def _flat_cell(self, kind: CellKind, place: Place, origin: Point, zoom: float) -> list[tuple[int, Stamp]]:
        kit, size = self._kit, self.layer.cells._cell_size
        piece = kit.grid.piece(self.layer, kind)
        if not self._needs_flat(piece.role, (*origin, *size), kind.sprites):
            return []
        if min(size) * zoom >= SMALLEST_EDGED:
            piece = kit.grid.joined(piece, place, self.layer)
        else:
            piece = piece._replace(joined=(True,) * 4)
        return list(enumerate(kit.painter.stamp(piece, style, zoom) for style in kit.painter.styles(piece)))

    def _needs_flat(
        self, role: str, rect: tuple[float, float, float, float], lost: tuple[Sprite, ...]
    ) -> bool:
        coverage = self._kit.coverage
        return coverage.needs_flat(self.layer, role, rect, bool(lost)) if coverage else role != "empty"

    def _draw_loose(self, surface: pygame.Surface, camera: Camera) -> None:
        rect, art = self._loose_rect, self.layer._art
        big_enough = rect and min(rect[2:]) * camera.zoom >= 1
        for lap in camera._laps(rect, art.repeat) if rect and big_enough else (camera,):
            for sprite in self._loose.within(lap.rect):
                if not self._lost_its_cell(sprite):
                    self._kit.pictures.draw(surface, lap, sprite, art)

    def _lost_its_cell(self, sprite: Sprite) -> bool:
        """An auto-tile goes with the cell that it lies on."""
        if not self.layer.cells._runs or not self._kit.grid.added:
            return False
        (x, y, width, height), size = self._kit.pictures.bounds(sprite), self.layer.cells._cell_size
        place = math.floor((x + width / 2) / size[0]), math.floor((y + height / 2) / size[1])
        return self._kit.grid.is_gone(self.layer, place)

    def _look(self, thing: LevelObject) -> tuple[Sprite, ...] | list[tuple[Piece, Point]]:
        """Its sprites, or else a flat piece, or nothing."""
        sprites = self._usable(thing._sprites)
        role = "platform" if thing._route else role_of(thing._tile) if thing._tile else thing.role
        if sprites or role == "empty":
            return sprites
        outlines = () if thing._route else thing._outlines
        if not outlines:
            # A marker stands on its feet, whatever its size in the editor.
            size = self._kit.painter.tile_height * 0.75
            marker = thing.feet[0] - size / 2, thing.feet[1] - size, size, size
            outlines = (Outline(boxes.corners(thing.rect if thing._route else marker)),)
        piece, (x, y) = free_piece(role, thing._tile, outlines)
        shown = self._needs_flat(role, (x, y, *piece.rect[2:]), thing._sprites)
        return [(piece, (x, y))] if shown else []

    def _corners(self, look: tuple[Sprite, ...] | list[tuple[Piece, Point]]) -> Iterator[Point]:
        for part in look:
            if isinstance(part, Sprite):
                yield from boxes.corners(self._kit.pictures.bounds(part))
            else:
                piece, (x, y) = part
                yield from ((x + dx, y + dy) for dx, dy in boxes.corners(self._kit.painter.reach(piece)))

    def _draw_object(self, surface: pygame.Surface, camera: Camera, thing: LevelObject) -> None:
        for part in self._looks[thing]:
            if isinstance(part, Sprite):
                self._kit.pictures.draw(surface, camera, part, self.layer._art)
            else:
                self._kit.painter.draw(surface, camera, *part)


def _is_the_worlds(thing: LevelObject) -> bool:
    """Whether it is shown only while a world has it. A game draws its own hero and enemies."""
    return bool(thing._route or (thing._tile and thing._outlines)) or thing.role in ("spawn", "enemy")
