"""The record of one world: its grid, its bodies, and room to work in. `World` is its public face."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from surefoot.core.geometry.grid import Grid
from surefoot.core.geometry.pieces import BLOCKS, PLAIN, Edge, Piece, Source, trace_rect
from surefoot.core.geometry.spatial_hash import SpatialHash
from surefoot.core.geometry.targets import ShapeData
from surefoot.core.geometry.units import NOWHERE
from surefoot.core.state.box import Box, ContactData, number_of_box
from surefoot.core.state.digest import Digest
from surefoot.core.state.touch import Spots, Touch
from surefoot.model.constants import Point
from surefoot.model.extensible import Extensible
from surefoot.model.level import LevelObject
from surefoot.model.tile import Tile

BETWEEN_TICKS: Final = 0
AFTER_SOLIDS: Final = 1 << 40  # a turn is a body's number, plus this unless the body is among the solids
MOST_PENDING: Final = 256  # contacts kept for a body that is neither moved nor stepped

# When in the move, then a rank among those at one time, then the contact.
Event = tuple[float, int, ContactData]
# The ranks, first to last. A body leaves one thing before it enters the next.
ZONE_ENTRY: Final = -1  # but not from cell to cell of a zone, where it must never seem to be outside
EXIT: Final = 0
ENTRY: Final = 1
EXIT_AT_ONCE: Final = 2  # from what it entered at that same moment


@final
@mypyc_attr(acyclic=True)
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
        self.grip = box.grip
        self.dragged = False  # by another, rather than by a move of its own


@final
class Ghost:
    """A body as it was before a change in mid-tick, so that the meetings that it had by then are not lost."""

    def __init__(self, box: Box, twin: Box, passers: list[Box]) -> None:
        self.box = box
        self.twin = twin
        self.passers = passers  # if it had not moved: the bodies that had, near it


@mypyc_attr(allow_interpreted_subclasses=True)
class Maker(Extensible):
    """The world gives the engine one that makes the public classes, so that none needs wrapping."""

    def shape(
        self, points: tuple[Point, ...], closed: bool, tile: Tile, thing: LevelObject | None
    ) -> ShapeData:
        return ShapeData(points, closed, tile, thing)

    def contact(self, kind: str, box: Box, source: Source, column: i64, row: i64) -> ContactData:
        return ContactData(kind, box, source, column, row)


class SpaceState:
    """All that a snapshot keeps, apart from terrain and bodies. Its parts are as a body's are."""

    def __init__(self) -> None:
        self.tick: i64 = 0
        self.next_id: i64 = 1
        self.gravity = 0.0
        self.has_slopes = False  # it has, or has had, some; walking costs less without

    def copy_state(self, old: SpaceState, digest: Digest) -> None:
        self.tick = digest.whole(old.tick)
        self.next_id = digest.whole(old.next_id)
        self.gravity = digest.real(old.gravity)
        self.has_slopes = old.has_slopes


class SpaceScratch(SpaceState):
    def __init__(self) -> None:
        super().__init__()
        self.stepping = False
        self.turn: i64 = BETWEEN_TICKS  # grows through a tick, as each body takes its turn
        self.ghosts: list[Ghost] = []
        self.log: list[ContactData] = []  # of the tick or the move in progress
        # Sweeps put their touches after the first `kept`, which belong to moves in progress.
        self.touches: list[Touch] = []
        self.touch_count: i64 = 0
        self.kept: i64 = 0
        # Pools for searches. There are three, since a sweep or a test for a seam may begin while one is in use.
        self.found = Spots()
        self.ahead = Spots()
        self.neighbours = Spots()
        self.journal: list[Moved] = []  # each body that the move in progress has pushed or carried
        self.pressed: list[tuple[Box, int]] = []  # and the sides on which that may have begun a hit
        self.squished: list[tuple[Box, Source, int]] = []  # victim, crusher, direction
        self.boarded: dict[Box, None] = {}  # the solids whose riders have been found
        self.lagging: list[Box] = []  # riders that something has held back
        # The bodies that a push has left stuck, each with its x and y and the push's direction.
        self.jammed: dict[Box, tuple[int, int, int]] = {}
        self.trying = False  # a push is being tried, and will be done again if it goes too far
        self.overshot = False
        self.depth: i64 = 0  # of bodies moving bodies
        self.probe = Box(-1)  # stands in for a body in queries
        self.events: list[Event] = []  # of one body, until they are put in order
        self.ticks_begun: i64 = 0  # which no restore undoes
        self.stage: object = None  # where chasers try things out, with their maps
        self.refiled: list[Box] = []  # bodies that others may not yet know to be near


@final
class Space(SpaceScratch):
    def __init__(self, grid: Grid, has_level: bool, tick_rate: float, maker: Maker) -> None:
        super().__init__()
        self.grid = grid
        self.has_level = has_level
        self.tick_rate = tick_rate
        self.maker = maker
        self.tile = min(grid.x.cell, grid.y.cell)
        self.wraps = grid.x.period != 0 or grid.y.period != 0
        self.boundary = trace_rect(Piece(Source(0, PLAIN), BLOCKS, 0, NOWHERE, True), 0, 0, 1, 1).edges[0]
        shift = int(max(grid.x.cell, grid.y.cell)).bit_length()
        self.obstacles = SpatialHash(shift, grid.x.period, grid.y.period)  # solid shapes and solid bodies
        self.triggers = SpatialHash(shift, grid.x.period, grid.y.period)  # those off the grid
        self.bodies = SpatialHash(shift + 1, grid.x.period, grid.y.period)
        self.boxes: list[Box] = []  # in the order added; the dead are swept out lazily
        self.dead: i64 = 0
        self.suspended: dict[Box, None] = {}
        self.restless: dict[Source, None] = {}  # shapes that have moved in this tick or the last
        self.solids: i64 = 0
        self.sensing: i64 = 0  # how many bodies sense anything
        self.caching = True  # tests turn it off, to show that no cache changes a result
        self.revision: i64 = 0  # counts changes to the terrain
        self.jumps: i64 = 0  # counts changes to bodies, other than by moves
        self.near_edition: i64 = 0  # a body's list of those near it holds only if it is of this edition
        # A world pays only for what it may have.
        self.has_conveyors = False
        self.has_springs = False
        self.has_zones = False
        self.has_ladder_bodies = False
        self.has_moving_shapes = False
        self.may_be_embedded = False
        self.may_be_pending = False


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


def keep_pending(space: Space, contact: ContactData) -> None:
    """Leave a contact with its body, for that body's next move or the next tick to report."""
    space.may_be_pending = True
    contact._box.pending = (*contact._box.pending[1 - MOST_PENDING :], contact)


def living(space: Space) -> list[Box]:
    """Its bodies in the order added, as a new list."""
    return [box for box in space.boxes if box.alive] if space.dead else space.boxes.copy()


def sweep_out_dead(space: Space) -> None:
    space.boxes = [box for box in space.boxes if box.alive]
    space.dead = 0


def existing(space: Space) -> list[Box]:
    """Its bodies, and then those that are suspended, each in the order added."""
    boxes = living(space)
    return boxes + sorted(space.suspended, key=number_of_box) if space.suspended else boxes


def require_between_ticks(space: Space, action: str) -> None:
    if space.stepping:
        raise RuntimeError(
            f"{action} cannot be used during a tick, as from a mover's update(); do it after step() returns"
        )
