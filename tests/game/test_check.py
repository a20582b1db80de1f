import copy
import itertools
import pickle
from concurrent.futures import ProcessPoolExecutor

import pytest
from support.checks import compiled_only
from support.lifts import lift, with_things
from support.map_files import SHARED_MAPS, needs_shared_maps

import surefoot as sf
from surefoot.cli.play import DEFAULT_LEVEL
from surefoot.game.stock.rules import Game
from surefoot.game.stock.settings import Settings
from surefoot.model.input import Input

WEAK = {"jump_height": 18}  # one cell up and four across, so that there is little to search


def slow(value):
    return pytest.param(value, marks=compiled_only)


def check(level, **settings):
    """A route is played again here, in a game of its own."""
    level = sf.from_text(level) if isinstance(level, (str, list)) else level
    report = sf.check(level, **{"time_limit": 600} | settings)
    assert (report.replay is not None) == (report.verdict == "beatable")
    if report.replay is not None:
        game = Game(level, Settings(**report.replay.settings))
        for held in report.replay.inputs:
            assert not game.won
            game.tick(held)
        assert game.won
    return report


def verdict(level, **settings):
    return check(level, **settings).verdict


def one_jump_wins(level, **settings):
    """Run right, and try a held jump on every tick: the best jump, with no search."""
    for takeoff in range(60):
        game = Game(level, Settings(**settings))
        for tick in range(takeoff + 70):
            game.tick(Input(x=1, jump=tick >= takeoff))
            if game.won:
                return True
            if game.deaths:
                break
    return False


def gap(cells):
    """Cells of 4 px, and a goal far enough on that the hero must land."""
    return sf.from_text(["." * (8 + cells + 6) + "G", "#" * 8 + "." * cells + "#" * 7], tile_size=(4, 16))


@pytest.mark.parametrize(
    "hero",
    [
        {"jump_height": 18},
        slow({}),
        slow({"run_speed": 77}),
        slow({"run_speed": 200, "jump_height": 33, "size": (8, 20)}),
    ],
)
def test_both_sides_of_the_widest_gap(hero):
    hero = hero | {"spawn": (8, 16)}
    too_wide = next(cells for cells in itertools.count(14) if not one_jump_wins(gap(cells), **hero))
    assert too_wide > 14
    assert verdict(gap(too_wide - 1), **hero) == "beatable"
    # How near to the edge the last step falls depends on where the run began.
    starts = [hero | {"spawn": (8 + shift / 4, 16)} for shift in range(1, 14)] if sf.COMPILED else []
    too_wide += any(one_jump_wins(gap(too_wide), **start) for start in starts)
    assert verdict(gap(too_wide), **hero) == "no_route"


@pytest.mark.parametrize("jump_height", [15.5, 16, slow(47.5), slow(48), slow(50)])
def test_both_sides_of_the_highest_wall(jump_height):
    def wall(cells):
        return sf.from_text(["...G", *[".###"] * (cells - 1), "P###", "####"])

    too_high = next(n for n in itertools.count(1) if not one_jump_wins(wall(n), jump_height=jump_height))
    assert too_high == jump_height // 16 + 1
    assert verdict(wall(too_high), jump_height=jump_height) == "no_route"
    assert too_high == 1 or verdict(wall(too_high - 1), jump_height=jump_height) == "beatable"


@pytest.mark.parametrize(
    ("rows", "symbol", "without"),
    [
        (["...G", "../#", "P/##", "####"], "/", "#"),
        ([".G", "H#", "H#", "H#", "H#", "##"], "H", "."),
    ],
    ids=["slope", "ladder"],
)
def test_it_climbs_with_no_jump_at_all(rows, symbol, without):
    hero = {"jump_height": 0, "spawn": (8, 16 * (len(rows) - 1))}
    assert verdict(rows, **hero) == "beatable"
    assert verdict([row.replace(symbol, without) for row in rows], **hero) == "no_route"


