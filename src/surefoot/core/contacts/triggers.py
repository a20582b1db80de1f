"""Follow a body's path through triggers."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from surefoot.core.collision.cast import (
    ALONG_X,
    NEVER,
    TILTED,
    Line,
    edges_by,
    entry_time,
    gather_along,
    next_stage,
)
from surefoot.core.collision.overlap import overlaps
from surefoot.core.contacts.calm import calm_holds, find_calm, was_calm
from surefoot.core.contacts.enter_exit import faces_up, is_above, log_in_order, overlap_contact, stale_exit
from surefoot.core.geometry.pieces import TRIGGERS, Source
from surefoot.core.state.box import Box, ContactData, Overlap, end_calm
from surefoot.core.state.path import path_start
from surefoot.core.state.space import ENTRY, EXIT, EXIT_AT_ONCE, ZONE_ENTRY, Space
from surefoot.core.state.touch import Spot

FEW: Final = 12  # up to this many visits, looking at them all is quicker than hashing


@final
@mypyc_attr(acyclic=True)
class Visit:
    """One segment of a path in one trigger, which may have several pieces."""

    def __init__(self, trigger: Overlap, is_known: bool) -> None:
        self.trigger = trigger
        self.is_known = is_known  # the body had entered it before
        self.is_met = False
        self.ends_inside = False
        self.entered = NEVER
        self.entry: ContactData | None = None
        self.left = -1.0
        self.leaving: ContactData | None = None


@final
@mypyc_attr(acyclic=True)
class Visits:
    def __init__(self, box: Box) -> None:
        self.every = [Visit(trigger, True) for trigger in box.triggers]  # those that it was in come first
        self.met: list[Visit] = []  # by this segment, in the order found
        self.index: dict[tuple[Source, int, int], Visit] | None = None  # once there are many


def sense_triggers(space: Space, box: Box) -> None:
    """Log `enter` and `exit` for the part of the path that has not been sensed; with none, for where it stands."""
    if was_calm(box):
        return
    x, y = path_start(box, box.path_sensed)
    dx, dy = box.x - x, box.y - y
    if calm_holds(box, x, y):  # it may only have come to the end of what it knew
        find_calm(space, box, x, y, dx, dy)
        if was_calm(box):
            return
    start_x, start_y = path_start(box, 0)
    longest: i64 = 0
    if box.path_sensed == box.path_count:
        _sense_line(space, box, Line(x, y, box.width, box.height, 0, 0), start_x, start_y)
    for number in range(box.path_sensed, box.path_count):
        segment = box.path[number]
        _sense_line(space, box, Line(x, y, box.width, box.height, segment.dx, segment.dy), start_x, start_y)
        x += segment.dx
        y += segment.dy
        longest = max(longest, max(abs(segment.dx), abs(segment.dy)))
    # A faster body would soon leave its calm. Also, a long line finds its triggers in another order.
    if longest <= space.tile:
        find_calm(space, box, x, y, dx, dy)
    else:
        end_calm(box)


def _sense_line(space: Space, box: Box, line: Line, start_x: i64, start_y: i64) -> None:
    visits = Visits(box) if box.triggers else None
    time = 0.0
    while time < 1.0:
        end = next_stage(space, line, time)
        spots = gather_along(space, box, TRIGGERS, box.senses, line, time, end)
        for number in range(spots.count):
            if visits is None:
                visits = Visits(box)
            _visit(space, box, line, spots.items[number], visits, start_x, start_y)
        time = end
    if visits is not None and visits.every:
        _report(space, box, visits)


def _visit(
    space: Space, box: Box, line: Line, spot: Spot, visits: Visits, start_x: i64, start_y: i64
) -> None:
    end_x, end_y = line.x + line.dx, line.y + line.dy
    ends_inside = overlaps(spot, end_x, end_y, line.width, line.height)
    starts_inside = overlaps(spot, line.x, line.y, line.width, line.height)
    entered, normal_x, normal_y = (0.0, 0.0, 0.0) if starts_inside else _first_entry(line, spot)
    if entered == NEVER:
        return
    visit = _find_visit(visits, spot)
    if visit is None:
        visit = Visit(Overlap(spot.piece.source, spot.column, spot.row), False)
        visits.every.append(visit)
    if not visit.is_met:
        visit.is_met = True
        visits.met.append(visit)
    if entered < visit.entered and not visit.is_known:
        entry = _contact(space, "enter", box, line, spot, entered, normal_x, normal_y)
        entry._from_above = not starts_inside and (
            faces_up(box, entry) or is_above(box, start_x - spot.x, start_y - spot.y, spot.piece)
        )
        visit.entered, visit.entry = entered, entry
    if ends_inside:
        visit.ends_inside = True
        return
    # Leaving is entering, with the line run backwards.
    back, normal_x, normal_y = _first_entry(
        Line(end_x, end_y, line.width, line.height, -line.dx, -line.dy), spot
    )
    left = max(entered, 1.0 - back)
    if left > visit.left:
        visit.left, visit.leaving = left, _contact(space, "exit", box, line, spot, left, normal_x, normal_y)


def _find_visit(visits: Visits, spot: Spot) -> Visit | None:
    source = spot.piece.source
    if len(visits.every) <= FEW:
        for visit in visits.every:
            trigger = visit.trigger
            if trigger.column == spot.column and trigger.row == spot.row and trigger.source is source:
                return visit
        return None
    index = visits.index = visits.index or {}
    for visit in visits.every[len(index) :]:
        index[visit.trigger.source, int(visit.trigger.column), int(visit.trigger.row)] = visit
    return index.get((source, int(spot.column), int(spot.row)))


def _first_entry(line: Line, spot: Spot) -> tuple[float, float, float]:
    """When a box that starts outside the piece enters it, and the normal there."""
    first, normal_x, normal_y = NEVER, 0.0, 0.0
    for edge in edges_by(line, spot):
        time = entry_time(line, edge, spot.x, spot.y)
        if 0.0 <= time < first:
            first = time
            if line.way == TILTED:
                normal_x, normal_y = edge.normal_x, edge.normal_y
            elif line.way == ALONG_X:
                normal_x, normal_y = (-1.0 if line.dx > 0 else 1.0), 0.0
            else:
                normal_x, normal_y = 0.0, (-1.0 if line.dy > 0 else 1.0)
    return first, normal_x, normal_y


def _contact(
    space: Space, kind: str, box: Box, line: Line, spot: Spot, time: float, normal_x: float, normal_y: float
) -> ContactData:
    x, y = float(line.x) + float(line.dx) * time, float(line.y) + float(line.dy) * time
    contact = overlap_contact(space, kind, box, x, y, spot.piece, float(spot.x), float(spot.y))
    contact._column, contact._row = spot.column, spot.row
    if normal_x or normal_y:
        contact._normal_x, contact._normal_y = normal_x, normal_y
    return contact


def _report(space: Space, box: Box, visits: Visits) -> None:
    events = space.events
    inside: list[Overlap] = []
    for visit in visits.met:
        if visit.entry is not None:
            rank = ZONE_ENTRY if _is_zone_cell(visit.trigger.source) else ENTRY
            events.append((visit.entered, rank, visit.entry))
        if visit.ends_inside:
            inside.append(visit.trigger)
        elif visit.leaving is not None:
            events.append((visit.left, EXIT_AT_ONCE if visit.left == visit.entered else EXIT, visit.leaving))
    for visit in visits.every:
        if not visit.is_met:
            lost = visit.trigger
            events.append((0.0, EXIT, stale_exit(space, box, lost.source, lost.column, lost.row)))
    before, box.triggers = box.triggers, tuple(inside)
    if events:
        logged: i64 = len(space.log)
        log_in_order(space, events)
        if space.has_zones:
            space.log[logged:] = _without_seams(space.log[logged:], before)


def _is_zone_cell(source: Source) -> bool:
    return source.zone is not None and source.is_cell


def _without_seams(contacts: list[ContactData], before: tuple[Overlap, ...]) -> list[ContactData]:
    """Cells of one zone tile are one place: only the first is entered, and only the last is left."""
    counts: dict[int, int] = {}
    for overlap in before:
        counts[overlap.source.material] = counts.get(overlap.source.material, 0) + 1
    kept: list[ContactData] = []
    for contact in contacts:
        count = counts.get(contact._source.material, 0)
        later = counts[contact._source.material] = count + (1 if contact._kind == "enter" else -1)
        if not (_is_zone_cell(contact._source) and count and later):
            kept.append(contact)
    return kept
