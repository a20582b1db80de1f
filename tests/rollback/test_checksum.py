import os
import subprocess
import sys

import pytest
from support import busy_scene

import surefoot as sf


def room():
    return sf.World(sf.from_text("..o.\n####"))


def test_the_busy_scene_has_its_recorded_checksum_in_a_fresh_process():
    environment = {**os.environ, "PYTHONHASHSEED": "random"}
    run = subprocess.run(
        [sys.executable, busy_scene.__file__], env=environment, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr


def test_the_busy_scene_is_busy():
    world = busy_scene.make_world()
    contacts = [contact for _ in range(busy_scene.TICKS) for contact in busy_scene.play_tick(world)]
    assert {"hit", "enter", "exit"} <= {contact.kind for contact in contacts}
    assert {"coin", "enemy", "one_way", "mist", "shot"} <= {contact.tag for contact in contacts}
    assert any(all(contact.normal) for contact in contacts)


@pytest.mark.parametrize(
    "change",
    [
        lambda world: world.step(),
        lambda world: world.bodies[0].move(1 / 65536, 0),
        lambda world: world.bodies[0].resize(8, 7),
        lambda world: world.bodies[0].mover.control(x=1),
        lambda world: world.remove(world.bodies[0]),
        lambda world: world.remove(world.cells_at(2, 0)[0]),
        lambda world: world.set_tile(0, 1, "ice"),
        lambda world: world.set_tile(0, 1, busy_scene.RAMP),
        lambda world: world.add_shape((50, 0, 4, 4)),
        lambda world: setattr(world, "gravity", 1),
    ],
)
def test_every_change_shows(change):
    world = room()
    sf.Platformer(world.add(0, 0, 8, 8))
    before = world.checksum()
    change(world)
    assert world.checksum() != before


def test_the_order_of_edits_does_not_show():
    edits = [(0, 0, "hazard"), (1, 0, "ice"), (3, 0, "ladder")]
    one, other = room(), room()
    other.set_tile(0, 1, None)
    other.set_tile(0, 1, "solid")
    for edit, reverse in zip(edits, reversed(edits), strict=True):
        one.set_tile(*edit)
        other.set_tile(*reverse)
    assert one.checksum() == other.checksum()


def test_drawing_and_data_do_not_show():
    world = room()
    body = world.add(0, 0, 8, 8)
    before = world.checksum()
    body.draw_offset, body.data = (3, 3), "mine"
    world.advance(0.001)
    assert world.checksum() == before


@pytest.mark.parametrize(
    ("one", "other"), [(1, 1.0), (0.0, -0.0), ({8, 0}, {0, 8}), ({"a": 1, "b": 2}, {"b": 2, "a": 1})]
)
def test_equal_values_count_alike(one, other):
    world = room()
    mover = sf.Mover(world.add(0, 0, 8, 8))
    mover.value = one
    before = world.checksum()
    mover.value = other
    assert world.checksum() == before
