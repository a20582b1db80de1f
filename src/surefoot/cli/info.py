"""`surefoot info`: what was taken as what, and why."""

import argparse
import json

from surefoot.cli import options
from surefoot.cli.status import GOOD
from surefoot.cli.summary import describe, summarize


def add_parser(commands: options.Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser(
        "info", help="show how a level was read", description="Show what was taken as what, and why."
    )
    parser.add_argument("path", nargs="?", metavar="LEVEL", help=options.LEVEL_HELP)
    parser.add_argument("--json", action="store_true", help="print it as JSON")
    options.add_level_flags(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    level = options.load_level(options.level_path(args.path, args), args)
    print(json.dumps(summarize(level), indent=2) if args.json else describe(level))
    return GOOD
