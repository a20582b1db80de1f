"""Slopes, steps, one-ways, surfaces and every way up."""

import copy
import math

import pytest
from support.drawn import kinds, lift, run, scene, ticks

import surefoot as sf


def ramp(degrees, **options):
    world = sf.World()
    world.add_shape([(-50, 0), (0, 0), (100, -100 * math.tan(math.radians(degrees)))], closed=False)
    return world, world.add(-20, -14, 12, 14, **options)


@pytest.mark.parametrize("degrees", [1, 30, 45, 50, 73])
def test_a_slope_of_exactly_the_limit_is_walkable(degrees):
    _, body = ramp(degrees, max_slope=degrees)
    assert body.move(58, 0) == ()
    assert body.x == 38 and body.on_floor and not body.on_wall
    _, body = ramp(degrees, max_slope=degrees - 0.01)
    assert kinds(body.move(58, 0)) == ["hit"]
    assert body.x == -12


def test_a_steep_slope_is_slid_down():
    world, body = ramp(60)
    body.teleport(40, -120)
    run(world, 120)
    assert body.rect == (-12, -14, 12, 14)


def test_wedged_in_a_steep_v_is_on_the_floor():
    world = sf.World()
    world.add_shape([(0, 0), (20, 60), (45, 0)], closed=False)
    body = world.add(1, -20, 12, 14)
    run(world, 90)
    resting = body.rect
    run(world, 30)
    assert (body.rect, body.on_floor, body.floor_normal, body.vy) == (resting, True, sf.UP, 0)


def test_without_snap_a_body_leaves_a_slope():
    _, body = scene(r"P... #\.. ####")
    body.move(20, 0, snap=False)
    assert body.y == 2 and not body.on_floor


@pytest.mark.parametrize(("lip", "climbs"), [(4, True), (4.001, False)])
def test_steps_up_and_down(lip, climbs):
    world, body = scene("P..... ######", step_height=4)
    world.add_shape((30, 16 - lip, 20, lip))
    body.move(30, 0)
    assert (body.x, body.y) == ((32, -2) if climbs else (18, 2))
    body.teleport(32, 2 - lip)
    body.move(30, 0)
    assert body.on_floor is climbs


def test_a_step_rises_only_by_the_lip():
    world, body = scene("P..... ######", step_height=6, vx=60)
    world.add_shape((30, 14, 60, 2))
    world.add_shape((30, -10, 60, 10))
    run(world, 40)
    assert (body.x, body.y, body.vx) == (42, 0, 60)


def test_a_sloped_ceiling_deflects():
    world = sf.World()
    world.add_shape([(0, 0), (100, 0), (0, 100)])
    body = world.add(50, 50, 10, 10)
    body.move(0, -20)
    assert (body.x, body.y) == pytest.approx((60, 40), abs=1e-3)
    assert body.on_ceiling


@pytest.mark.parametrize("slide", [True, False])
def test_an_exact_diagonal_shaft_lets_a_body_through(slide):
    world = sf.World()
    world.add_shape([(0, 100), (200, -100)], closed=False)
    world.add_shape([(0, 80), (200, -120)], closed=False)
    body = world.add(10, 70, 10, 10)
    body.move(50, 0 if slide else -50, slide=slide)
    assert (body.x, body.y) == (60, 20)


@pytest.mark.parametrize("face", [sf.UP, sf.DOWN, sf.LEFT, sf.RIGHT])
def test_a_one_way_blocks_only_from_its_front(face):
    world, _ = scene("... .w. ...", roles={"w": sf.Tile(one_way=face)})
    for side in (sf.UP, sf.DOWN, sf.LEFT, sf.RIGHT):
        body = world.add(20 + 20 * side[0], 20 + 20 * side[1], 8, 8, senses=0)
        assert ("hit" in kinds(body.move(-40 * side[0], -40 * side[1]))) == (side == face)


def test_a_one_way_slope_is_walked_from_the_front_and_passed_from_behind():
    slope = {"s": sf.Tile(one_way=True, shape=((0, 1), (1, 0), (1, 1)))}
    _, body = scene("...s.. P.s... ######", roles=slope)
    body.move(40, 0)
    assert body.feet[1] == 10
    body.teleport(80, 18)
    body.move(-78, 0)
    assert (body.x, body.y) == (2, 18)


