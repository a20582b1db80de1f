"""What is far away, cannot be sensed or is long past adds no work. Work is counted in lines run, never timed."""

import math

import pytest
from support.work import lines_run

import surefoot as sf

pytestmark = pytest.mark.skipif(sf.COMPILED, reason="compiled code runs no lines to count")


def ticks(world, count=20):
    return lambda: [world.step() for _ in range(count)]


def long_outline(size, tile, closed):
    world = sf.World()
    points = [(24 * number, 100 + 5 * math.sin(number)) for number in range(size)]
    world.add_shape([*points, (24 * size, 400), (0, 400)] if closed else points, tile, closed=closed)
    world.add(200, 70, 12, 14, vx=60)
    return lambda: (
        ticks(world)(),
        world.raycast((300, 0), (310, 200), triggers=True),
        world.solid_at(300, 150),
    )


def room_with_a_walker():
    world = sf.World(sf.from_text(["." * 60] * 59 + ["#" * 60]))
    sf.Patrol(world.add(40, 930, 12, 14))
    ticks(world)()
    return world


def far_shapes(size):
    world = room_with_a_walker()
    for number in range(size):
        world.add_shape((20 * (number % 50), -20 * (number // 50), 8, 8), "coin" if number % 2 else "solid")
    return ticks(world)


def old_changes(size):
    world = room_with_a_walker()
    for number in range(size):
        world.set_tile(20 + number % 40, number // 40, sf.Tile(tag=f"kind {number}"))
    saved = world.snapshot()
    world.checksum()
    return lambda: (world.set_tile(3, 58, "coin"), world.step(), world.checksum(), world.restore(saved))


def scattered_changes(size):
    world = sf.World(sf.from_text(["." * 128] * 4000))
    for number in range(size):
        world.set_tile(number % 8 * 16, number // 8 * 16, "solid")
    saved = world.snapshot()
    world.checksum()
    return lambda: (world.set_tile(1, 1, "coin"), world.checksum(), world.restore(saved))


def bullets(size):
    world = sf.World(gravity=0)
    for kind in range(40):  # more than have shelves to themselves
        world.add(-900 - 20 * kind, 0, 4, 4, layer=8 << kind % 20, senses=8 << kind // 2)
    world.add(900, 900, 12, 14, layer=2, senses=0)
    for number in range(size):
        world.add(0, 0, 4, 4, senses=2, vx=number % 50)
    return ticks(world, 3)


def big_body(size):
    world = sf.World(sf.from_text(["o" * (size // 10)] * 10), gravity=0)
    world.add(0, 0, 1.6 * size, 160, vx=5)
    return ticks(world, 3)


OUT_OF_REACH = {
    "a polyline": lambda size: long_outline(size, "solid", False),
    "a polygon": lambda size: long_outline(size, "solid", True),
    "a trigger's polygon": lambda size: long_outline(size, "coin", True),
    "far shapes": far_shapes,
    "old changes": old_changes,
    "scattered changes": scattered_changes,
}


@pytest.mark.parametrize("name", OUT_OF_REACH)
def test_ten_times_as_much_out_of_reach_adds_little(name):
    assert lines_run(OUT_OF_REACH[name](2000)) < 1.5 * lines_run(OUT_OF_REACH[name](200))


@pytest.mark.parametrize("scene", [bullets, big_body])
def test_ten_times_the_job_is_about_ten_times_the_work(scene):
    assert lines_run(scene(1000)) < 13 * lines_run(scene(100))
