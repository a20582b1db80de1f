import json

import pytest
from support.map_files import box, cell_roles, layer_roles, objects, opened, path, props, tiled_map, tiles

import surefoot as sf
from surefoot.cli.summary import describe, summarize

FLOOR = tiles("ground", "....", "1111")
SOLID = {"properties": props(collides=True)}


def object_roles(folder, *things, layer="things", **options):
    level = opened(folder, tiled_map(FLOOR, objects(layer, *things)), **options)
    return [thing.role for thing in level.objects]


@pytest.mark.parametrize(
    "wanted",
    [
        {"Background": "empty", "GROUND": "solid", "Walls": "solid", "bg_walls": "empty"},
        {"ground": "empty", "collisionLayer": "solid"},
        {"Platforms": "solid", "Tile Layer 1": "empty", "Don't Touch": "hazard"},
        {"Platforms": "one_way", "Terrain": "solid", "Ladders": "ladder", "Obstacles": "solid"},
        {"Platform Collisions": "one_way", "Floor Collisions": "solid"},
        {"noncollidable": "empty", "No Collision": "empty", "Main": "solid", "underground": "empty"},
        {"anything": "solid", "coins": "coin", "one-way": "one_way"},
        {"sky": "empty", "Tile Layer 1": "solid"},
        {"background": "empty", "decor": "empty"},
        {"decor": "empty"},
        {"Background": "empty", "Middle": "solid", "Foreground": "empty"},
        {"bg": "empty", "fg": "solid"},
        {"Below Player": "empty", "World": "solid", "Above Player": "empty"},
        {"Main": "solid", "Platforms": "one_way", "Wall Torches": "empty"},
        {"Collision": "solid", "Coin Collision": "coin", "Water Collision": "empty", "Exit Collider": "goal"},
        {"one": "empty", "another": "empty"},
        {"cosmetics_main": "empty", "main": "solid"},
    ],
)
def test_layer_names(tmp_path, wanted):
    assert layer_roles(opened(tmp_path, tiled_map(*(tiles(name, ".1") for name in wanted)))) == wanted


def test_a_layer_property_beats_its_name(tmp_path):
    layers = (
        tiles("decor", "1", properties=props(solid=True)),
        tiles("walls", "1", properties=props(solid=False)),
    )
    assert layer_roles(opened(tmp_path, tiled_map(*layers))) == {"decor": "solid", "walls": "empty"}


def test_where_collision_is_drawn_in_objects_the_tiles_are_art(tmp_path):
    level = opened(tmp_path, tiled_map(FLOOR, objects("Collision", box(), box(type="platform"))))
    assert (level.layers[0].role, [thing.role for thing in level.objects]) == ("empty", ["solid", "one_way"])
    for y, wanted in ((16, ["empty", "solid"]), (0, ["solid", "one_way"])):
        level = opened(
            tmp_path, tiled_map(tiles("a", "....", "1111"), objects("platforms", box(0, y, 64, 16)))
        )
        assert [layer.role for layer in level.layers] == wanted


def test_walls_in_a_background_group_are_art(tmp_path):
    group = {"type": "group", "name": "Background", "layers": [tiles("Walls", "11")]}
    assert layer_roles(opened(tmp_path, tiled_map(group, FLOOR))) == {"Walls": "empty", "ground": "solid"}


def test_a_trigger_among_collision_shapes_does_not_block(tmp_path):
    assert object_roles(tmp_path, box(name="trigger1"), box(), layer="Collision") == ["empty", "solid"]


def test_naming_the_ground_undoes_a_last_resort(tmp_path):
    content = tiled_map(tiles("background", ".1"), tiles("foreground", "1."))
    level = opened(tmp_path, content, roles={"background": "solid"})
    assert layer_roles(level) == {"background": "solid", "foreground": "empty"}


@pytest.mark.parametrize(("width", "role"), [(16, "solid"), (160, "empty")])
def test_a_few_solid_objects_are_not_the_ground(tmp_path, width, role):
    for layer in (objects("Walls", box(0, 64, width)), objects("a", box(0, 64, width, **SOLID))):
        level = opened(tmp_path, tiled_map(tiles("Tile Layer 1", "." * 10, "1" * 10), layer))
        assert (level.layers[0].role, level.objects[0].role) == (role, "solid")


