"""`play --watch` reads a level again when its files are saved."""

import os

import pygame
import pytest
from support.world_files import tiled_room, tiled_world, write

import surefoot as sf
from surefoot.formats.loading import load_with
from surefoot.view.play import watching
from surefoot.view.play.stage import Stage

SIZE = (320, 180)


class Saves:
    """A watched world, with a clock that is ours."""

    def __init__(self, folder, monkeypatch):
        monkeypatch.setattr(watching, "LOOK_SECONDS", 0)
        path = tiled_world(folder, a=(0, 0, ".... .P.. ####"), b=(64, 0, ".... .... ####"))
        self.file, self.count = folder / "b.tmj", 0
        self.watcher = watching.Watcher(lambda reading: load_with(reading, path, {}), {})
        self.scene = self.watcher.new_scene()
        self.scene.focus.teleport(feet=(88, 32))

    def look(self):
        for _ in range(3):
            self.scene = self.scene._scene_to_take_over() or self.scene

    def save(self, content):
        write(self.file, content)
        self.count += 1
        os.utime(self.file, (self.count, self.count))
        self.look()


@pytest.fixture
def saves(tmp_path, monkeypatch):
    return Saves(tmp_path, monkeypatch)


def test_a_saved_room_is_reloaded_and_the_hero_stays(saves):
    first = saves.scene
    saves.look()
    assert saves.scene is first
    saves.save(tiled_room(".... ...# ####"))
    assert saves.scene.world.solid_at(120, 24) and saves.scene.focus.feet == (88, 32)
    assert saves.watcher.new_scene().world.solid_at(120, 24)  # as after a restart


def test_a_broken_or_missing_file_is_shown_and_the_old_level_goes_on(saves):
    first, frames = saves.scene, []
    for spoil in (lambda: None, lambda: saves.save('{"type": "map", "lay'), saves.file.unlink):
        spoil()
        saves.look()
        frames.append(pygame.Surface(SIZE))
        Stage(saves.scene, SIZE).draw(frames[-1])
    assert saves.scene is first and "b.tmj" in first._warning_over_game()
    assert len({pygame.image.tobytes(frame, "RGB") for frame in frames}) == 3
    saves.save(tiled_room(".... .... ####"))
    assert saves.scene is not first and not saves.scene._warning_over_game()


def test_a_hero_that_is_built_over_is_moved_out(saves):
    saves.save(tiled_room("#### #### ####"))
    assert not saves.scene.focus.embedded and not saves.scene.world.solid_at(*saves.scene.focus.center)


def test_a_reload_keeps_the_stage_that_was_reached(saves):
    write(saves.file.with_name("a.tmj"), tiled_room(".... .PG. ####"))
    saves.save(tiled_room(".... P..G ####"))
    saves.scene.focus.teleport(feet=(40, 32))
    saves.scene.tick(sf.Input())
    saves.save(tiled_room(".... .P.G ####"))
    saves.scene.focus.teleport(feet=(72, 400))
    saves.scene.tick(sf.Input())
    assert saves.scene.focus.feet == (88, 32)
