"""Riders in a wrapped arena, where the higher one wins. Press Tab to see the sensors that rivals steer by."""

import math
import random

import surefoot as sf
from surefoot import view
from surefoot.demos.sparks import Sparks

ARENA = """
    ..............................
    ..............................
    ..............................
    ..............................
    ..E...........................
    #####..........E.........#####
    ...........########...........
    ..............................
    ..............................
    ....E....................E....
    ..######..............######..
    ..............................
    ..............................
    ..............................
    ..............P...............
    ^^^^^####################^^^^^
    ##############################
"""
WAVES = ((2, "#e8455f"), (3, "#9b6bea"), (4, "#2fbf9b"))  # how many rivals, and their colour
FLAP_SPEED, ACCELERATION = 125, 320  # px/s, px/s²
LEVEL_LANCES = 3  # px: any closer in height, and both bounce off
SAFE_TICKS, HATCH_TICKS = 100, 420


class Rider(sf.Mover):
    """Runs, and flies by flapping. It keeps its speed in the air, and bounces off walls."""

    def __init__(self, body: sf.Body, top_speed: float, color: str) -> None:
        super().__init__(body)
        self.top_speed, self.color, self.ring = top_speed, color, sf.Sensors.ring(body)
        self.push, self.facing = 0.0, 1
        self.flapped_at, self.safe_until, self.fly_until = -99, body.world.tick + SAFE_TICKS, 0  # ticks

    def flap(self) -> None:
        self.body.vy, self.flapped_at = -FLAP_SPEED, self.body.world.tick

    def update(self, dt: float) -> None:
        if self.push or self.body.on_floor:
            change = self.push * self.top_speed - self.body.vx
            self.body.vx += max(-ACCELERATION * dt, min(ACCELERATION * dt, change))
        if self.push:
            self.facing = 1 if self.push > 0 else -1


