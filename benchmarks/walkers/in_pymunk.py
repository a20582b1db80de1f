"""The walkers in pymunk: frictionless boxes that cannot turn over, on merged static rectangles."""

import math

import numpy
import pymunk
import pymunk.batch
from workload import DT, GRAVITY, HEIGHT, MAX_FALL, SPEED, WIDTH, Scene, merged_rectangles

from walkers import Walkers, steer

ITERATIONS = 1  # of the solver; nothing is stacked, so the default of 10 would be wasted
WALKER = 1  # a collision type, and a group whose members ignore each other


class StepAndRead(Walkers):
    group = WALKER

    def __init__(self, scene: Scene) -> None:
        self.space = space = pymunk.Space()
        space.gravity, space.iterations = (0, GRAVITY), ITERATIONS
        space.use_spatial_hash(64, 4000)  # a little faster here than the default tree
        for x, y, width, height in merged_rectangles(scene.rows):
            corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
            space.add(pymunk.Poly(space.static_body, corners))
        self.bodies, self.speeds = [], []
        for x, y, vx in scene.starts:
            body = pymunk.Body(1, math.inf)
            body.position, body.velocity = (x + WIDTH / 2, y + HEIGHT / 2), (vx, 0)
            shape = pymunk.Poly.create_box(body, (WIDTH, HEIGHT))
            shape.filter, shape.collision_type = pymunk.ShapeFilter(group=self.group), WALKER
            space.add(body, shape)
            self.bodies.append(body)
            self.speeds.append(vx)

    def tick(self) -> object:
        self.space.step(DT)
        speeds = self.speeds
        for index, body in enumerate(self.bodies):
            vx, vy = body.velocity
            if -SPEED / 2 < vx < SPEED / 2:
                speeds[index] = -speeds[index]
                body.velocity = speeds[index], vy
            elif vy > MAX_FALL:
                body.velocity = vx, MAX_FALL
        return [body.position for body in self.bodies]

    def corners(self):
        return [body.position - (WIDTH / 2, HEIGHT / 2) for body in self.bodies]


class Batch(StepAndRead):
    """No Python runs for each body."""

    FIELDS = pymunk.batch.BodyFields.POSITION | pymunk.batch.BodyFields.VELOCITY

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.incoming, self.outgoing = pymunk.batch.Buffer(), pymunk.batch.Buffer()
        self.speeds = self.read()[:, 2].copy()

    def read(self) -> numpy.ndarray:
        self.incoming.clear()
        pymunk.batch.get_space_bodies(self.space, self.FIELDS, self.incoming)
        return numpy.frombuffer(self.incoming.float_buf()).reshape(-1, 4)

    def tick(self) -> object:
        return self.step().tolist()

    def step(self) -> numpy.ndarray:
        self.space.step(DT)
        state = self.read()
        velocities = state[:, 2:].copy()
        steer(velocities, self.speeds)
        self.outgoing.set_float_buf(velocities.ravel())
        pymunk.batch.set_space_bodies(self.space, pymunk.batch.BodyFields.VELOCITY, self.outgoing)
        return state[:, :2]


class BatchToArray(Batch):
    def tick(self) -> object:
        return self.step()


class Sensing(BatchToArray):
    """One callback as each overlap begins, which also stops the pair from pushing each other."""

    group = 0

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.space.on_collision(WALKER, WALKER, begin=self.meet)

    def meet(self, arbiter: pymunk.Arbiter, space: pymunk.Space, data: object) -> None:
        arbiter.process_collision = False
        self.meetings += 1
