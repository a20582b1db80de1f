"""How much time and memory a check may take."""

import math
import time
from collections.abc import Callable
from typing import Final, Literal

from surefoot.model import checks

TIME_LIMIT: Final = 60.0  # s
MEMORY_LIMIT: Final = 1000.0  # MB
PROGRESS_SECONDS: Final = 0.25

Limit = Literal["time", "memory"]
Progress = Callable[[float, int], object]


class LimitMet(Exception):
    def __init__(self, limit: Limit) -> None:
        super().__init__(limit)
        self.limit = limit


class Limits:
    """Its clock starts when it is made. The arguments are those of `check`."""

    def __init__(self, time_limit: float, memory_limit: float, progress: Progress | None) -> None:
        if progress is not None and not callable(progress):
            raise TypeError(f"progress must be a function of the seconds and the states, not {progress!r}")
        self._most_seconds = _amount(time_limit, "time_limit")
        self._most_bytes = _amount(memory_limit, "memory_limit") * 1e6
        self._progress = progress
        self._started = time.monotonic()
        self._reported = 0.0  # s from the start

    @property
    def seconds(self) -> float:
        """Spent so far."""
        return time.monotonic() - self._started

    def enforce(self, held_bytes: int = 0, states: int = 0) -> None:
        """Call it between small steps of work. It raises `LimitMet`, or reports progress when that is due."""
        seconds = self.seconds
        if seconds >= self._most_seconds:
            raise LimitMet("time")
        if held_bytes >= self._most_bytes:
            raise LimitMet("memory")
        if self._progress is not None and seconds >= self._reported + PROGRESS_SECONDS:
            self._reported = seconds
            self._progress(seconds, states)


def _amount(value: float, name: str) -> float:
    return math.inf if value == math.inf else checks.not_negative(value, name)
