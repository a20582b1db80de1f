import pytest
from support.mover_scenes import highest, mirrored, play, scene

import surefoot as sf

FLAT = "." * 20 + "P" + "." * 20 + " " + "#" * 41


def hero_in(rows, size=(12, 14), world=None, body=None, **settings):
    return sf.Platformer(scene(rows, size, world=world, **(body or {}))[1], **settings)


def test_it_speeds_up_to_run_speed_and_stops():
    hero = hero_in(FLAT)
    play(hero, 1, x=1)
    assert 0 < hero.body.vx < 120
    play(hero, 10, x=1)
    assert (hero.body.vx, hero.state, hero.facing) == (120, "run", 1)
    play(hero, 20, x=-0.5)
    assert (hero.body.vx, hero.facing) == (-60, -1)
    play(hero, 10)
    assert (hero.body.vx, hero.state, hero.facing) == (0, "idle", -1)


def test_defaults_scale_with_the_tile_and_given_values_do_not():
    hero = sf.Platformer(scene(FLAT, tile_size=32)[1], jump_height=50)
    assert (hero.run_speed, hero.climb_speed, hero.jump_height) == (240, 120, 50)


@pytest.mark.parametrize("rate", [20, 30, 60, 144, 240])
@pytest.mark.parametrize("height", [7, 48, 50, 131.5])
def test_a_held_jump_reaches_its_height(rate, height):
    hero = hero_in(FLAT, world={"tick_rate": rate}, jump_height=height)
    assert 0 <= 16 - highest(play(hero, 2 * rate, jump=True)) - height < 0.005
    assert hero.body.on_floor  # a held button does not jump again


def test_a_jump_clears_a_ledge_of_exactly_its_height():
    hero = hero_in("........ .####### .####### P####### ########", jump_height=48)
    assert play(hero, 50, x=1, jump=True)[-1][1] == 16


def test_the_sooner_the_release_the_lower_the_jump():
    peaks = []
    for held in (1, 5, 12, 30):
        hero = hero_in(FLAT)
        peaks.append(16 - highest(play(hero, held, jump=True) + play(hero, 40)))
    assert 10 < peaks[0] < peaks[1] < peaks[2] < peaks[3]


def test_states_through_a_jump():
    hero = hero_in(FLAT)
    states = []
    for _ in range(60):
        play(hero, 1, jump=True)
        if hero.state not in states:
            states.append(hero.state)
    assert states == ["jump", "fall", "idle"]


def test_a_tap_between_ticks_is_kept():
    hero = hero_in(FLAT, jump_buffer=0)
    hero.control(jump=1)
    assert highest(play(hero, 10, jump=0)) < 6


@pytest.mark.parametrize(("late", "jumps"), [(0, True), (5, True), (6, False)])
def test_coyote_time(late, jumps):
    hero = hero_in("P... #...")
    while hero.body.on_floor:
        play(hero, 1, x=1)
    play(hero, late, x=1)
    play(hero, 1, jump=True)
    assert (hero.body.vy < 0) == jumps


def test_coyote_time_gives_no_second_jump():
    hero = hero_in(FLAT, jump_cut=1)
    path = play(hero, 1, jump=True) + play(hero, 1) + play(hero, 40, jump=True)
    assert highest(path) == pytest.approx(-34, abs=0.01)


@pytest.mark.parametrize(("early", "jumps"), [(1, True), (6, True), (7, False)])
def test_jump_buffer(early, jumps):
    rows = "P . . . #"
    falling = [y for _, y in play(hero_in(rows), 60)].index(64) + 1
    hero = hero_in(rows)
    play(hero, falling - early)
    play(hero, early + 2, jump=True)
    assert (hero.body.vy < 0) == jumps


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize(("overlap", "passes"), [(0.25, True), (4, True), (4.5, False)])
def test_corner_correction(side, overlap, passes):
    hero = hero_in("..#.. ..... ..P.. #####")
    hero.body.teleport(feet=(40 + side * (14 - overlap), 48))
    path = play(hero, 30, jump=True)
    assert (highest(path) < 0) == passes
    assert path[-1][0] == 40 + side * (14 if passes else 14 - overlap)


def test_corner_correction_finds_a_gap_of_exactly_its_size():
    hero = hero_in("#.# ... .P. ###", (16, 16))
    hero.body.teleport(18.3, 32)
    assert highest(play(hero, 20, jump=True)) < 0
    assert hero.body.x == 16


def test_corner_correction_can_be_turned_off():
    hero = hero_in("#.. ... .P. ###", corner_correction=0)
    hero.body.teleport(15, 34)
    assert highest(play(hero, 30, jump=True)) == 30


def test_air_jumps_are_counted_and_come_back():
    hero = hero_in(FLAT, air_jumps=1)
    for _ in range(2):
        path = []
        for _ in range(3):
            path += play(hero, 20, jump=True) + play(hero, 1)
        assert highest(path) == pytest.approx(16 - 100, abs=0.3)
        play(hero, 90)


SHAFT = "P.# " + "..# " * 12 + "###"


def test_wall_slide():
    hero = hero_in(SHAFT, wall_slide_speed=30)
    path = play(hero, 40, x=1)
    assert (path[-1][1] - path[-2][1], hero.state) == (0.5, "wall_slide")
    play(hero, 10)
    assert hero.state == "fall" and hero.body.vy > 100


@pytest.mark.parametrize("allowed", [True, False])
def test_wall_jump(allowed):
    hero = hero_in(SHAFT, wall_jump=allowed)
    play(hero, 25, x=1)
    play(hero, 5, x=1, jump=True)
    assert (hero.body.vy < 0 and hero.body.vx == -120 and hero.facing == -1) == allowed


