"""A scene in a cage that moves steadily, sideways or upward, goes as it does at rest."""

import random

import pytest
from support.cage import DRIVES, Cage, first_difference

VELOCITIES = [(60, 0), (-135, 0), (37.3, 0), (500, 0), (0, -60), (0, -210), (0, -51.7), (45, -60)]
CASTS = ["hero", "hero crate crate", "patrol crate", "runner", "ball ball", "arrow arrow"]


@pytest.mark.parametrize("drive", DRIVES)
@pytest.mark.parametrize("cast", CASTS)
def test_a_scene_in_a_moving_cage_goes_as_at_rest(cast, drive):
    dice = random.Random(cast + drive)
    for velocity in dice.sample(VELOCITIES, 3):
        seed, rate = dice.randrange(10**6), dice.choice([30, 60, 60, 144])
        still = Cage(seed, cast.split(), tick_rate=rate)
        moving = Cage(seed, cast.split(), velocity, drive, rate)
        assert first_difference(still, moving, 200) is None, (seed, velocity, rate)
