"""A cache of bounded size."""

from collections import OrderedDict
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Recent(Generic[K, V]):
    """Keeps what was last used, up to a total size of `budget`. The newest stays however large it is."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self._kept: OrderedDict[K, tuple[V, int]] = OrderedDict()
        self._size = 0

    def get(self, key: K) -> V | None:
        found = self._kept.get(key)
        if found is None:
            return None
        self._kept.move_to_end(key)
        return found[0]

    def keep(self, key: K, value: V, size: int = 1) -> V:
        """`key` must be new."""
        self._size += size
        while self._size > self.budget and self._kept:
            self._size -= self._kept.popitem(last=False)[1][1]
        self._kept[key] = value, size
        return value

    def clear(self) -> None:
        self._kept.clear()
        self._size = 0
