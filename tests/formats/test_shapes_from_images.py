import math
import random
import struct
import sys
import zlib

import pytest
from support.map_files import (
    SHARED_MAPS,
    box,
    kind_at,
    ldtk_layer,
    ldtk_level,
    needs_shared_maps,
    objects,
    opened,
    path,
    tiled_map,
    tiles,
    tileset,
    write,
)

import surefoot as sf

Image = pytest.importorskip("PIL.Image")

FLIP_X, FLIP_Y, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29


def painted(inside, size=(16, 16), color=(90, 160, 60), alpha=255):
    image = Image.new("RGBA", size)
    image.putdata([(*color, alpha * inside(x, y)) for y in range(size[1]) for x in range(size[0])])
    return image


def full(x, y):
    return True


def slope(x, y):
    return x + y >= 15


def slab(x, y):
    return y >= 8


def loaded(folder, pictures, *layers, by_gid=None, cell=16, roles=None, **fields):
    """Each picture is a tile of its own, counting from 1."""
    entries = {}
    for gid, picture in enumerate(pictures, 1):
        (painted(picture) if callable(picture) else picture).save(folder / f"{gid}.png")
        entries[gid] = {"image": f"{gid}.png"} | (by_gid or {}).get(gid, {})
    size = {"tilewidth": cell, "tileheight": cell}
    file = tiled_map(*layers, tilesets=[tileset(entries, image=None)], **size, **fields)
    return opened(folder, file, shapes="image", roles=roles)


def shape_of(folder, picture, gid=1, name="ground", **options):
    kind = kind_at(loaded(folder, [picture], tiles(name, [gid]), **options), 0, 0)
    return kind.tile.shape and {(16 * x, 16 * y) for x, y in kind.tile.shape}


def snag(level, start, end, size, top=0):
    """Where a hero with no step height is stopped or leaves the floor on the way between two x's, if it is."""
    world = sf.World(level)
    body = world.add(start, top, size, size, step_height=0)
    body.move(0, level.rect[3])
    hero, way = sf.Platformer(body), 1 if end > start else -1
    while (end - body.x) * way > 0:
        before = body.x
        hero.control(x=way)
        world.step()
        if not body.on_floor or body.x == before:
            return body.rect
    return None


@pytest.mark.parametrize(
    ("flips", "corners"),
    [
        (0, {(0, 16), (16, 0), (16, 16)}),
        (FLIP_X, {(0, 0), (0, 16), (16, 16)}),
        (FLIP_Y, {(0, 0), (16, 0), (16, 16)}),
        (TRANSPOSE | FLIP_X | FLIP_Y, {(0, 0), (16, 0), (0, 16)}),
    ],
)
@pytest.mark.parametrize("diagonal", [15, 16])
def test_a_painted_slope_is_a_triangle_however_it_is_flipped(tmp_path, flips, corners, diagonal):
    assert shape_of(tmp_path, lambda x, y: x + y >= diagonal, 1 | flips) == corners


@pytest.mark.parametrize(
    "picture",
    [
        full,
        lambda x, y: False,
        lambda x, y: y >= 2,
        lambda x, y: y >= 3 or x % 3 == 0 or y == 2,
        lambda x, y: 0 < x < 15 and 0 < y < 15,
        lambda x, y: min(x, 15 - x) + min(y, 15 - y) >= 3,
        lambda x, y: not (4 < x < 11 and 4 < y < 11),
        painted(full, alpha=60),
    ],
)
def test_a_blank_or_nearly_full_tile_stays_full(tmp_path, picture):
    kind = kind_at(loaded(tmp_path, [picture], tiles("ground", "1")), 0, 0)
    assert (kind.tile.shape, kind.outlines) == (None, ())


def test_tufts_are_left_out_but_planks_posts_and_rails_are_not(tmp_path):
    assert shape_of(tmp_path, lambda x, y: y >= 8 or (y >= 4 and x % 5 == 0)) == {
        (0, 8),
        (16, 8),
        (16, 16),
        (0, 16),
    }
    assert shape_of(tmp_path, lambda x, y: y < 2) == {(0, 0), (16, 0), (16, 2), (0, 2)}
    assert shape_of(tmp_path, lambda x, y: 7 <= x < 9) == {(7, 0), (9, 0), (9, 16), (7, 16)}
    level = loaded(
        tmp_path, [lambda x, y: y > 12 and x % 4 == 1, lambda x, y: x + y == 15], tiles("ground", "12")
    )
    world = sf.World(level)
    assert (bool(world.query(0, 0, 15, 16)), bool(world.query(22, 6, 4, 4))) == (False, True)


