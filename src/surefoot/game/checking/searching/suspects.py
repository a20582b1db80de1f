"""Tell enemies from particles, by playing a move again without one."""

from __future__ import annotations

from typing import Final, final

from surefoot.api.body import Body
from surefoot.game.checking.searching.moment import Moment, Step
from surefoot.game.checking.subjects.subject import LOST, PLAYING
from surefoot.game.checking.telling.reach import is_within
from surefoot.game.checking.telling.states import States
from surefoot.game.checking.telling.things import Kind, is_part_of, kind_of

REACH: Final = 3.0  # times the usual resolution
FIRST_TRIALS: Final = 6  # for each kind of body
SELDOM: Final = 100  # after those, one meeting in so many is tried


@final
class Suspects:
    def __init__(self, states: States) -> None:
        self._states = states
        self._meetings: dict[tuple[Kind, bool], int] = {}

    def is_meeting_one(self) -> bool:
        return any(self._is_suspect(box.source.target) for box in self._states.subject.body._box.met)

    def try_near(self, start: Moment, step: Step, was_fatal: bool) -> None:
        """In this step's last tick the player met a body, or came to grief. The game is left in no given state."""
        states = self._states
        self._replay(start, step, None, step.ticks - 1)
        player, reach = states.subject.body, REACH * states.measures.usual
        near = [
            it
            for it in states.subject.world.bodies
            if is_within(player, it.x, it.y, it.width, it.height, reach)
        ]
        suspects = [body for body in near if self._is_suspect(body) and self._is_due(body, was_fatal)]
        usual = self._replay(start, step, None, step.ticks + 1) if suspects else None
        for body in suspects:
            if usual is not None and usual != self._replay(start, step, body, step.ticks + 1):
                states.surroundings.learn(body, usual[0] == LOST)
                states.heed.overlooked = True  # until now

    def _is_suspect(self, body: Body) -> bool:
        if is_part_of(body, self._states.subject.body) or self._states.surroundings.matters(body):
            return False
        return self._states.surroundings.may_move(body)

    def _is_due(self, body: Body, was_fatal: bool) -> bool:
        kind = kind_of(body), was_fatal
        count = self._meetings[kind] = self._meetings.get(kind, 0) + 1
        return count <= FIRST_TRIALS or count % SELDOM == 0

    def _replay(self, start: Moment, step: Step, without: Body | None, ticks: int) -> tuple[object, ...]:
        states, outcome = self._states, PLAYING
        states.resume(start.saved, start.trail)
        for tick in range(ticks):
            if without is not None and (tick == 0 or tick >= step.ticks - 1):  # more may have been made
                for body in self._like(without):
                    states.subject.world.suspend(body)
            outcome = step.play_tick(states, tick)
            if outcome != PLAYING:
                break
        body = states.subject.body
        return outcome, body.x, body.y, body.vx, body.vy

    def _like(self, suspect: Body) -> list[Body]:
        kind, player = kind_of(suspect), self._states.subject.body
        return [
            body for body in self._states.subject.world.bodies if body is not player and kind_of(body) == kind
        ]
