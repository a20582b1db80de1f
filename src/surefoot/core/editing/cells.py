"""Setting, removing and putting back the tiles in cells."""

from __future__ import annotations

from typing import Final

from surefoot.core.editing.terrain import (
    Terrain,
    cell_source,
    change_code,
    is_in_grid,
    make_stray,
    note_features,
    place_of,
    set_alive,
    stacked_at,
)
from surefoot.core.geometry.grid import code_at, code_for, drop_codes
from surefoot.core.geometry.pieces import Source
from surefoot.core.geometry.targets import Cell
from surefoot.model.tile import Tile

SET_TILE_DEPTH: Final = 1 << 30  # in front of every layer; a shape's depth is its number, which is more
SPARE_KINDS: Final = 128  # unused ones that are kept, in case they come again


def remove_cell(terrain: Terrain, cell: Cell) -> list[Source]:
    """Returns this world's sources for it, which need not be the one that it holds."""
    column, row = cell._column, cell._row
    stacked = stacked_at(terrain, column, row)
    gone = [source for source in stacked if Cell(source, column, row) == cell]
    if gone:
        staying = tuple([source for source in stacked if source not in gone])
        change_code(terrain, (column, row), code_for(terrain.space.grid, staying))
    for prop in terrain.strays.get(place_of(terrain, cell._source, column, row), []):
        if Cell(prop.source, prop.column, prop.row) == cell:
            set_alive(terrain, prop, False)
            gone.append(prop.source)
    return gone


def put_cell_back(terrain: Terrain, cell: Cell) -> Source | None:
    """Returns this world's source for it, or None if it is no cell that this world can have had."""
    grid, column, row = terrain.space.grid, cell._column, cell._row
    for prop in terrain.strays.get(place_of(terrain, cell._source, column, row), []):
        if Cell(prop.source, prop.column, prop.row) == cell:
            set_alive(terrain, prop, True)
            return prop.source
    if not is_in_grid(terrain, column, row):
        return None
    stacked = stacked_at(terrain, column, row)
    known = [*stacked, *grid.stacks[terrain.first_codes.get((column, row), 0)].sources]
    if cell._source.origin is terrain.origin:
        known.append(cell._source)
    elif cell.tile in terrain.tile_sources or (terrain.has_dropped_kinds and cell._source.origin is not None):
        known.append(_source_for(terrain, column, row, cell.tile))  # it is a copy, as from a pickle
    for source in known:
        if Cell(source, column, row) == cell:
            note_features(terrain.space, source)
            if not source.fits_cell:
                set_alive(terrain, make_stray(terrain, source, column, row, False), True)
            elif source not in stacked:
                change_code(
                    terrain, (column, row), code_for(grid, tuple(sorted([*stacked, source], key=_depth)))
                )
            return source
    return None


def _depth(source: Source) -> int:
    return source.depth


def put_tile(terrain: Terrain, column: int, row: int, tile: Tile | None) -> Source | None:
    """Replace all that is at a place."""
    grid = terrain.space.grid
    _drop_unused_kinds(terrain)
    source = None if tile is None else _source_for(terrain, column, row, tile)
    if source is not None:
        note_features(terrain.space, source)  # a restore may have gone back to before it was made
    strays = terrain.strays.get((column, row), [])
    for prop in strays:
        set_alive(terrain, prop, prop.source is source)
    for shift in terrain.shifts:
        across, down = column + shift[0], row + shift[1]
        if is_in_grid(terrain, across, down):
            staying = [other for other in stacked_at(terrain, across, down) if other.shift != shift]
            if source is not None and source.fits_cell and shift == (0, 0):
                staying.append(source)
            change_code(terrain, (across, down), code_for(grid, tuple(staying)))
    if source is not None and not source.fits_cell and not any(prop.alive for prop in strays):
        set_alive(terrain, make_stray(terrain, source, column, row, False), True)
    return source


def _source_for(terrain: Terrain, column: int, row: int, tile: Tile) -> Source:
    """One that is at the place already is kept, since the bodies that are in it know it by its identity."""
    strays = [prop.source for prop in terrain.strays.get((column, row), [])]
    for there in [*stacked_at(terrain, column, row), *strays]:
        if there.origin is terrain.origin and there.tile == tile:
            return there
    source = terrain.tile_sources.get(tile)
    if source is None:
        grid = terrain.space.grid
        source = terrain.tile_sources[tile] = cell_source(
            terrain, tile, (), grid.x.cell, grid.y.cell, SET_TILE_DEPTH
        )
        source.origin = terrain.origin
    return source


def _drop_unused_kinds(terrain: Terrain) -> None:
    """Seldom, so that it costs each change little. A snapshot holds its own tiles, and not their codes."""
    grid = terrain.space.grid
    if len(grid.codes) + len(terrain.tile_sources) <= terrain.most_kinds:
        return
    codes = {int(code_at(grid, place[0], place[1])) for place in terrain.first_codes}
    drop_codes(
        grid, [code for code in grid.codes.values() if code >= terrain.level_codes and code not in codes]
    )
    used = {source for code in codes for source in grid.stacks[code].sources}
    used |= {prop.source for prop in terrain.toggled}
    terrain.has_dropped_kinds |= not used.issuperset(terrain.tile_sources.values())
    terrain.tile_sources = {tile: source for tile, source in terrain.tile_sources.items() if source in used}
    looked_at = len(terrain.first_codes) + len(terrain.toggled) + len(grid.codes)
    terrain.most_kinds = len(grid.codes) + len(terrain.tile_sources) + SPARE_KINDS + looked_at // 8
