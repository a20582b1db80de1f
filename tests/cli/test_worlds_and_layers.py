"""`--rooms`, `--layer` and `--watch`, and the doubts that `play` repeats."""

import json
from pathlib import Path

import pytest
from support.map_files import tiled_map, tiles, write
from support.world_files import ldtk_room, ldtk_world

from surefoot.cli import main

LAYERS = ["--layer", "a_ground.csv", "--layer", "a_player.csv", "--role", "2=goal"]


@pytest.fixture(autouse=True)
def levels(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    ldtk_world(tmp_path, ldtk_room("West", 0, 0, "P... ####"), ldtk_room("East", 64, 0, "...G ####"))
    Path("a_ground.csv").write_text("0,0,0\n1,1,1\n")
    Path("a_player.csv").write_text("1,0,2\n0,0,0\n")


@pytest.mark.parametrize("flags", [["all.ldtk", "--rooms"], LAYERS, LAYERS[1:]])
def test_every_command_reads_them(flags, capsys):
    assert main(["info", "--json", *flags]) == 0
    assert len(json.loads(capsys.readouterr().out)["layers"]) == 2
    assert main(["check", *flags, "--save-replay", "run.json"]) == 0
    assert main(["replay", "run.json", "--headless"]) == 0
    pytest.importorskip("pygame")
    assert main(["render", *flags, "-o", "a.png"]) == 0
    assert main(["play", *flags, "--watch", "--ticks", "5"]) == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("info", "name a LEVEL"),
        ("check", "name a LEVEL"),
        ("check a b --layer c", "--layer makes one level"),
        ("info --layer all.ldtk", "only CSV files"),
        ("play --watch --record run.json", "leave out --watch or --record"),
    ],
)
def test_a_mistake_is_named(words, message, capsys):
    assert main(words.split()) == 2
    assert message in capsys.readouterr().err


def test_play_repeats_a_doubtful_guess(capsys):
    pytest.importorskip("pygame")
    write(
        Path("odd.tmj"), tiled_map(tiles("aaa", "3...", "....", "...."), tiles("bbb", "....", "....", "1111"))
    )
    assert main(["play", "odd.tmj", "--ticks", "1"]) == 0
    assert "Note: layer 'bbb'" in capsys.readouterr().out


def test_info_lists_the_rooms_of_a_world(capsys):
    assert main(["info", "all.ldtk", "--rooms"]) == 0
    assert "'East', 64x32 px at (64, 0)" in capsys.readouterr().out
    assert main(["info", "all.ldtk", "--rooms", "--json"]) == 0
    assert [room["name"] for room in json.loads(capsys.readouterr().out)["rooms"]] == ["West", "East"]
