"""The least jump that gives a level a route."""

import math
from collections.abc import Callable
from typing import Final

STEPS_IN_A_TILE: Final = 4
MOST_TIMES_HIGHER: Final = 4  # than the hero's own, if that is more than the level is tall


class JumpHunt:
    """Heights are tried a tile higher, then 2, 4 and so on, and the last gap is halved. All are in px."""

    def __init__(self, failed: float, tile: float, level_height: float) -> None:
        self._step = tile / STEPS_IN_A_TILE
        self._low = math.floor(failed / self._step)
        self._top = math.ceil(max(level_height + tile, MOST_TIMES_HIGHER * failed) / self._step)
        self.least: float | None = None  # that has given a route
        self.highest_tried = failed

    def run(self, has_route: Callable[[float], bool]) -> None:
        """If `has_route` raises, what has been found by then stands."""
        low, high, rise = self._low, None, STEPS_IN_A_TILE
        while low < self._top and (high is None or high - low > 1):
            steps = min(self._low + rise, self._top) if high is None else (low + high) // 2
            rise *= 2
            if has_route(steps * self._step):
                high, self.least = steps, steps * self._step
            else:
                low, self.highest_tried = steps, steps * self._step
