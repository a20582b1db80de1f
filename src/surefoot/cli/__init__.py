"""The `surefoot` command.

Each subcommand is a module in COMMANDS with `add_parser(commands)`, which returns its parser, and
`run(args)`, which returns the exit status. Only `run` may import `surefoot.view`: pygame is optional.
For bad input it raises `ValueError` or `OSError`, and `main` prints that without a traceback.
Any other line that holds a file's name goes through `plain`.
"""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import surefoot
from surefoot.cli import check, demo, info, own_game, play, render, replay
from surefoot.cli.options import attach_dashed_values
from surefoot.cli.status import BAD_INPUT, CUT_OFF, GOOD, INTERRUPTED, complain
from surefoot.formats import plain
from surefoot.version import VERSION

COMMANDS = (
    play,
    demo,
    info,
    render,
    check,
    replay,
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(plain(message))  # it repeats surplus arguments, which are often file names


def build_parser() -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = _Parser(
        prog="surefoot",
        description="Play, inspect, draw and check platform game levels: Tiled, LDtk, text and CSV.",
    )
    build = "compiled" if surefoot.COMPILED else "pure Python"
    parser.add_argument("--version", action="version", version=f"surefoot {VERSION} ({build})")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command in COMMANDS:
        command.add_parser(commands).set_defaults(run=command.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # names can be in any script
    parser = build_parser()
    args = parser.parse_args(attach_dashed_values(sys.argv[1:] if argv is None else argv))
    if "run" not in args:
        parser.print_help()
        return GOOD
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except (Exception, SystemExit) as error:
        failure = _report_failure(error, args)
        if failure is None:
            raise
        return failure
    return status


def _report_failure(error: Exception | SystemExit, args: argparse.Namespace) -> int | None:
    """Say what went wrong, and return the exit status. None is for an error that should be left to rise."""
    has_own_game = getattr(args, "game", None) is not None
    if has_own_game and isinstance(error, SystemExit) and args.run is play.run:
        return None  # it is how many a game quits
    if has_own_game and (trace := own_game.users_traceback(error)) is not None:
        complain(f"{args.game} stopped with an error in its own code:")
        print(trace, file=sys.stderr)
        return BAD_INPUT
    if isinstance(error, SystemExit):
        return None
    if _is_closed_pipe(error):  # Python would flush, and fail, again on exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CUT_OFF if args.run in (check.run, replay.run) else GOOD  # their 0 is a verdict
    lacks_pygame = isinstance(error, ModuleNotFoundError) and error.name == "pygame"
    is_bad_game = has_own_game and isinstance(error, TypeError)
    if not (isinstance(error, (ValueError, OSError)) or lacks_pygame or is_bad_game):
        return None
    complain(error)
    return BAD_INPUT


def _is_closed_pipe(error: Exception) -> bool:
    """As in `surefoot info ... | head`. Windows calls that an invalid argument."""
    codes = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)
    return isinstance(error, OSError) and error.errno in codes and error.filename is None
