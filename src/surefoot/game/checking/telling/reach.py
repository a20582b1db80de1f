"""Whether the player could soon meet a thing."""

from __future__ import annotations

import math
from typing import Final

from surefoot.api.body import Body
from surefoot.api.lengths import unwrapped
from surefoot.game.checking.telling.measures import Measures
from surefoot.game.checking.telling.things import Thing
from surefoot.game.checking.telling.trail import BRINK, HELD, Trail
from surefoot.movers._falling import falling_time

RUN_UP: Final = 0.25  # s before a jump, coyote time included


def is_within(body: Body, x: float, y: float, width: float, height: float, reach: float) -> bool:
    """Whether the gap between the body and that box is no more than `reach` px, each way."""
    centre_x, centre_y = body.center
    dx, dy = unwrapped(body, x + width / 2.0 - centre_x, y + height / 2.0 - centre_y)
    return abs(dx) <= reach + (width + body.width) / 2.0 and abs(dy) <= reach + (height + body.height) / 2.0


def could_jump_to(body: Body, trail: Trail, thing: Thing, measures: Measures) -> bool:
    """For an upright body: whether this flight, or the next jump, could. At rest it can wait for the thing."""
    gravity, max_fall = measures.gravity, max(body.max_fall, 1.0)
    if trail.doing > BRINK:
        rise, run_up = (trail.rise * trail.rise / (2.0 * gravity) if trail.rise > 0.0 else 0.0), 0.0
    else:
        rise, run_up = measures.highest, RUN_UP
    drop = thing.bottom - (body.y - rise)
    if drop < 0.0:
        return False
    seconds = run_up + math.sqrt(2.0 * rise / gravity) + falling_time(drop, gravity, max_fall)
    left, right = thing.left, thing.right
    if trail.doing > HELD or trail.across != 0.0:
        travel = thing.speed * seconds
        if body.y - rise > thing.y + thing.height + travel:
            return False
        left, right = max(left, thing.x - travel), min(right, thing.x + thing.width + travel)
    reach = max(measures.pace, abs(trail.across)) * seconds + measures.resolution
    return left - reach < body.x + body.width and body.x < right + reach
