"""The bodies in the way of a solid, or of the solid parts of a whole."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from surefoot.core.collision.gather import gather_bodies
from surefoot.core.collision.sweep import sweep
from surefoot.core.geometry.pieces import Source
from surefoot.core.geometry.spatial_hash import spans_touch
from surefoot.core.geometry.units import NOWHERE, step_x, step_y
from surefoot.core.movement.journal import first_entries
from surefoot.core.state.box import Box, box_of, members_of
from surefoot.core.state.sides import are_strangers, front
from surefoot.core.state.space import Moved, Space
from surefoot.core.state.touch import Spots


@final
class Ahead:
    """A body in the way of one member of a whole."""

    def __init__(self, member: Box, other: Box, gap: i64, direction: i64) -> None:
        self.member = member
        self.other = other
        self.gap = gap
        self.start = front(other, direction)


def bodies_on_way(space: Space, box: Box, dx: i64, dy: i64, margin: i64) -> Spots:
    left, top = box.x + min(dx, 0) - margin, box.y + min(dy, 0) - margin
    right, bottom = box.x + box.width + max(dx, 0) + margin, box.y + box.height + max(dy, 0) + margin
    return gather_bodies(space, box, left, top, right, bottom)


def bodies_ahead(space: Space, box: Box, direction: i64, distance: i64, mark: int) -> list[Ahead]:
    """Those in the way that the whole blocks or is blocked by, the furthest first."""
    ahead: list[Ahead] = []
    _add_ahead(space, box, direction, distance, ahead)
    for part in box.parts:
        if part.solid and part.alive:
            _add_ahead(space, part, direction, distance, ahead)
    if ahead and box.parts:
        # One that was behind a member has only been pushed through the place that the member is about to leave.
        firsts = first_entries(space, mark)
        ahead = [it for it in ahead if it.other not in firsts or it.gap >= _went(firsts[it.other], direction)]
    if len(ahead) > 1:
        ahead.sort(key=_furthest_first)
    return ahead


def _add_ahead(space: Space, box: Box, direction: i64, distance: i64, ahead: list[Ahead]) -> None:
    spots = bodies_on_way(space, box, step_x(direction) * distance, step_y(direction) * distance, 0)
    for number in range(spots.count):
        spot = spots.items[number]
        other = box_of(spot.piece.source)
        if other is None or not (is_stopped(other, box, direction) or is_stopped(box, other, direction ^ 2)):
            continue
        if direction & 1:
            beside, lap = -other.width < spot.x - box.x < box.width, spot.y - other.y
        else:
            beside, lap = -other.height < spot.y - box.y < box.height, spot.x - other.x
        gap = -front(other, direction ^ 2) + (-lap if direction & 2 else lap) - front(box, direction)
        if beside and 0 <= gap < distance:
            ahead.append(Ahead(box, other, gap, direction))


def _furthest_first(entry: Ahead) -> int:
    return -int(entry.gap)


def is_stopped(box: Box, solid: Box, face: i64) -> bool:
    """Whether the side of `solid` that points this way blocks the box."""
    if not solid.solid or not box.mask & solid.layer or box.embedded:
        return False
    if solid.face == NOWHERE:
        return True
    return solid.face == face and not any(d.edge.piece.source is solid.source for d in box.dropping)


def went_too_far(direction: i64, room: i64, ahead: list[Ahead]) -> bool:
    """Whether any was pushed further than the whole is going to come."""
    for entry in ahead:
        went = front(entry.other, direction) - entry.start
        if went and entry.gap + went > room:
            return True
    return False


def room_ahead(space: Space, box: Box, direction: i64, distance: i64, mark: int) -> i64:
    """How far the whole can go, after the pushes since `mark`. Those that stand in its way are being squished."""
    firm = [
        entry
        for entry in bodies_ahead(space, box, direction, distance, mark)
        # A one-way passes what it cannot push.
        if entry.member.face == NOWHERE or is_stopped(entry.member, entry.other, direction ^ 2)
    ]
    if not firm:
        return distance
    room = firm[-1].gap
    for entry in firm:
        is_pressed = entry.gap == room and entry.member.face == NOWHERE
        if is_pressed and is_stopped(entry.other, entry.member, direction):
            space.squished.append((entry.other, entry.member.source, int(direction)))
    return room


def _went(first: Moved, direction: i64) -> i64:
    return (first.box.x - first.x) * step_x(direction) + (first.box.y - first.y) * step_y(direction)


def room_for_parts(space: Space, box: Box, direction: i64, distance: i64) -> i64:
    """How far the whole can go before something that it cannot push stops one of its solid parts."""
    for part in members_of(box)[1:]:
        part.planning = True
        gap = sweep(space, part, direction, distance)
        part.planning = False
        if gap < distance:
            distance, box.halted = gap, 1 << direction
            space.pressed.append((part, int(direction)))
    return distance


def first_caught(
    space: Space, box: Box, direction: i64, distance: i64, mark: int
) -> tuple[Box, Source, int] | None:
    """A slope can turn a body that one member pushes into another member, or right through it.

    Returns the first squish of that kind: its victim, crusher and direction.
    """
    dx, dy = step_x(direction) * distance, step_y(direction) * distance
    members = members_of(box)
    for other, first in first_entries(space, mark).items():
        # The bounds of its path, as the whole sees it.
        left, right = min(first.x, other.x - dx), max(first.x, other.x - dx) + other.width
        top, bottom = min(first.y, other.y - dy), max(first.y, other.y - dy) + other.height
        for member in members if other.alive else []:
            if _must_not_overlap(member, other) and _is_over(space, member, left, top, right, bottom):
                victim, crusher = (other, member) if _keeps_out(member, other) else (member, other)
                return victim, crusher.source, int(direction if victim is other else direction ^ 2)
    return None


def _must_not_overlap(box: Box, other: Box) -> bool:
    return (_keeps_out(box, other) or _keeps_out(other, box)) and not are_strangers(box, other)


def _is_over(space: Space, box: Box, left: i64, top: i64, right: i64, bottom: i64) -> bool:
    """Whether it overlaps an area on any lap. Touching is not enough."""
    index = space.bodies
    is_beside = spans_touch(box.x + 1, box.x + box.width - 1, left, right, index.period_x)
    return is_beside and spans_touch(box.y + 1, box.y + box.height - 1, top, bottom, index.period_y)


def _keeps_out(solid: Box, box: Box) -> bool:
    return solid.solid and solid.face == NOWHERE and box.mask & solid.layer != 0 and not box.embedded
