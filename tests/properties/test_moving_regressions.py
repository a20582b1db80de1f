"""Small cases of the faults that the random worlds have found in things that move."""

import math

import pytest
from support.drawn import kinds, lift, scene
from support.oracle_stories import play
from support.worlds_moving import MovingAuthor
from support.worlds_symmetry import Symmetry, play_twins

import surefoot as sf

UNIT = 1 / 65536


def cabin(world, width, height, **options):
    """Returns the floor, to which the walls and roof are attached. The inside's top left is at the origin."""
    rects = [(0, height, width, 1), (-1, 0, 1, height), (width, 0, 1, height), (0, -1, width, 1)]
    floor, *rest = [
        world.add(*rect, **{"solid": True, "gravity_scale": 0, "mask": 0} | options) for rect in rects
    ]
    for part in rest:
        part.attach(floor)
    return floor


@pytest.mark.parametrize(("dx", "dy"), [(100, 0), (-100, 0), (0, 100), (0, -100)])
def test_a_cabin_that_goes_further_than_its_own_size_takes_its_passenger(dx, dy):
    #  +--+
    #  |[]|  >>>
    #  +--+
    world = sf.World()
    floor, body = cabin(world, 8, 8), world.add(0, 0, 8, 8)
    assert "squish" not in kinds(floor.move(dx, dy))
    assert (body.x, body.y) == (dx, dy)


def test_a_cabin_stops_where_a_slope_has_lifted_its_passenger_to_the_roof():
    #  +--+    /
    #  |  |   /
    #  |[]|  /
    world = sf.World()
    world.add_shape([(20, 16), (120, -84), (120, 16)])
    floor, body = cabin(world, 8, 16), world.add(0, 12, 4, 4)
    assert "squish" in kinds(floor.move(100, 0))
    assert (floor.x, body.x, body.y) == (28, 28, 0)


@pytest.mark.parametrize("count", [1, 2])
def test_a_cabin_does_not_ride_on_the_crates_that_fill_it(count):
    world = sf.World()
    floor = cabin(world, 8, 8 * count, mask=sf.ALL)
    for number in range(count):
        world.add(0, 8 * number, 8, 8, solid=True)
    assert "squish" not in kinds(world.step())
    assert floor.y == 8 * count


def test_a_body_still_falls_while_its_solid_part_is_suspended():
    world = sf.World()
    body, shield = world.add(0, 0, 8, 8), world.add(8, 0, 2, 8, solid=True)
    shield.attach(body)
    world.suspend(shield)
    world.step()
    assert body.y > 0


@pytest.mark.parametrize("bystanders", [0, 1])
def test_a_resumed_body_is_entered_afresh(bystanders):
    world = sf.World(gravity=0)
    body, other, *_ = [world.add(x, 0, 8, 8) for x in (0, 4, 100)[: 2 + bystanders]]
    world.step()
    world.suspend(other)
    world.step()
    world.resume(other)
    assert kinds(world.step(), body) == ["enter"]


def test_a_crate_that_is_no_longer_solid_is_not_pushed():
    body = sf.World().add(0, 0, 8, 8)
    crate = sf.Crate(body)
    body.solid = False
    assert crate.push(40, 0) == (0, 0)


def test_a_solid_that_crosses_a_seam_has_its_true_speed():
    #  ......Mo
    world, _ = scene("........", world={"edges": ("wrap", "open"), "gravity": 0})
    lift(world, 127.5, 0, 8, 8, vx=60)
    ball = world.add(9, 0, 4, 4, vx=-120, restitution=1)
    world.step()
    assert ball.vx == 240


def test_a_body_on_the_seam_between_two_currents_goes_with_neither():
    roles = {"<": sf.Tile(solid=False, flow=(-60, 0)), ">": sf.Tile(solid=False, flow=(60, 0))}
    world, _ = scene("<> ##", roles=roles)
    on_seam, in_one = world.add(12, 8, 8, 8), world.add(4, 8, 8, 8)
    world.step()
    assert (on_seam.x, in_one.x) == (12, 3)


def test_a_one_way_lifts_what_it_meets_at_any_speed():
    #        []
    #  ----  >>>, and up
    world = sf.World()
    shape = world.add_shape([(0, 0), (32, 0)], sf.Tile(one_way=True), closed=False)
    body = world.add(312_352, -312_350, 8, 8)
    assert shape.move(1e6, -1e6)
    assert body.floor is shape


@pytest.mark.parametrize("dx", range(-60, -40))
def test_a_tip_that_grazes_a_body_in_the_open_does_not_stop(dx):
    #      \
    #    __.>    down and to the left, past the body's corner
    #  []
    world = sf.World()
    shape = world.add_shape([(48.5, 147.25), (56.75, 159.75), (24, 170.75)], closed=False)
    world.add(17, 167, UNIT, 8)
    assert shape.move(dx, 37.25)


