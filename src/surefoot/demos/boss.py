"""A boss fight. A laser is 1 px thick and flies 25 px a tick, yet it never misses what it passes through."""

import math

import surefoot as sf
from surefoot import view
from surefoot.demos.sparks import Sparks, toward

ARENA = r"""
    #............................#
    #............................#
    #............................#
    #............................#
    #............................#
    #............................#
    #............................#
    #............................#
    #............................#
    #......====........====......#
    #............................#
    #............................#
    #.====.......====.......====.#
    #............................#
    #\...P....................../#
    ##############################
    ##############################
"""
ROCK, CLOUD, HERO, BOSS, SHOT = 1, 2, 4, 8, 16  # collision layers: shots pass through clouds
HEALTH, LASER_DAMAGE, STOMP_DAMAGE = 60, 1, 5
LASER_SPEED = 1500  # px/s
RELOAD_TICKS, SAFE_TICKS, DAZE_TICKS = 16, 90, 60
PHASES = (("Bombs", "#8f6bd9"), ("Volleys", "#e8863a"), ("Dives", "#e8455f"))
BOMBS, VOLLEYS, DIVES = range(3)  # indexes into PHASES
SHUDDER_AT, DIVE_AT, DIVE_CYCLE = 100, 140, 200  # ticks: it shudders as a warning, and then dives


