"""Finds things by their bounds, while they come and go."""

from collections.abc import Iterable
from itertools import count, product
from math import frexp
from typing import Any, Generic, TypeVar

from surefoot.model.constants import Rect

T = TypeVar("T")

Entry = tuple[Any, int, float, float, float, float, T]  # order, serial number, left, top, right, bottom
Slot = tuple[tuple[float, float], tuple[float, float], int]  # shelf, bucket and serial number

EVERYWHERE: Rect = (-1e30, -1e30, 2e30, 2e30)
SMALLEST_BUCKET = 64  # px


class _Shelf(Generic[T]):
    """Things of about one width and height, each in the bucket that holds its top left."""

    def __init__(self) -> None:
        self.buckets: dict[tuple[float, float], dict[int, Entry[T]]] = {}
        self.widest = self.tallest = 0.0


class PlaceIndex(Generic[T]):
    """A search costs by what is near the area, however many things are far off, and however large they are."""

    def __init__(self, entries: Iterable[tuple[Rect | None, T]] = ()) -> None:
        """Those that are nowhere are left out."""
        self._shelves: dict[tuple[float, float], _Shelf[T]] = {}  # by the size of a bucket
        self._serials = count()
        for rect, thing in entries:
            if rect:
                self.add(rect, thing)

    def __bool__(self) -> bool:
        return bool(self._shelves)

    def add(self, rect: Rect, thing: T, order: Any = 0) -> Slot:
        """Returns what `remove` takes."""
        x, y, width, height = rect
        size, serial = (_bucket_size(width), _bucket_size(height)), next(self._serials)
        shelf = self._shelves.get(size) or self._shelves.setdefault(size, _Shelf())
        shelf.widest, shelf.tallest = max(shelf.widest, width), max(shelf.tallest, height)
        bucket = x // size[0], y // size[1]
        shelf.buckets.setdefault(bucket, {})[serial] = order, serial, x, y, x + width, y + height, thing
        return size, bucket, serial

    def remove(self, slot: Slot) -> None:
        size, bucket, serial = slot
        buckets = self._shelves[size].buckets
        del buckets[bucket][serial]
        if not buckets[bucket]:
            del buckets[bucket]
        if not buckets:
            del self._shelves[size]

    def within(self, area: Rect) -> list[T]:
        """Those that overlap `area`, by their `order`, and then as they were added."""
        left, top, width, height = area
        right, bottom = left + width, top + height
        found: list[Entry[T]] = []
        for (across, down), shelf in self._shelves.items():
            buckets = shelf.buckets
            near: Iterable[tuple[float, float]] = buckets
            if len(buckets) > 4 and len(buckets) > (width / across + 2) * (height / down + 2):
                near = product(
                    range(int((left - shelf.widest) // across), int(right // across) + 1),
                    range(int((top - shelf.tallest) // down), int(bottom // down) + 1),
                )
            found += [
                it
                for bucket in near
                if bucket in buckets
                for it in buckets[bucket].values()
                if it[2] < right and left < it[4] and it[3] < bottom and top < it[5]
            ]
        found.sort()
        return [it[6] for it in found]


def _bucket_size(length: float) -> float:
    """It goes up by fours, so that there are few shelves."""
    return SMALLEST_BUCKET * 4.0 ** max(0, (frexp(length / SMALLEST_BUCKET)[1] + 1) // 2)
