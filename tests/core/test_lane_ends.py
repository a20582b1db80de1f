"""Things that a remembered lane could hide. Each scene must go as it does with the caches off."""

import random
import tracemalloc

import pytest
from support.random_play import without_caches

import surefoot as sf

SLOPES = {
    "s": sf.Tile(shape=((0, 0), (0.25, 1), (0, 1))),
    "z": sf.Tile(shape=((0.75, 1), (1, 0), (1, 1))),
    "p": sf.Tile(shape=((0, 1), (0.5, 0), (1, 1))),
    "g": sf.Tile(tag="mound", shape=((0, 0.125), (0.5, 0), (1, 0.125), (1, 1), (0, 1))),
    "a": sf.Tile(shape=((0, 1), (1, 0.5), (1, 1))),
    "w": sf.Tile(tag="stairs", one_way=True, shape=((0, 0), (1, 1), (0, 1))),
    "v": sf.Tile(tag="stairs", one_way=True, shape=((0, 1), (1, 0), (1, 1))),
}


def history(world, ticks, forget):
    if forget:
        without_caches(world)
    for _ in range(ticks):
        yield [(c.kind, c.body.id, c.tag, c.point, c.normal) for c in world.step()]
        yield [(it.rect, it.vx, it.vy, it.ledge_ahead(1), it.ledge_ahead(-1)) for it in world.bodies]


def assert_goes_as_afresh(make_world, ticks):
    assert list(history(make_world(), ticks, False)) == list(history(make_world(), ticks, True))


def floor_among_slopes(seed):
    """All in whole px, so that feet land exactly on the corners of slopes."""
    dice = random.Random(seed)
    rows = [
        "".join(dice.choices(kinds, k=14)) for kinds in (".", "." * 20 + "wva/\\", "#" * 12 + "=szpgwv/\\")
    ]
    world = sf.World(sf.from_text([*rows, "#" * 14], roles=SLOPES), edges="solid")
    for _ in range(dice.randrange(3)):
        x, y = dice.randrange(224), dice.choice([16, 24, 32])
        points = [(x, y), (x + dice.choice([-32, -4, 8, 64]), y + dice.choice([8, 16, 32]))]
        world.add_shape(sorted(points), sf.Tile(one_way=dice.random() < 0.7, tag="rail"), closed=False)
    for _ in range(4):
        body = world.add(dice.randrange(190), 0, dice.choice([8, 12, 24, 32]), 8, senses=0)
        sf.Patrol(body, speed=dice.choice([60, -60, 120, -240]), turn_at_ledges=False)
    return world


@pytest.mark.parametrize("seed", range(8))
def test_slopes_that_reach_the_level_of_a_floor(seed):
    assert_goes_as_afresh(lambda: floor_among_slopes(seed), 150)


def turned(x, y, up):
    """A point of an upright scene, in one where `up` is the way given."""
    return {sf.UP: (x, y), sf.DOWN: (x, 400 - y), sf.LEFT: (y, x), sf.RIGHT: (400 - y, x)}[up]


@pytest.mark.parametrize("up", [sf.UP, sf.DOWN, sf.LEFT, sf.RIGHT])
@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("lean", [1, -1])
@pytest.mark.parametrize("top", [100, 84])
def test_a_foot_that_lands_on_a_one_way_slope_through_the_floor(up, way, lean, top):
    def make_world():
        world = sf.World(sf.from_text(["." * 25] * 25))
        world.add_shape([turned(x, y, up) for x, y in [(0, 100), (400, 100), (400, 150), (0, 150)]])
        slope = [(200 + lean * (100 - top), top), (200 - lean * 16, 116)]
        world.add_shape([turned(x, y, up) for x, y in slope], sf.Tile(one_way=up, tag="stairs"), closed=False)
        x, y = turned(200 - way * 50, 94, up)
        sf.Patrol(world.add(x - 6, y - 6, 12, 12, up=up), speed=way * 60, turn_at_ledges=False)
        return world

    assert_goes_as_afresh(make_world, 70)


@pytest.mark.parametrize("way", [1, -1])
def test_a_speed_too_small_to_move_still_hits_the_wall_behind(way):
    world = sf.World(sf.from_text(["#....#", "######"]))
    body = world.add(16 if way < 0 else 68, 2, 12, 14)
    for _ in range(40):
        world.step()
    body.vx = way * 1e-4
    assert [c.normal for c in world.step()] == [(-way, 0)]


class Meddler(sf.Mover):
    """Once armed, puts a coin where another body has just been, and then nudges that body."""

    other = None

    def update(self, dt):
        if self.other is not None:
            self.body.world.add_shape([(self.x - 1, 8), (self.x + 1, 8), (self.x, 10)], "coin")
            self.other.move(1, 0)


@pytest.mark.parametrize("coins", [".", "o"])
@pytest.mark.parametrize("ticks_before", [0, 3, 20])
def test_a_trigger_put_behind_a_body_in_mid_tick_is_not_met(coins, ticks_before):
    world = sf.World(sf.from_text(["." * 40, "#" * 40, "." * 39 + coins]))
    runner = world.add(0, 6, 2, 10, vx=600)
    meddler = Meddler(world.add(600, 6, 2, 10))
    for _ in range(ticks_before):
        world.step()
    meddler.other, meddler.x = runner, runner.x + 5
    assert [c.kind for c in world.step() if c.kind != "hit"] == []