def test_the_joint_of_a_one_way_slope_does_not_catch_a_short_jump():
    world = sf.World()
    world.add_shape([(0, 32), (16, 16), (32, 0)], sf.Tile(one_way=True), closed=False)
    body = world.add(10, 0, 12, 14)
    assert body.move(0, 40) == ()


def test_dropping_while_running_passes_the_whole_platform():
    world, body = scene("P....... ======== ........ ########", vx=300)
    body.drop_through()
    run(world, 18)
    assert body.feet[1] == 48


def test_a_sinking_platform_does_not_catch_a_body_that_dropped_through():
    world = sf.World()
    platform = lift(world, 0, 14, 48, 4, one_way=True, vy=200)
    body = world.add(10, 0, 12, 14)
    world.step()
    assert body.drop_through()
    run(world, 60)
    assert body.y > platform.y


def test_only_the_top_of_a_ladder_is_a_floor():
    world, body = scene(".P. .H. .H. ###")
    assert body.on_floor and body.floor.tag == "ladder"
    body.drop_through()
    run(world, 40)
    assert body.feet[1] == 48


@pytest.mark.parametrize("up", [sf.UP, sf.DOWN, sf.LEFT, sf.RIGHT])
def test_gravity_pulls_against_up(up):
    world, body = scene("... .P. ...", world={"edges": "solid"}, up=up)
    run(world, 40)
    assert body.on_floor and body.floor_normal == up and body.floor is None
    assert body.feet[up[0] == 0] == (48 if sum(up) < 0 else 0)


def test_a_top_down_body_slides_along_walls():
    world, body = scene("P... .... ####", up=None, vx=60, vy=120)
    run(world, 20)
    assert (body.x, body.y, body.vx, body.vy) == (22, 18, 60, 0)
    assert body.on_wall and not body.on_floor


def test_conveyors_carry_and_springs_throw():
    world, body = scene("P... >>>>", roles={">": sf.Tile(conveyor=60)})
    run(world, 30)
    assert (body.x, body.vx) == (32, 0)
    world, body = scene("P T", roles={"T": sf.Tile(spring_height=80)})
    assert 2 - min(body.y for _ in ticks(world, 40)) == pytest.approx(80, abs=0.1)


def test_restitution_reflects_and_comes_to_rest():
    world, body = scene("P . . . #", restitution=0.8)
    hit = next(contacts for contacts in ticks(world, 60) if contacts)[0]
    assert body.vy == pytest.approx(-0.8 * hit.velocity[1]) and hit.velocity[1] == pytest.approx(
        math.sqrt(1800 * 48)
    )
    run(world, 600)
    assert {body.y for _ in ticks(world, 10)} == {50}


def test_ledges():
    _, body = scene(r".P..... ###\... #######")
    assert not body.ledge_ahead(-1)
    for _ in range(60):
        assert not body.ledge_ahead(1)
        body.move(1, 0)
    body.move(22, 0)
    assert body.x == 100 and body.ledge_ahead(1) and not body.ledge_ahead(-1)


def test_a_hit_is_reported_when_touching_begins():
    world, body = scene("P....# ##xx##", roles={"x": sf.Tile(tag="lava")}, vx=60)
    hits = [(contact.tag, contact.normal) for contact in run(world, 100)]
    assert hits == [("solid", sf.UP), ("lava", sf.UP), ("solid", sf.UP), ("solid", sf.LEFT)]
    body.teleport(2, 2)
    body.vx = 4000
    assert "lava" in [contact.tag for contact in world.step()]


def test_the_block_over_most_of_the_head_comes_first():
    world, _ = scene("## .. ..")
    body = world.add(13, 30, 12, 14)
    assert [contact.target.column for contact in body.move(0, -30)] == [1, 0]
    assert [contact.target.column for contact in body.move(0, -1)] == [1, 0]
    body.vy = -100
    assert world.step() == []


