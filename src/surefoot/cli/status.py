"""Exit statuses, and messages on the error stream."""

import sys

GOOD = 0
FAILED = 1  # no route, or a replay that diverges
BAD_INPUT = 2
UNDECIDED = 3
INTERRUPTED = 130  # as shells report Ctrl-C
CUT_OFF = 141  # as shells report a closed pipe


def in_words(problem: Exception | str) -> str:
    if isinstance(problem, OSError) and problem.filename is not None:
        return f"{problem.filename}: {problem.strerror}"
    return str(problem)


def complain(problem: Exception | str) -> None:
    print(f"surefoot: {in_words(problem)}", file=sys.stderr)
