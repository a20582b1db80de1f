"""Check the promises on random worlds for as long as you like.

    python tests/properties/soak.py --moves 10000000 --seed 1

A move is one `move()`, `turn()` or `push()`, or one body's share of a `step()`. Of every 20 stories, 17 are
judged by the oracle, and 6 of those have attached bodies, crates, moving shapes and zones. One is played beside
its mirror image or the like, one is a walk over hills, and one is a set of machines. The first failure ends the
run with status 1, and prints a short program that shows it. Runs with different seeds share no story.
"""

import argparse
import itertools
import random
import sys
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from support.oracle_stories import play
from support.worlds_hills import walk_hills
from support.worlds_machines import MACHINES, run_machine
from support.worlds_moving import MovingAuthor
from support.worlds_random import Author
from support.worlds_symmetry import play_twins, random_symmetry

import surefoot as sf

STORY_LENGTH = 400  # actions


def check_story(seed, number):
    name = f"{seed}.{number}"
    if number % 20 == 17:
        return sum((run_machine(name, machine) for machine in MACHINES), Counter())
    if number % 20 == 18:
        symmetry = random_symmetry(random.Random(f"{name} image"))
        moves = play_twins(name, STORY_LENGTH, symmetry, Author if number % 40 < 20 else MovingAuthor)
        return {"moves": moves, "mirrored": moves}
    if number % 20 == 19:
        moves = walk_hills(name, STORY_LENGTH)
        return {"moves": moves, "on hills": moves}
    return play(name, STORY_LENGTH, Author if number % 20 < 11 else MovingAuthor)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--moves", type=int, default=100_000, help="how many moves to check")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--story", type=int, default=0, help="the story to start at: for '3.170', 170")
    options = parser.parse_args()
    print(
        f"Checking {options.moves:,} moves on the {'compiled' if sf.COMPILED else 'uncompiled'} build",
        flush=True,
    )
    tally, started, tenths = Counter(), time.process_time(), 0
    for number in itertools.count(options.story):
        if tally["moves"] >= options.moves:
            break
        try:
            tally.update(check_story(options.seed, number))
        except AssertionError as fault:
            print(f"FAILED after {tally['moves']:,} moves, in {fault}")
            return 1
        if tally["moves"] * 10 // options.moves > tenths:
            tenths = tally["moves"] * 10 // options.moves
            rate = tally["moves"] / (time.process_time() - started)
            print(f"{tally['moves']:,} moves, {rate:,.0f} a second", flush=True)
    print("Clean:", ", ".join(f"{count:,} {what}" for what, count in tally.most_common()))
    return 0


if __name__ == "__main__":
    sys.exit(main())
