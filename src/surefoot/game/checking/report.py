"""What a check found."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from surefoot.formats.reading.names import counted
from surefoot.game.checking.limits import Limit
from surefoot.game.replays.replay import Replay
from surefoot.model.constants import Point, Rect

MOST_LISTED = 20  # coins, in words

Verdict = Literal["beatable", "no_route", "undecided"]


class Coin(NamedTuple):
    """A coin: the cell that its centre is in, and its bounds as (x, y, width, height) in px."""

    column: int
    row: int
    rect: Rect


@dataclass(frozen=True)
class Report:
    """What `check` found. `str` of it says so in words.

    verdict: "beatable", "no_route" (the search ran out of places to go) or "undecided" (it met a limit).
    replay: for a beatable level, a `Replay` that has been run from the start and seen to reach the goal.
    unreached: the coins that the search never touched, each with its `column`, `row` and `rect`.
    reachable: the (column, row) of each cell that the hero was seen in. Unless `exhausted`, there may be more.
    exhausted: whether the search went everywhere that it could. It stops sooner at a limit, or once it has
        reached the goal and every coin.
    limit: "time" or "memory" if that stopped the search, or None. If so, `unreached` may list too many;
        if the search had not begun (`states` is 0), it lists none.
    has_goal: whether the level has a goal. One that has none is never "beatable".
    resolution: in px. Places closer together than this may have been taken for one.
    states: how many different states of the game it saw.
    seconds: how long it took.
    notes: any doubtful guess about the level, how closely it looked, and what it left out.
    """

    verdict: Verdict
    replay: Replay | None
    unreached: list[Coin]
    reachable: frozenset[tuple[int, int]] = field(repr=False)
    exhausted: bool
    limit: Limit | None
    has_goal: bool
    resolution: float
    states: int
    seconds: float = field(compare=False)
    notes: tuple[str, ...] = field(repr=False)
    _start: Point = field(repr=False)  # the hero's centre

    def __str__(self) -> str:
        return "\n  ".join([f"{self.verdict}: {self._finding()}", *self._coin_lines(), *self.notes])

    def _finding(self) -> str:
        area = counted(len(self.reachable), "cell")
        if self.replay is not None:
            return f"a route of {self.replay.ticks / 60:.1f} s reaches the goal."
        if self.limit is not None:
            goal = "" if self.has_goal else " The level has no goal."
            return f"the search ran out of {self.limit}, having reached {area}.{goal}"
        if self.has_goal:
            return f"the search ran out of places to go. The hero can reach {area}, and no goal."
        return f"the level has no goal. The hero can reach {area}."

    def _coin_lines(self) -> list[str]:
        if not self.unreached:
            return []
        places = " ".join(f"({coin.column}, {coin.row})" for coin in self.unreached[:MOST_LISTED])
        more = f" and {len(self.unreached) - MOST_LISTED:,} more" if len(self.unreached) > MOST_LISTED else ""
        why = f"not reached before the {self.limit} limit" if self.limit else "out of reach"
        return [f"{counted(len(self.unreached), 'coin')} {why}, by column and row: {places}{more}"]
