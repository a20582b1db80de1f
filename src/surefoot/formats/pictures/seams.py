"""Makes the outlines of neighbouring tiles meet, since a lip of one px stops a body."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from statistics import median

from surefoot.formats.pictures.silhouettes import CLIMBABLE
from surefoot.formats.reading.limits import Budget
from surefoot.model.constants import Point, Rect

# In cells.
WELD = 3 / 16  # how far apart two outlines may cross a seam, and be one surface
WELD_SLOPES = 3 / 4  # the same, for slopes that cross from one row to the next
ONTO_CORNER = 1 / 8
ONTO_QUARTER = 1 / 32

_NEIGHBOURS = 4  # along a seam, to compare with; layers can put several at one place
_LINES_PER_PX = 16


@dataclass(eq=False)
class Stencil:
    """The shape that all tiles of one look share, from its owner's origin."""

    box: Rect  # of its picture
    loops: list[list[Point]]
    cell: Point  # a cell's size; for an object, no more than its own
    on_grid: bool = True  # whether the origin is a cell's corner
    nearly_full: bool = False  # it will be full, unless it is the end of a neighbour's slope
    drawn: bool = False  # in the editor, so that others give way to it
    joints: list["Joint"] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.joints = [joint for loop in self.loops for joint in _joints(self, loop)]


@dataclass(eq=False)
class Joint:
    """A corner where an outline leaves a side of its box, and may go on in the next tile."""

    stencil: Stencil
    loop: list[Point]
    index: int
    axis: int  # along the side
    solid_after: bool  # whether the solid is further along that axis
    away: int  # the index of the corner that the outline goes on to
    welded: dict["Joint", float] = field(default_factory=dict)  # each with how far before ours its origin is

    @property
    def point(self) -> Point:
        return self.loop[self.index]

    @property
    def is_square(self) -> bool:
        """Whether the outline leaves at a right angle."""
        return self.loop[self.away][self.axis] == self.point[self.axis]

    @property
    def reach(self) -> float:
        """How far along the seam its partner may be. A px of height is many along a gentle slope."""
        return (WELD if self.axis or self.is_square else WELD_SLOPES) * self.stencil.cell[self.axis]

    @property
    def corner(self) -> float | None:
        """The corner of its box or cell that it should be on. Only a slope's loose end may lose height."""
        stencil, value = self.stencil, self.point[self.axis]
        start, size, cell = stencil.box[self.axis], stencil.box[self.axis + 2], stencil.cell[self.axis]
        marks = [start, start + size, *([round(value / cell) * cell] if stencil.on_grid else [])]
        mark = min(marks, key=lambda mark: abs(mark - value))
        is_free = not (self.is_square or self.welded)
        adds_height = self.axis == 1 and (mark < value) == self.solid_after
        return (
            mark
            if mark == value or (abs(mark - value) <= ONTO_CORNER * cell and (is_free or adds_height))
            else None
        )


def _joints(stencil: Stencil, loop: list[Point]) -> Iterator[Joint]:
    box = stencil.box

    def along(a: Point, b: Point, axis: int) -> bool:
        across = 1 - axis
        return a[across] == b[across] in (box[across], box[across] + box[across + 2]) and a != b

    for index, point in enumerate(loop):
        before, after = index - 1, (index + 1) % len(loop)
        for side, away in ((loop[before], after), (loop[after], before)):
            for axis in (0, 1):
                if along(point, side, axis) and not any(
                    along(point, loop[away], either) for either in (0, 1)
                ):
                    yield Joint(stencil, loop, index, axis, side[axis] > point[axis], away)


def weld(placed: Iterable[tuple[Stencil, Point]], budget: Budget) -> None:
    """Ties together the joints that face each other among these stencils and their origins."""
    seams: dict[tuple[int, int, bool], list[tuple[float, float, bool, Joint]]] = {}
    for stencil, origin in placed:
        budget.corners(len(stencil.joints))
        for joint in stencil.joints:
            point, axis, across = joint.point, joint.axis, 1 - joint.axis
            line = round((origin[across] + point[across]) * _LINES_PER_PX)
            entry = origin[axis] + point[axis], origin[axis], point[across] == stencil.box[across], joint
            seams.setdefault((axis, line, joint.solid_after), []).append(entry)
    for entries in seams.values():
        entries.sort(key=lambda entry: entry[0])
        for index, (place, origin_at, side, joint) in enumerate(entries):
            for other_place, other_at, other_side, other in entries[index + 1 : index + 1 + _NEIGHBOURS]:
                if side != other_side and other_place - place <= min(joint.reach, other.reach):
                    joint.welded.setdefault(other, origin_at - other_at)
                    other.welded.setdefault(joint, other_at - origin_at)


