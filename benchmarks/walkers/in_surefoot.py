"""The walkers in Surefoot, through its public names."""

from peers import load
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
            sf.Patrol(self.bodies[-1], speed=vx, turn_at_ledges=False)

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


class StepToArray(Step):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.asarray = load("numpy.asarray")  # the other contenders here need no NumPy

    def tick(self) -> object:
        self.world.step()
        return self.asarray(self.world.positions())


class Sensing(Step):
    senses = sf.ALL

    def tick(self) -> None:
        # Both walkers of a pair are told.
        self.meetings += sum(contact.kind == "enter" for contact in self.world.step()) / 2


class Walker:
    __slots__ = ("body", "vx", "vy")

    def __init__(self, body: sf.Body, vx: float) -> None:
        self.body, self.vx, self.vy = body, vx, 0.0


class OwnLoop(Walkers):
    """The hand-written loop, with `body.move()` in place of its collision code. The bodies have every default."""

    def __init__(self, scene: Scene) -> None:
        self.world = sf.World(sf.from_text(list(scene.rows)))
        self.walkers = [Walker(self.add(x, y), vx) for x, y, vx in scene.starts]

    def add(self, x: float, y: float) -> sf.Body:
        return self.world.add(x, y, WIDTH, HEIGHT)

    def tick(self) -> None:
        pull = GRAVITY * DT
        for walker in self.walkers:
            vy = walker.vy + pull
            if vy > MAX_FALL:
                vy = MAX_FALL
            for contact in walker.body.move(walker.vx * DT, vy * DT):
                if contact.kind == "hit":
                    if contact.normal[0]:
                        walker.vx = -walker.vx
                    else:
                        vy = 0.0
            walker.vy = vy

    def corners(self):
        return [(walker.body.x, walker.body.y) for walker in self.walkers]


class OwnLoopUnsensing(OwnLoop):
    def add(self, x: float, y: float) -> sf.Body:
        return self.world.add(x, y, WIDTH, HEIGHT, senses=0)
