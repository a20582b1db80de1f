"""A gid is Tiled's number for a tile: 32 bits, of which the top four say how it is flipped."""

FLIP_X, FLIP_Y, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29
ID_BITS = (1 << 28) - 1  # bit 28 turns hexagonal tiles, and can be left over in any map

# An empty cell can have flip bits too. Each is here both signed and unsigned.
EMPTY_GIDS = tuple(flips << 28 for flips in range(-8, 16))


def is_gid(number: float) -> bool:
    return -(1 << 31) <= number < 1 << 32 and number == int(number)


def unsigned(gid: int) -> int:
    """Some exporters write gids as signed numbers, so that flipped ones are negative."""
    return gid & 0xFFFFFFFF
