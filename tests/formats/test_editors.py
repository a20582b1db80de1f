"""Where the editors' own source settles what a file means."""

import os
import random

import pytest
from support.map_files import (
    box,
    kind_at,
    ldtk_layer,
    ldtk_level,
    objects,
    opened,
    props,
    tiled_map,
    tiles,
    tileset,
    tmx,
    write,
)

import surefoot as sf
from surefoot.formats.tiled.image_sizes import image_size
from surefoot.model.rects import bounds


def typed(kind, value, name=None):
    return {"type": kind, "value": value} | ({"name": name} if name else {})


def extent(kind):
    return bounds(kind.outlines[0].points) if kind.outlines else None


@pytest.mark.parametrize(
    ("size", "pivot", "covered"),
    [
        (32, 0, (0, 0, 32, 32)),
        (48, 1, (-32, -32, 48, 48)),
        (32, 0.5, (-8, -8, 32, 32)),
        (24, 0, None),
        (8, 0, None),
    ],
)
def test_a_large_ldtk_tile_fills_the_whole_cells_under_it(tmp_path, size, pivot, covered):
    definition = {"identifier": "Ground", "tilePivotX": pivot, "tilePivotY": pivot}
    layer = ldtk_layer("Ground", "Tiles", gridTiles=[{"px": [0, 0], "src": [0, 0]}], __tilesetDefUid=1)
    project = {
        "defs": {"layers": [definition], "tilesets": [{"uid": 1, "tileGridSize": size}]},
        "levels": [ldtk_level("A", layer)],
    }
    assert extent(kind_at(opened(tmp_path, project), 0, 0)) == covered


PICTURES = [
    ("png", {}),
    ("gif", {}),
    ("bmp", {}),
    ("jpg", {}),
    ("jpg", {"progressive": True}),
    ("webp", {}),
    ("webp", {"lossless": True}),
    ("webp", {"exif": b"Exif\0\0x"}),
]


@pytest.mark.parametrize("stated", [{}, {"imagewidth": 16, "imageheight": 16}])
@pytest.mark.parametrize(("extension", "options"), PICTURES)
def test_a_collections_tile_is_as_large_as_its_image(tmp_path, extension, options, stated):
    pytest.importorskip("PIL.Image").new("RGB", (32, 48)).save(tmp_path / f"t.{extension}", **options)
    collection = tileset({1: {"image": f"t.{extension}"} | stated}, image=None, tilewidth=96, tileheight=96)
    level = opened(tmp_path, tiled_map(tiles("ground", "1"), tilesets=[collection]))
    assert extent(kind_at(level, 0, 0)) == (0, -32, 32, 48)


@pytest.mark.parametrize(("extension", "options"), PICTURES)
def test_a_damaged_header_gives_a_size_or_none(tmp_path, extension, options):
    file, chance = tmp_path / f"t.{extension}", random.Random(1)
    pytest.importorskip("PIL.Image").new("RGB", (32, 48)).save(file, **options)
    whole = file.read_bytes()
    for _ in range(100):
        data = bytearray(whole)
        data[chance.randrange(32)] = chance.choice([0, 255, chance.randrange(256)])
        write(file, bytes(data[: chance.choice([None, chance.randrange(40)])]))
        assert min(image_size(str(file)) or [1]) > 0


@pytest.mark.parametrize(
    ("grid", "covered"), [((16, 16), (4, 0, 8, 16)), ((32, 32), (8, 0, 16, 32)), ((16, 32), (12, 16, 8, 16))]
)
def test_a_fitted_tile_turns_about_its_centre(tmp_path, grid, covered):
    fitted = {"tilewidth": 32, "tilerendersize": "grid", "fillmode": "preserve-aspect-fit"}
    sheet = tileset({1: {"objectgroup": {"objects": [box(0, 0, 32, 16)]}}}, **fitted)
    file = tiled_map(
        tiles("ground", [1 | 0xA << 28]), tilesets=[sheet], tilewidth=grid[0], tileheight=grid[1]
    )
    kind = kind_at(opened(tmp_path, file), 0, 0)
    (sprite,) = kind.sprites
    points = (
        kind.outlines[0].points if kind.outlines else [(x * grid[0], y * grid[1]) for x, y in kind.tile.shape]
    )
    assert bounds(points) == (*sprite.position, *sprite.size) == covered


def test_file_properties_are_relative_to_the_map(tmp_path):
    kept = {"none": "", "web": "https://example.com/a.wav", "rooted": "/a.wav", "drive": "C:/a.wav"}
    nested = typed("class", {"all": [typed("file", "a.wav")], "plain": "a.wav"}, "nested")
    files = [typed("file", value, name) for name, value in (kept | {"near": "../maps/next.tmx"}).items()]
    write(tmp_path / "things/bell.tj", {"type": "template", "object": {"properties": [*files, nested]}})
    write(tmp_path / "sets/a.tsj", tileset({1: {"properties": [typed("file", "step.wav", "step")]}}))
    bell = {"template": "../things/bell.tj", "properties": [typed("file", "./own.wav", "own")]}
    file = tiled_map(objects("o", bell, box(gid=1)), tilesets=[{"firstgid": 1, "source": "../sets/a.tsj"}])
    bell, tile = opened(tmp_path, file, "maps/a.tmj").objects
    assert bell.properties == kept | {
        "near": "next.tmx",
        "own": "./own.wav",
        "nested": {"all": ["../things/a.wav"], "plain": "a.wav"},
    }
    assert tile.properties == {"step": "../sets/step.wav"}


