"""Times each cost that could grow with the wrong thing, at a usual size and at ten times that."""

import argparse
import gc
import math
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import count as numbers
from itertools import cycle

from report import markdown

import surefoot as sf

CALLS = 40  # in a round, after one that fills the caches
ROUNDS = 5
STRIDE = 8  # px between the corners of a hill
START = 200  # px along a hill, or any other floor

Call = Callable[[], object]
Make = Callable[[int], Call]  # sets up a scene of that size, and returns what is timed


def over_triggers(count: int) -> Call:
    side = round(math.sqrt(count))
    world = sf.World(sf.from_text(["o" * (side + 9)] * (side + 9)))
    world.add(0, 0, 16 * side, 16 * side, vx=50, up=None)
    return world.step


def sensing_only_the_hero(count: int) -> Call:
    world = sf.World(gravity=0)
    world.add(900, 0, 8, 8, layer=2)
    for number in range(count):
        world.add(0, 0, 4, 4, senses=2, vx=number % 50)
    return world.step


def hill(count: int, closed: bool, role: str = "solid") -> sf.World:
    """A trigger has a floor under it, on which a body is half way into it."""
    world, end = sf.World(), STRIDE * count
    corners = [(STRIDE * number, 200 + 6 * math.sin(number / 3)) for number in range(count)]
    world.add_shape([*corners, (end, 400), (0, 400)] if closed else corners, role, closed=closed)
    if role != "solid":
        world.add_shape((0, 208, 2 * START, 16))
    return world


def field(count: int = 0, symbol: str = ".") -> sf.World:
    """A floor, and far from it so many cells of that symbol."""
    far = (symbol * count).ljust(100 * 100, ".")
    near = ["." * 50] * 13 + ["#" * 50] * 87
    return sf.World(sf.from_text([left + far[100 * row : 100 * row + 100] for row, left in enumerate(near)]))


