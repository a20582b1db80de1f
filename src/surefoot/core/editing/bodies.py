"""Bodies coming, going and changing what they are."""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.collision.broad_phase import file_body, file_path, note_place, unfile_body, unfile_obstacle
from surefoot.core.collision.gather import bodies_in, boxes_of
from surefoot.core.collision.ghosts import leave_ghost
from surefoot.core.collision.overlap import fits, overlapping
from surefoot.core.contacts.enter_exit import known_overlap
from surefoot.core.contacts.hits import forget_old_hits
from surefoot.core.editing.attaching import family_of, regroup, set_parent, take_apart
from surefoot.core.geometry.pieces import FILLS, SHOWS, Source
from surefoot.core.geometry.targets import Cell
from surefoot.core.geometry.units import NOWHERE, share, to_units
from surefoot.core.movement.eject import free_embedded, settle
from surefoot.core.movement.riders import drop_riders
from surefoot.core.movement.speeds import forget_motion
from surefoot.core.state.box import Box, box_of, close_lane, end_calm, exists, root_of
from surefoot.core.state.path import clear_path
from surefoot.core.state.sides import reshape, twice_feet_offset
from surefoot.core.state.space import Space, sweep_out_dead
from surefoot.model.constants import ALL


def count_in(space: Space, box: Box) -> None:
    """Count a body in. It is not yet filed."""
    box.alive = True
    space.solids += 1 if box.solid else 0
    space.sensing += 1 if box.senses else 0


def count_out(space: Space, box: Box) -> None:
    """Count a body out, and take it from the broad phase."""
    box.alive = False
    space.solids -= 1 if box.solid else 0
    space.sensing -= 1 if box.senses else 0
    unfile_obstacle(space, box)
    if not (space.stepping and box.path_count):  # what it passed in this tick has yet to be worked out
        unfile_body(space, box)


def add(space: Space, box: Box) -> None:
    if space.dead * 2 > len(space.boxes) and not space.stepping:
        sweep_out_dead(space)
    space.boxes.append(box)
    reshape(box)
    note_place(space, box)
    count_in(space, box)
    if settle(space, box):
        free_embedded(space)
    box.offset_x = box.offset_y = 0
    draw_in_place(box)


def remove(space: Space, box: Box) -> None:
    if not exists(box):
        return
    take_out(space, box)
    if box.suspended:
        box.suspended = False
        del space.suspended[box]
    ignored = box.ignore
    if ignored is not None and is_in_dead_chain(ignored):
        ignored.ignore = None
    box.grip = None
    if box.parts or box.root is not None:
        for freed in take_apart(box):
            if freed.alive:
                settle(space, freed)
    if box.solid:
        free_embedded(space)


def take_out(space: Space, box: Box) -> None:
    if box.alive:
        leave_ghost(space, box)
        count_out(space, box)
        space.dead += 1
        draw_in_place(box)


def is_in_dead_chain(box: Box) -> bool:
    """Whether it and what it ignores are both gone.

    Where each fragment ignores its parent, such a chain would keep every dead one in memory, so it is cut.
    """
    return not exists(box) and box.ignore is not None and not exists(box.ignore)


def place(space: Space, box: Box, x: i64, y: i64) -> None:
    """Put a body somewhere with no path to it, and with it all that is attached to it."""
    jumping, dx, dy = family_of(box), x - box.x, y - box.y
    for member in jumping:
        _jump(space, member, dx, dy)
    if box.alive:
        settle(space, box)
        if root_of(box).blocks:
            free_embedded(space)
    box.offset_x = box.offset_y = 0
    for member in jumping:
        draw_in_place(member)


def _jump(space: Space, box: Box, dx: i64, dy: i64) -> None:
    leave_ghost(space, box)
    box.pending = tuple([contact for contact in box.pending if contact._kind in ("enter", "exit")])
    box.x += dx
    box.y += dy
    clear_path(box)
    forget_motion(box)
    box.carrier = box.grip = None
    box.dropping = ()
    box.hits.clear()
    drop_riders(box)
    if box.alive:
        file_body(space, box)


