"""Reading a world of several rooms, from LDtk and from Tiled."""

import copy
import json
import pickle
import random
import tracemalloc

import pytest
from support.fuzzing import with_odd_values
from support.map_files import SHARED_MAPS, box, entity, needs_shared_maps, objects, props, tiles, write
from support.mover_scenes import play
from support.world_files import in_both_editors, ldtk_room, ldtk_world, tiled_room, tiled_world

import surefoot as sf

WEST, EAST, PLAIN = ".... .P.. ####", ".... ..G. ####", ".... .... ####"
SAMPLES = SHARED_MAPS / "ldtk/app/extraFiles/samples"


@pytest.mark.parametrize("origin", [(0, 0), (-640, -4800), (5, -3), (16_000_000, 16)])
def test_a_body_walks_from_room_to_room_as_on_any_floor(tmp_path, origin):
    x, y = origin
    for level in in_both_editors(tmp_path, east=(x + 64, y, EAST), west=(x, y, WEST)):
        assert level.rect == (x, y, 128, 48) and level.spawn == (x + 24, y + 32)
        assert [(room.name, room.rect) for room in level.rooms] == [
            ("east", (x + 64, y, 64, 48)),
            ("west", (x, y, 64, 48)),
        ]
        assert len(level.layers) == 2 and level.rooms[0].objects == tuple(level.find("goal"))
        world = sf.World(level, edges="solid")
        hero = sf.Platformer(world.spawn(level.spawn, 12, 14))
        play(hero, 1)
        hero.control(x=1)
        met = [(it.kind, it.tag) for _ in range(90) for it in world.step()]
        assert met == [("enter", "goal"), ("exit", "goal"), ("hit", "")]
        assert hero.body.feet == (x + 122, y + 32)


def test_rooms_know_their_neighbours_and_their_points(tmp_path):
    places = {"a": (0, 0), "b": (64, 16), "c": (-64, 48), "d": (32, -48), "far": (900, 0)}
    for level in in_both_editors(tmp_path, **{name: (*place, PLAIN) for name, place in places.items()}):
        assert [room.name for room in level.rooms[0].neighbours] == ["b", "d"]  # c only touches its corner
        points = (0, 0), (63.9, 20), (64, 20), (64, 5), (0, 48)
        assert [room and room.name for room in map(level.room_at, points)] == ["a", "a", "b", None, None]
        assert level.rooms[-1].neighbours == () and level.spawn is None
        assert sum("no spawn" in note for note in level.notes) == 1


@pytest.mark.parametrize("count", [3, 40])
def test_a_point_is_in_the_first_room_that_holds_it_among_few_or_many(tmp_path, count):
    level = sf.load(tiled_world(tmp_path, **{f"r{n}": (48 * n, 0, PLAIN) for n in range(count)}))
    points = (0, 0), (63.9, 0), (64, 0), (48 * count + 15, 47), (48 * count + 16, 0)
    assert list(map(level.room_at, points)) == [*(level.rooms[n] for n in (0, 0, 1, -1)), None]


def test_an_ordinary_level_has_one_room(tmp_path):
    level = sf.from_text(["P.", "##"])
    (room,) = level.rooms
    assert (room.rect, room.objects, room.neighbours) == (level.rect, level.objects, ())
    assert (level.room_at((1, 1)), level.room_at((32, 1))) == (room, None)
    alone = sf.load(ldtk_world(tmp_path, ldtk_room("Cave", 96, 0, WEST)))
    assert (alone.rooms[0].name, alone.rect) == ("Cave", (0, 0, 64, 48))


@pytest.mark.parametrize(("layout", "second"), [("LinearHorizontal", (64, 0)), ("LinearVertical", (0, 48))])
def test_linear_layouts_are_laid_end_to_end(tmp_path, layout, second):
    rooms = ldtk_room("A", -1, -1, WEST), ldtk_room("B", 500, -1, EAST)
    level = sf.load(ldtk_world(tmp_path, *rooms, worldLayout=layout), rooms=True)
    assert [room.rect[:2] for room in level.rooms] == [(0, 0), second]


