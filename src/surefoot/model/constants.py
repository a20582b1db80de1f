"""Directions, layer bits and the limits that levels and worlds share."""

from typing import Any, Final

Point = tuple[float, float]
Rect = tuple[float, float, float, float]  # x, y, width, height
Direction = tuple[int, int]
# As users pass them: a tuple, or a list, an array or one of pygame's.
PointLike = Point | Any
RectLike = Rect | Any

UP: Final[Direction] = (0, -1)
DOWN: Final[Direction] = (0, 1)
LEFT: Final[Direction] = (-1, 0)
RIGHT: Final[Direction] = (1, 0)
DIRECTIONS: Final = (UP, DOWN, LEFT, RIGHT)

ALL: Final = 0xFFFFFFFF  # all 32 collision layers

BASE_TILE: Final = 16  # px: the tile height that default speeds and sizes are tuned for
WORLD_LIMIT: Final = 1 << 24  # px from the origin to the wall at the end of the world
MAX_TILE_SIZE: Final = 1 << 13  # px
MAX_SLOPE_SPAN: Final = 1 << 14  # px that one sloping edge may span on either axis; products must fit 64 bits