def draw_in_place(box: Box) -> None:
    """Have it drawn where it is, and not on the way there."""
    box.last_x, box.last_y = box.x + box.offset_x, box.y + box.offset_y


def change(space: Space, box: Box, solid: bool) -> None:
    """Follow up a change to what a body is, or to what blocks it. `leave_ghost` comes before the change."""
    was_solid, box.solid = box.solid, solid
    regroup(root_of(box))
    if not box.alive:
        return
    space.solids += (1 if solid else 0) - (1 if was_solid else 0)
    if not solid:
        unfile_obstacle(space, box)
        drop_riders(box)
    reshape(box)
    settle(space, box)
    if solid or was_solid:
        free_embedded(space)


def note_relayered(box: Box, old: i64, new: i64) -> None:
    if old != new and exists(box):
        box.is_relayered = True


def set_senses(space: Space, box: Box, senses: i64) -> None:
    """`leave_ghost` comes first."""
    note_relayered(box, box.senses, senses)
    was_sensing, box.senses = box.senses != 0, senses
    close_lane(box)
    end_calm(box)
    if box.alive:
        space.sensing += (1 if senses else 0) - (1 if was_sensing else 0)
        file_body(space, box)
        file_path(space, box)


def attach(space: Space, box: Box, parent: Box | None) -> None:
    """None detaches it."""
    for member in family_of(box):
        leave_ghost(space, member)
    old_root = root_of(box)
    set_parent(box, parent)
    forget_motion(box)
    box.carrier = box.grip = None
    for root in dict.fromkeys([old_root, root_of(box)]):
        if root.alive:
            settle(space, root)
    free_embedded(space)


def resize(space: Space, box: Box, width: i64, height: i64) -> bool:
    """Keep the feet in place. If there is no room, change nothing and return False."""
    leave_ghost(space, box)
    x, y, old_width, old_height = box.x, box.y, box.width, box.height
    old_across, old_down = twice_feet_offset(box, old_width, old_height)
    across, down = twice_feet_offset(box, width, height)
    box.x += share(old_across - across, 1, 2)
    box.y += share(old_down - down, 1, 2)
    box.width, box.height = width, height
    if box.alive and (not fits(space, box, box.x, box.y) or _covers_others(space, box)):
        box.x, box.y, box.width, box.height = x, y, old_width, old_height
        return False
    if space.stepping:
        box.last_x += box.x - x
        box.last_y += box.y - y
    change(space, box, box.solid)
    return True


def _covers_others(space: Space, box: Box) -> bool:
    if not box.solid or box.face != NOWHERE:
        return False
    others = [box_of(spot.piece.source) for spot in overlapping(space, box, SHOWS, ALL)]
    return any(other is not None and other.mask & box.layer != 0 and not other.embedded for other in others)


def clear_bodies_from(space: Space, source: Source, x: i64, y: i64) -> None:
    """Follow up new terrain at an offset: move out the bodies that are inside it."""
    for piece in source.pieces:
        if piece.uses & FILLS:
            left, top, right, bottom = x + piece.left, y + piece.top, x + piece.right, y + piece.bottom
            for box in _bodies_in(space, left, top, right, bottom):
                settle(space, box)


def note_removal(space: Space, source: Source, column: i64, row: i64) -> None:
    """Follow up the removal of terrain: it gives no `exit`, and what was behind it is a new hit."""
    if not source.tile.solid:
        for box in [*space.boxes, *space.suspended] if space.suspended else space.boxes:
            if box.triggers:
                gone = known_overlap(box.triggers, source, column, row)
                box.triggers = tuple([overlap for overlap in box.triggers if overlap is not gone])
    elif source.is_cell:
        x, y, width, height = Cell(source, column, row).rect
        left, top, right, bottom = to_units(x), to_units(y), to_units(x + width), to_units(y + height)
        for box in _bodies_in(space, left, top, right, bottom):
            forget_old_hits(space, box, space.kept)


def _bodies_in(space: Space, left: i64, top: i64, right: i64, bottom: i64) -> list[Box]:
    return boxes_of(bodies_in(space, left, top, right, bottom))
