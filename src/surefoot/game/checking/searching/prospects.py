"""Give up a flight that can lead nowhere new.

Most moments are in mid-air, over ground that has already been walked. A player with no move left in the air stays
under one arc, so if all that lies under it has been reached, steering it further is wasted. That is a bound and
not a guess: anything but open air and plain floor counts as worth reaching, for ever.
"""

from __future__ import annotations

import math
from typing import Final, final

from surefoot.core.geometry.units import DOWN
from surefoot.game.checking.searching.area import Area
from surefoot.game.checking.searching.cell_contents import BUSY, COIN, HAZARD, PLANK, WALL, CellContents
from surefoot.game.checking.telling.states import States
from surefoot.game.checking.telling.surroundings import NEAR_ENEMY
from surefoot.movers._falling import falling_time
from surefoot.movers.platformer import Platformer

# What a cell offers.
NOTHING: Final = 0
CLOSED: Final = 1
UNSEEN: Final = 2
FLOOR: Final = 3  # that has not been stood on
UNTAKEN: Final = 4
ALWAYS: Final = 5

MOST_ROWS: Final = 24  # in a flight that is followed to its end
MOST_COLUMNS: Final = 24  # each way
SLACK: Final = 0.25  # times the usual resolution
CELL_BYTES: Final = 110


def has_bounded_flights(states: States) -> bool:
    subject, around = states.subject, states.surroundings
    hero, space = subject.body.mover, subject.world._space
    if subject.is_own or subject.hauls or around.has_crates or not isinstance(hero, Platformer):
        return False
    if hero.wall_jump or hero.abilities:
        return False
    is_upright = subject.body._box.down == DOWN and subject.body.local_gravity > 0.0
    falls_freely = hero.wall_slide_speed is None and hero.fall_gravity >= 1.0 and not space.has_zones
    # Or the speed that it lands with could matter, on a ledge too short for a run-up.
    is_nimble = hero.run_speed * hero.run_speed <= hero.acceleration * subject.world.tile_size[0]
    return is_upright and falls_freely and is_nimble and subject.body.max_fall > 0.0


