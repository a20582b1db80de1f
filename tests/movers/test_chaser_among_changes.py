"""A `Chaser` whose target moves, whose level changes, or that is among things that move."""

import copy
import inspect
import pickle
import random

import pytest
from support.chases import arrives, busy_tick, busy_world, chase, follow, step_unharmed, turns
from support.drawn import run

import surefoot as sf
from surefoot.core.rollback.mover_state import Layout
from surefoot.model.attributes import read_attributes

SKY = "." * 30 + " "


def add_lift(world, points, **settings):
    return sf.Shuttle(world.add(*points[0], 32, 6, mask=0), points, **{"speed": 40, **settings})


def test_it_follows_a_running_hero_without_turning_back():
    chaser = chase(SKY * 4 + "P........#.......^............ #############..###############", run_speed=100)
    hero = sf.Platformer(chaser.body.world.spawn((60, 80), 12, 14))
    chaser.target, places = hero.body, []
    for tick in range(420):
        hero.control(x=hero.body.x < 440, jump=tick % 44 < 30)
        step_unharmed(chaser)
        places.append(chaser.body.x)
    assert turns(places) <= 1 and chaser.body.x > 400


def test_a_hero_that_jumps_on_the_spot_does_not_send_it_to_and_fro():
    chaser = chase("............ .......===.. ............ P........... ############")
    hero = sf.Platformer(chaser.body.world.spawn((136, 64), 12, 14), jump_height=28)
    chaser.target, path = hero.body, []
    for tick in range(300):
        hero.control(jump=tick % 40 < 30)
        step_unharmed(chaser)
        path.append(chaser.body.feet)
    assert turns([x for x, _ in path]) == 0 and {y for _, y in path} == {64} and abs(path[-1][0] - 136) <= 8


def test_between_two_ways_as_good_it_keeps_to_one():
    chaser = chase("........... ........... .=#######=. ........... .....P..... ###########")
    prey = chaser.body.world.spawn((88, 32), 8, 8)
    chaser.target, places = prey, []
    for tick in range(200):
        prey.vx = 60 if (tick + 5) % 20 < 10 else -60
        step_unharmed(chaser)
        places.append(chaser.body.x)
        if chaser.status == "arrived":
            break
    assert chaser.status == "arrived" and turns(places) == 1


