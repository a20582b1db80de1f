"""A view that has lived through changes draws what a new one does."""

import math
import random

import pygame
import pytest
from support.map_files import box, ldtk_layer, ldtk_level, objects, opened, path, tiled_map, tiles

import surefoot as sf
from surefoot.model import rects
from surefoot.view import Camera, LevelView, Overlay
from surefoot.view.drawing import areas, batch
from surefoot.view.drawing.contour import Contour
from surefoot.view.drawing.place_index import PlaceIndex
from surefoot.view.level import look
from surefoot.view.tools import ties

SIZE = 120, 90
WIND = sf.Tile(solid=False, flow=(9, 0))
SCENERY = sf.Tile(solid=False)
TILES = [None, None, "solid", "solid", "water", "coin", "ice", WIND, sf.Tile(shape=((0, 1), (1, 0), (1, 1)))]


def drawn(view, camera):
    surface = pygame.Surface(camera.size, 0, 32)
    view.draw(surface, camera)
    return pygame.image.tobytes(surface, "RGB")


def rows_of(dice, symbols):
    return ["".join(dice.choices(symbols, k=20)) for _ in range(10)]


def save_art(folder):
    sheet = pygame.Surface((64, 16), pygame.SRCALPHA)
    for index, color in enumerate(("red", "green", (0, 0, 255, 128), "white")):
        sheet.fill(color, (16 * index, 0, 16, 16 - index))
    pygame.image.save(sheet, folder / "set.png")


def text(dice, _):
    return sf.from_text(rows_of(dice, "......####/\\~~oo=B"))


def tiled_with_no_art(dice, folder):
    layers = [
        tiles("ground", *rows_of(dice, "..12")),
        tiles("walls", *rows_of(dice, "...3"), offsetx=32, offsety=-16),
        tiles("solid", *rows_of(dice, "...4"), offsetx=5),
        tiles("coins", *rows_of(dice, ".....2"), parallaxx=0.5),
        objects("ground", *(box(dice.randrange(300), dice.randrange(150), gid=1) for _ in range(12))),
        objects("walls", box(40, 40, polyline=path((0, 0), (60, 20), (90, 0))), parallaxx=0.2),
    ]
    return opened(folder, tiled_map(*layers))


def tiled(dice, folder):
    save_art(folder)
    return tiled_with_no_art(dice, folder)