@pytest.mark.parametrize(
    ("said", "role"),
    [
        (props(collideUp=True, collideDown=False), "one_way"),
        (props(collideUp=True, collideDown=True), "solid"),
        (props(walkable=False), "solid"),
        (props(walkable=True), "empty"),
    ],
)
def test_other_ways_to_mark_a_tile(tmp_path, said, role):
    level = opened(tmp_path, tiled_map(tiles("a", "1"), tiles("b", "2"), by_gid={1: {"properties": said}}))
    assert cell_roles(level.layers[0]) == [role]


def test_the_first_player_is_the_spawn(tmp_path):
    level = opened(tmp_path, tiled_map(objects("a", box(name="Player2"), box(32, name="Player1"))))
    assert level.spawn == (40, 16)


def test_a_point_is_no_ledge(tmp_path):
    assert object_roles(tmp_path, {"x": 8, "y": 8, "point": True, "name": "PlatformEnd"}) == ["empty"]


@pytest.mark.parametrize(
    ("line", "role"),
    [
        ({"x": 32, "y": 4, "polyline": path((0, 0), (0, 90))}, "platform"),
        ({"x": 32, "y": 4, "name": "path", "polygon": path((0, 0), (0, 90), (90, 0))}, "platform"),
        ({"x": 32, "y": 0, "polyline": path((0, 0), (30, 0))}, "one_way"),
        ({"x": 8, "y": 0, "polyline": path((0, 0), (200, 0))}, "one_way"),
        ({"x": 32, "y": 4, "name": "bat path", "polyline": path((0, 0), (0, 90))}, "one_way"),
    ],
)
def test_a_plain_platform_moves_only_along_a_line_of_its_own(tmp_path, line, role):
    assert object_roles(tmp_path, box(0, 0, 64, 8, type="platform"), line) == [role, "empty"]


def test_a_tile_beats_its_layer(tmp_path):
    said = {2: {"type": "JumpThrough"}, 3: {"properties": props(collides=True, isSpike=True)}}
    said |= {4: {"properties": props(solid=False)}, 5: {"properties": props(collision="ladder")}}
    level = opened(tmp_path, tiled_map(tiles("collision", "12345"), by_gid=said))
    assert cell_roles(level.layers[0]) == ["solid", "one_way", "hazard", "empty", "ladder"]


def test_marked_tiles_are_solid_but_not_in_the_backdrop(tmp_path):
    level = opened(tmp_path, tiled_map(tiles("background", "1"), tiles("ground", "112"), by_gid={1: SOLID}))
    assert [cell_roles(layer) for layer in level.layers] == [["empty"], ["solid", "solid", "empty"]]


@pytest.mark.parametrize(
    ("name", "role"),
    {
        "PlayerStart": "spawn", "spawnpoint": "spawn", "EnemySpawn": "enemy", "enemy wall": "empty",
        "floor_spike": "hazard", "FireStarter": "empty", "GoldCoins": "coin", "keyGreen": "key",
        "keyboard": "empty", "level end": "goal", "legend": "empty", "checkpoint flag": "empty",
        "EnemyPath": "empty", "PathEnemy": "enemy",
        "camera bounds": "empty", "Ice Block": "ice", "conveyorLeft": "conveyor_left", "elevator": "platform",
    }.items(),
)  # fmt: skip
def test_object_names(tmp_path, name, role):
    assert object_roles(tmp_path, box(name=name)) == [role]


@pytest.mark.parametrize(
    ("other", "door"), [("crate", "goal"), ("key", "door"), ("exit", "empty"), ("flag", "empty")]
)
def test_a_door_is_a_lock_only_beside_a_key(tmp_path, other, door):
    assert object_roles(tmp_path, box(type="Door"), box(type=other))[0] == door


