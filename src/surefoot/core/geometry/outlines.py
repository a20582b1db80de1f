"""Make pieces from the polygons and polylines of tiles and shapes."""

from __future__ import annotations

import zlib
from typing import Final

from surefoot.core.geometry.edge_search import index_edges
from surefoot.core.geometry.pieces import (
    BLOCKS,
    FILLS,
    SHOWS,
    TRIGGERS,
    Piece,
    Source,
    Zone,
    add_edge,
    trace_rect,
)
from surefoot.core.geometry.units import NOWHERE, UNIT, UP, VECTORS, share
from surefoot.model.constants import MAX_SLOPE_SPAN, Direction
from surefoot.model.tile import Tile, is_zone

Corner = tuple[int, int]  # in units

EDGES_IN_A_RIM: Final = 4  # a long outline blocks in stretches, so that a body tests only those near it
LONGEST_SLOPE: Final = MAX_SLOPE_SPAN * UNIT


def face_of(one_way: bool | Direction) -> int:
    if isinstance(one_way, bool):
        return UP if one_way else NOWHERE
    return VECTORS.index(one_way)


def material_of(tile: Tile) -> int:
    """A number for all that a tile is apart from its shape, the same in every process."""
    traits: tuple[object, ...] = (
        tile.solid,
        tile.one_way,
        tile.tag,
        tile.layer,
        tile.friction,
        tile.conveyor,
        tile.spring_height,
    )
    if is_zone(tile):
        traits += (tile.flow, tile.gravity_scale, tile.drag)
    # Small enough that Python keeps it, with a side, in one digit. 0 is the world's edge.
    return zlib.crc32(ascii(traits).encode()) % ((1 << 28) - 1) + 1


def terrain_source(material: int, tile: Tile, depth: int) -> Source:
    source = Source(material, tile)
    source.depth = depth
    source.zone = Zone(tile) if is_zone(tile) else None
    return source


def slope_parts(start: Corner, end: Corner) -> int:
    """How many edges the line must be cut into so that none that slopes is too long."""
    run, rise = abs(end[0] - start[0]), abs(end[1] - start[1])
    return -(-max(run, rise) // LONGEST_SLOPE) if run and rise else 1


def doubled_area(corners: list[Corner]) -> int:
    """Positive if the corners go clockwise on the screen."""
    return sum([corners[i - 1][0] * y - x * corners[i - 1][1] for i, (x, y) in enumerate(corners)])


def make_pieces(source: Source, corners: list[Corner], closed: bool, divide: bool) -> list[Piece]:
    """The pieces for one outline of the source's tile. `divide` lets a long one block in stretches."""
    tile = source.tile
    if not tile.solid and not tile.tag and source.zone is None:
        return []
    area = doubled_area(corners) if closed else 0
    if area < 0:
        corners = corners[::-1]
    sides = _sides([*corners, corners[0]] if closed else corners)
    if not sides:
        return []
    closed = area != 0  # a polygon with no area is a line
    face = face_of(tile.one_way) if tile.solid else NOWHERE
    uses = SHOWS | (TRIGGERS if not tile.solid else FILLS if face == NOWHERE else 0)
    in_rims = tile.solid and divide and len(sides) > 2 * EDGES_IN_A_RIM
    if tile.solid and not in_rims:
        uses |= BLOCKS
    pieces = [_trace(Piece(source, uses, tile.layer, face, closed), sides)]
    if in_rims:
        for start in range(0, len(sides), EDGES_IN_A_RIM):
            rim = Piece(source, BLOCKS, tile.layer, face, closed)
            pieces.append(_trace(rim, sides[start : start + EDGES_IN_A_RIM]))
    return pieces


def make_ladder_top(ladder: Piece) -> Piece:
    top = Piece(ladder.source, BLOCKS, ladder.layer, UP, True)
    return trace_rect(top, ladder.left, ladder.top, ladder.right, ladder.bottom)


def is_ladder(piece: Piece) -> bool:
    has_area = piece.right > piece.left and piece.bottom > piece.top
    return has_area and piece.uses & TRIGGERS != 0 and piece.source.tile.tag == "ladder"


def fit_to_turn(corners: list[Corner], closed: bool) -> list[Corner]:
    """The outline with corners added, so that no side is too long to slope at any angle."""
    fit = corners[:1]
    for end in [*corners[1:], corners[0]] if closed else corners[1:]:
        start = fit[-1]
        fit += _stops_on(start, end, _run_and_rise(start, end) // (LONGEST_SLOPE - 4) + 1)
    return fit[:-1] if closed else fit


def is_sliver(corners: list[Corner]) -> bool:
    """Whether a polygon is so thin that rounding its corners could turn it inside out."""
    rim = sum([_run_and_rise(corners[i - 1], corner) for i, corner in enumerate(corners)])
    return abs(doubled_area(corners)) <= 2 * rim


def is_convex(corners: list[Corner]) -> bool:
    """Whether a polygon turns the same way at every corner, and goes round only once."""
    ring = [corner for i, corner in enumerate(corners) if corner != corners[i - 1]]
    turns = [doubled_area([ring[i - 2], ring[i - 1], corner]) for i, corner in enumerate(ring)]
    turns += [doubled_area([ring[0], ring[i - 1], ring[i]]) for i in range(2, len(ring))]
    return len(ring) > 2 and (min(turns) > 0 or max(turns) < 0)


def _run_and_rise(start: Corner, end: Corner) -> int:
    return abs(end[0] - start[0]) + abs(end[1] - start[1])


def _sides(corners: list[Corner]) -> list[tuple[Corner, Corner]]:
    sides: list[tuple[Corner, Corner]] = []
    here = corners[0]
    for end in corners[1:]:
        for stop in _stops_on(here, end, slope_parts(here, end)) if here != end else []:
            sides.append((here, stop))
            here = stop
    return sides


def _stops_on(start: Corner, end: Corner, parts: int) -> list[Corner]:
    """Where each part of a line ends."""
    run, rise = end[0] - start[0], end[1] - start[1]
    return [
        (start[0] + int(share(run, part, parts)), start[1] + int(share(rise, part, parts)))
        for part in range(1, parts + 1)
    ]


def _trace(piece: Piece, sides: list[tuple[Corner, Corner]]) -> Piece:
    for (x0, y0), (x1, y1) in sides:
        add_edge(piece, x0, y0, x1, y1)
        if not piece.closed:
            add_edge(piece, x1, y1, x0, y0)
    if piece.closed and piece.uses & SHOWS and len(sides) == 4:
        piece.is_rect = not any(edge.sloped for edge in piece.edges)
    index_edges(piece)
    return piece
