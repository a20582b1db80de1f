import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support.map_files import SHARED_MAPS, needs_shared_maps

import surefoot as sf
from surefoot.cli import main


@pytest.fixture(autouse=True)
def cave(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cave.txt").write_text("P.o.G\n#####\n")


def in_new_process(*argv, prelude=""):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "PYGAME_HIDE_SUPPORT_PROMPT")
    env = {name: value for name, value in os.environ.items() if name not in unset}
    code = f"import sys, runpy\n{prelude}\nrunpy.run_module('surefoot', run_name='__main__')"
    return subprocess.run(
        [sys.executable, "-c", code, *argv], env=env, capture_output=True, text=True, timeout=60
    )


def without_pygame(*argv):
    return in_new_process(*argv, prelude="sys.modules['pygame'] = None")


def image_size(path):
    header = Path(path).read_bytes()[:24]
    assert header.startswith(b"\x89PNG")
    return int.from_bytes(header[16:20]), int.from_bytes(header[20:24])


def test_version_names_the_build():
    assert ("compiled" if sf.COMPILED else "pure Python") in without_pygame("--version").stdout


def test_info_needs_no_pygame():
    assert json.loads(without_pygame("info", "cave.txt", "--json").stdout)["size"] == [5, 2]


def test_play_without_pygame_says_what_to_install():
    result = without_pygame("play")
    assert result.returncode == 2
    assert result.stderr.endswith("pip install pygame-ce\n")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have a display whatever the environment")
def test_play_without_a_display_says_what_to_do():
    result = in_new_process("play")
    assert (result.returncode, result.stdout) == (2, "")
    assert "no display" in result.stderr


def test_play_runs_the_built_in_level(capsys):
    assert main(["play", "--ticks", "30", "--screenshot", "a.png", "--overlay"]) == 0
    assert "after 30 ticks" in capsys.readouterr().out
    assert image_size("a.png") == (1280, 720)


def test_hero_flags_reach_the_game(capsys):
    assert main(["play", "cave.txt", "--ticks", "30", "--spawn", "60,16", "--size", "40x10"]) == 0
    assert capsys.readouterr().out.startswith("Won after 1 tick.    Coins 1/1")


def test_roles_can_name_a_dash_or_an_equals_sign(capsys):
    Path("odd.txt").write_text("-=\n")
    argv = ["info", "odd.txt", "--json", "--role", "-=solid", "--role", "==spawn", "--tile-size", "8x10"]
    assert main(argv) == 0
    assert json.loads(capsys.readouterr().out)["spawn"] == [12, 10]


def test_render_draws_the_whole_level():
    assert main(["render", "cave.txt", "-o", "art.png"]) == 0
    assert main(["render", "cave.txt", "-o", "hit.png", "--collisions", "--scale", "2"]) == 0
    assert (image_size("art.png"), image_size("hit.png")) == ((80, 32), (160, 64))


def test_render_shrinks_a_very_large_level(capsys):
    Path("long.txt").write_text("#" * 4000)
    assert main(["render", "long.txt", "-o", "a.png"]) == 0
    assert image_size("a.png") == (16000, 4)
    assert "0.25" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        ("info nowhere.tmx", "nowhere.tmx"),
        ("play cave.txt --role #=empty", "--role"),
        ("play cave.txt --ticks 1 --screenshot no/such.png", "no folder"),
        ("render cave.txt -o cave.txt", ".png"),
        ("render cave.txt -o a.png --scale 1e6", "too large"),
        ("render cave.txt -o a.png --scale 1e308", "too large"),
    ],
)
def test_bad_input_exits_2_with_one_line(argv, cause, capsys):
    assert main(argv.split()) == 2
    error = capsys.readouterr().err
    assert cause in error
    assert error.count("\n") == 1
    assert Path("cave.txt").read_text() == "P.o.G\n#####\n"


@pytest.mark.parametrize(
    "flag", ["--role=solid", "--role=a=wall", "--size=0x5", "--spawn=1", "--ticks=-1", "--run-speed=nan"]
)
def test_bad_flags_exit_2(flag, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["play", flag])
    assert f"argument {flag.split('=')[0]}" in capsys.readouterr().err


@needs_shared_maps
@pytest.mark.parametrize(
    "argv",
    [
        "phaser-blog/post-2/assets/tilemaps/platformer.tmx",
        "tiny-platformer/level.json --role background=solid",
    ],
)
def test_real_levels_play(argv, capsys):
    path, *flags = argv.split()
    assert main(["play", str(SHARED_MAPS / path), *flags, "--ticks", "60"]) == 0
    report = capsys.readouterr().out
    assert "after 60 ticks" in report
    assert "Deaths" not in report
