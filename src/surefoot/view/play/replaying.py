"""A game as it is recorded, and as it is played back."""

from collections.abc import Callable
from typing import Any, TypeVar

from surefoot.game.replays.paths import check_replay_path
from surefoot.game.replays.recording import Recorder
from surefoot.game.replays.replay import Replay
from surefoot.model.input import Input
from surefoot.model.level import Level
from surefoot.view.play.own import OwnScene
from surefoot.view.play.scene import Scene
from surefoot.view.play.stock import StockScene
from surefoot.view.play.window import run

THE_END = "    End of the replay"


class Recorded(Scene):
    """A mixin that records each tick. List it before a scene that keeps its game as `_game`."""

    _game: Any

    def __init__(self, *given: Any, **settings: Any) -> None:
        super().__init__(*given, **settings)
        self._recorder = Recorder(self._game)
        self._ticking = False  # left true if Ctrl-C or an error breaks off a tick

    def tick(self, held: Input) -> None:
        self._ticking = True
        super().tick(held)
        self._recorder.note(held)
        self._ticking = False

    def replay(self) -> Replay:
        return Replay(self._recorder.recording(whole=not self._ticking), self.world.level)


class RecordedScene(Recorded, StockScene):
    pass


class RecordedOwnScene(Recorded, OwnScene):
    pass


class ReplayedScene(StockScene):
    hint = "Replay"

    def __init__(self, level: Level, replay: Replay) -> None:
        super().__init__(level, **replay.settings)
        self._inputs = replay._each_input()

    def tick(self, held: Input) -> None:
        recorded = next(self._inputs, None)
        if recorded is None:
            self._update_status()
            self.status += THE_END
            self._game.safe_ticks = 0  # or it could stop in mid-blink, with the hero unseen
        else:
            super().tick(recorded)


class ReplayedOwnScene(OwnScene):
    def __init__(self, game: Any, replay: Replay) -> None:
        super().__init__(game)
        self._inputs = replay._each_input()
        self.hint = ReplayedScene.hint

    def tick(self, held: Input) -> None:
        recorded = next(self._inputs, None)
        if recorded is None:
            self.status = self.status.removesuffix(THE_END) + THE_END
        else:
            super().tick(recorded)
            self.hint = ReplayedScene.hint


R = TypeVar("R", bound=Recorded)


def run_recorded(make_scene: Callable[[], R], level_path: str | None, path: str, window: dict[str, Any]) -> R:
    """Play, and save the last attempt, even if Ctrl-C or an error ends it."""
    check_replay_path(path, level_path)
    attempts: list[R] = []

    def attempt() -> R:
        attempts[:] = [make_scene()]
        return attempts[-1]

    try:
        scene = run(attempt, **window)
    except BaseException:
        if attempts and attempts[-1]._recorder.ticks:
            attempts[-1].replay().save(path)
        raise
    scene.replay().save(path)
    return scene
