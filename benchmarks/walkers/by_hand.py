"""The loop that a competent pygame programmer writes: one axis at a time, testing only the leading edge."""

from pygame import FRect
from workload import DT, GRAVITY, HEIGHT, MAX_FALL, TILE, WIDTH, Scene

from walkers import Walkers

INSET = 0.001  # px; keeps a flush side out of the next cell


def move(solid: list[list[bool]], rect: FRect, dx: float, dy: float) -> tuple[bool, bool]:
    """Move the rect, and say whether it was blocked across and whether up or down."""
    blocked_x = blocked_y = False
    if dx:
        rect.x += dx
        column = int((rect.right - INSET if dx > 0 else rect.left) // TILE)
        for row in range(int(rect.top // TILE), int((rect.bottom - INSET) // TILE) + 1):
            if solid[row][column]:
                if dx > 0:
                    rect.right = column * TILE
                else:
                    rect.left = (column + 1) * TILE
                blocked_x = True
                break
    if dy:
        rect.y += dy
        row = int((rect.bottom - INSET if dy > 0 else rect.top) // TILE)
        for column in range(int(rect.left // TILE), int((rect.right - INSET) // TILE) + 1):
            if solid[row][column]:
                if dy > 0:
                    rect.bottom = row * TILE
                else:
                    rect.top = (row + 1) * TILE
                blocked_y = True
                break
    return blocked_x, blocked_y


class Walker:
    def __init__(self, x: float, y: float, vx: float) -> None:
        self.rect = FRect(x, y, WIDTH, HEIGHT)
        self.vx, self.vy = vx, 0.0

    def update(self, solid: list[list[bool]]) -> None:
        self.vy = min(self.vy + GRAVITY * DT, MAX_FALL)
        blocked_x, blocked_y = move(solid, self.rect, self.vx * DT, self.vy * DT)
        if blocked_x:
            self.vx = -self.vx
        if blocked_y:
            self.vy = 0.0


class Loop(Walkers):
    def __init__(self, scene: Scene) -> None:
        self.solid = [[cell == "#" for cell in row] for row in scene.rows]
        self.walkers = [Walker(*start) for start in scene.starts]

    def tick(self) -> None:
        solid = self.solid
        for walker in self.walkers:
            walker.update(solid)

    def corners(self):
        return [walker.rect.topleft for walker in self.walkers]
