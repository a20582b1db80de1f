"""Pieces: the outlines that everything collides as, prepared once for sweeps in each direction."""

from __future__ import annotations

import math
from typing import Any, Final, final

from mypy_extensions import i64

from surefoot.core.geometry.poses import AT_REST, Pose, Track
from surefoot.core.geometry.units import NOWHERE, step_x, step_y
from surefoot.model.tile import Tile

# What a piece is used for, as bits.
BLOCKS: Final = 1  # its edges stop bodies
FILLS: Final = 2  # a body may not be inside it
TRIGGERS: Final = 4  # bodies are told of entering it
SHOWS: Final = 8  # queries list it

PLAIN: Final = Tile()


@final
class Zone:
    """What a tile does to the bodies in it."""

    def __init__(self, tile: Tile) -> None:
        self.flow_x: float = tile.flow[0]
        self.flow_y: float = tile.flow[1]
        self.gravity_scale = tile.gravity_scale
        self.drag = tile.drag


def blend_of(zones: list[Zone]) -> Zone:
    """For a body on the seam between them. Choosing one would depend on position, which a mirror changes."""
    blend = Zone(PLAIN)
    blend.flow_x = _middle([zone.flow_x for zone in zones])
    blend.flow_y = _middle([zone.flow_y for zone in zones])
    blend.gravity_scale = _middle([zone.gravity_scale for zone in zones])
    blend.drag = _middle([zone.drag for zone in zones])
    return blend


def _middle(values: list[float]) -> float:
    return min(values) * 0.5 + max(values) * 0.5


@final
class Source:
    """What pieces belong to: a body, a shape, the world's edge, or every cell of one kind."""

    def __init__(self, material: i64, tile: Tile) -> None:
        self.material = material  # going from one thing to another of the same material is no new hit
        self.tile = tile
        self.box: object = None  # a body's record; read it with `box_of`
        self.target: Any = None  # the public Body or Shape
        self.is_cell = False
        self.tile_id: int | str | None = None
        self.layer: Any = None  # the level's Layer
        self.pieces: list[Piece] = NO_PIECES  # of a cell, from its top left
        self.fits_cell = True
        self.cell = (0.0, 0.0, 0.0, 0.0)  # px: the rect of cell (0, 0)
        # How many columns and rows its layer is offset by, which its cells' public numbers leave out.
        self.shift = (0, 0)
        self.depth: i64 = 0  # of terrain: the greater is in front
        self.zone: Zone | None = None
        self.track: Track | None = None  # of a shape that has been moved
        self.origin: object = None  # of one from `set_tile`: a token of its world
        self.digest = -1  # of its tile and outline, once a checksum has needed it
        self.passing = False  # while it moves others out of its way, it does not block them


@final
class Piece:
    """A polygon or polyline, in coordinates of its own; whatever holds it adds an offset."""

    def __init__(self, source: Source, uses: i64, layer: i64, face: i64, closed: bool) -> None:
        self.source = source
        self.uses = uses
        self.layer = layer
        self.face = face  # the way a one-way's solid side points, or NOWHERE
        self.closed = closed
        self.is_rect = False
        self.ladder_top = False  # it blocks only where no ladder stands in the cell above
        self.sloped = False
        self.left: i64 = 0
        self.top: i64 = 0
        self.right: i64 = 0
        self.bottom: i64 = 0
        self.edges = NO_EDGES  # but see `edges_near`
        self.facets = NO_FACETS  # by direction of travel
        self.tree: Stretch | None = None  # of a long outline


@final
class Stretch:
    """A run of a piece's edges, with their bounds, and its two halves."""

    def __init__(self, first: i64, end: i64) -> None:
        self.first = first
        self.end = end
        self.left: i64 = 0
        self.top: i64 = 0
        self.right: i64 = 0
        self.bottom: i64 = 0
        self.halves: list[Stretch] = []


@final
class Edge:
    """One side of a piece. Its outside is on the left, going from the first point to the second."""

    def __init__(self, piece: Piece, x0: i64, y0: i64, x1: i64, y1: i64) -> None:
        self.piece = piece
        self.x0 = x0
        self.y0 = y0
        self.x1 = x1
        self.y1 = y1
        self.left = min(x0, x1)
        self.top = min(y0, y1)
        self.right = max(x0, x1)
        self.bottom = max(y0, y1)
        self.sloped = x0 != x1 and y0 != y1
        run, rise = float(x1 - x0), float(y1 - y0)
        length = math.sqrt(run * run + rise * rise)
        self.normal_x = rise / length + 0.0  # adding zero turns -0.0 into 0.0
        self.normal_y = -run / length + 0.0


@final
class Facet:
    """An edge as something that travels in one direction meets it.

    `low` and `high` are its ends across that direction; `at_low` and `at_high` are how far along it they are.
    """

    def __init__(self, edge: Edge, direction: i64) -> None:
        low, high = (edge.x0, edge.x1) if direction & 1 else (edge.y0, edge.y1)
        at_low, at_high = (edge.y0, edge.y1) if direction & 1 else (edge.x0, edge.x1)
        if direction & 2:
            at_low, at_high = -at_low, -at_high
        if low > high:
            low, high, at_low, at_high = high, low, at_high, at_low
        elif low == high:  # met end on
            at_low = at_high = min(at_low, at_high)
        self.edge = edge
        self.low = low
        self.high = high
        self.at_low = at_low
        self.at_high = at_high


# Shared, and never added to. Most bodies need none, and making them was most of the cost of adding one.
NO_PIECES: Final[list[Piece]] = []
NO_EDGES: Final[list[Edge]] = []
NO_FACETS: Final[list[list[Facet]]] = [[], [], [], []]


def can_move(source: Source) -> bool:
    return source.box is not None or source.track is not None


def pose_of(source: Source) -> Pose:
    """Where a shape is now."""
    track = source.track
    return AT_REST if track is None else track.now


def facing(edge: Edge, direction: i64) -> float:
    """How far the edge's normal points in a direction."""
    return edge.normal_x * float(step_x(direction)) + edge.normal_y * float(step_y(direction))


def add_edge(piece: Piece, x0: i64, y0: i64, x1: i64, y1: i64) -> None:
    edge = Edge(piece, x0, y0, x1, y1)
    if piece.edges:
        piece.left, piece.top = min(piece.left, edge.left), min(piece.top, edge.top)
        piece.right, piece.bottom = max(piece.right, edge.right), max(piece.bottom, edge.bottom)
    else:
        piece.left, piece.top, piece.right, piece.bottom = edge.left, edge.top, edge.right, edge.bottom
        piece.edges = []
        if piece.uses & BLOCKS:
            piece.facets = [[], [], [], []]
    piece.edges.append(edge)
    if not piece.uses & BLOCKS or not is_solid_side(edge):
        return
    piece.sloped = piece.sloped or edge.sloped
    for direction in range(4):
        towards = facing(edge, direction)
        # A polyline has no thickness, so its ends must block by themselves.
        if towards < 0.0 or (towards == 0.0 and not piece.closed and piece.face == NOWHERE):
            piece.facets[direction].append(Facet(edge, direction))


def is_solid_side(edge: Edge) -> bool:
    return edge.piece.face == NOWHERE or facing(edge, edge.piece.face) > 0.0


def trace_rect(piece: Piece, left: i64, top: i64, right: i64, bottom: i64) -> Piece:
    piece.is_rect = True
    add_edge(piece, left, top, right, top)
    add_edge(piece, right, top, right, bottom)
    add_edge(piece, right, bottom, left, bottom)
    add_edge(piece, left, bottom, left, top)
    return piece
