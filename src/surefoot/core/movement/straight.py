"""Motion in a true straight line, which ends at the first hit."""

from __future__ import annotations

import math
from typing import final

from mypy_extensions import i64, mypyc_attr

from surefoot.core.collision.cast import ALONG_X, ALONG_Y, TILTED, Impact, Line, first_impacts
from surefoot.core.collision.overlap import is_within_walls
from surefoot.core.collision.sweep import wall_ahead
from surefoot.core.geometry.pieces import BLOCKS
from surefoot.core.geometry.units import heading
from surefoot.core.state.box import Box
from surefoot.core.state.path import shift
from surefoot.core.state.sides import front
from surefoot.core.state.space import Space, add_touch, keep_touches
from surefoot.core.state.touch import Spot


def go_straight(space: Space, box: Box, dx: i64, dy: i64) -> bool:
    """Go as far along the line as possible, and keep what ended it as touches. True if anything did."""
    line = Line(box.x, box.y, box.width, box.height, dx, dy)
    impacts = cast_box(space, box, BLOCKS, line)
    if not impacts:
        shift(box, dx, dy)
        return False
    went_x, went_y = landing(space, box, line, impacts)
    if went_x or went_y:
        shift(box, went_x, went_y)
    add_impacts(space, box, line, impacts)
    keep_touches(space)
    return True


def cast_box(space: Space, box: Box, use: i64, line: Line) -> list[Impact]:
    """All that the box meets first on the line, the world's edge included."""
    impacts = first_impacts(space, box, use, line)
    if is_within_walls(space, box, line.x + line.dx, line.y + line.dy):
        return impacts
    for axis in range(2):
        speed = line.dy if axis else line.dx
        room = _room_to_wall(space, box, axis, speed)
        if 0 <= room < abs(speed):
            time = float(room) / float(abs(speed))
            if impacts and time < impacts[0].time:
                impacts.clear()
            if not impacts or time == impacts[0].time:
                way = ALONG_Y if axis else ALONG_X
                impacts.append(Impact(time, way, space.boundary, Spot(space.boundary.piece)))
    return impacts


def _room_to_wall(space: Space, box: Box, axis: i64, speed: i64) -> i64:
    direction = heading(axis, speed)
    return wall_ahead(space.grid.y if axis else space.grid.x, box, direction) - front(box, direction)


def exact_time(space: Space, box: Box, line: Line, impact: Impact) -> tuple[int, int]:
    """The impact's time as a fraction, with a positive denominator."""
    edge = impact.edge
    if impact.way == TILTED:
        x = line.x + (0 if edge.normal_x > 0.0 else line.width) - impact.x - edge.x0
        y = line.y + (0 if edge.normal_y > 0.0 else line.height) - impact.y - edge.y0
        run, rise = int(edge.x1 - edge.x0), int(edge.y1 - edge.y0)
        return int(x) * rise - int(y) * run, run * int(line.dy) - rise * int(line.dx)
    axis: i64 = 0 if impact.way & ALONG_X else 1
    speed = line.dy if axis else line.dx
    if edge is space.boundary:
        return int(_room_to_wall(space, box, axis, speed)), int(abs(speed))
    low, high = (
        (edge.top + impact.y, edge.bottom + impact.y)
        if axis
        else (edge.left + impact.x, edge.right + impact.x)
    )
    return int((low if speed > 0 else -high) - front(box, heading(axis, speed))), int(abs(speed))


def landing(space: Space, box: Box, line: Line, impacts: list[Impact]) -> tuple[i64, i64]:
    """A whole-unit displacement that a clear line leads to: within a unit of the impact, if there is one."""
    part, whole = exact_time(space, box, line, impacts[0])
    dx, dy = int(line.dx), int(line.dy)
    # The line's own whole-unit points are always free; in a shaft that fits exactly, no others are.
    steps = math.gcd(dx, dy)
    taken = steps * part // whole
    # It backs off by this many units, since the tip of a wedge may hold no whole-unit point.
    back, scale = 0, 1
    while (part * scale - back * whole) * steps > taken * scale * whole:
        point = _free_point_near(space, box, line, impacts, part * scale - back * whole, whole * scale)
        if point is not None:
            return point.x, point.y
        back, scale = 2 * back or 1, max(abs(dx), abs(dy))
    return dx // steps * taken, dy // steps * taken


