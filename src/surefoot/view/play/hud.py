"""The text over a game: its status, a hint, and a banner."""

import textwrap

import pygame

from surefoot.view.drawing.pictures import blank

PLATE = (20, 22, 36, 170)
WARNING_COLOR = "#ffb3ba"
MOST_LABELS = 64


class Hud:
    def __init__(self) -> None:
        pygame.font.init()
        self._labels: dict[tuple[str, int, str], pygame.Surface] = {}

    def draw(self, surface: pygame.Surface, status: str, hint: str) -> None:
        """Both go at the top, since a hero mostly starts at the bottom."""
        size = _text_size(surface)
        top = size // 2
        for text, height in ((status, size), (hint, size * 3 // 4)):
            if text:
                label = self._label(text, height)
                surface.blit(label, (size // 2, top))
                top += label.get_height() + size // 4

    def warn(self, surface: pygame.Surface, text: str) -> None:
        """At the bottom, wrapped to the window."""
        size = _text_size(surface) * 3 // 4
        letters = max(20, int(surface.get_width() / size * 2.3))
        lines = [line for part in text.split("\n") for line in textwrap.wrap(part, letters, max_lines=6)]
        label = self._label("\n".join(lines), size, WARNING_COLOR)
        surface.blit(label, label.get_rect(bottomleft=(size // 2, surface.get_height() - size // 2)))

    def banner(self, surface: pygame.Surface, headline: str, color: str, advice: str) -> None:
        (x, y), size = surface.get_rect().center, _text_size(surface)
        large, small = self._label(headline, size * 3, color), self._label(advice, size)
        surface.blit(large, large.get_rect(midbottom=(x, y - 3 * size)))
        surface.blit(small, small.get_rect(midtop=(x, y - 3 * size + size // 3)))

    def _label(self, text: str, size: int, color: str = "white") -> pygame.Surface:
        key = text, size, color
        if key not in self._labels:
            if len(self._labels) > MOST_LABELS:
                self._labels.clear()
            font = pygame.font.Font(None, size)
            lines = [font.render(line or " ", True, color) for line in text.replace("\0", "").split("\n")]
            pad, pitch = size // 3, font.get_linesize()
            label = blank(max(line.get_width() for line in lines) + 3 * pad, pitch * len(lines) + 2 * pad)
            pygame.draw.rect(label, PLATE, label.get_rect(), border_radius=pad)
            for number, line in enumerate(lines):
                label.blit(line, (pad * 3 // 2, pad + number * pitch + pad // 8))
            self._labels[key] = label
        return self._labels[key]


def _text_size(surface: pygame.Surface) -> int:
    return max(14, min(surface.get_height() // 22, surface.get_width() // 36))
