"""A world as buffers, which NumPy reads without copying and which need no NumPy."""

from __future__ import annotations

import struct
from typing import Any, Final, final

from mypy_extensions import i64

from surefoot.core.editing.terrain import Terrain
from surefoot.core.geometry.grid import code_at, holds, wrapped
from surefoot.core.geometry.pieces import Source
from surefoot.core.geometry.units import to_px
from surefoot.core.state.space import Space, living
from surefoot.model import checks

MOST_PLACES: Final = 1 << 24
FAR: Final = 1 << 50  # columns or rows; outside any level
MOST_TAGS: Final = 255
UNTAGGED: Final = 256  # after every tag


def positions(space: Space) -> memoryview[float]:
    boxes = living(space)
    rows: i64 = len(boxes)
    numbers: list[object] = [None] * (2 * rows)
    for row in range(rows):
        box = boxes[row]
        numbers[2 * row], numbers[2 * row + 1] = to_px(box.x), to_px(box.y)
    if not rows:  # a view cannot be cast to an empty shape, but it can be cut to one
        return memoryview(bytearray(16)).cast("d", (1, 2))[:0]
    return memoryview(bytearray(struct.Struct(f"{2 * rows}d").pack(*numbers))).cast("d", (rows, 2))


def tag_grid(terrain: Terrain, column: int, row: int, columns: Any, rows: Any, tags: Any) -> memoryview[int]:
    across, down = _count(columns, "columns"), _count(rows, "rows")
    if across * down > MOST_PLACES:
        raise ValueError(f"{across} by {down} places is more than {MOST_PLACES:,}; ask for a part at a time")
    finder = TagFinder(terrain, _ranks(tags))
    left, top = min(max(column, -FAR), FAR), min(max(row, -FAR), FAR)
    grid = bytearray()
    for line in range(down):
        grid += bytes([finder.rank_at(left + place, top + line) % UNTAGGED for place in range(across)])
    return memoryview(grid).cast("B", (down, across))


@final
class TagFinder:
    """Finds the tiles that `cells_at` would, and ranks each kind only once."""

    def __init__(self, terrain: Terrain, ranks: dict[str, int]) -> None:
        self.terrain = terrain
        self.ranks = ranks
        self.known: list[dict[int, int]] = [{} for _ in terrain.shifts]  # by code

    def rank_at(self, column: i64, row: i64) -> int:
        terrain, best = self.terrain, UNTAGGED
        grid = terrain.space.grid
        column, row = wrapped(grid.x, column), wrapped(grid.y, row)
        for number, shift in enumerate(terrain.shifts):
            across, down = column + shift[0], row + shift[1]
            code = int(code_at(grid, across, down)) if holds(grid.x, across) and holds(grid.y, down) else 0
            if code:
                known = self.known[number]
                if code not in known:
                    known[code] = self._best([it for it in grid.stacks[code].sources if it.shift == shift])
                best = min(best, known[code])
        strays = terrain.strays.get((int(column), int(row))) if terrain.strays else None
        return min(best, self._best([prop.source for prop in strays if prop.alive])) if strays else best

    def _best(self, sources: list[Source]) -> int:
        return min([self.ranks.get(source.tile.tag, UNTAGGED) for source in sources], default=UNTAGGED)


def _count(value: Any, name: str) -> int:
    try:
        count = checks.whole(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if count < 1:
        raise ValueError(f"{name} must be 1 or more, not {count}")
    return count


def _ranks(tags: Any) -> dict[str, int]:
    names: list[Any] = (
        [None] if isinstance(tags, (str, set, frozenset)) or not hasattr(tags, "__iter__") else list(tags)
    )
    if len(names) > MOST_TAGS:
        raise ValueError(f"a byte can tell {MOST_TAGS} tags apart, not {len(names)}; ask twice")
    ranks: dict[str, int] = {}
    for number, name in enumerate(names):
        if not isinstance(name, str):
            raise TypeError(f'tags must be strings in order, such as ["hazard", "solid"], not {tags!r}')
        ranks.setdefault(str(name), number + 1)
    return ranks
