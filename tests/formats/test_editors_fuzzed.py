import json
import random

import pytest
from support.map_files import box, ldtk_layer, ldtk_level, objects, path, tiled_map, tiles, tileset, write

import surefoot as sf
from surefoot.view import Camera, LevelView

pygame = pytest.importorskip("pygame")
pytest.importorskip("PIL")

ODD_VALUES = [None, True, 0, -1, 0.5, 1e-300, 7, 2**24 - 9, 2**32, 1e15, -1e15, 1e308, float("nan")]
ODD_VALUES += ["", "x", "\0", "\ud800", "class", "list", "object", "file", [], [[]], [None], {}, {"x": {}}]

ITEMS = [{"type": "object", "value": 1}, {"type": "file", "value": "../a.wav"}]
PROPERTIES = [
    {"name": "a", "type": "class", "value": {"b": ITEMS}},
    {"name": "c", "type": "list", "value": ITEMS},
]
FRAMES = [{"tileid": 1, "duration": 10}, {"tileid": 2, "duration": 20}]
TILES = {
    1: {"animation": FRAMES, "properties": PROPERTIES},
    2: {"objectgroup": {"objects": [{"template": "a.tj", "x": 1}]}},
    3: {"image": "set.png", "x": 2, "y": 0, "width": 20, "height": 9},
}
FITTED = {"fillmode": "preserve-aspect-fit", "tileoffset": {"x": 0, "y": 1}, "image": "set.png", "margin": 0}
TILED = {
    "level": tiled_map(
        tiles("ground", [1, 2, 3 | 1 << 29, 4], offsetx=0),
        objects("walls", box(gid=1, rotation=0), {"template": "sets/a.tj", "id": 1}),
        objects("moving platforms", box(gid=3)),
        tilesets=[{"firstgid": 1, "source": "sets/a.tsj"}],
    ),
    "sets/a.tsj": tileset(TILES, **FITTED),
    "sets/a.tj": {"object": {"polygon": path((0, 16), (16, 0), (16, 16)), "properties": PROPERTIES}},
}
DEFINITION = {
    "identifier": "Ground",
    "parallaxFactorX": 0.5,
    "parallaxFactorY": 0,
    "parallaxScaling": False,
    "tilePivotX": 1,
}
STACK = [{"px": [0, 0], "src": [0, 0], "f": flips} for flips in (0, 1)]
LDTK = {
    "level": {
        "defs": {
            "layers": [DEFINITION],
            "tilesets": [{"uid": 1, "relPath": "sets/set.png", "tileGridSize": 32}],
        },
        "levels": [
            ldtk_level("A", ldtk_layer("Ground", "Tiles", gridTiles=STACK, __tilesetDefUid=1, pxOffsetX=0))
        ],
    }
}


def slots(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], (dict, list)):
            yield from slots(node[key])


@pytest.mark.parametrize("sample", [TILED, LDTK], ids=["tiled", "ldtk"])
def test_fuzzing_gives_a_level_or_a_level_error(tmp_path, sample, rounds=300):
    sheet = pygame.Surface((64, 32), pygame.SRCALPHA)
    pygame.draw.polygon(sheet, "red", [(0, 16), (30, 0), (64, 32), (0, 32)])
    (tmp_path / "sets").mkdir()
    pygame.image.save(sheet, tmp_path / "sets/set.png")
    chance, loaded = random.Random(4), 0
    for _ in range(rounds):
        files = json.loads(json.dumps(sample))
        for node, key in chance.sample([slot for file in files.values() for slot in slots(file)], 2):
            node[key] = chance.choice(ODD_VALUES)
        for name, content in files.items():
            write(tmp_path / name, content)
        try:
            level = sf.load(tmp_path / "level", shapes=chance.choice([None, "image"]))
        except sf.LevelError as error:
            assert str(error).isprintable()
            continue
        loaded += 1
        world = sf.World(level)
        world.step()
        LevelView(world).draw(pygame.Surface((32, 32)), Camera((32, 32)))
    assert 0 < loaded < rounds