@final
@mypyc_attr(acyclic=True)
class Candidate:
    """A whole-unit displacement, and how good a landing it is."""

    def __init__(self, x: int, y: int, clearance: float, error: int) -> None:
        self.x = x
        self.y = y
        self.clearance = clearance
        self.error = error


def _is_better(one: Candidate, other: Candidate) -> bool:
    if one.clearance != other.clearance:
        return one.clearance < other.clearance
    if one.error != other.error:
        return one.error < other.error
    return abs(one.x) + abs(one.y) < abs(other.x) + abs(other.y)


def _free_point_near(
    space: Space, box: Box, line: Line, impacts: list[Impact], part: int, whole: int
) -> Candidate | None:
    """The best of the whole-unit points round a fraction of the line that a clear line leads to."""
    exact_x, exact_y = int(line.dx) * part, int(line.dy) * part  # times `whole`
    ranked: list[Candidate] = []
    for x in range(exact_x // whole, -(-exact_x // whole) + 1):
        for y in range(exact_y // whole, -(-exact_y // whole) + 1):
            off_x, off_y = x * whole - exact_x, y * whole - exact_y
            clearance = _clearance(impacts[0], off_x, off_y)
            for impact in impacts:
                clearance = min(clearance, _clearance(impact, off_x, off_y))
            candidate, place = Candidate(x, y, clearance, off_x * off_x + off_y * off_y), len(ranked)
            while place and _is_better(candidate, ranked[place - 1]):
                place -= 1
            ranked.insert(place, candidate)
    for place, candidate in enumerate(ranked):
        # Of two that rank alike neither is taken, since choosing would favour an axis.
        if place and not _is_better(ranked[place - 1], candidate):
            continue
        if place + 1 < len(ranked) and not _is_better(candidate, ranked[place + 1]):
            continue
        way = Line(line.x, line.y, line.width, line.height, candidate.x, candidate.y)
        if not cast_box(space, box, BLOCKS, way):
            return candidate
    return None


def _clearance(impact: Impact, off_x: int, off_y: int) -> float:
    """How far off a slope an offset takes the box; any other impact is left flush by every candidate."""
    edge = impact.edge
    if impact.way != TILTED:
        return 0.0
    run, rise = int(edge.x1 - edge.x0), int(edge.y1 - edge.y0)
    return float(off_x * rise - off_y * run)


def add_impacts(space: Space, box: Box, line: Line, impacts: list[Impact]) -> None:
    """Put impacts in `space.touches`, for a box that now stands where they happen."""
    space.touch_count = space.kept
    corner = ALONG_X | ALONG_Y
    has_face = any(impact.way != corner for impact in impacts)
    for impact in impacts:
        way = impact.way
        if way == corner:
            if has_face:
                continue  # a neighbour of the face that was hit
            if abs(line.dx) != abs(line.dy):
                way = ALONG_Y if abs(line.dx) > abs(line.dy) else ALONG_X  # the greater motion survives
        elif way == TILTED:
            way = ALONG_X if impact.edge.normal_x * float(line.dx) < 0.0 else ALONG_Y
        if way & ALONG_X:
            _add_impact(space, box, impact, heading(0, line.dx))
        if way & ALONG_Y:
            _add_impact(space, box, impact, heading(1, line.dy))


def _add_impact(space: Space, box: Box, impact: Impact, direction: i64) -> None:
    edge = impact.edge
    touch = add_touch(space, edge, impact.x, impact.y, impact.column, impact.row, direction)
    touch.tilted = impact.way == TILTED
    touch.front = front(box, direction)
    low, high = (box.x, box.x + box.width) if direction & 1 else (box.y, box.y + box.height)
    if touch.tilted:
        low = high = low if (edge.normal_x if direction & 1 else edge.normal_y) > 0.0 else high
    elif edge is not space.boundary:
        first, last = (edge.left, edge.right) if direction & 1 else (edge.top, edge.bottom)
        if edge.sloped:
            # Only its nearest end is touched.
            leans = edge.normal_x if direction & 1 else edge.normal_y
            first = last = first if leans > 0.0 else last
        offset = impact.x if direction & 1 else impact.y
        low, high = min(max(first + offset, low), high), max(min(last + offset, high), low)
    touch.low, touch.high = low, high
