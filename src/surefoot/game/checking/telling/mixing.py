"""A hash that is the same on every machine, for the numbers in a key."""

from __future__ import annotations

from typing import Final

MODULUS: Final = (1 << 40) - 87  # a prime
MULTIPLIER: Final = 1_000_003


def mixed(code: int, a: int, b: int, c: int, d: int) -> int:
    """A hash so far, with four more numbers mixed in."""
    code = ((code * MULTIPLIER + a + 1) % MODULUS * MULTIPLIER + b) % MODULUS
    return ((code * MULTIPLIER + c) % MODULUS * MULTIPLIER + d) % MODULUS
