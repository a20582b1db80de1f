"""Sparse cells, CSV layers, offset layers, and files of people's own making."""

import enum
import json
import pickle
import random

import pytest
from support.fuzzing import with_odd_text
from support.map_files import opened, tiled_map, tiles

import surefoot as sf


def test_cells_may_be_sparse_and_negative_and_of_any_value():
    stone = enum.Enum("Ground", "STONE").STONE
    mud = sf.Tile(friction=3, tag="mud")
    cells = {(-3, -2): "spawn", (-3, -1): ("grass", 1), (-2.0, -1): stone, (-1, -1): mud, (0, -1): 7}
    cells |= {(1, -1): None, (900_000, 900_000): "coin"}
    level = sf.from_cells(cells, tile_size=8, roles={("grass", 1): "solid", stone: "ice", 7: "hazard"})
    assert (level.rect, level.spawn) == ((-24, -16, 7_200_032, 7_200_024), (-20, -8))
    world = sf.World(level)
    assert [cell.tag for cell in world.query(-24, -8, 64, 8)] == ["solid", "ice", "mud", "hazard"]
    assert world.cells_at(900_000, 900_000)[0].tag == "coin" and level.layers[0].cells[0, -1] == 7


def test_cells_give_the_level_that_text_does():
    rows = ["P..o..G", "##/=_^#"]
    text = sf.from_text(rows)
    kinds = {kind.tile_id: kind.tile or kind.role for kind in text.layers[0].cells._palette[1:]}
    level = sf.from_cells(dict(text.layers[0].cells), roles=kinds)
    assert sf.check(level).replay.inputs == sf.check(text).replay.inputs


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({}, "empty"),
        ([[1]], "from_grid"),
        ({"3;4": "solid"}, "not a .column, row. pair"),
        ({(0.5, 0): "solid"}, "whole numbers"),
        ({(0, 0): "grass"}, "say what it means in roles"),
        ({(0, 0): {"type": "grass"}}, "not a role"),
        ({(1 << 70, 0): "solid"}, "end of the world"),
    ],
)
def test_bad_cells_are_named(cells, words):
    with pytest.raises((sf.LevelError, TypeError), match=words):
        sf.from_cells(cells)


LAYERS = {
    "cave_background": "0,0,0,0\n0,0,0,0\n0,0,0,0\n",
    "cave_terrain": "-1;-1;-1;-1\r\n-1;-1;-1;-1\r\n0;3;3;0\r\n",
    "cave_coins": "-1,-1,-1\n-1,0,-1\n",
    "cave_player": "-1,-1,-1,-1\n0,-1,-1,1\n",
}


def saved(folder, layers=LAYERS):
    for name, text in layers.items():
        (folder / f"{name}.csv").write_bytes(text.encode())
    return [folder / f"{name}.csv" for name in layers]


def test_csv_files_are_the_layers_of_one_level(tmp_path):
    level = sf.load(saved(tmp_path), roles={1: "goal"}, tile_size=32)
    assert [(it.name, it.role) for it in level.layers] == [
        *zip(LAYERS, ("empty", "solid", "coin", "spawn"), strict=True)
    ]
    assert (level.rect, level.spawn, len(level.layers[0].cells)) == ((0, 0, 128, 96), (16, 64), 12)
    (tmp_path / "runs").mkdir()
    sf.check(level).replay.save(tmp_path / "runs/a.json")
    playback = sf.Replay.load(tmp_path / "runs/a.json").run()
    assert (playback.won, playback.coins, playback.diverged_at) == (True, 1, None)
    assert json.loads((tmp_path / "runs/a.json").read_text())["level"]["layers"][1] == "../cave_terrain.csv"


@pytest.mark.parametrize("name", ["coins", "cave_coins"])
def test_roles_names_a_layer_with_or_without_what_all_the_names_share(tmp_path, name):
    assert sf.load(saved(tmp_path), roles={name: "hazard"}).layers[2].role == "hazard"


@pytest.mark.parametrize(
    ("text", "words"), [("", "empty"), ("P,#\n#,#", "only CSV files of numbers"), ("title\n1,2", "line 1")]
)
def test_a_bad_layer_is_named(tmp_path, text, words):
    with pytest.raises(sf.LevelError, match=f"bad.csv: .*{words}"):
        sf.load(saved(tmp_path, LAYERS | {"bad": text}))
    with pytest.raises(sf.LevelError, match="empty"):
        sf.load([])


def test_fuzzing_layers_gives_a_level_or_a_level_error(tmp_path):
    chance, loaded = random.Random(1), 0
    for _ in range(200):
        layers = LAYERS | {"cave_terrain": with_odd_text(LAYERS["cave_terrain"], chance)}
        try:
            sf.World(sf.load(saved(tmp_path, layers))).step()
            loaded += 1
        except sf.LevelError as error:
            assert str(error).isprintable()
    assert 0 < loaded < 200


@pytest.mark.parametrize(
    "content",
    [
        b'{"tilemap": {"3;4": {"type": "grass"}}, "tile_size": 16}',
        b'[{"x": 1, "y": 2}]',
        b'{"levels": [[0, 1]]}',
        b'[["grass", "air"]]',
        *(pickle.dumps([[1, 2], [3, 4]], protocol) for protocol in range(6)),
    ],
)
def test_a_format_of_ones_own_is_pointed_to_from_cells(tmp_path, content):
    (tmp_path / "map.json").write_bytes(content)
    with pytest.raises(sf.LevelError, match=r"sf\.from_cells or sf\.from_grid"):
        sf.load(tmp_path / "map.json")


def test_a_layer_offset_by_whole_cells_is_on_the_grid_and_counts_as_its_own(tmp_path):
    layers = tiles("ground", "....", "1111"), tiles("walls", "2..2", "....", offsetx=16, offsety=16)
    world = sf.World(opened(tmp_path, tiled_map(*layers, width=4, height=2)))
    assert len(world._terrain.strays) == 1  # the cell that is pushed past the edge
    (cell,), (outside,) = world.cells_at(0, 0), world.cells_at(3, 0)
    assert (cell.column, cell.row, cell.rect, outside.rect[:2]) == (0, 0, (16, 16, 16, 16), (64, 16))
    assert [it.tile_id for it in world.cells_at(1, 1)] == [1] and cell in world.query(20, 20, 1, 1)
    world.set_tile(1, 1, None)
    assert world.query(20, 20, 1, 1) == [cell]
    for one in (cell, outside):
        world.remove(one)
        assert not world.query(*one.rect)
        world.put_back(one)
        assert world.query(*one.rect) == [one]
    world.set_tile(0, 0, "ice")
    assert not world.solid_at(20, 20) and [it.tag for it in world.cells_at(0, 0)] == ["ice"]


def test_layers_in_no_order_are_refused_with_the_remedy(tmp_path):
    for paths in (tmp_path.glob("*.csv"), {"ground.csv"}):
        with pytest.raises(TypeError, match=r"from back to front, as in sorted\(paths\)"):
            sf.load(paths)
