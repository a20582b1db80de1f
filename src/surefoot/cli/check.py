"""`surefoot check`: whether levels can be beaten."""

import argparse
import json
from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from surefoot.cli import batch, options
from surefoot.cli.advice import require_ground
from surefoot.cli.status import BAD_INPUT, FAILED, GOOD, INTERRUPTED, UNDECIDED, complain, in_words
from surefoot.formats import plain
from surefoot.game.checking.check import check
from surefoot.game.checking.limits import MEMORY_LIMIT, TIME_LIMIT, Progress
from surefoot.game.checking.report import Report
from surefoot.game.replays.paths import check_replay_path
from surefoot.model.level import Level
from surefoot.model.saving import real_path

# With several levels, the first of these that any has gives the status.
STATUSES = {"error": BAD_INPUT, "no_route": FAILED, "undecided": UNDECIDED, "beatable": GOOD}
PLACEHOLDER = "{name}"  # in an output's path, for the level's name


class Outcome(NamedTuple):
    fields: dict[str, Any]  # for --json
    words: str


def add_parser(commands: options.Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser(
        "check",
        help="find out whether a level can be beaten",
        description="Search for a way from the spawn to the goal and to each coin, under the rules of `play` "
        "but without enemies. Exit status: 0 beatable, 1 no route, 2 bad input, 3 undecided.",
    )
    parser.add_argument(
        "paths", nargs="*", metavar="LEVEL", help=f"{options.LEVEL_HELP}; or a pattern, as in levels/*.tmx"
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each level")
    several = f"; {PLACEHOLDER} in it stands for the level's name"
    parser.add_argument("--save-replay", metavar="FILE", help=f"save the route, if there is one{several}")
    parser.add_argument(
        "--image", metavar="FILE.png", help=f"draw the route, the reachable area and unreached coins{several}"
    )
    group = parser.add_argument_group("the search (limits are for each level)")
    add = partial(group.add_argument, type=options.not_negative)
    add("--time-limit", default=TIME_LIMIT, metavar="SECONDS", help=f"({TIME_LIMIT:g})")
    add("--memory-limit", default=MEMORY_LIMIT, metavar="MB", help=f"({MEMORY_LIMIT:g})")
    add(
        "--resolution",
        type=options.positive,
        metavar="PX",
        help="less is more thorough, and slower (half a tile)",
    )
    add(
        "-j",
        "--jobs",
        type=partial(options.whole_number, least=1),
        metavar="N",
        help="how many levels to check at once (one for each core)",
    )
    options.add_level_flags(parser)
    options.add_hero_flags(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    paths = args.paths = options.expand_patterns(args.paths or [options.level_path(None, args)])
    if args.layer and len(paths) > 1:
        raise ValueError("--layer makes one level; give each of its files with --layer, and no LEVEL")
    _refuse_bad_outputs(args)
    flags = argparse.Namespace(
        **{name: value for name, value in vars(args).items() if name not in ("paths", "run")}
    )
    tally: Counter[str] = Counter()
    try:
        with closing(
            batch.each_result(partial(_check_level, flags), paths, args.jobs or batch.cores())
        ) as outcomes:
            for fields, words in outcomes:
                tally["error" if "error" in fields else fields["verdict"]] += 1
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


def _output_path(pattern: str, path: str) -> str:
    return pattern.replace(PLACEHOLDER, Path(path).stem)


def _refuse_bad_outputs(args: argparse.Namespace) -> None:
    """Before any search, so that none is wasted and no level is written over."""
    paths = [path for path in args.paths if not options.is_pattern(path)]
    levels = {real_path(path) for path in paths}
    taken: set[Path] = set()
    for flag, pattern in (("--save-replay", args.save_replay), ("--image", args.image)):
        if pattern is None:
            continue
        if len(args.paths) > 1 and PLACEHOLDER not in pattern:
            example = f"{PLACEHOLDER}.png" if flag == "--image" else f"{PLACEHOLDER}.replay.json"
            raise ValueError(  # cmd.exe knows only double quotes
                f'with several levels, {flag} needs {PLACEHOLDER} in it, as in {flag} "{example}"'
            )
        outputs = Counter(_output_path(pattern, path) for path in paths)
        for output, uses in outputs.items():
            if uses > 1:
                raise ValueError(f"{output}: {uses} levels would be saved there; check them separately")
            file = real_path(output)
            if file in taken:
                raise ValueError(f"{output}: the replay and the image need different names")
            taken.add(file)
            if file.is_dir():
                raise ValueError(f"{output}: this is a folder; give {flag} the name of a file")
            if file in levels:
                raise ValueError(f"{output}: this is a level being checked; give {flag} another name")
            if flag == "--image":
                from surefoot.view.tools.images import check_image_path

                check_image_path(output)
            else:
                check_replay_path(output, None)


def _check_level(args: argparse.Namespace, path: str, progress: Progress) -> Outcome:
    fields: dict[str, Any] = {"level": path, "verdict": None}
    lines = []
    try:
        if options.is_pattern(path):
            raise ValueError(f"{path}: no file has this name, or matches it as a pattern")
        level = options.load_level(path, args)
        require_ground(level, path)
        limits = {name: getattr(args, name) for name in ("time_limit", "memory_limit", "resolution")}
        report = check(
            level, survey=args.image is not None, progress=progress, **limits, **options.hero_settings(args)
        )
        fields |= _fields(report)
        lines.append(f"{plain(path)}: {report}")
        lines += map(plain, _save(args, path, level, report))
    except (ValueError, OSError) as error:
        message = in_words(error)
        fields["error"] = message if plain(Path(path).name) in plain(message) else f"{path}: {message}"
    except MemoryError:
        fields["error"] = f"{path}: the machine ran out of memory; lower --memory-limit or --jobs"
    except Exception as error:  # left to rise, it would end the batch with the status of `no_route`
        fields["error"] = f"{path}: a fault in Surefoot stopped the check ({error!r}); please report it"
    return Outcome(fields, "\n  ".join(lines))


def _save(args: argparse.Namespace, path: str, level: Level, report: Report) -> list[str]:
    lines = []
    if args.save_replay is not None and report.replay is None:
        lines.append("No replay was saved, since there is no route to save.")
    elif args.save_replay is not None and report.replay is not None:
        report.replay.save(_output_path(args.save_replay, path))
        lines.append(f"Watch it with: surefoot replay {_output_path(args.save_replay, path)}")
    if args.image is not None:
        from surefoot.view.tools.route import save_route_image

        save_route_image(level, report, _output_path(args.image, path))
        lines.append(f"Drawn in {_output_path(args.image, path)}")
    return lines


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
    }
