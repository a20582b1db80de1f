"""The first primitive: how far can a box go in a direction?

Everything is measured along the direction of travel (`front`) and across it (`low`, `high`), so one piece of
code serves all four directions, and rounds alike in each.
"""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.collision.gather import gather_obstacles
from surefoot.core.collision.one_ways import is_dropping, is_seam
from surefoot.core.geometry.grid import Axis, cells_across, code_at, is_mid_ladder, wrapped
from surefoot.core.geometry.pieces import Piece
from surefoot.core.geometry.units import LIMIT, NOWHERE
from surefoot.core.state.box import Box
from surefoot.core.state.space import Space, add_touch


def sweep(space: Space, box: Box, direction: i64, limit: i64) -> i64:
    """The whole units that the box can go, up to `limit`.

    All that it would touch there is left in `space.touches`, after the kept ones.
    """
    grid = space.grid
    if direction & 1:
        along, across = grid.y, grid.x
        low, high = box.x, box.x + box.width
        front = -box.y if direction & 2 else box.y + box.height
    else:
        along, across = grid.x, grid.y
        low, high = box.y, box.y + box.height
        front = -box.x if direction & 2 else box.x + box.width
    space.touch_count = space.kept
    gap = limit

    wall = wall_ahead(along, box, direction)
    if 0 <= wall - front <= limit:
        gap = wall - front
        touch = add_touch(space, space.boundary, 0, 0, 0, 0, direction)
        touch.front, touch.low, touch.high = wall, low, high

    if not box.mask:
        return gap
    # Lines of cells are numbered along the direction. A full cell can only be met at the start of its line.
    line = front // along.cell if grid.shaped else -(-front // along.cell)
    if line * along.cell - front <= limit:
        gap = _sweep_cells(space, box, direction, along, across, line, front, low, high, gap)
    if space.obstacles.count:
        gap = _sweep_fixtures(space, box, direction, front, low, high, gap)
    return gap


def touches(space: Space, box: Box, direction: i64) -> bool:
    """Whether anything is flush with that side of the box. As with `sweep`, `space.touches` says what."""
    sweep(space, box, direction, 0)
    return space.touch_count > space.kept


def wall_ahead(along: Axis, box: Box, direction: i64) -> i64:
    """How far along the direction the world's edge is. Only the world's end stops a body that nothing blocks."""
    if not box.mask:
        return LIMIT
    return -along.low_wall if direction & 2 else along.high_wall


def _sweep_cells(
    space: Space,
    box: Box,
    direction: i64,
    along: Axis,
    across: Axis,
    line: i64,
    front: i64,
    low: i64,
    high: i64,
    gap: i64,
) -> i64:
    grid = space.grid
    first, end = cells_across(across, low, high)
    if first == end:
        return gap
    first_line = -along.first - along.count if direction & 2 else along.first
    if line < first_line and not along.period:
        line = first_line
    while line * along.cell - front <= gap and (along.period or line < first_line + along.count):
        ahead = -line - 1 if direction & 2 else line
        for beside in range(first, end):
            lap_column, lap_row = (beside, ahead) if direction & 1 else (ahead, beside)
            column, row = lap_column, lap_row
            if space.wraps:
                column, row = wrapped(grid.x, column), wrapped(grid.y, row)
            code = code_at(grid, column, row)
            if not code:
                continue
            for piece in grid.stacks[code].pieces:
                if piece.layer & box.mask and not (piece.ladder_top and is_mid_ladder(grid, column, row)):
                    x, y = lap_column * grid.x.cell, lap_row * grid.y.cell
                    gap = _meet(space, box, direction, front, low, high, gap, piece, x, y, column, row)
        line += 1
    return gap


def _sweep_fixtures(space: Space, box: Box, direction: i64, front: i64, low: i64, high: i64, gap: i64) -> i64:
    near, far = (-front - gap, -front) if direction & 2 else (front, front + gap)
    left, top, right, bottom = (low, near, high, far) if direction & 1 else (near, low, far, high)
    # One more unit all round: a gap is rounded down, so a slope just past the limit can still be touching.
    spots = gather_obstacles(space, box, left - 1, top - 1, right + 1, bottom + 1)
    for number in range(spots.count):
        spot = spots.items[number]
        gap = _meet(
            space, box, direction, front, low, high, gap, spot.piece, spot.x, spot.y, spot.column, spot.row
        )
    return gap


def _meet(
    space: Space,
    box: Box,
    direction: i64,
    front: i64,
    low: i64,
    high: i64,
    least: i64,
    piece: Piece,
    x: i64,
    y: i64,
    column: i64,
    row: i64,
) -> i64:
    """The gap to the nearest of a piece's edges, each clipped to the box's width, if that is under `least`."""
    offset, depth = (x, y) if direction & 1 else (y, x)
    if direction & 2:
        depth = -depth
    low -= offset
    high -= offset
    for facet in piece.facets[direction]:
        if facet.high <= low or facet.low >= high:
            continue
        first = low if low > facet.low else facet.low
        last = high if high < facet.high else facet.high
        nearest, tilted = facet.at_low, False
        if facet.at_low < facet.at_high:
            last, tilted = first, low >= facet.low
            nearest += (first - facet.low) * (facet.at_high - facet.at_low) // (facet.high - facet.low)
        elif facet.at_low > facet.at_high:
            first, tilted = last, high <= facet.high
            nearest += (last - facet.low) * (facet.at_high - facet.at_low) // (facet.high - facet.low)
        gap = depth + nearest - front
        if gap < 0 or gap > least:
            continue
        edge = facet.edge
        if piece.face != NOWHERE:
            if (
                edge.sloped
                and not tilted
                and (direction != piece.face ^ 2 or is_seam(space, box, edge, x, y))
            ):
                continue
            if is_dropping(box, edge, x, y):
                continue
        if gap < least:
            least = gap
            space.touch_count = space.kept
        touch = add_touch(space, edge, x, y, column, row, direction)
        touch.tilted = tilted
        touch.approached = gap > 0
        touch.front = depth + nearest
        touch.low = offset + first
        touch.high = offset + last
    return least
