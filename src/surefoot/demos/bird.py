"""A maze chase. Everyone is a GridWalker: always exactly on a cell, and drawn gliding between them."""

import math
import random

import surefoot as sf
from surefoot import view
from surefoot.demos.sparks import Sparks

MAZE = (  # o: egg, b: beetle, w: wasp, P: the bird
    "###########################",
    "###########################",
    "#o...o...o.#.w.#.o...o...o#",
    "#.###.####.#.#.#.####.###.#",
    "#..b..o.............o..b..#",
    "#.###.#.#####.#####.#.###.#",
    "#o..#.#..w..#o#..w..#.#..o#",
    "###.#.###.#.#.#.#.###.#.###",
    "#o....o...#.....#...o....o#",
    "#.###.#.#####.#####.#.###.#",
    "#...#.#..o.......o..#.#...#",
    "###.#.###.#.###.#.###.#.###",
    "#o...b....#.o.o.#....b...o#",
    "#.#######.###.###.#######.#",
    "#o...o...o...P...o...o...o#",
    "###########################",
)
HEDGE, BIRD, WASP, FOOD = 1, 2, 4, 8  # collision layers
WAYS = (sf.UP, sf.LEFT, sf.DOWN, sf.RIGHT)
BIRD_PACE, BOLD_PACE, WASP_PACE, BEETLE_PACE = 7, 9, 4, 2.5  # steps a second
BOLD_TICKS, STUNG_TICKS = 360, 45
POINTS = {"egg": 10, "beetle": 50, "wasp": 200}


