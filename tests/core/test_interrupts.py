"""Ctrl-C can come at any moment of a change to a world."""

import gc
import sys

import pytest

import surefoot as sf


def lift_scene():
    world = sf.World(sf.from_text([".o......", "........", "..../#..", "########"]), edges="solid")
    world.add_shape((100, 20, 8, 8))
    sf.Shuttle(world.add(8, 36, 32, 4), [(8, 36), (60, 10)], speed=240)
    sf.Crate(world.add(12, 28, 8, 8))
    sf.Platformer(world.add(12, 16, 8, 12)).control(x=1)
    sf.Patrol(world.add(70, 24, 8, 8))
    sf.Projectile(world.add(50, 0, 2, 2), velocity=(400, 0), lifetime=0.01)
    return world


CHANGES = {
    "step": lambda world, before: world.step(),
    "move": lambda world, before: world.bodies[0].move(30, -9),
    "forecast": lambda world, before: world.bodies[0].forecast(30, -9),
    "ledge_ahead": lambda world, before: world.bodies[1].ledge_ahead(1),
    "teleport": lambda world, before: world.bodies[1].teleport(70, 24),
    "solid": lambda world, before: setattr(world.bodies[2], "solid", True),
    "add": lambda world, before: world.add(10, 14, 20, 8, solid=True),
    "add_shape": lambda world, before: world.add_shape((10, 14, 20, 8)),
    "set_tile": lambda world, before: world.set_tile(0, 1, "solid"),
    "remove": lambda world, before: (world.remove(world.shapes[0]), world.remove(world.bodies[0])),
    "push": lambda world, before: world.bodies[1].mover.push(40, 0),
    "attach": lambda world, before: (world.bodies[2].attach(world.bodies[1]), world.bodies[2].detach()),
    "shape.move": lambda world, before: world.shapes[0].move(-30, 2),
    "shape.turn": lambda world, before: world.shapes[0].turn(-9, (100, 200)),
    "suspend": lambda world, before: (world.suspend(deck := world.bodies[0]), world.resume(deck)),
    "put_back": lambda world, before: (world.remove(it := world.shapes[0]), world.put_back(it)),
    "adopt": lambda world, before: world.adopt(sf.World().add(0, 0, 8, 8, solid=True), (20, 30)),
    "restore": lambda world, before: world.restore(before),
}


def is_interrupted(change, calls):
    """Press Ctrl-C on entering a function, which is where Python delivers it."""
    left = iter(range(calls, -1, -1))

    def trace(*_):
        if not next(left):
            raise KeyboardInterrupt

    earlier = sys.gettrace()
    gc.disable()  # Hypothesis leaves a callback on the collector, in which the Ctrl-C would be swallowed
    sys.settrace(trace)
    try:
        change()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(earlier)
        gc.enable()
    return False


@pytest.mark.parametrize("name", CHANGES)
def test_ctrl_c_at_any_moment_leaves_a_sound_world(name):
    calls = 0
    while True:
        world = lift_scene()
        before, checksum = world.snapshot(), world.checksum()
        if not is_interrupted(lambda: CHANGES[name](world, before), calls):  # noqa: B023
            break
        for _ in range(2):
            for body in world.bodies:
                assert body in world.query(*body.rect) and min(body.width, body.height) >= 2
                blockers = [
                    it for it in world.query(*body.rect, ignore=body) if getattr(it, "tile", it).solid
                ]
                assert not blockers or body.embedded or not body.mask
            world.step()
        world.restore(before)
        assert world.checksum() == checksum and len(world.query(100, 20, 8, 8)) == 1
        calls += 1 + calls // 25
    assert calls or sf.COMPILED
