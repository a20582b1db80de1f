"""Small drawn levels for the tests of movers."""

import surefoot as sf


def scene(rows, size=(12, 14), *, roles=None, tile_size=16, world=None, **options):
    """A world from rows separated by white space, and a body standing on `P`."""
    level = sf.from_text(rows.split(), roles=roles, tile_size=tile_size)
    world = sf.World(level, **(world or {}))
    return world, world.spawn(level.spawn, *size, **options)


def play(mover, ticks, **held):
    """Hold some input, and return where the feet were after each tick."""
    if hasattr(mover, "control"):
        mover.control(**held)
    path = []
    for _ in range(ticks):
        mover.body.world.step()
        path.append(mover.body.feet)
    return path


def highest(path):
    return min(y for _, y in path)


def mirrored(rows):
    swap = str.maketrans("/\\<>", "\\/><")
    return " ".join(row[::-1].translate(swap) for row in rows.split())
