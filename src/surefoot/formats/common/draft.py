"""A Tiled or LDtk level as its file has it, before anything has a role."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from surefoot.model.art import Color, LayerArt, Sprite
from surefoot.model.cells import Outline, Run
from surefoot.model.constants import Point, Rect

ObjectForm = Literal["point", "box", "round", "polygon", "line", "picture", "text"]


@dataclass(frozen=True)
class Labels:
    """What something says of itself."""

    names: tuple[tuple[str, str], ...] = ()  # such as ("class", "Spike"); the most telling comes first
    properties: dict[str, Any] = field(default_factory=dict)
    number: int | None = None  # the tile id or IntGrid value that `roles` can name it by


@dataclass(eq=False)
class DraftKind:
    """One entry in a layer's palette."""

    tile_id: int
    labels: Labels
    outlines: tuple[Outline, ...] = ()  # its collision shapes, from the cell's top left
    footprint: tuple[Outline, ...] = ()  # the cells that a tile larger than the grid covers
    sprites: tuple[Sprite, ...] = ()


@dataclass(eq=False)
class DraftObject:
    name: str
    type: str
    labels: Labels
    form: ObjectForm
    rect: Rect
    points: tuple[Point, ...] = ()
    outlines: tuple[Outline, ...] = ()  # what it would collide as
    sprites: tuple[Sprite, ...] = ()
    id: int | str | None = None
    references: dict[str, tuple[int | str, ...]] = field(default_factory=dict)  # objects' ids, by property
    stops: tuple[Point, ...] = ()  # places that its fields name, as px from where it is
    links: tuple[int | str, ...] = ()  # those of `references` that count towards roles and routes


@dataclass(eq=False)
class DraftLayer:
    name: str
    # "values" is LDtk's IntGrid, and "auto" its rule-drawn art.
    form: Literal["tiles", "values", "auto", "objects", "image"]
    labels: Labels
    art: LayerArt
    groups: tuple[Labels, ...] = ()  # innermost first
    runs: tuple[Run, ...] = ()
    kinds: tuple[DraftKind, ...] = ()  # the first has code 1
    cell_size: tuple[int, int] = (0, 0)
    offset: Point = (0.0, 0.0)
    objects: tuple[DraftObject, ...] = ()


@dataclass(eq=False)
class Draft:
    columns: int
    rows: int
    tile_size: tuple[int, int]
    layers: list[DraftLayer]  # back to front
    properties: dict[str, Any]
    background: Color | None
    first_cell: tuple[int, int] = (0, 0)
    infinite: bool = False  # its size is only the box of its cells
    bounds: Rect | None = None  # px, if they cut through its outer cells
    name: str = ""  # where the file gives it one
    place: str = ""  # which room of a world it is, for errors

    def all_labels(self) -> Iterator[Labels]:
        for layer in self.layers:
            yield from (layer.labels, *layer.groups)
            yield from (kind.labels for kind in layer.kinds)
            yield from (thing.labels for thing in layer.objects)
