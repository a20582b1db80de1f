"""Scenes like those of real games, written once in Surefoot and once for a peer."""

import math
from collections.abc import Hashable
from dataclasses import dataclass

WALK = 40.0  # px/s, of an enemy or a hopper
HOP, REST = 200.0, 0.3  # px/s upwards, and seconds on the ground between hops
LIFT_SIZE, LIFT_TRAVEL, LIFT_SPEED = (48, 6), 64, 30.0  # px, px, px/s
SPECK = 4  # px across a bullet or a piece of debris
DEBRIS_LIFE, DEBRIS_BOUNCE = 50, 0.6  # ticks, and the share of its speed that it keeps
WATCHED = 60  # ticks after the timed ones, in which the work is counted

Work = dict[str, float | str]  # two sides must be close in each number, and equal in each text


@dataclass(frozen=True)
class Cast:
    """Who is in a scene."""

    heroes: int = 0
    enemies: int = 0
    hoppers: int = 0
    lifts: int = 0
    bullets: int = 0
    debris: int = 0
    sensing: bool = True  # in Surefoot: every default, or else `senses=0`
    pairing: bool = False  # by hand: whether to find the enemies that meet each other


class Entrant:
    """One side of a scene."""

    def tick(self) -> object:
        """The work that is timed."""
        raise NotImplementedError

    def work(self) -> Work:
        """Measures of what it does, to compare with the other side's. Not timed."""
        raise NotImplementedError


class Game(Entrant):
    fired = 0  # bullets and pieces of debris so far

    def corners(self) -> dict[Hashable, tuple[float, float]]:
        """The top left of everything that moves."""
        raise NotImplementedError

    def work(self) -> Work:
        travelled, before = 0.0, self.corners()
        for _ in range(WATCHED):
            self.tick()
            after = self.corners()
            travelled += sum(math.dist(before[each], after[each]) for each in after if each in before)
            before = after
        return {"bodies": len(before), "px travelled": travelled, "shots fired": self.fired}
