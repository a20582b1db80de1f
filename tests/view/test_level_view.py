import json

import pygame
import pytest

import surefoot as sf
from surefoot.view import Camera, LevelView, Overlay, Pen
from surefoot.view.drawing.colors import COLLISION_COLORS

BACKDROP = (1, 2, 3)
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


def drawn(view, size=(64, 32), camera=None):
    surface = pygame.Surface(camera.size if camera else size, 0, 32)
    surface.fill(BACKDROP)
    view.draw(surface, camera, sky=False)
    return surface


def at(surface, x, y):
    return tuple(surface.get_at((x, y)))[:3]


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def tiled(folder, *layers, image=True, **extra):
    """A 4x2 Tiled map with one 16 px tile, whose quarters are red, green (top), blue and white."""
    if image:
        tile = pygame.Surface((16, 16))
        for color, corner in ((RED, (0, 0)), (GREEN, (8, 0)), (BLUE, (0, 8)), (WHITE, (8, 8))):
            tile.fill(color, (*corner, 8, 8))
        pygame.image.save(tile, str(folder / "tile.png"))
    size = {"tilewidth": 16, "tileheight": 16}
    tileset = {"firstgid": 1, "name": "t", "image": "tile.png", "imagewidth": 16, "imageheight": 16}
    tileset |= {"columns": 1, "tilecount": 1, **size}
    document = {"orientation": "orthogonal", "width": 4, "height": 2, "tilesets": [tileset], "layers": layers}
    (folder / "map.json").write_text(json.dumps(document | size | extra))
    return sf.load(folder / "map.json")


def cells(name, *gids, **extra):
    data = [*gids, *[0] * (8 - len(gids))]
    return {"type": "tilelayer", "name": name, "width": 4, "height": 2, "data": data, **extra}


def objects(name, *things):
    return {"type": "objectgroup", "name": name, "objects": things}


@pytest.mark.parametrize(
    ("flags", "top_left", "top_right"),
    [(0, RED, GREEN), (8, GREEN, RED), (4, BLUE, WHITE), (2, RED, BLUE), (8 | 2, BLUE, RED)],
)
def test_tiles_are_flipped_as_tiled_flips_them(tmp_path, flags, top_left, top_right):
    image = drawn(LevelView(tiled(tmp_path, cells("ground", 1 | flags << 28))))
    assert (at(image, 4, 4), at(image, 12, 4)) == (top_left, top_right)


def test_a_tile_object_turns_about_its_bottom_left(tmp_path):
    thing = {"gid": 1, "x": 16, "y": 0, "width": 32, "height": 32, "rotation": 90}
    image = drawn(LevelView(tiled(tmp_path, objects("art", thing))))
    assert [at(image, *point) for point in ((8, 8), (24, 8), (40, 8), (40, 24))] == [
        BACKDROP,
        BLUE,
        RED,
        GREEN,
    ]


def test_a_sprite_far_larger_than_the_screen_is_drawn_in_part(tmp_path):
    thing = {"gid": 1, "x": 0, "y": 160_000, "width": 160_000, "height": 160_000}
    camera = Camera((64, 32))
    camera.look_at((120_000, 30_000))
    assert at(drawn(LevelView(tiled(tmp_path, objects("art", thing))), camera=camera), 30, 20) == GREEN


def test_opacity_and_parallax(tmp_path):
    level = tiled(tmp_path, cells("art", 1, opacity=0.5, parallaxx=0))
    camera = Camera((64, 32))
    camera.look_at((5000, 16))
    assert at(drawn(LevelView(level), camera=camera), 36, 4) == pytest.approx((128, 1, 1), abs=2)
    assert at(drawn(LevelView(level, parallax=False), camera=camera), 36, 4) == BACKDROP