@pytest.mark.skipif(os.name == "nt", reason="Windows cancels `..` before it follows links")
def test_a_file_property_is_found_from_a_linked_folder(tmp_path):
    write(tmp_path / "game/things/bell.tj", {"object": {"properties": [typed("file", "bell.tj", "itself")]}})
    write(tmp_path / "game/maps/a.tmj", tiled_map(objects("o", {"template": "../things/bell.tj"})))
    (tmp_path / "link").symlink_to(tmp_path / "game/maps")
    assert sf.load(tmp_path / "link/a.tmj").objects[0].properties == {"itself": "../things/bell.tj"}


def test_lists_in_json_classes_are_plain_to_any_depth(tmp_path):
    inner = typed("class", {"sizes": [typed("float", 2), typed("list", [typed("bool", True)])]})
    loot = typed("class", {"bag": {"items": [inner], "none": []}, "by_hand": [1, {"a": 2}]}, "loot")
    assert opened(tmp_path, tiled_map(properties=[loot])).properties == {
        "loot": {"bag": {"items": [{"sizes": [2.0, [True]]}], "none": []}, "by_hand": [1, {"a": 2}]}
    }


def test_a_collision_shape_takes_all_that_its_template_has(tmp_path):
    write(
        tmp_path / "sets/shapes/spike.tx", '<template><object type="spike" width="8" height="4"/></template>'
    )
    shapes = [{"template": "shapes/spike.tx", "x": 4, "y": 8, "height": 8}]
    write(tmp_path / "sets/a.tsj", tileset({1: {"objectgroup": {"objects": shapes}}}))
    file = tiled_map(tiles("ground", "12"), tilesets=[{"firstgid": 1, "source": "sets/a.tsj"}])
    kind = kind_at(opened(tmp_path, file), 0, 0)
    assert (kind.role, bounds(kind.tile.shape)) == ("hazard", (0.25, 0.5, 0.5, 0.5))
    os.remove(tmp_path / "sets/shapes/spike.tx")
    with pytest.raises(sf.LevelError, match=r"template 'shapes/spike\.tx': there is no such file"):
        opened(tmp_path, file)


def linked(thing):
    return {name: [other.id for other in others] for name, others in thing.links.items()}


def test_links_are_exactly_the_properties_that_refer_to_objects(tmp_path):
    inherited = [typed("object", 2, name) for name in ("kept", "unset", "retyped", "changed")]
    write(tmp_path / "a.tj", {"object": {"properties": inherited}})
    own = [typed("object", 0, "unset"), typed("object", 3, "changed"), *props(retyped=2, plain="x")]
    own += [
        typed("list", [typed("object", 3), typed("int", 1), typed("object", 2)], "many"),
        typed("list", [], "empty"),
    ]
    things = objects("o", {"id": 1, "template": "a.tj", "properties": own}, box(id=2, gid=1), box(id=3))
    level = opened(tmp_path, tiled_map(things, by_gid={1: {"properties": [typed("object", 0, "target")]}}))
    assert list(map(linked, level.objects)) == [
        {"kept": [2], "unset": [], "changed": [3], "many": [3, 2]},
        {"target": []},
        {},
    ]


def test_a_class_links_to_its_members_objects_but_gives_no_path(tmp_path):
    member = '<property name="door" type="object" value="2"/>'
    wiring = f'<property name="wiring" type="class"><properties>{member}</properties></property>'
    lift = f'<object id="1" name="moving platform" width="16" height="4"><properties>{wiring}</properties></object>'
    thing, _ = opened(
        tmp_path, tmx(f'<objectgroup>{lift}<object id="2" x="40" y="9"/></objectgroup>')
    ).objects
    assert (linked(thing), len(thing._route.points)) == ({"wiring": [2]}, 1)


def test_what_a_template_repeats_counts_against_the_limits(tmp_path):
    write(tmp_path / "a.tj", {"object": {"properties": [typed("list", [typed("object", 1)] * 3000, "all")]}})
    with pytest.raises(sf.LevelError, match=r"too large: .* properties"):
        opened(tmp_path, tiled_map(objects("o", *[{"template": "a.tj"}] * 1000)))
    write(tmp_path / "a.tj", {"object": {"polygon": [{"x": 0, "y": 0}] * 3000}})
    shapes = {"objectgroup": {"objects": [{"template": "a.tj", "gid": 1}] * 1000}}
    with pytest.raises(sf.LevelError, match=r"too large: .* corners"):
        opened(tmp_path, tiled_map(tiles("ground", "1"), by_gid={1: shapes}))


def test_a_bad_animation_is_only_art(tmp_path):
    level = opened(tmp_path, tiled_map(tiles("ground", "1"), by_gid={1: {"animation": [{"tileid": "x"}]}}))
    assert kind_at(level, 0, 0).sprites[0].area == (0, 0, 16, 16)
