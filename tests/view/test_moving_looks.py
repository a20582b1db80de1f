import pygame
import pytest
from support.map_files import box, ldtk_layer, ldtk_level, objects, opened, props, tiled_map, tiles

import surefoot as sf
from surefoot.view import Camera, LevelView, Overlay
from surefoot.view.tools import overlay, ties

BLACK, RED, GREEN = (0, 0, 0), (255, 0, 0), (0, 255, 0)


def drawn(view, backdrop=BLACK, zoom=1):
    surface = pygame.Surface((96, 64), 0, 32)
    surface.fill(backdrop)
    camera = Camera((96, 64), zoom=zoom)
    camera.look_at((48 / zoom, 32 / zoom))
    view.draw(surface, camera, **({"sky": False} if isinstance(view, LevelView) else {}))
    return surface


def at(surface, *point):
    return tuple(surface.get_at(point))[:3]


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


@pytest.fixture
def folder(tmp_path):
    """It holds a tile whose left half is red, and whose right half is green."""
    tile = pygame.Surface((16, 16))
    tile.fill(RED)
    tile.fill(GREEN, (8, 0, 8, 16))
    pygame.image.save(tile, str(tmp_path / "set.png"))
    return tmp_path


@pytest.mark.parametrize("zoom", [1, 1.3])
def test_water_is_see_through_and_has_one_surface_and_no_seams(zoom):
    view = LevelView(sf.from_text(["~~~~", "~~~~", "~~~~"]))
    image = drawn(view, zoom=zoom)
    assert at(image, 8, 8) not in (BLACK, at(drawn(view, RED, zoom), 8, 8), at(image, 8, 0))
    assert len({at(image, x, y) for x in range(2, 60) for y in range(4, 44)}) == 1


def test_a_users_tile_tagged_water_looks_like_any_trigger():
    levels = (
        sf.from_text("~", roles={"~": sf.Tile(solid=False, tag=tag)}) for tag in ("water", "crate", "mist")
    )
    assert len({pixels(drawn(LevelView(level))) for level in levels}) == 1


@pytest.mark.parametrize("make", [LevelView, Overlay])
def test_a_zone_shows_which_way_it_flows(make):
    zones = [sf.Tile(solid=False, drag=1, flow=flow) for flow in ((0, 0), (5, 0), (-5, 0), (0, 5))]
    images = [drawn(make(sf.World(sf.from_text("w", roles={"w": zone}))), zoom=3) for zone in zones]
    assert len(set(map(pixels, images))) == 4 and at(images[0], 24, 24) != BLACK


def crate_in_ldtk(folder):
    art = {"__tilesetRelPath": "set.png", "autoLayerTiles": [{"px": [0, 0], "src": [0, 0], "f": 0, "t": 0}]}
    layer = ldtk_layer("Walls", "IntGrid", intGridCsv=[1, 0, 0, 0, 0, 0, 0, 0], **art)
    return opened(folder, {"levels": [ldtk_level("one", layer)]}, roles={1: "crate"})


@pytest.mark.parametrize(
    ("read", "has_art"),
    [
        (lambda _: sf.from_text("B..."), False),
        (lambda _: sf.from_text("S...", roles={"S": "moving_hazard"}), False),
        (lambda folder: opened(folder, tiled_map(tiles("ground", "1...")), roles={1: "crate"}), True),
        (
            lambda folder: opened(folder, tiled_map(objects("a", box(0, 16, gid=1))), roles={"a": "crate"}),
            True,
        ),
        (
            lambda folder: opened(
                folder, tiled_map(objects("a", box(0, 16, gid=1))), roles={"a": "moving_hazard"}
            ),
            True,
        ),
        (crate_in_ldtk, True),
    ],
)
def test_a_look_goes_with_its_body_and_leaves_nothing_behind(folder, read, has_art):
    world = sf.World(read(folder))
    view, (body,) = LevelView(world), world.bodies
    before = drawn(view).subsurface(0, 0, 16, 16)
    assert pixels(before) == pixels(drawn(LevelView(world.level)).subsurface(0, 0, 16, 16))
    assert at(before, 4, 8) != BLACK and (at(before, 4, 8) == RED) == has_art
    body.teleport(feet=(48, 16))
    assert pixels(drawn(view).subsurface(40, 0, 16, 16)) == pixels(before)
    assert not any(pixels(drawn(view).subsurface(0, 0, 16, 16)))
    world.suspend(body)
    assert not any(pixels(drawn(view)))
    world.resume(body)
    assert pixels(drawn(view).subsurface(40, 0, 16, 16)) == pixels(before)