@pytest.mark.parametrize("content", [None, b"not an image"])
def test_ground_whose_image_cannot_be_opened_is_drawn_flat(tmp_path, content):
    if content:
        (tmp_path / "tile.png").write_bytes(content)
    view = LevelView(tiled(tmp_path, cells("ground", 1), image=False), colors={"grass": GREEN})
    assert at(drawn(view), 8, 1) == pytest.approx(GREEN, abs=4)
    assert view.missing_images == [str(tmp_path / "tile.png")]


def test_collision_under_art_is_not_painted_over_it_but_a_coin_is(tmp_path):
    box = {"y": 0, "width": 16, "height": 16}
    walls, coins = objects("collision", {"x": 0, **box}, {"x": 48, **box}), objects("coins", {"x": 16, **box})
    image = drawn(LevelView(tiled(tmp_path, cells("art", 1, 1), walls, coins)))
    assert at(image, 4, 4) == RED
    assert at(image, 22, 6) != RED
    assert at(image, 56, 8) != BACKDROP


@pytest.mark.parametrize("has_art", [True, False])
def test_a_hidden_collision_layer_shows_only_if_the_art_is_missing(tmp_path, has_art):
    level = tiled(tmp_path, cells("art", 1), cells("collision", 0, 0, 1, visible=False), image=has_art)
    assert (at(drawn(LevelView(level)), 40, 8) == BACKDROP) == has_art
    assert at(drawn(LevelView(level, collisions=True)), 40, 8) != BACKDROP


def test_every_role_has_a_look_of_its_own():
    symbols = "#/=H^oGPE_<>TkD"
    looks = {pixels(drawn(LevelView(sf.from_text(symbol)))) for symbol in symbols}
    assert len(looks | {pixels(drawn(LevelView(sf.from_text("."))))}) == len(symbols) + 1


def test_collisions_show_the_true_shape():
    image = drawn(LevelView(sf.from_text("#/^"), collisions=True))
    assert at(image, 8, 8) == at(image, 28, 12) == pygame.Color(COLLISION_COLORS["solid"])[:3]
    assert at(image, 19, 3) == at(image, 40, 7) == BACKDROP
    assert at(image, 40, 8) == pygame.Color(COLLISION_COLORS["hazard"])[:3]


@pytest.mark.parametrize("zoom", [0.37, 1, 1.3, 2.71, 50])
def test_ground_has_no_seams_at_any_zoom(zoom):
    camera = Camera((90, 60), zoom=zoom)
    camera.look_at((320, 320))
    image = drawn(LevelView(sf.from_text(["#" * 40] * 40)), camera=camera)
    assert min(at(image, x, y)[0] for x in range(90) for y in range(60)) > 110


@pytest.mark.parametrize("collisions", [False, True])
def test_it_keeps_up_with_the_world_and_its_rollback(collisions):
    world = sf.World(sf.from_text(["o...", "####"]))
    view = LevelView(world, collisions=collisions)
    before, saved = pixels(drawn(view)), world.snapshot()
    world.remove(world.cells_at(0, 0)[0])
    world.remove(world.cells_at(3, 1)[0])
    world.set_tile(2, 0, "solid")
    assert pixels(drawn(view)) == pixels(
        drawn(LevelView(sf.from_text(["..#.", "###."]), collisions=collisions))
    )
    shape = world.add_shape((0, 0, 12, 12))
    assert at(drawn(view), 6, 8) != BACKDROP
    world.remove(shape)
    assert at(drawn(view), 6, 8) == BACKDROP
    world.restore(saved)
    assert pixels(drawn(view)) == before


def test_a_coin_goes_and_the_art_behind_it_stays(tmp_path):
    thing = {"gid": 1, "x": 32, "y": 16, "width": 16, "height": 16}
    world = sf.World(tiled(tmp_path, cells("decor", 1), cells("coins", 1 | 8 << 28), objects("coins", thing)))
    view = LevelView(world)
    assert (at(drawn(view), 4, 4), at(drawn(view), 36, 4)) == (GREEN, RED)
    for coin in world.query(0, 0, 64, 32):
        world.remove(coin)
    assert (at(drawn(view), 4, 4), at(drawn(view), 36, 4)) == (RED, BACKDROP)


