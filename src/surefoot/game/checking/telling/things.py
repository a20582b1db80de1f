"""A body or a shape other than the player, and what has been seen of how it moves."""

from __future__ import annotations

import math
from typing import Final, final

from surefoot.api.body import Body
from surefoot.api.shape import Shape
from surefoot.api.shuttle import Shuttle
from surefoot.game.checking.telling.measures import Measures
from surefoot.model import rects
from surefoot.movers.crate import Crate

LONGEST_PAUSE: Final = 4.0  # s; what stands for longer has been put there, and is not on its round
KNOWN_HAZARDS: Final = ("hazard", "enemy")  # tags; other bodies that are not solid count once seen to matter

Kind = tuple[str, type, int, int]


def kind_of(body: Body) -> Kind:
    """What is learned of one body is taken to hold for those like it."""
    return body.tag, type(body.mover), round(body.width), round(body.height)


def is_part_of(body: Body, player: Body) -> bool:
    """Whether it is the player, or is attached to it."""
    return body is player or body._box.root is player._box


@final
class Thing:
    """Lengths are in px."""

    def __init__(self, number: int, body: Body | None, shape: Shape | None, measures: Measures) -> None:
        self.number = number
        self.body = body
        self.shape = shape
        self.was_solid: bool = body is None or body.solid  # at the start
        self.matters: bool = body is not None and body.tag in KNOWN_HAZARDS  # though it is not solid
        self.is_crate: bool = body is not None and isinstance(body.mover, Crate)
        self.is_watched = False
        # As it was last seen. `turn` is how far a shape's rim has gone round.
        self.x = self.y = self.width = self.height = self.turn = 0.0
        # In its last tick: a `way_of` digit, in base 3, for each of x, y and turn; 0 if still.
        self.heading = 0
        self._pose: object = self
        self.look()
        self.start_x, self.start_y, self.start_turn = self.x, self.y, self.turn
        # Its round, as far as that is known.
        self.left, self.top, self.right, self.bottom = (
            self.x,
            self.y,
            self.x + self.width,
            self.y + self.height,
        )
        self.speed = 0.0  # px/s
        self.pause = 0  # ticks
        self.is_shuttle = False
        mover = None if body is None else body.mover
        if isinstance(mover, Shuttle):
            self.is_shuttle, self.speed, self.pause = True, mover.speed, measures.ticks_in(mover.pause) + 1
            for x, y in mover.points:
                self._take_in(x, y)

    def is_alive(self) -> bool:
        body, shape = self.body, self.shape
        return body.alive if body is not None else shape is not None and shape.alive

    def is_solid(self) -> bool:
        body = self.body
        return body is None or body.solid

    def is_rising(self) -> bool:
        return self.heading // 3 % 3 == way_of(-1.0)

    def look(self) -> None:
        body, shape = self.body, self.shape
        if body is not None:
            self.x, self.y, self.width, self.height = body.rect
        elif shape is not None:
            track = shape._prop.source.track
            pose = None if track is None else track.now
            if pose is not self._pose:
                self._pose = pose
                self.x, self.y, self.width, self.height = shape.rect
                _, _, width, height = rects.bounds(shape._points)
                self.turn = 0.0 if pose is None else pose.degrees * math.pi / 360.0 * max(width, height)

    def follow(self, rate: float) -> bool:
        """Look again after a tick. True if it has moved."""
        x, y, turn = self.x, self.y, self.turn
        self.look()
        dx, dy, turned = self.x - x, self.y - y, self.turn - turn
        if dx == 0.0 and dy == 0.0 and turned == 0.0:
            self.heading = 0
            return False
        self.heading = way_of(dx) + 3 * way_of(dy) + 9 * way_of(turned)
        if not self.is_shuttle:
            self._take_in(self.x, self.y)
        self.speed = max(self.speed, max(abs(dx), abs(dy)) * rate)
        return True

    def learn_pause(self, ticks: int, measures: Measures) -> None:
        if not (self.is_shuttle or self.is_crate) and self.pause < ticks <= LONGEST_PAUSE * measures.rate:
            self.pause = ticks

    def _take_in(self, x: float, y: float) -> None:
        self.left, self.right = min(self.left, x), max(self.right, x + self.width)
        self.top, self.bottom = min(self.top, y), max(self.bottom, y + self.height)


def way_of(change: float) -> int:
    return 1 if change > 0.0 else 2 if change < 0.0 else 0
