"""The record of one body, in four parts by use. `Body` is its public face.

| Part | Lasts | Snapshots, checksums and pickles |
| `Settings` | until the game changes it | have it |
| `State` | from tick to tick | have it |
| `Caches` | until something could make it wrong | leave it out |
| `Scratch` | for one move or tick | leave it out |

To add a setting or state, declare it and give it a line in its part's `copy_` method and one in `likeness`;
a test fails if you forget.
Each part inherits the last, so that compiled they are one block of memory. Lengths are in units, and speeds in px/s.
"""

from __future__ import annotations

from typing import Any, Final, cast, final

from mypy_extensions import i64, mypyc_attr

from surefoot.core.geometry.pieces import PLAIN, Edge, Piece, Source
from surefoot.core.geometry.spatial_hash import Fixture
from surefoot.core.geometry.units import DOWN, NOWHERE, sine
from surefoot.core.state.digest import Digest
from surefoot.core.state.driver import Driver
from surefoot.core.state.touch import Touch
from surefoot.model.constants import ALL
from surefoot.model.extensible import Extensible

NO_CALM: Final = 1 << 50  # to the right of everywhere
MAX_SLOPE: Final = 50.0  # degrees, by default
SLOPE_SINE: Final = sine(MAX_SLOPE)
SLOPE_COSINE: Final = sine(90.0 - MAX_SLOPE)
NO_PIECE: Final = Piece(Source(0, PLAIN), 0, 0, NOWHERE, True)
# Most bodies never fill some of their lists. They share these, which are never added to, and so cost less to add.
NOBODY: Final[list[Box]] = []
NO_SEGMENTS: Final[list[Segment]] = []


class Settings:
    def __init__(self) -> None:
        self.tag = ""
        self.one_way: Any = False  # as the user gave it
        self.face: i64 = NOWHERE
        self.piece = NO_PIECE  # see `reshape`
        self.max_slope = MAX_SLOPE
        self.slope_sine = SLOPE_SINE
        self.slope_cosine = SLOPE_COSINE
        self.step_height: i64 = 0
        self.given_mask: i64 = ALL
        self.mask: i64 = ALL  # 0 while it is attached and not solid
        self.gravity_scale = 1.0
        self.max_fall = 0.0
        self.restitution = 0.0
        self.ignore: Box | None = None
        self.layer: i64 = 1
        self.senses: i64 = ALL
        self.down: i64 = DOWN  # NOWHERE if top-down
        self.mover: Driver | None = None
        self.width: i64 = 1
        self.height: i64 = 1
        self.solid = False
        self.grip: Source | None = None  # what it has stuck in, which carries it as a floor would
        # Attached bodies make a *whole*; see `editing/attaching`.
        self.parent: Box | None = None
        self.parts: tuple[Box, ...] = ()  # of a whole's root: all the rest, each after its parent
        self.root: Box | None = None  # of a part
        self.whole: i64 = 0  # its root's number, or its own
        self.blocks = False  # it is solid, or one of its parts is
        self.moves_others = False  # it is solid, or has parts

    def copy_settings(self, old: Settings, digest: Digest) -> None:
        self.tag = digest.text(old.tag)
        self.face = digest.whole(old.face)
        self.max_slope = digest.real(old.max_slope)
        self.step_height = digest.whole(old.step_height)
        self.given_mask = digest.whole(old.given_mask)
        self.gravity_scale = digest.real(old.gravity_scale)
        self.max_fall = digest.real(old.max_fall)
        self.restitution = digest.real(old.restitution)
        self.ignore = digest.record(old.ignore)
        self.layer = digest.whole(old.layer)
        self.senses = digest.whole(old.senses)
        self.down = digest.whole(old.down)
        self.mover = old.mover
        digest.flag(old.mover is not None)
        self.width = digest.whole(old.width)
        self.height = digest.whole(old.height)
        self.solid = digest.flag(old.solid)
        self.grip = digest.record(old.grip)
        self.parent = digest.record(old.parent)
        self.parts = digest.records(old.parts)
        # These follow from the others.
        self.mask, self.root, self.whole = old.mask, old.root, old.whole
        self.blocks, self.moves_others = old.blocks, old.moves_others
        self.one_way, self.piece = old.one_way, old.piece
        self.slope_sine, self.slope_cosine = old.slope_sine, old.slope_cosine


