"""Times a whole game's tick, and crowds of each thing in it, beside hand-written pygame and pymunk."""

import argparse
import gc
import math
import statistics
import sys
import time
from dataclasses import asdict, dataclass

from games import Work
from games.area import make_area
from games.scenes import SCENES, Scene
from peers import Missing, answer, ask, load
from report import markdown, speed_ratio
from timing import least_of_each

import surefoot as sf

WARM_UP, LAPS, LAP = 60, 6, 20  # ticks before the clock starts, its readings, and ticks between them
FRAME = 1e6 / 60  # µs
ALIKE = 0.1  # how far apart the two sides' measures of work may be
HEADINGS = ["Scene", "Surefoot, µs", "Of a frame", "Against", "Its µs", "Ratio"]


@dataclass
class Run:
    laps: list[float]  # µs of CPU a tick, lap by lap
    work: Work


def run(scene: Scene, side: str) -> Run:
    make, area = load(f"games.{side}"), make_area(*scene.area)
    entrant, laps = make(area, scene.cast) if scene.cast else make(area), []
    gc.collect()
    for _ in range(WARM_UP):
        entrant.tick()
    for _ in range(LAPS):
        start = time.process_time()
        for _ in range(LAP):
            entrant.tick()
        laps.append((time.process_time() - start) * 1e6 / LAP)
    return Run(laps, entrant.work())


def run_both(name: str) -> tuple[Run, Run]:
    scene = SCENES[name]
    ours = (
        Run(**ask(sys.executable, __file__, "--once", name)) if scene.uncompiled else run(scene, scene.ours)
    )
    theirs = run(scene, scene.theirs)
    if not all(is_alike(ours.work[measure], theirs.work[measure]) for measure in ours.work):
        raise SystemExit(f"The sides of {name} did not do the same work: {ours.work} against {theirs.work}")
    return ours, theirs


def is_alike(ours: float | str, theirs: float | str) -> bool:
    return ours == theirs if isinstance(ours, str) else math.isclose(ours, theirs, rel_tol=ALIKE)


def least(runs: tuple[Run, ...]) -> float:
    """µs a tick, with each lap at its least."""
    return statistics.mean(least_of_each(each.laps for each in runs))


def row(scene: Scene, rounds: list[tuple[Run, Run]]) -> list[str]:
    ours, theirs = map(least, zip(*rounds, strict=True))
    theirs *= scene.their_ticks
    ratio = speed_ratio(ours, theirs, scene.is_cost)
    return [scene.title, f"{ours:,.0f}", f"{ours / FRAME:.1%}", scene.against, f"{theirs:,.0f}", ratio]


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default=",".join(SCENES), help="which rows, of %(default)s")
    parser.add_argument("--rounds", type=int, default=10, help="runs of each one (default: %(default)s)")
    parser.add_argument("--once", choices=SCENES, help=argparse.SUPPRESS)
    options = parser.parse_args()
    options.only = options.only.split(",")
    if not set(options.only) <= set(SCENES) or options.rounds < 1:
        parser.error(f"--only takes some of {','.join(SCENES)}, and --rounds is at least 1")
    return options


def main() -> None:
    options = read_options()
    if options.once:
        scene = SCENES[options.once]
        answer(lambda: asdict(run(scene, scene.ours)))
        return
    runs: dict[str, list[tuple[Run, Run]]] = {name: [] for name in SCENES if name in options.only}
    skipped: dict[str, str] = {}
    for _ in range(options.rounds):
        for name in list(runs):
            try:
                runs[name].append(run_both(name))
            except Missing as reason:
                skipped[name] = str(reason)
                del runs[name]
    print(markdown(HEADINGS, [row(SCENES[name], rounds) for name, rounds in runs.items()]))
    for name, reason in skipped.items():
        print(f"\nSkipped {name}: {reason}.")
    if not sf.COMPILED:
        print("\nThis build is not compiled.")


if __name__ == "__main__":
    main()