@pytest.mark.parametrize("collisions", [False, True])
@pytest.mark.parametrize("from_level", [False, True])
def test_a_shape_is_drawn_where_it_is_now_and_after_a_restore(tmp_path, from_level, collisions):
    world = sf.World(opened(tmp_path, tiled_map(objects("ground", *[box(500, 8, 32, 8)] * from_level))))
    shape = world.shapes[0] if from_level else world.add_shape((500, 8, 32, 8))
    view, out_of_view = LevelView(world, collisions=collisions), world.snapshot()
    shape.move(-492, 0)
    level, saved = drawn(view), world.snapshot()
    assert at(level, 36, 12) != BLACK
    shape.turn(90, (8, 16))
    shape.move(20, 0)
    assert (at(drawn(view), 32, 44) != BLACK, at(drawn(view), 12, 12)) == (True, BLACK)
    assert pixels(drawn(view)) == pixels(drawn(LevelView(world, collisions=collisions)))
    world.restore(saved)
    assert pixels(drawn(view)) == pixels(level)
    world.restore(out_of_view)
    assert not any(pixels(drawn(view)))


def test_a_picture_turns_with_its_shape_and_no_images_pile_up(folder):
    file = tiled_map(tiles("ground", "....1"), objects("walls", box(16, 32, gid=1)))
    world = sf.World(opened(folder, file))
    view, (shape,) = LevelView(world), world.shapes
    drawn(view)
    kept = len(view._kit.pictures._scaled)
    for _ in range(9):
        shape.turn(10, (32, 32))
        image = drawn(view)
    assert (at(image, 40, 20), at(image, 40, 28), at(image, 20, 24)) == (RED, GREEN, BLACK)
    assert len(view._kit.pictures._scaled) == kept


def test_what_is_put_back_has_its_art_again(folder):
    world = sf.World(opened(folder, tiled_map(tiles("ground", "1"), objects("walls", box(32, 16, gid=1)))))
    view, targets = LevelView(world), [*world.cells_at(0, 0), *world.shapes]
    targets[1].move(16, 0)
    before = drawn(view)
    assert at(before, 4, 8) == at(before, 52, 8) == RED
    for target in targets:
        world.remove(target)
    assert not any(pixels(drawn(view)))
    for target in targets:
        world.put_back(target)
    assert pixels(drawn(view)) == pixels(before)


@pytest.mark.parametrize(("wall", "color"), [(".", overlay.ROUTE), ("#", overlay.NO_ROUTE)])
def test_the_overlay_shows_the_route_of_a_chaser_and_changes_nothing(wall, color):
    world = sf.World(sf.from_text([f".....{wall}", f".....{wall}", f"..^..{wall}", "######"]), edges="solid")
    sf.Chaser(world.spawn((8, 48), 12, 14), target=(90, 48))
    world.step()
    before = world.checksum()
    image = drawn(Overlay(world))
    over_the_spike = [y for y in range(64) if image.get_at((40, y)) == pygame.Color(color)]
    assert over_the_spike and max(over_the_spike) < 40 and world.checksum() == before


def test_the_overlay_shows_routes_attachments_and_crates(tmp_path):
    things = [box(0, y, name=name, properties=props(dx=64)) for y, name in ((0, "lift"), (20, "saw"))]
    world = sf.World(opened(tmp_path, tiled_map(objects("things", *things)), roles={"saw": "moving_hazard"}))
    crate = sf.Crate(world.add(0, 44, 16, 16)).body
    world.add(60, 50, 4, 4).attach(crate)
    image = drawn(Overlay(world))
    colors = ties.LIFT_PATH, ties.OTHER_PATH, ties.ATTACHMENT, overlay.SOLID
    assert [image.get_at(point) for point in ((40, 8), (40, 28), (40, 52), (3, 47))] == list(
        map(pygame.Color, colors)
    )
