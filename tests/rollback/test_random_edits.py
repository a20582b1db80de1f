"""Crowded worlds under random edits, where bodies are crushed, buried and wrapped."""

import pickle
import random

import pytest
from support.busy_scene import OVERHANG, RAMP, seen

import surefoot as sf

LEVEL = sf.from_text("..o...H.\n.==...H.\n....o.H.\n###.####")


def edit_and_step(world, seed):
    dice = random.Random(seed)
    x, y = dice.randrange(120), dice.randrange(56)
    body = dice.choice(world.bodies) if world.bodies else world.add(x, y, 8, 8)
    tile = dice.choice(["solid", "coin", "one_way", "spring", "conveyor_left", RAMP, OVERHANG])
    edits = [
        lambda: world.add(x, y, 10, 12, vx=x - 60, solid=x % 3 == 0),
        lambda: sf.Patrol(world.add(x, y, 8, 8, ignore=body)),
        lambda: sf.Shuttle(world.add(x, y, 20, 6, one_way=y % 2 == 0), [(x, y), (y, 40)], speed=90),
        lambda: world.remove(body),
        lambda: body.move(x - 60, y - 28),
        lambda: body.teleport(x, y),
        lambda: body.resize(4 + x % 30, 4 + y % 30),
        lambda: body.drop_through(),
        lambda: setattr(body, "solid", not body.solid),
        lambda: setattr(body, "senses", 0 if body.senses else sf.ALL),
        lambda: world.set_tile(x // 16, y // 16, tile),
        lambda: world.set_tile(x // 16, y // 16, None),
        lambda: world.add_shape((x, y, 5 + y, 9), tile),
        lambda: [world.remove(target) for target in world.query(x, y, 9, 9)],
    ]
    contacts = world.step()
    dice.choice(edits)()
    return seen(world, contacts), world.checksum()


@pytest.mark.parametrize("edges", ["open", "solid", "wrap"])
def test_restores_and_pickles_leave_no_trace(edges, seed=0):
    straight, other = sf.World(LEVEL, edges=edges), sf.World(LEVEL, edges=edges)
    for tick in range(120):
        snapshot = other.snapshot()
        for guess in range(tick % 3):
            edit_and_step(other, f"{seed} {tick} {guess}")
        if tick % 20 == 19:
            other, snapshot = pickle.loads(pickle.dumps((other, snapshot)))
        other.restore(snapshot)
        assert edit_and_step(other, f"{seed} {tick}") == edit_and_step(straight, f"{seed} {tick}")