@pytest.mark.parametrize("half", [100, 50_000])
@pytest.mark.parametrize("thickness", [UNIT, 4])
def test_a_turning_bar_passes_nothing_however_thin_or_long(half, thickness):
    #       []
    #  -----+-----
    world = sf.World()
    bar = world.add_shape((-half, 0, 2 * half, thickness), sf.Tile(one_way=True))
    speck = world.add(50, -2 * UNIT, UNIT, UNIT, up=None)
    for _ in range(20):
        bar.turn(-0.01, (0, 0))
    assert speck.y < -0.17


def test_a_turn_of_too_many_laps_is_refused():
    world, _ = scene(".... ....", world={"edges": "wrap"})
    with pytest.raises(ValueError, match="round this wrapped world"):
        world.add_shape((0, 0, 8, 8)).turn(360, (1e6, 0))


def test_a_shape_turns_alike_far_from_the_origin():
    def corners(x):
        shape = sf.World().add_shape([(x, 0), (x + 33, 5), (x + 7, 21)])
        for step in range(300):
            shape.turn(30 if step % 2 else 7, (x + step % 5, step % 3))
            yield [(px - x, py) for px, py in shape.points]

    assert list(corners(0)) == list(corners(16_000_000))


def test_a_trigger_that_leaves_a_body_which_was_just_put_in_it_is_entered_and_left():
    world = sf.World(gravity=0)
    pool = world.add_shape((56, 64, 16, 32), sf.Tile(solid=False, tag="pool"))
    world.add(62, 33, 8, 32)
    pool.move(5, 5)
    assert [contact.kind for contact in world.step()] == ["enter", "exit"]


def test_a_body_that_a_solid_shoves_up_a_rock_stays_in_the_cage_that_pushes_them():
    world = sf.World()
    cage = world.add_shape([(107, 107), (110, 146), (140, 140), (146, 110), (107, 107)], closed=False)
    world.add_shape([(100, 112), (103, 169), (115, 150), (112, 101)])
    body = world.add(118, 117.5, 8, 14, up=sf.LEFT)
    world.add(126, 121.5, 9, 16, solid=True, step_height=4)
    assert not cage.move(-40, 0)
    assert body.y >= 107


def test_a_long_oblique_move_is_not_jammed_by_the_bodies_that_slip_off_its_tip():
    world = sf.World()
    blade = world.add_shape([(228, 0), (28, 0), (28, -UNIT), (228, -UNIT)])
    world.add(12017.945388793945, 209573.74249267578, UNIT, UNIT, gravity_scale=0)
    world.add(19565.064498901367, 343685.97634887695, 16, 15.75, gravity_scale=0)
    world.add(112, 0, 16, UNIT, gravity_scale=0)
    world.add(108 - UNIT, 0, UNIT, 2, up=sf.RIGHT, gravity_scale=0)
    assert blade.move(19803.859939575195, 350243.7271575928)
    assert "squish" not in [contact.kind for contact in world.step()]


def test_a_crate_that_is_pushed_from_behind_round_a_wrapped_world_goes_no_further_than_asked():
    world = sf.World(sf.from_grid([[0] * 8] * 4), edges="wrap")
    corners = [(51.4834442, 80.7400055), (-14.4312744, 60.5100861), (43.7545166, 40.0305023)]
    world.add_shape([*corners, corners[0]], sf.Tile(layer=7), closed=False)
    crate = sf.Crate(world.add(48.6216888, 33.6666565, 32, 32, up=sf.RIGHT, step_height=16))
    sf.Crate(world.add(48.3584442, 32.428421, 1, 1, up=sf.RIGHT, mask=2))
    assert 0 < crate.push(0, 52)[1] <= 52


def test_a_body_that_takes_turns_with_a_whole_at_being_embedded_is_told():
    world = sf.World(sf.from_grid([[0] * 7] * 8, tile_size=(16, 8)), edges="solid")
    speck = world.add(112 - 2 * UNIT, 10.25, 2 * UNIT, 1, up=sf.LEFT, solid=True)
    root = world.add(77.125, 0, 15, 3, up=sf.LEFT)
    world.add(64.125, -1, 13, 3, up=sf.LEFT, mask=0, solid=True).attach(root)
    speck.teleport(77.125, -3)
    squished = [contact.body for contact in world.step() if contact.kind == "squish"]
    assert squished
    assert all(body in squished for body in world.bodies if body.embedded)


def test_the_underside_of_a_turned_one_way_sliver_is_no_floor():
    assert play("1.2572", 400, MovingAuthor)["moves"] > 100


def test_a_shape_larger_than_its_wrapped_world_moves_bodies_alike_in_an_image():
    image = Symmetry(mirror=True, flip=True, shift=(10, 7), swap=True)
    assert play_twins("1.3358", 400, image, MovingAuthor) > 100


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("width", [1, 4])
def test_a_bar_that_comes_round_over_its_rider_does_not_fling_it_outwards(side, width):
    world = sf.World()
    bar = world.add_shape([(-60, 0), (60, 0)], closed=False)
    body = world.add(-6.5 * side - width / 2, -13, width, 13, gravity_scale=0)
    assert bar.turn(-200 * side, (0, 0))
    assert math.hypot(*body.center) < 20
