import enum
import logging
import random
from array import array
from collections import Counter, OrderedDict, defaultdict, deque
from dataclasses import dataclass, field
from types import SimpleNamespace

import pytest
from support.busy_scene import make_world, play_tick

import surefoot as sf


class Mood(enum.Enum):
    CALM = 1
    CROSS = 2


@dataclass
class Brain:
    mood: Mood = Mood.CALM
    plans: list = field(default_factory=list)


@dataclass(slots=True)
class Timer:
    left: float = 1.0


def holding(thing, kind=sf.Mover):
    world = sf.World()
    mover = kind(world.add(0, 0, 8, 8))
    mover.thing = thing
    return world, mover


def assert_rolls_back(thing, change, read=repr):
    world, mover = holding(thing)
    before, checksum, snapshot = read(thing), world.checksum(), world.snapshot()
    for _ in range(2):
        change(thing)
        assert read(thing) != before and world.checksum() != checksum
        world.restore(snapshot)
        assert mover.thing is thing
        assert (read(thing), world.checksum()) == (before, checksum)


@pytest.mark.parametrize(
    ("thing", "change"),
    [
        ([1, [2]], lambda it: it[1].append(3)),
        ((1, [2]), lambda it: it[1].clear()),
        ({"a": {"b": 1}}, lambda it: it["a"].update(b=2)),
        ({1, 2}, lambda it: it.add(3)),
        (deque([1, 2], maxlen=2), lambda it: it.append(3)),
        (defaultdict(list), lambda it: it["new"]),
        (Counter("aab"), lambda it: it.update("b")),
        (OrderedDict(a=1, b=2), lambda it: it.pop("a")),
        (bytearray(b"ab"), lambda it: it.append(1)),
        (array("d", [1.5]), lambda it: it.append(1)),
        (SimpleNamespace(a=1), lambda it: setattr(it, "b", 2)),
        (Brain(), lambda it: it.plans.append("flee")),
        (Brain(), lambda it: setattr(it, "mood", Mood.CROSS)),
        (Timer(), lambda it: setattr(it, "left", 0.5)),
    ],
)
def test_what_a_mover_holds_is_rolled_back_in_place(thing, change):
    assert_rolls_back(thing, change)


def test_random_numbers_repeat():
    assert_rolls_back(random.Random(1), random.Random.random, random.Random.getstate)


def test_pygame_vectors_and_rects_are_rolled_back():
    pygame = pytest.importorskip("pygame")
    assert_rolls_back(pygame.Vector2(1, 2), lambda it: it.scale_to_length(9))
    assert_rolls_back(pygame.Rect(1, 2, 3, 4), lambda it: it.move_ip(1, 1))
    assert_rolls_back(pygame.Color(1, 2, 3), lambda it: it.update(4, 5, 6))


def test_numpy_arrays_and_generators_are_rolled_back():
    numpy = pytest.importorskip("numpy")
    assert_rolls_back(numpy.zeros((2, 2)), lambda it: it.fill(3))
    assert_rolls_back(numpy.random.default_rng(1), lambda it: it.random(), lambda it: it.bit_generator.state)


def test_cycles_and_long_chains_are_no_trouble():
    first = last = Brain()
    for _ in range(3000):
        last.plans.append(Brain())
        last = last.plans[0]
    last.plans.append(first)
    assert_rolls_back(first, lambda it: last.plans.append(1), lambda it: len(last.plans))


@pytest.mark.parametrize("kind", [sf.Mover, sf.Patrol, sf.Platformer])
def test_attributes_come_and_go(kind):
    world, mover = holding(1, kind)
    snapshot = world.snapshot()
    del mover.thing
    mover.later, mover.manual = 2, True
    world.restore(snapshot)
    assert mover.thing == 1 and not hasattr(mover, "later") and not mover.manual


def test_subclasses_with_slots_and_class_defaults_are_rolled_back():
    class Dasher(sf.Platformer):
        __slots__ = ("dashes", "unset")
        manual = False

    world = sf.World()
    hero = Dasher(world.add(0, 0, 8, 8), run_speed=50)
    hero.dashes = [1]
    snapshot = world.snapshot()
    hero.dashes.append(2)
    hero.unset, hero.run_speed, hero.manual = 1, 99.0, True
    world.restore(snapshot)
    assert (hero.dashes, hero.run_speed, hero.manual) == ([1], 50, False)
    assert not hasattr(hero, "unset")


def test_a_mover_that_another_keeps_in_reserve_is_rolled_back():
    world = sf.World()
    body = world.add(0, 0, 8, 8)
    reserve = sf.Patrol(body, speed=10)
    sf.Mover(body).reserve = reserve
    snapshot = world.snapshot()
    reserve.speed = -20
    world.restore(snapshot)
    assert (reserve.speed, reserve.facing) == (10, 1)


def test_the_game_and_other_shared_things_are_only_referred_to():
    pygame = pytest.importorskip("pygame")

    class Actor(pygame.sprite.Sprite):
        frame = 0

    world, mover = holding(None)
    game = SimpleNamespace(world=world, frames=0)
    other, actor, logger = world.add(20, 0, 8, 8), Actor(), logging.Logger("game")
    things = [game, other, actor, logger, world, pygame.Surface((1, 1)), len, (n for n in [1])]
    mover.thing = list(things)
    checksum, snapshot = world.checksum(), world.snapshot()
    game.frames = other.health = actor.frame = logger.level = 7
    assert world.checksum() == checksum
    mover.thing.clear()
    world.restore(snapshot)
    assert mover.thing == things
    assert game.frames == other.health == actor.frame == logger.level == 7


def test_stock_movers_hold_only_values_that_cannot_change():
    # Their compiled fields are saved without looking inside.
    def is_frozen(value):
        if isinstance(value, tuple):
            return all(map(is_frozen, value))
        return value is None or isinstance(value, (int, float, str, sf.Body, sf.Shape))

    world, kinds = make_world(), set()
    for _ in range(60):
        play_tick(world)
        for mover in [b.mover for b in world.bodies if type(b.mover).__name__ in sf.__all__]:
            kinds.add(type(mover))
            names = {*getattr(mover, "__mypyc_attrs__", ()), *vars(mover)} - {"__dict__"}
            assert [name for name in names if not is_frozen(getattr(mover, name))] == []
    assert len(kinds) == 7
