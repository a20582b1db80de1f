"""Times Surefoot beside a hand-written loop, pymunk, Box2D and Arcade, in one run and as ratios."""

import argparse
from dataclasses import dataclass

import big_world
import chart
from contenders import CONTENDERS, Run, differences, race
from report import add_options, markdown, write_section

import surefoot as sf


@dataclass(frozen=True)
class Measure:
    title: str
    ours: str
    rivals: tuple[str, ...]  # the fastest of them counts
    target: float
    at_most: bool = False  # whether the ratio is a cost rather than a lead


NATIVE = ("pymunk", "batch", "box2d")
MEASURES = {
    "step": Measure("`world.step()`", "step", ("hand",), 15),
    "read": Measure("`world.step()`, reading every `x` and `y`", "read", ("pymunk",), 12),
    "native": Measure("The same, against the fastest native peer", "read", NATIVE, 5),
    "draw": Measure("`world.step()`, reading every `draw_pos`", "draw", ("pymunk",), 12),
    "draw-native": Measure("The same, against the fastest native peer", "draw", NATIVE, 5),
    "move": Measure("Your own loop around `body.move()`", "move", ("hand",), 4),
    "hills": Measure("Walkers on hills", "hills", ("flat",), 3, at_most=True),
    "sense": Measure("Walkers sensing each other", "sense", ("pymunk-sense", "box2d-sense"), 3),
    "crowd": Measure("10,000 walkers against 1,000", "crowd", ("step",), 1.5, at_most=True),
    "uncompiled": Measure("The uncompiled build", "uncompiled", ("arcade",), 8),
}
CHOICES = [*MEASURES, "build"]
CHARTED = ["step", "draw", "read", "move", "uncompiled", "hand", "pymunk", "batch", "box2d", "arcade"]
HEADINGS = ["Measure", "Surefoot", "Against", "Its cost", "Ratio", "Target"]


def verdict(ours: float, theirs: float, target: float, at_most: bool) -> list[str]:
    if at_most:
        missed = ", missed" if ours / theirs > target else ""
        return [f"{ours / theirs:.2f}x the cost", f"at most {target:g}x{missed}"]
    missed = ", missed" if theirs / ours < target else ""
    return [f"{theirs / ours:.1f}x as fast", f"{target:g}x{missed}"]


def walker_row(measure: Measure, runs: dict[str, Run]) -> list[str]:
    ours = runs[measure.ours].cost
    row = [measure.title, f"{ours:.3f} µs"]
    rivals = [name for name in measure.rivals if name in runs]
    if not rivals:
        return [*row, CONTENDERS[measure.rivals[0]].label, "skipped", "", ""]
    rival = min(rivals, key=lambda name: runs[name].cost)
    theirs = runs[rival].cost
    row += [CONTENDERS[rival].label, f"{theirs:.3f} µs"]
    return row + verdict(ours, theirs, measure.target, measure.at_most)


def building_rows(rounds: int) -> list[list[str]]:
    costs, rows = big_world.costs(rounds), []
    for source, index, unit, target in (
        ("text", 0, "ms", 1),
        ("numbers", 0, "ms", 1),
        ("numbers", 1, "MB", 0.5),
    ):
        ours, theirs = costs[f"world from {source}"][index], costs[f"lists from {source}"][index]
        title = f"Building a 4096x1024 world from {source}" if unit == "ms" else "The memory that it keeps"
        row = [title, f"{ours:.1f} {unit}", "list of lists", f"{theirs:.1f} {unit}"]
        rows.append(row + verdict(ours, theirs, target, at_most=True))
    return rows


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default=",".join(CHOICES), help="which rows, of %(default)s")
    parser.add_argument("--rounds", type=int, default=25, help="runs of each one (default: %(default)s)")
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