def test_level_picks_the_world_the_depth_and_the_spawn(tmp_path):
    first = [ldtk_room("A", 0, 0, PLAIN), ldtk_room("B", 64, 0, WEST), ldtk_room("C", 128, 0, WEST)]
    first += [ldtk_room("Attic", 0, 0, WEST, worldDepth=1)]
    worlds = [
        {"identifier": "One", "levels": first},
        {"identifier": "Two", "levels": [ldtk_room("A", 0, 0, EAST)]},
    ]
    path = ldtk_world(tmp_path, worlds=worlds)
    for wanted, names, spawn in (
        (None, ["A", "B", "C"], (88, 32)),
        ("c", ["A", "B", "C"], (152, 32)),
        ("A", ["A", "B", "C"], (88, 32)),
        (3, ["Attic"], (24, 32)),
        ("Two/A", ["A"], None),
    ):
        level = sf.load(path, rooms=True, level=wanted)
        assert ([room.name for room in level.rooms], level.spawn) == (names, spawn)
        assert any("left out" in note for note in level.notes) == (wanted is None)


def test_rooms_may_have_other_tile_sizes_and_may_overlap(tmp_path):
    small = tiled_room("........ ........ ........ ..P..... ######## ########", 8)
    path = tiled_world(tmp_path, big=(0, 0, WEST), small=(64, 0, small), over=(32, -16, PLAIN))
    level, from_small = sf.load(path), sf.load(path, level="small")
    assert (level.tile_size, from_small.tile_size, from_small.spawn) == ((16, 16), (8, 8), (84, 32))
    for world in (sf.World(level), sf.World(from_small)):
        assert [world.raycast((x, 0), (x, 99)).point[1] for x in (8, 40, 90, 120)] == [32, 16, 16, 32]
        assert world.solid_at(40, 40)


def test_lifts_and_layers_keep_their_places_and_their_order(tmp_path):
    lift = objects("lifts", box(0, 8, 16, 4, type="moving platform", properties=props(dx=32, speed=32)))
    back = tiled_room(EAST, 16, lift)
    back["layers"].insert(0, tiles("sky", "2222", "2222", "...."))
    level = sf.load(tiled_world(tmp_path, a=(0, 0, WEST), b=(640, 160, back)))
    assert [layer.name for layer in level.layers] == ["sky", "ground", "things", "lifts"]
    assert level.layers[1].cells[40, 12] == 1
    world = sf.World(level)
    for _ in range(60):
        world.step()
    assert world.bodies[0].rect == pytest.approx((672, 168, 16, 4), abs=0.01)
    assert world.cells_at(40, 12)[0].rect == (640, 192, 16, 16)


def test_a_stage_keeps_its_key_to_itself_and_doors_between_rooms_are_open(tmp_path):
    for level in in_both_editors(tmp_path, a=(0, 0, "#### PD.G ####"), b=(64, 0, "#### PkDG ####")):
        assert [it.role for it in level.objects if it.name == "Door"] == ["empty", "door"]
    for level in in_both_editors(tmp_path, a=(0, 0, "#### PD.. ####"), b=(64, 0, "#### .D.. ####")):
        assert [it.role for it in level.objects if it.name == "Door"] == ["empty", "empty"]


def test_a_body_is_out_only_past_all_the_rooms(tmp_path):
    level, _ = in_both_editors(tmp_path, a=(0, 0, WEST), b=(640, 320, EAST))
    world = sf.World(level)
    body = world.add(200, 0, 8, 8)
    while not world.step():
        assert body.y < 368
    assert body.y >= 368


def test_a_level_that_ends_within_a_cell_has_its_walls_there(tmp_path):
    level = sf.load(ldtk_world(tmp_path, ldtk_room("A", 0, 0, WEST, pxWid=56, pxHei=40)))
    assert (level.rect, level.columns) == ((0, 0, 56, 40), 4)
    body = sf.World(level, edges="solid").add(0, 0, 8, 8)
    body.move(99, 0)
    assert body.x == 48
    body = sf.World(level).add(0, 0, 8, 8)
    assert [contact.kind for contact in body.move(57, 0)] == ["out"]


