"""Queries, a world that changes, edges, time and limits."""

import inspect
import math
import weakref

import pytest
from support.drawn import kinds, lift, run, scene

import surefoot as sf

END = 2**24


def test_query_and_solid_at():
    world, body = scene("Po= #/.")
    assert [target.tag for target in world.query(0, 0, 48, 16)] == ["coin", "one_way", ""]
    assert world.query(0, 0, 16, 16, ignore=body) == []
    assert [world.solid_at(*p) for p in ((0, 16), (18, 18), (30, 30), (40, 8), (24, 8))] == [1, 0, 1, 0, 0]


def test_rays_stop_at_seams_and_run_along_floors():
    world, _ = scene(".o.# ####")
    hit = world.raycast((16, -4), (16, 1e30))
    assert (hit.point, hit.normal, hit.distance, hit.tag) == ((16, 16), sf.UP, 20, "solid")
    assert world.raycast((0, 16), (100, 16)).point == (48, 16)
    assert world.raycast((0, 0), (100, 0)) is None
    assert world.raycast((0, 8), (100, 8), triggers=True).tag == "coin"
    assert world.raycast((8, 24), (8, 0)).distance == 0
    assert world.raycast((0, 8), (100, 8), mask=2) is None


def test_boxcast_goes_straight():
    world, _ = scene(".... .... ####")
    hit = world.boxcast((0, 0, 8, 8), 30, 40)
    assert (hit.point, hit.normal, hit.distance) == ((22, 32), sf.UP, 30)
    assert world.boxcast((0, 24, 8, 8), 50, 0) is None


def test_touching():
    world, body = scene("#P ##")
    body.move(-5, 0)
    world.add_shape((16, 0, 8, 8), "coin")
    assert [contact.target.column for contact in body.touching(sf.LEFT)] == [0]
    assert body.touching(sf.UP) == ()
    assert kinds(body.touching()) == ["hit", "hit", "enter"]


def test_removing_a_tile_leaves_the_level_alone():
    world, body = scene("Po. ###")
    (entry,) = body.move(10, 0)
    world.remove(entry.target)
    world.remove(entry.target)
    assert world.cells_at(1, 0) == () and body.move(20, 0) == ()
    assert sf.World(world.level).cells_at(1, 0) == (entry.target,)


def test_a_body_is_moved_out_the_shortest_way():
    world, _ = scene("... .#. ...")
    places = [(16, 16), (13, 16), (19, 16), (16, 19)]
    bodies = [world.add(*place, 16, 16) for place in places]
    assert [(body.x, body.y) for body in bodies] == [(16, 0), (0, 16), (32, 16), (16, 32)]
    world.set_tile(1, 0, "solid")
    assert (bodies[0].x, bodies[0].y) == (16, -16)
    lift(world, 30, 10, 6, 30)
    assert bodies[2].x == 36


def test_an_embedded_body_is_freed_when_there_is_room():
    world, _ = scene("####### " * 7)
    body = world.add(50, 50, 12, 14)
    assert kinds(body.move(1, 0)) == ["squish"]
    world.set_tile(3, 2, "empty")
    assert not body.embedded and body.y == 34


def test_out_is_reported_once_and_not_for_the_top():
    world, body = scene("P. ..", vy=-300)
    assert kinds(run(world, 20)) == [] and body.y < -14
    assert kinds(run(world, 100)) == ["out"]


def test_a_wrapped_world_repeats():
    world, body = scene("#..P ####", world={"edges": ("wrap", "open")})
    assert [contact.target.column for contact in body.move(100, 0)] == [0] and body.x == 52
    world.set_tile(0, 0, "empty")
    other = world.add(1, 2, 4, 14)
    body.vx = 360
    assert "enter" in kinds(world.advance(2.5 / 60), other)
    assert (body.x, body.draw_pos[0]) == (0, pytest.approx(-3))
    assert world.raycast((30, 8), (200, 8), triggers=True, ignore=body).target is other
    with pytest.raises(ValueError, match="16 times"):
        body.move(64 * 16 + 1, 0)


@pytest.mark.parametrize("rate", [30, 60, 144, 1000])
def test_advance_runs_the_ticks_that_are_due(rate):
    world, seen = sf.World(), []
    for _ in range(rate):
        assert world.advance(1 / rate, on_tick=seen.append) == []
    assert world.tick == len(seen) == 60
    world.advance(3600)
    assert world.tick == 75


