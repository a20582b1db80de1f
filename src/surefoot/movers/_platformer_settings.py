"""The settings of a `Platformer`, which are checked whenever they are set."""

from __future__ import annotations

from typing import Any

from mypy_extensions import mypyc_attr

from surefoot.core.rollback.mover_state import declare_state
from surefoot.model import checks
from surefoot.movers._jumper import Jumper
from surefoot.movers._settings import multiplier, optional


@mypyc_attr(allow_interpreted_subclasses=True)
class PlatformerSettings(Jumper):
    """Its subclass's constructor fills the fields."""

    _air_acceleration: float
    _corner_correction: float
    _climb_speed: float
    _push_speed: float
    _air_jumps: int
    _wall_slide_speed: float | None
    _fall_gravity: float
    _slope_boost: float
    _wall_jump_speed: float | None
    _wall_jump_time: float
    _wall_jump_repeat: bool
    wall_jump: object

    @property
    def air_acceleration(self) -> float:
        """In the air, in px/s²."""
        return self._air_acceleration

    @air_acceleration.setter
    def air_acceleration(self, value: Any) -> None:
        self._air_acceleration = checks.not_negative(value, "air_acceleration")

    @property
    def corner_correction(self) -> float:
        """The most px that it is shifted to get its head past a corner."""
        return self._corner_correction

    @corner_correction.setter
    def corner_correction(self, value: Any) -> None:
        self._corner_correction = checks.not_negative(value, "corner_correction")

    @property
    def climb_speed(self) -> float:
        """In px/s. At 0 it ignores ladders."""
        return self._climb_speed

    @climb_speed.setter
    def climb_speed(self, value: Any) -> None:
        self._climb_speed = checks.not_negative(value, "climb_speed")

    @property
    def push_speed(self) -> float:
        """In px/s. At 0 it cannot push crates."""
        return self._push_speed

    @push_speed.setter
    def push_speed(self, value: Any) -> None:
        self._push_speed = checks.not_negative(value, "push_speed")

    @property
    def air_jumps(self) -> int:
        """How many more jumps it has before it lands."""
        return self._air_jumps

    @air_jumps.setter
    def air_jumps(self, value: Any) -> None:
        self._air_jumps = int(checks.not_negative(value, "air_jumps"))

    @property
    def wall_slide_speed(self) -> float | None:
        """The fastest that it falls while pressing into a wall, in px/s. None is no sliding."""
        return self._wall_slide_speed

    @wall_slide_speed.setter
    def wall_slide_speed(self, value: Any) -> None:
        self._wall_slide_speed = optional(value, "wall_slide_speed")

    @property
    def fall_gravity(self) -> float:
        """What gravity is multiplied by on the way down."""
        return self._fall_gravity

    @fall_gravity.setter
    def fall_gravity(self, value: Any) -> None:
        self._fall_gravity = multiplier(value, "fall_gravity")

    @property
    def slope_boost(self) -> float:
        """The share of a run's upward speed that a jump keeps."""
        return self._slope_boost

    @slope_boost.setter
    def slope_boost(self, value: Any) -> None:
        self._slope_boost = multiplier(value, "slope_boost")

    @property
    def wall_jump_speed(self) -> float:
        """Away from the wall, in px/s. It follows `run_speed` until it is set, and again once set to None."""
        speed = self._wall_jump_speed
        return self.run_speed if speed is None else speed

    @wall_jump_speed.setter
    def wall_jump_speed(self, value: Any) -> None:
        self._wall_jump_speed = optional(value, "wall_jump_speed")

    @property
    def wall_jump_time(self) -> float:
        """The seconds for which a wall jump cannot be steered."""
        return self._wall_jump_time

    @wall_jump_time.setter
    def wall_jump_time(self, value: Any) -> None:
        self._wall_jump_time = checks.not_negative(value, "wall_jump_time")

    @property
    def wall_jump_repeat(self) -> bool:
        """Whether one wall can be jumped twice running."""
        return self._wall_jump_repeat

    @wall_jump_repeat.setter
    def wall_jump_repeat(self, value: Any) -> None:
        self._wall_jump_repeat = bool(value)


declare_state(
    PlatformerSettings,
    "_air_acceleration _corner_correction _climb_speed _push_speed _air_jumps _wall_slide_speed "
    "_fall_gravity _slope_boost _wall_jump_speed _wall_jump_time _wall_jump_repeat wall_jump",
)
