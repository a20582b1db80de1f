"""Some of a layer's cells or objects, as something to stand on or to be inside."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import pairwise

from surefoot.formats.common.draft import DraftLayer, DraftObject
from surefoot.model.cells import Outline
from surefoot.model.constants import Point


class TileSurface:
    def __init__(self, layer: DraftLayer, codes: Iterable[int]) -> None:
        self.layer = layer
        self.codes = frozenset(codes)
        self._runs = sorted(layer.runs) if self.codes else []

    def cell_at(self, point: Point) -> tuple[int, int]:
        (width, height), (left, top) = self.layer.cell_size, self.layer.offset
        return math.floor((point[0] - left) / width), math.floor((point[1] - top) / height)

    def code_in(self, column: int, row: int) -> int:
        """0 if the cell is not of this surface."""
        index = bisect_right(self._runs, (row, column), key=lambda run: run[:2]) - 1
        if index < 0 or (run := self._runs[index]).row != row or column - run.column >= len(run.codes):
            return 0
        code = ord(run.codes[column - run.column])
        return code if code in self.codes else 0

    def holds(self, point: Point) -> bool:
        return bool(self.code_in(*self.cell_at(point)))

    def drop(self, point: Point, reach: float) -> float:
        """The px down to its top: negative from within its top row, and infinite from deeper or out of reach."""
        column, row = self.cell_at(point)
        height, top = self.layer.cell_size[1], self.layer.offset[1] - point[1]
        if self.code_in(column, row):
            return math.inf if self.code_in(column, row - 1) else top + row * height
        for index in range(bisect_left(self._runs, row + 1, key=lambda run: run.row), len(self._runs)):
            below, first, codes = self._runs[index]
            if top + below * height > reach:
                break
            if 0 <= column - first < len(codes) and ord(codes[column - first]) in self.codes:
                return top + below * height
        return math.inf

    def stretch(self, point: Point, step: tuple[int, int], most: int) -> int:
        """How many of its cells lie in a line from the one at this point, up to `most`."""
        (column, row), (across, down) = self.cell_at(point), step
        return next((n for n in range(most) if not self.code_in(column + n * across, row + n * down)), most)


class ShapeSurface:
    def __init__(self, things: list[DraftObject], sink: float) -> None:
        """sink: the px by which a point may be under a top, and still be on it."""
        self.things, self._sink = things, sink

    def holds(self, point: Point) -> bool:
        return any(
            outline.closed and sum(y < point[1] for y in _crossings(outline, point[0])) % 2
            for outline in self._outlines_at(point[0])
        )

    def drop(self, point: Point, reach: float) -> float:
        x, y = point
        tops = []
        for outline in self._outlines_at(x):
            crossings = sorted(_crossings(outline, x))
            tops += crossings[::2] if outline.closed else crossings
        return min((top - y for top in tops if -self._sink < top - y <= reach), default=math.inf)

    def _outlines_at(self, x: float) -> list[Outline]:
        near = (thing for thing in self.things if 0 <= x - thing.rect[0] <= thing.rect[2])
        return [outline for thing in near for outline in thing.outlines]


Surface = TileSurface | ShapeSurface


def _crossings(outline: Outline, x: float) -> list[float]:
    """The heights at which an upright line meets it."""
    points = outline.points + outline.points[:1] if outline.closed else outline.points
    return [
        y0 + (y1 - y0) * (x - x0) / (x1 - x0)
        for (x0, y0), (x1, y1) in pairwise(points)
        if (x0 <= x) != (x1 <= x)
    ]