class Bird(view.Scene):
    title = "Bird"
    hint = "Arrows: fly    Gather the eggs. After a beetle, you can eat wasps"
    colors = {"sky": "#cdeccf", "solid": "#3f8f4f", "grass": "#6cc862"}  # noqa: RUF012

    def __init__(self) -> None:
        self.world = sf.World(sf.from_text(MAZE, roles=dict.fromkeys("obw", "empty")))
        self.sparks, self.dice = Sparks(self.world), random.Random(1)
        self.insects: list[sf.GridWalker] = []
        self.caught: list[sf.Body] = []  # taken as a step began, and shown until the bird gets there
        self.lives, self.score = 3, 0
        self.bold = self.stung = 0  # ticks left
        for row, line in enumerate(MAZE):
            for column, symbol in enumerate(line):
                if symbol not in "#.":
                    self.place(symbol, (column * 16 + 2, row * 16 + 2))

    def place(self, symbol: str, home: tuple[int, int]) -> None:
        body = self.world.add(*home, 12, 12, data=home, up=None, layer=FOOD, mask=HEDGE, senses=0)
        body.tag = {"o": "egg", "b": "beetle", "w": "wasp", "P": "bird"}[symbol]
        if body.tag == "bird":
            body.layer, body.senses = BIRD, WASP | FOOD
            self.bird = sf.GridWalker(body, steps_per_second=BIRD_PACE)
        elif body.tag == "wasp":
            body.layer, body.mask, body.solid = WASP, HEDGE | WASP, True  # so no two ever share a cell
            self.insects.append(sf.GridWalker(body, steps_per_second=WASP_PACE))
        elif body.tag == "beetle":
            self.insects.append(sf.GridWalker(body, steps_per_second=BEETLE_PACE))

    def tick(self, held: view.Input) -> None:
        self.bold = max(0, self.bold - 1)
        self.bird.steps_per_second = BOLD_PACE if self.bold else BIRD_PACE
        self.bird.control(*((0, 0) if self.stung else (held.x, held.y)))
        for insect in self.insects:
            insect.control(*((0, 0) if self.stung else self.choose_way(insect)))
        if math.hypot(*self.bird.body.draw_offset) < 6:
            self.swallow()
        for contact in self.world.step():
            if contact.kind == "enter" and isinstance(contact.target, sf.Body) and not self.stung:
                self.meet(contact.target)
        if self.stung:
            self.recover()
        eggs = sum(body.tag == "egg" for body in (*self.world.bodies, *self.caught))
        self.outcome = "lost" if not self.lives else "playing" if eggs else "won"
        self.status = f"Eggs left {eggs}    Score {self.score}    Lives {self.lives}"

    def choose_way(self, insect: sf.GridWalker) -> tuple[int, int]:
        """Wasps hunt and the hunted flee, with a whim now and then. They turn back only when they must."""
        body, (x, y), (facing_x, facing_y) = insect.body, insect.body.center, insect.facing
        ahead = {(dx, dy): (x + 16 * dx, y + 16 * dy) for dx, dy in WAYS if (-dx, -dy) != insect.facing}
        ways = [way for way, point in ahead.items() if not self.world.solid_at(*point, mask=body.mask)]
        if not ways:
            return -facing_x, -facing_y
        if self.dice.random() < 0.3:
            return self.dice.choice(ways)
        best = min if body.tag == "wasp" and not self.bold else max
        return best(ways, key=lambda way: math.dist(ahead[way], self.bird.body.center))

    def meet(self, other: sf.Body) -> None:
        if other.tag == "wasp" and not self.bold:
            self.stung = STUNG_TICKS
            self.sparks.burst(self.bird.body.center, "#e8455f", 24)
        elif other.alive:
            self.score += POINTS[other.tag]
            self.bold = BOLD_TICKS if other.tag == "beetle" else self.bold
            self.insects = [insect for insect in self.insects if insect.body is not other]
            self.caught.append(other)
            self.world.remove(other)

    def swallow(self) -> None:
        for body in self.caught:
            self.sparks.burst(body.center, "#ffffff" if body.tag == "egg" else "#ffb703")
        self.caught.clear()

    def recover(self) -> None:
        """After a pause, a sting costs a life and sends everyone home."""
        self.stung -= 1
        if not self.stung:
            self.lives -= 1
            for walker in (self.bird, *self.insects) if self.lives else ():
                walker.body.teleport(*walker.body.data)

    def draw(self, pen: view.Pen) -> None:
        for body in (*self.world.bodies, *self.caught):
            x, y = body.draw_center
            if body.tag == "egg":
                pen.ellipse("#8a6a48", (x - 4.2, y - 5.2, 8.4, 10.4))
                pen.ellipse("#fff8e7", (x - 3.5, y - 4.5, 7, 9))
                pen.circle("#d9b98c", (x + 1, y + 1.5), 0.9)
            elif body.tag != "bird":
                self.draw_insect(pen, body)
        self.draw_bird(pen)
        self.sparks.draw(pen)

    def draw_insect(self, pen: view.Pen, body: sf.Body) -> None:
        (x, y), side = body.draw_center, -1 if body.vx < 0 else 1
        pen.circle("#2b2233", (x + 4.5 * side, y), 2.6)
        if body.tag == "beetle":
            pen.circle("#e63946", (x, y), 4.6)
            for u, v in ((-2, -1.6), (1.4, -2), (-1, 2), (2, 1.4)):
                pen.circle("#2b2233", (x + u, y + v), 0.9)
            return
        afraid = self.bold > 90 or self.bold // 8 % 2  # it flickers as the bird's courage runs out
        pen.polygon("#2b2233", [(x - 4 * side, y - 1.5), (x - 9 * side, y + 1), (x - 4 * side, y + 2)])
        pen.ellipse("#7d9bff" if afraid else "#ffc300", (x - 5.5, y - 4, 10, 8))
        for stripe in (-2.8, 0.6):
            pen.rect("#2b2233", (x + stripe, y - 3.5, 1.5, 7))
        pen.ellipse("white", (x - 3, y - 8 + self.world.tick // 2 % 2, 6, 4.5))

    def draw_bird(self, pen: view.Pen) -> None:
        (x, y), (dx, dy) = self.bird.body.draw_center, self.bird.facing
        side, beat = dx or 1, 6 * math.sin(self.world.tick / (2.5 if self.bird.moving else 9))
        color, wing = ("#ff7a3d", "#c9441c") if self.bold else ("#3d8bff", "#2456b8")
        pen.polygon(wing, [(x, y + 3), (x - 10 * side, y - 4), (x - 9 * side, y + 2)])
        beak = [(x + 4 * side, y - 2.5), (x + 10 * side, y + 4 * dy), (x + 4 * side, y + 2.5)]
        pen.polygon("#ffa600", beak)
        pen.circle(color, (x, y), 6)
        pen.ellipse("#eaf4ff", (x - 3.5 + side, y + 1, 7, 4.5))
        pen.polygon(wing, [(x + side, y), (x - 5 * side, y + beat), (x - 5 * side, y)])
        pen.circle("white", (x + 2.6 * side, y - 2), 2)
        pen.circle("#22223b", (x + 3.1 * side, y - 2 + dy * 0.7), 1)
