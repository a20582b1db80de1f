"""A picture of what a check found."""

import os
from itertools import pairwise

import pygame

from surefoot.game.checking.report import Report
from surefoot.model.level import Level
from surefoot.view.drawing.pen import Pen
from surefoot.view.level.level_view import LevelView
from surefoot.view.tools import images

SHADE = (16, 14, 36, 130)  # over what was not reached
REACHED = (70, 255, 150, 60)
ROUTE, OUTLINE, MISSED, START = "#ffe14d", "#1a1626", "#ff2d55", "#ffffff"


def save_route_image(level: Level, report: Report, path: str | os.PathLike[str]) -> None:
    """It shows what collides, not the art, since that is what was searched."""
    image, camera = images.whole_level(level)
    LevelView(level, collisions=True, parallax=False).draw(image, camera)
    width, height = level.tile_size
    veil = Pen(pygame.Surface(image.get_size(), pygame.SRCALPHA), camera)
    veil.surface.fill(SHADE)
    for column, row in report.reachable:
        veil.rect(REACHED, (column * width, row * height, width, height))
    image.blit(veil.surface, (0, 0))

    pen, line = Pen(image, camera), max(height / 8, 2 / camera.zoom)
    if report.replay is not None:
        playback = report.replay.run(level)
        lives = [playback.path[a:b] for a, b in pairwise((0, *playback._respawns, None))]
        for color, thickness in ((OUTLINE, 2 * line), (ROUTE, line)):
            for points in lives:
                pen.line(color, points, width=thickness)
    for color, radius in ((OUTLINE, 3 * line), (START, 2 * line)):
        pen.circle(color, report._start, radius)
    for coin in report.unreached:
        x, y, across, down = coin.rect
        pen.circle(MISSED, (x + across / 2, y + down / 2), max(across, down) / 2 + 2 * line, width=line)
    images.save_image(image, path)
