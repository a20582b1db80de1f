"""Work a `Platformer`'s controls. A chaser and its stand-in use the same code, so the one does what the other did."""

from __future__ import annotations

import math
from typing import Final

from mypy_extensions import i64

from surefoot.core.collision.overlap import zone_of
from surefoot.core.state.box import Box
from surefoot.movers._axes import clamp, up_of
from surefoot.movers._floors import floor_speeds, grip_of
from surefoot.movers.chasing.piloting.frame import Frame
from surefoot.movers.chasing.piloting.leaps import (
    A_LITTLE_LATER,
    AT_ONCE,
    AT_THE_LIP,
    DIRECT,
    DROP,
    FULL,
    LOW,
    ON_THE_NEXT_BOUNCE,
    ONCE_ABOVE,
    ONCE_BELOW_START,
    ONCE_HALF_UP,
    ONCE_OVER,
    ONCE_UP_A_SHAFT,
    STEP,
    STYLES,
    TAP,
    Leap,
    Style,
)
from surefoot.movers.chasing.piloting.places import RUNG
from surefoot.movers.platformer import Platformer

BRAKING: Final = 0.85  # of what it could; whole ticks would make it overshoot on the rest
CLEARANCE: Final = 0.75  # steps by which a low jump passes its aim
LATE_TURN: Final = 5.0  # steps above the aim

# How far a leap has got: twice the ticks since it took off, and 1 more once it has turned to its aim.
RUNNING_UP: Final = 0


def is_standing(hero: Platformer, frame: Frame) -> bool:
    body = hero._body
    return frame.rise_of(body._box) <= 0.0 and body.on_floor


def stick_towards(hero: Platformer, frame: Frame, gap: float, grip: float, pace: float) -> float:
    """The `x` that soonest brings it to rest exactly `gap` px on, beside something that goes at `pace` px/s.

    grip: the least of the floors on the way; 0 in the air.
    """
    rate = hero._body._space.tick_rate
    slowing = BRAKING * (hero._acceleration * grip if grip > 0.0 else hero._air_acceleration) / rate
    speed = abs(gap) * rate
    if speed > slowing:
        speed = math.sqrt(slowing * (slowing / 4.0 + 2.0 * speed)) - slowing / 2.0
    wanted = pace + (speed if gap > 0.0 else -speed) - drift_of(hero, frame, grip > 0.0)
    return clamp(wanted / hero._run_speed, -1.0, 1.0) if hero._run_speed > 0.0 else 0.0


def drift_of(hero: Platformer, frame: Frame, is_grounded: bool) -> float:
    """The px/s at which a conveyor, a lift or a wind takes it across."""
    body = hero._body
    drift = floor_speeds(body, up_of(body))[0] if is_grounded else hero._inherited + hero._floor_speed
    zone = zone_of(body._space, body._box)
    return drift if zone is None else drift + frame.u_at(zone.flow_x, zone.flow_y)


def updraught_on(hero: Platformer, frame: Frame) -> float:
    """The px/s at which a zone's flow takes it up."""
    zone = zone_of(hero._body._space, hero._body._box)
    return 0.0 if zone is None else frame.v_at(zone.flow_x, zone.flow_y)


def braking_distance(hero: Platformer, speed: float, grip: float) -> float:
    slowing = BRAKING * hero._acceleration * grip
    return speed * speed / (2.0 * slowing) if slowing > 0.0 else 0.0


def climb_towards(hero: Platformer, frame: Frame, du: float, dv: float) -> None:
    stride = hero._climb_speed / hero._body._space.tick_rate
    if stride > 0.0:
        rise = clamp(dv / stride, -1.0, 1.0)
        most = 1.0 if rise == 0.0 else min(1.0, 2.0 * abs(rise))  # or `control` would take it for sideways
        hero._hold_stick(clamp(du / stride, -most, most), -rise if frame.is_reversed else rise, False)