class Joust(view.Scene):
    title = "Joust"
    hint = "Arrows: steer    Space: flap    Strike from above, then take the egg"
    colors = {"sky": "#f59e7a", "solid": "#6d4a5e", "grass": "#c98f78", "hazard": "#ff5a36"}  # noqa: RUF012

    def __init__(self) -> None:
        self.level = sf.from_text(ARENA)
        self.world = sf.World(self.level, gravity=380, edges=("wrap", "solid"))
        self.sparks, self.dice = Sparks(self.world), random.Random(1)
        self.hero = Rider(self.world.spawn(self.level.spawn, 14, 20, tag="hero"), 130, "#ffd23f")
        self.rivals: list[Rider] = []
        self.eggs: dict[sf.Body, int] = {}  # with the tick at which each hatches
        self.lives, self.wave = 3, 0

    def tick(self, held: view.Input) -> None:
        now = self.world.tick
        if not self.rivals and not self.eggs:
            self.wave += 1
            for perch in self.level.find("enemy")[: WAVES[self.wave - 1][0]]:
                self.add_rival(perch.feet)
        self.hero.push = held.x
        if held.jump and now >= self.hero.flapped_at + 10:
            self.hero.flap()
        for rival in self.rivals:
            self.think(rival)
        lives = self.lives
        for contact in self.world.step():
            if contact.body is not self.hero.body or self.lives == lives:  # two spikes are one fall
                self.meet(contact)
        for egg in [egg for egg, hatches in self.eggs.items() if now >= hatches]:
            self.add_rival(egg.feet)
            self.take(egg)
        cleared = self.wave == len(WAVES) and not self.rivals and not self.eggs
        self.outcome = "lost" if not self.lives else "won" if cleared else "playing"
        self.sensors = [rival.ring for rival in self.rivals]
        self.status = f"Wave {self.wave}/{len(WAVES)}    Lives {self.lives}"

    def add_rival(self, feet: tuple[float, float]) -> None:
        body = self.world.spawn(feet, 14, 20, tag="rival", senses=0)
        self.rivals.append(Rider(body, 35 + 15 * self.wave, WAVES[self.wave - 1][1]))

    def think(self, rival: Rider) -> None:
        """Pace a ledge, and now and then fly at the hero's height."""
        now, body, way = self.world.tick, rival.body, rival.facing
        feels = {name: any(it.tag == "solid" for it in found) for name, found in rival.ring.read().items()}
        side = "right" if way > 0 else "left"
        if body.on_floor and now >= rival.fly_until and not feels[f"bottom_{side}"]:
            way, body.vx = -way, 0  # its leading foot is over the edge
        elif feels[f"{side}_top"] or feels[f"{side}_bottom"]:
            way = -way
        rival.push = way
        if body.on_floor and self.dice.random() < 0.002 * self.wave:
            rival.fly_until = now + 240
        hunting = now < rival.fly_until and body.y > self.hero.body.y - 12 and not feels["above"]
        below = self.world.boxcast(body.rect, 0, 40, ignore=body, triggers=True)
        if (hunting or (below and below.tag == "hazard")) and now >= rival.flapped_at + 24:
            rival.flap()

    def meet(self, contact: sf.Contact) -> None:
        body, other = contact.body, contact.target
        if contact.kind == "hit" and body is self.hero.body and contact.normal[0]:
            body.vx = -0.6 * contact.velocity[0]
        elif contact.kind == "enter" and contact.tag == "hazard" and body is self.hero.body:
            self.unseat_hero()
        elif contact.tag == "hazard" and body in self.eggs:
            self.take(body)
        elif contact.kind == "enter" and body is self.hero.body and isinstance(other, sf.Body):
            if other in self.eggs:
                self.take(other)
            elif isinstance(other.mover, Rider):
                self.clash(other.mover)

    def clash(self, rival: Rider) -> None:
        hero, body = self.hero.body, rival.body
        either_is_safe = self.world.tick < max(self.hero.safe_until, rival.safe_until)
        if hero.y < body.y - LEVEL_LANCES:
            egg = self.world.spawn(body.center, 8, 9, tag="egg", restitution=0.5)
            sf.Projectile(egg, velocity=(body.vx, 0), arc=True)
            self.eggs[egg] = self.world.tick + HATCH_TICKS
            self.sparks.burst(body.center, rival.color, 24)
            self.rivals.remove(rival)
            self.world.remove(body)
            self.hero.flap()
        elif hero.y > body.y + LEVEL_LANCES and not either_is_safe:
            self.unseat_hero()
        else:
            away = 1 if (hero.x - body.x) % self.level.rect[2] < self.level.rect[2] / 2 else -1
            hero.vx, body.vx, rival.facing = 110 * away, -110 * away, -away
            self.sparks.burst(hero.center, "white")

    def unseat_hero(self) -> None:
        self.sparks.burst(self.hero.body.center, self.hero.color, 28)
        self.lives, self.hero.safe_until = self.lives - 1, self.world.tick + SAFE_TICKS
        if self.lives:
            self.hero.body.teleport(feet=self.level.spawn)

    def take(self, egg: sf.Body) -> None:
        self.sparks.burst(egg.center, "white")
        self.world.remove(egg)
        del self.eggs[egg]

    def draw(self, pen: view.Pen) -> None:
        now = self.world.tick
        for egg, hatches in self.eggs.items():
            x, y = egg.draw_pos
            x += math.sin(now) if hatches - now < 90 else 0
            pen.ellipse("#4a2f45", (x - 0.7, y - 0.7, 9.4, 10.4))
            pen.ellipse("#fff8e7", (x, y, 8, 9))
        for rider in (*self.rivals, self.hero):
            if now >= rider.safe_until or now // 4 % 4:
                self.draw_rider(pen, rider)
        self.sparks.draw(pen)

    def draw_rider(self, pen: view.Pen, rider: Rider) -> None:
        (x, y), body = rider.body.draw_center, rider.body
        mount = "#fffaf0" if rider is self.hero else "#3d2c4d"

        def at(*points: tuple[float, float]) -> list[tuple[float, float]]:
            return [(x + u * rider.facing, y + v) for u, v in points]

        for leg in (-1, 1):
            foot = (3 * leg * math.sin(x / 3), 10) if body.on_floor else (leg - 4, 7.5)
            pen.line("#b5541c", at((leg, 4), foot), width=1.2)
        pen.polygon(mount, at((-4, 4), (-11, -3), (-3, -1)))
        pen.ellipse(mount, (x - 7, y - 2, 14, 8))
        pen.line(mount, at((4, 1), (6.5, -2), (6.5, -7)), width=2.6)
        pen.polygon("#ffb703", at((7, -8.5), (11.5, -7), (7, -5.5)))
        pen.rect(rider.color, (x - 2.5 - rider.facing, y - 6, 5, 7), radius=1.5)
        pen.circle("#dfe6f0", (x - rider.facing, y - 7.6), 2.6)
        pen.line("#22223b", at((-0.5, -7.8), (1.2, -7.8)), width=0.8)
        pen.line("#dfe6f0", at((-3, -3), (14, -4)), width=1)
        tip = 3 if body.on_floor else 9 if self.world.tick < rider.flapped_at + 6 else -5
        pen.polygon(rider.color, at((3, 1), (-7, tip), (-4, 1)))
