"""The walkers in Box2D 3 (pyb2d3), through its batch calls. A metre is one tile."""

import numpy
import pyb2d3 as b2
from workload import DT, GRAVITY, HEIGHT, TILE, WIDTH, Scene, merged_rectangles

from walkers import Walkers, steer

SUBSTEPS = 1  # nothing is stacked, so the usual 4 would be wasted
TERRAIN, WALKER, SENSOR = 1, 2, 4


def shape_of(category: int, mask: int, **options: object) -> b2.ShapeDef:
    bits = b2.make_filter(category_bits=category, mask_bits=mask)
    return b2.shape_def(material=b2.surface_material(friction=0), filter=bits, **options)


class StepAndRead(Walkers):
    """No Python runs for each body."""

    def __init__(self, scene: Scene) -> None:
        self.world = b2.World(gravity=(0, GRAVITY / TILE))
        for x, y, width, height in merged_rectangles(scene.rows):
            ground = self.world.create_static_body(position=((x + width / 2) / TILE, (y + height / 2) / TILE))
            ground.create_shape(shape_of(TERRAIN, WALKER), b2.box(width / 2 / TILE, height / 2 / TILE))
        self.bodies = b2.Bodies()
        for x, y, vx in scene.starts:
            body = self.world.create_dynamic_body(
                position=((x + WIDTH / 2) / TILE, (y + HEIGHT / 2) / TILE),
                linear_velocity=(vx / TILE, 0),
                fixed_rotation=True,
            )
            self.give_shapes(body, b2.box(WIDTH / 2 / TILE, HEIGHT / 2 / TILE))
            self.bodies.append(body)
        self.speeds = numpy.array([vx for _, _, vx in scene.starts])

    def give_shapes(self, body: b2.Body, box: b2.Polygon) -> None:
        body.create_shape(shape_of(WALKER, TERRAIN), box)

    def tick(self) -> object:
        self.step()
        return self.bodies.get_positions().tolist()

    def step(self) -> None:
        self.world.step(DT, SUBSTEPS)
        velocities = self.bodies.get_linear_velocities() * TILE
        steer(velocities, self.speeds)
        self.bodies.set_linear_velocities(velocities / TILE)

    def corners(self):
        return (self.bodies.get_positions() * TILE - (WIDTH / 2, HEIGHT / 2)).tolist()


class Sensing(StepAndRead):
    """pyb2d3 gives only the number of sensor events, so it is spared the cost of handing them over."""

    def give_shapes(self, body: b2.Body, box: b2.Polygon) -> None:
        body.create_shape(shape_of(WALKER, TERRAIN | SENSOR, enable_sensor_events=True), box)
        body.create_shape(shape_of(SENSOR, WALKER, is_sensor=True, enable_sensor_events=True, density=0), box)

    def tick(self) -> None:
        self.step()
        self.meetings += self.world.get_sensor_events().begin_count / 2