class Boss(view.Scene):
    title = "Boss"
    hint = "Arrows: run    Space: jump    X: shoot (hold Up to aim up)"
    colors = {"sky": "#1f1b45", "solid": "#474a6e", "grass": "#7f86bd", "one_way": "#b7bcec"}  # noqa: RUF012

    def __init__(self) -> None:
        level = sf.from_text(ARENA, roles={"=": sf.Tile(one_way=True, layer=CLOUD)})
        self.world = sf.World(level, edges=("solid", "open"))
        self.hero = sf.Platformer(self.world.spawn(level.spawn, 12, 14, layer=HERO), jump_height=56)
        self.boss = self.world.add(320, 60, 40, 24, tag="boss", layer=BOSS, mask=0, gravity_scale=0)
        self.sparks = Sparks(self.world)
        self.hearts, self.health = 4, HEALTH
        self.loaded_at = self.safe_until = self.dazed_until = 0  # ticks
        self.dive_to = self.boss.center

    @property
    def phase(self) -> int:
        return min(len(PHASES) - 1, (HEALTH - self.health) * len(PHASES) // HEALTH)

    def tick(self, held: view.Input) -> None:
        self.hero.control(held.x, held.y, held.jump)
        if held.action and self.world.tick >= self.loaded_at:
            self.shoot(upward=held.y < 0)
        self.fly_boss()
        self.attack()
        for contact in self.world.step():
            if contact.kind != "exit" and contact.body.alive:
                self.meet(contact)
        if any(touch.tag == "boss" for touch in self.hero.body.touching()):
            self.hurt_by("boss")  # staying inside it makes no new contact
        self.outcome = "won" if self.health <= 0 else "lost" if self.hearts <= 0 else "playing"
        self.status = f"Hearts {self.hearts}    Phase {self.phase + 1}: {PHASES[self.phase][0]}"

    def shoot(self, upward: bool) -> None:
        self.loaded_at = self.world.tick + RELOAD_TICKS
        size, way = ((1, 14), sf.UP) if upward else ((14, 1), (self.hero.facing, 0))
        x, y = self.hero.body.center
        laser = self.world.spawn((x, y + 2), *size, tag="laser", layer=SHOT, mask=ROCK, senses=BOSS)
        sf.Projectile(laser, velocity=(way[0] * LASER_SPEED, way[1] * LASER_SPEED), lifetime=0.4)

    def fly_boss(self) -> None:
        """It chases a point on a figure of eight or, when diving, the place where the hero was."""
        now, (x, y) = self.world.tick, self.boss.center
        goal = 240 + 170 * math.cos(now / 90), 100 + 36 * math.sin(now / 45)
        if now < self.dazed_until:
            goal = goal[0], 30
        elif self.phase == DIVES and now % DIVE_CYCLE >= DIVE_AT:
            goal = self.dive_to
        elif self.phase == DIVES and now % DIVE_CYCLE >= SHUDDER_AT:
            goal = x + 20 * (-1) ** (now // 3), y - 8
        if now % DIVE_CYCLE < DIVE_AT:
            self.dive_to = self.hero.body.center
        self.boss.vx, self.boss.vy = 3 * (goal[0] - x), 3 * (goal[1] - y)

    def attack(self) -> None:
        now, (x, y), (hero_x, hero_y) = self.world.tick, self.boss.center, self.hero.body.center
        if self.phase == BOMBS and now % 70 == 69:
            bomb = self.world.spawn((x, y + 12), 8, 8, tag="bomb", layer=SHOT, mask=ROCK, senses=0)
            bomb.restitution = 0.7
            sf.Projectile(bomb, velocity=((hero_x - x) * 0.8, -120), arc=True, lifetime=2.2)
        elif self.phase == VOLLEYS and now % 90 == 0:
            self.volley([math.atan2(hero_y - y, hero_x - x) + turn for turn in (-0.45, 0, 0.45)])
        elif self.phase == DIVES and now % DIVE_CYCLE == 50:
            self.volley([ray * math.tau / 12 for ray in range(12)])

    def volley(self, angles: list[float]) -> None:
        for angle in angles:
            orb = self.world.spawn(self.boss.center, 6, 6, tag="orb", layer=SHOT, mask=ROCK, senses=0)
            sf.Projectile(orb, velocity=toward((0, 0), angle, 120), lifetime=4)

    def meet(self, contact: sf.Contact) -> None:
        body, now = contact.body, self.world.tick
        if body.tag == "laser" or (body.tag == "orb" and contact.kind == "hit"):
            self.health -= LASER_DAMAGE if contact.tag == "boss" else 0
            self.sparks.burst(contact.point, "#7dfcff" if body.tag == "laser" else "#ff9d5c", 9)
            self.world.remove(body)
        elif body is self.hero.body and contact.tag == "boss" and contact.from_above:
            self.hero.launch(44)
            if now >= self.dazed_until:
                self.health, self.dazed_until = self.health - STOMP_DAMAGE, now + DAZE_TICKS
                self.sparks.burst(body.feet, "#ffe066", 28)
        elif body is self.hero.body and contact.tag in ("bomb", "orb", "boss"):
            self.hurt_by(contact.tag)

    def hurt_by(self, tag: str) -> None:
        harmless = tag == "boss" and self.world.tick < self.dazed_until
        if not harmless and self.world.tick >= self.safe_until:
            self.hearts, self.safe_until = self.hearts - 1, self.world.tick + SAFE_TICKS
            self.hero.launch(16)
            self.sparks.burst(self.hero.body.center, "#ff6b81", 20)

    def draw(self, pen: view.Pen) -> None:
        now = self.world.tick
        for star in range(40):
            twinkle = 0.6 + 0.25 * math.sin(now / 20 + star)
            pen.circle("#cfd2ff", (22 + star * star * 37 % 436, 6 + star * 53 % 126), twinkle)
        pen.rect("#11132a", (179, 9, 122, 8), radius=4)
        pen.rect(PHASES[self.phase][1], (180, 10, 120 * max(0, self.health) / HEALTH, 6), radius=3)
        for body in self.world.bodies:
            if body.tag == "laser":
                x, y = body.draw_center
                pen.line("#3f8fb8", [(x - body.vx / 60, y - body.vy / 60), (x, y)], width=1.5)
                pen.rect("#d6ffff", (*body.draw_pos, body.width, body.height))
            elif body.tag in ("bomb", "orb"):
                pen.circle("#ff7847", body.draw_center, body.width / 2 + 0.5)
                pen.circle("#fff1b8" if now // 5 % 2 else "#ffc14d", body.draw_center, body.width / 3)
        if self.outcome != "won":
            self.draw_boss(pen)
        if now >= self.safe_until or now // 4 % 2 or self.outcome != "playing":
            pen.figure("#4fc3f7", self.hero.body, self.hero.facing)
        self.sparks.draw(pen)

    def draw_boss(self, pen: view.Pen) -> None:
        now, (x, y) = self.world.tick, self.boss.draw_center
        color = "white" if now < self.dazed_until and now // 4 % 2 else PHASES[self.phase][1]
        beat = 8 * math.sin(now / 6)
        for side in (-1, 1):
            wing = [(14, -6), (28, beat - 14), (42, beat - 2), (33, beat / 2), (27, 7), (22, 3), (14, 7)]
            pen.polygon("#5a4a9c", [(x + side * u, y + v) for u, v in wing])
        pen.rect(color, (x - 20, y - 12, 40, 24), radius=11)
        for side in (-1, 1):
            eye = x + side * 8, y - 2
            hero_x, hero_y = self.hero.body.center
            pen.circle("#fff7d6", eye, 4.5)
            pen.circle("#22223b", toward(eye, math.atan2(hero_y - y, hero_x - x), 2), 2)
            pen.line("#22223b", [(x + side * 3, y - 5), (x + side * 13, y - 8)], width=2)
            pen.polygon("white", [(x + side * 2, y + 6), (x + side * 7, y + 6), (x + side * 4.5, y + 11)])
        pen.line("#22223b", [(x - 9, y + 6), (x + 9, y + 6)], width=1.2)
