"""A chaser's own coordinates, in px: `u` is its middle along the floor, and `v` the height of its feet."""

from __future__ import annotations

import math
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from surefoot.core.geometry.grid import Axis
from surefoot.core.geometry.units import to_px, units_of
from surefoot.core.state.box import Box
from surefoot.core.state.space import Space
from surefoot.model.constants import Point

MOST_STEPS_IN_A_BODY: Final = 4


@final
@mypyc_attr(acyclic=True)
class Span:
    """A rectangle of (u, v)."""

    def __init__(self, u: float, v: float) -> None:
        self.left = self.right = u
        self.low = self.high = v

    def take_in(self, u: float, v: float) -> None:
        self.left, self.right = min(self.left, u), max(self.right, u)
        self.low, self.high = min(self.low, v), max(self.high, v)

    def take_in_span(self, other: Span) -> None:
        self.take_in(other.left, other.low)
        self.take_in(other.right, other.high)


@final
class Ruler:
    """One of the two axes. Its steps are half tiles, so a box can be put in the middle of a gap of any width."""

    def __init__(self, axis: Axis, size: i64, is_reversed: bool) -> None:
        step = axis.cell // 2
        while step * MOST_STEPS_IN_A_BODY < size and axis.period % (2 * step) == 0:
            step *= 2
        self.step = to_px(step)
        self.tile = to_px(axis.cell)
        self.period = to_px(axis.period)
        self.steps: i64 = axis.period // step  # round a world that wraps, or 0
        self.first: i64 = (-axis.end if is_reversed else axis.start) // step

    def nearest(self, length: float, near: float) -> float:
        """A wrapped world gives a length many readings."""
        if self.period == 0.0:
            return length
        return length + self.period * float(math.floor((near - length) / self.period + 0.5))

    def step_at(self, length: float) -> i64:
        return math.floor(length / self.step)

    def on_first_lap(self, step: i64) -> i64:
        return self.first + (step - self.first) % self.steps if self.steps else step

    def touch(self, low: float, high: float, other_low: float, other_high: float) -> bool:
        gap = self.nearest((low + high - other_low - other_high) / 2.0, 0.0)
        return 2.0 * abs(gap) <= high - low + other_high - other_low


@final
class Frame:
    def __init__(self, space: Space, box: Box) -> None:
        self.is_upright: bool = box.down & 1 != 0
        self.is_reversed: bool = box.down & 2 == 0  # heights fall as x or y grows
        self._width, self._height = box.width, box.height
        grid = space.grid
        size = min(box.width, box.height)
        vertical = grid.y if self.is_upright else grid.x
        self.across = Ruler(grid.x if self.is_upright else grid.y, size, False)
        self.up = Ruler(vertical, size, self.is_reversed)
        self.width = self.width_of(box)
        self.height = to_px(box.height if self.is_upright else box.width)
        self.bottom = -math.inf  # of the level
        if space.has_level and not vertical.period:
            self.bottom = to_px(-vertical.high if self.is_reversed else vertical.low)

    def u_of(self, box: Box) -> float:
        return to_px(box.x + (box.width >> 1) if self.is_upright else box.y + (box.height >> 1))

    def v_of(self, box: Box) -> float:
        if self.is_upright:
            return to_px(-box.y - box.height if self.is_reversed else box.y)
        return to_px(-box.x - box.width if self.is_reversed else box.x)

    def top_of(self, box: Box) -> float:
        return self.v_of(box) + to_px(box.height if self.is_upright else box.width)

    def width_of(self, box: Box) -> float:
        return to_px(box.width if self.is_upright else box.height)

    def speed_of(self, box: Box) -> float:
        return box.vx if self.is_upright else box.vy

    def rise_of(self, box: Box) -> float:
        speed = box.vy if self.is_upright else box.vx
        return -speed if self.is_reversed else speed

    def x_at(self, u: float, v: float) -> i64:
        """Of the chaser's top left, in units."""
        if self.is_upright:
            return units_of(u) - (self._width >> 1)
        return -units_of(v) - self._width if self.is_reversed else units_of(v)

    def y_at(self, u: float, v: float) -> i64:
        if not self.is_upright:
            return units_of(u) - (self._height >> 1)
        return -units_of(v) - self._height if self.is_reversed else units_of(v)

    def point(self, u: float, v: float) -> Point:
        height = 0.0 - v if self.is_reversed else v
        return (u, height) if self.is_upright else (height, u)

    def u_at(self, x: float, y: float) -> float:
        return x if self.is_upright else y

    def v_at(self, x: float, y: float) -> float:
        height = y if self.is_upright else x
        return 0.0 - height if self.is_reversed else height

    def gap_between(self, u: float, v: float, other_u: float, other_v: float) -> float:
        """The px across, plus those up or down."""
        return abs(self.across.nearest(u - other_u, 0.0)) + abs(self.up.nearest(v - other_v, 0.0))

    def near(self, left: float, top: float, right: float, bottom: float, margin: float) -> Span:
        """All the (u, v) at which the chaser is within `margin` of a rectangle of the world."""
        span = Span(self.u_at(left, top), self.v_at(left, top))
        span.take_in(self.u_at(right, bottom), self.v_at(right, bottom))
        span.take_in(span.left - self.width / 2.0 - margin, span.low - self.height - margin)
        span.take_in(span.right + self.width / 2.0 + margin, span.high + margin)
        return span

    def touch(self, one: Span, other: Span) -> bool:
        return self.across.touch(one.left, one.right, other.left, other.right) and self.up.touch(
            one.low, one.high, other.low, other.high
        )
