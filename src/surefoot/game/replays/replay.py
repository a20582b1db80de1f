"""A recorded game, and playing it back."""

import math
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import Any

from surefoot.formats import load, plain
from surefoot.game.own.protocol import MakeGame, new_game, require_whole
from surefoot.game.replays import files
from surefoot.game.replays.recording import Recorder, Recording, checkpoint, fingerprint_of
from surefoot.game.replays.words import comparison, ending
from surefoot.game.stock.game import as_level
from surefoot.game.stock.hero import OwnHero
from surefoot.game.stock.rules import Game
from surefoot.game.stock.settings import Settings
from surefoot.model.constants import Point
from surefoot.model.input import Input
from surefoot.model.level import Level
from surefoot.version import VERSION

LEAP = 3  # tiles in one tick: a game that moves its player further has teleported it


@dataclass(frozen=True)
class Playback:
    """What happened when a replay was run. `str` of it says so in words.

    won, coins, deaths: how this run ended.
    diverged_at: the tick of the first checkpoint that differs from the recording, or None if none does.
    level_changed: whether anything that can affect play differs from the recorded level.
    path: the hero's centre at the start and after each tick.
    """

    won: bool
    coins: int
    deaths: int
    diverged_at: int | None
    level_changed: bool
    path: tuple[Point, ...] = field(repr=False)
    _words: str = field(repr=False)
    _respawns: tuple[int, ...] = field(repr=False)  # indexes into `path`

    def __str__(self) -> str:
        return self._words


class Replay:
    """The input of one game, from `check`, `check_game` or `Replay.load`."""

    def __init__(self, recording: Recording, level: Level | None = None) -> None:
        self._recording = recording
        self._level = level

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Replay":
        """Read a replay file. Raises `ValueError` if it is damaged, or in a newer format."""
        return cls(files.read(path))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as JSON, atomically. The file names its level by a path relative to itself."""
        files.write(self._recording, path)

    @property
    def ticks(self) -> int:
        """How long it is, at 60 ticks a second."""
        return self._recording.checkpoints[-1].tick

    @property
    def inputs(self) -> list[Input]:
        """What is held in each tick: `x`, `y` and `jump`, as `Platformer.control` takes them, and `action`."""
        return list(self._each_input())

    @property
    def settings(self) -> dict[str, Any]:
        """The game's `size`, `run_speed`, `jump_height`, `spawn` and `enemies`. None stands for a default.

        It has `hero`, `abilities`, `gravity` and `goal` only where they were given.
        """
        return self._recording.settings.as_dict()

    def run(
        self,
        level: Level | str | os.PathLike[str] | list[Any] | None = None,
        *,
        game: MakeGame | None = None,
        hero: OwnHero | None = None,
    ) -> Playback:
        """Play it to its end with no window, and compare it with the recording.

        A replay holds no code, so one of your own game or hero raises `ValueError` unless it is given that.

        level: a `Level` to play it on, or the path of one, which is read as the recorded one was.
            By default its own, which for a loaded replay is read from its file.
        game: a class or function that makes the game to play it on, as `check_game` takes.
        hero: a function that makes its hero under the stock rules, as `check` takes.
        """
        recording, played = self._recording, self._start(level, game, hero)
        world, is_stock = played.world, isinstance(played, Game)
        recorded = {point.tick: point for point in recording.checkpoints}
        inputs = self._each_input()
        path, respawns = [played.focus.center], list[int]()
        matched, parting = 0, None
        for tick in range(self.ticks + 1):
            if tick:
                if is_stock:
                    played.tick(next(inputs))
                elif played.outcome == "playing":  # as in the window
                    played.tick(next(inputs))
                    require_whole(played, world)
                path.append(played.focus.center)
                if played._has_respawned if is_stock else math.dist(*path[-2:]) > LEAP * world.tile_size[1]:
                    respawns.append(tick)
            if parting is None and tick in recorded:
                now = checkpoint(played, tick)
                if recording.made_by != VERSION:  # its checksums are of another kind
                    now = now._replace(checksum=recorded[tick].checksum)
                if now == recorded[tick]:
                    matched = tick
                else:
                    parting = recorded[tick], now
        end = checkpoint(played, self.ticks)
        changed = fingerprint_of(played) != recording.fingerprint
        lines = [ending(end, recording), *comparison(recording, changed, matched, parting)]
        diverged_at = None if parting is None else parting[0].tick
        words = "\n".join(lines)
        return Playback(
            end.won, end.coins, end.deaths, diverged_at, changed, tuple(path), words, tuple(respawns)
        )

    def _start(self, level: object, game: MakeGame | None, hero: OwnHero | None) -> Any:
        if game is not None:
            if level is not None or hero is not None:
                raise ValueError(
                    "a game makes its own level and hero; leave those out, or leave out the game"
                )
            return new_game(game)
        self._require_no_code(has_hero=hero is not None)
        if hero is not None and not callable(hero):
            raise TypeError(
                f"hero must be a function that takes a body and returns a Platformer, not {hero!r}"
            )
        return Game(self._find_level(level), self._recording.settings, hero)

    def _require_no_code(self, has_hero: bool = False) -> None:
        if self._recording.needs == "game":
            raise ValueError(
                "this replay is of a game of your own; name it, as in --game cavern.py:Cavern "
                "or replay.run(game=Cavern)"
            )
        if self._recording.needs == "hero" and not has_hero:
            raise ValueError(
                "this replay is of a hero of your own; give the function that makes it, "
                "as in replay.run(hero=make_hero)"
            )

    def _each_input(self) -> Iterator[Input]:
        return chain.from_iterable(repeat(held, ticks) for ticks, held in self._recording.runs)

    def _find_level(self, given: object) -> Level:
        layers = self._recording.layer_paths
        if isinstance(given, (str, os.PathLike)) and layers:
            folder = os.path.dirname(given)  # the other layers are taken to have moved with the first
            given = [given, *(os.path.join(folder, os.path.basename(it)) for it in layers[1:])]
        if isinstance(given, (str, os.PathLike, list)):
            return load(given, **self._recording.load_options)
        if given is not None:
            return as_level(given)
        if self._level is not None:
            return self._level
        path = self._recording.level_path
        remedy = "name it, as in --level-file cave.tmx or replay.run(level)"
        if path is None:
            raise ValueError(f"the replay's level came from no file; {remedy}")
        if not os.path.exists(path):
            raise ValueError(f"the replay's level is not at {plain(path)}; put it back, or {remedy}")
        return load(list(layers) or path, **self._recording.load_options)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Replay) and other._recording == self._recording

    def __hash__(self) -> int:
        return hash(self._recording.checkpoints)

    def __repr__(self) -> str:
        return f"<Replay of {self.ticks} ticks>"


def record(level: Level, settings: Settings, inputs: Iterable[Input]) -> Replay:
    """Play these inputs in a new game under the stock rules."""
    game = Game(level, settings)
    recorder = Recorder(game)
    for held in inputs:
        game.tick(held)
        recorder.note(held)
    return Replay(recorder.recording(), level)
