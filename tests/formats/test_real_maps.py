"""Other people's levels, against what an independent reading found in them."""

import json
from collections import Counter

import pytest
from support.map_files import SHARED_MAPS, cell_roles, layer_named, needs_shared_maps

import surefoot as sf
from surefoot.game.stock.rules import Game
from surefoot.model.input import Input

pytestmark = needs_shared_maps
EXPECTED = json.loads((SHARED_MAPS / "expected.json").read_text()) if SHARED_MAPS.is_dir() else {}

# For the maps whose games keep the meaning of their tiles in code.
ROLES = {
    "gosu/cptn_ruby_map.txt": {'"': "solid", "x": "coin"},
    "littlejs/gameLevelData.json": {"Tile Layer 2": "empty", 2: "solid", 3: "solid", 5: "solid", 17: "spawn"},
    "shooter/level1_data.csv": {15: "spawn"},
}
# The layers that hold something solid, and other roles that must be found.
PLAYABLE = {
    "tiled/sticker-knight/map/sandbox.tmx": ("ground, bounds", "coin goal"),
    "ldtk/app/extraFiles/samples/Typical_2D_platformer_example.ldtk": ("Collisions", "ladder enemy goal"),
    "nuclear-blaze-ld48/world.ldtk": ("Collisions", "goal"),
    "arcade/tiled_maps/map_with_ladders.json": ("Platforms", "ladder coin platform hazard enemy"),
    "arcade/tiled_maps/level_1.json": ("Platforms", "coin hazard"),
    "phaser-blog/post-2/assets/tilemaps/platformer.tmx": ("Ground", "hazard"),
    "phaser-blog/post-5/assets/tilemaps/level.json": ("Ground, Crates", "hazard"),
    "jelly-jumper/level1.tmx": ("ground", "one_way ladder hazard coin platform spring enemy"),
    "melonjs/map1.tmx": ("Collision", "one_way coin goal enemy"),
    "melonjs/map2.json": ("collision", "one_way coin goal enemy"),
    "tiny-platformer/level.json": ("background", "coin enemy"),
    "super-pirate-world/levels/1.tmx": ("Terrain", "one_way platform hazard coin goal enemy"),
    "littlejs/gameLevelData.json": ("Tile Layer 1", ""),
}


def load(name, **options):
    return sf.load(SHARED_MAPS / name, roles=ROLES.get(name), **options)


def named(*formats):
    return [name for name, facts in EXPECTED.items() if facts["format"] in formats and not facts["refuse"]]


@pytest.mark.parametrize("name", [name for name, facts in EXPECTED.items() if facts["refuse"]])
def test_unsupported_maps_are_refused(name):
    with pytest.raises(sf.LevelError, match=EXPECTED[name]["orientation"]):
        load(name)


@pytest.mark.parametrize("name", named("tmx", "tmj"))
def test_tiled(name):
    level, facts = load(name), EXPECTED[name]
    assert ([level.columns, level.rows], list(level.tile_size)) == (facts["size"], facts["tile_size"])
    if facts["infinite"]:
        assert level._first_cell == (facts["bounds"]["x"], facts["bounds"]["y"])
    assert [
        (layer.name, len(layer.cells), list(layer.cells._offset), layer._art.visible)
        for layer in level.layers
        if layer._kind == "cells"
    ] == [
        (layer["name"], layer["non_empty"], layer["offset"], layer["visible"])
        for layer in facts["tile_layers"]
    ]
    assert [(layer.name, len(layer.objects)) for layer in level.layers if layer._kind == "objects"] == [
        (layer["name"], layer["objects"]) for layer in facts["object_layers"]
    ]


@pytest.mark.parametrize("name", named("ldtk"))
def test_ldtk(name):
    for facts in EXPECTED[name]["levels"]:
        level = load(name, level=facts["name"])
        assert list(level.tile_size) == EXPECTED[name]["tile_size"]
        assert [level.columns, level.rows] == [-(-side // 16) for side in facts["size_px"]]
        for layer in facts["intgrid_layers"]:
            cells = layer_named(level, layer["name"]).cells
            assert Counter(map(str, cells.values())) == layer["value_counts"]
            assert list(cells._cell_size) == layer["tile_size"]
        for layer in facts["tile_layers"]:
            assert len(layer_named(level, layer["name"]).cells) == layer["non_empty"]
        for layer in facts["object_layers"]:
            assert (
                Counter(thing.type for thing in layer_named(level, layer["name"]).objects)
                == layer["by_identifier"]
            )


@pytest.mark.parametrize("name", named("ascii", "csv", "whitespace-grid"))
def test_text_and_tables(name):
    level, facts = load(name), EXPECTED[name]
    assert [level.columns, level.rows] == facts["size"]
    assert Counter(map(str, level.layers[0].cells.values())) == facts["symbol_counts"]


@pytest.mark.parametrize("name", [name for name, facts in EXPECTED.items() if facts["playable"]])
def test_spawn(name):
    spawn, marked = load(name, tile_size=EXPECTED[name]["tile_size"]).spawn, EXPECTED[name]["spawn"]
    if marked is None:
        assert spawn is None
        return
    (x, y), (width, height) = marked["px"], marked.get("size", EXPECTED[name]["tile_size"])
    feet = {
        "top-left": (x + width / 2, y + height),
        "bottom-left": (x + width / 2, y),
        "cell centre": (x, y + height / 2),
    }
    assert spawn == feet.get(marked.get("anchor"), (x, y))


@pytest.mark.parametrize("name", PLAYABLE)
def test_ground_and_roles(name):
    found = {
        layer.name: {*cell_roles(layer), *(thing.role for thing in layer.objects)}
        for layer in load(name).layers
    }
    ground, others = PLAYABLE[name]
    assert ", ".join(layer for layer, roles in found.items() if "solid" in roles) == ground
    assert set().union(*found.values()) - {"empty", "solid", "spawn"} == set(others.split())


@pytest.mark.parametrize("name", named("tmx", "tmj", "ldtk", "ascii", "csv", "whitespace-grid"))
def test_every_level_makes_a_world(name):
    for facts in EXPECTED[name].get("levels", [{"name": None}]):
        world = sf.World(load(name, level=facts["name"]))
        world.step()
        assert world.tick == 1


@pytest.mark.parametrize("name", PLAYABLE)
def test_the_hero_lands_on_the_ground(name):
    game = Game(load(name))
    for _ in range(120):
        game.tick(Input())
    body = game.hero.body
    assert (game.deaths, game.won, body.on_floor, body.floor.tag) == (0, False, True, "solid")
    if isinstance(body.floor, sf.Cell):
        assert body.floor.layer_name in PLAYABLE[name][0].split(", ")
