"""Every example runs to its end with no display, and the games can be played."""

import ast
import os
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
EXAMPLES = sorted((HERE.parents[1] / "examples").glob("*.py"))
HEADLESS = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "ARCADE_HEADLESS": "1"}
# What an example may need and a machine may lack, with the code that finds out.
OPTIONAL = {
    "arcade": "import arcade; arcade.Window(8, 8)",
    "gymnasium": "import gymnasium",
    "pygame": "import pygame",
}
# Examples that are no games, and are run as they are with these arguments.
ARGUMENTS = {"check_many": ["--count", "1"], "gymnasium_env": []}
# Keys to hold, as play_example.py reads them, and the window's title afterwards.
PLAYS = [
    ("pygame_sprites", ":5", "Coins left: 6"),
    ("pygame_sprites", "right:62", "Coins left: 4"),
    ("pygame_own_loop", "right:80", "Coins left: 2"),
    ("top_down", "right:90", "Coins left: 4"),
    ("dash", "right:45 right+space:20 right:90", "Coins left: 2"),
    ("dash", "right:45 right+space:15 right+x:5 right:45", "Coins left: 1"),
    ("arcade_game", "right:35", "Coins left: 2"),
]


def python(*arguments, folder):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, cwd=folder, env=os.environ | HEADLESS, capture_output=True, text=True, timeout=120
    )


def run(example, keys, folder):
    for node in ast.parse(example.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = (getattr(node, "module", None) or node.names[0].name).split(".")[0]
            if package in OPTIONAL and (probe := python("-c", OPTIONAL[package], folder=folder)).returncode:
                pytest.skip(f"{example.name} needs {package}: {probe.stderr.strip().splitlines()[-1]}")
    if example.stem in ARGUMENTS:
        result = python(example, *ARGUMENTS[example.stem], folder=folder)
    else:
        result = python(HERE / "play_example.py", example, keys, folder=folder)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_runs_to_its_end(example, tmp_path):
    assert run(example, "right+space:120 left+down:60 up+x:60", tmp_path).strip()


@pytest.mark.parametrize(("name", "keys", "title"), PLAYS)
def test_playing_a_game_collects_its_coins(name, keys, title, tmp_path):
    example = next(path for path in EXAMPLES if path.stem == name)
    assert run(example, keys, tmp_path).splitlines()[-1] == title