@pytest.mark.parametrize("ticks", [5, 25, 45, 60])
def test_it_plans_again_after_a_knock(ticks):
    chaser = chase(".......... .......... .......... ...P.....G ######..##")
    run(chaser.body.world, ticks // 3)
    chaser.knock(-60, -2 * ticks)
    assert arrives(chaser)


@pytest.mark.parametrize("spikes", ["hazard", sf.Tile(tag="hazard")])
def test_put_among_spikes_it_gets_out_by_the_nearest_way(spikes):
    chaser = chase("............ ............ P.XXXXXXXX.G ############", roles={"X": spikes})
    chaser.body.teleport(40, 34 if spikes == "hazard" else 18)
    run(chaser.body.world, 120)
    assert chaser.status == "no_route" and chaser.body.x + 12 <= 32 and not chaser.body.inside("hazard")


def test_it_plans_again_after_a_teleport():
    chaser = chase("...... ...... ..#... P.#..G ######")
    assert arrives(chaser)
    chaser.body.teleport(2, 0)
    assert chaser.status == "going" and arrives(chaser)


def test_it_sees_a_wall_go_and_spikes_come():
    chaser = chase("..#....... ..#....... ..#....... ..#....... P.#......G ##########")
    world = chaser.body.world
    follow(chaser, 1)
    assert chaser.status == "no_route"
    world.set_tile(2, 4, None)
    run(world, 12)
    assert chaser.status == "going"
    world.set_tile(6, 4, "hazard")
    assert arrives(chaser)


def test_it_sees_a_shape_come_and_go():
    chaser = chase("............ P..........G ##........##")
    follow(chaser, 1)
    bridge = chaser.body.world.add_shape((32, 32, 128, 4))
    assert chaser.status == "no_route" and arrives(chaser)
    chaser.target = (8, 32)
    chaser.body.world.remove(bridge)
    assert not arrives(chaser, 2) and chaser.body.on_floor


@pytest.mark.parametrize("head_start", [0, 100, 250] if sf.COMPILED else [0])
def test_it_waits_for_a_ferry(head_start):
    chaser = chase(SKY * 3 + "P................G............ ##...............#############")
    add_lift(chaser.body.world, [(40, 64), (230, 64)], speed=50)
    target, chaser.target = chaser.target, None
    run(chaser.body.world, head_start)
    chaser.target = target
    assert arrives(chaser, 25)


@pytest.mark.parametrize("one_way", [False, True])
def test_it_waits_for_a_lift_that_goes_up(one_way):
    chaser = chase("...... .....G " + "....## " * 9 + "P...## ##..##")
    add_lift(chaser.body.world, [(32, 32), (32, 192)], pause=0.5).body.one_way = one_way
    assert arrives(chaser, 25)


@pytest.mark.parametrize("head_start", range(4 if sf.COMPILED else 1))
def test_it_keeps_off_a_spike_on_a_ferry(head_start):
    chaser = chase(SKY * 4 + ".P................G........... ####............##############")
    world = chaser.body.world
    run(world, head_start)
    ferry = sf.Shuttle(world.add(64, 80, 48, 8), [(64, 80), (208, 80)], speed=40)
    world.add(84, 74, 8, 6, tag="hazard").attach(ferry.body)
    assert arrives(chaser)


def test_it_boards_the_lift_that_its_target_is_on():
    chaser = chase(SKY * 3 + "P............................. ##............................")
    lift = add_lift(chaser.body.world, [(200, 64), (40, 64)])
    chaser.target = chaser.body.world.spawn((216, 64), 8, 8)
    assert arrives(chaser) and chaser.body.floor is lift.body


@pytest.mark.parametrize("points", [[(40, 54), (150, 54)], [(90, 0), (90, 54)], [(150, 54), (2, 54)]])
@pytest.mark.parametrize("speed", [40, 110])
def test_it_keeps_clear_of_a_saw(points, speed):
    chaser = chase("............ " * 3 + "P..........G ############")
    saw = chaser.body.world.add(*points[0], 10, 10, tag="hazard", mask=0)
    sf.Shuttle(saw, points, speed=speed, solid=False)
    assert arrives(chaser)


def test_it_crosses_a_seesaw():
    chaser = chase("............ ............ P..........G ##........##")
    world = chaser.body.world
    plank = world.add_shape((34, 48, 124, 4))
    for tick in range(400):
        plank.turn(0.2 if (tick + 20) % 80 < 40 else -0.2, (96, 50))
        step_unharmed(chaser)
    assert chaser.status == "arrived"


@pytest.mark.parametrize("vanish", [sf.World.remove, sf.World.suspend])
def test_it_stops_when_its_target_has_gone(vanish):
    chaser = chase("P......... ##########")
    world = chaser.body.world
    chaser.target = world.spawn((150, 16), 8, 8)
    run(world, 10)
    vanish(world, chaser.target)
    run(world, 20)
    assert (chaser.status, chaser.route, chaser.state) == ("idle", (), "idle")


def test_it_is_idle_while_it_is_suspended():
    chaser = chase("P........G ##########")
    run(chaser.body.world, 5)
    chaser.body.world.suspend(chaser.body)
    assert (chaser.status, chaser.route) == ("idle", ())
    chaser.body.world.resume(chaser.body)
    assert arrives(chaser)


def test_it_can_be_adopted_in_mid_leap():
    chaser, other = chase("..... ..... ..#.. P.#.G #####"), chase("..... ..... ..... P.^.. #####")
    run(chaser.body.world, 12)
    other.body.world.adopt(chaser.body, (8, 64))
    assert arrives(chaser)


def test_chasers_that_are_alike_share_a_map():
    first = chase("P...G #####")
    world = first.body.world
    for settings in ({}, {}, {"run_speed": 50}):
        sf.Chaser(world.spawn((8, 16), 12, 14), target=first.target, **settings)
    world.step()
    assert len(world._space.stage.routers) == 2


@pytest.mark.parametrize("name", list(inspect.signature(sf.Platformer).parameters)[1:])
def test_a_chaser_that_differs_in_any_setting_has_its_own_map(name):
    first = chase("PG ##")
    world, usual = first.body.world, getattr(first, name)
    other = sf.Chaser(world.spawn((8, 16), 12, 14), target=first.target)
    setattr(other, name, not usual if isinstance(usual, bool) else 0 if usual else 1)
    world.step()
    assert len(world._space.stage.routers) == 2


def test_all_its_fields_are_declared():
    chaser = chase("..... ..#.. P.#.G #####")
    run(chaser.body.world, 20)
    assert {*read_attributes(chaser), "_manual"} == set(Layout(sf.Chaser).declared)


def test_both_builds_give_the_same_chase():
    """Record it again if the chaser is meant to move differently."""
    world = busy_world(2)
    for _ in range(120):
        busy_tick(world, 2)
    assert world.checksum() == 8089584613677997


@pytest.mark.parametrize("seed", range(12) if sf.COMPILED else [4])
def test_its_map_never_changes_a_result(seed):
    """Against a world whose map is thrown away, one that is copied, and one that is rolled to and fro."""
    count, dice = 300 if sf.COMPILED else 60, random.Random(seed)
    world, forgetful, copied = busy_world(seed), busy_world(seed), busy_world(seed)
    saved, sums = [], []
    for tick in range(count):
        saved.append(world.snapshot())
        if tick % 29 == 11:
            forgetful._space.stage = None
            copied = copy.deepcopy(copied) if tick % 2 else pickle.loads(pickle.dumps(copied))
        assert all(
            isinstance(it.mover.route, tuple) for it in copied.bodies if isinstance(it.mover, sf.Chaser)
        )
        for each in (world, forgetful, copied):
            busy_tick(each, seed)
        sums.append(world.checksum())
        assert forgetful.checksum() == copied.checksum() == sums[-1]
    for start in dice.sample(range(count - 15), count // 30):
        world.restore(saved[start])
        for tick in range(start, start + 15):
            busy_tick(world, seed)
            assert world.checksum() == sums[tick]