def test_the_surest_spawn_wins(tmp_path):
    things = box(name="toad spawn"), box(16), box(32, name="hero"), box(48, name="start")
    level = opened(tmp_path, tiled_map(objects("Spawns", *things)))
    assert (level.spawn, [thing.role for thing in level.objects]) == (
        (40, 16),
        ["empty", "empty", "spawn", "spawn"],
    )


def test_a_point_coin_gets_a_box(tmp_path):
    (coin,) = opened(tmp_path, tiled_map(objects("coins", {"x": 20, "y": 20, "point": True}))).objects
    assert coin._outlines[0].points == ((14, 14), (26, 14), (26, 26), (14, 26))


@pytest.mark.parametrize(
    ("roles", "wanted"),
    [
        ({"ground": "ice"}, ["ice", "hazard", "ice"]),
        ({"Ground": "empty", 1: "coin"}, ["empty"] * 3),
        ({"collides": "solid"}, ["solid", "hazard", "empty"]),
        ({"spike": "spring", "3": "spawn"}, ["solid", "spring", "spawn"]),
        ({2: sf.Tile(tag="hazard")}, ["solid", "hazard", "empty"]),
    ],
)
def test_roles_override_key_by_key(tmp_path, roles, wanted):
    said = {1: SOLID, 2: {"properties": props(collides=True, spike=True)}}
    level = opened(tmp_path, tiled_map(tiles("ground", "123111"), by_gid=said), roles=roles)
    assert cell_roles(level.layers[0])[:3] == wanted
    assert not any("matches nothing" in note for note in level.notes)


def test_notes_say_what_to_try(tmp_path):
    content = tiled_map(tiles("background", "11"), tiles("decor", ".1"))
    solid, unmatched, *_ = opened(tmp_path, content, roles={"backgrund": "solid"}).notes
    assert "'background' and 'decor'; name one, as in --role background=solid" in solid
    assert "'backgrund', which matches nothing" in unmatched
    assert unmatched.endswith("'background'")


def link(name, target):
    return [{"name": name, "type": "object", "value": target}]


LINK = link("path", 9)
LINE = {"id": 9, "x": 40, "y": 40, "polyline": path((0, 0), (50, 0), (50, 20))}
LEVER = box(200, 0, id=8, type="Lever")
MARKS = [{"id": 6, "x": 32, "y": 90, "point": True}, {"id": 7, "x": 60, "y": 90, "point": True}]
STOPS = [{"name": "stops", "type": "list", "value": link("", 6) + link("", 7)}]
ARCADE = props(change_x=-2, boundary_left=10, boundary_right=100)


@pytest.mark.parametrize(
    ("things", "points", "speed"),
    [
        ([box(32, 32, properties=LINK), LINE], [(32, 32), (82, 32), (82, 52)], 40),
        ([box(82, 52), LINE], [(82, 52), (82, 32), (32, 32)], 40),
        ([LINE | {"properties": props(speed=9)}], [(24, 36), (74, 36), (74, 56)], 9),
        (
            [box(32, 32, properties=LINK), {"id": 9, "x": 32, "y": 90, "point": True}],
            [(32, 32), (32, 90)],
            40,
        ),
        ([box(32, 32, properties=STOPS), *MARKS], [(32, 32), (32, 90), (60, 90)], 40),
        ([box(32, 32, properties=link("by", 8)), LEVER], [(32, 32)], 40),
        ([box(32, 32, properties=link("by", 8) + link("to", 6)), LEVER, MARKS[0]], [(32, 32), (32, 90)], 40),
        ([box(32, 32, properties=link("by", 6) + props(dx=8)), MARKS[0]], [(32, 32), (40, 32)], 40),
        ([box(32, 32, properties=link("by", 6) + LINK), LINE, MARKS[0]], [(32, 32), (82, 32), (82, 52)], 40),
        (
            [box(0, 0, properties=link("unset", 0) + props(path="rail")), LINE | {"name": "rail"}],
            [(32, 32), (82, 32), (82, 52)],
            40,
        ),
        ([box(32, 32, properties=ARCADE)], [(32, 32), (10, 32), (84, 32)], 120),
        ([box(0, 40, 160, 2, properties=props(speed=30))], [(-16, 37), (144, 37)], 30),
        ([box(32, 32, properties=props(distance=20))], [(32, 32), (52, 32)], 40),
        ([box(32, 32, properties=props(range=20, direction="Up"))], [(32, 32), (32, 12)], 40),
        ([box(32, 32, properties=props(dy=-20))], [(32, 32), (32, 12)], 40),
        ([box(32, 32, properties=props(dy=-20, speed=0))], [(32, 32)], 40),
    ],
)
def test_platform_paths(tmp_path, things, points, speed):
    (platform,) = opened(tmp_path, tiled_map(FLOOR, objects("Moving Platforms", *things))).find("platform")
    assert (list(platform._route.points), platform._route.speed) == (points, speed)
    assert platform.rect[:2] == points[0]


