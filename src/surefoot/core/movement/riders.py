"""Which bodies a solid carries."""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.collision.gather import boxes_of
from surefoot.core.collision.sweep import touches
from surefoot.core.geometry.pieces import Source
from surefoot.core.geometry.units import NOWHERE, step_x, step_y
from surefoot.core.movement.ahead import bodies_on_way
from surefoot.core.movement.ground import floor_under
from surefoot.core.state.box import Box, box_of, members_of, root_of
from surefoot.core.state.sides import front
from surefoot.core.state.space import Space


def board(space: Space, box: Box) -> None:
    """Between ticks: find the riders of a whole that is about to move, and theirs."""
    carriers = members_of(box)
    for carrier in carriers:
        if carrier.solid and carrier not in space.boarded:
            find_riders(space, carrier)
            carriers += [member for rider in carrier.riders for member in members_of(rider)]


def find_riders(space: Space, box: Box) -> None:
    """Find the bodies whose floor is this solid."""
    near = bodies_on_way(space, box, 0, 0, 0)
    if space.stepping and not near.count:
        return
    space.boarded[box] = None
    for other in boxes_of(near):
        rider = root_of(other)
        if rider.carrier is None and other.mask & box.layer and rides(space, other, box.source):
            if rider.parts and _bears(space, rider, root_of(box)):
                continue  # a cage does not ride on the head of what it carries
            if not space.gravity * rider.gravity_scale and _gives_way(rider) and _gives_way(root_of(box)):
                continue  # crates with no weight are side by side, not stacked
            rider.carrier = box
            rider.owed_x = rider.owed_y = 0
            box.riders = box.riders or []
            box.riders.append(rider)


def _gives_way(box: Box) -> bool:
    return box.mover is not None and box.mover._gives_way()


def rides(space: Space, box: Box, source: Source) -> bool:
    if box.embedded or box.bounced:
        return False
    if box.grip is not None:
        return box.grip is source
    floor = floor_under(space, box)
    return floor is not None and floor.edge.piece.source is source


def drop_riders(box: Box) -> None:
    for rider in box.riders:
        rider.carrier = None


def forget_riders(space: Space) -> None:
    if not space.boarded:
        return
    for box in space.boarded:
        drop_riders(box)
        box.riders.clear()
    space.boarded.clear()
    if space.lagging:
        space.lagging.clear()


def stands_on(space: Space, rider: Box, box: Box) -> bool:
    """Whether any of one whole stands on any of another."""
    return root_of(box) in _wholes_under(space, rider)


def _bears(space: Space, box: Box, load: Box) -> bool:
    """Whether one whole is under another, with any stack between them."""
    stack = [load]
    for whole in stack:
        stack += [under for under in _wholes_under(space, whole) if under not in stack]
    return box in stack


def _wholes_under(space: Space, rider: Box) -> list[Box]:
    found: list[Box] = []
    for member in members_of(rider):
        if member.down != NOWHERE and touches(space, member, member.down):
            for number in range(space.kept, space.touch_count):
                under = box_of(space.touches[number].edge.piece.source)
                if under is not None and root_of(under) not in found:
                    found.append(root_of(under))
    return found


def lead_of(space: Space, rider: Box, box: Box, direction: i64) -> i64:
    """How far the rider's front is ahead of its carrier's back, whichever side of a seam each is on."""
    lead = front(rider, direction) + front(box, direction ^ 2)
    period = space.grid.y.period if direction & 1 else space.grid.x.period
    return lead % period if period else lead


def owed(box: Box, direction: i64) -> i64:
    return box.owed_x * step_x(direction) + box.owed_y * step_y(direction)
