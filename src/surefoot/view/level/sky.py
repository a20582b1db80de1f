"""What is behind a level."""

import math

import pygame

from surefoot.view.drawing.camera import Camera
from surefoot.view.drawing.colors import darker, lighter

# Each range of hills: how fast it scrolls, its height and its wavelength in heights of the screen, its shade.
RANGES = ((0.1, 0.42, 0.19, 0.06), (0.22, 0.26, 0.13, 0.13))
STEP = 12  # screen px between points of a skyline


class Sky:
    """A plain colour, or for flat art a gradient with far hills, which show that the camera is moving."""

    def __init__(self, color: pygame.Color, plain: bool) -> None:
        self._color, self._plain = color, plain

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        width, height = surface.get_size()
        if self._plain:
            surface.fill(self._color)
            return
        haze = lighter(self._color, 0.6 * sum(self._color[:3]) / 765)
        bands = 48
        for band in range(bands):
            color = self._color.lerp(haze, band / bands)
            surface.fill(color, (0, height * band // bands, width, height // bands + 1))
        for speed, top, wavelength, shade in RANGES:
            scroll = round(camera._corner[0] * speed)
            skyline = []
            for x in range(-(scroll % STEP), width + STEP, STEP):
                angle = (x + scroll) / (wavelength * max(height, 200))
                rise = top + 0.06 * math.sin(angle) + 0.04 * math.sin(angle * 0.43 + 1)
                skyline.append((x, height * (1 - rise)))
            color = darker(self._color.lerp(haze, 0.6), shade)
            pygame.draw.polygon(surface, color, [*skyline, (width, height), (0, height)])
