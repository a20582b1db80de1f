"""The stock rules as a game that users hold."""

import os
from collections.abc import Hashable
from typing import Any, Literal

from surefoot.api.contact import Contact
from surefoot.formats import load
from surefoot.game.stock.rules import Saved, start_game
from surefoot.game.stock.settings import split_settings
from surefoot.model.constants import Point
from surefoot.model.extensible import Hideable
from surefoot.model.input import Input
from surefoot.model.level import Level


def _search_key(game: Any) -> Hashable:
    """What the rules remember that changes where the player can go, for `check_game`."""
    key: Hashable = game._game.search_key()
    return key


def _goals(game: Any) -> list[Point]:
    """Points for `check_game` to steer by."""
    points: list[Point] = game._game.goal_points()
    return points


class Searchable:
    """For a class that keeps the stock rules as `_game`."""

    search_key = Hideable(_search_key)
    goals = Hideable(_goals)


class StockGame(Searchable):
    """A level under the rules of `surefoot play`, with no window: coins, hazards, keys, doors, enemies, a goal.

    It is won at the goal, or in a level with none, by taking every coin. A death only leads back to the spawn.

    level: a `Level`, or the path of one.
    settings: `size`, `spawn`, `gravity`, `goal`, `hero`, `abilities` and any of a `Platformer`'s settings, as
        `check` takes them; and `enemies`, which is true by default.
    world: its `World`.
    hero: its `Platformer`, whose abilities are all given the `action` button.
    focus: the hero's body.
    outcome: "playing" or "won".
    """

    def __init__(self, level: Level | str | os.PathLike[str], **settings: Any) -> None:
        self._game = game = start_game(as_level(level), *split_settings(settings))
        self.world, self.hero, self.focus = game.world, game.hero, game.hero.body
        self.outcome: Literal["playing", "won", "lost"] = "playing"

    @property
    def coins(self) -> int:
        """How many have been taken."""
        return self._game.coins

    @property
    def deaths(self) -> int:
        """How many times the hero has died."""
        return self._game.deaths

    def tick(self, held: Input) -> list[Contact]:
        """Play one tick with this `Input`, and return its contacts."""
        if not isinstance(held, Input):
            raise TypeError(f"tick() takes a sf.Input, as in sf.Input(x=1, jump=True), not {held!r}")
        contacts = self._game.tick(held)
        if self._game.is_complete():
            self.outcome = "won"
        return contacts

    def snapshot(self) -> object:
        """Save its world and all that the rules remember. Attributes that you have added are left alone."""
        return self._game.snapshot(), self.outcome

    def restore(self, snapshot: Any) -> None:
        """Go back, or forward, to one of its own snapshots."""
        if not (isinstance(snapshot, tuple) and snapshot and isinstance(snapshot[0], Saved)):
            raise TypeError(f"restore() takes what this game's snapshot() returned, not {snapshot!r}")
        self._game.restore(snapshot[0])
        self.outcome = snapshot[1]


def as_level(level: object) -> Level:
    if isinstance(level, (str, os.PathLike)):
        return load(level)
    if not isinstance(level, Level):
        remedy = "; for a game of your own, use sf.check_game" if hasattr(level, "tick") else ""
        raise TypeError(
            f"level must be a path, or come from sf.load, from_text or from_grid, not be {level!r}{remedy}"
        )
    return level
