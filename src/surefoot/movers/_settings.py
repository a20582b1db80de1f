"""Checks that a mover's constructor and its setters share."""

from __future__ import annotations

from typing import Any, Final

from surefoot.api.body import Body, require_body
from surefoot.model import checks

MOST_TICKS: Final = 1e15  # as good as for ever
MOST_MULTIPLIER: Final = 1e6  # far past any use, and far short of overflowing a speed


def require_up(body: Body | Any, mover: str) -> None:
    require_body(body)
    if body.up is None:
        raise ValueError(f"a {mover} needs a floor, but this body is top-down (up=None); give it up=sf.UP")


def setting(value: Any, name: str, default: float) -> float:
    """A number of 0 or more that the user gave, or the default in place of None."""
    return default if value is None else checks.not_negative(value, name)


def optional(value: Any, name: str) -> float | None:
    return None if value is None else checks.not_negative(value, name)


def multiplier(value: Any, name: str) -> float:
    factor = checks.not_negative(value, name)
    if factor > MOST_MULTIPLIER:
        raise ValueError(f"{name} must be at most a million (1 is the whole), not {value}")
    return factor


def left_or_right(value: Any) -> int:
    way = checks.finite(value, "facing")
    if abs(way) != 1.0:
        raise ValueError(f"facing must be 1 (right) or -1 (left), not {value!r}")
    return 1 if way > 0.0 else -1


def ticks(seconds: float, dt: float) -> int:
    return int(min(seconds / dt + 0.5, MOST_TICKS))
