"""The moments that are yet to be explored, and those that have been seen."""

from __future__ import annotations

import heapq
from typing import Final, final

from mypy_extensions import mypyc_attr

from surefoot.game.checking.searching.moment import Moment
from surefoot.game.checking.telling.states import Key
from surefoot.game.checking.telling.trail import Trail

GRAIN: Final = 4  # orders closer than this are one
EFFORT_TICKS: Final = 30  # of holding a button, that are worth going on again for
MOST_EFFORT: Final = 12


@final
class Frontier:
    """The least order comes first, and of equals, the newest."""

    def __init__(self) -> None:
        self._orders: list[int] = []  # a heap
        self._moments: dict[int, list[Moment]] = {}
        self.size = 0  # bytes

    def add(self, moment: Moment, order: int) -> None:
        order //= GRAIN
        moments = self._moments.get(order)
        if moments is None:
            self._moments[order] = [moment]
            heapq.heappush(self._orders, order)
        else:
            moments.append(moment)
        self.size += moment.size

    def take(self) -> Moment | None:
        if not self._orders:
            return None
        moments = self._moments[self._orders[0]]
        moment = moments.pop()
        if not moments:
            del self._moments[heapq.heappop(self._orders)]
        self.size -= moment.size
        return moment

    def order_by_delay(self) -> None:
        waiting = [moment for moments in self._moments.values() for moment in moments]
        self._orders, self._moments, self.size = [], {}, 0
        for moment in waiting:
            self.add(moment, moment.delay)


@final
@mypyc_attr(acyclic=True)
class Mark:
    """What one moment had in its favour. `other` leads to the earlier marks of its key that may still be better."""

    def __init__(self, trail: Trail, merit: float, effort: int, other: Mark | None) -> None:
        self.merit = merit
        self.jumps = trail.jumps
        self.actions = trail.actions
        self.effort = effort
        self.haul = trail.haul
        self.other = other


@final
class Seen:
    """A moment is worth going on from unless another of its key was as good in every way.

    tick_step: if above 0, to be earlier by so many ticks is in a moment's favour.
    """

    def __init__(self, tick_step: int) -> None:
        self.marks: dict[Key, Mark] = {}
        self._tick_step = tick_step

    def admit(self, key: Key, trail: Trail, merit: float) -> bool:
        effort = (
            trail.tick // self._tick_step
            if self._tick_step
            else min(MOST_EFFORT, trail.effort // EFFORT_TICKS)
        )
        newest = mark = self.marks.get(key)
        while mark is not None:
            if merit < mark.merit + 1.0 and trail.jumps >= mark.jumps and trail.actions >= mark.actions:
                if effort >= mark.effort and (trail.haul == 0 or trail.haul | mark.haul == mark.haul):
                    return False
            mark = mark.other
        while newest is not None and _is_outdone(newest, trail, merit, effort):
            newest = newest.other
        self.marks[key] = Mark(trail, merit, effort, newest)
        return True


def _is_outdone(mark: Mark, trail: Trail, merit: float, effort: int) -> bool:
    is_as_fresh = trail.jumps <= mark.jumps and trail.actions <= mark.actions and effort <= mark.effort
    return is_as_fresh and merit >= mark.merit and trail.haul | mark.haul == trail.haul
