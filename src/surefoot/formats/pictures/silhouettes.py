"""The outlines of a mask, with few corners. Lengths are whole numbers of half px."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, TypeVar

from surefoot.formats.pictures.masks import Mask, runs, transposed, without
from surefoot.formats.reading.limits import Budget

Spot = tuple[int, int]
Loop = list[Spot]  # clockwise on the screen
N = TypeVar("N", int, float)
T = TypeVar("T")

CLIMBABLE = Fraction(7, 6)  # rise over run: just within a body's default `max_slope`
_LONGEST_SPAN = 256  # corners; simplifying a longer stretch at once could cost their square


class Silhouette(NamedTuple):
    size: Spot
    loops: list[Loop]
    nearly_full: bool


def silhouette(mask: Mask, cell: int, budget: Budget) -> Silhouette:
    """`cell` is a cell's size in the mask's px. Holes are filled."""
    size = 2 * len(mask[0]), 2 * len(mask)
    exact = [loop for loop in _contours(mask, budget) if _twice_area(loop) > 0]
    tolerance, near = max(2, cell // 10), max(2, cell // 8)
    loops = []
    for loop in exact:
        loop = _simplified(_through_steps(loop), size, tolerance)
        loop = [(_onto_end(x, size[0], near), _onto_end(y, size[1], near)) for x, y in loop]
        loop = _without_small_steps(_thinned(loop, size, tolerance), size, cell // 2)
        loops.append(_thinned(_without_bumps(loop, size, cell), size, tolerance))
    filled = 4 * sum(map(_twice_area, exact))
    whole = 2 * size[0] * size[1]
    nearly_full = 10 * filled >= 9 * whole or (4 * filled >= 3 * whole and _fills_middle(mask, cell // 8))
    return Silhouette(size, loops, nearly_full)


def pruned(loop: Sequence[tuple[N, N]]) -> list[tuple[N, N]]:
    """Less the corners at which it does not turn."""
    return _dropping(list(loop), lambda a, b, c: not _cross(a, b, c))


def _thinned(loop: Loop, size: Spot, tolerance: int) -> Loop:
    """Less the corners that are hardly out of line. Where it leaves the border, it has a neighbour to meet."""

    def is_slight(a: Spot, b: Spot, c: Spot) -> bool:
        is_free = not _on_border(b, size) or (_on_border(a, size) and _on_border(c, size))
        return is_free and _off(a, c, b) <= tolerance * tolerance * _square(a, c)

    return _dropping(pruned(loop), is_slight)


def _dropping(loop: list[T], is_spare: Callable[[T, T, T], bool]) -> list[T]:
    """Each corner is asked about with those on either side. Three are always left."""
    index = 0
    while index < len(loop) > 3:
        if is_spare(loop[index - 1], loop[index], loop[(index + 1) % len(loop)]):
            del loop[index]
            index = max(0, index - 1)
        else:
            index += 1
    return loop


def _on_border(spot: Spot, size: Spot) -> bool:
    return spot[0] in (0, size[0]) or spot[1] in (0, size[1])


def _cross(a: tuple[N, N], b: tuple[N, N], c: tuple[N, N]) -> N:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _square(a: tuple[N, N], b: tuple[N, N]) -> N:
    return (b[0] - a[0]) * (b[0] - a[0]) + (b[1] - a[1]) * (b[1] - a[1])


def _twice_area(loop: Loop) -> int:
    """Negative for a hole."""
    return sum(_cross(loop[0], a, b) for a, b in pairwise(loop))


def _fills_middle(mask: Mask, margin: int) -> bool:
    return all("0" not in row[margin : len(row) - margin] for row in mask[margin : len(mask) - margin])


def _contours(mask: Mask, budget: Budget) -> Iterator[Loop]:
    """In whole px, along their edges. Those that touch at a corner are joined."""
    ends: dict[tuple[Spot, Spot], Spot] = {}  # of each edge, by its start and its direction
    for y, opens, first, last in _borders(mask, budget):
        ends[((first, y), (1, 0)) if opens else ((last, y), (-1, 0))] = (last if opens else first, y)
    for x, opens, first, last in _borders(transposed(mask), budget):
        ends[((x, last), (0, -1)) if opens else ((x, first), (0, 1))] = (x, first if opens else last)
    seen = set()
    for edge in ends:
        loop = []
        while edge not in seen:
            seen.add(edge)
            (start, (dx, dy)), end = edge, ends[edge]
            loop.append(start)
            edge = (end, (dy, -dx)) if (end, (dy, -dx)) in ends else (end, (-dy, dx))
        if loop:
            yield loop


def _borders(rows: Mask, budget: Budget) -> Iterator[tuple[int, bool, int, int]]:
    """Each stretch between two rows with opaque px on one side: where, whether they follow it, and its ends."""
    blank = "0" * len(rows[0])
    for place, (before, after) in enumerate(pairwise([blank, *rows, blank])):
        if before != after:
            for opens, row in ((True, without(after, before)), (False, without(before, after))):
                spans = list(runs(row))
                budget.corners(len(spans))
                yield from ((place, opens, first, last) for first, last in spans)


def _through_steps(contour: Loop) -> Loop:
    """Cuts the corners of each step of one px, so that a staircase of them is the line that it was drawn for."""
    loop: Loop = []
    for index, (x, y) in enumerate(contour):
        others = contour[index - 1], contour[(index + 1) % len(contour)]
        if all(_square((x, y), other) > 1 for other in others):
            loop.append((2 * x, 2 * y))
        else:
            loop += [(2 * x + (a > x) - (a < x), 2 * y + (b > y) - (b < y)) for a, b in others]
    return loop


def _simplified(loop: Loop, size: Spot, tolerance: int) -> Loop:
    """By Douglas and Peucker's method."""
    first = loop.index(min(loop))
    line = [*loop[first:], *loop[: first + 1]]
    kept = {
        0,
        line.index(max(line)),
        *(index for index, spot in enumerate(line[:-1]) if _on_border(spot, size)),
    }
    pending = list(pairwise([*sorted(kept), len(line) - 1]))
    while pending:
        start, end = pending.pop()
        a, b = line[start], line[end]
        split = (start + end) // 2
        if end - start <= _LONGEST_SPAN:
            far, split = max(((_off(a, b, line[it]), it) for it in range(start + 1, end)), default=(0, 0))
            if far <= tolerance * tolerance * max(1, _square(a, b)):
                continue
        kept.add(split)
        pending += [(start, split), (split, end)]
    return [line[index] for index in sorted(kept)]


