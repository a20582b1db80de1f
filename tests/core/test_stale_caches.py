"""Stories in which what a body remembers has just become wrong. Each goes the same with the caches off."""

import pytest
from support.random_play import described, observed, without_caches

import surefoot as sf


def walk(body, dx, moves):
    return [described(body.move(dx, 0)) for _ in range(moves)]


def a_neighbour_goes_in_mid_tick(world):
    world.add(0, 0, 20, 20), world.add(500, 0, 4, 4)
    sf.Projectile(world.add(5, 5, 4, 4), velocity=(6, 0), lifetime=3 / 60)
    return [(described(world.step()), world.checksum()) for _ in range(6)]


def a_coin_is_laid_while_it_is_away(dx, dy):
    def story(world):
        body = world.add(0, 0, 8, 8)
        world.add_shape((-900, 0, 8, 8), "coin")
        walk(body, 1, 3)
        body.move(dx, dy), body.move(dx, dy)
        world.add_shape((20, 0, 8, 8), "coin")
        body.move(-2 * dx, -2 * dy)
        return walk(body, 1, 30)

    return story


def it_walks_into_a_triangle(world):
    world.add_shape([(0, 60), (60, 0), (60, 60)], "coin")
    return walk(world.add(-10, 20, 8, 8), 1, 50)


def a_solid_comes_flush_beneath_it(world):
    body, lift = world.add(0, 0, 8, 8, vx=6), world.add(-20, 9, 60, 8, solid=True)
    for _ in range(30):
        world.step()
    lift.move(0, -1)
    return body.on_floor


def it_is_restored_to_where_a_solid_touches_it(world):
    body = world.add(0, 0, 8, 8, vy=-60)
    for _ in range(30):
        world.step()
    lift = world.add(0, body.y + 8, 8, 8, solid=True)
    world.step()
    lift.move(0, -1)
    saved = world.snapshot()
    for _ in range(20):
        world.step()
    world.restore(saved)
    return body.on_floor


def it_is_restored_onto_a_shape_that_had_moved(world):
    body, shape = world.add(12, 0, 8, 8, vx=60), world.add_shape((12, 9, 2, 2))
    shape.move(0, -1)
    saved = world.snapshot()
    shape.move(0, 500)
    body.move(-12, 0)
    for _ in range(16):
        world.step()
    world.restore(saved)
    return body.on_floor


def it_is_restored_to_when_it_sensed_coins(world):
    body = world.add(0, 0, 8, 8)
    world.add_shape((20, 0, 8, 8), "coin")
    saved = world.snapshot()
    body.senses = 2
    walk(body, 1, 3)
    world.restore(saved)
    return walk(body, 1, 30)


def one_that_was_removed_is_restored_beside_it(world):
    world.add(0, 0, 8, 8, vx=30), world.add(500, 0, 8, 8)
    other = world.add(10, 0, 8, 8)
    saved = world.snapshot()
    world.remove(other)
    world.step()
    world.restore(saved)
    return [described(world.step()) for _ in range(10)]


def a_crowd_arrives_that_senses_nothing(world):
    for _ in range(30):
        world.add(0, 0, 8, 8, layer=2, senses=1)
    crowd = [world.add(500 + 40 * number, 0, 8, 8, senses=0) for number in range(28)]
    world.step(), world.step()
    for body in crowd:
        body.teleport(2, 2)
    return described(world.step())


STORIES = [
    a_neighbour_goes_in_mid_tick,
    a_coin_is_laid_while_it_is_away(0, 600),
    a_coin_is_laid_while_it_is_away(-600, 600),
    it_walks_into_a_triangle,
    a_solid_comes_flush_beneath_it,
    it_is_restored_to_where_a_solid_touches_it,
    it_is_restored_onto_a_shape_that_had_moved,
    it_is_restored_to_when_it_sensed_coins,
    one_that_was_removed_is_restored_beside_it,
    a_crowd_arrives_that_senses_nothing,
]


@pytest.mark.parametrize("story", STORIES)
def test_it_goes_the_same_without_caches(story):
    cached, afresh = sf.World(gravity=0), sf.World(gravity=0)
    without_caches(afresh)
    told = story(cached)
    assert told and told == story(afresh)
    assert (observed(cached), cached.checksum()) == (observed(afresh), afresh.checksum())


@pytest.mark.parametrize(("changed", "setting"), [(1, "layer"), (0, "senses")])
def test_a_meeting_that_the_layers_no_longer_allow_ends_when_either_body_moves(changed, setting):
    world = sf.World(gravity=0)
    watcher, other = bodies = world.add(0, 0, 20, 20, layer=4, senses=1), world.add(5, 5, 4, 4, senses=0)
    world.step()
    setattr(bodies[changed], setting, 2)
    world.restore(world.snapshot())
    other.move(1, 0)
    assert [(contact.kind, contact.point) for contact in watcher.move(50, 0)] == [("exit", (10, 20))]
