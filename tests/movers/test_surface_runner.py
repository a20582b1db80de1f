import math

import pytest
from support.mover_scenes import highest, mirrored, play, scene

import surefoot as sf

FLAT = "P" + "." * 60 + " " + "#" * 61
FREE = {"friction": 0, "slope_gravity": 0}


def circle(radius, facets, turn=0.0):
    angles = (2 * math.pi * (n + turn) / facets for n in range(facets))
    return [(radius * math.sin(angle), radius * math.cos(angle)) for angle in angles]


def in_drum(radius=64, facets=32, size=(12, 14), turn=0.5, **settings):
    world = sf.World()
    points = circle(radius, facets, turn)
    world.add_shape([*points, points[0]], closed=False)
    body = world.spawn((0, 0), *size)
    body.move(0, 1000)
    return sf.SurfaceRunner(body, **settings)


def ups(runner, ticks, **held):
    """The ways up that it goes through, without leaving the surface."""
    seen = [runner.body.up]
    for _ in range(ticks):
        play(runner, 1, **held)
        assert runner.body.on_floor
        if runner.body.up != seen[-1]:
            seen.append(runner.body.up)
    return seen


def test_it_runs_up_to_speed_keeps_a_boost_and_coasts_to_rest():
    runner = sf.SurfaceRunner(scene(FLAT)[1])
    play(runner, 40, x=1)
    assert runner.body.vx == runner.speed == 240
    runner.body.vx = 300
    play(runner, 10, x=1)
    assert runner.speed == 300
    play(runner, 190)
    assert runner.speed == 0 and runner.body.on_floor


def test_it_gains_speed_downhill_and_rolls_back_from_a_climb():
    rows = r"P......... #\........ ##\....... ###\...... ##########"
    runner = sf.SurfaceRunner(scene(rows)[1])
    runner.speed = 100
    ups(runner, 35)
    assert runner.speed > 150
    runner.speed = -150
    ups(runner, 70)
    assert runner.speed > 0


