"""Checked access to parsed JSON or XML, so that a mistyped file gives a `LevelError` with its place."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from surefoot.formats.reading.names import quoted
from surefoot.model.art import Color
from surefoot.model.errors import LevelError

_LARGEST = 2.0**53  # keeps every sum and product that the readers make finite


@contextmanager
def at(place: str) -> Iterator[None]:
    """Puts `place` before the message of any `LevelError` raised inside, unless it is empty."""
    try:
        yield
    except LevelError as error:
        raise LevelError(f"{place}: {error}" if place else str(error)) from None


def as_number(value: Any) -> float | None:
    """A number, or the text of one, as a float. None for all else, and for NaN and what is absurdly large."""
    if isinstance(value, bool) or not isinstance(value, (int, float, str)):
        return None
    try:
        number = float(value)
    except (ValueError, OverflowError):
        return None
    return number if math.isfinite(number) and abs(number) <= _LARGEST else None


class Node:
    """One object of a file. XML has only text, so numbers and flags may come as text. Null is absent."""

    def __init__(self, fields: Any, name: str = "it") -> None:
        if not isinstance(fields, dict):
            raise LevelError(f"{name} must be an object, not {quoted(fields)}")
        self.fields: dict[str, Any] = fields

    def __contains__(self, key: str) -> bool:
        return self.fields.get(key) is not None

    def _value(self, key: str, default: Any) -> Any:
        value = self.fields.get(key)
        if value is None and default is None:
            raise LevelError(f"'{key}' is missing")
        return default if value is None else value

    def _wrong(self, key: str, wanted: str) -> LevelError:
        return LevelError(f"'{key}' must be {wanted}, not {quoted(self.fields[key])}")

    def number(self, key: str, default: float | None = None) -> float:
        number = as_number(self._value(key, default))
        if number is None:
            raise self._wrong(key, "a finite number")
        return number

    def opacity(self, key: str) -> float:
        """From 0 to 1, and 1 if it is absent."""
        return min(max(self.number(key, 1), 0.0), 1.0)

    def whole(self, key: str, default: int | None = None, *, least: float = -math.inf) -> int:
        number = as_number(self._value(key, default))
        if number is None or not number.is_integer() or number < least:
            raise self._wrong(key, "a whole number" + (f" of {least} or more" if least > -math.inf else ""))
        return int(number)

    def numbers(self, key: str, count: int, default: list[float] | None = None) -> list[float]:
        values = self._value(key, default)
        if isinstance(values, list) and len(values) == count:
            numbers = [number for number in map(as_number, values) if number is not None]
            if len(numbers) == count:
                return numbers
        raise self._wrong(key, f"a list of {count} finite numbers")

    def text(self, key: str, default: str = "") -> str:
        value = self._value(key, default)
        if isinstance(value, (list, dict)):
            raise self._wrong(key, "text")
        return str(value)

    def flag(self, key: str, default: bool = False) -> bool:
        value = self._value(key, default)
        if value not in (0, 1, "0", "1", "false", "true"):
            raise self._wrong(key, "true or false")
        return value in (1, "1", "true")

    def color(self, key: str) -> Color | None:
        """From #RRGGBB or #AARRGGBB. A bad colour is only art, so it counts as none."""
        digits = self.text(key).removeprefix("#")
        if not re.fullmatch("([0-9a-fA-F]{2}){3,4}", digits):
            return None
        alpha, red, green, blue = bytes.fromhex(digits.rjust(8, "f"))
        return red, green, blue, alpha

    def items(self, key: str) -> list[Any]:
        values = self._value(key, [])
        if not isinstance(values, list):
            raise self._wrong(key, "a list")
        return values

    def child(self, key: str) -> "Node":
        return Node(self._value(key, {}), f"'{key}'")

    def children(self, key: str) -> list["Node"]:
        return [Node(value, f"each of '{key}'") for value in self.items(key)]
