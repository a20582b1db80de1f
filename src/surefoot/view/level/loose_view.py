"""Draws the sprites of one layer that are in no cell or object: an image, or LDtk's tiles."""

import math

import pygame

from surefoot.model import rects
from surefoot.model.art import Sprite
from surefoot.model.constants import Point, Rect
from surefoot.model.level import Layer, LevelObject
from surefoot.view.drawing import areas
from surefoot.view.drawing.batch import Batch, Mark
from surefoot.view.drawing.camera import Camera
from surefoot.view.drawing.place_index import PlaceIndex
from surefoot.view.drawing.recent import Recent
from surefoot.view.level.cell_view import MOST_BATCHES
from surefoot.view.level.context import Kit
from surefoot.view.level.runs import Place


class LooseView:
    def __init__(self, layer: Layer, kit: Kit) -> None:
        self._layer, self._kit = layer, kit
        self.of_crates: dict[LevelObject, tuple[Sprite, ...]] = {}  # these go with them instead
        self._sprites = self._give_crates_their_tiles(kit.usable(layer, layer._art.sprites))
        places = [kit.pictures.bounds(sprite) for sprite in self._sprites]
        self._index = PlaceIndex((place, number) for number, place in enumerate(places))
        # An auto-tile goes with the cell that it lies on.
        self._cells = [self._cell_under(rects.centre(it)) for it in places] if layer in kit.grid.gone else []
        self._marks: dict[int, Mark] = {}  # by number
        self._batches: Recent[Rect, Batch] = Recent(MOST_BATCHES)
        self.bounds = rects.bounds_of(places)
        # How far past its cell any of those is drawn, in px.
        self.overhang = max((max(place[2:]) for place in places if self._cells), default=0.0)

    def forget(self) -> None:
        self._marks.clear()
        self.redo()

    def redo(self) -> None:
        self._batches.clear()

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        rect, repeat = self.bounds, self._layer._art.repeat
        repeats = rect and any(repeat) and min(rect[2:]) * camera.zoom >= 1
        for lap in camera._laps(rect, repeat) if rect and repeats else (camera,):
            # Of a single image, every lap and every frame can share one batch.
            area = rect if rect and len(self._sprites) == 1 else areas.steadied(lap.rect)
            batch = self._batches.get(area)
            if batch is None:
                batch = self._batches.keep(area, self._batch(area, lap.zoom))
            batch.animate()
            batch.draw(surface, lap)

    def _batch(self, area: Rect, zoom: float) -> Batch:
        numbers, marks, cells = self._index.within(area), self._marks, self._cells
        if gone := self._kit.grid.gone.get(self._layer):
            numbers = [number for number in numbers if cells[number] not in gone]
        for number in [number for number in numbers if number not in marks]:
            marks[number] = self._kit.pictures.free_mark(self._sprites[number], self._layer._art, zoom)
        return Batch([marks[number] for number in numbers])

    def _cell_under(self, point: Point) -> Place:
        (left, top), (width, height) = self._layer.cells._offset, self._layer.cells._cell_size
        return math.floor((point[0] - left) / width), math.floor((point[1] - top) / height)

    def _give_crates_their_tiles(self, loose: tuple[Sprite, ...]) -> tuple[Sprite, ...]:
        """Returns the auto-tiles that are left."""
        things = self._layer.objects if loose and self._layer.cells._runs else ()
        crates = {
            self._cell_under(rects.centre(thing.rect)): thing for thing in things if thing.role == "crate"
        }
        if not crates:
            return loose
        left = []
        for sprite in loose:
            if crate := crates.get(self._cell_under(rects.centre(self._kit.pictures.bounds(sprite)))):
                self.of_crates[crate] = (*self.of_crates.get(crate, ()), sprite)
            else:
                left.append(sprite)
        return tuple(left)
