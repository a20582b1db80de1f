"""Finds layers by place. A world of rooms can have some for each room."""

from collections.abc import Iterable
from typing import TypeVar

from surefoot.model.box_index import BoxIndex
from surefoot.model.cells import Cells
from surefoot.model.constants import Rect

T = TypeVar("T")

ROOM_SIZED = 1024  # px
EVERYWHERE: Rect = (-1e30, -1e30, 2e30, 2e30)


def layer_index(entries: Iterable[tuple[Rect | None, T]]) -> BoxIndex[T]:
    """Less those that are nowhere."""
    return BoxIndex(((rect, thing) for rect, thing in entries if rect), ROOM_SIZED)


def extent_of(cells: Cells) -> Rect | None:
    """In px."""
    if not cells._runs:
        return None
    (column, row, columns, rows), (width, height) = cells._span, cells._cell_size
    return cells._offset[0] + column * width, cells._offset[1] + row * height, columns * width, rows * height