def gap_to_aim(frame: Frame, box: Box, leap: Leap, lift: Box | None) -> float:
    if lift is not None:
        return frame.across.nearest(frame.u_of(lift) + leap.aboard - frame.u_of(box), 0.0)
    return leap.du - frame.across.nearest(frame.u_of(box) - leap.u, leap.du / 2.0)


def height_of_aim(frame: Frame, box: Box, leap: Leap, lift: Box | None) -> float:
    """Above the body's feet."""
    if lift is not None:
        return frame.up.nearest(frame.top_of(lift) - frame.v_of(box), 0.0)
    return leap.dv - frame.up.nearest(frame.v_of(box) - leap.v, leap.dv / 2.0)


def fly(hero: Platformer, frame: Frame, leap: Leap, lift: Box | None, progress: i64) -> i64:
    """Set the controls for one tick of a leap, and return its new progress."""
    box, style = hero._body._box, STYLES[leap.style]
    is_grounded = is_standing(hero, frame)
    way = 1.0 if leap.du >= 0.0 else -1.0
    along = frame.across.nearest(frame.u_of(box) - leap.u, leap.du / 2.0) * way
    run = -way if style.runs_to_an_edge and style.detour < 0 else way
    if progress == RUNNING_UP and not _takes_off(hero, frame, leap, along, run, is_grounded):
        if style.takeoff == ON_THE_NEXT_BOUNCE:
            run = _stick_for_a_bounce(hero, frame, leap, along, way)
        hero._hold_stick(run if style.takeoff != AT_ONCE or along < 0.0 else 0.0, 0.0, False)
        return RUNNING_UP
    gap, height = gap_to_aim(frame, box, leap, lift), height_of_aim(frame, box, leap, lift)
    climbed = frame.up.nearest(frame.v_of(box) - leap.v, leap.dv / 2.0)
    is_first = progress == RUNNING_UP
    has_turned = progress & 1 != 0 or _turns(hero, frame, style, gap * way, climbed, height, is_first)
    if (
        leap.kind == RUNG
        and not (is_first and style.jump != STEP)
        and _is_by_the_rung(hero, frame, gap, height)
    ):
        if hero._holds_ladder or is_grounded:
            climb_towards(hero, frame, gap, height)
        else:  # to let go of the button might cut its jump short of the ladder
            keeps_jump = hero._held and height > 0.0 and frame.rise_of(box) > 0.0
            hero._hold_stick(clamp(gap, -1.0, 1.0), -1.0 if frame.is_reversed else 1.0, keeps_jump)
        return (progress | 1) + 2
    heading = gap
    if not has_turned:
        detour = float(style.detour) * frame.across.step
        heading = gap + way * detour if style.is_beyond else way * (detour - along)
    pace = frame.speed_of(lift) if lift is not None and has_turned else 0.0
    x = stick_towards(hero, frame, heading, max(grip_of(hero._body), 1e-9) if is_grounded else 0.0, pace)
    if style.turn == ONCE_UP_A_SHAFT and not has_turned:
        x = way if is_first else float(hero._facing)  # which each wall jump turns
    if is_first:
        down = 0.0 if style.jump != DROP else 1.0 if frame.is_reversed else -1.0
        hero._hold_stick(x, down, style.jump != STEP)
    else:
        hero._hold_stick(x, 0.0, _holds_jump(hero, frame, style, climbed, height, is_grounded))
    return (progress | 1 if has_turned else progress) + 2


