"""Plays Arcade's examples on its engines and on `surefoot.arcade`: how fast is `update()`, and where do they end?"""

import argparse
import importlib.util
import math
import multiprocessing
import statistics
import sys
from pathlib import Path

from report import markdown, speed_ratio

import surefoot as sf

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

NEAR = 8  # px


def microseconds(plays: list) -> float:
    return min(play.seconds / len(play.path) for play in plays) * 1e6


def race(support, rounds: int) -> None:
    rows, ratios, distances = [], [], []
    for name, file in support.examples().items():
        turns = [
            (support.play(file, support.THEIRS), support.play(file, support.OURS)) for _ in range(rounds)
        ]
        theirs, ours = zip(*turns, strict=True)
        their_time, our_time, walls = microseconds(theirs), microseconds(ours), ours[0].walls
        ratios.append((their_time / our_time, walls))
        distances.append(math.dist(theirs[0].path[-1], ours[0].path[-1]))
        times = [f"{their_time:.0f}", f"{our_time:.0f}", speed_ratio(our_time, their_time)]
        rows.append([name, f"{walls:,}", *times, f"{distances[-1]:.1f}"])
    print(markdown(["Example", "Walls", "Arcade, µs", "Surefoot, µs", "Ratio", "Ends apart, px"], rows))
    median, least = statistics.median(it for it, _ in ratios), min(it for it, walls in ratios if walls)
    print(
        f"\nOn the {'compiled' if sf.COMPILED else 'uncompiled'} build, the median is {median:.1f}x as fast, and the "
        f"least with walls {least:.1f}x.\n{sum(it <= NEAR for it in distances)} of {len(rows)} end within {NEAR} px."
    )


def agreement(support, count: int) -> None:
    plain = dict(list(support.PLAIN_SCRIPTS.items())[:count])
    random = {f"Random, seed {seed}": support.random_script(seed) for seed in range(1, count + 1)}
    files, rows, summaries = support.examples().values(), [], []
    for kind, scripts in (("plain", plain), ("random", random)):
        # A process never frees a game that it has played, so each script has its own.
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            scores = pool.map(score, scripts.values(), chunksize=1)
        rows += [[name, str(near)] for name, near in zip(scripts, scores, strict=True)]
        middle = statistics.median(scores)
        summaries.append(
            f"The {kind} scripts give from {min(scores)} to {max(scores)}, with a median of {middle:g}."
        )
    print(f"\n{markdown(['Keys', f'Of {len(files)}, end within {NEAR} px'], rows)}\n\n{' '.join(summaries)}")


def score(script: str) -> int:
    """How many of the examples end near Arcade's."""
    from support.arcade_examples import OURS, THEIRS, examples, play

    ends = [
        [play(file, engines, script).path[-1] for engines in (OURS, THEIRS)] for file in examples().values()
    ]
    return sum(math.dist(*pair) <= NEAR for pair in ends)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="each time is the least of so many")
    parser.add_argument(
        "--scripts", type=int, default=12, help="how many plain scripts of keys to compare, and random ones"
    )
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    if importlib.util.find_spec("arcade") is None:
        print("Skipped: run this with a Python that has Arcade")
        return
    from support import arcade_examples

    race(arcade_examples, options.rounds)
    if options.scripts > 0:
        agreement(arcade_examples, options.scripts)


if __name__ == "__main__":
    main()
