"""The stock game on a level that is read again whenever its files are saved."""

import os
import time
from collections.abc import Callable
from typing import Any

from surefoot.formats import plain
from surefoot.formats.reading.files import Reading
from surefoot.game.stock.rules import SAFE_TICKS, Game
from surefoot.model.level import Level
from surefoot.view.play.stock import StockScene

LOOK_SECONDS = 0.2  # between looks at the files; they are read once two looks agree

Stamps = dict[str, tuple[int, int] | None]


class Watcher:
    """Holds the last good level. `load` reads it, and raises `ValueError` if it cannot be played."""

    def __init__(self, load: Callable[[Reading], Level], settings: dict[str, Any]) -> None:
        self._load, self._settings = load, settings
        self.problem = ""
        self._next_look = 0.0
        self._read: Stamps = {}  # the files as they were when last read
        self._seen: Stamps = {}  # and at the last look
        self._level = self._read_level()

    def new_scene(self) -> "WatchedScene":
        return WatchedScene(self._level, self, **self._settings)

    def reloaded(self, old: StockScene) -> "WatchedScene | None":
        """A scene on the changed level, with the hero where it was. None if there is no such level."""
        if time.monotonic() < self._next_look:
            return None
        self._next_look = time.monotonic() + LOOK_SECONDS
        earlier, self._seen = self._seen, {path: _stamp(path) for path in self._read}
        if self._seen == self._read or self._seen != earlier:
            return None
        try:
            level = self._read_level()
            scene = WatchedScene(level, self, **self._settings)
        except (ValueError, OSError) as error:
            self.problem = f"{plain(error)}\nThe last good level goes on until this is mended and saved."
            return None
        self._level, self.problem = level, ""
        _carry_over(old, scene)
        return scene

    def _read_level(self) -> Level:
        reading = Reading()
        try:
            return self._load(reading)
        finally:  # a file that is saved while it is being read must be read again
            before = self._seen
            self._read = {
                it: before[it] if it in before else _stamp(it) for it in {**before, **reading.paths}
            }


class WatchedScene(StockScene):
    def __init__(self, level: Level, watcher: Watcher, **settings: Any) -> None:
        super().__init__(level, **settings)
        self._watcher = watcher

    def _scene_to_take_over(self) -> "WatchedScene | None":
        return self._watcher.reloaded(self)

    def _warning_over_game(self) -> str:
        return self._watcher.problem


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


def _carry_over(old: StockScene, new: StockScene) -> None:
    """A hero that has won, or is now walled in, starts again."""
    was, hero = old._game.hero, new._game.hero
    if old.outcome != "playing":
        return
    _keep_the_stage(old._game, new._game)
    hero.body.teleport(feet=was.body.feet)
    if hero.body.embedded:
        hero.body.teleport(feet=new._game.spawn)
        return
    hero.body.vx, hero.body.vy, hero.facing = was.body.vx, was.body.vy, was.facing
    hero._held = was._held  # or a button that is still down would jump again
    if was.on_ladder:
        hero._set_climbing(True)
    new._game.safe_ticks = SAFE_TICKS  # the enemies have gone back to their places


def _keep_the_stage(old: Game, new: Game) -> None:
    """So that a death returns the hero to the start of the stage that it has reached."""
    if old.spawn in old._next_spawns.values():
        names = {room.name for room in old.level._rooms if room._spawn == old.spawn}
        starts = (room._spawn for room in new.level._rooms if room.name in names and room._spawn)
        new.spawn = next(starts, new.spawn)
