import math

import pytest
from support.drawn import kinds, run

import surefoot as sf


def plank(world, tile=None):
    return world.add_shape((-60, 0, 120, 6), tile)


@pytest.mark.parametrize("tile", [sf.Tile(), sf.Tile(one_way=True)])
@pytest.mark.parametrize("step", [(2, 0), (0, -3), (0, 9), (-70, 31), (5000, -3000)])
def test_a_sloping_lift_carries_its_rider_exactly(tile, step):
    world = sf.World()
    ramp, rider = world.add_shape([(0, 40), (80, 0), (80, 40)], tile), world.add(30, 5, 12, 14)
    for _ in range(10):
        assert ramp.move(*step)
        world.step()
        assert (rider.x - ramp.rect[0], rider.y - ramp.rect[1]) == (30, 5)
    assert rider.floor is ramp and rider.floor_velocity == (step[0] * 60, step[1] * 60)


@pytest.mark.parametrize("tile", [sf.Tile(), sf.Tile(one_way=True)])
@pytest.mark.parametrize("way", [1, -1])
def test_a_rider_keeps_its_point_on_a_seesaw_until_that_is_too_steep(tile, way):
    world = sf.World()
    seesaw, rider = plank(world, tile), world.add(34, -14, 12, 14)
    foot = 34 if way > 0 else 46  # the corner that it stands on
    for degrees in range(1, 50):
        seesaw.turn(way, (0, 0))
        world.step()
        assert rider.floor is seesaw
        assert rider.x + foot - 34 == pytest.approx(foot * math.cos(math.radians(degrees)), abs=0.01)
    seesaw.turn(10 * way, (0, 0))
    run(world, 90)
    assert rider.y > 60


def test_a_hero_walks_and_jumps_on_a_rocking_seesaw():
    world = sf.World()
    seesaw, hero = plank(world), sf.Platformer(world.add(-50, -14, 12, 14), run_speed=40)
    hero.control(x=1)
    for tick in range(130):
        seesaw.turn(math.cos(tick / 15), (0, 0))
        world.step()
        assert hero.state == "run"
    hero.control(jump=True)
    world.step()
    assert hero.state == "jump"


def test_many_small_turns_bring_the_corners_back_exactly():
    world = sf.World()
    shape = plank(world)
    before = shape.points
    for _ in range(720):
        shape.turn(0.5, (7, 3))
    assert shape.points == before
    shape.turn(90, (0, 0))
    assert shape.points == tuple((0 - y, x) for x, y in before)


@pytest.mark.parametrize("speed", [1, 30, 1e5])
def test_a_wall_pushes_at_any_speed(speed):
    world = sf.World(gravity=0)
    wall, body = world.add_shape([(0, -20), (0, 20)], closed=False), world.add(0.5, 0, 1, 1)
    assert wall.move(speed, 0)
    assert body.rect == (speed, 0, 1, 1)


def test_a_shape_stops_short_of_crushing_but_terrain_never_stops_it():
    world = sf.World(gravity=0)
    world.add_shape((50, -50, 10, 100))
    press, victim = world.add_shape((0, -5, 10, 10)), world.add(20, -2, 8, 8)
    assert not press.move(100, 0)
    assert (press.rect[0], victim.x) == (32, 42)
    assert [c.target for c in world.step() if c.kind == "squish"] == [press]
    world.remove(victim)
    assert press.move(100, 0) and press.rect[0] == 132


def test_a_one_way_passes_what_it_cannot_lift():
    world = sf.World()
    world.add_shape((-50, -40, 100, 10))
    shelf, rider = plank(world, sf.Tile(one_way=True)), world.add(0, -14, 12, 14)
    assert shelf.move(0, -25)
    assert rider.y == -30 and "squish" not in kinds(world.step())


@pytest.mark.parametrize("degrees", [0.7, 11, 170, 1e9])
def test_nothing_gets_out_of_a_turning_drum(degrees):
    world = sf.World()
    ring = [(50 * math.cos(n * math.pi / 3), 50 * math.sin(n * math.pi / 3)) for n in range(6)]
    drum = world.add_shape([*ring, ring[0]], closed=False)
    bodies = [world.add(x, 0, 6, 6) for x in (-20, 0, 20)]
    for _ in range(12 if degrees > 100 else 80):
        assert drum.turn(degrees, (0, 0))
        world.step()
        assert all(math.hypot(*it.center) < 50 for it in bodies)


def test_a_trigger_that_sweeps_past_a_body_is_entered_and_left():
    world = sf.World(gravity=0)
    beam, body = world.add_shape((0, -1, 100, 2), "hazard"), world.add(-4, 60, 8, 8)
    beam.turn(180, (0, 0))
    assert kinds(world.step(), body) == ["enter", "exit"]


def test_a_mover_can_turn_a_shape_and_a_rollback_turns_it_back():
    class Motor(sf.Mover):
        manual = True

        def update(self, dt):
            self.shape.turn(30 * dt, (0, 0))

    world = sf.World()
    seesaw, rider = plank(world), world.add(34, -14, 12, 14)
    Motor(world.add(0, 100, 1, 1)).shape = seesaw
    start = world.snapshot()
    run(world, 60)
    seen = seesaw.points, rider.rect, rider.floor_velocity, world.checksum()
    assert rider.floor is seesaw and rider.floor_velocity[1] > 10
    world.restore(start)
    assert seesaw.rect == (-60, 0, 120, 6)
    run(world, 60)
    assert (seesaw.points, rider.rect, rider.floor_velocity, world.checksum()) == seen


def test_a_jump_from_a_moving_shape_keeps_its_speed():
    world = sf.World()
    deck, hero = plank(world), sf.Platformer(world.add(0, -14, 12, 14))
    for tick in range(60):
        hero.control(jump=tick > 3)
        deck.move(2, -1)
        world.step()
    assert hero.body.floor is deck and hero.body.x == pytest.approx(120, abs=0.01)


def test_an_arrow_goes_with_the_shape_that_it_sticks_in():
    world = sf.World()
    target = world.add_shape((50, -20, 10, 40))
    arrow = sf.Projectile(world.add(0, 0, 4, 2), velocity=(600, 0))
    run(world, 10)
    target.move(30, 7)
    world.step()
    assert arrow.stopped and arrow.body.rect == (76, 7, 4, 2)


@pytest.mark.parametrize(
    "call",
    [lambda it: it.move(math.nan, 0), lambda it: it.turn(math.inf, (0, 0)), lambda it: it.move(1e30, 0)],
)
def test_a_move_that_cannot_be_made_changes_nothing(call):
    world = sf.World()
    shape = plank(world)
    before = world.checksum()
    with pytest.raises(ValueError):
        call(shape)
    assert world.checksum() == before
