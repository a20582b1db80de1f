"""How fast the thing that a body touches is going, measured from how it really moved.

Bounces, head bumps, jumps and wall slides are all relative to that.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.collision.sweep import touches
from surefoot.core.geometry.pieces import Source
from surefoot.core.geometry.poses import Track, motion_at
from surefoot.core.geometry.units import heading, to_px
from surefoot.core.movement.ground import conveyor_speed, floor_under
from surefoot.core.state.box import Box, box_of, root_of
from surefoot.core.state.space import Moved, Space
from surefoot.core.state.touch import Touch, touch_place

ROUNDING: Final = 2  # units by which a tick's motion can differ from the speed that gave it


def speed_of(space: Space, source: Source, x: float, y: float) -> tuple[float, float]:
    """In px/s, at a point in units on the thing's own lap.

    It is measured over this tick if the thing has had its turn, and over the last tick if that is still to come.
    """
    box = box_of(source)
    if box is not None:
        box = root_of(box)
        if _is_yet_to_move(space, box.moved_turn):
            return as_speed(space, box.last_moved_x, box.vx), as_speed(space, box.last_moved_y, box.vy)
        return as_speed(space, box.moved_x, box.vx), as_speed(space, box.moved_y, box.vy)
    track = source.track
    if track is None:
        return 0.0, 0.0
    is_late = _is_yet_to_move(space, track.turn)
    dx, dy = motion_at(
        track.last if is_late else track.now, track.before_last if is_late else track.last, x, y
    )
    return 0.0 - dx / 65536.0 * space.tick_rate, 0.0 - dy / 65536.0 * space.tick_rate


def has_moved(source: Source) -> bool:
    """Since the last tick ended."""
    box, track = box_of(source), source.track
    if box is not None:
        return root_of(box).moved_x != 0 or root_of(box).moved_y != 0
    return track is not None and track.now is not track.last


def _is_yet_to_move(space: Space, turn: i64) -> bool:
    return not space.stepping or turn > space.turn


def as_speed(space: Space, went: i64, likely: float) -> float:
    """A tick's motion in px/s. If it is only the rounding of a known speed, that speed."""
    speed = to_px(went) * space.tick_rate
    return likely if went and is_same_speed(space, speed, likely) else speed


def is_same_speed(space: Space, speed: float, other: float) -> bool:
    return abs(speed - other) <= to_px(ROUNDING) * space.tick_rate


def speed_at(space: Space, touch: Touch) -> tuple[float, float]:
    """The speed of the thing touched, where it is touched."""
    x, y = place_on_own_lap(touch)
    return speed_of(space, touch.edge.piece.source, x, y)


def place_on_own_lap(touch: Touch) -> tuple[float, float]:
    """Where a moving shape is touched. Anything else has one speed all over."""
    track = touch.edge.piece.source.track
    if track is None:
        return 0.0, 0.0
    x, y = touch_place(touch)
    return x - float(touch.x - track.now.x), y - float(touch.y - track.now.y)


def floor_speed(space: Space, box: Box) -> tuple[float, float]:
    """The speed of its floor, with a conveyor's; zero in the air."""
    floor = floor_under(space, box)
    if floor is None:
        return 0.0, 0.0
    vx, vy = speed_at(space, floor)
    belt = floor.edge.piece.source.tile.conveyor
    return (vx + belt, vy) if box.down & 1 else (vx, vy + belt)


def side_speed(space: Space, box: Box, direction: i64) -> tuple[float, float]:
    """The speed of what is flush with one side of the body; zero if nothing is."""
    return speed_at(space, space.touches[space.kept]) if touches(space, box, direction) else (0.0, 0.0)


def ride_speed(space: Space, box: Box) -> tuple[float, float]:
    """The speed at which its floor is carrying it in this tick, before its turn or after."""
    carrier = box.carrier
    if carrier is not None:
        return speed_of(space, carrier.source, 0.0, 0.0)
    return as_speed(space, box.carried_x, 0.0), as_speed(space, box.carried_y, 0.0)


def last_ride_speed(space: Space, box: Box) -> tuple[float, float]:
    """The speed at which its floor moved it in the last tick; zero in the air."""
    floor = floor_under(space, box)
    if floor is None:
        return 0.0, 0.0
    vx, vy = speed_at(space, floor)
    vx, vy = as_speed(space, box.last_carried_x, vx), as_speed(space, box.last_carried_y, vy)
    belt = conveyor_speed(space, box) if space.has_conveyors else 0.0
    return (vx + belt, vy) if box.down & 1 else (vx, vy + belt)


def note_motion(space: Space, first: Moved, pressed: dict[tuple[Box, int], None]) -> None:
    """Count what one move has done to a body, which was as `first` has it."""
    box = first.box
    dx, dy = box.x - first.x, box.y - first.y
    if box.root is not None or not (dx or dy):
        return
    box.stirred = True
    box.moved_x += dx
    box.moved_y += dy
    box.moved_turn = space.turn
    if not first.dragged:
        return
    if box.rides_shape or first.carrier is not None:
        carried_x = dx if box.rides_shape else part_within(dx, dx + box.owed_x)
        carried_y = dy if box.rides_shape else part_within(dy, dy + box.owed_y)
        box.carried_x += carried_x
        box.carried_y += carried_y
        dx, dy = dx - carried_x, dy - carried_y
    if dx and (box, int(heading(0, -dx))) in pressed:
        box.pushed_x += dx
    if dy and (box, int(heading(1, -dy))) in pressed:
        box.pushed_y += dy


def part_within(amount: i64, most: i64) -> i64:
    """The part of an amount that lies between zero and `most`, which may be negative."""
    return min(max(amount, min(most, 0)), max(most, 0))


def end_turn(box: Box) -> None:
    box.pushed_x = box.pushed_y = box.ahead_x = box.ahead_y = 0


def end_tick_for(box: Box) -> None:
    """This tick becomes the last."""
    if box.weight != 1.0:
        box.weight, box.is_driven, box.is_steady = 1.0, False, False
    box.last_moved_x, box.last_moved_y = box.moved_x, box.moved_y
    box.last_carried_x, box.last_carried_y = box.carried_x, box.carried_y
    is_moving = box.moved_x | box.moved_y | box.carried_x | box.carried_y | box.pushed_x | box.pushed_y != 0
    box.stirred = is_moving or box.wall_speed != 0.0 or box.balked or box.bounced
    box.moved_x = box.moved_y = box.carried_x = box.carried_y = 0
    if not is_moving:
        box.moved_turn = 0


def end_tick_for_shapes(space: Space) -> None:
    for source in list(space.restless):
        track = source.track
        if track is not None:
            source.track = Track(track.now, track.now, track.last, track.turn)
        if track is None or track.now is track.last:
            del space.restless[source]


def forget_motion(box: Box) -> None:
    """A jump is no motion."""
    box.moved_x = box.moved_y = box.carried_x = box.carried_y = 0
    box.wall_speed, box.balked, box.bounced = 0.0, False, False
    end_turn(box)
    end_tick_for(box)
