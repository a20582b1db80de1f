"""Ask the world what is somewhere, without a body."""

from __future__ import annotations

import math
from typing import Any

from mypy_extensions import i64

from surefoot.core.collision.cast import NEVER, Impact, Line, edges_by, gather_along, next_stage
from surefoot.core.collision.gather import gather, gather_terrain
from surefoot.core.collision.overlap import height_over, is_within_walls, overlapping, overlaps, solid_over
from surefoot.core.collision.surfaces import normal
from surefoot.core.contacts.enter_exit import overlap_contact
from surefoot.core.contacts.hits import add_hits_on_side
from surefoot.core.contacts.making import Hit, in_level, touch_point
from surefoot.core.geometry.pieces import BLOCKS, FILLS, SHOWS, TRIGGERS, Edge, is_solid_side
from surefoot.core.geometry.targets import target_of
from surefoot.core.geometry.units import DOWN, LEFT, NOWHERE, RIGHT, UP, cross, quotient, to_px
from surefoot.core.movement.straight import add_impacts, cast_box, exact_time, landing
from surefoot.core.state.box import Box, ContactData, tag_of
from surefoot.core.state.space import Space
from surefoot.core.state.touch import Spot
from surefoot.model.constants import ALL, Point


def targets_over(space: Space, probe: Box) -> list[Any]:
    return [target_of(s.piece.source, s.column, s.row) for s in overlapping(space, probe, SHOWS, probe.mask)]


def ladders_over(space: Space, probe: Box) -> list[Any]:
    """Those of `targets_over` that are tagged "ladder". One of several pieces may come more than once."""
    x, y, width, height = probe.x, probe.y, probe.width, probe.height
    if space.has_ladder_bodies:
        spots = gather(space, probe, SHOWS, probe.mask, x, y, x + width, y + height)
    else:
        spots = gather_terrain(space, probe, x, y, x + width, y + height)
    found: list[Any] = []
    for number in range(spots.count):
        spot = spots.items[number]
        if tag_of(spot.piece.source) == "ladder" and overlaps(spot, x, y, width, height):
            found.append(target_of(spot.piece.source, spot.column, spot.row))
    return found


def is_inside(space: Space, box: Box, tag: str) -> bool:
    """Whether it overlaps a trigger or a body with this tag."""
    for spot in overlapping(space, box, SHOWS, ALL):
        source = spot.piece.source
        if tag_of(source) == tag and (source.box is not None or spot.piece.uses & TRIGGERS):
            return True
    return False


def touching(space: Space, box: Box, side: i64) -> list[ContactData]:
    """A hit for each thing flush with one side. For NOWHERE, those on every side and then all that it overlaps."""
    hits: list[ContactData] = []
    if side != NOWHERE:
        add_hits_on_side(space, box, side, hits)
        return hits
    for direction in (DOWN, LEFT, RIGHT, UP):
        add_hits_on_side(space, box, direction, hits)
    # A slope at a corner is flush with two sides.
    distinct = {
        (target_of(hit._source, hit._column, hit._row), hit._normal_x, hit._normal_y): hit for hit in hits
    }
    return [*distinct.values(), *_overlap_contacts(space, box)]


def _overlap_contacts(space: Space, box: Box) -> list[ContactData]:
    """An `enter` for each thing that the body overlaps and senses."""
    contacts: list[ContactData] = []
    for spot in overlapping(space, box, SHOWS, box.senses):
        x, y = float(box.x), float(box.y)
        contact = overlap_contact(space, "enter", box, x, y, spot.piece, float(spot.x), float(spot.y))
        contact._column, contact._row = spot.column, spot.row
        contacts.append(contact)
    return contacts


def cast_probe(space: Space, probe: Box, dx: i64, dy: i64, triggers: bool) -> Hit | None:
    line = Line(probe.x, probe.y, probe.width, probe.height, dx, dy)
    inside = overlapping(space, probe, FILLS, probe.mask)
    if inside:
        middle_x, middle_y = float(2 * probe.x + probe.width) * 0.5, float(2 * probe.y + probe.height) * 0.5
        return _hit_at_start(inside[0], in_level(space, middle_x, middle_y), line)
    impacts = cast_box(space, probe, _use(triggers), line)
    if not impacts:
        return None
    part, whole = exact_time(space, probe, line, impacts[0])
    went_x, went_y = landing(space, probe, line, impacts)
    probe.x += went_x
    probe.y += went_y
    add_impacts(space, probe, line, impacts)
    touch = space.touches[space.kept]
    for other in space.touches[space.kept : space.touch_count]:
        if other.high - other.low > touch.high - touch.low:
            touch = other
    source = touch.edge.piece.source
    target = target_of(source, touch.column, touch.row)
    return Hit(touch_point(space, touch), normal(touch), _length(line, part, whole), target, tag_of(source))


def _use(triggers: bool) -> i64:
    return BLOCKS | TRIGGERS | SHOWS if triggers else BLOCKS


def _length(line: Line, part: int, whole: int) -> float:
    """The length in px of a fraction of the line."""
    x, y = quotient(int(line.dx) * part, whole), quotient(int(line.dy) * part, whole)
    return math.sqrt(x * x + y * y) / 65536.0


