"""What to draw, worked out once and blitted on many frames."""

from collections.abc import Callable, Iterable
from typing import Any

import pygame

from surefoot.view.drawing.camera import Camera

Stamp = tuple[pygame.Surface, tuple[int, int]]  # an image, and its place in zoomed world px
Brush = Callable[[pygame.Surface, Camera], None]  # draws what is too large to keep an image of

HAS_FBLITS = hasattr(pygame.Surface, "fblits")  # only pygame-ce does


class Reel:
    """An animated image. Each frame is made when it is first shown."""

    def __init__(self, frame_now: Callable[[], int], make: Callable[[], Stamp]) -> None:
        self._frame_now, self._make = frame_now, make
        self._frames: dict[int, Stamp] = {}

    def now(self) -> Stamp:
        frame = self._frame_now()
        return self._frames.get(frame) or self._frames.setdefault(frame, self._make())


Mark = tuple[pygame.Surface | Reel | Brush, tuple[int, int]]  # as a stamp, though a brush knows its own place


def shifted(marks: list[Mark], x: int, y: int) -> list[Mark]:
    return [(what, (x + dx, y + dy)) for what, (dx, dy) in marks]


class Batch:
    """Marks, in the order that they are drawn."""

    def __init__(self, marks: list[Mark]) -> None:
        self._stamps: list[Any] = marks  # each reel's is replaced by its frame
        self._brushes: list[tuple[int, Brush]] = []
        self._reels: dict[Reel, list[tuple[int, int, int]]] = {}  # the index, x and y of each use
        self._showing: dict[Reel, Stamp] = {}
        plain = pygame.Surface
        for index in [index for index, mark in enumerate(marks) if type(mark[0]) is not plain]:
            what, (x, y) = marks[index]
            if isinstance(what, Reel):
                self._reels.setdefault(what, []).append((index, x, y))
            elif callable(what):
                self._brushes.append((index, what))

    @staticmethod
    def joined(parts: Iterable["Batch"]) -> "Batch":
        """It is quicker than looking through their marks again."""
        whole = Batch([])
        for part in parts:
            start = len(whole._stamps)
            whole._stamps += part._stamps
            for index, brush in part._brushes:
                whole._brushes.append((start + index, brush))
            for reel, uses in part._reels.items():
                whole._reels.setdefault(reel, []).extend([(start + index, x, y) for index, x, y in uses])
        return whole

    def animate(self) -> None:
        """Call it on each frame, before `draw`."""
        for reel, uses in self._reels.items():
            stamp = reel.now()
            if stamp is not self._showing.get(reel):
                image, (dx, dy) = self._showing[reel] = stamp
                for index, x, y in uses:
                    self._stamps[index] = image, (x + dx, y + dy)

    def draw(self, surface: pygame.Surface, camera: Camera, start: int = 0, end: int | None = None) -> None:
        """All of it, or a slice."""
        for index, brush in self._brushes:
            if start <= index and (end is None or index < end):
                _blit(surface, camera, self._stamps[start:index])
                brush(surface, camera)
                start = index + 1
        _blit(surface, camera, self._stamps[start:end] if start or end is not None else self._stamps)


def _blit(surface: pygame.Surface, camera: Camera, stamps: list[Stamp]) -> None:
    if not stamps:
        return
    left, top = camera._corner
    placed = [(image, (x - left, y - top)) for image, (x, y) in stamps]
    if HAS_FBLITS:
        surface.fblits(placed)
    else:
        surface.blits(placed, False)
