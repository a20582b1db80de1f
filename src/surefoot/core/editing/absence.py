"""Bodies that leave a world without ending: suspended until they are resumed, or gone to another world."""

from __future__ import annotations

from bisect import bisect_left

from mypy_extensions import i64

from surefoot.core.collision.broad_phase import file_body
from surefoot.core.contacts.hits import forget_old_hits
from surefoot.core.editing.attaching import family_of, regroup
from surefoot.core.editing.bodies import count_in, draw_in_place, remove, take_out
from surefoot.core.movement.eject import free_embedded, settle
from surefoot.core.movement.riders import drop_riders
from surefoot.core.movement.speeds import forget_motion
from surefoot.core.state.box import Box, number_of_box, root_of
from surefoot.core.state.digest import NO_DIGEST
from surefoot.core.state.sides import reshape
from surefoot.core.state.space import Space


def suspend(space: Space, box: Box) -> None:
    for member in family_of(box):
        if member.alive:
            member.suspended = True
            space.suspended[member] = None
            take_out(space, member)
            forget_motion(member)
            drop_riders(member)
    root = root_of(box)
    regroup(root)
    if root.alive:
        settle(space, root)
    free_embedded(space)


def resume(space: Space, box: Box) -> None:
    bring_back(space, [member for member in family_of(box) if member.suspended])


def bring_back(space: Space, family: list[Box]) -> None:
    """A suspended body, and after it some of its parts."""
    box = family[0]
    for member in family:
        del space.suspended[member]
        member.suspended = False
        _put_in_order(space, member)
        reshape(member)
        count_in(space, member)
        file_body(space, member)
        space.may_be_pending = True
    regroup(root_of(box))
    for other in [*space.boxes, *space.suspended]:  # it gave them no `exit`, so they meet it afresh
        if other.met and other not in family:
            other.met[:] = [met for met in other.met if met not in family]
    settle(space, box)
    for member in family:
        draw_in_place(member)
        forget_old_hits(space, member, space.kept)


def _put_in_order(space: Space, box: Box) -> None:
    place = bisect_left(space.boxes, box.number, key=number_of_box)
    if place < len(space.boxes) and space.boxes[place] is box:
        space.dead -= 1  # it had not yet been swept out
    elif space.stepping:  # the tick is going through the list
        space.boxes = [*space.boxes[:place], box, *space.boxes[place:]]
    else:
        space.boxes.insert(place, box)


def emigrate(old: Space, new: Space, box: Box, x: i64, y: i64) -> list[Box]:
    """Give a body and its parts records in another world, where they are suspended. Each is the same `Body`'s.

    The old records stay as they were, for the old world's snapshots.
    """
    twins: dict[Box, Box] = {}
    for member in family_of(box):
        twin = twins[member] = Box(new.next_id)
        new.next_id += 1
        twin.copy_settings(member, NO_DIGEST)
        twin.source.box, twin.source.target = twin, member.source.target
        twin.x, twin.y, twin.vx, twin.vy = x, y, member.vx, member.vy
        parent = member.parent
        if parent is not None and member is not box:
            twin.x = twins[parent].x + _apart(old, member, parent, 0)
            twin.y = twins[parent].y + _apart(old, member, parent, 1)
        twin.suspended, twin.grip, twin.parts = True, None, ()
        new.suspended[twin] = None
    for member, twin in twins.items():
        twin.parent = None if member.parent is None else twins.get(member.parent)
    family = list(twins.values())
    family[0].parts = tuple(family[1:])
    regroup(family[0])
    for member in list(twins)[::-1]:
        remove(old, member)
    return family


def _apart(space: Space, part: Box, parent: Box, axis: i64) -> i64:
    """From corner to corner. In a wrapped world, that is the way round which puts their middles nearest."""
    distance = part.y - parent.y if axis else part.x - parent.x
    period = space.grid.y.period if axis else space.grid.x.period
    shift = (period + (part.height - parent.height if axis else part.width - parent.width)) >> 1
    return (distance + shift) % period - shift if period else distance
