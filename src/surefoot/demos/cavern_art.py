"""All that the cavern draws over its level. It reads the game, and changes nothing."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, product
from typing import TYPE_CHECKING

import pygame

import surefoot as sf
from surefoot import view
from surefoot.demos.sparks import Point, toward

if TYPE_CHECKING:
    from surefoot.demos.cavern import Cavern

Rect = tuple[float, float, float, float]

ROCK, MOSS, WOOD, BARK, IRON, INK = "#7c76a3", "#79d0ae", "#c9925a", "#6e4630", "#aeb6cf", "#16152b"
FLAME, DASH, CLAWS = "#ffc14d", "#6ee7ff", "#b6f25c"
COLORS = {
    "sky": "#20203f",
    "solid": ROCK,
    "grass": MOSS,
    "water": "#2b9bf0",
    **dict.fromkeys(("trigger", "zone", "one_way", "door", "key"), "#00000000"),  # these are drawn here
}
TINTS = {"quarry": "#ffdcb4", "gorge": "#dceaff", "den": "#ffd4d4", "grotto": "#dcfff4", "chimney": "#fff6dc"}
BRIGHTNESS = (1, 0.9, 0.38, 0.12, 0)  # by how many cells deep in the rock
MARGIN = "#11131c"  # the window's colour round the level
GLOOM = "#23292c"  # the shade that turns rock to that
TILE, PANEL = 16, 8  # px; and cells across each kept picture of the shade
SIGN_LETTERS, MOSS_DEPTH = 36, 7  # letters to a line, and px
READING, GLOW_REACH = 34, 110  # px from a sign, and from the brightest light


def draw(game: Cavern, pen: view.Pen) -> None:
    world, now = game.world, game.world.tick
    area = pygame.Rect(pen.camera.rect).inflate(GLOW_REACH * 2, GLOW_REACH * 2)
    things = [it for it in game.level.objects if area.colliderect(it.rect)]
    remaining = {shape.source for shape in world.shapes}
    for kind, x, y, luck in details_of(game.level):
        if area.collidepoint(x, y):
            draw_detail(pen, kind, x, y, luck, now)
    draw_seesaw(pen, game)
    for thing in things:
        if thing.type == "sign":
            draw_sign(pen, thing.feet)
        elif thing.type == "lever":
            draw_lever(pen, thing.feet, pulled=thing not in remaining)
        elif thing.type == "gate" and thing in remaining:
            draw_gate(pen, thing.rect)
        elif thing.type == "rope":
            draw_rope(pen, game, thing.rect)
    draw_crate(pen, game.crate)
    shade(pen, game.level)
    for thing in things:
        if thing.type == "lantern":
            draw_lantern(pen, thing.feet, now, lit=thing.feet == game.checkpoint)
        elif thing.type == "power":
            draw_power(pen, thing.feet, now, thing.name if thing in remaining else "")
        elif thing.type == "wind":
            draw_wind(pen, thing.rect, now)
        elif thing.type == "daylight":
            draw_daylight(pen, thing.feet)
    for thing in things:
        is_near = math.dist(thing.feet, game.focus.feet) < READING * (2 if thing.type == "power" else 1)
        # A power's text is shown once it is taken.
        if is_near and thing.properties.get("text", "").strip() and thing not in remaining:
            say(pen, thing.properties["text"], (thing.feet[0], thing.feet[1] - 30))
    draw_hound(pen, game)
    draw_hero(pen, game)
    game.sparks.draw(pen)


@lru_cache(1)
def details_of(level: sf.Level) -> list[tuple[str, float, float, int]]:
    """The kind, place and luck of each small thing. They follow from where its cell is."""
    world, details = sf.World(level), []
    for cell in world.query(*level.rect):
        if isinstance(cell, sf.Cell):
            column, row, luck = cell.column, cell.row, hash((cell.column, cell.row)) % 1000
            is_block = cell.tag == "solid" and not cell.tile.shape
            kinds = {
                "plank": cell.tag == "one_way",
                "bubble": cell.tag == "water" and luck % 5 == 0,
                "spire": is_block and luck % 3 == 0 and not world.cells_at(column, row + 1),
                "plant": is_block and luck % 5 < 2 and not world.cells_at(column, row - 1),
            }
            details += [(kind, cell.rect[0], cell.rect[1], luck) for kind, is_so in kinds.items() if is_so]
    return details


def draw_detail(pen: view.Pen, kind: str, x: float, y: float, luck: int, now: int) -> None:
    middle, size = x + 4 + luck % 9, 3 + luck % 4
    if kind == "plank":
        pen.rect(BARK, (x, y, TILE, 4.5), radius=1)
        pen.rect(WOOD, (x + 0.5, y, TILE - 1, 3), radius=1)
    elif kind == "bubble":
        rise = (now / 4 + luck) % TILE
        pen.circle("#a8e4ff", (middle + math.sin(rise / 2), y + TILE - rise), 1.2, width=0.4)
    elif kind == "spire":
        roof = y + TILE - 1.5
        pen.polygon("#4f4a78", [(middle - 3.5, roof), (middle + 3.5, roof), (middle, roof + 2.2 * size)])
        pen.polygon("#69638f", [(middle - 3.5, roof), (middle, roof), (middle, roof + 2.2 * size)])
    elif luck % 5:
        pen.rect("#e9e2f5", (middle - 0.7, y - size, 1.4, size))
        pen.ellipse("#f08ad0" if luck % 2 else "#8fb4ff", (middle - 3, y - size - 2, 6, 3.5))
    else:
        sway = math.sin(now / 30 + luck)
        for blade in (-2, 0, 2):
            pen.line(MOSS, [(middle + blade / 2, y), (middle + blade + sway, y - size)], width=0.7)


def shade(pen: view.Pen, level: sf.Level) -> None:
    """Tints each room, and fades the rock into the window's margin."""
    camera, span = pen.camera, PANEL * TILE
    left, top, width, height = camera.rect
    for column, row in product(panels(left, width), panels(top, height)):
        corner = camera.to_screen((column * span + TILE / 2, row * span + TILE / 2))
        picture = shade_panel(level, column * PANEL, row * PANEL, round(span * camera.zoom))
        pen.surface.blit(picture, corner, special_flags=pygame.BLEND_RGB_MULT)
    for gap in gaps_of(level):
        pen.rect(MARGIN, gap)


