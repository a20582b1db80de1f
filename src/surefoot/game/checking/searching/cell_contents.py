"""What is in each cell of a level, in the few kinds that `Prospects` can reason about."""

from __future__ import annotations

from typing import Any, Final, final

from surefoot.api.body import Body
from surefoot.core.geometry.targets import Cell
from surefoot.core.geometry.units import UP, to_px
from surefoot.game.checking.telling.states import States
from surefoot.game.checking.telling.surroundings import NEAR
from surefoot.game.stock.tagged import identity

# What a cell holds.
OPEN: Final = 0
WALL: Final = 1
PLANK: Final = 2  # a plain one-way floor
HAZARD: Final = 3
COIN: Final = 4
BUSY: Final = 5  # anything else

# The tags that the stock rules act on.
RULED_TAGS: Final = ("coin", "door", "enemy", "goal", "hazard", "key", "ladder")


@final
class CellContents:
    """It reads the world as it is now."""

    def __init__(self, states: States) -> None:
        self._states = states
        width, height = states.subject.world.tile_size
        self._width, self._height = float(width), float(height)

    def held_at(self, column: int, row: int) -> int:
        subject = self._states.subject
        x, y = column * self._width, row * self._height
        if subject.is_goal_within(x, y, self._width, self._height) or self._is_near_a_round(x, y):
            return BUSY
        held = OPEN
        for target in self._targets_at(column, row):
            kind = self._kind_of(target, x, y)
            if held == OPEN:
                held = kind
            elif kind != OPEN and kind != held:
                held = BUSY
        return held

    def _targets_at(self, column: int, row: int) -> list[Any]:
        subject = self._states.subject
        x, y = column * self._width, row * self._height
        return subject.world.query(x, y, self._width, self._height, ignore=subject.body)

    def is_solid_in(self, column: int, row: int) -> bool:
        """A ladder's top is a floor too."""
        targets = self._targets_at(column, row)
        return any(isinstance(it, Body) or it.tile.solid or it.tag == "ladder" for it in targets)

    def has_coin(self, column: int, row: int) -> bool:
        coins = self._states.subject.coins
        return any(it.tag == "coin" and identity(it) in coins for it in self._targets_at(column, row))

    def _kind_of(self, target: Any, x: float, y: float) -> int:
        if isinstance(target, Body):
            return OPEN if target.tag == "enemy" else BUSY
        tile = target.tile
        if not tile.solid and tile.tag == "coin":
            return COIN if identity(target) in self._states.subject.coins else OPEN
        if not isinstance(target, Cell) or tile.layer & self._states.subject.body.mask == 0:
            return BUSY
        pieces, (left, top, width, height) = target._source.pieces, target.rect
        is_on_grid = left == x and top == y and width == self._width and height == self._height
        if len(pieces) != 1 or not is_on_grid:
            return BUSY
        piece = pieces[0]
        is_wide = piece.is_rect and piece.left == 0 and piece.top == 0 and to_px(piece.right) == width
        is_full = is_wide and to_px(piece.bottom) == height
        if not tile.solid:
            return HAZARD if tile.tag == "hazard" and is_full else BUSY
        is_plain = tile.friction == 1.0 and not (
            tile.conveyor or tile.spring_height or tile.tag in RULED_TAGS
        )
        if is_plain and tile.one_way:
            return PLANK if is_wide and piece.face == UP else BUSY
        return WALL if is_plain and is_full else BUSY

    def _is_near_a_round(self, x: float, y: float) -> bool:
        """Whether a lift's or a saw's route passes near. Timing matters there."""
        margin = NEAR * self._states.measures.usual
        for thing in self._states.surroundings.things:
            if thing.is_shuttle and (
                thing.left - margin < x < thing.right + margin
                and thing.top - margin < y < thing.bottom + margin
            ):
                return True
        return False
