"""What a body on its way up does about corners above it and slopes ahead of it."""

from __future__ import annotations

from typing import Final

from surefoot.api.body import Body
from surefoot.api.lengths import GRAIN, unwrapped
from surefoot.core.collision.overlap import zone_of
from surefoot.core.geometry.units import to_px, units_of
from surefoot.core.stepping.forces import gravity_on
from surefoot.model.constants import Direction
from surefoot.movers._axes import across_of, rise_of, vector
from surefoot.movers._corners import slip_round_corner

FURTHEST_LOOK: Final = 16.0  # cells, for a hazard beyond a corner


def rise_freely(
    body: Body, up: Direction, speed: float, rise: float, correction: float, may_land: bool, dt: float
) -> float:
    """Ready the body for a tick at these speeds, and return the rise to take it with.

    correction: the most px that it may be shifted round a corner.
    may_land: false as it takes off, when the slope ahead is still its floor.
    """
    space, box = body._space, body._box
    gravity = gravity_on(space, box, zone_of(space, box)) * box.weight
    ahead_x, ahead_y = to_px(box.ahead_x), to_px(box.ahead_y)
    across = speed * dt - across_of(up, ahead_x, ahead_y)
    ascent = (rise - gravity * dt / 2.0) * dt - rise_of(up, ahead_x, ahead_y)
    if ascent <= 0.0:
        return rise
    dx, dy = vector(up, across, ascent)
    shove = _shove(body, up, dx, dy)
    if shove <= -GRAIN and correction > 0.0:
        onward = FURTHEST_LOOK * to_px(space.tile)
        if gravity > 0.0:
            onward = min(onward, rise * rise / (2.0 * gravity))
        slip_round_corner(body, up, across, ascent, correction, onward)
    elif shove > 2.0 * GRAIN and may_land and _is_outclimbed(body, up, across, ascent):
        if shove >= ascent:
            return rise_of(up, ahead_x, ahead_y) / dt
        _rise_first(body, up, ascent)
    return rise


def rise_driven(body: Body, up: Direction, dt: float) -> None:
    """Ready a body that goes at exactly its velocity, so that a slope ahead adds nothing to its rise."""
    box = body._box
    ahead_x, ahead_y = to_px(box.ahead_x), to_px(box.ahead_y)
    dx, dy = body.vx * dt - ahead_x, body.vy * dt - ahead_y
    ascent = rise_of(up, dx, dy)
    if ascent > 0.0 and across_of(up, dx, dy) != 0.0 and _shove(body, up, dx, dy) > 2.0 * GRAIN:
        _rise_first(body, up, ascent)


def _shove(body: Body, up: Direction, dx: float, dy: float) -> float:
    """The px by which this move would end higher than asked: a slope adds some, and a roof takes some away."""
    x, y = body.forecast(dx, dy)
    extra_x, extra_y = x - body.x - dx, y - body.y - dy
    if body._space.wraps:
        extra_x, extra_y = unwrapped(body, extra_x, extra_y)
    return rise_of(up, extra_x, extra_y)


def _is_outclimbed(body: Body, up: Direction, across: float, ascent: float) -> bool:
    """Whether a slope ahead climbs faster than the body does, so that the two are closing."""
    dx, dy = vector(up, across, 0.0)
    hit = body.world.boxcast(body.rect, dx, dy, mask=body.mask, ignore=body)
    if hit is None:
        return False
    lean, upward = across_of(up, hit.normal[0], hit.normal[1]), rise_of(up, hit.normal[0], hit.normal[1])
    return upward > 0.0 and lean * across + upward * ascent < 0.0


def _rise_first(body: Body, up: Direction, ascent: float) -> None:
    """A move goes across first, which would add the slope's climb to a flight that just clears it."""
    box = body._box
    dx, dy = vector(up, 0.0, ascent)
    body.move(dx, dy, snap=False)
    box.ahead_x += units_of(dx)
    box.ahead_y += units_of(dy)
    box.stirred = True
