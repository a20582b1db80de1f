"""Corner correction: a jump or a dash that would just clip a corner slips round it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from surefoot.api.lengths import GRAIN, exact, unwrapped
from surefoot.movers._axes import across_of, vector

if TYPE_CHECKING:
    from surefoot.api.body import Body
    from surefoot.model.constants import Direction, Rect


def slip_round_corner(
    body: Body, up: Direction, across: float, rise: float, most: float, onward: float
) -> None:
    """Before a move of (across, rise) px, shift the body by up to `most` px if that clears a corner.

    `up` is the way that it is chiefly going. It is never shifted against its motion, nor into line with a
    hazard that is within `onward` px.
    """
    dx, dy = vector(up, across, 0.0)
    x, y = body.forecast(dx, dy)
    dx, dy = vector(up, 0.0, rise)
    hit = body.world.boxcast((x, y, body.width, body.height), dx, dy, mask=body.mask, ignore=body)
    if hit is None or across_of(up, hit.normal[0], hit.normal[1]) != 0.0:
        return  # a sloped ceiling deflects the body unaided
    most = exact(min(most, across_of(up, body.width, body.height) / 2.0 - GRAIN))
    for side in (-1.0, 1.0):
        if side * across < 0.0 or most <= 0.0:
            continue
        shift = side * _overhang(body, up, x, y, rise, side, most)
        if shift != 0.0 and _is_clear(body, up, across + shift, rise, max(rise, onward)):
            dx, dy = vector(up, shift, 0.0)
            body.move(dx, dy, snap=False)
            return


def _overhang(body: Body, up: Direction, x: float, y: float, rise: float, side: float, most: float) -> float:
    """How far to `side` the box at (x, y) must go to rise freely, or 0 if that is more than `most`.

    A box that is narrower by `most` rises past the corner, and then feels its way back to it.
    """
    world = body.world
    trim_x, trim_y = vector(up, most, 0.0)
    if side > 0.0:
        x, y = x + trim_x, y + trim_y
    width, height = body.width - trim_x, body.height - trim_y
    dx, dy = vector(up, 0.0, rise)
    if world.boxcast((x, y, width, height), dx, dy, mask=body.mask, ignore=body) is not None:
        return 0.0
    swept = _swept((x, y, width, height), dx, dy)
    corner = world.boxcast(swept, -side * trim_x, -side * trim_y, mask=body.mask, ignore=body)
    return 0.0 if corner is None else most - corner.distance


def _is_clear(body: Body, up: Direction, across: float, rise: float, onward: float) -> bool:
    dx, dy = vector(up, across, 0.0)
    x, y = body.forecast(dx, dy)
    short_x, short_y = unwrapped(body, body.x + dx - x, body.y + dy - y)
    if abs(across_of(up, short_x, short_y)) >= GRAIN:
        return False
    dx, dy = vector(up, 0.0, rise)
    rect = x, y, body.width, body.height
    if body.world.boxcast(rect, dx, dy, mask=body.mask, ignore=body) is not None:
        return False
    return not _leads_to_hazard(body, up, rect, onward)


def _leads_to_hazard(body: Body, up: Direction, rect: Rect, onward: float) -> bool:
    world = body.world
    dx, dy = vector(up, 0.0, onward)
    roof = world.boxcast(rect, dx, dy, mask=body.mask, ignore=body)
    if roof is not None:
        if roof.target is not None and roof.target.tag == "hazard":
            return True
        dx, dy = vector(up, 0.0, roof.distance)
    x, y, width, height = _swept(rect, dx, dy)
    return any(it.tag == "hazard" for it in world.query(x, y, width, height, mask=body.senses, ignore=body))


def _swept(rect: Rect, dx: float, dy: float) -> Rect:
    return rect[0] + min(dx, 0.0), rect[1] + min(dy, 0.0), rect[2] + abs(dx), rect[3] + abs(dy)
