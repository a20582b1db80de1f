"""Bodies remember the clear way ahead, and who is near. A world with those caches off must go the same, to the bit.

`tests/properties/mutants.py` shows whether these tests notice the loss of a line that invalidates a cache.
"""

import inspect
from pathlib import Path

import pytest
from support.random_play import described, history, observed, without_caches

import surefoot as sf
from surefoot.core.stepping.fetching import CROWD

ROOM = [
    "........................",
    "........................",
    "........................",
    "........................",
    "........................",
    "............../.........",
    "========......#.........",
    "........................",
    "........../.............",
    "........./#.............",
    "########################",
]
# Each is in a lane, and repeats its tick, when the action comes.
STEADY = {
    "on a floor": lambda world: world.add(20, 146, 12, 14, vx=60),
    "on a one-way floor": lambda world: world.add(20, 82, 12, 14, vx=60),
    "on a slope": lambda world: world.add(110, 146, 12, 14, vx=60),
    "falling": lambda world: world.add(300, 4, 12, 14, vy=60, max_fall=60),
    "floating": lambda world: world.add(20, 40, 12, 14, vx=60, gravity_scale=0),
    "unfeeling": lambda world: (
        world.add_shape((80, 150, 8, 8), "coin") and world.add(20, 146, 12, 14, vx=60, senses=0)
    ),
    "at rest": lambda world: world.add(20, 146, 12, 14),
}
WARM_UP = 30  # ticks

SETTINGS = {
    "vx": [-60, 200, 0],
    "vy": [-200, 100],
    "gravity_scale": [-1, 0, 1, 1e-4],
    "max_fall": [0, 400],
    "restitution": [0.5, 3],
    "up": [sf.DOWN, sf.LEFT, None],
    "max_slope": [10],
    "step_height": [20],
    "tag": ["other"],
    "data": [1],
    "solid": [True],
    "one_way": [True],
    "layer": [2],
    "mask": [0, 2],
    "senses": [0, sf.ALL],
    "ignore": [None],
    "mover": [None],
    "draw_offset": [(3, 4)],
}


def ahead(body, by=20):
    return (body.x, body.y + by) if body.vy else (body.x + by, body.y)


