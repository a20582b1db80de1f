"""Explore a game by playing it: restore a moment, hold some input, and see where the player gets to.

Moments that are alike (see `telling`) are explored once. A run-up or a full jump is always played to its end,
whatever it passes on the way, so the longest and highest jumps are among those tried.
"""

from __future__ import annotations

import math
from typing import Any, Final, final

from surefoot.game.checking.searching.area import Area, Bounds
from surefoot.game.checking.searching.controls import Controls
from surefoot.game.checking.searching.frontier import Frontier, Seen
from surefoot.game.checking.searching.moment import Moment, Step
from surefoot.game.checking.searching.moves import (
    CHARGED,
    LONG_WAIT,
    LONGEST,
    PATIENT,
    PATIENT_WAIT,
    WAIT,
    Move,
)
from surefoot.game.checking.searching.suspects import Suspects
from surefoot.game.checking.subjects.subject import PLAYING, WON
from surefoot.game.checking.telling.heed import Heed
from surefoot.game.checking.telling.states import Footing, Key, States
from surefoot.game.checking.telling.surroundings import mixed
from surefoot.game.checking.telling.trail import APEX, BRINK, BUTTONS, HELD, JUMP, JUMPING, STANDING, THROWN
from surefoot.model.constants import Point

MOVE_TICKS: Final = 20  # for which a dash or a kick off a wall is followed, whatever it passes
OWN_PATIENCE: Final = 12  # ticks for which the user's code may take to answer
GLIDING_PATIENCE: Final = (
    120  # for a body that has a speed and stays put, as a `GridWalker` does between cells
)
DEADLINE_LOSSES: Final = 3  # all at the latest tick that any branch has reached: they are by the clock

# The order of the search. Costs are in ticks.
GREED: Final = 3.0  # a tick's run nearer to the goal is worth this many ticks spent
CROWDING: Final = 48  # for each earlier moment of the same kind in the same place
MID_AIR: Final = 96  # steering in the air is tried after plain runs and jumps
PATIENCE_COST: Final = 600
JUMP_COST: Final = 6
PROGRESS_BONUS: Final = 2000  # for each key taken or door opened
LEAP_COST: Final = 300  # a teleport is more often a death than a door
DEATH_COST: Final = 1 << 24  # a route that dies is the last resort

SEEN_BYTES: Final = 420  # for each moment, measured with tracemalloc and rounded up
CROWD_BYTES: Final = 100


@final
class Kit:
    """What all the searches of one game share."""

    def __init__(self, states: States) -> None:
        world = states.subject.world
        self.states = states
        self.controls = Controls(states)
        self.suspects = Suspects(states)
        self.area = Area(world)
        self.bounds = Bounds(world)


