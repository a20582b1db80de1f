"""Whether a level can be beaten."""

import os
from collections.abc import Hashable, Iterator
from itertools import islice
from typing import Final

from surefoot.formats import load
from surefoot.formats.reading.names import counted
from surefoot.game.checking.limits import MEMORY_LIMIT, TIME_LIMIT, Limit, LimitMet, Limits, Progress
from surefoot.game.checking.report import Coin, Report, Verdict
from surefoot.game.checking.search import COIN_BYTES, Search
from surefoot.game.checking.states import RESOLUTION
from surefoot.game.replays.replay import Replay, record, require_level
from surefoot.game.stock.rules import Game, start_game
from surefoot.game.stock.settings import Settings, scale_of
from surefoot.game.stock.tagged import count_tagged, tagged
from surefoot.model import checks
from surefoot.model.constants import Point, PointLike, Rect
from surefoot.model.errors import LevelError
from surefoot.model.input import Input
from surefoot.model.level import Level

MOST_GOALS: Final = 64  # that the search steers by
LISTING_STEP: Final = 4096  # coins or goals between looks at the limits
SURVEY_PATIENCE: Final = 2000  # states explored with no new cell
FINEST: Final = 1 / 256  # px
COARSEST: Final = 8192  # px: the largest tile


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
) -> Report:
    """Search the real simulation, under the rules of `surefoot play`, for a way from the spawn to the goal.

    Enemies are left out. Defaults in px are for 16 px tiles, and scale with the level.

    level: a `Level`, or the path of one.
    size, run_speed, jump_height: the hero's; (12, 14) px, 120 px/s and 50 px by default.
    spawn: where its feet start. A level that marks no spawn needs it.
    resolution: places closer together than this may be taken for one; 8 px by default. Less is slower.
    time_limit: in seconds, from the call. Either limit can be `math.inf`.
    memory_limit: in MB, for what the search holds.
    survey: go on after the goal and every coin are reached, until the reachable area stops growing.
    progress: called four times a second, with the seconds spent and the number of states seen.
    """
    limits = Limits(time_limit, memory_limit, progress)
    settings = Settings(size=size, run_speed=run_speed, jump_height=jump_height, spawn=spawn, enemies=False)
    resolution = None if resolution is None else _checked_resolution(resolution)
    level = load(level) if isinstance(level, (str, os.PathLike)) else require_level(level)
    origin = settings.spawn or level.spawn
    if origin is None:
        raise _no_spawn(level, settings)
    has_goal = count_tagged(level, "goal") > 0
    try:
        game = start_game(level, settings, limits.enforce)
        search = Search(game, resolution, _goals(level, limits), _coins(level, limits))
    except LimitMet as met:
        return Report(
            verdict="undecided",
            replay=None,
            unreached=[],
            reachable=frozenset(),
            exhausted=False,
            limit=met.limit,
            has_goal=has_goal,
            resolution=resolution or RESOLUTION * scale_of(level),
            states=0,
            seconds=limits.seconds,
            notes=(
                "That was before the search began, so no coins are listed.",
                _advice(met.limit),
                *_doubts(level),
            ),
            _start=origin,
        )

    start, deadly_start = game.hero.body.center, _dies_at_once(game)
    patience = SURVEY_PATIENCE if survey else 0
    exhausted, limit = _run(search, limits, patience)
    if exhausted and _has_more_to_find(search) and search.states.overlooks_any():
        search, exhausted, limit = _search_again(search, resolution, limits, patience)
    replay = None if search.winner is None else _proof(level, game.settings, search.route())
    verdict: Verdict = "beatable" if replay else "undecided" if limit else "no_route"
    return Report(
        verdict=verdict,
        replay=replay,
        unreached=sorted(search.coins.values()),
        reachable=frozenset(search.area),
        exhausted=exhausted,
        limit=limit,
        has_goal=has_goal,
        resolution=search.states.resolution,
        states=len(search.seen),
        seconds=limits.seconds,
        notes=(*_doubts(level), *_notes(search, spawn, deadly_start, replay, limit)),
        _start=start,
    )


def _checked_resolution(value: float) -> float:
    resolution = checks.finite(value, "resolution")
    if not FINEST <= resolution <= COARSEST:
        raise ValueError(f"resolution must be from 1/256 to {COARSEST} px, not {resolution:g}")
    return resolution


def _no_spawn(level: Level, settings: Settings) -> LevelError:
    x, y = start_game(level, settings).spawn
    return LevelError(
        f"{level._path or 'the level'}: it marks no spawn; say where the hero's feet start, "
        f"as in --spawn {x:g},{y:g} or spawn=({x:g}, {y:g}), which is where `play` would put them"
    )


def _listed(level: Level, tag: str, limits: Limits, bytes_each: int) -> Iterator[tuple[Hashable, Rect]]:
    """As `tagged`, but within the limits: a level can have millions."""
    for number, found in enumerate(tagged(level, tag), 1):
        if number % LISTING_STEP == 0:
            limits.enforce(number * bytes_each)
        yield found


