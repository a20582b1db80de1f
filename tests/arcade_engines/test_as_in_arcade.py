"""Each game is played on Arcade's engines and on ours, and must go alike."""

import copy
import inspect
import pickle

import arcade
import pytest
from support.arcade_scenes import block, listed, run, scene

import surefoot.arcade as ours

ROOM = """
    ########
    #......#
    #......#
    #.P..#.#
    ########
"""


def alike(game, within=1):
    """Arcade stops up to a px short of a wall."""
    assert list(game(ours)) == pytest.approx(list(game(arcade)), abs=within)


@pytest.mark.parametrize("name", ours.__all__)
def test_the_arguments_and_attributes_are_arcades(name):
    mine, theirs = getattr(ours, name), getattr(arcade, name)
    given = [
        [(p.name, p.kind, p.default) for p in inspect.signature(it).parameters.values()]
        for it in (mine, theirs)
    ]
    assert given[0][: len(given[1])] == given[1]
    player = block(0, 0)
    engine = mine(player)
    assert isinstance(engine, theirs) and set(dir(theirs(player))) <= set(dir(engine))
    with pytest.raises(NotImplementedError):
        copy.copy(engine)


def test_jumping_bumping_and_running(hashed):
    def game(engines):
        player, walls = scene(ROOM, hashed)
        engine = engines.PhysicsEnginePlatformer(player, walls=walls, gravity_constant=1)
        for frame in range(90):
            player.change_x = 4 if frame < 50 else -3
            if frame in (5, 60):
                engine.jump(14)
            engine.update()
            yield from (*player.position, player.change_y, player.change_x)

    alike(game)


@pytest.mark.parametrize("speed", [(3, 0), (-3, 2), (5, 5), (0, -4), (0.1, 0.3)])
def test_top_down(speed, hashed):
    def game(engines):
        player, walls = scene(ROOM, hashed)
        engine = engines.PhysicsEngineSimple(player, walls)
        player.velocity = speed
        run(engine, 60)
        return *player.position, *player.velocity

    alike(game)


def test_free_flight_is_not_rounded():
    player = block(0.1, 0.2, velocity=(0.1, -0.7))
    x, y = player.position
    ours.PhysicsEngineSimple(player).update()
    assert player.position == (x + 0.1, y - 0.7)


def test_the_hits_are_the_floors_and_then_the_walls():
    def game(engines):
        player, walls = scene("P# ##")
        engine = engines.PhysicsEnginePlatformer(player, walls=walls)
        player.left, player.change_x = 11, 4
        yield from map(walls.index, engine.update())
        walls.pop()
        yield from map(walls.index, run(engine, 2))
        engine.jump(9)
        yield len(engine.update())

    assert list(game(ours)) == list(game(arcade)) == [0, 2, 0, 1, 0]


def test_ladders(hashed):
    def game(engines):
        player, walls = scene(".P. ###")
        ladders = listed(*[block(32, 32 * row) for row in range(1, 12)], hashed=hashed)
        engine = engines.PhysicsEnginePlatformer(player, None, 1, ladders, walls)
        player.change_y = 5
        for frame in range(90):
            if frame == 40:
                ladders.move(0, -64)
            engine.update()
            yield from (player.center_y, 100 * engine.is_on_ladder())

    alike(game, 0)


def test_multi_jump_and_how_near_a_floor_must_be():
    def game(engines):
        player, walls = scene("#.# #.# #P# ###")
        engine = engines.PhysicsEnginePlatformer(player, walls=walls)
        engine.enable_multi_jump(3)
        player.change_x = 2
        for frame in range(90):
            if frame % 4 == 0 and frame < 30 and engine.can_jump():
                engine.jump(3.5)
            engine.update()
            yield engine.can_jump(), engine.jumps_since_ground
        engine.disable_multi_jump()
        player.bottom = 39
        yield [engine.can_jump(distance) for distance in (-5, 0, 5, 7, 8, 20)]

    assert list(game(ours)) == list(game(arcade))


def test_gravity_that_points_up():
    def game(engines):
        player, walls = scene(ROOM)
        engine = engines.PhysicsEnginePlatformer(player, walls=walls)
        engine.gravity_constant = -1
        run(engine, 30)
        return player.top, 9 * engine.can_jump(), 9 * engine.can_jump(-5)

    alike(game)


@pytest.mark.parametrize("start", [(0, 0), (-500, 900)])
def test_platforms_turn_at_their_boundaries(start, hashed):
    def game(engines):
        limits = {"boundary_left": 0, "boundary_right": 100, "boundary_bottom": -20, "boundary_top": 70}
        lift = block(*start, velocity=(3, -7), **limits)
        engine = engines.PhysicsEnginePlatformer(block(999, 0), listed(lift, hashed=hashed))
        for _ in range(99):
            engine.update()
            yield from (*lift.position, *lift.velocity)

    alike(game, 1e-9)


