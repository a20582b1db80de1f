"""`surefoot render`: a whole level as a PNG."""

import argparse
from pathlib import Path

from surefoot.cli import options, values
from surefoot.cli.status import GOOD, complain
from surefoot.formats import nothing_solid, plain


def add_parser(commands: options.Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser(
        "render", help="draw a level to a PNG", description="Draw a whole level, as art or as what collides."
    )
    parser.add_argument("path", nargs="?", metavar="LEVEL", help=options.LEVEL_HELP)
    parser.add_argument("-o", "--output", required=True, metavar="FILE.png", help="where to save it")
    parser.add_argument("--collisions", action="store_true", help="draw what collides, coloured by role")
    parser.add_argument(
        "--scale",
        type=values.positive,
        help="image px for each level px (1, or less for a very large level)",
    )
    options.add_level_flags(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    path = options.level_path(args.path, args)
    level = options.load_level(path, args)

    from surefoot.view import LevelView
    from surefoot.view.tools import images

    images.check_image_path(args.output)
    image, camera = images.whole_level(level, args.scale)
    view = LevelView(level, collisions=args.collisions, parallax=False)
    view.draw(image, camera)
    images.save_image(image, args.output)
    scale = "" if camera.zoom == 1 else f", at a scale of {camera.zoom:.3g}"
    print(f"{plain(args.output)}: {image.get_width()}x{image.get_height()} px{scale}")
    if missing := view.missing_images:
        others = f" and {len(missing) - 1} more" if len(missing) > 1 else ""
        complain(f"could not open the image {Path(missing[0]).name}{others}; drew flat shapes instead")
    if advice := nothing_solid(level):
        complain(f"{path}: {advice}")
    return GOOD
