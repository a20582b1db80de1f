"""What a replay holds, and the recorder that makes it."""

from dataclasses import dataclass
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
    layer_paths: tuple[
        str, ...
    ] = ()  # absolute, if the level came from a list of files; the first is `level_path`


def version_for(level: Level, settings: Settings) -> int:
    """2 for another hero or gravity; for rooms, layers or traced shapes; or for a zone, crate or moving hazard."""
    if not settings.is_stock or level._rooms or level._layer_paths or "shapes" in level._load_options:
        return 2
    needs = [*level._load_options.get("roles", {}).values()]
    needs += [kind.tile for layer in level.layers for kind in layer.cells._palette if kind is not None]
    needs += [thing._tile if thing._outlines else thing.role for thing in level.objects]
    return 2 if any(is_zone(it) if isinstance(it, Tile) else it in ASKED_FOR_ROLES for it in needs) else 1


def checkpoint(game: Game) -> Checkpoint:
    world, (x, y) = game.world, game.hero.body.feet
    return Checkpoint(world.tick, f"{world.checksum():016x}", x, y, game.coins, game.deaths, game.won)


class Recorder:
    """Watches a game from its start. Call `note` after each tick."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._runs: list[tuple[int, Input]] = []
        self._checkpoints = [checkpoint(game)]

    def note(self, held: Input) -> None:
        action = bool(held.action and self._game.settings.abilities)
        held = Input(float(held.x), float(held.y), bool(held.jump), action)
        if self._runs and self._runs[-1][1] == held:
            self._runs[-1] = self._runs[-1][0] + 1, held
        else:
            self._runs.append((1, held))
        if self._game.world.tick % CHECKPOINT_TICKS == 0:
            self._checkpoints.append(checkpoint(self._game))

    def recording(self, whole: bool = True) -> Recording:
        """If it is not `whole`, it ends at the last checkpoint: for a game that broke off inside a tick."""
        game, level = self._game, self._game.level
        checkpoints = self._checkpoints
        if whole and checkpoints[-1].tick != game.world.tick:
            checkpoints = [*checkpoints, checkpoint(game)]
        runs, left = [], checkpoints[-1].tick
        for ticks, held in self._runs:
            if left > 0:
                runs.append((min(ticks, left), held))
                left -= ticks
        return Recording(
            VERSION,
            level._path,
            level._load_options,
            fingerprint(level),
            game.settings,
            tuple(runs),
            tuple(checkpoints),
            version_for(level, game.settings),
            level._layer_paths,
        )
