"""Places from which a beatable level can no longer be beaten."""

import pickle

import pytest
from support.checks import compiled_only
from support.lifts import lift, with_things

import surefoot as sf

PIT = ["#####", "P...G", "##.##", "##.##", "#####"]


def traps(level, **settings):
    """Each is played into here, and must leave the hero at rest in one of its cells."""
    level = sf.from_text(level) if isinstance(level, list) else level
    report = sf.check(level, traps=True, time_limit=600, **{"jump_height": 18} | settings)
    assert (report.verdict, report.limit) == ("beatable", None)
    for trap in report.traps:
        playback = trap.replay.run()
        x, y = playback.path[-1]
        assert not playback.won and playback.diverged_at is None and (x // 16, y // 16) in trap.cells
    return [set(trap.cells) for trap in report.traps]


def changed(rows, row, text):
    return [*rows[:row], text, *rows[row + 1 :]]


def test_a_pit_with_no_way_out():
    assert traps(PIT) == [{(2, 3)}]


@pytest.mark.parametrize(
    "rows",
    [
        changed(changed(PIT, 2, "##H##"), 3, "##H##"),
        changed(PIT, 3, "##^##"),
        PIT[:4],
        changed(PIT, 4, "##T##"),
        changed(PIT, 3, "##=##"),
    ],
    ids=["ladder", "hazard", "no floor", "spring", "ledge"],
)
def test_a_pit_with_a_way_out_or_a_way_to_die_is_none(rows):
    assert traps(rows) == []


@pytest.mark.parametrize(("height", "count"), [(31.5, 1), (32, 0)])
def test_both_sides_of_the_deepest_pit(height, count):
    assert len(traps(PIT, jump_height=height)) == count


def test_two_pits_are_two_traps_and_a_shelf_in_one_is_part_of_it():
    rows = ["########", "P......G", "#.###.##", "#.###.##", "#..##.##", "##.#####", "########"]
    assert traps(rows) == [{(1, 4), (2, 4), (2, 5)}, {(5, 4)}]


def test_a_pit_is_one_trap_with_or_without_the_key():
    assert traps(["#######", "kP...DG", "###.###", "###.###", "#######"]) == [{(3, 3)}]


@compiled_only
def test_a_key_spent_on_the_wrong_door_outlasts_a_death():
    rows = ["#######", "^DkP.DG", "#######"]
    (cells,) = traps(rows)
    assert cells == {(1, 1), (2, 1), (3, 1), (4, 1)}
    assert traps(changed(rows, 1, "kDkP.DG")) == []


@compiled_only
def test_a_crate_pushed_into_a_corner():
    rows = ["......G", "......#", "..B.P.#", "#######"]
    (trap,) = sf.check(sf.from_text(rows), traps=True, jump_height=18).traps
    game = sf.StockGame(sf.from_text(rows), jump_height=18)
    for held in trap.replay.inputs:
        game.tick(held)
    assert game.world.bodies[0].x < 12 and (5, 2) in trap.cells


@compiled_only
@pytest.mark.parametrize(("top", "count"), [(32, 0), (72, 1)])
def test_a_lift_is_waited_for(top, count):
    rows = ["......", "P....G", "##..##", "##..##", "##..##", "######"]
    assert len(traps(with_things(rows, lift((36, top), (36, 80), speed=20)))) == count


def test_the_report_says_where_and_pickles():
    report = sf.check(sf.from_text(PIT), traps=True, jump_height=18)
    assert "Trap 1: no way on from 1 cell, column 2, row 3" in str(report)
    assert pickle.loads(pickle.dumps(report)) == report
    assert sf.check(sf.from_text(PIT), jump_height=18).traps == []
    assert "needs a route" in str(sf.check(sf.from_text(["###", "P#G", "###"]), traps=True))


def test_a_limit_leaves_the_verdict_and_says_that_traps_may_remain():
    rows = ["." * 200, "PG" + "." * 198, "#" * 200]
    report = sf.check(sf.from_text(rows), traps=True, spawn=(56, 32), memory_limit=1.5)
    assert (report.verdict, report.limit, report.exhausted) == ("beatable", "memory", False)
    assert "may be some" in str(report)
