"""Turn what users pass into plain values, or say what is wrong with it."""

import math
import operator
from numbers import Integral, Real
from typing import Any

from surefoot.model.constants import ALL, DIRECTIONS, Direction, Point, Rect


def finite(value: Any, name: str) -> float:
    """`value` as a float. NumPy's numbers pass; text, NaN and infinity do not."""
    # The commonest kinds come first, since compiled they take no call.
    if isinstance(value, float) and value - value == 0.0:
        return float(value)
    if isinstance(value, int) and -ALL <= value <= ALL:
        return float(value)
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


def whole(value: Any) -> int:
    """Any kind of number that is whole, such as `body.x // 16`. Otherwise raises a bare `TypeError`."""
    if isinstance(value, Real) and not isinstance(value, Integral) and float(value).is_integer():
        return int(float(value))
    return operator.index(value)


def point(value: Any, name: str) -> Point:
    """Any pair of numbers: a tuple, a list, a `Vector2`, an array."""
    if type(value) is tuple and len(value) == 2:
        return finite(value[0], name), finite(value[1], name)
    try:
        x, y = [] if isinstance(value, str) else value
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a pair of numbers (x, y), not {value!r}") from None
    return finite(x, name), finite(y, name)


def rect(value: Any, name: str, *, may_be_empty: bool = False) -> Rect:
    try:
        x, y, width, height = value
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be (x, y, width, height), not {value!r}") from None
    length = not_negative if may_be_empty else positive
    return finite(x, "x"), finite(y, "y"), length(width, "width"), length(height, "height")


def direction(value: Any, name: str) -> Direction:
    pair = None if isinstance(value, str) else point(value, name)
    for known in DIRECTIONS:
        if pair == known:
            return known
    raise ValueError(f"{name} must be sf.UP, sf.DOWN, sf.LEFT or sf.RIGHT, not {value!r}")


def bits(value: Any, name: str) -> int:
    """A set of collision layers. A negative number is read as `~` makes it, so `~2` is all but layer 2."""
    try:
        number: int = value if type(value) is int else operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer of layer bits, such as 1 | 4, not {value!r}") from None
    if not ~ALL <= number <= ALL:
        raise ValueError(f"{name} must fit in 32 bits (sf.ALL is all of them), not {value}")
    return number & ALL


def one_way(value: Any) -> bool | Direction:
    return direction(value, "one_way") if hasattr(value, "__len__") else bool(value)
