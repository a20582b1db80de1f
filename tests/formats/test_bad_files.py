import base64
import gc
import json
import os
import random
import re
import subprocess
import sys
import tracemalloc
import zlib

import pytest
from support.fuzzing import ODD_TEXT, with_odd_text, with_odd_values
from support.map_files import (
    box,
    entity,
    ldtk_layer,
    ldtk_level,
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

import surefoot as sf
from surefoot.cli.summary import describe, summarize

FUZZ_ROUNDS = int(os.environ.get("SUREFOOT_FUZZ_ROUNDS", "500"))


def zlib_layer(data, size=""):
    text = base64.b64encode(data).decode()
    return f'<layer name="a" {size}><data encoding="base64" compression="zlib">{text}</data></layer>'


BAD = {
    "the file is empty": " \n",
    "it is not text": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "line 4, column 1: the XML ends too soon": tmx("<layer>")[:-10],
    "the JSON ends too soon": json.dumps(tiled_map(tiles("a", "1" * 900)))[:-900],
    "orientation is 'isometric'": tiled_map(orientation="isometric"),
    "'tilewidth' must be a whole number of 1 or more, not 'wide'": tiled_map(tilewidth="wide"),
    "layer 'a': object 3: 'x' must be a finite number": tiled_map(objects("a", box(float("nan"), id=3))),
    "layer 'a': its data holds 2 cells, but its size calls for 3": tiled_map(tiles("a", "111", data=[1, 1])),
    "its data holds 'x', which is not a tile id": tmx(
        '<layer><data encoding="csv">1,2,x,4,5,6</data></layer>'
    ),
    "layer 'a': its zlib data ends too soon": tmx(zlib_layer(zlib.compress(bytes(24))[:-3])),
    "tileset 'gone.tsx': there is no such file": tiled_map(tilesets=[{"source": "gone.tsx"}]),
    "never read from the network": tiled_map(tilesets=[{"source": "https://example.invalid/a.tsx"}]),
    "its type is 'map', not 'tileset'": tiled_map(tilesets=[{"source": "level.dat"}]),
    "it is a folder": tiled_map(objects("a", {"template": "."})),
    "this is a Tiled tileset, not a map": "<tileset/>",
    "not a Tiled map or an LDtk project": {"name": "a package"},
    "a map has 'layers' and 'tilewidth'": {"width": 64, "layers": [{"name": "from another editor"}]},
    "LDtk's simple export; open the .ldtk project": {"layers": ["Walls.png"], "entities": {}},
    "a list of rows such as [[0, 1], [1, 1]]": '[[1], "#"]',
    "never expanded": '<!DOCTYPE map [<!ENTITY a "b">]><map>&a;</map>',
    "line 1: nested too deeply": "<map>" + "<group>" * 10_000,
    "level.dat: nested too deeply": '{"a":' * 200_000,
    "past the end of the world": tiled_map(tiles("a", "1", offsetx=1e8)),
    "two chunks overlap": tiled_map({"type": "tilelayer", "chunks": [box(0, 0, 1, 1, data=[1])] * 2}),
}


@pytest.mark.parametrize("cause", BAD)
def test_errors_name_the_file_and_the_cause(tmp_path, cause):
    with pytest.raises(sf.LevelError, match=re.escape(cause)) as caught:
        opened(tmp_path, BAD[cause])
    assert str(caught.value).startswith(str(tmp_path / "level.dat"))


def test_a_missing_file(tmp_path):
    with pytest.raises(sf.LevelError, match=r"gone\.tmx: there is no such file"):
        sf.load(tmp_path / "gone.tmx")


@pytest.mark.parametrize(
    "content",
    [
        tmx(zlib_layer(zlib.compress(bytes(20 << 20)))),
        tmx(zlib_layer(b"", 'width="100000" height="100000"')),
        tmx(zlib_layer(zlib.compress(bytes(16 << 20)), 'width="2048" height="2048"') * 17),
        {"levels": [ldtk_level("a", ldtk_layer("a", "IntGrid", __cWid=10**5, __cHei=10**5, intGrid=[]))]},
        "#" * 10_000 + "\n#" * 10_000,
    ],
    ids=["bomb", "huge layer", "many layers", "LDtk", "ragged text"],
)
def test_what_is_too_large_is_refused_before_it_is_allocated(tmp_path, content):
    file = write(tmp_path / "level", content)
    tracemalloc.start()
    try:
        with pytest.raises(sf.LevelError, match=r"too large|unpacks to more"):
            sf.load(file)
        assert tracemalloc.get_traced_memory()[1] < 4 << 20
    finally:
        tracemalloc.stop()


SIZE = 'width="6000" height="6000"'
PAST_A_LIMIT = {
    "72,000,000 cells": lambda: tmx(f"<layer {SIZE}><data>" * 2 + "<tile/>" * 400_000, SIZE),
    "81,000,000 cells": lambda: tmx("<layer><data>" + "<tile/>" * 400_000, 'width="9000" height="9000"'),
    "4,097 layers": lambda: tmx("<objectgroup/>" * 5000 + "<"),
    "outline corners": lambda: tmx('<objectgroup><object><polygon points="' + "1,2 " * 2_100_000 + '"/>'),
    "300,000 objects": lambda: '{"layers":[{"objects":[' + '{"rotation":0},' * 300_000,
    "270,000 objects": lambda: '{"layers":[{"objects":[' + '{"template":"a"},' * 270_000,
    "280,000 objects": lambda: '{"levels":[{"layerInstances":[' + '{"__grid":[0,0]},' * 280_000,
    "2,100,000 outline corners": lambda: '{"layers":[{"objects":[{"polygon": [' + '{"x":1},' * 2_100_000,
    "2,100,000 properties": lambda: '{"properties":[' + '{"value":1},' * 2_100_000,
    "100,000 layers": lambda: '{"layers":[' + '{"type": "tilelayer"},' * 100_000,
    "4,200,002 elements": lambda: '{"layers":[' + "[]," * 4_200_000,
    "cells or other values": lambda: "[[" + "1," * 8193 * 8192,
    "262,145 objects": lambda: tmx("<objectgroup>" + "<object/>" * 300_000),
    "2,097,153 outline corners": lambda: tmx(
        '<objectgroup><object><polygon points="' + "1 " * 2_200_000 + '"/>'
    ),
    "outline corners, and": lambda: "<map><polygon points='" + "1,2 " * 3_000_000,
    "different attributes": lambda: "<map" + "".join(f' a{number}=""' for number in range(2_500_000)),
    "524,288 objects": lambda: '{"layers":[{"objects":[' + '{"rotation":0},' * 900_000,
    "290,001 objects": lambda: '{"layers":[{"objects":[' + '{"id":1},' * 290_000 + "{}]}",
    "limit is 67,108,864": lambda: "1 " * 9000 + "\r\n1 1" * 9000,
}


@pytest.mark.parametrize("cause", PAST_A_LIMIT)
def test_limits_are_met_while_the_file_is_parsed(tmp_path, cause):
    """The XML and JSON are broken further on, so counting only afterwards would give another error."""
    with pytest.raises(sf.LevelError, match=f"too large.*{cause}"):
        opened(tmp_path, PAST_A_LIMIT[cause]())


def test_a_table_stops_at_the_row_that_is_too_wide(tmp_path):
    """The rows below hold too many different tiles, so reading on would give another error."""
    rows = ["1," * 9000, *(",".join(map(str, range(row * 40, row * 40 + 40))) for row in range(9000))]
    with pytest.raises(sf.LevelError, match=r"too large: 81,009,000 cells"):
        opened(tmp_path, "\n".join(rows), "a.csv")


@pytest.mark.parametrize("gap", [",", ", ", " ", "   "])
def test_a_very_long_row_keeps_every_field(tmp_path, gap):
    row = [number % 999 + 1 for number in range(60_000)]
    level = opened(tmp_path, gap.join(map(str, row)), "a.csv")
    assert list(level.layers[0].cells.values()) == row


def test_markers_count_as_objects():
    with pytest.raises(sf.LevelError, match="too large: 262,145 objects"):
        sf.from_text(["E" * 1000] * 1000)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_running_out_of_memory_is_a_level_error(tmp_path):
    file = write(tmp_path / "a.json", "[[" + '"ab",' * 8_000_000 + "1]]")
    script = (
        "import resource, sys, surefoot; resource.setrlimit(resource.RLIMIT_AS, (256 << 20,) * 2); "
        "surefoot.load(sys.argv[1])"
    )
    result = subprocess.run([sys.executable, "-c", script, file], capture_output=True, text=True, check=False)
    assert "LevelError" in result.stderr
    assert "not enough memory to read it; split the level" in result.stderr


def test_different_tiles_are_counted_before_any_is_looked_up(tmp_path):
    """Tile 1 is in no tileset, so looking it up would give another error."""
    layer = tiles("a", range(1, 140_001))
    with pytest.raises(sf.LevelError, match=r"too large: 280,000 different tiles"):
        opened(tmp_path, tiled_map(layer, layer, tilesets=[tileset(firstgid=2)]))


def test_a_small_level_loads_from_a_project_whose_other_level_is_too_large(tmp_path):
    crowd = ldtk_layer("a", "Entities", entityInstances=[{"__grid": 0}] * 270_000)
    assert opened(tmp_path, {"levels": [ldtk_level("Small"), ldtk_level("Large", crowd)]}).columns == 4


def test_the_collision_shapes_of_tiles_are_not_counted_as_layers(tmp_path):
    shaped = {gid: {"objectgroup": objects("x" * 500)} for gid in range(1, 5000)}
    assert len(opened(tmp_path, tiled_map(tiles("a", "1"), by_gid=shaped)).layers) == 1


def test_a_huge_file_is_refused_unread(tmp_path):
    with open(tmp_path / "huge.csv", "wb") as file:
        file.truncate(257 << 20)
    with pytest.raises(sf.LevelError, match="too large"):
        sf.load(tmp_path / "huge.csv")


def test_sixteen_million_cells_load(tmp_path):
    data = zlib.compress(b"\1\0\0\0" * 4096 * 4096, 1)
    assert (
        len(opened(tmp_path, tmx(zlib_layer(data), 'width="4096" height="4096"')).layers[0].cells) == 1 << 24
    )


SLOPE = {"objectgroup": {"objects": [box(polygon=path((0, 16), (16, 0), (16, 16))), box(ellipse=True)]}}
LINK = [{"name": "path", "type": "object", "value": 2}, *props(speed=5.0, pause=1)]
JSON_MAP = tiled_map(
    {
        "type": "group",
        "name": "g",
        "offsetx": 1,
        "parallaxx": 1,
        "layers": [tiles("ground", "12", [2 | 1 << 29, 3])],
    },
    {
        "type": "tilelayer",
        "name": "ladders",
        "chunks": [box(-2, 0, 2, 1, data=[1, 2])],
        "tintcolor": "#ff0000",
    },
    {"type": "imagelayer", "name": "sky", "image": "sky.png", "repeatx": True},
    objects("Moving Platforms", box(properties=LINK), box(id=2, polyline=path((0, 0), (9, 9))), box(gid=2)),
    objects("platforms", box(properties=props(change_y=1, boundary_top=99))),
    objects(
        "collision", box(gid=2, rotation=30), box(polygon=path((0, 0), (9, 9), (0, 9))), box(name="player")
    ),
    tilesets=[tileset({2: SLOPE, 3: {"type": "enemy"}}, tileoffset={"x": 0, "y": 0}, margin=1)],
    infinite=True,
)
PICTURED = entity("Key", 8, 8) | {"iid": "k", "__tile": {"tilesetUid": 1, "x": 0, "y": 0, "w": 8, "h": 8}}
TILE = {"px": [0, 0], "src": [0, 0], "t": 1, "f": 1, "a": 1}
LDTK = {
    "defs": {
        "layers": [{"identifier": "Walls", "intGridValues": [{"value": 2, "identifier": "ladder"}]}],
        "entities": [{"identifier": "Key", "tileRenderMode": "Repeat"}],
        "tilesets": [{"uid": 1, "relPath": "a.png", "enumTags": [{"enumValueId": "Ice", "tileIds": [1]}]}],
    },
    "levels": [
        ldtk_level(
            "A",
            ldtk_layer("Walls", "IntGrid", intGridCsv=[1, 2] * 4, autoLayerTiles=[TILE], __tilesetDefUid=1),
            ldtk_layer("Tiles", "Tiles", gridTiles=[TILE], __tilesetDefUid=1, __pxTotalOffsetX=3),
            ldtk_layer(
                "E", "Entities", entityInstances=[PICTURED, entity("Lift", 0, 0, to={"cx": 1, "cy": 1})]
            ),
        )
    ],
}
TMX = tmx(
    zlib_layer(zlib.compress(b"\1\0\0\0" * 6))
    + '<group><layer name="ground"><data encoding="csv">1,2,0,0,1,1</data></layer></group>'
    + '<layer width="1" height="1"><data><tile gid="1"/></data></layer><objectgroup name="spikes">'
    + '<object x="1" y="2" rotation="3"><polygon points="0,0 4,4 0,4"/></object><object gid="1"><properties>'
    + '<property name="a" type="class"><properties><property name="b" type="int" value="1"/></properties>'
    + "</property></properties></object></objectgroup>"
)
ODD_TEXT += ["data", "chunk", "tile", "layer", "properties", "object", "type", "value", "P"]


@pytest.mark.parametrize(
    "sample",
    [JSON_MAP, LDTK, TMX, "0,-1,2\n3,4,5\n", "1 0\n1 1", ".P.\n#/#"],
    ids=lambda sample: str(sample)[:9],
)
def test_fuzzing_gives_a_level_or_a_level_error(tmp_path, sample):
    chance, loaded = random.Random(4), 0
    opened(tmp_path, sample)
    for _ in range(FUZZ_ROUNDS):
        content = (
            with_odd_text(sample, chance) if isinstance(sample, str) else with_odd_values(sample, chance)
        )
        try:
            level = opened(tmp_path, content, roles=chance.choice([None, {"ground": "ice", 2: "spawn"}]))
        except sf.LevelError as error:
            assert str(error).isprintable()
            continue
        loaded += 1
        sf.World(level).step()
        assert describe(level).replace("\n", "").isprintable()
        json.dumps(summarize(level), allow_nan=False)
    assert 0 < loaded < FUZZ_ROUNDS


@pytest.mark.parametrize("was_on", [True, False])
def test_the_garbage_collector_is_left_as_it_was(tmp_path, was_on):
    (tmp_path / "good.txt").write_text("P.\n##")
    (gc.enable if was_on else gc.disable)()
    try:
        sf.load(tmp_path / "good.txt")
        assert gc.isenabled() == was_on
        with pytest.raises(sf.LevelError):
            sf.load(tmp_path / "missing.txt")
        assert gc.isenabled() == was_on
    finally:
        gc.enable()