class State(Settings):
    """With the settings, all that a snapshot keeps of a body."""

    def __init__(self) -> None:
        super().__init__()
        self.embedded = False
        self.suspended = False
        self.out = False
        self.is_relayered = False  # it may still be in meetings that its `layer` or `senses` no longer allow
        self.x: i64 = 0
        self.y: i64 = 0
        self.vx = 0.0
        self.vy = 0.0
        # For drawing: where it was drawn a tick ago, and its mover's offset.
        self.last_x: i64 = 0
        self.last_y: i64 = 0
        self.offset_x: i64 = 0
        self.offset_y: i64 = 0
        self.met: list[Box] = NOBODY  # the bodies that it has entered and not yet left, in the order added
        self.hits: list[i64] = []  # material * 4 + side, for each thing that it has hit and still touches
        self.triggers: tuple[Overlap, ...] = ()
        self.dropping: tuple[Dropped, ...] = ()
        self.pending: tuple[ContactData, ...] = ()  # caused by others; its next move or tick reports them
        # How it has really moved, and been moved; see `movement/speeds`. All is zero unless it is `stirred`.
        self.moved_x: i64 = 0  # since the last tick ended, if it moves others or was moved by them
        self.moved_y: i64 = 0
        self.moved_turn: i64 = 0  # of the tick, in which that last grew
        self.carried_x: i64 = 0  # the part of it that was its floor's doing
        self.carried_y: i64 = 0
        self.last_moved_x: i64 = 0  # the same for the last tick
        self.last_moved_y: i64 = 0
        self.last_carried_x: i64 = 0
        self.last_carried_y: i64 = 0
        self.pushed_x: i64 = 0  # since its last turn
        self.pushed_y: i64 = 0
        # How its last turn ended.
        self.wall_speed = 0.0  # across `up`, of a moving wall that stopped it
        self.balked = False  # it stopped, across `up`, short of crushing another
        self.bounced = False  # off a moving floor, which therefore does not carry it

    def copy_state(self, old: State, digest: Digest) -> None:
        self.copy_settings(old, digest)
        self.embedded = digest.flag(old.embedded)
        self.suspended = digest.flag(old.suspended)
        self.out = digest.flag(old.out)
        self.is_relayered = digest.flag(old.is_relayered)
        self.x = digest.whole(old.x)
        self.y = digest.whole(old.y)
        self.vx = digest.real(old.vx)
        self.vy = digest.real(old.vy)
        self.met = old.met.copy() if old.met else NOBODY
        digest.whole(len(old.met))
        for other in old.met:
            digest.whole(other.number)
        self.hits = digest.unordered(old.hits).copy()
        self.triggers = digest.records(old.triggers)
        self.dropping = digest.records(old.dropping)
        self.pending = digest.records(old.pending)
        self.moved_x, self.moved_y = digest.whole(old.moved_x), digest.whole(old.moved_y)
        self.moved_turn = digest.whole(old.moved_turn)
        self.carried_x, self.carried_y = digest.whole(old.carried_x), digest.whole(old.carried_y)
        self.last_moved_x, self.last_moved_y = digest.whole(old.last_moved_x), digest.whole(old.last_moved_y)
        self.last_carried_x = digest.whole(old.last_carried_x)
        self.last_carried_y = digest.whole(old.last_carried_y)
        self.pushed_x, self.pushed_y = digest.whole(old.pushed_x), digest.whole(old.pushed_y)
        self.wall_speed = digest.real(old.wall_speed)
        self.balked, self.bounced = digest.flag(old.balked), digest.flag(old.bounced)
        # Drawing is no part of a checksum.
        self.last_x, self.last_y = old.last_x, old.last_y
        self.offset_x, self.offset_y = old.offset_x, old.offset_y


@final
class Record(State):
    """A copy that is never changed, less the place and the speed, so that many snapshots can share it."""

    def __init__(self) -> None:
        super().__init__()
        self.digest: Digest | None = None


class Caches(State):
    def __init__(self) -> None:
        super().__init__()
        # The bodies that it could meet; see `neighbours`.
        self.near: list[Box] = NOBODY
        self.near_edition: i64 = -1
        self.newcomers: i64 = 0
        self.sensed_at: i64 = -1  # `Space.jumps`, when its meetings were last worked out
        # What the last snapshot made of it, for the next to share; see `rollback/saving`.
        self.saved: Record | None = None
        self.saved_fields: object = None
        self.guide: object = None  # a chaser's
        # The way ahead that is known to be clear, as the least and most of its x and y; see `lanes`.
        self.in_lane = False
        self.is_wary = False  # something that moves may be within the bounds that it is filed under
        self.is_steady = False
        self.lane_is_quiet = False  # its lane is inside the level, and has no zones
        self.lane_direction: i64 = NOWHERE  # along the floor; NOWHERE in the air
        self.lane_slope: Touch | None = None
        self.lane_floor = PLAIN
        self.lane_brink: i64 = 0  # how far along its direction the floor is known to go
        self.lane_left: i64 = 0
        self.lane_top: i64 = 0
        self.lane_right: i64 = 0
        self.lane_bottom: i64 = 0
        self.lane_credit: i64 = 0
        self.steady_vx = 0.0  # a speed that a tick along it leaves as it was, and how far that tick goes
        self.steady_vy = 0.0
        self.steady_dx: i64 = 0
        self.steady_dy: i64 = 0
        # Likewise, where it can go without entering or leaving a trigger; see `calm`.
        self.calm_left: i64 = NO_CALM
        self.calm_top: i64 = 0
        self.calm_right: i64 = 0
        self.calm_bottom: i64 = 0
        self.stirred = True  # False only if nothing has moved it, or been moved by it, for a tick


