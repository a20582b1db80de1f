import itertools
import random

import pytest
from support.mover_scenes import play, scene

import surefoot as sf

HALL = "P" + "." * 9


def walker_in(rows, rate=10, size=(16, 16), **options):
    return sf.GridWalker(scene(rows, size, **options)[1], steps_per_second=rate)


@pytest.mark.parametrize("rate", [1, 7, 10, 60, 150])
def test_it_takes_whole_steps_at_its_rate(rate):
    path = play(walker_in(HALL, rate), 120, x=1)
    assert path[-1] == (8 + 32 * rate, 16)
    assert path[0][0] > 8 and all(x % 16 == 8 for x, _ in path)


@pytest.mark.parametrize("rate", [7, 10])
@pytest.mark.parametrize("edges", ["open", "wrap"])
def test_it_is_drawn_at_an_even_speed(rate, edges):
    walker = walker_in(HALL, rate, world={"edges": edges})
    walker.control(x=1)
    drawn = []
    for _ in range(400):
        walker.body.world.advance(1 / 144)
        drawn.append(walker.body.draw_pos[0])
    for before, after in itertools.pairwise(drawn[3:]):
        assert (after - before) % 160 == pytest.approx(16 * rate / 144, abs=1e-3)


def test_a_tap_is_one_step_even_in_the_middle_of_another():
    walker = walker_in(HALL)
    play(walker, 2, x=1)
    walker.control(y=1)
    assert play(walker, 3)[-1] == (24, 16) and walker.moving
    assert play(walker, 30)[-1] == (24, 32) and not walker.moving
    assert (walker.body.draw_pos, walker.facing) == ((16, 16), sf.DOWN)


@pytest.mark.parametrize("size", [(16, 16), (12, 14)])
def test_a_blocked_step_is_not_taken_but_is_reported_once(size):
    walker = walker_in("#### P..D ####", size=size)
    walker.control(x=1)
    tags = [contact.tag for _ in range(60) for contact in walker.body.world.step()]
    assert walker.body.feet == (40, 32)
    assert tags.count("door") == 1


def test_holding_two_ways_takes_the_first_turning():
    walker = walker_in("##### P...# ##.## ##.## #####")
    play(walker, 1, x=1)
    assert play(walker, 60, x=1, y=1)[-1] == (40, 64)


def test_it_does_not_climb_a_slope():
    assert play(walker_in("P./. ####"), 60, x=1)[-1] == (24, 16)


def test_its_steps_follow_tiles_that_are_not_square_or_a_size_of_its_own():
    _, body = scene("P", (8, 8), tile_size=(10, 24))
    walker = sf.GridWalker(body, steps_per_second=60)
    assert play(walker, 1, x=1) + play(walker, 1, y=1) == [(15, 24), (15, 48)]
    assert play(sf.GridWalker(body, steps_per_second=60, cell_size=3), 1, x=-1) == [(12, 48)]


@pytest.mark.parametrize("size", [16, 10])
def test_solid_walkers_never_share_a_cell_or_push_each_other(size):
    world = sf.World(sf.from_text(["..."] * 3), edges="solid")
    walkers = [
        sf.GridWalker(world.add(16 * (n % 3), 16 * (n // 3), size, size, solid=True), steps_per_second=60)
        for n in range(5)
    ]
    dice, seen = random.Random(1), set()
    for _ in range(200):
        ways = [dice.choice([sf.UP, sf.DOWN, sf.LEFT, sf.RIGHT]) for _ in walkers]
        before = [walker.body.rect[:2] for walker in walkers]
        for walker, way in zip(walkers, ways, strict=True):
            walker.control(*way)
        world.step()
        after = [walker.body.rect[:2] for walker in walkers]
        assert len(set(after)) == 5
        for (x, y), now, way in zip(before, after, ways, strict=True):
            assert now in ((x, y), (x + 16 * way[0], y + 16 * way[1]))
        seen.update(after)
    assert len(seen) == 9


@pytest.mark.parametrize(("mask", "end"), [(sf.ALL, 34), (1, 66)])
def test_a_solid_walker_never_pushes_a_plain_one_off_its_cell(mask, end):
    world = sf.World(sf.from_text(["######", "#....#", "######"]))
    solid = sf.GridWalker(world.add(18, 18, 12, 12, solid=True, layer=2), steps_per_second=10)
    plain = sf.GridWalker(world.add(50, 18, 12, 12, mask=mask), steps_per_second=10)
    play(solid, 40, x=1)
    assert (solid.body.x, plain.body.x) == (end, 50)
