"""A race over hills, round a loop and along a ceiling: a SurfaceRunner on ground made of polygons."""

import math
from itertools import pairwise

import surefoot as sf
from surefoot import view
from surefoot.demos.sparks import Point, Sparks, toward

COLUMNS, ROWS = 300, 28
# The crests and hollows of each piece of land, which smooth curves join.
MEADOW = [(0, 300), (140, 300), (340, 340), (540, 280), (760, 350), (980, 260), (1120, 260), (1400, 380)]
MEADOW += [(1860, 380), (2060, 320), (2260, 360), (2460, 330), (2600, 330)]
CEILING = [(2500, 190), (2760, 190), (2940, 160), (3120, 200), (3300, 170), (3600, 170)]
FAR_SIDE = [(3500, 340), (3800, 340), (3980, 380), (4200, 310), (4420, 360), (4560, 330), (4800, 330)]
FLIPPED = (2540, 0, 1020, ROWS * 16)  # where gravity pulls up
LOOP, RADIUS, BOOSTER = (1620, 320), 60, 1480
MINES, CHECKPOINTS, FINISH = (1050, 2280, 3130, 3400, 3990, 4430), (60, 1300, 2400, 3700), 4680  # each an x
GROUND, WAY_IN, WAY_OUT = 1, 2, 4  # collision layers: the loop crosses itself, so each half has its own
BOOST, TIME_LIMIT = 500, 45  # px/s, s


def curve(knots: list[tuple[int, int]]) -> list[Point]:
    points: list[Point] = [knots[0]]
    for (x0, y0), (x1, y1) in pairwise(knots):
        parts = [n / 12 for n in range(1, 13)] if y0 != y1 else [1]
        points += [(x0 + (x1 - x0) * t, y0 + (y1 - y0) * t * t * (3 - 2 * t)) for t in parts]
    return points


