"""Whether a level can be beaten under the stock rules."""

import os
from collections.abc import Hashable
from dataclasses import replace
from typing import Any, Final

from surefoot.game.checking import notes
from surefoot.game.checking.findings import Findings, checked_resolution
from surefoot.game.checking.inquiry import Inquiry, collecting_seldom
from surefoot.game.checking.limits import MEMORY_LIMIT, TIME_LIMIT, Limit, LimitMet, Limits, Progress
from surefoot.game.checking.proof import prove
from surefoot.game.checking.report import Coin, Report
from surefoot.game.checking.subjects.stock import StockSubject
from surefoot.game.checking.suggest import JumpHunt
from surefoot.game.checking.telling.measures import RESOLUTION
from surefoot.game.stock.game import as_level
from surefoot.game.stock.goals import COINS
from surefoot.game.stock.hero import OwnHero
from surefoot.game.stock.rules import Game, start_game
from surefoot.game.stock.settings import Settings, scale_of, split_settings
from surefoot.game.stock.tagged import LISTING_STEP, count_tagged, sample_tagged, tagged
from surefoot.model.constants import Point, PointLike, Rect
from surefoot.model.input import Input
from surefoot.model.level import Level
from surefoot.model.rects import centre

COIN_BYTES: Final = 450


def check(
    level: Level | str | os.PathLike[str],
    *,
    size: PointLike | None = None,
    run_speed: float | None = None,
    jump_height: float | None = None,
    spawn: PointLike | None = None,
    resolution: float | None = None,
    time_limit: float = TIME_LIMIT,
    memory_limit: float = MEMORY_LIMIT,
    survey: bool = False,
    progress: Progress | None = None,
    hero: OwnHero | dict[str, Any] | None = None,
    goal: Any = None,
    gravity: float | None = None,
    enemies: bool = False,
    traps: bool = False,
    suggest: bool = False,
    **settings: Any,
) -> Report:
    """Search the real simulation, under the rules of `surefoot play`, for a way from the spawn to the goal.

    Defaults in px are for 16 px tiles, and scale with the level.

    level: a `Level`, or the path of one.
    size, run_speed, jump_height: the hero's; (12, 14) px, 120 px/s and 50 px by default.
    spawn: where its feet start. In a level that marks none, it is by default where `play` would put them.
    resolution: places closer together than this may be taken for one; 8 px by default. Less is slower.
    time_limit: in seconds, from the call. Either limit can be `math.inf`.
    memory_limit: in MB, for what the search holds.
    survey: go on after the goal and every coin are reached, until the reachable area stops growing.
    progress: called four times a second, with the seconds spent and the number of states seen.
    hero: a function that is given the hero's body and returns its `Platformer`, with any abilities.
    goal: in place of the level's own: a point, a rectangle, "left", "right", "top", "bottom" or "coins" (all).
    gravity: in px/s²; 900 by default.
    enemies: whether the level's are in the game, to be dodged and bounced on.
    traps: also find the places from which a beatable level can no longer be beaten.
    suggest: if there is no route, find the least `jump_height` that gives one.
    settings: any other of a `Platformer`'s, such as `wall_jump=True`; and `abilities`, such as ["dash"].
    """
    limits, resolution = Limits(time_limit, memory_limit, progress), checked_resolution(resolution)
    settings |= {"size": size, "run_speed": run_speed, "jump_height": jump_height, "spawn": spawn}
    given, own_hero = split_settings(
        settings | {"hero": hero, "goal": goal, "gravity": gravity, "enemies": enemies}
    )
    level = as_level(level)
    try:
        trial = _Trial(start_game(level, given, own_hero, limits.enforce), own_hero, resolution, limits)
    except LimitMet as met:
        return _unbegun(level, given, resolution, limits, met.limit)

    game = trial.game
    lines = [*notes.doubts(level), *notes.start(game, given.spawn is not None)]
    hero_used, is_deadly_start = notes.hero(game), trial.dies_at_once()
    suggestion = None
    with collecting_seldom():
        found = Findings(trial.inquiry, trial.new_game, trial.search, survey, traps)
        if found.replay is not None:
            has_crates = trial.inquiry.states.surroundings.has_crates
            lines += notes.deaths(found.replay._recording.checkpoints[-1].deaths, has_crates)
        elif is_deadly_start:
            lines.append(notes.DEADLY_START)
        if not game.has_goal:
            lines.append(notes.NO_GOAL)
        elif found.replay is None:
            lines += [*notes.nearest(trial.inquiry), hero_used]
            if found.limit is None:
                suggestion, words = trial.suggest() if suggest else (None, [notes.OFFER])
                lines += words
    lines += found.notes
    if found.limit is not None:
        lines.append(notes.advice(found.limit))
    elif found.replay is None or trial.coins or found.traps:
        lines.append(notes.closeness(trial.inquiry))
    return found.report(
        limits,
        unreached=sorted(_coin(level, rect) for rect in trial.coins.values()),
        has_goal=game.has_goal,
        notes=(*lines, *notes.left_out(game)),
        suggestion=suggestion,
    )


