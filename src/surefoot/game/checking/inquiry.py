"""The searches of one game, run within the limits."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Final

from surefoot.game.checking.limits import Limits
from surefoot.game.checking.searching.moment import Moment, Step, first_moment
from surefoot.game.checking.searching.moves import WAIT
from surefoot.game.checking.searching.search import MAPPING, STEERING, Kit, Search
from surefoot.game.checking.subjects.subject import PLAYING, Subject
from surefoot.game.checking.telling.heed import Heed
from surefoot.game.checking.telling.states import States
from surefoot.model.constants import Point

SURVEY_PATIENCE: Final = 2000  # states explored with no new cell
REHEARSAL: Final = 15.0  # s
COLLECTING_EVERY: Final = 200_000  # objects made


class Inquiry:
    """Any method can raise `LimitMet`. What has been found by then stays in its attributes.

    held_bytes: what its caller holds for it.
    """

    def __init__(
        self, game: Any, subject: Subject, resolution: float | None, limits: Limits, held_bytes: int = 0
    ) -> None:
        self._limits = limits
        self._held_bytes = held_bytes
        self._live: list[Search] = []
        self._earlier_states = 0  # for progress
        self.game = game
        self.subject = subject
        self.states = States(subject, resolution, self._pulse)
        self.kit = Kit(self.states)
        self.start = first_moment(self.states)
        self.winner: Step | None = None
        self.last = self.start.step
        self.nearest: Point | None = None
        self.distance = float("inf")
        self.states_seen = 0  # by its latest search for a route
        self.is_exhausted = False

    def find_route(self, wants_more: Callable[[], bool], patience: int = 0, is_endless: bool = False) -> None:
        """Search while the caller `wants_more`, and then until `patience` states in a row bring no new cell.

        is_endless: go everywhere, even so.
        """
        if self.subject.is_own:
            self._rehearse()
        heed, self.is_exhausted = Heed(), False
        self._run(heed, wants_more, patience, is_endless)
        if self.is_exhausted and wants_more() and not heed.was_enough():
            self.is_exhausted = False
            if self._hazards_are_no_hindrance(heed):
                self.is_exhausted = True
            else:
                self._run(Heed(heed), wants_more, patience, False)

    @contextmanager
    def searching(self, start: Moment, heed: Heed, purpose: int) -> Iterator[Search]:
        """While it is open, the search counts towards the limits."""
        search = Search(self.kit, start, heed, purpose)
        self._live.append(search)
        try:
            yield search
        finally:
            self._live.pop()
            self._earlier_states += search.states_seen()

    def _rehearse(self) -> None:
        """Watch what moves by itself, before anything is told apart by that."""
        self.states.resume(self.start.saved, self.start.trail)
        for _ in range(self.states.measures.ticks_in(REHEARSAL)):
            if self.states.step(WAIT.pressed, 0.0, 0) != PLAYING:
                break

    def _run(self, heed: Heed, wants_more: Callable[[], bool], patience: int, is_endless: bool) -> None:
        cells, known, idle = self.kit.area.cells, 0, 0
        with self.searching(self.start, heed, MAPPING | (0 if self.winner else STEERING)) as search:
            try:
                while search.explore():
                    self.winner = self.winner or search.winner
                    if not is_endless and not wants_more():
                        known, idle = len(cells), idle + 1 if len(cells) == known else 0
                        if idle >= patience:
                            return
                self.is_exhausted = True
            finally:
                self.winner = self.winner or search.winner
                self.states_seen, self.last = search.states_seen(), search.last
                if search.order.distance < self.distance:
                    self.distance, self.nearest = search.order.distance, search.order.nearest

    def _hazards_are_no_hindrance(self, quick: Heed) -> bool:
        """Whether the game gives no more without its moving hazards. That is far quicker than timing them."""
        if quick.overlooked or quick.is_hurried or quick.has_changed:  # after a change, a death can be of use
            return False
        states, subject = self.states, self.subject
        states.resume(self.start.saved, self.start.trail)
        for body in subject.world.bodies:
            if body is not subject.body and states.surroundings.only_hinders(body):
                subject.world.suspend(body)
        heed, coins = Heed(), subject.coins
        subject.coins = coins.copy()  # none that it takes is truly reached
        try:
            with self.searching(first_moment(states), heed, 0 if self.winner else STEERING) as search:
                while search.explore():
                    is_won = self.winner is None and search.winner is not None
                    if is_won or len(subject.coins) < len(coins) or heed.has_changed:
                        return False
        finally:
            subject.coins = coins
        return heed.was_enough()

    def _pulse(self) -> None:
        kit = self.kit
        shared = kit.area.memory() + kit.controls.memory() + self.states.context.memory() + self._held_bytes
        held = shared + sum(search.memory() for search in self._live)
        self._limits.enforce(held, self._earlier_states + sum(search.states_seen() for search in self._live))


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """A search keeps most of what it makes, so looking through that for garbage would take a fifth of its time."""
    thresholds = gc.get_threshold()
    if 0 < thresholds[0] < COLLECTING_EVERY:
        gc.set_threshold(COLLECTING_EVERY, *thresholds[1:])
    try:
        yield
    finally:
        if thresholds[0] != COLLECTING_EVERY:  # or a check in another thread has set it, and will put it back
            gc.set_threshold(*thresholds)
