"""A random scene in a cage of attached bodies, played as the cage moves, and seen from the cage."""

import random

import surefoot as sf

WIDTH, HEIGHT = 240, 160
NO_LIMIT = 1e6  # px/s: `max_fall` is not relative
SETTLING = 3  # ticks
DRIVES = ("velocity", "shuttle", "move", "mover", "riding")


class Mule(sf.Mover):
    manual = True

    def __init__(self, body, velocity):
        super().__init__(body)
        self.velocity = velocity

    def update(self, dt):
        self.body.move(self.velocity[0] * dt, self.velocity[1] * dt)


class Cage:
    """Its inside is from (0, 0) to (WIDTH, HEIGHT). `velocity` is in px/s."""

    def __init__(self, seed, cast, velocity=(0, 0), drive="velocity", tick_rate=60):
        self.dice = random.Random(seed)
        self.world = sf.World(tick_rate=tick_rate)
        self.velocity, self.drive = velocity, drive
        self.floor = self._build()
        self.perches = []
        if not {"ball", "arrow"} & set(cast):  # which face of a corner they clip can differ
            self._furnish()
        self.cast = [getattr(self, f"_{kind}")() for kind in cast]
        self.ticks = 0

    def _build(self):
        world, (vx, vy) = self.world, self.velocity
        if self.drive == "riding":
            world.add(-50, HEIGHT + 8, WIDTH + 100, 8, solid=True, mask=0, gravity_scale=0, vx=vx, vy=vy)
            floor = world.add(-8, HEIGHT, WIDTH + 16, 8, solid=True)
        else:
            floor = world.add(-8, HEIGHT, WIDTH + 16, 8, solid=True, mask=0, gravity_scale=0)
        if self.drive == "velocity":
            floor.vx, floor.vy = vx, vy
        elif self.drive == "shuttle":
            far = (floor.x + vx * 1000, floor.y + vy * 1000)
            sf.Shuttle(floor, [floor.rect[:2], far], speed=(vx * vx + vy * vy) ** 0.5)
        elif self.drive == "mover":
            Mule(floor, self.velocity)
        for rect in [(-8, 0, 8, HEIGHT), (WIDTH, 0, 8, HEIGHT), (-8, -8, WIDTH + 16, 8)]:
            world.add(*rect, solid=True).attach(floor)
        return floor

    def _furnish(self):
        dice, world = self.dice, self.world
        for _ in range(dice.randint(0, 4)):
            x, y = dice.randrange(0, WIDTH - 40) + 0.3, dice.randrange(30, HEIGHT - 40) + 0.3
            size = dice.choice([(40, 6), (16, 20), (8, 8)])
            world.add(x, y, *size, solid=True, mask=0, one_way=dice.random() < 0.4).attach(self.floor)
            self.perches.append((x + size[0] / 2, y))
        if dice.random() < 0.6:
            world.add(dice.randrange(WIDTH - 24) + 0.3, 20, 24, HEIGHT - 20, tag="ladder").attach(self.floor)

    def _on_floor(self):
        return self.dice.uniform(10, WIDTH - 10), HEIGHT

    def _stand(self, width, height):
        feet = self._on_floor()
        perch = self.perches.pop() if self.perches else feet
        if not self.world.query(perch[0] - width / 2, perch[1] - height, width, height):
            feet = perch
        return self.world.spawn(feet, width, height, max_fall=NO_LIMIT)

    def _hero(self):
        dice = self.dice
        return sf.Platformer(
            self._stand(12, 14),
            jump_height=dice.choice([50, 90, 170]),
            wall_jump=dice.random() < 0.6,
            wall_slide_speed=dice.choice([None, 30]),
            air_jumps=dice.randint(0, 1),
        ).body

    def _runner(self):
        height = self.dice.choice([50, 170])
        return sf.SurfaceRunner(self._stand(12, 12), jump_height=height).body

    def _patrol(self):
        return sf.Patrol(self._stand(14, 12), speed=self.dice.choice([41, -77]), turn_at_ledges=False).body

    def _crate(self):
        return sf.Crate(self.world.spawn(self._on_floor(), 16, 16, max_fall=NO_LIMIT)).body

    def _thrown(self, **options):
        """It starts in the air, so its speed includes the cage's."""
        dice = self.dice
        body = self.world.add(
            dice.uniform(0, WIDTH - 6), dice.uniform(4, 20), 6, 6, max_fall=NO_LIMIT, **options
        )
        body.vx = dice.uniform(-300, 300) + self.velocity[0]
        body.vy = dice.uniform(-300, 300) + self.velocity[1]
        return body

    def _ball(self):
        return self._thrown(restitution=1, up=self.dice.choice([sf.UP, None]))

    def _arrow(self):
        body = self._thrown(restitution=self.dice.choice([0, 1]))
        return sf.Projectile(body, velocity=(body.vx, body.vy), arc=self.dice.random() < 0.5).body

    def tick(self):
        """Play a tick with random input. Returns each body's place in the cage and its mover's state."""
        dice, world = self.dice, self.world
        for body in self.cast if self.ticks >= SETTLING else ():
            if hasattr(body.mover, "control") and dice.random() < 0.12:
                held = {"x": dice.choice([-1, -1, 0, 1, 1]), "jump": dice.random() < 0.6}
                # Or a speed would come back to just 0, and rounding would decide which way it was going.
                body.mover.acceleration = dice.uniform(400, 1300)
                if isinstance(body.mover, sf.Platformer):
                    body.mover.air_acceleration = dice.uniform(400, 1300)
                    held["y"] = dice.choice([-1, -1, 0, 0, 0, 1])
                body.mover.control(**held)
        if self.drive == "move":
            self.floor.move(self.velocity[0] / world.tick_rate, self.velocity[1] / world.tick_rate)
        contacts = world.step()
        assert not [it for it in contacts if it.kind == "squish"]
        self.ticks += 1
        x, y = self.floor.x + 8, self.floor.y - HEIGHT
        return [(it.x - x, it.y - y, getattr(it.mover, "state", None)) for it in self.cast]


def first_difference(still, moving, ticks, tolerance=0.05):
    """The first tick on which the two scenes differ, with what each had; or None."""
    for tick in range(ticks):
        for one, other in zip(still.tick(), moving.tick(), strict=True):
            if max(abs(one[0] - other[0]), abs(one[1] - other[1])) > tolerance or one[2] != other[2]:
                return tick, one, other
    return None
