"""What a map is made of: places half a tile apart, and the links between them."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from surefoot.core.state.box import Box
from surefoot.movers.chasing.piloting.frame import Span
from surefoot.movers.chasing.piloting.leaps import Leap

# Kinds of place. From RUNG on, a route can pass through it.
UNKNOWN: Final = 0
BLOCKED: Final = 1
OPEN: Final = 2
UNFIT: Final = 3  # a floor with a hazard or an updraught on it, or the very edge of a spring
RUNG: Final = 4
SPRING: Final = 5
FLOOR: Final = 6
BERTH: Final = 7  # on a lift, at one point of its route

# Kinds of link.
WALK: Final = 0
CLIMB: Final = 1
RIDE: Final = 2
LEAP: Final = 3  # anything that has to be tried: a jump, a fall, a bounce
END: Final = 4  # in a route, after its last place

# In place of the number of a leap's style.
UNTRIED: Final = -1
NO_PLAIN_STYLE: Final = -2
NO_STYLE: Final = -3

ROW_BITS: Final = 28
FIRST_BERTH_KEY: Final = 1 << 58
NO_KEY: Final = FIRST_BERTH_KEY - 1


@final
class Place:
    def __init__(self, key: i64, column: i64, row: i64, u: float, v: float) -> None:
        self.key = key  # it stands for this place in a chaser's state
        self.column = column
        self.row = row
        self.u = u
        self.v = v  # of its floor, if it has one, which is less than a step above its row
        self.kind: i64 = UNKNOWN
        self.has_ladder = False
        self.is_in_zone = False
        self.has_flow = False
        self.is_in_an_updraught = False
        self.is_one_way = False
        self.is_sloped = False
        self.grip = 1.0
        self.belt = 0.0  # px/s
        self.spring_height = 0.0
        self.lift: Box | None = None
        self.berths: list[Place] | None = None  # that are here
        # Its neighbours, once they have been asked for.
        self.left: Place | None = None
        self.right: Place | None = None
        self.above: Place | None = None
        self.below: Place | None = None
        self.knows_walks = False
        self.walk_left: Place | None = None
        self.walk_right: Place | None = None
        self.links: list[Link] = []
        self.are_links_stale = True
        self.seen_from: Span | None = None  # all that its links and their trials depend on
        # Room for searches to work in.
        self.flooded: i64 = 0
        self.skipped: i64 = 0
        self.offered: i64 = 0
        self.settled: i64 = 0
        self.region: i64 = 0
        self.cost = 0.0
        self.came_by: Link | None = None


@final
class Link:
    """(du, dv) is the way to `end`, which may cross a seam. `cost` is in seconds, and no trial changes it."""

    def __init__(self, start: Place, end: Place, kind: i64, du: float, dv: float, cost: float) -> None:
        self.start = start
        self.end = end
        self.kind = kind
        self.du = du
        self.dv = dv
        self.cost = cost
        self.style: i64 = UNTRIED if kind == LEAP else 0
        self.leap: Leap | None = None  # that worked
        self.headroom = 0.0  # the most px that it can rise on the way
        self.is_near_zone = False
        self.is_direct = True  # it need not set out the other way
        self.swept: Span | None = None  # by its trials


def key_of(column: i64, row: i64) -> i64:
    return column * (1 << ROW_BITS) + row


def column_of(key: i64) -> i64:
    return (key + (1 << (ROW_BITS - 1))) >> ROW_BITS
