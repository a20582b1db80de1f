"""A tile layer as bits, to find its floors without a loop over its cells."""

from collections import defaultdict
from collections.abc import Iterator

from surefoot.formats.common.draft import DraftLayer

Bits = dict[tuple[int, int], int]  # by row and block; a block's lowest bit is its leftmost cell

_BLOCK = 1024  # columns, so that cells far apart cost no more than cells near together
_SHORTEST_FLOOR = 3  # cells


def bits_of(layer: DraftLayer) -> Bits:
    digits = "0" + "1" * len(layer.kinds)
    bits: Bits = defaultdict(int)
    for row, column, codes in layer.runs:
        for block, shift, part in _in_blocks(column, codes):
            bits[row, block] |= int(part.translate(digits)[::-1], 2) << shift
    return dict(bits)


def _in_blocks(column: int, codes: str) -> Iterator[tuple[int, int, str]]:
    done = 0
    while done < len(codes):
        block, shift = divmod(column + done, _BLOCK)
        yield block, shift, codes[done : done + _BLOCK - shift]
        done += _BLOCK - shift


def floors_of(bits: Bits, first_row: int) -> Bits:
    """The empty cells that lie on level stretches of it. Its top, at the level's edge, is no floor."""
    floors = {}
    for (row, block), cells in bits.items():
        starts = tops = cells & ~bits.get((row - 1, block), 0) if row > first_row else 0
        for step in range(1, _SHORTEST_FLOOR):
            starts &= tops >> step
        if starts:
            floors[row - 1, block] = 0
            for step in range(_SHORTEST_FLOOR):
                floors[row - 1, block] |= starts << step
    return floors


def undersides_of(bits: Bits) -> Bits:
    """Its cells that have none of its own under them."""
    return {(row, block): cells & ~bits.get((row + 1, block), 0) for (row, block), cells in bits.items()}


def count(bits: Bits, within: Bits | None = None) -> int:
    return sum(
        (cells if within is None else cells & within.get(place, 0)).bit_count()
        for place, cells in bits.items()
    )
