"""Move or turn a shape, a stride at a time, and stop short of crushing."""

from __future__ import annotations

import math
from typing import Final, final

from mypy_extensions import i64

from surefoot.core.collision.overlap import overlapping
from surefoot.core.collision.strides import STRIDES_PER_TILE, Placing, Stride, bodies_by, is_long, offenders
from surefoot.core.contacts.enter_exit import known_overlap
from surefoot.core.contacts.making import own_contact
from surefoot.core.editing.posing import origins_of, pieces_in, put_in_pose, set_track
from surefoot.core.editing.terrain import Prop, Terrain
from surefoot.core.geometry.pieces import BLOCKS, TRIGGERS, Source, pose_of
from surefoot.core.geometry.poses import AT_REST, Pose, Track, is_turned_alike, motion_at, shifted, turned
from surefoot.core.geometry.units import DEGREE, LIMIT, to_px, to_units, units_of
from surefoot.core.movement.eject import free_embedded
from surefoot.core.movement.journal import undo
from surefoot.core.movement.making_way import main_direction, make_way, riders_of
from surefoot.core.state.box import Box, Overlap, root_of
from surefoot.core.state.space import Space
from surefoot.core.stepping.move import check_laps
from surefoot.core.stepping.reporting import arrive, report_indirect
from surefoot.model.constants import WORLD_LIMIT

# In one call. Past that they grow longer, and are halved only where they meet a body.
MOST_STRIDES: Final = 1024
MOST_SETBACKS: Final = 256  # short strides that fail with no whole one between; a body is then jammed
WIDEST_STRIDE: Final = 3.0  # degrees


@final
class Journey:
    """One call's motion: a shift, or else a turn about (x, y)."""

    def __init__(self, start: Pose, dx: i64, dy: i64, degrees: float, x: i64, y: i64) -> None:
        self.start = start
        self.dx = dx
        self.dy = dy
        self.degrees = degrees
        self.x = x
        self.y = y
        self.length = float(max(abs(dx), abs(dy)))  # units; the furthest that a corner goes
        self.riders: dict[Box, None] = {}
        # For a trigger: the bodies near it, and whether it has been in each.
        self.sensing: dict[Box, bool] = {}

    def pose_at(self, part: float) -> Pose:
        if self.degrees:
            return turned(self.start, self.degrees * part, self.x, self.y)
        return shifted(self.start, to_units(to_px(self.dx) * part), to_units(to_px(self.dy) * part))


def move_shape(terrain: Terrain, prop: Prop, dx: float, dy: float) -> bool:
    check_laps(terrain.space, dx, dy)
    placing = _placing(prop, BLOCKS)
    across, down = units_of(dx), units_of(dy)
    _require_in_world(
        placing.left + across, placing.top + down, placing.right + across, placing.bottom + down
    )
    return not (across or down) or _travel(terrain, prop, Journey(placing.pose, across, down, 0.0, 0, 0))


def turn_shape(terrain: Terrain, prop: Prop, degrees: float, x: i64, y: i64) -> bool:
    if abs(degrees) > 720.0:  # one whole turn meets all that more would
        degrees = math.copysign(360.0 + abs(degrees) % 360.0, degrees)
    placing = _placing(prop, BLOCKS)
    across = float(max(abs(placing.left - x), abs(placing.right - x)))
    down = float(max(abs(placing.top - y), abs(placing.bottom - y)))
    radius: i64 = int(math.sqrt(across * across + down * down)) + 2
    _require_in_world(x - radius, y - radius, x + radius, y + radius)
    journey = Journey(placing.pose, 0, 0, degrees, x, y)
    journey.length = float(radius) * abs(degrees) * DEGREE
    check_laps(terrain.space, journey.length / 65536.0, journey.length / 65536.0)
    return not degrees or _travel(terrain, prop, journey)


def _require_in_world(left: i64, top: i64, right: i64, bottom: i64) -> None:
    if min(left, top) < -LIMIT or max(right, bottom) > LIMIT:
        raise ValueError(
            f"that could take the shape past the world's end, at {WORLD_LIMIT} px each way from the origin"
        )


