"""All that the search asks of a game."""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import Final

from surefoot.api.body import Body
from surefoot.api.world import World
from surefoot.model.constants import Point, Rect
from surefoot.model.input import Input

PLAYING: Final = 0
WON: Final = 1
LOST: Final = 2

# Bytes in a snapshot, roughly.
WORLD_BYTES: Final = 2200
BODY_BYTES: Final = 700


class Subject:
    """`scale` is what lengths for 16 px tiles are multiplied by."""

    def __init__(self, world: World, body: Body, scale: float) -> None:
        self.world = world
        self.body = body  # the player's
        self.scale = scale
        self.is_own = True  # the user's code runs in its ticks, and may do anything
        self.is_plain = False  # its player has one jump, from a floor, and no other move
        self.idle_tags: tuple[str, ...] = ("coin",)  # of terrain whose going changes nothing
        self.hauls = False  # some things must all be taken, in one game
        self.coins: dict[Hashable, Rect] = {}  # the bounds of those to look for, until any branch takes each
        # What the last tick did.
        self.died = False  # and was sent back, which a route does only as a last resort
        self.gained = 0  # steps towards a win that bring it no nearer, such as a key
        self.hauled = 0  # a bit for each of the things that must all be taken
        # As `distance_to_goal` last found.
        self.goals_left = 0  # where fewer means progress
        self.way_to_goal = 0.0
        self.saved_size = 0  # bytes of the last `save`

    def tick(self, held: Input) -> int:
        """PLAYING, WON or LOST."""
        raise NotImplementedError

    def save(self) -> object:
        raise NotImplementedError

    def restore(self, saved: object) -> None:
        raise NotImplementedError

    def search_key(self) -> Hashable:
        raise NotImplementedError

    def distance_to_goal(self, haul: int) -> float:
        """In px, or `math.inf` with nothing to steer by. `haul` is all that has been `hauled`."""
        raise NotImplementedError

    def goals(self) -> list[Point]:
        """Any that may lie beyond all that the world holds."""
        return []

    def is_goal_within(self, x: float, y: float, width: float, height: float) -> bool:
        """For a goal that is no part of the terrain."""
        return False

    def is_shielded(self) -> bool:
        """From enemies, after a death."""
        return False

    def world_size(self) -> int:
        return WORLD_BYTES + BODY_BYTES * len(self.world._space.boxes)

    def distance_to(self, points: list[Point]) -> float:
        x, y = self.body.center
        nearest = math.inf
        for goal_x, goal_y in points:
            squared = (goal_x - x) * (goal_x - x) + (goal_y - y) * (goal_y - y)
            if squared < nearest:
                nearest, self.way_to_goal = squared, 1.0 if goal_x > x else -1.0
        return math.sqrt(nearest)
