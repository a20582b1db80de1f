"""After a motion: bring the broad phase up to date, and log the contacts of each body that was moved."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.collision.broad_phase import file_moved, file_path, note_place
from surefoot.core.collision.neighbours import bodies_near
from surefoot.core.collision.overlap import solid_over
from surefoot.core.contacts.calm import minds_triggers
from surefoot.core.contacts.hits import report_pressed
from surefoot.core.contacts.making import own_contact
from surefoot.core.contacts.meetings import is_passed_by, sense_bodies, sense_passer, stop_sensing
from surefoot.core.contacts.paths import take_in_turn
from surefoot.core.contacts.triggers import sense_triggers
from surefoot.core.geometry.units import DOWN, LEFT, NOWHERE, RIGHT, UP
from surefoot.core.movement.eject import wrap_after_move
from surefoot.core.movement.journal import close_journal, undo
from surefoot.core.movement.pushing import catch_up
from surefoot.core.movement.riders import forget_riders
from surefoot.core.movement.speeds import note_motion
from surefoot.core.state.box import Box, ContactData
from surefoot.core.state.path import clear_path, path_start
from surefoot.core.state.sides import up_side
from surefoot.core.state.space import AFTER_SOLIDS, Space, keep_pending

NONE_PRESSED: Final[dict[tuple[Box, int], None]] = {}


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
    """Report a move of crates or of a shape.

    Such a call returns no contacts. So between ticks each is left with its body, whose next move reports it.
    """
    moved = report_pushes(space)
    if space.stepping:
        catch_up_lagging(space)
        return
    sense_between_ticks(space, moved)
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


def catch_up_lagging(space: Space) -> None:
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


def sense_between_ticks(space: Space, moved: list[Box]) -> None:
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


def sense_alone(space: Space, box: Box) -> None:
    """As `sense_between_ticks` for one body, which needs no set of those concerned."""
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
