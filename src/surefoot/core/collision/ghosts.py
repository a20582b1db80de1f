"""Meetings are worked out as a tick ends. A body that changes before then leaves a ghost, to stand for what it was."""

from __future__ import annotations

from surefoot.core.collision.broad_phase import take_in_path
from surefoot.core.collision.neighbours import bodies_near
from surefoot.core.geometry.spatial_hash import are_related, spans_touch
from surefoot.core.state.box import Box
from surefoot.core.state.digest import NO_DIGEST
from surefoot.core.state.path import copy_path
from surefoot.core.state.space import Ghost, Space


def leave_ghost(space: Space, box: Box) -> None:
    """Call it before any change to a body's place, size or layers."""
    if not (space.stepping and space.sensing and box.alive and box.filed.shift):
        return
    passers: list[Box] = []
    if not box.path_count:
        passers = [
            other
            for other in bodies_near(space, box)
            if other.path_count and is_on_way(space, box, other) and are_related(box.filed, other.filed)
        ]
        if not passers:
            return
    twin = Box(box.number)
    twin.copy_state(box, NO_DIGEST)
    twin.alive, twin.source, twin.carrier = True, box.source, box.carrier
    twin.speed_noted, twin.noted_vx, twin.noted_vy = box.speed_noted, box.noted_vx, box.noted_vy
    copy_path(box, twin, 0)
    twin.left, twin.top, twin.right, twin.bottom = box.x, box.y, box.x + box.width, box.y + box.height
    take_in_path(twin)
    space.ghosts.append(Ghost(box, twin, passers))


def is_on_way(space: Space, box: Box, other: Box) -> bool:
    """Whether the body now touches the bounds of the other's path, which must have been filed."""
    return spans_touch(
        box.x, box.x + box.width, other.left, other.right, space.bodies.period_x
    ) and spans_touch(box.y, box.y + box.height, other.top, other.bottom, space.bodies.period_y)
