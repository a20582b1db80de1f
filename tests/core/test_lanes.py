"""Walkers remember the clear floor ahead of them. That must never change a result."""

import random

import pytest

import surefoot as sf

ROLES = {
    "x": sf.Tile(tag="lava"),
    "a": sf.Tile(shape=((0, 1), (1, 0.5), (1, 1))),
    "b": sf.Tile(shape=((0, 0.5), (1, 0), (1, 1), (0, 1))),
    "h": sf.Tile(shape=((0, 0.9), (1, 0.9), (1, 1), (0, 1))),
    "w": sf.Tile(one_way=True, shape=((0, 0), (1, 1), (0, 1))),
}


def history(seed, forget):
    dice = random.Random(seed)
    symbols = "." * 22 + "/\\/\\#=oabhwH"
    rows = ["".join(dice.choices(symbols if row % 2 == 0 else "#######x=.>T", k=20)) for row in range(8)]
    world = sf.World(sf.from_text(rows, roles=ROLES), edges=dice.choice(["solid", "wrap"]))
    world.add_shape([(dice.randrange(320), dice.randrange(128)) for _ in range(3)], closed=False)
    for _ in range(12):
        size = dice.choice([4, 12, 16, 21.5]), dice.choice([4, 14, 16])
        up = dice.choice([sf.UP] * 5 + [sf.DOWN, sf.LEFT, sf.RIGHT])
        body = world.add(
            dice.randrange(300), dice.randrange(110), *size, up=up, step_height=dice.choice([0, 3])
        )
        body.senses = seed % 2
        sf.Patrol(body, speed=dice.choice([0, 37, -60, 200]), turn_at_ledges=dice.random() < 0.3)
    for tick in range(150):
        if tick % 25 == 24:
            world.set_tile(dice.randrange(20), dice.randrange(8), dice.choice(["empty", "solid"]))
            dice.choice(world.bodies).drop_through()
            world.bodies[0].senses = dice.random() < 0.3
        for body in world.bodies if forget else ():
            body.max_slope = body.max_slope  # any change to a body makes it look afresh
        contacts = [(c.kind, c.body.id, c.tag, c.normal) for c in world.step()]
        near = world.query(dice.randrange(300), dice.randrange(110), 30, 30)
        yield contacts, [it.rect for it in near], [(body.rect, body.vx, body.vy) for body in world.bodies]


@pytest.mark.parametrize("seed", [*range(6), 791])  # 791 stops two units short of a gentle slope
def test_remembering_changes_nothing(seed):
    for remembered, afresh in zip(history(seed, False), history(seed, True), strict=True):
        assert remembered == afresh
