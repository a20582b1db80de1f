"""The hand-written loop that the speed benchmark times."""

from pygame import FRect
from walkers.by_hand import move
from workload import DT, MAX_FALL

from rigs import Rig, Stage, Unsupported


class Box(Rig):
    def __init__(self, stage: Stage) -> None:
        if stage.hill or stage.lift:
            raise Unsupported
        self.solid = [[cell != "." for cell in row] for row in stage.rows]
        self.rect, self.gravity, self.vy = FRect(stage.box), stage.gravity, 0.0

    def tick(self, vx, vy=None):
        self.vy = min((self.vy if vy is None else vy) + self.gravity * DT, MAX_FALL)
        _, blocked_y = move(self.solid, self.rect, vx * DT, self.vy * DT)
        if blocked_y:
            self.vy = 0.0
        return self.rect.topleft
