import json
from dataclasses import replace

import pytest
from support import checks
from support.checks import compiled_only

import surefoot as sf
from surefoot.game.replays.replay import record
from surefoot.game.stock.rules import Game
from surefoot.game.stock.settings import Settings
from surefoot.model.input import Input
from surefoot.model.level import Layer, LevelObject, Route
from surefoot.model.roles import routed_tile

WEAK = {"jump_height": 18}  # one cell up, so that there is little to search


def saw(*points, speed=40, pause=0):
    made = {"_tile": routed_tile("moving_hazard"), "_route": Route(points, speed, pause=pause)}
    return LevelObject("", "", "moving_hazard", (*points[0], 16, 16), points[0], **made)


def level_of(rows, *things, **options):
    level = sf.from_text(rows, **options)
    return replace(level, layers=(*level.layers, Layer("things", "empty", objects=things)))


def play(game, ticks, **held):
    for _ in range(ticks):
        game.tick(Input(**held))
    return game


def tags(game):
    return [body.tag for body in game.world.bodies]


def check(level, **settings):
    return checks.check(level, **WEAK | settings)


@pytest.mark.parametrize("size", [16, 48])
def test_the_hero_sinks_slowly_wades_and_jumps_out_of_four_tiles_of_water(size):
    game = Game(sf.from_text(["P..G", *["~~~#"] * 4, "####"], tile_size=size))
    body = play(game, 48).hero.body
    assert body.inside("water") and 0 < body.vy < 4 * size
    play(play(game, 90), 30, x=1)
    assert body.on_floor and body.on_wall
    assert play(game, 120, x=1, jump=True).won


def test_shallow_water_takes_nothing_from_a_jump():
    game = play(Game(sf.from_text(["..G", "..#", "..#", "P~#", "###"])), 30, x=1)
    assert game.hero.body.inside("water") and play(game, 60, x=1, jump=True).hero.body.feet[1] <= 16


def test_a_crate_is_pushed_past_a_coin_and_is_removed_when_it_falls_out():
    game = Game(sf.from_text(["PBo..#", "####.#"]))
    assert (play(game, 15, x=1).coins, tags(game)) == (0, ["crate", "hero"])
    play(play(game, 38, x=1), 60)
    assert (game.coins, game.deaths, tags(game)) == (1, 0, ["hero"])


def test_a_crate_climbs_the_bumps_that_the_hero_does():
    bump = sf.Tile(shape=((0, 0.9), (1, 0.9), (1, 1), (0, 1)))
    game = Game(sf.from_text(["PBb...", "######"], roles={"b": bump}, tile_size=32))
    crate, hero = play(game, 20, x=1).world.bodies
    assert crate.x > 48 and (crate.max_fall, crate.step_height) == (hero.max_fall, hero.step_height)


def test_a_crate_that_falls_on_the_hero_does_no_harm():
    game = play(play(Game(sf.from_text(["B..", "...", "P..", "###"])), 40), 40, x=1)
    assert (game.deaths, game.world.bodies[0].feet) == (0, (8, 48))


def test_a_moving_hazard_passes_through_all_and_kills_a_hero_who_stands_still():
    game = Game(level_of([".P.#B.", "######"], saw((96, 0), (-32, 0), speed=64)))
    assert play(game, 60).deaths == 0
    assert play(game, 60).deaths > 0
    hazard, crate = (
        next(body for body in game.world.bodies if body.tag == tag) for tag in ("hazard", "crate")
    )
    assert (hazard.x, crate.x) == (-32, 64)


@pytest.mark.parametrize(
    ("row", "roles", "version"),
    [
        ("P.#.", None, 1),
        ("P~B.", {"~": sf.Tile(solid=False, tag="water"), "B": "solid"}, 1),
        ("P.~.", None, 2),
        ("PB..", None, 2),
        ("P.S.", {"S": "moving_hazard"}, 2),
        ("P.w.", {"w": sf.Tile(solid=False, flow=(9, 0))}, 2),
        ("P...", {"unused": "crate"}, 2),
    ],
)
def test_a_replay_repeats_and_is_version_2_only_if_it_needs_to_be(tmp_path, row, roles, version):
    (tmp_path / "level.txt").write_text(f"{row}\n####\n")
    replay = record(sf.load(tmp_path / "level.txt", roles=roles), Settings(), [Input(x=1)] * 45)
    replay.save(tmp_path / "run.json")
    playback = sf.Replay.load(tmp_path / "run.json").run()
    assert (playback.diverged_at, playback.level_changed) == (None, False)
    assert json.loads((tmp_path / "run.json").read_text())["version"] == version


def test_check_pushes_a_crate_to_climb_on():
    rows = [".......G", ".......#", "PB.....#", "########"]
    assert check(level_of(rows)).verdict == "beatable"
    assert check(level_of(rows, roles={"B": "solid"}), resolution=16).verdict == "no_route"


@compiled_only
def test_check_remembers_a_crate_that_it_has_left_far_behind():
    """The crate is dropped down the shaft, to cover the spikes for a hero who goes the long way round."""
    rows = ["###############", "........PB.####", ".#########^####", *[".#########.####"] * 8]
    rows += ["...........G###", "##########^####", "###############"]
    assert check(level_of(rows), jump_height=0, resolution=16).verdict == "beatable"


def test_check_times_a_slow_saw_from_far_off():
    """The hero is too slow to wait on the belt, and the saw clears it for only a moment."""
    level = level_of(["#########", "P.......G", "#>>>>>>>#"], saw((112, 16), (112, -2), speed=5))
    assert check(level, jump_height=0, run_speed=10).verdict == "beatable"


def test_check_waits_for_a_saw():
    rows = ["###.##", "P....G", "######"]
    report = check(level_of(rows, saw((48, 16), (48, -16), speed=8)))
    assert report.verdict == "beatable" and report.replay.ticks > 100
    assert check(level_of(rows, saw((48, 16), (52, 16)))).verdict == "no_route"


def test_check_does_not_time_saws_that_are_not_what_bars_the_way():
    rows = ["#####", "P..#G", "#####"]
    saws = [saw((16, -20), (48, -20), speed=speed) for speed in (31, 37, 41)]
    report = check(level_of(rows, *saws))
    assert (report.verdict, report.exhausted) == ("no_route", True)