class Hills(view.Scene):
    title = "Hills"
    hint = "Arrows: run    Space: jump    Reach the flag in time, and jump the mines"
    colors = {"solid": "#c07a45", "grass": "#58c95a", "trigger": (0, 0, 0, 0)}  # noqa: RUF012
    view_height = 300

    def __init__(self) -> None:
        self.world = world = sf.World(sf.from_grid([[0] * COLUMNS] * ROWS), edges=("solid", "open"))
        for knots, base in ((MEADOW, ROWS * 16), (CEILING, 88), (FAR_SIDE, ROWS * 16)):
            world.add_shape([*curve(knots), (knots[-1][0], base), (knots[0][0], base)])
        self.mines = [self.over_ground(x, 6) for x in MINES]
        coins = [self.over_ground(x + 20 * n, 12) for x in range(260, FINISH - 100, 370) for n in range(3)]
        coins += [toward(LOOP, n * math.tau / 8, RADIUS - 12) for n in range(8)]
        self.stones = [self.over_ground(x, -14 - x * x % 47) for x in range(9, COLUMNS * 16, 17)]
        self.flags = [self.over_ground(x, 0) for x in CHECKPOINTS]
        finish = self.over_ground(FINISH, 0)
        self.build_loop()
        self.add_trigger("flip", FLIPPED)
        self.add_trigger("finish", (FINISH, 0, 8, finish[1]))  # from the sky down: it cannot be jumped
        world.add_shape((FINISH, finish[1] - 40, 16, 40), "goal")
        for x, y in self.mines:
            self.add_trigger("mine", (x - 5, y - 5, 10, 10))
        for x, y in coins:
            world.add_shape((x - 6, y - 6, 12, 12), "coin")
        self.focus = world.spawn(self.flags[0], 14, 14, mask=GROUND | WAY_IN)
        self.runner, self.sparks = sf.SurfaceRunner(self.focus), Sparks(world)
        self.lives, self.coins, self.all_coins = 3, 0, len(coins)
        self.checkpoint, self.roll = self.flags[0], 0.0

    def over_ground(self, x: float, height: float) -> Point:
        """The point that far off the surface that the runner uses at this x."""
        flipped = FLIPPED[0] < x < FLIPPED[0] + FLIPPED[2]
        hit = self.world.raycast((x, 240), (x, 0 if flipped else ROWS * 16))
        return (x, hit.point[1] + (height if flipped else -height)) if hit else (x, 240)

    def add_trigger(self, tag: str, rect: tuple[float, float, float, float]) -> None:
        self.world.add_shape(rect, sf.Tile(solid=False, tag=tag))

    def build_loop(self) -> None:
        x, y = LOOP
        for layer, way in ((WAY_IN, -1), (WAY_OUT, 1)):
            angles = [math.pi * (0.5 + way * n / 16) for n in range(17)]
            inside, outside = ([toward(LOOP, angle, RADIUS + out) for angle in angles] for out in (0, 14))
            self.world.add_shape(inside + outside[::-1], sf.Tile(layer=layer))
        self.add_trigger("loop top", (x - 1, y - RADIUS, 2, 24))
        self.add_trigger("before loop", (x - RADIUS - 30, 0, 2, y + RADIUS))
        self.add_trigger("after loop", (x + RADIUS + 30, 0, 2, y + RADIUS))
        self.add_trigger("boost", (BOOSTER, y + RADIUS - 24, 40, 24))
        self.add_trigger("boost", (2 * x - BOOSTER - 40, y + RADIUS - 24, 40, 24))

    def tick(self, held: view.Input) -> None:
        self.runner.control(held.x, held.jump)
        for contact in self.world.step():
            if (contact.tag, contact.kind) == ("mine", "enter") or contact.kind == "out":
                self.crash()
                break
            self.meet(contact)
        passed = [flag for flag in self.flags if flag[0] <= self.runner.body.x]
        self.checkpoint = max([self.checkpoint, *passed])
        self.roll += self.runner.speed * -self.runner.upright[1] / 900
        seconds = max(0, TIME_LIMIT - self.world.tick / self.world.tick_rate)
        if self.outcome == "playing" and not (self.lives and seconds):
            self.outcome = "lost"
        self.status = f"Coins {self.coins}/{self.all_coins}    Lives {self.lives}    Time {seconds:.1f}"

    def meet(self, contact: sf.Contact) -> None:
        runner, tag = self.runner, contact.tag
        if tag == "flip":
            runner.upright = sf.DOWN if contact.kind == "enter" else sf.UP
        elif contact.kind != "enter":
            return
        elif tag in ("loop top", "before loop", "after loop"):
            past = runner.speed > 0 if tag == "loop top" else tag == "after loop"
            runner.body.mask = GROUND | (WAY_OUT if past else WAY_IN)
        elif tag == "boost" and runner.speed * (LOOP[0] - runner.body.x) > 0:  # only towards the loop
            runner.speed = math.copysign(BOOST, runner.speed)
        elif tag == "coin" and contact.target:
            self.coins += 1
            self.sparks.burst(runner.body.center, "#fff3b0")
            self.world.remove(contact.target)
        elif tag == "finish":
            self.outcome = "won"

    def crash(self) -> None:
        self.lives -= 1
        self.sparks.burst(self.runner.body.center, "#ff5a36", 30)
        if self.lives:
            self.runner.upright, self.runner.body.mask = sf.UP, GROUND | WAY_IN
            self.runner.body.teleport(feet=self.checkpoint)

    def draw(self, pen: view.Pen) -> None:
        now = self.world.tick
        for x, y in self.stones:
            pen.ellipse("#a8663a" if x % 3 else "#d3925c", (x - 4, y - 2, 5 + x % 4, 4))
        pen.circle("#7a4a2b", LOOP, RADIUS + 15, width=16)  # over the joins of its halves
        pen.circle("#58c95a", LOOP, RADIUS + 4, width=5)
        for x in range(FLIPPED[0], FLIPPED[0] + FLIPPED[2] + 1, 30):
            y = 325 - (now + x * 7) % 115
            pen.line("#f3e8ff", [(x - 4, y + 4), (x, y), (x + 4, y + 4)], width=1.5)
        for x in (BOOSTER, 2 * LOOP[0] - BOOSTER - 40):
            pen.rect("#3b3355", (x, LOOP[1] + RADIUS - 1, 40, 8), radius=2)
            for lamp in range(5):
                lit = lamp == now // 4 % 5
                pen.circle("#fff3b0" if lit else "#ff8c42", (x + 6 + 7 * lamp, LOOP[1] + RADIUS + 3), 2.2)
        for flag in self.flags[1:]:
            top = flag[0], flag[1] - 25
            pen.line("#565d73", [flag, top], width=2)
            pen.circle("#3ddc84" if flag <= self.checkpoint else "#e6e9f2", top, 4)
        for mine in self.mines:
            spikes = [toward(mine, now / 30 + n * math.tau / 16, 5 if n % 2 else 9.5) for n in range(16)]
            pen.polygon("#3b3355", spikes)
            pen.circle("#ff4d5e", mine, 2.5 + 0.6 * math.sin(now / 6))
        self.draw_runner(pen)
        self.sparks.draw(pen)

    def draw_runner(self, pen: view.Pen) -> None:
        """A ball. Its box stands on a corner on a slope, so the ball is drawn sunk to meet the ground."""
        body = self.runner.body
        (x, y), (out_x, out_y) = body.draw_center, body.floor_normal or self.runner.upright
        sink = 7 * (abs(out_x) + abs(out_y) - 1)
        center = x - out_x * sink, y - out_y * sink
        pen.polygon(
            "#b3261e", [toward(center, self.roll + n * math.tau / 18, 6 if n % 2 else 9) for n in range(18)]
        )
        pen.circle("#ff6a3d", center, 6.5)
        up, look = math.atan2(out_y, out_x), self.runner.facing * -self.runner.upright[1]
        for turn in (-0.1, 1.2):
            eye = toward(center, up + look * turn, 3)
            pen.circle("white", eye, 2.2)
            pen.circle("#22223b", toward(eye, up + look * math.pi / 2, 0.8), 1.1)