def _hit_at_start(spot: Spot, point: Point, line: Line) -> Hit:
    length = _length(line, 1, 1)
    backwards = (to_px(-line.dx) / length, to_px(-line.dy) / length) if length else (0.0, -1.0)
    source = spot.piece.source
    return Hit(point, backwards, 0.0, target_of(source, spot.column, spot.row), tag_of(source))


def cast_ray(space: Space, probe: Box, dx: i64, dy: i64, triggers: bool) -> Hit | None:
    """A ray has no width, so it is stopped where it has been stopped on both its sides.

    That lets it run along a floor, but not down the seam between two cells.
    """
    line = Line(probe.x, probe.y, 0, 0, dx, dy)
    buried = _solid_all_round(space, probe, line.x, line.y)
    if buried is not None:
        return _hit_at_start(buried, in_level(space, float(line.x), float(line.y)), line)
    probe.x, probe.y, probe.width, probe.height = line.x, line.y, 0, 0
    impact = _first_crossing(space, probe, line, _use(triggers))
    if impact is not None:
        edge = impact.edge
        run, rise = int(edge.x1 - edge.x0), int(edge.y1 - edge.y0)
        if not edge.sloped:  # only its direction matters, and small numbers are quicker
            run, rise = -int(edge.normal_y), int(edge.normal_x)
        part = int(line.x - impact.x - edge.x0) * rise - int(line.y - impact.y - edge.y0) * run
        whole = run * int(dy) - rise * int(dx)
        facing = (edge.normal_x, edge.normal_y)
    if not is_within_walls(space, probe, line.x + dx, line.y + dy):
        walls = cast_box(space, probe, 0, line)
        if walls and (impact is None or walls[0].time < impact.time):
            impact = walls[0]
            part, whole = exact_time(space, probe, line, impact)
            add_impacts(space, probe, line, walls)
            facing = normal(space.touches[space.kept])
    if impact is None:
        return None
    x = quotient(int(line.x) * whole + int(dx) * part, whole)
    y = quotient(int(line.y) * whole + int(dy) * part, whole)
    source = impact.edge.piece.source
    target = target_of(source, impact.column, impact.row)
    return Hit(in_level(space, x, y), facing, _length(line, part, whole), target, tag_of(source))


def _solid_all_round(space: Space, probe: Box, x: i64, y: i64) -> Spot | None:
    inside: Spot | None = None
    for corner in range(4):
        inside = solid_over(space, probe, x - (corner & 1), y - (corner >> 1))
        if inside is None:
            break
    return inside


def _first_crossing(space: Space, probe: Box, line: Line, use: i64) -> Impact | None:
    # On the ray's two sides.
    left: Impact | None = None
    right: Impact | None = None
    start = 0.0
    while start < 1.0 and (left is None or right is None or max(left.time, right.time) > start):
        end = next_stage(space, line, start)
        spots = gather_along(space, probe, use, probe.mask, line, start, end)
        for number in range(spots.count):
            spot = spots.items[number]
            if _passes_wide_of(line, spot):
                continue
            for edge in edges_by(line, spot):
                time, sides = _ray_time(line, edge, spot)
                is_left = sides & 1 != 0 and (left is None or time < left.time)
                is_right = sides & 2 != 0 and (right is None or time < right.time)
                if is_left or is_right:
                    impact = Impact(time, 0, edge, spot)
                    left, right = impact if is_left else left, impact if is_right else right
        start = end
    if left is None or right is None:
        return None
    return left if left.time >= right.time else right


def _passes_wide_of(line: Line, spot: Spot) -> bool:
    """Whether the piece's bounds are wholly to one side of the ray."""
    piece, x, y = spot.piece, spot.x - line.x, spot.y - line.y
    one_x, other_x = (piece.left, piece.right) if line.dy < 0 else (piece.right, piece.left)
    one_y, other_y = (piece.bottom, piece.top) if line.dx < 0 else (piece.top, piece.bottom)
    return (
        cross(line.dx, line.dy, x + one_x, y + one_y) > 0.0
        or cross(line.dx, line.dy, x + other_x, y + other_y) < 0.0
    )


def _ray_time(line: Line, edge: Edge, spot: Spot) -> tuple[float, i64]:
    """When the ray crosses the edge from outside, and a bit for each of its sides that does."""
    x, y = line.x - spot.x, line.y - spot.y
    closing = cross(edge.x1 - edge.x0, edge.y1 - edge.y0, line.dx, line.dy)
    if closing <= 0.0 or not is_solid_side(edge):
        return NEVER, 0
    height = height_over(edge, x, y)
    if height < 0.0 or height_over(edge, x + line.dx, y + line.dy) > 0.0:
        return NEVER, 0
    first = cross(line.dx, line.dy, edge.x0 - x, edge.y0 - y)
    second = cross(line.dx, line.dy, edge.x1 - x, edge.y1 - y)
    sides: i64 = (1 if (first > 0.0) != (second > 0.0) else 0) | (2 if (first < 0.0) != (second < 0.0) else 0)
    return height / closing, sides