@final
class Prospects:
    """For one search of a game that `has_bounded_flights`. The game must be in the moment that is asked about."""

    def __init__(self, states: States, area: Area | None) -> None:
        hero = states.subject.body.mover
        assert isinstance(hero, Platformer)
        self._states = states
        self._area = area
        self._contents = CellContents(states)
        self._steering = hero.air_acceleration
        self._air_jumps = hero.air_jumps
        self._slip = hero.corner_correction
        width, height = states.subject.world.tile_size
        self._width, self._height = float(width), float(height)
        level = states.subject.world.level
        assert level is not None
        self._first_column, self._first_row = level._first_cell
        self._end_column, self._end_row = self._first_column + level.columns, self._first_row + level.rows
        self._charts: dict[int, dict[int, int]] = {}  # for each situation, what each cell offers
        self._stood: set[tuple[int, int]] = set()  # a situation and a cell
        self._cells = 0

    def memory(self) -> int:
        return CELL_BYTES * (self._cells + len(self._stood))

    def note_standing(self) -> None:
        x, y, width, height = self._states.subject.body.rect
        row, situation = math.ceil((y + height) / self._height) - 1, self._states.trail.situation
        for column in range(math.floor(x / self._width), math.ceil((x + width) / self._width)):
            self._stood.add((situation, _number(column, row)))

    def has_any(self) -> bool:
        """Whether anything under the arc of the player's flight is still worth reaching."""
        states = self._states
        body, trail, measures, chart = states.subject.body, states.trail, states.measures, self._chart()
        if trail.jumps < self._air_jumps:
            return True
        x, y, width, height = body.rect
        gravity, slack = measures.gravity, SLACK * measures.usual
        apex = y - trail.rise * trail.rise / (2.0 * gravity)  # of its head; one that is falling has passed it
        first = math.floor(((apex - slack / 4.0) if trail.rise > 0.0 else y) / self._height)
        feet_row = math.floor((y + height) / self._height)
        origin = math.floor(x / self._width) - MOST_COLUMNS
        reached = 0  # a bit for each cell of the row above that it could be in
        for row in range(first, first + MOST_ROWS):
            drop = (row + 1) * self._height - apex
            seconds = trail.rise / gravity + falling_time(drop, gravity, body.max_fall)
            seconds = max(0.0, seconds) + 1.0 / measures.rate
            left = math.floor((x - self._slip - slack - self._run(-trail.across, seconds)) / self._width)
            right = math.floor(
                (x + width + self._slip + slack + self._run(trail.across, seconds)) / self._width
            )
            if left < origin or right > origin + 2 * MOST_COLUMNS:
                return True
            passable = wanted = 0
            for column in range(left, right + 1):
                offer = self._offer_at(chart, column, row)
                passable |= 0 if offer == CLOSED else 1 << (column - origin)
                wanted |= 1 << (column - origin) if offer > CLOSED else 0
            reached = passable if row <= feet_row else _spread(reached & passable, passable)
            if reached & wanted:
                return True
            if row >= self._end_row or (reached == 0 and row > feet_row):
                top = first * self._height
                return self._has_enemy_near(
                    left * self._width, top, (right + 1) * self._width, row * self._height
                )
        return True

    def _has_enemy_near(self, left: float, top: float, right: float, bottom: float) -> bool:
        """It could be bounced on, or need timing."""
        margin = NEAR_ENEMY * self._states.measures.usual
        for thing in self._states.surroundings.things:
            is_near_in_x = left - margin < thing.x + thing.width and thing.x < right + margin
            is_near_in_y = top - margin < thing.y + thing.height and thing.y < bottom + margin
            if is_near_in_x and is_near_in_y and thing.is_alive():
                return True
        return False

    def _run(self, speed: float, seconds: float) -> float:
        """The furthest that it could go one way. A wall may take the speed that it has the other way."""
        pace, speed = self._states.measures.pace, max(0.0, speed)
        if speed >= pace:
            return speed * seconds
        gaining = seconds if self._steering * seconds <= pace - speed else (pace - speed) / self._steering
        return (speed + self._steering * gaining / 2.0) * gaining + pace * (seconds - gaining)

    def _chart(self) -> dict[int, int]:
        chart = self._charts.get(self._states.trail.situation)
        if chart is None:
            chart = self._charts[self._states.trail.situation] = {}
        return chart

    def _offer_at(self, chart: dict[int, int], column: int, row: int) -> int:
        number = _number(column, row)
        offer = chart.get(number, -1)
        if offer == -1 or (offer == UNTAKEN and not self._contents.has_coin(column, row)):
            self._cells += 1
            offer = chart[number] = self._judge(column, row)
        if offer == UNSEEN and (self._area is None or (column, row) in self._area.cells):
            offer = chart[number] = NOTHING
        elif offer == FLOOR and (self._states.trail.situation, number) in self._stood:
            offer = chart[number] = NOTHING
        return offer

    def _judge(self, column: int, row: int) -> int:
        if not self._first_column <= column < self._end_column:
            return CLOSED
        held, below = self._contents.held_at(column, row), self._contents.held_at(column, row + 1)
        if held == WALL:
            return CLOSED
        if held == BUSY or (below == BUSY and self._contents.is_solid_in(column, row + 1)):
            return ALWAYS
        if held == COIN:
            return UNTAKEN
        if (held == HAZARD or row >= self._end_row) and self._states.trail.situation != 0:
            return ALWAYS  # a death may now be of use
        if held == HAZARD:
            return NOTHING
        if below == WALL or below == PLANK:
            is_cramped = (
                self._contents.held_at(column - 1, row) == HAZARD
                or self._contents.held_at(column + 1, row) == HAZARD
            )
            return ALWAYS if is_cramped else FLOOR
        return UNSEEN if self._first_row <= row < self._end_row else NOTHING


def _number(column: int, row: int) -> int:
    return column * 1_000_003 + row


def _spread(cells: int, passable: int) -> int:
    """Sideways, as far as the row is open."""
    while True:
        wider = (cells | cells << 1 | cells >> 1) & passable
        if wider == cells:
            return cells
        cells = wider