def test_memory_follows_the_rooms_and_not_the_space_between(tmp_path):
    path = tiled_world(tmp_path, a=(0, 0, WEST), b=(80_000, 80_000, EAST))
    tracemalloc.start()
    world = sf.World(sf.load(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1 << 20
    saved = world.snapshot()
    world.set_tile(5000, 5002, None)
    world.set_tile(2500, 17, "solid")
    assert [world.solid_at(*at) for at in ((80_008, 80_040), (80_024, 80_040), (40_008, 280))] == [
        False,
        True,
        True,
    ]
    world.restore(saved)
    assert world.solid_at(80_008, 80_040) and not world.solid_at(40_008, 280)


def test_links_are_looked_up_in_a_tiled_room_and_in_a_whole_ldtk_world(tmp_path):
    def wired(name):
        opens = [{"name": "opens", "type": "object", "value": 9}]
        return tiled_room(
            PLAIN, 16, objects("o", box(name="lever", id=8, properties=opens), box(name=name, id=9))
        )

    level = sf.load(tiled_world(tmp_path, a=(0, 0, wired("first")), b=(64, 0, wired("second"))))
    assert [(it.id, it.properties, it.links["opens"][0].name) for it in level.find("lever")] == [
        (8, {"opens": 9}, "first"),
        (8, {"opens": 9}, "second"),
    ]
    lever = entity("Lever", 0, 0, opens=[{"entityIid": "far"}, {"entityIid": "near"}], speed=3) | {
        "iid": "it"
    }
    near, far = (entity("Grate", 0, 0, back={"entityIid": "it"}) | {"iid": iid} for iid in ("near", "far"))
    path = ldtk_world(tmp_path, ldtk_room("A", 0, 0, WEST, lever, near), ldtk_room("B", 64, 0, EAST, far))
    assert [it.id for it in sf.load(path).find("lever")[0].links["opens"]] == ["near"]
    level = sf.load(path, rooms=True)
    for twin in (level, copy.deepcopy(level), pickle.loads(pickle.dumps(level))):
        (found,) = twin.find("lever")
        assert found.links == {"opens": (twin.rooms[1].objects[-1], twin.rooms[0].objects[-1])}
        assert found.links["opens"][0].links["back"] == (found,)


def test_a_long_chain_of_links_or_rooms_can_be_pickled(tmp_path):
    rooms = [
        ldtk_room(
            f"R{n}", 64 * n, 0, PLAIN, entity("Link", 0, 0, to={"entityIid": str(n + 1)}) | {"iid": str(n)}
        )
        for n in range(1200)
    ]
    twin = pickle.loads(pickle.dumps(sf.load(ldtk_world(tmp_path, *rooms), rooms=True).rooms[0]))
    assert twin.neighbours[0].objects == twin.objects[0].links["to"]


def patterned(folder, *patterns, maps=()):
    write(folder / "p.world", {"patterns": list(patterns), "maps": list(maps)})
    return sf.load(folder / "p.world")


def test_patterns_place_maps_by_their_names(tmp_path):
    for name in ("m_00_0.tmj", "m_-1_2.tmj", "m_10_0.tmj", "m_3_3.tmj", "m_1_1.tmj.bak", "other.tmj"):
        write(tmp_path / name, tiled_room(WEST))
    pattern = {"regexp": r"m_(?<x>-?\d+)_(\d+)\.tmj", "multiplierX": 64, "multiplierY": -48, "offsetX": 16}
    level = patterned(tmp_path, pattern, {"regexp": r"(\d)_(\d)"}, maps=[{"fileName": "m_3_3.tmj", "x": 999}])
    assert {room.name: room.rect[:2] for room in level.rooms} == {
        "m_3_3": (999, 0),
        "m_00_0": (16, 0),
        "m_10_0": (656, 0),
        "m_-1_2": (-48, -96),
    }


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("(", "not a regular expression"),
        (r"m(\d)", "two groups"),
        ("(m)(.)", "not a whole number"),
        (r"z(\d)(\d)", "no file beside it matches"),
        ("((a+)+)b", "too long to match"),
        (".*" * 30 + "(.)(.)", "too long to match"),
    ],
)
def test_a_bad_pattern_is_named(tmp_path, pattern, words):
    write(tmp_path / f"m12{'a' * 40}.tmj", tiled_room(WEST))
    with pytest.raises(sf.LevelError, match=words):
        patterned(tmp_path, {"regexp": pattern})


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ([], "has no maps"),
        ([{"fileName": "gone.tmx"}], "map 'gone.tmx': there is no such file"),
        ([{"fileName": "p.world"}], "not a Tiled map"),
        ([{"x": 0}], "needs a 'fileName'"),
        ([{"fileName": "//host/a.tmx"}], "never read from the network"),
        ([{"fileName": "a.tmj", "x": 1 << 24}], "map 'a.tmj': it reaches past the end of the world"),
        ([{"fileName": "a.tmj"}] * 4097, "4,097 rooms, and the limit is 4,096"),
    ],
)
def test_a_bad_world_is_named(tmp_path, entries, words):
    write(tmp_path / "a.tmj", tiled_room(WEST))
    with pytest.raises(sf.LevelError, match=words):
        patterned(tmp_path, maps=entries)


