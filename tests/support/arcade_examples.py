"""Plays the examples that are installed with Arcade, on its engines or on ours. It needs a display."""

import contextlib
import gc
import io
import random
import re
import runpy
import time
from dataclasses import dataclass, field
from pathlib import Path
from unittest import mock

import pyglet

pyglet.options.audio = ("silent",)

import arcade  # noqa: E402

import surefoot.arcade  # noqa: E402

ENGINES = ["PhysicsEnginePlatformer", "PhysicsEngineSimple"]
THEIRS, OURS = arcade.physics_engines, surefoot.arcade
# The keys to hold, and for how many frames: 300 in all. These were written down before any was played. To keep the
# figures fair, never change or drop one for its score.
PLAIN_SCRIPTS = {
    "Right with jumps, then left": "right:50 right+up:10 " * 3 + "left:120",
    "Right": "right:300",
    "Left": "left:300",
    "Right, then left": "right:150 left:150",
    "Right, jumping each second": "right+up:5 right:55 " * 5,
    "Right, then left, jumping": "right:40 right+up:10 " * 4 + "left:40 left+up:10 " * 2,
    "Up, right, down, left": "up:75 right:75 down:75 left:75",
    "Right, up, left, down": "right:75 up:75 left:75 down:75",
    "Twice round, then rest": "up:30 right:30 down:30 left:30 " * 2 + ":60",
    "Right, a jump, left, rest": "right:100 right+up:20 right:60 left:60 :60",
    "Wait, right, up, left": ":30 right:90 up:30 left:90 :60",
    "Diagonals": "right+up:100 right+down:100 left+up:100",
}
SCRIPT = PLAIN_SCRIPTS["Right with jumps, then left"]


@dataclass
class Play:
    path: list = field(default_factory=list)  # the player's position after each `update`
    seconds: float = 0.0  # of CPU in `update`
    walls: int = 0


def examples():
    """Each one's file, by name."""
    files = sorted(Path(arcade.__file__).parent.glob("examples/**/*.py"))
    uses_an_engine = re.compile(rf"arcade\.({'|'.join(ENGINES)})\(")
    return {file.stem: file for file in files if uses_an_engine.search(file.read_text(encoding="utf-8"))}


def random_script(seed):
    rng = random.Random(seed)
    keys = ["right", "right", "right+up", "right+up", "left", "left+up", "up", "down", "right+down", ""]
    return " ".join(f"{rng.choice(keys)}:{frames}" for frames in rng.sample([10, 20, 30, 40, 50] * 2, 10))


def play(file, engines, script=SCRIPT):
    """Run an example as a program, with the engines of that module in place of Arcade's."""
    result = Play()
    changes = {name: _watched(getattr(engines, name), result) for name in ENGINES}
    random.seed(1)
    with (
        mock.patch.multiple(arcade, run=lambda *_, **__: _drive(script), **changes),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        gc.disable()  # the largest example takes twice as long to start with it, and it would blur the times
        try:
            runpy.run_path(str(file), run_name="__main__")
        finally:
            gc.freeze()  # closing a window collects, and pyglet still holds all the earlier games
            arcade.close_window()
            gc.enable()
    return result


def _watched(engine, result):
    class Watched(engine):
        def update(self):
            start = time.thread_time()
            hits = super().update()
            result.seconds += time.thread_time() - start
            result.path.append(tuple(self.player_sprite.position))
            result.walls = sum(map(len, [*self.walls, *getattr(self, "platforms", [])]))
            return hits

    return Watched


def _drive(script):
    window, held = arcade.get_window(), set()
    if type(window.current_view).__name__ == "MainMenu":
        window.current_view.on_mouse_press(0, 0, arcade.MOUSE_BUTTON_LEFT, 0)
    for word in script.split():
        names, frames = word.split(":")
        keys = {getattr(arcade.key, name.upper()) for name in names.split("+") if name}
        for key in sorted(held - keys):
            _send(window, "on_key_release", key, 0)
        for key in sorted(keys - held):
            _send(window, "on_key_press", key, 0)
        held = keys
        for _ in range(int(frames)):
            _send(window, "on_update", 1 / 60)


def _send(window, event, *arguments):
    getattr(window.current_view or window, event)(*arguments)
