"""The state that the engine's functions share: terrain, bodies, and room to work in."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from surefoot.core.geometry.grid import Grid
from surefoot.core.geometry.pieces import BLOCKS, PLAIN, Edge, Piece, Source, trace_rect
from surefoot.core.geometry.spatial_hash import Index
from surefoot.core.geometry.units import NOWHERE
from surefoot.core.state.box import Box

if TYPE_CHECKING:
    from surefoot.api.contact import Contact


@final
class Spot:
    """A piece at an offset, on one lap of the world."""

    def __init__(self, piece: Piece) -> None:
        self.piece = piece
        self.x: i64 = 0
        self.y: i64 = 0
        self.column: i64 = 0
        self.row: i64 = 0


@final
class Spots:
    """A list that reuses its items; the first `count` are in use."""

    def __init__(self) -> None:
        self.items: list[Spot] = []
        self.count: i64 = 0


@final
class Touch:
    """An edge that a sweep ended against."""

    def __init__(self, edge: Edge) -> None:
        self.edge = edge
        self.x: i64 = 0  # the edge's offset
        self.y: i64 = 0
        self.column: i64 = 0
        self.row: i64 = 0
        self.direction: i64 = 0  # of the sweep
        self.tilted = False  # the box's corner is on a slope, so the normal is the edge's and not the box's
        self.front: i64 = 0  # how far along the direction they touch
        self.low: i64 = 0  # the part across the direction that they share
        self.high: i64 = 0
        self.batch: i64 = 0  # touches that were kept together share a number
        self.approached = False  # the sweep had some way to go to it
        self.passed = False  # the body only walked over it


@final
class Moved:
    """A body as it was before it was pushed or carried, so that a trial can be undone."""

    def __init__(self, box: Box) -> None:
        self.box = box
        self.x = box.x
        self.y = box.y
        self.path_count = box.path_count
        self.owed_x = box.owed_x
        self.owed_y = box.owed_y
        self.carrier = box.carrier
        self.dropping = box.dropping


@final
class Space:
    def __init__(self, grid: Grid, has_level: bool, gravity: float, tick_rate: float) -> None:
        self.grid = grid
        self.has_level = has_level
        self.gravity = gravity
        self.tick_rate = tick_rate
        self.tile = min(grid.x.cell, grid.y.cell)
        self.wraps = grid.x.period != 0 or grid.y.period != 0
        shift = int(max(grid.x.cell, grid.y.cell)).bit_length()
        self.obstacles = Index(shift, grid.x.period, grid.y.period)  # solid shapes and solid bodies
        self.zones = Index(shift, grid.x.period, grid.y.period)  # triggers off the grid
        self.bodies = Index(shift + 1, grid.x.period, grid.y.period)
        self.boxes: list[Box] = []  # in the order added; the dead are swept out lazily
        self.dead: i64 = 0
        self.refiled: list[Box] = []  # bodies that others may not yet know to be near
        self.near_edition: i64 = 0  # a body's list of those near it holds only if it is of this edition
        self.revision: i64 = 0  # counts changes to the terrain
        self.solids: i64 = 0
        self.sensing: i64 = 0  # how many bodies sense anything
        # A level pays only for what it has.
        self.has_slopes = False
        self.has_conveyors = False
        self.has_springs = False
        self.may_be_embedded = False
        self.may_be_pending = False
        self.boundary = trace_rect(Piece(Source(0, PLAIN), BLOCKS, 0, NOWHERE, True), 0, 0, 1, 1).edges[0]

        self.stepping = False
        self.log: list[Contact] = []  # of the tick or the move in progress
        self.round: i64 = 0  # counts rounds of sensing
        # Sweeps put their touches after the first `kept`, which belong to moves in progress.
        self.touches: list[Touch] = []
        self.touch_count: i64 = 0
        self.kept: i64 = 0
        self.gap: i64 = 0  # the nearest that the sweep in progress has found
        self.found = Spots()
        self.ahead = Spots()
        self.neighbours = Spots()
        self.clock_start = 0.0  # the part of the tick that the motion in progress takes
        self.clock_end = 1.0
        self.journal: list[Moved] = []  # each body that the move in progress has pushed or carried
        self.pressed: list[tuple[Box, int]] = []  # and the sides on which that may have begun a hit
        self.squished: list[tuple[Box, Box, int]] = []  # victim, crusher, direction
        self.depth: i64 = 0  # of bodies moving bodies
        self.probe = Box(-1, 1, 1)  # stands in for a body in queries


def add_spot(spots: Spots, piece: Piece, x: i64, y: i64, column: i64, row: i64) -> None:
    if spots.count == len(spots.items):
        spots.items.append(Spot(piece))
    spot = spots.items[spots.count]
    spots.count += 1
    spot.piece = piece
    spot.x = x
    spot.y = y
    spot.column = column
    spot.row = row


def add_touch(space: Space, edge: Edge, x: i64, y: i64, column: i64, row: i64, direction: i64) -> Touch:
    if space.touch_count == len(space.touches):
        space.touches.append(Touch(edge))
    touch = space.touches[space.touch_count]
    space.touch_count += 1
    touch.edge = edge
    touch.x = x
    touch.y = y
    touch.column = column
    touch.row = row
    touch.direction = direction
    touch.tilted = False
    touch.batch = space.kept
    touch.approached = touch.passed = False
    return touch


def keep_touches(space: Space) -> None:
    """Keep the last sweep's touches, to be reported as hits."""
    space.kept = space.touch_count


def sweep_out_dead(space: Space) -> None:
    space.boxes = [box for box in space.boxes if box.alive]
    space.dead = 0
