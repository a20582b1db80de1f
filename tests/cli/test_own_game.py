"""`--game`, and the flags of `check` for another hero, a goal, traps and suggestions."""

import json
import sys
from pathlib import Path

import pygame
import pytest
from support.checks import compiled_only

import surefoot as sf
from surefoot.cli import main

GAME = """
import surefoot as sf
from surefoot import view
from cavern_rows import ROWS

class Cavern(view.Scene):
    def __init__(self):
        level = sf.from_text(ROWS)
        self.world = sf.World(level, edges="solid")
        self.focus = self.world.spawn(level.spawn, 12, 14)
        self.hero = sf.Platformer(self.focus, jump_height=18)

    def tick(self, held):
        self.hero.control(held.x, held.y, held.jump)
        if any(contact.tag == "goal" for contact in self.world.step()):
            print("hooray")
            self.outcome = "won"

class Bare:
    __init__, tick, outcome = Cavern.__init__, Cavern.tick, "playing"

class Faulty(Cavern):
    def tick(self, held):
        int("one")

class Misused(Cavern):
    def tick(self, held):
        self.hero.control(held)

class Quitter(Cavern):
    def tick(self, held):
        raise SystemExit(0)

view.run(Cavern)
raise AssertionError("the import should have stopped")
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("my game").mkdir()
    Path("my game/cavern.py").write_text(GAME)
    Path("my game/cavern_rows.py").write_text('ROWS = ["#####", "P...G", "##.##", "##.##", "#####"]')
    Path("broken.py").write_text("def game(:\n")
    Path("pit.txt").write_text("#####\nP...G\n##.##\n##.##\n#####\n")
    Path("step.txt").write_text("..G\n..#\nP.#\n###\n")
    yield
    for name in ("cavern", "cavern_rows", "broken"):
        sys.modules.pop(name, None)


@pytest.mark.parametrize("name", ["Cavern", pytest.param("Bare", marks=compiled_only)])
def test_a_game_is_checked_replayed_played_and_recorded(name, capsys):
    game = ["--game", f"my game/cavern.py:{name}"]
    assert main(["check", *game, "--json", "--traps", "--save-replay", "run.json", "--image", "a.png"]) == 1
    line = json.loads(capsys.readouterr().out)
    assert (line["verdict"], line["traps"][0]["cells"]) == ("beatable", [[2, 3]])
    trapped, reached = (pygame.image.load("a.png").get_at((40, y)) for y in (56, 40))
    assert trapped.r > trapped.g + 80 and reached.g > reached.r
    assert main(["replay", "run.json", "--headless", "--screenshot", "end.png", *game]) == 0
    assert main(["replay", "run.trap1.json", "--headless", *game]) == 0
    assert main(["replay", "run.json", "--headless"]) == 2
    printed = capsys.readouterr()
    assert "Won in" in printed.out and "Did not win" in printed.out and "--game" in printed.err
    assert main(["play", *game, "--ticks", "5"]) == 0
    assert main(["play", *game, "--ticks", "40", "--record", "mine.json"]) == 0
    assert main(["replay", "mine.json", "--headless", *game]) == 0


@pytest.mark.parametrize("command", [["check"], ["play", "--ticks", "1"]])
@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("my game/cavern.py:Faulty", 'int("one")'),
        ("my game/cavern.py:Misused", "self.hero.control(held)"),
        ("broken.py:game", "SyntaxError"),
    ],
)
def test_an_error_in_the_game_is_shown_as_its_own(command, game, words, capsys):
    assert main([*command, "--game", game]) == 2
    printed = capsys.readouterr().err
    assert "its own code" in printed and words in printed and "check_game.py" not in printed


@pytest.mark.parametrize(
    ("argv", "words"),
    [
        (["--game", "my game/cavern.py"], "FILE.py:NAME"),
        (["--game", "absent.py:Cavern"], "no such file"),
        (["--game", "my game/cavern.py:Cave"], "try Cavern"),
        (["--game", "my game/cavern.py:Quitter"], "SystemExit"),
        (["--game", "my game/cavern.py:Cavern", "pit.txt", "--gravity", "0"], "leave out LEVEL, --gravity"),
        (["--game", "my game/cavern.py:Cavern", "--save-replay", "broken.py"], "a program"),
        (["pit.txt", "--hero", "wall_jumps=true"], "wall_jump,"),
    ],
)
def test_bad_input_is_named(argv, words, capsys):
    assert main(["check", *argv]) == 2
    assert words in capsys.readouterr().err


@pytest.mark.parametrize(
    ("argv", "status", "words"),
    [
        (["pit.txt"], 0, "beatable"),
        (["pit.txt", "--traps"], 1, "Trap 1"),
        (["pit.txt", "step.txt", "--traps", "--jobs", "1"], 1, "1 with traps, 1 no_route"),
        (["step.txt", "--traps", "--hero", "air_jumps=1", "--resolution", "16"], 0, "No trap"),
        (["step.txt", "--suggest"], 1, "--jump-height 32"),
        (["step.txt", "--goal", "24,48"], 0, "beatable"),
        (["step.txt", "--goal", "-8,0,4,4"], 1, "nearest"),
        (["step.txt", "--goal", "LEFT"], 0, "beatable"),
    ],
)
def test_statuses(argv, status, words, capsys):
    assert main(["check", *argv, "--jump-height", "18"]) == status
    assert words in capsys.readouterr().out


def test_a_replay_keeps_the_hero_the_gravity_and_the_enemies():
    flags = ["--jump-height", "18", "--ability", "dash", "--gravity", "800", "--enemies", "--goal", "40,8"]
    assert main(["check", "step.txt", *flags, "--save-replay", "run.json"]) == 0
    settings = sf.Replay.load("run.json").settings
    assert (settings["abilities"], settings["gravity"], settings["enemies"]) == (["dash"], 800, True)
    assert main(["replay", "run.json", "--headless", "--screenshot", "end.png"]) == 0
