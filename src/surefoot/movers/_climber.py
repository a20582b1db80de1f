"""A `Platformer`'s hands: on a ladder, or on whatever an ability holds."""

from __future__ import annotations

from typing import Any

from mypy_extensions import mypyc_attr

from surefoot.core.rollback.mover_state import declare_state
from surefoot.model.constants import Direction, Point
from surefoot.movers._axes import across_of, rise_of, set_velocity, sign
from surefoot.movers._holding import go_with, grip_on, place_of
from surefoot.movers._jumper import speed_to_rise
from surefoot.movers._ladders import climb, ladder_below, movable_ladder, on_ladder
from surefoot.movers._steerer import Steerer


@mypyc_attr(allow_interpreted_subclasses=True)
class Climber(Steerer):
    _holds_ladder: bool
    _let_go: int  # the way it was climbing when it jumped off a ladder, while that stays held
    _has_handhold: bool  # of an ability's
    _held_thing: Any  # the body or shape that it goes with
    _held_grip: Point
    _held_place: Point  # of that grip, in the last tick

    def _forget_holds(self) -> None:
        self._holds_ladder = self._has_handhold = False
        self._let_go = 0
        self._held_thing = None
        self._held_grip = self._held_place = (0.0, 0.0)

    def _note_manual_set(self) -> None:
        self._holds_ladder = False

    def _set_climbing(self, is_climbing: bool) -> None:
        self.manual = is_climbing
        self._holds_ladder = is_climbing

    def _keep_up(self, up: Direction, dt: float) -> bool:
        """What it is on or beside has already moved in this tick, so go as far. True if it was holding that."""
        is_holding = self._holds_ladder or self._has_handhold
        if not is_holding:
            self._heed_walls(up, self._aloft)
            self._keep_pace(up, self._inherited + self._floor_speed, self._lift + self._floor_rise)
        elif self._held_thing is not None:
            dx, dy = go_with(self._body, self._held_thing, self._held_grip, self._held_place)
            self._floor_speed = across_of(up, dx, dy) / dt
            self._floor_rise = max(0.0, rise_of(up, dx, dy) / dt)
        self._held_thing, self._has_handhold = None, False
        return is_holding

    def _take_hold(self, thing: Any, dt: float) -> None:
        """thing: a body or a shape, or None for what cannot move."""
        self._has_footing(True, dt)
        self._end_flight()
        self._aloft, self._rise_from_slope = False, 0.0
        self._held_thing = thing
        if thing is None:
            self._floor_speed = self._floor_rise = 0.0
        else:
            self._held_grip = grip_on(thing, self._body)
            self._held_place = place_of(thing, self._held_grip)

    def _use_ladder(self, up: Direction, dt: float) -> bool:
        """Take, climb or leap from one. True if that has used up the tick."""
        if not self._holds_ladder:
            return self._ticks_to_recover == 0 and self._grabs_ladder(up) and self._climb(up, dt)
        if not self._jump_is_due:
            return self._climb(up, dt)
        rise = 0.0 if self._climb_input(up) < 0.0 else speed_to_rise(self._body, self.jump_height)
        set_velocity(self._body, up, self._x * self.run_speed, rise)
        self._begin_jump(rise, 0.0)
        self._jump_is_due = False
        self._leave_ladder(up)
        return False

    def _grabs_ladder(self, up: Direction) -> bool:
        body = self._body
        way = sign(self._climb_input(up))
        if way != self._let_go or (way > 0 and not self._is_rising(up)):
            self._let_go = 0
        if way == 0 or self._let_go != 0 or self.climb_speed <= 0.0:
            return False
        if body.on_floor:
            return not self._jump_is_due and (on_ladder(body) if way > 0 else ladder_below(body, up))
        return on_ladder(body)

    def _climb(self, up: Direction, dt: float) -> bool:
        """Spend the tick on a ladder. False if it turns out to be standing, or to hold nothing."""
        body = self._body
        way = self._climb_input(up)
        self._set_climbing(
            self.climb_speed > 0.0 and (on_ladder(body) or (way < 0.0 and ladder_below(body, up)))
        )
        if not self._holds_ladder:
            return False
        vx, vy, ladder = body.vx, body.vy, movable_ladder(body)
        climb(body, up, self._x, way, self.climb_speed, dt)
        if way <= 0.0 and body.on_floor and body.vx == 0.0 and body.vy == 0.0:
            self._set_climbing(False)
            set_velocity(body, up, across_of(up, vx, vy), 0.0)
            return False
        self._forget_jump()
        self._take_hold(movable_ladder(body) or ladder, dt)  # one that it has just left still gives its speed
        if body.on_floor and not (ladder_below(body, up) if way < 0.0 else way > 0.0 and on_ladder(body)):
            self._set_climbing(False)
            set_velocity(body, up, across_of(up, body.vx, body.vy), 0.0)
        return True

    def _leave_ladder(self, up: Direction) -> None:
        self._set_climbing(False)
        self._let_go = sign(self._climb_input(up))


declare_state(Climber, "_holds_ladder _let_go _has_handhold _held_thing _held_grip _held_place")
