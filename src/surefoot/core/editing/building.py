"""Make a world's grid and shapes from a level."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from surefoot.core.editing.terrain import Place, Prop, Terrain, cell_source, make_shape, make_stray, set_alive
from surefoot.core.geometry.grid import (
    Axis,
    Grid,
    add_stack,
    code_for,
    codes_at,
    holds,
    room_in_line,
    set_codes,
)
from surefoot.core.geometry.pieces import Source
from surefoot.core.geometry.units import UNIT, to_px, units_of
from surefoot.model.cells import FILLED, Cells, Run, places_holding
from surefoot.model.constants import BASE_TILE
from surefoot.model.level import Layer, Level

LONGEST_GAP: Final = 1 << 12  # empty cells between two runs that are written as one


def make_grid(level: Level | None, edges: tuple[str, str]) -> Grid:
    if level is None:
        return Grid(Axis(BASE_TILE * UNIT, 0, 0, "open", 0, 0), Axis(BASE_TILE * UNIT, 0, 0, "open", 0, 0), 0)
    (cell_width, cell_height), (column, row) = level.tile_size, level._first_cell
    x, y, width, height = level.rect
    return Grid(
        Axis(cell_width * UNIT, column, level.columns, edges[0], units_of(x), units_of(x + width)),
        Axis(cell_height * UNIT, row, level.rows, edges[1], units_of(y), units_of(y + height)),
        sum([len(run.codes) for layer in level.layers for run in layer.cells._runs]),
    )


def build(terrain: Terrain, level: Level) -> None:
    for depth, layer in enumerate(level.layers):
        _add_cells(terrain, level, layer, depth)
        for thing in layer.objects:
            if thing._tile is not None and thing._outlines and thing._route is None:
                prop = make_shape(terrain, thing._outlines, thing._tile, thing)
                terrain.level_shapes.append(prop)
                _keep(terrain, prop)
    terrain.level_codes = len(terrain.space.grid.stacks)


def _keep(terrain: Terrain, prop: Prop) -> None:
    prop.from_level = True
    set_alive(terrain, prop, True)


def _add_cells(terrain: Terrain, level: Level, layer: Layer, depth: int) -> None:
    cells, grid = layer.cells, terrain.space.grid
    shift = cells._shift_on(level.tile_size)
    sources = _sources(terrain, level, layer, depth, shift)
    in_grid = [source if source is not None and source.fits_cell else None for source in sources]
    if shift is not None and any(source is not None for source in in_grid):
        if shift not in terrain.shifts:
            terrain.shifts.append(shift)
        _stack_on_grid(grid, cells, in_grid, shift)
        if shift != (0, 0) or level._rooms:
            _add_strays(terrain, cells, _past_the_edge(grid, cells, shift), in_grid)
    misfits = [source if source is not None and not source.fits_cell else None for source in sources]
    _add_strays(terrain, cells, cells._runs, misfits)


def _past_the_edge(grid: Grid, cells: Cells, shift: Place) -> list[Run]:
    """The parts of runs that an offset has taken outside the grid."""
    parts: list[Run] = []
    for run in cells._runs:
        start, end = _span_in_grid(grid, run, shift)
        parts += [
            Run(run.row, run.column, run.codes[:start]),
            Run(run.row, run.column + end, run.codes[end:]),
        ]
    return [run for run in parts if run.codes]


def _span_in_grid(grid: Grid, run: Run, shift: Place) -> tuple[int, int]:
    if not holds(grid.y, run.row + shift[1]):
        return 0, 0
    start = int(grid.x.first) - run.column - shift[0]
    return min(max(0, start), len(run.codes)), min(max(0, start + int(grid.x.count)), len(run.codes))


def _add_strays(terrain: Terrain, cells: Cells, runs: Sequence[Run], sources: list[Source | None]) -> None:
    codes = "".join([chr(code) for code, source in enumerate(sources) if source is not None])
    for column, row, code in places_holding(runs, codes):
        source = sources[code]
        if source is not None:
            is_ladder = source.tile.tag == "ladder"
            above = cells._kind_at(column, row - _rows_tall(source)) if is_ladder else None
            under_ladder = above is not None and above.tile is not None and above.tile.tag == "ladder"
            across, down = column + source.shift[0], row + source.shift[1]
            _keep(terrain, make_stray(terrain, source, across, down, under_ladder))


def _rows_tall(source: Source) -> int:
    heights = [to_px(piece.bottom - piece.top) for piece in source.pieces]
    return max(1, round(max(heights, default=0.0) / source.cell[3]))


def _sources(
    terrain: Terrain, level: Level, layer: Layer, depth: int, shift: Place | None
) -> list[Source | None]:
    """A source for each entry of the layer's palette that has a tile."""
    cells = layer.cells
    width, height = cells._cell_size if cells._cell_size[0] else level.tile_size
    sources: list[Source | None] = []
    for kind in cells._palette:
        if kind is None or kind.tile is None:
            sources.append(None)
            continue
        source = cell_source(terrain, kind.tile, kind.outlines, width * UNIT, height * UNIT, depth)
        source.tile_id, source.layer = kind.tile_id, layer
        if shift is None:
            source.cell = (float(cells._offset[0]), float(cells._offset[1]), float(width), float(height))
            source.fits_cell = False
        else:
            source.shift = shift
        sources.append(source)
    return sources


def _stack_on_grid(grid: Grid, cells: Cells, sources: list[Source | None], shift: Place) -> None:
    if len(grid.stacks) == 1:
        # The first layer's palette becomes the grid's, so that its rows can be shared as they are.
        for source in sources[1:]:
            if source is None:
                add_stack(grid, ())
            else:
                code_for(grid, (source,))
        table = {code: 0 for code, source in enumerate(sources) if code and source is None}
    else:
        table = {
            code: 0 if source is None else code_for(grid, (source,)) for code, source in enumerate(sources)
        }
    for run in _whole_rows(cells._runs) if grid.dense else cells._runs:
        start, end = _span_in_grid(grid, run, shift)
        codes = run.codes[start:end]
        codes = codes.translate(table) if table else codes
        column, done = run.column + shift[0] + start, 0
        while done < len(codes):
            part = codes[done : done + int(room_in_line(grid, column + done))]
            _stack_codes(grid, column + done, run.row + shift[1], part)
            done += len(part)


def _whole_rows(runs: tuple[Run, ...]) -> Sequence[Run]:
    """One run for each row, since each write copies the grid's row."""
    rows: list[Run] = []
    parts: list[str] = []
    first = 0
    for index, run in enumerate(runs):
        parts.append(run.codes)
        if index + 1 < len(runs) and runs[index + 1].row == run.row:
            gap = runs[index + 1].column - run.column - len(run.codes)
            if gap <= LONGEST_GAP:
                parts.append("\0" * gap)
                continue
        rows.append(Run(run.row, runs[first].column, "".join(parts)))
        parts, first = [], index + 1
    return rows


def _stack_codes(grid: Grid, column: int, row: int, codes: str) -> None:
    if codes.count("\0") == len(codes):
        return
    behind = codes_at(grid, column, row, len(codes))
    if behind.count("\0") < len(behind):
        stacked = list(behind)
        for found in FILLED.finditer(codes):
            stacked[found.start()] = chr(_merged(grid, ord(stacked[found.start()]), ord(found.group())))
        codes = "".join(stacked)
    set_codes(grid, column, row, codes)


def _merged(grid: Grid, behind: int, in_front: int) -> int:
    return code_for(grid, grid.stacks[behind].sources + grid.stacks[in_front].sources) if behind else in_front