def test_too_many_laps_are_refused_on_a_remembered_floor():
    world = sf.World(sf.from_text(["....", "####"]), edges="wrap")
    body = world.add(0, 2, 12, 14, vx=10)
    for _ in range(40):
        world.step()
    body.vy = 60 * 1000
    with pytest.raises(ValueError, match="times round"):
        world.step()


def test_a_crowd_that_senses_nothing_does_not_list_its_members():
    count = 600
    world = sf.World(sf.from_text(["." * 100] * 100), gravity=0)
    for number in range(count + 1):
        world.add(number % 30 * 40, 200 + number // 30 * 40, 8, 8)
    world.step()
    for _ in range(count):
        world.add(20, 20, 2, 2, senses=0, vx=600)
    tracemalloc.start()
    for _ in range(6):
        world.step()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < count * count * 8 / 2  # bytes; half of what a list each would take


def test_nor_does_one_that_gathers_a_body_at_a_time():
    def memory_kept(senses):
        world = sf.World(sf.from_text(["." * 100] * 100), gravity=0)
        world.add(1000, 1000, 8, 8, senses=senses)
        tracemalloc.start()
        for _ in range(count):
            world.add(20, 20, 2, 2, senses=0)
            world.step()
        kept, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return kept

    count = 300
    most_bytes = count * count * 2  # half of what the lists would take
    assert memory_kept(sf.ALL) - memory_kept(0) < most_bytes


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize("watchers", [1, 7])
def test_a_body_that_is_filed_anew_along_with_others_is_met(first, watchers):
    def make_world():
        world = sf.World(gravity=0)
        for number in range(watchers):
            world.add(0, 100 * number, 8, 8)
        for _ in range(60):  # so many, that listing who is near the two below is given up
            world.add(-900, 900, 2000, 4, senses=0)
        for y in (0, 900, 900) if first else (900, 900, 0):
            world.add(-500, y, 4, 4, senses=0, vx=6000)
        return world

    assert_goes_as_afresh(make_world, 8)


def test_a_body_forgets_those_that_have_passed():
    world = sf.World(gravity=0)
    post = world.add(0, 0, 8, 8)
    for _ in range(8):
        world.add(0, 500, 8, 8)
    for _ in range(60):
        world.add(0, 0, 4, 4, senses=0)
        world.step()
        world.remove(world.bodies[-1])
    assert len(post._box.near) < 12


def test_a_long_slope_that_winds_round_a_narrow_world():
    def places(prepare):
        world = sf.World(sf.from_text(["."] * 30), edges=("wrap", "open"))
        prepare(world)
        world.add_shape([(0, 400), (400, 0)], closed=False)
        body = world.add(10, 382, 4, 4)
        body.vy = 1
        world.step()
        for dx in (7, 20, 1):
            body.move(dx, 1)
            yield body.rect

    assert list(places(lambda world: None)) == list(places(without_caches))


def test_a_solid_that_is_put_far_ahead_in_a_lane():
    world = sf.World(sf.from_text(["." * 20] * 3 + ["#" * 20]))
    body = world.add(20, 40, 8, 8)
    body.move(1, 1)
    world.add(90, 40, 8, 8, solid=True)
    for _ in range(100):
        body.move(1, 1)
    assert body.x == 82


def test_bodies_that_had_one_id_in_two_futures():
    def kinds(prepare):
        world = sf.World(gravity=0)
        prepare(world)
        for number in range(8):
            world.add(0, 100 * number, 8, 8)
        world.step()
        start, futures = world.snapshot(), []
        for _ in range(2):
            world.restore(start)
            world.add(9, 0, 4, 4, senses=0, vx=-30)
            world.step()
            futures.append(world.snapshot())
        world.restore(futures[0])
        return [[contact.kind for contact in world.step()] for _ in range(40)]

    assert kinds(lambda world: None) == kinds(without_caches)


@pytest.mark.parametrize("solid", [True, False])
@pytest.mark.parametrize("way", [1, -1])
def test_a_shape_that_hops_into_or_out_of_reach_of_a_steady_body(solid, way):
    def story(prepare, gap):
        world = sf.World(sf.from_text(["." * 20] * 3 + ["#" * 20]))
        prepare(world)
        body = world.add(100, 40, 8, 8, vx=0 if way > 0 else 20)
        shape = world.add_shape((107 + gap, 30, 8, 18), sf.Tile(solid=solid))
        shape.move(1, 0)
        for tick in range(90):
            if tick == 12:
                shape.move(3 * way, 0)
            yield [contact.kind for contact in world.step()], body.rect

    for gap in range(-2, 30):
        assert list(story(lambda world: None, gap)) == list(story(without_caches, gap))


def test_a_floor_that_drops_away_just_ahead_of_a_walker():
    def story(prepare, moment):
        world = sf.World()
        prepare(world)
        world.add_shape((0, 48, 120, 16))
        trapdoor = world.add_shape((119, 48, 40, 16))
        trapdoor.move(1, 0)
        body = sf.Patrol(world.add(90, 40, 8, 8), speed=30).body
        for tick in range(80):
            if tick == moment:
                trapdoor.move(0, 3.9)
            world.step()
            yield body.rect

    for moment in range(20, 50):
        assert list(story(lambda world: None, moment)) == list(story(without_caches, moment))