@final
class Search:
    """Call `explore` until it returns False, or until enough has been found.

    steers: whether it heads for the goal until that is found. Otherwise it spreads out evenly.
    """

    def __init__(self, kit: Kit, start: Moment, heed: Heed, steers: bool) -> None:
        self._kit = kit
        self._states = states = kit.states
        self.heed = states.heed = heed
        self._steers = steers and not heed.is_hurried
        self._frontier = Frontier()
        self._seen = Seen(2 * states.measures.stride if heed.is_hurried else 0)
        self._crowds: dict[int, int] = {}
        self._waited: set[tuple[int, int, int]] = set()  # where the patient moves have been tried
        self._long_waits: set[int] = set()  # by stage
        self._is_patient = states.subject.is_own or states.surroundings.has_enemies()
        self._offered = 0
        self._latest = self._late_losses = 0
        self.area: Area | None = kit.area
        self.winner: Step | None = None
        self.loser: Step | None = None
        self.last = start.step  # that was offered
        self.nearest: Point | None = None  # the player's centre, where it was nearest to a goal
        self.distance = math.inf  # px from there
        self._meeting: tuple[Step, bool] | None = None  # in the last move, and whether it was fatal
        self._footholds: list[Moment] | None = None
        self._closed: dict[Footing, Any] = {}
        self._begin(start)

    def states_seen(self) -> int:
        return len(self._seen.marks)

    def memory(self) -> int:
        """An estimate of the bytes that it holds."""
        return self._frontier.size + SEEN_BYTES * self._offered + CROWD_BYTES * len(self._crowds)

    def list_footholds(self, closed: dict[Footing, Any]) -> list[Moment]:
        """A list that is given each moment with a footing. Those whose footing is `closed` are not gone on from."""
        footholds: list[Moment] = []
        self._footholds, self._closed = footholds, closed
        return footholds

    def explore(self) -> bool:
        """Try every move from the most promising moment. False if there is none left."""
        moment = self._frontier.take()
        if moment is None:
            return False
        if self._closed and moment.step.footing in self._closed:
            return True
        states, trail = self._states, moment.trail
        states.heed = self.heed
        for move in (
            self._patient_moves(moment) if moment.is_patient else self._kit.controls.moves_from(moment)
        ):
            if not (moment.is_followed and move.x == trail.x and move.chord == trail.chord and move.is_whole):
                states.resume(moment.saved, trail)
                self._play(moment, move)
                meeting, self._meeting = self._meeting, None
                if meeting is not None:
                    self._kit.suspects.try_near(moment, meeting[0], meeting[1])
        if self._is_patient and not moment.is_patient and trail.is_at_rest():
            self._wait_later(moment)
        return True

    def _begin(self, start: Moment) -> None:
        """The key is read again, since this search may heed more than the one that found it."""
        states = self._states
        states.resume(start.saved, start.trail)
        states.look_again()
        if self.area is not None:
            self.area.mark(states.subject.body)
        key = states.key()
        self._seen.admit(key, states.trail, states.merit())
        self._offer(Moment(states, key, start.step))

    def _wait_later(self, moment: Moment) -> None:
        place = moment.key[0] >> 1, moment.key[1] >> 1, moment.key[3]
        if place not in self._waited:
            self._waited.add(place)
            moment.is_patient, moment.is_followed = True, False
            moment.delay += PATIENCE_COST
            self._states.resume(moment.saved, moment.trail)
            self._queue(moment)

    def _patient_moves(self, moment: Moment) -> list[Move]:
        is_first = moment.trail.situation not in self._long_waits
        self._long_waits.add(moment.trail.situation)
        if not self._states.subject.is_own:
            return [PATIENT_WAIT]
        return [
            LONG_WAIT if is_first else PATIENT_WAIT,
            *PATIENT,
            *(CHARGED if self._kit.controls.acts_on_release else []),
        ]

    def _play(self, start: Moment, move: Move) -> None:
        """Hold one move, and offer the moments on its way."""
        states, area = self._states, self.area
        trail, subject, stride = states.trail, states.subject, states.measures.stride
        began, presses = trail.doing, move.chord & ~trail.chord & BUTTONS
        is_bold = began <= THROWN and (move.x != 0.0 or presses != 0)
        plays_to_end = move.is_whole and (is_bold or (start.is_keen and presses != 0))
        longest, due, pressed, holds = move.patience or LONGEST, stride, 0, True
        tags = start.tags
        for tick in range(1, longest + 1):
            was, across, rise = trail.doing, trail.across, trail.rise
            situation, changed_at = trail.situation, trail.changed_at
            if holds:
                pressed = tick
                outcome = states.step(move.pressed, move.x, move.chord)
            else:
                outcome = states.step(move.released, move.then_x, move.then_chord)
            body, doing = subject.body, trail.doing
            holds = holds and tick < move.hold and not (was == JUMPING and doing != JUMPING)
            if area is not None:
                area.mark(body)
            if outcome != PLAYING:
                self._end(Step(start.step, move, pressed, tick, body.x, body.y), outcome)
                return
            if subject.is_own:
                if trail.tick > self._latest:
                    self._latest, self._late_losses = trail.tick, 0
                if states.has_leapt or (
                    self._meeting is None and body._box.met and self._kit.suspects.is_meeting_one()
                ):
                    self._meeting = Step(start.step, move, pressed, tick, body.x, body.y), states.has_leapt
            ended = states.has_leapt or (doing != was and (doing <= HELD or doing == THROWN))
            is_notable = (
                ended or doing == BRINK or doing == APEX or (states.tags != tags and states.tags != 0)
            )
            tags = states.tags
            if not is_notable and (
                tick < due or (was == JUMPING and doing != JUMPING and trail.chord & JUMP != 0)
            ):
                continue  # a jump that has just topped out is offered once its button is up
            key = states.key()
            if (
                subject.died
                and trail.situation == 0
                and trail.haul == 0
                and not states.surroundings.has_crates
            ):
                self.loser = Step(start.step, move, pressed, tick, body.x, body.y)
                return  # back at the start, with nothing gained
            if trail.situation != situation and move.x == 0.0 and move.chord == 0 and not states.has_moved:
                if began <= HELD and not ended and tick > OWN_PATIENCE:
                    states.learn_spell(trail.tick - changed_at)
            is_lively = states.has_moved or trail.across != across or trail.rise != rise
            in_a_move = presses != 0 and tick < MOVE_TICKS and (states.is_in_a_move() or trail.kicked != 0)
            if _is_same(key, start.key) and not ended and tick < longest:
                if is_lively or in_a_move or states.surroundings.is_restless or tick < self._patience(move):
                    due = tick + (stride if move.patience else 1)
                    continue  # too slow to have got anywhere yet, or waiting for a lift
                return
            due = tick + stride
            gaining = (trail.across - across) * move.x > 0.0 or self._nears_edge(move)
            goes_on = not ended and (
                in_a_move or (plays_to_end and (gaining or (doing > HELD and is_lively)))
            )
            if move.patience and (move.x == 0.0 or not holds or tick < 2):
                goes_on = not states.has_leapt
            if not self._kit.bounds.hold(body, doing == STANDING, states.measures.highest):
                continue
            still_waiting = tick == LONGEST and move is WAIT and _is_same(key, start.key) and key[4] != 0
            if self._seen.admit(key, trail, states.merit()) or still_waiting:
                moment = Moment(states, key, Step(start.step, move, pressed, tick, body.x, body.y))
                moment.is_followed = goes_on and tick < longest and not move.patience
                moment.is_keen = began == BRINK and plays_to_end and not subject.is_plain
                moment.cost = start.cost + tick + (JUMP_COST if presses else 0)
                moment.cost += DEATH_COST if subject.died else LEAP_COST if states.has_leapt else 0
                self._offer(moment)
            elif self.heed.is_thorough and not ended and key[0] == start.key[0] and key[1] == start.key[1]:
                # Only time has passed. A slow player must still get on, and one at rest may have more to wait for.
                if states.has_moved or (move is WAIT and states.surroundings.may_drift()):
                    continue
            if not goes_on:
                return

    def _patience(self, move: Move) -> int:
        trail = self._states.trail
        if move.patience or not self._states.subject.is_own:
            return move.patience
        return OWN_PATIENCE if trail.across == 0.0 and trail.rise == 0.0 else GLIDING_PATIENCE

    def _nears_edge(self, move: Move) -> bool:
        states = self._states
        return 0.0 < abs(move.x) < 1.0 and states.has_moved and states.subject.body.ledge_ahead(move.x)

    def _end(self, step: Step, outcome: int) -> None:
        if outcome == WON:
            if self.winner is None:  # from here on only coins are sought, so the search spreads out evenly
                self.winner = step
                if self._steers:
                    self._steers = False
                    self._frontier.order_by_delay()
            return
        self.loser = step
        if self._states.trail.tick > self._latest and not step.move.patience:
            self._late_losses += 1
            self.heed.is_hurried = self.heed.is_hurried or self._late_losses >= DEADLINE_LOSSES
        self._meeting = step, True

    def _offer(self, moment: Moment) -> None:
        states, trail, key = self._states, moment.trail, moment.key
        around = states.surroundings
        phase = around.phase if trail.is_at_rest() else 0
        stage = mixed(around.layout, states.context.stage, trail.progress, phase, trail.doing)
        place = mixed(stage, key[0] >> 1, key[1] >> 1, 0, 0)
        crowd = self._crowds.get(place, 0)
        self._crowds[place] = crowd + 1
        is_in_air = trail.doing > HELD and trail.doing != BRINK and trail.doing != THROWN
        moment.delay = CROWDING * (crowd - trail.progress) + (MID_AIR if is_in_air else 0)
        self._offered += 1
        self.last = moment.step
        self._queue(moment)
        if self._footholds is not None and states.has_foothold():
            moment.step.footing = states.footing()
            self._footholds.append(moment)

    def _queue(self, moment: Moment) -> None:
        """The game must be as the moment has it."""
        subject, measures = self._states.subject, self._states.measures
        order = moment.trail.tick if self.heed.is_hurried and self.heed.is_thorough else moment.delay
        distance = subject.distance_to_goal(moment.trail.haul) if self._steers else math.inf
        if distance < math.inf:
            ticks = min(distance / measures.pace * measures.rate, 1e15)
            order += (
                moment.cost
                + int(GREED * ticks)
                + PROGRESS_BONUS * (subject.goals_left - moment.trail.progress)
            )
            if distance < self.distance:
                self.distance, self.nearest = distance, subject.body.center
        self._frontier.add(moment, order)


def _is_same(key: Key, other: Key) -> bool:
    is_there = key[0] == other[0] and key[1] == other[1]
    return is_there and key[2] == other[2] and key[3] == other[3] and key[4] == other[4]
