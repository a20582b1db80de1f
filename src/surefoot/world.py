"""The world: the core's, with the level's moving platforms set going."""

from __future__ import annotations

from typing import Any

from mypy_extensions import mypyc_attr

from surefoot.api.shuttle import Shuttle
from surefoot.api.world import BaseWorld
from surefoot.core.geometry.pieces import PLAIN
from surefoot.model.level import Level


@mypyc_attr(allow_interpreted_subclasses=True)
class World(BaseWorld):
    """Terrain and the bodies that move through it.

    level: its tiles, shapes and moving platforms. With none, the world starts empty.
    gravity: in px/s²; 900 by default, for 16 px tiles.
    tick_rate: ticks a second.
    edges: "open", "solid" or "wrap", or a pair: (sides, top and bottom).
    """

    def __init__(
        self,
        level: Level | Any = None,
        *,
        gravity: Any = None,
        tick_rate: Any = 60,
        edges: Any = "open",
    ) -> None:
        super().__init__(level, gravity, tick_rate, edges)
        for thing in () if level is None else level.objects:
            route, tile = thing._route, thing._tile or PLAIN
            if route is not None:
                (x, y), (_, _, width, height) = route.points[0], thing.rect
                body = self.add(x, y, width, height, mask=0, senses=0, tag=tile.tag or "platform", data=thing)
                body.layer, body.one_way = tile.layer, tile.one_way
                Shuttle(body, route.points, speed=route.speed, loop=route.loop, pause=route.pause)
