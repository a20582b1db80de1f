"""Bodies coming, going and changing what they are."""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.box import NO_LANE, Box, Dropped, reshape
from surefoot.core.eject import free_embedded, settle
from surefoot.core.index import unfile
from surefoot.core.space import Space
from surefoot.core.sweep import touches
from surefoot.core.units import NOWHERE


def enrol(space: Space, box: Box) -> None:
    """Count a body in. It is not yet filed."""
    box.alive = True
    space.solids += 1 if box.solid else 0
    space.sensing += 1 if box.senses else 0


def strike_off(space: Space, box: Box) -> None:
    """Count a body out, and take it from the broad phase."""
    box.alive = False
    space.solids -= 1 if box.solid else 0
    space.sensing -= 1 if box.senses else 0
    unfile(space.obstacles, box.obstacle)
    if not (space.stepping and box.path_count):  # what it passed in this tick has yet to be worked out
        unfile(space.bodies, box.presence)


def add(space: Space, box: Box) -> None:
    if space.dead * 2 > len(space.boxes) and not space.stepping:
        space.boxes = [other for other in space.boxes if other.alive]
        space.dead = 0
    space.boxes.append(box)
    reshape(box)
    enrol(space, box)
    place(space, box, box.x, box.y)


def remove(space: Space, box: Box) -> None:
    if box.alive:
        strike_off(space, box)
        space.dead += 1
        if box.solid:
            free_embedded(space)


def place(space: Space, box: Box, x: i64, y: i64) -> None:
    """Put a body somewhere with no path to it."""
    box.x, box.y = x, y
    box.path_count = box.path_sensed = 0
    box.carrier = None
    box.dropping = []
    box.held.clear()
    for rider in box.riders:
        rider.carrier = None
    if box.alive:
        resettle(space, box)
    box.offset_x = box.offset_y = 0
    box.last_x, box.last_y = box.x, box.y


def resettle(space: Space, box: Box) -> None:
    settle(space, box)
    if box.solid:
        free_embedded(space)


def change(space: Space, box: Box, solid: bool) -> None:
    """Follow up a change to what a body is, or to what blocks it."""
    was_solid, box.solid = box.solid, solid
    if not box.alive:
        return
    space.solids += (1 if solid else 0) - (1 if was_solid else 0)
    if not solid:
        unfile(space.obstacles, box.obstacle)
        for rider in box.riders:
            rider.carrier = None
    reshape(box)
    settle(space, box)
    if solid or was_solid:
        free_embedded(space)


def drop_through(space: Space, box: Box) -> bool:
    if box.down == NOWHERE or not touches(space, box, box.down):
        return False
    under = space.touches[space.kept : space.touch_count]
    if any(touch.edge.piece.face == NOWHERE for touch in under):
        return False
    box.lane_revision = NO_LANE
    box.dropping = [Dropped(touch.edge, touch.x, touch.y) for touch in under]
    box.carrier = None
    return True
