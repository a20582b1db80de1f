import pytest
from support.mover_scenes import highest, play, scene

import surefoot as sf

TOWER = "..... ##H## ..H.. ..H.. P.H.. #####"


def climber(rows, feet=None, size=(12, 14), **options):
    _, body = scene(rows, size, **options)
    if feet:
        body.teleport(feet=feet)
    return sf.Platformer(body)


def test_a_ladder_is_entered_from_its_top():
    hero = climber(".P. #H# .H. ###")
    assert {
        y for _, y in play(hero, 10, x=1) + play(hero, 22, x=-1) + play(hero, 16, x=1) + play(hero, 9)
    } == {16}
    assert abs(hero.body.feet[0] - 24) < 14
    heights = [y for _, y in play(hero, 60, y=1)]
    start = heights.index(17)
    assert heights[start : start + 32] == list(range(17, 49))
    assert (heights[-1], hero.state) == (48, "idle")


def test_it_is_grabbed_only_on_up_or_down():
    hero = climber(TOWER)
    for tick in range(35):
        play(hero, 1, x=1, jump=tick > 10)
        assert hero.state != "climb"


def test_it_hangs_still_with_no_input():
    hero = climber(TOWER, (40, 80))
    play(hero, 10, y=-1)
    assert (set(play(hero, 30)), hero.state) == ({(40, 70)}, "climb")


@pytest.mark.parametrize("size", [(12, 14), (16, 16), (5, 30)])
@pytest.mark.parametrize("offset", [-10, -3.3, 0, 7, 10])
@pytest.mark.parametrize("x", [0, 1])
def test_it_climbs_through_a_hole_and_off_the_top_from_any_grip(size, offset, x):
    hero = climber(TOWER, (40 + offset, 80), size)
    for _ in range(90):
        play(hero, 1, x=x, y=-1)
        assert hero.body.feet[1] >= 16
        if hero.state != "climb":
            break
    assert hero.body.feet[1] == 16 and hero.body.on_floor
    assert highest(play(hero, 20, y=-1)) == 16


@pytest.mark.parametrize("offset", [-13, -5, 0, 9])
def test_it_climbs_down_from_any_foothold(offset):
    hero = climber(TOWER, (40 + offset, 16))
    assert play(hero, 90, y=1)[-1][1] == 80
    assert hero.state == "idle"


def test_down_at_the_foot_of_a_ladder_does_not_stop_a_run():
    hero = climber(TOWER)
    assert play(hero, 30, x=1, y=1) == play(climber(TOWER), 30, x=1)


def test_it_jumps_off_and_catches_hold_again_at_the_peak():
    hero = climber("H " * 9 + "P #", (8, 140))
    start = play(hero, 1, y=-1)[-1][1]
    assert highest(play(hero, 20, y=-1, jump=True)) == pytest.approx(start - 50, abs=0.01)
    play(hero, 3, y=-1, jump=True)
    assert hero.state == "climb"


def test_down_and_jump_lets_go():
    hero = climber("H " * 9 + "P #", (8, 30))
    play(hero, 1, y=1)
    play(hero, 20, y=1, jump=True)
    assert hero.state == "fall" and hero.body.vy > 200


def test_it_falls_off_the_side_and_off_the_end():
    for held in ({"x": 1}, {"y": 1}):
        hero = climber(".H.... .H.... ...... ...... P..... ######", (24, 20))
        play(hero, 1, y=-1)
        assert play(hero, 45, **held)[-1][1] == 80


def test_a_broad_ladder_is_climbed_diagonally():
    hero = climber("HHHH HHHH HHHH HHHH P... ####", (8, 60))
    assert play(hero, 30, x=1, y=-1)[-1] == (38, 30)


def test_it_passes_a_one_way_floor_that_crosses_the_ladder_both_ways():
    hero = climber(TOWER, (40, 80))
    hero.body.world.add_shape((0, 50, 80, 4), sf.Tile(one_way=True))
    assert play(hero, 70, y=-1)[-1][1] == 16
    assert play(hero, 70, y=1)[-1][1] == 80


def test_a_ladder_that_stands_on_a_one_way_floor_ends_there():
    hero = climber("P H H = . #")
    assert play(hero, 70, y=1)[-1][1] == 48


def test_a_ladder_off_the_grid():
    hero = climber("P.... #####")
    hero.body.world.add_shape((10, -20.5, 6, 36.5), sf.Tile(solid=False, tag="ladder"))
    assert play(hero, 60, y=-1)[-1] == (13, -20.5)
    assert hero.body.on_floor


def test_a_ladder_across_the_seam_of_a_wrapped_world():
    hero = climber(".... H### H... H..P ####", (63, 64), world={"edges": ("wrap", "open")})
    assert play(hero, 70, y=-1)[-1][1] == 16


def test_with_gravity_flipped_down_the_screen_is_still_down():
    hero = climber("### PH. .H. .H. ...", up=sf.DOWN)
    hero.body.teleport(feet=(24, 16))
    assert play(hero, 20, y=1)[-1] == (24, 36)


@pytest.mark.parametrize("let_go", [lambda hero: hero.launch(20), lambda hero: hero.body.teleport(34, 30)])
def test_a_launch_or_a_teleport_ends_the_climb(let_go):
    hero = climber(TOWER, (40, 80))
    play(hero, 10, y=-1)
    let_go(hero)
    assert play(hero, 60)[-1][1] == 80


def test_setting_the_climb_speed_to_zero_lets_go():
    hero = climber(TOWER, (40, 80))
    play(hero, 20, y=-1)
    hero.climb_speed = 0
    assert play(hero, 30, y=-1)[-1][1] == 80 and hero.state == "idle"
