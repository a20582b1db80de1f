"""Collect the pieces in an area, and decide which of them count for a body."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.collision.neighbours import bodies_near, lists_those_near
from surefoot.core.geometry.grid import cells_across, code_at, is_mid_ladder, next_filled, wrapped
from surefoot.core.geometry.pieces import BLOCKS, FILLS, SHOWS, TRIGGERS
from surefoot.core.geometry.spatial_hash import NO_MOST, Fixture, SpatialHash, reaches, search, search_around
from surefoot.core.state.box import Box, box_of, root_of
from surefoot.core.state.sides import are_strangers
from surefoot.core.state.space import Space
from surefoot.core.state.touch import Spots, add_spot
from surefoot.model.constants import ALL

LONGEST_CHAIN: Final = 100  # bodies moving bodies; one further down the chain stays where it is


def gather(
    space: Space, box: Box, use: i64, mask: i64, left: i64, top: i64, right: i64, bottom: i64
) -> Spots:
    """The pieces that have this use, count for the box, and may overlap the area. Valid until the next search."""
    return _gather_into(space, space.found, box, use, mask, left, top, right, bottom)


def gather_terrain(space: Space, box: Box, left: i64, top: i64, right: i64, bottom: i64) -> Spots:
    """The cells and shapes that a query would show. A crowd adds nothing to its cost."""
    return _gather_terrain(space, space.found, box, SHOWS, box.mask, left, top, right, bottom)


def gather_obstacles(space: Space, box: Box, left: i64, top: i64, right: i64, bottom: i64) -> Spots:
    """The shapes and solid bodies that block the box and touch the area. Valid until the next sweep."""
    spots = space.ahead
    spots.count = 0
    _gather_fixtures(space, space.obstacles, spots, box, BLOCKS, box.mask, True, left, top, right, bottom)
    return spots


def gather_at_point(space: Space, box: Box, x: i64, y: i64) -> Spots:
    """What blocks the box within a unit of a point. It spoils no other search, so a sweep may call it."""
    return _gather_into(space, space.neighbours, box, BLOCKS, box.mask, x - 1, y - 1, x + 1, y + 1)


def gather_bodies(space: Space, box: Box, left: i64, top: i64, right: i64, bottom: i64) -> Spots:
    """The bodies that the box can meet and that touch the area. Valid until the next search."""
    spots = space.found
    spots.count = 0
    filed = box.filed
    is_within = filed.left <= left and right <= filed.right and filed.top <= top and bottom <= filed.bottom
    if is_within and lists_those_near(space, box) and not space.bodies.skips_buried:
        for other in bodies_near(space, box):
            if other.filed.x <= right and left <= other.filed.x + other.width:
                _add_fixture(
                    space.bodies, spots, box, other.filed, SHOWS, ALL, True, left, top, right, bottom
                )
    else:
        _gather_fixtures(space, space.bodies, spots, box, SHOWS, ALL, True, left, top, right, bottom)
    return spots


def bodies_in(space: Space, left: i64, top: i64, right: i64, bottom: i64) -> Spots:
    """All the bodies that touch the area. Valid until the next search."""
    space.probe.ignore, space.probe.whole = None, space.probe.number
    return gather_bodies(space, space.probe, left, top, right, bottom)


def boxes_of(spots: Spots) -> list[Box]:
    boxes: list[Box] = []
    for number in range(spots.count):
        box = box_of(spots.items[number].piece.source)
        if box is not None:
            boxes.append(box)
    return boxes


def _gather_into(
    space: Space, spots: Spots, box: Box, use: i64, mask: i64, left: i64, top: i64, right: i64, bottom: i64
) -> Spots:
    _gather_terrain(space, spots, box, use, mask, left, top, right, bottom)
    if use & SHOWS:
        _gather_fixtures(space, space.bodies, spots, box, use, mask, True, left, top, right, bottom)
    return spots


def _gather_terrain(
    space: Space, spots: Spots, box: Box, use: i64, mask: i64, left: i64, top: i64, right: i64, bottom: i64
) -> Spots:
    spots.count = 0
    if use != TRIGGERS or space.grid.has_triggers:
        _gather_cells(space, spots, use, mask, left, top, right, bottom)
    if use != TRIGGERS and space.obstacles.count:
        # Every body is among `bodies`, so a search that looks there leaves the solid ones out here.
        _gather_fixtures(
            space, space.obstacles, spots, box, use, mask, not use & SHOWS, left, top, right, bottom
        )
    if use != FILLS and use != BLOCKS and space.triggers.count:
        _gather_fixtures(space, space.triggers, spots, box, use, mask, False, left, top, right, bottom)
    return spots


def _gather_cells(
    space: Space, spots: Spots, use: i64, mask: i64, left: i64, top: i64, right: i64, bottom: i64
) -> None:
    grid = space.grid
    first_column, end_column = cells_across(grid.x, left, right)
    first_row, end_row = cells_across(grid.y, top, bottom)
    if first_column == end_column:
        return
    for lap_row in range(first_row, end_row):
        row = wrapped(grid.y, lap_row)
        lap_column = next_filled(grid, first_column, end_column, row)
        while lap_column < end_column:
            column = wrapped(grid.x, lap_column)
            for piece in grid.stacks[code_at(grid, column, row)].pieces:
                if piece.uses & use and piece.layer & mask:
                    if not (piece.ladder_top and is_mid_ladder(grid, column, row)):
                        add_spot(spots, piece, lap_column * grid.x.cell, lap_row * grid.y.cell, column, row)
            lap_column = next_filled(grid, lap_column + 1, end_column, row)


def _gather_fixtures(
    space: Space,
    index: SpatialHash,
    spots: Spots,
    box: Box,
    use: i64,
    mask: i64,
    with_bodies: bool,
    left: i64,
    top: i64,
    right: i64,
    bottom: i64,
) -> None:
    """Add to `spots` each lap's copy of the fixtures whose bounds touch the area."""
    inset: i64 = int(use == FILLS)  # what only touches the area cannot fill any of it
    if index is space.bodies or index.most != NO_MOST or not space.caching:
        count, fixtures = search(index, left + inset, top + inset, right - inset, bottom - inset), index.found
    else:
        count, fixtures = search_around(index, left, top, right, bottom), index.around
    for number in range(count):
        fixture = fixtures[number]
        if reaches(index, fixture, left + inset, top + inset, right - inset, bottom - inset):
            _add_fixture(index, spots, box, fixture, use, mask, with_bodies, left, top, right, bottom)


