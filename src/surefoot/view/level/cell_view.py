"""Draws the cells of one layer."""

import math
from collections.abc import Iterable
from itertools import groupby
from typing import Any

import pygame

from surefoot.model import rects
from surefoot.model.cells import CellKind, Run
from surefoot.model.constants import Point, Rect
from surefoot.model.level import Layer
from surefoot.model.roles import MARKER_ROLES
from surefoot.view.drawing.batch import Batch, Mark, shifted
from surefoot.view.drawing.camera import Camera, nearest
from surefoot.view.drawing.recent import Recent
from surefoot.view.level.context import Kit
from surefoot.view.level.runs import Place, Window, extent_of, runs_in

Coats = tuple[list[Mark], list[Mark]]  # of one cell. Second coats go on after the whole layer has its first.
Strip = list[Coats | None]  # some cells in a row; None for one that is not yet worked out

STRIP = 32  # cells
MOST_STRIPS = 1024  # unless more are in view
MOST_BATCHES = 8  # for the laps of a wrapped level, or the cameras of a split screen
SMALLEST_EDGED = 5  # screen px: cells below this are too small to show edges
NOTHING: Coats = ([], [])
NO_MARKS = Batch([])


class CellView:
    """A cell is worked out when it comes into view. The batch of those in view lasts until another does."""

    def __init__(self, layer: Layer, kit: Kit) -> None:
        self._layer, self._kit = layer, kit
        self._strips: Recent[Place, Strip] = Recent(MOST_STRIPS)
        self._batches: Recent[Window, Batch] = Recent(MOST_BATCHES)
        self._rows: dict[int, tuple[Batch, Batch]] = {}  # the coats of each row in the newest batch
        self._columns = 0, 0  # of that batch
        self._alike: dict[object, Coats] = {}  # from the top left, by code and the sides that are joined
        self._spill: Rect | None = None
        # Markers are drawn as the objects that they became.
        self._kinds = [
            kind if kind and kind.role not in MARKER_ROLES else None for kind in layer.cells._palette
        ]
        self._sprites = [kit.usable(layer, kind.sprites) if kind else () for kind in self._kinds]
        self._art = [kit.pictures.bounds(sprite) for sprites in self._sprites for sprite in sprites]
        self._flat = [
            kit.grid.piece(layer, kind)
            for kind, sprites in zip(self._kinds, self._sprites, strict=True)
            if kind and not sprites
        ]
        places = [*self._art, *map(kit.painter.reach, self._flat)]
        width, height = layer.cells._cell_size
        # How far past its cell anything is drawn, in px.
        self.overhang = max([0.0, *(max(-x, -y, x + w - width, y + h - height) for x, y, w, h in places)])

    @property
    def bounds(self) -> Rect | None:
        extent = extent_of(self._layer.cells)
        return extent and rects.grown(extent, self.overhang)

    def forget(self) -> None:
        self._strips.clear()
        self._batches.clear()
        self._rows.clear()
        self._alike.clear()
        self._spill = None

    def redo(self, place: Place) -> None:
        number, index = divmod(place[0], STRIP)
        strip = self._strips.get((number, place[1]))
        if strip:
            strip[index] = None
        self._rows.pop(place[1], None)
        self._batches.clear()

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        window = self._window(camera)
        batch = self._batches.get(window)
        if batch is None:
            batch = self._batches.keep(window, self._batch(window, camera.zoom))
        batch.animate()
        batch.draw(surface, camera)

    def _window(self, camera: Camera) -> Window:
        """Its size is fixed, so that it changes once for each cell scrolled, not at both sides in turn."""
        cells, zoom = self._layer.cells, camera.zoom
        if self._spill is None:
            extents = [self._kit.painter.extent(piece, zoom) for piece in self._flat]
            covered = rects.bounds_of([*self._art, *extents]) or (0, 0, 0, 0)
            self._spill = rects.grown(covered, 2 / zoom)  # places and sizes are rounded
        (x, y, width, height), (dx, dy, across, down) = camera.rect, self._spill
        (cell_width, cell_height), (column, row, columns, rows) = cells._cell_size, cells._span
        left = math.floor((x - cells._offset[0] - dx - across) / cell_width) + 1
        top = math.floor((y - cells._offset[1] - dy - down) / cell_height) + 1
        right = left + math.ceil((width + across) / cell_width)
        bottom = top + math.ceil((height + down) / cell_height)
        return max(left, column), max(top, row), min(right, column + columns), min(bottom, row + rows)

    def _batch(self, window: Window, zoom: float) -> Batch:
        parts = list(runs_in(self._layer.cells, window))
        self._strips.budget = max(MOST_STRIPS, 2 * len(parts) * ((window[2] - window[0]) // STRIP + 2))
        across, down = (-1 if backwards else 1 for backwards in self._layer._art.backwards)
        if (across, down) != (1, 1):
            parts.sort(key=lambda part: (down * part[0].row, across * part[0].column))
        known = self._rows if self._columns == window[::2] else {}
        self._rows = {
            row: known.get(row) or self._row(runs, across, zoom)
            for row, runs in groupby(parts, lambda part: part[0].row)
        }
        self._columns = window[::2]
        return Batch.joined(row[coat] for coat in (0, 1) for row in self._rows.values())

    def _row(self, parts: Iterable[tuple[Run, int, int]], across: int, zoom: float) -> tuple[Batch, Batch]:
        first: list[Mark] = []
        second: list[Mark] = []
        for run, start, end in parts:
            for under, over in self._cells(run, run.column + start, run.column + end, zoom)[::across]:
                first += under
                second += over
        return Batch(first), Batch(second) if second else NO_MARKS

    def _cells(self, run: Run, left: int, right: int, zoom: float) -> list[Coats]:
        """Those of a run from one column up to another."""
        cells: list[Any] = []
        for first in range(left - left % STRIP, right, STRIP):
            key = first // STRIP, run.row
            strip = self._strips.get(key) or self._strips.keep(key, [None] * STRIP)
            start = left - first if left > first else 0
            part = strip[start : right - first]
            for index in () if all(part) else [index for index, coats in enumerate(part) if not coats]:
                column = first + start + index
                code = ord(run.codes[column - run.column])
                coats = self._cell(code, (column, run.row), zoom) if code else NOTHING
                part[index] = strip[start + index] = coats
            cells += part
        return cells

    def _cell(self, code: int, place: Place, zoom: float) -> Coats:
        layer, kit, kind = self._layer, self._kit, self._kinds[code]
        if kind is None or kit.grid.is_gone(layer, place):
            return NOTHING
        (width, height), (offset_x, offset_y) = layer.cells._cell_size, layer.cells._offset
        origin = place[0] * width + offset_x, place[1] * height + offset_y
        if not self._sprites[code]:
            coats = self._flat_coats(code, kind, place, origin, zoom)
        elif code in self._alike:
            coats = self._alike[code]
        else:
            marks = [kit.pictures.mark(sprite, layer._art, zoom) for sprite in self._sprites[code]]
            coats = self._alike[code] = marks, []
        if coats is NOTHING:
            return NOTHING
        x, y = nearest(origin[0] * zoom), nearest(origin[1] * zoom)
        return shifted(coats[0], x, y), coats[1] and shifted(coats[1], x, y)

    def _flat_coats(self, code: int, kind: CellKind, place: Place, origin: Point, zoom: float) -> Coats:
        layer, kit, size = self._layer, self._kit, self._layer.cells._cell_size
        piece = kit.grid.piece(layer, kind)
        if not kit.needs_flat(layer, piece.role, (*origin, *size), kind.sprites):
            return NOTHING
        if piece.role == "empty" and any((sprite.area or ())[2:] != size for sprite in kind.sprites):
            return NOTHING  # scenery of unknown size, whose cells alone would make a false pattern
        joined = (True,) * 4 if min(size) * zoom < SMALLEST_EDGED else kit.grid.joined(piece, place, layer)
        if coats := self._alike.get((code, joined)):
            return coats
        marks = kit.painter.marks(piece._replace(joined=joined), zoom, origin)
        coats = marks[:1], marks[1:]
        if not (kit.painter.is_huge(piece, zoom) or kit.painter.fills_unevenly(piece)):
            self._alike[code, joined] = coats
        return coats
