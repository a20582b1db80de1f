"""Run jobs on several cores, with a line of progress, and stop them all at Ctrl-C."""

import multiprocessing
import os
import shutil
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from multiprocessing.synchronize import Event
from typing import TypeVar

from surefoot.formats import plain
from surefoot.game.checking.limits import PROGRESS_SECONDS, Progress

Result = TypeVar("Result")
Job = Callable[[str, Progress], Result]

QUIET_SECONDS = 1.0  # before any progress is shown
LOG_SECONDS = 5.0  # between lines of it, where they cannot be overwritten
AHEAD = 64  # jobs handed out for each worker, so that a slow one does not leave the rest idle
MOST_ON_WINDOWS = 61

_stop: Event | None = None  # in a worker


class Meter:
    """A line of progress on the error stream."""

    def __init__(self) -> None:
        self._overwrites = sys.stderr.isatty()
        self._due = time.monotonic() + (QUIET_SECONDS if self._overwrites else LOG_SECONDS)
        self._width = 0

    def show(self, text: str) -> None:
        if time.monotonic() < self._due:
            return
        text = plain(text)
        if self._overwrites:
            text = text[1 - shutil.get_terminal_size().columns :]
            print(f"\r{text:{self._width}}", end="", file=sys.stderr, flush=True)
            self._width = len(text)
        else:
            print(text, file=sys.stderr, flush=True)
            self._due = time.monotonic() + LOG_SECONDS

    def clear(self) -> None:
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)
            self._width = 0


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def each_result(job: Job[Result], paths: Sequence[str], workers: int) -> Generator[Result, None, None]:
    """The job's result for each path, in order. Close it to stop the workers."""
    meter = Meter()
    workers = min(workers, len(paths), MOST_ON_WINDOWS if os.name == "nt" else workers)
    results = _in_pool(job, paths, workers, meter) if workers > 1 else _in_turn(job, paths, meter)
    try:
        for result in results:
            meter.clear()
            yield result
    finally:
        meter.clear()
        results.close()


def _in_turn(job: Job[Result], paths: Sequence[str], meter: Meter) -> Generator[Result, None, None]:
    for path in paths:

        def show(seconds: float, states: int, path: str = path) -> None:
            meter.show(f"{path}: searching, {states:,} states in {seconds:.0f} s")

        yield job(path, show)


def _in_pool(
    job: Job[Result], paths: Sequence[str], workers: int, meter: Meter
) -> Generator[Result, None, None]:
    context = multiprocessing.get_context()
    stop, started, waiting = context.Event(), time.monotonic(), iter(paths)
    pool = ProcessPoolExecutor(workers, context, initializer=_start_worker, initargs=(stop,))
    futures: deque[Future[Result]] = deque()
    try:
        for reported, path in enumerate(paths):
            for later in islice(waiting, AHEAD * workers - len(futures)):
                futures.append(pool.submit(job, later, _give_up_if_told))
            while not wait([futures[0]], PROGRESS_SECONDS).done:
                done = reported + sum(future.done() for future in futures)
                seconds = time.monotonic() - started
                meter.show(f"{path}: searching; {done:,} of {len(paths):,} levels done in {seconds:.0f} s")
            yield futures.popleft().result()
    except BrokenProcessPool:
        raise OSError("a worker was killed, perhaps for memory; lower --jobs or --memory-limit") from None
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _start_worker(stop: Event) -> None:
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides


def _give_up_if_told(seconds: float, states: int) -> None:
    parent = multiprocessing.parent_process()
    if parent is not None and not parent.is_alive():
        os._exit(1)
    if _stop is not None and _stop.is_set():
        raise KeyboardInterrupt