@pytest.mark.parametrize(
    ("rows", "symbol", "without"),
    [
        (["G", ".", "=", "=", "P", "#"], "=", "."),
        (["P", "=", "G", "#"], "=", "#"),
        (["P.", "H#", "H#", "G#", "##"], "H", "#"),
        (["..G", "..#", "..#", "P.#", "#T#"], "T", "#"),
        (["####", "kPDG", "####"], "k", "."),
        (["####", "P..G", "####"], ".", "^"),
    ],
    ids=["up one-ways", "down a one-way", "down a ladder", "spring", "key", "hazard"],
)
def test_each_part_of_the_rules_decides_a_verdict(rows, symbol, without):
    assert verdict(rows, jump_height=34 if symbol == "=" else 18) == "beatable"
    assert verdict([row.replace(symbol, without) for row in rows], **WEAK) == "no_route"


def test_it_drops_into_a_hole_that_a_run_would_cross():
    assert verdict(["######", "P.....", "###.##", "###G##"], jump_height=0) == "beatable"


def test_it_steers_either_way_from_a_standing_drop():
    for rows in (["##P#", "#G=#", "#..#"], ["#P##", "#=G#", "#..#"]):
        assert verdict(["####", *rows], **WEAK) == "beatable"


def test_a_survey_goes_on_past_the_goal():
    rows = ["#" * 12, "..........PG", "#" * 12]
    assert len(check(rows).reachable) < 12 == len(check(rows, survey=True).reachable)


def test_one_key_opens_one_door_so_it_must_be_the_right_one():
    assert verdict(["#######", ".DkP.DG", "#######"], **WEAK) == "beatable"
    assert verdict(["######", "kPD.DG", "######"], **WEAK) == "no_route"
    assert verdict(["#######", "kDkP.DG", "#######"], **WEAK) == "beatable"


def test_a_key_outlasts_a_death_and_the_report_says_so():
    report = check(["####", ".PDG", ".###", ".###", "k###", "^###"], **WEAK)
    assert report.verdict == "beatable"
    assert "1 death" in str(report)


@pytest.mark.parametrize(("floor", "expected"), [("_", "beatable"), (">", "beatable"), ("<", "no_route")])
def test_a_slow_walker_crosses_ice_but_not_a_faster_belt(floor, expected):
    assert verdict(["P...G", f"#{floor * 3}#"], run_speed=30, jump_height=0) == expected


@pytest.mark.parametrize("motion", [{}, slow({"speed": 15}), slow({"speed": 200, "pause": 2})])
def test_it_waits_for_a_lift_and_rides_it(motion):
    shaft = ["...G", "...#", "...#", "...#", "P..#", "#..#"]
    assert verdict(with_things(shaft, lift((20, 16), (20, 80), **motion)), **WEAK) == "beatable"


@compiled_only
def test_a_lift_that_stops_short_is_no_route():
    shaft = ["...G", "...#", "...#", "...#", "P..#", "#..#"]
    report = check(with_things(shaft, lift((20, 72), (20, 80))), jump_height=0)
    assert report.verdict == "no_route"
    assert "lifts" in str(report)


def test_it_lists_the_coins_out_of_reach_and_no_others():
    report = check(["o..#o", "...##", "...##", "oP.G#", "#####"], **WEAK)
    assert report.verdict == "beatable"
    assert report.exhausted
    assert report.unreached == [(0, 0, (0, 0, 16, 16)), (4, 0, (64, 0, 16, 16))]
    assert "2 coins out of reach" in str(report)


def test_the_goal_ends_the_game_so_a_coin_behind_it_is_out_of_reach():
    assert [coin.column for coin in check(["#####", "oPG.o", "#####"]).unreached] == [4]


def test_a_level_with_no_goal_gets_its_coins_and_its_area():
    report = check(["#####", "Po.#o", "#####"])
    assert (report.verdict, report.has_goal) == ("no_route", False)
    assert report.reachable == {(0, 1), (1, 1), (2, 1)}
    assert [coin.column for coin in report.unreached] == [4]
    assert "has no goal" in str(report)


def test_no_route_says_how_closely_it_looked_and_what_it_left_out():
    words = str(check(["####", "PE#G", "####"], resolution=4))
    assert "4 px" in words
    assert "Enemies are left out" in words


