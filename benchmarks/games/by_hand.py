"""The games in pygame alone, written for speed: each job is one loop, with no call of ours for a sprite."""

from collections import deque
from collections.abc import Iterable
from itertools import chain, cycle, islice

from pygame import FRect
from walkers.by_hand import INSET
from workload import DT, GRAVITY, HEIGHT, MAX_FALL, TILE, WIDTH

from games import (
    DEBRIS_BOUNCE,
    DEBRIS_LIFE,
    HOP,
    LIFT_SIZE,
    LIFT_SPEED,
    LIFT_TRAVEL,
    REST,
    SPECK,
    WALK,
    Cast,
    Game,
)
from games.area import KEY_OFFSET, KEY_TICKS, Area

FIGURE, SHOT = (WIDTH, HEIGHT), (SPECK, SPECK)
RUN, JUMP = 120.0, 307.0  # px/s, as a `Platformer` has them by default
GRIP, AIR_GRIP = 1200 * DT, 800 * DT  # px/s gained in a tick
GRACE = 6  # ticks of coyote time, and of a buffered jump
LIFT_TICKS = round(LIFT_TRAVEL / LIFT_SPEED / DT)  # from one end to the other
LANDING = 0.1  # px below a lift's top, from which a sprite still lands on it
NEIGHBOURS = 15  # along x, that an enemy may overlap


class Sprite:
    __slots__ = ("buffer", "coyote", "held", "lift", "on_floor", "rect", "rested", "vx", "vy")

    def __init__(self, rect: FRect, vx: float = 0.0, vy: float = 0.0) -> None:
        self.rect, self.vx, self.vy = rect, vx, vy
        self.on_floor, self.lift = False, None


