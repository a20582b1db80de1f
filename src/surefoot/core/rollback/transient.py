"""The fields of the engine's records that need not last: caches, and room to work in."""

from __future__ import annotations

from typing import Any

from surefoot.core.editing.terrain import Prop
from surefoot.core.geometry.pieces import Piece
from surefoot.core.geometry.spatial_hash import NO_MOST, SpatialHash
from surefoot.core.rollback.mover_state import Fields
from surefoot.core.state.box import Box, Record, Scratch, State
from surefoot.core.state.space import Space, SpaceScratch, SpaceState
from surefoot.model.attributes import read_attributes


def transient_fields(record: object) -> dict[str, Any]:
    """Their names, each with the value that it has in a new record."""
    if isinstance(record, Box):
        return _added(Scratch(), State())
    if isinstance(record, Space):
        return _added(SpaceScratch(), SpaceState())
    if isinstance(record, SpatialHash):
        searching = {"found": [], "found_count": 0, "skips_buried": False, "most": NO_MOST}
        return {**searching, "around": [], "around_count": -1}
    if isinstance(record, (Record, Fields)):
        return {"digest": None}
    if isinstance(record, Piece):
        return {"tree": None}
    return {"terrain": None} if isinstance(record, Prop) else {}


def _added(whole: object, base: object) -> dict[str, Any]:
    lasting = read_attributes(base)
    return {name: value for name, value in read_attributes(whole).items() if name not in lasting}