def test_what_no_world_could_hold_is_skipped_with_a_note(tmp_path):
    level = opened(tmp_path, tiled_map(objects("collision", box(), box(1e9), box(polygon=path((1, 1))))))
    assert [thing.role for thing in level.objects] == ["solid", "empty", "empty"]
    assert sum("skipped" in note for note in level.notes) == 2


def test_info_says_why_and_prints_no_escapes(tmp_path):
    things = objects("\x1b[2Jthings", box(name="player"))
    level = opened(tmp_path, tiled_map(FLOOR, things, by_gid={1: {"type": "Spike"}}))
    assert "4 cells of 1 (class 'Spike')" in describe(level)
    assert "\x1b" not in describe(level) + "".join(level.notes)
    summary = json.loads(json.dumps(summarize(level)))
    assert (summary["size"], summary["tile_size"], summary["spawn"]) == ([20, 10], [16, 16], [8, 16])
    assert (summary["layers"][0]["cells"], summary["layers"][1]["objects"]) == (4, 1)


@pytest.mark.parametrize("said", [{"type": "spike"}, {"name": "spike"}, {"properties": props(lethal=True)}])
def test_a_collision_shape_speaks_for_its_tile_in_a_cell_or_as_an_object(tmp_path, said):
    by_gid = {2: {"objectgroup": objects("", box(0, 8, 16, 8, **said))}}
    level = opened(tmp_path, tiled_map(tiles("ground", "21"), objects("a", box(gid=2)), by_gid=by_gid))
    assert (cell_roles(level.layers[0]), level.objects[0].role) == (["hazard", "solid"], "hazard")


def test_a_hitbox_does_not_make_a_tile_object_solid(tmp_path):
    by_gid = {2: {"objectgroup": objects("", box(name="hitbox"))}}
    level = opened(tmp_path, tiled_map(FLOOR, objects("a", box(gid=2, type="Frog")), by_gid=by_gid))
    assert level.objects[0].role == "empty"


@pytest.mark.parametrize(
    ("said", "role"),
    [
        ({"name": "coin"}, "coin"),
        ({"name": "Angry Slime 2"}, "enemy"),
        ({"properties": props(nodeType="enemy")}, "enemy"),
        ({"properties": props(enemyType="toad")}, "enemy"),
        ({"name": "bat cave"}, "spawn"),
        ({"name": "door"}, "spawn"),
        ({"properties": props(hasKey=True, enemies=3)}, "spawn"),
    ],
)
def test_a_spawn_may_say_what_it_spawns(tmp_path, said, role):
    assert object_roles(tmp_path, box(type="spawn", **said)) == [role]


def test_among_spawners_one_with_an_unknown_name_is_not_the_player(tmp_path):
    things = (box(type="spawn", name=name) for name in ("toad", "coin", ""))
    assert object_roles(tmp_path, *things) == ["empty", "coin", "spawn"]


@pytest.mark.parametrize(
    ("layer", "name", "role"),
    [
        ("triggers", "wall", "solid"),
        ("Sensors", "collider", "solid"),
        ("triggers", "wall trigger", "empty"),
        ("triggers", "floor two lights", "empty"),
        ("fake walls", "wall", "empty"),
        ("nodes", "killing_floor", "hazard"),
        ("collision", "SpikedWall", "hazard"),
    ],
)
def test_an_object_beats_its_layer(tmp_path, layer, name, role):
    assert object_roles(tmp_path, box(name=name), layer=layer) == [role]


