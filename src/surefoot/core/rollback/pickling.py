"""Let the engine's inner objects be pickled and deep-copied.

A compiled class that is not open to subclasses can only be made by its constructor, so each is made with
stand-in arguments and then has all its attributes set.
"""

from __future__ import annotations

import copyreg
from typing import TYPE_CHECKING, Any, Final

from surefoot.api.contact import Contact, Hit
from surefoot.api.snapshot import require_between_ticks
from surefoot.core.editing.building import make_grid
from surefoot.core.editing.terrain import Prop, Terrain
from surefoot.core.geometry.grid import Axis, Grid, Stack
from surefoot.core.geometry.pieces import PLAIN, Edge, Facet, Piece, Source
from surefoot.core.geometry.spatial_hash import Fixture, Index, Shelf
from surefoot.core.geometry.targets import Cell
from surefoot.core.rollback.box_state import BoxState
from surefoot.core.rollback.mover_state import MoverStates
from surefoot.core.state.box import Box, Dropped, Overlap
from surefoot.core.state.space import Space
from surefoot.model.attributes import read_attributes
from surefoot.model.extensible import Part, make_copyable, part_of

if TYPE_CHECKING:
    from surefoot.api.world import BaseWorld

_SOURCE: Final = Source(0, PLAIN)
_PIECE: Final = Piece(_SOURCE, 0, 0, 0, True)
_EDGE: Final = Edge(_PIECE, 0, 0, 1, 0)
_BOX: Final = Box(0, 1, 1)
_GRID: Final = make_grid(None, ("open", "open"))
_SPACE: Final = Space(_GRID, False, 0.0, 1.0)

STAND_INS: Final[dict[type, tuple[Any, ...]]] = {
    Axis: (1, 0, 0, "open"),
    Box: (0, 1, 1),
    BoxState: (_BOX,),
    Dropped: (_EDGE, 0, 0),
    Edge: (_PIECE, 0, 0, 1, 0),
    Facet: (_EDGE, 0),
    Fixture: (_PIECE, 0, 0, 0),
    Grid: (_GRID.x, _GRID.y),
    Index: (1, 0, 0),
    MoverStates: (),
    Overlap: (_SOURCE, 0, 0),
    Piece: (_SOURCE, 0, 0, 0, True),
    Prop: (_SOURCE, 0, 0, 0),
    Shelf: (1,),
    Source: (0, PLAIN),
    Space: (_GRID, False, 0.0, 1.0),
    Stack: ((),),
    Terrain: (_SPACE,),
}

# Room to work in, which means nothing between calls. A copy keeps what its constructor made.
SCRATCH: Final[dict[type, list[str]]] = {
    Box: ["path", "lane_revision", "lane_slope", "is_steady", "near", "near_edition"],
    Index: ["found", "found_count"],
    Space: "log touches touch_count found ahead neighbours journal pressed squished probe refiled".split(),
}
# What ties a body to others. A removed body has no use for it, and a chain of them could be any length.
TIES: Final = ("met", "triggers", "dropping", "pending", "riders", "carrier")


def blank(cls: Any) -> object:
    return cls(*STAND_INS[cls])


def _lasting(thing: object) -> dict[str, Any]:
    attributes = read_attributes(thing)
    for name in SCRATCH.get(type(thing), []):
        del attributes[name]
    return attributes


def _reduce(thing: object) -> Any:
    if not isinstance(thing, Box):
        state = _lasting(thing)
    elif thing.alive:
        state = {"source": thing.source}  # which leads to its world, whose parts hold the rest
    else:
        state = {name: value for name, value in _lasting(thing).items() if name not in TIES}
    return blank, (type(thing),), state


def world_parts(world: BaseWorld) -> list[Part]:
    """The world and its bodies side by side, so that a pickle's depth does not grow with their number."""
    require_between_ticks(world._space, "pickling or copying a world")
    parts = [part_of(world)]
    for box in world._space.boxes:
        if box.alive:
            parts.append((box, _lasting(box), None))
            parts.append(part_of(box.source.target))
    return parts


def _register() -> None:
    for inner in STAND_INS:
        copyreg.pickle(inner, _reduce)
    records: list[type] = [Cell, Contact, Hit]
    for record in records:
        make_copyable(record)


_register()