def _takes_off(
    hero: Platformer, frame: Frame, leap: Leap, along: float, way: float, is_grounded: bool
) -> bool:
    style, body = STYLES[leap.style], hero._body
    if hero._held and style.jump != STEP:  # the button must come up first
        return False
    if style.runs_to_an_edge:
        if hero._holds_ladder:
            return abs(along) + 2.0 * hero._climb_speed / body._space.tick_rate >= _ladder_reach(frame)
        if not is_grounded:
            return style.takeoff == AT_THE_LIP or hero._coyote <= 1
        return hero._coyote_time * body._space.tick_rate < 0.5 and body.ledge_ahead(way)
    stride = max(0.0, frame.speed_of(body._box) * way) / body._space.tick_rate
    if style.takeoff == ON_THE_NEXT_BOUNCE:
        return body.on_floor and 2.0 * stride * body._space.tick_rate > hero._run_speed
    if style.takeoff == AT_ONCE:
        return style.jump == STEP or not is_grounded or stride == 0.0 or along + stride >= 0.0
    return along + stride >= leap.run_up + (
        frame.across.step / 2.0 if style.takeoff == A_LITTLE_LATER else 0.0
    )


def _stick_for_a_bounce(hero: Platformer, frame: Frame, leap: Leap, along: float, way: float) -> float:
    """Back from a spring, and then at it again as late as still brings it down there."""
    box, top_speed = hero._body._box, hero._run_speed
    pull, rise = hero._body.local_gravity * hero._fall_gravity, frame.rise_of(box)
    if pull <= 0.0 or hero._air_acceleration <= 0.0:
        return 0.0
    height = max(0.0, frame.up.nearest(frame.v_of(box) - leap.v, 0.0))
    seconds = (rise + math.sqrt(rise * rise + 2.0 * pull * height)) / pull
    lack = top_speed - frame.speed_of(box) * way
    if top_speed * seconds - lack * lack / (2.0 * hero._air_acceleration) <= frame.across.step / 4.0 - along:
        return way
    run_up = top_speed * top_speed / (2.0 * hero._air_acceleration) + frame.across.step / 2.0
    return stick_towards(hero, frame, -way * (run_up + along), 0.0, 0.0)


def _turns(
    hero: Platformer, frame: Frame, style: Style, ahead: float, climbed: float, height: float, is_first: bool
) -> bool:
    box = hero._body._box
    if style.turn == DIRECT or is_first:
        return style.turn == DIRECT
    is_falling = frame.rise_of(box) + updraught_on(hero, frame) <= 0.0
    if style.turn == ONCE_ABOVE or style.turn == ONCE_UP_A_SHAFT:
        return height <= 0.0 or (is_falling and not style.repeats)
    if style.turn == ONCE_OVER:
        return ahead <= frame.width / 4.0
    if style.turn == ONCE_HALF_UP:
        return is_falling or 2.0 * climbed >= hero._jump_height
    if style.turn == ONCE_BELOW_START:
        return climbed < -frame.up.step / 8.0
    return frame.rise_of(box) < 0.0 and -height <= LATE_TURN * frame.up.step


def _is_by_the_rung(hero: Platformer, frame: Frame, gap: float, height: float) -> bool:
    is_level = abs(height) <= 1.5 * frame.up.step or hero._holds_ladder or is_standing(hero, frame)
    return is_level and abs(gap) <= _ladder_reach(frame)


def _ladder_reach(frame: Frame) -> float:
    """The px from a ladder's middle, within which it overlaps one that is a tile wide."""
    return (frame.across.tile + frame.width) / 2.0


def _holds_jump(
    hero: Platformer, frame: Frame, style: Style, climbed: float, height: float, is_grounded: bool
) -> bool:
    box = hero._body._box
    rise = frame.rise_of(box)
    if not hero._held:
        has_a_jump = hero._air_jumps_used < hero._air_jumps or hero._near_wall is not None
        return style.repeats and has_a_jump and not is_grounded and rise <= 0.0 and height > -frame.up.step
    if style.jump <= TAP or rise <= 0.0:
        return False
    if style.jump == FULL:
        return True
    top = max(0.0, climbed + height) + CLEARANCE * frame.up.step
    if style.jump != LOW:
        top = (top + hero._jump_height) / 2.0
    kept, gravity = rise * hero._jump_cut, hero._body._space.gravity * box.gravity_scale
    return kept * kept < 2.0 * gravity * (top - climbed)