def hill(folder, chance, cell, run, margin, tufts, curve=lambda part: part):
    """Cuts a painted hill into tiles. Its sides rise a cell in `run` cells, from `margin` px below a cell's top."""
    columns, rows = 4 * run + 6, 4
    width = columns * cell
    grass = [0] * width
    for x in range(0, width, cell // 2) if tufts else ():
        start, height = x + chance.randrange(cell // 4), chance.randint(1, max(1, cell // 5))
        for blade in range(start, start + chance.randint(1, cell // 8)):
            grass[blade] = height

    def alpha(x, y):
        rise = 2 * cell * curve(min(max(min(x + 0.5, width - x - 0.5) / cell - 2, 0) / run / 2, 1))
        return min(max(y + 1 - (3 * cell + margin - rise - grass[x]), 0), 1)

    whole = Image.new("RGBA", (width, rows * cell))
    whole.putdata(
        [(0, 99, 0, math.ceil(255 * alpha(x, y))) for y in range(rows * cell) for x in range(width)]
    )
    whole.save(folder / "set.png")
    data = [
        [
            (row * columns + column + 1)
            * bool(whole.crop((column * cell, row * cell, (column + 1) * cell, (row + 1) * cell)).getbbox())
            for column in range(columns)
        ]
        for row in range(rows)
    ]
    size = {"tilewidth": cell, "tileheight": cell}
    file = tiled_map(
        tiles("ground", *data),
        tilesets=[tileset(columns=columns, **size)],
        width=columns,
        height=rows,
        **size,
    )
    return opened(folder, file, shapes="image")


@pytest.mark.parametrize("run", [1, 2, 3, 8])
@pytest.mark.parametrize(
    ("cell", "margin", "tufts"),
    [
        (8, 0, False),
        (16, 0, False),
        (16, 2, False),
        (16, 3, False),
        (16, 6, False),
        (16, 13, False),
        (16, 0, True),
        (32, 0, True),
        (32, 7, True),
    ],
)
def test_a_painted_hill_is_walked_over_both_ways(tmp_path, cell, margin, run, tufts):
    level = hill(tmp_path, random.Random(run), cell, run, margin, tufts)
    far = level.rect[2] - 2 * cell
    assert (snag(level, cell, far, cell / 2), snag(level, far, cell, cell / 2)) == (None, None)
    assert all(
        len(kind.tile.shape or ()) <= 8 for kind in level.layers[0].cells._palette if kind and kind.tile
    )


@pytest.mark.parametrize("run", [2, 3, 5])
@pytest.mark.parametrize(("cell", "margin"), [(16, 0), (16, 5), (32, 0), (32, 11), (64, 0)])
def test_so_is_a_rounded_one(tmp_path, cell, margin, run):
    level = hill(tmp_path, None, cell, run, margin, False, lambda part: part * part * (3 - 2 * part))
    far = level.rect[2] - 2 * cell
    assert (snag(level, cell, far, cell / 2), snag(level, far, cell, cell / 2)) == (None, None)


@pytest.mark.parametrize(("top", "bottom"), [(0, 16), (2, 16), (3, 16), (5, 16), (8, 16), (13, 16), (5, 10)])
def test_level_ground_is_level_whatever_grows_on_it(tmp_path, top, bottom):
    chance = random.Random(top)
    for _ in range(10):
        lawns = [
            [chance.choice([0, 0, chance.randint(1, 4)]) * bool(x % 3) for x in range(16)] for _ in range(3)
        ]
        pictures = [lambda x, y, lawn=lawn: top - lawn[x] <= y < bottom for lawn in lawns]
        level = loaded(tmp_path, pictures, tiles("ground", "." * 10, "1121322331"))
        assert (snag(level, 1, 150, 8), snag(level, 150, 1, 8)) == (None, None), lawns


@needs_shared_maps
def test_arcades_hill_is_walked_over_both_ways():
    file = SHARED_MAPS / "arcade/tiled_maps/level_1.json"
    level = sf.load(file, shapes="image", roles={"Bombs": "empty"})
    assert (
        snag(level, 21 * 128, 38.2 * 128, 90, 16 * 128),
        snag(level, 38.2 * 128, 21 * 128, 90, 16 * 128),
    ) == (None, None)
    assert snag(sf.load(file), 21 * 128, 38.2 * 128, 90, 16 * 128)


def test_a_traced_tile_meets_a_drawn_one(tmp_path):
    drawn = {2: {"objectgroup": {"objects": [box(0, 9, 16, 7)]}}}
    level = loaded(tmp_path, [slab, slab], tiles("ground", "....", "1212"), by_gid=drawn)
    assert (snag(level, 1, 50, 8), snag(level, 50, 1, 8)) == (None, None)


def test_drawn_shapes_and_roles_win(tmp_path):
    square = {1: {"objectgroup": {"objects": [box()]}}}
    assert shape_of(tmp_path, slope, by_gid=square) is None
    half = sf.Tile(shape=[(0, 0), (1, 0), (0, 0.5)])
    assert shape_of(tmp_path, slope, roles={1: half}) == {(0, 0), (16, 0), (0, 8)}
    level = loaded(tmp_path, [slope], objects("ground", box(0, 16, gid=1)), roles={1: half})
    assert set(sf.World(level).shapes[0].points) == {(0, 0), (16, 0), (0, 8)}


def test_hazards_take_a_shape_but_other_triggers_and_art_do_not(tmp_path):
    assert [shape_of(tmp_path, slab, name=name) for name in ("coins", "ladders", "goal")] == [None] * 3
    assert shape_of(tmp_path, slab, name="spikes") == {(0, 8), (16, 8), (16, 16), (0, 16)}
    level = loaded(tmp_path, [slope], tiles("background", "1."), tiles("ground", ".1"))
    assert kind_at(level, 0, 0).tile is None


def test_a_large_tile_is_traced_where_it_is_drawn(tmp_path):
    level = loaded(tmp_path, [painted(lambda x, y: x + 2 * y >= 63, (64, 32))], tiles("ground", ".", "1"))
    assert set(kind_at(level, 0, 1).outlines[0].points) == {(0, 16), (64, -16), (64, 16)}


def test_tile_objects_are_traced_as_they_are_scaled_turned_and_moved(tmp_path):
    things = box(0, 64, 64, 32, gid=1 | FLIP_X), box(100, 100, gid=1, rotation=90)
    lift = objects("moving platforms", box(200, 32, gid=2), box(208, 24, polyline=path((0, 0), (50, 0))))
    world = sf.World(loaded(tmp_path, [slope, slab], objects("ground", *things), lift))
    assert [set(shape.points) for shape in world.shapes] == [
        {(0, 32), (0, 64), (64, 64)},
        {(100, 100), (116, 116), (100, 116)},
    ]
    assert world.bodies[0].rect == (200, 24, 16, 8)


def test_a_colour_key_is_see_through(tmp_path):
    picture = Image.alpha_composite(painted(full, color=(255, 0, 255)), painted(slope)).convert("RGB")
    assert len(shape_of(tmp_path, picture, by_gid={1: {"transparentcolor": "#ff00ff"}})) == 3


def test_stacked_ldtk_tiles_are_one_shape_in_every_room_and_the_image_is_opened_once(tmp_path, monkeypatch):
    painted(lambda x, y: x < 8 and y >= 8).save(tmp_path / "t.png")
    stack = [{"px": [0, 0], "src": [0, 0], "t": 0, "f": flips} for flips in (0, 1)]
    layer = ldtk_layer("Ground", "Tiles", gridTiles=stack, __tilesetRelPath="t.png")
    project = {"levels": [ldtk_level(name, layer, worldX=x) for name, x in (("A", 0), ("B", 64))]}
    opens, real = [], Image.open
    monkeypatch.setattr(Image, "open", lambda *args, **options: opens.append(args) or real(*args, **options))
    world = sf.World(opened(tmp_path, project, shapes="image", rooms=True))
    assert [world.solid_at(x, y) for x in (12, 76) for y in (4, 12)] == [False, True] * 2
    assert len(opens) == 1


@pytest.mark.parametrize("content", [None, b"", b"not an image", "cut off", "too small"])
def test_a_picture_that_cannot_be_read_leaves_its_tile_full_with_a_note(tmp_path, content):
    if isinstance(content, str):
        painted(slope, (64, 16)).save(tmp_path / "set.png")
        content = (tmp_path / "set.png").read_bytes()[: 60 if content == "cut off" else None]
    if content is not None:
        write(tmp_path / "set.png", content)
    level = opened(tmp_path, tiled_map(tiles("ground", "5")), shapes="image")
    assert kind_at(level, 0, 0).tile.shape is None
    assert "no shapes could be read from 'set.png', so those tiles stay full" in level.notes
    assert any("stay full" in doubt for doubt in level._doubts)


def test_a_slope_that_has_taken_its_pictures_shape_is_not_called_a_block(tmp_path):
    level = loaded(tmp_path, [full, slope], tiles("ground", ".2", "11"), by_gid={2: {"type": "slope"}})
    assert kind_at(level, 1, 0).tile.shape and not any("slope" in note for note in level.notes)


@pytest.mark.parametrize("shapes", [None, "image"])
def test_a_slope_with_no_picture_is_not_told_to_take_its_shape_from_one(tmp_path, shapes):
    file = tiled_map(tiles("ground", ".2", "11"), tilesets=[tileset({2: {"type": "slope"}}, image=None)])
    (doubt,) = opened(tmp_path, file, shapes=shapes)._doubts
    assert doubt.endswith("a full block; give sf.Tile(shape=...) as the role")


@pytest.mark.parametrize("side", [8200, 100_000])
def test_a_huge_picture_is_refused_before_it_is_unpacked(tmp_path, side):
    painted(full).save(tmp_path / "set.png")
    data = (tmp_path / "set.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    write(tmp_path / "set.png", data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    with pytest.raises(sf.LevelError, match=r"'set\.png' is too large .* 67,108,864 px"):
        opened(tmp_path, tiled_map(tiles("ground", "1")), shapes="image")


def test_pillow_is_needed_only_when_asked_for(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    opened(tmp_path, tiled_map(tiles("ground", "1")))
    with pytest.raises(sf.LevelError, match=r"pip install .surefoot\[images\]"):
        opened(tmp_path, tiled_map(tiles("ground", "1")), shapes="image")


def blots(chance):
    size = chance.choice([1, 2, 5, 16, 16, 16, 40]), chance.choice([1, 3, 16, 16, 16, 33])
    discs = [[chance.uniform(0, limit) for limit in (*size, 9)] for _ in range(chance.randrange(5))]
    noise = chance.choice([0, 0, 0.05, 0.5])
    return painted(
        lambda x, y: any(math.dist((x, y), at) < radius for *at, radius in discs) ^ (chance.random() < noise),
        size,
    )


def test_fuzzed_pictures_give_a_level_that_can_be_played(tmp_path):
    chance, played = random.Random(5), 0
    rounds = 100 if sf.COMPILED else 20  # the tracing is the same Python in both builds
    for _ in range(rounds):
        gids = [chance.randint(1, 3) | chance.randrange(8) << 29 for _ in range(8)]
        things = [
            box(9, 9, chance.choice([0.01, 16, 5e4]), gid=gid, rotation=chance.choice([0, 33]))
            for gid in gids[:2]
        ]
        layers = tiles("ground", gids[:4], gids[4:]), tiles("spikes", gids[:2]), objects("walls", *things)
        loaded(tmp_path, [blots(chance) for _ in range(3)], *layers)
        data = bytearray((tmp_path / "1.png").read_bytes())
        data[chance.randrange(len(data))] = chance.randrange(256)
        write(tmp_path / "1.png", bytes(data))
        try:
            world = sf.World(sf.load(tmp_path / "level.dat", shapes="image"))
        except sf.LevelError:
            continue
        body = world.add(20, -60, 6, 6)
        was_embedded = body.embedded
        body.move(3, 200)
        assert body.embedded == was_embedded
        played += 1
    assert played > rounds / 2
