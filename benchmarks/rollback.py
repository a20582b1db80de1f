"""Times a tick of 100 walking bodies, the snapshot and checksum after it, and a restore."""

import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from report import markdown

import surefoot as sf

BODIES = 100
ROUNDS = 15
TICKS, DEPTH = 80, 8  # in a round, and from one restore to the next


def make_world(senses: int, ledges: bool) -> sf.World:
    """Each walker has a ledge of its own, or else walls to turn at. Ten coins have been taken."""
    rows = ["..o...." * 10, ".#####." * 10] if ledges else ["#.o...." * 10 + "#", "#" * 71]
    rows *= BODIES // 10
    world = sf.World(sf.from_text(rows))
    for number in range(BODIES):
        feet = (number % 10 * 112 + 72, number // 10 * 32 + 16)
        sf.Patrol(world.spawn(feet, 12, 14, senses=senses), speed=30 + number % 20, turn_at_ledges=ledges)
    for number in range(10):
        world.remove(world.cells_at(7 * number + 2, 0)[0])
    return world


def costs(world: sf.World) -> dict[str, float]:
    """The mean µs of CPU for each call. A snapshot shares what has not changed, so each follows a real tick."""
    seconds: Counter[str] = Counter()
    calls: Counter[str] = Counter()

    def timed(name: str, call: Callable[..., Any], *arguments: object) -> Any:
        start = time.process_time()
        result = call(*arguments)
        seconds[name] += time.process_time() - start
        calls[name] += 1
        return result

    saved = [world.snapshot()] * DEPTH

    def save(slot: int) -> None:
        saved[slot] = world.snapshot()  # which frees an older one

    for _ in range(TICKS // DEPTH):
        for slot in range(DEPTH):
            timed("Tick", world.step)
            timed("Snapshot", save, slot)
            timed("Checksum", world.checksum)
        timed("Restore", world.restore, saved[0])
        world.restore(saved[-1])
    return {name: seconds[name] / calls[name] * 1e6 for name in calls}


def main() -> None:
    worlds = {
        "by default": (sf.ALL, True),
        "not sensing": (0, True),
        "not sensing, blind to ledges": (0, False),
    }
    rounds = [{name: costs(make_world(*how)) for name, how in worlds.items()} for _ in range(ROUNDS)]
    calls = ["Tick", "Snapshot", "Checksum", "Restore"]
    rows = [
        [f"{BODIES} Patrols, {name}", *(f"{min(each[name][call] for each in rounds):.0f}" for call in calls)]
        for name in worlds
    ]
    print(markdown(["World", *(f"{call}, µs" for call in calls)], rows))


if __name__ == "__main__":
    main()
