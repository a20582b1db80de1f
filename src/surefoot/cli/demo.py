"""`surefoot demo`: one of the small games that come with the library."""

import argparse
import importlib

from surefoot.cli import options
from surefoot.cli.status import GOOD, print_ending
from surefoot.demos import SUMMARIES


def add_parser(commands: options.Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser(
        "demo",
        help="play one of the example games",
        description="Play an example game. With no name, list them. R restarts, and Tab shows what collides.",
    )
    parser.add_argument("name", nargs="?", metavar="NAME", help=f"one of: {', '.join(SUMMARIES)}")
    options.add_window_flags(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    if args.name is None and args.screenshot is None:
        for name, summary in SUMMARIES.items():
            print(f"{name:8}{summary}")
        print("\nPlay one with: surefoot demo NAME")
        return GOOD
    if args.name not in SUMMARIES:
        cause = "a screenshot needs a demo" if args.name is None else f"there is no demo {args.name!r}"
        raise ValueError(f"{cause}; name one of: {', '.join(SUMMARIES)}")

    from surefoot import view

    module = importlib.import_module(f"surefoot.demos.{args.name}")
    scene = view.run(getattr(module, args.name.capitalize()), **options.window_options(args))
    print_ending(scene.outcome, scene.world.tick, scene.status)
    return GOOD
