"""Times Surefoot beside a hand-written loop, pymunk, Box2D and Arcade, in one run and as ratios."""

import argparse
from dataclasses import dataclass

import big_world
import chart
from contenders import CONTENDERS, Run, differences, race
from report import add_options, markdown, speed_ratio, write_section

import surefoot as sf


@dataclass(frozen=True)
class Measure:
    title: str
    ours: str
    rivals: tuple[str, ...]  # the fastest of them counts
    is_cost: bool = False  # whether the ratio is shown as a cost rather than a speed


NATIVE = ("pymunk", "batch", "box2d")
MEASURES = {
    "step": Measure("`world.step()`", "step", ("hand",)),
    "array": Measure("`world.step()`, and `positions()` as an array", "array", ("batch-array",)),
    "read": Measure("`world.step()`, reading every `x` and `y`", "read", ("pymunk",)),
    "native": Measure("The same, against the fastest native peer", "read", NATIVE),
    "draw": Measure("`world.step()`, reading every `draw_pos`", "draw", NATIVE),
    "move": Measure("Your own loop around `body.move()`", "move", ("hand",)),
    "move-alone": Measure("The same, with `senses=0`", "move-alone", ("hand",)),
    "hills": Measure("Walkers on hills", "hills", ("flat",), is_cost=True),
    "sense": Measure("Walkers sensing each other", "sense", ("pymunk-sense", "box2d-sense")),
    "crowd": Measure("10,000 walkers against 1,000", "crowd", ("step",), is_cost=True),
    "uncompiled": Measure("The uncompiled build", "uncompiled", ("arcade",)),
}
CHOICES = [*MEASURES, "build"]
CHARTED = ["step", "array", "read", "move", "uncompiled", "hand", "pymunk", "batch-array", "box2d", "arcade"]
HEADINGS = ["Measure", "Surefoot", "Against", "Its cost", "Ratio"]


def walker_row(measure: Measure, runs: dict[str, Run]) -> list[str]:
    ours = runs[measure.ours].cost
    row = [measure.title, f"{ours:.3f} µs"]
    rivals = [name for name in measure.rivals if name in runs]
    if not rivals:
        return [*row, CONTENDERS[measure.rivals[0]].label, "skipped", ""]
    rival = min(rivals, key=lambda name: runs[name].cost)
    theirs = runs[rival].cost
    return [*row, CONTENDERS[rival].label, f"{theirs:.3f} µs", speed_ratio(ours, theirs, measure.is_cost)]


def building_rows(rounds: int) -> list[list[str]]:
    costs, rows = big_world.costs(rounds), []
    for source, index, unit in (("text", 0, "ms"), ("numbers", 0, "ms"), ("numbers", 1, "MB")):
        ours, theirs = costs[f"world from {source}"][index], costs[f"lists from {source}"][index]
        title = f"Building a 4096x1024 world from {source}" if unit == "ms" else "The memory that it keeps"
        row = [title, f"{ours:.1f} {unit}", "list of lists", f"{theirs:.1f} {unit}"]
        rows.append([*row, speed_ratio(ours, theirs, is_cost=True)])
    return rows


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default=",".join(CHOICES), help="which rows, of %(default)s")
    parser.add_argument("--rounds", type=int, default=10, help="runs of each one (default: %(default)s)")
    add_options(parser)
    options = parser.parse_args()
    options.only = options.only.split(",")
    if not set(options.only) <= set(CHOICES) or options.rounds < 1:
        parser.error(f"--only takes some of {','.join(CHOICES)}, and --rounds is at least 1")
    if options.write_docs and not (sf.COMPILED and set(options.only) == set(CHOICES)):
        parser.error("--write-docs needs every row, on the compiled build: pip install . first")
    return options


def main() -> None:
    options = read_options()
    print(f"Surefoot {sf.__version__}, {'compiled' if sf.COMPILED else 'NOT COMPILED'}\n")
    measures = [measure for name, measure in MEASURES.items() if name in options.only]
    needed = {name for measure in measures for name in (measure.ours, *measure.rivals)}
    runs, skipped = race(
        [name for name in CONTENDERS if name in needed], options.rounds, options.arcade_python
    )
    work = [
        [
            CONTENDERS[name].label,
            f"{run.cost:.3f}",
            f"{run.pace:.1f}",
            f"{run.drop:.1f}",
            f"{run.meetings:.0f}",
        ]
        for name, run in runs.items()
    ]
    print(markdown(["Contender", "µs a body-step", "Pace, px/s", "Fell, px", "Meetings"], work), end="\n\n")
    for name, reason in skipped.items():
        print(f"Skipped {CONTENDERS[name].label}: {reason}.")
    rows = [walker_row(measure, runs) for measure in measures]
    if "build" in options.only:
        rows += building_rows(options.rounds)
    print(markdown(HEADINGS, rows))
    if problems := differences(runs):
        raise SystemExit("The contenders did not do the same work:\n" + "\n".join(problems))
    if options.write_docs:
        if skipped:
            raise SystemExit("The docs were left alone, since a peer was skipped.")
        write_section("speed", markdown(HEADINGS, rows))
        chart.draw({CONTENDERS[name].label: runs[name].cost for name in CHARTED})


if __name__ == "__main__":
    main()
