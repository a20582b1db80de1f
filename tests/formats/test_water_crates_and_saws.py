import pytest
from support.map_files import (
    box,
    cell_roles,
    entity,
    ldtk_layer,
    ldtk_level,
    objects,
    opened,
    path,
    props,
    tiled_map,
    tiles,
)

import surefoot as sf
from surefoot.cli.summary import describe, summarize
from surefoot.game.replays.fingerprint import fingerprint

NEW_ROLES = ("water", "crate", "moving_hazard")
NUMBERS = {2: "water", 3: "crate", 4: "moving_hazard"}
GROUND = tiles("ground", "....", "1111")


def ldtk(*layers):
    return {"levels": [ldtk_level("one", *layers)]}


@pytest.mark.parametrize(
    "read",
    [
        lambda _: sf.from_text(["~BBS", "####"], roles={"S": "moving_hazard"}),
        lambda _: sf.from_grid([[2, 3, 3, 4], [1, 1, 1, 1]], roles=NUMBERS),
        lambda folder: opened(folder, "2,3,3,4\n1,1,1,1\n", roles=NUMBERS),
        lambda folder: opened(folder, "~,B,B,S\n#,#,#,#\n", "level.csv", roles={"S": "moving_hazard"}),
        lambda folder: opened(folder, tiled_map(tiles("ground", "2334", "1111")), roles=NUMBERS),
        lambda folder: opened(
            folder, ldtk(ldtk_layer("Walls", "IntGrid", intGridCsv=[2, 3, 3, 4, 1, 1, 1, 1])), roles=NUMBERS
        ),
    ],
)
def test_cells_give_them_in_every_format(tmp_path, read):
    level = read(tmp_path)
    world = sf.World(level)
    (water,) = world.cells_at(0, 0)
    assert (water.tag, water.tile.solid, water.tile.gravity_scale < 1) == ("water", False, True)
    assert [(body.tag, body.rect, body.solid, type(body.mover)) for body in world.bodies] == [
        ("crate", (16, 0, 16, 16), True, sf.Crate),
        ("crate", (32, 0, 16, 16), True, sf.Crate),
        ("hazard", (48, 0, 16, 16), False, sf.Shuttle),
    ]
    assert tuple(body.data for body in world.bodies) == level.objects
    assert world.cells_at(1, 0) == world.cells_at(3, 0) == ()


def test_objects_and_entities_keep_their_rectangles_and_a_point_is_a_crates_feet(tmp_path):
    things = (
        box(5, 6, 20, 10, type="Box"),
        box(40, 16, 0, 0, type="Box", point=True),
        box(0, 0, 30, 9, name="Pool"),
    )
    roles = {"Box": "crate", "Pool": "water"}
    world = sf.World(opened(tmp_path, tiled_map(GROUND, objects("things", *things)), roles=roles))
    assert [body.rect for body in world.bodies] == [(5, 6, 20, 10), (32, 0, 16, 16)]
    assert [(shape.tag, shape.rect) for shape in world.shapes] == [("water", (0, 0, 30, 9))]
    entities = ldtk_layer("Things", "Entities", entityInstances=[entity("Box", 24, 16)])
    assert [body.rect for body in sf.World(opened(tmp_path, ldtk(entities), roles=roles)).bodies] == [
        (16, 0, 16, 16)
    ]


def test_a_crate_with_no_area_or_past_the_worlds_end_is_skipped(tmp_path):
    things = box(0, 0, 0, 0, polyline=path((0, 0), (9, 0))), box(1 << 24, 0)
    level = opened(tmp_path, tiled_map(GROUND, objects("things", *things)), roles={"things": "crate"})
    assert sf.World(level).bodies == ()
    assert sum("skipped" in note for note in level.notes) == 2


LINE = box(8, 8, 0, 0, id=2, polyline=path((0, 0), (64, 0), (64, 32)))


@pytest.mark.parametrize("key", ["it", "things"])
@pytest.mark.parametrize(
    "things",
    [
        [box(name="it", properties=props(dx=40, speed=25, pause=0.5))],
        [box(name="it", properties=props(distance=30, direction="up"))],
        [box(name="it", properties=props(change_x=1, boundary_left=0, boundary_right=90))],
        [box(name="it"), LINE],
        [
            box(name="it", properties=[{"name": "to", "type": "object", "value": 2}]),
            box(50, 0, 0, 0, id=2, point=True),
        ],
        [box(99, 99, name="it", properties=[{"name": "path", "type": "object", "value": 2}]), LINE],
        [LINE | {"name": "it", "properties": props(width=10, height=10)}],
        [box(0, 0, 100, 4, name="it", properties=props(speed=30, width=10, height=10))],
    ],
)
def test_a_moving_hazard_takes_a_path_as_a_platform_does(tmp_path, things, key):
    file = tiled_map(GROUND, objects("things", *things))
    (lift,), (saw,) = (
        opened(tmp_path, file, roles={key: role}).find(role) for role in ("platform", "moving_hazard")
    )
    assert (saw.rect, saw._route) == (lift.rect, lift._route)
    assert len(saw._route.points) > 1


