"""A file's name is printed as plain text, whatever it holds."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

import surefoot as sf
from surefoot.cli import batch, main

# Each name, and how it is shown.
ORDINARY = {name: name for name in ("my cave", "пещера", "洞窟", "गुफ़ा", "مغارة", "cafe\u0301")}
ORDINARY |= {name: name for name in ("نقشه\u200cگل", "洞\u3000窟", "a\xa0b")}
ODD = {"a\x9b2Jb": r"a\x9b2Jb", "a\u202eb": r"a\u202eb"}
if os.name != "nt":
    ODD |= {"a\x1b[2Jb": r"a\x1b[2Jb", "a\nb\rc": r"a\nb\rc"}
if sys.platform == "linux":
    ODD |= {os.fsdecode(b"a\xffb"): r"a\udcffb"}
NAMES = ORDINARY | ODD

# Each command, with @ for the name, and its exit status.
COMMANDS = {
    "check @.txt --save-replay @.new.json --image @.png": 0,
    "check @.txt @.tmx -j 1": 2,
    "check @.txt --image @/a.png": 2,
    "render @.txt -o @.png": 0,
    "render @.txt -o a.png --role #=empty": 0,
    "render @.txt -o @.jpg": 2,
    "replay @.json --headless": 0,
    "replay @.txt": 2,
    "replay @.gone": 2,
    "play @.txt --role #=empty": 2,
    "play @.txt --record @.txt": 2,
    "demo bird --screenshot @/a.png": 2,
    "info @.tmx": 2,
    "info a.txt @.txt": 2,
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def make_level(name):
    Path(f"{name}.txt").write_text("PG\n##\n")
    return f"{name}.txt"


def status_of(argv):
    try:
        return main(argv)
    except SystemExit as stop:
        return stop.code


@pytest.mark.parametrize("name", NAMES, ids=ascii)
def test_every_command_prints_a_name_as_plain_text(name, capsys):
    sf.check(make_level(name)).replay.save(f"{name}.json")
    Path(f"{name}.tmx").write_text("<map")
    for command, status in COMMANDS.items():
        assert status_of([word.replace("@", name) for word in command.split()]) == status, command
        printed = "".join(capsys.readouterr())
        assert NAMES[name] in printed, command
        assert name in ORDINARY or name not in printed, command


@pytest.mark.parametrize("name", ODD, ids=ascii)
def test_json_holds_the_exact_name_and_an_error_gives_it_once(name, capsys):
    Path(name).write_text("<map")
    assert main(["check", name, "--json"]) == 2
    out, error = capsys.readouterr()
    assert out.isascii()
    assert json.loads(out)["level"] == name
    assert error.count(ODD[name]) == 1


@pytest.mark.parametrize("terminal", [True, False])
def test_the_line_of_progress_is_plain(terminal, monkeypatch, capsys):
    monkeypatch.setattr(batch, "QUIET_SECONDS", 0)
    monkeypatch.setattr(batch, "LOG_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    monkeypatch.setattr(shutil, "get_terminal_size", lambda: os.terminal_size((80, 24)))
    list(batch.each_result(lambda path, progress: progress(1, 1), ["a\x1b[2J"], 1))
    assert r"a\x1b[2J: searching" in capsys.readouterr().err


@pytest.mark.parametrize("name", NAMES, ids=ascii)
def test_the_window_title_is_plain(name, monkeypatch):
    titles = []

    def close():
        titles.append(pygame.display.get_caption()[0])
        return [pygame.event.Event(pygame.QUIT)]

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(pygame.event, "get", close)
    assert main(["play", make_level(name)]) == 0
    assert titles == [f"{NAMES[name]}.txt - Surefoot"]


def test_letters_that_the_console_lacks_are_spelled_out():
    result = subprocess.run(
        [sys.executable, "-m", "surefoot", "check", "-j", "1", make_level("é洞"), "é窟.txt"],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        encoding="cp1252",
    )
    assert result.stdout.startswith(r"é\u6d1e.txt: beatable")
    assert result.stderr.startswith(r"surefoot: é\u7a9f.txt: there is no such file")
