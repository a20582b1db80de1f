"""`surefoot replay`: play a recording back, and say whether it still goes the same way."""

import argparse

from surefoot.cli import options, own_game
from surefoot.cli.status import FAILED, GOOD
from surefoot.formats import plain
from surefoot.game.own.importing import import_game
from surefoot.game.own.protocol import new_game
from surefoot.game.replays.replay import Replay


def add_parser(commands: options.Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser(
        "replay",
        help="play a recording back",
        description="Play back a file from `play --record` or `check --save-replay`. "
        "Exit status: 0 it matches the recording, 1 it diverges, 2 bad input.",
    )
    parser.add_argument("path", metavar="FILE", help="the replay")
    parser.add_argument("--headless", action="store_true", help="open no window: only say how it went")
    parser.add_argument("--level-file", metavar="LEVEL", help="where its level is now, if that has moved")
    own_game.add_flag(parser, "play it on a game of your own")
    options.add_window_flags(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    replay = Replay.load(args.path)
    if args.game is not None:
        own_game.refuse_stock_flags(args, False)
        make_game = import_game(args.game)
        playback = replay.run(game=make_game)
    else:
        try:
            replay._require_no_code()
            level = replay._find_level(args.level_file)
            playback = replay.run(level)
        except ValueError as error:
            raise ValueError(f"{args.path}: {error}") from None
    print(f"{plain(args.path)}: {playback}".replace("\n", "\n  "), flush=True)
    if not args.headless or args.screenshot is not None:
        from surefoot import view
        from surefoot.view.play.replaying import ReplayedOwnScene, ReplayedScene

        window = options.window_options(args)
        if args.headless and args.ticks is None:
            window["ticks"] = replay.ticks
        try:
            if args.game is None:
                view.run(lambda: ReplayedScene(level, replay), **window)
            else:
                view.run(lambda: ReplayedOwnScene(new_game(make_game), replay), **window)
        except OSError as error:
            if error.filename is not None or own_game.users_traceback(error):
                raise
            raise OSError(f"{error}, or --headless") from None
    return GOOD if playback.diverged_at is None else FAILED
