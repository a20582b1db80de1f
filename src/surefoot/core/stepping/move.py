"""A body's own move from start to end, in a tick or between ticks, and the forecast of one."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.collision.broad_phase import end_relayering, file_path
from surefoot.core.collision.invalidation import look_out
from surefoot.core.contacts.hits import add_hits_on_side, report_hits
from surefoot.core.geometry.grid import Axis
from surefoot.core.geometry.units import REACH_PX, to_px, to_units, units_of, within_reach
from surefoot.core.movement.eject import retry, wrap
from surefoot.core.movement.pushing import CRUSHING, move_box
from surefoot.core.movement.riders import board, forget_riders
from surefoot.core.movement.speeds import end_turn
from surefoot.core.state.box import Box, ContactData
from surefoot.core.state.path import clear_path, note_speed
from surefoot.core.state.space import Moved, Space, keep_pending
from surefoot.core.stepping.lanes import OFF_LANE, flies_freely, follow_lane, open_lane
from surefoot.core.stepping.reporting import (
    abandon,
    arrive,
    catch_up_lagging,
    report_pushes,
    sense_alone,
    sense_between_ticks,
    stuck_contact,
)

MOST_LAPS: Final = 16


def displace(space: Space, box: Box, dx: float, dy: float, sliding: bool, snap: bool) -> i64:
    """Move by any finite displacement in px, reporting nothing yet. Returns the move's stops."""
    box.calls += 1
    if -REACH_PX <= dx <= REACH_PX and -REACH_PX <= dy <= REACH_PX:
        return move_box(space, box, to_units(dx), to_units(dy), sliding, snap, (0.0, 1.0))
    # Keep the line's direction as far as the world's end. Stopped there at the latest, it slides the rest.
    near_x, near_y = within_reach(dx, dy)
    stops = move_box(space, box, near_x, near_y, sliding, snap, (0.0, 1.0))
    if not sliding or stops == CRUSHING:
        return stops
    later = move_box(space, box, units_of(dx) - near_x, units_of(dy) - near_y, sliding, snap, (1.0, 1.0))
    return later if later == CRUSHING else stops | later


def check_laps(space: Space, dx: float, dy: float) -> None:
    if _is_too_far(space.grid.x, dx) or _is_too_far(space.grid.y, dy):
        raise ValueError(
            f"a move of ({dx}, {dy}) px goes more than {MOST_LAPS} times round this wrapped world; "
            "make it shorter, or use teleport()"
        )


def _is_too_far(axis: Axis, amount: float) -> bool:
    return axis.period != 0 and abs(amount) > to_px(axis.period * MOST_LAPS)


def move(space: Space, box: Box, dx: float, dy: float, sliding: bool, snap: bool) -> tuple[ContactData, ...]:
    if space.wraps:
        check_laps(space, dx, dy)
    if box.root is not None:
        return ()
    if box.embedded:
        retry(space, box)
        if box.embedded:
            return (stuck_contact(space, box),)
    if space.stepping:
        return _move_in_tick(space, box, dx, dy, sliding, snap)

    contacts = space.log
    if space.may_be_pending and box.pending:
        contacts += box.pending
        box.pending = ()
    first = space.kept
    stops = follow_lane(space, box, dx, dy, sliding, snap)
    in_lane = stops != OFF_LANE
    if box.stirred:
        end_turn(box)
    if box.moves_others:
        board(space, box)
        displace(space, box, dx, dy, sliding, snap)
        arrive(space, box)
        sense_between_ticks(space, list(dict.fromkeys([box, *report_pushes(space)])))
        forget_riders(space)
    else:
        if not in_lane:
            stops = displace(space, box, dx, dy, sliding, snap)
        if not (in_lane and box.was_uneventful):
            arrive(space, box)
        if space.sensing and space.bodies.count > 1:
            sense_alone(space, box)
        clear_path(box)
    if box.is_relayered:
        end_relayering(space, box)
    if contacts:
        _keep_for_others(space, contacts, box)
    if not in_lane:
        report_hits(space, box, first, None, contacts)
        open_lane(space, box, dx, dy, stops, sliding and snap)
    elif stops:
        add_hits_on_side(space, box, box.down, contacts)
    if not contacts:
        return ()
    result = tuple(contacts)
    contacts.clear()
    return result


def _move_in_tick(
    space: Space, box: Box, dx: float, dy: float, sliding: bool, snap: bool
) -> tuple[ContactData, ...]:
    """A mover's move. The tick reports it too, or the game would never hear of it."""
    first, logged = space.kept, len(space.log)
    note_speed(box)
    box.is_steady = False  # a repeated tick would not note its speed again
    stops = follow_lane(space, box, dx, dy, sliding, snap)
    in_lane = stops != OFF_LANE
    if not in_lane:
        stops = displace(space, box, dx, dy, sliding, snap)
    if not (in_lane and box.was_uneventful):
        arrive(space, box)
    if box.moves_others:
        report_pushes(space)
        catch_up_lagging(space)
    elif space.sensing:
        file_path(space, box)
    if in_lane and not stops and len(space.log) == logged:
        return ()
    contacts: list[ContactData] = []
    for number in range(logged, len(space.log)):
        if _concerns(space.log[number], box):
            contacts.append(space.log[number])
    if not in_lane:
        report_hits(space, box, first, space.log, contacts)
        open_lane(space, box, dx, dy, stops, sliding and snap)
    elif stops:
        add_hits_on_side(space, box, box.down, contacts)
    return tuple(contacts)


def _concerns(contact: ContactData, box: Box) -> bool:
    return contact._box is box or contact._kind == "squish"


def _keep_for_others(space: Space, contacts: list[ContactData], box: Box) -> None:
    """Leave other bodies' contacts with them, for their next move or the next tick."""
    for contact in contacts:
        if contact._box is not box:
            keep_pending(space, contact)
    contacts[:] = [contact for contact in contacts if _concerns(contact, box)]


def forecast(space: Space, box: Box, dx: float, dy: float, sliding: bool, snap: bool) -> tuple[i64, i64]:
    """Where a move would end: the move itself, undone."""
    if space.wraps:
        check_laps(space, dx, dy)
    if box.embedded or box.root is not None:
        return box.x, box.y
    if box.lane_is_quiet and flies_freely(space, box, dx, dy):
        box.calls += 1  # as the move itself counts
        return box.x + to_units(dx), box.y + to_units(dy)
    if box.blocks and not space.stepping:
        board(space, box)
    kept, last_x, last_y, in_lane = space.kept, box.last_x, box.last_y, box.in_lane
    space.journal.append(Moved(box))
    displace(space, box, dx, dy, sliding, snap)
    if space.wraps:
        wrap(space, box)
    x, y = box.x, box.y
    abandon(space)
    space.kept, box.last_x, box.last_y = kept, last_x, last_y
    if in_lane:
        box.in_lane = True
        look_out(space, box)
    return x, y
