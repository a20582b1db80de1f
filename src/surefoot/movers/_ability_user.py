"""A `Platformer`'s abilities: which one is in use, and the tick of one that takes over."""

from __future__ import annotations

from typing import Any

from mypy_extensions import mypyc_attr

from surefoot.api.body import Body
from surefoot.api.shape import Shape
from surefoot.core.geometry.targets import Cell
from surefoot.core.movement.speeds import end_turn
from surefoot.core.rollback.mover_state import declare_state
from surefoot.core.stepping.forces import drive
from surefoot.model.constants import Direction
from surefoot.movers._axes import across_of, rise_of, set_velocity, sign, up_of
from surefoot.movers._climber import Climber
from surefoot.movers._corners import slip_round_corner
from surefoot.movers._floors import is_on_spring
from surefoot.movers._jumper import speed_to_rise
from surefoot.movers._rising import rise_driven
from surefoot.movers._settings import ticks


@mypyc_attr(allow_interpreted_subclasses=True)
class AbilityUser(Climber):
    # Typed `Any`, since `movers/` may not import `Ability`, which is never compiled.
    _attached_abilities: tuple[Any, ...]
    _ability_in_use: Any

    def _is_taken_over(self) -> bool:
        return self._ability_in_use is not None and bool(self._ability_in_use.takes_over)

    def _choose_ability(self, up: Direction, dt: float) -> None:
        """Start the first that wants to, or the first that would interrupt that."""
        body = self._body
        if rise_of(up, body.vx, body.vy) > 0.0 and is_on_spring(body):
            self._was_just_thrown = True
        if self._ability_in_use is not None and not self._ability_in_use.enabled:
            self._end_ability()
        buffer = ticks(self.jump_buffer, dt)
        for ability in self._attached_abilities:
            ability._age_press(buffer)
        for ability in self._attached_abilities:
            ability.each_tick(dt)
        if self._ticks_to_recover > 0:
            return
        active = chosen = self._ability_in_use
        for ability in self._attached_abilities:
            is_asked = ability is not active and ability.enabled and (chosen is None or ability.interrupts)
            if is_asked and ability.starts():
                chosen = ability
                if ability.interrupts:
                    break
        if chosen is not active:
            self._end_ability()
            self._ability_in_use, self._was_just_thrown = chosen, False
            chosen.start()
            chosen._spend_press()

    def _update_ability(self, dt: float) -> None:
        ability = self._ability_in_use
        if _is_false(ability.update(dt)) and self._ability_in_use is ability:
            self._end_ability()

    def _end_ability(self) -> None:
        ability = self._ability_in_use
        if ability is not None:
            self._ability_in_use = None
            self._coasts_in_air = self._coasts_in_air or bool(ability.keeps_speed)
            ability.end()

    def _let_take_over(self, up: Direction, was_holding: bool, dt: float) -> bool:
        """The ability's own tick. False if it ended in a jump or a throw, which the hero must then fly."""
        body, ability = self._body, self._ability_in_use
        if self._holds_ladder:
            self._leave_ladder(up)
        speed, rise = across_of(up, body.vx, body.vy), rise_of(up, body.vx, body.vy)
        grounded = rise <= 0.0 and body.on_floor
        if grounded:
            speed = self._settle_on_floor(up, speed)
        elif not (was_holding or self._has_handhold):
            speed, rise = self._take_to_air(up, speed, rise, False, dt)
            self._inherited = self._lift = 0.0
        set_velocity(body, up, speed, rise)
        self._end_jump()
        self._near_wall = None
        self._unsteered, self._rise_from_slope, self._aloft, self._coasts_in_air = 0, 0.0, False, False

        self._update_ability(dt)
        if self._ability_in_use is None and (self._was_just_thrown or self._jump_rise > 0.0):
            self._held_thing, self._has_handhold = None, False
            return False
        if not self._has_handhold:
            self._has_footing(grounded, dt)
            if rise_of(up, body.vx, body.vy) > 0.0:
                self._coyote = 0  # it did not walk off
        elif self._ability_in_use is None and self._climb_input(up) < 0.0:
            self._forget_jump()  # down with jump lets go, as on a ladder
        if ability.slips and self.corner_correction > 0.0:
            self._slip_round_corners(up_of(body), dt)
        if body.alive:
            rise_driven(body, up_of(body), dt)
        drive(body._box)
        return True

    def _slip_round_corners(self, up: Direction, dt: float) -> None:
        body, most = self._body, self.corner_correction
        dx, dy = body.vx * dt, body.vy * dt
        way = up if dx != 0.0 and dy != 0.0 else (sign(dx), sign(dy))
        distance = rise_of(way, dx, dy)
        if distance > 0.0:
            slip_round_corner(body, way, across_of(way, dx, dy), distance, most, self.jump_height)

    def _hold_on_to(self, target: Any) -> None:
        body = self._body
        if not isinstance(target, (Cell, Shape, Body)) or target is body:
            raise TypeError(
                f"hold() takes a cell, a shape or another body, such as a hit's target, not {target!r}"
            )
        self._take_hold(None if isinstance(target, Cell) else target, 1.0 / body.world.tick_rate)
        self._has_handhold = True
        end_turn(body._box)  # its velocity is now measured from what it holds

    def _try_jump(self) -> bool:
        if not self._jump_is_due:
            return False
        body = self._body
        up, leap = up_of(body), speed_to_rise(body, self.jump_height)
        set_velocity(body, up, across_of(up, body.vx, body.vy), max(leap, rise_of(up, body.vx, body.vy)))
        self._begin_jump(leap, 0.0)
        self._jump_is_due = False
        return True


declare_state(AbilityUser, "_ability_in_use", holding="_attached_abilities")


def _is_false(result: object) -> bool:
    """NumPy's False counts too."""
    return result is False or (type(result).__name__ in ("bool", "bool_") and not result)
