"""What the search has seen on its way to a moment. It stands in for what a mover keeps to itself."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

# What is held, apart from left and right: a *chord* of these bits.
JUMP: Final = 1
ACTION: Final = 2
UP: Final = 4
DOWN: Final = 8
BUTTONS: Final = JUMP | ACTION

# What the player is doing. The order counts: up to HELD it is supported, and up to BRINK it can still jump.
STANDING: Final = 0
HELD: Final = 1  # by a ladder or a ledge; a top-down body always is
COYOTE: Final = 2  # just off a ledge
BRINK: Final = 3  # the last tick on which it could jump from that ledge
THROWN: Final = 4  # by a spring, which it still touches
JUMPING: Final = 5  # rising, with the button down
APEX: Final = 6  # just past the top of that, if it may have another jump
FLYING: Final = 7

LONG_AGO: Final = 1 << 30  # ticks
MOVING: Final = -1
NONE_MOVED: Final[dict[int, int]] = {}


@final
@mypyc_attr(acyclic=True)
class Trail:
    def __init__(self) -> None:
        self.tick = 0
        self.x = 0.0  # as last held
        self.chord = 0
        self.doing = FLYING
        self.across = 0.0  # px/s
        self.rise = 0.0
        self.aloft = LONG_AGO  # ticks since it walked off something
        # What it may have used up since it was last supported.
        self.jumps = 0  # presses in open air
        self.actions = 0
        self.effort = 0  # ticks with a button down
        self.kicked = 0  # the way that it last left a wall by a press
        self.situation = 0  # a number for the terrain and the game's key
        self.changed_at = 0  # the tick at which that last changed
        self.coins = 0  # taken, as of that reading
        self.progress = 0
        self.haul = 0
        self.stopped = NONE_MOVED  # for each thing that has moved: MOVING, or the tick at which it stopped

    def take(self, other: Trail) -> None:
        self.tick, self.x, self.chord, self.doing = other.tick, other.x, other.chord, other.doing
        self.across, self.rise, self.aloft = other.across, other.rise, other.aloft
        self.jumps, self.actions, self.effort = other.jumps, other.actions, other.effort
        self.kicked, self.situation, self.changed_at = other.kicked, other.situation, other.changed_at
        self.progress, self.haul, self.stopped = other.progress, other.haul, other.stopped
        self.coins = other.coins

    def is_at_rest(self) -> bool:
        """Bouncing on the spot counts: a pit may be floored with springs."""
        return self.across == 0.0 and (self.doing == THROWN or (self.rise == 0.0 and self.doing <= HELD))
