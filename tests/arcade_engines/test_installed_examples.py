"""Arcade's own examples run with only the import changed. They need a display, such as Xvfb's."""

import math
import os

import pytest

NEAR = 8  # px
HAS_DISPLAY = "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ


@pytest.mark.skipif(not HAS_DISPLAY, reason="the examples open windows; use xvfb-run")
def test_the_examples_end_where_arcade_leaves_them():
    from support.arcade_examples import BOXED, OURS, THEIRS, examples, play

    files, strays = examples(), []
    assert len(files) >= 38
    for name, file in files.items():
        end = play(file, OURS).path[-1]
        if math.dist(end, play(file, THEIRS).path[-1]) > NEAR:
            strays.append(name)
            assert math.dist(end, play(file, BOXED).path[-1]) <= NEAR, f"the bounds do not explain {name}"
    assert len(strays) <= 3, strays
