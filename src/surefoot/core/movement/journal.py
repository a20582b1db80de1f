"""Each body that a move shifts is noted first, so that a trial can be undone."""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.collision.broad_phase import file_moved
from surefoot.core.state.box import Box
from surefoot.core.state.space import Moved, Space


def shift_whole(space: Space, box: Box, dx: i64, dy: i64) -> None:
    space.journal.append(Moved(box))
    box.x += dx
    box.y += dy
    file_moved(space, box)
    if box.parts:
        shift_parts(space, box, dx, dy)


def shift_parts(space: Space, box: Box, dx: i64, dy: i64) -> None:
    for part in box.parts:
        space.journal.append(Moved(part))
        part.x += dx
        part.y += dy
        if part.alive:
            file_moved(space, part)


def first_entries(space: Space, mark: int) -> dict[Box, Moved]:
    """Each body that has been noted since the journal had this length, as it was then."""
    firsts: dict[Box, Moved] = {}
    for number in range(mark, len(space.journal)):
        entry = space.journal[number]
        if entry.box not in firsts:
            firsts[entry.box] = entry
    return firsts


def undo(space: Space, mark: int) -> None:
    """Put back all that was moved since the journal had this length."""
    while len(space.journal) > mark:
        moved = space.journal.pop()
        box = moved.box
        box.x, box.y, box.path_count = moved.x, moved.y, moved.path_count
        box.owed_x, box.owed_y = moved.owed_x, moved.owed_y
        box.carrier, box.dropping, box.grip = moved.carrier, moved.dropping, moved.grip
        if box.alive:
            file_moved(space, box)
    if space.jammed:
        space.jammed.clear()


def close_journal(space: Space) -> None:
    space.journal.clear()
    if space.pressed or space.squished:
        space.pressed.clear()
        space.squished.clear()
