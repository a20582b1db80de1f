"""Flags that several subcommands share."""

import argparse
import glob
import os
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from surefoot.api.world import GRAVITY
from surefoot.cli import values
from surefoot.formats.loading import load_with
from surefoot.formats.reading.files import Reading
from surefoot.game.stock.hero import ABILITIES
from surefoot.game.stock.settings import HERO_SIZE
from surefoot.model.level import Level
from surefoot.model.roles import ROLES
from surefoot.movers._jumper import JUMP_HEIGHT
from surefoot.movers.platformer import RUN_SPEED

if TYPE_CHECKING:
    Commands = argparse._SubParsersAction[argparse.ArgumentParser]
else:
    Commands = Any

LEVEL_HELP = "a Tiled (.tmx, .json, .world), LDtk, text or CSV file"


def add_level_flags(parser: argparse.ArgumentParser) -> None:
    """The subcommand adds its own LEVEL argument, under any name but `level`."""
    group = parser.add_argument_group("reading the level")
    group.add_argument(
        "--level",
        type=values.name_or_number,
        metavar="NAME",
        help="an LDtk level, or a world's first room, by name or index",
    )
    group.add_argument(
        "--rooms", action="store_true", help="join all the rooms of an LDtk world into one level"
    )
    group.add_argument(
        "--layer",
        action="append",
        default=[],
        metavar="FILE",
        help="a CSV file that is one layer of the level; repeat it, from back to front",
    )
    group.add_argument(
        "--shapes",
        type=str.lower,
        choices=["image"],
        help="give tiles with no collision shape the shapes of their pictures",
    )
    group.add_argument(
        "--tile-size",
        type=values.tile_size,
        metavar="PX",
        help="of a text or CSV level: 16 (the default), or 16x24",
    )
    group.add_argument(
        "--role",
        type=values.named_role,
        action="append",
        default=[],
        metavar="NAME=ROLE",
        help=f"what a layer, class, property, symbol or tile id means; repeatable. Roles: {', '.join(ROLES)}",
    )


def level_path(path: str | None, args: argparse.Namespace) -> str:
    """LEVEL, which may be left out if there are layers. If it is given, it is the layer at the back."""
    if path is not None:
        return path
    if not args.layer:
        raise ValueError("name a LEVEL, or give its CSV files with --layer FILE")
    return expand_patterns(args.layer)[0]


def load_level(path: str, args: argparse.Namespace, reading: Reading | None = None) -> Level:
    source = list(dict.fromkeys([path, *expand_patterns(args.layer)])) if args.layer else path
    options = {name: getattr(args, name) for name in ("level", "tile_size", "rooms", "shapes")}
    return load_with(reading or Reading(), source, options | {"roles": dict(args.role) or None})


def add_hero_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the hero (defaults are for 16 px tiles, and scale with the level)")
    group.add_argument("--size", type=values.size, metavar="WxH", help="in px ({:g}x{:g})".format(*HERO_SIZE))
    group.add_argument("--run-speed", type=values.not_negative, metavar="PX_PER_S", help=f"({RUN_SPEED:g})")
    group.add_argument("--jump-height", type=values.not_negative, metavar="PX", help=f"({JUMP_HEIGHT:g})")
    group.add_argument("--spawn", type=values.point, metavar="X,Y", help="where its feet start, in px")


def add_own_hero_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("a hero of your own")
    group.add_argument(
        "--hero",
        type=values.hero_setting,
        action="append",
        default=[],
        metavar="SETTING=VALUE",
        help="a Platformer's setting, as in wall_jump=true, or an ability's, as in dash.distance=64; repeatable",
    )
    group.add_argument(
        "--ability",
        action="append",
        default=[],
        metavar="NAME",
        help=f"repeatable; X is their button. Names: {', '.join(ABILITIES)}",
    )
    group.add_argument("--gravity", type=values.not_negative, metavar="PX_PER_S2", help=f"({GRAVITY:g})")


def own_hero_settings(args: argparse.Namespace) -> dict[str, Any]:
    """Those flags, as keyword arguments for `Settings`."""
    names = [name for given in args.ability for name in given.split(",")]
    return {"hero": dict(args.hero), "abilities": names, "gravity": args.gravity}


def hero_settings(args: argparse.Namespace) -> dict[str, Any]:
    """The hero flags, as keyword arguments for `Settings`."""
    return {name: getattr(args, name) for name in ("size", "run_speed", "jump_height", "spawn")}


def add_window_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the window")
    group.add_argument(
        "--ticks", type=values.whole_number, metavar="N", help="open no window: run N ticks flat out and exit"
    )
    group.add_argument("--screenshot", metavar="FILE.png", help="save the last frame")
    group.add_argument("--overlay", action="store_true", help="start with the debug overlay on")


def window_options(args: argparse.Namespace) -> dict[str, Any]:
    """The window flags, as keyword arguments for `view.run`."""
    return {"ticks": args.ticks, "screenshot": args.screenshot, "overlay": args.overlay}


def attach_dashed_values(argv: Sequence[str]) -> list[str]:
    """argparse takes `--spawn -8,0` and `--role -=one_way` for two flags each, unless they are joined."""
    joined: list[str] = []
    for word in argv:
        if joined and joined[-1] in ("--spawn", "--goal", "--role") and re.match(r"-[\d.=]", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def is_pattern(path: str) -> bool:
    return any(sign in path for sign in "*?[") and not os.path.lexists(path)


def expand_patterns(paths: Sequence[str]) -> list[str]:
    """Windows' shells leave this to the program. A pattern that matches nothing is left as it is."""
    return [match for path in paths for match in (is_pattern(path) and _matches(path)) or [path]]


def _matches(pattern: str) -> list[str]:
    literal_brackets = pattern.replace("[", "[[]")  # as in "levels [old]/*.tmx"
    return sorted(glob.glob(literal_brackets, recursive=True) or glob.glob(pattern, recursive=True))
