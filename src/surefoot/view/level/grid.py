"""The cells of a level as they are now: what the file had, less what a world has changed."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from surefoot.api.world import World
from surefoot.model import rects
from surefoot.model.art import Sprite
from surefoot.model.cells import CellKind, Cells, Run
from surefoot.model.constants import Rect
from surefoot.model.level import Layer, Level, LevelObject
from surefoot.model.roles import MARKER_ROLES
from surefoot.model.tile import is_zone
from surefoot.view.level.layer_index import extent_of, layer_index
from surefoot.view.level.pieces import Piece, cell_piece, filled_sides

Place = tuple[int, int]

NEIGHBOURS = ((0, -1, 1), (0, 1, 0), (-1, 0, 3), (1, 0, 2))  # column, row, and its side that faces back


def runs_within(cells: Cells, area: Rect) -> Iterator[tuple[Run, int, int]]:
    """Each run with cells in `area`, in reading order, and the start and end of that part of its codes."""
    runs = cells._runs
    if not runs:
        return
    (width, height), x, y = cells._cell_size, area[0] - cells._offset[0], area[1] - cells._offset[1]
    left, right = math.floor(x / width), math.ceil((x + area[2]) / width)
    top, bottom = math.floor(y / height), math.ceil((y + area[3]) / height)
    index = bisect_left(runs, (top,))
    while index < len(runs) and runs[index].row < bottom:
        row = runs[index].row
        first = max(index, bisect_left(runs, (row, left)) - 1)
        for run in runs[first : bisect_left(runs, (row, right))]:
            if run.column + len(run.codes) > left:
                yield run, max(0, left - run.column), min(len(run.codes), right - run.column)
        index = bisect_left(runs, (row + 1,))


def sprites_of(layer: Layer, thing: LevelObject) -> tuple[Sprite, ...]:
    """An object's sprites in level px. One that was made from marker cells has theirs."""
    if thing._sprites or thing.role not in MARKER_ROLES:
        return thing._sprites
    cells, sprites = layer.cells, []
    for run, start, end in runs_within(cells, rects.grown(thing.rect, -0.25)):
        for column, code in enumerate(run.codes[start:end], run.column + start):
            kind = cells._palette[ord(code)]
            x, y = cells._offset[0] + column * cells._cell_size[0], thing.rect[1]
            for sprite in kind.sprites if kind and kind.role == thing.role else ():
                position, pivot = ((x + dx, y + dy) for dx, dy in (sprite.position, sprite.pivot))
                sprites.append(replace(sprite, position=position, pivot=pivot))
    return tuple(sprites)


class Grid:
    """Answers what is in a place, and whether the ground goes on beside it."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._shifts = {  # in columns and rows, of the layers that are on the level's grid
            layer: shift
            for layer in level.layers
            if (shift := _whole_shift(layer.cells, level.tile_size))
            and any(kind and kind.tile for kind in layer.cells._palette)
        }
        self._aligned = layer_index((extent_of(layer.cells), layer) for layer in self._shifts)
        self._kinds: dict[tuple[int, Layer], tuple[Piece, tuple[bool, ...]]] = {}
        self._remaining: dict[Place, set[tuple[Layer, Place]]] = {}  # the cells left in each changed place
        self.added: dict[Place, list[Piece]] = {}  # from `set_tile`

    def catch_up(self, world: World) -> None:
        self._remaining, self.added = {}, {}
        for place in world._changed_places():
            cells = world.cells_at(*place)
            self._remaining[place] = {(cell._layer, (cell.column, cell.row)) for cell in cells}
            size = self._level.tile_size
            self.added[place] = [cell_piece(cell.tile, (), size) for cell in cells if cell._layer is None]

    def is_gone(self, layer: Layer, place: Place) -> bool:
        """Whether something that collided here in this layer has been removed or replaced."""
        remaining = self._remaining.get(self._in_level_grid(layer.cells, place)) if self._remaining else None
        if remaining is None or (layer, place) in remaining:
            return False
        kind = layer.cells._kind_at(*place)
        return kind is not None and kind.tile is not None

    def piece(self, layer: Layer, kind: CellKind) -> Piece:
        return self._measured(layer, kind)[0]

    def joined(self, piece: Piece, place: Place, layer: Layer | None) -> Piece:
        """The piece, knowing which of its sides are against more ground, or for a zone, more of itself."""
        tile = piece.tile
        if not tile or not (tile.solid or is_zone(tile)):
            return piece
        shift = (0, 0) if layer is None else self._shifts.get(layer)
        if layer is not None and shift is None:
            layers = {layer: (0, 0)}
        else:
            place = _moved(place, shift or (0, 0))
            layers = self._aligned_near(place)
        joined = []
        for dx, dy, side in NEIGHBOURS:
            other = _moved(place, (dx, dy))
            cells = self._pieces_at(layers, other)
            added = self.added.get(other, ()) if shift else ()
            joined.append(
                any(sides[side] for _, sides in cells)
                or any(filled_sides(it)[side] for it in added)
                or (shift is not None and self._is_just_outside(other))
                or (
                    not tile.solid and any(_same_zone(piece, it) for it in (*added, *(it for it, _ in cells)))
                )
            )
        return piece._replace(joined=tuple(joined))

    def _aligned_near(self, place: Place) -> dict[Layer, Place]:
        width, height = self._level.tile_size
        area = (place[0] - 1) * width, (place[1] - 1) * height, 3 * width, 3 * height
        return {layer: self._shifts[layer] for layer in self._aligned.within(area)}

    def _in_level_grid(self, cells: Cells, place: Place) -> Place:
        """A world files the cells of a layer with a grid of another size by where their centres are."""
        own, size = cells._cell_size, self._level.tile_size
        if own == size:
            return place
        column, row = (int((cells._offset[i] + (place[i] + 0.5) * own[i]) // size[i]) for i in (0, 1))
        return column, row

    def _measured(self, layer: Layer, kind: CellKind) -> tuple[Piece, tuple[bool, ...]]:
        key = id(kind), layer
        if key not in self._kinds:
            piece = cell_piece(kind.tile, kind.outlines, layer.cells._cell_size)
            self._kinds[key] = piece, filled_sides(piece)
        return self._kinds[key]

    def _pieces_at(self, layers: dict[Layer, Place], place: Place) -> list[tuple[Piece, tuple[bool, ...]]]:
        """Each with the sides that it fills. `layers` gives each layer's shift."""
        found = []
        for layer, (columns, rows) in layers.items():
            own = place[0] - columns, place[1] - rows
            if (kind := layer.cells._kind_at(*own)) and not self.is_gone(layer, own):
                found.append(self._measured(layer, kind))
        return found

    def _is_just_outside(self, place: Place) -> bool:
        """The ground goes on past the level's sides and bottom."""
        level = self._level
        column, row = place[0] - level._first_cell[0], place[1] - level._first_cell[1]
        return column in (-1, level.columns) or row == level.rows


def _moved(place: Place, by: Place) -> Place:
    return place[0] + by[0], place[1] + by[1]


def _whole_shift(cells: Cells, size: tuple[int, int]) -> Place | None:
    (columns, x), (rows, y) = divmod(cells._offset[0], size[0]), divmod(cells._offset[1], size[1])
    return (int(columns), int(rows)) if cells._cell_size == size and x == y == 0 else None


def _same_zone(first: Piece, second: Piece) -> bool:
    """Water is one with all other water, whatever its flow."""
    return first.tile == second.tile or first.role == second.role == "water"
