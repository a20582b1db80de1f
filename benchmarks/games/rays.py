"""Rays in every direction from open air, each to the first thing that it hits."""

import math

import pymunk
from workload import merged_rectangles

import surefoot as sf
from games import Entrant, Work
from games.area import SHOT_SPEED, Area

RAYS, LENGTH = 500, 150  # in a tick, and px


class Rays(Entrant):
    def __init__(self, area: Area) -> None:
        seconds = LENGTH / SHOT_SPEED
        self.rays = [((x, y), (x + vx * seconds, y + vy * seconds)) for x, y, vx, vy in area.shots[:RAYS]]

    def work(self) -> Work:
        ends = zip(self.rays, self.tick(), strict=True)
        lengths = [math.dist(start, hit.point) for (start, _), hit in ends if hit is not None]
        return {"hits": len(lengths), "px to them": sum(lengths)}


class InSurefoot(Rays):
    def __init__(self, area: Area) -> None:
        super().__init__(area)
        self.world = sf.World(sf.from_text(area.rows))

    def tick(self) -> list[sf.Hit | None]:
        world = self.world
        return [world.raycast(start, end) for start, end in self.rays]


class InPymunk(Rays):
    def __init__(self, area: Area) -> None:
        super().__init__(area)
        self.space = space = pymunk.Space()
        for x, y, width, height in merged_rectangles(tuple(area.rows)):
            space.add(pymunk.Poly.create_box_bb(space.static_body, pymunk.BB(x, y, x + width, y + height)))

    def tick(self) -> list[pymunk.SegmentQueryInfo | None]:
        space, everything = self.space, pymunk.ShapeFilter()
        return [space.segment_query_first(start, end, 0, everything) for start, end in self.rays]
