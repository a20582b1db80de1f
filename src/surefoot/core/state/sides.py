"""A box's outline and sides."""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.geometry.pieces import BLOCKS, FILLS, SHOWS, Piece, trace_rect
from surefoot.core.geometry.units import DOWN, NOWHERE, UP, step_x, step_y
from surefoot.core.state.box import Box


def reshape(box: Box) -> None:
    """Make its piece anew, after a change of size, layer or solidity."""
    uses: i64 = SHOWS
    if box.solid:
        uses |= BLOCKS | FILLS if box.face == NOWHERE else BLOCKS
    piece = Piece(box.source, uses, box.layer, box.face if box.solid else NOWHERE, True)
    if box.solid:
        trace_rect(piece, 0, 0, box.width, box.height)
    else:
        piece.is_rect, piece.right, piece.bottom = True, box.width, box.height
    set_piece(box, piece)


def set_piece(box: Box, piece: Piece) -> None:
    box.piece = box.filed.piece = piece
    if box.obstacle is not None:
        box.obstacle.piece = piece


def front(box: Box, direction: i64) -> i64:
    """How far along a direction its leading side is."""
    if direction & 1:
        return -box.y if direction & 2 else box.y + box.height
    return -box.x if direction & 2 else box.x + box.width


def up_side(box: Box) -> i64:
    """Its `up`; for a top-down body, the top of the screen."""
    return UP if box.down == NOWHERE else box.down ^ 2


def leading_axis(box: Box, dx: float, dy: float) -> i64:
    """The axis that a slanting motion is taken on first: along the floor, or for a top-down body, the longer."""
    if box.down != NOWHERE:
        return (box.down & 1) ^ 1
    return 0 if abs(dx) >= abs(dy) else 1


def twice_feet_offset(box: Box, width: i64, height: i64) -> tuple[i64, i64]:
    """From the top left to the feet; doubled, since half a side need not be whole."""
    down = DOWN if box.down == NOWHERE else box.down
    return width * (1 + step_x(down)), height * (1 + step_y(down))


def are_strangers(box: Box, other: Box) -> bool:
    """Whether the two never meet."""
    return other.whole == box.whole or box.ignore is other or other.ignore is box
