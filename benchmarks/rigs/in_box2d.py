"""Box2D 3, set for accuracy: a rounded bullet, substeps, and a chain against seams. A metre is one tile."""

import pyb2d3 as b2
from workload import DT, MAX_FALL, TILE

from rigs import Rig, Stage

SUBSTEPS = 4
ROUNDING = 2  # px


def smooth() -> b2.ShapeDef:
    return b2.shape_def(material=b2.surface_material(friction=0))


class Box(Rig):
    def __init__(self, stage: Stage) -> None:
        self.world = b2.World(gravity=(0, stage.gravity / TILE))
        for rect in stage.rectangles():
            self.add(b2.BodyType.STATIC, rect)
        if stage.floor:
            points = [(x / TILE, y / TILE) for x, y in stage.floor]
            chain = b2.chain_def(points, material=b2.surface_material(friction=0))
            self.world.create_static_body().create_chain(chain)
        if stage.hill:
            outline = b2.polygon([(x / TILE, y / TILE) for x, y in stage.hill])
            self.world.create_static_body().create_shape(smooth(), outline)
        self.lift = self.add(b2.BodyType.KINEMATIC, stage.lift) if stage.lift else None
        self.body = self.add(b2.BodyType.DYNAMIC, stage.box, ROUNDING / TILE)
        self.body.bullet = True
        self.carried = 0.0

    def add(self, kind, rect, radius=0.0):
        """With the body's position at its top left."""
        x, y, width, height = (length / TILE for length in rect)
        body = self.world.create_body(type=kind, position=(x, y), fixed_rotation=True, enable_sleep=False)
        right, bottom = width - radius, height - radius
        inner = [(radius, radius), (right, radius), (right, bottom), (radius, bottom)]
        body.create_shape(smooth(), b2.polygon(inner, radius=radius))
        return body

    def tick(self, vx, vy=None):
        fall = min(self.body.linear_velocity[1] * TILE, MAX_FALL) if vy is None else vy
        self.body.linear_velocity = (vx + self.carried) / TILE, fall / TILE
        self.world.step(DT, SUBSTEPS)
        return corner(self.body)

    def drive_lift(self, vx, vy):
        self.lift.linear_velocity, self.carried = (vx / TILE, vy / TILE), vx

    def lift_corner(self):
        return corner(self.lift)


def corner(body):
    return body.position[0] * TILE, body.position[1] * TILE