def _goals(level: Level, limits: Limits) -> list[Point]:
    """The centres of an even sample of them."""
    every = count_tagged(level, "goal") // MOST_GOALS + 1
    sample = islice(_listed(level, "goal", limits, 0), 0, None, every)
    return [(x + width / 2, y + height / 2) for _, (x, y, width, height) in sample]


def _coins(level: Level, limits: Limits) -> dict[Hashable, Coin]:
    coins = {}
    for source, rect in _listed(level, "coin", limits, COIN_BYTES):
        x, y, width, height = map(float, rect)
        column, row = (x + width / 2) // level.tile_size[0], (y + height / 2) // level.tile_size[1]
        coins[source] = Coin(int(column), int(row), (x, y, width, height))
    return coins


def _dies_at_once(game: Game) -> bool:
    saved = game.snapshot()
    game.tick(Input())
    died = game.deaths > 0
    game.restore(saved)
    return died


def _run(search: Search, limits: Limits, patience: int) -> tuple[bool, Limit | None]:
    """Whether it ran out of places to go, and the limit that it met.

    This loop is never compiled, so Ctrl-C is seen between any two steps.
    """
    area, idle = 0, 0
    while search.explore():
        if search.winner is not None and not search.coins:
            area, idle = len(search.area), idle + 1 if len(search.area) == area else 0
            if idle >= patience:
                return False, None
        try:
            limits.enforce(search.memory(), len(search.seen))
        except LimitMet as met:
            return False, met.limit
    return True, None


def _has_more_to_find(search: Search) -> bool:
    return bool(search.coins or (search.goals and search.winner is None))


def _search_again(
    first: Search, resolution: float | None, limits: Limits, patience: int
) -> tuple[Search, bool, Limit | None]:
    """The first search heeds only what is near the hero, so it is quick, but cannot show that there is no way."""
    try:
        if _hazards_are_no_hindrance(first, resolution, limits):
            return first, True, None
    except LimitMet as met:
        return first, False, met.limit
    first.seen.clear()  # the memory limit is for one search
    search = Search(Game(first.game.level, first.game.settings), resolution, first.goals, first.coins, True)
    search.winner, search.area = first.winner, first.area
    return search, *_run(search, limits, patience)


def _hazards_are_no_hindrance(first: Search, resolution: float | None, limits: Limits) -> bool:
    """Whether the level gives no more without its moving hazards. That is far quicker than timing them."""
    level = first.game.level
    if first.states.crates or count_tagged(level, "key"):
        return False  # a death can then be of use
    game = Game(level, first.game.settings)
    for body in game.world.bodies:
        if body.tag == "hazard":
            game.world.remove(body)
    search = Search(game, resolution, first.goals, dict(first.coins))
    if search.states.overlooks_any():  # it has lifts and zones
        return False
    while (first.winner is not None or search.winner is None) and len(search.coins) == len(first.coins):
        if not search.explore():
            return True
        limits.enforce(search.memory(), len(search.seen))
    return False


def _proof(level: Level, settings: Settings, route: list[Input]) -> Replay:
    replay = record(level, settings, route)
    if not replay._recording.checkpoints[-1].won:
        raise RuntimeError(
            "a route failed when run from the start: this is a bug in Surefoot; please report it"
        )
    return replay


def _doubts(level: Level) -> list[str]:
    return [f"This rests on a guess: {doubt}" for doubt in level._doubts]


def _advice(limit: Limit) -> str:
    return f"To search further, raise the {limit} limit (--{limit}-limit, or {limit}_limit=)."


def _notes(
    search: Search, spawn: Point | None, deadly_start: bool, replay: Replay | None, limit: Limit | None
) -> list[str]:
    level, settings, states = search.game.level, search.game.settings, search.states
    notes = []
    if settings.spawn is not None and spawn is None:
        x, y = settings.spawn
        notes.append(
            f"There is no room at the level's spawn, so the hero starts at {x:g},{y:g}, as in `play`."
        )
    if replay is None and deadly_start:
        notes.append("The hero dies where it starts: in a hazard, or outside the level.")
    elif replay is not None and (deaths := replay._recording.checkpoints[-1].deaths):
        kept = "keys, open doors and pushed crates" if states.crates else "keys and open doors"
        notes.append(f"The route has {counted(deaths, 'death')}: {kept} outlast a death.")
    if limit is not None:
        notes.append(_advice(limit))
    elif replay is None or search.coins:
        steps = [lift.step for lift in states.lifts if not lift.is_deadly]
        lifts = f", lifts within a jump to {steps[0]:g} px" if steps else ""
        notes.append(
            f"It looked at a resolution of {states.resolution:g} px{lifts}, and chose among the arrows and "
            f"jump every {counted(states.stride, 'tick')}. A way that needs finer control can be missed."
        )
    if enemies := sum(thing.role == "enemy" for thing in level.objects):
        notes.append(
            f"Enemies are left out (the level has {enemies:,}): none blocks, kills or is bounced on."
        )
    return notes