def settle(stencils: list[Stencil]) -> None:
    """Moves each group of welded joints to one place."""
    groups, seen = [], set[Joint]()
    for joint in (joint for stencil in stencils for joint in stencil.joints):
        if joint not in seen:
            groups.append(_group(joint))
            seen.update(groups[-1])
    _keep_ends_of_slopes(stencils)
    for group in sorted(groups, key=lambda group: -next(iter(group)).axis):  # heights first
        place = _eased(_meeting_place(group), group)
        for joint, shift in group.items():
            (x, y), start, size = (
                joint.point,
                joint.stencil.box[joint.axis],
                joint.stencil.box[joint.axis + 2],
            )
            value = min(max(place + shift, start), start + size)
            if abs(value - joint.point[joint.axis]) <= 2 * joint.reach and not joint.stencil.drawn:
                joint.loop[joint.index] = (x, value) if joint.axis else (value, y)
    for joint in (joint for group in groups if len(group) > 1 for joint in group):
        if _leaves_by_a_ledge(joint):
            joint.loop[joint.away] = joint.point


def _group(first: Joint) -> dict[Joint, float]:
    """All that are welded to it, with what each adds to a length from its origin to have it from their own."""
    group, pending = {first: 0.0}, [first]
    while pending:
        joint = pending.pop()
        for other, shift in joint.welded.items():
            if other not in group:
                group[other] = group[joint] + shift
                pending.append(other)
    return group


def _meeting_place(group: dict[Joint, float]) -> float:
    """A drawn shape decides, or else a corner, or else a level surface: those meet other things as well."""
    first = next(iter(group))
    values = {joint: joint.point[joint.axis] - shift for joint, shift in group.items()}
    drawn = [value for joint, value in values.items() if joint.stencil.drawn]
    corners = [corner - shift for joint, shift in group.items() if (corner := joint.corner) is not None]
    level = [value for joint, value in values.items() if joint.is_square]
    if deciding := drawn or corners or level:
        return sorted(deciding)[(len(deciding) - first.solid_after) // 2]
    start, cell = first.stencil.box[first.axis], first.stencil.cell[first.axis]
    value = median(values.values()) - start
    quarter = round(4 * value / cell) * cell / 4
    if abs(quarter - value) <= ONTO_QUARTER * cell:
        return start + quarter
    return start + (math.ceil(value) if first.solid_after else math.floor(value))


def _eased(place: float, group: dict[Joint, float]) -> float:
    """The error of a px can make a short piece of a 45° slope too steep to climb."""
    if any(joint.axis or joint.stencil.drawn for joint in group):
        return place
    for joint, shift in group.items():
        x, y = joint.loop[joint.away]
        run, rise = place + shift - x, abs(joint.point[1] - y)
        if run and CLIMBABLE * abs(run) < rise <= abs(run) + WELD * joint.stencil.cell[0]:
            place = x + math.copysign(rise, run) - shift
    return place


def _leaves_by_a_ledge(joint: Joint) -> bool:
    """Whether a surface that goes on past the seam has a low wall just beside it, as a tuft or a weld can leave."""
    stencil, (x, y) = joint.stencil, joint.loop[joint.away]
    left, top, width, height = stencil.box
    run, rise = abs(x - joint.point[0]), abs(y - joint.point[1])
    is_inside = left < x < left + width and top < y < top + height
    return is_inside and not stencil.drawn and 0 < CLIMBABLE * run < rise <= stencil.cell[1] / 4


def _keep_ends_of_slopes(stencils: list[Stencil]) -> None:
    pending = [stencil for stencil in stencils if not stencil.nearly_full]
    while pending:
        for joint in pending.pop().joints:
            for other in joint.welded:
                if other.stencil.nearly_full and joint.corner is None and other.corner is None:
                    other.stencil.nearly_full = False
                    pending.append(other.stencil)
