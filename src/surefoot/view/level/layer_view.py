"""Draws one layer of a level."""

import math
from collections.abc import Container, Mapping
from dataclasses import dataclass

import pygame

from surefoot.model import rects
from surefoot.model.art import Sprite
from surefoot.model.box_index import BoxIndex
from surefoot.model.cells import Outline
from surefoot.model.constants import Point, Rect
from surefoot.model.level import Layer, LevelObject
from surefoot.model.roles import role_of
from surefoot.view.drawing.camera import Camera
from surefoot.view.drawing.pictures import Stamp
from surefoot.view.level.cell_view import CellView
from surefoot.view.level.clipping import looking_at_part, room_on_screen
from surefoot.view.level.context import Kit
from surefoot.view.level.grid import Place, sprites_of
from surefoot.view.level.layer_index import EVERYWHERE
from surefoot.view.level.looks import Look, Looks
from surefoot.view.level.motion import Motion
from surefoot.view.level.pieces import free_piece


@dataclass(frozen=True)
class Present:
    """What has become of the level's objects, and of the shapes added in play."""

    motions: Mapping[object, Motion]  # of bodies, and of shapes that have moved
    absent: Container[object]  # less any in `motions`


class LayerView:
    def __init__(self, layer: Layer, kit: Kit, parallax: bool) -> None:
        self.layer, self._kit = layer, kit
        self._scrolls = parallax and layer._art.parallax != (1, 1)
        self._clip = layer._art.clip if kit.coverage else None  # what collides does so past its room too
        self._cells = CellView(layer, kit)
        self._stamps: dict[int, Stamp] = {}  # of loose sprites, by id: hashing them costs more than a blit
        self._auto_tiles: dict[LevelObject, tuple[Sprite, ...]] = {}
        loose = self._give_crates_their_tiles(kit.usable(layer, layer._art.sprites))
        places = [kit.pictures.bounds(sprite) for sprite in loose]
        self._loose = BoxIndex(zip(places, loose, strict=True))
        self._loose_rect = _round_all(places) if any(layer._art.repeat) else None
        things = [layer.objects[index] for index in layer._art.object_order] or layer.objects
        self._objects = Looks({thing: look for thing in things if (look := self._look(thing))}, kit)
        # All that it can be seen in, unless one of its objects moves.
        self.bounds = self._clip or (
            EVERYWHERE
            if self._scrolls or self._loose_rect
            else _round_all([*places, *self._objects.places, *filter(None, [self._cells.bounds])])
        )

    def forget(self) -> None:
        """Drop what was worked out for another zoom, or before the world changed."""
        self._cells.forget()
        self._stamps.clear()

    def draw(self, surface: pygame.Surface, lap: Camera, eye: Point, present: Present) -> None:
        """`eye` is the point that parallax goes by."""
        camera = self._scrolled(lap, eye) if self._scrolls else lap
        if self._clip:
            area = room_on_screen(lap, self._clip, surface.get_clip())
            if not area:
                return
            surface, camera = surface.subsurface(area), looking_at_part(camera, area)
        self._cells.draw(surface, camera)
        self._draw_loose(surface, camera)
        self._objects.draw(surface, camera, present.motions, present.absent)

    def _scrolled(self, lap: Camera, eye: Point) -> Camera:
        art = self.layer._art
        dx, dy = ((eye[axis] - art.parallax_origin[axis]) * (1 - art.parallax[axis]) for axis in (0, 1))
        camera = lap._shifted(dx, dy)
        if art.scale != 1:
            x, y = (
                start + (at - start) / art.scale
                for start, at in zip(art.parallax_origin, camera.center, strict=True)
            )
            camera.zoom, camera.center = camera.zoom * art.scale, (x, y)
        return camera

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
        return self._kit.grid.is_gone(
            self.layer, self._cell_under(rects.centre(self._kit.pictures.bounds(sprite)))
        )

    def _cell_under(self, point: Point) -> Place:
        (left, top), (width, height) = self.layer.cells._offset, self.layer.cells._cell_size
        return math.floor((point[0] - left) / width), math.floor((point[1] - top) / height)

    def _give_crates_their_tiles(self, loose: tuple[Sprite, ...]) -> tuple[Sprite, ...]:
        """Returns the auto-tiles that are left."""
        things = self.layer.objects if loose and self.layer.cells._runs else ()
        crates = {
            self._cell_under(rects.centre(thing.rect)): thing for thing in things if thing.role == "crate"
        }
        if not crates:
            return loose
        left = []
        for sprite in loose:
            if crate := crates.get(self._cell_under(rects.centre(self._kit.pictures.bounds(sprite)))):
                self._auto_tiles[crate] = (*self._auto_tiles.get(crate, ()), sprite)
            else:
                left.append(sprite)
        return tuple(left)

    def _look(self, thing: LevelObject) -> Look | None:
        own = sprites_of(self.layer, thing) + self._auto_tiles.get(thing, ())
        if sprites := self._kit.usable(self.layer, own):
            return Look(sprites, art=self.layer._art)
        role = role_of(thing._tile) if thing._tile and not thing._is_body else thing.role
        if role == "empty":
            return None
        outlines = () if thing._is_body else thing._outlines
        if not outlines:
            # A marker stands on its feet, whatever its size in the editor.
            size = self._kit.painter.tile_height * 0.75
            marker = thing.feet[0] - size / 2, thing.feet[1] - size, size, size
            outlines = (Outline(rects.corners(thing.rect if thing._is_body else marker)),)
        piece, (x, y) = free_piece(role, thing._tile, outlines)
        shown = self._kit.needs_flat(self.layer, role, (x, y, *piece.rect[2:]), own)
        return Look(flat=(piece, (x, y))) if shown else None


def _round_all(places: list[Rect]) -> Rect | None:
    points = [point for x, y, width, height in places for point in ((x, y), (x + width, y + height))]
    return rects.bounds(points) if points else None
