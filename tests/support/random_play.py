"""Random worlds, played with random edits, and all that a game could see of them."""

import contextlib
import random

import surefoot as sf

ROLES = {
    "x": sf.Tile(tag="lava"),
    "a": sf.Tile(shape=((0, 1), (1, 0.5), (1, 1))),
    "b": sf.Tile(shape=((0, 0.5), (1, 0), (1, 1), (0, 1))),
    "h": sf.Tile(shape=((0, 0.9), (1, 0.9), (1, 1), (0, 1))),
    "w": sf.Tile(one_way=True, shape=((0, 0), (1, 1), (0, 1))),
    "l": sf.Tile(one_way=sf.LEFT),
    "z": sf.Tile(solid=False, flow=(20, -10), gravity_scale=0.3, drag=1),
}
CLUTTERED = ["." * 22 + "/\\/\\#=oabhwHl", "#######x=.>T"]
AIRY = ["." * 60 + "o#lz", "." * 40 + "=", "." * 30 + "/\\ab", "#" * 8 + "x=..."]
SQUARE = ["." * 30 + "o#H", "." * 20 + "=", "#" * 8 + "x=_>..."]
HILLS = [
    r"..../\......./\.....",
    r".../##\...../##\....",
    r"../####\.../x###\ab.",
    r"####################",
]
UPS = [sf.UP] * 6 + [sf.DOWN, sf.LEFT, sf.RIGHT, None]


def place(dice):
    return dice.randrange(300), dice.randrange(170)


def empty_world(dice):
    palettes = dice.choice([CLUTTERED, CLUTTERED, AIRY, AIRY, SQUARE, None])
    rows = HILLS * 3
    if palettes:
        rows = ["".join(dice.choices(palettes[row % len(palettes)], k=20)) for row in range(12)]
    world = sf.World(sf.from_text(rows, roles=ROLES), edges=dice.choice(["solid", "wrap", "open"]))
    if palettes is not SQUARE:
        world.add_shape([place(dice) for _ in range(3)], closed=False)
    return world


def populate(world, dice):
    sensing = dice.choice([0, 0.1, 1])
    for _ in range(14):
        size = dice.choice([4, 12, 16, 21.5]), dice.choice([4, 14, 16])
        body = world.add(*place(dice), *size, senses=dice.random() < sensing, up=dice.choice(UPS))
        body.step_height, body.restitution = dice.choice([0, 3]), dice.choice([0, 0, 0, 0.7])
        body.vx, body.vy = dice.uniform(-200, 200), dice.uniform(-200, 200)
        _give_mover(body, dice)
    for _ in range(dice.choice([0, 0, 3])):
        points = [place(dice), place(dice)]
        lift = world.add(*points[0], 24, 8, solid=True, one_way=dice.random() < 0.3, senses=0)
        if dice.random() < 0.7:
            sf.Shuttle(lift, points, speed=dice.choice([30, 300]), pause=0.2)


def _give_mover(body, dice):
    roll = dice.random()
    if body.up is None:
        if roll < 0.3:
            sf.GridWalker(body, steps_per_second=6)
    elif roll < 0.6:
        sf.Patrol(body, speed=dice.choice([0, 37, -60, 200]), turn_at_ledges=dice.random() < 0.4)
    elif roll < 0.72:
        sf.Platformer(body, wall_jump=True, wall_slide_speed=30)
    elif roll < 0.76:
        sf.SurfaceRunner(body)
    elif roll < 0.8:
        sf.Projectile(body, velocity=(body.vx, body.vy), arc=roll < 0.78)
    elif roll < 0.86:
        sf.Crate(body)


def _set(name, *values):
    return lambda world, body, dice: setattr(body, name, dice.choice(values))


def _remove_terrain(world, body, dice):
    for target in world.query(*place(dice), 20, 20):
        if not isinstance(target, sf.Body):
            world.remove(target)


def _attach(world, body, dice):
    with contextlib.suppress(ValueError):  # a circle
        body.attach(dice.choice(world.bodies))


def _suspend_another(world, body, dice):
    if hasattr(world, "asleep") and world.asleep.alive:
        world.asleep.detach()
        world.resume(world.asleep)
    if len(world.bodies) > 8:
        world.asleep = body
        world.suspend(body)


def _move_shape(world, body, dice):
    return [it.move(dice.uniform(-9, 9), dice.uniform(-9, 9)) for it in world.shapes[:2]]


def _remove_and_put_back(world, body, dice):
    for target in world.query(*place(dice), 20, 20):
        if not isinstance(target, sf.Body):
            world.remove(target)
            world.put_back(target)


