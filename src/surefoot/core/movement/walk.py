"""Motion along one axis: walking across `up`, and falling or rising along it.

Each stride is checked by a sweep or a cast before it is taken, so no decision here can put a body in a solid.
A motion returns its *stops*: a bit for each direction in which it was brought to a halt.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.collision.surfaces import CEILING, FLOOR, surface
from surefoot.core.collision.sweep import sweep, touches
from surefoot.core.geometry.pieces import facing
from surefoot.core.geometry.units import step_x, step_y
from surefoot.core.movement.ground import best_floor, floor_under
from surefoot.core.movement.slopes import deflector, edge_left, follow_slope, is_better_guide
from surefoot.core.state.box import Box
from surefoot.core.state.path import advance
from surefoot.core.state.sides import front
from surefoot.core.state.space import Space, keep_touches
from surefoot.core.state.touch import Touch

# A ceiling tilted less than 30 degrees (whose sine, squared, this is) ends a rise, or a jump would cling to it.
FLAT_CEILING: Final = 0.25
STEEPEST_RISE: Final = 64  # units: more than a slope of 89 degrees climbs in one
STOPS_IN_X: Final = 0b0101  # the bits of RIGHT and LEFT
STOPS_IN_Y: Final = 0b1010


def slide(space: Space, box: Box, direction: i64, distance: i64) -> i64:
    """Go in a direction, turning aside along slopes that cannot be stood on."""
    stops: i64 = 0
    while True:
        gap = sweep(space, box, direction, distance)
        advance(box, direction, gap)
        distance -= gap
        if not distance:
            return stops
        guide = deflector(space, box, direction)
        keep_touches(space)
        used = 0 if guide is None else _deflect(space, box, guide, direction, distance)
        if guide is None or not used:
            return 1 << direction
        if direction ^ 2 == box.down and _part_along(box, guide, direction) < FLAT_CEILING:
            stops = 1 << direction
        distance -= used
        if not distance:
            return stops


def _part_along(box: Box, guide: Touch, direction: i64) -> float:
    """The part of a motion that lies along a slope. What is pushed must get out of the way, so keeps it all."""
    lean = facing(guide.edge, direction ^ 1)
    return 1.0 if box.forced else lean * lean


def _deflect(space: Space, box: Box, guide: Touch, direction: i64, distance: i64) -> i64:
    """Go along the slope by the part of the motion that lies along it. Returns how much motion that used."""
    part = _part_along(box, guide, direction)
    wanted: i64 = max(1, int(float(distance) * part))
    went = follow_slope(space, box, guide, direction, wanted)
    if went == wanted or not went:
        return distance if went else 0
    used: i64 = int(float(went) / part)
    return min(distance, max(went, used))


def walk(space: Space, box: Box, direction: i64, distance: i64, follow: bool) -> i64:
    """Go across `up`, over walkable ground. With `follow`, keep to the ground where it goes down."""
    if not (space.has_slopes or box.step_height or box.finds_holes) and distance <= _length(box, direction):
        follow = False  # there is nothing to follow, and no floor can be passed unnoticed
    first = True
    stops: i64 = 0
    while distance:
        reach: i64 = 0
        guide: Touch | None = None
        if follow and touches(space, box, box.down):
            reach, guide = footing(space, box, direction)
            if reach and space.stepping and not first:
                _keep_as_passed(space)
        first = False

        went: i64 = 0
        give = box.step_height  # how far it may drop to stay on the ground
        stride = min(distance, reach) if reach else distance
        if guide is not None:
            went = follow_slope(space, box, guide, direction, stride)
            if not went:
                # Within a unit or so of where two slopes meet: cross that unit level.
                stride = 1
                give += int(abs(facing(guide.edge, direction) / facing(guide.edge, box.down))) + 1
        if not went:
            went = sweep(space, box, direction, stride)
            advance(box, direction, went)
            if went < stride:
                further = _get_past(space, box, direction, distance - went)
                if not further:
                    stops = 1 << direction
                    distance = went
                went += further
        distance -= went
        if reach and give and (went >= reach or stride == 1):
            _keep_to_ground(space, box, give)
        if box.finds_holes and reach and distance and _is_over_hole(space, box, direction, distance):
            break
    return stops


def _is_over_hole(space: Space, box: Box, direction: i64, distance: i64) -> bool:
    """Whether it has no floor here, and would find one again if it went on."""
    if floor_under(space, box) is not None:
        return False
    _nudge(box, direction, distance)
    floor = floor_under(space, box)
    _nudge(box, direction, -distance)
    return floor is not None


def _length(box: Box, direction: i64) -> i64:
    return box.height if direction & 1 else box.width


def footing(space: Space, box: Box, direction: i64) -> tuple[i64, Touch | None]:
    """How far the ground that the last sweep touched goes on unchanged (0 if none is walkable), and its slope."""
    back = -front(box, direction ^ 2)
    level: i64 = 0
    slope: Touch | None = None
    for number in range(space.kept, space.touch_count):
        touch = space.touches[number]
        if surface(box, touch) != FLOOR:
            continue
        if touch.tilted and edge_left(box, touch, direction) > 0:
            if slope is None or is_better_guide(box, touch, slope, direction):
                slope = touch
        else:
            level = max(level, _level_end(touch, direction) - back)
    if slope is not None and (not level or facing(slope.edge, direction) < 0.0):
        return edge_left(box, slope, direction), slope
    return level, None


def _level_end(touch: Touch, direction: i64) -> i64:
    """How far along the direction a flat floor, or a point that the body is balanced on, reaches."""
    edge = touch.edge
    if edge.sloped or touch.low == touch.high:
        return -touch.low if direction & 2 else touch.low
    if edge.piece.source.material == 0:  # the world's edge
        return 1 << 42
    if direction & 1:
        return -touch.y - edge.top if direction & 2 else touch.y + edge.bottom
    return -touch.x - edge.left if direction & 2 else touch.x + edge.right


def _keep_as_passed(space: Space) -> None:
    for number in range(space.kept, space.touch_count):
        space.touches[number].passed = True
    keep_touches(space)


def _keep_to_ground(space: Space, box: Box, give: i64) -> None:
    drop = sweep(space, box, box.down, give)
    if drop and best_floor(space, box) is not None:
        advance(box, box.down, drop)


def _get_past(space: Space, box: Box, direction: i64, distance: i64) -> i64:
    """Climb, step over or duck under what the last sweep met. Returns the motion used; 0 keeps the hits."""
    ramp = _ramp(space, box, direction)
    if ramp is not None:
        went = follow_slope(space, box, ramp, direction, distance)
        if not went:
            # The slope is no obstacle, so the hit is whatever will not let the body rise.
            _keep_overhead(space, box, direction, ramp)
        return went

    lip = _lip_width(space, box, direction) if box.step_height else 0
    roof = deflector(space, box, direction)
    first = space.kept
    keep_touches(space)
    if (lip or roof is not None) and floor_under(space, box) is not None:
        if 0 < lip <= distance and _step_up(space, box, direction, lip):
            space.kept = first
            return lip
    elif roof is not None and surface(box, roof) == CEILING:
        return _deflect(space, box, roof, direction, distance)
    return 0


def _ramp(space: Space, box: Box, direction: i64) -> Touch | None:
    """The steepest of the last sweep's touches, if they are all walkable."""
    ramp: Touch | None = None
    for number in range(space.kept, space.touch_count):
        touch = space.touches[number]
        if surface(box, touch) != FLOOR:
            return None
        if ramp is None or is_better_guide(box, touch, ramp, direction):
            ramp = touch
    return ramp


