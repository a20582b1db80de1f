"""The bodies that a level brings: moving platforms, moving hazards and crates."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from surefoot.api.shuttle import Shuttle
from surefoot.core.geometry.pieces import PLAIN
from surefoot.model.constants import BASE_TILE
from surefoot.model.level import Level, LevelObject, Route
from surefoot.model.roles import STEP_HEIGHT

if TYPE_CHECKING:
    from surefoot.api.world import World

# By role. `api/` may not import `movers/`, so a mover there adds itself to this.
ROLE_MOVERS: Final[dict[str, Any]] = {}


def add_level_bodies(world: World, level: Level) -> None:
    """None of them senses anything, so a game's rules for coins and hazards see only its own bodies."""
    for thing in level.objects:
        if thing._route is not None:
            _add_traveller(world, thing, thing._route)
        elif thing.role == "crate":
            x, y, width, height = thing.rect
            body = world.add(x, y, width, height, senses=0, tag="crate", data=thing)
            body.step_height = STEP_HEIGHT * level.tile_size[1] / BASE_TILE
            ROLE_MOVERS["crate"](body)


def _add_traveller(world: World, thing: LevelObject, route: Route) -> None:
    tile = thing._tile or PLAIN
    (x, y), (_, _, width, height) = route.points[0], thing.rect
    body = world.add(x, y, width, height, mask=0, senses=0, tag=tile.tag or "platform", data=thing)
    body.layer, body.one_way = tile.layer, tile.one_way
    Shuttle(body, route.points, speed=route.speed, loop=route.loop, pause=route.pause, solid=tile.solid)
