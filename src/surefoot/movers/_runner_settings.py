"""The settings of a `SurfaceRunner`, which are checked whenever they are set."""

from __future__ import annotations

from typing import Any

from mypy_extensions import mypyc_attr

from surefoot.core.rollback.mover_state import declare_state
from surefoot.model import checks
from surefoot.movers._jumper import Jumper
from surefoot.movers._settings import multiplier


@mypyc_attr(allow_interpreted_subclasses=True)
class RunnerSettings(Jumper):
    """Its subclass's constructor fills the fields."""

    _friction: float
    _slope_gravity: float
    _stick_speed: float

    @property
    def friction(self) -> float:
        """With no input, and on walls and ceilings, in px/s²."""
        return self._friction

    @friction.setter
    def friction(self, value: Any) -> None:
        self._friction = checks.not_negative(value, "friction")

    @property
    def slope_gravity(self) -> float:
        """The share of gravity that acts along a surface."""
        return self._slope_gravity

    @slope_gravity.setter
    def slope_gravity(self, value: Any) -> None:
        self._slope_gravity = multiplier(value, "slope_gravity")

    @property
    def stick_speed(self) -> float:
        """In px/s. Any slower, it falls off walls and ceilings."""
        return self._stick_speed

    @stick_speed.setter
    def stick_speed(self, value: Any) -> None:
        self._stick_speed = checks.not_negative(value, "stick_speed")


declare_state(RunnerSettings, "_friction _slope_gravity _stick_speed")