@pytest.mark.parametrize("name", ["lock", "keylock", "Locked Door", "key_gate"])
def test_a_lock_is_never_the_goal(tmp_path, name):
    assert object_roles(tmp_path, box(name=name)) == ["empty"]
    assert object_roles(tmp_path, box(name=name), box(name="key")) == ["door", "key"]


def test_markers_in_a_collision_layer_do_not_block(tmp_path):
    names = ["level_begin", "checkpoint", "toad spawn", "button"]
    said = {gid: {"properties": props(type=name)} for gid, name in enumerate(names, 1)}
    level = opened(tmp_path, tiled_map(tiles("collision", "1234"), by_gid=said))
    assert cell_roles(level.layers[0]) == ["spawn", "empty", "empty", "solid"]


def test_the_layer_to_try_is_not_one_that_is_named_as_art(tmp_path):
    content = tiled_map(tiles("background", "111"), tiles("aaa", "1.."), tiles("bbb", ".11"))
    assert opened(tmp_path, content).notes[0].endswith("--role bbb=solid")


def test_a_number_goes_to_a_tile_before_a_layer(tmp_path):
    content = tiled_map(tiles("2", "77"), tiles("5", "77"), tiles("ground", "12"))
    level = opened(tmp_path, content, roles={"2": "goal", 5: "coin"})
    assert [cell_roles(layer)[1] for layer in level.layers] == ["empty", "coin", "goal"]
    assert "write '#2'" in level.notes[0]
    level = opened(tmp_path, content, roles={"#2": "goal"})
    assert [cell_roles(layer)[1] for layer in level.layers] == ["goal", "empty", "solid"]


@pytest.mark.parametrize(
    ("said", "roles", "noted"),
    [
        ({"properties": props(slope=1)}, None, True),
        ({"properties": props(shape="ramp_left")}, None, True),
        ({"type": "SlopeUp"}, {"ground": "solid"}, True),
        ({"properties": props(slope=0)}, None, False),
        ({"type": "slope"}, {1: "empty"}, False),
        ({"type": "slope"}, {1: sf.Tile(shape=[(0, 1), (1, 0), (1, 1)])}, False),
        ({"type": "slope", "objectgroup": objects("", box(0, 8, 16, 8))}, None, False),
    ],
)
def test_a_slope_with_no_shape_gets_a_note(tmp_path, said, roles, noted):
    level = opened(tmp_path, tiled_map(FLOOR, by_gid={1: said}), roles=roles)
    assert any('shapes="image"' in note for note in level._doubts) == noted


@pytest.mark.parametrize(
    ("said", "target", "moves"),
    [
        (props(line="platform2"), LINE, True),
        (props(Schiene="platform2"), LINE, True),
        (props(line=9), LINE, True),
        (props(target="platform2"), {"x": 32, "y": 90, "point": True}, True),
        (props(sound="platform2"), {"x": 32, "y": 90, "point": True}, False),
    ],
)
def test_a_lift_may_name_its_path(tmp_path, said, target, moves):
    things = box(0, 0, type="lift", properties=said), target | {"name": "platform2"}
    lift, other = opened(tmp_path, tiled_map(FLOOR, objects("a", *things))).objects
    assert (len(lift._route.points) > 1, other.role) == (moves, "empty")


@pytest.mark.parametrize(
    ("size", "is_track"), [((192, 10), True), ((192, 16), True), ((20, 192), True), ((64, 8), False)]
)
def test_a_track_is_told_by_its_proportions(tmp_path, size, is_track):
    thing = box(0, 0, *size, type="lift", properties=props(speed=30))
    (lift,) = opened(tmp_path, tiled_map(FLOOR, objects("a", thing))).objects
    assert lift.rect[2:] == ((32, 8) if is_track else size)
