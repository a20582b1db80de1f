"""How much a level may hold."""

from typing import Any, Final

from surefoot.formats.reading.names import quoted
from surefoot.model import checks
from surefoot.model.constants import MAX_TILE_SIZE, WORLD_LIMIT
from surefoot.model.errors import LevelError

MAX_BYTES: Final = 256 << 20  # a level's file and those that it refers to, together
MAX_CELLS: Final = 1 << 26  # all layers together; of an infinite map, only the chunks count
MAX_ROWS: Final = 1 << 21  # likewise
MAX_KINDS: Final = 1 << 18  # different tiles, counted in each layer and added up
MAX_OBJECTS: Final = 1 << 18
MAX_CORNERS: Final = 1 << 21  # corners of all outlines together
MAX_PROPERTIES: Final = 1 << 21  # each counted for all that inherit it
MAX_ELEMENTS: Final = 1 << 22  # XML elements, or JSON lists and objects, in one file
MAX_XML_NAMES: Final = 1 << 21  # different attributes and tags in one file
MAX_LAYERS: Final = 1 << 12  # in one room
MAX_ROOMS: Final = 1 << 12
MAX_WORLD_LAYERS: Final = 1 << 16  # in all rooms together
MAX_NESTING: Final = 64  # elements within elements, or groups within groups


class Budget:
    """What one level has used so far."""

    def __init__(self) -> None:
        self._used: dict[str, int] = {}

    def cells(self, columns: int, rows: int) -> None:
        self._spend(columns * rows, MAX_CELLS, "cells")
        self._spend(rows, MAX_ROWS, "rows of cells")

    def layers(self, count: int) -> None:
        self._spend(count, MAX_LAYERS, "layers")
        self._spend(count, MAX_WORLD_LAYERS, "layers in all rooms")

    def rooms(self, count: int) -> None:
        self._spend(count, MAX_ROOMS, "rooms")

    def begin_room(self) -> None:
        self._used.pop("layers", None)

    def kinds(self, count: int) -> None:
        self._spend(count, MAX_KINDS, "different tiles")

    def objects(self, count: int) -> None:
        self._spend(count, MAX_OBJECTS, "objects")

    def corners(self, count: int) -> None:
        self._spend(count, MAX_CORNERS, "outline corners")

    def properties(self, count: int) -> None:
        self._spend(count, MAX_PROPERTIES, "properties")

    def elements(self, count: int) -> None:
        self._spend(count, MAX_ELEMENTS, "elements")

    def xml_names(self, count: int) -> None:
        self._spend(count, MAX_XML_NAMES, "different attributes")

    def file_bytes(self, count: int) -> None:
        self._spend(count, MAX_BYTES, "bytes")

    def _spend(self, amount: int, limit: int, unit: str) -> None:
        used = self._used[unit] = self._used.get(unit, 0) + amount
        if used > limit:
            raise LevelError(f"too large: {used:,} {unit}, and the limit is {limit:,}; split the level")


def tile_size_of(value: Any) -> tuple[int, int]:
    """A (width, height) from one whole number or a pair of them."""
    try:
        pair = tuple(value) if hasattr(value, "__len__") else (value, value)
        width, height = map(checks.whole, pair)
    except (TypeError, ValueError):
        width = height = 0
    if not (0 < width <= MAX_TILE_SIZE and 0 < height <= MAX_TILE_SIZE):
        raise LevelError(
            f"the tile size must be a whole number of px from 1 to {MAX_TILE_SIZE}, "
            f"or a (width, height) pair of them, not {quoted(value)}"
        )
    return width, height


def in_world(*coordinates: float) -> bool:
    return all(-WORLD_LIMIT <= coordinate <= WORLD_LIMIT for coordinate in coordinates)


def check_in_world(*coordinates: float) -> None:
    if not in_world(*coordinates):
        raise LevelError(
            f"it reaches past the end of the world, {WORLD_LIMIT:,} px from the origin; "
            "move it nearer, or use smaller tiles"
        )


def too_deep() -> LevelError:
    return LevelError(
        f"nested too deeply: the limit is {MAX_NESTING} deep; use fewer groups or nested properties"
    )


def check_nesting(value: Any, depth: int = 0) -> None:
    """For values that a level keeps as the file has them, such as properties."""
    if isinstance(value, (list, dict)):
        if depth >= MAX_NESTING:
            raise too_deep()
        for item in value.values() if isinstance(value, dict) else value:
            check_nesting(item, depth + 1)
