"""What Arcade lacks: no tunnelling, staying on hills and lifts, and one-ways."""

import pytest
from support.arcade_scenes import block, listed, outlined, overlapped, run, scene

from surefoot.arcade import PhysicsEnginePlatformer, PhysicsEngineSimple


@pytest.mark.parametrize("speed", [90, 5000, 1e30])
@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_no_speed_passes_a_thin_wall(speed, way, hashed):
    x, y = way
    wall = block(300 * x - 20 * abs(y), 300 * y - 20 * abs(x), 1 + 60 * abs(y), 1 + 60 * abs(x))
    walls = listed(wall, *[block(9000, 32 * row + 99) for row in range(20)], hashed=hashed)
    for make in (PhysicsEngineSimple, lambda player, walls: PhysicsEnginePlatformer(player, walls, 0)):
        player = block(0, 0)
        engine = make(player, walls)
        for _ in range(6):
            player.velocity = speed * x, speed * y
            hits = engine.update()
        assert hits == [wall] and max(abs(player.center_x), abs(player.center_y)) < 300


@pytest.mark.parametrize("speed", [1, 7, 40, 150])
def test_it_keeps_to_a_hill(speed, hashed):
    player, walls = scene(
        r"""
        .../#\....#
        P./###\...#
        ###########
        """,
        hashed,
    )
    engine = PhysicsEnginePlatformer(player, walls=walls)
    player.change_x = speed
    for frame in range(1, 330 // speed + 1):
        engine.update()
        assert player.left == min(6 + frame * speed, 300)
        assert engine.can_jump(0.01) and not overlapped(player, walls)


@pytest.mark.parametrize("group", ["platforms", "one_way", "by hand"])
@pytest.mark.parametrize("velocity", [(2, 0), (0, 9), (-3.3, -11.7), (40, 40)])
def test_it_keeps_to_a_lift_of_several_sprites(group, velocity, hashed):
    lift = listed(*[block(32 * n, -32) for n in range(3)], hashed=hashed)
    player = block(20, 0)
    engine = PhysicsEnginePlatformer(player, **{"walls" if group == "by hand" else group: lift})
    engine.update()
    for part in lift:
        part.velocity = velocity
    for frame in range(60):
        for part in lift if frame % 20 == 19 else []:
            part.velocity = -part.change_x, -part.change_y
        if group == "by hand":
            lift.update()
        engine.update()
        assert (player.left - lift[0].left, player.bottom - lift[0].top) == pytest.approx((20, 0), abs=1e-3)
        assert engine.can_jump() and not overlapped(player, lift)


def test_a_game_that_moves_the_player_with_its_lift_is_not_helped():
    player, lift = block(0, 0, change_x=1), block(-99, -32, 300, change_x=4)
    engine = PhysicsEnginePlatformer(player, walls=listed(lift))
    for _ in range(10):
        engine.update()
        lift.update()
        player.center_x += 4
    assert player.left == 50


@pytest.mark.parametrize("speed", [3, 200])
def test_a_platform_pushes_at_any_speed(speed):
    player, ram = block(0, 0), block(-250, 0, 2, 32, change_x=speed)
    run(PhysicsEnginePlatformer(player, listed(ram), 0), 100)
    assert player.left == ram.right


def test_a_crushed_player_is_let_out():
    player, walls = scene("..P.. #####")
    press = listed(block(64, 90, change_y=-2, boundary_bottom=32))
    engine = PhysicsEnginePlatformer(player, press, walls=walls)
    for _ in range(60):
        engine.update()
        assert not overlapped(player, walls, press) and player.bottom >= 32


def test_a_crushed_player_is_not_let_out_through_a_thin_wall():
    player, walls = block(0, 0), listed(block(32, -500, 1, 1000))
    ram = listed(block(-111, -70, 100, 170, change_x=2, boundary_right=30))
    run(PhysicsEnginePlatformer(player, ram, 0, walls=walls), 40)
    assert player.right <= 32 and not overlapped(player, ram)


def test_a_wall_that_jumps_past_the_player_leaves_it_alone():
    player, door = block(0, 0), block(-40, 0)
    engine = PhysicsEngineSimple(player, listed(door))
    engine.update()
    door.left = 40
    engine.update()
    assert player.left == 0


def test_a_one_way_blocks_only_from_above(hashed):
    player, walls = scene("P.. ###")
    shelves = listed(block(0, 80, 64, 8), block(30, 32, 8, 20), hashed=hashed)
    engine = PhysicsEnginePlatformer(player, walls=walls, gravity_constant=1, one_way=shelves)
    player.change_x = 4
    run(engine, 9)
    assert player.left == 42
    player.velocity = 0, 13
    run(engine, 3)
    assert overlapped(player, shelves) and not engine.can_jump()
    assert run(engine, 30) == [shelves[0]] and player.bottom == 88 and engine.can_jump()
    player.center_y -= 1
    run(engine, 30)
    assert player.bottom == 32


def test_one_way_wins_over_another_group_and_can_be_set():
    shelf = block(0, 40, 64, 8, change_x=1)
    player = block(20, 0, change_y=5)
    engine = PhysicsEnginePlatformer(player, listed(shelf), 0)
    engine.one_way = listed(shelf)
    run(engine, 12)
    assert (player.bottom, shelf.left) == (60, 12)
    del engine.one_way
    assert engine.one_way == []


def test_a_rising_one_way_catches_a_falling_player():
    player, lift = block(0, 300), block(0, 0, 64, 1, change_y=37.3)
    run(PhysicsEnginePlatformer(player, one_way=listed(lift)), 30)
    assert player.bottom == pytest.approx(lift.top, abs=1e-3)


@pytest.mark.parametrize("group", ["walls", "one_way"])
def test_it_stays_on_a_seesaw_and_as_it_turns_or_grows(group):
    player, plank = block(40, 0), block(-150, -8, 300, 8)
    engine = PhysicsEnginePlatformer(player, **{group: listed(plank)})
    engine.update()
    player.change_angle = 7
    for frame in range(90):
        plank.angle -= 0.3
        player.height = 32 + frame % 5
        engine.update()
        assert player.center_y > 0 and not overlapped(player, [plank])
    assert player.angle == 630


def test_the_player_is_its_bounds():
    player = outlined(block(30, 40), [(0, -16), (16, 0), (0, 16), (-16, 0)])
    run(PhysicsEnginePlatformer(player, listed(block(0, 0))), 20)
    assert player.bottom == 32
