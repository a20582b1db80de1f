"""The burst that marks a hit or a pick-up."""

import math
from collections import deque

import surefoot as sf
from surefoot import view

Point = tuple[float, float]

LIFE_TICKS = 22


def toward(start: Point, angle: float, distance: float) -> Point:
    """The point that far from `start`, at an angle in radians clockwise from the right."""
    return start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle)


class Sparks:
    """Only drawn: a burst is no body, and its look follows from its age."""

    def __init__(self, world: sf.World) -> None:
        self.world = world
        self.bursts: deque[tuple[int, Point, str, float]] = deque(maxlen=32)

    def burst(self, point: Point, color: str, radius: float = 12) -> None:
        self.bursts.append((self.world.tick, point, color, radius))

    def draw(self, pen: view.Pen) -> None:
        for born, point, color, radius in self.bursts:
            age = (self.world.tick - born + 1) / LIFE_TICKS
            for ray in range(8 if age < 1 else 0):
                spark = toward(point, born + ray * math.tau / 8, radius * math.sqrt(0.2 + age))
                pen.circle(color, spark, radius * (1 - age) / 8)
