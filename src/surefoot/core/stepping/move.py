"""A whole move: the motion itself, then all that must be told of it."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.collision.broad_phase import end_relayering, file_moved, file_path, note_place
from surefoot.core.collision.invalidation import look_out
from surefoot.core.collision.neighbours import bodies_near
from surefoot.core.collision.overlap import solid_over
from surefoot.core.contacts.calm import minds_triggers
from surefoot.core.contacts.hits import add_hits_on_side, report_hits, report_pressed
from surefoot.core.contacts.making import own_contact
from surefoot.core.contacts.meetings import is_passed_by, sense_bodies, sense_passer, stop_sensing
from surefoot.core.contacts.paths import take_in_turn
from surefoot.core.contacts.triggers import sense_triggers
from surefoot.core.geometry.grid import Axis
from surefoot.core.geometry.units import (
    DOWN,
    LEFT,
    NOWHERE,
    REACH_PX,
    RIGHT,
    UP,
    to_px,
    to_units,
    units_of,
    within_reach,
)
from surefoot.core.movement.eject import retry, wrap, wrap_after_move
from surefoot.core.movement.journal import close_journal, undo
from surefoot.core.movement.pushing import CRUSHING, catch_up, move_box
from surefoot.core.movement.riders import board, forget_riders
from surefoot.core.movement.speeds import end_turn, note_motion
from surefoot.core.state.box import Box, ContactData
from surefoot.core.state.path import clear_path, note_speed, path_start
from surefoot.core.state.sides import up_side
from surefoot.core.state.space import AFTER_SOLIDS, Moved, Space, keep_pending
from surefoot.core.stepping.lanes import OFF_LANE, flies_freely, follow_lane, open_lane

MOST_LAPS: Final = 16
NONE_PRESSED: Final[dict[tuple[Box, int], None]] = {}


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


def arrive(space: Space, box: Box) -> None:
    """Bring the broad phase, the triggers and `out` up to date with where the body is."""
    if space.wraps:
        wrap_after_move(space, box)
    file_moved(space, box)
    if minds_triggers(space, box):
        sense_triggers(space, box)
    if not box.senses and box.met:
        stop_sensing(space, box)
    box.path_sensed = box.path_count  # a trigger that appears later in the tick was not there to be passed
    across, down = space.grid.x, space.grid.y
    if across.low <= box.x < across.high and down.low <= box.y < down.high:
        box.out = False
        return
    way = _way_left(space, box)
    if way != NOWHERE and not box.out:
        space.log.append(own_contact(space, "out", box, space.boundary.piece.source, 0, 0, way ^ 2))
    box.out = way != NOWHERE


def _way_left(space: Space, box: Box) -> i64:
    """The side by which the body has wholly left the level. It has not if it is above it and will fall back."""
    across, down = space.grid.x, space.grid.y
    if not space.has_level:
        return NOWHERE
    if box.y >= down.high and box.down != UP:
        return DOWN
    if box.y + box.height <= down.low and box.down != DOWN:
        return UP
    if box.x >= across.high and box.down != LEFT:
        return RIGHT
    if box.x + box.width <= across.low and box.down != RIGHT:
        return LEFT
    return NOWHERE


def report_pushes(space: Space) -> list[Box]:
    """Report what happened to the bodies in the journal, and return them."""
    pressed = dict.fromkeys(space.pressed) if space.pressed else NONE_PRESSED
    moved: list[Box] = []
    for entry in space.journal:
        if not entry.box.is_listed:
            entry.box.is_listed = True
            note_motion(space, entry, pressed)
            if entry.box.alive:
                moved.append(entry.box)
    for entry in space.journal:
        entry.box.is_listed = False
    for box in moved:
        arrive(space, box)
        if space.stepping and space.sensing:
            file_path(space, box)
    if pressed:
        for box, direction in pressed:
            report_pressed(space, box, direction)
    for victim, crusher, direction in space.squished:
        if not victim.squished:
            victim.squished = True
            space.log.append(own_contact(space, "squish", victim, crusher, 0, 0, direction))
    if not space.stepping:
        for victim, _, _ in space.squished:
            victim.squished = False
    close_journal(space)
    return moved


def report_indirect(space: Space) -> None:
    """Report a move of crates or of a shape. It returns no contacts, so between ticks each body keeps its own."""
    moved = report_pushes(space)
    if space.stepping:
        _catch_up_lagging(space)
        return
    _sense_between_ticks(space, moved)
    forget_riders(space)
    for contact in space.log:
        keep_pending(space, contact)
    space.log.clear()


def abandon(space: Space) -> None:
    """Undo all that is in the journal."""
    undo(space, 0)
    close_journal(space)
    if not space.stepping:
        forget_riders(space)


def _catch_up_lagging(space: Space) -> None:
    """After the solids' own turns, a rider held back by one solid follows as soon as a mover has moved that too."""
    if space.turn >= AFTER_SOLIDS and space.lagging:
        riders, space.lagging = list(dict.fromkeys(space.lagging)), []
        for rider in riders:
            catch_up(space, rider)
            report_pushes(space)
        space.lagging += [it for it in riders if it.carrier is not None and (it.owed_x or it.owed_y)]


def stuck_contact(space: Space, box: Box) -> ContactData:
    """The `squish` of an embedded body."""
    spot = solid_over(space, box, box.x, box.y)
    up = up_side(box)
    if spot is None:
        return own_contact(space, "squish", box, space.boundary.piece.source, 0, 0, up)
    return own_contact(space, "squish", box, spot.piece.source, spot.column, spot.row, up)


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
        _sense_between_ticks(space, list(dict.fromkeys([box, *report_pushes(space)])))
        forget_riders(space)
    else:
        if not in_lane:
            stops = displace(space, box, dx, dy, sliding, snap)
        if not (in_lane and box.was_uneventful):
            arrive(space, box)
        if space.sensing and space.bodies.count > 1:
            _sense_alone(space, box)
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
        _catch_up_lagging(space)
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


def _sense_between_ticks(space: Space, moved: list[Box]) -> None:
    if space.sensing:
        if len(moved) == 1 or all(box.whole == moved[0].whole for box in moved):
            for box in moved:
                take_in_turn(box)
        for box in moved:
            file_path(space, box)
        concerned = dict.fromkeys(moved)
        for box in moved:
            for other in bodies_near(space, box):
                if is_passed_by(space, other, box):
                    concerned[other] = None
        for box in concerned:
            if box.senses:
                sense_bodies(space, box)
    for box in moved:
        clear_path(box)
        file_moved(space, box)


def _sense_alone(space: Space, box: Box) -> None:
    """As `_sense_between_ticks` for one body, which needs no set of those concerned."""
    if box.path_count:
        take_in_turn(box)
        file_path(space, box)
    if box.senses:
        sense_bodies(space, box)
    left, top, right, bottom = box.left, box.top, box.right, box.bottom
    x, y = path_start(box, 0)
    for other in bodies_near(space, box):
        if (
            space.wraps
            or (right - other.left) | (other.right - left) | (bottom - other.top) | (other.bottom - top) >= 0
        ):
            if other.senses:
                sense_passer(space, other, box, x, y)
    note_place(space, box)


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
