"""A quick route between two places. A leap is tried only when nothing quicker leads to where it lands."""

from __future__ import annotations

import math
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from surefoot.model.collector import collector_paused
from surefoot.movers.chasing.mapping.chart import Chart
from surefoot.movers.chasing.piloting.leaps import PLAIN
from surefoot.movers.chasing.piloting.places import (
    BERTH,
    END,
    LEAP,
    NO_PLAIN_STYLE,
    NO_STYLE,
    SPRING,
    UNTRIED,
    WALK,
    Link,
    Place,
)

MOST_PLACES: Final = 8000  # in one search
MOST_ROUTES: Final = 1024  # that are kept
TURNING_COST: Final = 0.3  # s; it keeps a chaser to the way that it has chosen
ODD_STYLE_COST: Final = 1.5  # s
# Beyond NEAR steps from the goal, the way left counts for more, so a long search takes the first good route.
NEAR: Final = 48.0
HASTE: Final = 1.5

Bans = tuple[int, ...]  # the keys of each leap's start and end


@final
class Route:
    """`links[n]` leads from `places[n]`. A *leg* is one leap, or all the links of one kind that go one way."""

    def __init__(self, start: Place, links: list[Link], is_whole: bool, is_cut_short: bool) -> None:
        self.links = links
        self.places = [start] + [link.end for link in links]
        self.is_whole = is_whole  # it ends at its goal
        self.is_cut_short = is_cut_short  # by the limit, so there may be more to it
        count = len(links)
        self.stops: list[i64] = [count] * (count + 1)  # where each place's leg ends, or its leap begins
        self.to_stop = [0.0] * (count + 1)  # px across
        self.grips = [place.grip for place in self.places]  # the least from there to the stop
        self.time_left = [0.0] * (count + 1)
        for number in range(count - 1, -1, -1):
            link = links[number]
            self.time_left[number] = self.time_left[number + 1] + link.cost
            goes_on = number + 1 < count and _is_one_leg(link, links[number + 1])
            self.stops[number] = (
                number if link.kind == LEAP else self.stops[number + 1] if goes_on else number + 1
            )
            if link.kind != LEAP:
                self.to_stop[number] = link.du + (self.to_stop[number + 1] if goes_on else 0.0)
                ahead = self.grips[number + 1] if goes_on else link.end.grip
                self.grips[number] = min(self.grips[number], ahead)

    def kind_at(self, number: i64) -> i64:
        return self.links[number].kind if number < len(self.links) else END

    def number_of(self, place: Place, likely: i64) -> i64:
        """-1 if it is not on the route."""
        places = self.places
        for number in range(max(0, likely), min(likely + 2, len(places))):
            if places[number] is place:
                return number
        for number in range(len(places)):
            if places[number] is place:
                return number
        return -1


def _is_one_leg(link: Link, following: Link) -> bool:
    return link.kind == following.kind and (link.kind != WALK or link.du * following.du > 0.0)


@final
@mypyc_attr(acyclic=True)
class Offer:
    """A link that may be the quickest way to its end. `is_odd`: its cost allows for a style that is not plain."""

    def __init__(self, link: Link, cost: float, estimate: float, is_odd: bool) -> None:
        self.link = link
        self.cost = cost
        self.total = cost + estimate
        self.is_odd = is_odd

    def comes_before(self, other: Offer) -> bool:
        """Ties go by keys, never by the order of offering, which depends on what has been tried."""
        if self.total != other.total:
            return self.total < other.total
        if self.cost != other.cost:
            return self.cost < other.cost
        mine, theirs = self.link, other.link
        if mine.end.key != theirs.end.key:
            return mine.end.key < theirs.end.key
        return (
            mine.start.key < theirs.start.key if mine.start is not theirs.start else mine.kind < theirs.kind
        )


@final
class Heap:
    """`heapq` would compare through Python, which is most of a search's time."""

    def __init__(self) -> None:
        self.offers: list[Offer] = []

    def add(self, offer: Offer) -> None:
        offers = self.offers
        hole: i64 = len(offers)
        offers.append(offer)
        while hole > 0 and offer.comes_before(offers[(hole - 1) >> 1]):
            offers[hole] = offers[(hole - 1) >> 1]
            hole = (hole - 1) >> 1
        offers[hole] = offer

    def take(self) -> Offer:
        offers = self.offers
        first, last = offers[0], offers.pop()
        count: i64 = len(offers)
        hole: i64 = 0
        while 2 * hole + 1 < count:
            child = 2 * hole + 1
            if child + 1 < count and offers[child + 1].comes_before(offers[child]):
                child += 1
            if not offers[child].comes_before(last):
                break
            offers[hole], hole = offers[child], child
        if count:
            offers[hole] = last
        return first


