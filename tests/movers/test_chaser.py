"""A `Chaser` gets to a place that stands still, by each kind of move."""

import pytest
from support.chases import arrives, chase, follow, step_unharmed, turns
from support.drawn import run

import surefoot as sf
from surefoot import abilities

COURSES = {
    "a wall": "..... ..... ..#.. P.#.G #####",
    "a wide pit": "......... ......... ......... P.......G ##.....##",
    "spikes": "....... ....... ....... P.^^^.G #######",
    "spikes under a roof": "####### ....... ....... P..^..G #######",
    "hills": r"....G... .../#\.. P./###\. ########",
    "up through a one-way": ".G. === ... === .P. ###",
    "down through a one-way": ".P. === ... .G. ###",
    "up a ladder": "..G #H# .H. .H. .H. PH. ###",
    "down a ladder": "P.. #H# .H. .H. .HG ###",
    "onto a ladder in the air": "....G ...H# ...H. ...H. ...H. P.... ##...",
    "a spring in the floor": "...G ...# ...# ...# P..# ##T#",
    "a spring on a block": "....G ....# ....# ....# ....# P.T.# #####",
    "round an overhang": "..... .G... ###.. ..... P.... #####",
    "under a ledge": "P.... ###.. ..... G.... ###^^ #####",
    "ice before a pit": "......... ......... ......... P.......G ____...__",
    "against a conveyor": "......... ......... P.......G #<<<..<<#",
    "through water": "....... P.....G ##~~~## ##~~~## #######",
    "with a run at a spring": "......... ........G ........# ......... P........ #T.......",
    "to a ladder that only its head reaches": "..G .H# .H. .H. ... ... ... P.. ###",
    "round a roof from the lip of its floor": "..... ..G.. ..### ..... ..P.. ..###",
    "away from it first": "...... G..... #####. P..... ######",
}


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("name", COURSES)
def test_it_gets_there_and_stays(name, mirrored):
    rows = COURSES[name].split()
    swapped = str.maketrans("/\\<>", "\\/><")
    chaser = chase(" ".join(row[::-1].translate(swapped) if mirrored else row for row in rows))
    assert arrives(chaser)
    for _ in range(40):
        step_unharmed(chaser)
    (x, y), (goal_x, goal_y) = chaser.body.feet, chaser.target
    assert abs(x - goal_x) <= 8 and abs(y - goal_y) <= 8 and chaser.body.on_floor
    assert (chaser.status, chaser.route, chaser.state) == ("arrived", (), "idle")


def test_it_backs_off_for_a_run_up():
    drawing = "............. ............. ............. .....P......G ######.....##"
    chaser = chase(drawing, acceleration=150, air_acceleration=20)
    start = chaser.body.feet[0]
    path = follow(chaser)
    assert chaser.status == "arrived" and min(x for x, _ in path) < start - 8


@pytest.mark.parametrize(
    ("drawing", "settings"),
    [
        ("..G ..# ..# ..# ..# P.# ###", {"air_jumps": 1}),
        ("..... ....G #..## #..## #..## #..## #..## #P.## #####", {"wall_jump": True}),
        ("..... #...G " + "#..## " * 14 + "#P.## #####", {"wall_jump": True, "wall_jump_repeat": False}),
        ("..... ....G " + "...## " * 7 + "P..## #####", {"wall_jump": True}),
        ("..G ..# ..# ..# ..# P.# ###", {"jump_height": 84}),
    ],
)
def test_it_plans_with_its_own_settings(drawing, settings):
    plain = chase(drawing)
    run(plain.body.world, 5)
    assert plain.status == "no_route"
    assert arrives(chase(drawing, **settings))
    for name, value in settings.items():
        setattr(plain, name, value)
    assert arrives(plain)


@pytest.mark.parametrize(("size", "fits"), [((12, 14), True), ((16, 16), True), ((12, 20), False)])
def test_it_plans_for_its_own_size(size, fits):
    assert arrives(chase("..#.. ..#.. ..#.. ..#.. ..#.. P...G #####", size), 3) == fits


@pytest.mark.parametrize("tick_rate", [30, 144])
@pytest.mark.parametrize("tile", [8, 48])
def test_at_any_scale_and_tick_rate(tile, tick_rate):
    rows = ["........", "......H#", "......H.", "P..^..H.", "#.###.##"]
    level = sf.from_text(rows, tile_size=tile)
    body = sf.World(level, tick_rate=tick_rate).spawn(level.spawn, 0.75 * tile, 0.875 * tile)
    assert arrives(sf.Chaser(body, target=(7.5 * tile, tile)))


@pytest.mark.parametrize("up", [sf.DOWN, sf.LEFT, sf.RIGHT])
def test_for_every_up(up):
    rows = [".........", ".........", "......H##", "......H..", "......H..", "...#..H..", "#..#####."]
    turn = {sf.DOWN: lambda x, y: (x, -y), sf.LEFT: lambda x, y: (y, x), sf.RIGHT: lambda x, y: (-y, x)}[up]
    world = sf.World()
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            (left, top), (right, bottom) = turn(16 * x, 16 * y), turn(16 * x + 16, 16 * y + 16)
            if symbol != ".":
                tile = sf.Tile() if symbol == "#" else sf.Tile(solid=False, tag="ladder")
                world.add_shape((min(left, right), min(top, bottom), 16, 16), tile)
    x, y = turn(8, 89)
    chaser = sf.Chaser(world.add(x - 6, y - 6, 12, 12, up=up), target=turn(136, 32))
    assert arrives(chaser)


def test_it_goes_over_a_seam_where_that_is_the_way():
    drawing = "....#.... ....#.... ....#.... ....#.... .P..#..G. .########"
    chaser = chase(drawing, world={"edges": ("wrap", "open")})
    assert arrives(chaser, 3)