def _keep_overhead(space: Space, box: Box, direction: i64, ramp: Touch) -> None:
    rise: i64 = int(facing(ramp.edge, direction) / facing(ramp.edge, box.down)) + 1
    x, y = box.x, box.y
    _nudge(box, box.down ^ 2, sweep(space, box, box.down ^ 2, rise))
    if space.touch_count == space.kept:
        touches(space, box, direction)
    keep_touches(space)
    box.x, box.y = x, y


def _lip_width(space: Space, box: Box, direction: i64) -> i64:
    """How far the body must go to be over the top of all that the last sweep met."""
    width: i64 = 1
    for number in range(space.kept, space.touch_count):
        touch = space.touches[number]
        if touch.tilted and surface(box, touch) != FLOOR and facing(touch.edge, box.down) < 0.0:
            width = max(width, edge_left(box, touch, direction) + 1)
    return width


def _step_up(space: Space, box: Box, direction: i64, width: i64) -> bool:
    """Rise by just the lip's height and cross onto it, if there is floor there and room to."""
    if _try_step(space, box, direction, width, box.step_height):
        return True
    return space.has_slopes and _try_step(space, box, direction, width, box.step_height + STEEPEST_RISE)


def _try_step(space: Space, box: Box, direction: i64, width: i64, look_from: i64) -> bool:
    x, y, up = box.x, box.y, box.down ^ 2
    rise = _lip_height(space, box, direction, width, look_from)
    if not rise or sweep(space, box, up, rise) < rise:
        return False
    _nudge(box, up, rise)
    possible = sweep(space, box, direction, width) == width
    box.x, box.y = x, y
    if possible:
        advance(box, up, rise)
        advance(box, direction, width)
    return possible


