"""Exit statuses, and messages on the error stream."""

import sys

GOOD = 0
FAILED = 1  # no route, or a replay that diverges
BAD_INPUT = 2
UNDECIDED = 3
INTERRUPTED = 130  # as shells report Ctrl-C


def complain(problem: Exception | str) -> None:
    if isinstance(problem, OSError) and problem.filename is not None:
        problem = f"{problem.filename}: {problem.strerror}"
    print(f"surefoot: {problem}", file=sys.stderr)
