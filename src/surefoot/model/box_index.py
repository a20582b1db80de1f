"""Finding things by their bounds."""

from collections.abc import Iterable
from itertools import product
from typing import Generic, TypeVar

from surefoot.model.constants import Rect
from surefoot.model.rects import overlap

T = TypeVar("T")

BUCKET = 128  # px, by default
MOST_BUCKETS = 256  # anything that spans more is tested on every search instead
FEW = 8  # so many things are quicker to go through than to look up


class BoxIndex(Generic[T]):
    """Things with fixed bounds. A search costs by the area searched, not by how many there are."""

    def __init__(self, entries: Iterable[tuple[Rect, T]] = (), bucket: float = BUCKET) -> None:
        self._bucket = bucket
        self._entries: list[tuple[Rect, T]] = []
        self._buckets: dict[tuple[int, int], list[int]] = {}
        self._large: list[int] = []
        for rect, thing in entries:
            self.add(rect, thing)

    def add(self, rect: Rect, thing: T) -> None:
        number, buckets = len(self._entries), self._buckets_under(rect, MOST_BUCKETS)
        self._entries.append((rect, thing))
        if buckets is None:
            self._large.append(number)
        for bucket in buckets or ():
            self._buckets.setdefault(bucket, []).append(number)

    def within(self, area: Rect) -> list[T]:
        """Those that overlap `area`, in the order given."""
        near = self._entries
        buckets = self._buckets_under(area, len(near)) if len(near) > FEW else None
        if buckets is not None:
            numbers = set(self._large).union(*(self._buckets.get(bucket, ()) for bucket in buckets))
            near = [near[number] for number in sorted(numbers)]
        return [thing for rect, thing in near if overlap(rect, area)]

    def _buckets_under(self, rect: Rect, most: int) -> list[tuple[int, int]] | None:
        size = self._bucket
        left, right = int(rect[0] // size), int((rect[0] + rect[2]) // size) + 1
        top, bottom = int(rect[1] // size), int((rect[1] + rect[3]) // size) + 1
        if (right - left) * (bottom - top) > most:
            return None
        return list(product(range(left, right), range(top, bottom)))
