"""Explore a game by playing it: restore a moment, hold some input, and see where the player gets to.

Moments that are alike (see `telling`) are explored once. A run-up or a full jump is always played to its end,
whatever it passes on the way, so the longest and highest jumps are among those tried.
"""

from __future__ import annotations

from typing import Any, Final, final

from surefoot.game.checking.searching.area import Area, Bounds
from surefoot.game.checking.searching.controls import Controls
from surefoot.game.checking.searching.frontier import Seen
from surefoot.game.checking.searching.moment import Moment, Step
from surefoot.game.checking.searching.moves import (
    CHARGED,
    LONG_WAIT,
    PATIENT_WAIT,
    PRESSING,
    PUSHING,
    WAIT,
    Move,
)
from surefoot.game.checking.searching.order import Order
from surefoot.game.checking.searching.play import Play
from surefoot.game.checking.searching.prospects import Prospects, has_bounded_flights
from surefoot.game.checking.searching.suspects import Suspects
from surefoot.game.checking.subjects.subject import LOST, WON
from surefoot.game.checking.telling.heed import Heed
from surefoot.game.checking.telling.states import Footing, States
from surefoot.game.checking.telling.trail import BRINK, JUMPING, STANDING

# What a search is for, as bits.
STEERING: Final = 1  # it heads for the goal until that is found
MAPPING: Final = 2  # where it goes counts as reachable
ESCAPING: Final = 4  # to lose or die will do

# Costs, in ticks; see `order`.
JUMP_COST: Final = 6
LEAP_COST: Final = 600  # a teleport is more often a death than a door
DEATH_COST: Final = 1 << 24  # a route that dies is the last resort
DETOUR_COST: Final = 120  # of the moves that do not head for the goal
PATIENCE_COST: Final = 1500

YOUNG: Final = 3000  # moments; before so many, too little has been reached for `Prospects` to rule out much
DEADLINE_LOSSES: Final = 3  # all at the latest tick that any branch has reached: they are by the clock
SEEN_BYTES: Final = 480  # for each moment, roughly


@final
class Kit:
    """What all the searches of one game share."""

    def __init__(self, states: States) -> None:
        world = states.subject.world
        self.states = states
        self.controls = Controls(states)
        self.suspects = Suspects(states)
        self.area = Area(world)
        self.bounds = Bounds(world, states.subject.goals())
        self.is_patient: bool = states.subject.is_own or states.surroundings.has_enemies()


