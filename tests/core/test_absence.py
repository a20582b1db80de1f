"""Suspending, adopting and putting back."""

import copy
import pickle

import pytest
from support.drawn import kinds, lift, run, scene

import surefoot as sf


def test_a_suspended_body_is_as_if_absent_and_keeps_its_state():
    world, hero = scene("P..... ######")
    wall = world.add(30, 0, 16, 16, solid=True, vx=7)
    patrol = sf.Patrol(wall)
    world.suspend(wall)
    hero.vx = 60
    assert all(c.target is not wall and c.body is not wall for c in run(world, 60))
    assert world.bodies == (hero,) and not world.query(30, 0, 16, 16) and hero.x == 62
    world.resume(wall)
    assert (wall.alive, wall.x, wall.vx, wall.mover) == (True, 30, 7, patrol)
    assert world.bodies == (hero, wall)


def test_resuming_keeps_the_order_and_moves_it_out_of_a_solid():
    world, hero = scene("..... P.... #####")
    other = world.add(50, 0, 8, 8)
    world.suspend(hero)
    run(world, 3)
    world.set_tile(0, 1, "solid")
    world.resume(hero)
    assert world.bodies == (hero, other) and not world.solid_at(*hero.center)


def test_a_rider_falls_when_its_floor_is_suspended_and_parts_go_too():
    world = sf.World()
    deck, rail = lift(world, 0, 0, 40, 4), lift(world, 40, 0, 40, 4)
    rail.attach(deck)
    rider = world.add(50, -8, 8, 8)
    run(world, 5)
    world.suspend(deck)
    run(world, 30)
    assert world.bodies == (rider,) and rider.y > 50
    world.resume(deck)
    assert world.bodies == (deck, rail, rider)


def test_a_mover_can_suspend_and_resume_in_mid_tick():
    class Switch(sf.Mover):
        def update(self, dt):
            (world.suspend if world.tick % 2 else world.resume)(target)

    world = sf.World(gravity=0)
    Switch(world.add(0, 0, 8, 8))
    target = world.add(0, 50, 8, 8, vx=60)
    run(world, 1)
    world.suspend(target)
    x = target.x
    run(world, 20)
    assert x <= target.x <= x + 10 and world.bodies[-1] is target


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_suspension_is_in_snapshots_checksums_and_pickles(clone):
    world, hero = scene("P..... ######", vx=60)
    before, awake = world.snapshot(), world.checksum()
    world.suspend(hero)
    asleep = world.snapshot()
    assert world.checksum() != awake
    twin, twin_hero = clone((world, hero))
    assert twin.checksum() == world.checksum() and not twin.bodies
    twin.resume(twin_hero)
    assert twin.checksum() == awake
    world.restore(before)
    assert world.bodies == (hero,)
    world.restore(asleep)
    assert not world.bodies and hero.alive


def test_adopt_takes_the_body_with_its_mover_parts_and_attributes():
    old, body = scene("P. ##", tag="hero", step_height=3)
    new, _ = scene("...... ######")
    hero, sword = sf.Platformer(body, run_speed=60), old.add(14, 4, 10, 2)
    sword.attach(body)
    body.health = 3
    new.adopt(body, (40, 16))
    assert (old.bodies, new.bodies) == ((), (body, sword))
    assert (body.world, body.feet, body.mover, body.health, body.step_height) == (new, (40, 16), hero, 3, 3)
    hero.control(x=1)
    run(new, 20), run(old, 20)
    assert body.x > 45 and sword.x == body.x + 12


def test_adopt_leaves_a_suspended_part_suspended():
    old, new = sf.World(), sf.World()
    hero, sword = old.add(0, 0, 8, 8), old.add(8, 0, 8, 2)
    sword.attach(hero)
    old.suspend(sword)
    new.adopt(hero, (104, 8))
    assert new.bodies == (hero,)
    new.resume(sword)
    assert new.bodies == (hero, sword) and sword.x == 108


@pytest.mark.parametrize("start", [0, 40, 90])
def test_adopt_keeps_a_wide_whole_together_that_comes_from_a_wrapped_world(start):
    old, new = sf.World(sf.from_text(["......", "......", "######"]), edges="wrap"), sf.World()
    deck, bow, flag = lift(old, 0, 10, 80, 4), old.add(76, 2, 4, 8), old.add(90, 0, 4, 2)
    bow.attach(deck), flag.attach(bow)
    deck.move(start, 0)
    new.adopt(deck, (40, 14))
    assert (deck.x, bow.x, flag.x) == (0, 76, 90)


def test_adopt_puts_the_feet_in_place_when_the_mover_stands_the_body_up():
    world, body = scene(r"""
        ......#
        ......#
        ......#
        ...../#
        P.../##
        #######
    """)
    runner, new = sf.SurfaceRunner(body), sf.World()
    runner.control(x=1)
    while body.up == sf.UP and world.tick < 200:
        world.step()
    assert body.up == sf.LEFT
    new.adopt(body, (40, 100))
    assert (body.up, body.feet) == (sf.UP, (40, 100))


def test_a_body_that_comes_back_is_still_ignored():
    home, away = sf.World(gravity=0), sf.World()
    hero = home.add(0, 0, 8, 8)
    mine = home.add(0, 0, 8, 8, ignore=hero)
    away.adopt(hero, (4, 8))
    home.adopt(hero, (4, 8))
    assert mine.ignore is hero and not run(home, 2)


def test_an_adopted_body_ignores_only_what_is_in_its_new_world():
    old, new = sf.World(gravity=0), sf.World(gravity=0)
    hero = old.add(0, 0, 8, 8, ignore=old.add(50, 0, 8, 8))
    pet = old.add(0, 0, 8, 8, ignore=hero)
    new.adopt(hero, (4, 8)), new.adopt(pet, (4, 8))
    assert (hero.ignore, pet.ignore) == (None, hero) and not run(new, 2)


def test_restoring_the_world_that_a_body_left_takes_it_back():
    (old, body), new = scene("P. ##"), sf.World()
    before, checksum = old.snapshot(), old.checksum()
    new.adopt(body, (500, 0))
    old.restore(before)
    assert (body.world, old.checksum(), new.bodies) == (old, checksum, ())


def test_a_body_goes_back_and_forth_between_rooms():
    (first, body), (second, _) = scene("P. ##"), scene(".. ##")
    for world in [second, first] * 3:
        world.adopt(body, (16, 16))
        run(first, 2), run(second, 2)
        assert body.on_floor and first.bodies + second.bodies == (body,)
    with pytest.raises(ValueError, match="teleport"):
        first.adopt(body, (0, 0))


def test_a_crumbling_block_is_put_back_and_moves_out_what_is_in_it():
    world, hero = scene("P. #. ##")
    block, whole = hero.floor, world.checksum()
    world.remove(block)
    world.put_back(block), world.put_back(block)
    assert world.checksum() == whole and world.cells_at(0, 1) == (block,)
    world.remove(block)
    run(world, 4)
    assert hero.y > 2
    world.put_back(block)
    assert hero.y == 2


def test_a_shape_is_put_back_where_it_had_moved_to():
    world = sf.World(gravity=0)
    coin, body = world.add_shape((0, 0, 8, 8), "coin"), world.add(50, 0, 8, 8)
    coin.move(50, 0)
    assert kinds(world.step()) == ["enter"]
    world.remove(coin)
    assert not coin.move(1, 0) and not body.inside("coin")
    world.put_back(coin)
    assert world.shapes == (coin,) and body.inside("coin") and kinds(world.step()) == ["enter"]
