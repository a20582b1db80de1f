"""Draws the things of one layer that are off the grid, and so may come, go and move."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import Any, NamedTuple

import pygame

from surefoot.model import rects
from surefoot.model.constants import Rect
from surefoot.view.drawing import areas
from surefoot.view.drawing.batch import Batch, Mark
from surefoot.view.drawing.camera import Camera
from surefoot.view.drawing.place_index import PlaceIndex, Slot
from surefoot.view.drawing.recent import Recent
from surefoot.view.level.cell_view import MOST_BATCHES
from surefoot.view.level.look import Look
from surefoot.view.level.motion import Motion


class Standing(NamedTuple):
    """The things in an area that are where they were made."""

    marks: dict[object, list[Mark]]  # by key
    orders: list[Any]  # for each mark of the batch
    batch: Batch


class Looks:
    """Each thing is known by a key, and is drawn by its order: where it was made, or by a motion, or not at all."""

    def __init__(self) -> None:
        self.looks: dict[object, Look] = {}
        self._orders: dict[object, Any] = {}
        self._slots: dict[object, Slot] = {}  # of those that stand where they were made
        self._index: PlaceIndex[object] = PlaceIndex()
        self._standing: Recent[Rect, Standing] = Recent(MOST_BATCHES)
        self._marks: dict[object, list[Mark]] = {}  # of those last in view, which are likely to stay so
        self._moving: dict[object, Batch] = {}  # likewise

    def add(self, key: object, look: Look, order: Any) -> None:
        """It is not shown until it is stood in place, or given a motion."""
        self.looks[key], self._orders[key] = look, order

    def discard(self, key: object) -> None:
        self.lift(key)
        for known in (self.looks, self._orders, self._marks, self._moving):
            known.pop(key, None)

    def stand(self, key: object) -> None:
        """Show it where it was made."""
        if key in self.looks and key not in self._slots:
            self._slots[key] = self._index.add(self.looks[key].bounds, key, self._orders[key])
            self._standing.clear()

    def lift(self, key: object) -> None:
        """Undo `stand`."""
        if key in self._slots:
            self._index.remove(self._slots.pop(key))
            self._standing.clear()

    def standing_in(self, view: Rect) -> list[object]:
        """The keys of those that `draw` would show where they were made."""
        area = areas.steadied(view)
        standing = self._standing.get(area)
        return self._index.within(area) if standing is None else list(standing.marks)

    def forget(self) -> None:
        self._standing.clear()
        self._marks, self._moving = {}, {}

    def draw(self, surface: pygame.Surface, camera: Camera, motions: Mapping[object, Motion]) -> None:
        """`motions` is of its own things, none of which stands."""
        if not (self._slots or motions):
            return
        view = camera.rect
        area = areas.steadied(view)
        _, orders, batch = self._standing.get(area) or self._standing.keep(
            area, self._gather(area, camera.zoom)
        )
        batch.animate()
        start = 0
        seen = [
            key
            for key, motion in motions.items()
            if rects.overlap(motion.bounds(self.looks[key].bounds), view)
        ]
        for key in sorted(seen, key=self._orders.__getitem__):
            end = bisect_left(orders, self._orders[key])
            if end > start:
                batch.draw(surface, camera, start, end)
            self._draw_moved(surface, camera, key, motions[key])
            start = end
        batch.draw(surface, camera, start)
        if len(self._moving) > len(motions):
            self._moving = {key: it for key, it in self._moving.items() if key in motions}

    def _gather(self, area: Rect, zoom: float) -> Standing:
        known = self._marks
        self._marks = marks = {
            key: known.get(key) or self.looks[key].marks(zoom) for key in self._index.within(area)
        }
        orders = [self._orders[key] for key, own in marks.items() for _ in own]
        return Standing(marks, orders, Batch([mark for own in marks.values() for mark in own]))

    def _draw_moved(self, surface: pygame.Surface, camera: Camera, key: object, motion: Motion) -> None:
        if motion.degrees:
            self.looks[key].draw_turned(surface, camera, motion)
            return
        if key not in self._moving:
            self._moving[key] = Batch(self.looks[key].marks(camera.zoom))
        self._moving[key].animate()
        self._moving[key].draw(surface, camera._shifted(*motion.shift))
