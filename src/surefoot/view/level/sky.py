"""What is behind a level."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import pygame

from surefoot.view.drawing.camera import Camera
from surefoot.view.drawing.colors import darker, lighter
from surefoot.view.drawing.recent import Recent


class Range(NamedTuple):
    """Of hills. Its height and its wavelength are in heights of the screen."""

    speed: float  # of scrolling, as a fraction of the camera's
    height: float
    wavelength: float
    shade: float


RANGES = (Range(0.1, 0.42, 0.19, 0.06), Range(0.22, 0.26, 0.13, 0.13))
SWELL, RIPPLE = 0.06, 0.04  # how far a skyline rises and falls, in heights of the screen
STEP = 12  # screen px between points of a skyline
PANEL = 20 * STEP  # screen px across each kept image of a skyline
BANDS = 48  # in the gradient
LARGEST_KEPT = 1 << 24  # screen px; on a larger image, which is drawn once, the hills are painted directly


class Sky:
    """A plain colour, or for flat art a gradient with far hills, which show that the camera is moving."""

    def __init__(self, color: pygame.Color, plain: bool) -> None:
        self._color, self._plain = color, plain
        haze = lighter(color, 0.6 * sum(color[:3]) / 765)
        self._bands = [color.lerp(haze, band / BANDS) for band in range(0 if plain else BANDS)]
        self._shades = [darker(color.lerp(haze, 0.6), hills.shade) for hills in RANGES]
        used = {it[:3] for it in (*self._bands, *self._shades)}
        self._clear = next(it for blue in range(256) if (it := (255, 0, blue)) not in used)
        self._panels: Recent[tuple[int, int, int], pygame.Surface] = Recent(0)

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        if self._plain:
            surface.fill(self._color)
            return
        (width, height), left = surface.get_size(), camera._corner[0]
        self._panels.budget = 2 * len(RANGES) * (width // PANEL + 2)
        rows = _rows(height)
        # Above the hills a fill does as well as a kept image, and has no memory to read.
        for band, y, depth in _bands(height, 0, rows[0][0]):
            surface.fill(self._bands[band], (0, y, width, depth))
        for index, hills in enumerate(RANGES):
            scroll, (top, foot, bottom) = round(left * hills.speed), rows[index]
            surface.fill(self._shades[index], (0, foot, width, bottom - foot))
            if self._color.a < 255 or width * height > LARGEST_KEPT:
                self._paint(surface, index, height, scroll, 0)
                continue
            for number in range(scroll // PANEL, (scroll + width - 1) // PANEL + 1):
                key = index, height, number
                panel = self._panels.get(key) or self._panels.keep(key, self._panel(*key))
                surface.blit(panel, (number * PANEL - scroll, top))

    def _panel(self, index: int, height: int, number: int) -> pygame.Surface:
        top, foot, _ = _rows(height)[index]
        panel = pygame.Surface((PANEL, foot - top), 0, 32)
        panel.fill(self._clear)
        self._paint(panel, index, height, number * PANEL, top)
        panel.set_colorkey(self._clear, pygame.RLEACCEL)
        return panel

    def _paint(self, surface: pygame.Surface, index: int, height: int, left: int, top: int) -> None:
        """The skyline of one range. `left` and `top` are where the surface is on it, for a screen that high."""
        hills, width, (start, end, _) = RANGES[index], surface.get_width(), _rows(height)[index]
        foot = end - top
        for band, y, depth in () if index else _bands(height, start, end):  # behind the furthest only
            surface.fill(self._bands[band], (0, y - top, width, depth))
        skyline = []
        for x in range(-(left % STEP), width + STEP, STEP):
            angle = (x + left) / (hills.wavelength * max(height, 200))
            rise = hills.height + SWELL * math.sin(angle) + RIPPLE * math.sin(angle * 0.43 + 1)
            skyline.append((x, int(height * (1 - rise)) - top))
        pygame.draw.polygon(surface, self._shades[index], [*skyline, (skyline[-1][0], foot), (-STEP, foot)])


@lru_cache(4)
def _rows(height: int) -> list[tuple[int, int, int]]:
    """For each range: the rows at which its panels start and end, and that below which the next hides it."""
    swing = SWELL + RIPPLE
    tops = [int(height * (1 - hills.height - swing)) for hills in RANGES]
    feet = [int(height * (1 - hills.height + swing)) + 1 for hills in RANGES]
    return list(zip(tops, feet, [*feet[1:], height], strict=True))


@lru_cache(8)
def _bands(height: int, start: int, end: int) -> list[tuple[int, int, int]]:
    """The number, first row and depth of each band of the gradient, from one row up to another."""
    edges = [max(start, min(end, height * band // BANDS)) for band in range(BANDS + 1)]
    return [(band, top, bottom - top) for band, (top, bottom) in enumerate(pairwise(edges)) if bottom > top]