def test_a_moving_hazard_follows_ldtk_points(tmp_path):
    saw = entity("Saw", 8, 16, patrol=[{"cx": 3, "cy": 0}]) | {"__grid": [0, 0]}
    file = ldtk(ldtk_layer("Things", "Entities", entityInstances=[saw]))
    (body,) = sf.World(opened(tmp_path, file, roles={"Saw": "moving_hazard"})).bodies
    assert body.mover.points == ((0, 0), (48, 0))


@pytest.mark.parametrize("key", ["Saws", "blade"])
def test_in_a_layer_of_hazards_a_saw_moves_and_its_path_is_harmless(tmp_path, key):
    file = tiled_map(GROUND, objects("Saws", box(name="blade", type="Saw"), LINE))
    world = sf.World(opened(tmp_path, file, roles={key: "moving_hazard"}))
    assert [len(body.mover.points) for body in world.bodies] == [3]
    assert world.shapes == ()


@pytest.mark.parametrize("name", NEW_ROLES)
def test_a_name_class_or_property_alone_never_gives_them(tmp_path, name):
    says = [{"type": name}, {"properties": props(role=name)}, {"properties": props(**{name: True})}]
    things = [box(properties=props(dx=32)) | said for said in ({"name": name}, *says)]
    file = tiled_map(GROUND, tiles(name, "1234"), objects(name, *things), by_gid=dict(enumerate(says, 2)))
    level = opened(tmp_path, file)
    roles = {*cell_roles(level.layers[1]), *(part.role for part in (*level.layers, *level.objects))}
    assert roles.isdisjoint(NEW_ROLES)
    assert sf.World(level).bodies == ()


@pytest.mark.parametrize("tag", NEW_ROLES)
@pytest.mark.parametrize(("solid", "role"), [(True, "solid"), (False, "trigger")])
def test_a_users_tile_is_not_changed_by_its_tag(tag, solid, role):
    tile = sf.Tile(solid=solid, tag=tag)
    level = sf.from_text("~B", roles={"~": tile, "B": tile})
    world = sf.World(level)
    assert cell_roles(level.layers[0]) == [role, role]
    assert (world.bodies, world.cells_at(1, 0)[0].tile) == ((), tile)


def test_a_zone_needs_no_tag():
    level = sf.from_text("w", roles={"w": sf.Tile(solid=False, gravity_scale=0.5)})
    assert cell_roles(level.layers[0]) == ["zone"]
    assert sf.World(level).add(4, 4, 8, 8).local_gravity == 450


def test_the_new_symbols_keep_their_place_in_a_palette_and_make_no_header_a_level(tmp_path):
    level = sf.from_text("~BA#", roles=dict.fromkeys("AB~", "solid"))
    assert [kind.tile_id for kind in level.layers[0].cells._palette[1:]] == list("#AB~")
    with pytest.raises(sf.LevelError, match="no title or header"):
        opened(tmp_path, "A,B\n1,1\n", "level.csv")


def test_water_is_a_tile_and_the_others_are_refused_with_their_movers():
    world = sf.World(sf.from_text("..."))
    world.set_tile(0, 0, "water")
    assert world.cells_at(0, 0)[0].tile == world.add_shape((20, 0, 9, 9), "water").tile
    for role, mover in (("crate", "sf.Crate"), ("moving_hazard", "sf.Shuttle")):
        with pytest.raises(ValueError, match=mover):
            world.set_tile(1, 0, role)
        with pytest.raises(ValueError, match=mover):
            world.add_shape((0, 0, 4, 4), role)


def test_each_enters_the_fingerprint():
    roles = {"S": "moving_hazard", "M": "platform", "t": sf.Tile(solid=False, tag="water")}
    rows = ["..", "B.", ".B", "~.", "t.", "S.", "M."]
    assert len({fingerprint(sf.from_text([row, "##"], roles=roles)) for row in rows}) == len(rows)


def test_info_suggests_them_until_they_are_named(tmp_path):
    things = [
        box(name="Big Crate"),
        box(type="Saw", properties=props(dx=32)),
        box(99, 99, type="Spike"),
        box(name="hit box"),
        box(name="lava pool"),
    ]
    file = tiled_map(GROUND, tiles("Water", "11"), tiles("water backdrop", "11"), objects("things", *things))
    level = opened(tmp_path, file)
    roles = {it["name"]: it["role"] for it in summarize(level)["suggestions"]}
    assert roles == {"Water": "water", "Big Crate": "crate", "Saw": "moving_hazard"}
    assert '--role "Big Crate=crate"' in describe(level)
    assert "suggestions" not in summarize(opened(tmp_path, file, roles=roles))