def test_it_falls_round_a_world_that_wraps_downward():
    chaser = chase(
        "..... .G... ##.## ..... ..... ..... ..... P.... ##.##", world={"edges": ("solid", "wrap")}
    )
    assert arrives(chaser)


def test_with_no_route_it_goes_as_near_as_it_can_and_waits():
    chaser = chase("............... P.............G #####........##")
    path = follow(chaser, 4)
    assert chaser.status == "no_route" and chaser.body.on_floor and 64 < chaser.body.feet[0] < 86
    assert turns([x for x, _ in path]) == 0 and path[-1] == path[-60]


def test_it_will_not_cross_a_hazard_that_it_cannot_jump():
    chaser = chase("####### P..^..G #######")
    follow(chaser, 3)
    assert chaser.status == "no_route"


def test_a_solid_hazard_is_no_floor():
    chaser = chase("...... ...... P....G ##XX##", roles={"X": sf.Tile(tag="hazard")})
    assert arrives(chaser)


@pytest.mark.parametrize("wind", [{"gravity_scale": -0.6, "drag": 3}, {"flow": (0, -200), "drag": 8}])
def test_it_rides_an_updraught(wind):
    drawing = "...... ...w.G " + "...w## " * 10 + "P..w## ######"
    assert arrives(chase(drawing, roles={"w": sf.Tile(solid=False, **wind)}))


def test_a_conveyor_that_is_faster_than_it_runs_is_no_way():
    chaser = chase("P....G #<<<<#", run_speed=30)
    assert not arrives(chaser, 2) and chaser.status == "no_route"


@pytest.mark.parametrize(
    "drawing",
    [
        "........... P.........G " + "##~~~~~~~## " * 5 + "###########",
        "G......... #######H.. #######H.. P..~~..H.. ##########",
        "...#... P..#..G #~~#~~# #~~~~~# #######",
    ],
    ids=["a deep pool", "away from its target", "under a wall"],
)
def test_it_swims_if_it_has_that_ability(drawing):
    chaser = chase(drawing)
    abilities.Swim(chaser)
    assert arrives(chaser)


@pytest.mark.parametrize("has_a_mover", [False, True])
def test_it_arrives_beside_a_target_that_blocks_it(has_a_mover):
    chaser = chase("......... ......... P........ #########")
    chaser.target = chaser.body.world.spawn((100, 48), 24, 14, solid=True)
    if has_a_mover:
        sf.Platformer(chaser.target)
    assert arrives(chaser) and chaser.body.feet[1] == 48 and chaser.body.feet[0] <= 82


@pytest.mark.parametrize("has_a_mover", [False, True])
def test_it_has_arrived_if_it_stands_on_a_solid_target(has_a_mover):
    chaser = chase(".P. ... ... ###")
    chaser.target = chaser.body.world.spawn((24, 48), 48, 14, solid=True)
    if has_a_mover:
        sf.Platformer(chaser.target)
    assert arrives(chaser, 2) and chaser.body.floor is chaser.target


def test_it_steps_off_a_solid_bystander():
    chaser = chase(".P.... ...... .....G ######")
    sf.Platformer(chaser.body.world.spawn((24, 48), 48, 14, solid=True))
    assert arrives(chaser, 4)


def test_it_does_not_swim_into_spikes():
    chaser = chase(".......... .......... P..~~~^..G ##########")
    abilities.Swim(chaser)
    assert follow(chaser, 4)


def test_a_crate_is_a_wall_to_go_over():
    chaser = chase("..... ..... P.B.G #####")
    crate = chaser.body.world.bodies[0]
    before = crate.rect
    assert arrives(chaser) and crate.rect == before


def test_it_moves_by_its_controls_alone():
    drawing = COURSES["onto a ladder in the air"]
    chaser, copy = chase(drawing), sf.Platformer(chase(drawing).body)
    while chaser.status != "arrived":
        chaser.body.world.step()
        copy.control(*chaser.held[:3])
        copy.body.world.step()
        assert copy.body.rect == chaser.body.rect


def test_its_route_is_the_points_that_it_passes():
    chaser = chase(COURSES["up a ladder"])
    chaser.body.world.step()
    route, path = chaser.route, follow(chaser)
    assert route[-1] == chaser.target and len(route) > 1
    for x, y in route:
        assert min(abs(x - feet[0]) + abs(y - feet[1]) for feet in path) <= 16


def test_its_route_is_known_before_the_first_tick():
    chaser = chase(COURSES["a wall"])
    before = chaser.body.world.checksum()
    assert chaser.route[-1] == chaser.target and chaser.body.world.checksum() == before


def test_with_no_target_it_is_a_platformer():
    chaser = chase("P.... #####")
    chaser.control(x=1)
    run(chaser.body.world, 10)
    assert (chaser.status, chaser.route, chaser.state) == ("idle", (), "run")


@pytest.mark.parametrize(
    ("target", "message"),
    [
        (lambda body: "hero", "target"),
        (lambda body: (1, float("nan")), "target"),
        (lambda body: (1e300, 0), "world's end"),
        (lambda body: body, "its own body"),
        (lambda body: sf.World().add(0, 0, 8, 8), "another world"),
        (lambda body: sf.Mover(body.world.add(0, 0, 8, 8)), r"mover\.body"),
    ],
)
def test_a_bad_target_is_explained_and_changes_nothing(target, message):
    chaser = chase("P...G #####")
    with pytest.raises((TypeError, ValueError), match=message):
        chaser.target = target(chaser.body)
    with pytest.raises((TypeError, ValueError), match=message):
        sf.Chaser(chaser.body, target=target(chaser.body))
    assert chaser.body.mover is chaser and arrives(chaser)
