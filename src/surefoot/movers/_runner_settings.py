"""The settings of a `SurfaceRunner`, which are checked whenever they are set."""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import mypyc_attr

from surefoot.core.rollback.mover_state import declare_state
from surefoot.model import checks
from surefoot.movers._jumper import Jumper

MOST_SLOPE_GRAVITY: Final = 1e6  # far past any use, and far short of overflowing a speed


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
        self._slope_gravity = checked_slope_gravity(value)

    @property
    def stick_speed(self) -> float:
        """In px/s. Any slower, it falls off walls and ceilings."""
        return self._stick_speed

    @stick_speed.setter
    def stick_speed(self, value: Any) -> None:
        self._stick_speed = checks.not_negative(value, "stick_speed")


declare_state(RunnerSettings, "_friction _slope_gravity _stick_speed")


def checked_slope_gravity(value: Any) -> float:
    share = checks.not_negative(value, "slope_gravity")
    if share > MOST_SLOPE_GRAVITY:
        raise ValueError(f"slope_gravity must be at most a million (1 is all of gravity), not {value}")
    return share
