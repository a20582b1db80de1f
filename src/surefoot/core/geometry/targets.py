"""Cells and shapes: the fixed things that a body can meet."""

from __future__ import annotations

from typing import Any

from mypy_extensions import i64, mypyc_attr

from surefoot.core.geometry.pieces import Source
from surefoot.model.constants import Point, Rect
from surefoot.model.extensible import Extensible
from surefoot.model.level import LevelObject
from surefoot.model.tile import Tile


@mypyc_attr(allow_interpreted_subclasses=True)
class Cell(Extensible):
    """One tile at one place in the grid. Cells are values: they compare equal and can be kept in sets."""

    def __init__(self, source: Source, column: int, row: int) -> None:
        self._source = source
        self._column = column
        self._row = row

    @property
    def column(self) -> int:
        """Its column in its layer."""
        return self._column - self._source.shift[0]

    @property
    def row(self) -> int:
        """Its row in its layer."""
        return self._row - self._source.shift[1]

    @property
    def rect(self) -> Rect:
        """The whole cell, as (x, y, width, height) in px, whatever the tile's shape."""
        x, y, width, height = self._source.cell
        return x + width * self._column, y + height * self._row, width, height

    @property
    def tile(self) -> Tile:
        """What is in it."""
        return self._source.tile

    @property
    def tag(self) -> str:
        """Its tile's tag."""
        return self._source.tile.tag

    @property
    def tile_id(self) -> int | str | None:
        """The tile id, value or symbol that the level has here; None if it came from `World.set_tile`."""
        return self._source.tile_id

    @property
    def layer_name(self) -> str:
        """The name of the level's layer that it is in; empty if it came from `World.set_tile`."""
        layer = self._source.layer
        return "" if layer is None else str(layer.name)

    @property
    def _layer(self) -> Any:
        return self._source.layer

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Cell) or other._column != self._column or other._row != self._row:
            return False
        return other._source is self._source or (
            other.tile_id == self.tile_id and other.layer_name == self.layer_name and other.tile == self.tile
        )

    def __hash__(self) -> int:
        return hash((self._column, self._row))

    def __repr__(self) -> str:
        return f"<Cell {self.tag!r} at column {self.column}, row {self.row}>"


@mypyc_attr(allow_interpreted_subclasses=True)
class ShapeData(Extensible):
    """The fields of a `Shape`, which adds what users read and call."""

    def __init__(
        self, points: tuple[Point, ...], closed: bool, tile: Tile, source: LevelObject | None
    ) -> None:
        self._points = points  # as it was made
        self._closed = closed
        self._tile = tile
        self._level_object = source
        self._prop: Any = None


def target_of(source: Source, column: i64, row: i64) -> Any:
    """The public Cell, Shape or Body; None for the world's edge."""
    return Cell(source, column, row) if source.is_cell else source.target
