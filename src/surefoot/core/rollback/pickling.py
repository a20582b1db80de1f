"""Let the engine's inner objects be pickled and deep-copied.

A compiled class that is not open to subclasses can only be made by its constructor, so each is made with
stand-in arguments and then has all its attributes set.
"""

from __future__ import annotations

import copyreg
from typing import Any, Final

from surefoot.core.editing.bodies import is_in_dead_chain
from surefoot.core.editing.building import make_grid
from surefoot.core.editing.terrain import Prop, Terrain
from surefoot.core.geometry.grid import Axis, Grid, Stack
from surefoot.core.geometry.pieces import PLAIN, Edge, Facet, Piece, Source, Zone
from surefoot.core.geometry.poses import AT_REST, Pose, Track
from surefoot.core.geometry.spatial_hash import Fixture, Shelf, SpatialHash
from surefoot.core.rollback.mover_state import Fields, MoverStates
from surefoot.core.rollback.saved_terrain import Book, Page, SavedTerrain
from surefoot.core.rollback.saving import Motion, SavedWorld
from surefoot.core.rollback.transient import transient_fields
from surefoot.core.state.box import NO_PIECE, Box, Dropped, Overlap, Record, State, exists
from surefoot.core.state.driver import Driver
from surefoot.core.state.space import Maker, Space, SpaceState, existing, require_between_ticks
from surefoot.model.attributes import read_attributes
from surefoot.model.extensible import Extensible, Part, part_of

_SOURCE: Final = Source(0, PLAIN)
_EDGE: Final = Edge(NO_PIECE, 0, 0, 1, 0)
_GRID: Final = make_grid(None, ("open", "open"))
_SPACE: Final = Space(_GRID, False, 1.0, Maker())

STAND_INS: Final[dict[type, tuple[Any, ...]]] = {
    Axis: (1, 0, 0, "open", 0, 0),
    Book: ({},),
    Box: (0,),
    Dropped: (_EDGE, 0, 0),
    Edge: (NO_PIECE, 0, 0, 1, 0),
    Facet: (_EDGE, 0),
    Fields: (Driver(), (), (), []),
    Fixture: (NO_PIECE, 0, 0, 0),
    Grid: (_GRID.x, _GRID.y, 0),
    Motion: (Box(0),),
    MoverStates: (),
    Overlap: (_SOURCE, 0, 0),
    Page: (),
    Piece: (_SOURCE, 0, 0, 0, True),
    Pose: (0.0, 0.0, 0.0, 0, 0),
    Track: (AT_REST, AT_REST, AT_REST, 0),
    Zone: (PLAIN,),
    Prop: (_SOURCE, 0, 0, 0),
    Record: (),
    SavedTerrain: ({},),
    SavedWorld: (Terrain(_SPACE),),
    Shelf: (1,),
    Source: (0, PLAIN),
    Space: (_GRID, False, 1.0, _SPACE.maker),
    SpaceState: (),
    SpatialHash: (1, 0, 0),
    Stack: ((),),
    State: (),
    Terrain: (_SPACE,),
}

# A copy keeps what its constructor made of these.
LEFT_OUT: Final[dict[type, frozenset[str]]] = {
    cls: frozenset(transient_fields(cls(*stand_ins))) for cls, stand_ins in STAND_INS.items()
}
# What ties a body to others. A removed body has no use for it, and a chain of them could be any length.
TIES: Final = ("met", "triggers", "dropping", "pending")


def blank(cls: Any) -> object:
    return cls(*STAND_INS[cls])


def _lasting(thing: object) -> dict[str, Any]:
    left_out = LEFT_OUT[type(thing)]
    return {name: value for name, value in read_attributes(thing).items() if name not in left_out}


def _reduce(thing: object) -> Any:
    if not isinstance(thing, Box):
        state = _lasting(thing)
    elif exists(thing):
        state = {"source": thing.source}  # which leads to its world, whose parts hold the rest
    else:
        state = {name: value for name, value in _lasting(thing).items() if name not in TIES}
        if thing.ignore is not None and is_in_dead_chain(thing.ignore):
            del state["ignore"]
    return blank, (type(thing),), (None, state)  # as for slots, so each is set by name


def world_parts(world: Extensible, terrain: Terrain) -> list[Part]:
    """The world and its bodies side by side, so that a pickle's depth does not grow with their number."""
    require_between_ticks(terrain.space, "pickling or copying a world")
    parts = [part_of(world)]
    for box in existing(terrain.space):
        parts.append((box, _lasting(box), None))
        parts.append(part_of(box.source.target))
    for prop in [*terrain.level_shapes, *terrain.toggled]:
        parts.append((prop, {"terrain": terrain}, None))
    return parts


def _register() -> None:
    for inner in STAND_INS:
        copyreg.pickle(inner, _reduce)


_register()
