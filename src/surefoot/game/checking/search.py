"""Explore a game by playing it: restore a moment, hold some input, and see where the hero gets to.

Moments that are alike (see `states`) are explored once. A run-up or a full jump is always played to its end,
whatever it passes on the way, so the hero's longest and highest jumps are among those tried.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Hashable
from typing import Final, final

from surefoot.api.body import Body
from surefoot.api.contact import Contact
from surefoot.game.checking.moves import WAIT, Move, carries_on, moves_from, nears_edge
from surefoot.game.checking.report import Coin
from surefoot.game.checking.states import (
    BRINK,
    CLIMBING,
    COYOTE,
    FLYING,
    JUMPING,
    PHASE,
    STANDING,
    THROWN,
    UNLOCKED,
    VX,
    Key,
    States,
    X,
    Y,
)
from surefoot.game.stock.rules import Game, Saved
from surefoot.game.stock.tagged import count_tagged, identity
from surefoot.model.constants import Point
from surefoot.model.input import Input

LONGEST_MOVE: Final = 600  # ticks

# The order of the search. Costs are in ticks.
GREED: Final = 3.0  # a tick's run nearer to the goal is worth this many ticks spent
CROWDING: Final = 48  # for each earlier moment of the same kind in the same place
MID_AIR: Final = 96  # steering in the air is tried after plain runs and jumps
JUMP_COST: Final = 6
UNLOCK_BONUS: Final = 2000  # for each key taken or door opened
DEATH_COST: Final = 1 << 24  # a route that dies is the last resort

# Bytes, measured with tracemalloc and rounded up.
SEEN_BYTES: Final = 320
MOMENT_BYTES: Final = 1200
BODY_BYTES: Final = 850
TAKEN_BYTES: Final = 80
COIN_BYTES: Final = 450


@final
class Moment:
    """A game that the search has reached, and the way there."""

    def __init__(self, parent: Moment | None, move: Move, pressed: int, ticks: int) -> None:
        self.parent = parent
        self.move = move
        self.pressed = pressed  # of the move's ticks, how many had the button down
        self.ticks = ticks
        self.cost: int = 0 if parent is None else parent.cost + ticks + (JUMP_COST if move.jump else 0)
        self.saved: Saved | None = None  # until it has been explored
        self.size = 0  # bytes
        self.unlocked = 0  # which keys and doors have gone: an index into the search's list
        self.delay = 0  # its place in the order, apart from cost and the goal
        self.followed = False  # its own move has been played on from here


@final
class Search:
    """Call `explore` until it returns False, or until enough has been found.

    goals: the points to steer by.
    coins: those to look for, by `identity`. Each is dropped when any branch takes it.
    thorough: as for `States`.
    """

    def __init__(
        self,
        game: Game,
        resolution: float | None,
        goals: list[Point],
        coins: dict[Hashable, Coin],
        thorough: bool = False,
    ) -> None:
        level = game.level
        self.game = game
        self.body = game.hero.body
        self.states = States(game, resolution, count_tagged(level, "ladder") > 0, thorough)
        self.goals = goals
        self.coins = coins
        self.area: set[tuple[int, int]] = set()  # the cells that the hero has overlapped
        self.winner: Moment | None = None
        self.seen: dict[Key, float] = {}  # with the best merit
        self._has_doors = count_tagged(level, "door") > 0
        # Two routes can come round to places that are alike, and still be drifting towards others.
        self._drifts = thorough and len(self.states.lifts) > 1
        self._cell_width, self._cell_height = float(level.tile_size[0]), float(level.tile_size[1])
        self._span = (0, 0, -1, -1)  # the cells under the hero when last seen: left, top, right, bottom
        self._spans: set[tuple[int, int, int, int]] = set()
        self._crowds: dict[tuple[int, int, int, int, int], int] = {}
        self._unlockings: list[frozenset[Hashable]] = [frozenset()]  # the keys and doors that have gone
        self._unlocking_numbers: dict[frozenset[Hashable], int] = {frozenset(): 0}
        self._queue: list[tuple[int, int, Moment]] = []
        self._offered = 0
        self._queued_bytes = 0
        self._moment_bytes = MOMENT_BYTES + BODY_BYTES * len(game.world.bodies)
        self._mark_area()
        doing = self.states.doing()
        self._offer(Moment(None, WAIT, 0, 0), doing, self.states.key(doing, 0))

    def memory(self) -> int:
        """An estimate of the bytes that it holds."""
        entries = self._offered + len(self._crowds) + len(self._spans) + len(self.area)
        crates = self.states.crates
        layouts = 0 if crates is None else crates.memory()
        return self._queued_bytes + SEEN_BYTES * entries + COIN_BYTES * len(self.coins) + layouts

    def explore(self) -> bool:
        """Try every move from the most promising moment. False if there is none left."""
        if not self._queue:
            return False
        moment = heapq.heappop(self._queue)[2]
        saved, moment.saved = moment.saved, None
        self._queued_bytes -= moment.size
        if saved is not None:
            self.game.restore(saved)
            doing = self.states.doing()
            key = self.states.key(doing, moment.unlocked)
            for move in moves_from(self.body, doing, self.states.has_ladders):
                if not (moment.followed and carries_on(move, moment.move, doing)):
                    self.game.restore(saved)
                    self._play(moment, move, doing, key)
        return True

    def route(self) -> list[Input]:
        """The input for each tick from the spawn to the goal."""
        backwards: list[Input] = []
        moment = self.winner
        while moment is not None:
            backwards += [moment.move.released] * (moment.ticks - moment.pressed)
            backwards += [moment.move.pressed] * moment.pressed
            moment = moment.parent
        return backwards[::-1]

    def _play(self, start: Moment, move: Move, began: int, start_key: Key) -> None:
        """Hold one move, and offer the moments on its way."""
        game, body, states = self.game, self.body, self.states
        plays_to_end = began <= THROWN and not move.tap and move.y == 0 and (move.jump or move.x != 0.0)
        unlocked, deaths = start.unlocked, game.deaths
        was, pressed, due = began, 0, states.stride
        for tick in range(1, LONGEST_MOVE + 1):
            holds = move.jump and pressed == tick - 1 and (tick == 1 or (was == JUMPING and not move.tap))
            pressed += 1 if holds else 0
            x, y, speed = body.x, body.y, body.vx
            contacts = game.tick(move.pressed if holds else move.released)
            if game.taken:
                unlocked = self._note_taken(unlocked)
            self._mark_area()
            if game.won:
                self._win(Moment(start, move, pressed, tick))
                return
            died = game.deaths != deaths
            if died and unlocked == 0 and states.crates is None:
                return  # back at the start, with nothing gained
            doing = states.doing()
            ended = died or (doing != was and (doing <= CLIMBING or doing == THROWN))
            notable = ended or doing == BRINK or (states.has_ladders and _meets_ladder(contacts, body))
            was = doing
            if tick < due and not notable:
                continue
            key = states.key(doing, unlocked)
            if key == start_key and not ended and tick < LONGEST_MOVE:
                if key[PHASE] == 0 and body.x == x and body.y == y and doing <= CLIMBING:
                    return
                continue  # too slow to have got anywhere yet, or waiting for a lift
            due = tick + states.stride
            gaining = (body.vx - speed) * move.x > 0.0 or (abs(move.x) < 1.0 and nears_edge(body, x, move))
            goes_on = plays_to_end and not ended and (doing > CLIMBING or gaining)
            still_waiting = key == start_key and key[PHASE] != 0 and tick == LONGEST_MOVE and move is WAIT
            if still_waiting or self._is_new(key, doing):
                moment = Moment(start, move, pressed, tick)
                moment.unlocked, moment.followed = unlocked, goes_on and tick < LONGEST_MOVE
                moment.cost += DEATH_COST if died else 0
                self._offer(moment, doing, key)
            elif states.thorough and not ended and key[X] == start_key[X] and key[Y] == start_key[Y]:
                # Only time has passed. A slow hero must still get on, and one at rest may have more to wait for.
                if body.x != x or body.y != y or (self._drifts and move is WAIT):
                    continue
            if not goes_on:
                return

    def _is_new(self, key: Key, doing: int) -> bool:
        best = self.seen.get(key)
        return best is None or self.states.merit(doing) >= best + 1.0

    def _offer(self, moment: Moment, doing: int, key: Key) -> None:
        game = self.game
        self.seen[key] = self.states.merit(doing)
        waits = doing == STANDING and key[VX] == 0
        place = (key[X] >> 1, key[Y] >> 1, doing, key[UNLOCKED], key[PHASE] if waits else 0)
        crowd = self._crowds.get(place, 0)
        self._crowds[place] = crowd + 1
        gone = len(self._unlockings[moment.unlocked])
        moment.delay = (
            CROWDING * crowd + (MID_AIR if doing in (COYOTE, JUMPING, FLYING) else 0) - CROWDING * gone
        )
        moment.saved = game.snapshot()
        moment.size = self._moment_bytes + TAKEN_BYTES * (game.coins + gone)
        self._queued_bytes += moment.size
        self._offered += 1
        order = moment.delay
        if self.goals and self.winner is None:
            order += moment.cost + int(GREED * self._ticks_to_goal()) - UNLOCK_BONUS * gone
        heapq.heappush(self._queue, (order, self._offered, moment))

    def _ticks_to_goal(self) -> float:
        x, y = self.body.center
        nearest = math.inf
        for goal_x, goal_y in self.goals:
            nearest = min(nearest, (goal_x - x) * (goal_x - x) + (goal_y - y) * (goal_y - y))
        return min(math.sqrt(nearest) / self.states.pace * self.game.world.tick_rate, 1e15)

    def _win(self, moment: Moment) -> None:
        """From here on only coins are sought, so the search spreads out evenly."""
        if self.winner is None:
            self.winner = moment
            self._queue = [(entry[2].delay, entry[1], entry[2]) for entry in self._queue]
            heapq.heapify(self._queue)

    def _note_taken(self, unlocked: int) -> int:
        """Tick off coins. Returns the number for all that has gone and that changes where the hero can go."""
        for target in self.game.taken:
            if target.tag == "coin":
                self.coins.pop(identity(target), None)
            if isinstance(target, Body) or target.tile.solid or (target.tag != "coin" and self._has_doors):
                gone = self._unlockings[unlocked] | {identity(target)}
                unlocked = self._unlocking_numbers.setdefault(gone, len(self._unlockings))
                if unlocked == len(self._unlockings):
                    self._unlockings.append(gone)
        return unlocked

    def _mark_area(self) -> None:
        x, y, width, height = self.body.rect
        left, right = math.floor(x / self._cell_width), math.ceil((x + width) / self._cell_width)
        top, bottom = math.floor(y / self._cell_height), math.ceil((y + height) / self._cell_height)
        last = self._span
        if left == last[0] and top == last[1] and right == last[2] and bottom == last[3]:
            return
        self._span = span = (left, top, right, bottom)
        if span not in self._spans:
            self._spans.add(span)
            level = self.game.level
            first_column, first_row = level._first_cell
            for column in range(max(left, first_column), min(right, first_column + level.columns)):
                for row in range(max(top, first_row), min(bottom, first_row + level.rows)):
                    self.area.add((column, row))


def _meets_ladder(contacts: list[Contact], body: Body) -> bool:
    for contact in contacts:
        if contact.kind == "enter" and contact.tag == "ladder" and contact.body is body:
            return True
    return False
