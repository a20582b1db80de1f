"""Lengths: the finest that a body can hold, defaults that scale with the level, and distances over a seam."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot.model.constants import BASE_TILE, Point

if TYPE_CHECKING:
    from surefoot.api.body import Body

GRAIN: Final = 1.0 / 65536.0  # px: every position and size is a whole number of these


def exact(length: float) -> float:
    """The nearest length that a body can hold, rounded as the world rounds it."""
    return float(int(length / GRAIN + (0.5 if length >= 0.0 else -0.5))) * GRAIN


def tile_scale(body: Body) -> float:
    """What a default for 16 px tiles is multiplied by."""
    return body.world.tile_size[1] / BASE_TILE


def unwrapped(body: Body, dx: float, dy: float, near_x: float = 0.0, near_y: float = 0.0) -> Point:
    """A difference of two positions. A wrapped world gives it many readings: take that nearest `near`."""
    if not body._space.wraps:
        return dx, dy
    world = body.world
    level = world.level
    if level is not None:
        sides, ends = world.edges
        if sides == "wrap":
            dx += level._grid_rect[2] * round((near_x - dx) / level._grid_rect[2])
        if ends == "wrap":
            dy += level._grid_rect[3] * round((near_y - dy) / level._grid_rect[3])
    return dx, dy


def moved_since(body: Body, x: float, y: float, dx: float, dy: float) -> Point:
    """How far the body has gone from (x, y), having been asked to go (dx, dy)."""
    return unwrapped(body, body.x - x, body.y - y, dx / 2.0, dy / 2.0)
