"""Worlds from drawings, for tests of the core."""

import surefoot as sf

TICKS = 60  # a second; multiply px a tick by it to get px/s


def scene(drawing, size=(12, 14), *, roles=None, world=None, **options):
    """A world, and a body standing on the bottom centre of `P`. Rows are separated by white space."""
    level = sf.from_text(drawing.split(), roles=roles)
    made = sf.World(level, **(world or {}))
    return made, made.spawn(level.spawn, *size, **options) if level.spawn else None


def run(world, ticks):
    return [contact for _ in range(ticks) for contact in world.step()]


def kinds(contacts, body=None):
    return [contact.kind for contact in contacts if body is None or contact.body is body]


def lift(world, *rect, **options):
    """A solid that nothing blocks, driven by its velocity."""
    return world.add(*rect, solid=True, mask=0, gravity_scale=0, senses=0, **options)


def ticks(world, count):
    """Step, yielding each tick's contacts."""
    for _ in range(count):
        yield world.step()
