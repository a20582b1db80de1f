"""What is loaded collides where the editor shows it."""

import pytest
from support.map_files import (
    box,
    ldtk_layer,
    ldtk_level,
    objects,
    opened,
    path,
    props,
    tiled_map,
    tiles,
    tileset,
)

import surefoot as sf

FLIP_X, FLIP_Y, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29


def dropped(world, x, y=-20, ticks=60):
    """Where a small body's feet end, and the tags that it met."""
    body = world.spawn((x, y), 4, 4)
    tags = [c.tag for _ in range(ticks) for c in world.step() if c.body is body and c.kind != "exit"]
    feet = body.feet
    world.remove(body)
    return feet, tags


@pytest.mark.parametrize("offset", [0, 3.5, 16])
@pytest.mark.parametrize("flips", range(8))
def test_a_collision_shape_flips_with_its_tile(tmp_path, flips, offset):
    bits, shape = flips << 29, {"objectgroup": objects("", box(0, 0, 8, 4))}
    content = tiled_map(tiles("ground", [1 | bits], offsetx=offset), by_gid={1: shape})
    world = sf.World(opened(tmp_path, content))
    x, y = (2, 6) if bits & TRANSPOSE else (6, 2)
    wanted = 16 - x if bits & FLIP_X else x, 16 - y if bits & FLIP_Y else y
    probes = [(x, y) for x in (2, 6, 10, 14) for y in (2, 6, 10, 14) if (x in (2, 14)) != (y in (2, 14))]
    assert [(x, y) for x, y in probes if world.solid_at(x + offset, y)] == [wanted]


def test_offset_layers_keep_their_roles(tmp_path):
    content = tiled_map(
        tiles("ladders", "1", "1", offsetx=3, offsety=2),
        tiles("coins", ".1", offsetx=3),
        tiles("one way", "...1", offsety=5),
        tiles("ground", "....", "....", "1111"),
    )
    world = sf.World(opened(tmp_path, content))
    assert dropped(world, 11) == ((11, 2), ["ladder"])
    assert dropped(world, 56) == ((56, 5), ["one_way"])
    assert dropped(world, 27) == ((27, 32), ["coin", "solid"])
    world.remove(*world.query(24, 4, 4, 4))
    assert dropped(world, 27) == ((27, 32), ["solid"])


def test_cells_that_an_offset_moves_out_of_the_map_still_collide(tmp_path):
    world = sf.World(opened(tmp_path, tiled_map(tiles("ground", "11", offsetx=16), width=2, height=1)))
    assert [world.solid_at(x, 8) for x in (8, 24, 40)] == [False, True, True]
    assert [cell.rect for cell in world.query(40, 8, 1, 1)] == [(32, 0, 16, 16)]


def test_stacked_ladder_objects_have_one_top(tmp_path):
    pieces = [box(16, y) for y in (32, 16, 48.5, 96)]
    world = sf.World(opened(tmp_path, tiled_map(objects("ladders", *pieces))))
    assert dropped(world, 24)[0] == (24, 16)
    assert dropped(world, 24, 24)[0] == (24, 96)
    assert [target.tag for target in world.query(20, 60, 2, 2)] == ["ladder"]


def test_a_turned_object_turns_about_its_origin(tmp_path):
    world = sf.World(opened(tmp_path, tiled_map(objects("collision", box(100, 50, 40, 10, rotation=180)))))
    assert dropped(world, 70) == ((70, 40), ["solid"])


def test_a_platform_carries_its_rider(tmp_path):
    lift = box(50, 50, 32, 8, type="MovingPlatform", properties=props(dx=100, speed=60))
    (x, y), _ = dropped(sf.World(opened(tmp_path, tiled_map(objects("a", lift)))), 66, 50)
    assert (x, y) == (pytest.approx(126), 50)


def test_ldtk_layers_with_grids_of_their_own(tmp_path):
    fine = ldtk_layer(
        "Collisions", "IntGrid", intGridCsv=[0] * 24 + [1] * 8, __gridSize=8, __cWid=8, __cHei=4
    )
    coins = ldtk_layer("Coins", "IntGrid", intGridCsv=[1] + [0] * 7)
    world = sf.World(opened(tmp_path, {"levels": [ldtk_level("A", fine, coins)]}))
    assert dropped(world, 12) == ((12, 24), ["coin", "solid"])


def infinite(*others, chunks=((0, 0),), **fields):
    pieces = [box(x, y, 4, 1, data=[1] * 4) for x, y in chunks]
    return tiled_map(
        {"type": "tilelayer", "name": "ground", "chunks": pieces} | fields, *others, infinite=True
    )


def test_chunks_a_million_cells_apart(tmp_path):
    world = sf.World(opened(tmp_path, infinite(chunks=[(-500_000, -500_000), (500_000, 500_000)])))
    for place in (-8_000_000, 8_000_000):
        assert dropped(world, place + 8, place - 20) == ((place + 8, place), ["solid"])


@pytest.mark.parametrize(
    ("content", "rect"),
    [
        (infinite(objects("walls", box(64, 32, 160, 16))), (0, 0, 224, 48)),
        (infinite(objects("a", box(-40, -90, name="player"))), (-32, 0, 96, 16)),
        (infinite(objects("a", box(900, 900, name="note", polyline=path((0, 0), (9, 9))))), (0, 0, 64, 16)),
        (infinite(offsetx=160, offsety=-32), (0, -32, 224, 48)),
        (infinite(offsetx=3, offsety=-3), (0, 0, 64, 16)),
    ],
)
def test_an_infinite_map_holds_all_that_is_played_on(tmp_path, content, rect):
    assert opened(tmp_path, content).rect == rect


def test_a_ladder_of_tall_tiles_has_one_top(tmp_path):
    sets = [tileset(), tileset(firstgid=9, tileheight=32)]
    content = tiled_map(tiles("ladders", "...", "...", "...", ".9.", "...", ".9."), tilesets=sets)
    world = sf.World(opened(tmp_path, content))
    assert dropped(world, 24)[0] == (24, 32)
    assert dropped(world, 24, 40)[0][1] > 96
