"""The stock rules, as a game to search."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, cast, final

from surefoot.abilities.ability import Ability
from surefoot.game.checking.subjects.subject import PLAYING, WON, Subject
from surefoot.game.own.saving import Saver
from surefoot.game.stock.hero import ABILITIES
from surefoot.game.stock.rules import Game, Saved
from surefoot.game.stock.settings import scale_of
from surefoot.game.stock.tagged import count_tagged, identity
from surefoot.model.constants import Point, Rect
from surefoot.model.input import Input
from surefoot.model.rects import centre
from surefoot.movers.platformer import Platformer


@final
class StockSubject(Subject):
    """coins: by `identity`."""

    def __init__(self, game: Game, goals: list[Point], coins: dict[Hashable, Rect]) -> None:
        hero = game.hero
        super().__init__(game.world, hero.body, scale_of(game.level))
        self.game = game
        self.coins = coins
        self._goals = goals
        self._needed: list[Point] = []  # coins, if all must be taken in one game
        self._numbers: dict[Hashable, int] = {}  # of those
        abilities: tuple[Ability, ...] = hero.abilities
        self.is_own = type(hero) is not Platformer or any(
            type(it) not in ABILITIES.values() for it in abilities
        )
        self.is_plain = not (self.is_own or abilities or hero.air_jumps or hero.wall_jump)
        self._has_doors: bool = count_tagged(game.level, "door") > 0
        if not self._has_doors:
            self.idle_tags = ("coin", "key")
        self._has_enemies: bool = any(body.tag == "enemy" for body in game.world.bodies)
        self._saver: Saver | None = Saver(game) if self.is_own else None

    def need_coins(self, coins: dict[Hashable, Rect]) -> None:
        self.hauls = True
        self._needed = [centre(rect) for rect in coins.values()]
        self._numbers = {coin: number for number, coin in enumerate(coins)}

    def tick(self, held: Input) -> int:
        game = self.game
        deaths = game.deaths
        game.tick(held)
        self.died = game.deaths != deaths
        self.gained = 1 if game._has_respawned and not self.died else 0  # it is on to the next stage
        self.hauled = 0
        for target in game.taken:
            if target.tag == "coin":
                self._note_coin(identity(target))
            elif target.tag == "door" or (target.tag == "key" and self._has_doors):
                self.gained = 1
        return WON if game.won else PLAYING

    def save(self) -> object:
        self.saved_size = self.world_size()
        if self._saver is None:
            return self.game.snapshot()
        saved = self._saver.save()
        self.saved_size += self._saver.size
        return saved

    def restore(self, saved: object) -> None:
        if self._saver is None:
            self.game.restore(cast(Saved, saved))
        else:
            self._saver.restore(cast(Any, saved))

    def search_key(self) -> Hashable:
        game = self.game
        keys = game.keys if self._has_doors else 0
        return (keys, game.spawn) if game._next_spawns else keys

    def distance_to_goal(self, haul: int) -> float:
        if self._needed:
            return self.distance_to([it for number, it in enumerate(self._needed) if not haul >> number & 1])
        return self.distance_to(self._goals if self.game.goal_bounds is None else self.game.goal_points())

    def is_goal_within(self, x: float, y: float, width: float, height: float) -> bool:
        goal = self.game.goal_bounds
        return (
            goal is not None
            and x <= goal[2]
            and goal[0] <= x + width
            and y <= goal[3]
            and goal[1] <= y + height
        )

    def is_shielded(self) -> bool:
        return self.game.safe_ticks > 0 and self._has_enemies

    def _note_coin(self, coin: Hashable) -> None:
        self.coins.pop(coin, None)
        if coin in self._numbers:
            self.hauled |= 1 << self._numbers[coin]
            self.gained = 1
