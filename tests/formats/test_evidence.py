"""Guesses about the ground are tested against the level itself."""

import json
import re
import shlex

import pytest
from support.map_files import (
    box,
    cell_roles,
    layer_roles,
    objects,
    opened,
    path,
    props,
    tiled_map,
    tiles,
    write,
)

import surefoot as sf
from surefoot.cli import main

SKY = ["222222"] * 5
FLOOR = ["......", "......", "......", "......", "111111"]
LEDGE = ["......", "......", ".333..", "......", "......"]
BUSH = ["......", "......", "......", ".33...", "......"]
SIDES = ["1....1"] * 5
BACK_WALL = ["......", "22222.", "22222.", "22222.", "......"]
SOLID = {"properties": props(collides=True)}


def at(column, row, name="player", **fields):
    return box(16 * column, 16 * row, name=name, **fields)


def content(layers, *things, **fields):
    drawn = [tiles(name, *rows) for name, rows in layers.items()]
    return tiled_map(*drawn, objects("things", *things), width=6, height=5, **fields)


def level_of(folder, layers, *things, roles=None, **fields):
    return opened(folder, content(layers, *things, **fields), roles=roles)


def grounds(level):
    return [name for name, role in layer_roles(level).items() if role == "solid"]


@pytest.mark.parametrize("name", ["platform", "walls", "Main", "stars", "ladders", "Tile Layer 1"])
@pytest.mark.parametrize("ground", ["terrain", "地面"])
@pytest.mark.parametrize("things", [(), (at(2, 3),)])
def test_a_layer_with_no_empty_cell_is_a_backdrop(tmp_path, name, ground, things):
    level = level_of(tmp_path, {name: SKY, ground: FLOOR}, *things)
    assert layer_roles(level) == {name: "empty", ground: "solid", "things": "empty"}


def test_a_filled_layer_stays_if_it_is_the_only_ground(tmp_path):
    level = level_of(tmp_path, {"ground": SKY, "stuff": BUSH})
    assert grounds(level) == ["ground"]
    assert "no empty cell" in level._doubts[0]


@pytest.mark.parametrize(
    ("others", "things", "by_gid"),
    [({}, (), {1: SOLID}), ({}, (at(2, 3),), None), ({"decor": BUSH, "stuff": SKY}, (at(4, 3),), None)],
)
@pytest.mark.parametrize("name", ["ground", "lienzo"])
def test_sky_that_is_painted_with_the_ground_is_open(tmp_path, name, others, things, by_gid):
    level = level_of(tmp_path, {name: [*SKY[:4], "111111"], **others}, *things, by_gid=by_gid)
    assert cell_roles(level.layers[0]) == ["empty"] * 24 + ["solid"] * 6


@pytest.mark.parametrize(("bottom", "top_role"), [("111111", "empty"), ("112211", "solid")])
def test_with_no_spawn_the_sky_is_a_common_tile_that_is_not_in_the_bottom_row(tmp_path, bottom, top_role):
    roles = cell_roles(level_of(tmp_path, {"lienzo": [*SKY[:4], bottom]}).layers[0])
    assert (roles[0], roles[-1]) == (top_role, "solid")


@pytest.mark.parametrize("things", [[at(2, 3)], [at(1, 3, "bat"), at(3, 3, "slime")]])
@pytest.mark.parametrize("floor", ["floor", "sol"])
def test_a_wall_that_things_are_inside_is_behind_them(tmp_path, floor, things):
    assert grounds(level_of(tmp_path, {"walls": BACK_WALL, floor: FLOOR}, *things)) == [floor]


def test_a_spawn_that_is_sunk_in_the_floor_changes_nothing(tmp_path):
    level = level_of(tmp_path, {"ground": FLOOR, "stuff": BUSH}, at(2, 4))
    assert (grounds(level), level._doubts) == (["ground"], ())


def test_a_spawn_inside_what_says_it_collides_is_only_doubted(tmp_path):
    level = level_of(tmp_path, {"collision": BACK_WALL, "sol": FLOOR}, at(2, 3))
    assert "collision" in grounds(level)
    assert "walled in" in level._doubts[0]


def test_a_solid_shape_round_the_level_is_its_border(tmp_path):
    border = {"x": 0, "y": 0, "polygon": path((0, 0), (96, 0), (96, 80), (0, 80))}
    level = opened(tmp_path, tiled_map(objects("collision", border, at(2, 2)), width=6, height=5))
    world = sf.World(level)
    hero = sf.Platformer(world.spawn(level.spawn, 12, 14))
    for _ in range(60):
        hero.control(1, 0, False)
        world.step()
    assert (hero.body.on_floor, hero.body.rect) == (True, (84, 66, 12, 14))


