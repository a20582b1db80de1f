"""A crowd is too large for the processor's cache, so a loop over it asks for the next few bodies early.

Python has no way to say that. These do nothing unless `build_support/fetching.h` stands in for them.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.state.box import Box

CROWD: Final = 250  # bodies


def fetch_for_turns(boxes: list[Box], number: i64) -> None:
    """Those after this one are about to take their turns."""


def fetch_for_sensing(boxes: list[Box], number: i64) -> None:
    """Those after this one are about to look at their neighbours."""
