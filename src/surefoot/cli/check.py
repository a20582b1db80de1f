"""`surefoot check`: whether levels can be beaten."""

import argparse
import json
import sys
from collections import Counter
from contextlib import closing, redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from surefoot.cli import batch, options, own_game, values
from surefoot.cli.advice import require_ground
from surefoot.cli.check_outputs import PLACEHOLDER, refuse_bad_outputs, save_outputs
from surefoot.cli.status import BAD_INPUT, FAILED, GOOD, INTERRUPTED, UNDECIDED, complain, in_words
from surefoot.formats import plain
from surefoot.game.checking.check import check
from surefoot.game.checking.check_game import check_game
from surefoot.game.checking.limits import MEMORY_LIMIT, TIME_LIMIT, Progress
from surefoot.game.checking.report import Report
from surefoot.game.own.importing import import_game, split_game_name
from surefoot.game.stock.settings import split_settings

# With several levels, the first of these that any has gives the status.
STATUSES = {
    "error": BAD_INPUT,
    "no_route": FAILED,
    "with traps": FAILED,
    "undecided": UNDECIDED,
    "beatable": GOOD,
}


class Outcome(NamedTuple):
    fields: dict[str, Any]  # for --json
    words: str


def add_parser(commands: options.Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser(
        "check",
        help="find out whether a level can be beaten",
        description="Search for a way from the spawn to the goal and to each coin, under the rules of `play` "
        "or in a game of your own. Exit status: 0 beatable, 1 no route or a trap, 2 bad input, 3 undecided.",
    )
    parser.add_argument(
        "paths", nargs="*", metavar="LEVEL", help=f"{options.LEVEL_HELP}; or a pattern, as in levels/*.tmx"
    )
    own_game.add_flag(parser, "check a game of your own")
    parser.add_argument(
        "--goal",
        type=values.goal,
        help="in place of the level's own: X,Y or X,Y,W,H in px; left, right, top or bottom; or coins, for all",
    )
    parser.add_argument("--enemies", action="store_true", help="put the level's enemies in the game")
    parser.add_argument("--traps", action="store_true", help="find where a player can get stuck for good")
    parser.add_argument(
        "--suggest", action="store_true", help="with no route, find the least jump that gives one"
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each level")
    several = f"; {PLACEHOLDER} in it stands for the level's name"
    parser.add_argument(
        "--save-replay", metavar="FILE", help=f"save the route, and the way into each trap{several}"
    )
    parser.add_argument(
        "--image",
        metavar="FILE.png",
        help=f"draw the route, the reachable area, traps and unreached coins{several}",
    )
    group = parser.add_argument_group("the search (limits are for each level)")
    add = partial(group.add_argument, type=values.not_negative)
    add("--time-limit", default=TIME_LIMIT, metavar="SECONDS", help=f"({TIME_LIMIT:g})")
    add("--memory-limit", default=MEMORY_LIMIT, metavar="MB", help=f"({MEMORY_LIMIT:g})")
    add(
        "--resolution",
        type=values.positive,
        metavar="PX",
        help="less is more thorough, and slower (half a tile)",
    )
    add(
        "-j",
        "--jobs",
        type=partial(values.whole_number, least=1),
        metavar="N",
        help="how many levels to check at once (one for each core)",
    )
    options.add_level_flags(parser)
    options.add_hero_flags(parser)
    options.add_own_hero_flags(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    if args.game is not None:
        own_game.refuse_stock_flags(args, bool(args.paths))
        paths = args.paths = [str(split_game_name(args.game)[0])]
    else:
        if not args.paths and not args.layer:
            raise ValueError(
                "name a LEVEL, its CSV files with --layer FILE, or a game with --game FILE.py:NAME"
            )
        split_settings(_settings(args))  # a bad one is refused once, and not for each level
        paths = args.paths = options.expand_patterns(args.paths or [options.level_path(None, args)])
    if args.layer and len(paths) > 1:
        raise ValueError("--layer makes one level; give each of its files with --layer, and no LEVEL")
    refuse_bad_outputs(args)
    flags = argparse.Namespace(
        **{name: value for name, value in vars(args).items() if name not in ("paths", "run")}
    )
    tally: Counter[str] = Counter()
    job = partial(_check_level if args.game is None else _check_game, flags)
    try:
        with closing(batch.each_result(job, paths, args.jobs or batch.cores())) as outcomes:
            for fields, words in outcomes:
                tally[_kind(fields, args.traps)] += 1
                if args.json or words:
                    print(json.dumps(fields) if args.json else words, flush=True)
                if "error" in fields:
                    complain(fields["error"])
    except KeyboardInterrupt:
        complain(f"interrupted, with {tally.total():,} of {len(paths):,} checked")
        return INTERRUPTED
    if len(paths) > 1 and not args.json:
        counts = (f"{tally[kind]:,} {kind}" for kind in reversed(STATUSES) if tally[kind])
        print(f"{len(paths):,} levels: {', '.join(counts)}")
    return next(status for kind, status in STATUSES.items() if tally[kind])


def _kind(fields: dict[str, Any], seeks_traps: bool) -> str:
    if "error" in fields:
        return "error"
    if fields["traps"]:
        return "with traps"
    return "undecided" if seeks_traps and fields["limit"] else str(fields["verdict"])


def _settings(args: argparse.Namespace) -> dict[str, Any]:
    return (
        options.hero_settings(args)
        | options.own_hero_settings(args)
        | {"goal": args.goal, "enemies": args.enemies}
    )


def _search_options(args: argparse.Namespace, progress: Progress) -> dict[str, Any]:
    given = {name: getattr(args, name) for name in ("time_limit", "memory_limit", "resolution", "traps")}
    return given | {"survey": args.image is not None, "progress": progress}


def _check_level(args: argparse.Namespace, path: str, progress: Progress) -> Outcome:
    fields: dict[str, Any] = {"level": path, "verdict": None}
    lines = []
    try:
        if options.is_pattern(path):
            raise ValueError(f"{path}: no file has this name, or matches it as a pattern")
        level = options.load_level(path, args)
        require_ground(level, path)
        report = check(level, suggest=args.suggest, **_search_options(args, progress), **_settings(args))
        fields |= _fields(report)
        lines.append(f"{plain(path)}: {report}")
        lines += map(plain, save_outputs(args, path, level, report))
    except (ValueError, OSError) as error:
        message = in_words(error)
        fields["error"] = message if plain(Path(path).name) in plain(message) else f"{path}: {message}"
    except MemoryError:
        fields["error"] = f"{path}: the machine ran out of memory; lower --memory-limit or --jobs"
    except Exception as error:  # left to rise, it would end the batch with the status of `no_route`
        fields["error"] = f"{path}: a fault in Surefoot stopped the check ({error!r}); please report it"
    return Outcome(fields, "\n  ".join(lines))


def _check_game(args: argparse.Namespace, path: str, progress: Progress) -> Outcome:
    """Its errors are left to rise, so that they are shown with their tracebacks."""
    with redirect_stdout(sys.stderr):  # what the game prints is no part of the report
        make_game = import_game(args.game)
        report = check_game(make_game, **_search_options(args, progress))
        lines = [f"{plain(args.game)}: {report}", *map(plain, save_outputs(args, path, make_game, report))]
    return Outcome({"level": args.game} | _fields(report), "\n  ".join(lines))


def _fields(report: Report) -> dict[str, Any]:
    return {
        "verdict": report.verdict,
        "ticks": None if report.replay is None else report.replay.ticks,
        "unreached": [coin._asdict() for coin in report.unreached],
        "reachable_cells": len(report.reachable),
        "exhausted": report.exhausted,
        "limit": report.limit,
        "has_goal": report.has_goal,
        "resolution": report.resolution,
        "states": report.states,
        "seconds": round(report.seconds, 3),
        "notes": report.notes,
        "traps": [{"cells": sorted(trap.cells), "ticks": trap.replay.ticks} for trap in report.traps],
        "suggestion": report.suggestion,
        "nearest": report.nearest,
    }
