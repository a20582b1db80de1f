"""A game of the user's own, as a game to search."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, Final, cast, final

from surefoot.game.checking.subjects.subject import LOST, PLAYING, WON, Subject
from surefoot.game.own.protocol import name_of, require_whole
from surefoot.game.own.saving import Saver
from surefoot.game.stock.settings import scale_of
from surefoot.model import checks
from surefoot.model.constants import Point
from surefoot.model.input import Input

SAMPLING: Final = 16  # saves between looks at its attributes
PLAIN_VALUES: Final[frozenset[type]] = frozenset({bool, int, type(None)})
FEW_VALUES: Final = 6  # an attribute with more is a timer or a score


@final
class OwnSubject(Subject):
    """goals: the points to steer by, unless the game names its own."""

    def __init__(self, game: Any, goals: list[Point]) -> None:
        level = game.world.level
        super().__init__(game.world, game.focus, 1.0 if level is None else scale_of(level))
        self.game = game
        self._marked_goals = goals
        self._saver = Saver(game)
        self._saves = 0
        self._values: dict[str, set[Any]] = {}  # that each attribute has been seen to have

    def tick(self, held: Input) -> int:
        game = self.game
        game.tick(held)
        outcome = game.outcome
        if game.world is not self.world or game.focus is not self.body or outcome != "playing":
            require_whole(game, self.world)
            self.body = game.focus
            return WON if outcome == "won" else LOST if outcome == "lost" else PLAYING
        return PLAYING

    def save(self) -> object:
        saved = self._saver.save()
        self.saved_size = self.world_size() + self._saver.size
        if self._saves % SAMPLING == 0:
            self._note_attributes()
        self._saves += 1
        return saved

    def restore(self, saved: object) -> None:
        self._saver.restore(cast(Any, saved))
        self.body = self.game.focus

    def search_key(self) -> Hashable:
        key: Hashable = self._read("search_key")
        try:
            hash(key)
        except TypeError:
            raise TypeError(
                f"{name_of(self.game)}.search_key must be hashable, not {key!r}; use a tuple or a frozenset"
            ) from None
        return key

    def distance_to_goal(self, haul: int) -> float:
        goals = self.goals()
        self.goals_left = len(goals)
        return self.distance_to(goals)

    def goals(self) -> list[Point]:
        goals = self._read("goals")
        if goals is None:
            return self._marked_goals
        try:
            return [checks.point(goal, "goals") for goal in goals]
        except TypeError:
            raise TypeError(
                f"{name_of(self.game)}.goals must be a list of points, as in [(400, 96)], not {goals!r}"
            ) from None

    def switches(self) -> list[str]:
        """Its attributes that have changed, but only among a few values: one may belong in `search_key`."""
        return [name for name, values in self._values.items() if 1 < len(values) <= FEW_VALUES]

    def _read(self, name: str) -> Any:
        """An attribute, a property or a method. An error inside a property is not taken for its absence."""
        game = self.game
        value = getattr(game, name) if hasattr(type(game), name) else getattr(game, name, None)
        return value() if callable(value) else value

    def _note_attributes(self) -> None:
        for name, value in getattr(self.game, "__dict__", {}).items():
            if type(value) in PLAIN_VALUES and name != "search_key":
                values = self._values.setdefault(name, set())
                if len(values) <= FEW_VALUES:
                    values.add(value)
