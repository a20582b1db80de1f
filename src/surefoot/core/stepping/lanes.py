"""Remember how far a body is sure to meet nothing new, so that its next moves need no sweeps.

A lane is open air, or one straight stretch of floor of one material. It is found with the ordinary primitives, and
holds only where they would give the very same result. It is a cache: snapshots leave it out, and it is closed by
any other move, a change to the body or to the terrain near it, or the touch of something that moves.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.collision.broad_phase import file_ahead, note_place, take_in_move
from surefoot.core.collision.invalidation import holds_what_moves, look_out
from surefoot.core.contacts.calm import is_calm
from surefoot.core.geometry.units import NOWHERE, to_px, to_units
from surefoot.core.movement.slopes import slope_step
from surefoot.core.state.box import Box
from surefoot.core.state.path import trace
from surefoot.core.state.sides import front
from surefoot.core.state.space import Space
from surefoot.core.stepping.lane_finding import find_air_lane, find_floor_lane, is_quiet

OFF_LANE: Final = -1  # in place of a move's stops: it would leave the lane
LONGEST_MOVE: Final = 16  # cells; a longer one may be too many laps of a wrapped world

# A body looks for a lane only while it is in credit, so one that is too restless to use them seldom pays for one.
PRICE: Final = 16  # of looking
REWARD: Final = 4  # for a move along a lane; any other move earns 1
MOST_CREDIT: Final = 64


def is_on_lane_floor(box: Box) -> bool:
    """If so, that is `lane_floor`: it stands still, and is no conveyor or spring."""
    return box.in_lane and box.lane_direction != NOWHERE


def is_in_open_air(box: Box) -> bool:
    """True if the lane shows that it touches nothing; False if it does not say."""
    return box.in_lane and box.lane_direction == NOWHERE


def has_floor_ahead(box: Box, direction: i64) -> bool:
    """True if the lane shows that level floor goes on past the leading foot; False if it does not say."""
    return (
        box.in_lane
        and direction == box.lane_direction
        and box.lane_slope is None
        and front(box, direction) < box.lane_brink
    )


def lane_holds(box: Box, x: i64, y: i64) -> bool:
    return box.lane_left <= x <= box.lane_right and box.lane_top <= y <= box.lane_bottom


def follow_lane(space: Space, box: Box, dx_px: float, dy_px: float, sliding: bool, snap: bool) -> i64:
    """Take a move along the body's lane, and return its stops; or do nothing, and return OFF_LANE."""
    if not _may_use_lane(space, box, dx_px, dy_px):
        return OFF_LANE
    dx, dy = to_units(dx_px), to_units(dy_px)
    if sliding and 2 * abs(dx) > space.tile and 2 * abs(dy) > space.tile:
        return OFF_LANE  # it would be cut into legs
    direction, down = box.lane_direction, box.down
    stops: i64 = 0
    if direction != NOWHERE:
        # Backwards, even a move that rounds to nothing hits a wall that is flush behind.
        if not (sliding and snap) or _is_backwards(direction, dx_px, dy_px):
            return OFF_LANE
        if dy_px if down & 1 else dx_px:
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
            if not lane_holds(box, box.x + dx, box.y + dy):
                return OFF_LANE
            dx, dy = slope_step(box, slope, direction, abs(dx + dy))
    if not _is_open(space, box, dx, dy):
        return OFF_LANE
    _advance(space, box, dx, dy, sliding, box.lane_is_quiet and is_calm(space, box, dx, dy))
    return stops


def flies_freely(space: Space, box: Box, dx_px: float, dy_px: float) -> bool:
    """True if the lane shows that a move would meet nothing; False if it does not say."""
    return (
        box.lane_direction == NOWHERE
        and _may_use_lane(space, box, dx_px, dy_px)
        and _is_open(space, box, to_units(dx_px), to_units(dy_px))
    )


def _may_use_lane(space: Space, box: Box, dx_px: float, dy_px: float) -> bool:
    return box.in_lane and abs(dx_px) + abs(dy_px) < to_px(LONGEST_MOVE * space.tile)


