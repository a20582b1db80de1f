"""Builds a 4096x1024 world, and the list of lists that a hand-written game would keep, from the same rows."""

import gc
import time
import tracemalloc
from collections.abc import Callable

from workload import platforms

import surefoot as sf

REPEATS = 16  # of the 256x64 level, each way


def costs(rounds: int) -> dict[str, tuple[float, float]]:
    """For each builder, the least ms of CPU and the MB that its result keeps."""
    text = [row * REPEATS for _ in range(REPEATS) for row in platforms().rows]
    numbers = [[int(cell == "#") for cell in row] for row in text]
    builders: dict[str, Callable[[], object]] = {
        "world from text": lambda: sf.World(sf.from_text(text)),
        "lists from text": lambda: [[cell == "#" for cell in row] for row in text],
        "world from numbers": lambda: sf.World(sf.from_grid(numbers)),
        "lists from numbers": lambda: [[cell > 0 for cell in row] for row in numbers],
    }
    least = dict.fromkeys(builders, float("inf"))
    for _ in range(rounds):
        for name, build in builders.items():
            gc.collect()
            start = time.process_time()
            built = build()
            least[name] = min(least[name], time.process_time() - start)
            del built
    return {name: (least[name] * 1000, _megabytes(build)) for name, build in builders.items()}


def _megabytes(build: Callable[[], object]) -> float:
    tracemalloc.start()
    built = build()
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del built
    return kept / 1e6
