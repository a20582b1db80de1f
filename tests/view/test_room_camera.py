"""In a world of rooms, the camera keeps to one at a time."""

from itertools import pairwise

from support.world_files import tiled_world

import surefoot as sf
from surefoot import view
from surefoot.view.play.stage import Stage

SIZE = (320, 180)


def hall(first="."):
    return " ".join(["." * 40] * 18 + [first + "." * 39, "#" * 40])


def test_the_camera_keeps_to_the_heros_room_and_glides_to_the_next(tmp_path):
    level = sf.load(tiled_world(tmp_path, west=(0, 0, hall("P")), east=(640, 0, hall())))
    scene = view.StockScene(level)
    stage, rights = Stage(scene, SIZE), []
    while scene.focus.x < 800:
        stage.play(1 / 60, lambda: sf.Input(x=1))
        x, _, width, _ = stage.camera.rect
        rights.append(x + width)
        assert x + width <= 641 or scene.focus.center[0] >= 640
        assert x <= scene.focus.center[0] <= x + width + 8
    assert stage.camera.rect[0] >= 639 and "east" in scene.status
    assert all(0 <= b - a < 30 for a, b in pairwise(rights))


def test_the_camera_follows_a_hero_that_is_in_no_room(tmp_path):
    level = sf.load(tiled_world(tmp_path, top=(0, 0, hall("P")), bottom=(640, 3000, hall())))
    scene = view.StockScene(level)
    stage = Stage(scene, SIZE)
    scene.focus.teleport(700, 0)
    stage.run_ticks(200)
    _, y, _, height = stage.camera.rect
    assert y < scene.focus.y < y + height and y > 600
