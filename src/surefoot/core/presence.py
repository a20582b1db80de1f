"""Keep bodies in the broad phase, and know which are near each.

A body is filed with room to spare, so most moves change nothing here. That room depends on history, so no result
may: whatever is found through it must then be tested against where the body really is.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.box import Box, close_lane, path_bounds
from surefoot.core.index import file, file_in_place, search, unfile
from surefoot.core.space import Space

MOST_SPARE_CELLS: Final = 20  # in width and height together; bounds with more to spare are drawn in
MOST_NEWCOMERS: Final = 8  # then a list of those near is made afresh, which drops those that have left


def note_place(space: Space, box: Box) -> None:
    """Record where the body is now, within the bounds that it is filed under."""
    presence = box.presence
    if not space.stepping:  # only a tick's motion is drawn gradually
        box.last_x += box.x - presence.x
        box.last_y += box.y - presence.y
    presence.x = box.x
    presence.y = box.y


def file_body(space: Space, box: Box) -> None:
    """Tell the broad phase where the body is now."""
    note_place(space, box)
    cover(space, box, box.x, box.y, box.x + box.width, box.y + box.height)
    if box.solid:
        box.obstacle.x = box.x
        box.obstacle.y = box.y
        file_in_place(space.obstacles, box.obstacle)
        _close_lanes_near(space, box)


def unfile_body(space: Space, box: Box) -> None:
    """Take out a body that has gone. It lets go of others, or the dead could keep a long chain in memory."""
    unfile(space.bodies, box.presence)
    box.near.clear()
    box.met.clear()


def file_path(space: Space, box: Box) -> None:
    """File the body over its whole path, so that those it has passed can find it."""
    left, top, right, bottom = path_bounds(box)
    cover(space, box, left, top, right, bottom)


def cover(space: Space, box: Box, left: i64, top: i64, right: i64, bottom: i64) -> None:
    """See that the body is filed over an area."""
    filed = box.presence
    spare_left, spare_top = left - filed.left, top - filed.top
    spare_right, spare_bottom = filed.right - right, filed.bottom - bottom
    if (
        spare_left | spare_top | spare_right | spare_bottom < 0
        or spare_left + spare_top + spare_right + spare_bottom > MOST_SPARE_CELLS * space.tile
        or not filed.shift
    ):
        _refile(space, box, left, top, right, bottom)


def _refile(space: Space, box: Box, left: i64, top: i64, right: i64, bottom: i64) -> None:
    margin = space.tile >> 1
    file(space.bodies, box.presence, left - margin, top - margin, right + margin, bottom + margin)
    close_lane(box)
    box.near_edition = -1
    if len(space.refiled) < space.sensing:
        space.refiled.append(box)
    else:
        forget_who_is_near(space)  # it is now less work for each body that senses to look for itself


def _close_lanes_near(space: Space, solid: Box) -> None:
    """A lane lies within the bounds that its body is filed under, so this finds all that the solid may be in."""
    index = space.bodies
    search(index, solid.x, solid.y, solid.x + solid.width, solid.y + solid.height)
    for number in range(index.found_count):
        other = index.found[number].piece.source.box
        if other is not None:
            close_lane(other)


def forget_who_is_near(space: Space) -> None:
    space.near_edition += 1
    if space.refiled:
        space.refiled.clear()


def bodies_near(space: Space, box: Box) -> list[Box]:
    """All whose filed bounds touch this body's, in the order added. It may also hold some that have left or gone."""
    while space.refiled:
        _announce(space, space.refiled.pop())
    if box.near_edition != space.near_edition:
        _look_round(space, box)
    return box.near


def _look_round(space: Space, box: Box) -> None:
    filed, index, near = box.presence, space.bodies, box.near
    search(index, filed.left, filed.top, filed.right, filed.bottom)
    near.clear()
    for number in range(index.found_count):
        other = index.found[number].piece.source.box
        if other is not None and other is not box:
            near.append(other)
    box.near_edition = space.near_edition
    box.newcomers = 0


def _announce(space: Space, box: Box) -> None:
    """Add a body that has been filed anew to the lists of those that it is now near."""
    if box.near_edition != space.near_edition and box.presence.shift:
        _look_round(space, box)
        for other in box.near:
            if other.near_edition == space.near_edition:
                _add_near(other, box)


def _add_near(box: Box, newcomer: Box) -> None:
    near = box.near
    low: i64 = 0
    high: i64 = len(near)
    while low < high:
        middle = (low + high) >> 1
        if near[middle].number < newcomer.number:
            low = middle + 1
        else:
            high = middle
    if low == len(near) or near[low] is not newcomer:
        near.insert(low, newcomer)
        box.newcomers += 1
        if box.newcomers > MOST_NEWCOMERS:
            box.near_edition = -1