def _add_fixture(
    index: SpatialHash,
    spots: Spots,
    box: Box,
    fixture: Fixture,
    use: i64,
    mask: i64,
    with_bodies: bool,
    left: i64,
    top: i64,
    right: i64,
    bottom: i64,
) -> None:
    piece, x, y = fixture.piece, fixture.x, fixture.y
    if not index.wraps and (
        x + piece.left > right or x + piece.right < left or y + piece.top > bottom or y + piece.bottom < top
    ):
        return
    if not (piece.uses & use and piece.layer & mask) or piece.source.passing:
        return
    other = box_of(piece.source)
    if other is not None and not (with_bodies and other.alive and _counts(box, other)):
        return
    if not index.wraps:
        add_spot(spots, piece, x, y, fixture.column, fixture.row)
        return
    first_x, end_x = laps(x + piece.left, x + piece.right, left, right, index.period_x)
    first_y, end_y = laps(y + piece.top, y + piece.bottom, top, bottom, index.period_y)
    for lap_y in range(first_y, end_y):
        for lap_x in range(first_x, end_x):
            add_spot(
                spots,
                piece,
                x + lap_x * index.period_x,
                y + lap_y * index.period_y,
                fixture.column,
                fixture.row,
            )


def laps(low: i64, high: i64, area_low: i64, area_high: i64, period: i64) -> tuple[i64, i64]:
    """The first lap on which a span touches the area, and the one after the last."""
    if not period:
        return 0, int(low <= area_high and area_low <= high)
    return -((high - area_low) // period), (area_high - low) // period + 1


def _counts(box: Box, other: Box) -> bool:
    if are_strangers(box, other):
        return False
    if not box.planning:
        return True
    # A solid plans its path as if those that it is going to push were not there.
    root = root_of(box)
    return not ((root.forced or _rides(other, root)) and can_push(box, other))


def _rides(other: Box, root: Box) -> bool:
    """A whole's riders' riders count too, or a stack in a cage would block its walls."""
    carrier = root_of(other).carrier
    for _ in range(LONGEST_CHAIN if root.parts else 1):
        if carrier is None or carrier.whole == root.whole:
            return carrier is not None
        carrier = root_of(carrier).carrier
    return False


def can_push(box: Box, other: Box) -> bool:
    return other.mask & box.layer != 0 and not other.busy and not other.embedded
