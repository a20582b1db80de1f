"""What goes wrong in platform games, measured from positions alone. Less is better in every trial."""

import math
import random
import sys
from collections.abc import Callable
from functools import partial

from peers import answer, load
from rigs import Rig, Stage, Unsupported
from workload import DT, HEIGHT, TILE, WIDTH

Make = Callable[[Stage], Rig]
RUNS = 20
SLACK = 2  # px that a box may be out, in the trials that count failures
SPEEDS = range(60, 360, 15)  # px/s, one for each run


def tunnelling(make: Make) -> str:
    """Throw the box at a wall one tile thick, ever faster."""
    rows = ("." * 20 + "#" + "." * 19,) * 5
    for speed in range(300, 6001, 300):
        for run in range(RUNS):
            rig = make(Stage(rows, (200 + run * speed * DT / RUNS, 32, WIDTH, HEIGHT), gravity=0))
            if any(rig.tick(speed)[0] > 20 * TILE + TILE / 2 for _ in range(30)):
                return f"{speed:,} px/s"
    return "none"


def _play(make: Make, run: int, mirrored: bool = False) -> tuple[Stage, list[tuple[float, float]]]:
    """Five seconds of running and jumping in a room of scattered blocks."""
    chance = random.Random(run)
    inside = ["#" + "".join(chance.choices("#.", (1, 9), k=18)) + "#" for _ in range(8)]
    rows, x, way = ["#" * 20, "#" + "." * 18 + "#", *inside, "#" * 20], 100, -1 if mirrored else 1
    if mirrored:
        rows, x = [row[::-1] for row in rows], 20 * TILE - x - WIDTH
    stage = Stage(tuple(rows), (x, TILE + 1, WIDTH, HEIGHT))
    rig, path = make(stage), []
    for _ in range(10):
        vx, jump = way * chance.uniform(-240, 240), chance.choice((None, -300))
        path += [rig.tick(vx, None if tick else jump) for tick in range(30)]
    return stage, path


def overlap(make: Make) -> str:
    """A corner of the box counts only beyond the rounding that the physics engines are given."""
    deepest = 0.0
    for run in range(RUNS):
        stage, path = _play(make, run)
        for left, top, width, height in stage.rectangles():
            for x, y in path:
                across = min(x + WIDTH - left, left + width - x)
                down = min(y + HEIGHT - top, top + height - y)
                if max(across, down) > SLACK:
                    deepest = max(deepest, min(across, down))
    return _pixels(deepest)


def symmetry(make: Make) -> str:
    parted = 0
    for run in range(RUNS):
        pairs = zip(_play(make, run)[1], _play(make, run, mirrored=True)[1], strict=True)
        parted += any(math.dist(one, (20 * TILE - WIDTH - x, y)) > SLACK for one, (x, y) in pairs)
    return f"{parted} of {RUNS}"


def _falls_short(rig: Rig, start: float, speed: float) -> bool:
    """Whether something held the box back in a second's run."""
    path = [rig.tick(speed) for _ in range(60)]
    return path[-1][0] < start + speed * (1 - DT) - SLACK  # an engine may take a tick to start


def seams(make: Make) -> str:
    floor = tuple((column * TILE, 2 * TILE) for column in range(31))
    stage = Stage(("." * 30, "." * 30, "_" * 30), (20, 2 * TILE - HEIGHT, WIDTH, HEIGHT), floor=floor)
    return f"{sum(_falls_short(make(stage), 20, speed) for speed in SPEEDS)} of {RUNS}"


def exact_gaps(make: Make) -> str:
    """Half the runs walk into a tunnel, and half drop down a shaft."""
    tunnel = Stage(("." * 30, "..." + "#" * 27, "." * 30, "#" * 30), (16, 2 * TILE, TILE, TILE))
    stuck = sum(_falls_short(make(tunnel), 16, speed) for speed in SPEEDS[::2])
    for run in range(RUNS // 2):
        rig = make(Stage(("...",) * 3 + ("#.#",) * 4 + ("###",), (TILE, 3 * run, TILE, TILE)))
        path = [rig.tick(0) for _ in range(60)]
        stuck += path[-1][1] < 6 * TILE - SLACK
    return f"{stuck} of {RUNS}"


def hills(make: Make) -> str:
    """Cross a 45° hill, three tiles high with a flat top."""
    floor, hill = 14 * TILE, ((64, 224), (112, 176), (144, 176), (192, 224))
    stage = Stage(("." * 40,) * 14 + ("#" * 40,), (32, floor - HEIGHT, WIDTH, HEIGHT), hill=hill)
    ticks = airborne = 0
    for speed in SPEEDS:
        rig = make(stage)
        for _ in range(600):
            x, y = rig.tick(speed)
            if x > 192:
                break
            ground = floor - max(0, min(x + WIDTH - 64, 48, 192 - x))
            ticks, airborne = ticks + 1, airborne + (ground - y - HEIGHT > SLACK)
    return f"{airborne / ticks:.0%}"


def lifts(make: Make, eased: bool) -> str:
    """Stand on a lift that goes to and fro at up to 60 px/s: across, and then up and down."""
    return _pixels(max(_ride(make, eased, 1, 0), _ride(make, eased, 0, -1)))


def _ride(make: Make, eased: bool, across: int, down: int) -> float:
    rig = make(
        Stage(("." * 20,) * 19 + ("#" * 20,), (120, 150 - HEIGHT, WIDTH, HEIGHT), lift=(80, 150, 96, 16))
    )
    for _ in range(30):
        rig.tick(0)
    furthest = 0.0
    for tick in range(480):
        wave = math.sin((tick + 0.5) * DT * math.pi)
        speed = 60 * wave if eased else math.copysign(60, wave)
        rig.drive_lift(across * speed, down * speed)
        corner = rig.tick(0)
        left, top = rig.lift_corner()
        furthest = max(furthest, math.dist(corner, (left + 40, top - HEIGHT)))
    return furthest


def _pixels(length: float) -> str:
    return "0" if length == 0 else "under 0.01 px" if length < 0.01 else f"{length:.2f} px"


TRIALS: dict[str, Callable[[Make], str]] = {
    "Least speed that goes through a 16 px wall": tunnelling,
    "Deepest overlap with a solid": overlap,
    "Runs that snag on the seams of a floor": seams,
    "16 px bodies that stick at a 16 px gap": exact_gaps,
    "Time in the air, crossing a hill": hills,
    "Strays from its place on a lift that eases": partial(lifts, eased=True),
    "Strays from its place on a lift that turns at once": partial(lifts, eased=False),
    "Mirrored runs that part ways": symmetry,
}


def results(module: str) -> list[str]:
    make, found = load(f"rigs.{module}.Box"), []
    for trial in TRIALS.values():
        try:
            found.append(trial(make))
        except Unsupported:
            found.append("has none")
    return found


if __name__ == "__main__":
    answer(lambda: results(sys.argv[1]))
