"""`surefoot play`: a level in a window, under the stock rules."""

import argparse
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from surefoot.cli import options, own_game
from surefoot.cli.advice import require_ground
from surefoot.cli.status import GOOD, print_ending
from surefoot.formats.reading.files import Reading
from surefoot.game.own.importing import import_game
from surefoot.game.own.protocol import new_game
from surefoot.game.replays.files import BUILT_IN
from surefoot.game.stock.settings import Settings
from surefoot.model.level import Level

if TYPE_CHECKING:
    from surefoot.view import StockScene

DEFAULT_LEVEL = BUILT_IN / "course.tmx"


def add_parser(commands: options.Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser(
        "play",
        help="play a level in a window",
        description="Play a level. Arrows or WASD move, Space jumps, R restarts, Tab shows what collides.",
    )
    parser.add_argument("path", nargs="?", metavar="LEVEL", help=f"{options.LEVEL_HELP}; or a built-in level")
    parser.add_argument("--no-enemies", action="store_true", help="leave out the level's enemies")
    parser.add_argument("--record", metavar="FILE", help="save the last attempt, for `surefoot replay`")
    parser.add_argument("--watch", action="store_true", help="reload the level when its files are saved")
    own_game.add_flag(parser, "play a game of your own")
    options.add_level_flags(parser)
    options.add_hero_flags(parser)
    options.add_own_hero_flags(parser)
    options.add_window_flags(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    if args.game is not None:
        return _play_own(args)
    is_built_in = args.path is None and not args.layer
    path = str(DEFAULT_LEVEL) if is_built_in else options.level_path(args.path, args)
    if args.watch and args.record is not None:
        raise ValueError("a replay is of one level that does not change; leave out --watch or --record")
    given = options.hero_settings(args) | options.own_hero_settings(args)
    settings = Settings(**given, enemies=not args.no_enemies).as_dict()
    scene = _play(partial(_load, path, args), settings, args)
    print_ending(scene.outcome, scene.world.tick, scene.status)
    if scene.outcome != "won" and not is_built_in and args.ticks is None:
        hero = scene._game.hero
        stronger = f"--jump-height {hero.jump_height * 1.75:.0f} --run-speed {hero.run_speed * 1.5:.0f}"
        print(f"If the level was built for a stronger hero, try {stronger}")
    return GOOD


def _play_own(args: argparse.Namespace) -> int:
    own_game.refuse_stock_flags(args, args.path is not None)

    from surefoot import view
    from surefoot.view.play.own import scene_of
    from surefoot.view.play.replaying import RecordedOwnScene, run_recorded

    make_game, window = import_game(args.game), options.window_options(args)
    if args.record is None:
        scene = view.run(partial(scene_of, make_game), **window)
    else:
        scene = run_recorded(lambda: RecordedOwnScene(new_game(make_game)), None, args.record, window)
    print_ending(scene.outcome, scene.world.tick, scene.status)
    return GOOD


def _load(path: str, args: argparse.Namespace, reading: Reading) -> Level:
    level = options.load_level(path, args, reading)
    require_ground(level, path)
    for doubt in level._doubts:
        print(f"Note: {doubt}", flush=True)
    return level


def _play(
    load: Callable[[Reading], Level], settings: dict[str, Any], args: argparse.Namespace
) -> "StockScene":
    level = None if args.watch else load(Reading())  # a bad level is reported even with no pygame

    from surefoot import view
    from surefoot.view.play.replaying import RecordedScene, run_recorded
    from surefoot.view.play.watching import Watcher

    window = options.window_options(args)
    if level is None:
        return view.run(Watcher(load, settings).new_scene, **window)
    if args.record is not None:
        return run_recorded(lambda: RecordedScene(level, **settings), level._path, args.record, window)
    return view.run(lambda: view.StockScene(level, **settings), **window)
