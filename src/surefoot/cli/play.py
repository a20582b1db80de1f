"""`surefoot play`: a level in a window, under the stock rules."""

import argparse

from surefoot.cli import options
from surefoot.cli.advice import require_ground
from surefoot.cli.status import GOOD, print_ending
from surefoot.game.replays.files import BUILT_IN
from surefoot.game.stock.settings import Settings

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
    options.add_level_flags(parser)
    options.add_hero_flags(parser)
    options.add_own_hero_flags(parser)
    options.add_window_flags(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    path = str(DEFAULT_LEVEL) if args.path is None else args.path
    level = options.load_level(path, args)
    require_ground(level, path)

    given = options.hero_settings(args) | options.own_hero_settings(args)
    settings = Settings(**given, enemies=not args.no_enemies).as_dict()

    from surefoot import view

    if args.record is None:
        scene = view.run(lambda: view.StockScene(level, **settings), **options.window_options(args))
    else:
        from surefoot.view.play.replaying import run_recorded

        scene = run_recorded(level, settings, args.record, options.window_options(args))
    print_ending(scene.outcome, scene.world.tick, scene.status)
    if scene.outcome != "won" and args.path is not None and args.ticks is None:
        hero = scene._game.hero
        stronger = f"--jump-height {hero.jump_height * 1.75:.0f} --run-speed {hero.run_speed * 1.5:.0f}"
        print(f"If the level was built for a stronger hero, try {stronger}")
    return GOOD
