"""A picture of what a check found."""

import os
from collections.abc import Iterable
from itertools import pairwise

import pygame

from surefoot.api.world import World
from surefoot.game.checking.report import Report
from surefoot.game.own.protocol import MakeGame, new_game
from surefoot.game.replays.replay import Playback
from surefoot.model import rects
from surefoot.model.constants import Point, Rect
from surefoot.model.level import Level
from surefoot.view.drawing.colors import Paint
from surefoot.view.drawing.pen import Pen
from surefoot.view.level.level_view import LevelView
from surefoot.view.tools import images

SHADE = (16, 14, 36, 130)  # over what was not reached
REACHED = (70, 255, 150, 60)
TRAPPED = (255, 30, 200, 170)
ROUTE, OUTLINE, MISSED, START, NEAREST = "#ffe14d", "#1a1626", "#ff2d55", "#ffffff", "#ff8c1a"
MARGIN = 64  # px round a world that has no level


def save_route_image(source: Level | MakeGame, report: Report, path: str | os.PathLike[str]) -> None:
    """It shows what collides, not the art, since that is what was searched."""
    shown = source if isinstance(source, Level) else new_game(source).world
    width, height = shown.tile_size
    image, camera = images.whole_area(_area(shown), height)
    LevelView(shown, collisions=True, parallax=False).draw(image, camera)
    veil = Pen(pygame.Surface(image.get_size(), pygame.SRCALPHA), camera)
    veil.surface.fill(SHADE)
    _shade(veil, REACHED, report.reachable, width, height)
    _shade(veil, TRAPPED, {cell for trap in report.traps for cell in trap.cells}, width, height)
    image.blit(veil.surface, (0, 0))

    pen, line = Pen(image, camera), max(height / 8, 2 / camera.zoom)
    if report.replay is not None:
        playback = report.replay.run(source) if isinstance(source, Level) else report.replay.run(game=source)
        _draw_route(pen, playback, line)
    _draw_dot(pen, START, report._start, line)
    if report.nearest is not None:
        _draw_dot(pen, NEAREST, report.nearest, 1.3 * line)
    for coin in report.unreached:
        pen.circle(MISSED, rects.centre(coin.rect), max(coin.rect[2:]) / 2 + 2 * line, width=line)
    images.save_image(image, path)


def _area(shown: Level | World) -> Rect:
    if isinstance(shown, Level):
        return shown.rect
    if shown.level is not None and shown.level.columns:
        return shown.level.rect
    held = [it.rect for it in shown.shapes] + [it.rect for it in shown.bodies]
    return rects.grown(rects.bounds_of(held) or (0, 0, 0, 0), MARGIN)


def _shade(pen: Pen, color: Paint, cells: Iterable[tuple[int, int]], width: int, height: int) -> None:
    for column, row in cells:
        pen.rect(color, (column * width, row * height, width, height))


def _draw_route(pen: Pen, playback: Playback, line: float) -> None:
    lives = [playback.path[a:b] for a, b in pairwise((0, *playback._respawns, None))]
    for color, thickness in ((OUTLINE, 2 * line), (ROUTE, line)):
        for points in lives:
            pen.line(color, points, width=thickness)


def _draw_dot(pen: Pen, color: Paint, point: Point, line: float) -> None:
    pen.circle(OUTLINE, point, 3 * line)
    pen.circle(color, point, 2 * line)
