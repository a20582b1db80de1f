"""The `enter` and `exit` contacts that triggers and bodies both give."""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.contacts.making import in_level, own_contact
from surefoot.core.geometry.pieces import Piece, Source
from surefoot.core.geometry.units import DOWN, LEFT, NOWHERE, RIGHT, UP
from surefoot.core.state.box import Box, ContactData, Overlap
from surefoot.core.state.sides import up_side
from surefoot.core.state.space import Event, Space


def known_overlap(overlaps: tuple[Overlap, ...], source: Source, column: i64, row: i64) -> Overlap | None:
    for overlap in overlaps:
        if overlap.source is source and overlap.column == column and overlap.row == row:
            return overlap
    return None


def overlap_contact(
    space: Space, kind: str, box: Box, x: float, y: float, piece: Piece, piece_x: float, piece_y: float
) -> ContactData:
    """A contact for a box and a piece at these places: amid what their bounds share, facing the nearest way out."""
    left, top = piece_x + float(piece.left), piece_y + float(piece.top)
    right, bottom = piece_x + float(piece.right), piece_y + float(piece.bottom)
    box_right, box_bottom = x + float(box.width), y + float(box.height)
    way_out: i64 = UP
    depth = box_bottom - top
    if bottom - y < depth:
        way_out, depth = DOWN, bottom - y
    if box_right - left < depth:
        way_out, depth = LEFT, box_right - left
    if right - x < depth:
        way_out = RIGHT
    contact = own_contact(space, kind, box, piece.source, 0, 0, way_out)
    middle_x, middle_y = (
        (max(x, left) + min(box_right, right)) * 0.5,
        (max(y, top) + min(box_bottom, bottom)) * 0.5,
    )
    contact._x, contact._y = in_level(space, middle_x, middle_y)
    return contact


def is_above(box: Box, x: i64, y: i64, piece: Piece) -> bool:
    """Whether the box's feet are at or above the piece's top, when it is at (x, y) in the piece's coordinates."""
    if box.down == DOWN:
        return y + box.height <= piece.top
    if box.down == UP:
        return y >= piece.bottom
    if box.down == RIGHT:
        return x + box.width <= piece.left
    return box.down == LEFT and x >= piece.right


def faces_up(box: Box, contact: ContactData) -> bool:
    """Whether the contact's normal is the body's `up`."""
    if box.down == NOWHERE:
        return False
    return (contact._normal_y if box.down & 1 else contact._normal_x) == (1.0 if box.down & 2 else -1.0)


def stale_exit(space: Space, box: Box, source: Source, column: i64, row: i64) -> ContactData:
    """An `exit` with no path to it: the body was teleported, or stopped sensing the target."""
    return own_contact(space, "exit", box, source, column, row, up_side(box))


def log_in_order(space: Space, events: list[Event]) -> None:
    """This empties the list."""
    if len(events) > 1:
        events.sort(key=_moment)
    for event in events:
        space.log.append(event[2])
    events.clear()


def _moment(event: Event) -> tuple[float, int]:
    return event[0], event[1]
