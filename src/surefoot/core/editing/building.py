"""Make a world's grid and shapes from a level."""

from __future__ import annotations

import re

from surefoot.core.editing.terrain import Prop, Terrain, cell_source, make_shape, make_stray, set_alive
from surefoot.core.geometry.grid import Axis, Grid, add_stack, code_at, code_for, holds
from surefoot.core.geometry.pieces import Source
from surefoot.core.geometry.units import UNIT, to_px
from surefoot.model.cells import FILLED, Cells
from surefoot.model.constants import BASE_TILE
from surefoot.model.level import Layer, Level


def make_grid(level: Level | None, edges: tuple[str, str]) -> Grid:
    if level is None:
        return Grid(Axis(BASE_TILE * UNIT, 0, 0, "open"), Axis(BASE_TILE * UNIT, 0, 0, "open"))
    (width, height), (column, row) = level.tile_size, level._first_cell
    return Grid(
        Axis(width * UNIT, column, level.columns, edges[0]), Axis(height * UNIT, row, level.rows, edges[1])
    )


def build(terrain: Terrain, level: Level) -> None:
    for depth, layer in enumerate(level.layers):
        _add_cells(terrain, level, layer, depth)
        for thing in layer.objects:
            if thing._tile is not None and thing._outlines and thing._route is None:
                prop = make_shape(terrain, thing._outlines, thing._tile, thing)
                terrain.level_shapes.append(prop)
                _keep(terrain, prop)


def _keep(terrain: Terrain, prop: Prop) -> None:
    prop.from_level = True
    set_alive(terrain, prop, True)


def _add_cells(terrain: Terrain, level: Level, layer: Layer, depth: int) -> None:
    cells = layer.cells
    sources = _sources(terrain, level, layer, depth)
    in_grid = [source if source is not None and source.fits_cell else None for source in sources]
    if any(source is not None for source in in_grid):
        _stack_on_grid(terrain.space.grid, cells, in_grid)
    strays = [chr(code) for code, source in enumerate(sources) if source is not None and not source.fits_cell]
    if not strays:
        return
    pattern = re.compile(f"[{re.escape(''.join(strays))}]")
    for run in cells._runs:
        for found in pattern.finditer(run.codes):
            source, column = sources[ord(found.group())], run.column + found.start()
            if source is not None:
                above = (
                    cells._kind_at(column, run.row - _rows_tall(source))
                    if source.tile.tag == "ladder"
                    else None
                )
                under_ladder = above is not None and above.tile is not None and above.tile.tag == "ladder"
                _keep(terrain, make_stray(terrain, source, column, run.row, under_ladder))


def _rows_tall(source: Source) -> int:
    heights = [to_px(piece.bottom - piece.top) for piece in source.pieces]
    return max(1, round(max(heights, default=0.0) / source.cell[3]))


def _sources(terrain: Terrain, level: Level, layer: Layer, depth: int) -> list[Source | None]:
    """A source for each entry of the layer's palette that has a tile."""
    cells = layer.cells
    width, height = cells._cell_size if cells._cell_size[0] else level.tile_size
    aligned = (width, height) == level.tile_size and cells._offset == (0, 0)
    sources: list[Source | None] = []
    for kind in cells._palette:
        if kind is None or kind.tile is None:
            sources.append(None)
            continue
        source = cell_source(terrain, kind.tile, kind.outlines, width * UNIT, height * UNIT, depth)
        source.tile_id, source.layer = kind.tile_id, layer
        source.cell = (float(cells._offset[0]), float(cells._offset[1]), float(width), float(height))
        source.fits_cell = source.fits_cell and aligned
        sources.append(source)
    return sources


def _stack_on_grid(grid: Grid, cells: Cells, sources: list[Source | None]) -> None:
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
    for run in cells._runs:
        if holds(grid.y, run.row):
            skipped = max(0, int(grid.x.first) - run.column)
            codes = run.codes[skipped : max(0, int(grid.x.first + grid.x.count) - run.column)]
            _stack_run(grid, run.column + skipped, run.row, codes.translate(table) if table else codes)


def _stack_run(grid: Grid, column: int, row: int, codes: str) -> None:
    if not grid.dense:
        for found in FILLED.finditer(codes):
            place = (column + found.start(), row)
            grid.scattered[place] = _merged(grid, int(code_at(grid, place[0], row)), ord(found.group()))
        return
    line = grid.rows[row - int(grid.y.first)]
    start = column - int(grid.x.first)
    end = start + len(codes)
    if line is not grid.empty_row and line.count("\0", start, end) < len(codes):
        stacked = list(line[start:end])
        for found in FILLED.finditer(codes):
            stacked[found.start()] = chr(_merged(grid, ord(stacked[found.start()]), ord(found.group())))
        codes = "".join(stacked)
    grid.rows[row - int(grid.y.first)] = (
        codes if len(codes) == len(line) else line[:start] + codes + line[end:]
    )


def _merged(grid: Grid, behind: int, in_front: int) -> int:
    return code_for(grid, grid.stacks[behind].sources + grid.stacks[in_front].sources) if behind else in_front
