"""What the movers that jump have in common: the button, its forgiveness, and the speed for a height."""

from __future__ import annotations

import math
from typing import Any, Final

from mypy_extensions import mypyc_attr

from surefoot.api.body import Body
from surefoot.api.lengths import GRAIN, tile_scale
from surefoot.core.rollback.mover_state import declare_state
from surefoot.model import checks
from surefoot.movers._passenger import Passenger
from surefoot.movers._settings import MOST_TICKS, left_or_right, setting, ticks

JUMP_HEIGHT: Final = 50.0  # px, for 16 px tiles


@mypyc_attr(allow_interpreted_subclasses=True)
class Jumper(Passenger):
    """The base of `Platformer` and `SurfaceRunner`."""

    # A subclass's constructor fills these two.
    _run_speed: float
    _acceleration: float

    def __init__(self, body: Body, height: Any, coyote_time: Any, jump_buffer: Any, jump_cut: Any) -> None:
        self._jump_height = setting(height, "jump_height", JUMP_HEIGHT * tile_scale(body))
        self._coyote_time = checks.not_negative(coyote_time, "coyote_time")
        self._jump_buffer = checks.not_negative(jump_buffer, "jump_buffer")
        self._jump_cut = _checked_cut(jump_cut)
        self._facing = 1
        self._floor_speed = 0.0  # px/s at which its floor was carrying it across, in the last tick
        self._floor_rise = 0.0  # and at which it was rising
        self._held = False
        self._pressed = False  # since the last tick
        self._buffered = 0  # ticks for which a press is still good
        self._coyote = 0  # ticks for which a jump in the air still counts as one from the floor
        self._jump_rise = 0.0  # px/s when last seen, while a jump can still be cut
        self._lift_rise = 0.0  # px/s of that which a lift gave
        super().__init__(body)

    @property
    def run_speed(self) -> float:
        """The most px/s that input alone gives it."""
        return self._run_speed

    @run_speed.setter
    def run_speed(self, value: Any) -> None:
        self._run_speed = checks.not_negative(value, "run_speed")

    @property
    def acceleration(self) -> float:
        """From input, on the ground, in px/s²."""
        return self._acceleration

    @acceleration.setter
    def acceleration(self, value: Any) -> None:
        self._acceleration = checks.not_negative(value, "acceleration")

    @property
    def jump_height(self) -> float:
        """In px, with the button held."""
        return self._jump_height

    @jump_height.setter
    def jump_height(self, value: Any) -> None:
        self._jump_height = checks.not_negative(value, "jump_height")

    @property
    def coyote_time(self) -> float:
        """The seconds after leaving a floor in which it can still jump."""
        return self._coyote_time

    @coyote_time.setter
    def coyote_time(self, value: Any) -> None:
        self._coyote_time = checks.not_negative(value, "coyote_time")

    @property
    def jump_buffer(self) -> float:
        """The seconds before landing in which a press still counts."""
        return self._jump_buffer

    @jump_buffer.setter
    def jump_buffer(self, value: Any) -> None:
        self._jump_buffer = checks.not_negative(value, "jump_buffer")

    @property
    def jump_cut(self) -> float:
        """The share of a jump's speed that is kept when the button is released, from 0 to 1."""
        return self._jump_cut

    @jump_cut.setter
    def jump_cut(self, value: Any) -> None:
        self._jump_cut = _checked_cut(value)

    @property
    def facing(self) -> int:
        """1 or -1, as `x` in `control`."""
        return self._facing

    @facing.setter
    def facing(self, value: Any) -> None:
        self._facing = left_or_right(value)

    def _hold_jump(self, jump: object) -> None:
        held = bool(jump)
        if held and not self._held:
            self._pressed = True
        self._held = held

    def _wants_jump(self, dt: float) -> bool:
        """Whether a press is still good. It counts down, so call it once a tick."""
        if self._pressed:
            self._pressed = False
            self._buffered = ticks(self.jump_buffer, dt)
            return True
        if self._buffered > 0:
            self._buffered -= 1
            return True
        return False

    def _has_footing(self, supported: bool, dt: float) -> bool:
        """Whether it is supported, or within coyote time. It counts down, so call it once a tick."""
        if supported:
            self._coyote = ticks(self.coyote_time, dt)
            return True
        if self._coyote > 0:
            self._coyote -= 1
            return True
        return False

    def _begin_jump(self, rise: float, lift_rise: float) -> None:
        self._buffered = self._coyote = 0
        self._jump_rise, self._lift_rise = rise, lift_rise

    def _end_jump(self) -> None:
        self._jump_rise = self._lift_rise = 0.0

    def _forget_jump(self) -> None:
        self._buffered = self._coyote = 0
        self._end_jump()

    def _cut(self, rise: float) -> float:
        """The speed left once the button has had its say. Speed that has grown is a throw, and is not cut."""
        if self._lift_rise < rise <= self._jump_rise:
            if self._held:
                self._jump_rise = rise
                return rise
            rise = self._lift_rise + (rise - self._lift_rise) * self.jump_cut
        self._end_jump()
        return rise


declare_state(
    Jumper,
    "_run_speed _acceleration _jump_height _coyote_time _jump_buffer _jump_cut _facing _held _pressed "
    "_buffered _coyote _jump_rise _lift_rise _floor_speed _floor_rise",
)


def _checked_cut(jump_cut: Any) -> float:
    share = checks.not_negative(jump_cut, "jump_cut")
    if share > 1.0:
        raise ValueError(f"jump_cut is the share of speed kept, from 0 to 1, not {jump_cut}")
    return share


def speed_to_rise(body: Body, height: float) -> float:
    """The speed that puts the body `height` px higher at its highest tick.

    The textbook speed peaks between two ticks, and so falls just short of a ledge of exactly that height.
    """
    gravity = body.world.gravity * body.gravity_scale  # with no zone's, so water makes a jump higher
    if gravity <= 0.0 or height <= 0.0:
        return 0.0
    dt = 1.0 / body.world.tick_rate
    before = max(1, int(min(math.sqrt(2.0 * height / gravity) / dt, MOST_TICKS))) * dt
    after = before + dt
    speed = min(height / before + gravity * before / 2.0, height / after + gravity * after / 2.0)
    return speed + GRAIN / 2.0 / dt  # what rounding can lose in each tick