class _Trial:
    """One hero in one level. Making it can raise `LimitMet`.

    seeks_coins: whether coins that are not the goal are looked for too.
    """

    def __init__(
        self,
        game: Game,
        own_hero: OwnHero | None,
        resolution: float | None,
        limits: Limits,
        seeks_coins: bool = True,
    ) -> None:
        self.game, self._own_hero, self._resolution, self._limits = game, own_hero, resolution, limits
        level, self._needs_coins = game.level, game.settings.goal == COINS
        goals = [] if game.settings.goal is not None else sample_tagged(level, "goal", limits.enforce)
        self.coins = _coins(level, limits) if seeks_coins or self._needs_coins else {}
        self._all_coins = self.coins.copy() if self._needs_coins else {}
        self._subject = StockSubject(game, [centre(rect) for rect in goals], self.coins)
        self.inquiry = Inquiry(game, self._subject, resolution, limits, COIN_BYTES * len(self.coins))

    def new_game(self) -> Game:
        return Game(self.game.level, self.game.settings, self._own_hero)

    def dies_at_once(self) -> bool:
        self._subject.tick(Input())
        self._subject.restore(self.inquiry.start.saved)
        return self._subject.died

    def search(self, patience: int) -> None:
        inquiry, coins = self.inquiry, self.coins
        if self._needs_coins:  # to find one out of reach is far quicker than to try them in every order
            inquiry.find_route(lambda: bool(coins))
            if coins:
                return
            self._subject.need_coins(self._all_coins)
        has_goal = self.game.has_goal
        inquiry.find_route(
            lambda: bool(coins) or (has_goal and inquiry.winner is None), patience, not has_goal
        )

    def suggest(self) -> tuple[dict[str, float] | None, list[str]]:
        self._subject.restore(self.inquiry.start.saved)
        level, limit = self.game.level, None
        hunt = JumpHunt(self.game.hero.jump_height, level.tile_size[1], level.rect[3])
        try:
            hunt.run(self._has_route_with)
        except LimitMet as met:
            limit = met.limit
        return None if hunt.least is None else {"jump_height": hunt.least}, notes.suggestion(hunt, limit)

    def _has_route_with(self, jump_height: float) -> bool:
        game = Game(self.game.level, replace(self.game.settings, jump_height=jump_height), self._own_hero)
        trial = _Trial(game, self._own_hero, self._resolution, self._limits, seeks_coins=False)
        trial.search(0)
        winner = trial.inquiry.winner
        return winner is not None and prove(trial.inquiry, trial.new_game, winner, True) is not None


def _coins(level: Level, limits: Limits) -> dict[Hashable, Rect]:
    """Within the limits: a level can have millions."""
    coins = {}
    for number, (source, rect) in enumerate(tagged(level, "coin"), 1):
        if number % LISTING_STEP == 0:
            limits.enforce(number * COIN_BYTES)
        coins[source] = float(rect[0]), float(rect[1]), float(rect[2]), float(rect[3])
    return coins


def _coin(level: Level, rect: Rect) -> Coin:
    x, y = centre(rect)
    return Coin(int(x // level.tile_size[0]), int(y // level.tile_size[1]), rect)


def _unbegun(
    level: Level, settings: Settings, resolution: float | None, limits: Limits, limit: Limit
) -> Report:
    start: Point = settings.spawn or level.spawn or centre(level.rect)
    return Report(
        verdict="undecided",
        replay=None,
        unreached=[],
        reachable=frozenset(),
        exhausted=False,
        limit=limit,
        has_goal=settings.goal is not None or count_tagged(level, "goal") > 0,
        resolution=resolution or RESOLUTION * scale_of(level),
        states=0,
        seconds=limits.seconds,
        notes=(notes.BEFORE_THE_SEARCH, notes.advice(limit), *notes.doubts(level)),
        _start=start,
    )
