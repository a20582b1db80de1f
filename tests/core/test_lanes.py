"""Bodies remember the clear way ahead, and who is near. That must never change a result, to the last bit."""

import random

import pytest

import surefoot as sf

ROLES = {
    "x": sf.Tile(tag="lava"),
    "a": sf.Tile(shape=((0, 1), (1, 0.5), (1, 1))),
    "b": sf.Tile(shape=((0, 0.5), (1, 0), (1, 1), (0, 1))),
    "h": sf.Tile(shape=((0, 0.9), (1, 0.9), (1, 1), (0, 1))),
    "w": sf.Tile(one_way=True, shape=((0, 0), (1, 1), (0, 1))),
    "l": sf.Tile(one_way=sf.LEFT),
}
CLUTTERED = ["." * 22 + "/\\/\\#=oabhwHl", "#######x=.>T"]
AIRY = ["." * 60 + "o#l", "." * 40 + "=", "." * 30 + "/\\ab", "#" * 8 + "x=..."]
HILLS = [
    r"..../\......./\.....",
    r".../##\...../##\....",
    r"../####\.../x###\ab.",
    r"####################",
]


def make_world(dice):
    if dice.random() < 0.2:
        rows = [*HILLS, *HILLS, *HILLS]
    else:
        palettes = dice.choice([CLUTTERED, AIRY])
        rows = ["".join(dice.choices(palettes[row % len(palettes)], k=20)) for row in range(12)]
    world = sf.World(sf.from_text(rows, roles=ROLES), edges=dice.choice(["solid", "wrap", "open"]))
    world.add_shape([(dice.randrange(320), dice.randrange(192)) for _ in range(3)], closed=False)
    sensing = dice.choice([0, 0.1, 1])
    for _ in range(14):
        size = dice.choice([4, 12, 16, 21.5]), dice.choice([4, 14, 16])
        body = world.add(dice.randrange(300), dice.randrange(170), *size, senses=dice.random() < sensing)
        body.up = dice.choice([sf.UP] * 6 + [sf.DOWN, sf.LEFT, sf.RIGHT, None])
        body.step_height, body.restitution = dice.choice([0, 3]), dice.choice([0, 0, 0, 0.7])
        body.vx, body.vy = dice.uniform(-200, 200), dice.uniform(-200, 200)
        if body.up is not None and dice.random() < 0.8:
            sf.Patrol(body, speed=dice.choice([0, 37, -60, 200]), turn_at_ledges=dice.random() < 0.4)
    for _ in range(dice.choice([0, 0, 3])):
        points = [(dice.randrange(300), dice.randrange(170)) for _ in range(2)]
        lift = world.add(*points[0], 24, 8, solid=True, one_way=dice.random() < 0.3, senses=0)
        if dice.random() < 0.7:
            sf.Shuttle(lift, points, speed=dice.choice([30, 300]), pause=0.2)
    return world


def meddle(world, dice):
    if dice.random() < 0.3:  # seldom, since it makes every body look afresh
        world.set_tile(dice.randrange(20), dice.randrange(12), dice.choice(["empty", "solid", "coin"]))
    dice.choice(world.bodies).drop_through()
    dice.choice(world.bodies).senses = dice.random() < 0.5
    dice.choice(world.bodies).teleport(dice.randrange(300), dice.randrange(170))
    dice.choice(world.bodies).gravity_scale = dice.choice([1, 0, -1, 1e-4])
    dice.choice(world.bodies).max_fall = dice.choice([0, 30, 400])
    dice.choice(world.bodies).restitution = dice.choice([0, 0.5, 1.05])
    dice.choice(world.bodies).step_height = dice.choice([0, 9])
    dice.choice(world.bodies).ignore = dice.choice([None, *world.bodies[:3]])
    dice.choice(world.bodies).layer = dice.choice([1, 2, 3])
    dice.choice(world.bodies).move(dice.uniform(-3, 3), dice.choice([0, 0.3]))
    world.gravity = dice.choice([900, 900, 300, 0, -900])
    world.remove(dice.choice(world.bodies))
    world.add(dice.randrange(300), dice.randrange(170), 10, 10, solid=dice.random() < 0.2)


def described(contacts):
    return [
        (c.kind, c.body.id, getattr(c.target, "rect", None), c.point, c.normal, c.velocity, c.from_above)
        for c in contacts
    ]


def history(seed, forget):
    dice = random.Random(seed)
    world = make_world(dice)
    by_hand = dice.random() < 0.4
    paces = {body: (dice.choice([0, 1, -0.7, 3.3]), dice.choice([0, 0.25, 2, -1])) for body in world.bodies}
    for tick in range(120):
        if tick % 17 == 16:
            meddle(world, dice)
        if forget:
            world.restore(world.snapshot())
        if by_hand and tick % 40 < 35:
            yield [described(body.move(*pace)) for body, pace in paces.items()]
        else:
            yield described(world.step())
        yield [it.rect for it in world.query(dice.randrange(300), dice.randrange(170), 30, 30)]
        yield [
            (it.rect, it.draw_pos, it.vx, it.vy, it.on_floor, it.ledge_ahead(1), it.ledge_ahead(-1))
            for it in world.bodies
        ]
    yield world.checksum()


@pytest.mark.parametrize("seed", range(16))
def test_remembering_changes_nothing(seed):
    for remembered, afresh in zip(history(seed, False), history(seed, True), strict=True):
        assert remembered == afresh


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
