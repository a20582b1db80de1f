"""Whether a level can be beaten."""

import math
import os
import time
from collections.abc import Callable
from typing import Final, Literal

from surefoot.formats import load
from surefoot.formats.names import counted
from surefoot.game.input import Input
from surefoot.game.replay import Replay, record, require_level
from surefoot.game.report import Coin, Report, Verdict
from surefoot.game.rules import Game, start_game
from surefoot.game.search import Search
from surefoot.game.settings import Settings
from surefoot.model import checks
from surefoot.model.constants import Point, Rect
from surefoot.model.errors import LevelError
from surefoot.model.level import Level

TIME_LIMIT: Final = 60.0  # s
MEMORY_LIMIT: Final = 1000.0  # MB
PROGRESS_SECONDS: Final = 0.25
SURVEY_PATIENCE: Final = 2000  # states explored with no new cell
FINEST: Final = 1 / 256  # px
COARSEST: Final = 8192  # px: the largest tile

Progress = Callable[[float, int], object]


def check(
    level: Level | str | os.PathLike[str],
    *,
    size: Point | None = None,
    run_speed: float | None = None,
    jump_height: float | None = None,
    spawn: Point | None = None,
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
    time_limit: in seconds. Either limit can be `math.inf`.
    memory_limit: in MB, for what the search holds.
    survey: go on after the goal and every coin are reached, until the reachable area stops growing.
    progress: called four times a second, with the seconds spent and the number of states seen.
    """
    started = time.monotonic()
    settings = Settings(size=size, run_speed=run_speed, jump_height=jump_height, spawn=spawn, enemies=False)
    time_limit = _limit(time_limit, "time_limit")
    memory_limit = _limit(memory_limit, "memory_limit")
    if (
        resolution is not None
        and not FINEST <= (resolution := checks.finite(resolution, "resolution")) <= COARSEST
    ):
        raise ValueError(f"resolution must be from 1/256 to {COARSEST} px, not {resolution:g}")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function of the seconds and the states, not {progress!r}")
    level = load(level) if isinstance(level, (str, os.PathLike)) else require_level(level)
    game = start_game(level, settings)
    if settings.spawn is None and level.spawn is None:
        x, y = game.spawn
        raise LevelError(
            f"{level._path or 'the level'}: it marks no spawn; say where the hero's feet start, "
            f"as in --spawn {x:g},{y:g} or spawn=({x:g}, {y:g}), which is where `play` would put them"
        )

    settings, start = game.settings, game.hero.body.center
    search = Search(game, resolution)
    stop = _run(search, started, time_limit, memory_limit * 1e6, SURVEY_PATIENCE if survey else 0, progress)
    limit = stop if stop in ("time", "memory") else None
    replay = None if search.winner is None else _proof(level, settings, search.route())
    verdict: Verdict = "beatable" if replay else "undecided" if limit else "no_route"
    return Report(
        verdict=verdict,
        replay=replay,
        unreached=sorted(_coin(level, rect) for rect in search.coins.values()),
        reachable=frozenset(search.area),
        exhausted=stop == "exhausted",
        limit=limit,
        has_goal=bool(search.goals),
        resolution=search.states.resolution,
        states=len(search.seen),
        seconds=time.monotonic() - started,
        notes=tuple(_notes(search, spawn, replay, limit)),
        _start=start,
    )


def _limit(value: float, name: str) -> float:
    return math.inf if value == math.inf else checks.not_negative(value, name)


def _run(
    search: Search,
    started: float,
    seconds: float,
    most_bytes: float,
    patience: int,
    progress: Progress | None,
) -> Literal["found", "exhausted", "time", "memory"]:
    """This loop is never compiled, so Ctrl-C is seen between any two steps."""
    reported, area, idle = 0.0, 0, 0
    while search.explore():
        if search.winner is not None and not search.coins:
            area, idle = len(search.area), idle + 1 if len(search.area) == area else 0
            if idle >= patience:
                return "found"
        spent = time.monotonic() - started
        if spent >= seconds:
            return "time"
        if search.memory() >= most_bytes:
            return "memory"
        if progress is not None and spent >= reported + PROGRESS_SECONDS:
            reported = spent
            progress(spent, len(search.seen))
    return "exhausted"


def _proof(level: Level, settings: Settings, route: list[Input]) -> Replay:
    replay = record(level, settings, route)
    if not replay._tape.checkpoints[-1].won:
        raise RuntimeError(
            "a route failed when run from the start: this is a bug in Surefoot; please report it"
        )
    return replay


def _coin(level: Level, rect: Rect) -> Coin:
    x, y, width, height = map(float, rect)
    column, row = (x + width / 2) // level.tile_size[0], (y + height / 2) // level.tile_size[1]
    return Coin(int(column), int(row), (x, y, width, height))


def _notes(search: Search, spawn: Point | None, replay: Replay | None, limit: str | None) -> list[str]:
    level, settings, states = search.game.level, search.game.settings, search.states
    notes = []
    if settings.spawn is not None and spawn is None:
        x, y = settings.spawn
        notes.append(
            f"There is no room at the level's spawn, so the hero starts at {x:g},{y:g}, as in `play`."
        )
    if replay is None:
        game = Game(level, settings)
        game.tick(Input())
        if game.deaths:
            notes.append("The hero dies where it starts: in a hazard, or outside the level.")
    elif deaths := replay._tape.checkpoints[-1].deaths:
        notes.append(f"The route has {counted(deaths, 'death')}: keys and open doors outlast a death.")
    if limit is not None:
        notes.append(f"To search further, raise the {limit} limit (--{limit}-limit, or {limit}_limit=).")
    elif replay is None or search.coins:
        lifts = f", lifts within a jump to {states.lifts[0].step:g} px" if states.lifts else ""
        notes.append(
            f"It looked at a resolution of {states.resolution:g} px{lifts}, and chose among the arrows and "
            f"jump every {counted(states.stride, 'tick')}. A way that needs finer control can be missed."
        )
    if enemies := sum(thing.role == "enemy" for thing in level.objects):
        notes.append(
            f"Enemies are left out (the level has {enemies:,}): none blocks, kills or is bounced on."
        )
    return notes
