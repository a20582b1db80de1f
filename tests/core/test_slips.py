"""An ordinary slip never crashes, jams or cross-wires a world."""

import gc
import math
import pickle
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
