"""What a body stands on and leans against."""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.collision.surfaces import FLOOR, square_surface, surface
from surefoot.core.collision.sweep import touches
from surefoot.core.geometry.pieces import can_move
from surefoot.core.geometry.units import NOWHERE
from surefoot.core.movement.slopes import deflector, slope_room
from surefoot.core.state.box import Box
from surefoot.core.state.space import Space
from surefoot.core.state.touch import Touch


def floor_under(space: Space, box: Box) -> Touch | None:
    """The touch that holds the body up, valid until the next sweep. Wedged in a steep V, it is a wall's."""
    if box.down == NOWHERE or not touches(space, box, box.down):
        return None
    floor = best_floor(space, box)
    if floor is not None:
        return floor
    guide = deflector(space, box, box.down)
    if guide is not None and slope_room(space, box, guide, box.down, 1):
        return None
    floor = space.touches[space.kept]
    for number in range(space.kept + 1, space.touch_count):
        if _bears_more(space.touches[number], floor):
            floor = space.touches[number]
    return floor


def best_floor(space: Space, box: Box) -> Touch | None:
    """The walkable one of the last sweep's touches that bears the most."""
    best: Touch | None = None
    for number in range(space.kept, space.touch_count):
        touch = space.touches[number]
        if surface(box, touch) == FLOOR and (best is None or _bears_more(touch, best)):
            best = touch
    return best


def _bears_more(touch: Touch, other: Touch) -> bool:
    """The longer shared edge wins. Ties never go by position, which a mirror would change."""
    length, other_length = touch.high - touch.low, other.high - other.low
    if length != other_length:
        return length > other_length
    if touch.tilted != other.tilted:
        return other.tilted
    source, other_source = touch.edge.piece.source, other.edge.piece.source
    if can_move(source) != can_move(other_source):
        return can_move(source)
    tile, other_tile = source.tile, other_source.tile
    if tile is other_tile:
        return False
    return (tile.spring_height, tile.friction) > (other_tile.spring_height, other_tile.friction)


def conveyor_speed(space: Space, box: Box) -> float:
    """The speed of the ground under the body; astride two tiles equally, that of both together."""
    floor = floor_under(space, box)
    if floor is None or surface(box, floor) != FLOOR:
        return 0.0
    slowest = fastest = floor.edge.piece.source.tile.conveyor
    for number in range(space.kept, space.touch_count):
        touch = space.touches[number]
        if touch.high - touch.low == floor.high - floor.low and surface(box, touch) == FLOOR:
            speed = touch.edge.piece.source.tile.conveyor
            slowest, fastest = min(slowest, speed), max(fastest, speed)
    return (slowest + fastest) / 2.0


def is_against(space: Space, box: Box, kind: i64) -> bool:
    """Whether any side of the body touches a wall, or a ceiling."""
    for direction in range(4):
        if not space.has_slopes and square_surface(box, direction) != kind:
            continue
        touches(space, box, direction)
        for number in range(space.kept, space.touch_count):
            if surface(box, space.touches[number]) == kind:
                return True
    return False
