"""Find out what is at each place, and where walking and climbing lead, when first asked."""

from __future__ import annotations

import math
from typing import Final, final

from mypy_extensions import i64

from surefoot.core.collision.gather import gather
from surefoot.core.collision.overlap import fits, overlaps
from surefoot.core.collision.sweep import sweep
from surefoot.core.geometry.pieces import FILLS, TRIGGERS, Zone
from surefoot.core.geometry.units import to_px, units_of
from surefoot.core.movement.ground import floor_under
from surefoot.core.stepping.move import move
from surefoot.model.constants import ALL
from surefoot.movers._axes import up_of
from surefoot.movers._ladders import shift_between_rails
from surefoot.movers.chasing.piloting.frame import Span
from surefoot.movers.chasing.piloting.harm import HAZARD, is_harmed, is_in_a_hazard
from surefoot.movers.chasing.piloting.pilot import drift_of, updraught_on
from surefoot.movers.chasing.piloting.places import (
    BLOCKED,
    FLOOR,
    OPEN,
    RUNG,
    SPRING,
    UNFIT,
    UNKNOWN,
    Place,
    column_of,
    key_of,
)
from surefoot.movers.chasing.staging.stage import LADDER
from surefoot.movers.chasing.staging.stand_in import StandIn

ROUNDING: Final = 1.0 / 64.0  # px
STEEPEST: Final = 3.0  # the rise of a floor for each px along it, beyond which it is not followed
DEEPEST: Final = 128  # steps that are looked down