def _lip_height(space: Space, box: Box, direction: i64, width: i64, look_from: i64) -> i64:
    """How far above its feet the floor is, `width` ahead; 0 if there is none that it can step up to."""
    x, y = box.x, box.y
    _nudge(box, direction, width)
    _nudge(box, box.down ^ 2, look_from)
    rise = look_from - sweep(space, box, box.down, look_from)
    floor = best_floor(space, box)
    box.x, box.y = x, y
    if floor is None:
        return 0
    most = box.step_height
    if floor.tilted and facing(floor.edge, direction) < 0.0:
        # The body is a unit past the lip, and what the slope has risen by there is no part of the step.
        most += int(facing(floor.edge, direction) / facing(floor.edge, box.down)) + 1
    return rise if rise <= most else 0


def _nudge(box: Box, direction: i64, distance: i64) -> None:
    """Put the box elsewhere for a moment, to look from there."""
    box.x += step_x(direction) * distance
    box.y += step_y(direction) * distance


def is_at_ledge(space: Space, box: Box, direction: i64) -> bool:
    """Whether a speck that walks from the body's foremost support to just past its leading foot falls off."""
    down = box.down
    if not touches(space, box, down):
        return False
    supported = False
    start: i64 = 0  # the speck's leading side, along the direction
    for number in range(space.kept, space.touch_count):
        touch = space.touches[number]
        if surface(box, touch) == FLOOR:
            if not touch.edge.sloped and _level_end(touch, direction) > front(box, direction):
                return False  # this very edge goes on
            end = -touch.low if direction & 2 else touch.high
            if touch.edge.sloped and facing(touch.edge, direction) > 0.0:
                end += 1  # the slope falls away ahead of the point that is touched
            start = max(start, end) if supported else end
            supported = True
    if not supported:
        return False

    x, y, width, height, tracing, kept = box.x, box.y, box.width, box.height, box.tracing, space.kept
    distance, feet = front(box, direction) + 1 - start, front(box, down)
    box.width = box.height = 1
    box.tracing = False
    _nudge(box, direction, start - front(box, direction))
    _nudge(box, down, feet - front(box, down))
    at_ledge = not walk(space, box, direction, distance, True) and floor_under(space, box) is None
    box.x, box.y, box.width, box.height = x, y, width, height
    box.tracing, space.kept = tracing, kept
    return at_ledge
