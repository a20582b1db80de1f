"""Small cases of the faults that the random worlds have found."""

import pytest
from support.drawn import kinds, run, scene

import surefoot as sf


def test_a_straight_move_into_a_wedge_reaches_its_tip():
    #  `--.__
    #  []    `--
    #  __.--'
    for seventh in range(1, 40):
        world = sf.World()
        world.add_shape([(0, 0), (100, 7 + seventh / 21)], closed=False)
        world.add_shape([(0, 30), (100, 12.1)], closed=False)
        body = world.add(0, 10, 8, 8)
        body.move(100, 0)
        tip_x, tip_y = body.x, body.y
        body.teleport(0, 10)
        body.move(tip_x * 1.5, (tip_y - 10) * 1.5, slide=False)
        assert body.x == pytest.approx(tip_x, abs=0.01)


@pytest.mark.parametrize(("corner", "met"), [((5, 0), ["enter", "exit"]), ((2, 9), [])])
def test_a_move_meets_bodies_on_the_path_that_it_takes(corner, met):
    #  P>o     It goes across and then down, so it meets a body at `o`,
    #    v     and none on the diagonal.
    world = sf.World()
    body = world.add(0, 0, 1, 1)
    world.add(*corner, 1, 1)
    assert kinds(body.move(6, 24)) == met


@pytest.mark.parametrize("closed", [True, False])
def test_a_lip_of_exactly_step_height_is_climbed_where_a_slope_rises_from_it(closed):
    #        /
    #  [] __|
    world = sf.World()
    ground = [(0, 32), (32, 32), (32, 28), (48, 12)]
    world.add_shape([*ground, (48, 40), (0, 40)] if closed else ground, closed=closed)
    body = world.spawn((16, 32), 12, 14, step_height=4)
    assert body.move(18, 0) == ()
    assert body.feet == (34, 20)


@pytest.mark.parametrize(("drawing", "up"), [("### ... .P.", sf.UP), (".P. ... ###", sf.DOWN)])
def test_a_ceiling_met_at_the_very_top_of_a_jump_ends_it(drawing, up):
    world, body = scene(drawing, (16, 16), up=up)
    body.move(0, up[1] * 15.9375)
    body.vy = up[1] * 15  # just what gravity takes in a tick
    (hit,) = world.step()
    assert hit.velocity[1] * up[1] > 0
    assert body.vy == 0


@pytest.mark.parametrize("side", [-1, 1])
def test_ending_a_tick_flush_with_a_wall_is_a_hit_even_on_a_slope(side):
    #    [] |
    #     _/|
    for order in (1, -1):
        world = sf.World(gravity=0)
        for points in [[(0, 32), (side * 32, 0)], [(side * 16, -8), (side * 16, 8)]][::order]:
            world.add_shape(points, closed=False)
        body = world.spawn((side * 9, 16), 12, 14, vx=side * 60)
        assert (-side, 0) in [hit.normal for hit in world.step()]
        assert body.vx == 0


@pytest.mark.parametrize("drawing", ["P. LR", "P. lr"])
def test_a_spring_on_either_side_of_a_steep_v_throws_the_body(drawing):
    left, right = ((0, 0), (1, 1), (0, 1)), ((0, 1), (1, 0), (1, 1))
    roles = {"L": sf.Tile(shape=left, spring_height=40), "R": sf.Tile(shape=right)}
    roles |= {"l": sf.Tile(shape=left), "r": sf.Tile(shape=right, spring_height=40)}
    world, body = scene(drawing, roles=roles, max_slope=30)
    body.teleport(feet=(16, 26))
    world.step()
    assert body.vy < 0


@pytest.mark.parametrize("side", [-1, 1])
def test_walking_from_a_slope_into_a_wall_of_the_same_shape_is_a_hit(side):
    #          /
    #   [] _,-'
    world = sf.World()
    world.add_shape([(0, 32), (side * 32, 24), (side * 40, 0), (side * 40, 32)])
    body = world.spawn((side * 16, 26), 12, 14)
    run(world, 30)
    body.vx = side * 60
    body.gravity_scale = 0
    assert kinds(run(world, 30)) == ["hit"]
    assert body.vx == 0


def test_a_body_as_tall_as_a_lip_steps_over_a_line_that_falls_away_from_it():
    #  []|`-.
    world = sf.World()
    world.add_shape([(0, 32), (32, 32), (32, 28), (48, 30)], closed=False)
    body = world.spawn((28, 32), 4, 4, step_height=4)
    body.move(4, 0)
    assert body.feet == (32, 28)


@pytest.mark.parametrize("dx", [-2, 2])
def test_solid_riders_in_a_row_are_carried_together_across_a_seam(dx):
    #  b......a
    #  MM....MM
    world, _ = scene("........ ........", world={"edges": ("wrap", "open")})
    lift = world.add(96, 16, 64, 16, solid=True, mask=0)
    riders = [world.add(x, 0, 16, 16, solid=True) for x in (112, 0)]
    lift.move(dx, 0)
    assert [rider.x for rider in riders] == [112 + dx, dx % 128]
