"""Arcade's own examples run with only the import changed. They need a display, such as Xvfb's."""

import math
import os

import pytest

NEAR = 8  # px
# The last jump comes on the way down a hill. Arcade's player is in the air there, and so does not make it.
JUMP_FROM_A_HILL = {"15_ladders_moving_platforms", "16_better_input", "17_animations"}
HAS_DISPLAY = "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ


@pytest.mark.skipif(not HAS_DISPLAY, reason="the examples open windows; use xvfb-run")
def test_the_examples_end_where_arcade_leaves_them():
    from support.arcade_examples import OURS, THEIRS, examples, play

    files = examples()
    assert len(files) >= 38
    apart = {
        name: math.dist(play(file, OURS).path[-1], play(file, THEIRS).path[-1])
        for name, file in files.items()
    }
    assert {name for name in files if apart[name] > NEAR} <= JUMP_FROM_A_HILL, apart
