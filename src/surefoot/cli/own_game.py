"""`--game FILE.py:NAME`: a game of the user's own, whose errors are shown as theirs."""

import argparse
import traceback
from types import TracebackType

from surefoot.core.rollback.contents import LIBRARIES
from surefoot.formats import plain

# What a game decides for itself, by each flag's name in the parsed arguments.
ITS_OWN = (
    "level rooms layer shapes tile_size role size run_speed jump_height spawn hero ability gravity goal enemies "
    "no_enemies suggest watch level_file"
).split()


def add_flag(parser: argparse.ArgumentParser, what: str) -> None:
    parser.add_argument(
        "--game", metavar="FILE.py:NAME", help=f"{what}: a class in that file, or a function that makes one"
    )


def refuse_stock_flags(args: argparse.Namespace, has_level: bool) -> None:
    values = {name: getattr(args, name, None) for name in ITS_OWN}
    given = [
        f"--{name.replace('_', '-')}"
        for name, it in values.items()
        if not (it is None or it is False or it == [])
    ]
    if has_level or given:
        extras = ", ".join(["LEVEL"] * has_level + given)
        raise ValueError(
            f"a game of your own has its own level, hero and rules; with --game, leave out {extras}"
        )


def users_traceback(error: BaseException) -> str | None:
    """If the error came from the user's code, or from a call that it made."""
    trace = error.__traceback__
    while trace is not None and not _is_users(trace):
        trace = trace.tb_next
    if trace is None and not isinstance(error, SyntaxError):
        return None
    lines = "".join(traceback.format_exception(type(error), error, trace)).rstrip().split("\n")
    return "\n".join(map(plain, lines))


def _is_users(trace: TracebackType) -> bool:
    package = str(trace.tb_frame.f_globals.get("__name__")).partition(".")[0]
    return package != "surefoot" and package not in LIBRARIES
