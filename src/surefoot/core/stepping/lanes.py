"""Remember how far a body is sure to meet nothing new, so that its next moves need no sweeps.

A lane is open air, or one straight stretch of floor of one material. It is found with the ordinary primitives, and
holds only where they would give the very same result. It is a cache: snapshots leave it out, and it is closed by
any other move, a change to the body or the terrain, or a solid body coming near.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.collision.broad_phase import file_ahead, note_place
from surefoot.core.geometry.units import NOWHERE, to_px, to_units
from surefoot.core.movement.slopes import stride
from surefoot.core.state.box import Box
from surefoot.core.state.path import trace
from surefoot.core.state.space import Space
from surefoot.core.stepping.lane_finding import find_air_lane, find_floor_lane, is_quiet

OFF_LANE: Final = -1  # in place of a move's stops: it would leave the lane
LONGEST_MOVE: Final = 16  # cells; a longer one may be too many laps of a wrapped world

# A body looks for a lane only while it is in credit, so one that is too restless to use them seldom pays for one.
PRICE: Final = 16  # of looking
REWARD: Final = 4  # for a move along a lane; any other move earns 1
MOST_CREDIT: Final = 64


def is_in_lane(space: Space, box: Box) -> bool:
    return box.lane_revision == space.revision


def is_on_lane_floor(space: Space, box: Box) -> bool:
    return is_in_lane(space, box) and box.lane_direction != NOWHERE


def has_floor_ahead(space: Space, box: Box, direction: i64) -> bool:
    """True if the lane shows that level floor goes on past the leading foot; False if it does not say."""
    return (
        is_in_lane(space, box)
        and direction == box.lane_direction
        and box.lane_slope is None
        and abs(box.lane_x + box.lane_y) >= box.lane_brink
    )


def follow_lane(space: Space, box: Box, dx_px: float, dy_px: float) -> i64:
    """Take a sliding move along the body's lane, and return its stops; or do nothing, and return OFF_LANE."""
    if not is_in_lane(space, box) or not abs(dx_px) + abs(dy_px) < to_px(LONGEST_MOVE * space.tile):
        return OFF_LANE
    dx, dy = to_units(dx_px), to_units(dy_px)
    if 2 * abs(dx) > space.tile and 2 * abs(dy) > space.tile:
        return OFF_LANE  # it would be cut into legs
    down = box.down
    stops: i64 = 0
    if _is_backwards(box.lane_direction, dx_px, dy_px):
        return OFF_LANE  # even if it rounds to nothing, it hits a wall that is flush behind
    if box.lane_direction != NOWHERE and (dy_px if down & 1 else dx_px):
        press = dy if down & 1 else dx
        if (-press if down & 2 else press) <= 0:
            return OFF_LANE
        stops = 1 << down
        if down & 1:
            dy = 0
        else:
            dx = 0
    slope = box.lane_slope
    if slope is not None and dx + dy:
        if not _is_within(dx + dy, box.lane_x if down & 1 else box.lane_y):
            return OFF_LANE
        dx, dy = stride(box, slope, box.lane_direction, abs(dx + dy))
    return stops if _advance(space, box, dx, dy) else OFF_LANE


def _is_backwards(direction: i64, dx_px: float, dy_px: float) -> bool:
    amount = dy_px if direction & 1 else dx_px
    return direction != NOWHERE and (amount > 0.0 if direction & 2 else amount < 0.0)


def note_if_steady(box: Box, old_vx: float, old_vy: float, dx: i64, dy: i64) -> None:
    """After a tick along the lane: if it left the speed as it was, the next at that speed will be just like it."""
    slope = box.lane_slope
    is_exact = slope is None or dx * (slope.edge.y1 - slope.edge.y0) == dy * (slope.edge.x1 - slope.edge.x0)
    box.is_steady = box.vx == old_vx and box.vy == old_vy and is_exact and box.lane_is_quiet
    box.steady_vx, box.steady_vy, box.steady_dx, box.steady_dy = old_vx, old_vy, dx, dy


def repeat_tick(space: Space, box: Box) -> bool:
    """Take the same tick as last time, if the body is steady and its lane has room."""
    if not (box.is_steady and box.vx == box.steady_vx and box.vy == box.steady_vy and is_in_lane(space, box)):
        return False
    if not _advance(space, box, box.steady_dx, box.steady_dy):
        return False
    box.speed_noted = True  # as it was last time
    return True


def _advance(space: Space, box: Box, dx: i64, dy: i64) -> bool:
    if not (_is_within(dx, box.lane_x) and _is_within(dy, box.lane_y) and file_ahead(space, box, dx, dy)):
        return False
    box.lane_x -= dx
    box.lane_y -= dy
    box.lane_credit += REWARD
    box.calls += 1
    box.x += dx
    box.y += dy
    note_place(space, box)
    if space.sensing:
        _trace(box, dx, dy)
    return True


def _is_within(amount: i64, room: i64) -> bool:
    return room <= amount <= 0 if amount < 0 else amount <= room or not amount


def _trace(box: Box, dx: i64, dy: i64) -> None:
    """Leave the path that `travel` would."""
    if dx and dy and box.lane_direction == NOWHERE and box.down != NOWHERE:
        across = dx * (box.down & 1)
        along = dy * (box.down & 1)
        trace(box, across, dy - along)
        trace(box, dx - across, along)
    elif dx or dy:
        trace(box, dx, dy)
    if box.lane_is_quiet:
        box.path_sensed = box.path_count


def open_lane(space: Space, box: Box, dx_px: float, dy_px: float, stops: i64) -> None:
    """Look ahead of a body that has just made this move by sweeping, and has had its hits reported."""
    box.lane_credit += 1
    if box.lane_credit < 0 or box.moves_others or box.dropping or not space.caching:
        return
    in_air = not box.hits and not stops
    if not in_air and (len(box.hits) != 1 or box.down == NOWHERE or stops & ~(1 << box.down)):
        return
    box.lane_credit = min(box.lane_credit, MOST_CREDIT) - PRICE
    if not (find_air_lane(space, box, dx_px, dy_px) if in_air else find_floor_lane(space, box, dx_px, dy_px)):
        return
    box.lane_is_quiet = is_quiet(space, box)
    box.lane_revision = space.revision