@pytest.mark.parametrize("slide", [True, False])
@pytest.mark.parametrize("up", [sf.UP, None])
def test_the_world_ends_in_a_wall(slide, up):
    body = sf.World().add(0, 0, 10, 10, up=up)
    assert {contact.target for contact in body.move(1e30, 1e30, slide=slide)} == {None}
    assert (body.x, body.y) == (END - 10, END - 10)
    body.move(-1e308, -7, slide=slide)
    assert (body.x, body.y) == (-END, END - 17 if slide else END - 10)


def test_the_longest_slope_is_exact_at_the_worlds_end():
    world, span = sf.World(), 2**14
    world.add_shape([(END - span, END), (END, END - span), (END, END)])
    body = world.add(END - span - 10, END - 10, 10, 10)
    body.move(span - 0.25, 0)
    assert (body.x, body.y) == (END - 10.25, END - span - 9.75) and body.on_floor
    assert world.raycast((END - 1, -END), (END - 1, END)).point == (END - 1, END - span + 1)
    with pytest.raises(ValueError, match="add points"):
        world.add_shape([(0, 0), (span + 1, 1)], closed=False)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda world, body: body.move(math.nan, 0),
        lambda world, body: body.move(0, math.inf),
        lambda world, body: body.teleport(END, 0),
        lambda world, body: body.resize(0, 4),
        lambda world, body: setattr(body, "vx", math.inf),
        lambda world, body: setattr(body, "up", (1, 1)),
        lambda world, body: world.add(0, 0, -1, 4),
        lambda world, body: world.add(0, 0, 4, 4, max_slope=91),
        lambda world, body: world.add_shape([(0, 0), (1, 1)]),
        lambda world, body: world.set_tile(9, 0, "solid"),
        lambda world, body: world.set_tile(0, 0, "lava"),
        lambda world, body: world.advance(-1),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(mistake):
    world, body = scene("P. ##")
    with pytest.raises(ValueError):
        mistake(world, body)
    assert (world.bodies, world.shapes, body.rect, body.vx) == ((body,), (), (2, 2, 12, 14), 0)


def test_numpy_and_pygame_values_are_accepted():
    numpy, pygame = pytest.importorskip("numpy"), pytest.importorskip("pygame")
    world = sf.World(sf.from_grid(numpy.zeros((4, 4), dtype=int)))
    world.add_shape(pygame.Rect(0, 40, 64, 8))
    world.set_tile(numpy.int64(3), numpy.uint8(1), "solid")
    body = world.spawn(
        pygame.Vector2(8, 20), numpy.float32(12), numpy.int32(14), mask=numpy.uint8(1), vx=numpy.int8(1)
    )
    body.move(numpy.float32(0.5), numpy.int64(99), slide=numpy.True_)
    assert pygame.Rect(body.rect) == (2, 26, 12, 14) and type(body.vx) is float


def test_bodies_are_ordinary_objects():
    class Hero(sf.Body):
        def __init__(self, world):
            super().__init__(world, 0, 0, 4, 4, vx=60, gravity_scale=0)

    world = sf.World()
    hero, plain = Hero(world), world.add(9, 9, 1, 1)
    plain.health = 3
    world.step()
    assert (hero.x, world.bodies[0], weakref.ref(plain)().health) == (1, hero, 3)
    assert list(inspect.signature(sf.Body.move).parameters) == ["self", "dx", "dy", "slide", "snap"]


@pytest.mark.parametrize("name", ["x", "y", "rect"])
def test_setting_a_place_says_what_to_call(name):
    body = sf.World().add(1, 2, 3, 4)
    with pytest.raises(AttributeError, match="teleport"):
        setattr(body, name, 5)
    assert body.rect == (1, 2, 3, 4)


def test_a_direction_given_as_a_word_names_the_constants():
    with pytest.raises(ValueError, match=r"sf\.UP"):
        sf.World().add(0, 0, 8, 8, up="up")


def test_a_whole_number_can_be_of_any_type():
    numpy = pytest.importorskip("numpy")
    for kind in (int, float, numpy.float32, numpy.uint8):
        world = sf.World(sf.from_text(".#", tile_size=kind(8)))
        assert world.cells_at(kind(1), kind(0))[0].rect == (8, 0, 8, 8)
