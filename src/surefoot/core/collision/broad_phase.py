"""Keep bodies filed in the broad phase.

A body is filed with room to spare, so most moves change nothing here. That room depends on history, so no result
may: whatever is found through it must then be tested against where the body really is.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.collision.invalidation import close_lanes_near, look_out, warn
from surefoot.core.collision.neighbours import bodies_near, forget_who_is_near, lists_those_near
from surefoot.core.geometry.spatial_hash import EVERY_LAYER, Fixture, file, file_in_place, unfile
from surefoot.core.state.box import NOBODY, Box, close_lane
from surefoot.core.state.space import Space

# A layer beyond users' own. A solid seeks it, since it may push what it does not sense.
EVERY_BODY: Final = 1 << 32
MOVES_AHEAD: Final = 24  # a body is filed over as far as this many more moves like its last would take it
CELLS_AHEAD: Final = 2  # but no further than this
MOST_SPARE_CELLS: Final = 8  # in width and height together; bounds with more to spare are drawn in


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
            warn(space, other, box.left, box.top, box.right, box.bottom)
    else:
        close_lanes_near(space, box.left, box.top, box.right, box.bottom)


def unfile_obstacle(space: Space, box: Box) -> None:
    if box.obstacle is not None:
        unfile(space.obstacles, box.obstacle)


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
