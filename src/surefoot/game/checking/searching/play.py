"""Hold one move, and stop at each moment on its way that may be worth keeping."""

from __future__ import annotations

from typing import Final, final

from surefoot.game.checking.searching.area import Area
from surefoot.game.checking.searching.moment import Moment, Step
from surefoot.game.checking.searching.moves import LONGEST, WAIT, Move
from surefoot.game.checking.searching.suspects import Suspects
from surefoot.game.checking.subjects.subject import PLAYING
from surefoot.game.checking.telling.states import Key, States
from surefoot.game.checking.telling.trail import APEX, BRINK, BUTTONS, HELD, JUMP, JUMPING, THROWN

MOVE_TICKS: Final = 20  # for which a dash or a kick off a wall is followed, whatever it passes
OWN_PATIENCE: Final = 12  # ticks for which the user's code may take to answer
GLIDING_PATIENCE: Final = 120  # for a body that has a speed and stays put, as a `GridWalker` does


@final
class Play:
    """Making one restores its start. Then call `advance` for as long as it returns True and `goes_on` is true."""

    def __init__(
        self, states: States, suspects: Suspects, area: Area | None, start: Moment, move: Move
    ) -> None:
        states.resume(start.saved, start.trail)
        self._states = states
        self._suspects = suspects
        self._area = area
        self._start = start
        self._move = move
        self._longest = move.patience or LONGEST
        self._due = states.measures.stride  # the tick at which it next stops
        self._holds = True
        self._pressed = 0  # ticks before it let go
        self._tags = start.tags
        self.presses: bool = move.chord & ~start.trail.chord & BUTTONS != 0
        is_bold = start.trail.doing <= THROWN and (move.x != 0.0 or self.presses)
        self.is_whole: bool = move.is_whole and (is_bold or (start.is_keen and self.presses))
        self.tick = 0
        self.outcome = PLAYING
        self.meeting: Step | None = None  # that ends as the player met a body, or was teleported
        self.was_fatal = False  # that meeting
        # How the last tick went.
        self.key: Key = start.key
        self.has_ended = False  # it has landed, or taken hold of something, or been sent elsewhere
        self.goes_on = False  # even if this moment has been seen before
        self._is_lively = self._is_gaining = False

    def advance(self) -> bool:
        states = self._states
        trail = states.trail
        while self.tick < self._longest:
            is_notable = self._play_tick()
            if self.outcome != PLAYING:
                return False
            if not is_notable and self.tick < self._due:
                continue
            situation, changed_at = trail.situation, trail.changed_at
            self.key = states.key()
            if trail.situation != situation and self._has_only_waited():
                states.learn_spell(trail.tick - changed_at)
            if self.has_ended or self.tick == self._longest or not self.is_where_it_began():
                self._due, self.goes_on = self.tick + states.measures.stride, self._goes_on()
                return True
            if not self._is_worth_holding():
                return False
            self._due = self.tick + (states.measures.stride if self._move.patience else 1)
        return False

    def step(self) -> Step:
        body = self._states.subject.body
        return Step(self._start.step, self._move, self._pressed, self.tick, body.x, body.y)

    def is_where_it_began(self) -> bool:
        key, first = self.key, self._start.key
        return (
            self.is_in_its_first_place() and key[2] == first[2] and key[3] == first[3] and key[4] == first[4]
        )

    def is_in_its_first_place(self) -> bool:
        return self.key[0] == self._start.key[0] and self.key[1] == self._start.key[1]

    def is_followed(self) -> bool:
        """Whether to hold the same from here would only repeat what comes next."""
        return self.goes_on and self.tick < self._longest and not self._move.patience

    def is_still_waiting(self) -> bool:
        """For a lift so slow that it has got nowhere in the longest move."""
        is_long_wait = self._move is WAIT and self.tick == LONGEST
        return is_long_wait and self._states.surroundings.phase != 0 and self.is_where_it_began()

    def _play_tick(self) -> bool:
        """True if it has led to a moment that must not be passed over."""
        states, move = self._states, self._move
        trail, subject = states.trail, states.subject
        was, across, rise = trail.doing, trail.across, trail.rise
        self.tick += 1
        if self._holds:
            self._pressed = self.tick
            self.outcome = states.step(move.pressed, move.x, move.chord)
        else:
            self.outcome = states.step(move.released, move.then_x, move.then_chord)
        doing = trail.doing
        if self._area is not None:
            self._area.mark(subject.body)
        if subject.is_own:
            self._look_for_meetings()
        if self.tick >= move.hold:
            self._holds = False
        if was == JUMPING and doing != JUMPING and trail.chord & JUMP != 0:
            self._holds, self._due = False, max(self._due, self.tick + 1)  # stop once the button is up
        self._is_lively = states.has_moved or trail.across != across or trail.rise != rise
        self._is_gaining = (trail.across - across) * move.x > 0.0
        self.has_ended = states.has_leapt or (doing != was and (doing <= HELD or doing == THROWN))
        has_entered = states.tags != self._tags and states.tags != 0
        self._tags = states.tags
        return self.has_ended or has_entered or doing == BRINK or (doing == APEX and trail.chord & JUMP == 0)

    def _look_for_meetings(self) -> None:
        states = self._states
        if states.has_leapt:
            self.meeting, self.was_fatal = self.step(), True
        elif self.meeting is None and states.subject.body._box.met and self._suspects.is_meeting_one():
            self.meeting = self.step()

    def _has_only_waited(self) -> bool:
        move, is_still = self._move, not (self._states.has_moved or self.has_ended)
        return move.x == 0.0 and move.chord == 0 and is_still and self.tick > OWN_PATIENCE

    def _is_in_a_move(self) -> bool:
        states = self._states
        return self.presses and self.tick < MOVE_TICKS and (states.is_in_a_move() or states.trail.kicked != 0)

    def _is_worth_holding(self) -> bool:
        """Though nothing has come of it yet: the player may be slow, or waiting for a lift."""
        states, trail = self._states, self._states.trail
        if self._is_lively or self._is_in_a_move() or states.surroundings.is_restless or self._move.patience:
            return True
        is_still = trail.across == 0.0 and trail.rise == 0.0
        is_frozen = trail.doing > HELD and trail.rise != 0.0  # in mid-air, as while a room scrolls by
        patience = OWN_PATIENCE if is_still else LONGEST if is_frozen else GLIDING_PATIENCE
        return states.subject.is_own and self.tick < patience

    def _goes_on(self) -> bool:
        states, move = self._states, self._move
        if move.patience and (move.x == 0.0 or move.chord != 0):
            return not states.has_leapt
        if self.has_ended or not self.is_whole:
            return not self.has_ended and self._is_in_a_move()
        if self._is_gaining or self._is_in_a_move() or (states.trail.doing > HELD and self._is_lively):
            return True
        return 0.0 < abs(move.x) < 1.0 and states.has_moved and states.subject.body.ledge_ahead(move.x)