@final
class Survey:
    def __init__(self, stand_in: StandIn) -> None:
        self._stand_in = stand_in
        self._space = stand_in.stage.space
        self._frame = stand_in.frame
        self._places: dict[int, Place] = {}
        box = stand_in.box
        self._slant = min(STEEPEST, box.slope_sine / max(box.slope_cosine, ROUNDING))
        self._lip = to_px(box.step_height) + ROUNDING

    def at(self, column: i64, row: i64) -> Place:
        frame = self._frame
        column, row = frame.across.on_first_lap(column), frame.up.on_first_lap(row)
        key = key_of(column, row)
        place = self._places.get(key)
        if place is None:
            place = self._places[key] = Place(key, column, row, 0.0, 0.0)
        return self.known(place)

    def size(self) -> int:
        return len(self._places)

    def by_key(self, key: i64) -> Place:
        column = column_of(key)
        return self.at(column, key - key_of(column, 0))

    def around(self, u: float, v: float) -> Place:
        across = self._frame.across
        return self.at(across.step_at(u + across.step / 2.0), self._frame.up.step_at(v))

    def known(self, place: Place) -> Place:
        if place.kind == UNKNOWN:
            self._look_at(place)
        return place

    def beside(self, place: Place, way: i64) -> Place:
        other = place.right if way > 0 else place.left
        if other is not None:
            return self.known(other)
        other = self.at(place.column + way, place.row)
        if way > 0:
            place.right, other.left = other, place
        else:
            place.left, other.right = other, place
        return other

    def over(self, place: Place, way: i64) -> Place:
        other = place.above if way > 0 else place.below
        if other is not None:
            return self.known(other)
        other = self.at(place.column, place.row + way)
        if way > 0:
            place.above, other.below = other, place
        else:
            place.below, other.above = other, place
        return other

    def walk_from(self, place: Place, way: i64) -> Place | None:
        """The floor in the next column, if a walk gets there unharmed."""
        if not place.knows_walks:
            is_floor = place.kind == FLOOR
            place.walk_left = self._walk(place, -1) if is_floor else None
            place.walk_right = self._walk(place, 1) if is_floor else None
            place.knows_walks = True
        other = place.walk_right if way > 0 else place.walk_left
        return None if other is None else self.known(other)

    def climb_from(self, place: Place, way: i64) -> Place | None:
        other = self.over(place, way)
        lower = place if way > 0 else other
        return other if lower.has_ladder and (other.kind == RUNG or other.kind == FLOOR) else None

    def floor_at(self, u: float, v: float, kind: i64) -> Place | None:
        """The FLOOR or SPRING that a body at (u, v) stands on."""
        across = self._frame.across
        column = across.step_at(u + across.step / 2.0)
        gap = u - float(column) * across.step
        found = self._floor_in(column, v, abs(gap) * self._slant + self._lip, kind)
        if found is None and gap != 0.0:
            slack = (across.step - abs(gap)) * self._slant + self._lip
            return self._floor_in(column + (1 if gap > 0.0 else -1), v, slack, kind)
        return found

    def rung_at(self, u: float, v: float) -> Place | None:
        """The nearest place on the ladder that a body at (u, v) holds."""
        frame, middle = self._frame, self.around(u, v + self._frame.up.step / 2.0)
        best: Place | None = None
        least = math.inf
        for row in range(middle.row - 1, middle.row + 2):
            for column in range(middle.column - 1, middle.column + 2):
                place = self.at(column, row)
                is_its_top = place.kind == FLOOR and self.over(place, -1).has_ladder
                if is_its_top or (place.has_ladder and (place.kind == RUNG or place.kind == FLOOR)):
                    gap = frame.gap_between(place.u, place.v, u, v)
                    if gap < least:
                        best, least = place, gap
        return best

    def floor_below(self, u: float, v: float) -> Place | None:
        place = self.around(u, v)
        for depth in range(DEEPEST):
            if place.kind == FLOOR:
                return place
            if place.kind == UNFIT or place.kind == SPRING or (place.kind == BLOCKED and depth > 1):
                break
            place = self.over(place, -1)
        return None

    def forget(self, span: Span) -> bool:
        """False if it knew nothing there."""
        across, up = self._frame.across, self._frame.up
        left, right = across.step_at(span.left), across.step_at(span.right) + 2
        low, high = up.step_at(span.low) - 1, up.step_at(span.high) + 1
        if int(right - left) * int(high - low) > len(self._places):
            places = [it for it in self._places.values() if self._frame.touch(Span(it.u, it.v), span)]
        else:
            keys = [
                int(key_of(across.on_first_lap(column), up.on_first_lap(row)))
                for column in range(left, right)
                for row in range(low, high)
            ]
            places = [self._places[key] for key in keys if key in self._places]
        for place in places:
            place.kind, place.knows_walks = UNKNOWN, False
        return len(places) > 0

    def is_safe_at(self, u: float, v: float) -> bool:
        box = self._stand_in.probe(u, v)
        return fits(self._space, box, box.x, box.y) and not is_in_a_hazard(self._space, box)

    def _floor_in(self, column: i64, v: float, slack: float, kind: i64) -> Place | None:
        up = self._frame.up
        best: Place | None = None
        for row in range(up.step_at(v - slack), up.step_at(v + slack) + 1):
            place = self.at(column, row)
            gap = abs(up.nearest(place.v - v, 0.0))
            if place.kind == kind and gap <= slack:
                best, slack = place, gap
        return best

    def _walk(self, place: Place, way: i64) -> Place | None:
        frame, stand_in = self._frame, self._stand_in
        stand_in.rest_at(place.u, place.v)
        stride = float(place.column + way) * frame.across.step - place.u
        if drift_of(stand_in.hero, frame, True) * float(way) <= -stand_in.hero._run_speed:
            return None
        dx, dy = frame.point(stride, 0.0)
        if is_harmed(list(move(self._space, stand_in.box, dx, dy, True, True)), stand_in.box):
            return None
        if frame.across.nearest(frame.u_of(stand_in.box) - place.u - stride, 0.0) != 0.0:
            return None
        return self._floor_in(place.column + way, frame.v_of(stand_in.box), ROUNDING, FLOOR)

    def _look_at(self, place: Place) -> None:
        frame = self._frame
        place.u, place.v = float(place.column) * frame.across.step, float(place.row) * frame.up.step
        place.has_ladder = place.is_in_zone = place.has_flow = place.is_in_an_updraught = False
        place.is_sloped = place.is_one_way = False
        place.grip, place.belt, place.spring_height = 1.0, 0.0, 0.0
        if place.v < frame.bottom:
            place.kind = BLOCKED
            return
        if not self._find_floor(place):
            box = self._stand_in.probe(place.u, place.v)
            place.kind = OPEN if fits(self._space, box, box.x, box.y) else BLOCKED
        if place.kind != BLOCKED:
            self._look_inside(place)

    def _find_floor(self, place: Place) -> bool:
        space, reach = self._space, units_of(self._frame.up.step) - 1
        box = self._stand_in.probe(place.u, place.v + to_px(reach))
        v = place.v + to_px(reach - sweep(space, box, box.down, reach))
        if space.touch_count == space.kept:
            return False
        box = self._stand_in.probe(place.u, v)
        floor = floor_under(space, box) if fits(space, box, box.x, box.y) else None
        if floor is None:
            return False
        tile = floor.edge.piece.source.tile
        place.v, place.grip, place.belt, place.spring_height = (
            v,
            tile.friction,
            tile.conveyor,
            tile.spring_height,
        )
        place.is_sloped = floor.edge.sloped
        place.is_one_way = floor.edge.piece.uses & FILLS == 0
        if tile.tag == HAZARD or is_in_a_hazard(self._space, box):
            place.kind = UNFIT
        elif tile.spring_height > 0.0:
            place.kind = (
                UNFIT if self._is_off_a_spring(place, -1.0) or self._is_off_a_spring(place, 1.0) else SPRING
            )
        else:
            place.kind = FLOOR
        return True

    def _is_off_a_spring(self, place: Place, way: float) -> bool:
        """Whether a hair to that side, another floor holds it up."""
        floor = floor_under(self._space, self._stand_in.probe(place.u + way * ROUNDING, place.v))
        return floor is not None and floor.edge.piece.source.tile.spring_height == 0.0

    def _look_inside(self, place: Place) -> None:
        box = self._stand_in.probe(place.u, place.v)
        spots = gather(self._space, box, TRIGGERS, ALL, box.x, box.y, box.x + box.width, box.y + box.height)
        for number in range(spots.count):
            spot = spots.items[number]
            if overlaps(spot, box.x, box.y, box.width, box.height):
                zone = spot.piece.source.zone
                if zone is not None:
                    self._note_zone(place, zone)
                place.has_ladder = place.has_ladder or spot.piece.source.tile.tag == LADDER
        if place.kind == FLOOR and place.is_in_an_updraught and self._is_blown_off_its_feet():
            place.kind = UNFIT
        if place.has_ladder:
            self._line_up_with_ladder(place)

    def _is_blown_off_its_feet(self) -> bool:
        pull = self._stand_in.body.local_gravity / self._space.tick_rate
        return updraught_on(self._stand_in.hero, self._frame) > pull

    def _note_zone(self, place: Place, zone: Zone) -> None:
        place.is_in_zone = True
        place.has_flow = place.has_flow or zone.flow_x != 0.0 or zone.flow_y != 0.0
        if zone.gravity_scale <= 0.0 or self._frame.v_at(zone.flow_x, zone.flow_y) > 0.0:
            place.is_in_an_updraught = True

    def _line_up_with_ladder(self, place: Place) -> None:
        body = self._stand_in.body
        shift = shift_between_rails(body, up_of(body), 0.0)
        half_step = self._frame.across.step / 2.0
        is_nearest = -half_step < shift <= half_step and self._stand_in.hero.climb_speed > 0.0
        place.has_ladder = is_nearest and self.is_safe_at(place.u + shift, place.v)
        if place.has_ladder and place.kind == OPEN:
            place.u, place.kind = place.u + shift, RUNG
