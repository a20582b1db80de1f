"""A game may change anything between frames, and its map may be of any size."""

import gc
import random
import weakref

import arcade
import pytest
from support.arcade_scenes import block, hero, is_inside, listed, outlined, overlapped, run, scene

from surefoot.arcade import PhysicsEnginePlatformer, PhysicsEngineSimple


def replace_all(walls, wall):
    walls.clear()
    walls.extend([block(99 * n, 500) for n in range(20)] + [block(50, 0)])


EDITS = {
    "moved": (lambda walls, wall: setattr(wall, "left", 150), 150),
    "scaled": (lambda walls, wall: setattr(wall, "width", 64), 84),
    "turned": (lambda walls, wall: setattr(wall, "angle", 45), 116 - 16 * 2**0.5),
    "outlined": (lambda walls, wall: outlined(wall, [(0, -16), (9, 0), (0, 16)]), 116),
    "removed": (lambda walls, wall: wall.kill(), 200),
    "added": (lambda walls, wall: walls.insert(0, block(60, 0)), 60),
    "swapped": (
        lambda walls, wall: walls.__setitem__(0, outlined(block(100, 0), [(0, -9), (9, 0), (0, 9)])),
        116,
    ),
    "brought from afar": (lambda walls, wall: setattr(walls[-1], "position", (86, 16)), 70),
    "grown from afar": (lambda walls, wall: setattr(walls[-1], "width", 2 * (walls[-1].center_x - 75)), 75),
    "cleared": (replace_all, 50),
    "given a hash": (lambda walls, wall: (walls.enable_spatial_hashing(40), wall.kill()), 200),
    "left without": (lambda walls, wall: (walls.disable_spatial_hashing(), wall.kill()), 200),
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("count", [2, 300])
def test_an_edit_counts_in_the_next_frame(edit, count, hashed):
    wall = block(100, 0)
    walls = listed(wall, *[block(200 + 32 * n, 0) for n in range(count)], hashed=hashed)
    player = block(0, 0, change_x=100)
    engine = PhysicsEngineSimple(player, walls)
    assert engine.update() == [wall]
    change, stop = EDITS[edit]
    change(walls, wall)
    player.left, player.change_x = 0, 300
    engine.update()
    assert player.right == pytest.approx(stop, abs=1e-3)


def test_a_list_that_starts_empty_counts_and_so_does_a_plain_one():
    player, walls, plain = block(0, 0, velocity=(90, 90)), listed(), []
    engine = PhysicsEngineSimple(player, walls)
    engine.walls.append(plain)
    walls.append(block(0, 40))
    plain.append(block(50, 0))
    assert engine.update() == [walls[0], plain[0]]


def test_an_old_level_is_let_go(hashed):
    player, walls = scene("P........... ############", hashed)
    engine, sprites = PhysicsEnginePlatformer(player, walls=walls), weakref.WeakSet(walls)
    for _ in range(2):
        engine.update()
        engine.can_jump()
        engine.walls = walls = None
    gc.collect()
    assert not sprites


def test_engines_share_walls_and_block_each_other(hashed):
    one, walls = scene("P..... ######", hashed)
    other = block(150, 32, change_x=-3)
    one.change_x, both = 3, listed(one, other, hashed=hashed)
    engines = [PhysicsEnginePlatformer(it, walls=[walls, both]) for it in both]
    for _ in range(40):
        hits = [engine.update() for engine in engines]
    assert one.right == other.left and other in hits[0] and one in hits[1]


@pytest.mark.parametrize("far", [2e6, -3e7, 1e11])
def test_far_from_the_origin(far, hashed):
    player, walls = scene("P..# ####", hashed)
    engine = PhysicsEnginePlatformer(player, walls=walls)
    engine.update()
    walls.move(far, -far)
    player.position, player.change_x = (far + 16, 80 - far), 5
    run(engine, 30)
    assert (player.right, player.bottom) == (far + 96, 32 - far) and engine.can_jump()


def test_a_long_fall_has_no_floor_but_the_games(hashed):
    player, floor = block(0, 0), block(0, -1e8)
    engine = PhysicsEnginePlatformer(player, listed(floor, hashed=hashed), 5000)
    run(engine, 250)
    assert player.bottom == floor.top


def test_a_vast_floor():
    player = block(0, 50, change_x=9)
    run(PhysicsEnginePlatformer(player, listed(block(-1e12, -32, 2e12))), 30)
    assert (player.left, player.bottom) == (270, 0)


def test_sprites_with_no_hit_box_meet_nothing():
    ghost = outlined(block(0, 0, change_x=99), [])
    assert PhysicsEngineSimple(ghost, listed(block(50, 0))).update() == []
    assert PhysicsEngineSimple(block(40, 0, change_x=99), listed(ghost)).update() == []


def test_a_turn_with_no_room_is_not_made():
    player = block(0, 0, change_angle=10)
    walls = listed(block(-200, -4, 400, 4), block(-200, 32, 400, 4))
    assert run(PhysicsEngineSimple(player, walls), 5)
    assert (player.angle, player.position) == (0, (16, 16))


def test_only_what_is_near_is_looked_at(hashed):
    looked_at = set()

    class Watched(arcade.SpriteSolidColor):
        @property
        def hit_box(self):
            looked_at.add(self)
            return self._hit_box

    walls = listed(*[Watched(32, 32, 32 * n, -16) for n in range(3000)], hashed=hashed)
    engine = PhysicsEnginePlatformer(block(0, 0, change_x=5), walls=walls)
    engine.update()
    looked_at.clear()
    walls[-1].center_y += 1
    run(engine, 50)
    assert len(looked_at) < 30


@pytest.mark.parametrize("size", [25.6, 19.2, 41.3, 100 / 3])
def test_arcade_sees_no_overlap_with_walls_of_awkward_sizes(size):
    walls = listed(
        *[block(size * x, size * y, size, size) for x in range(5) for y in range(5) if {x, y} & {0, 4}]
    )
    player = block(2 * size, 2 * size, size * 0.7, size * 0.9)
    engine = PhysicsEngineSimple(player, walls)
    for velocity in [(3.1, 0), (0, 2.7), (-4, 1), (-1, -5), (3, -3)]:
        for _ in range(45):
            player.velocity = velocity
            engine.update()
            assert not overlapped(player, walls)
    assert (player.right, player.bottom) == pytest.approx((4 * size, size), abs=1e-4)


def meddle(rng, player, walls):
    sprite = rng.choice([player, *walls])
    kind = rng.randrange(6)
    if kind == 0:
        sprite.position = rng.uniform(0, 400), rng.uniform(0, 400)
    elif kind == 1:
        sprite.angle = rng.uniform(0, 360)
    elif kind == 2:
        sprite.size = rng.uniform(5, 60), rng.uniform(5, 60)
    elif kind == 3:
        sprite.position = sprite.center_x + rng.uniform(-9, 9), sprite.center_y + rng.uniform(-9, 9)
    elif kind == 4:
        walls.append(block(player.center_x + rng.uniform(-50, 30), player.center_y + rng.uniform(-50, 30)))
    else:
        walls.pop(rng.randrange(len(walls)))


def random_game(seed, hashed, is_meddled):
    """In a closed room, so that leaving it is tunnelling. Yields the player and all that is solid, each frame."""
    rng = random.Random(seed)
    room = listed(
        *[block(*it) for it in [(-1, -1, 402, 1), (-1, 400, 402, 1), (-1, 0, 1, 400), (400, 0, 1, 400)]]
    )
    walls, lifts = listed(hashed=hashed), listed()
    for _ in range(25):
        size = rng.choice([25.6, 32, 41.3])
        walls.append(block(size * rng.randrange(2, 8), size * rng.randrange(2, 8), size, size))
        walls[-1].angle = rng.choice([0, 0, 0, 45, rng.uniform(0, 90)])
    for _ in range(3 * is_meddled):
        limits = {"boundary_left": 0, "boundary_right": 400, "boundary_bottom": 0, "boundary_top": 400}
        lifts.append(block(200, 200, 70, 9, velocity=(rng.uniform(-5, 5), rng.uniform(-5, 5)), **limits))
    player = block(5, 5, rng.choice([20, 19.2]), rng.choice([30, 12.8]))
    if seed % 4 > 1:
        player = hero(5, 5, rng.choice([0.25, 0.4]))
    if seed % 2:
        engine = PhysicsEnginePlatformer(player, lifts, 0.45, walls=[room, walls])
    else:
        engine = PhysicsEngineSimple(player, [room, walls, lifts])
    for _ in range(200):
        if rng.random() < 0.15:
            player.velocity = [rng.uniform(-1, 1) * rng.choice([0, 9, 9, 500]) for _ in "xy"]
            player.change_angle = rng.choice([0, 0, 0, 3]) * is_meddled
        if is_meddled and rng.random() < 0.3:
            meddle(rng, player, walls)
        engine.update()
        yield player, [*room, *walls, *lifts]


@pytest.mark.parametrize("seed", range(12))
def test_never_inside_and_never_through(seed, hashed):
    for player, solids in random_game(seed, hashed, False):
        assert not is_inside(player, solids) and 0 < player.center_x < 400 and 0 < player.center_y < 400


@pytest.mark.parametrize("seed", range(12))
def test_never_inside_whatever_the_game_does_and_a_hash_changes_nothing(seed):
    paths = []
    for hashed in (False, True):
        paths.append([])
        for player, solids in random_game(seed, hashed, True):
            assert not is_inside(player, solids)
            paths[-1].append(player.position)
    assert paths[0] == paths[1]
