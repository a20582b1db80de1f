"""Pushing crates. A row moves from its front end, each crate by its own rules of motion."""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.collision.gather import boxes_of, gather_obstacles
from surefoot.core.collision.surfaces import FLOOR, surface
from surefoot.core.geometry.units import NOWHERE, step_x, step_y
from surefoot.core.movement.ground import floor_under
from surefoot.core.movement.pushing import move_box
from surefoot.core.movement.riders import board
from surefoot.core.movement.travel import travel
from surefoot.core.state.box import Box, box_of, root_of
from surefoot.core.state.sides import front
from surefoot.core.state.space import Space
from surefoot.core.state.touch import Touch


def push_crates(space: Space, pusher: Box, direction: i64, distance: i64, in_strides: bool) -> list[Box]:
    """Move the crates that are in the way of a move, and return them. If the pusher is a crate, it moves too.

    in_strides: each goes the whole distance, however far off it starts.
    """
    waiting: list[tuple[Box, i64, i64]] = [(pusher, distance, front(pusher, direction))]
    tried = {pusher}
    pushed: list[Box] = []
    squished: i64 = len(space.squished)
    while waiting:
        box, wanted, start = waiting[-1]
        # One that was ahead may have carried it, or come round a wrapped world and pushed it.
        if is_crate(box):
            wanted -= min(max(front(box, direction) - start, 0), wanted)
        if not space.stepping:
            board(space, box)
        box.finds_holes = is_crate(box) and box.down != NOWHERE and space.gravity * box.gravity_scale > 0.0
        crate, left = _crate_in_way(space, box, direction, wanted, tried)
        if crate is not None:
            tried.add(crate)
            waiting.append((crate, distance if in_strides else left, front(crate, direction)))
        else:
            waiting.pop()
            if is_crate(box):
                _move_crate(space, box, direction, wanted)
                pushed.append(box)
        box.finds_holes = False
    del space.squished[squished:]  # a row that can go no further just stops
    return pushed


def meets_crate(space: Space, box: Box, direction: i64, distance: i64) -> bool:
    if not space.solids or box.root is not None or box.embedded:
        return False
    reach = distance + 1
    spots = gather_obstacles(
        space, box, box.x - reach, box.y - reach, box.x + box.width + reach, box.y + box.height + reach
    )
    return (
        spots.count != 0
        and any(is_crate(root_of(it)) for it in boxes_of(spots))
        and _crate_in_way(space, box, direction, distance, set())[0] is not None
    )


def is_crate(box: Box) -> bool:
    mover = box.mover
    return mover is not None and mover._gives_way() and box.blocks and box.root is None and not box.embedded


def _crate_in_way(
    space: Space, box: Box, direction: i64, distance: i64, tried: set[Box]
) -> tuple[Box | None, i64]:
    """The lowest crate that would stop the move, if nothing else does, and how much of the move would be left.

    On a steep slope, that crate may be over the body's head, or so low that a crate would slide on top of it.
    """
    x, y, start, kept, dropping = box.x, box.y, front(box, direction), space.kept, box.dropping
    floor = floor_under(space, box) if space.has_slopes and is_crate(box) else None
    is_on_slope = floor is not None and floor.tilted
    box.tracing, box.planning = False, box.blocks
    travel(space, box, step_x(direction) * distance, step_y(direction) * distance, True, True, 0.0, 1.0)
    left, end = distance - (front(box, direction) - start), space.kept
    floor = floor_under(space, box) if is_on_slope else None
    under = None if floor is None else box_of(floor.edge.piece.source)
    box.x, box.y, box.planning, box.dropping, space.kept = x, y, False, dropping, kept
    if under is not None and is_crate(under) and under not in tried:
        return under, distance
    lowest: Box | None = None
    for number in range(kept, end if left else kept):
        touch = space.touches[number]
        if touch.batch == space.touches[end - 1].batch and not touch.passed and surface(box, touch) != FLOOR:
            other = box_of(touch.edge.piece.source)
            crate = None if other is None else root_of(other)
            if crate is None or not is_crate(crate) or crate in tried:
                if _is_lip(box, touch):
                    continue
                return None, 0
            if lowest is None or (box.down != NOWHERE and front(crate, box.down) > front(lowest, box.down)):
                lowest = crate
    return lowest, left


def _is_lip(box: Box, touch: Touch) -> bool:
    """Whether it is low enough to step up."""
    if box.down == NOWHERE or touch.direction & 1 == box.down & 1:
        return False
    return front(box, box.down) - (-touch.high if box.down & 2 else touch.low) <= box.step_height


def _move_crate(space: Space, box: Box, direction: i64, distance: i64) -> None:
    start, kept = front(box, direction), space.kept
    move_box(space, box, step_x(direction) * distance, step_y(direction) * distance, True, True, (0.0, 1.0))
    space.kept = kept
    if front(box, direction) - start < distance:
        space.pressed.append((box, int(direction)))
