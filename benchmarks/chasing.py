"""Measures `sf.Chaser`: how often it arrives, what its map costs to make and mend, and what a pack of them costs.

Times are ms of CPU. A map is made as searches need it, so its time is that of the first tick.
"""

import gc
import itertools
import random
import statistics
from collections.abc import Callable

from report import markdown
from timing import least_of_each, timed

import surefoot as sf

LEVELS, TIMED_LEVELS = 200, 10
WIDTH, HEIGHT = 12, 14  # px, of every body
PATIENCE = 120  # s of play
CHANGES = 40
END_COLUMNS = 8
OUT_OF_REACH = 200 * 16 - 8, -400
PACK, PACK_LEVELS = 100, 5
Grid = list[list[str]]


def fill(grid: Grid, symbol: str, left: int, top: int, width: int = 1, height: int = 1) -> None:
    for row in grid[max(0, top) : max(0, top + height)]:
        for column in range(max(0, left), min(len(row), left + width)):
            row[column] = symbol


def make_trail(seed: int, columns: int = 60, rows: int = 15) -> list[str]:
    """Ground that rises and falls from left to right, with an obstacle every few cells."""
    chance, grid = random.Random(seed), [["."] * columns for _ in range(rows)]
    column, top = 0, rows - 3

    def ground(width: int) -> None:
        nonlocal column
        fill(grid, "#", column, top, width, rows)
        column += width

    ground(4)
    fill(grid, "P", 1, top - 1)
    while column < columns - 18:
        kind = chance.choice(("pit", "spikes", "step", "slope", "islands", "ladder", "spring", "shelves"))
        start, size = column, chance.randint(1, 4)
        if kind == "pit":
            column += size + 1
        elif kind == "spikes":
            ground(size)
            fill(grid, "^", start, top - 1, size)
        elif kind == "step":
            top = min(rows - 2, max(7, top + chance.randint(-3, 3)))
        elif kind == "slope":
            is_up = top - size >= 7 and (top + size > rows - 2 or chance.random() < 0.5)
            for _ in range(min(size, top - 7 if is_up else rows - 2 - top)):
                top += 0 if is_up else 1
                ground(1)
                fill(grid, "/" if is_up else "\\", column - 1, top - 1)
                top -= 1 if is_up else 0
        elif kind == "islands":
            column += 11
            for gap in (2, 7):
                fill(grid, chance.choice("#="), start + gap, top - chance.randint(0, 3), chance.randint(1, 2))
        else:
            height = chance.randint(4, 5)
            ground(5)
            fill(grid, "#", start + 4, top - height, 1, height)
            if kind == "ladder":
                fill(grid, "H", start + 3, top - height, 1, height)
            else:
                fill(grid, "T" if kind == "spring" else "=", start + 2, top - (0 if kind == "spring" else 2))
        ground(chance.randint(1, 4))
    ground(columns - column)
    fill(grid, "G", columns - 2, top - 1)
    return ["".join(row) for row in grid]


