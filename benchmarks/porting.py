"""Plays Arcade's examples on its engines and on `surefoot.arcade`: how fast is `update()`, and where do they end?"""

import argparse
import importlib.util
import math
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


def wander(support, scripts: int) -> None:
    rows = []
    for seed in range(1, scripts + 1):
        script, near_theirs, near_boxed = support.random_script(seed), 0, 0
        for file in support.examples().values():
            ours, theirs, boxed = [
                support.play(file, engines, script).path[-1]
                for engines in (support.OURS, support.THEIRS, support.BOXED)
            ]
            near_theirs += math.dist(ours, theirs) <= NEAR
            near_boxed += math.dist(ours, boxed) <= NEAR
        rows.append([f"Seed {seed}", str(near_theirs), str(near_boxed)])
    headings = ["Random keys", f"End within {NEAR} px of Arcade", "And of Arcade with a rectangular player"]
    print(f"\n{markdown(headings, rows)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="each time is the least of so many")
    parser.add_argument(
        "--scripts", type=int, default=4, help="how many random scripts of keys to compare too"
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
        wander(arcade_examples, options.scripts)


if __name__ == "__main__":
    main()
