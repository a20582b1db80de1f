"""Takes note of state as it is copied, so that one list of fields serves to save, restore and hash them."""

from __future__ import annotations

from typing import Final, TypeVar, final

from mypy_extensions import i64

T = TypeVar("T")


@final
class Digest:
    """Each method returns what it is given."""

    def __init__(self, is_on: bool) -> None:
        self.is_on = is_on
        self.values: list[object] = []

    def whole(self, value: i64) -> i64:
        if self.is_on:
            self.values.append(float(value))  # exact: no length or count comes near 2^53
        return value

    def real(self, value: float) -> float:
        if self.is_on:
            self.values.append(value)
        return value

    def unordered(self, values: list[i64]) -> list[i64]:
        if self.is_on:
            self.values.append(tuple(sorted(values)))
        return values

    def other(self, value: T) -> T:
        """A flag, text, a record, or a list or tuple of them."""
        if self.is_on:
            self.values.append(value)
        return value


NO_DIGEST: Final = Digest(False)