@pytest.mark.parametrize("speed", [960, 1200, 6000])
def test_drilling_hits_each_block_in_turn(speed):
    world, body = scene("P # # # #", max_fall=speed)
    rows = []
    for _ in range(8):
        body.vy = speed
        for contact in world.step():
            if contact.kind == "hit":
                rows.append(contact.target.row)
                world.remove(contact.target)
    assert rows == [1, 2, 3, 4]


def test_leaving_a_surface_and_meeting_its_like_in_one_tick_is_a_new_hit():
    world, body = scene("P..... x###xx", roles={"x": sf.Tile(tag="lava")})
    world.step()
    body.vx = 4500
    assert [contact.tag for contact in world.step()][:2] == ["solid", "lava"]


@pytest.mark.parametrize("speed", [60, -60, 200])
@pytest.mark.parametrize("start", range(40, 56, 3))
def test_dropping_while_running_passes_the_whole_slope(speed, start):
    world = sf.World()
    world.add_shape([(16 * n, 96 - 16 * n) for n in range(-9, 9)], sf.Tile(one_way=True), closed=False)
    world.add_shape((-500, 300, 1000, 8))
    body = world.add(start, -60, 12, 14)
    body.move(0, 200)
    body.vx = speed
    assert body.drop_through()
    run(world, 70)
    assert body.feet[1] == 300


def test_restitution_reflects_off_a_slanting_wall():
    world = sf.World()
    world.add_shape([(100, 0), (0, 100), (100, 100)])
    ball = world.add(0, 40, 4, 4, up=None, restitution=1, vx=120)
    run(world, 40)
    assert (ball.vx, ball.vy) == pytest.approx((0, -120), abs=1e-9)


@pytest.mark.parametrize("closed", [True, False])
@pytest.mark.parametrize("dx", [-1, -4, -6])
def test_the_tip_of_a_one_way_slope_blocks_a_line_at_any_slant(dx, closed):
    world = sf.World()
    world.add_shape([(20, 20), (10, 30), (20, 30)], sf.Tile(one_way=True), closed=closed)
    body = world.add(16, 4, 12, 14)
    assert [contact.normal for contact in body.move(dx, 4, slide=False)] == [sf.UP]
    assert body.feet[1] == 20


@pytest.mark.parametrize("x", [-80, 40])
def test_an_embedded_body_is_at_no_ledge(x):
    world = sf.World(sf.from_text(["######"] * 6), edges="solid")
    world.add_shape([(x, 54), (x + 12, 57)], sf.Tile(one_way=True), closed=False)
    body = world.add(x, 40, 12, 14)
    assert body.embedded
    assert not body.ledge_ahead(1)
    assert not body.ledge_ahead(-1)


def test_removing_a_tile_by_an_equal_cell_from_long_ago_gives_no_exit():
    world = sf.World(sf.from_text(["..."]), gravity=0)
    world.add(2, 2, 8, 8)
    world.set_tile(0, 0, "coin")
    old = world.cells_at(0, 0)[0]
    world.remove(old)
    for number in range(400):
        world.set_tile(2, 0, sf.Tile(tag=f"kind {number}"))
    world.set_tile(0, 0, "coin")
    assert [contact.kind for contact in world.step()] == ["enter"]
    world.remove(old)
    assert not world.cells_at(0, 0) and not world.step()


def test_kinds_of_tile_that_are_no_longer_used_are_forgotten_but_can_come_back():
    world = sf.World(sf.from_text(["...", "###"]))
    world.set_tile(0, 0, sf.Tile(tag="saved"))
    world.set_tile(2, 0, sf.Tile(tag="taken"))
    saved, checksum, taken = world.snapshot(), world.checksum(), world.cells_at(2, 0)[0]
    world.remove(taken)
    for number in range(2000):
        world.set_tile(0, 0, sf.Tile(tag=f"kind {number}"))
    assert len(world._space.grid.stacks) < 300
    world.put_back(copy.deepcopy(taken))
    world.remove(taken)
    world.put_back(taken)
    assert world.tag_grid(0, 0, 3, 1, ["kind 1999", "taken"]).tolist() == [[1, 0, 2]]
    world.restore(saved)
    assert world.tag_grid(0, 0, 3, 1, ["saved", "taken"]).tolist() == [[1, 0, 2]]
    assert world.checksum() == checksum
