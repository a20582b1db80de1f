import json
import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

import surefoot as sf
from surefoot.cli import check, main
from surefoot.view import Camera, Input, Pen, StockScene
from surefoot.view.play import replaying
from surefoot.view.tools import route

ENDLESS = ["--resolution", "0.01", "--time-limit", "600"]


@pytest.fixture(autouse=True)
def levels(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("good.txt").write_text("########\nPo..G#.o\n########\n")
    Path("shut.txt").write_text("#####\nP.#.G\n#####\n")
    Path("open.txt").write_text("P" + "." * 60 + "#G#\n" + "#" * 30 + "." * 31 + "###\n")
    Path("bad.tmx").write_text("<map")


@pytest.mark.parametrize(
    ("argv", "status", "words"),
    [
        (["good.txt"], 0, "good.txt: beatable"),
        (["shut.txt"], 1, "resolution of 8 px"),
        (["shut.txt", "--spawn", "56,32"], 0, "beatable"),
        (["good.txt", "--role", "o=hazard"], 1, "no_route"),
        (["good.txt", "--run-speed", "0"], 1, "no_route"),
        (["open.txt", "--time-limit", "0"], 3, "--time-limit"),
        (["open.txt", "--memory-limit", "0.01"], 3, "--memory-limit"),
        (["bad.tmx"], 2, "bad.tmx"),
        (["good.txt", "--role", "P=empty"], 0, "marks no spawn"),
        (["good.txt", "--resolution", "1e-9"], 2, "good.txt: resolution must be"),
        (["good.txt", "--save-replay", "good.txt"], 2, "another name"),
        (["good.txt", "--resolution", "1e308"], 2, "resolution must be"),
        (["good.txt", "--jump-height", "1e308"], 2, "jump_height must be"),
        (["--save-replay", "shut.txt", "good.txt"], 2, "looks like a level"),
        (["good.txt", "--save-replay", "a.png", "--image", "a.png"], 2, "different names"),
        (["good.txt", "--image", "."], 2, "is a folder"),
        (["good.txt", "--image", "nowhere/a.png"], 2, "no folder"),
        (["good.txt", "shut.txt", "--image", "a.png"], 2, "{name}"),
    ],
)
def test_statuses(argv, status, words, capsys):
    assert main(["check", *argv]) == status
    printed = capsys.readouterr()
    assert words in (printed.err if status == 2 else printed.out)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_one_bad_file_does_not_stop_the_rest(jobs, capsys):
    names = ["bad.tmx", "good.txt", "absent.txt", "shut.txt"]
    assert main(["check", *names, "--json", "--jobs", jobs, "--save-replay", "{name}.json"]) == 2
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["level"] for line in lines] == names
    assert [line["verdict"] for line in lines] == [None, "beatable", None, "no_route"]
    assert lines[1]["unreached"] == [{"column": 7, "row": 1, "rect": [112, 16, 16, 16]}]
    assert [path.name for path in Path().glob("*.json")] == ["good.json"]


def test_workers_can_be_spawned_afresh_as_on_windows_and_macos(monkeypatch, capsys):
    context = multiprocessing.get_context("spawn")
    monkeypatch.setattr(multiprocessing, "get_context", lambda: context)
    assert main(["check", "good.txt", "shut.txt", "--jobs", "2"]) == 1
    assert "1 beatable, 1 no_route" in capsys.readouterr().out


