"""pymunk, set for accuracy: several steps a tick, and rounded corners and linked segments against seams."""

import math

import pymunk
from workload import DT, MAX_FALL

from rigs import Rig, Stage

SUBSTEPS = 4
ROUNDING = 2  # px


class Box(Rig):
    def __init__(self, stage: Stage) -> None:
        self.space = pymunk.Space()
        self.space.gravity = (0, stage.gravity)
        outlines = [[(x, y), (x + w, y), (x + w, y + h), (x, y + h)] for x, y, w, h in stage.rectangles()]
        for outline in [*outlines, stage.hill] if stage.hill else outlines:
            self.space.add(pymunk.Poly(self.space.static_body, outline))
        for index in range(1, len(stage.floor) - 2):
            before, start, end, after = stage.floor[index - 1 : index + 3]
            segment = pymunk.Segment(self.space.static_body, start, end, 0)
            segment.set_neighbors(before, after)
            self.space.add(segment)
        self.lift = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        if stage.lift:
            self.add(self.lift, stage.lift, 0)
        self.body = pymunk.Body(1, math.inf)
        self.add(self.body, stage.box, ROUNDING)
        self.body.velocity_func = self.steer
        self.vx, self.jump = 0.0, None

    def add(self, body, rect, radius):
        """With the body's position at its top left."""
        x, y, width, height = rect
        body.position = x, y
        inner = pymunk.BB(radius, radius, width - radius, height - radius)
        self.space.add(body, pymunk.Poly.create_box_bb(body, inner, radius))

    def steer(self, body, gravity, damping, dt):
        """A velocity set here goes through the solver; one set between steps would push it into walls."""
        fall = body.velocity.y if self.jump is None else self.jump
        body.velocity = self.vx + self.lift.velocity.x, min(fall + gravity.y * dt, MAX_FALL)
        self.jump = None

    def tick(self, vx, vy=None):
        self.vx, self.jump = vx, vy
        for _ in range(SUBSTEPS):
            self.space.step(DT / SUBSTEPS)
        return tuple(self.body.position)

    def drive_lift(self, vx, vy):
        self.lift.velocity = vx, vy

    def lift_corner(self):
        return tuple(self.lift.position)