def _is_backwards(direction: i64, dx_px: float, dy_px: float) -> bool:
    amount = dy_px if direction & 1 else dx_px
    return amount > 0.0 if direction & 2 else amount < 0.0


def note_if_steady(box: Box, old_vx: float, old_vy: float, dx: i64, dy: i64) -> None:
    """After a tick along the lane: if it left the speed as it was, the next at that speed will be just like it."""
    box.is_steady = box.vx == old_vx and box.vy == old_vy and box.lane_is_quiet and box.calls == 1
    if box.is_steady:
        slope = box.lane_slope
        if slope is not None and dx * (slope.edge.y1 - slope.edge.y0) != dy * (slope.edge.x1 - slope.edge.x0):
            box.is_steady = False  # it was rounded
        box.steady_vx, box.steady_vy, box.steady_dx, box.steady_dy = old_vx, old_vy, dx, dy


def repeat_tick(space: Space, box: Box) -> bool:
    """Take the same tick as last time, if the body is steady and its lane has room."""
    if not (box.is_steady and box.vx == box.steady_vx and box.vy == box.steady_vy):
        return False
    dx, dy = box.steady_dx, box.steady_dy
    if not (is_calm(space, box, dx, dy) and _is_open(space, box, dx, dy)):
        return False
    _advance(space, box, dx, dy, True, True)
    box.speed_noted = True  # as it was last time
    return True


def has_arrived(space: Space, box: Box) -> bool:
    """Whether it has moved in this tick, and its lane shows that nothing is left to report of where it is."""
    return box.in_lane and box.lane_is_quiet and box.calls != 0 and is_calm(space, box, 0, 0)


def _is_open(space: Space, box: Box, dx: i64, dy: i64) -> bool:
    if not lane_holds(box, box.x + dx, box.y + dy):
        return False
    file_ahead(space, box, dx, dy)
    if not box.is_wary:
        return True
    left, top = box.x + min(dx, 0), box.y + min(dy, 0)
    right, bottom = left + box.width + abs(dx), top + box.height + abs(dy)
    return not holds_what_moves(space, left - 2, top - 2, right + 2, bottom + 2)


def _advance(space: Space, box: Box, dx: i64, dy: i64, sliding: bool, is_uneventful: bool) -> None:
    """Leave the path that `travel` would."""
    box.lane_credit += REWARD
    box.calls += 1
    box.x += dx
    box.y += dy
    box.was_uneventful = is_uneventful
    note_place(space, box)
    if not (space.sensing and (dx or dy)):
        return
    is_first = not box.path_count
    if dx and dy and sliding and box.lane_direction == NOWHERE and box.down != NOWHERE:
        # A flight goes across `up` first, and then along it.
        across = dx * (box.down & 1)
        along = dy * (box.down & 1)
        trace(box, across, dy - along)
        trace(box, dx - across, along)
    else:
        trace(box, dx, dy)
    if is_uneventful:
        box.path_sensed = box.path_count
    if is_first:  # it is filed over this much already
        take_in_move(box, dx, dy)


def open_lane(space: Space, box: Box, dx_px: float, dy_px: float, stops: i64, follows_floor: bool) -> None:
    """Look ahead of a body that has just made this move by sweeping, and has had its hits reported."""
    box.lane_credit += 1
    if box.lane_credit < 0 or box.moves_others or box.dropping or not space.caching:
        return
    in_air = not box.hits and not stops
    if not (in_air or (follows_floor and _may_hold_only_floor(box, stops))):
        return
    box.lane_credit = min(box.lane_credit, MOST_CREDIT) - PRICE
    if find_air_lane(space, box, dx_px, dy_px) if in_air else find_floor_lane(space, box, dx_px, dy_px):
        box.lane_is_quiet = is_quiet(space, box)
        look_out(space, box)
        box.in_lane = True


def _may_hold_only_floor(box: Box, stops: i64) -> bool:
    """It touches one thing, and was stopped in no direction but down."""
    return len(box.hits) == 1 and box.down != NOWHERE and not stops & ~(1 << box.down)
