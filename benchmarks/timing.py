"""Timing a call, and keeping the least of several rounds."""

import time
from collections.abc import Callable, Iterable, Sequence


def timed(call: Callable[..., object], *arguments: object) -> float:
    """In ms of CPU."""
    start = time.process_time()
    call(*arguments)
    return (time.process_time() - start) * 1e3


def least_of_each(rounds: Iterable[Sequence[float]]) -> list[float]:
    """Each round times the same things in the same order. A busy machine only ever adds to a time."""
    return [min(times) for times in zip(*rounds, strict=True)]