class Scratch(Caches):
    def __init__(self) -> None:
        super().__init__()
        self.goes_first = False  # it was solid as the tick began
        self.squished = False
        self.speed_noted = False
        self.was_uneventful = False  # its last move along a lane left nothing to report
        # Its mover's say in this tick's forces; see `forces`.
        self.weight = 1.0
        self.is_driven = False
        # A bit for each side that a solid has pressed in this tick; it may edge away and be caught again.
        self.pressed: i64 = 0
        self.path_count: i64 = 0  # how many segments of `path` are in use
        self.path_sensed: i64 = 0  # how many have been searched for triggers
        self.path_filed: i64 = 0  # and how many its bounds take in
        self.calls: i64 = 0  # how many moves of its own it has made in this tick
        self.path: list[Segment] = NO_SEGMENTS  # a pool
        self.noted_vx = 0.0  # its speed before the tick's impacts
        self.noted_vy = 0.0
        # While solids are moving; see `pushing`.
        self.carrier: Box | None = None
        self.riders: list[Box] = NOBODY
        self.owed_x: i64 = 0  # how far its carrier has gone, less how far it has been carried or pushed
        self.owed_y: i64 = 0
        self.ahead_x: i64 = 0  # how much of this turn's motion it has already been given
        self.ahead_y: i64 = 0
        self.halted: i64 = 0  # a bit for the direction in which terrain has stopped one of its parts
        self.rides_shape = False
        self.finds_holes = False  # it is a crate that is being pushed
        self.planning = False
        self.forced = False
        self.busy = False
        self.tracing = False
        self.is_listed = False  # for taking each body once from a list that repeats them


@final
class Box(Scratch):
    """The four parts, with who the body is and where its world has filed it."""

    def __init__(self, number: i64) -> None:
        super().__init__()
        self.alive = False
        self.is_vacated = False  # its `Body` has gone to another world, and has another record
        # Its bounds when it was last filed. While meetings are worked out, they take in its whole path.
        self.left: i64 = 0
        self.top: i64 = 0
        self.right: i64 = 0
        self.bottom: i64 = 0
        self.filed = Fixture(NO_PIECE, 0, 0, number)  # among all bodies
        self.obstacle: Fixture | None = None  # among the things that block, while it is solid
        self.number = self.whole = number
        self.source = Source(-2 * number - 1, PLAIN)


def close_lane(box: Box) -> None:
    box.in_lane = box.is_steady = False


def end_calm(box: Box) -> None:
    box.calm_left = NO_CALM


def number_of_box(box: Box) -> int:
    return box.number


def exists(box: Box) -> bool:
    return box.alive or box.suspended


def untie(box: Box) -> None:
    """Make one that has gone no part of any whole."""
    box.parent = box.root = None
    box.parts = ()


def root_of(box: Box) -> Box:
    root = box.root
    return box if root is None else root


def members_of(box: Box) -> list[Box]:
    """A whole's root, and those of its parts that can block or be blocked."""
    return [box] + [part for part in box.parts if part.solid and part.alive] if box.parts else [box]


def box_of(source: Source) -> Box | None:
    return cast("Box | None", source.box)


def tag_of(source: Source) -> str:
    box = box_of(source)
    return source.tile.tag if box is None else box.tag


@final
@mypyc_attr(acyclic=True)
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


@final
class Dropped:
    """A one-way edge that a body is dropping through."""

    def __init__(self, edge: Edge, x: i64, y: i64) -> None:
        self.edge = edge
        self.x = x
        self.y = y


@mypyc_attr(allow_interpreted_subclasses=True)
class ContactData(Extensible):
    """The fields of a `Contact`, which adds what users read. Every move makes some, so they hold no tuples."""

    def __init__(self, kind: str, box: Box, source: Source, column: i64, row: i64) -> None:
        self._kind = kind
        self._box = box
        self._source = source
        self._column = column
        self._row = row
        self._tag = tag_of(source)
        self._side: i64 = NOWHERE
        self._x = 0.0
        self._y = 0.0
        self._normal_x = 0.0
        self._normal_y = 0.0
        self._vx = box.vx
        self._vy = box.vy
        self._from_above = False