@lru_cache(1)
def gaps_of(level: sf.Level) -> list[Rect]:
    """Strips that cover what is in no room, and the moss on top of the rooms under it."""
    left, top, width, height = (round(side / TILE) for side in level.rect)
    light, gaps = light_of(level), list[Rect]()
    for row in range(top, top + height):
        column = left
        for is_lit, run in groupby((x, row) in light for x in range(left, left + width)):
            length = len(list(run))
            if not is_lit:
                gaps.append((column * TILE, row * TILE, length * TILE, TILE + MOSS_DEPTH))
            column += length
    return gaps


def panels(start: float, length: float) -> range:
    """They run from the middle of one cell to the middle of another."""
    first, last = ((edge - TILE / 2) // (PANEL * TILE) for edge in (start, start + length))
    return range(int(first), int(last) + 1)


@lru_cache(64)
def shade_panel(level: sf.Level, column: int, row: int, size: int) -> pygame.Surface:
    dots, light = pygame.Surface((PANEL + 1, PANEL + 1), 0, 32), light_of(level)
    for x, y in product(range(PANEL + 1), repeat=2):
        dots.set_at((x, y), light.get((column + x, row + y), GLOOM))
    return pygame.transform.smoothscale(dots, (size, size))


@lru_cache(1)
def light_of(level: sf.Level) -> dict[tuple[int, int], pygame.Color]:
    """The colour that each cell is multiplied by."""
    world, tints = sf.World(level), {}
    for room in level.rooms:
        x, y, width, height = (round(side / TILE) for side in room.rect)
        cells = product(range(x, x + width), range(y, y + height))
        tints.update(dict.fromkeys(cells, pygame.Color(TINTS.get(room.name, "white"))))
    for _ in range(3):  # so that one room's colour runs into the next
        tints = {(x, y): blend(tints, x, y) for x, y in tints}
    front = {place for place in tints if all(cell.tag != "solid" for cell in world.cells_at(*place))}
    light = {}
    for depth in range(max(level.columns, level.rows)):
        darkness = 1 - BRIGHTNESS[min(depth, len(BRIGHTNESS) - 1)]
        light.update({place: tints.pop(place).lerp(GLOOM, darkness) for place in front})
        front = {near for place in front for near in around(*place) if near in tints}
    return light


def blend(tints: dict[tuple[int, int], pygame.Color], column: int, row: int) -> pygame.Color:
    own = tints[column, row]
    across = tints.get((column - 1, row), own).lerp(tints.get((column + 1, row), own), 0.5)
    down = tints.get((column, row - 1), own).lerp(tints.get((column, row + 1), own), 0.5)
    return across.lerp(down, 0.3)


def around(column: int, row: int) -> Iterator[tuple[int, int]]:
    return product(range(column - 1, column + 2), range(row - 1, row + 2))


def glow(pen: view.Pen, color: str, center: Point, radius: float) -> None:
    picture = halo(color, math.ceil(radius * pen.camera.zoom))
    place = picture.get_rect(center=pen.camera.to_screen(center))
    pen.surface.blit(picture, place, special_flags=pygame.BLEND_RGB_ADD)


@lru_cache(16)
def halo(color: str, radius: int) -> pygame.Surface:
    picture = pygame.Surface((2 * radius, 2 * radius), 0, 32)
    for ring in range(radius, 0, -1):
        tone = pygame.Color("black").lerp(color, 0.45 * (1 - ring / radius) ** 2)
        pygame.draw.circle(picture, tone, (radius, radius), ring)
    return picture


def say(pen: view.Pen, text: str, point: Point) -> None:
    label = lettering(text, max(12, round(10 * pen.camera.zoom)))
    pad = round(3 * pen.camera.zoom)
    plate = label.get_rect(midbottom=pen.camera.to_screen(point)).inflate(2 * pad, pad)
    plate.clamp_ip(pen.surface.get_clip().inflate(-pad, -pad))
    pygame.draw.rect(pen.surface, "#fff4d6", plate, border_radius=pad)
    pen.surface.blit(label, label.get_rect(center=plate.center))


@lru_cache(8)
def lettering(text: str, size: int) -> pygame.Surface:
    pygame.font.init()
    font = pygame.font.Font(None, size)
    lines = [font.render(line, True, INK) for line in textwrap.wrap(text, SIGN_LETTERS)]
    width, height = max(line.get_width() for line in lines), font.get_height()
    label = pygame.Surface((width, height * len(lines)), pygame.SRCALPHA)
    for row, line in enumerate(lines):
        label.blit(line, line.get_rect(midtop=(width // 2, row * height)))
    return label


def draw_sign(pen: view.Pen, feet: Point) -> None:
    x, y = feet
    pen.rect(BARK, (x - 1, y - 8, 2, 8))
    pen.rect(WOOD, (x - 6, y - 14, 12, 8), radius=1)
    for drop, length in ((12, 8), (9.5, 5)):
        pen.rect(BARK, (x - 4, y - drop, length, 1))


def draw_lever(pen: view.Pen, feet: Point, pulled: bool) -> None:
    knob = toward(feet, -2.3 if pulled else -0.85, 15)
    pen.line(IRON, [(feet[0], feet[1] - 1), knob], width=1.6)
    pen.circle("#3ddc84" if pulled else "#ff4d5e", knob, 3)
    pen.rect("#565d73", (feet[0] - 6, feet[1] - 4, 12, 4), radius=1.5)


def draw_gate(pen: view.Pen, rect: Rect) -> None:
    x, y, width, height = rect
    pen.rect(INK, rect)
    for bar in range(3, int(width), 5):
        pen.rect(IRON, (x + bar - 0.8, y, 1.6, height))
    pen.rect("#7d86a3", rect, width=2)
    pen.circle("#ff4d5e", (x + width / 2, y + height / 2), 2.5)  # the colour of its lever


def draw_crate(pen: view.Pen, crate: sf.Body) -> None:
    """In front of the signs and plants that it passes."""
    (x, y), size = crate.draw_pos, crate.width
    pen.rect(WOOD, (x, y, size, size))
    pen.rect("#9a6a3e", (x + 3, y + 3, size - 6, size - 6))
    for start, end in ((3, size - 3), (size - 3, 3)):
        pen.line(WOOD, [(x + start, y + 3), (x + end, y + size - 3)], width=2.5)
    pen.rect(BARK, (x, y, size, size), width=0.8)


def draw_seesaw(pen: view.Pen, game: Cavern) -> None:
    x, y = game.pivot
    pen.polygon(BARK, [(x, y), (x + 13, y + 32), (x - 13, y + 32)])
    pen.polygon(WOOD, game.seesaw.points)
    pen.line(BARK, game.seesaw.points, width=0.7, closed=True)
    pen.circle(IRON, (x, y + 2), 2.5)


def draw_rope(pen: view.Pen, game: Cavern, rect: Rect) -> None:
    """One that has been let go swings back to rest."""
    top, length, now = (rect[0] + rect[2] / 2, rect[1]), rect[3], game.world.tick
    then, anchor, (x, y) = game.last_swing
    angle = 0.015 * math.sin(now / 30 + top[0])
    if game.swing.anchor == top:
        x, y = game.focus.draw_center
        angle = math.atan2(top[0] - x, y - top[1])
    elif anchor == top:
        angle += math.atan2(top[0] - x, y - top[1]) * math.cos((now - then) / 12) * 0.97 ** (now - then)
    knots = [toward(top, math.pi / 2 + angle, length * part / 8) for part in range(9)]
    pen.line("#e0bd84", [top, knots[-1]], width=1.4)
    for knot in knots[1:]:
        pen.circle(WOOD, knot, 1.5)
    pen.circle(IRON, top, 3, width=1.2)


def draw_lantern(pen: view.Pen, feet: Point, now: int, lit: bool) -> None:
    x, y = feet
    pen.rect("#565d73", (x - 0.8, y - 16, 1.6, 16))
    pen.rect("#565d73", (x - 4, y - 25, 8, 10), radius=2)
    pen.rect(FLAME if lit else INK, (x - 2.6, y - 23.4, 5.2, 6.8), radius=1)
    pen.polygon("#7d86a3", [(x - 5, y - 24.5), (x, y - 28), (x + 5, y - 24.5)])
    if lit:
        pen.circle("#fff8dc", (x, y - 19.5), 1.5 + 0.3 * math.sin(now / 5))
        glow(pen, FLAME, (x, y - 20), 44)


def draw_power(pen: view.Pen, feet: Point, now: int, name: str) -> None:
    """On its plinth. With no name, it has been taken."""
    x, y = feet
    pen.rect(IRON, (x - 6, y - 3, 12, 3), radius=1)
    if name:
        y -= 14 + 1.5 * math.sin(now / 15)
        color, (u, v) = (DASH, (1, 0)) if name == "dash" else (CLAWS, (0, -1))
        glow(pen, color, (x, y), 40)
        pen.circle(color, (x, y), 7)
        for ahead in (-0.5, 3.5):
            arrow = [(ahead - 3, -3), (ahead, 0), (ahead - 3, 3)]
            pen.line(INK, [(x + a * u - b * v, y + a * v + b * u) for a, b in arrow], width=1.4)


def draw_wind(pen: view.Pen, rect: Rect, now: int) -> None:
    left, top, width, height = rect
    camera, count = pen.camera, int(width / 3)
    picture = haze(round(width * camera.zoom), round(height * camera.zoom))
    pen.surface.blit(picture, camera.to_screen((left, top)), special_flags=pygame.BLEND_RGB_ADD)
    for gust in range(count):
        x = left + 1 + gust * (width - 2) / (count - 1)
        y = top + (gust * gust * 37 - now * (2 + gust % 3 / 2)) % (height - 14)
        wisp = [(x + math.sin((y + drop) / 9 + gust), y + drop) for drop in (0, 5, 10, 14)]
        pen.line("#cfe6ff" if gust % 2 else "#6f86b8", wisp, width=0.6)


@lru_cache(4)
def haze(width: int, height: int) -> pygame.Surface:
    """Shows how far an updraught reaches."""
    dots = pygame.Surface((16, 8), 0, 32)
    dots.fill("#0f1212", (1, 1, 14, 6))
    return pygame.transform.smoothscale(dots, (width, height))


def draw_daylight(pen: view.Pen, feet: Point) -> None:
    x, y, width, height = feet[0] - 24, feet[1] - 48, 48, 48
    arch = [toward((x + width / 2, y + width / 2), math.pi * (1 + n / 16), width / 2) for n in range(17)]
    hill = [(x + n * width / 8, y + height - 11 - 3 * math.sin(n / 1.5)) for n in range(9)]
    sill = [(x + width, y + height), (x, y + height)]
    glow(pen, "#fff2c0", (x + width / 2, y + height / 2), GLOW_REACH)
    pen.polygon("#9fdcff", arch + sill)
    pen.polygon("#67c14f", hill + sill)
    pen.circle("#fff3a0", (x + width * 0.64, y + 15), 6)
    pen.line(ROCK, [sill[1], *arch, sill[0]], width=2.5)


def draw_hound(pen: view.Pen, game: Cavern) -> None:
    hound, now = game.hound, game.world.tick
    (x, y), way = hound.body.draw_center, hound.facing
    stride = 3 * math.sin(x / 4) if hound.body.on_floor else 3

    def at(*points: Point) -> list[Point]:
        return [(x + way * ahead, y + down) for ahead, down in points]

    for hip, swing, color in ((-5, -1, "#7a2f3c"), (3, 1, "#7a2f3c"), (-5, 1, "#b5485a"), (3, -1, "#b5485a")):
        pen.line(color, at((hip, 1), (hip + swing * stride, 5.2)), width=1.8)
    pen.line("#b5485a", at((-6, -2), (-10, -6 + math.sin(now / 3))), width=1.6)
    pen.rect("#b5485a", (x - 7, y - 4, 13, 7), radius=3)
    pen.polygon("#7a2f3c", at((1.5, -5), (2, -10.5), (5.5, -6)))
    pen.polygon("#cf5d6c", at((1.5, -6), (6, -7), (7.5, -4.5), (11, -3.5), (10.5, -0.5), (3, 0.5)))
    pen.polygon("white", at((7, -0.8), (9.5, -1), (8.3, 1.6)))
    pen.circle(INK, at((10.6, -3.2))[0], 1)
    pen.circle("#ffe94d", at((5.6, -4.4))[0], 1.1)
    for star in range(3 if hound.state == "stunned" else 0):
        angle = now / 6 + star * math.tau / 3
        pen.circle("#ffe94d", (x + 4 * way + 6 * math.cos(angle), y - 12 + 1.5 * math.sin(angle)), 1.2)


def draw_hero(pen: view.Pen, game: Cavern) -> None:
    """Its lamp is blue while it has a dash to use."""
    body, way = game.focus, game.hero.facing
    x, y = body.draw_center
    lamp = DASH if game.dash.enabled and game.dash.charged else "#fff3b0"
    glow(pen, "#8f86b8", (x, y), 56)
    for ghost in range(3, 0, -1) if game.dash.active else ():
        behind = x - body.vx * ghost / 55, y - body.vy * ghost / 55
        pen.circle(pygame.Color(DASH).lerp(INK, ghost / 5), behind, 6.5 - ghost)
    pen.figure("#ff8a4c", body, way)
    for side in (-1, 1) if game.hero.wall_jump else ():
        pen.circle(CLAWS, (x + 5.5 * side, y + 2), 1.8)
    pen.polygon("#ffd84d", [(x + 6 * math.cos(n / 2.55), y - 5 - 4.5 * math.sin(n / 2.55)) for n in range(9)])
    pen.line("#d9a521", [(x - 6 + way, y - 5), (x + 6 + way, y - 5)], width=1.1)
    pen.circle(lamp, (x + 4 * way, y - 7.3), 1.9)
