"""A level, its layers and its objects."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from surefoot.model import checks, rects
from surefoot.model.art import Color, LayerArt, Sprite
from surefoot.model.box_index import BoxIndex
from surefoot.model.cells import Cells, Outline
from surefoot.model.constants import Point, Rect
from surefoot.model.tile import Tile

HAIR = 1 / 256  # px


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
    id: its Tiled id, which is unique in its own map, or its LDtk iid. None if it has neither.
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
    id: int | str | None = field(default=None, repr=False)
    # The ids that each property refers to.
    _references: dict[str, tuple[int | str, ...]] = field(default_factory=dict, repr=False)
    # Shared by all that can refer to one another. Going by ids keeps a long chain of links shallow to pickle.
    _directory: dict[int | str, "LevelObject"] = field(default_factory=dict, repr=False)

    @property
    def links(self) -> dict[str, tuple["LevelObject", ...]]:
        """For each property that refers to objects, those of them that are in the level."""
        known = self._directory
        return {name: tuple(known[it] for it in ids if it in known) for name, ids in self._references.items()}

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
class Room:
    """One of a level's rooms: an LDtk level, or a map of a Tiled world.

    name: an LDtk level's identifier, or the name of its file less the extension.
    rect: its bounds, as (x, y, width, height) in px.
    properties: its custom properties.
    objects: what is placed in it.
    """

    name: str
    rect: Rect
    properties: dict[str, Any] = field(default_factory=dict, repr=False)
    objects: tuple[LevelObject, ...] = field(default=(), repr=False)
    _background: Color | None = field(default=None, repr=False)
    _atlas: "BoxIndex[Room]" = field(default_factory=BoxIndex, repr=False)  # all the rooms of its level
    _spawn: Point | None = field(default=None, repr=False)

    @property
    def neighbours(self) -> tuple["Room", ...]:
        """The rooms that share a stretch of its edge, or overlap it."""
        x, y, width, height = self.rect
        wider, taller = (x - HAIR, y, width + 2 * HAIR, height), (x, y - HAIR, width, height + 2 * HAIR)
        near = (room for room in self._atlas.within(rects.grown(self.rect, HAIR)) if room is not self)
        return tuple(it for it in near if rects.overlap(it.rect, wider) or rects.overlap(it.rect, taller))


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
    _bounds: Rect | None = field(default=None, repr=False)  # if they cut through its outer cells
    _one_grid: bool = field(default=False, repr=False)  # from text, CSV or a grid, which have no layer names
    _background: Color | None = field(default=None, repr=False)
    _path: str | None = field(default=None, repr=False)  # absolute; None if it came from no file
    _layer_paths: tuple[str, ...] = field(default=(), repr=False)  # likewise, if it came from a list of them
    # The keyword arguments of `load` that gave this level, so that a replay can load it again.
    _load_options: dict[str, Any] = field(default_factory=dict, repr=False)
    _suggestions: tuple[tuple[str, str], ...] = field(default=(), repr=False)  # names, and roles for them
    # Those of `notes` that tell of a guess which may be wrong, and which would change where a player can go.
    _doubts: tuple[str, ...] = field(default=(), repr=False)
    _rooms: tuple[Room, ...] = field(default=(), repr=False)  # empty unless it was read as a world
    _start_room: Room | None = field(default=None, repr=False)  # of `_rooms`, even if none has a spawn
    _name: str = field(default="", repr=False)

    @property
    def rect(self) -> Rect:
        """Its bounds, as (x, y, width, height) in px."""
        return self._bounds or self._grid_rect

    @cached_property
    def rooms(self) -> tuple[Room, ...]:
        """Its rooms, in the editor's order. An ordinary level has one."""
        if self._rooms:
            return self._rooms
        room = Room(self._name, self.rect, self.properties, self.objects, self._background)
        room._atlas.add(room.rect, room)
        return (room,)

    def room_at(self, point: Any) -> Room | None:
        """The room that a point is in, or None. A room has its left and top edges; where some overlap, the first."""
        x, y = checks.point(point, "point")
        for room in self.rooms[0]._atlas.within((x - HAIR, y - HAIR, 2 * HAIR, 2 * HAIR)):
            left, top, width, height = room.rect
            if left <= x < left + width and top <= y < top + height:
                return room
        return None

    @property
    def _grid_rect(self) -> Rect:
        """The bounds of its cells, by which a world wraps."""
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
