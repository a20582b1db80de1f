"""Masks, and taking the grass and the cracks out of them."""

import re
from collections.abc import Iterator

Mask = list[str]  # rows, with "1" for each opaque px and "0" for the rest

_RUN = re.compile("1+")
_ALWAYS_A_TUFT = 8  # px wide; past this it must grow taller as it grows wider, or it is a dome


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
    columns = [column[::-1] for column in _mown(columns, cell)]
    # What reaches the bottom is a leg, however narrow.
    columns = [
        (old if old[0] == "1" else new)[::-1] for old, new in zip(columns, _mown(columns, cell), strict=True)
    ]
    mown = transposed(columns)
    if "1" not in mask[-1] and 10 * _area(mown) < 7 * _area(mask):
        mown = mask  # it floats, and the bumps are much of it: a bridge of logs
    crack = re.compile(f"(?<=1)0{{1,{max(1, cell // 3)}}}(?=1)")
    return [crack.sub(lambda found: "1" * len(found[0]), row) for row in mown]


def _area(mask: Mask) -> int:
    return sum(row.count("1") for row in mask)


def _mown(columns: Mask, cell: int) -> Mask:
    full, widest, tallest = len(columns[0]), max(2, cell // 4), 3 * cell // 8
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
        if (heights[start + 1] - base) * span - rise < least:
            continue
        above = [(heights[start + x] - base) * span - rise * x for x in between]  # each times `span`
        if min(above) >= least and span * (span - _ALWAYS_A_TUFT) <= 2 * max(above) <= 2 * tallest * span:
            heights[start + 1 : start + span] = [base + (2 * rise * x + span) // (2 * span) for x in between]


def _cut_tuft_at_end(heights: list[int], full: int, widest: int, tallest: int) -> None:
    """It has ground on one side only, so it is known by the jump at its foot."""
    for foot in range(max(widest, len(heights) - widest - 1), len(heights) - 1):
        base, rise = heights[foot], heights[foot] - heights[foot - widest]
        ground = [base + rise * x // widest for x in range(1, len(heights) - foot)]
        above = [height - level for height, level in zip(heights[foot + 1 :], ground, strict=True)]
        if base < full and abs(rise) <= widest and above[0] > max(1, widest // 8) and max(above) <= tallest:
            heights[foot + 1 :] = [
                max(0, min(pair)) for pair in zip(heights[foot + 1 :], ground, strict=True)
            ]
