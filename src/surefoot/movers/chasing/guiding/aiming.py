"""Which place stands for a chaser's target. It changes seldom, so that the chaser does not dither."""

from __future__ import annotations

import math
from typing import Final

from mypy_extensions import i64

from surefoot.api.body import Body
from surefoot.movers.chasing.guiding.pursuit import NEVER, Pursuit
from surefoot.movers.chasing.mapping.chart import Chart
from surefoot.movers.chasing.mapping.routes import Route
from surefoot.movers.chasing.piloting.frame import Frame
from surefoot.movers.chasing.piloting.places import FLOOR, NO_KEY, RUNG, Place
from surefoot.movers.platformer import Platformer

DRIFT: Final = 0.25  # of the way that is left: a target that has moved less is still where it was
REVIEW: Final = 16  # ticks between looks at one that has stopped, or that cannot be reached
LONGEST_FLIGHT: Final = 1.0  # s; a target that is in the air for longer is not jumping


def target_u(chaser: Pursuit, frame: Frame) -> float:
    """Of a target that blocks it, the place against its nearer side."""
    body, point, own = chaser._target_body, chaser._target_point, chaser._body._box
    if body is None:
        return frame.u_at(point[0], point[1])
    box = body._box
    u = frame.u_of(box)
    if not box.solid or box.one_way or box.layer & own.mask == 0:
        return u
    apart = (frame.width + frame.width_of(box)) / 2.0
    return u + (apart if frame.across.nearest(frame.u_of(own) - u, 0.0) > 0.0 else -apart)


def target_v(chaser: Pursuit, frame: Frame) -> float:
    body, point = chaser._target_body, chaser._target_point
    return frame.v_at(point[0], point[1]) if body is None else frame.v_of(body._box)


def is_close(frame: Frame, du: float, dv: float) -> bool:
    """Within half a tile."""
    is_beside = 2.0 * abs(frame.across.nearest(du, 0.0)) <= frame.across.tile
    return is_beside and 2.0 * abs(frame.up.nearest(dv, 0.0)) <= frame.up.tile


def is_goal_stale(chaser: Pursuit, chart: Chart, route: Route, number: i64, u: float, v: float) -> bool:
    """(u, v) is where the target is now."""
    frame, body, target = chart.frame, chaser._body, chaser._target_body
    moved = frame.gap_between(u, v, chaser._goal_u, chaser._goal_v)
    if (body._space.tick + body._box.number) % REVIEW == 0:
        is_still = target is None or (target._box.vx == 0.0 and target._box.vy == 0.0)
        if is_still or not route.is_whole:
            return True
    leeway = max(frame.across.step / 2.0, DRIFT * route.time_left[number] * chart.pace)
    return route.is_whole and moved > leeway


def choose_goal(chaser: Pursuit, chart: Chart, u: float, v: float) -> None:
    """While the target jumps, only a floor at about the height of the last will do."""
    target, old = chaser._target_body, None if chaser._goal == NO_KEY else chart.place_for(chaser._goal)
    if target is None or _is_supported(target):
        chaser._target_aloft_since = NEVER
        goal = place_for_feet(chart, target, old, u, v)
    else:
        space = chaser._body._space
        if chaser._target_aloft_since == NEVER:
            chaser._target_aloft_since = space.tick
        is_jumping = float(space.tick - chaser._target_aloft_since) < LONGEST_FLIGHT * space.tick_rate
        below = chart.survey.floor_below(u, v)
        if old is not None and is_jumping:
            if below is None or abs(chart.frame.up.nearest(below.v - old.v, 0.0)) > chart.frame.up.tile:
                return
        goal = below or chart.survey.around(u, v)
    chaser._goal, chaser._goal_u, chaser._goal_v = goal.key, u, v


def _is_supported(body: Body) -> bool:
    mover = body._box.mover
    return body.on_floor or (isinstance(mover, Platformer) and mover._holds_ladder)


def place_for_feet(chart: Chart, target: Body | None, old: Place | None, u: float, v: float) -> Place:
    lift = None if target is None else target._box.carrier
    line = None if lift is None else chart.line_of(lift)
    if line is not None:
        return old if old is not None and old.lift is lift else line.nearest_berth()
    frame, middle = chart.frame, chart.survey.around(u, v)
    if middle.kind == FLOOR:
        return middle
    best, least = middle, math.inf
    for row in range(middle.row - 1, middle.row + 2):
        for column in range(middle.column - 1, middle.column + 2):
            place = chart.survey.at(column, row)
            du, dv = frame.across.nearest(place.u - u, 0.0), frame.up.nearest(place.v - v, 0.0)
            gap = abs(du) + abs(dv) + (frame.up.tile if place.kind == RUNG else 0.0)
            if (place.kind == FLOOR or place.kind == RUNG) and is_close(frame, du, dv) and gap < least:
                best, least = place, gap
    return best
