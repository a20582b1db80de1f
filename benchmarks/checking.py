"""Times `sf.check` on 200x15 levels of pits, walls and platforms.

Each figure is the least CPU time of several turns, and includes running the route again from the start.
"""

import random
import statistics
import time

import surefoot as sf

COLUMNS, ROWS = 200, 15
GROUND = ROWS - 2  # the first row of it
LEVELS = 10
TURNS = 3


def make_rows(seed: int, *, coins: bool = False, blocked: bool = False) -> list[str]:
    """Pits of up to 5 cells, walls of up to 3, and wider pits and higher walls that need their platforms."""
    chance = random.Random(seed)
    rows = [["#" if row >= GROUND else "."] * COLUMNS for row in range(ROWS)]

    def fill(symbol: str, left: int, top: int, width: int, height: int = 1) -> None:
        for row in rows[top : top + height]:
            row[left : left + width] = symbol * width

    column = 5
    while column < COLUMNS - 22:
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
    if blocked:
        fill("#", COLUMNS - 4, GROUND - 12, 1, 12)
    fill("P", 1, GROUND - 1, 1)
    fill("G", COLUMNS - 2, GROUND - 1, 1)
    return ["".join(row) for row in rows]


def least_time(level: sf.Level, verdict: str, turns: int) -> tuple[float, int]:
    times = []
    for _ in range(turns):
        start = time.process_time()
        report = sf.check(level, time_limit=3600)
        times.append(time.process_time() - start)
        if report.verdict != verdict or report.unreached:
            raise SystemExit(f"expected {verdict} with every coin reached, but got {report}")
    return min(times), report.states


def main() -> None:
    build = "compiled" if sf.COMPILED else "pure Python"
    print(f"Checking generated {COLUMNS}x{ROWS} levels ({build}): seconds of CPU")
    print(f"{'':<28}{'levels':>7}{'turns':>7}{'median':>9}{'slowest':>9}{'states':>9}")
    cases = (
        ("a route", "beatable", {}, LEVELS, TURNS),
        ("a route and every coin", "beatable", {"coins": True}, LEVELS, TURNS),
        ("no route: all is searched", "no_route", {"blocked": True}, 3, 1),
    )
    for name, verdict, options, count, turns in cases:
        if not sf.COMPILED:
            count = turns = 1
        levels = [sf.from_text(make_rows(seed, **options)) for seed in range(count)]
        times, states = zip(*(least_time(level, verdict, turns) for level in levels), strict=True)
        print(
            f"{name:<28}{count:7}{turns:7}{statistics.median(times):9.3f}{max(times):9.3f}"
            f"{statistics.median(states):9.0f}"
        )


if __name__ == "__main__":
    main()
