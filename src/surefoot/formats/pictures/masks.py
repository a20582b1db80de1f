"""Masks, and taking the grass and the cracks out of them."""

import re
from collections.abc import Iterator

Mask = list[str]  # rows, with "1" for each opaque px and "0" for the rest

_RUN = re.compile("1+")


def transposed(mask: Mask) -> Mask:
    whole, width = "".join(mask), len(mask[0])
    return [whole[x::width] for x in range(width)]


def runs(row: str) -> Iterator[tuple[int, int]]:
    return (found.span() for found in _RUN.finditer(row))


def without(row: str, other: str) -> str:
    return f"{int(row, 2) & ~int(other, 2):0{len(row)}b}"


def smoothed(mask: Mask, cell: int) -> Mask:
    """Less the tufts on its top and bottom, and its cracks. `cell` is a cell's size in the mask's px."""
    columns = transposed(mask)
    for _ in range(2):
        columns = [column[::-1] for column in _mown(columns, cell)]
    crack = re.compile(f"(?<=1)0{{1,{max(1, cell // 8)}}}(?=1)")
    return [crack.sub(lambda found: "1" * len(found[0]), row) for row in transposed(columns)]


def _mown(columns: Mask, cell: int) -> Mask:
    full, widest, tallest = len(columns[0]), max(2, cell // 4), cell // 2
    heights = [len(column.lstrip("0")) for column in columns]
    for margin in (1, 0):  # at first, the ends are not trusted to be ground
        inner = heights[margin : len(heights) - margin]
        for start in range(len(inner)):
            _cut_tuft_after(start, inner, full, widest, tallest)
        heights[margin : len(heights) - margin] = inner
        for _ in range(2):
            _cut_tuft_at_end(heights, full, widest, tallest)
            heights.reverse()
    return [column[full - height :].zfill(full) for column, height in zip(columns, heights, strict=True)]


def _cut_tuft_after(start: int, heights: list[int], full: int, widest: int, tallest: int) -> None:
    """A tuft stands clear of the line between the ground on its two sides. That at the top may be cut off."""
    base = heights[start]
    if base == full:
        return
    for span in range(2, min(widest + 2, len(heights) - start)):
        rise = heights[start + span] - base
        if abs(rise) > span or base + rise == full:
            continue
        least = span + (abs(rise) == span)  # or the corner of a step would count
        between = range(1, span)
        if all(least <= (heights[start + x] - base) * span - rise * x <= tallest * span for x in between):
            heights[start + 1 : start + span] = [base + (2 * rise * x + span) // (2 * span) for x in between]


def _cut_tuft_at_end(heights: list[int], full: int, widest: int, tallest: int) -> None:
    """It has ground on one side only, so it is known by the jump at its foot."""
    for foot in range(max(widest, len(heights) - widest - 1), len(heights) - 1):
        base, rise = heights[foot], heights[foot] - heights[foot - widest]
        ground = [base + rise * x // widest for x in range(1, len(heights) - foot)]
        above = [height - level for height, level in zip(heights[foot + 1 :], ground, strict=True)]
        if base < full and abs(rise) <= widest and above[0] > 1 and max(above) <= tallest:
            heights[foot + 1 :] = [
                max(0, min(pair)) for pair in zip(heights[foot + 1 :], ground, strict=True)
            ]
