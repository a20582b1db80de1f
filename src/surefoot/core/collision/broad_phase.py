"""Keep bodies in the broad phase, and know which are near each.

A body is filed with room to spare, so most moves change nothing here. That room depends on history, so no result
may: whatever is found through it must then be tested against where the body really is.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.geometry.pieces import can_move
from surefoot.core.geometry.spatial_hash import (
    EVERY_LAYER,
    Fixture,
    SpatialHash,
    are_related,
    file,
    file_in_place,
    reaches,
    search,
    search_around,
    search_related,
    search_unburied,
    unfile,
)
from surefoot.core.state.box import NOBODY, Box, box_of, close_lane, end_calm
from surefoot.core.state.space import Space

EVERY_BODY: Final = (
    1 << 32
)  # a layer beyond users' own. A solid seeks it, since it may push what it does not sense.
CELLS_KNOWN: Final = 8  # the furthest that a body's lane or its calm reaches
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
    """Tell the broad phase what and where the body is now."""
    filed = box.filed
    space.jumps += 1
    note_tag(space, box)
    layer, seeks = box.layer | EVERY_BODY, box.senses | EVERY_BODY if box.solid else box.senses
    if box.is_relayered:
        layer = seeks = EVERY_LAYER
    if filed.layer != layer or filed.seeks != seeks:
        unfile(space.bodies, filed)
        filed.layer, filed.seeks = layer, seeks
    _file_place(space, box)
    if box.solid:
        _file_obstacle(space, box)


def note_tag(space: Space, box: Box) -> None:
    space.has_ladder_bodies = space.has_ladder_bodies or box.tag == "ladder"


def end_relayering(space: Space, box: Box) -> None:
    """Its meetings have been worked out, so only its present layers matter."""
    box.is_relayered = False
    if box.alive:
        file_body(space, box)


def file_restored(space: Space, box: Box) -> None:
    """As `file_body`. One that has gone back a little is likely to come the same way again, so is filed over both."""
    filed, last_x, last_y = box.filed, box.last_x, box.last_y
    dx, dy = filed.x - box.x, filed.y - box.y
    note_place(space, box)
    if filed.shift and not _is_covered(box) and abs(dx) + abs(dy) <= CELLS_AHEAD * space.tile:
        left, right = box.left + min(dx, 0), box.right + max(dx, 0)
        _refile(space, box, left, box.top + min(dy, 0), right, box.bottom + max(dy, 0), dx >> 3, dy >> 3)
    file_body(space, box)
    if box.is_wary:
        close_lane(box)  # what moves may touch it here
    box.last_x, box.last_y = last_x, last_y  # filing takes the change for a move


def file_moved(space: Space, box: Box) -> None:
    """As `file_body`, when nothing but its place can have changed."""
    _file_place(space, box)
    obstacle = box.obstacle
    if box.solid and (obstacle is None or obstacle.x != box.x or obstacle.y != box.y):
        _file_obstacle(space, box)


def _file_place(space: Space, box: Box) -> None:
    filed = box.filed
    dx, dy = box.x - filed.x, box.y - filed.y
    note_place(space, box)
    spare = filed.right - filed.left - box.width + filed.bottom - filed.top - box.height
    if not (filed.shift and _is_covered(box) and spare <= MOST_SPARE_CELLS * space.tile and space.caching):
        _refile(space, box, box.left, box.top, box.right, box.bottom, dx, dy)


def _file_obstacle(space: Space, box: Box) -> None:
    obstacle = box.obstacle
    if obstacle is None:
        obstacle = box.obstacle = Fixture(box.piece, 0, 0, box.number)
    obstacle.x, obstacle.y = box.x, box.y
    file_in_place(space.obstacles, obstacle)
    if lists_those_near(space, box):
        for other in bodies_near(space, box):
            _warn(space, other, box.left, box.top, box.right, box.bottom)
    else:
        close_lanes_near(space, box.left, box.top, box.right, box.bottom)


def unfile_obstacle(space: Space, box: Box) -> None:
    if box.obstacle is not None:
        unfile(space.obstacles, box.obstacle)


def lists_those_near(space: Space, box: Box) -> bool:
    """Whether `bodies_near` has every body, and is quicker than a search. In a heap of solids it is not."""
    return box.solid and space.stepping and box.alive and not box.embedded and not space.wraps


def unfile_body(space: Space, box: Box) -> None:
    """Take out a body that has gone. It lets go of others, or the dead could keep a long chain in memory."""
    unfile(space.bodies, box.filed)
    space.jumps += 1
    box.near = NOBODY
    box.saved = box.saved_fields = None
    if box.met and not box.suspended:
        box.met.clear()


def file_path(space: Space, box: Box) -> None:
    """File the body over its whole path, so that those it has passed can find it."""
    if box.path_filed == box.path_count:
        return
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


def take_in_move(box: Box, dx: i64, dy: i64) -> None:
    """As `take_in_path`, for one that is only this move."""
    box.path_filed = box.path_count
    if dx > 0:
        box.left -= dx
    else:
        box.right -= dx
    if dy > 0:
        box.top -= dy
    else:
        box.bottom -= dy


def file_ahead(space: Space, box: Box, dx: i64, dy: i64) -> None:
    """File the body over a move that it means to make."""
    filed = box.filed
    x, y = box.x + dx, box.y + dy
    if not (
        filed.left < x and x + box.width < filed.right and filed.top < y and y + box.height < filed.bottom
    ):
        right, bottom = max(x, box.x) + box.width, max(y, box.y) + box.height
        _refile(space, box, min(x, box.x), min(y, box.y), right, bottom, dx, dy)


def _is_covered(box: Box) -> bool:
    filed = box.filed
    return (
        filed.left <= box.left
        and box.right <= filed.right
        and filed.top <= box.top
        and box.bottom <= filed.bottom
    )


def _refile(space: Space, box: Box, left: i64, top: i64, right: i64, bottom: i64, dx: i64, dy: i64) -> None:
    """File the body over an area, and on the way that it is going."""
    margin, most = space.tile >> 3, CELLS_AHEAD * space.tile
    if not space.caching:
        margin = most = 0
    dx, dy = min(max(dx * MOVES_AHEAD, -most), most), min(max(dy * MOVES_AHEAD, -most), most)
    left, right = left + min(dx, 0) - margin, right + max(dx, 0) + margin
    top, bottom = top + min(dy, 0) - margin, bottom + max(dy, 0) + margin
    file(space.bodies, box.filed, left, top, right, bottom)
    box.near_edition = -1
    if len(space.refiled) < space.sensing + space.solids:
        space.refiled.append(box)
    else:
        forget_who_is_near(space)  # it is now less work for each body that senses to look for itself
    if box.in_lane:
        look_out(space, box)


def look_out(space: Space, box: Box) -> None:
    """Make a body with a lane wary, if need be. Later comers to its filed bounds do that themselves."""
    area = box.filed
    box.is_wary = (space.solids != 0 or space.has_moving_shapes) and holds_what_moves(
        space, area.left, area.top, area.right, area.bottom
    )


def holds_what_moves(space: Space, left: i64, top: i64, right: i64, bottom: i64) -> bool:
    """Whether a solid body, or a shape that has been moved, touches an area."""
    return _any_moves(space.obstacles, left, top, right, bottom) or (
        space.has_moving_shapes and _any_moves(space.triggers, left, top, right, bottom)
    )


def _any_moves(index: SpatialHash, left: i64, top: i64, right: i64, bottom: i64) -> bool:
    for number in range(search_around(index, left, top, right, bottom)):
        fixture = index.around[number]
        if reaches(index, fixture, left, top, right, bottom) and can_move(fixture.piece.source):
            return True
    return False


def close_lanes_near(space: Space, left: i64, top: i64, right: i64, bottom: i64) -> None:
    """Something that moves is here. A body that is filed elsewhere will find it for itself, when it is next filed."""
    index = space.bodies
    for number in range(search_unburied(index, left, top, right, bottom)):
        other = box_of(index.found[number].piece.source)
        if other is not None:
            _warn(space, other, left, top, right, bottom)


def _warn(space: Space, box: Box, left: i64, top: i64, right: i64, bottom: i64) -> None:
    if box.in_lane:
        box.is_wary = True
        is_apart = box.x > right + 1 or box.x + box.width < left - 1
        if space.wraps or not (is_apart or box.y > bottom + 1 or box.y + box.height < top - 1):
            close_lane(box)


def forget_terrain_near(
    space: Space, left: i64, top: i64, right: i64, bottom: i64, only_triggers: bool
) -> None:
    """The terrain has changed here, so no body that could have looked this far may trust what it saw."""
    index = space.bodies
    reach = (
        CELLS_KNOWN * space.tile + max(space.grid.x.cell, space.grid.y.cell) + 2
    )  # a ladder's top is a cell off
    for number in range(search(index, left - reach, top - reach, right + reach, bottom + reach)):
        box = box_of(index.found[number].piece.source)
        if box is not None:
            end_calm(box)
            if not only_triggers:
                close_lane(box)


def forget_who_is_near(space: Space) -> None:
    space.near_edition += 1
    if space.refiled:
        space.refiled.clear()


def bodies_near(space: Space, box: Box) -> list[Box]:
    """All whose filed bounds touch this body's and where one seeks the other, in the order added.

    It may also hold some that have left, changed or gone.
    """
    if space.refiled:
        _announce_refiled(space)
    if box.near_edition != space.near_edition:
        _look_round(space, box)
    return box.near


def _look_round(space: Space, box: Box) -> None:
    filed, index = box.filed, space.bodies
    near = box.near = box.near or []
    count = search_related(index, filed)
    kept: i64 = 0
    for number in range(count):
        other = box_of(index.found[number].piece.source)
        if other is not None and other is not box and are_related(filed, other.filed):
            if kept < len(near):
                near[kept] = other
            else:
                near.append(other)
            kept += 1
    while len(near) > kept:
        near.pop()
    if space.caching:
        box.near_edition = space.near_edition
    box.newcomers = 0


def _announce_refiled(space: Space) -> None:
    """Add each body that has been filed anew to the lists of those that it is now near."""
    # A body that senses needs its list anyway. A crowd that does not would list its members for nothing.
    allowance: i64 = (space.sensing + space.solids) * LOOK_WORK
    while space.refiled and allowance >= 0:
        box = space.refiled.pop()
        if box.near_edition != space.near_edition and box.filed.shift:
            _look_round(space, box)
            for other in box.near:
                if other.near_edition == space.near_edition:
                    _add_near(other, box)
            if not box.filed.seeks:
                allowance -= len(box.near)
                box.near = NOBODY
                box.near_edition = -1
    if space.refiled:
        forget_who_is_near(space)


def _add_near(box: Box, newcomer: Box) -> None:
    near = box.near = box.near or []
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
