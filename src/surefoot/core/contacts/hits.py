"""Turn kept touches into hits, and remember which things a body has hit and still touches."""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.collision.surfaces import side
from surefoot.core.collision.sweep import touches
from surefoot.core.contacts.making import hit_contact
from surefoot.core.geometry.pieces import can_move
from surefoot.core.state.box import Box, ContactData
from surefoot.core.state.space import Space
from surefoot.core.state.touch import Touch


def _key(box: Box, touch: Touch) -> i64:
    return touch.edge.piece.source.material * 4 + (side(box, touch) if touch.tilted else touch.direction)


def _has_hit(box: Box, key: i64, count: i64) -> bool:
    for number in range(count):
        if box.hits[number] == key:
            return True
    return False


def report_hits(
    space: Space, box: Box, first: i64, begun: list[ContactData] | None, every: list[ContactData] | None
) -> None:
    """Report the touches that the body's own move has kept since `first`, and bring `box.hits` up to date.

    `begun` gets a hit for each thing that the body was not already touching, and `every` for all that blocked it.
    """
    reported: i64 = 0 if every is None else len(every)
    start = end = first
    while end < space.kept:
        start, end = end, _longest_first(space, end)
        if box.hits:
            _forget_what_was_left(space, box, start, end)
        _remember_hits(space, box, start, end, begun)
        if every is not None and not space.touches[start].passed:
            for number in range(start, end):
                _add_once(every, reported, hit_contact(space, box, space.touches[number]))
    if len(box.hits) > (1 if space.kept > first else 0):
        forget_old_hits(space, box, start)
    space.kept = first


def report_pressed(space: Space, box: Box, direction: i64) -> None:
    """Log what a push or a ride has brought a body against. Others may yet move, so nothing is let go."""
    if touches(space, box, direction):
        first, space.kept = space.kept, space.touch_count
        _remember_hits(space, box, first, _longest_first(space, first), space.log)
        if space.stepping:
            box.pressed |= 1 << direction
        space.kept = first


def _remember_hits(space: Space, box: Box, start: i64, end: i64, begun: list[ContactData] | None) -> None:
    known: i64 = len(box.hits)
    for number in range(start, end):
        key = _key(box, space.touches[number])
        if not _has_hit(box, key, known):
            if not _has_hit(box, key, len(box.hits)):
                box.hits.append(key)
            if begun is not None and not _repeats(space, box, start, number, known):
                begun.append(hit_contact(space, box, space.touches[number]))


def _forget_what_was_left(space: Space, box: Box, start: i64, end: i64) -> None:
    """A batch is all that one side touched at one moment, so the body had left the rest, if only within the move."""
    touch = space.touches[start]
    crossed_a_gap = touch.approached and not touch.tilted and box.carrier is None
    if crossed_a_gap and can_move(touch.edge.piece.source):
        crossed_a_gap = False  # it is only keeping up with a solid that moves away
    number: i64 = len(box.hits)
    while number:
        number -= 1
        key = box.hits[number]
        if key & 3 == touch.direction and (crossed_a_gap or not _is_among(space, box, key, start, end)):
            box.hits.pop(number)


def _longest_first(space: Space, start: i64) -> i64:
    """Order one batch by shared edge, so that the block over most of the head comes first. Returns its end."""
    found = space.touches
    end = start + 1
    while end < space.kept and found[end].batch == start:
        place = end
        while (
            place > start
            and found[place - 1].high - found[place - 1].low < found[place].high - found[place].low
        ):
            found[place - 1], found[place] = found[place], found[place - 1]
            place -= 1
        end += 1
    return end


def _repeats(space: Space, box: Box, start: i64, number: i64, known: i64) -> bool:
    """Whether an earlier touch of the batch, not among the first `known` held, is of the same target."""
    touch = space.touches[number]
    for earlier in range(start, number):
        other = space.touches[earlier]
        if other.edge.piece.source is touch.edge.piece.source and other.direction == touch.direction:
            if other.column == touch.column and other.row == touch.row:
                if not _has_hit(box, _key(box, other), known):
                    return True
    return False


def _add_once(contacts: list[ContactData], start: i64, contact: ContactData) -> None:
    number: i64 = len(contacts)
    while number > start:
        number -= 1
        other = contacts[number]
        if other._column == contact._column and other._row == contact._row:
            if other._source is contact._source and other._side == contact._side:
                return
    contacts.append(contact)


def forget_old_hits(space: Space, box: Box, last_batch: i64) -> None:
    """Forget what the body no longer touches. It does touch what is kept from `last_batch` on."""
    number: i64 = len(box.hits)
    while number:
        number -= 1
        key: i64 = box.hits[number]
        if not box.pressed >> (key & 3) & 1 and not _is_among(space, box, key, last_batch, space.kept):
            if not (
                touches(space, box, key & 3) and _is_among(space, box, key, space.kept, space.touch_count)
            ):
                box.hits.pop(number)


def _is_among(space: Space, box: Box, key: i64, start: i64, end: i64) -> bool:
    for number in range(start, end):
        if _key(box, space.touches[number]) == key:
            return True
    return False


def add_hits_on_side(space: Space, box: Box, direction: i64, contacts: list[ContactData]) -> None:
    """Add a hit for each thing flush with one side of the body."""
    if touches(space, box, direction):
        first, space.kept = space.kept, space.touch_count
        _longest_first(space, first)
        for number in range(first, space.kept):
            if not _repeats(space, box, first, number, 0):
                contacts.append(hit_contact(space, box, space.touches[number]))
        space.kept = first
