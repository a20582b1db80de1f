"""The stock game as it is recorded, and as it is played back."""

from typing import Any

from surefoot.game.replays.paths import check_replay_path
from surefoot.game.replays.recording import Recorder
from surefoot.game.replays.replay import Replay
from surefoot.model.input import Input
from surefoot.model.level import Level
from surefoot.view.play.stock import StockScene
from surefoot.view.play.window import run


class RecordedScene(StockScene):
    def __init__(self, level: Level, **settings: Any) -> None:
        super().__init__(level, **settings)
        self._recorder = Recorder(self._game)
        self._ticking = False  # left true if Ctrl-C or an error breaks off a tick

    def tick(self, held: Input) -> None:
        self._ticking = True
        super().tick(held)
        self._recorder.note(held)
        self._ticking = False

    def replay(self) -> Replay:
        return Replay(self._recorder.recording(whole=not self._ticking), self._game.level)


class ReplayedScene(StockScene):
    hint = "Replay"

    def __init__(self, level: Level, replay: Replay) -> None:
        super().__init__(level, **replay.settings)
        self._inputs = replay._each_input()

    def tick(self, held: Input) -> None:
        recorded = next(self._inputs, None)
        if recorded is None:
            self._update_status()
            self.status += "    End of the replay"
            self._game.safe_ticks = 0  # or it could stop in mid-blink, with the hero unseen
        else:
            super().tick(recorded)


def run_recorded(level: Level, settings: dict[str, Any], path: str, window: dict[str, Any]) -> StockScene:
    """Play, and save the last attempt, even if Ctrl-C or an error ends it."""
    check_replay_path(path, level._path)
    attempts: list[RecordedScene] = []

    def attempt() -> RecordedScene:
        attempts[:] = [RecordedScene(level, **settings)]
        return attempts[-1]

    try:
        scene = run(attempt, **window)
    except BaseException:
        if attempts and attempts[-1].world.tick:
            attempts[-1].replay().save(path)
        raise
    scene.replay().save(path)
    return scene