class ByHand(Game):
    def __init__(self, area: Area, cast: Cast) -> None:
        self.cast, self.keys, self.shots, self.now = cast, area.keys, cycle(area.shots), 0
        self.solid = [[cell == "#" for cell in line] for line in area.rows]
        self.coins = [
            FRect(column * TILE, row * TILE, TILE, TILE)
            for row, line in enumerate(area.rows)
            for column, cell in enumerate(line)
            if cell == "o"
        ]
        self.lifts, self.lift_vx = [FRect(place, LIFT_SIZE) for place in area.lifts[: cast.lifts]], 0.0
        figures = (Sprite(FRect(place, FIGURE)) for place in area.places)
        self.enemies, self.hoppers, self.heroes = (
            list(islice(figures, count)) for count in (cast.enemies, cast.hoppers, cast.heroes)
        )
        for number, enemy in enumerate(self.enemies):
            enemy.vx = WALK if number % 2 else -WALK
        for hopper in self.hoppers:
            hopper.rested = 0.0
        for hero in self.heroes:
            hero.held, hero.coyote, hero.buffer = False, 0, 0
        self.enemy_rects = [enemy.rect for enemy in self.enemies]
        self.bullets: list[Sprite] = []
        self.debris: deque[Sprite] = deque(maxlen=cast.debris)
        self.pairs: set[int] = set()

    def tick(self) -> object:
        cast = self.cast
        self.move_lifts()
        if cast.enemies:
            self.turn_at_ledges()
            self.move(self.enemies, FIGURE, rebound=1.0)
        if cast.hoppers:
            self.hop()
            self.move(self.hoppers, FIGURE)
        if cast.heroes:
            self.press_keys()
            self.move(self.heroes, FIGURE)
        if self.coins:
            self.take_coins()
        if cast.bullets:
            self.fire()
            self.bullets = self.move(self.bullets, SHOT, gravity=0.0)
        if cast.debris:
            self.scatter()
            self.move(self.debris, SHOT, rebound=DEBRIS_BOUNCE, bounce=DEBRIS_BOUNCE)
        self.now += 1
        return self.enemies_struck() if cast.enemies else (), self.meetings() if cast.pairing else ()

    def move(
        self,
        sprites: Iterable[Sprite],
        size: tuple[int, int],
        gravity: float = GRAVITY,
        rebound: float = 0.0,
        bounce: float = 0.0,
    ) -> list[Sprite]:
        """Move each one axis at a time, testing only its leading edge, and return those that hit nothing.

        rebound, bounce: the share of its speed that a sprite keeps from a wall, and from a floor or ceiling.
        """
        solid, lifts, lift_vx, pull, unhindered = self.solid, self.lifts, self.lift_vx, gravity * DT, []
        width, height = size
        across, down = width - INSET, height - INSET
        for sprite in sprites:
            rect, vx, vy = sprite.rect, sprite.vx, sprite.vy + pull
            x, y, hit, on_floor, lift = rect.x, rect.y, False, False, None
            dx = (vx if sprite.lift is None else vx + lift_vx) * DT
            if dx:
                x += dx
                column = int(x + across if dx > 0.0 else x) // TILE
                if solid[int(y) // TILE][column] or solid[int(y + down) // TILE][column]:
                    x = column * TILE - width if dx > 0.0 else (column + 1) * TILE
                    sprite.vx, hit = -rebound * vx, True
            if vy > MAX_FALL:
                vy = MAX_FALL
            y += vy * DT
            row = int(y + down if vy > 0.0 else y) // TILE
            line = solid[row]
            if line[int(x) // TILE] or line[int(x + across) // TILE]:
                on_floor, hit = vy > 0.0, True
                y = row * TILE - height if on_floor else (row + 1) * TILE
                vy *= -bounce
            rect.x, rect.y = x, y
            if lifts and vy > 0.0 and (index := rect.collidelist(lifts)) >= 0:
                top = lifts[index].y
                if y + height - vy * DT < top + LANDING:
                    rect.bottom, vy, on_floor, hit, lift = top, 0.0, True, True, lifts[index]
            sprite.vy, sprite.on_floor, sprite.lift = vy, on_floor, lift
            if not hit:
                unhindered.append(sprite)
        return unhindered

    def move_lifts(self) -> None:
        self.lift_vx = -LIFT_SPEED if self.now // LIFT_TICKS % 2 else LIFT_SPEED
        dx = self.lift_vx * DT
        for lift in self.lifts:
            lift.x += dx

    def turn_at_ledges(self) -> None:
        solid = self.solid
        for enemy in self.enemies:
            if enemy.on_floor:
                rect, lift = enemy.rect, enemy.lift
                x, y = rect.right if enemy.vx > 0.0 else rect.x, rect.bottom
                if not (solid[int(y) // TILE][int(x) // TILE] if lift is None else lift.collidepoint(x, y)):
                    enemy.vx = -enemy.vx

    def hop(self) -> None:
        for hopper in self.hoppers:
            if hopper.on_floor:
                hopper.rested += DT
                if hopper.rested > REST:
                    hopper.rested = 0.0
                    hopper.vx, hopper.vy = -hopper.vx or WALK, -HOP

    def press_keys(self) -> None:
        """Acceleration, coyote time, a buffered jump, and a jump that is cut short."""
        keys, now = self.keys, self.now
        for number, hero in enumerate(self.heroes):
            way, jump = keys[(now + KEY_OFFSET * number) % KEY_TICKS]
            grip, coyote = (GRIP, GRACE) if hero.on_floor else (AIR_GRIP, hero.coyote - 1)
            lack = way * RUN - hero.vx
            hero.vx += grip if lack > grip else -grip if lack < -grip else lack
            buffer = GRACE if jump and not hero.held else hero.buffer - 1
            if buffer > 0 and coyote > 0:
                hero.vy, buffer, coyote = -JUMP, 0, 0
            elif hero.held and not jump and hero.vy < 0.0:
                hero.vy *= 0.5
            hero.held, hero.buffer, hero.coyote = jump, buffer, coyote

    def take_coins(self) -> None:
        for hero in self.heroes:
            index = hero.rect.collidelist(self.coins)
            if index >= 0:
                del self.coins[index]

    def fire(self) -> None:
        wanted = self.cast.bullets - len(self.bullets)
        for x, y, vx, vy in islice(self.shots, wanted):
            self.bullets.append(Sprite(FRect(x, y, SPECK, SPECK), vx, vy))
        self.fired += wanted

    def scatter(self) -> None:
        wanted = self.cast.debris // DEBRIS_LIFE
        for x, y, vx, vy in islice(self.shots, wanted):
            self.debris.append(Sprite(FRect(x, y, SPECK, SPECK), vx / 2, vy / 2))
        self.fired += wanted

    def enemies_struck(self) -> list[int]:
        rects = self.enemy_rects
        return [sprite.rect.collidelist(rects) for sprite in self.heroes + self.bullets]

    def meetings(self) -> set[int]:
        """The pairs of enemies that began or ceased to overlap, found by keeping them sorted along x."""
        rects, before = self.enemy_rects, self.pairs
        rects.sort(key=FRect.x.__get__)
        self.pairs = {
            id(rect) ^ id(rects[after + index])
            for after, rect in enumerate(rects, 1)
            for index in rect.collidelistall(rects[after : after + NEIGHBOURS])
        }
        return self.pairs ^ before

    def corners(self):
        sprites = chain(self.enemies, self.hoppers, self.heroes, self.bullets, self.debris)
        lifts = {number: lift.topleft for number, lift in enumerate(self.lifts)}
        return {sprite: sprite.rect.topleft for sprite in sprites} | lifts