@final
class Search:
    """Call `explore` until it returns False, or until enough has been found."""

    def __init__(self, kit: Kit, start: Moment, heed: Heed, purpose: int) -> None:
        self._kit = kit
        self._states = states = kit.states
        self._heed = states.heed = heed
        self._seen = Seen(2 * states.measures.stride if heed.is_hurried else 0)
        self._area: Area | None = kit.area if purpose & MAPPING else None
        is_bounded = not (purpose & ESCAPING or heed.is_thorough) and has_bounded_flights(states)
        self._prospects: Prospects | None = Prospects(states, self._area) if is_bounded else None
        self._tried: set[tuple[int, ...]] = set()  # where patient moves have been
        self._offered = 0
        self._latest = self._late_losses = 0
        self._footholds: list[Moment] | None = None
        self._closed: dict[Footing, Any] = {}
        self.order = Order(states, purpose & STEERING != 0, heed.is_hurried)
        self.winner: Step | None = None
        self.loser: Step | None = None
        self.last = start.step  # that was offered
        self._begin(start)

    def states_seen(self) -> int:
        return len(self._seen.marks)

    def memory(self) -> int:
        """An estimate of the bytes that it holds."""
        charts = 0 if self._prospects is None else self._prospects.memory()
        return self.order.memory() + SEEN_BYTES * self._offered + charts

    def list_footholds(self, closed: dict[Footing, Any]) -> list[Moment]:
        """A list that is given each moment with a footing. Those whose footing is `closed` are not gone on from."""
        footholds: list[Moment] = []
        self._footholds, self._closed = footholds, closed
        return footholds

    def explore(self) -> bool:
        """Try moves from the most promising moment. False if there is none left."""
        moment = self.order.frontier.take()
        if moment is None:
            return False
        self._states.heed = self._heed
        if self._closed and moment.step.footing in self._closed:
            return True
        if self._may_be_spent(moment.trail.doing):
            self._states.resume(moment.saved, moment.trail)
            if self._is_spent():
                return True
        for move in self._moves_from(moment):
            self._play(moment, move)
        return True

    def _begin(self, start: Moment) -> None:
        """The key is read again, since this search may heed more than the one that found it."""
        states = self._states
        states.resume(start.saved, start.trail)
        states.look_again()
        if self._area is not None:
            self._area.mark(states.subject.body)
        key = states.key()
        self._seen.admit(key, states.trail, states.merit())
        self._offer(Moment(states, key, start.step))

    def _moves_from(self, moment: Moment) -> list[Move]:
        """Those to try now. It is queued again for any that are less likely to be of use."""
        moves = moment.untried
        if moves is None:
            moves = [
                move for move in self._kit.controls.moves_from(moment) if not self._is_redundant(moment, move)
            ]
            ahead = (
                [move for move in moves if move.x == moment.way and move.is_whole]
                if self.order.steers
                else []
            )
            if moment.way != 0.0 and ahead:
                moment.untried = [move for move in moves if move not in ahead]
                self.order.put_off(moment, DETOUR_COST)
                return ahead
        if self._kit.is_patient and moment.trail.is_at_rest():
            moment.untried = self._patient_moves(moment)
            if moment.untried:
                self.order.put_off(moment, PATIENCE_COST)
        return moves

    def _is_redundant(self, moment: Moment, move: Move) -> bool:
        trail, states = moment.trail, self._states
        if moment.is_followed and move.x == trail.x and move.chord == trail.chord and move.is_whole:
            return True
        is_braking = move.x == 0.0 and trail.doing >= JUMPING and abs(trail.across) >= states.measures.braking
        return is_braking and states.subject.is_plain and not states.surroundings.things

    def _patient_moves(self, moment: Moment) -> list[Move]:
        """Each is tried once: in a situation, in a tile or in a place."""
        x, y, _, context, _ = moment.key
        is_own, moves = self._states.subject.is_own, list[Move]()
        if self._is_first((x >> 1, y >> 1, context)):
            moves.append(LONG_WAIT if is_own and self._is_first((moment.trail.situation,)) else PATIENT_WAIT)
            moves += PUSHING if is_own else []
        if is_own and self._is_first((x, y, context, 1 if moment.is_at_wall else 0)):
            moves += PRESSING + CHARGED if self._kit.controls.acts_on_release else PRESSING
        return moves

    def _is_first(self, place: tuple[int, ...]) -> bool:
        known = len(self._tried)
        self._tried.add(place)
        return len(self._tried) > known

    def _play(self, start: Moment, move: Move) -> None:
        states, suspects = self._states, self._kit.suspects
        play = Play(states, suspects, self._area, start, move)
        while play.advance() and self._consider(start, move, play):
            pass
        if play.outcome == WON:
            self.winner = self.winner or play.step()
            self.order.spread_out()  # from here on only coins are sought
        elif play.outcome == LOST:
            self.loser = play.meeting = play.step()
            play.was_fatal = True
        if states.subject.is_own:
            self._watch_the_clock(play.outcome == LOST, move)
        if play.meeting is not None:
            suspects.try_near(start, play.meeting, play.was_fatal)

    def _consider(self, start: Moment, move: Move, play: Play) -> bool:
        """Offer the moment that a play has stopped at, if it is new. False if the play is to end there."""
        states = self._states
        subject, trail = states.subject, states.trail
        if subject.died and trail.situation == 0 and trail.haul == 0 and not states.surroundings.has_crates:
            self.loser = play.step()  # back at the start, where only a shield is a gain
            if not subject.is_shielded():
                return False
        if not self._kit.bounds.hold(subject.body, trail.doing == STANDING, states.measures.highest):
            return True
        if self._may_be_spent(trail.doing) and self._is_spent():
            return False
        if self._seen.admit(play.key, trail, states.merit()) or play.is_still_waiting():
            moment = Moment(states, play.key, play.step())
            moment.is_followed = play.is_followed()
            moment.is_keen = start.trail.doing == BRINK and play.is_whole and not subject.is_plain
            moment.cost = start.cost + play.tick + (JUMP_COST if play.presses else 0)
            moment.cost += DEATH_COST if subject.died else LEAP_COST if states.has_leapt else 0
            self._offer(moment)
        elif self._heed.is_thorough and not play.has_ended and play.is_in_its_first_place():
            # Only time has passed. A slow player must still get on, and one at rest may have more to wait for.
            return play.goes_on or states.has_moved or (move is WAIT and states.surroundings.may_drift())
        return play.goes_on

    def _may_be_spent(self, doing: int) -> bool:
        return self._prospects is not None and doing >= JUMPING and self._offered > YOUNG

    def _is_spent(self) -> bool:
        return self._prospects is not None and not self._prospects.has_any()

    def _watch_the_clock(self, is_lost: bool, move: Move) -> None:
        lived = self._states.trail.tick - (1 if is_lost else 0)
        if lived > self._latest:
            self._latest, self._late_losses = lived, 0
        if is_lost and lived == self._latest and not move.patience:
            self._late_losses += 1
            self._heed.is_hurried = self._heed.is_hurried or self._late_losses >= DEADLINE_LOSSES

    def _offer(self, moment: Moment) -> None:
        states = self._states
        self._offered += 1
        self.last = moment.step
        self.order.add(moment)
        if self._prospects is not None and moment.trail.doing == STANDING:
            self._prospects.note_standing()
        if self._footholds is not None and states.has_foothold():
            moment.step.footing = states.footing()
            self._footholds.append(moment)
