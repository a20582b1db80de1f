"""The replays and images that `surefoot check` saves."""

import argparse
import os
from collections import Counter
from pathlib import Path

from surefoot.cli import options
from surefoot.game.checking.report import Report
from surefoot.game.own.protocol import MakeGame
from surefoot.game.replays.paths import check_replay_path
from surefoot.model.level import Level
from surefoot.model.saving import real_path

PLACEHOLDER = "{name}"  # in an output's path, for the level's name


def _output_path(pattern: str, path: str) -> str:
    return pattern.replace(PLACEHOLDER, Path(path).stem)


def refuse_bad_outputs(args: argparse.Namespace) -> None:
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


def save_outputs(args: argparse.Namespace, path: str, source: Level | MakeGame, report: Report) -> list[str]:
    lines = []
    if args.save_replay is not None and report.replay is None:
        lines.append("No replay was saved, since there is no route to save.")
    elif args.save_replay is not None and report.replay is not None:
        output, game = _output_path(args.save_replay, path), f" --game {args.game}" if args.game else ""
        report.replay.save(output)
        lines.append(f"Watch it with: surefoot replay {output}{game}")
        stem, suffix = os.path.splitext(output)
        for number, trap in enumerate(report.traps, 1):
            way_in = f"{stem}.trap{number}{suffix}"
            trap.replay.save(way_in)
            lines.append(f"Watch trap {number} with: surefoot replay {way_in}{game}")
    if args.image is not None:
        from surefoot.view.tools.route import save_route_image

        save_route_image(source, report, _output_path(args.image, path))
        lines.append(f"Drawn in {_output_path(args.image, path)}")
    return lines
