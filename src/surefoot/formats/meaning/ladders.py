"""Joins a ladder that is built of stacked objects, so that only its very top is a floor."""

from dataclasses import replace

from surefoot.formats.common.geometry import twice_area
from surefoot.model.cells import Outline
from surefoot.model.constants import Rect
from surefoot.model.level import LevelObject
from surefoot.model.rects import bounds, corners

_MAX_GAP = 1.0  # px by which pieces that were placed by hand may miss each other


def joined_ladders(things: list[LevelObject]) -> tuple[LevelObject, ...]:
    """A stack's top piece takes the outline of it all, and the others an upright line, which has no top."""
    boxes = {index: box for index, thing in enumerate(things) if (box := _ladder_box(thing))}
    joined = list(things)
    tops: dict[tuple[int, int], int] = {}  # the top piece of the lowest stack yet, by its sides
    for index in sorted(boxes, key=lambda index: boxes[index][1]):
        x, y, width, height = boxes[index]
        sides = round(x), round(x + width)
        top = tops.setdefault(sides, index)
        left, start, across, down = boxes[top]
        if top == index or y > start + down + _MAX_GAP or things[top]._tile != things[index]._tile:
            tops[sides] = index
            continue
        boxes[top] = left, start, across, max(down, y + height - start)
        joined[top] = replace(things[top], _outlines=(Outline(corners(boxes[top])),))
        middle = (x + width / 2, y), (x + width / 2, y + height)
        joined[index] = replace(things[index], _outlines=(Outline(middle, closed=False),))
    return tuple(joined)


def _ladder_box(thing: LevelObject) -> Rect | None:
    if thing.role != "ladder" or len(thing._outlines) != 1 or not thing._outlines[0].closed:
        return None
    points = thing._outlines[0].points
    box = bounds(points)
    return box if twice_area(points) >= 1.99 * box[2] * box[3] else None
