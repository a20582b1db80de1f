"""Each body's list of those near it: a cache of the broad phase, which saves a search on every move."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.geometry.spatial_hash import are_related, search_related
from surefoot.core.state.box import NOBODY, Box, box_of
from surefoot.core.state.space import Space

LOOK_WORK: Final = 8  # looking round costs a body about as much as listing this many others
MOST_NEWCOMERS: Final = 8  # then a list of those near is made afresh, which drops those that have left


def bodies_near(space: Space, box: Box) -> list[Box]:
    """All whose filed bounds touch this body's and where one seeks the other, in the order added.

    It may also hold some that have left, changed or gone.
    """
    if space.refiled:
        _announce_refiled(space)
    if box.near_edition != space.near_edition:
        _look_round(space, box)
    return box.near


def lists_those_near(space: Space, box: Box) -> bool:
    """Whether its `bodies_near` can stand in for a search. For an embedded solid in a heap, a search is quicker."""
    return box.solid and space.stepping and box.alive and not box.embedded and not space.wraps


def forget_who_is_near(space: Space) -> None:
    space.near_edition += 1
    if space.refiled:
        space.refiled.clear()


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
