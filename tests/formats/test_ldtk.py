import pytest
from support.map_files import (
    cell_roles,
    entity,
    layer_named,
    layer_roles,
    ldtk_layer,
    ldtk_level,
    opened,
    write,
)

import surefoot as sf


def int_grid(name, *values, **fields):
    return ldtk_layer(name, "IntGrid", intGridCsv=[*values, *[0] * (8 - len(values))], **fields)


def project(*layers, **definitions):
    return {"defs": definitions, "levels": [ldtk_level("First", *layers)]}


def test_int_grid_values_take_roles_from_their_names(tmp_path):
    names = {4: "spikes", 2: "platform", 1: None, 3: "ladder", 5: "water"}
    values = [{"value": value, "identifier": name} for value, name in names.items()]
    content = project(
        int_grid("Stuff", 1, 2, 3, 4, 5), layers=[{"identifier": "Stuff", "intGridValues": values}]
    )
    assert cell_roles(opened(tmp_path, content).layers[0]) == [
        "solid",
        "one_way",
        "ladder",
        "hazard",
        "empty",
    ]


def test_a_number_in_roles_goes_to_the_collision_layer(tmp_path):
    level = opened(
        tmp_path, project(int_grid("Pipes", 1, 2), int_grid("Walls", 1)), roles={1: "ice", 2: "coin"}
    )
    assert cell_roles(layer_named(level, "Walls")) == ["ice"]
    assert cell_roles(layer_named(level, "Pipes")) == ["empty", "coin"]


def test_enum_tags_and_stacked_tiles(tmp_path):
    placed = [
        {"px": [x, 0], "src": [16 * tile, 0], "t": tile, "f": 1}
        for x, tile in ((0, 1), (0, 2), (32, 2), (48, 3))
    ]
    tags = [{"enumValueId": "Solid", "tileIds": [1]}, {"enumValueId": "Spike", "tileIds": [3]}]
    layer = ldtk_layer("Tiles", "Tiles", gridTiles=placed, __tilesetDefUid=9)
    level = opened(tmp_path, project(layer, tilesets=[{"uid": 9, "relPath": "a.png", "enumTags": tags}]))
    assert cell_roles(level.layers[0]) == ["solid", "empty", "hazard"]
    sprites = level.layers[0].cells._kind_at(0, 0).sprites
    assert [(sprite.area, sprite.flip_x) for sprite in sprites] == [
        ((16, 0, 16, 16), True),
        ((32, 0, 16, 16), True),
    ]


def test_an_auto_layer_is_art_whatever_its_name(tmp_path):
    art = ldtk_layer(
        "Walls", "AutoLayer", autoLayerTiles=[{"px": [16, 0], "src": [0, 0]}], __tilesetRelPath="a.png"
    )
    level = opened(tmp_path, project(art, int_grid("Stuff", 1)))
    assert layer_roles(level) == {"Stuff": "solid", "Walls": "empty"}
    assert level.layers[1]._art.sprites[0].position == (16, 0)


def test_entities_stand_on_their_pivot_and_platforms_follow_points(tmp_path):
    things = [
        entity("Player", 8, 16, lives=3),
        entity("Platform", 24, 15, path=[{"cx": 3, "cy": 0}], speed=20),
    ]
    level = opened(
        tmp_path, project(ldtk_layer("Things", "Entities", entityInstances=things, __pxTotalOffsetX=2))
    )
    player, platform = level.objects
    assert (level.spawn, player.rect, player.properties) == ((10, 16), (2, 0, 16, 16), {"lives": 3})
    assert (platform._route.points, platform._route.speed) == (((18, -1), (50, -1)), 20)


def test_the_level_takes_the_grid_of_its_collision(tmp_path):
    level = opened(tmp_path, project(int_grid("Collisions", 1, __gridSize=8)))
    assert (level.tile_size, level.columns, level.rows) == ((8, 8), 8, 4)


def test_the_oldest_int_grids(tmp_path):
    level = opened(tmp_path, project(ldtk_layer("Walls", "IntGrid", intGrid=[{"coordId": 5, "v": 0}])))
    assert dict(level.layers[0].cells) == {(1, 1): 1}


@pytest.mark.parametrize(("wanted", "value"), [(None, 1), ("b", 2), (1, 2), ("1", 2), (-1, 3), ("Two/A", 3)])
def test_levels_are_picked_across_worlds_and_files(tmp_path, wanted, value):
    write(tmp_path / "game/B.ldtkl", ldtk_level("B", int_grid("Walls", 2)))
    apart = ldtk_level("B", layerInstances=None, externalRelPath="game/B.ldtkl")
    worlds = [
        {"identifier": "One", "levels": [ldtk_level("A", int_grid("Walls", 1)), apart]},
        {"identifier": "Two", "levels": [ldtk_level("A", int_grid("Walls", 3))]},
    ]
    level = opened(tmp_path, {"levels": [], "worlds": worlds}, "game.ldtk", level=wanted)
    assert level.layers[0].cells[0, 0] == value
    assert sf.load(tmp_path / "game/B.ldtkl").layers[0].cells[0, 0] == 2


@pytest.mark.parametrize("wanted", ["Frist", 1])
def test_a_wrong_level_names_the_right_ones(tmp_path, wanted):
    with pytest.raises(sf.LevelError, match=r"no level .*'First'"):
        opened(tmp_path, project(), level=wanted)


def test_a_platform_follows_its_points_and_not_a_reference(tmp_path):
    platform = entity("MovingPlatform", 8, 15, path=[{"cx": 3, "cy": 0}], opens={"entityIid": "g"})
    things = [platform, entity("Gate", 8, 31) | {"iid": "g"}]
    level = opened(tmp_path, project(ldtk_layer("Things", "Entities", entityInstances=things)))
    assert level.objects[0]._route.points == ((0, -1), (48, -1))


def test_a_tagged_tile_that_a_rule_nudged_stays_in_its_cell(tmp_path):
    nudged = [{"px": px, "src": [0, 0], "t": 1} for px in ([14, -1], [34, 17])]
    layer = ldtk_layer("Auto", "AutoLayer", autoLayerTiles=nudged, __tilesetDefUid=9)
    spikes = {"uid": 9, "enumTags": [{"enumValueId": "Spike", "tileIds": [1]}]}
    assert list(opened(tmp_path, project(layer, tilesets=[spikes])).layers[0].cells) == [(1, 0), (2, 1)]


def test_a_level_is_picked_only_by_name_or_index(tmp_path):
    with pytest.raises(TypeError, match=r"name or its index, not 1\.5"):
        opened(tmp_path, project(), level=1.5)
