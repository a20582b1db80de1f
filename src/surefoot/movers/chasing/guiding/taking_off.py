"""When to start the next leap of a route: on the run if that works, or else from rest, or once a lift has come."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.movers.chasing.guiding.improvising import leap_onto
from surefoot.movers.chasing.guiding.leaping import BEAT, Leaper
from surefoot.movers.chasing.guiding.navigator import Navigator
from surefoot.movers.chasing.mapping.routes import Route
from surefoot.movers.chasing.mapping.survey import ROUNDING
from surefoot.movers.chasing.mapping.trials import Trials
from surefoot.movers.chasing.piloting.leaps import STYLES, Leap
from surefoot.movers.chasing.piloting.places import SPRING, WALK, Link, Place

FOLLOW_THROUGH: Final = 3  # steps past its landing that it aims for, so as not to stop there
PATIENCE: Final = 10.0  # s for which it waits for what moves to make way
ROUNDS: Final = 3.0  # or that many of a lift's
LEAD: Final = 0.75  # s before a lift is at its berth, from which it tries
BERTH_STEPS: Final = 4.0


def takes_off(leaper: Leaper, navigator: Navigator, route: Route, number: i64, gap: float) -> bool:
    """`gap` is how far it is from the leap's own start."""
    chaser, link = leaper.chaser, route.links[number]
    chaser._waited = waited = max(0, chaser._waited) + 1
    has_lift = link.start.lift is not None or link.end.lift is not None
    is_ready = abs(gap) <= ROUNDING
    if waited % BEAT == 1 and _is_in_reach(leaper, link.start) and _is_in_reach(leaper, link.end):
        leap = _as_things_stand(leaper, link)
        further = None if has_lift else _following_through(route, number, leap)
        has_left = (further is not None and leaper.starts(further)) or leaper.starts(leap)
        if has_left or ((is_ready or has_lift) and _starts_in_another_style(leaper, link, leap)):
            chaser._waited = 0
            return True
        if is_ready and not has_lift and leaper.traffic() is None:
            navigator.ban(link)
    if float(waited) > _patience(leaper, link) * leaper.chart.stage.space.tick_rate:
        navigator.ban(link)
        chaser._waited = 0
    return False


def _is_in_reach(leaper: Leaper, place: Place) -> bool:
    line = None if place.lift is None else leaper.chart.line_of(place.lift)
    return (
        line is None or line.distance_to(place) <= BERTH_STEPS * leaper.frame.across.step + LEAD * line.speed
    )


def _as_things_stand(leaper: Leaper, link: Link) -> Leap:
    frame, leap, lift = leaper.frame, link.leap, link.start.lift
    assert leap is not None
    if link.end.lift is not None:
        return leap_onto(leaper, link.end.lift, leap.style, leap.run_up)
    if lift is None:
        return leap
    u = frame.across.nearest(frame.u_of(lift), leap.u)
    v = frame.up.nearest(frame.top_of(lift), leap.v)
    return Leap(leap.style, u, v, leap.u + leap.du - u, leap.v + leap.dv - v, leap.run_up, leap.kind)


def _following_through(route: Route, number: i64, leap: Leap) -> Leap | None:
    du = dv = 0.0
    for link in route.links[number + 1 : number + 1 + FOLLOW_THROUGH]:
        if link.kind != WALK or link.du * leap.du < 0.0:
            break
        du, dv = du + link.du, dv + link.dv
    if du == 0.0 or (leap.du == 0.0 and du < 0.0 and STYLES[leap.style].detour != 0):
        return None
    return Leap(leap.style, leap.u, leap.v, leap.du + du, leap.dv + dv, leap.run_up, leap.kind)


def _starts_in_another_style(leaper: Leaper, link: Link, leap: Leap) -> bool:
    """Among things that move it tries one more each time, and elsewhere all."""
    trials = Trials(leaper.chart.survey, leaper.chart.stand_in, link)
    styles = [it for it in range(len(STYLES)) if it != leap.style and trials.suits(STYLES[it])]
    if styles and link.start.kind != SPRING and leaper.traffic() is not None:
        styles = [styles[leaper.chaser._waited // BEAT % min(len(styles), 4)]]
    for style in styles:
        if leaper.starts(leap.in_style(style)):
            return True
    return False


def _patience(leaper: Leaper, link: Link) -> float:
    seconds = PATIENCE
    for lift in (link.start.lift, link.end.lift):
        line = None if lift is None else leaper.chart.line_of(lift)
        seconds += 0.0 if line is None else ROUNDS * line.period
    return seconds
