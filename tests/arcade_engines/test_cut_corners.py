"""The player is its bounds, but a corner that its hit box lacks does not change where a jump or a fall ends."""

import arcade
import pytest
from support.arcade_scenes import block, hero, is_inside, listed, outlined, pictured, run

import surefoot.arcade as ours


def ends(game):
    """Where a game leaves the player on our engines, and on Arcade's. Our bounds must never be in a wall."""
    for engines in (ours, arcade):
        for engine in game(engines):
            engine.update()
            assert engines is arcade or not is_inside(engine.player_sprite, engine.walls[0])
        yield *engine.player_sprite.position, engine.player_sprite.change_y


@pytest.mark.parametrize("speed", [3, 5, -5, 12])
def test_a_fall_from_a_ledge_is_not_late(speed):
    def game(engines):
        player = hero(-32, 0)
        player.change_x = speed
        return [engines.PhysicsEnginePlatformer(player, None, 1, walls=listed(block(-20, -32, 40)))] * 60

    mine, theirs = ends(game)
    assert mine == pytest.approx(theirs, abs=1)


def test_a_jump_that_clears_a_corner_overhead_goes_as_high():
    def game(engines):
        player = hero(0, 0)
        player.velocity = 8, 20
        return [engines.PhysicsEnginePlatformer(player, None, 1, walls=listed(block(-91, 120, 100)))] * 15

    mine, theirs = ends(game)
    assert mine == pytest.approx(theirs, abs=1) and mine[2] > 0


def test_a_jump_over_a_crate_gains_nothing():
    def game(engines):
        player = hero(-96, 0)
        player.velocity = 5, 20
        walls = listed(pictured("tiles/boxCrate_double", 0, 32, 0.5))
        return [engines.PhysicsEnginePlatformer(player, None, 1, walls=walls)] * 15

    mine, theirs = ends(game)
    assert mine == pytest.approx(theirs, abs=1)


def test_a_top_down_player_keeps_its_speed_round_a_corner():
    def game(engines):
        player = hero(0, 0)
        player.velocity = 5, 5
        return [engines.PhysicsEngineSimple(player, listed(block(-91, 97, 100)))] * 15

    mine, theirs = ends(game)
    assert mine == pytest.approx(theirs, abs=1) and mine[2] == 5


@pytest.mark.parametrize("speed", [1, 2, -5])
@pytest.mark.parametrize("height", [4, 8, 15])
def test_a_step_that_the_cut_corner_rides_over_is_climbed(speed, height):
    def game(engines):
        player = hero(-32, 0)
        player.change_x = speed
        walls = listed(block(-500, -32, 1000), block(52, 0, 400, height), block(-452, 0, 400, height))
        return [engines.PhysicsEnginePlatformer(player, None, 1, walls=walls)] * 50

    mine, theirs = ends(game)
    assert mine == pytest.approx(theirs, abs=1) and (abs(mine[0]) > 40) == (height < 9)


@pytest.mark.parametrize("change_y", [-20, -4, 0, 3, 12])
@pytest.mark.parametrize("top", [-9, 0, 3, 8, 14, 20])
def test_a_ledge_is_caught_from_the_air_if_it_is_in_arcade(change_y, top):
    def game(engines):
        player = block(0, 0, velocity=(5, change_y))
        engine = engines.PhysicsEnginePlatformer(player, walls=listed(block(32, top - 400, 200, 400)))
        engine.update()
        return player.left > 0

    assert game(ours) == game(arcade)


def test_the_bounds_hold_it_on_a_ledge_and_under_a_roof():
    player, ledge = hero(-3, 20), block(-32, -32)
    engine = ours.PhysicsEnginePlatformer(player, walls=listed(ledge, block(-32, 130)))
    assert run(engine, 30) == [ledge] and (player.left, player.bottom, player.change_y) == (-3, 0, 0)
    assert engine.can_jump(0.01)
    engine.jump(12)
    assert max((engine.update(), player.top)[1] for _ in range(60)) == 130 and player.bottom == 0


@pytest.mark.parametrize("is_placed", [False, True])
def test_nothing_is_made_up_once_the_player_stops_or_is_placed(is_placed):
    player = hero(0, 0)
    engine = ours.PhysicsEngineSimple(player, listed(block(-30, 97)))
    player.change_y = 5
    run(engine, 3)
    if is_placed:
        player.left = 99
    else:
        player.velocity = 9, 0
        engine.update()
    player.change_y = 5
    engine.update()
    assert player.top == 102


def test_what_is_made_up_comes_without_a_jerk():
    player = outlined(block(0, 0, 64, 64), [(0, -32), (32, 0), (0, 32), (-32, 0)])
    engine = ours.PhysicsEngineSimple(player, listed(block(-22, 64)))
    player.velocity = 1, 2
    for _ in range(40):
        before = player.top
        engine.update()
        assert player.top - before <= 4
    assert player.top == 64 + 80


@pytest.mark.parametrize("group", ["walls", "one_way"])
@pytest.mark.parametrize("speed", [0.3, 1, 5, -5, 23])
@pytest.mark.parametrize("scale", [0.3, 0.5, 1])
def test_it_keeps_to_a_hill_of_arcades_own_tiles(group, speed, scale):
    size, tiles = 128 * scale, listed()
    names = [
        "grassMid",
        "grassHill_right",
        "grassHill_right",
        "grassMid",
        "grassHill_left",
        "grassHill_left",
        "grassMid",
    ]
    for column, (name, row) in enumerate(zip(names, [0, 1, 2, 2, 2, 1, 0], strict=True)):
        tiles.append(pictured(f"tiles/{name}", column * size, (row - 0.5) * size, scale))
    player = hero(0, 0, scale)
    player.center_x = start = 0 if speed > 0 else 6 * size
    engine = ours.PhysicsEnginePlatformer(player, gravity_constant=1, **{group: tiles})
    player.change_x = speed
    for frame in range(1, int(6 * size / abs(speed)) + 2):
        engine.update()
        assert player.center_x == pytest.approx(start + frame * speed, abs=0.01) and engine.can_jump(1)
        assert player.change_y == 0 or frame * abs(speed) > 3 * size
    assert player.bottom == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("group", ["walls", "one_way"])
@pytest.mark.parametrize("speed", [0.3, 5, -11])
def test_the_notches_between_crates_are_not_felt(group, speed):
    crates = listed(
        *[pictured("tiles/boxCrate_double", 64 * n, -32, 0.5) for n in range(-30, 30)], hashed=True
    )
    player = hero(0, 0, 0.5)
    engine = ours.PhysicsEnginePlatformer(player, **{group: crates})
    player.change_x = speed
    for _ in range(150):
        engine.update()
        assert (player.bottom, player.change_y) == (0, 0)
    assert player.left == pytest.approx(150 * speed)
