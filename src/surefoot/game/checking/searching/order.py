"""Which moment to explore next. It changes how soon a route is found, and seldom whether."""

from __future__ import annotations

import math
from typing import Final, final

from surefoot.game.checking.searching.frontier import Frontier
from surefoot.game.checking.searching.moment import Moment
from surefoot.game.checking.telling.mixing import mixed
from surefoot.game.checking.telling.states import States
from surefoot.game.checking.telling.trail import BRINK, HELD, STANDING, THROWN
from surefoot.model.constants import Point

# Costs are in ticks.
GREED: Final = 6.0  # a tick's run nearer to the goal is worth this many ticks spent
CROWDING: Final = 200  # for each earlier moment of the same kind in the same place
THRONGING: Final = 40  # times the square of their number
MID_AIR: Final = 600  # steering in the air is tried after plain runs and jumps
PROGRESS_BONUS: Final = 4000  # for each key taken or door opened
CROWD_BYTES: Final = 100
HEADWAY: Final = 1.0  # px nearer to the goal than ever, that put a moment ahead of its crowd


@final
class Order:
    """steers: whether it heads for the goal. Otherwise it spreads out evenly.

    by_time: take the earliest, for a game against the clock.
    """

    def __init__(self, states: States, steers: bool, by_time: bool) -> None:
        self._states = states
        self._by_time = by_time
        self._crowds: dict[int, int] = {}
        self._records: dict[int, float] = {}  # the least distance to a goal, at each stage
        self.steers: bool = steers and not by_time
        self.frontier = Frontier()
        self.nearest: Point | None = None  # the player's centre, where it was nearest to a goal
        self.distance = math.inf  # px from there

    def memory(self) -> int:
        return self.frontier.size + CROWD_BYTES * (len(self._crowds) + len(self._records))

    def add(self, moment: Moment) -> None:
        """The game must be as the moment has it, with its key just read."""
        subject, measures, trail = self._states.subject, self._states.measures, moment.trail
        moment.delay = trail.tick if self._by_time else self._delay_of(moment)
        distance = subject.distance_to_goal(trail.haul) if self.steers else math.inf
        if distance < math.inf:
            ticks = min(distance / measures.pace * measures.rate, 1e15)
            moment.pull = (
                moment.cost + int(GREED * ticks) + PROGRESS_BONUS * (subject.goals_left - trail.progress)
            )
            moment.way = subject.way_to_goal
            if subject.is_own and (self._sets_record(distance) or self._is_pushing_on(moment)):
                moment.delay = 0
            if distance < self.distance:
                self.distance, self.nearest = distance, subject.body.center
        self.put_off(moment, 0)

    def put_off(self, moment: Moment, cost: int) -> None:
        moment.delay += 0 if self._by_time else cost
        self.frontier.add(moment, moment.delay + moment.pull if self.steers else moment.delay)

    def spread_out(self) -> None:
        if self.steers:
            self.steers = False
            self.frontier.order_by_delay()

    def _sets_record(self, distance: float) -> bool:
        """Pushing, swimming and climbing are so slow that a place is crowded before the player is through it."""
        states = self._states
        stage = mixed(states.surroundings.layout, states.context.stage, states.subject.goals_left, 0, 0)
        if distance > self._records.get(stage, math.inf) - HEADWAY:
            return False
        self._records[stage] = distance
        return True

    def _is_pushing_on(self, moment: Moment) -> bool:
        """Towards the goal, with no button down. It sets no record if the player has been past the crate."""
        trail = moment.trail
        is_pushing = trail.doing == STANDING and moment.is_at_wall and self._states.has_moved
        return is_pushing and trail.x == moment.way and trail.chord == 0

    def _delay_of(self, moment: Moment) -> int:
        around, trail = self._states.surroundings, moment.trail
        phase = around.phase if trail.is_at_rest() else 0
        stage = mixed(around.layout, self._states.context.stage, trail.progress, phase, trail.doing)
        place = mixed(stage, moment.key[0] >> 1, moment.key[1] >> 1, 0, 0)
        crowd = self._crowds.get(place, 0)
        self._crowds[place] = crowd + 1
        is_in_air = trail.doing > HELD and trail.doing != BRINK and trail.doing != THROWN
        return CROWDING * (crowd - trail.progress) + THRONGING * crowd * crowd + (MID_AIR if is_in_air else 0)
