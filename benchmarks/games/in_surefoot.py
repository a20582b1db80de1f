"""The games in Surefoot, through its public names."""

from collections import deque
from itertools import cycle, islice

from workload import HEIGHT, WIDTH

import surefoot as sf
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


class Hopper(sf.Mover):
    """A mover of a game's own, which is never compiled."""

    rested = 0.0

    def update(self, dt: float) -> None:
        body = self.body
        if body.on_floor:
            self.rested += dt
            if self.rested > REST:
                self.rested = 0.0
                body.vx, body.vy = -body.vx or WALK, -HOP


class InSurefoot(Game):
    def __init__(self, area: Area, cast: Cast) -> None:
        self.world = world = sf.World(sf.from_text(area.rows))
        self.cast, self.keys, self.shots = cast, area.keys, cycle(area.shots)
        self.options = {} if cast.sensing else {"senses": 0}
        self.flying = 0
        self.debris: deque[sf.Body] = deque()
        places = iter(area.places)

        def figure(**options: object) -> sf.Body:
            return world.add(*next(places), WIDTH, HEIGHT, **self.options, **options)

        for x, y in area.lifts[: cast.lifts]:
            lift = world.add(x, y, *LIFT_SIZE, one_way=True)
            sf.Shuttle(lift, [(x, y), (x + LIFT_TRAVEL, y)], speed=LIFT_SPEED)
        for number in range(cast.enemies):
            sf.Patrol(figure(), speed=WALK if number % 2 else -WALK)
        for _ in range(cast.hoppers):
            Hopper(figure())
        self.heroes = [sf.Platformer(figure(tag="hero")) for _ in range(cast.heroes)]

    def tick(self) -> None:
        self.press_keys()
        if self.cast.debris:
            self.scatter()
        if self.cast.bullets:
            self.fire()
            self.apply_rules(self.world.step())
        else:
            self.world.step()

    def press_keys(self) -> None:
        keys, now = self.keys, self.world.tick
        for number, hero in enumerate(self.heroes):
            way, jump = keys[(now + KEY_OFFSET * number) % KEY_TICKS]
            hero.control(x=way, jump=jump)

    def fire(self) -> None:
        wanted = self.cast.bullets - self.flying
        for x, y, vx, vy in islice(self.shots, wanted):
            sf.Projectile(self.world.add(x, y, SPECK, SPECK, tag="shot", **self.options), velocity=(vx, vy))
        self.flying += wanted
        self.fired += wanted

    def scatter(self) -> None:
        world, debris, wanted = self.world, self.debris, self.cast.debris // DEBRIS_LIFE
        for x, y, vx, vy in islice(self.shots, wanted):
            debris.append(
                world.add(x, y, SPECK, SPECK, vx=vx / 2, vy=vy / 2, restitution=DEBRIS_BOUNCE, **self.options)
            )
        while len(debris) > self.cast.debris:
            world.remove(debris.popleft())
        self.fired += wanted

    def apply_rules(self, contacts: list[sf.Contact]) -> None:
        for contact in contacts:
            body = contact.body
            if contact.kind == "hit":
                if body.tag == "shot" and body.alive:
                    self.world.remove(body)
                    self.flying -= 1
            elif contact.tag == "coin" and body.tag == "hero":
                self.world.remove(contact.target)

    def corners(self):
        return {body: (body.x, body.y) for body in self.world.bodies}