def test_the_limit_on_layers_is_for_each_room(tmp_path):
    room = tiled_room(WEST, 16, *(objects(f"o{n}") for n in range(48)))
    assert len(sf.load(tiled_world(tmp_path, **{f"r{n}": (64 * n, 0, room) for n in range(90)})).layers) == 50


@pytest.mark.parametrize("editor", ["tiled", "ldtk"])
def test_fuzzing_gives_a_level_or_a_level_error(tmp_path, editor):
    if editor == "tiled":
        path = tiled_world(tmp_path, a1_2=(0, 0, WEST), b=(64, 0, EAST))
        write(tmp_path / "c3_4.tmj", tiled_room(PLAIN))
        extra = {"patterns": [{"regexp": r"(\d)_(\d)", "multiplierX": 64, "offsetY": 8}]}
    else:
        path = ldtk_world(tmp_path, ldtk_room("A", 0, 0, "P #", worldDepth=0), ldtk_room("B", 16, 0, "G #"))
        extra = {}
    sample, chance, loaded = json.loads(path.read_text()) | extra, random.Random(4), 0
    for _ in range(400):
        write(path, with_odd_values(sample, chance))
        try:
            level = sf.load(path, rooms=True)
        except sf.LevelError as error:
            assert str(error).isprintable()
            continue
        loaded += 1
        sf.World(level).step()
        assert all(note.isprintable() for note in level.notes)
    assert 0 < loaded < 400


def test_a_replay_finds_its_rooms_again(tmp_path):
    for level in in_both_editors(tmp_path, a=(0, 0, WEST), b=(64, 0, EAST)):
        sf.check(level).replay.save(tmp_path / "run.json")
        playback = sf.Replay.load(tmp_path / "run.json").run()
        assert (playback.won, playback.diverged_at, playback.level_changed) == (True, None, False)
        assert json.loads((tmp_path / "run.json").read_text())["version"] == 2


@needs_shared_maps
@pytest.mark.parametrize(
    "path",
    [*SAMPLES.glob("*.ldtk"), SHARED_MAPS / "nuclear-blaze-ld48/world.ldtk"],
    ids=lambda path: path.stem,
)
def test_each_room_of_a_real_world_has_the_ground_that_it_has_alone(path):
    level = sf.load(path, rooms=True)
    world = sf.World(level)

    def ground(world, x, y, width, height):
        found = world.query(x + 9, y + 9, width - 18, height - 18)
        return sorted((it.rect[0] - x, it.rect[1] - y, it.tag) for it in found if isinstance(it, sf.Cell))

    for room in level.rooms:
        alone = sf.load(path, level=room.name)
        assert ground(world, *room.rect) == ground(sf.World(alone), *alone.rect)
        assert [(it.id, it.feet[0] - room.rect[0]) for it in room.objects] == [
            (it.id, it.feet[0]) for it in alone.objects
        ]


@needs_shared_maps
def test_neighbours_are_those_that_ldtk_lists():
    path = SAMPLES / "Typical_2D_platformer_example.ldtk"
    listed = json.loads(path.read_text(encoding="utf-8"))["levels"]
    names = {level["iid"]: level["identifier"] for level in listed}
    for room, level in zip(sf.load(path, rooms=True).rooms, listed, strict=True):
        assert {it.name for it in room.neighbours} == {names[it["levelIid"]] for it in level["__neighbours"]}
