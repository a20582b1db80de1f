"""A number that stands for all of a world's state that can affect what happens next."""

from __future__ import annotations

import struct
from hashlib import sha256
from typing import Any, Final

from surefoot.core.editing.terrain import Prop, Terrain, number_of
from surefoot.core.geometry.pieces import Source
from surefoot.core.geometry.poses import Track
from surefoot.core.rollback.as_numbers import as_numbers
from surefoot.core.rollback.mover_state import digest_of_mover
from surefoot.core.rollback.saved_terrain import Book, Page, save_terrain
from surefoot.core.rollback.saving import record_of
from surefoot.core.state.box import Record, State
from surefoot.core.state.digest import Digest
from surefoot.core.state.space import SpaceState, existing, require_between_ticks

BITS: Final = 53  # so that it survives JSON and JavaScript


def checksum(terrain: Terrain) -> int:
    space, digest = terrain.space, Digest(True)
    require_between_ticks(space, "checksum()")
    SpaceState().copy_state(space, digest)
    digest.real(space.tick_rate)
    for axis in (space.grid.x, space.grid.y):
        for length in (axis.cell, axis.first, axis.count, axis.period, axis.high_wall):
            digest.whole(length)
    digest.whole(_terrain_digest(terrain))
    if space.has_moving_shapes:
        for prop in sorted([shape._prop for shape in terrain.moved if shape._prop.alive], key=number_of):
            digest.whole(prop.number)
            digest.whole(_track_digest(prop.source.track))
    for box in existing(space):
        digest.whole(box.number)
        digest.whole(box.x)
        digest.whole(box.y)
        digest.real(box.vx)
        digest.real(box.vy)
        digest.take_in(_digest_of(record_of(box)))
        if box.mover is not None:
            digest.take_in(digest_of_mover(box, box.mover))
    return _hash([digest.count, digest.low, digest.high, *digest.others])


def _digest_of(record: Record) -> Digest:
    digest = record.digest
    if digest is None:
        digest = Digest(True)
        State().copy_state(record, digest)
        record.digest = digest
    return digest


def _hash(values: list[Any]) -> int:
    numbers = as_numbers(values)
    hashed = sha256(struct.pack(f"<{len(numbers)}d", *numbers)).digest()
    return int.from_bytes(hashed[:8], "big") >> (64 - BITS)


def _terrain_digest(terrain: Terrain) -> int:
    saved = save_terrain(terrain)
    if saved.digest < 0:
        saved.digest = sum([_book_digest(terrain, book) for book in saved.books.values()]) % (1 << BITS)
    return saved.digest


def _book_digest(terrain: Terrain, book: Book) -> int:
    if book.digest < 0:
        book.digest = sum([_page_digest(terrain, page) for page in book.pages.values()]) % (1 << BITS)
    return book.digest


def _page_digest(terrain: Terrain, page: Page) -> int:
    """Zero if all its cells are again just like the level's."""
    if page.digest < 0:
        changes: list[int] = []
        for place in sorted(page.stacks):
            first = terrain.space.grid.stacks[terrain.first_codes[place]].sources
            now = [_source_digest(source) for source in page.stacks[place]]
            if now != [_source_digest(source) for source in first]:
                changes += [place[0], place[1], len(now), *now]
        for prop in sorted(page.toggled, key=number_of):
            changes += (
                [prop.number] if prop.from_level else [prop.number, prop.column, prop.row, _prop_digest(prop)]
            )
        page.digest = _hash(changes) if changes else 0
    return page.digest


def _prop_digest(prop: Prop) -> int:
    if prop.source.digest < 0 and not prop.source.is_cell:
        # As it was made; its track says the rest.
        prop.source.digest = _hash([prop.source.tile, prop.outlines])
    return _source_digest(prop.source)


def _source_digest(source: Source) -> int:
    if source.digest < 0:
        outlines = [[(edge.x0, edge.y0, edge.x1, edge.y1) for edge in piece.edges] for piece in source.pieces]
        source.digest = _hash([source.tile, outlines])
    return source.digest


def _track_digest(track: Track | None) -> int:
    if track is None:
        return 0
    if track.digest < 0:
        poses = (track.now, track.last, track.before_last)
        track.digest = _hash([track.turn, [(it.degrees, it.from_x, it.from_y, it.x, it.y) for it in poses]])
    return track.digest
