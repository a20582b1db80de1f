"""Following a surface through its bends, turning `body.up` on the way."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from surefoot.api.lengths import GRAIN, moved_since
from surefoot.model.constants import DOWN, LEFT, RIGHT, UP, Direction, Point
from surefoot.movers._axes import across_of, rise_of, sign, up_of, vector

if TYPE_CHECKING:
    from surefoot.api.body import Body

SHARPEST_BEND: Final = 0.6  # its cosine: 53°
STRIDES_PER_TILE: Final = 4.0
MOST_STRIDES: Final = 256  # in one tick; past that they grow longer


def dot(normal: Point, x: float, y: float) -> float:
    return normal[0] * x + normal[1] * y


def tangent(normal: Point) -> Point:
    """Rightwards, on level ground."""
    return -normal[1], normal[0]


def along(normal: Point, x: float, y: float) -> Point:
    """The part of a vector that lies along a surface."""
    way = tangent(normal)
    size = dot(way, x, y)
    return way[0] * size + 0.0, way[1] * size + 0.0


def nearest_up(normal: Point, up: Direction) -> Direction:
    """The way up that suits a surface best. At exactly 45° it stays as it is."""
    x, y = normal
    if rise_of(up, x, y) >= abs(across_of(up, x, y)):
        return up
    if abs(x) > abs(y):
        return RIGHT if x > 0.0 else LEFT
    return DOWN if y > 0.0 else UP


def follow(body: Body, normal: Point, time: float, fast: bool) -> tuple[Point | None, float]:
    """Run at the body's velocity, turning it with the surface. A `fast` body flies off the end of a ramp.

    Returns the normal where it ends, or None and the time that is left.
    """
    speed = dot(tangent(normal), body.vx, body.vy)
    if speed == 0.0:
        return body.floor_normal or normal, 0.0
    to_go = abs(speed) * time
    stride = max(body.world.tile_size[1] / STRIDES_PER_TILE, to_go / MOST_STRIDES)
    for _ in range(2 * MOST_STRIDES):
        if to_go < GRAIN:
            break
        up = up_of(body)
        slant = across_of(up, body.vx, body.vy) / abs(speed)  # px across, for each px of surface
        dx, dy = vector(up, min(to_go, stride) * slant, 0.0)
        x, y = body.x, body.y
        walls = [contact.normal for contact in body.move(dx, dy) if contact.kind == "hit"]
        went_x, went_y = moved_since(body, x, y, dx, dy)
        to_go -= max(GRAIN, math.sqrt(went_x * went_x + went_y * went_y))
        if walls:
            bend = _bend_into(normal, walls)
            if bend is None or nearest_up(bend, up) == up:
                body.vx = body.vy = 0.0
                return body.floor_normal or normal, 0.0
        else:
            bend = body.floor_normal or _round_the_bend(body, normal, sign(slant), stride)
            if bend is None or (fast and _is_lip(body, bend, sign(slant))):
                return None, max(0.0, to_go) / abs(speed)
        normal = bend
        body.up = nearest_up(normal, up)
        body.vx, body.vy = 0.0 - normal[1] * speed, 0.0 + normal[0] * speed
    return normal, 0.0


def _bend_into(normal: Point, walls: list[Point]) -> Point | None:
    """The wall that the surface bends into, unless any is too sharp a bend."""
    sharpest, least = normal, 2.0
    for wall in walls:
        cosine = dot(normal, wall[0], wall[1])
        if cosine < least:
            sharpest, least = wall, cosine
    return sharpest if least >= SHARPEST_BEND else None


def _is_lip(body: Body, bend: Point, way: int) -> bool:
    """Whether the ramp that it was climbing has ended, leaving the box balanced on its tip."""
    flat = across_of(up_of(body), bend[0], bend[1]) == 0.0
    return flat and dot(bend, body.vx, body.vy) > 0.0 and body.ledge_ahead(way)


def _round_the_bend(body: Body, normal: Point, way: int, reach: float) -> Point | None:
    """Find ground that has curved away too steeply to be a floor, and step back onto it."""
    up = up_of(body)
    dx, dy = vector(up, 0.0, -reach * 4.0)
    hit = body.world.boxcast(body.rect, dx, dy, mask=body.mask, ignore=body)
    if hit is None or dot(normal, hit.normal[0], hit.normal[1]) < SHARPEST_BEND:
        return None
    bend = hit.normal
    if nearest_up(bend, up) == up or across_of(up, bend[0], bend[1]) * way <= 0.0:
        return None
    body.move(dx, dy, slide=False)
    return bend