def _off(a: Spot, b: Spot, spot: Spot) -> int:
    """The square of its distance from the edge, times that of the edge's length."""
    span, from_a, from_b = _square(a, b), _square(a, spot), _square(b, spot)
    return min(from_a, from_b) * max(1, span) if abs(from_a - from_b) >= span else _cross(a, b, spot) ** 2


def _onto_end(value: int, end: int, near: int) -> int:
    nearest = 0 if 2 * value < end else end
    return nearest if abs(value - nearest) <= near else value


def _without_small_steps(loop: Loop, size: Spot, height: int) -> Loop:
    """A wall lower than `height` in a floor or a ceiling is what is left of a tuft, and becomes a ramp."""
    loop, index = list(loop), 0
    while index < len(loop) > 3:
        places = [(index + step) % len(loop) for step in (-1, 0, 1, 2)]
        a, b, c, d = (loop[place] for place in places)
        index += 1
        if not abs(c[0] - b[0]) < abs(c[1] - b[1]) < height:
            continue
        if (b[0] - a[0]) * (d[0] - c[0]) > 0:
            drops_first = abs((c[1] - a[1]) * (d[0] - b[0])) < abs((d[1] - b[1]) * (c[0] - a[0]))
            drops_first = _on_border(c, size) or (drops_first and not _on_border(b, size))
            del loop[places[1 if drops_first else 2]]  # whichever leaves the gentler ramp, or is on no seam
        elif a[0] == b[0] in (0, size[0]) and 0 < 2 * abs(c[0] - b[0]) < height and _is_gentle(c, d):
            loop[places[2]] = b[0], c[1]
            del loop[places[1]]
        elif c[0] == d[0] in (0, size[0]) and 0 < 2 * abs(c[0] - b[0]) < height and _is_gentle(a, b):
            loop[places[1]] = c[0], b[1]
            del loop[places[2]]
        else:
            continue
        index = max(0, index - 3)
    return loop


def _without_bumps(loop: Loop, size: Spot, cell: int) -> Loop:
    """Less those that would make a slope too steep to climb."""

    def is_bump(a: Spot, b: Spot, c: Spot) -> bool:
        is_on_slope = min(a[1], c[1]) < b[1] < max(a[1], c[1]) and not _on_border(b, size)
        blocks = _is_gentle(a, c) and not (_is_gentle(a, b) and _is_gentle(b, c))
        is_step = any(2 * abs(q[0] - p[0]) < abs(q[1] - p[1]) < cell // 2 for p, q in ((a, b), (b, c)))
        height = cell // 3 if is_step else cell // 5  # or a round rock would be pared to a cone
        return is_on_slope and blocks and _off(a, c, b) <= height * height * _square(a, c)

    return _dropping(loop, is_bump)


def _is_gentle(a: Spot, b: Spot) -> bool:
    return abs(b[1] - a[1]) <= CLIMBABLE * abs(b[0] - a[0])
