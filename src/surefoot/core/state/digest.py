"""Hashes state as it is copied, so that one list of fields serves to save, restore and hash them."""

from __future__ import annotations

import zlib
from typing import Any, Final, TypeVar, final

from mypy_extensions import i64

T = TypeVar("T")

# Two polynomials, each modulo a prime. Numbers never leave machine words, which is what a library's hash would cost.
LOW_PRIME: Final = 2147483647
HIGH_PRIME: Final = 2147483629
LOW_FACTOR: Final = 397204094
HIGH_FACTOR: Final = 314159269
SCALE: Final = 1073741824.0  # 2^30: a float between this and its inverse is exactly two whole numbers
FRACTION: Final = 9007199254740992.0  # 2^53
# In place of a number's first half, which is under 2^60.
NOTHING: Final = (1 << 60) + 1
TEXT: Final = (1 << 60) + 2
OTHER: Final = (1 << 60) + 3


@final
class Digest:
    """The methods that a `copy_` method calls return what they are given."""

    def __init__(self, is_on: bool) -> None:
        self.is_on = is_on
        self.count: i64 = 0
        self.low: i64 = 0
        self.high: i64 = 0
        self.others: list[object] = []  # what is no plain number or text, for the caller to hash

    def _mix(self, value: i64) -> None:
        self.count += 1
        if value:  # most are zero, and the count keeps their places
            self.low = ((self.low + self.count) * LOW_FACTOR + value) % LOW_PRIME
            self.high = ((self.high + self.count) * HIGH_FACTOR + value) % HIGH_PRIME

    def _put_by(self, value: object) -> None:
        self._mix(OTHER)
        self.others.append(value)

    def whole(self, value: i64) -> i64:
        if self.is_on:
            self._mix(value)
        return value

    def flag(self, value: bool) -> bool:
        if self.is_on:
            self._mix(1 if value else 0)
        return value

    def real(self, value: float) -> float:
        if self.is_on:
            if not value:
                self._mix(0)
            elif 1.0 / SCALE < abs(value) < SCALE:
                most: i64 = int(value * SCALE)
                self._mix(most)
                self._mix(int((value * SCALE - float(most)) * FRACTION))
            else:
                self._put_by(value)
        return value

    def text(self, value: str) -> str:
        if self.is_on:
            self._mix(TEXT + zlib.crc32(value.encode("utf-8", "surrogatepass")) * 4 if value else TEXT)
        return value

    def unordered(self, values: list[i64]) -> list[i64]:
        if self.is_on:
            total: i64 = len(values)
            for value in values:
                total += value % LOW_PRIME * (value % HIGH_PRIME + LOW_FACTOR) % LOW_PRIME
            self._mix(total)
        return values

    def record(self, value: T) -> T:
        """One of the engine's, or None."""
        if self.is_on:
            if value is None:
                self._mix(0)
            else:
                self._put_by(value)
        return value

    def records(self, values: tuple[T, ...]) -> tuple[T, ...]:
        if self.is_on:
            self.record(values or None)
        return values

    def take_in(self, part: Digest) -> None:
        self._mix(part.low + (part.count << 31))
        self._mix(part.high)
        if part.others:
            self.others += part.others

    def anything(self, value: Any) -> None:
        """1, 1.0 and True count alike, as do 0.0 and -0.0."""
        if isinstance(value, float):
            self.real(value)
        elif isinstance(value, int) and abs(value) < 1 << 30:
            self.real(float(value))
        elif value is None:
            self._mix(NOTHING)
        elif isinstance(value, str):
            self.text(value)
        else:
            self._put_by(value)


NO_DIGEST: Final = Digest(False)
