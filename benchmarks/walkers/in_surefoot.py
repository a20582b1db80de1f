"""The walkers in Surefoot, through its public names."""

from workload import DT, GRAVITY, HEIGHT, MAX_FALL, WIDTH, Scene

import surefoot as sf
from walkers import Walkers


class Step(Walkers):
    senses = 0

    def __init__(self, scene: Scene) -> None:
        self.world = sf.World(sf.from_text(list(scene.rows)), gravity=GRAVITY)
        self.bodies = []
        for x, y, vx in scene.starts:
            self.bodies.append(self.world.add(x, y, WIDTH, HEIGHT, senses=self.senses, max_fall=MAX_FALL))
            self.drive(self.bodies[-1], vx)

    def drive(self, body: sf.Body, vx: float) -> None:
        sf.Patrol(body, speed=vx, turn_at_ledges=False)

    def tick(self) -> object:
        return self.world.step()

    def corners(self):
        return [(body.x, body.y) for body in self.bodies]


class StepAndRead(Step):
    def tick(self) -> object:
        self.world.step()
        return [(body.x, body.y) for body in self.bodies]


class StepAndDraw(Step):
    """`draw_pos` is what a game draws by. After `step()` it is (x, y), in one read."""

    def tick(self) -> object:
        self.world.step()
        return [body.draw_pos for body in self.bodies]


class Sensing(Step):
    senses = sf.ALL

    def tick(self) -> None:
        # Both walkers of a pair are told.
        self.meetings += sum(contact.kind == "enter" for contact in self.world.step()) / 2


class Walker:
    """The hand-written walker, with `body.move()` in place of its own collision code."""

    def __init__(self, body: sf.Body, vx: float) -> None:
        self.body = body
        self.vx, self.vy = vx, 0.0

    def update(self) -> None:
        self.vy = min(self.vy + GRAVITY * DT, MAX_FALL)
        for contact in self.body.move(self.vx * DT, self.vy * DT):
            if contact.normal[0]:
                self.vx = -self.vx
            else:
                self.vy = 0.0


class OwnLoop(Step):
    def __init__(self, scene: Scene) -> None:
        self.walkers: list[Walker] = []
        super().__init__(scene)

    def drive(self, body: sf.Body, vx: float) -> None:
        self.walkers.append(Walker(body, vx))

    def tick(self) -> None:
        for walker in self.walkers:
            walker.update()
