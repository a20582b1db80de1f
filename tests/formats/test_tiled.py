import base64
import gzip
import random
import struct
import sys
import zlib

import pytest
from support.map_files import (
    box,
    kind_at,
    objects,
    opened,
    path,
    props,
    tiled_map,
    tiles,
    tileset,
    tmx,
    write,
)

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

H, V, D = 1 << 31, 1 << 30, 1 << 29
GIDS = [0, 1, 300, 2 | H, 0, 5 | D | 1 << 28]
CELLS = {(1, 0): 1, (2, 0): 300, (0, 1): 2, (2, 1): 5}
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def shaped(*shapes):
    return {"objectgroup": {"objects": list(shapes)}}


@pytest.mark.parametrize("compression", PACKERS)
def test_base64_in_both_formats(tmp_path, compression):
    text = base64.b64encode(PACKERS[compression](struct.pack("<6I", *GIDS))).decode()
    as_xml = tmx(
        f'<layer name="a"><data encoding="base64" compression="{compression}">\n {text}\n</data></layer>'
    )
    as_json = tiled_map(tiles("a", "...", "...", data=text, encoding="base64", compression=compression))
    assert dict(opened(tmp_path, as_xml).layers[0].cells) == CELLS
    assert dict(opened(tmp_path, as_json).layers[0].cells) == CELLS


def test_one_element_a_cell_and_an_old_doctype(tmp_path):
    cells = "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GIDS)
    text = tmx(f"<layer><data>{cells}</data></layer>").replace("\n", '\n<!DOCTYPE map SYSTEM "map.dtd">\n', 1)
    assert dict(opened(tmp_path, text).layers[0].cells) == CELLS


