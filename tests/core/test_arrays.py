"""`positions()` and `tag_grid()` say what `bodies` and `cells_at` do."""

import random

import pytest

import surefoot as sf

TAGS = ["hazard", "coin", "solid"]


def by_cells(world, column, row, columns, rows, tags):
    def rank(place):
        there = {cell.tag for cell in world.cells_at(*place)}
        return next((number for number, tag in enumerate(tags, 1) if tag in there), 0)

    return [[rank((column + across, row + down)) for across in range(columns)] for down in range(rows)]


def test_positions_follow_the_order_of_bodies_as_they_come_and_go():
    world = sf.World()
    bodies = [world.add(20 * number + 0.25, -number, 8, 8, vx=number) for number in range(9)]
    changes = [
        world.step,
        lambda: world.remove(bodies[0]),
        lambda: world.suspend(bodies[4]),
        world.step,
        lambda: world.resume(bodies[4]),
        lambda: world.add(1e6, 3, 1, 1),
    ]
    for change in changes:
        change()
        assert world.positions().tolist() == [[body.x, body.y] for body in world.bodies]


def test_numpy_takes_both_and_may_write_to_them_without_changing_the_world():
    numpy = pytest.importorskip("numpy")
    world = sf.World(sf.from_text(["..o", "#^#"]))
    body = world.add(2, 1, 12, 14)
    places, grid = numpy.asarray(world.positions()), numpy.asarray(world.tag_grid(0, 0, 3, 2, TAGS))
    assert (places.shape, places.dtype, grid.shape, grid.dtype) == ((1, 2), "float64", (2, 3), "uint8")
    places += 5
    assert (body.x, world.positions()[0, 0]) == (2, 2)
    world.remove(body)
    assert numpy.asarray(world.positions()).shape == (0, 2)


@pytest.mark.parametrize("edges", ["open", "solid", "wrap"])
def test_a_tag_grid_agrees_with_cells_at_inside_the_level_and_out(edges):
    dice = random.Random(edges)
    world = sf.World(sf.from_text(["".join(dice.choices("..#o^=", k=9)) for _ in range(7)]), edges=edges)
    tall = sf.Tile(tag="coin", shape=((0, -1), (1, -1), (1, 1), (0, 1)))
    for _ in range(12):
        world.set_tile(dice.randrange(9), dice.randrange(7), dice.choice([None, "hazard", "solid", tall]))
        assert world.tag_grid(-3, -2, 16, 12, TAGS).tolist() == by_cells(world, -3, -2, 16, 12, TAGS)


def test_a_tag_grid_leaves_out_shapes_and_bodies_and_needs_no_level():
    world = sf.World()
    world.add_shape((0, 0, 32, 32), "hazard")
    world.add(0, 0, 16, 16, tag="coin")
    assert world.tag_grid(0, 0, 2, 1, TAGS).tolist() == [[0, 0]]


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((0, 0, 0, 1, TAGS), ValueError, "columns must be 1 or more"),
        ((0, 0, 1, 1.5, TAGS), TypeError, "rows must be a whole number"),
        ((0, 0, 10**6, 10**6, TAGS), ValueError, "a part at a time"),
        ((0, 0, 1, 1, "solid"), TypeError, "strings in order"),
        ((0, 0, 1, 1, {"solid", "coin"}), TypeError, "strings in order"),
        ((0, 0, 1, 1, [3]), TypeError, "strings in order"),
        ((0, 0, 1, 1, map(str, range(256))), ValueError, "255 tags"),
    ],
)
def test_a_tag_grid_refuses_what_it_cannot_give(arguments, error, message):
    with pytest.raises(error, match=message):
        sf.World(sf.from_text(["#"])).tag_grid(*arguments)
