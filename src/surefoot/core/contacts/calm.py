"""Remember where a body can go without entering or leaving any trigger, so that its path need not be followed.

That rectangle is its *calm*. It is a cache, which ends with any change to the body or to the triggers near it.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.collision.gather import gather
from surefoot.core.geometry.pieces import TRIGGERS
from surefoot.core.state.box import Box, end_calm
from surefoot.core.state.space import Space
from surefoot.core.state.touch import Spot

MOVES_AHEAD: Final = 32  # it looks as far as this many more such moves would go
CELLS_AHEAD: Final = 4  # but no further than this
LARGEST: Final = 16  # cells, in width and height together; a larger body's calm would be too brief to pay for


def minds_triggers(space: Space, box: Box) -> bool:
    if box.senses != 0 and (space.grid.has_triggers or space.triggers.count != 0):
        return True
    return len(box.triggers) != 0  # it has still to be told that it has left those


def is_calm(space: Space, box: Box, dx: i64, dy: i64) -> bool:
    """True if this move is known to enter and leave nothing."""
    return not minds_triggers(space, box) or (
        calm_holds(box, box.x, box.y) and calm_holds(box, box.x + dx, box.y + dy)
    )


def was_calm(box: Box) -> bool:
    """The same, for the part of its path that has not been sensed."""
    x, y, number = box.x, box.y, box.path_count
    while calm_holds(box, x, y):
        if number <= box.path_sensed:
            return True
        number -= 1
        x -= box.path[number].dx
        y -= box.path[number].dy
    return False


def calm_holds(box: Box, x: i64, y: i64) -> bool:
    return box.calm_left <= x <= box.calm_right and box.calm_top <= y <= box.calm_bottom


def find_calm(space: Space, box: Box, x: i64, y: i64, dx: i64, dy: i64) -> None:
    """Look round a place at which the body's triggers are up to date, and chiefly the way that it is going."""
    end_calm(box)
    margin, most = space.tile >> 1, CELLS_AHEAD * space.tile
    if (
        max(abs(dx), abs(dy)) > space.tile
        or box.width + box.height > LARGEST * space.tile
        or not space.caching
    ):
        return
    dx, dy = min(max(dx * MOVES_AHEAD, -most), most), min(max(dy * MOVES_AHEAD, -most), most)
    left, right = x + min(dx, -margin), x + max(dx, margin)
    top, bottom = y + min(dy, -margin), y + max(dy, margin)
    spots = gather(space, box, TRIGGERS, box.senses, left, top, right + box.width, bottom + box.height)
    box.calm_left, box.calm_top, box.calm_right, box.calm_bottom = left, top, right, bottom
    for number in range(spots.count):
        if not _narrow(box, spots.items[number], x, y, abs(dx) + margin, abs(dy) + margin):
            end_calm(box)
            return


def _narrow(box: Box, spot: Spot, x: i64, y: i64, pace_x: i64, pace_y: i64) -> bool:
    """Keep inside this trigger if the body is in it at (x, y), and clear of it if not. False if that is too hard."""
    piece = spot.piece
    # Where its top left can be while it overlaps the piece's bounds.
    left, right = spot.x + piece.left - box.width + 1, spot.x + piece.right - 1
    top, bottom = spot.y + piece.top - box.height + 1, spot.y + piece.bottom - 1
    if left > box.calm_right or right < box.calm_left or top > box.calm_bottom or bottom < box.calm_top:
        return True
    gap_x, gap_y = max(left - x, x - right), max(top - y, y - bottom)
    if gap_x <= 0 and gap_y <= 0:
        box.calm_left, box.calm_right = max(box.calm_left, left), min(box.calm_right, right)
        box.calm_top, box.calm_bottom = max(box.calm_top, top), min(box.calm_bottom, bottom)
        return piece.is_rect
    # Keep clear on the axis along which the body would come to it later.
    if gap_y <= 0 or (gap_x > 0 and float(gap_x) * float(pace_y) > float(gap_y) * float(pace_x)):
        if left > x:
            box.calm_right = left - 1
        else:
            box.calm_left = right + 1
    elif top > y:
        box.calm_bottom = top - 1
    else:
        box.calm_top = bottom + 1
    return True
