"""Chases for tests: drawn ones, and busy random ones."""

import random
from itertools import pairwise

import surefoot as sf

HARMS = {"out", "squish"}


def chase(drawing, size=(12, 14), *, roles=None, world=None, body=None, **settings):
    """A `Chaser` at `P`, whose target is the floor of the cell `G`."""
    rows = drawing.split()
    level = sf.from_text(rows, roles=roles)
    goal = next(((16 * row.index("G") + 8, 16 * y + 16) for y, row in enumerate(rows) if "G" in row), None)
    runner = sf.World(level, **(world or {})).spawn(level.spawn, *size, **(body or {}))
    return sf.Chaser(runner, target=goal, **settings)


def step_unharmed(chaser):
    for contact in chaser.body.world.step():
        assert contact.body is not chaser.body or not (contact.tag == "hazard" or contact.kind in HARMS)


def follow(chaser, seconds=20):
    """Its feet in each tick, until it has arrived."""
    path = []
    for _ in range(int(seconds * chaser.body.world.tick_rate)):
        step_unharmed(chaser)
        path.append(chaser.body.feet)
        if chaser.status == "arrived":
            break
    return path


def arrives(chaser, seconds=20):
    follow(chaser, seconds)
    return chaser.status == "arrived"


def turns(values):
    """How often they change from rising to falling, or back."""
    ways = [after > before for before, after in pairwise(values) if after != before]
    return sum(one != other for one, other in pairwise(ways))


def busy_world(seed, columns=16, rows=9):
    """Body 0 is a hero, and two chasers are after it."""
    dice = random.Random(seed)
    grid = [["#" if y == rows - 1 else "." for _ in range(columns)] for y in range(rows)]
    for _ in range(columns * rows // 9):
        x, y, symbol = dice.randrange(columns), dice.randrange(2, rows - 1), dice.choice("###==/\\H^T_>~B")
        for more in range(dice.randint(1, 3) if symbol in "#=H~" else 1):
            grid[min(rows - 2, y + more * (symbol == "H"))][(x + more * (symbol != "H")) % columns] = symbol
    level = sf.from_text(["".join(row) for row in grid])
    world = sf.World(level, edges=dice.choice(["solid", ("wrap", "solid")]))
    hero = sf.Platformer(world.add(dice.uniform(0, 16 * columns - 16), 2, 12, 14))
    settings = dice.choice([{}, {"air_jumps": 1}, {"wall_jump": True}, {"run_speed": 70, "jump_height": 36}])
    for _ in range(2):
        sf.Chaser(world.add(dice.uniform(0, 16 * columns - 16), 2, 12, 14), target=hero.body, **settings)
    for is_lift in (True, False)[: dice.randint(0, 2)]:
        points = [(dice.randrange(16 * columns - 32), dice.randrange(32, 16 * rows - 32)) for _ in range(2)]
        options = {"one_way": True} if is_lift else {"tag": "hazard"}
        body = world.add(*points[0], 32 if is_lift else 10, 6, mask=0, **options)
        sf.Shuttle(body, points, speed=40, pause=dice.choice([0, 0.5]), solid=is_lift)
    return world


def busy_tick(world, seed):
    """The hero wanders, tiles come and go, and chasers are knocked. It depends on the seed and the tick alone."""
    movers = [body.mover for body in world.bodies if isinstance(body.mover, sf.Platformer)]
    held, dice = random.Random(f"{seed} {world.tick // 25}"), random.Random(f"{seed}:{world.tick}")
    movers[0].control(held.choice([-1, 0, 1]), held.choice([-1, 0, 0, 1]), held.random() < 0.4)
    if dice.random() < 0.02:
        world.set_tile(dice.randrange(16), dice.randrange(2, 8), dice.choice([None, None, "solid", "hazard"]))
    if dice.random() < 0.01:
        dice.choice(movers[1:]).knock(dice.uniform(-150, 150), dice.uniform(-200, 0))
    return world.step()
