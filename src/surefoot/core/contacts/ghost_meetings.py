"""Add the meetings that bodies had before something changed them, later in the same tick."""

from __future__ import annotations

from surefoot.core.contacts.enter_exit import log_in_order, stale_exit
from surefoot.core.contacts.meetings import sense_pair
from surefoot.core.contacts.paths import share_tick
from surefoot.core.geometry.pieces import Source
from surefoot.core.geometry.spatial_hash import Fixture, SpatialHash, file, search
from surefoot.core.state.box import Box, box_of
from surefoot.core.state.space import EXIT_AT_ONCE, Event, Ghost, Space


def sense_ghosts(space: Space) -> None:
    """Call it once the tick's other meetings have been logged."""
    told = {(it._box, it._source) for it in space.log if it._kind == "enter" or it._kind == "exit"}
    index = SpatialHash(space.bodies.smallest_shift, space.bodies.period_x, space.bodies.period_y)
    jumped: set[Box] = set()
    for number, ghost in enumerate(space.ghosts):
        twin = ghost.twin
        if twin.calls > 1:
            share_tick(twin)
        if twin.path_count > ghost.box.path_count or (not ghost.box.path_count and not _is_in_place(ghost)):
            jumped.add(ghost.box)
        file(index, Fixture(twin.piece, 0, 0, number), twin.left, twin.top, twin.right, twin.bottom)
    for ghost in space.ghosts:
        for other, other_was in _company(space, ghost, index, jumped):
            twin = ghost.twin
            if (
                twin.whole != other_was.whole
                and twin.ignore is not other
                and other_was.ignore is not ghost.box
            ):
                _tell(space, ghost.box, twin, other, other_was, told)
                _tell(space, other, other_was, ghost.box, twin, told)


def _is_in_place(ghost: Ghost) -> bool:
    return ghost.twin.x == ghost.box.x and ghost.twin.y == ghost.box.y


def _company(space: Space, ghost: Ghost, index: SpatialHash, jumped: set[Box]) -> list[tuple[Box, Box]]:
    """The bodies that it may have met, each with the record that holds its path: its own, or a ghost's."""
    twin = ghost.twin
    if not twin.path_count:
        return [(other, other) for other in ghost.passers if other not in jumped]
    company: list[tuple[Box, Box]] = []
    for number in range(search(space.bodies, twin.left, twin.top, twin.right, twin.bottom)):
        other = box_of(space.bodies.found[number].piece.source)
        if other is not None and other not in jumped:
            company.append((other, other))
    for number in range(search(index, twin.left, twin.top, twin.right, twin.bottom)):
        another = space.ghosts[index.found[number].order]
        if another.twin.path_count or ghost.box in another.passers:
            company.append((another.box, another.twin))
    return company


def _tell(
    space: Space, box: Box, was: Box, other: Box, other_was: Box, told: set[tuple[Box, Source]]
) -> None:
    """Log the body's meeting with the other, if it is news. `was` and `other_was` are the records with their paths."""
    if not was.senses & other_was.layer:
        return
    if (box, other.source) in told or other in box.met or other in was.met:
        return
    events: list[Event] = []
    if sense_pair(space, was, other_was, False, events) and other.alive:
        events.append((1.0, EXIT_AT_ONCE, stale_exit(space, was, other.source, 0, 0)))
    for event in events:
        event[2]._box = box
        told.add((box, other.source))
    log_in_order(space, events)