@pytest.mark.parametrize("late", [9, 255, 256, 299, 300, 999, 1000, 7 | H])
def test_long_lists_are_read_exactly(tmp_path, late):
    """Small ids take a quicker road, which must hand over when a large one turns up."""
    gids = random.Random(late).choices(range(256), k=200 * 100)
    gids[-7] = gids[-1] = late
    wanted = {(at % 200, at // 200): gid & 0xFFFFFFF for at, gid in enumerate(gids) if gid}
    as_json = tiled_map(tiles("a", "0", data=gids, width=200, height=100))
    as_xml = tmx(
        f'<layer><data encoding="csv">{",".join(map(str, gids))}</data></layer>', 'width="200" height="100"'
    )
    assert dict(opened(tmp_path, as_json).layers[0].cells) == wanted
    assert dict(opened(tmp_path, as_xml).layers[0].cells) == wanted


def test_a_long_list_in_a_property_stays_a_list(tmp_path):
    level = opened(tmp_path, tiled_map(tiles("a", "1" * 500), properties={"data": [1] * 500}))
    assert (level.properties, len(level.layers[0].cells)) == ({"data": [1] * 500}, 500)


def test_far_apart_chunks_cost_only_themselves(tmp_path):
    chunks = [box(x, x, 2, 2, data=[0, 0, 0, 1]) for x in (-500_000, 500_000)]
    level = opened(tmp_path, tiled_map({"type": "tilelayer", "chunks": chunks}, infinite=True))
    assert list(level.layers[0].cells) == [(-499_999, -499_999), (500_001, 500_001)]
    assert level.rect == (-499_999 * 16, -499_999 * 16, 1_000_001 * 16, 1_000_001 * 16)


def test_groups_add_up(tmp_path):
    inner = [tiles("a", "1", offsetx=1, opacity=0.5), objects("b", box(5, 5, name="player"), offsety=2)]
    group = {"type": "group", "layers": inner, "offsetx": 10, "offsety": 20, "opacity": 0.5, "visible": False}
    level = opened(tmp_path, tiled_map(group))
    assert (level.layers[0].cells._offset, level.spawn) == ((11, 20), (23, 43))
    assert (level.layers[0]._art.opacity, level.layers[0]._art.visible) == (0.25, False)


@pytest.mark.parametrize(
    ("flips", "corner"),
    [
        (0, (4, 2)),
        (H, (12, 2)),
        (V, (4, 14)),
        (H | V, (12, 14)),
        (D, (2, 4)),
        (D | H, (14, 4)),
        (D | V, (2, 12)),
    ],
)
def test_flips_turn_collision_shapes(tmp_path, flips, corner):
    shape = shaped({"polygon": path((4, 2), (8, 8), (4, 8))})
    level = opened(tmp_path, tiled_map(tiles("ground", [1 | flips]), by_gid={1: shape}))
    assert kind_at(level, 0, 0).tile.shape[0] == (corner[0] / 16, corner[1] / 16)


def test_a_sloppy_full_rectangle_is_a_plain_cell(tmp_path):
    level = opened(tmp_path, tiled_map(tiles("ground", "1"), by_gid={1: shaped(box(-0.7, 0.2, 17.3, 15.7))}))
    assert (kind_at(level, 0, 0).tile.shape, kind_at(level, 0, 0).outlines) == (None, ())


def test_a_large_tile_hangs_from_its_bottom_left(tmp_path):
    picture = {"image": "tree.png", "imagewidth": 32, "imageheight": 48}
    collection = tileset({1: picture | shaped(box(8, 0, 16, 48)), 2: picture}, image=None)
    level = opened(tmp_path, tiled_map(tiles("ground", "12"), tilesets=[collection]))
    assert kind_at(level, 0, 0).outlines[0].points == ((8, -32), (24, -32), (24, 16), (8, 16))
    assert kind_at(level, 1, 0).outlines[0].points == ((0, -32), (32, -32), (32, 16), (0, 16))
    assert kind_at(level, 0, 0).sprites[0].position == (0, -32)
    assert any("tree.png" in note for note in level.notes)


@pytest.mark.parametrize(
    ("thing", "rect"),
    [
        (box(40, 40, 20, 10), (40, 40, 20, 10)),
        (box(40, 40, 20, 10, rotation=90), (30, 40, 10, 20)),
        (box(40, 40, 20, 10, ellipse=True, rotation=-90), (40, 20, 10, 20)),
        (box(40, 40, 20, 10, capsule=True), (40, 40, 20, 10)),
        (box(40, 40, polygon=path((0, 0), (8, -4), (8, 0)), rotation=180), (32, 40, 8, 4)),
        (box(40, 40, polyline=path((0, 0), (8, 0))), (40, 40, 8, 0)),
        (box(40, 40, 32, 8, gid=1), (40, 32, 32, 8)),
        (box(40, 40, 32, 8, gid=1, rotation=90), (40, 40, 8, 32)),
        ({"x": 40, "y": 40, "gid": 1 | H}, (40, 24, 16, 16)),
    ],
)
def test_object_shapes(tmp_path, thing, rect):
    (read,) = opened(tmp_path, tiled_map(objects("collision", thing))).objects
    assert (read.rect, read.role, len(read._outlines)) == (rect, "solid", 1)


def test_object_alignment(tmp_path):
    level = tiled_map(objects("a", box(40, 40, gid=1)), tilesets=[tileset(objectalignment="center")])
    assert opened(tmp_path, level).objects[0].rect == (32, 32, 16, 16)


def test_an_object_inherits_from_its_template_and_tile_across_formats(tmp_path):
    write(tmp_path / "sets/a.tsj", tileset({2: {"class": "coin", "properties": props(worth=1, shiny=True)}}))
    write(
        tmp_path / "parts/gem.tx",
        '<template><tileset firstgid="1" source="..\\sets\\a.tsj"/>'
        '<object name="gem" gid="2" width="8" height="8">'
        '<properties><property name="worth" type="int" value="5"/></properties></object></template>',
    )
    thing = {"template": "parts/gem.tx", "x": 0, "y": 8, "width": 4, "properties": props(secret="yes")}
    (gem,) = opened(tmp_path, tiled_map(objects("a", thing))).objects
    assert (gem.name, gem.type, gem.role, gem.rect) == ("gem", "coin", "coin", (0, 0, 4, 8))
    assert gem.properties == {"worth": 5, "shiny": True, "secret": "yes"}


def test_typed_properties(tmp_path):
    text = tmx("""<properties>
        <property name="a" type="float" value="1.5"/><property name="b" type="bool" value="false"/>
        <property name="c">two\nlines</property><property name="d" type="object" value="7"/>
        <property name="e" type="class">
            <properties><property name="f" type="int" value="-2"/></properties>
        </property>
        <property name="g" type="list"><item type="int" value="1"/><item value="x"/></property>
    </properties>""")
    wanted = {"a": 1.5, "b": False, "c": "two\nlines", "d": 7, "e": {"f": -2}, "g": [1, "x"]}
    assert opened(tmp_path, text).properties == wanted


def test_old_json_keeps_tile_properties_apart(tmp_path):
    old = tileset(tiles={"1": {"type": "ladder"}}, tileproperties={"0": {"hazard": "true"}})
    level = opened(tmp_path, tiled_map(tiles("ground", "123"), tilesets=[old]))
    assert [kind_at(level, column, 0).role for column in range(3)] == ["hazard", "ladder", "solid"]


@pytest.mark.parametrize("gid", [H, V | D, 1 << 28, -H])
def test_an_empty_cell_with_flip_bits_is_empty(tmp_path, gid):
    as_json = tiled_map(tiles("ladders", [gid, 1]))
    as_xml = tmx(f'<layer name="ladders"><data encoding="csv">{gid},1,0,0,0,0</data></layer>')
    for content in (as_json, as_xml):
        assert dict(opened(tmp_path, content).layers[0].cells) == {(1, 0): 1}
