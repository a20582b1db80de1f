"""Knocks, and the settings for falls, slopes and walls."""

import math

import pytest
from support.hero_rig import Rig, everywhere, states, top

import surefoot as sf

FLAT = "................ ..P............. ################"
SHAFT = "#...# " * 30 + "#.P.# #####"


def hill(rate, up, **settings):
    rig = Rig("P", rate, up, **settings)
    rig.add([(-400, -16), (0, -16), (1600, -1616), (1600, 0), (-400, 0)])
    rig.put(-200, -16)
    return rig


@everywhere
def test_a_knock_sets_the_speed_and_stuns(rate, up):
    rig = Rig(FLAT, rate, up, air_jumps=1)
    rig.play(0.2, x=-1)
    rig.hero.knock(*rig.screen(90, -200), stun=0.5)
    assert (rig.hero.state, rig.velocity) == ("stunned", (90, -200))
    x = rig.feet[0]
    log = rig.play(0.5, x=-1, jump=True)
    assert states(log[:-1]) == {"stunned"} and rig.hero.state != "stunned"
    assert rig.feet[0] - x == pytest.approx(45, abs=0.01) and top(log) == pytest.approx(32 - 22.2, abs=0.2)
    rig.play(0.3, x=-1)
    assert rig.velocity == (-120, 0)


def test_a_knock_takes_it_off_a_ladder_and_is_not_cut_like_a_jump():
    rig = Rig(".H. .H. .H. .HP ###")
    rig.put(24, 40)
    rig.until("climb", y=-1)
    rig.hero.knock(0, 0)
    assert not rig.hero.manual and "climb" not in states(rig.play(0.2, y=-1))
    rig = Rig(FLAT)
    rig.tick(jump=True)
    rig.hero.knock(0, -200, 0)
    assert rig.feet[1] - top(rig.play(0.5)) == pytest.approx(22.2, abs=0.2)


@pytest.mark.parametrize("kind", [sf.Platformer, sf.Patrol])
@pytest.mark.parametrize("arguments", [(1, math.nan), (1, 1, -1), ("1", 1)])
def test_a_bad_knock_changes_nothing(kind, arguments):
    mover = kind(sf.World().add(0, 0, 8, 8))
    before = mover.body.world.checksum()
    with pytest.raises((TypeError, ValueError), match=r"vx|vy|stun"):
        mover.knock(*arguments)
    assert mover.body.world.checksum() == before


@everywhere
def test_a_knocked_patrol_flies_and_then_walks_on(rate, up):
    rig = Rig(FLAT, rate, up)
    patrol = sf.Patrol(rig.body, speed=-40)
    rig.play(0.2)
    patrol.knock(*rig.screen(100, -150), 0.5)
    x = rig.feet[0]
    rig.play(0.5)
    assert rig.feet[0] - x == pytest.approx(50, abs=0.01)
    rig.tick()
    assert rig.velocity == (-40, 0)


def test_a_knocked_top_down_patrol_does_not_drift_for_ever():
    patrol = sf.Patrol(sf.World().add(0, 0, 8, 8, up=None))
    patrol.knock(0, 60)
    for _ in range(60):
        patrol.body.world.step()
    assert (patrol.body.y, patrol.body.vx, patrol.body.vy) == (15, 40, 0)


@everywhere
def test_fall_gravity_shortens_the_fall_and_not_the_jump(rate, up):
    rig = Rig(FLAT, rate, up, fall_gravity=4)
    rig.body.max_fall = 2000
    log = rig.play(0.35, jump=True)
    assert top(log) == pytest.approx(-18, abs=0.01)
    assert rig.until("idle") == pytest.approx(0.17, abs=0.035)
    assert rig.body.gravity_scale == 1
    rig.put(0, -100)
    rig.tick()
    rig.body.mover = None
    rig.tick()
    assert rig.velocity[1] == pytest.approx(5 * 900 / rate)


@everywhere
def test_slope_boost_adds_the_runs_climb_to_a_jump(rate, up):
    rises = []
    for boost, x in ((0, 1), (0.5, 1), (0.5, -1)):
        rig = hill(rate, up, slope_boost=boost)
        rig.put(400, -422)
        rig.play(0.3, x=x)
        rig.tick(x=x, jump=True)
        rises.append(-rig.velocity[1])
    assert rises == pytest.approx([rises[0], rises[0] + 60, rises[0]])


