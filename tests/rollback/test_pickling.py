import copy
import pickle
import threading
from pathlib import Path

import pytest
from support.busy_scene import make_world, play_tick, seen

import surefoot as sf

MAPS = Path(__file__).parents[3] / "shared" / "maps"


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


@pytest.fixture(params=[pickled, copy.deepcopy])
def clone(request):
    return request.param


class Arena(sf.World):
    def __init__(self, name):
        super().__init__(sf.from_text("..o.\n####"))
        self.name = name


class Actor(sf.Body):
    __slots__ = ("health",)


class Hero(sf.Platformer):
    def __init__(self, body, lives):
        super().__init__(body, run_speed=77)
        self.lives = lives


class Locked(sf.Body):
    """Leaves out what cannot be pickled, in the usual way."""

    def __getstate__(self):
        state = self.__dict__.copy()
        del state["lock"]
        return state

    def __setstate__(self, state):
        self.__dict__.update(state)
        self.lock = f"made again for width {self.width}"


class LockedMover(sf.Patrol):
    def __getstate__(self):
        state = super().__getstate__()
        del state["lock"]
        return state


class NotedHit(sf.Hit):
    pass


def test_a_copy_of_a_copy_stays_in_step(clone):
    world, twin = make_world(), make_world()
    for tick in range(200):
        if tick % 13 == 0:
            twin = clone(twin)
        assert seen(twin, play_tick(twin)) == seen(world, play_tick(world))
        assert twin.checksum() == world.checksum()


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_every_protocol_works(protocol):
    world = make_world()
    contacts = play_tick(world)
    twin, twin_contacts = pickle.loads(pickle.dumps((world, contacts), protocol))
    assert seen(twin, twin_contacts) == seen(world, contacts)


def test_a_copy_shares_nothing_that_changes(clone):
    world = make_world()
    before, twin = world.checksum(), clone(world)
    for _ in range(100):
        play_tick(twin)
    assert world.checksum() == before


def test_snapshots_go_with_their_world(clone):
    world, history = make_world(), []
    for tick in range(120):
        if tick % 30 == 0:
            history.append((world.snapshot(), world.checksum()))
        play_tick(world)
    twin_history, twin = clone((history, world))
    for (snapshot, _), (twin_snapshot, checksum) in zip(history, twin_history, strict=True):
        world.restore(snapshot)
        twin.restore(twin_snapshot)
        assert twin_snapshot.world is twin and twin.checksum() == checksum
        for _ in range(30):
            assert seen(twin, play_tick(twin)) == seen(world, play_tick(world))


def test_subclasses_attributes_and_cycles_survive(clone):
    world = Arena("pit")
    body = Actor(world, 0, 0, 8, 8)
    hero = Hero(body, lives=3)
    body.health, body.driver, body.data = 5, hero, {world.cells_at(2, 0)[0]}
    hero.sensors = sf.Sensors(body, {"coin": (36, 0)})
    world.hero, world.wall = hero, world.add_shape((50, 0, 4, 4))
    world.wall.builder = body
    for twin in clone(world), clone(body).world, clone(hero).body.world, clone(world.wall).builder.world:
        (actor,) = twin.bodies
        assert (type(twin), type(actor), type(actor.mover)) == (Arena, Actor, Hero)
        assert (twin.name, actor.health, twin.hero.lives, twin.hero.run_speed) == ("pit", 5, 3, 77)
        assert twin.hero is actor.driver is actor.mover and twin.shapes[0].builder is actor
        assert set(twin.hero.sensors.read()["coin"]) == actor.data == body.data
        twin.remove(twin.wall)
        assert not twin.solid_at(52, 2)


def test_getstate_and_setstate_are_obeyed(clone):
    body = Locked(sf.World(), 1, 2, 3, 4)
    mover = LockedMover(body, speed=9)
    body.lock = mover.lock = threading.Lock()
    mover.name = "guard"
    twin = clone(body)
    assert (twin.rect, twin.lock) == ((1, 2, 3, 4), "made again for width 3.0")
    assert (twin.mover.speed, twin.mover.name, hasattr(twin.mover, "lock")) == (9, "guard", False)


def test_contacts_cells_shapes_and_hits_survive_alone(clone):
    world = Arena("pit")
    (contact,) = world.add(0, 0, 8, 8).move(0, 50)
    hit, shape = world.raycast((20, 0), (20, 50)), world.add_shape((50, 0, 4, 4), "hazard")
    for thing in contact, contact.target, hit, shape, world.snapshot():
        assert repr(clone(thing)) == repr(copy.copy(thing)) == repr(thing)
    assert clone(contact).target == contact.target and clone(hit).target in {hit.target}
    noted = NotedHit((0, 0), (0, 1), 2, None, "")
    noted.note = "mine"
    assert (clone(noted).note, clone(noted).distance) == ("mine", 2)


def test_a_new_object_has_a_dict():
    body = sf.World().add(0, 0, 8, 8)
    vars(body)["health"] = 3
    assert body.health == 3


def test_a_removed_body_survives(clone):
    world = sf.World()
    body = world.add(1, 2, 3, 4, data="mine")
    world.remove(body)
    twin = clone(body)
    assert (twin.rect, twin.data, twin.alive, twin.world.bodies) == ((1, 2, 3, 4), "mine", False, ())


def test_a_thousand_bodies_in_a_chain_do_not_overflow_the_stack(clone):
    world = sf.World(gravity=0)
    bodies = [world.add(6 * number, 0, 8, 8) for number in range(1000)]
    for body, further in zip(bodies, bodies[2:], strict=False):
        body.ignore = body.data = sf.Patrol(body).target = further
    assert len(world.step()) == 2 * 999
    assert clone(bodies[500]).world.checksum() == world.checksum()
    checksum, snapshot = world.checksum(), world.snapshot()
    for body in bodies:
        body.ignore = body.data = body.mover = None
        world.remove(body)
    twin = clone(snapshot)
    twin.world.restore(twin)
    assert twin.world.checksum() == checksum


def test_copying_during_a_tick_is_refused(clone):
    class Meddler(sf.Mover):
        def update(self, dt):
            clone(self.body.world)

    world = sf.World()
    Meddler(world.add(0, 0, 8, 8))
    with pytest.raises(RuntimeError, match="during a tick"):
        world.step()


@pytest.mark.parametrize("suffix", ["tmx", "ldtk"])
def test_real_levels_and_their_worlds_survive(clone, suffix):
    if not MAPS.is_dir():
        pytest.skip("the real maps are not beside the repository")
    for path in sorted(MAPS.rglob(f"*.{suffix}"), key=lambda path: path.stat().st_size)[-6:-2]:
        level = sf.load(path)
        world = sf.World(level)
        worlds = world, clone(world), sf.World(clone(level))
        for each in worlds:
            for number in range(8):
                each.add(level.rect[0] + level.rect[2] * number / 8, level.rect[1], 8, 8, vx=40)
        for _ in range(40):
            first, *others = (seen(each, each.step()) for each in worlds)
            assert others == [first, first]
