"""Solids move first in a tick, so a body in the air may have been given some of its motion before its own turn.

Counting that makes a scene in a moving cage go as it would at rest.
"""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.collision.broad_phase import file_body
from surefoot.core.collision.gather import gather
from surefoot.core.collision.sweep import sweep, touches
from surefoot.core.geometry.pieces import BLOCKS, SHOWS, can_move
from surefoot.core.geometry.units import NOWHERE, heading, step_x, step_y, to_px, units_of
from surefoot.core.movement.ground import floor_under
from surefoot.core.movement.pushing import move_box
from surefoot.core.movement.speeds import ROUNDING, has_moved, part_within, ride_speed, speed_of
from surefoot.core.state.box import Box, tag_of
from surefoot.core.state.space import Space
from surefoot.core.stepping.reporting import report_pushes


def keep_pace(space: Space, box: Box, vx: float, vy: float) -> None:
    """Give the body a tick's motion at (vx, vy) now. That is the part of its velocity which it took from a floor.

    Solids of that speed have already moved, so its mover then finds their walls and ledges as if they stood still.
    """
    dt = 1.0 / space.tick_rate
    dx, dy = units_of(vx * dt), units_of(vy * dt)
    if box.root is not None or box.embedded or has_landed(space, box):
        return
    if _is_near_what_moves(space, box, abs(dx) + abs(dy) + space.tile):
        box.stirred = True
        kept = space.kept
        given_x, given_y = _given(box.pushed_x, dx), _given(box.pushed_y, dy)
        box.pushed_x -= given_x
        box.pushed_y -= given_y
        # Along `up` first, so that it passes a ledge at the height that it would at rest.
        if box.down & 1:
            box.ahead_y = _catch_up(space, box, 1, dy, given_y)
        box.ahead_x = _catch_up(space, box, 0, dx, given_x)
        if not box.down & 1:
            box.ahead_y = _catch_up(space, box, 1, dy, given_y)
        space.kept = kept
        file_body(space, box)
        if box.moves_others:
            report_pushes(space)


def has_landed(space: Space, box: Box) -> bool:
    """Whether it had a floor as the tick began. A floor that has moved without carrying it has only just arrived."""
    if is_riding(box):
        return True
    floor = floor_under(space, box)
    return floor is not None and not has_moved(floor.edge.piece.source)


def is_riding(box: Box) -> bool:
    return box.carrier is not None or box.carried_x != 0 or box.carried_y != 0


def count_ride(space: Space, box: Box, in_x: bool, in_y: bool, time: float) -> None:
    """For this much of the tick its velocity includes its floor's, which has carried it or will."""
    if is_riding(box):
        vx, vy = ride_speed(space, box)
        count_given(box, vx * time if in_x else 0.0, vy * time if in_y else 0.0)


def count_given(box: Box, dx: float, dy: float) -> None:
    """Its velocity includes that of something which has already taken it this far, in px."""
    if dx or dy:
        box.stirred = True
        box.ahead_x = units_of(dx) or box.ahead_x
        box.ahead_y = units_of(dy) or box.ahead_y


def _given(pushed: i64, wanted: i64) -> i64:
    return pushed if abs(pushed - wanted) <= ROUNDING else part_within(pushed, wanted)


def _catch_up(space: Space, box: Box, axis: i64, wanted: i64, given: i64) -> i64:
    """Returns how far on it then is. Rounding must not leave a gap between it and a wall that it was against."""
    left = wanted - given
    if not left or (given and abs(left) <= ROUNDING):
        return given
    direction = heading(axis, left)
    gap = sweep(space, box, direction, abs(left) + ROUNDING)
    distance = gap if space.touch_count > space.kept else abs(left)
    start = box.y if axis else box.x
    move_box(space, box, step_x(direction) * distance, step_y(direction) * distance, False, False, (0.0, 1.0))
    return given + (box.y if axis else box.x) - start


def _is_near_what_moves(space: Space, box: Box, reach: i64) -> bool:
    """An obstacle, or a ladder."""
    left, top, right, bottom = (
        box.x - reach,
        box.y - reach,
        box.x + box.width + reach,
        box.y + box.height + reach,
    )
    spots = gather(space, box, SHOWS, box.mask, left, top, right, bottom)
    for number in range(spots.count):
        piece = spots.items[number].piece
        if can_move(piece.source) and (piece.uses & BLOCKS or tag_of(piece.source) == "ladder"):
            vx, vy = speed_of(space, piece.source, float(box.x), float(box.y))
            if vx or vy:
                return True
    return False


def left_to_go(space: Space, box: Box, dx: float, dy: float) -> tuple[float, float]:
    """A tick's motion in px, less what the body has already been given."""
    return _left_on(space, box, 0, dx), _left_on(space, box, 1, dy)


def _left_on(space: Space, box: Box, axis: i64, amount: float) -> float:
    ahead, pushed = (box.ahead_y, box.pushed_y) if axis else (box.ahead_x, box.pushed_x)
    is_across = box.down != NOWHERE and box.down & 1 != axis
    if ahead:
        amount -= to_px(ahead)
        if is_across and box.hits and abs(amount) <= to_px(ROUNDING):
            amount = 0.0  # it keeps to the wall that it is against
    if not pushed:
        return amount
    if is_across and not ahead and not box.restitution and _was_standing(box):
        return amount  # a push along its floor comes on top of its own walk
    forward = amount if pushed > 0 else -amount
    if forward > to_px(abs(pushed)) or touches(space, box, heading(axis, -pushed)):
        return amount - to_px(pushed)
    return amount if forward < 0.0 else 0.0  # what pushed it has gone, and it must not go back


def _was_standing(box: Box) -> bool:
    for key in box.hits:
        if key & 3 == box.down:
            return True
    return False
