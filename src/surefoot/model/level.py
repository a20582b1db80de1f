"""A level, its layers and its objects."""

from dataclasses import dataclass, field
from typing import Any

from surefoot.model.art import Color, LayerArt, Sprite
from surefoot.model.cells import Cells, Outline
from surefoot.model.constants import Point, Rect
from surefoot.model.tile import Tile


@dataclass(frozen=True)
class Route:
    """How a moving platform or hazard travels."""

    points: tuple[Point, ...]  # of its top left; a single point is one that stays still
    speed: float  # px/s
    loop: bool = False
    pause: float = 0.0  # seconds at each end


@dataclass(frozen=True, eq=False)
class LevelObject:
    """Something placed in a level: a Tiled object, an LDtk entity, or a marker such as `P` in a text level.

    name, type: as the file has them.
    role: what it was taken as; "empty" if nothing.
    rect: its bounds, as (x, y, width, height) in px.
    feet: the point to pass to `World.spawn`.
    points: its outline or path in px; empty for a point.
    properties: its custom properties or fields.
    """

    name: str
    type: str
    role: str
    rect: Rect
    feet: Point
    points: tuple[Point, ...] = ()
    properties: dict[str, Any] = field(default_factory=dict)
    # With `_outlines` a world makes it a fixed shape; with `_route`, a moving body of size `rect`.
    _tile: Tile | None = field(default=None, repr=False)
    _outlines: tuple[Outline, ...] = field(default=(), repr=False)  # in level px
    _route: Route | None = field(default=None, repr=False)
    _sprites: tuple[Sprite, ...] = field(default=(), repr=False)
    _why: str = field(default="", repr=False)

    @property
    def _is_body(self) -> bool:
        """Whether a world makes a body of it."""
        return self._route is not None or self.role == "crate"


@dataclass(frozen=True, eq=False)
class Layer:
    """One layer of a level.

    name: as the file has it.
    role: what it was taken as; "empty" if it is only art. Its tiles and objects may each have another.
    properties: its custom properties.
    cells: a map from the (column, row) of each non-empty cell to its tile id or symbol.
    objects: what is placed in it.
    """

    name: str
    role: str
    properties: dict[str, Any] = field(default_factory=dict)
    cells: Cells = field(default_factory=Cells)
    objects: tuple[LevelObject, ...] = field(default=(), repr=False)
    _kind: str = field(default="cells", repr=False)  # "cells", "objects" or "image"
    _art: LayerArt = field(default=LayerArt(), repr=False)
    _why: str = field(default="", repr=False)


@dataclass(frozen=True, eq=False)
class Level:
    """A level, from `load`, `from_text` or `from_grid`. It never changes, so many worlds can share it.

    columns, rows: its size in cells.
    tile_size: a cell's (width, height) in px.
    layers: its layers, from back to front.
    spawn: where the player's feet start, or None.
    properties: its custom properties.
    notes: what was guessed or skipped in reading it.
    """

    columns: int
    rows: int
    tile_size: tuple[int, int]
    layers: tuple[Layer, ...] = field(default=(), repr=False)
    spawn: Point | None = None
    properties: dict[str, Any] = field(default_factory=dict, repr=False)
    notes: tuple[str, ...] = field(default=(), repr=False)
    _first_cell: tuple[int, int] = field(default=(0, 0), repr=False)  # an infinite map's can be negative
    _one_grid: bool = field(default=False, repr=False)  # from text, CSV or a grid, which have no layer names
    _background: Color | None = field(default=None, repr=False)
    _path: str | None = field(default=None, repr=False)  # absolute; None if it came from no file
    # The keyword arguments of `load` that gave this level, so that a replay can load it again.
    _load_options: dict[str, Any] = field(default_factory=dict, repr=False)
    _suggestions: tuple[tuple[str, str], ...] = field(default=(), repr=False)  # names, and roles for them

    @property
    def rect(self) -> Rect:
        """Its bounds, as (x, y, width, height) in px."""
        (column, row), (width, height) = self._first_cell, self.tile_size
        return column * width, row * height, self.columns * width, self.rows * height

    @property
    def objects(self) -> tuple[LevelObject, ...]:
        """The objects of all its layers."""
        return tuple(thing for layer in self.layers for thing in layer.objects)

    def find(self, name_type_or_role: str) -> list[LevelObject]:
        """The objects that have this name, type or role, whatever its case."""
        wanted = name_type_or_role.casefold()
        return [
            thing
            for thing in self.objects
            if wanted in (thing.name.casefold(), thing.type.casefold(), thing.role.casefold())
        ]