EDITS = [
    _attach,
    lambda world, body, dice: body.detach(),
    _suspend_another,
    _move_shape,
    lambda world, body, dice: [it.turn(dice.uniform(-9, 9), it.points[0]) for it in world.shapes[-1:]],
    lambda world, body, dice: [it.mover.push(3, 0) for it in world.bodies if isinstance(it.mover, sf.Crate)],
    _set("senses", 0, sf.ALL),
    _set("gravity_scale", 1, 0, -1, 1e-4),
    _set("max_fall", 0, 30, 400),
    _set("restitution", 0, 0.5, 1),
    _set("step_height", 0, 9),
    _set("max_slope", 20, 50),
    _set("up", *UPS),
    _set("layer", 1, 2, 3),
    _set("mask", sf.ALL, sf.ALL, 2),
    _set("solid", True, False, False),
    _set("one_way", True, False, False),
    lambda world, body, dice: setattr(body, "ignore", dice.choice([None, *world.bodies[:3]])),
    lambda world, body, dice: setattr(world, "gravity", dice.choice([900, 900, 300, 0, -900])),
    lambda world, body, dice: body.drop_through(),
    lambda world, body, dice: body.teleport(*place(dice)),
    lambda world, body, dice: body.resize(dice.choice([4, 12, 30]), dice.choice([4, 14, 30])),
    lambda world, body, dice: described(body.move(dice.uniform(-3, 3), dice.choice([0, 0.3]))),
    lambda world, body, dice: described(body.move(*place(dice), slide=dice.random() < 0.5)),
    lambda world, body, dice: body.forecast(dice.uniform(-40, 40), dice.uniform(-40, 40)),
    lambda world, body, dice: described(body.touching()),
    lambda world, body, dice: repr(world.raycast(body.center, place(dice), ignore=body)),
    lambda world, body, dice: repr(world.boxcast(body.rect, *place(dice), ignore=body, triggers=True)),
    lambda world, body, dice: world.remove(body),
    lambda world, body, dice: world.add(*place(dice), 10, 10, solid=dice.random() < 0.2).id,
]
# Seldom, since they make every body look afresh.
TERRAIN_EDITS = [
    lambda world, body, dice: world.set_tile(
        dice.randrange(20), dice.randrange(12), dice.choice(["empty", "solid", "coin"])
    ),
    lambda world, body, dice: (
        world.add_shape((*place(dice), 9, 30), dice.choice(["solid", "coin", ROLES["z"]])).rect
    ),
    _remove_terrain,
    _remove_and_put_back,
]


def described(contacts):
    return [
        (c.kind, c.body.id, getattr(c.target, "rect", None), c.point, c.normal, c.velocity, c.from_above)
        for c in contacts
    ]


def observed(world):
    return [
        (
            it.rect,
            it.draw_pos,
            it.vx,
            it.vy,
            it.embedded,
            it.on_floor,
            it.floor_velocity,
            it.ledge_ahead(1),
            it.ledge_ahead(-1),
        )
        for it in world.bodies
    ]


def without_caches(world):
    world._space.caching = False


def history(seed, prepare=lambda world: None, each_tick=lambda world: None, ticks=120):
    """All that is seen as one seed's world is played. `prepare` gets the world before it has bodies."""
    dice = random.Random(seed)
    world = empty_world(dice)
    prepare(world)
    populate(world, dice)
    by_hand = dice.random() < 0.3
    paces = {body: (dice.choice([0, 1, -0.7, 3.3]), dice.choice([0, 0.25, 2, -1])) for body in world.bodies}
    for tick in range(ticks):
        edits = dice.sample(EDITS, 10) if tick % 17 == 16 else []
        edits += [dice.choice(TERRAIN_EDITS)] if tick % 50 == 49 else []
        yield [edit(world, dice.choice(world.bodies), dice) for edit in edits]
        for body in world.bodies if tick % 9 == 0 else ():
            if isinstance(body.mover, (sf.Platformer, sf.GridWalker)):
                body.mover.control(dice.randint(-1, 1), dice.randint(-1, 1))
            if isinstance(body.mover, (sf.Platformer, sf.SurfaceRunner)) and tick % 2:
                body.mover.control(dice.randint(-1, 1), jump=True)
        each_tick(world)
        if by_hand and tick % 40 < 35:
            yield [described(body.move(*pace)) for body, pace in paces.items()]
        else:
            yield described(world.step())
        yield [it.rect for it in world.query(*place(dice), 30, 30)]
        yield observed(world)
    yield world.checksum()