def test_a_deadly_spawn_is_named():
    assert "dies where it starts" in str(check(["^.G", "###"], spawn=(8, 16)))


def test_a_level_with_no_spawn_starts_where_play_would():
    level = sf.from_text(["....G", "#####"])
    x, y = sf.StockGame(level).focus.feet
    assert f"marks no spawn, so the hero starts at {x:g},{y:g}" in str(check(level))
    assert "no spawn" not in str(check(level, spawn=(8, 16)))


@pytest.mark.parametrize(("limit", "value"), [("time", 0), ("memory", 0.05)])
def test_a_limit_gives_undecided(limit, value):
    report = check(["P" + "." * 400 + "oG", "#" * 403], **{f"{limit}_limit": value})
    assert (report.verdict, report.limit, report.exhausted) == ("undecided", limit, False)
    assert f"not reached before the {limit} limit" in str(report)


WALLED_IN = ["#######...."] * 3 + ["###P###...G"] + ["#######...."] * 3 + ["###########"]


@pytest.mark.parametrize(
    ("rows", "settings", "limit"),
    [
        (["P.G", "###", *["o" * 100] * 50], {"time_limit": 0}, "time"),
        (["P.G", "###", *["o" * 100] * 50], {"memory_limit": 1}, "memory"),
        (["P..", "###", *["G" * 100] * 50], {"time_limit": 0}, "time"),
        (WALLED_IN, {"time_limit": 0, "size": (20, 20)}, "time"),
    ],
    ids=["coins", "coins in memory", "goals", "a spawn to find"],
)
def test_the_limits_hold_while_it_is_setting_up(rows, settings, limit):
    report = check(rows, **settings)
    assert (report.verdict, report.limit, report.states, report.has_goal) == ("undecided", limit, 0, True)
    assert "before the search began" in str(report)


def test_a_walled_in_spawn_is_moved_as_in_play():
    report = check(WALLED_IN, size=(20, 20))
    assert report.verdict == "beatable"
    assert "no room at the level's spawn" in str(report)


@pytest.mark.parametrize(
    "bad", [{"time_limit": -1}, {"memory_limit": float("nan")}, {"resolution": 0}, {"size": (0, 3)}]
)
def test_a_bad_setting_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        check(["PG", "##"], **bad)


def test_it_takes_a_path_but_not_rows(tmp_path):
    (tmp_path / "a.txt").write_text("P.G\n###\n")
    assert sf.check(tmp_path / "a.txt").verdict == "beatable"
    with pytest.raises(TypeError, match="from_text"):
        sf.check(["P.G", "###"])


@pytest.mark.parametrize("tile_size", [4, 128])
def test_the_defaults_scale_with_the_tiles(tile_size):
    assert verdict(sf.from_text(["P.......G", "##.....##"], tile_size=tile_size)) == "beatable"


def test_reports_are_repeatable_and_cross_a_process_pool():
    levels = [sf.from_text(["#####", row, "#####"]) for row in ("Po..G", "P#o.G", "kP.DG")]
    reports = [sf.check(level) for level in levels]
    assert [report.verdict for report in reports] == ["beatable", "no_route", "beatable"]
    with ProcessPoolExecutor(2) as pool:
        pooled = list(pool.map(sf.check, levels))
    assert pooled == reports == copy.deepcopy(reports) == pickle.loads(pickle.dumps(reports))
    assert pooled[2].replay.run().won


@compiled_only
def test_the_course_can_be_beaten_with_every_coin():
    report = check(sf.load(DEFAULT_LEVEL))
    assert (report.verdict, report.unreached) == ("beatable", [])


@needs_shared_maps
@pytest.mark.parametrize(
    "name",
    [
        "ldtk/app/extraFiles/samples/Typical_2D_platformer_example.ldtk",
        "nuclear-blaze-ld48/world.ldtk",
        "melonjs/map1.tmx",
        slow("melonjs/map2.json"),
    ],
)
def test_real_levels_can_be_beaten(name):
    assert verdict(sf.load(SHARED_MAPS / name)) == "beatable"