@pytest.mark.parametrize(
    ("layers", "things", "wanted"),
    [
        ({"a": BACK_WALL, "b": FLOOR, "c": BUSH}, [at(2, 3)], ["b"]),
        ({"a": FLOOR, "b": BUSH}, [at(4, 0)], ["a"]),
        ({"a": FLOOR, "b": BUSH}, [at(1, 0)], ["a"]),
        ({"background": FLOOR, "decor": BUSH}, [at(4, 3)], ["background"]),
        ({"background": FLOOR, "stuff": LEDGE}, [at(5, 3)], ["background"]),
        ({"walls": SIDES, "пол": FLOOR}, [at(2, 3)], ["walls", "пол"]),
        ({"collision": SIDES, "ground": FLOOR}, [at(2, 3)], ["collision", "ground"]),
        ({"ground": FLOOR, "Brücke": LEDGE}, [at(2, 1)], ["ground", "Brücke"]),
        ({"ground": FLOOR, "b": LEDGE}, [at(4, 3), at(1, 1, "slime"), at(3, 1, "exit")], ["ground", "b"]),
        ({"a": FLOOR, "b": LEDGE}, [at(1, 1, "slime"), at(3, 1, "slime"), at(5, 3)], ["a", "b"]),
        ({"a": BACK_WALL, "b": FLOOR}, [at(1, 3, "slime")], ["b"]),
        # These are coincidences.
        ({"ground": FLOOR, "b": BUSH}, [at(1, 2)], ["ground"]),
        ({"ground": FLOOR, "b": LEDGE}, [at(2, 0)], ["ground"]),
        ({"ground": FLOOR, "clouds": LEDGE}, [at(2, 1)], ["ground"]),
        ({"collision": FLOOR, "b": LEDGE}, [at(2, 1)], ["collision"]),
        ({"ground": FLOOR, "b": LEDGE}, [at(4, 3), at(1, 1, "bat")], ["ground"]),
        ({"water": FLOOR, "decor": BUSH}, [at(4, 3)], []),
    ],
)
def test_what_things_stand_on_is_ground(tmp_path, layers, things, wanted):
    assert grounds(level_of(tmp_path, layers, *things)) == wanted


def test_shapes_that_the_spawn_stands_on_are_ground_with_their_like(tmp_path):
    things = box(0, 64, 48, 16, name="maa1"), box(64, 48, 32, 16, name="maa2"), box(0, 0, 96, 80, name="alue")
    level = level_of(tmp_path, {}, *things, at(1, 3))
    assert [thing.role for thing in level.objects] == ["solid", "solid", "empty", "spawn"]


@pytest.mark.parametrize(
    ("layers", "wanted"),
    [
        ({"a": SKY, "b": FLOOR, "c": BUSH}, ["b"]),
        ({"hills": ["......", *SKY[1:]], "b": FLOOR}, ["b"]),
        ({"a": FLOOR, "fringe": [*FLOOR[1:], "......"]}, ["a"]),
        ({"a": BUSH, "b": BUSH}, []),
        ({"background": FLOOR, "decor": BUSH}, []),
    ],
)
def test_with_nothing_standing_the_layout_decides(tmp_path, layers, wanted):
    assert grounds(level_of(tmp_path, layers)) == wanted


@pytest.mark.parametrize(
    ("layers", "roles", "wanted"),
    [
        ({"platform": SKY, "ground": FLOOR}, {"platform": "solid"}, ["platform", "ground"]),
        ({"a": FLOOR, "b": LEDGE}, {"b": "solid"}, ["b"]),
        ({"a": FLOOR, "b": LEDGE}, {3: "solid"}, ["b"]),
        ({"a": FLOOR, "b": LEDGE}, {"a": "empty"}, []),
        ({"ground": LEDGE, "b": FLOOR}, {"ground": "empty"}, []),
    ],
)
def test_roles_beat_the_evidence_and_leave_no_doubt(tmp_path, layers, roles, wanted):
    level = level_of(tmp_path, layers, at(5, 3), roles=roles)
    assert (grounds(level), level._doubts) == (wanted, ())


def test_a_plainly_marked_level_has_no_doubts(tmp_path):
    layers = {"background": SKY, "ground": FLOOR, "one way": LEDGE, "stuff": BUSH}
    assert (
        level_of(tmp_path, layers, at(0, 3), at(5, 3, "goal"), at(3, 3, "door"), at(2, 3, "key"))._doubts
        == ()
    )


@pytest.mark.parametrize(
    ("layers", "things"),
    [
        ({"platform": SKY, "ground": FLOOR}, []),
        ({"ground": FLOOR, "platforms": LEDGE}, []),
        ({"Tile Layer 1": FLOOR}, []),
        ({"1": FLOOR, "3": BUSH}, []),
        ({"ground": FLOOR}, [at(5, 3, "Door")]),
        ({"ground": FLOOR}, [at(5, 3, "keylock")]),
        ({"ground": FLOOR}, [at(3, 2, "platform")]),
        ({"ground": FLOOR}, [at(3, 2, "crumbling floor")]),
        ({}, [box(0, 64, 96, 16, name="maa")]),
    ],
)
def test_a_doubt_is_a_note_whose_remedy_settles_it(tmp_path, layers, things):
    level = level_of(tmp_path, layers, at(0, 3), *things)
    (doubt,) = level._doubts
    assert doubt in level.notes
    key, role = shlex.split(re.search("--role (.*)", doubt)[1])[0].split("=")
    assert level_of(tmp_path, layers, at(0, 3), *things, roles={key: role})._doubts == ()


def test_rival_spawns_are_a_doubt(tmp_path):
    assert level_of(tmp_path, {"ground": FLOOR}, at(0, 3, "spawn"), at(4, 3, "spawn"))._doubts
    assert not level_of(tmp_path, {"ground": FLOOR}, at(0, 3, "spawn"), at(4, 3, "player"))._doubts


def test_a_check_repeats_the_doubts(tmp_path, capsys):
    file = write(tmp_path / "a.tmj", content({"ground": FLOOR}, at(0, 3), at(5, 3, "door")))
    (doubt,) = sf.load(file)._doubts
    assert doubt in str(sf.check(file))
    assert main(["check", str(file), "--json"]) == 0
    assert doubt in json.loads(capsys.readouterr().out)["notes"][0]