@pytest.mark.parametrize("height", [3, 5, 6])
def test_a_lip_is_climbed_if_it_is_no_higher_than_the_speed(height):
    def game(engines):
        player = block(0, 0, change_x=5)
        walls = listed(block(-50, -32, 500), block(60, 0, 200, height))
        run(engines.PhysicsEnginePlatformer(player, walls=walls), 30)
        return player.position

    alike(game)


def test_a_wall_with_a_speed_is_a_conveyor_and_scrolling_scenery_is_not():
    def game(engines):
        player, belt = block(0, 0), block(-200, -32, 400, change_x=2)
        engine = engines.PhysicsEnginePlatformer(player, walls=listed(belt))
        run(engine, 10)
        yield player.left
        belt.change_x = 0
        for _ in range(10):
            belt.center_x -= 3
            engine.update()
        yield player.left

    alike(game, 0)


@pytest.mark.parametrize("place", [(80, 20), (170, 50), (10, 70), (100, 140)])
def test_a_player_put_in_a_wall_comes_out_at_the_same_place(place, hashed):
    def game(engines):
        player, walls = scene(ROOM, hashed)
        engine = engines.PhysicsEngineSimple(player, walls)
        engine.update()
        player.position = place
        engine.update()
        return player.position

    alike(game)


def test_setting_a_group_adds_to_it_and_none_empties_it():
    def game(engines):
        player = block(0, 0, change_x=50)
        first, second = listed(block(100, 0, 64)), listed(block(-100, 0, 64))
        engine = engines.PhysicsEngineSimple(player, (lists for lists in [first]))
        engine.walls = second
        for speed in (10, -10):
            player.change_x = speed
            run(engine, 20)
            yield player.left
        engine.walls = None
        run(engine, 20)
        yield player.left
        engine.walls.append(second)
        player.change_x = 10
        run(engine, 20)
        yield player.left

    alike(game)


def test_a_subclass_and_a_new_player():
    def game(engines):
        class Floating(engines.PhysicsEnginePlatformer):
            def is_on_ladder(self):
                return self.player_sprite.center_y < 60

        player, walls = scene(ROOM)
        engine = Floating(player, walls=[walls])
        engine.update()
        engine.player_sprite = other = block(40, 90, 10, 10)
        run(engine, 11)
        return *player.position, *other.position, other.change_y

    alike(game)


@pytest.mark.parametrize("walls", [block(0, 0), [block(0, 0)], "walls", 3])
def test_what_is_no_sprite_list_is_refused(walls):
    with pytest.raises(TypeError, match="walls takes a SpriteList"):
        ours.PhysicsEngineSimple(block(0, 0), walls)


@pytest.mark.parametrize("group", ["walls", "platforms", "ladders"])
def test_sprites_that_are_set_as_a_group_are_refused_in_each_frame(group):
    engine = ours.PhysicsEnginePlatformer(block(0, 0))
    setattr(engine, group, [block(0, -32)])
    for _ in range(2):
        with pytest.raises(TypeError, match=r"put sprites in an arcade\.SpriteList"):
            engine.update()


def test_a_pickled_engine_plays_on():
    def game(engines):
        player, walls = scene(ROOM)
        player.change_x = 2
        engine = engines.PhysicsEnginePlatformer(player, walls=walls, ladders=listed(block(-99, 0)))
        run(engine, 5)
        engine.can_jump()
        engine = pickle.loads(pickle.dumps(engine))
        run(engine, 60)
        return *engine.player_sprite.position, 9 * engine.can_jump()

    alike(game)


def test_a_lift_does_not_take_the_player_off_a_ladder():
    def game(engines):
        player, lift = block(0, 0), block(-99, -32, 300, velocity=(2, -3))
        run(engines.PhysicsEnginePlatformer(player, listed(lift), ladders=listed(block(0, -99, 32, 300))), 20)
        return player.position

    alike(game, 0)


@pytest.mark.parametrize("name", ["change_x", "change_y", "change_angle", "center_x"])
@pytest.mark.parametrize("value", [float("nan"), float("inf")])
def test_a_number_that_is_not_finite_is_refused(name, value):
    player, walls = scene(ROOM)
    engine = ours.PhysicsEnginePlatformer(player, walls=walls)
    good = getattr(player, name)
    setattr(player, name, value)
    with pytest.raises(ValueError, match=r"the player's \w+.* finite"):
        engine.update()
    setattr(player, name, good)
    assert engine.update() and player.bottom == 32
