"""The promises, on random worlds. `soak.py` runs the same checks for longer."""

import random
from collections import Counter

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support.oracle_stories import play
from support.worlds_hills import walk_hills
from support.worlds_machines import MACHINES, run_machine
from support.worlds_moving import MovingAuthor
from support.worlds_symmetry import Symmetry, play_twins, random_symmetry

import surefoot as sf

seeds = st.integers(0, 2**32)


def examples(count):
    # A smaller seed is no simpler, so a failing story shrinks itself instead.
    return settings(max_examples=count, derandomize=True, deadline=None, phases=[Phase.generate])


def test_never_inside_never_through_and_never_stopped_short():
    tally = Counter()

    @examples(120)
    @given(seeds)
    def check(seed):
        tally.update(play(seed, 120))

    check()
    for what in ("exact paths", "ejections", "queries", "hit", "enter", "exit", "squish"):
        assert tally[what] > 100, f"the stories have too few of: {what}"


def test_the_promises_hold_among_things_that_move():
    tally, share = Counter(), 1 if sf.COMPILED else 1 / 3  # of the stories
    for seed in range(round(90 * share)):
        tally.update(play(seed, 120, MovingAuthor))
    for seed in range(round(24 * share)):
        for machine in MACHINES:
            tally.update(run_machine(seed, machine))
    often = ("shifts", "turns", "from movers", "moved by shapes", "caged by what moves", "pushes")
    for what in (*often, "attachments", "moves of wholes"):
        assert tally[what] > 100 * share, f"the stories have too few of: {what}"
    rarer = ("stopped short", "passed by triggers", "passed by parts")
    for what in (*rarer, "ticks in zones", "resumed", "put back"):
        assert tally[what] > 30 * share, f"the stories have too few of: {what}"


@examples(80)
@given(seeds)
def test_a_walker_keeps_to_the_ground_and_keeps_its_speed(seed):
    walk_hills(seed, 40)


each_symmetry = pytest.mark.parametrize(
    "symmetry",
    [
        Symmetry(mirror=True),
        Symmetry(flip=True),
        Symmetry(swap=True),
        Symmetry(shift=(37, 3)),
        Symmetry(bystander=True),
    ],
    ids=["mirror", "flip", "transposition", "shift", "bystander"],
)


@each_symmetry
@examples(25)
@given(seed=seeds)
def test_a_story_and_its_image_go_alike(symmetry, seed):
    play_twins(seed, 100, symmetry)


@each_symmetry
@examples(6)
@given(seed=seeds)
def test_things_that_move_go_alike_in_an_image(symmetry, seed):
    play_twins(seed, 100, symmetry, MovingAuthor)


@examples(25)
@given(seeds)
def test_symmetries_combine(seed):
    play_twins(seed, 100, random_symmetry(random.Random(seed + 1)))
