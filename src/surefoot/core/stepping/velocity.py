"""Move a body by its velocity for one tick."""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.collision.overlap import zone_of
from surefoot.core.collision.sweep import touches
from surefoot.core.contacts.hits import report_hits
from surefoot.core.geometry.pieces import Zone
from surefoot.core.geometry.units import NOWHERE, to_px, units_of
from surefoot.core.movement.ground import conveyor_speed
from surefoot.core.movement.pushing import CRUSHING
from surefoot.core.movement.walk import STOPS_IN_X, STOPS_IN_Y, slide, walk
from surefoot.core.state.box import Box
from surefoot.core.state.path import note_speed
from surefoot.core.state.sides import front
from surefoot.core.state.space import Space
from surefoot.core.stepping.bounces import glance, impact_speed, rebound, spring, surface_speed
from surefoot.core.stepping.forces import accelerated, flight, pull_on
from surefoot.core.stepping.head_start import left_to_go
from surefoot.core.stepping.lanes import OFF_LANE, follow_lane, note_if_steady, open_lane
from surefoot.core.stepping.move import check_laps, displace
from surefoot.core.stepping.reporting import arrive, report_pushes


def apply_velocity(space: Space, box: Box, dt: float) -> None:
    down, old_vx, old_vy = box.down, box.vx, box.vy
    zone: Zone | None = None
    if space.has_zones and not (box.lane_is_quiet and box.in_lane):
        zone = zone_of(space, box)
    pull = pull_on(space, box, zone, dt)
    vx, vy = accelerated(box, zone, pull, dt)
    dx, dy = flight(box, zone, vx, vy, dt)

    first, start_x, start_y = space.kept, box.x, box.y
    stops = follow_lane(space, box, dx, dy, True, True)
    in_lane = stops != OFF_LANE
    if not in_lane:
        stops = _sweep_by(space, box, dx, dy, dt)
        if stops == CRUSHING:
            vx, vy, stops = old_vx, old_vy, 0  # it goes on pressing, but gathers no speed
    if pull and down & 1 and stops & STOPS_IN_Y:
        vy = _speed_at_hit(space, box, first, stops, old_vy, vy, pull, box.y - start_y)
    elif pull and not down & 1 and stops & STOPS_IN_X:
        vx = _speed_at_hit(space, box, first, stops, old_vx, vx, pull, box.x - start_x)
    box.vx, box.vy = vx, vy  # contacts take the speed before the impact
    note_speed(box)

    if not in_lane:
        _report(space, box, first, pull, stops)
        open_lane(space, box, dx, dy, stops, True)
        return
    if not box.was_uneventful:
        arrive(space, box)
    if stops:
        box.vx, box.vy = rebound(space, box, first, pull, stops)
    note_if_steady(box, old_vx, old_vy, box.x - start_x, box.y - start_y)


def _speed_at_hit(
    space: Space, box: Box, first: i64, stops: i64, old: float, new: float, pull: float, went: i64
) -> float:
    """Along `up`."""
    dt, down = 1.0 / space.tick_rate, box.down
    other = surface_speed(space, box, first, down if stops >> down & 1 else down ^ 2)
    if not other:
        return impact_speed(old, new, pull, dt, to_px(went))
    went += box.pushed_y + box.ahead_y if down & 1 else box.pushed_x + box.ahead_x
    return other + impact_speed(old - other, new - other, pull, dt, to_px(went) - other * dt)


def _sweep_by(space: Space, box: Box, dx: float, dy: float, dt: float) -> i64:
    down, first = box.down, space.kept
    if space.has_conveyors and down != NOWHERE:
        if down & 1:
            dx += conveyor_speed(space, box) * dt
        else:
            dy += conveyor_speed(space, box) * dt
    if space.wraps:
        check_laps(space, dx, dy)
    if box.stirred:
        dx, dy = left_to_go(space, box, dx, dy)
    start = box.x if down & 1 else box.y
    stops = displace(space, box, dx, dy, True, True)
    if stops == CRUSHING:
        box.balked = abs((box.x if down & 1 else box.y) - start) < abs(units_of(dx if down & 1 else dy))
        box.stirred = True
        return stops
    # A move ends with its sweep along `up`, which has already shown if there is nothing that way.
    fall = dy if down & 1 else dx
    is_clear = (
        space.touch_count == first
        and down != NOWHERE
        and not box.moves_others
        and 0.001 < abs(fall) < to_px(space.tile) * 0.5
    )
    stops = _meet_flush(space, box, 0, 0.0 if is_clear and not down & 1 else dx, stops)
    return _meet_flush(space, box, 1, 0.0 if is_clear and down & 1 else dy, stops)


def _report(space: Space, box: Box, first: i64, pull: float, stops: i64) -> None:
    """Report the touches kept since `first`, and let them change the body's speed."""
    arrive(space, box)
    if box.moves_others:
        report_pushes(space)
    if space.kept == first and not box.hits and not stops:
        return  # in free flight
    change_x, change_y = glance(space, box, first, pull) if box.restitution else (0.0, 0.0)
    if change_x or change_y:
        vx, vy, stops = box.vx + change_x, box.vy + change_y, 0
    else:
        vx, vy = rebound(space, box, first, pull, stops)
    report_hits(space, box, first, space.log, None)
    box.vx, box.vy = vx, vy
    if space.has_springs and box.down != NOWHERE and stops >> box.down & 1:
        spring(space, box)


def _meet_flush(space: Space, box: Box, axis: i64, amount: float, stops: i64) -> i64:
    """A body that ends its tick exactly against something in its way has hit it. Returns `stops` with that added."""
    direction = axis if amount > 0.0 else axis + 2
    if not amount or stops >> direction & 1:
        return stops
    box.planning = box.blocks
    if touches(space, box, direction) and _any_square(space):
        x, y, kept, path_count, start = box.x, box.y, space.kept, box.path_count, front(box, direction)
        if box.down != NOWHERE and box.down & 1 != axis:
            stops |= walk(space, box, direction, 1, False)  # it may be a lip that the body can step up
        else:
            stops |= slide(space, box, direction, 1)
        if front(box, direction) != start:
            space.kept = kept
        box.x, box.y, box.path_count = x, y, path_count
    box.planning = False
    return stops


def _any_square(space: Space) -> bool:
    """Whether any of the last sweep's touches is face on, rather than a corner on a slope."""
    for number in range(space.kept, space.touch_count):
        if not space.touches[number].tilted:
            return True
    return False
