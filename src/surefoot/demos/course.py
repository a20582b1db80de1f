"""An obstacle course: a Tiled map under the stock rules, which leaves only the scenery to write."""

import math
from pathlib import Path

import surefoot as sf
from surefoot import view

LEVEL = Path(__file__).with_name("course.tmx")
LIVES = 5
PETALS = ("#ff8fab", "#ffffff", "#ffd166", "#c8a2ff")


class Course(view.StockScene):
    title = "Course"
    hint = "Arrows: run and climb    Space: jump"

    def __init__(self) -> None:
        level = sf.load(LEVEL)
        super().__init__(level, lives=LIVES)
        self.flowers = []
        for x in range(20, int(level.rect[2]), 29):  # sown from the sky, they grow where they fall on grass
            hit = self.world.raycast((x, -1), (x, level.rect[3]), triggers=True)
            if hit and hit.tag == "solid":
                self.flowers.append(hit.point)

    def draw(self, pen: view.Pen) -> None:
        for number, (x, y) in enumerate(self.flowers):
            top = x + math.sin(self.world.tick / 25 + number), y - 5 - number % 3
            pen.line("#3f8f3a", [(x, y), top], width=0.8)
            pen.circle(PETALS[number % len(PETALS)], top, 2.2)
            pen.circle("#e8912d", top, 0.9)
        super().draw(pen)
