"""Draw collision.png, abilities.png and checking.png by running Surefoot. Needs pygame and Pillow."""

import contextlib
import tempfile
from itertools import pairwise
from pathlib import Path

import pygame
from PIL import Image

import surefoot as sf
from surefoot import abilities, cli, view

HERE = Path(__file__).resolve().parent
HERO_SIZE = (12, 14)
TEXT, GUTTER, HERO, PLAIN_PATH, ABILITY_PATH, ROPE = "white", "#14121f", "tomato", "white", "gold", "tan"


def save(surface, name):
    image = Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))
    image.quantize(128, dither=Image.Dither.NONE).save(HERE / name, optimize=True)


def write(surface, words, **place):
    text = pygame.font.Font(None, 22).render(words, True, TEXT)
    surface.blit(text, text.get_rect(**place))


def draw_collision():
    level = sf.from_text(r"""
        ...................#
        ...................#
        .........======....#
        ...................#
        .../##\............#
        ####################
    """)
    world = sf.World(level)
    world.add_shape([(0, 16), (24, 80), (0, 80)])
    sliding = world.spawn((22, 46), *HERO_SIZE)
    sliding.move(-16, 0)
    on_slope = world.spawn((110, 56), *HERO_SIZE)
    on_slope.move(0, 32)
    world.spawn((168, 32), *HERO_SIZE)
    world.spawn((216, 62), *HERO_SIZE, vy=-260)
    world.spawn((298, 80), *HERO_SIZE)

    picture = pygame.Surface((800, 240))
    camera = view.Camera(picture.get_size(), zoom=2.5, bounds=level.rect)
    view.LevelView(world, collisions=True).draw(picture, camera)
    view.Overlay(world).draw(picture, camera)
    for words, point in (
        ("too steep: a wall", (44, 24)),
        ("a slope: a floor", (108, 46)),
        ("on a one-way", (164, 11)),
        ("jumping up into it", (210, 70)),
        ("floor and wall", (280, 59)),
    ):
        write(picture, words, center=camera.to_screen(point))
    save(picture, "collision.png")


def draw_ability(kind, rows, script, anchor=None):
    """One panel. The script is a list of (ticks, keys held), and `anchor` is where a rope is tied."""
    level = sf.from_text(rows)
    world = sf.World(level, edges="solid")
    hero = sf.Platformer(world.spawn(level.spawn, *HERO_SIZE))
    ability = kind(hero)
    panel = pygame.Surface((264, 192))
    camera = view.Camera(panel.get_size(), zoom=1.5, bounds=level.rect)
    view.LevelView(world, collisions=True).draw(panel, camera)
    pen = view.Pen(panel, camera)

    path = [(hero.body.center, False)]
    for ticks, keys in script:
        held = sf.Input(**keys)
        hero.control(held.x, held.y, held.jump)
        ability.control(held.action)
        if anchor and held.action:
            ability.attach(anchor)
        for _ in range(ticks):
            world.step()
            path.append((hero.body.center, ability.active))
    in_use = [point for point, is_active in path if is_active]
    if not in_use:
        raise SystemExit(f"the script for {kind.__name__} never starts it; change its keys")

    if anchor:
        for end in (in_use[0], in_use[-1]):
            pen.line(ROPE, (anchor, end), width=0.5)
    for (start, _), (end, is_active) in pairwise(path):
        pen.line(ABILITY_PATH if is_active else PLAIN_PATH, (start, end), width=2.5 if is_active else 0.5)
    pen.circle(PLAIN_PATH, path[0][0], 2.5)
    pen.figure(HERO, hero.body, hero.facing)
    write(panel, kind.__name__, topleft=(8, 6))
    return panel


def draw_abilities():
    sky, right, jump = ["..........."], {"x": 1}, {"jump": True}
    leap, press = {**right, "jump": True}, {**right, "action": True}
    dive = [(26, {"y": 1}), (14, {"x": 1, "y": 1}), (40, right)]
    surface = [(16, {"x": 1, "y": -1}), (40, {"y": -1})]
    panels = [
        draw_ability(
            abilities.Dash,
            [*sky * 5, "P..........", "##.......##", "##^^^^^^^##"],
            [(12, right), (20, leap), (10, press), (24, right)],
        ),
        draw_ability(
            abilities.LedgeGrab,
            [*sky * 3, ".......####", ".......####", "P......####", "###....####", "###^^^^####"],
            [(20, right), (36, leap), (20, {"y": -1}), (18, right)],
        ),
        draw_ability(
            abilities.WallClimb,
            [*sky * 2, *[".......####"] * 4, ".P.....####", "###########"],
            [(14, right), (30, leap), (80, {"y": -1, "action": True}), (16, right)],
        ),
        draw_ability(
            abilities.Swing,
            [
                ".....#.....",
                *sky * 2,
                "P..........",
                "##.........",
                "##.......##",
                "##.......##",
                "##^^^^^^^##",
            ],
            [(18, right), (6, {}), (34, press), (3, leap), (10, right), (30, {})],
            anchor=(88, 16),
        ),
        draw_ability(
            abilities.Swim,
            [
                *sky * 2,
                "P...###....",
                "##~~###~~##",
                "##~~###~~##",
                "##~~~~~~~##",
                "##~~~~~~~##",
                "###########",
            ],
            [(16, right), (14, {}), *dive, *surface, (6, jump), (18, leap), (24, jump)],
        ),
        draw_ability(
            abilities.GroundPound,
            [*sky * 4, ".P.........", "####...####", "####...####", "###########"],
            [(12, right), (20, leap), (20, {"y": 1, "action": True})],
        ),
    ]
    width, height = panels[0].get_size()
    picture = pygame.Surface((3 * width + 8, 2 * height + 4))
    picture.fill(GUTTER)
    for number, panel in enumerate(panels):
        picture.blit(panel, (number % 3 * (width + 4), number // 3 * (height + 4)))
    save(picture, "abilities.png")


def draw_check():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("cave.txt").write_text("""
            .........................
            .o.......................
            .##......................
            .........................
            ...................o....G
            ..................===.###
            ..........o...........###
            P...#.........##^^#######
            ########..###############
            ########..###############
            ########..###############
            ########..###############
            #########################
        """)
        cli.main(["check", "cave.txt", "--tile-size", "32", "--traps", "--image", "route.png"])
        save(pygame.image.load("route.png"), "checking.png")


if __name__ == "__main__":
    pygame.font.init()
    draw_collision()
    draw_abilities()
    draw_check()
