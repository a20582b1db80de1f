"""A number that stands for all of a world's state that can affect what happens next."""

from __future__ import annotations

import struct
from hashlib import sha256
from typing import Any, Final

from surefoot.core.editing.terrain import Prop, Terrain, number_of
from surefoot.core.geometry.grid import code_at
from surefoot.core.geometry.pieces import Source
from surefoot.core.rollback.as_numbers import as_numbers
from surefoot.core.rollback.mover_state import values_of
from surefoot.core.state.box import State
from surefoot.core.state.digest import Digest
from surefoot.core.state.space import SpaceState, existing, require_between_ticks

BITS: Final = 53  # so that it survives JSON and JavaScript


def checksum(terrain: Terrain) -> int:
    space, digest = terrain.space, Digest(True)
    require_between_ticks(space, "checksum()")
    SpaceState().copy_state(space, digest)
    digest.real(space.tick_rate)
    for axis in (space.grid.x, space.grid.y):
        digest.other((axis.cell, axis.first, axis.count, axis.period, axis.high_wall))
    digest.other(_changed_cells(terrain))
    digest.other([_prop(prop) for prop in sorted(terrain.toggled, key=number_of)])
    spare = State()
    if space.has_moving_shapes:
        for prop in sorted([shape._prop for shape in terrain.moved if shape._prop.alive], key=number_of):
            digest.other(_track(prop))
    for box in existing(space):
        digest.whole(box.number)
        spare.copy_state(box, digest)
        if box.mover is not None:
            digest.other(values_of(box.mover))
    return _hash(digest.values)


def _hash(values: list[Any]) -> int:
    numbers = as_numbers(values)
    hashed = sha256(struct.pack(f"<{len(numbers)}d", *numbers)).digest()
    return int.from_bytes(hashed[:8], "big") >> (64 - BITS)


def _changed_cells(terrain: Terrain) -> list[int]:
    grid = terrain.space.grid
    stacks: dict[int, int] = {}  # codes depend on history, so each stands for what is in its stack
    changes: list[int] = []
    for (column, row), first in sorted(terrain.first_codes.items()):
        code = int(code_at(grid, column, row))
        for needed in (first, code):
            if needed not in stacks:
                stacks[needed] = _hash([_source(source) for source in grid.stacks[needed].sources])
        if stacks[code] != stacks[first]:
            changes += [column, row, stacks[code]]
    return changes


def _prop(prop: Prop) -> list[object]:
    return [prop.number] if prop.from_level else [prop.number, prop.column, prop.row, _source(prop.source)]


def _track(prop: Prop) -> list[object]:
    track = prop.source.track
    if track is None:
        return []
    poses = [
        (it.degrees, it.from_x, it.from_y, it.x, it.y) for it in (track.now, track.last, track.before_last)
    ]
    return [prop.number, track.turn, poses]


def _source(source: Source) -> list[object]:
    outlines = [[(edge.x0, edge.y0, edge.x1, edge.y1) for edge in piece.edges] for piece in source.pieces]
    return [source.tile, outlines]
