"""What a check found."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from surefoot.formats.reading.names import counted
from surefoot.game.checking.limits import Limit
from surefoot.game.replays.replay import Replay
from surefoot.model.constants import Point, Rect

MOST_LISTED = 20  # coins or traps, in words

Verdict = Literal["beatable", "no_route", "undecided"]


class Coin(NamedTuple):
    """A coin: the cell that its centre is in, and its bounds as (x, y, width, height) in px."""

    column: int
    row: int
    rect: Rect


class Trap(NamedTuple):
    """Somewhere that the player can rest, and from which the game can be neither won nor lost.

    cells: the (column, row) of each cell that it can rest in, once it is trapped.
    replay: a `Replay` that leads in, and ends at rest there.
    """

    cells: frozenset[tuple[int, int]]
    replay: Replay


@dataclass(frozen=True)
class Report:
    """What `check` or `check_game` found. `str` of it says so in words.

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
    traps: if they were asked for, each `Trap`, with its `cells` and a `replay` that leads in.
    suggestion: if one was asked for, the least {"jump_height": px} that was seen to give a route; or None.
    nearest: with no route, the player's centre where it came nearest to a goal; or None.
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
    traps: list[Trap] = field(default_factory=list)
    suggestion: dict[str, float] | None = None
    nearest: Point | None = None
    _is_own: bool = field(default=False, repr=False)  # it is of a game of the user's
    _tick_rate: float = field(default=60.0, repr=False)

    def __str__(self) -> str:
        lines = [f"{self.verdict}: {self._finding()}", *self._trap_lines(), *self._coin_lines()]
        return "\n  ".join([*lines, *self.notes])

    def _finding(self) -> str:
        area = counted(len(self.reachable), "cell")
        if self.replay is not None:
            end = "wins" if self._is_own else "reaches the goal"
            return f"a route of {self.replay.ticks / self._tick_rate:.1f} s {end}."
        if self.limit is not None:
            goal = "" if self.has_goal else " The level has no goal."
            return f"the search ran out of {self.limit}, having reached {area}.{goal}"
        if self._is_own:
            return f"the search ran out of places to go. The player can reach {area}, and never won."
        if self.has_goal:
            return f"the search ran out of places to go. The hero can reach {area}, and no goal."
        return f"the level has no goal. The hero can reach {area}."

    def _trap_lines(self) -> list[str]:
        lines = []
        for number, (cells, replay) in enumerate(self.traps[:MOST_LISTED], 1):
            columns, rows = _span("column", [it[0] for it in cells]), _span("row", [it[1] for it in cells])
            end = replay._recording.checkpoints[-1]
            lines.append(
                f"Trap {number}: no way on from {counted(len(cells), 'cell')}{columns}{rows}. A player is "
                f"stuck after {replay.ticks / self._tick_rate:.1f} s, with feet at {end.x:.0f},{end.y:.0f}."
            )
        more = len(self.traps) - MOST_LISTED
        return [*lines, f"There are {more:,} more traps."] if more > 0 else lines

    def _coin_lines(self) -> list[str]:
        if not self.unreached:
            return []
        places = " ".join(f"({coin.column}, {coin.row})" for coin in self.unreached[:MOST_LISTED])
        more = f" and {len(self.unreached) - MOST_LISTED:,} more" if len(self.unreached) > MOST_LISTED else ""
        why = f"not reached before the {self.limit} limit" if self.limit else "out of reach"
        return [f"{counted(len(self.unreached), 'coin')} {why}, by column and row: {places}{more}"]


def _span(what: str, numbers: list[int]) -> str:
    if not numbers:
        return ""
    low, high = min(numbers), max(numbers)
    return f", {what} {low}" if low == high else f", {what}s {low} to {high}"
