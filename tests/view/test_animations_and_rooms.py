import pygame
import pytest
from support.map_files import (
    box,
    ldtk_layer,
    ldtk_level,
    objects,
    opened,
    path,
    tiled_map,
    tiles,
    tileset,
    write,
)

import surefoot as sf
from surefoot.view import Camera, LevelView
from surefoot.view.level.layer_view import LayerView

BLACK, RED, GREEN, BLUE, WHITE = (0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


@pytest.fixture
def folder(tmp_path):
    """With a sheet of four plain tiles."""
    sheet = pygame.Surface((64, 16))
    for index, color in enumerate((RED, GREEN, BLUE, WHITE)):
        sheet.fill(color, (16 * index, 0, 16, 16))
    pygame.image.save(sheet, tmp_path / "set.png")
    return tmp_path


def drawn(view, camera=None, sky=False):
    surface = pygame.Surface(camera.size if camera else (128, 32), 0, 32)
    view.draw(surface, camera, sky=sky)
    return surface


def colors(view, *points, **options):
    surface = drawn(view, **options)
    return [tuple(surface.get_at(point))[:3] for point in points]


def frames(*pairs):
    return {"animation": [{"tileid": gid - 1, "duration": duration} for gid, duration in pairs]}


def test_cells_and_objects_are_animated_by_the_worlds_tick(folder):
    layers = tiles("ground", "14"), objects("coins", box(32, 16, gid=1))
    level = opened(folder, tiled_map(*layers, by_gid={1: frames((2, 100), (3, 50))}))
    world = sf.World(level)
    view, start, seen = LevelView(world), world.snapshot(), []
    for _ in range(10):
        cell, still, thing = colors(view, (8, 8), (24, 8), (40, 8))
        assert (still, thing) == (WHITE, cell)
        seen.append(cell)
        world.step()
    assert seen == [GREEN] * 6 + [BLUE] * 3 + [GREEN]
    for _ in range(6):
        world.step()
    assert colors(view, (8, 8)) == [BLUE]
    world.restore(start)
    assert colors(view, (8, 8)) == colors(LevelView(level), (8, 8)) == [GREEN]


def test_an_animation_stops_at_a_frame_of_no_duration(folder):
    world = sf.World(
        opened(folder, tiled_map(tiles("ground", "1"), by_gid={1: frames((2, 10), (3, 0), (4, 10))}))
    )
    view = LevelView(world)
    for _ in range(5):
        world.step()
        assert colors(view, (8, 8)) == [BLUE]


def test_each_frame_is_fitted_to_the_tile_and_a_missing_one_is_listed(folder):
    part = {"image": "set.png", "x": 0, "y": 0, "height": 16}
    by_gid = {
        1: part | {"width": 16} | frames((2, 10), (1, 10), (3, 100)),
        2: part | {"width": 32},
        3: {"image": "no.png"},
    }
    file = tiled_map(
        tiles("ground", "1"), tilesets=[tileset(by_gid, image=None, fillmode="preserve-aspect-fit")]
    )
    world = sf.World(opened(folder, file))
    view = LevelView(world)
    assert view.missing_images == [str(folder / "no.png")]
    for expected in ([BLACK, GREEN], [RED, RED], [BLACK, GREEN]):
        assert colors(view, (12, 1), (12, 8)) == expected
        world.step()


@pytest.mark.parametrize("offset", [0, 16, 5])
@pytest.mark.parametrize("replaced", [False, True])
def test_a_cell_that_is_put_back_has_its_art(folder, offset, replaced):
    world = sf.World(
        opened(folder, tiled_map(tiles("ground", "12", offsetx=offset), tiles("walls", "..", "33")))
    )
    view, (cell,), points = LevelView(world), world.cells_at(0, 0), [(offset + 8, 8), (offset + 24, 8)]
    assert colors(view, *points) == [RED, GREEN]
    world.set_tile(0, 0, None) if replaced else world.remove(cell)
    assert colors(view, *points) == [BLACK, GREEN]
    world.put_back(cell)
    assert colors(view, *points) == [RED, GREEN]


def test_auto_tiles_go_and_come_back_with_their_cell_in_any_room(folder):
    art = [{"px": [0, 0], "src": [16, 0]}]
    layer = ldtk_layer(
        "Walls", "IntGrid", intGridCsv=[1] + [0] * 7, autoLayerTiles=art, __tilesetRelPath="set.png"
    )
    rooms = [ldtk_level(name, layer, worldX=x) for name, x in (("A", 0), ("B", 64))]
    world = sf.World(opened(folder, {"levels": rooms}, rooms=True))
    view, (cell,) = LevelView(world), world.cells_at(4, 0)
    world.remove(cell)
    assert colors(view, (8, 8), (72, 8)) == [GREEN, BLACK]
    world.put_back(cell)
    assert colors(view, (8, 8), (72, 8)) == [GREEN, GREEN]


def world_of(folder, *maps, gap=0):
    """Each is 64 px wide and 32 tall."""
    for number, one in enumerate(maps):
        write(folder / f"{number}.tmj", one | {"width": 4, "height": 2})
    listed = [{"fileName": f"{number}.tmj", "x": number * (64 + gap), "y": 0} for number in range(len(maps))]
    return opened(folder, {"type": "world", "maps": listed}, "all.world")


def test_each_room_has_its_own_background(folder):
    level = world_of(
        folder, *(tiled_map(tiles("ground", "1"), backgroundcolor=it) for it in ("#0000ff", "#00ff00"))
    )
    assert colors(LevelView(level), (63, 20), (64, 20), sky=True) == [BLUE, GREEN]
    assert colors(LevelView(level), (63, 20), (64, 20)) == [BLACK, BLACK]


@pytest.mark.parametrize("zoom", [1, 1.5])
def test_repeats_and_parallax_stay_in_their_room(folder, zoom):
    repeated = {"type": "imagelayer", "name": "sky", "image": "set.png", "repeatx": True, "offsety": 16}
    level = world_of(
        folder, tiled_map(repeated, tiles("far", "2222", parallaxx=0.5)), tiled_map(tiles("ground", "1"))
    )
    camera = Camera((int(128 * zoom), int(32 * zoom)), zoom=zoom)
    edge, top, bottom = int(64 * zoom), 4, int(24 * zoom)
    points = (edge - 1, top), (edge + 30, top), (edge - 1, bottom), (edge, bottom)
    assert colors(LevelView(level), *points, camera=camera) == [GREEN, BLACK, WHITE, BLACK]


def test_a_frame_visits_only_the_layers_in_view(folder, monkeypatch):
    room = tiled_map(tiles("far", "2", parallaxx=0.5), tiles("ground", "1"))
    view, visited = LevelView(sf.World(world_of(folder, *[room] * 40, gap=100_003))), []
    monkeypatch.setattr(LayerView, "draw", lambda self, *_: visited.append(self.layer.name))
    drawn(view)
    assert visited == ["far", "ground"]


def test_a_platform_is_drawn_far_from_the_rest_of_its_layer(folder):
    world = sf.World(
        opened(
            folder,
            tiled_map(
                objects("moving platforms", box(0, 16, gid=2), box(8, 8, polyline=path((0, 0), (5000, 0))))
            ),
        )
    )
    world.bodies[0].teleport(4000, 0)
    camera = Camera((32, 32))
    camera.look_at(world.bodies[0].draw_center)
    assert colors(LevelView(world), (16, 16), camera=camera) == [GREEN]


@pytest.mark.parametrize(
    ("factors", "scaling", "center", "rect"),
    [
        ((0.5, 0.5), True, (160, 80), (96, 56, 8, 8)),
        ((0.5, 0.5), True, (120, 80), (116, 56, 8, 8)),
        ((0.5, 0), True, (160, 80), (96, 16, 8, 8)),
        ((0, 0.5), True, (160, 80), (32, 72, 16, 16)),
        ((-1, 0), True, (40, 80), (144, 64, 32, 32)),
        ((0.5, 0.5), False, (160, 80), (32, 32, 16, 16)),
        ((0.5, 0.5), False, (120, 80), (52, 32, 16, 16)),
    ],
)
def test_ldtks_parallax_scales_a_layer_or_centres_it(folder, factors, scaling, center, rect):
    definition = {
        "identifier": "Far",
        "parallaxFactorX": factors[0],
        "parallaxFactorY": factors[1],
        "parallaxScaling": scaling,
    }
    tile = {"px": [32, 32], "src": [0, 0]}
    layer = ldtk_layer("Far", "Tiles", gridTiles=[tile], __tilesetRelPath="set.png", __cWid=20, __cHei=10)
    level = opened(
        folder, {"defs": {"layers": [definition]}, "levels": [ldtk_level("A", layer, pxWid=320, pxHei=160)]}
    )
    screen, camera = pygame.Surface((320, 160), pygame.SRCALPHA), Camera((320, 160))
    camera.look_at(center)
    LevelView(level).draw(screen, camera, sky=False)
    assert screen.get_bounding_rect() == rect
