"""One tick of a chase: carry on with a leap, or else follow the route."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from surefoot.movers._axes import clamp
from surefoot.movers._floors import grip_of
from surefoot.movers.chasing.guiding.aiming import is_close, target_u, target_v
from surefoot.movers.chasing.guiding.improvising import (
    dodge,
    find_a_landing,
    get_back_on_the_map,
    head_straight_for,
    leap_to,
    press_on,
)
from surefoot.movers.chasing.guiding.leaping import Leaper
from surefoot.movers.chasing.guiding.navigator import Navigator
from surefoot.movers.chasing.guiding.pursuit import ARRIVED, GOING, IDLE, NO_ROUTE, Pursuit
from surefoot.movers.chasing.guiding.taking_off import takes_off
from surefoot.movers.chasing.mapping.chart import Chart
from surefoot.movers.chasing.mapping.routes import Route, Router
from surefoot.movers.chasing.mapping.survey import ROUNDING
from surefoot.movers.chasing.piloting.leaps import NO_JUMP, NO_LIFT, Leap
from surefoot.movers.chasing.piloting.pilot import braking_distance, climb_towards, is_standing, stick_towards
from surefoot.movers.chasing.piloting.places import CLIMB, END, FLOOR, LEAP, RUNG, SPRING, Place
from surefoot.movers.chasing.staging.stage import Stage, is_left_off, stage_of
from surefoot.movers.chasing.staging.stand_in import StandIn

TRIED: Final = -1  # in place of a wait: off its map, it found no way, and now tries only on the beat
LOOK_AHEAD: Final = 3.0  # steps, for a swimmer
SPARE_MAPS: Final = 8  # that are kept with no chaser to use them


@final
class Guide:
    """It is a cache: a new one steers the same."""

    def __init__(self, chaser: Pursuit, router: Router) -> None:
        self.chaser = chaser
        self.chart = router.chart
        self.router = router
        self.navigator = Navigator(chaser, router)
        self._frame = router.chart.frame
        self._leaper = Leaper(chaser, router.chart)
        self._sets_out = False  # in this tick, on a way that it has not yet checked for traffic

    def steer(self) -> None:
        chaser, frame = self.chaser, self._frame
        is_taken_over, carrier = chaser._is_taken_over(), chaser._body._box.carrier
        is_on_a_head = carrier is not None and is_left_off(carrier)  # where its stand-in would fall
        if is_taken_over or is_on_a_head:
            chaser._forget_leap()
        was_leaping, old_goal = chaser._leap is not None, chaser._goal
        if was_leaping and self._stays_in_a_leap():
            return
        if not chaser._target_is_there():
            chaser._hold_stick(0.0, 0.0, False)
            chaser._status = IDLE
            return
        u, v = target_u(chaser, frame), target_v(chaser, frame)
        if is_taken_over:
            self._steer_an_ability(u, v)
            return
        if is_on_a_head and not self._is_at(u, v):
            self._step_off(u)
            return
        place = self.navigator.locate()
        if place is None:
            self._improvise(u, v)
            return
        route = self.navigator.route_from(place, u, v)
        number, self._sets_out = self.navigator.number, was_leaping or chaser._goal != old_goal
        if place.kind != SPRING and self._is_at(u, v):
            chaser._status = ARRIVED
        else:
            is_short = number == len(route.links) and u == chaser._goal_u and v == chaser._goal_v
            is_short = is_short and not is_close(frame, u - place.u, v - place.v) and place.lift is None
            chaser._status = GOING if (route.is_whole and not is_short) or route.is_cut_short else NO_ROUTE
        if place.kind == SPRING:
            self._bounce(route, number)
        elif chaser._holds_ladder or route.kind_at(number) == CLIMB:
            self._climb(route, number)
        else:
            self._walk(route, number, u)

    def _is_at(self, u: float, v: float) -> bool:
        frame, body, target = self._frame, self.chaser._body, self.chaser._target_body
        if target is not None and target._box.solid and body.floor is target:
            return True
        box = body._box
        return is_close(frame, u - frame.u_of(box), v - frame.v_of(box))

    def _step_off(self, goal_u: float) -> None:
        chaser, frame = self.chaser, self._frame
        is_ahead = frame.across.nearest(goal_u - frame.u_of(chaser._body._box), 0.0) > 0.0
        chaser._status = GOING
        chaser._hold_stick(1.0 if is_ahead else -1.0, 0.0, False)

    def _steer_an_ability(self, goal_u: float, goal_v: float) -> None:
        """Along the route from the floor below, as a swimmer can; or with none, straight for the target."""
        chaser, frame = self.chaser, self._frame
        u, v = frame.u_of(chaser._body._box), frame.v_of(chaser._body._box)
        chaser._status = ARRIVED if self._is_at(goal_u, goal_v) else GOING
        below = self.chart.survey.floor_below(u, v)
        route = None if below is None else self.navigator.route_from(below, goal_u, goal_v)
        if route is not None and route.is_whole:
            for place in route.places[self.navigator.number + 1 : -1]:
                if (
                    not place.is_in_zone
                    or abs(frame.across.nearest(place.u - u, 0.0)) > LOOK_AHEAD * frame.across.step
                ):
                    goal_u, goal_v = place.u, place.v
                    break
        head_straight_for(self._leaper, goal_u, goal_v)

    def _stays_in_a_leap(self) -> bool:
        chaser, leaper = self.chaser, self._leaper
        if leaper.carries_on():
            return True
        if chaser._leap_ticks <= 0 or chaser._holds_ladder or is_standing(chaser, self._frame):
            chaser._forget_leap()
            return False
        if not find_a_landing(leaper):
            leaper.hopes_for_the_best()
        return True

    def _walk(self, route: Route, number: i64, goal_u: float) -> None:
        chaser, frame, place = self.chaser, self._frame, route.places[number]
        box, lift, stop = chaser._body._box, place.lift, route.stops[number]
        gap = frame.across.nearest((place.u if lift is None else frame.u_of(lift)) - frame.u_of(box), 0.0)
        gap += route.to_stop[number] if lift is None else 0.0
        grip = route.grips[number] if lift is None else 1.0
        after = route.kind_at(stop)
        if after == END:
            gap += self._last_stretch(route.places[stop], goal_u)
        if after == LEAP:
            speed = abs(frame.speed_of(box))
            reach = braking_distance(chaser, speed, grip) + 2.0 * speed / chaser._body._space.tick_rate
            if (abs(gap) <= reach + frame.across.step / 2.0 or lift is not None) and self._takes_off(
                route, stop, gap
            ):
                return
        else:
            chaser._waited = 0
        if not self._dodges(route, number, gap, 0.0):
            pace = 0.0 if lift is None else frame.speed_of(lift)
            chaser._hold_stick(stick_towards(chaser, frame, gap, max(grip, 1e-9), pace), 0.0, False)

    def _last_stretch(self, end: Place, goal_u: float) -> float:
        """From the route's last place towards the target itself, as far as is known to be safe."""
        frame, survey, lift = self._frame, self.chart.survey, end.lift
        if lift is not None:
            room = max(0.0, (frame.width_of(lift) - frame.width) / 2.0)
            return clamp(frame.across.nearest(goal_u - frame.u_of(lift), 0.0), -room, room)
        gap, step = frame.across.nearest(goal_u - end.u, 0.0), frame.across.step
        return 0.0 if survey.walk_from(end, 1 if gap > 0.0 else -1) is None else clamp(gap, -step, step)

    def _climb(self, route: Route, number: i64) -> None:
        chaser, frame, place = self.chaser, self._frame, route.places[number]
        box, kind = chaser._body._box, route.kind_at(number)
        aim = route.places[min(route.stops[number], number + 2)] if kind == CLIMB else place
        gap = frame.across.nearest((aim.u if chaser._holds_ladder else place.u) - frame.u_of(box), 0.0)
        height = frame.up.nearest(aim.v - frame.v_of(box), 0.0)
        if not chaser._holds_ladder and abs(gap) > frame.across.step / 8.0:
            chaser._hold_stick(
                stick_towards(chaser, frame, gap, max(grip_of(chaser._body), 1e-9), 0.0), 0.0, False
            )
            return
        is_there = abs(height) <= ROUNDING and place.kind == RUNG
        if kind == LEAP and is_there and self._takes_off(route, number, 0.0):
            return
        chaser._waited = chaser._waited if kind == LEAP else 0
        whole_way = (
            height * float(route.stops[number] - number) / 2.0 if route.stops[number] > number + 2 else height
        )
        if not self._dodges(route, number, gap, whole_way):
            climb_towards(chaser, frame, gap, height)

    def _bounce(self, route: Route, number: i64) -> None:
        """Onward if it can be, or else to the spring's middle, from where its map's leap starts."""
        chaser, leaper, place = self.chaser, self._leaper, route.places[number]
        gap = self._frame.across.nearest(place.u - self._frame.u_of(chaser._body._box), 0.0)
        chaser._waited = 0
        if route.kind_at(number) == LEAP and self._takes_off(route, number, gap):
            return
        if not (leaper.starts(leap_to(leaper, place, NO_JUMP)) or find_a_landing(leaper)):
            chaser._hold_stick(0.0, 0.0, False)

    def _takes_off(self, route: Route, number: i64, gap: float) -> bool:
        return takes_off(self._leaper, self.navigator, route, number, gap)

    def _dodges(self, route: Route, number: i64, gap: float, height: float) -> bool:
        """If to go on would meet something that moves."""
        leaper, frame, box = self._leaper, self._frame, self.chaser._body._box
        if not (self._sets_out or leaper.is_on_the_beat()) or leaper.traffic() is None:
            return False
        lift, u, v = route.places[number].lift, frame.u_of(box), frame.v_of(box)
        kind = RUNG if self.chaser._holds_ladder or height != 0.0 else FLOOR
        aboard = 0.0 if lift is None else frame.across.nearest(u + gap - frame.u_of(lift), 0.0)
        onward = Leap(NO_JUMP, u, v, gap, height, 0.0, kind, NO_LIFT if lift is None else lift.number, aboard)
        return not leaper.is_safe(onward) and dodge(leaper, route, number)

    def _improvise(self, goal_u: float, goal_v: float) -> None:
        chaser, frame, leaper = self.chaser, self._frame, self._leaper
        box, is_down = chaser._body._box, is_standing(chaser, frame)
        is_there = is_down and self._is_at(goal_u, goal_v)
        is_helpless = box.out or box.embedded
        chaser._status = (
            ARRIVED if is_there else NO_ROUTE if is_helpless or chaser._status == NO_ROUTE else GOING
        )
        is_due = chaser._waited != TRIED or leaper.is_on_the_beat()
        if is_due and not (is_helpless or is_there) and self._finds_a_way(is_down, goal_u, goal_v):
            chaser._waited = 0
            return
        chaser._waited = TRIED
        chaser._hold_stick(0.0, 0.0, False)

    def _finds_a_way(self, is_down: bool, goal_u: float, goal_v: float) -> bool:
        leaper = self._leaper
        if not is_down:
            return find_a_landing(leaper)
        is_still = leaper.traffic() is None
        if (is_still and get_back_on_the_map(leaper)) or press_on(leaper, goal_u, goal_v):
            return True
        self.chaser._status = NO_ROUTE if is_still else GOING
        return False


def guide_for(chaser: Pursuit) -> Guide:
    """With its map up to date."""
    box, stage = chaser._body._box, stage_of(chaser._body._world)
    stage.catch_up()
    guide = box.guide
    if not (
        isinstance(guide, Guide)
        and guide.chaser is chaser
        and guide.chart.stage is stage
        and guide.chart.stand_in.is_like(chaser)
    ):
        box.guide = guide = Guide(chaser, _router_for(stage, chaser))
    guide.chart.catch_up()
    return guide


def _router_for(stage: Stage, chaser: Pursuit) -> Router:
    routers: list[Router] = stage.routers
    for router in routers:
        if router.chart.stand_in.is_like(chaser):
            return router
    guides = [box.guide for box in chaser._body._space.boxes]
    in_use = {guide.router for guide in guides if isinstance(guide, Guide)}
    for router in [it for it in routers if it not in in_use][:-SPARE_MAPS]:
        routers.remove(router)
        router.chart.stand_in.leave()
    routers.append(Router(Chart(StandIn(stage, chaser))))
    return routers[-1]