def cell_at(x, y):
    return int(x // 16), int(y // 16)


def restore_to_elsewhere(world, body):
    """Its lane and its list of those near are then of a place where it no longer is."""
    world.add(*ahead(body, 16), 4, 4, gravity_scale=0)
    here = world.snapshot()
    speed = body.vx, body.vy
    body.teleport(200, 146)
    body.vx, body.vy = speed
    world.advance(0.25), world.advance(0.25)
    world.restore(here)


def press_with_a_solid(world, body):
    world.add(body.x, body.y - 20, 40, 8, solid=True, gravity_scale=0).move(0, 30)


def lay_then(world, body, tile, by):
    """A shape far below, which has been there for long enough to be forgotten."""
    x, y = ahead(body, by)
    shape = world.add_shape((x, y + 990, 12, 12), tile)
    shape.move(0, 10)
    for _ in range(2):
        world.step()
    return shape


def bring_shape(world, body, tile, by):
    shape = lay_then(world, body, tile, by)
    return (
        shape.move(400, 0),
        shape.move(0, -1000),
        shape.move(-400, 0),
        [body.move(*stride) and 0 for stride in [(1, 1)] * 40],
    )


def put_back_ahead(world, body):
    shape = world.add_shape((*ahead(body), 8, 8))
    world.remove(shape)
    for _ in range(3):
        world.step()
    world.put_back(shape)


ACTIONS = {
    **{
        f"Body.{name}": [lambda world, body, name=name, it=it: setattr(body, name, it) for it in values]
        for name, values in SETTINGS.items()
    },
    "Body.move": [
        lambda world, body: described(body.move(3, 0)),
        lambda world, body: described(body.move(0, -30)),
        lambda world, body: described(body.move(70, 0, slide=False)),
        press_with_a_solid,
    ],
    "Body.forecast": [lambda world, body: body.forecast(90, 9)],
    "Body.teleport": [lambda world, body: body.teleport(290, 20)],
    "Body.resize": [lambda world, body: body.resize(70, 14), lambda world, body: body.resize(2, 50)],
    "Body.drop_through": [lambda world, body: body.drop_through()],
    "Body.ledge_ahead": [lambda world, body: body.ledge_ahead(-1)],
    "Body.touching": [lambda world, body: described(body.touching())],
    "World.gravity": [lambda world, body, it=it: setattr(world, "gravity", it) for it in (-900, 0)],
    "World.add": [
        lambda world, body: world.add(*ahead(body), 8, 8, gravity_scale=0).id,
        lambda world, body: world.add(*ahead(body, 14), 8, 8, solid=True, gravity_scale=0).id,
        lambda world, body: world.add(*ahead(body, 50), 8, 8, solid=True, gravity_scale=0).id,
        lambda world, body: [world.add(*ahead(body, 16 + n), 2, 2, gravity_scale=0).id for n in range(12)],
    ],
    "World.spawn": [lambda world, body: world.spawn(body.feet, 8, 8, solid=True).id],
    "World.add_shape": [
        lambda world, body, role=role: world.add_shape((*ahead(body), 8, 8), role).rect
        for role in ("solid", "coin")
    ],
    "World.set_tile": [
        lambda world, body: world.set_tile(*cell_at(*ahead(body, 34)), "solid"),
        lambda world, body: world.set_tile(*cell_at(body.x + 20, body.y + 15), "spring"),
    ],
    "World.remove": [
        lambda world, body: world.remove(body),
        lambda world, body: [world.remove(it) for it in world.query(body.x, body.y + 14, 60, 1)],
    ],
    "World.restore": [restore_to_elsewhere],
    "Body.inside": [lambda world, body: body.inside("coin")],
    "Body.attach": [
        lambda world, body: body.attach(world.bodies[-1]),
        lambda world, body: world.add(*ahead(body), 8, 8, solid=True).attach(body),
        lambda world, body: world.add(*ahead(body), 8, 8).attach(body),
    ],
    "Body.detach": [lambda world, body: (body.attach(world.bodies[-1]), world.step() and 0, body.detach())],
    "World.suspend": [lambda world, body: world.suspend(body)],
    "World.resume": [
        lambda world, body: (
            world.suspend(body),
            world.add(*ahead(body), 8, 8, solid=True).id,
            world.resume(body),
        )
    ],
    "World.adopt": [
        lambda world, body: sf.World().adopt(body, (0, 0)),
        lambda world, body: world.adopt(sf.World().add(0, 0, 8, 30, solid=True, up=None), ahead(body, 30)),
    ],
    "World.put_back": [put_back_ahead],
    "Shape.move": [
        lambda world, body, tile=tile, by=by: bring_shape(world, body, tile, by)
        for tile in ("solid", "coin", sf.Tile(solid=False, gravity_scale=-1))
        for by in (16, 45)
    ],
    "Shape.turn": [
        lambda world, body: lay_then(world, body, "solid", 20).turn(180, (body.x + 10, body.y + 500))
    ],
    "World.snapshot": [lambda world, body: world.snapshot().tick],
    "World.step": [lambda world, body: described(world.step())],
    "World.advance": [lambda world, body: described(world.advance(0.04))],
    "World.checksum": [lambda world, body: world.checksum()],
    "World.cells_at": [lambda world, body: repr(world.cells_at(3, 10))],
    "World.positions": [lambda world, body: world.positions().tolist()],
    "World.tag_grid": [lambda world, body: world.tag_grid(0, 0, 24, 11, ["solid"]).tolist()],
    "World.solid_at": [lambda world, body: world.solid_at(*body.feet)],
    "World.query": [lambda world, body: repr(world.query(*body.rect))],
    "World.raycast": [lambda world, body: repr(world.raycast((0, 0), body.center, triggers=True))],
    "World.boxcast": [lambda world, body: repr(world.boxcast(body.rect, 90, 90, ignore=body))],
}


def after(action, start, prepare):
    world = sf.World(sf.from_text(ROOM))
    prepare(world)
    body = start(world)
    world.add(370, 146, 12, 14)  # someone to sense, and be sensed by
    for _ in range(WARM_UP):
        world.step()
    assert body._box.is_steady == world._space.caching
    seen = [action(world, body)]
    for _ in range(50):
        seen += [observed(world), described(world.step())]
    return [*seen, world.checksum()]


@pytest.mark.parametrize("name", ACTIONS)
def test_whatever_is_done_to_a_steady_body_goes_the_same_without_caches(name):
    for number, action in enumerate(ACTIONS[name]):
        for place, start in STEADY.items():
            cached, afresh = after(action, start, lambda world: None), after(action, start, without_caches)
            assert cached == afresh, f"action {number}, {place}"


def can_change(cls, name):
    """A setter, or a method. Compiled, properties do not say if they have setters, so it reads the source."""
    source = (
        Path(inspect.getfile(sf)).with_name("api").joinpath(f"{cls.__name__.lower()}.py").read_text("utf-8")
    )
    refusing = f'raise _read_only("{name}")' in source
    is_method = callable(getattr(cls, name))
    return is_method or (f"@{name}.setter" in source and not refusing)


def test_every_public_setter_and_method_is_among_the_actions():
    names = [
        (cls, name) for cls in (sf.Body, sf.World, sf.Shape) for name in dir(cls) if not name.startswith("_")
    ]
    assert {f"{cls.__name__}.{name}" for cls, name in names if can_change(cls, name)} == set(ACTIONS)


def test_a_walker_that_starts_up_a_gentle_slope_hits_it_on_the_same_tick_however_long_it_has_walked():
    roles = {"g": sf.Tile(tag="ramp", shape=((0, 1), (1, 0.75), (1, 1)))}
    world = sf.World(sf.from_text(["....g", "#####"], roles=roles))
    world.add(52 - 20 - 2 / 65536, 2, 12, 14, vx=60)
    for _ in range(19):
        world.step()
    before = world.snapshot()
    remembered = [described(world.step()) for _ in range(2)]
    world.restore(before)
    assert remembered == [described(world.step()) for _ in range(2)]
    assert any(remembered)


@pytest.mark.parametrize("seed", range(24))
def test_random_worlds_go_the_same_without_caches(seed):
    for cached, afresh in zip(history(seed), history(seed, without_caches), strict=True):
        assert cached == afresh


@pytest.mark.parametrize("seed", range(100, 106))
def test_random_worlds_go_the_same_when_restored_every_tick(seed):
    restored = history(seed, each_tick=lambda world: world.restore(world.snapshot()))
    for cached, afresh in zip(history(seed), restored, strict=True):
        assert cached == afresh


def test_a_crowd_whose_movers_add_and_remove_bodies_goes_the_same_without_caches():
    class Breeder(sf.Mover):
        def update(self, dt):
            world = self.body.world
            world.remove(world.bodies[-2])
            sf.Patrol(world.add(self.body.x, 20, 6, 6))

    def played(prepare):
        world = sf.World(sf.from_text(["." * 400] * 3 + ["#" * 400]))
        prepare(world)
        for number in range(CROWD + 20):
            (sf.Patrol if number % 70 else Breeder)(world.add(14 * number, 34, 12, 14))
        return [described(world.step()) for _ in range(12)], world.checksum()

    assert played(lambda world: None) == played(without_caches)
