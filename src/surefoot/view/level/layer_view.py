"""Draws one layer of a level."""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

import pygame

from surefoot.api.body import Body
from surefoot.model import rects
from surefoot.model.art import Sprite
from surefoot.model.cells import Outline
from surefoot.model.constants import Point
from surefoot.model.level import Layer, LevelObject
from surefoot.model.roles import role_of
from surefoot.view.drawing import areas
from surefoot.view.drawing.camera import Camera
from surefoot.view.drawing.pictures import Stamp
from surefoot.view.level.cell_view import CellView
from surefoot.view.level.context import Kit
from surefoot.view.level.grid import sprites_of
from surefoot.view.level.pieces import Piece, free_piece

Look = tuple[Sprite, ...] | list[tuple[Piece, Point]]  # of an object


@dataclass(frozen=True)
class Present:
    """Which of the level's objects a world still has."""

    shapes: Collection[LevelObject]
    bodies: Mapping[LevelObject, Body]


class LayerView:
    def __init__(self, layer: Layer, kit: Kit) -> None:
        self.layer, self._kit = layer, kit
        self._cells = CellView(layer, kit)
        self._stamps: dict[int, Stamp] = {}  # of loose sprites, by id: hashing them costs more than a blit
        loose = kit.usable(layer, layer._art.sprites)
        self._loose = areas.BoxIndex((kit.pictures.bounds(sprite), sprite) for sprite in loose)
        self._loose_rect = None
        if loose and any(layer._art.repeat):
            points = (point for sprite in loose for point in rects.corners(kit.pictures.bounds(sprite)))
            self._loose_rect = rects.bounds(points)
        things = [layer.objects[index] for index in layer._art.object_order] or layer.objects
        self._looks = {thing: look for thing in things if (look := self._look(thing))}
        self._moving = [thing for thing in self._looks if thing._route]
        self._order = {thing: number for number, thing in enumerate(self._looks)}
        self._objects = areas.BoxIndex(
            (rects.bounds(self._corners(look)), thing)
            for thing, look in self._looks.items()
            if not thing._route
        )

    def forget(self) -> None:
        """Drop what was worked out for another zoom, or before the world changed."""
        self._cells.forget()
        self._stamps.clear()

    def draw(self, surface: pygame.Surface, camera: Camera, present: Present | None) -> None:
        self._cells.draw(surface, camera)
        self._draw_loose(surface, camera)
        things = self._objects.within(camera.rect)
        for thing in sorted(things + self._moving, key=self._order.__getitem__):
            if present is None:
                self._draw_object(surface, camera, thing)
            elif thing in present.bodies:
                x, y = present.bodies[thing].draw_pos
                self._draw_object(surface, camera._shifted(x - thing.rect[0], y - thing.rect[1]), thing)
            elif thing in present.shapes or not _belongs_to_world(thing):
                self._draw_object(surface, camera, thing)

    def _draw_loose(self, surface: pygame.Surface, camera: Camera) -> None:
        rect, art, pictures = self._loose_rect, self.layer._art, self._kit.pictures
        big_enough = rect and min(rect[2:]) * camera.zoom >= 1
        for lap in camera._laps(rect, art.repeat) if rect and big_enough else (camera,):
            left, top = lap._corner
            for sprite in self._loose.within(lap.rect):
                if id(sprite) not in self._stamps:
                    if self._lost_its_cell(sprite):
                        continue
                    if pictures.is_huge(sprite, lap.zoom):
                        pictures.draw(surface, lap, sprite, art)
                        continue
                    self._stamps[id(sprite)] = pictures.stamp(sprite, art, lap.zoom)
                image, (x, y) = self._stamps[id(sprite)]
                surface.blit(image, (x - left, y - top))

    def _lost_its_cell(self, sprite: Sprite) -> bool:
        """An auto-tile goes with the cell that it lies on."""
        if not self.layer.cells._runs or not self._kit.grid.added:
            return False
        (x, y, width, height), size = self._kit.pictures.bounds(sprite), self.layer.cells._cell_size
        left, top = self.layer.cells._offset
        place = math.floor((x - left + width / 2) / size[0]), math.floor((y - top + height / 2) / size[1])
        return self._kit.grid.is_gone(self.layer, place)

    def _look(self, thing: LevelObject) -> Look:
        """Its sprites, or else a flat piece, or nothing."""
        own = sprites_of(self.layer, thing)
        sprites = self._kit.usable(self.layer, own)
        role = "platform" if thing._route else role_of(thing._tile) if thing._tile else thing.role
        if sprites or role == "empty":
            return sprites
        outlines = () if thing._route else thing._outlines
        if not outlines:
            # A marker stands on its feet, whatever its size in the editor.
            size = self._kit.painter.tile_height * 0.75
            marker = thing.feet[0] - size / 2, thing.feet[1] - size, size, size
            outlines = (Outline(rects.corners(thing.rect if thing._route else marker)),)
        piece, (x, y) = free_piece(role, thing._tile, outlines)
        shown = self._kit.needs_flat(self.layer, role, (x, y, *piece.rect[2:]), own)
        return [(piece, (x, y))] if shown else []

    def _corners(self, look: Look) -> Iterator[Point]:
        for part in look:
            if isinstance(part, Sprite):
                yield from rects.corners(self._kit.pictures.bounds(part))
            else:
                piece, (x, y) = part
                yield from ((x + dx, y + dy) for dx, dy in rects.corners(self._kit.painter.reach(piece)))

    def _draw_object(self, surface: pygame.Surface, camera: Camera, thing: LevelObject) -> None:
        for part in self._looks[thing]:
            if isinstance(part, Sprite):
                self._kit.pictures.draw(surface, camera, part, self.layer._art)
            else:
                self._kit.painter.draw(surface, camera, *part)


def _belongs_to_world(thing: LevelObject) -> bool:
    """Whether it is shown only while a world has it. A game draws its own hero and enemies."""
    return bool(thing._route or (thing._tile and thing._outlines)) or thing.role in ("spawn", "enemy")
