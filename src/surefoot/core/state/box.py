"""The state of one body, as the engine keeps it. `Body` is its public face."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from mypy_extensions import i64

from surefoot.core.geometry.pieces import BLOCKS, FILLS, PLAIN, SHOWS, Edge, Piece, Source, trace_rect
from surefoot.core.geometry.spatial_hash import Fixture
from surefoot.core.geometry.units import DOWN, NOWHERE, UP, sine, step_x, step_y
from surefoot.model.constants import ALL

if TYPE_CHECKING:
    from surefoot.api.contact import Contact
    from surefoot.api.mover import Mover
    from surefoot.core.state.space import Touch

NO_LANE: Final = -1
MAX_SLOPE: Final = 50.0  # degrees, by default
SLOPE_SINE: Final = sine(MAX_SLOPE)
SLOPE_COSINE: Final = sine(90.0 - MAX_SLOPE)


@final
class Segment:
    """A straight part of a body's path, and the part of the tick (0 to 1) that it takes.

    Segments follow one another in space, but may share time: a body walks, falls and is carried all at once.
    """

    def __init__(self) -> None:
        self.dx: i64 = 0
        self.dy: i64 = 0
        self.start = 0.0
        self.end = 1.0
        self.call: i64 = 0  # which of the body's own moves it belongs to; 0 if it was carried or pushed first


@final
class Overlap:
    """A trigger that a body has entered and not yet left."""

    def __init__(self, source: Source, column: i64, row: i64) -> None:
        self.source = source
        self.column = column
        self.row = row
        self.seen: i64 = 0  # the last round of sensing that found it still overlapping


@final
class Dropped:
    """A one-way edge that a body is dropping through."""

    def __init__(self, edge: Edge, x: i64, y: i64) -> None:
        self.edge = edge
        self.x = x
        self.y = y


@final
class Box:
    """Lengths are in units and speeds in px/s.

    Compiled, fields lie in memory in this order, so the few that every tick reads are kept together at the start.
    """

    def __init__(self, number: i64, width: i64, height: i64) -> None:
        # A tick starts and ends with a pass over every body, which touches only these.
        self.alive = False
        self.solid = False
        self.goes_first = False  # it was solid as the tick began
        self.squished = False  # in this tick
        self.speed_noted = False
        # A bit for each side that a solid has pressed in this tick; it may edge away and be caught again.
        self.pressed: i64 = 0
        self.path_count: i64 = 0  # how many segments of `path` are in use
        self.path_sensed: i64 = 0  # how many have been searched for triggers
        self.path_filed: i64 = 0  # and how many its bounds take in
        self.calls: i64 = 0  # how many moves of its own it has made in this tick
        self.x: i64 = 0
        self.y: i64 = 0
        # For drawing: where it was drawn a tick ago, and its mover's offset.
        self.last_x: i64 = 0
        self.last_y: i64 = 0
        self.offset_x: i64 = 0
        self.offset_y: i64 = 0

        self.width = width
        self.height = height
        # Its bounds when it was last filed. While meetings are worked out, they take in its whole path.
        self.left: i64 = 0
        self.top: i64 = 0
        self.right: i64 = 0
        self.bottom: i64 = 0
        self.embedded = False
        self.out = False
        self.is_steady = False  # see lanes.py
        self.lane_is_quiet = False  # its lane is inside the level, and has no triggers
        self.vx = 0.0
        self.vy = 0.0
        self.down: i64 = DOWN  # NOWHERE if top-down
        self.mover: Mover | None = None
        source = Source(-2 * number - 1, PLAIN)
        piece = Piece(source, 0, 0, NOWHERE, True)
        self.presence = Fixture(piece, 0, 0, number)  # among all bodies

        # The way ahead that is known to be clear; see lanes.py.
        self.lane_revision: i64 = NO_LANE
        self.lane_x: i64 = 0  # how much further it goes, and which way
        self.lane_y: i64 = 0
        self.lane_credit: i64 = 0
        self.steady_vx = 0.0  # a speed that a tick along it leaves as it was, and how far that tick goes
        self.steady_vy = 0.0
        self.steady_dx: i64 = 0
        self.steady_dy: i64 = 0
        self.lane_direction: i64 = NOWHERE  # along the floor; NOWHERE in the air
        self.lane_slope: Touch | None = None
        self.lane_brink: i64 = 0  # with less of the lane left than this, the floor may end at its foot

        self.gravity_scale = 1.0
        self.max_fall = 0.0
        self.restitution = 0.0

        # These last for one move or one tick.
        self.crushing = False  # it stopped short of crushing another
        self.tracing = False
        self.noted_vx = 0.0  # its speed before the tick's impacts
        self.noted_vy = 0.0
        self.stopped: i64 = 0  # a bit for each direction in which it was brought to a halt
        self.path: list[Segment] = []  # a pool

        self.number = number
        self.layer: i64 = 1
        self.ignore: Box | None = None
        self.senses: i64 = ALL
        self.met: list[Box] = []  # the bodies that it has entered and not yet left, in the order added
        # The bodies that it could meet; see presence.py.
        self.near: list[Box] = []
        self.near_edition: i64 = -1
        self.newcomers: i64 = 0

        self.mask: i64 = ALL
        self.step_height: i64 = 0
        self.max_slope = MAX_SLOPE
        self.slope_sine = SLOPE_SINE
        self.slope_cosine = SLOPE_COSINE
        self.one_way: Any = False  # as the user gave it
        self.face: i64 = NOWHERE
        self.tag = ""
        self.held: list[i64] = []  # material * 4 + side, for each thing that it has hit and still touches
        self.triggers: list[Overlap] = []
        self.dropping: list[Dropped] = []
        self.pending: list[Contact] = []  # caused by others between ticks; its next move or tick reports them

        # While solids are moving; see pushing.py.
        self.carrier: Box | None = None
        self.riders: list[Box] = []
        self.owed_x: i64 = 0  # how far its carrier has gone, less how far it has been carried or pushed
        self.owed_y: i64 = 0
        self.planning = False
        self.forced = False
        self.busy = False

        self.source = source
        self.obstacle = Fixture(piece, 0, 0, number)  # among the things that block, while it is solid


def reshape(box: Box) -> None:
    """Make its piece anew, after a change of size, layer or solidity."""
    uses: i64 = SHOWS
    if box.solid:
        uses |= BLOCKS | FILLS if box.face == NOWHERE else BLOCKS
    piece = Piece(box.source, uses, box.layer, box.face if box.solid else NOWHERE, True)
    box.presence.piece = box.obstacle.piece = trace_rect(piece, 0, 0, box.width, box.height)


def close_lane(box: Box) -> None:
    box.lane_revision = NO_LANE
    box.is_steady = False


def front(box: Box, direction: i64) -> i64:
    """How far along a direction its leading side is."""
    if direction & 1:
        return -box.y if direction & 2 else box.y + box.height
    return -box.x if direction & 2 else box.x + box.width


def up_side(box: Box) -> i64:
    """Its `up`; for a top-down body, the top of the screen."""
    return UP if box.down == NOWHERE else box.down ^ 2


def twice_feet_offset(box: Box, width: i64, height: i64) -> tuple[i64, i64]:
    """From the top left to the feet; doubled, since half a side need not be whole."""
    down = DOWN if box.down == NOWHERE else box.down
    return width * (1 + step_x(down)), height * (1 + step_y(down))


def are_strangers(box: Box, other: Box) -> bool:
    """Whether the two never meet."""
    return other is box or box.ignore is other or other.ignore is box


def shift(box: Box, dx: i64, dy: i64) -> None:
    box.x += dx
    box.y += dy
    if box.tracing:
        trace(box, dx, dy)


def advance(box: Box, direction: i64, distance: i64) -> None:
    if direction & 2:
        distance = -distance
    if distance and direction & 1:
        shift(box, 0, distance)
    elif distance:
        shift(box, distance, 0)


def trace(box: Box, dx: i64, dy: i64) -> Segment:
    if box.path_count == len(box.path):
        box.path.append(Segment())
    segment = box.path[box.path_count]
    box.path_count += 1
    segment.dx = dx
    segment.dy = dy
    segment.start, segment.end = 0.0, 1.0
    segment.call = box.calls
    return segment


def clear_path(box: Box) -> None:
    box.path_count = box.path_sensed = box.path_filed = 0


def note_speed(box: Box) -> None:
    """Meetings are worked out at the end of the tick, but report the speed before any impact in it."""
    if not box.speed_noted:
        box.speed_noted, box.noted_vx, box.noted_vy = True, box.vx, box.vy


def path_start(box: Box, first: i64) -> tuple[i64, i64]:
    """Where it was before a segment of its path, on the lap where it is now."""
    x, y = box.x, box.y
    for number in range(first, box.path_count):
        segment = box.path[number]
        x -= segment.dx
        y -= segment.dy
    return x, y
