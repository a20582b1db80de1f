"""Outlines: making them, turning them, and tidying what was drawn by hand."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache

from surefoot.model.cells import Outline
from surefoot.model.constants import Point
from surefoot.model.rects import bounds
from surefoot.model.tile import Tile

_QUARTER_STEPS = 6  # edges in each quarter of an ellipse
_RADIANS_A_DEGREE = 0.017453292519943295
_UNITS_PER_PX = 1 << 16  # the core's positions are whole numbers of 1/65536 px


def cosine_and_sine(degrees: float) -> Point:
    """By series, since libm's last bits differ between systems and a level must not."""
    quarters, rest = divmod(degrees % 360, 90)
    angle = rest * _RADIANS_A_DEGREE
    cosine = sine = 1.0
    for term in range(24, 0, -2):
        cosine = 1 - cosine * angle * angle / (term * (term - 1))
        sine = 1 - sine * angle * angle / (term * (term + 1))
    sine *= angle
    for _ in range(int(quarters)):
        cosine, sine = -sine, cosine
    return cosine, sine


def placer(origin: Point, degrees: float) -> Callable[[Point], Point]:
    """Turns a point clockwise about (0, 0), then moves it by `origin`."""
    x, y = origin
    cosine, sine = cosine_and_sine(degrees) if degrees else (1.0, 0.0)
    return lambda point: (x + point[0] * cosine - point[1] * sine, y + point[0] * sine + point[1] * cosine)


def mapped(outlines: Iterable[Outline], move: Callable[[Point], Point]) -> tuple[Outline, ...]:
    return tuple(Outline(tuple(map(move, outline.points)), outline.closed) for outline in outlines)


@cache
def _quarter_circle() -> tuple[Point, ...]:
    return tuple(cosine_and_sine(90 * step / _QUARTER_STEPS) for step in range(_QUARTER_STEPS + 1))


def rounded(width: float, height: float, radii: Point) -> tuple[Point, ...]:
    """A box at (0, 0) with round corners: an ellipse, if the radii are half its size."""
    points: list[Point] = []
    for right, down, order in ((1, 1, 1), (-1, 1, -1), (-1, -1, 1), (1, -1, -1)):
        x = width - radii[0] if right > 0 else radii[0]
        y = height - radii[1] if down > 0 else radii[1]
        points += [(x + right * radii[0] * c, y + down * radii[1] * s) for c, s in _quarter_circle()[::order]]
    return tuple(dict.fromkeys(points))


def twice_area(points: Sequence[Point]) -> float:
    left, top = points[0]
    pairs = zip(points, [*points[1:], points[0]], strict=True)
    return abs(sum((x0 - left) * (y1 - top) - (x1 - left) * (y0 - top) for (x0, y0), (x1, y1) in pairs))


def tidied(outlines: Iterable[Outline]) -> tuple[Outline, ...]:
    """Without repeated corners or mere points. A polygon with no area becomes a line."""
    kept = []
    for outline in outlines:
        points: list[Point] = []
        for x, y in outline.points:
            point = round(x * _UNITS_PER_PX) / _UNITS_PER_PX, round(y * _UNITS_PER_PX) / _UNITS_PER_PX
            if not points or point != points[-1]:
                points.append(point)
        if outline.closed and len(points) > 1 and points[0] == points[-1]:
            points.pop()
        if len(points) > 1:
            kept.append(Outline(tuple(points), outline.closed and twice_area(points) > 0))
    return tuple(kept)


def fitted(outlines: Iterable[Outline], cell_size: tuple[int, int]) -> tuple[Outline, ...]:
    """A tile's shapes, with corners that just miss an edge of the cell put on it, so that floors join."""
    width, height = cell_size
    return tidied(mapped(outlines, lambda point: (_snapped(point[0], width), _snapped(point[1], height))))


def _snapped(value: float, size: int) -> float:
    outside, inside = max(1.5, size / 32), min(1.0, size / 32)  # px by which a corner may miss the edge
    for edge, overhang in ((0, -value), (size, value - size)):
        if 0 <= overhang <= outside or -inside < overhang < 0:
            return float(edge)
    return value


def simplest_shape(
    tile: Tile, outlines: tuple[Outline, ...], cell_size: tuple[int, int]
) -> tuple[Tile, tuple[Outline, ...]]:
    """The core is fastest with no shape, and next with one polygon inside the cell."""
    width, height = cell_size
    points = [point for outline in outlines for point in outline.points]
    if not all(0 <= x <= width and 0 <= y <= height for x, y in points):
        return tile, outlines
    if any(fills_cell(outline, cell_size) for outline in outlines):
        return tile, ()
    if len(outlines) == 1 and outlines[0].closed:
        return replace(tile, shape=[(x / width, y / height) for x, y in points]), ()
    return tile, outlines


def fills_cell(outline: Outline, cell_size: tuple[int, int]) -> bool:
    width, height = cell_size
    whole = outline.closed and bounds(outline.points) == (0, 0, width, height)
    return whole and twice_area(outline.points) == 2 * width * height
