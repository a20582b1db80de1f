"""How long a fall takes, for those that plan ahead: the chaser's map, and the check's search."""

from __future__ import annotations

import math


def falling_time(drop: float, gravity: float, max_fall: float) -> float:
    """The seconds that a fall of `drop` px takes from rest."""
    drop, free = max(0.0, drop), max_fall * max_fall / (2.0 * gravity)
    if drop <= free:
        return math.sqrt(2.0 * drop / gravity)
    return max_fall / gravity + (drop - free) / max_fall
