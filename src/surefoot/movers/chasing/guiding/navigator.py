"""Where a chaser is on its map, and the route from there. Its attributes only save asking again."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from surefoot.model.constants import Point
from surefoot.movers._axes import sign
from surefoot.movers.chasing.guiding.aiming import (
    choose_goal,
    is_goal_stale,
    place_for_feet,
    target_u,
    target_v,
)
from surefoot.movers.chasing.guiding.pursuit import NEVER, Pursuit
from surefoot.movers.chasing.mapping.routes import Route, Router
from surefoot.movers.chasing.piloting.leaps import DROP, STYLES, Leap
from surefoot.movers.chasing.piloting.places import FLOOR, LEAP, NO_KEY, RUNG, SPRING, Link, Place

MOST_BANS: Final = 8
BAN_TIME: Final = 5.0  # s
OFF_ROUTE: Final = -1

Leg = tuple[Point, bool]  # where it ends, and whether it is a jump


@final
class Navigator:
    def __init__(self, chaser: Pursuit, router: Router) -> None:
        self._chaser = chaser
        self._router = router
        self._chart = router.chart
        self._frame = router.chart.frame
        self._floor: Place | None = None
        self._floor_edition: i64 = -1
        self._route: Route | None = None
        self._edition: i64 = -1
        self._origin: i64 = NO_KEY
        self._goal: i64 = NO_KEY
        self._heading: i64 = 0
        self._bans: tuple[int, ...] = ()
        self.number: i64 = 0  # of its place on the route that was last returned

    def locate(self) -> Place | None:
        """None in the air, or on a floor that the map lacks."""
        chaser, chart, frame = self._chaser, self._chart, self._frame
        box = chaser._body._box
        u, v = frame.u_of(box), frame.v_of(box)
        if chaser._holds_ladder:
            return chart.survey.rung_at(u, v)
        if not chaser._body.on_floor:
            return None
        if frame.rise_of(box) > 0.0:
            return chart.survey.floor_at(u, v, SPRING)
        line = None if box.carrier is None else chart.line_of(box.carrier)
        if line is not None:
            return line.nearest_berth()
        last = self._floor
        if (
            last is None
            or self._floor_edition != chart.edition
            or last.v != v
            or 2.0 * abs(last.u - u) >= frame.across.step
        ):
            self._floor, self._floor_edition = chart.survey.floor_at(u, v, FLOOR), chart.edition
        return self._floor

    def route_from(self, place: Place, u: float, v: float) -> Route:
        """(u, v) is where the target is."""
        chaser = self._chaser
        if chaser._bans and self._seconds_since(chaser._banned_at) > BAN_TIME:
            chaser._bans, chaser._origin = (), NO_KEY
        route = self._route_through(place)
        if route is not None and not is_goal_stale(chaser, self._chart, route, self.number, u, v):
            chaser._target_aloft_since = NEVER if route.is_whole else chaser._target_aloft_since
            return route
        old_goal = chaser._goal
        choose_goal(chaser, self._chart, u, v)
        if route is not None and chaser._goal == old_goal:
            return route
        chaser._origin, chaser._heading = place.key, sign(self._frame.speed_of(chaser._body._box))
        self.number = 0
        return self._planned() or Route(place, [], False, False)

    def ban(self, link: Link) -> None:
        chaser = self._chaser
        chaser._bans = (*chaser._bans[2 - 2 * MOST_BANS :], link.start.key, link.end.key)
        chaser._banned_at, chaser._origin = chaser._body._space.tick, NO_KEY

    def legs_ahead(self) -> list[Leg]:
        """Where the route bends, from the chaser on."""
        chaser, route = self._chaser, self._planned() or self._likely_route()
        if route is None:
            return []
        leap = None if chaser._is_dodging else chaser._leap
        first, links = self._number_nearest(route, leap), route.links
        legs: list[Leg] = []
        for number in range(first, len(links) + 1):
            place, before = route.places[number], links[number - 1] if number > first else None
            is_end_or_takeoff = number == len(links) or links[number].kind == LEAP
            if is_end_or_takeoff or (leap is not None if before is None else _bends(before, links[number])):
                legs.append((self._frame.point(place.u, place.v), before is not None and _is_a_jump(before)))
        return legs

    def _number_nearest(self, route: Route, leap: Leap | None) -> int:
        """To the chaser, or to where its leap will land."""
        frame, box = self._frame, self._chaser._body._box
        u = frame.u_of(box) if leap is None else leap.u + leap.du
        v = frame.v_of(box) if leap is None else leap.v + leap.dv
        gaps = [frame.gap_between(it.u, it.v, u, v) for it in route.places]
        return gaps.index(min(gaps))

    def _likely_route(self) -> Route | None:
        """Until a tick has chosen one."""
        chaser, frame, start = self._chaser, self._frame, self.locate()
        if start is None:
            return None
        u, v = target_u(chaser, frame), target_v(chaser, frame)
        return self._router.route(start, place_for_feet(self._chart, chaser._target_body, None, u, v), 0, ())

    def _route_through(self, place: Place) -> Route | None:
        """The route that it has, unless it is not on that, or has used it up."""
        route = self._planned()
        if route is None:
            return None
        self.number = route.number_of(place, self.number)
        is_used_up = route.is_cut_short and self.number == len(route.links)
        return None if self.number == OFF_ROUTE or is_used_up else route

    def _planned(self) -> Route | None:
        chaser, chart = self._chaser, self._chart
        is_asked_alike = (
            self._origin == chaser._origin and self._goal == chaser._goal and self._heading == chaser._heading
        )
        if not (is_asked_alike and self._edition == chart.edition and self._bans is chaser._bans):
            self._route, self._edition = None, -1
            origin = None if chaser._origin == NO_KEY else chart.place_for(chaser._origin)
            goal = None if chaser._goal == NO_KEY else chart.place_for(chaser._goal)
            if origin is not None and goal is not None and origin.kind >= RUNG:
                self._route = self._router.route(origin, goal, chaser._heading, chaser._bans)
            self._origin, self._goal, self._heading = chaser._origin, chaser._goal, chaser._heading
            self._edition, self._bans = chart.edition, chaser._bans
        return self._route

    def _seconds_since(self, tick: i64) -> float:
        space = self._chaser._body._space
        return float(space.tick - tick) / space.tick_rate


def _bends(link: Link, following: Link) -> bool:
    return link.kind == LEAP or (link.kind, link.du, link.dv) != (following.kind, following.du, following.dv)


def _is_a_jump(link: Link) -> bool:
    return link.kind == LEAP and (link.start.kind == SPRING or STYLES[link.style].jump > DROP)