def far_cells(count: int) -> list[tuple[int, int]]:
    return [(50 + number % 100, number // 100) for number in range(count)]


def with_shapes(count: int, role: str) -> sf.World:
    world = field()
    for column, row in far_cells(count):
        world.add_shape((16 * column, 16 * row, 12, 12), role)
    return world


def with_tiles_set(count: int) -> sf.World:
    world = field()
    for column, row in far_cells(count):
        world.set_tile(column, row, "solid")
    return world


def with_coins_taken(count: int) -> sf.World:
    world = field(count, "o")
    for column, row in far_cells(count):
        world.remove(world.cells_at(column, row)[0])
    return world


def with_shapes_removed(count: int) -> sf.World:
    world = field()
    for column, row in far_cells(count):
        world.remove(world.add_shape((16 * column, 16 * row, 12, 12)))
    return world


def with_kinds_past(count: int) -> sf.World:
    """One conveyor, whose speed has been animated."""
    world = field()
    for number in range(count):
        world.set_tile(40, 13, sf.Tile(conveyor=1 + number / 100))
        world.step()
    return world


def hopping(world: sf.World) -> Call:
    """A hero who runs and jumps, and so is never steady enough to go without sweeps."""
    hero = sf.Platformer(world.spawn((START, 190), 12, 14))
    keys = cycle([(1, False)] * 16 + [(1, True)] * 2 + [(-1, False)] * 18)

    def tick() -> None:
        way, jump = next(keys)
        hero.control(x=way, jump=jump)
        world.step()

    return tick


def walking(world: sf.World) -> Call:
    sf.Patrol(world.spawn((START, 193), 12, 14), speed=60)
    for _ in range(15):  # to land
        world.step()
    return world.step


def sweeping(world: sf.World) -> Call:
    return lambda: world.boxcast((START, 150, 12, 14), 30, 80, triggers=True)


def raycasting(world: sf.World) -> Call:
    return lambda: world.raycast((START, 150), (START + 30, 230), triggers=True)


def querying(world: sf.World) -> Call:
    return lambda: world.query(START, 190, 24, 24)


def setting_a_new_kind(world: sf.World) -> Call:
    speeds = numbers(1000)
    return lambda: world.set_tile(40, 13, sf.Tile(conveyor=next(speeds)))


def saving(world: sf.World, call: Callable[[sf.World], object], digging: bool = False) -> Call:
    tick, columns = hopping(world), numbers()

    def tick_and_save() -> None:
        if digging:
            world.set_tile(next(columns), 50, None)
        tick()
        call(world)

    return tick_and_save


def restoring(world: sf.World, digging: bool = False) -> Call:
    tick, saved = hopping(world), world.snapshot()

    def tick_and_restore() -> None:
        if digging:
            world.set_tile(1, 50, None)
        tick()
        world.restore(saved)

    return tick_and_restore


def scene(act: Callable[[sf.World], Call], world: Callable[[int], sf.World]) -> Make:
    return lambda count: act(world(count))


OUTLINES = {
    "solid polyline": partial(hill, closed=False),
    "solid polygon": partial(hill, closed=True),
    "trigger polyline": partial(hill, closed=False, role="hazard"),
    "trigger polygon": partial(hill, closed=True, role="hazard"),
}
REACHES = {"A walker's tick": walking, "A boxcast": sweeping, "A raycast": raycasting, "A query": querying}
SNAPSHOT, CHECKSUM = partial(saving, call=sf.World.snapshot), partial(saving, call=sf.World.checksum)
SAVES = {"snapshot": SNAPSHOT, "checksum": CHECKSUM, "restore": restoring}

# What is timed, what there is more of, how to set it up, and the usual size.
IN_REACH: list[tuple[str, str, Make, int]] = [
    ("A big body's tick", "trigger cells under it", over_triggers, 400),
    ("A crowd's tick", "bullets that sense only the hero", sensing_only_the_hero, 300),
]
OUT_OF_REACH: list[tuple[str, str, Make, int]] = [
    *(
        (what, f"corners of a {kind}", scene(act, world), 200)
        for what, act in REACHES.items()
        for kind, world in OUTLINES.items()
    ),
    ("A hero's tick", "far trigger cells", scene(hopping, partial(field, symbol="o")), 500),
    ("A hero's tick", "far trigger shapes", scene(hopping, partial(with_shapes, role="hazard")), 500),
    ("A hero's tick", "far solid shapes", scene(hopping, partial(with_shapes, role="solid")), 500),
    ("A hero's tick", "tiles set long ago", scene(hopping, with_tiles_set), 500),
    ("A hero's tick", "coins taken long ago", scene(hopping, with_coins_taken), 500),
    ("`set_tile`", "kinds of tile long gone", scene(setting_a_new_kind, with_kinds_past), 500),
    *(
        (f"A tick and a {what}", past, scene(act, world), 500)
        for past, world in (
            ("tiles set long ago", with_tiles_set),
            ("shapes removed long ago", with_shapes_removed),
        )
        for what, act in SAVES.items()
    ),
    *(
        (
            f"`set_tile`, a tick and a {what}",
            "tiles set long ago",
            scene(partial(act, digging=True), with_tiles_set),
            500,
        )
        for what, act in SAVES.items()
    ),
]


def cost(make: Make, count: int) -> float:
    """The mean µs of CPU for a call, in a fresh world."""
    call = make(count)
    call()
    gc.collect()
    start = time.process_time()
    for _ in range(CALLS):
        call()
    return (time.process_time() - start) / CALLS * 1e6


def table(scenes: list[tuple[str, str, Make, int]], heading: str, rounds: int) -> str:
    rows = []
    for what, of_what, make, count in scenes:
        pairs = [(cost(make, count), cost(make, 10 * count)) for _ in range(rounds)]
        few, many = map(min, zip(*pairs, strict=True))
        rows.append([what, f"{count} {of_what}", f"{few:,.1f}", f"{many:,.1f}", f"{many / few:.1f}x"])
    return markdown(["What is timed", heading, "µs", "With ten times as many", "Ratio"], rows)


def kilobytes(make: Callable[[int], sf.World], count: int) -> float:
    tracemalloc.start()
    world = make(count)
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del world
    return kept / 1e3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="runs of each one (default: %(default)s)")
    rounds = parser.parse_args().rounds
    if rounds < 1:
        parser.error("--rounds is at least 1")
    print(table(IN_REACH, "In reach", rounds), table(OUT_OF_REACH, "Out of reach", rounds), sep="\n\n")
    few, many = kilobytes(with_kinds_past, 500), kilobytes(with_kinds_past, 5000)
    print(
        f"\nA world keeps {few:,.0f} kB after 500 kinds of tile in one cell, and {many:,.0f} kB after 5,000."
    )


if __name__ == "__main__":
    main()
