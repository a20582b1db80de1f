"""Whole-number lengths, and the four directions as small integers.

Compiled, `i64` wraps silently; interpreted, it never does. So every product here and elsewhere in the core is
bounded: coordinates stay under 2^43 units and a sloping edge under 2^30, and `cross` takes the rest.
"""

from operator import truediv
from typing import Any, Final

from mypy_extensions import i64

UNIT: Final = 1 << 16  # units in a pixel
LIMIT: Final = 1 << 40  # units from the origin to the world's end
REACH_PX: Final = 67108864.0  # 2^42 units: a move this long meets the world's end from anywhere
DEGREE: Final = 0.017453292519943295  # radians

# Bit 0 is the axis and bit 1 the sign, so `direction ^ 2` is its opposite and `direction ^ 1` is across it.
RIGHT: Final = 0
DOWN: Final = 1
LEFT: Final = 2
UP: Final = 3
NOWHERE: Final = -1
VECTORS: Final[list[Any]] = [(1, 0), (0, 1), (-1, 0), (0, -1)]  # typed so as to stay boxed


def to_units(px: float) -> i64:
    """Round a length of at most `REACH_PX`. Halves go away from zero, so that left mirrors right."""
    scaled = px * 65536.0
    if scaled >= 0.0:
        return int(scaled + 0.5)
    return int(scaled - 0.5)


def units_of(px: float) -> i64:
    """As `to_units`, for a length of any size."""
    return to_units(min(max(px, -REACH_PX), REACH_PX))


def within_reach(dx: float, dy: float) -> tuple[i64, i64]:
    """A displacement in units, shortened along its own line if it would pass the world's end from anywhere."""
    longest = max(abs(dx), abs(dy))
    if longest > REACH_PX:
        dx, dy = dx / longest * REACH_PX, dy / longest * REACH_PX
    return to_units(dx), to_units(dy)


def to_px(units: i64) -> float:
    return float(units) / 65536.0


def step_x(direction: i64) -> i64:
    return (1 - direction) * (1 - (direction & 1))


def step_y(direction: i64) -> i64:
    return (2 - direction) * (direction & 1)


def heading(axis: i64, amount: i64) -> i64:
    """The direction of a signed amount along an axis (0 for x, 1 for y)."""
    return axis if amount > 0 else axis + 2


def share(amount: i64, part: i64, parts: i64) -> i64:
    """`amount * part / parts`, rounded towards zero, for `parts` under 2^31."""
    size = abs(amount)
    portion = size // parts * part + size % parts * part // parts
    return portion if amount >= 0 else -portion


def cross(ax: i64, ay: i64, bx: i64, by: i64) -> float:
    """The cross product of two vectors of any length. Its sign is exact."""
    if abs(ax) | abs(ay) | abs(bx) | abs(by) < 1 << 31:
        return float(ax * by - ay * bx)
    return float(int(ax) * int(by) - int(ay) * int(bx))


def quotient(dividend: int, divisor: int) -> float:
    """Rounded once, as Python does it. Compiled, `/` would first round each side to a float."""
    if abs(dividend) < 1 << 53 and abs(divisor) < 1 << 53:
        return float(dividend) / float(divisor)
    return float(truediv(dividend, divisor))


def sine(degrees: float) -> float:
    """For 0 to 90 degrees, by its series: the C library's sine differs between systems."""
    radians = degrees * DEGREE
    total = term = radians
    for power in range(3, 25, 2):
        term *= -radians * radians / float(power * (power - 1))
        total += term
    return total
