"""What a chaser does where its map cannot say: after a knock, on a thing that moves, or with a saw coming."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.state.box import Box
from surefoot.movers._axes import clamp
from surefoot.movers.chasing.guiding.leaping import Leaper
from surefoot.movers.chasing.mapping.routes import Route
from surefoot.movers.chasing.piloting.harm import is_in_a_hazard
from surefoot.movers.chasing.piloting.leaps import AIR_JUMP, FULL_JUMP, NO_JUMP, Leap
from surefoot.movers.chasing.piloting.places import FLOOR, RUNG, Place

MOST_TRIES: Final = 10
NEAREST_VAULT: Final = 4  # places ahead
FURTHEST_VAULT: Final = 11
RETREATS: Final = [2, -2, 5, -5, 10, -10]  # steps
MOMENTUM: Final = 0.1  # s for which it goes on as it is, however it steers


def leap_to(leaper: Leaper, place: Place, style: i64) -> Leap:
    frame, box = leaper.frame, leaper.chaser._body._box
    u, v = frame.u_of(box), frame.v_of(box)
    du, dv = frame.across.nearest(place.u - u, 0.0), frame.up.nearest(place.v - v, 0.0)
    return Leap(style, u, v, du, dv, 0.0, place.kind)


def leap_onto(leaper: Leaper, lift: Box, style: i64, run_up: float) -> Leap:
    """To the nearest part of it that has room."""
    frame, box = leaper.frame, leaper.chaser._body._box
    u, v = frame.u_of(box), frame.v_of(box)
    du, dv = frame.across.nearest(frame.u_of(lift) - u, 0.0), frame.up.nearest(frame.top_of(lift) - v, 0.0)
    room = max(0.0, (frame.width_of(lift) - frame.width) / 2.0)
    aboard = clamp(-du, -room, room)
    return Leap(style, u, v, du + aboard, dv, run_up, FLOOR, lift.number, aboard)


def find_a_landing(leaper: Leaper) -> bool:
    """From mid-air: as nearly straight down as is safe."""
    chaser, frame = leaper.chaser, leaper.frame
    box = chaser._body._box
    rise, gravity = max(0.0, frame.rise_of(box)), max(leaper.chart.stand_in.gravity * box.gravity_scale, 1e-3)
    top = rise * rise / (2.0 * gravity)
    falls = [it for it in _leaps_around(leaper) if it.dv <= top]
    drift = MOMENTUM * frame.speed_of(box)
    falls = _best(falls, [abs(it.du - drift) + 0.25 * (top - it.dv) for it in falls])
    styles = [NO_JUMP, AIR_JUMP] if chaser._air_jumps_used < chaser._air_jumps else [NO_JUMP]
    return _starts_any(leaper, falls, styles)


def get_back_on_the_map(leaper: Leaper) -> bool:
    """From a floor that stands still and is no place of it, such as a bed of spikes."""
    leaps = _leaps_around(leaper)
    return _starts_any(leaper, _best(leaps, [abs(it.du) + abs(it.dv) for it in leaps]), [NO_JUMP, FULL_JUMP])


def press_on(leaper: Leaper, target_u: float, target_v: float) -> bool:
    """From a floor that moves, such as a seesaw: to a place nearer the target, or along."""
    frame, body = leaper.frame, leaper.chaser._body
    u, v = frame.u_of(body._box), frame.v_of(body._box)
    du, dv = frame.across.nearest(target_u - u, 0.0), frame.up.nearest(target_v - v, 0.0)
    onward = [it for it in _leaps_around(leaper) if abs(du - it.du) + abs(dv - it.dv) < abs(du) + abs(dv)]
    onward = _best(onward, [abs(it.du) + abs(du - it.du) + abs(dv - it.dv) for it in onward])
    if _starts_any(leaper, onward, [NO_JUMP, FULL_JUMP]):
        return True
    stride = clamp(du, -2.0 * frame.across.step, 2.0 * frame.across.step)
    if stride == 0.0 or body.ledge_ahead(stride):
        return False
    return leaper.dodges_by(Leap(NO_JUMP, u, v, stride, 0.0, 0.0, FLOOR))


def head_straight_for(leaper: Leaper, target_u: float, target_v: float) -> None:
    """While an ability such as swimming is in use, which the stand-in lacks. It jumps at a wall or a hazard."""
    chaser, frame = leaper.chaser, leaper.frame
    box = chaser._body._box
    du = frame.across.nearest(target_u - frame.u_of(box), 0.0)
    dv = frame.up.nearest(target_v - frame.v_of(box), 0.0)
    x, rise = clamp(du / frame.across.step, -1.0, 1.0), clamp(dv / frame.up.step, -1.0, 1.0)
    ahead = frame.u_of(box) + x * frame.across.step + MOMENTUM * frame.speed_of(box)
    if is_in_a_hazard(leaper.chart.stage.space, leaper.chart.stand_in.probe(ahead, frame.v_of(box))):
        x, rise = 0.0, 1.0
    is_held_up = chaser._body.on_wall or (rise == 1.0 and abs(x) < 1.0)
    chaser._hold_stick(x, -rise if frame.is_reversed else rise, is_held_up and not chaser._held)


def dodge(leaper: Leaper, route: Route, number: i64) -> bool:
    """Jump over what is coming, or wait for it to pass, or get out of its way. False if nothing is safe."""
    places, place = route.places, route.places[number]
    ahead = places[number + NEAREST_VAULT : number + FURTHEST_VAULT : 2][::-1]
    if _starts_any(leaper, [leap_to(leaper, it, NO_JUMP) for it in ahead if it.kind == FLOOR], [FULL_JUMP]):
        return True
    if place.lift is None:
        refuges = [place] + [_along(leaper, place, steps) for steps in RETREATS]
        for refuge in refuges:
            if leaper.dodges_by(leap_to(leaper, refuge, NO_JUMP)):
                return True
    elif leaper.dodges_by(leap_onto(leaper, place.lift, NO_JUMP, 0.0)):  # it stays where it is on that
        return True
    around = [it for it in _leaps_around(leaper) if abs(it.du) > leaper.frame.width or place.lift is not None]
    around = _best(around[::2], [abs(it.du) + abs(it.dv) for it in around[::2]])
    return _starts_any(leaper, around, [FULL_JUMP, NO_JUMP])


def _along(leaper: Leaper, place: Place, steps: i64) -> Place:
    """As far as its floor or its ladder goes."""
    survey, way = leaper.chart.survey, 1 if steps > 0 else -1
    is_climbing = place.kind == RUNG
    for _ in range(abs(steps)):
        place = (survey.climb_from(place, way) if is_climbing else survey.walk_from(place, way)) or place
    return place


def _leaps_around(leaper: Leaper) -> list[Leap]:
    chart, frame, box = leaper.chart, leaper.frame, leaper.chaser._body._box
    u, v = frame.u_of(box), frame.v_of(box)
    start = chart.survey.around(u, v)
    flood = chart.flood_from(start, 0.0)
    leaps = [leap_to(leaper, start, NO_JUMP)] if start.kind >= RUNG else []
    for seen in flood.found:
        du = frame.across.nearest(seen.place.u - u, float(seen.columns) * frame.across.step)
        dv = frame.up.nearest(seen.place.v - v, float(seen.rows) * frame.up.step)
        leaps.append(Leap(NO_JUMP, u, v, du, dv, 0.0, seen.place.kind))
    lifts = {berth.lift: None for seen in flood.berths for berth in seen.place.berths or []}
    return leaps + [leap_onto(leaper, lift, NO_JUMP, 0.0) for lift in lifts if lift is not None]


def _best(leaps: list[Leap], scores: list[float]) -> list[Leap]:
    order = sorted([(score, number) for number, score in enumerate(scores)])
    return [leaps[number] for _, number in order[:MOST_TRIES]]


def _starts_any(leaper: Leaper, leaps: list[Leap], styles: list[int]) -> bool:
    for style in styles:
        for leap in leaps:
            if leaper.starts(leap.in_style(style)):
                return True
    return False