@pytest.mark.parametrize("facets", [8, 12, 32, 100])
@pytest.mark.parametrize("size", [(12, 14), (16, 16), (8, 24)])
@pytest.mark.parametrize("speed", [200, -650, 3000])
@pytest.mark.parametrize("turn", [0, 0.5])
def test_it_keeps_its_speed_round_any_loop(facets, size, speed, turn):
    runner = in_drum(64, facets, size, turn, **FREE)
    play(runner, 1)
    runner.speed = speed
    seen = ups(runner, 400 * 60 // abs(speed))
    assert runner.speed == pytest.approx(speed)
    if abs(speed) < 1000:
        side = [sf.LEFT, sf.DOWN, sf.RIGHT][:: 1 if speed > 0 else -1]
        assert seen[:5] == [sf.UP, *side, sf.UP]


def test_it_loops_a_room_of_slope_tiles():
    roles = {"a": sf.Tile(shape=((0, 0), (1, 0), (0, 1))), "b": sf.Tile(shape=((0, 0), (1, 0), (1, 1)))}
    runner = sf.SurfaceRunner(scene(r"####### #a...b# #.....# #\.P./# #######", roles=roles)[1])
    runner.body.vx = 500
    assert ups(runner, 30, x=1)[:5] == [sf.UP, sf.LEFT, sf.DOWN, sf.RIGHT, sf.UP]


@pytest.mark.parametrize("way", [-1, 1])
def test_it_runs_round_the_outside_of_a_ball(way):
    world = sf.World()
    world.add_shape(circle(80, 24, 0.5))
    body = world.spawn((0, -90), 12, 14)
    body.move(0, 50)
    runner = sf.SurfaceRunner(body, **FREE)
    body.vx = 300 * way
    assert len(ups(runner, 130)) >= 5


def test_too_slow_it_falls_off_and_lands_upright():
    runner = in_drum()
    runner.body.vx = 300
    seen = []
    for _ in range(900):
        play(runner, 1)
        seen.append((runner.body.up, runner.body.on_floor))
    assert (sf.LEFT, True) in seen and (sf.UP, False) in seen and (sf.DOWN, True) not in seen
    assert seen[-1] == (sf.UP, True) and abs(runner.body.feet[0]) < 24


def test_a_square_wall_stops_it():
    runner = sf.SurfaceRunner(scene("...# P..# ####")[1])
    runner.body.vx = 900
    assert play(runner, 30, x=1)[-1] == (42, 32)
    assert (runner.body.up, runner.speed) == (sf.UP, 0)


def test_it_runs_down_steep_ground_that_it_lands_on_and_stands_up_in_a_v():
    world = sf.World()
    world.add_shape([(0, 0), (30, 100), (60, 0)], closed=False)
    runner = sf.SurfaceRunner(world.spawn((15, 0), 12, 14))
    seen = []
    for _ in range(60):
        world.step()
        seen.append(runner.body.up)
    assert sf.RIGHT in seen and seen[-10:] == [sf.UP] * 10
    assert highest(play(runner, 30, jump=True)) == pytest.approx(80 - 50, abs=0.01)


def test_it_flies_off_a_ramp_and_off_the_top_of_a_wall():
    runner = sf.SurfaceRunner(scene("P../.... ####....")[1], **FREE)
    runner.body.vx = 400
    assert highest(play(runner, 40)) < -40
    runner = sf.SurfaceRunner(scene("....# ....# P../# #####")[1], **FREE)
    runner.body.vx = 400
    path = play(runner, 40)
    assert highest(path) < -60 and path[-1][0] == 58


def test_it_jumps_to_its_height_and_straight_off_a_wall():
    runner = sf.SurfaceRunner(scene(FLAT)[1])
    assert highest(play(runner, 60, jump=True)) == pytest.approx(16 - 50, abs=0.005)
    play(runner, 1)
    assert highest(play(runner, 2, jump=True) + play(runner, 60)) > -10
    runner = sf.SurfaceRunner(scene("...# " * 8 + "P./# ####")[1])
    runner.body.vx = 400
    play(runner, 14)
    assert runner.body.up == sf.LEFT
    play(runner, 1, jump=True)
    assert runner.body.up == sf.UP and runner.body.vx < -280 and runner.body.vy < -200


def test_an_assignment_can_throw_it():
    runner = sf.SurfaceRunner(scene(FLAT)[1])
    play(runner, 40, x=1)
    runner.body.vy = -300
    assert highest(play(runner, 30, x=1)) == pytest.approx(16 - 50, abs=0.01)


def test_springs_and_conveyors_act_on_it():
    assert highest(play(sf.SurfaceRunner(scene("P . T")[1]), 60)) == pytest.approx(32 - 100, abs=0.01)
    assert play(sf.SurfaceRunner(scene("P.... >>>>>")[1]), 60)[-1][0] == pytest.approx(58, abs=0.01)


@pytest.mark.parametrize("by_body", [False, True])
def test_with_gravity_flipped_right_is_still_right(by_body):
    runner = sf.SurfaceRunner(scene("#" * 61 + " " + "." * 61 + " " + FLAT)[1])
    play(runner, 5)
    if by_body:
        runner.body.up = sf.DOWN
    else:
        runner.upright = sf.DOWN
    assert play(runner, 90, x=1)[-1][1] == 16
    assert (runner.body.vx, runner.speed, runner.upright) == (240, 240, sf.DOWN)


def test_a_loop_is_entered_and_left_by_switching_layers():
    world = sf.World()
    points = circle(48, 32)
    world.add_shape((-400, 48, 1200, 16))
    world.add_shape(points[:17], sf.Tile(layer=2), closed=False)
    world.add_shape(points[16:] + points[:1], sf.Tile(layer=4), closed=False)
    world.add_shape((-1, -48, 2, 24), sf.Tile(solid=False, tag="top"))
    runner = sf.SurfaceRunner(world.spawn((-150, 48), 12, 14, mask=1 | 2))
    runner.body.vx = 500
    runner.control(x=1)
    seen = set()
    for _ in range(100):
        if any(contact.tag == "top" and contact.kind == "enter" for contact in world.step()):
            runner.body.mask = 1 | 4
        seen.add(runner.body.up)
    assert len(seen) == 4 and runner.body.x > 150 and runner.speed > 350


def test_a_mirrored_run_is_mirrored_exactly():
    rows = r"#..........# #..........# #...../\...# #\.P./##\./# ############"
    left, right = (sf.SurfaceRunner(scene(level)[1]) for level in (rows, mirrored(rows)))
    for ticks, x, jump in [(50, 1, 0), (15, 1, 1), (60, -1, 0), (30, 0, 1), (40, -1, 0), (9, 1, 1)] * 2:
        path = [(192 - fx, fy) for fx, fy in play(right, ticks, x=-x, jump=jump)]
        assert play(left, ticks, x=x, jump=jump) == path


def runner_on_a_platform(speed):
    world = sf.World()
    platform = sf.Shuttle(world.add(0, 0, 60, 8), [(0, 0), (speed * 20, 0)], speed=abs(speed)).body
    return sf.SurfaceRunner(world.spawn((30, 0), 12, 14)), platform


@pytest.mark.parametrize("speed", [-300, 100])
def test_it_keeps_a_platforms_speed_through_a_jump_and_gives_it_back(speed):
    runner, platform = runner_on_a_platform(speed)
    play(runner, 5)
    play(runner, 50, jump=True)
    assert runner.body.floor is platform and runner.speed == 0
    assert runner.body.feet[0] - platform.x == pytest.approx(30, abs=abs(speed) / 60 + 0.01)


def test_it_keeps_a_conveyors_speed_through_a_jump():
    runner = sf.SurfaceRunner(scene("P......... >>>>>>>>>>")[1])
    carried = play(runner, 60)[-1][0]
    runner.body.teleport(feet=(8, 16))
    play(runner, 5)
    assert play(runner, 55, jump=True)[-1][0] == pytest.approx(carried, abs=1)


def test_a_wall_or_a_teleport_takes_away_a_platforms_speed():
    runner, platform = runner_on_a_platform(100)
    platform.world.add_shape((50, -200, 4, 180))
    play(runner, 5)
    play(runner, 20, jump=True)
    assert runner.body.vx == 0
    runner, platform = runner_on_a_platform(100)
    play(runner, 5)
    runner.body.teleport(0, -100)
    play(runner, 5)
    assert runner.body.x == 0


def test_a_zone_that_turns_gravity_round_lifts_it_off_its_floor():
    world = sf.World()
    world.add_shape((-500, 0, 1000, 8))
    runner = sf.SurfaceRunner(world.spawn((0, 0), 12, 14))
    play(runner, 5)
    world.add_shape((-400, -400, 800, 400), sf.Tile(solid=False, gravity_scale=-0.5))
    assert play(runner, 30)[-1][1] < -50
