"""Keep bodies in the broad phase, and know which are near each.

A body is filed with room to spare, so most moves change nothing here. That room depends on history, so no result
may: whatever is found through it must then be tested against where the body really is.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.geometry.pieces import can_move
from surefoot.core.geometry.spatial_hash import (
    Fixture,
    SpatialHash,
    file,
    file_in_place,
    search,
    search_unburied,
    unfile,
)
from surefoot.core.state.box import Box, box_of, close_lane
from surefoot.core.state.space import Space

MOVES_AHEAD: Final = 24  # a body is filed over as far as this many more moves like its last would take it
CELLS_AHEAD: Final = 2  # but no further than this
MOST_SPARE_CELLS: Final = 8  # in width and height together; bounds with more to spare are drawn in
LOOK_WORK: Final = 8  # looking round costs a body about as much as listing this many others
MOST_NEWCOMERS: Final = 8  # then a list of those near is made afresh, which drops those that have left


def note_place(space: Space, box: Box) -> None:
    """Record where the body is now, within the bounds that it is filed under."""
    filed = box.filed
    if not space.stepping:  # only a tick's motion is drawn gradually
        box.last_x += box.x - filed.x
        box.last_y += box.y - filed.y
    filed.x = box.left = box.x
    filed.y = box.top = box.y
    box.right = box.x + box.width
    box.bottom = box.y + box.height
    box.path_filed = 0


def file_body(space: Space, box: Box) -> None:
    """Tell the broad phase where the body is now."""
    dx, dy = box.x - box.filed.x, box.y - box.filed.y
    note_place(space, box)
    filed = box.filed
    spare = filed.right - filed.left - box.width + filed.bottom - filed.top - box.height
    if not (filed.shift and _is_covered(box) and spare <= MOST_SPARE_CELLS * space.tile and space.caching):
        _refile(space, box, box.left, box.top, box.right, box.bottom, dx, dy)
    if box.solid:
        box.obstacle.x = box.x
        box.obstacle.y = box.y
        file_in_place(space.obstacles, box.obstacle)
        close_lanes_near(space, box.x, box.y, box.x + box.width, box.y + box.height)


def unfile_body(space: Space, box: Box) -> None:
    """Take out a body that has gone. It lets go of others, or the dead could keep a long chain in memory."""
    unfile(space.bodies, box.filed)
    box.near.clear()
    if not box.suspended:
        box.met.clear()


def file_path(space: Space, box: Box) -> None:
    """File the body over its whole path, so that those it has passed can find it."""
    x, y = take_in_path(box)
    if not _is_covered(box):
        _refile(space, box, box.left, box.top, box.right, box.bottom, box.x - x, box.y - y)


def take_in_path(box: Box) -> tuple[i64, i64]:
    """Widen the body's bounds to its whole path, and return where that starts."""
    x, y = box.x, box.y
    number = box.path_filed = box.path_count
    while number:
        number -= 1
        segment = box.path[number]
        x -= segment.dx
        y -= segment.dy
        box.left, box.right = min(box.left, x), max(box.right, x + box.width)
        box.top, box.bottom = min(box.top, y), max(box.bottom, y + box.height)
    return x, y


def file_ahead(space: Space, box: Box, dx: i64, dy: i64) -> bool:
    """File the body over a move that it means to make along its lane. False if that closes the lane."""
    filed = box.filed
    x, y = box.x + dx, box.y + dy
    if filed.left < x and x + box.width < filed.right and filed.top < y and y + box.height < filed.bottom:
        return True
    right, bottom = max(x, box.x) + box.width, max(y, box.y) + box.height
    _refile(space, box, min(x, box.x), min(y, box.y), right, bottom, dx, dy)
    return box.lane_revision == space.revision


def _is_covered(box: Box) -> bool:
    filed = box.filed
    return (
        filed.left <= box.left
        and box.right <= filed.right
        and filed.top <= box.top
        and box.bottom <= filed.bottom
    )


def _refile(space: Space, box: Box, left: i64, top: i64, right: i64, bottom: i64, dx: i64, dy: i64) -> None:
    """File the body over an area, and on the way that it is going. What can move there closes its lane."""
    margin, most = space.tile >> 3, CELLS_AHEAD * space.tile
    if not space.caching:
        margin = most = 0
    dx, dy = min(max(dx * MOVES_AHEAD, -most), most), min(max(dy * MOVES_AHEAD, -most), most)
    left, right = left + min(dx, 0) - margin, right + max(dx, 0) + margin
    top, bottom = top + min(dy, 0) - margin, bottom + max(dy, 0) + margin
    file(space.bodies, box.filed, left, top, right, bottom)
    box.near_edition = -1
    if len(space.refiled) < space.sensing:
        space.refiled.append(box)
    else:
        forget_who_is_near(space)  # it is now less work for each body that senses to look for itself
    if (space.solids or space.has_moving_shapes) and box.lane_revision == space.revision:
        if _holds_what_moves(space.obstacles, box.filed) or (
            space.has_moving_shapes and _holds_what_moves(space.triggers, box.filed)
        ):
            close_lane(box)


def _holds_what_moves(index: SpatialHash, area: Fixture) -> bool:
    for number in range(search(index, area.left, area.top, area.right, area.bottom)):
        if can_move(index.found[number].piece.source):
            return True
    return False


def close_lanes_near(space: Space, left: i64, top: i64, right: i64, bottom: i64) -> None:
    """Something that moves is here. A body that is filed elsewhere will find it for itself, when it is next filed."""
    index = space.bodies
    for number in range(search_unburied(index, left, top, right, bottom)):
        other = box_of(index.found[number].piece.source)
        if other is not None:
            close_lane(other)


def forget_who_is_near(space: Space) -> None:
    space.near_edition += 1
    if space.refiled:
        space.refiled.clear()


def bodies_near(space: Space, box: Box) -> list[Box]:
    """All whose filed bounds touch this body's, in the order added. It may also hold some that have left or gone."""
    if space.refiled:
        _announce_refiled(space)
    if box.near_edition != space.near_edition:
        _look_round(space, box)
    return box.near


def _look_round(space: Space, box: Box) -> None:
    filed, index, near = box.filed, space.bodies, box.near
    count = search(index, filed.left, filed.top, filed.right, filed.bottom)
    near.clear()
    for number in range(count):
        other = box_of(index.found[number].piece.source)
        if other is not None and other is not box:
            near.append(other)
    if space.caching:
        box.near_edition = space.near_edition
    box.newcomers = 0


def _announce_refiled(space: Space) -> None:
    """Add each body that has been filed anew to the lists of those that it is now near."""
    # A body that senses needs its list anyway. A crowd that does not would list its members for nothing.
    allowance: i64 = space.sensing * LOOK_WORK
    while space.refiled and allowance >= 0:
        box = space.refiled.pop()
        if box.near_edition != space.near_edition and box.filed.shift:
            _look_round(space, box)
            for other in box.near:
                if other.near_edition == space.near_edition:
                    _add_near(other, box)
            if not box.senses:
                allowance -= len(box.near)
                box.near.clear()
                box.near_edition = -1
    if space.refiled:
        forget_who_is_near(space)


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
