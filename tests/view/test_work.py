"""The work of a frame follows what is in view, and what has changed there. It is counted, never timed."""

import gc
import math
from functools import partial

import pygame
import pytest
from support.map_files import box, objects, opened, path, tiled_map
from support.work import lines_run

import surefoot as sf
from surefoot.view import Camera, LevelView, Overlay, Pen, StockScene
from surefoot.view.drawing.recent import Recent
from surefoot.view.level import cell_view, painter

SIZE = 160, 96
VIEWS = [LevelView, partial(LevelView, collisions=True), Overlay]


def work_of_scrolling(draw, between=lambda: None):
    surface, camera, total = pygame.Surface(SIZE), Camera(SIZE), 0
    draw(surface, camera)
    for frame in range(4):
        between()
        camera.look_at((80 + 9 * frame, 48))
        total += lines_run(lambda: draw(surface, camera))
    return total


def assert_alike(work, few, many):
    assert 0 < work(many) < 1.2 * work(few)


def far_places(count):
    return [(800 + number % 40 * 32, number // 40 * 32) for number in range(count)]


def level_with(symbol, count):
    rows = [["."] * 140 for _ in range(40)]
    for x, y in [(48, 48), *far_places(count)]:
        rows[y // 16][x // 16] = symbol
    rows[0][0] = "P"
    return sf.from_text(["".join(row) for row in rows])


@pytest.mark.parametrize("make", VIEWS)
@pytest.mark.parametrize("kind", ["polyline", "polygon"])
@pytest.mark.parametrize("from_level", [False, True])
@pytest.mark.parametrize("motion", ["none", "moved", "turned"])
def test_far_corners_cost_nothing(tmp_path, make, kind, from_level, motion):
    def work(count):
        points = [(8 * it, 50 + 20 * math.sin(it / 9)) for it in range(count)]
        points += [(8 * count, 200), (0, 200)] * (kind == "polygon")
        things = [box(0, 0, **{kind: path(*points)})] * from_level
        world = sf.World(opened(tmp_path, tiled_map(objects("ground", *things))))
        shape = world.shapes[0] if from_level else world.add_shape(points, closed=kind == "polygon")
        shape.move(0, motion == "moved")
        shape.turn(0.01 * (motion == "turned"), (0, 0))
        return work_of_scrolling(make(world).draw)

    assert_alike(work, 100, 700)


def shapes(count, _, moved=0):
    world = sf.World()
    for x, y in [(48, 48), *far_places(count)]:
        world.add_shape((x, y, 16, 16)).move(0, moved)
    return world


def moved_shapes_and_a_long_ladder(count, folder):
    world = shapes(count, folder, moved=1)
    world.add_shape((-500, 0, 16, 9000), "ladder")
    return world


def long_shapes(count, _):
    world = sf.World()
    for number in range(count):
        world.add_shape((-50_000, 48 + 500 * number, 100_000, 8))
    return world


def level_objects(count, folder):
    things = [box(x, y) for x, y in [(48, 48), *far_places(count)]]
    return sf.World(opened(folder, tiled_map(objects("coins", *things))))


def crates(count, _):
    return sf.World(level_with("B", count))


def lifts_with_parts(count, _):
    world = sf.World()
    for x, y in [(48, 48), *far_places(count)]:
        lift = sf.Shuttle(world.add(x, y, 16, 8), [(x, y), (x + 8, y + 8)], speed=30)
        world.add(x, y - 8, 4, 4).attach(lift.body)
    return world


def long_route(count, _):
    world = sf.World()
    sf.Shuttle(world.add(0, 40, 16, 8), [(40 * it, 40 + it % 2 * 9) for it in range(count)], speed=30)
    return world


def more_ground(count, _):
    return sf.World(sf.from_text(["#" * count] * count))


@pytest.mark.parametrize("make", VIEWS)
@pytest.mark.parametrize(
    "world_of",
    [
        shapes,
        partial(shapes, moved=1),
        moved_shapes_and_a_long_ladder,
        long_shapes,
        level_objects,
        crates,
        lifts_with_parts,
        long_route,
        more_ground,
    ],
)
def test_far_things_cost_nothing(tmp_path, make, world_of):
    assert_alike(lambda count: work_of_scrolling(make(world_of(count, tmp_path)).draw), 150, 750)


def test_far_enemies_cost_the_stock_scene_nothing():
    def work(count):
        scene = StockScene(level_with("E", count))
        return work_of_scrolling(lambda surface, camera: scene.draw(Pen(surface, camera)))

    assert_alike(work, 150, 750)


def test_shapes_that_have_left_the_view_cost_nothing():
    def work(count):
        world = sf.World()
        view = LevelView(world)
        for place in far_places(count):
            shape = world.add_shape((48, 48, 4, 4), "hazard")
            view.draw(pygame.Surface(SIZE))
            shape.move(*place)
        return work_of_scrolling(view.draw)

    assert_alike(work, 150, 750)


@pytest.mark.parametrize("tile", [None, "solid"])
def test_earlier_changes_cost_nothing(tile):
    def work(count):
        world, columns = sf.World(level_with("o", 750)), iter(range(9))
        for x, y in far_places(count):
            world.set_tile(x // 16, y // 16, tile)
        return work_of_scrolling(LevelView(world).draw, lambda: world.set_tile(next(columns), 2, "solid"))

    assert_alike(work, 150, 750)


@pytest.fixture
def worked_out(monkeypatch):
    """The places of the cells that are worked out."""
    places, original = [], cell_view.CellView._cell

    def counted(self, code, place, zoom):
        places.append(place)
        return original(self, code, place, zoom)

    monkeypatch.setattr(cell_view.CellView, "_cell", counted)
    return places


def test_a_change_redoes_only_the_cells_that_it_touches(worked_out):
    world = sf.World(sf.from_text(["oooooo", "######", "######", "######"]))
    view, saved = LevelView(world), world.snapshot()

    def redone():
        worked_out.clear()
        view.draw(pygame.Surface(SIZE))
        return set(worked_out)

    assert (len(redone()), redone()) == (24, set())
    world.remove(world.cells_at(4, 0)[0])
    assert redone() == {(4, 0)}
    world.set_tile(2, 2, None)
    cross = {(2, 1), (1, 2), (2, 2), (3, 2), (2, 3)}
    assert redone() == cross
    world.add_shape((8, 8, 8, 8))
    assert redone() == set()
    later = world.snapshot()
    world.restore(saved)
    world.restore(later)
    assert redone() == set()
    world.restore(saved)
    assert redone() == {(4, 0), *cross}


@pytest.mark.parametrize("tile", [None, "solid"])
def test_a_change_gathers_only_the_rows_that_it_touches(monkeypatch, tile):
    world = sf.World(sf.from_text(["#" * 10] * 6))
    view, rows, original = LevelView(world), [], cell_view.CellView._row
    view.draw(pygame.Surface(SIZE))
    monkeypatch.setattr(cell_view.CellView, "_row", lambda *given: rows.append(given) or original(*given))
    world.set_tile(4, 3, tile)
    view.draw(pygame.Surface(SIZE))
    assert len(rows) == 3


def test_scrolling_works_out_only_the_cells_that_come_into_view(worked_out):
    view, camera = LevelView(sf.from_text(["#" * 100] * 6)), Camera(SIZE)
    view.draw(pygame.Surface(SIZE), camera)
    for x in range(80, 1000, 7):
        worked_out.clear()
        camera.look_at((x, 48))
        view.draw(pygame.Surface(SIZE), camera)
        assert len(worked_out) <= 6


@pytest.mark.parametrize("as_shape", [False, True])
def test_endless_new_tiles_take_bounded_memory(monkeypatch, as_shape):
    monkeypatch.setattr(painter, "MOST_PIXELS", 20 * painter.OVERHEAD)
    world, surface = sf.World(sf.from_text(["..."])), pygame.Surface(SIZE)
    view = LevelView(world)

    def held_after(numbers):
        for number in numbers:
            tile = sf.Tile(solid=False, flow=(1, number))
            shape = world.add_shape((0, 0, 8, 8), tile) if as_shape else world.set_tile(1, 0, tile)
            view.draw(surface)
            if as_shape:
                shape.move(1, 0)
                view.draw(surface)
                world.remove(shape)
        return objects_held(view, world)

    assert held_after(range(50)) >= held_after(range(50, 200))


def objects_held(view, world):
    """How many it reaches, other than through its world or through code."""
    seen, waiting = {id(world)}, [view]
    while waiting:
        for it in gc.get_referents(waiting.pop()):
            is_ours = isinstance(it, (dict, list, set, tuple)) or type(it).__module__.startswith(
                "surefoot.view"
            )
            if is_ours and id(it) not in seen:
                seen.add(id(it))
                waiting.append(it)
    return len(seen)


def test_a_cache_drops_what_was_used_longest_ago():
    cache = Recent(4)
    cache.keep("a", 1, 2), cache.keep("b", 2, 2), cache.get("a"), cache.keep("c", 3)
    assert [cache.get(key) for key in "abc"] == [1, None, 3]
    assert cache.keep("d", 4, 100) == cache.get("d")
