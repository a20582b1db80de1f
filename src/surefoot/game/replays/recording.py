"""What a replay holds, and the recorder that makes it."""

from dataclasses import dataclass, replace
from typing import Any, Final, NamedTuple

from surefoot.game.replays.fingerprint import fingerprint
from surefoot.game.stock.rules import Game
from surefoot.game.stock.settings import Settings
from surefoot.model.input import Input
from surefoot.model.level import Level
from surefoot.model.roles import ASKED_FOR_ROLES
from surefoot.model.tile import Tile, is_zone
from surefoot.version import VERSION

FORMAT: Final = "surefoot-replay"  # what marks a file as one
MOST_BYTES: Final = 1 << 27  # in such a file
CHECKPOINT_TICKS: Final = 30


class Checkpoint(NamedTuple):
    """A game after `tick` ticks. `x` and `y` are the hero's feet."""

    tick: int
    checksum: str
    x: float
    y: float
    coins: int
    deaths: int
    won: bool


@dataclass(frozen=True)
class Recording:
    made_by: str  # Surefoot's version
    level_path: str | None  # absolute
    load_options: dict[str, Any]
    fingerprint: str
    settings: Settings
    runs: tuple[tuple[int, Input], ...]  # for how many ticks each input is held
    checkpoints: tuple[Checkpoint, ...]  # the last is at the last tick
    version: int = 1  # of the file format: the oldest whose readers can play it
    # If the level came from a list of files, their absolute paths. The first is `level_path`.
    layer_paths: tuple[str, ...] = ()
    needs: str = ""  # "hero" or "game", if it cannot be played without that code of the user's

    @property
    def has_action(self) -> bool:
        """The stock rules give that button only to abilities."""
        return bool(self.needs or self.settings.abilities)


def version_for(level: Level, settings: Settings) -> int:
    """2 for another hero, gravity or goal; for rooms, layers or traced shapes; or for zones, crates or saws."""
    if not settings.is_stock or level._rooms or level._layer_paths or "shapes" in level._load_options:
        return 2
    needs = [*level._load_options.get("roles", {}).values()]
    needs += [kind.tile for layer in level.layers for kind in layer.cells._palette if kind is not None]
    needs += [thing._tile if thing._outlines else thing.role for thing in level.objects]
    return 2 if any(is_zone(it) if isinstance(it, Tile) else it in ASKED_FOR_ROLES for it in needs) else 1


def checkpoint(game: Any, tick: int) -> Checkpoint:
    """A game of the user's may count `coins` and `deaths` too."""
    x, y = game.focus.feet
    coins, deaths = (it if type(it := getattr(game, name, 0)) is int else 0 for name in ("coins", "deaths"))
    return Checkpoint(tick, f"{game.world.checksum():016x}", x, y, coins, deaths, game.outcome == "won")


def fingerprint_of(game: Any) -> str:
    level = game.world.level
    return "" if level is None else fingerprint(level)


class Recorder:
    """Watches a game from its start: a stock `Game`, or any of the user's. Call `note` after each tick."""

    def __init__(self, game: Any) -> None:
        self._game = game
        self._blank = _blank_recording(game)
        self._runs: list[tuple[int, Input]] = []
        self._checkpoints = [checkpoint(game, 0)]
        self.ticks = 0

    def note(self, held: Input) -> None:
        held = Input(
            float(held.x), float(held.y), bool(held.jump), bool(held.action and self._blank.has_action)
        )
        if self._runs and self._runs[-1][1] == held:
            self._runs[-1] = self._runs[-1][0] + 1, held
        else:
            self._runs.append((1, held))
        self.ticks += 1
        if self.ticks % CHECKPOINT_TICKS == 0:
            self._checkpoints.append(checkpoint(self._game, self.ticks))

    def recording(self, whole: bool = True) -> Recording:
        """If it is not `whole`, it ends at the last checkpoint: for a game that broke off inside a tick."""
        checkpoints = self._checkpoints
        if whole and checkpoints[-1].tick != self.ticks:
            checkpoints = [*checkpoints, checkpoint(self._game, self.ticks)]
        runs, left = [], checkpoints[-1].tick
        for ticks, held in self._runs:
            if left > 0:
                runs.append((min(ticks, left), held))
                left -= ticks
        return replace(self._blank, runs=tuple(runs), checkpoints=tuple(checkpoints))


def _blank_recording(game: Any) -> Recording:
    if not isinstance(game, Game):
        return Recording(VERSION, None, {}, fingerprint_of(game), Settings(), (), (), 2, needs="game")
    level, needs = game.level, "hero" if game.has_own_hero else ""
    version = 2 if needs else version_for(level, game.settings)
    where = level._path, level._load_options
    return Recording(
        VERSION, *where, fingerprint(level), game.settings, (), (), version, level._layer_paths, needs
    )