def test_the_edge_of_the_world_is_no_wall_to_jump_off():
    hero = hero_in("P " + ". " * 12 + "#", world={"edges": "solid"}, wall_jump=True)
    play(hero, 15, x=1)
    play(hero, 1, x=1, jump=True)
    assert hero.body.on_wall and hero.body.vy > 0


def rider(to, speed):
    world = sf.World()
    lift = world.add(0, 0, 32, 8)
    sf.Shuttle(lift, [(0, 0), to], speed=speed)
    hero = sf.Platformer(world.spawn((16, 0), 12, 14))
    play(hero, 10)
    return hero, lift


@pytest.mark.parametrize(("way", "speed"), [(-1, 300 + 90), (1, 300)])
def test_a_jump_inherits_a_lifts_rise_but_never_its_fall(way, speed):
    hero, _ = rider((0, way * 1000), 90)
    play(hero, 1, jump=True)
    assert hero.body.vy == pytest.approx(15 - speed, abs=0.01)


@pytest.mark.parametrize("speed", [50, 400])
def test_a_jump_from_a_moving_platform_lands_where_it_began(speed):
    hero, lift = rider((5000, 0), speed)
    play(hero, 70, jump=True)
    assert hero.body.floor is lift
    assert hero.body.x - lift.x == pytest.approx(10, abs=0.01)


def test_down_and_jump_drops_through_one_floor_and_jumps_from_a_solid_one():
    hero = hero_in(".P. === === ###")
    for floor in (32, 48):
        assert play(hero, 40, y=1, jump=True)[-1][1] == floor
        play(hero, 1)
    assert highest(play(hero, 20, y=1, jump=True)) < 0


def test_a_stick_held_nearly_level_does_not_drop():
    hero = hero_in("P..... ======")
    assert highest(play(hero, 20, x=1, y=0.2, jump=True)) < -30


def test_ice_is_slow_to_stop_on():
    def skid(ground):
        hero = hero_in("P" + "." * 40 + " " + ground * 41)
        start = play(hero, 90, x=1)[-1][0]
        return play(hero, 90)[-1][0] - start

    assert skid("_") > 8 * skid("#") > 0


def test_a_conveyor_carries_it_on_the_ground_and_through_a_jump():
    hero = hero_in("P" + "." * 20 + " " + ">" * 21)
    assert play(hero, 60)[-1][0] == pytest.approx(8 + 50, abs=0.01)
    assert play(hero, 60, jump=True)[-1][0] == pytest.approx(8 + 100, abs=1)
    assert hero.state == "idle"


@pytest.mark.parametrize("presses", [(), (0,), (0, 38), (0, 41), (0, 43)])
def test_the_button_never_cuts_a_spring(presses):
    hero = hero_in("P. #T", air_jumps=0)
    path = []
    for tick in range(90):
        path += play(hero, 1, x=hero.body.x < 14, jump=tick in presses)
    assert highest(path) == pytest.approx(16 - 100, abs=0.2)


def test_launch_is_not_cut_and_gives_no_coyote_jump():
    hero = hero_in(FLAT)
    play(hero, 1)
    hero.launch(30)
    path = play(hero, 1, jump=True) + play(hero, 25)
    assert highest(path) == pytest.approx(16 - 30, abs=0.005)


def test_teleport_forgets_a_buffered_jump():
    hero = hero_in("P . . #")
    play(hero, 2, jump=True)
    hero.body.teleport(feet=(8, 48))
    assert highest(play(hero, 10, jump=True)) == 48


COURSE = r"""
    ############
    #..........#
    #..#...=H=.#
    #.......H..#
    #P../\..H..#
    ######_>####
"""
SCRIPT = [(9, 1, 0, 0), (14, 1, 0, 1), (40, 1, 0, 0), (30, 0, -1, 0), (20, 1, 0, 1), (25, -1, 1, 0)] * 3


def test_a_mirrored_game_is_mirrored_exactly():
    left, right = (hero_in(rows, air_jumps=1, wall_jump=True) for rows in (COURSE, mirrored(COURSE)))
    for ticks, x, y, jump in SCRIPT:
        path = play(left, ticks, x=x, y=y, jump=jump)
        assert path == [(192 - fx, fy) for fx, fy in play(right, ticks, x=-x, y=y, jump=jump)]


@pytest.mark.parametrize("up", [sf.DOWN, sf.LEFT, sf.RIGHT])
def test_it_plays_alike_any_way_up(up):
    def path(up):
        rows = "########## #........# #..#...#.# #........# #P...#...# ##########".split()
        if sum(up) > 0:
            rows.reverse()
        if up[0]:
            rows = ["".join(column) for column in zip(*rows, strict=True)]
        hero = hero_in(" ".join(rows), (16, 16), body={"up": up}, wall_jump=True, wall_slide_speed=40)
        feet = [at for ticks, x, _, jump in SCRIPT for at in play(hero, ticks, x=x, jump=jump)]
        feet = [(y, x) for x, y in feet] if up[0] else feet
        return [(x, 96 - y) for x, y in feet] if sum(up) > 0 else feet

    assert path(up) == path(sf.UP)


def test_running_against_a_platform_at_its_own_speed_it_lands_without_a_stumble():
    world = sf.World()
    sf.Shuttle(world.add(0, 0, 400, 8), [(0, 0), (5000, 0)], speed=120)
    hero = sf.Platformer(world.spawn((300, 0), 12, 14))
    play(hero, 20, x=-1)
    assert len({x for x, _ in play(hero, 60, x=-1, jump=True)}) == 1
