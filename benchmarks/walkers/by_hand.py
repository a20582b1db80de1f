"""The loop that a pygame programmer writes for speed: inlined, one axis at a time, testing only the leading edge."""

from pygame import FRect
from workload import DT, GRAVITY, HEIGHT, MAX_FALL, TILE, WIDTH, Scene

from walkers import Walkers

INSET = 0.001  # px; keeps a flush side out of the next cell


class Walker:
    __slots__ = ("rect", "vx", "vy")

    def __init__(self, rect: FRect, vx: float) -> None:
        self.rect, self.vx, self.vy = rect, vx, 0.0


def walk(walkers: list[Walker], solid: list[list[bool]], size: tuple[float, float], gravity: float) -> None:
    """One tick. No walker is larger than a cell, so an edge is in two cells at most."""
    width, height = size
    across, down, pull = width - INSET, height - INSET, gravity * DT
    for walker in walkers:
        rect, vx, vy = walker.rect, walker.vx, walker.vy + pull
        x, y = rect.x + vx * DT, rect.y
        column = int(x + across if vx > 0.0 else x) // TILE
        if solid[int(y) // TILE][column] or solid[int(y + down) // TILE][column]:
            x = column * TILE - width if vx > 0.0 else (column + 1) * TILE
            walker.vx = -vx
        if vy > MAX_FALL:
            vy = MAX_FALL
        y += vy * DT
        row = int(y + down if vy > 0.0 else y) // TILE
        line = solid[row]
        if line[int(x) // TILE] or line[int(x + across) // TILE]:
            y = row * TILE - height if vy > 0.0 else (row + 1) * TILE
            vy = 0.0
        rect.x, rect.y, walker.vy = x, y, vy


class Loop(Walkers):
    def __init__(self, scene: Scene) -> None:
        self.solid = [[cell == "#" for cell in row] for row in scene.rows]
        self.walkers = [Walker(FRect(x, y, WIDTH, HEIGHT), vx) for x, y, vx in scene.starts]

    def tick(self) -> None:
        walk(self.walkers, self.solid, (WIDTH, HEIGHT), GRAVITY)

    def corners(self):
        return [walker.rect.topleft for walker in self.walkers]