def make_jumble(seed: int, columns: int = 32, rows: int = 18) -> list[str]:
    """A walled room strewn with pieces, with the start and the goal on floors at its two ends."""
    chance, grid = random.Random(seed), [["#"] * columns for _ in range(rows)]
    fill(grid, ".", 1, 1, columns - 2, rows - 2)
    for _ in range(columns * rows // 14):
        symbol = chance.choice("######===/\\HT^^^")
        left, top = chance.randint(1, columns - 2), chance.randint(2, rows - 2)
        if symbol == "H":
            fill(grid, "H", left, top, 1, min(chance.randint(2, 6), rows - 1 - top))
        elif symbol in "#=":
            fill(grid, symbol, left, top, min(chance.randint(1, 5), columns - 1 - left))
            fill(grid, symbol, left, top, 1, chance.choice((1, 1, 3)) if symbol == "#" else 1)
        else:
            while grid[top + 1][left] in ".H^":
                top += 1
            fill(grid, symbol, left, top)
    floors = [
        (x, y)
        for x in range(columns)
        for y in range(rows - 1)
        if grid[y][x] == "." and grid[y + 1][x] in "#="
    ]
    fill(grid, "P", *chance.choice([(x, y) for x, y in floors if x <= END_COLUMNS]))
    fill(grid, "G", *chance.choice([(x, y) for x, y in floors if x >= columns - 1 - END_COLUMNS]))
    return ["".join(row) for row in grid]


def goal_of(rows: list[str]) -> tuple[float, float]:
    (point,) = [(16 * row.index("G") + 8, 16 * y + 16) for y, row in enumerate(rows) if "G" in row]
    return point


def start_chase(rows: list[str], target: object, **settings: object) -> sf.Chaser:
    level = sf.from_text(rows)
    return sf.Chaser(sf.World(level).spawn(level.spawn, WIDTH, HEIGHT), target=target, **settings)


def chase(rows: list[str], **settings: object) -> str:
    """How it ends: "arrived", "harmed" or "lost"."""
    chaser = start_chase(rows, goal_of(rows), **settings)
    world = chaser.body.world
    for _ in range(int(PATIENCE * world.tick_rate)):
        if any(contact.tag == "hazard" or contact.kind == "out" for contact in world.step()):
            return "harmed"
        if chaser.status == "arrived":
            return "arrived"
    return "lost"


def arrivals(name: str, make: Callable[[int], list[str]], count: int) -> list[str]:
    levels = [make(seed) for seed in range(count)]
    endings = [chase(rows) for rows in levels]
    verdicts = [sf.check(sf.from_text(rows), time_limit=3600).verdict for rows in levels]
    beaten = [ending for ending, verdict in zip(endings, verdicts, strict=True) if verdict == "beatable"]
    return [name, *map(str, (count, len(beaten), beaten.count("arrived"), endings.count("harmed")))]


def mending_times(chaser: sf.Chaser, chance: random.Random) -> list[float]:
    """Each is the tick after a block is put on its route, or beside it, or taken off again."""
    world, times = chaser.body.world, []
    route = chaser.route or [chaser.body.feet]
    for _ in range(CHANGES // 2):
        x, y = chance.choice(route)
        cell = int(x // 16) + chance.randint(-2, 2), int(y // 16) - chance.randint(1, 3)
        if 0 <= cell[0] < 200 and cell[1] >= 0 and not world.cells_at(*cell):
            for tile in ("solid", None):
                world.set_tile(*cell, tile)
                times.append(timed(lambda: (world.step(), chaser.route)))
    return times


def long_levels(make: Callable[..., list[str]], count: int) -> list[tuple[list[str], sf.Replay]]:
    """The first that `check` beats."""
    trails = (make(seed, 200, 15) for seed in itertools.count())
    routes = ((rows, sf.check(sf.from_text(rows), time_limit=3600).replay) for rows in trails)
    return list(itertools.islice(((rows, replay) for rows, replay in routes if replay), count))


def map_times(kind: str, trails: list[tuple[list[str], sf.Replay]]) -> list[list[str]]:
    times: dict[str, list[float]] = {}
    for seed, (rows, _) in enumerate(trails):
        for name, target, settings in (
            ("a route across it", goal_of(rows), {}),
            ("no route", OUT_OF_REACH, {}),
            ("no route, air and wall jumps", OUT_OF_REACH, {"air_jumps": 1, "wall_jump": True}),
        ):
            chaser = start_chase(rows, target, **settings)
            gc.collect()  # or freeing the last level's map might be timed with this one
            times.setdefault(f"{kind}: made for {name}", []).append(timed(chaser.body.world.step))
            times.setdefault(f"{kind}: mended, with {name}", []).extend(
                mending_times(chaser, random.Random(seed))
            )
    return [
        [name, *(f"{it:.1f}" for it in (statistics.median(row), statistics.fmean(row), max(row)))]
        for name, row in times.items()
    ]


def pack_time(rows: list[str], replay: sf.Replay, *, are_chasers: bool) -> float:
    """The hero runs a route that `check` found. Plain `Platformer`s are given its input, later and later."""
    level = sf.from_text(rows)
    world, inputs = sf.World(level), list(replay.inputs)
    hero = sf.Platformer(world.spawn(level.spawn, WIDTH, HEIGHT))
    pack: list[sf.Platformer] = []
    for number in range(PACK):
        body = world.spawn(
            (level.spawn[0] + number / 25 - 2, level.spawn[1]), WIDTH, HEIGHT, senses=1, layer=2
        )
        pack.append(sf.Chaser(body) if are_chasers else sf.Platformer(body))
    total = 0.0
    for tick, held in enumerate(inputs):
        hero.control(held.x, held.y, held.jump)
        for number, follower in enumerate(pack):
            delay = tick - 2 * number - 20
            if are_chasers and delay == 0:
                follower.target = hero.body
            elif not are_chasers and delay >= 0:
                follower.control(inputs[delay].x, inputs[delay].y, inputs[delay].jump)
        total += timed(world.step)
    return total / len(inputs)


def pack_times(trails: list[tuple[list[str], sf.Replay]]) -> list[list[str]]:
    rows = []
    for seed, trail in enumerate(trails[:PACK_LEVELS]):
        turns = [[pack_time(*trail, are_chasers=it) for it in (False, True)] for _ in range(3)]
        plain, chasing = least_of_each(turns)
        rows.append([str(seed), f"{plain:.3f}", f"{chasing:.3f}", f"{chasing / plain:.1f}x"])
    return rows


def main() -> None:
    count = LEVELS // 2 if sf.COMPILED else 2
    rows = [arrivals("Trails, 60x15", make_trail, count), arrivals("Jumbles, 32x18", make_jumble, count)]
    print(markdown(["Random levels", "All", "`check` beats", "Of those, it arrives", "Harmed, of all"], rows))
    print()
    trails, jumbles = (
        long_levels(make, TIMED_LEVELS if sf.COMPILED else 1) for make in (make_trail, make_jumble)
    )
    rows = map_times("Trail", trails) + map_times("Jumble", jumbles)
    print(markdown(["The map of a 200x15 level, ms", "Median", "Mean", "Slowest"], rows))
    print()
    print(
        markdown(
            ["Level", f"{PACK} `Platformer`s, ms a tick", f"{PACK} `Chaser`s", "Cost"], pack_times(trails)
        )
    )


if __name__ == "__main__":
    main()
