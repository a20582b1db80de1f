"""Where the player has been seen."""

from __future__ import annotations

import math
from typing import Final, final

from surefoot.api.body import Body
from surefoot.api.world import World
from surefoot.game.checking.telling.mixing import mixed
from surefoot.model import rects
from surefoot.model.constants import Point

MARGIN: Final = 6.0  # tiles beyond all that the world holds, past which a flight is only followed to its end
ENTRY_BYTES: Final = 150


@final
class Area:
    """`cells` are those that the player has overlapped: within the level, if the world has one."""

    def __init__(self, world: World) -> None:
        self.cells: set[tuple[int, int]] = set()
        self._level = world.level
        self._width, self._height = float(world.tile_size[0]), float(world.tile_size[1])
        self._span = (0, 0, -1, -1)  # the cells under the player when last seen: left, top, right, bottom
        self._spans: set[int] = set()

    def memory(self) -> int:
        return ENTRY_BYTES * (len(self._spans) + len(self.cells))

    def mark(self, body: Body) -> None:
        x, y, width, height = body.rect
        left, right = math.floor(x / self._width), math.ceil((x + width) / self._width)
        top, bottom = math.floor(y / self._height), math.ceil((y + height) / self._height)
        last = self._span
        if left == last[0] and top == last[1] and right == last[2] and bottom == last[3]:
            return
        self._span = left, top, right, bottom
        span = mixed(0, left, top, right, bottom)
        if span in self._spans:
            return
        self._spans.add(span)
        level = self._level
        if level is not None:
            first_column, first_row = level._first_cell
            left, right = max(left, first_column), min(right, first_column + level.columns)
            top, bottom = max(top, first_row), min(bottom, first_row + level.rows)
        for column in range(left, right):
            for row in range(top, bottom):
                self.cells.add((column, row))


@final
class Bounds:
    """The bounds of a game's world. Without them, a player who falls for ever would make the search endless."""

    def __init__(self, world: World, goals: list[Point]) -> None:
        held = [shape.rect for shape in world.shapes] + [body.rect for body in world.bodies]
        held += [] if world.level is None else [world.level.rect]
        held += [(goal[0], goal[1], 0.0, 0.0) for goal in goals]
        x, y, width, height = rects.bounds_of(held) or (0.0, 0.0, 0.0, 0.0)
        self._left, self._right = float(x), float(x + width)
        self._top, self._bottom = float(y), float(y + height)
        self._margin: float = MARGIN * world.tile_size[1]
        self.were_flown_past = False  # other than by falling

    def hold(self, body: Body, is_standing: bool, jump: float) -> bool:
        """Whether the body is within them. They grow to take in where it stands, which may have been built in play.

        jump: the px that it can rise.
        """
        x, y = body.x, body.y
        if is_standing:
            self._left, self._right = min(self._left, x), max(self._right, x)
            self._top, self._bottom = min(self._top, y), max(self._bottom, y)
        margin = self._margin
        is_between = self._left - 2.0 * margin <= x <= self._right + 2.0 * margin
        is_within, has_fallen = is_between and self._top - margin - jump <= y, y > self._bottom + margin
        self.were_flown_past = self.were_flown_past or not (is_within or has_fallen)
        return is_within and not has_fallen
