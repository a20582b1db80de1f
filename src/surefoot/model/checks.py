"""Turn what users pass into plain values, or say what is wrong with it."""

import math
import operator
from typing import Any

from surefoot.model.constants import ALL, DIRECTIONS, Direction, Point


def finite(value: Any, name: str) -> float:
    """`value` as a float. NumPy's numbers pass; text, NaN and infinity do not."""
    if isinstance(value, (str, bytes)) or not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number, not {value!r}")
    try:
        number = float(value)
    except OverflowError:
        number = math.inf
    if not math.isfinite(number):
        raise ValueError(f"{name} must be a finite number, not {number}")
    return number


def not_negative(value: Any, name: str) -> float:
    number = finite(value, name)
    if number < 0:
        raise ValueError(f"{name} must be 0 or more, not {value}")
    return number


def positive(value: Any, name: str) -> float:
    number = finite(value, name)
    if number <= 0:
        raise ValueError(f"{name} must be more than 0, not {value}")
    return number


def point(value: Any, name: str) -> Point:
    """Any pair of numbers: a tuple, a list, a `Vector2`, an array."""
    try:
        x, y = value
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a pair of numbers (x, y), not {value!r}") from None
    return finite(x, name), finite(y, name)


def direction(value: Any, name: str) -> Direction:
    pair = point(value, name)
    for known in DIRECTIONS:
        if pair == known:
            return known
    raise ValueError(f"{name} must be sf.UP, sf.DOWN, sf.LEFT or sf.RIGHT, not {value!r}")


def bits(value: Any, name: str) -> int:
    """A set of collision layers. A negative number is read as `~` makes it, so `~2` is all but layer 2."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer of layer bits, such as 1 | 4, not {value!r}") from None
    if not ~ALL <= number <= ALL:
        raise ValueError(f"{name} must fit in 32 bits (sf.ALL is all of them), not {value}")
    return number & ALL


def one_way(value: Any) -> bool | Direction:
    return direction(value, "one_way") if hasattr(value, "__len__") else bool(value)
