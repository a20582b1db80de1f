"""A game that the search has reached, and the way there."""

from __future__ import annotations

from typing import final

from surefoot.game.checking.searching.moves import WAIT, Move
from surefoot.game.checking.telling.states import AT_WALL, STANCES, Footing, Key, States
from surefoot.game.checking.telling.trail import Trail
from surefoot.model.input import Input


@final
class Step:
    """One move of a route. Of its `ticks`, the first `pressed` were before it let go."""

    def __init__(self, before: Step | None, move: Move, pressed: int, ticks: int, x: float, y: float) -> None:
        self.before = before
        self.move = move
        self.pressed = pressed
        self.ticks = ticks
        self.x = x  # where it left the player
        self.y = y
        self.footing: Footing | None = None  # there, if it had one and traps are being looked for

    def play_tick(self, states: States, tick: int) -> int:
        """`tick` counts from 0."""
        move = self.move
        if tick < self.pressed:
            return states.step(move.pressed, move.x, move.chord)
        return states.step(move.released, move.then_x, move.then_chord)

    def route(self) -> list[Step]:
        steps: list[Step] = []
        step: Step | None = self
        while step is not None:
            steps.append(step)
            step = step.before
        return steps[::-1]

    def inputs(self) -> list[Input]:
        return [self.move.pressed] * self.pressed + [self.move.released] * (self.ticks - self.pressed)


@final
class Moment:
    """It saves the game as it is now, which `key` was just read from."""

    def __init__(self, states: States, key: Key, step: Step) -> None:
        self.step = step
        self.key = key
        self.saved = states.subject.save()
        self.size = states.subject.saved_size  # bytes
        self.trail = Trail()
        self.trail.take(states.trail)
        self.stance = key[2] % STANCES
        self.manner = states.context.manner
        self.tags = states.tags
        self.is_at_wall: bool = self.stance & AT_WALL != 0
        self.cost = 0  # of the way here, in ticks
        self.delay = 0  # its place in the order, apart from cost and the goal
        self.pull = 0  # the rest of that
        self.way = 0.0  # to the goal: 1 for right or -1 for left, if there is one
        self.untried: list[Move] | None = None  # once it has had its first turn
        self.is_followed = False  # its own move has been played on from here
        self.is_keen = False  # it is on a longest jump, so a press in the air is played to its end too


def first_moment(states: States) -> Moment:
    body = states.subject.body
    return Moment(states, states.key(), Step(None, WAIT, 0, 0, body.x, body.y))
