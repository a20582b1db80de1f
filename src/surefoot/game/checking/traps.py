"""Find the places where a player can rest, and from which the game can be neither won nor lost.

One search goes everywhere. From each resting place that it finds, a new one starts, and ends as soon as it meets a
foothold that is known to lead on. If it runs out instead, all that it has seen is one trap.
"""

from dataclasses import dataclass, field

from surefoot.game.checking.inquiry import Inquiry
from surefoot.game.checking.searching.area import Area
from surefoot.game.checking.searching.moment import Moment, Step
from surefoot.game.checking.searching.search import ESCAPING, MAPPING, Search
from surefoot.game.checking.telling.heed import Heed
from surefoot.game.checking.telling.states import Footing

Places = frozenset[tuple[int, int]]


@dataclass(eq=False)
class _Found:
    way_in: Step
    cells: set[tuple[int, int]]
    footings: list[Footing] = field(default_factory=list)


class TrapHunt:
    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry = inquiry
        self._safe: set[Footing] = set()
        self._trapped: dict[Footing, _Found] = {}
        self._found: list[_Found] = []

    def run(self, winner: Step) -> None:
        """It can raise `LimitMet`. The traps that it has confirmed by then stand."""
        self._mark_route(winner)
        with self._inquiry.searching(self._inquiry.start, Heed(everywhere=True), MAPPING) as survey:
            footholds = survey.list_footholds(self._trapped)
            while footholds or survey.explore():
                batch, footholds[:] = footholds[:], []
                for moment in batch:
                    footing = moment.step.footing
                    if (
                        moment.trail.is_at_rest()
                        and footing not in self._safe
                        and footing not in self._trapped
                    ):
                        self._examine(moment)

    def traps(self) -> list[tuple[Places, Step]]:
        """One pit is one trap, whatever keys the player has brought to it."""
        ways_in: dict[Places, Step] = {}
        for found in self._found:
            ways_in.setdefault(frozenset(found.cells), found.way_in)
        return sorted(ways_in.items(), key=lambda trap: sorted(trap[0]))

    def _mark_route(self, winner: Step) -> None:
        states, start = self._inquiry.states, self._inquiry.start
        states.resume(start.saved, start.trail)
        for step in winner.route():
            for tick in range(step.ticks):
                step.play_tick(states, tick)
                if states.has_foothold():
                    states.key()
                    self._safe.add(states.footing())

    def _examine(self, rest: Moment) -> None:
        heed = Heed(everywhere=True)
        while True:
            with self._inquiry.searching(rest, heed, ESCAPING) as search:
                footholds: list[Moment] = []
                way_out = self._way_out(search, footholds)
            if way_out is not None:
                return self._mark_safe(way_out, rest.step)
            if heed.was_enough():
                return self._add_trap(rest, footholds)
            heed = Heed(heed)

    def _way_out(self, search: Search, kept: list[Moment]) -> Step | None:
        footholds = search.list_footholds({})
        while search.explore():
            end = search.winner or search.loser
            if end is not None:
                return end
            for moment in footholds:
                if moment.step.footing in self._safe:
                    return moment.step
            kept += [moment for moment in footholds if moment.trail.is_at_rest()]
            footholds.clear()
        return None

    def _mark_safe(self, way_out: Step, start: Step) -> None:
        step: Step | None = way_out
        while step is not None and step is not start.before:
            if step.footing is not None:
                self._safe.add(step.footing)
            step = step.before

    def _add_trap(self, rest: Moment, rests: list[Moment]) -> None:
        states, area = self._inquiry.states, Area(self._inquiry.subject.world)
        for moment in (rest, *rests):
            states.resume(moment.saved, moment.trail)
            area.mark(states.subject.body)
        footings = [it.step.footing for it in (rest, *rests) if it.step.footing is not None]
        joined = list(dict.fromkeys(self._trapped[it] for it in footings if it in self._trapped))
        if not joined:
            self._found.append(_Found(rest.step, set()))
        trap = min(joined or self._found[-1:], key=self._found.index)
        trap.cells |= area.cells
        for other in joined:
            if other is not trap:
                self._found.remove(other)
                trap.cells |= other.cells
                footings += other.footings
        for footing in footings:
            if self._trapped.get(footing) is not trap:
                self._trapped[footing] = trap
                trap.footings.append(footing)