def test_a_cell_of_an_offset_layer_goes_when_removed(tmp_path):
    world = sf.World(tiled(tmp_path, cells("coins", 1, 1, offsetx=10)))
    view = LevelView(world)
    world.remove(world.query(12, 2, 1, 1)[0])
    assert (at(drawn(view), 14, 4), at(drawn(view), 30, 4)) == (BACKDROP, RED)


def test_a_platform_is_drawn_where_its_body_is():
    world = sf.World(sf.from_text(["M...", "...."], roles={"M": "platform"}))
    view = LevelView(world)
    world.bodies[0].teleport(32, 16)
    assert at(drawn(view), 8, 8) == BACKDROP != at(drawn(view), 40, 24)


def test_markers_are_left_to_the_game():
    level = sf.from_text("PE")
    assert at(drawn(LevelView(level)), 8, 12) != BACKDROP
    assert set(pixels(drawn(LevelView(sf.World(level))))) == set(BACKDROP)


def test_a_wrapped_level_repeats():
    image = drawn(LevelView(sf.World(sf.from_text("#."), edges=("wrap", "open"))))
    assert at(image, 40, 8) == at(image, 8, 8) != BACKDROP == at(image, 8, 24)


def test_bad_arguments_say_what_is_wanted():
    with pytest.raises(TypeError, match=r"sf\.load"):
        LevelView("cave.tmx")
    with pytest.raises(ValueError, match="grass"):
        LevelView(sf.from_text("#"), colors={"lawn": "green"})


def test_the_pen_draws_shapes_that_reach_far_off_the_screen():
    surface = pygame.Surface((40, 40))
    pen = Pen(surface, Camera((40, 40), zoom=200))
    pen.rect(BLUE, (-1.6e7, -1.6e7, 3.2e7, 3.2e7))
    pen.polygon(RED, [(-1.6e7, -1.6e7), (1.6e7, 1.6e7), (-1.6e7, 1.6e7)])
    assert (at(surface, 5, 30), at(surface, 30, 5)) == (RED, BLUE)


def test_the_overlay_shows_a_box_a_normal_and_sensors():
    world = sf.World(sf.from_text(["....", "....", "####"]))
    body = world.add(16, 2, 30, 30)
    sensors = sf.Sensors(body, {"in": (-20, 24), "out": (24, 0)})
    surface = pygame.Surface((256, 192))
    Overlay(world).draw(surface, Camera((256, 192), zoom=4), sensors=[sensors])
    assert at(surface, 64, 40) == (61, 255, 139)
    assert (255, 240, 77) in [at(surface, x, 112) for x in range(256)]
    assert (at(surface, 44, 164), at(surface, 220, 68)) == ((255, 45, 209), WHITE)


def test_a_shape_far_larger_than_the_screen_is_in_its_place():
    world = sf.World()
    world.add_shape((-5000, 20, 5030, 5000))
    image = drawn(LevelView(world, collisions=True))
    assert at(image, 30, 25) == at(image, 10, 19) == BACKDROP
    assert BACKDROP not in (at(image, 29, 25), at(image, 10, 20))


@pytest.mark.parametrize("height", [40, 4000])
@pytest.mark.parametrize("alpha", [0, 128])
def test_a_see_through_colour_blends_at_any_size(height, alpha):
    world = sf.World()
    world.add_shape((8, 8, 20, height), sf.Tile(solid=False, tag="zone"))
    surface = pygame.Surface((40, 60), 0, 32)
    surface.fill("white")
    LevelView(world, colors={"trigger": (0, 0, 0, alpha)}).draw(surface, sky=False)
    darkest = min(surface.get_at((x, 20)).r for x in range(40))
    assert darkest == 255 if alpha == 0 else 120 < darkest < 255