def _placing(prop: Prop, use: i64) -> Placing:
    return Placing(pose_of(prop.source), prop.source.pieces, use)


def _travel(terrain: Terrain, prop: Prop, journey: Journey) -> bool:
    space = terrain.space
    if prop.source.track is None:
        set_track(terrain, prop, Track(AT_REST, AT_REST, AT_REST, space.turn))
    strides = min(journey.length * float(STRIDES_PER_TILE) / float(space.tile), float(MOST_STRIDES))
    full_step = 1.0 / float(math.ceil(max(1.0, strides, abs(journey.degrees) / WIDEST_STRIDE)))
    done, step, was_taken = 0.0, full_step, True
    setbacks: i64 = 0
    while done < 1.0 and setbacks < MOST_SETBACKS:
        part = done + step if done + step < 1.0 - step * 1e-6 else 1.0
        length: i64 = int(journey.length * (part - done)) + 2
        if _take_stride(terrain, prop, journey, part, length):
            if step == full_step:
                setbacks = 0  # a whole stride has been taken, so nothing is jammed
            if was_taken:  # two halves have made up a stride that failed, so what stopped it has been passed
                step = min(2.0 * step, full_step)
            done, was_taken = part, True
        elif (part - done) * journey.length < 1.0:
            break  # it is within a unit of what stops it
        else:
            step, was_taken = (part - done) * 0.5, False
            setbacks += 0 if is_long(space, length) else 1
    _report(space, prop, journey, done == 1.0)
    return done == 1.0


def _take_stride(terrain: Terrain, prop: Prop, journey: Journey, part: float, length: i64) -> bool:
    space, source, track = terrain.space, prop.source, prop.source.track
    if track is None:
        return False
    pose = journey.pose_at(part)
    pieces = source.pieces if is_turned_alike(pose, track.now) else pieces_in(prop, pose)
    stride = _stride_to(prop, Placing(pose, pieces, BLOCKS), length)
    old = stride.old
    if not source.tile.solid:
        _note_passed(space, _stride_to(prop, Placing(pose, pieces, TRIGGERS), length), journey)
    riders = riders_of(space, stride) if old.edges else []
    for rider in riders:
        journey.riders[root_of(rider.box)] = None
    mark, pressed = len(space.journal), len(space.pressed)
    put_in_pose(terrain, prop, Track(pose, track.last, track.before_last, space.turn), pieces)
    if not stride.new.edges or make_way(space, stride, riders):
        return True
    undo(space, mark)
    del space.pressed[pressed:]
    put_in_pose(terrain, prop, track, old.pieces)
    return False


def _stride_to(prop: Prop, new: Placing, length: i64) -> Stride:
    old = _placing(prop, new.use)
    return Stride(prop.source, old, new, origins_of(prop, old, new), length)


def _note_passed(space: Space, stride: Stride, journey: Journey) -> None:
    for near in bodies_by(space, stride, 1):
        if near.box.senses & stride.source.tile.layer and not journey.sensing.get(near.box, False):
            # One that was put inside it, and has not moved since, has yet to be told so.
            starts_inside = near.box not in journey.sensing and _is_in(space, near.box, stride.source)
            journey.sensing[near.box] = starts_inside or bool(offenders(stride, near))


def _is_in(space: Space, box: Box, source: Source) -> bool:
    return any(spot.piece.source is source for spot in overlapping(space, box, TRIGGERS, box.senses))


def _report(space: Space, prop: Prop, journey: Journey, arrived: bool) -> None:
    source = prop.source
    # Strides that were undone may have pressed on any number of bodies; only what stopped it in the end counts.
    del space.squished[: len(space.squished) - (0 if arrived else 1)]
    for box, was_met in journey.sensing.items():
        is_new = was_met and known_overlap(box.triggers, source, 0, 0) is None
        if is_new:
            dx, dy = motion_at(journey.start, journey.pose_at(1.0), float(box.x), float(box.y))
            space.log.append(own_contact(space, "enter", box, source, 0, 0, main_direction(dx, dy)))
            box.triggers = (*box.triggers, Overlap(source, 0, 0))
        arrive(space, box)
    report_indirect(space)
    for box in journey.riders:
        box.rides_shape = False
    free_embedded(space)
