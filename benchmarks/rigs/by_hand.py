"""The hand-written loop that the speed benchmark times."""

from pygame import FRect
from walkers.by_hand import Walker, walk

from rigs import Rig, Stage, Unsupported


class Box(Rig):
    def __init__(self, stage: Stage) -> None:
        if stage.hill or stage.lift:
            raise Unsupported
        self.solid = [[cell != "." for cell in row] for row in stage.rows]
        self.walker, self.gravity = Walker(FRect(stage.box), 0.0), stage.gravity

    def tick(self, vx, vy=None):
        walker = self.walker
        walker.vx = vx
        if vy is not None:
            walker.vy = vy
        walk([walker], self.solid, walker.rect.size, self.gravity)
        return walker.rect.topleft