@final
class Search:
    """heading: the way that the chaser is going, 1 or -1; or 0."""

    def __init__(self, chart: Chart, start: Place, goal: Place, heading: i64, bans: Bans) -> None:
        self._chart = chart
        self._start = start
        self._goal = goal
        self._heading = float(heading)
        self._bans = bans
        self._stamp = chart.new_stamp()
        self._heap = Heap()
        self.settled: list[Place] = []
        self.end: Place | None = None

    def run(self) -> None:
        self._settle(self._start, 0.0, None)
        while self._heap.offers and self.end is None and len(self.settled) < MOST_PLACES:
            self._consider(self._heap.take())

    def links_to(self, end: Place) -> list[Link]:
        links: list[Link] = []
        link = end.came_by
        while link is not None:
            links.append(link)
            link = link.start.came_by
        return links[::-1]

    def _consider(self, offer: Offer) -> None:
        link = offer.link
        if link.end.settled == self._stamp:
            return
        self._chart.survey.known(link.end)
        if link.style == UNTRIED or (link.style == NO_PLAIN_STYLE and offer.is_odd):
            self._chart.try_out(link)
        if link.style >= 0:
            self._settle(link.end, offer.cost, link)
        elif link.style == NO_PLAIN_STYLE:
            self._offer(link)

    def _settle(self, place: Place, cost: float, link: Link | None) -> None:
        place.settled, place.cost, place.came_by = self._stamp, cost, link
        self.settled.append(place)
        if place is self._goal or (place.kind == BERTH and place.lift is self._goal.lift):
            self.end = place
            return
        for onward in self._chart.links_of(place):
            if onward.end.settled != self._stamp and onward.style != NO_STYLE and not self._is_banned(onward):
                self._offer(onward)

    def _offer(self, link: Link) -> None:
        end, is_odd = link.end, link.style == NO_PLAIN_STYLE or link.style >= PLAIN
        cost = link.start.cost + link.cost + (ODD_STYLE_COST if is_odd else 0.0)
        if link.start is self._start and link.du * self._heading < 0.0:
            cost += TURNING_COST
        if end.offered == self._stamp and end.cost < cost:
            return
        if link.style >= 0:
            end.offered, end.cost = self._stamp, cost
        across = self._chart.frame.across
        gap = abs(across.nearest(self._goal.u - end.u, 0.0))
        gap += HASTE * max(0.0, gap - NEAR * across.step)
        self._heap.add(Offer(link, cost, gap / self._chart.pace, is_odd))

    def _is_banned(self, link: Link) -> bool:
        bans = self._bans
        for number in range(0, len(bans), 2):
            if link.start.key == bans[number] and link.end.key == bans[number + 1]:
                return True
        return False


@final
class Router:
    """It keeps the routes that it has found, and the last region that a search went all through."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self._edition = chart.edition
        self._routes: dict[object, Route] = {}
        self._region: list[Place] = []
        self._region_stamp: i64 = -1

    def route(self, start: Place, goal: Place, heading: i64, bans: Bans) -> Route:
        """To the goal, or else to the place nearest to it."""
        if self._edition != self.chart.edition or len(self._routes) > MOST_ROUTES:
            self._routes.clear()
        if self._edition != self.chart.edition:
            self._edition, self._region, self._region_stamp = self.chart.edition, [], -1
        key = start.key, goal.key, heading, bans
        route = self._routes.get(key)
        if route is None:
            with collector_paused():
                route = self._routes[key] = self._find(start, goal, heading, bans)
        return route

    def _find(self, start: Place, goal: Place, heading: i64, bans: Bans) -> Route:
        is_shut_in = start.region == self._region_stamp != goal.region and goal.kind != BERTH and not bans
        first = self._nearest(self._region, goal) if is_shut_in else goal
        search = Search(self.chart, start, first, heading, bans)
        search.run()
        if search.end is not None:
            return Route(start, search.links_to(search.end), not is_shut_in, False)
        nearest, is_cut_short = self._nearest(search.settled, goal), len(search.settled) >= MOST_PLACES
        if is_cut_short:
            return Route(start, search.links_to(nearest), False, nearest is not start)
        if not bans:
            self._region, self._region_stamp = search.settled, self.chart.new_stamp()
            for place in self._region:
                place.region = self._region_stamp
        # Searched for again, so that it is the route that would be found with the region known.
        search = Search(self.chart, start, nearest, heading, bans)
        search.run()
        return Route(start, search.links_to(search.end or start), False, False)

    def _nearest(self, places: list[Place], goal: Place) -> Place:
        """Of those where it can stay, if there are any."""
        frame, best, least = self.chart.frame, places[0], math.inf
        for place in places:
            du, dv = frame.across.nearest(place.u - goal.u, 0.0), frame.up.nearest(place.v - goal.v, 0.0)
            distance = du * du + dv * dv + (1e12 if place.kind == SPRING or place.kind == BERTH else 0.0)
            if distance < least or (distance == least and place.key < best.key):
                best, least = place, distance
        return best
