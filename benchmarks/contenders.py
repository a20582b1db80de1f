"""Who is timed on which scene, and how."""

import gc
import math
import sys
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial

from peers import Missing, answer, ask, load
from workload import DT, HEIGHT, SPEED, TILE, WIDTH, Scene, platforms, terraces

TICKS, LAP = 180, 20  # ticks in a run, and between two readings of the clock
FEW = partial(platforms, 100)  # for the slow pair; walkers never meet, so each costs the same


@dataclass(frozen=True)
class Contender:
    label: str
    walkers: str  # module.Class, in the walkers package
    scene: Callable[[], Scene] = platforms
    process: str = ""  # "arcade" or "uncompiled", if it cannot run in this one


CONTENDERS = {
    "step": Contender("Surefoot, world.step()", "in_surefoot.Step"),
    "read": Contender("Surefoot, step and read x, y", "in_surefoot.StepAndRead"),
    "draw": Contender("Surefoot, step and draw_pos", "in_surefoot.StepAndDraw"),
    "array": Contender("Surefoot, step and positions()", "in_surefoot.StepToArray"),
    "move": Contender("Surefoot, own loop of move()", "in_surefoot.OwnLoop"),
    "move-alone": Contender("Surefoot, move(), senses=0", "in_surefoot.OwnLoopUnsensing"),
    "uncompiled": Contender("Surefoot, uncompiled", "in_surefoot.Step", FEW, "uncompiled"),
    "hand": Contender("hand-written loop", "by_hand.Loop"),
    "pymunk": Contender("pymunk", "in_pymunk.StepAndRead"),
    "batch": Contender("pymunk.batch", "in_pymunk.Batch"),
    "batch-array": Contender("pymunk.batch, to an array", "in_pymunk.BatchToArray"),
    "box2d": Contender("Box2D 3", "in_box2d.StepAndRead"),
    "arcade": Contender("Arcade", "in_arcade.Engines", FEW, "arcade"),
    "flat": Contender("Surefoot, flat ground", "in_surefoot.Step", partial(terraces, False)),
    "hills": Contender("Surefoot, hills", "in_surefoot.Step", partial(terraces, True)),
    "crowd": Contender("Surefoot, 10,000 walkers", "in_surefoot.Step", partial(platforms, 10_000)),
    "sense": Contender("Surefoot, sensing", "in_surefoot.Sensing"),
    "pymunk-sense": Contender("pymunk, sensing", "in_pymunk.Sensing"),
    "box2d-sense": Contender("Box2D 3, sensing", "in_box2d.Sensing"),
}


@dataclass
class Run:
    laps: list[float]  # µs of CPU a body-step, lap by lap
    pace: float  # px/s across, on average, in the last tick
    drop: float  # px fallen, on average
    lost: int  # walkers whose middle ended in a solid or outside the level
    meetings: float

    @property
    def cost(self) -> float:
        return sum(self.laps) / len(self.laps)


def run_here(name: str) -> Run:
    contender = CONTENDERS[name]
    make = load(f"walkers.{contender.walkers}")
    scene = contender.scene()
    walkers, count, laps = make(scene), len(scene.starts), []
    gc.collect()
    for _ in range(TICKS // LAP):
        start = time.process_time()
        for _ in range(LAP):
            walkers.tick()
        laps.append((time.process_time() - start) * 1e6 / LAP / count)
    before = list(walkers.corners())
    walkers.tick()
    after = list(walkers.corners())
    return Run(
        laps,
        pace=sum(abs(new[0] - old[0]) for old, new in zip(before, after, strict=True)) / count / DT,
        drop=sum(end[1] - start[1] for start, end in zip(scene.starts, after, strict=True)) / count,
        lost=sum(_is_lost(scene, x + WIDTH / 2, y + HEIGHT / 2) for x, y in after),
        meetings=walkers.meetings,
    )


def _is_lost(scene: Scene, x: float, y: float) -> bool:
    column, row = math.floor(x / TILE), math.floor(y / TILE)
    return (
        not (0 <= row < len(scene.rows) and 0 <= column < len(scene.rows[0]))
        or scene.rows[row][column] == "#"
    )


def run(name: str, arcade_python: str) -> Run:
    process = CONTENDERS[name].process
    if not process:
        return run_here(name)
    python = arcade_python if process == "arcade" else sys.executable
    return Run(**ask(python, __file__, name))


def race(names: list[str], rounds: int, arcade_python: str) -> tuple[dict[str, Run], dict[str, str]]:
    """Run them in rotation, keeping each lap's least time. Also returns why any were skipped."""
    best: dict[str, Run] = {}
    skipped: dict[str, str] = {}
    for _ in range(rounds):
        for name in names:
            if name in skipped:
                continue
            try:
                latest = run(name, arcade_python)
            except Missing as reason:
                skipped[name] = str(reason)
                continue
            latest.laps = list(map(min, latest.laps, best.get(name, latest).laps))
            best[name] = latest
    return best, skipped


def differences(runs: dict[str, Run]) -> list[str]:
    """The ways in which contenders did not do the same work, which would make their times meaningless."""
    found = []
    for name, this in runs.items():
        if this.lost or abs(this.pace / SPEED - 1) > 0.1:
            found.append(f"{name}: {this.lost} walkers lost, and a pace of {this.pace:.0f} px/s")
        alike = [run for other, run in runs.items() if CONTENDERS[other].scene is CONTENDERS[name].scene]
        if not math.isclose(this.drop, alike[0].drop, rel_tol=0.1):
            found.append(f"{name}: walkers fell {this.drop:.0f} px, not {alike[0].drop:.0f}")
        most = max(run.meetings for run in alike)
        if "sense" in name and this.meetings <= 0.8 * most:
            found.append(f"{name}: {this.meetings:.0f} meetings, not {most:.0f}")
    return found


if __name__ == "__main__":
    answer(lambda: asdict(run_here(sys.argv[1])))
