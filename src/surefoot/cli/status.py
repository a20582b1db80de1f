"""How a command ends: its exit status, and its last words."""

import sys

from surefoot.formats.reading.names import counted, plain

GOOD = 0
FAILED = 1  # no route, or a replay that diverges
BAD_INPUT = 2
UNDECIDED = 3
INTERRUPTED = 130  # as shells report Ctrl-C
CUT_OFF = 141  # as shells report a closed pipe

ENDINGS = {"won": "Won", "lost": "Lost", "playing": "Stopped"}


def in_words(problem: Exception | str) -> str:
    if isinstance(problem, OSError) and problem.filename is not None:
        return f"{problem.filename}: {problem.strerror}"
    return str(problem)


def complain(problem: Exception | str) -> None:
    print(f"surefoot: {plain(in_words(problem))}", file=sys.stderr)


def print_ending(outcome: str, ticks: int, score: str) -> None:
    print(f"{ENDINGS[outcome]} after {counted(ticks, 'tick')}.    {score}")