@everywhere
@pytest.mark.parametrize("start", range(-40, -10, 5))
def test_a_rising_jump_that_meets_a_slope_lands_on_it(rate, up, start):
    rig = hill(rate, up, run_speed=300, air_acceleration=0)
    rig.until(lambda: rig.feet[0] > start - 10, x=1)
    rig.tick(x=1, jump=True)
    while not rig.body.on_floor:
        y, vy = rig.feet[1], rig.velocity[1]
        rig.tick(x=1, jump=True)
        assert rig.body.on_floor or rig.feet[1] - y == pytest.approx((vy + 450 / rate) / rate, abs=1e-3)
    assert rig.hero.state == "run"


@everywhere
@pytest.mark.parametrize("solid", [False, True])
@pytest.mark.parametrize(("tag", "shift"), [("hazard", 0), ("coin", 3)])
def test_corner_correction_never_leads_into_a_hazard(rate, up, solid, tag, shift):
    rig = Rig(FLAT, rate, up)
    rig.add([(0, -14), (37, -14), (37, 2), (0, 2)])
    rig.add([(47, -30), (55, -30), (55, -22), (47, -22)], sf.Tile(solid=solid, tag=tag))
    rig.play(1, jump=True)
    assert rig.feet[0] == 40 + shift


@everywhere
@pytest.mark.parametrize(("delay", "jumps"), [(0.03, True), (0.09, True), (0.2, False)])
def test_a_wall_jump_fires_just_after_pressing_away(rate, up, delay, jumps):
    rig = Rig(SHAFT, rate, up, wall_jump=True, wall_slide_speed=60)
    rig.put(22, 100)
    rig.play(0.3, x=-1)
    rig.play(delay, x=1)
    rig.tick(x=1, jump=True)
    assert (rig.hero.state == "jump") == jumps


def test_a_jump_pressed_on_clearing_a_wall_is_not_a_kick_back():
    rig = Rig("...... ...### ...### ..P### ######", wall_jump=True, jump_height=52)
    rig.until(lambda: rig.feet[0] > 42, x=1, jump=True)
    rig.tick(x=1)
    rig.play(0.1, x=1, jump=True)
    assert rig.velocity[0] > 0


@everywhere
def test_a_wall_jump_has_its_own_speed_and_time(rate, up):
    rig = Rig(SHAFT, rate, up, wall_jump=True, wall_jump_speed=80, wall_jump_time=0.3)
    rig.put(22, 100)
    rig.play(0.3, x=-1, jump=True)
    assert rig.velocity[0] == 80
    rig.play(0.1, x=-1)
    assert rig.velocity[0] < 80
    rig.hero.wall_jump_speed, rig.hero.run_speed = None, 77
    assert rig.hero.wall_jump_speed == 77


@everywhere
@pytest.mark.parametrize("repeat", [False, True])
def test_one_wall_is_jumped_twice_running_only_if_that_is_allowed(rate, up, repeat):
    rig = Rig(SHAFT, rate, up, wall_jump=True, wall_jump_repeat=repeat)
    rig.put(22, 200)
    jumped = []
    for side in (-1, -1, 1, -1):
        rig.play(0.2, x=side)
        rig.until(lambda: rig.body.on_wall, x=side)
        rig.tick(x=side, jump=True)
        jumped.append(rig.velocity[0] == -120 * side)
    assert jumped == [True, repeat, True, True]


def test_a_wall_that_has_moved_is_still_the_same_wall():
    rig = Rig("P", wall_jump=True, wall_jump_repeat=False)
    rig.lift(100, -900, 16, 800, -60, 0)
    rig.put(94, -700)
    rig.play(0.1, x=1)
    rig.play(0.3, x=1, jump=True)
    rig.until(lambda: rig.body.on_wall and rig.hero.state == "fall", x=1)
    assert "jump" not in states(rig.play(0.2, x=1, jump=True))


def test_manual_is_not_taken_for_a_ladder():
    rig = Rig(".H. .H. .H. .HP ###")
    rig.put(24, 40)
    rig.until("climb", y=-1)
    assert rig.hero.manual and rig.hero.on_ladder
    rig.hero.manual = True
    assert rig.hero.state != "climb" and not rig.hero.on_ladder
    rig.put(100, 0)
    rig.hero.manual = True
    assert "jump" not in states(rig.play(0.1, jump=True))


def test_a_jump_lands_where_it_left_a_shape_that_moves_after_its_turn():
    rig = Rig("P")
    deck = rig.add([(-200, -50), (200, -50), (200, -40), (-200, -40)])
    rig.put(0, -50)
    type("Engine", (sf.Mover,), {"update": lambda *_: deck.move(1.5, 0)})(rig.world.add(0, 900, 1, 1))
    rig.play(0.2)
    assert "jump" in states(rig.play(1, jump=True))
    assert rig.body.on_floor and rig.feet[0] - deck.rect[0] == pytest.approx(200, abs=0.01)