def test_the_image_shows_the_route_the_area_and_the_missed_coins():
    assert main(["check", "good.txt", "--image", "a.png"]) == 0
    image = pygame.image.load("a.png")

    def colors(column):
        return [image.get_at((16 * column + x, y)) for x in range(16) for y in range(16, 32)]

    assert pygame.Color(route.ROUTE) in colors(2)
    assert pygame.Color(route.MISSED) in colors(7)
    assert pygame.Color(route.MISSED) not in colors(1)
    assert image.get_at((40, 17)).g > image.get_at((100, 17)).g + 40


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_progress_is_shown_and_ctrl_c_stops_cleanly(jobs):
    code = (
        "import signal, sys; from surefoot.cli import batch, main; batch.LOG_SECONDS = 0\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler); sys.exit(main())"
    )
    argv = [sys.executable, "-c", code, "check", "open.txt", "open.txt", "--jobs", jobs, *ENDLESS]
    with subprocess.Popen(argv, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        first = process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        rest = process.stderr.read()  # ends only when the workers have gone too
    assert "open.txt: searching" in first
    assert process.returncode == 130
    assert "interrupted" in rest
    assert "Traceback" not in rest


def test_a_route_replays_until_the_level_changes(capsys):
    assert main(["check", "good.txt", "--save-replay", "run.json"]) == 0
    assert main(["replay", "run.json", "--headless", "--screenshot", "end.png"]) == 0
    assert "Reached the goal" in capsys.readouterr().out
    assert Path("end.png").exists()
    assert main(["replay", "run.json", "--headless", "--level-file", "shut.txt"]) == 1
    assert "diverged" in capsys.readouterr().out
    Path("good.txt").unlink()
    assert main(["replay", "run.json", "--headless"]) == 2
    assert "--level-file" in capsys.readouterr().err
    assert main(["replay", "shut.txt", "--headless"]) == 2
    assert "not a replay" in capsys.readouterr().err


def test_play_records_the_built_in_level_by_name():
    assert main(["play", "--record", "run.json", "--ticks", "45", "--jump-height", "60"]) == 0
    assert json.loads(Path("run.json").read_text())["level"]["built_in"]
    replay = sf.Replay.load("run.json")
    assert (replay.ticks, replay.settings["jump_height"], replay.settings["enemies"]) == (45, 60, True)
    assert main(["replay", "run.json", "--ticks", "60"]) == 0


def test_what_is_played_is_what_is_shown_again():
    level = sf.from_text(["P..E..o.G", "#########"])
    played = replaying.RecordedScene(level)
    for tick in range(70):
        played.tick(Input(x=0.7 + tick / 777, jump=tick % 30 < 9))
    shown = replaying.ReplayedScene(level, played.replay())
    for _ in range(80):
        shown.tick(Input(x=-1))
    assert shown.world.checksum() == played.world.checksum()


def test_ctrl_c_in_the_middle_of_a_tick_keeps_the_recording(monkeypatch):
    def interrupt(scene):
        if scene.world.tick == 70:
            raise KeyboardInterrupt

    monkeypatch.setattr(replaying.RecordedScene, "_update_status", interrupt)
    assert main(["play", "good.txt", "--record", "run.json", "--ticks", "100"]) == 130
    assert sf.Replay.load("run.json").ticks == 60
    assert main(["replay", "run.json", "--headless"]) == 0


def test_record_without_a_name_does_not_overwrite_the_level():
    before = Path("good.txt").read_text()
    assert main(["play", "--record", "good.txt", "--ticks", "1"]) == 2
    assert Path("good.txt").read_text() == before


def test_a_fault_in_one_check_does_not_stop_the_rest(monkeypatch, capsys):
    def faulty(level, **settings):
        return sf.check(level, **settings) if level.columns > 5 else 1 / 0

    monkeypatch.setattr(check, "check", faulty)
    assert main(["check", "shut.txt", "good.txt", "--jobs", "1"]) == 2
    printed = capsys.readouterr()
    assert "good.txt: beatable" in printed.out
    assert "ZeroDivisionError" in printed.err


@pytest.mark.parametrize(("command", "status"), [("check", 141), ("info", 0)])
def test_a_closed_pipe_is_no_verdict(command, status):
    reader, writer = os.pipe()
    os.close(reader)
    argv = [sys.executable, "-m", "surefoot", command, "shut.txt"]
    done = subprocess.run(argv, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (status, b"")


def test_recording_does_not_change_the_game():
    level = sf.from_text(["P.......G", "#########"])
    scenes = StockScene(level), replaying.RecordedScene(level)
    for scene in scenes:
        for _ in range(30):
            scene.tick(Input(x=3 / 8))
    assert scenes[0].world.checksum() == scenes[1].world.checksum()


def test_a_replay_that_ends_in_mid_blink_shows_the_hero():
    def shows_hero(scene):
        surface = pygame.Surface((48, 32), pygame.SRCALPHA)
        scene.draw(Pen(surface, Camera((48, 32))))
        return bool(surface.get_bounding_rect())

    level = sf.from_text(["P^G", "###"])
    played = replaying.RecordedScene(level)
    while shows_hero(played) and played.world.tick < 60:
        played.tick(Input(x=1))
    shown = replaying.ReplayedScene(level, played.replay())
    for _ in range(played.world.tick + 1):
        shown.tick(Input())
    assert shows_hero(shown) and not shows_hero(played)
