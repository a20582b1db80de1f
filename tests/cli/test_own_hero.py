"""`play --hero`, `--ability` and `--gravity`, and the replays that keep them."""

import json
from pathlib import Path

import pytest

import surefoot as sf
from surefoot.cli import main
from surefoot.game.replays.replay import record
from surefoot.game.stock.settings import Settings

GAP = "...............\n.P............G\n###.......#####\n"


@pytest.fixture(autouse=True)
def level(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    Path("gap.txt").write_text(GAP)


def played(*flags):
    pytest.importorskip("pygame")
    assert main(["play", "gap.txt", "--ticks", "5", "--record", "run.json", *flags]) == 0
    assert main(["replay", "run.json", "--ticks", "5"]) == 0
    return json.loads(Path("run.json").read_text())


def test_the_flags_are_kept_however_they_are_spelt():
    saved = played(
        *("--ability", "Dash,ledge-grab", "--ability", "LedgeGrab", "--gravity", "600"),
        *("--hero", "Wall-Jump = YES", "--hero", "dash.distance=64", "--hero", "max_fall=300"),
    )
    assert (saved["version"], saved["inputs"]) == (2, [[5, 0, 0, False, False]])
    assert {name: saved["settings"][name] for name in ("hero", "abilities", "gravity")} == {
        "hero": {"dash.distance": 64, "max_fall": 300, "wall_jump": True},
        "abilities": ["dash", "ledge_grab"],
        "gravity": 600,
    }
    from surefoot import view

    scene = view.StockScene(sf.load("gap.txt"), **sf.Replay.load("run.json").settings)
    hero = scene.focus.mover
    assert (scene.world.gravity, hero.body.max_fall, hero.wall_jump) == (600, 300, True)
    assert hero.abilities[0].distance == 64 and "X: dash" in scene.hint


def test_a_replay_that_needs_nothing_new_is_version_1():
    saved = played("--hero", "run_speed=90")
    assert (saved["version"], saved["inputs"]) == (1, [[5, 0, 0, False]])
    assert saved["settings"] == {
        "size": None,
        "run_speed": 90,
        "jump_height": None,
        "spawn": None,
        "enemies": True,
    }


def test_the_action_button_is_replayed():
    inputs = [sf.Input(x=1, jump=14 < tick < 40, action=tick == 40) for tick in range(130)]
    record(sf.load("gap.txt"), Settings(abilities=["dash"]), inputs).save("run.json")
    replay = sf.Replay.load("run.json")
    assert replay.inputs == inputs and replay.run().won and replay.run().diverged_at is None
    assert not record(sf.load("gap.txt"), Settings(), inputs).run().won


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--ability fly", "use one of: crouch, dash"),
        ("--hero speed=1", "use one of: run_speed"),
        ("--hero dash.time=1", "add --ability dash"),
        ("--ability dash --hero dash.charged=1", "use one of: distance, time"),
        ("--hero air_jumps=many", "air_jumps must be a number"),
        ("--hero air_jumps=true", "air_jumps must be a number"),
        ("--hero wall_jump=2", "true or false"),
        ("--hero jump_cut=2", "from 0 to 1"),
        ("--hero acceleration=1e300", "at most"),
        ("--hero fall_gravity=nan", "finite"),
        ("--hero run_speed=1 --run-speed 2", "given twice"),
    ],
)
def test_a_mistake_is_named(flags, words, capsys):
    assert main(["play", "gap.txt", "--ticks", "1", *flags.split()]) == 2
    assert words in capsys.readouterr().err


@pytest.mark.parametrize(
    "damage",
    [{"hero": []}, {"hero": {"body": 1}}, {"abilities": "dash"}, {"abilities": [[]]}, {"gravity": "x"}],
)
def test_damaged_settings_are_refused_on_loading(damage):
    record(sf.load("gap.txt"), Settings(abilities=["dash"]), [sf.Input()]).save("run.json")
    fields = json.loads(Path("run.json").read_text())
    Path("run.json").write_text(json.dumps(fields | {"settings": fields["settings"] | damage}))
    with pytest.raises(ValueError, match="damaged"):
        sf.Replay.load("run.json")
