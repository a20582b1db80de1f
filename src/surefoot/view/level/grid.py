"""The cells of a level as they are now: what the file had, less what a world has changed."""

from collections.abc import Iterable, Iterator
from itertools import product

from surefoot.core.geometry.targets import Cell
from surefoot.model.cells import CellKind, Cells
from surefoot.model.constants import Rect
from surefoot.model.level import Layer, Level
from surefoot.model.tile import is_zone
from surefoot.view.drawing.place_index import PlaceIndex
from surefoot.view.level.pieces import Piece, cell_piece, filled_sides
from surefoot.view.level.runs import Place, extent_of, window_over

Site = tuple[Layer | None, Place]  # a cell of a layer, or with None, what `set_tile` has put in a place
Measured = tuple[Piece, tuple[bool, ...]]  # with the sides that it fills

NEIGHBOURS = ((0, -1, 1), (0, 1, 0), (-1, 0, 3), (1, 0, 2))  # column, row, and its side that faces back


class Grid:
    """Answers what is in a place, and whether the ground goes on beside it."""

    def __init__(self, level: Level) -> None:
        self._level = level
        layers = [it for it in level.layers if any(kind and kind.tile for kind in it.cells._palette)]
        self._shifts = {  # in columns and rows, of the layers that are on the level's grid
            layer: shift for layer in layers if (shift := layer.cells._shift_on(level.tile_size))
        }
        self._aligned = PlaceIndex((extent_of(layer.cells), layer) for layer in self._shifts)
        self._filed = PlaceIndex((self._filed_extent(layer.cells), layer) for layer in layers)
        self._kinds: dict[tuple[int, Layer], Measured] = {}
        self.gone: dict[Layer, set[Place]] = {layer: set() for layer in layers}  # removed or replaced
        self.added: dict[Place, list[Measured]] = {}  # from `set_tile`
        # How far, in px, a cell whose look depends on a place can be from it.
        self.reach = max(level.tile_size) + max(
            (max(map(abs, it.cells._offset)) + 2 * max(it.cells._cell_size) for it in layers), default=0
        )

    def update(self, place: Place, cells: list[Cell]) -> Iterator[Site]:
        """Take in what a world now has at a place. Yields each site whose look that may change."""
        remaining = {(cell._layer, (cell.column, cell.row)) for cell in cells}
        for layer, own, kind in self._filed_at(place):
            if ((layer, own) in remaining) == (own in self.gone[layer]):
                self.gone[layer] ^= {own}
                yield from self._affected(layer, own, [self._measured(layer, kind)])
        size, before = self._level.tile_size, self.added.pop(place, [])
        added = [_measure(cell_piece(cell.tile, (), size)) for cell in cells if cell._layer is None]
        if added:
            self.added[place] = added
        if added != before:
            yield from self._affected(None, place, before + added)

    def is_gone(self, layer: Layer, place: Place) -> bool:
        return place in self.gone.get(layer, ())

    def piece(self, layer: Layer, kind: CellKind) -> Piece:
        return self._measured(layer, kind)[0]

    def joined(self, piece: Piece, place: Place, layer: Layer | None) -> tuple[bool, ...]:
        """Which of its sides are against more ground, or for a zone, more of itself."""
        tile = piece.tile
        if not tile or not (tile.solid or is_zone(tile)):
            return piece.joined
        (column, row), layers, on_grid = self._surroundings(layer, place)
        joined = []
        for dx, dy, side in NEIGHBOURS:
            other = column + dx, row + dy
            for beside, sides in self._pieces_at(layers, other, on_grid):
                if sides[side] or (not tile.solid and _same_zone(piece, beside)):
                    joined.append(True)
                    break
            else:
                joined.append(on_grid and self._is_just_outside(other))
        return tuple(joined)

    def _affected(self, layer: Layer | None, place: Place, pieces: Iterable[Measured]) -> Iterator[Site]:
        yield layer, place
        if not any(any(sides) or (piece.tile and is_zone(piece.tile)) for piece, sides in pieces):
            return
        (column, row), layers, on_grid = self._surroundings(layer, place)
        for dx, dy, _ in NEIGHBOURS:
            yield from ((it, (column + dx - shift[0], row + dy - shift[1])) for it, shift in layers)
            if on_grid:
                yield None, (column + dx, row + dy)

    def _surroundings(
        self, layer: Layer | None, place: Place
    ) -> tuple[Place, list[tuple[Layer, Place]], bool]:
        """Its place among those it can join, their layers and shifts, and whether that is the level's grid."""
        if layer is not None and layer not in self._shifts:
            return place, [(layer, (0, 0))], False
        shift, (width, height) = (0, 0) if layer is None else self._shifts[layer], self._level.tile_size
        column, row = place[0] + shift[0], place[1] + shift[1]
        near = self._aligned.within(((column - 1) * width, (row - 1) * height, 3 * width, 3 * height))
        return (column, row), [(it, self._shifts[it]) for it in near], True

    def _filed_extent(self, cells: Cells) -> Rect | None:
        """Where a world files them, in px. It counts cells of the level's size as their layer does."""
        extent = extent_of(cells)
        if extent is None or cells._cell_size != self._level.tile_size:
            return extent
        return extent[0] - cells._offset[0], extent[1] - cells._offset[1], extent[2], extent[3]

    def _filed_at(self, place: Place) -> Iterator[tuple[Layer, Place, CellKind]]:
        """The level's cells that collide, of those that a world files at a place."""
        size = width, height = self._level.tile_size
        area = place[0] * width, place[1] * height, width, height
        for layer in self._filed.within(area):
            cells, places = layer.cells, [place]
            if cells._cell_size != size:
                left, top, right, bottom = window_over(cells, area)
                near = product(range(left, right), range(top, bottom))
                places = [own for own in near if _under_centre(cells, own, size) == place]
            for own in places:
                if (kind := cells._kind_at(*own)) and kind.tile:
                    yield layer, own, kind

    def _measured(self, layer: Layer, kind: CellKind) -> Measured:
        key = id(kind), layer
        if key not in self._kinds:
            self._kinds[key] = _measure(cell_piece(kind.tile, kind.outlines, layer.cells._cell_size))
        return self._kinds[key]

    def _pieces_at(self, layers: list[tuple[Layer, Place]], place: Place, on_grid: bool) -> list[Measured]:
        found = self.added[place].copy() if on_grid and place in self.added else []
        for layer, (columns, rows) in layers:
            own = place[0] - columns, place[1] - rows
            if (kind := layer.cells._kind_at(*own)) and own not in self.gone[layer]:
                found.append(self._measured(layer, kind))
        return found

    def _is_just_outside(self, place: Place) -> bool:
        """The ground goes on past the level's sides and bottom."""
        level = self._level
        column, row = place[0] - level._first_cell[0], place[1] - level._first_cell[1]
        return column in (-1, level.columns) or row == level.rows


def _measure(piece: Piece) -> Measured:
    return piece, filled_sides(piece)


def _under_centre(cells: Cells, place: Place, size: tuple[int, int]) -> Place:
    column, row = (
        int((cells._offset[i] + (place[i] + 0.5) * cells._cell_size[i]) // size[i]) for i in (0, 1)
    )
    return column, row


def _same_zone(first: Piece, second: Piece) -> bool:
    """Water is one with all other water, whatever its flow."""
    return first.tile == second.tile or first.role == second.role == "water"
