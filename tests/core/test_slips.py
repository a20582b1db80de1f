"""An ordinary slip never crashes, jams or cross-wires a world."""

import gc
import math
import pickle
import sys
import weakref

import pytest

import surefoot as sf


def things():
    world = sf.World(sf.from_text(["....", "####"]))
    yield world
    yield world.add_shape((0, 0, 4, 4))
    yield world.cells_at(0, 1)[0]
    yield world.snapshot()
    yield world.add(20, 8, 8, 8).touching()[0]
    yield world.bodies[0]
    for kind in (sf.Mover, sf.Platformer, sf.Patrol, sf.SurfaceRunner):
        yield kind(world.add(20, 0, 8, 8))
    yield sf.GridWalker(world.add(20, 0, 8, 8), steps_per_second=1)
    yield sf.Projectile(world.add(20, 0, 8, 8), velocity=(1, 1))
    yield sf.Shuttle(world.add(90, 0, 8, 8), [(90, 0)], speed=1)


@pytest.mark.parametrize("thing", list(things()), ids=lambda thing: type(thing).__name__)
def test_no_property_can_be_deleted(thing):
    names = [
        name for name in dir(type(thing)) if name[0] != "_" and hasattr(getattr(type(thing), name), "__set__")
    ]
    assert names
    for name in names:
        with pytest.raises(AttributeError):
            delattr(thing, name)


@pytest.mark.parametrize("restitution", [1.5, 1e200])
@pytest.mark.parametrize("edges", ["solid", "wrap"])
@pytest.mark.parametrize("is_projectile", [False, True])
def test_a_bumper_never_gives_a_speed_that_cannot_be_stepped(restitution, edges, is_projectile):
    world = sf.World(sf.from_text(["\\..#", "....", "..#.", "#../"]), edges=edges)
    ball = world.add(20, 8, 8, 8, restitution=restitution, vx=50, vy=30)
    if is_projectile:
        sf.Projectile(ball, velocity=(50, 30))
    for _ in range(300):
        world.step()
    assert 1000 < math.hypot(ball.vx, ball.vy) < 1e10


@pytest.mark.parametrize("parents_go_first", [True, False])
def test_fragments_that_each_ignore_their_parent_can_be_pickled(parents_go_first):
    world = sf.World()
    chain = [None]
    for _ in range(1500):
        chain.append(world.add(0, 0, 2, 2, ignore=chain[-1], senses=0))
    for body in chain[1:-1] if parents_go_first else chain[-2:0:-1]:
        world.remove(body)
    twin = pickle.loads(pickle.dumps(world))
    assert twin.checksum() == world.checksum()
    assert twin.bodies[0].ignore.id == chain[-2].id


def test_a_chain_of_removed_fragments_is_freed():
    world = sf.World()
    parent = world.add(0, 0, 2, 2)
    first = weakref.ref(parent)
    for _ in range(5):
        child = world.add(0, 0, 2, 2, ignore=parent)
        world.remove(parent)
        world.step()
        assert parent.ignore is not None or parent is first()
        parent = child
    gc.collect()
    assert first() is None


def test_a_mover_that_is_given_another_body_drives_that_one_alone():
    hall, cellar = sf.World(), sf.World()
    old, new = hall.add(0, 0, 12, 14), cellar.add(0, 0, 12, 14)
    hero = sf.Platformer(old)
    before = hall.snapshot()
    hero.body = new
    hero.control(x=1)
    hall.step()
    assert (old.mover, new.mover, old.vx, new.vx) == (None, hero, 0, 0)
    cellar.step()
    assert new.vx > 0
    hall.restore(before)
    assert (old.mover, new.mover, hero.body) == (hero, None, old)
    with pytest.raises(TypeError, match="drives a Body"):
        hero.body = hero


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
    sys.settrace(trace)
    try:
        change()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(earlier)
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
