"""Times `sf.check` on 200x15 levels of pits, walls and platforms, and `sf.check_game` on two demos.

Each figure is the least CPU time of several turns, and includes running the route again from the start.
Then it plants a pit in each of 200 short levels, and counts the traps found with and without a ladder in it.
"""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial

import surefoot as sf
from surefoot.demos.course import Course
from surefoot.demos.hills import Hills

COLUMNS, ROWS = 200, 15
GROUND = ROWS - 2  # the first row of it
LEVELS = 10
TURNS = 3
PLANTED, PLANTED_COLUMNS = 200, 48


def make_rows(
    seed: int, *, coins: bool = False, blocked: bool = False, enemies: bool = False, columns: int = COLUMNS
) -> list[str]:
    """Pits of up to 5 cells, walls of up to 3, and wider pits and higher walls that need their platforms."""
    chance = random.Random(seed)
    rows = [["#" if row >= GROUND else "."] * columns for row in range(ROWS)]

    def fill(symbol: str, left: int, top: int, width: int, height: int = 1) -> None:
        for row in rows[top : top + height]:
            row[left : left + width] = symbol * width

    column = 5
    while column < columns - 22:
        kind = chance.choice(("pit", "wall", "chasm", "tower"))
        if kind == "pit":
            width = chance.randint(2, 5)
            fill(".", column, GROUND, width, 2)
        elif kind == "wall":
            width, height = chance.randint(1, 3), chance.randint(2, 3)
            fill("#", column, GROUND - height, width, height)
        elif kind == "chasm":
            width = 13
            fill(".", column, GROUND, width, 2)
            fill("=", column + 3, GROUND - 2, 2)
            fill("#", column + 8, GROUND - chance.randint(2, 4), 2)
        else:
            width = 8
            fill("=", column + 3, GROUND - 3, 2)
            fill("=", column, GROUND - 6, 2)
            fill("#", column + 6, GROUND - 7, 2, 7)
        column += width + chance.randint(3, 6)
        if coins:
            fill("o", column - 2, GROUND - chance.randint(1, 4), 1)
        if enemies:
            fill("E", column - 1, GROUND - 1, 1)
    if blocked:
        fill("#", columns - 4, GROUND - 12, 1, 12)
    fill("P", 1, GROUND - 1, 1)
    fill("G", columns - 2, GROUND - 1, 1)
    return ["".join(row) for row in rows]


def plant_pit(rows: list[str], chance: random.Random) -> tuple[list[str], list[str], set[tuple[int, int]]]:
    """The level with a pit too deep to jump out of; the same with a ladder in it; and the pit's lowest cells."""
    width, depth = chance.randint(1, 4), chance.randint(4, 6)
    rows = rows + [rows[-1]] * (depth - 1)
    is_plain = [rows[GROUND][x] == "#" and rows[GROUND - 1][x] == "." for x in range(len(rows[0]))]
    left = chance.choice(
        [x for x in range(3, len(is_plain) - width - 2) if all(is_plain[x - 1 : x + width + 1])]
    )
    rungs = ["."] * width
    rungs[chance.randrange(width)] = "H"

    def dug(filling: str) -> list[str]:
        pit = [row[:left] + filling + row[left + width :] for row in rows[GROUND : GROUND + depth]]
        return rows[:GROUND] + pit + rows[GROUND + depth :]

    return dug("." * width), dug("".join(rungs)), {(x, GROUND + depth - 1) for x in range(left, left + width)}


def least_time(check: Callable[..., sf.Report], verdict: str, turns: int) -> tuple[float, int]:
    times = []
    for _ in range(turns):
        start = time.process_time()
        report = check(time_limit=3600)
        times.append(time.process_time() - start)
        if report.verdict != verdict or report.unreached or report.limit:
            raise SystemExit(f"expected {verdict} with every coin reached, but got {report}")
    return min(times), report.states


def print_row(name: str, checks: list[Callable[..., sf.Report]], verdict: str, turns: int) -> None:
    if not sf.COMPILED:
        checks, turns = checks[:1], 1
    times, states = zip(*(least_time(check, verdict, turns) for check in checks), strict=True)
    print(
        f"{name:<32}{len(checks):7}{turns:7}{statistics.median(times):9.3f}{max(times):9.3f}"
        f"{statistics.median(states):9.0f}",
        flush=True,
    )


def count_pits(levels: int) -> None:
    found = false_traps = 0
    for seed in range(levels):
        bare, laddered, floor = plant_pit(make_rows(seed, columns=PLANTED_COLUMNS), random.Random(seed))
        reports = [sf.check(sf.from_text(rows), traps=True, time_limit=3600) for rows in (bare, laddered)]
        if any(report.verdict != "beatable" for report in reports):
            raise SystemExit(f"level {seed} should be beatable")
        found += [trap.cells for trap in reports[0].traps] == [floor]
        false_traps += len(reports[1].traps)
    print(f"Planted pits found, each as its level's only trap: {found} of {levels}")
    print(f"Traps reported in the same levels with a ladder in the pit: {false_traps}")


def main() -> None:
    build = "compiled" if sf.COMPILED else "pure Python"
    print(f"Checking generated {COLUMNS}x{ROWS} levels, and two demos ({build}): seconds of CPU")
    print(f"{'':<32}{'levels':>7}{'turns':>7}{'median':>9}{'slowest':>9}{'states':>9}")
    cases = (
        ("a route", "beatable", {}, {}, TURNS),
        ("a route and every coin", "beatable", {"coins": True}, {}, TURNS),
        ("a route past its enemies", "beatable", {"enemies": True}, {"enemies": True}, TURNS),
        ("no route: all is searched", "no_route", {"blocked": True}, {}, 1),
        ("a route, and all its traps", "beatable", {}, {"traps": True}, 1),
    )
    for name, verdict, drawing, options, turns in cases:
        levels = [sf.from_text(make_rows(seed, **drawing)) for seed in range(LEVELS)]
        print_row(name, [partial(sf.check, level, **options) for level in levels], verdict, turns)
    blocked = sf.from_text(make_rows(0, blocked=True))
    if sf.COMPILED:
        print_row(
            "no route, with an air jump",
            [partial(sf.check, blocked, air_jumps=1, jump_height=30)],
            "no_route",
            1,
        )
        print_row(
            "no route, through check_game",
            [partial(sf.check_game, partial(sf.StockGame, blocked))],
            "no_route",
            1,
        )
        for demo in (Hills, Course):
            print_row(f"check_game on {demo.__name__.lower()}", [partial(sf.check_game, demo)], "beatable", 1)
    count_pits(PLANTED if sf.COMPILED else 2)


if __name__ == "__main__":
    main()