def ldtk(dice, folder):
    """One layer has auto-tiles, and the other has cells of another size."""
    save_art(folder)
    coarse, fine = [dice.randrange(2) for _ in range(200)], [dice.randrange(4) == 0 for _ in range(800)]
    art = [{"px": [it % 20 * 16, it // 20 * 16], "src": [16, 0]} for it in range(200) if coarse[it]]
    walls = {"__cWid": 20, "__cHei": 10, "autoLayerTiles": art, "__tilesetRelPath": "set.png"}
    layers = [
        ldtk_layer("Walls", "IntGrid", intGridCsv=coarse, **walls),
        ldtk_layer("Ground", "IntGrid", intGridCsv=[*map(int, fine)], __gridSize=8, __cWid=40, __cHei=20),
    ]
    return opened(folder, {"levels": [ldtk_level("one", *layers, pxWid=320, pxHei=160)]})


def change(world, dice, snapshots, removed):
    x, y, kind = dice.uniform(0, 300), dice.uniform(0, 140), dice.randrange(9)
    if kind < 2:
        world.set_tile(int(x // 16), int(y // 16), dice.choice(TILES))
    elif kind < 4:
        for target in world.query(x, y, 20, 20):
            if not isinstance(target, sf.Body):
                world.remove(target)
                removed.append(target)
    elif kind == 4 and removed:
        world.put_back(removed.pop(dice.randrange(len(removed))))
    elif kind == 5:
        world.add_shape((x, y, 24, 10), dice.choice(["solid", "coin", "ladder", WIND, SCENERY]))
    elif kind == 6 and world.shapes:
        shape = dice.choice(world.shapes)
        shape.move(x / 2 - 75, y / 4 - 17) if dice.random() < 0.7 else shape.turn(20, shape.points[0])
    elif kind == 7:
        snapshots.append(world.snapshot())
    elif dice.random() < 0.4:
        world.restore(dice.choice(snapshots))
        removed.clear()


@pytest.mark.parametrize("collisions", [False, True])
@pytest.mark.parametrize(
    ("make", "edges"),
    [(text, "open"), (text, "wrap"), (tiled, "open"), (tiled_with_no_art, "open"), (ldtk, "open")],
)
def test_after_random_changes_it_draws_what_a_new_view_does(tmp_path, make, edges, collisions):
    dice = random.Random(f"{make.__name__} {edges} {collisions}")
    world = sf.World(make(dice, tmp_path), edges=edges)
    for body in world.bodies[3:]:
        world.remove(body)
    view, camera = LevelView(world, collisions=collisions), Camera(SIZE)
    snapshots, removed = [world.snapshot()], []
    for frame in range(40):
        for _ in range(dice.randrange(8)):
            change(world, dice, snapshots, removed)
        world.step()
        if dice.random() < 0.5:
            camera.look_at((dice.uniform(0, 320), dice.uniform(0, 160)))
        camera.zoom = 1 if frame < 25 else 1.3
        assert drawn(view, camera) == drawn(LevelView(world, collisions=collisions), camera), frame


@pytest.mark.parametrize("zoom", [0.4, 1, 1.3, 3])
def test_a_frame_is_part_of_a_larger_one(zoom):
    """So nothing that reaches into view from outside it is missed."""
    dice = random.Random(1)
    world = sf.World(sf.from_text(rows_of(dice, "......##/\\~oGk")))
    world.add_shape((100, 60, 6, 6), "goal").move(30, 0)
    view, whole = LevelView(world), pygame.Surface((1000, 500), 0, 32)
    view.draw(whole, Camera((1000, 500), zoom=zoom), sky=False)
    for _ in range(60):
        area = pygame.Rect(dice.randrange(int(300 * zoom)), dice.randrange(int(140 * zoom)), 40, 30)
        camera, part = Camera(area.size, zoom=zoom), pygame.Surface(area.size, 0, 32)
        camera.look_at((area.centerx / zoom, area.centery / zoom))
        view.draw(part, camera, sky=False)
        assert pygame.image.tobytes(part, "RGB") == pygame.image.tobytes(whole.subsurface(area), "RGB")


@pytest.mark.parametrize("collisions", [False, True])
@pytest.mark.parametrize("tile", ["solid", WIND])
@pytest.mark.parametrize("closed", [False, True])
def test_leaving_out_far_corners_changes_nothing(monkeypatch, closed, tile, collisions):
    world = sf.World()
    points = [(8 * it, 20 * math.sin(it / 3)) for it in range(100)] + [(792, 70), (0, 70)] * closed
    shape, camera = world.add_shape(points[::-1], tile, closed=closed), Camera(SIZE)
    for degrees in (0, 0, 7, 5):
        shape.turn(degrees, (400, 0))
        for corner in (0, 50, 99):
            camera.look_at(shape.points[corner])
            in_part = drawn(LevelView(world, collisions=collisions), camera)
            with monkeypatch.context() as patch:
                patch.setattr(look, "MOST_CORNERS", 1000)
                assert in_part == drawn(LevelView(world, collisions=collisions), camera)
        shape.move(3.5, 2)


@pytest.mark.parametrize("tile", ["solid", "water", "ladder"])
def test_a_large_shape_that_has_moved_is_drawn_from_far_inside_it(tile):
    ring = [(5000 + 900 * math.cos(it / 16), 900 * math.sin(it / 16)) for it in range(100)]
    moved, made, camera = sf.World(), sf.World(), Camera(SIZE)
    view, ring = LevelView(moved, collisions=True), [(round(x), round(y)) for x, y in ring]
    empty = drawn(view, camera)
    moved.add_shape(ring, tile).move(-5000, 0)
    made.add_shape([(x - 5000, y) for x, y in ring], tile)
    assert drawn(view, camera) == drawn(LevelView(made, collisions=True), camera) != empty


def test_it_draws_the_same_without_fblits(tmp_path, monkeypatch):
    level, camera = tiled(random.Random(1), tmp_path), Camera(SIZE)
    usual = drawn(LevelView(level), camera)
    monkeypatch.setattr(batch, "HAS_FBLITS", False)
    assert drawn(LevelView(level), camera) == usual


def test_a_contour_knows_its_bounds_at_any_angle():
    dice = random.Random(1)
    for count in (2, 3, 5, 40, 40, 200):
        points = [(dice.randrange(20), dice.randrange(20)) for _ in range(count)]
        contour = Contour(points)
        for degrees in range(-360, 361, 15):
            few, every = (
                rects.bounds(areas.rotated(point, (0, 0), degrees) for point in some)
                for some in (contour.extremes(degrees), points)
            )
            assert few == pytest.approx(every)


def test_the_index_finds_just_what_overlaps():
    dice, index, slots = random.Random(1), PlaceIndex(), {}

    def any_rect():
        return dice.uniform(-3000, 3000), dice.uniform(-3000, 3000), *(5 ** dice.uniform(0, 5) for _ in "xy")

    for _ in range(600):
        rect, area = any_rect(), any_rect()
        slots[rect] = index.add(rect, rect)
        if dice.random() < 0.3:
            index.remove(slots.pop(dice.choice(list(slots))))
        assert index.within(area) == [it for it in slots if rects.overlap(it, area)]


@pytest.mark.parametrize("options", [{}, {"layer": 0, "mask": 0}, {"solid": True}, {"layer": 4}])
def test_the_overlay_finds_any_body_that_comes_into_view(options):
    world, camera = sf.World(gravity=0), Camera(SIZE)
    for number in range(40):
        world.add(20 * number, 3000, 8, 8, **options)
    body, overlay = world.add(-2000, 40, 8, 8, **options), Overlay(world)
    empty, far = drawn(overlay, camera), world.snapshot()
    body.vx = 1200
    for _ in range(102):
        world.step()
    arrived, near = drawn(overlay, camera), world.snapshot()
    world.restore(far)
    assert drawn(overlay, camera) == empty != arrived
    world.restore(near)
    assert drawn(overlay, camera) == arrived
    body.teleport(5000, 0)
    assert drawn(overlay, camera) == empty


def test_the_overlay_keeps_up_with_routes_whose_bodies_are_far():
    world, camera = sf.World(), Camera(SIZE)
    bodies = [world.add(5000 + 20 * number, 0, 8, 8) for number in range(3 * ties.ROUND)]
    overlay = Overlay(world)
    empty = drawn(overlay, camera)
    sf.Shuttle(bodies[7], [(5000, 40), (-5000, 40)], speed=1)
    assert [drawn(overlay, camera) for _ in range(5)][-1] == drawn(Overlay(world), camera) != empty
    world.remove(bodies[7])
    assert drawn(overlay, camera) == empty
    sf.Shuttle(world.add(5000, 40, 8, 8), [(5000, 40), (-5000, 40)], speed=1)
    assert drawn(overlay, camera) != empty
