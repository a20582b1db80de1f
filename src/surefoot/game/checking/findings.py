"""What `check` and `check_game` have in common: a route and its proof, the traps, and the report."""

from collections.abc import Callable
from typing import Any, Final

from surefoot.game.checking import notes
from surefoot.game.checking.inquiry import SURVEY_PATIENCE, Inquiry
from surefoot.game.checking.limits import Limit, LimitMet, Limits
from surefoot.game.checking.proof import prove
from surefoot.game.checking.report import Report, Trap
from surefoot.game.checking.traps import TrapHunt
from surefoot.game.own.protocol import MakeGame
from surefoot.game.replays.replay import Replay
from surefoot.model import checks

FINEST: Final = 1 / 256  # px
COARSEST: Final = 8192  # px: the largest tile


def checked_resolution(value: float | None) -> float | None:
    if value is None:
        return None
    resolution = checks.finite(value, "resolution")
    if not FINEST <= resolution <= COARSEST:
        raise ValueError(f"resolution must be from 1/256 to {COARSEST} px, not {resolution:g}")
    return resolution


class Findings:
    """search: runs the inquiry, given the patience of a survey."""

    def __init__(
        self, inquiry: Inquiry, make_game: MakeGame, search: Callable[[int], None], survey: bool, traps: bool
    ) -> None:
        self._inquiry = inquiry
        self.limit: Limit | None = None
        self.replay: Replay | None = None
        self.traps: list[Trap] = []
        self.notes: list[str] = []
        try:
            search(SURVEY_PATIENCE if survey and not traps else 0)
        except LimitMet as met:
            self.limit = met.limit
        if inquiry.winner is not None:
            self.replay = prove(inquiry, make_game, inquiry.winner, True)
        elif inquiry.subject.is_own and self.limit is None:
            prove(inquiry, make_game, inquiry.last, False)  # or `no_route` would mean nothing
        if traps:
            self._find_traps(make_game)

    def report(self, limits: Limits, **fields: Any) -> Report:
        inquiry = self._inquiry
        inquiry.subject.restore(inquiry.start.saved)
        return Report(
            verdict="beatable" if self.replay else "undecided" if self.limit else "no_route",
            replay=self.replay,
            reachable=frozenset(inquiry.kit.area.cells),
            exhausted=inquiry.is_exhausted,
            limit=self.limit,
            resolution=inquiry.states.measures.resolution,
            states=inquiry.states_seen,
            seconds=limits.seconds,
            traps=self.traps,
            nearest=None if self.replay else inquiry.nearest,
            _start=inquiry.subject.body.center,
            _tick_rate=inquiry.subject.world.tick_rate,
            **fields,
        )

    def _find_traps(self, make_game: MakeGame) -> None:
        inquiry = self._inquiry
        if inquiry.winner is None or self.limit is not None:
            self.notes.append(notes.NO_TRAP_SEARCH if inquiry.winner is None else notes.UNFINISHED_TRAPS)
            return
        hunt = TrapHunt(inquiry)
        try:
            hunt.run(inquiry.winner)
            inquiry.is_exhausted = True
        except LimitMet as met:
            self.limit, inquiry.is_exhausted = met.limit, False
        self.traps = [Trap(cells, prove(inquiry, make_game, way_in, False)) for cells, way_in in hunt.traps()]
        if self.limit is not None or not self.traps:
            self.notes.append(notes.UNFINISHED_TRAPS if self.limit else notes.NO_TRAPS)
