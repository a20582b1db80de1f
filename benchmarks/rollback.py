"""Times a snapshot plus a restore of 100 walking bodies, against a tick of the same world."""

import time

from report import markdown

import surefoot as sf

BODIES = 100
TARGET = 5.0  # ticks, on the compiled build
ROUNDS = 15
REPEATS = 40  # in a round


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
    """The least µs of CPU for each call. A restore moves by a tick, and a snapshot frees an older one."""
    kept = [world.snapshot(), world.snapshot()]

    def snapshot() -> None:
        kept[1] = world.snapshot()

    def restore() -> None:
        kept.reverse()
        world.restore(kept[0])

    calls = {"tick": world.step, "snapshot": snapshot, "restore": restore, "checksum": world.checksum}
    least = dict.fromkeys(calls, float("inf"))
    for _ in range(ROUNDS):
        for name, call in calls.items():
            start = time.process_time()
            for _ in range(REPEATS):
                call()
            least[name] = min(least[name], (time.process_time() - start) / REPEATS * 1e6)
            if name == "tick":
                kept[0] = world.snapshot()
                world.step()
    return least


def main() -> None:
    rows = []
    worlds = (
        ("by default", sf.ALL, True),
        ("not sensing", 0, True),
        ("not sensing, blind to ledges", 0, False),
    )
    for name, senses, ledges in worlds:
        cost = costs(make_world(senses, ledges))
        ticks = (cost["snapshot"] + cost["restore"]) / cost["tick"]
        rows.append([f"{BODIES} Patrols, {name}", *(f"{each:.0f}" for each in cost.values()), f"{ticks:.1f}"])
    headings = [
        "World",
        "Tick, µs",
        "Snapshot, µs",
        "Restore, µs",
        "Checksum, µs",
        "Snapshot + restore, ticks",
    ]
    print(markdown(headings, rows))
    print(f"\nBuild: {'compiled' if sf.COMPILED else 'pure'}. Target: {TARGET:g} ticks, compiled.")


if __name__ == "__main__":
    main()
