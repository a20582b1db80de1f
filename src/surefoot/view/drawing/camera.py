"""Which part of the world is on the screen."""

import math
from collections.abc import Iterator
from typing import Any

from surefoot.model import checks
from surefoot.model.constants import Point, PointLike, Rect, RectLike

FOLLOW_RATE = 7.0  # per second: how quickly the camera closes on its target
SLACK = (0.03, 0.1)  # how far the target strays before the camera moves, as a fraction of the view
LEASH = 0.3  # how far it can ever stray, however fast it goes


class Camera:
    """Maps world px to screen px, and follows a target.

    size: the screen's (width, height) in px. Set it when the window is resized.
    zoom: screen px for each world px.
    bounds: a rectangle of the world to stay inside, such as `level.rect`, or None.
    center: the point of the world in the middle of the screen.
    """

    size: Point
    zoom: float
    bounds: Rect | None
    center: Point

    def __init__(self, size: PointLike, *, zoom: float = 1.0, bounds: RectLike | None = None) -> None:
        self.size, self.zoom, self.bounds = size, zoom, bounds
        left, top = (0, 0) if self.bounds is None else self.bounds[:2]
        self.look_at((left + self.size[0] / self.zoom / 2, top + self.size[1] / self.zoom / 2))

    # Not properties, since drawing reads these for every point.
    def __setattr__(self, name: str, value: Any) -> None:
        if name in ("size", "center"):
            value = checks.point(value, name)
        elif name == "zoom":
            value = checks.positive(value, name)
        elif name == "bounds" and value is not None:
            value = checks.rect(value, name, may_be_empty=True)
        super().__setattr__(name, value)

    @property
    def rect(self) -> Rect:
        """The part of the world in view, as (x, y, width, height)."""
        return *self.to_world((0, 0)), self.size[0] / self.zoom, self.size[1] / self.zoom

    def look_at(self, point: PointLike) -> None:
        """Centre on a point at once, as nearly as `bounds` allow."""
        self.center = self._confined(checks.point(point, "point"))

    def follow(self, point: PointLike, seconds: float) -> None:
        """Glide towards a point. Call it once a frame, with `body.draw_center` and the frame's length."""
        remaining = math.exp(-FOLLOW_RATE * checks.not_negative(seconds, "seconds"))
        moved = []
        for axis, target in enumerate(checks.point(point, "point")):
            span = self.size[axis] / self.zoom
            lag = target - self.center[axis]
            allowed = _within(lag, SLACK[axis] * span)
            moved.append(target - _within(allowed + (lag - allowed) * remaining, LEASH * span))
        self.center = self._confined((moved[0], moved[1]))

    def to_screen(self, point: PointLike) -> tuple[int, int]:
        """The screen px at which a point of the world is drawn."""
        left, top = self._corner
        return nearest(point[0] * self.zoom) - left, nearest(point[1] * self.zoom) - top

    def to_world(self, point: PointLike) -> Point:
        """The point of the world under a screen px, such as the mouse."""
        left, top = self._corner
        return (point[0] + left) / self.zoom, (point[1] + top) / self.zoom

    @property
    def _corner(self) -> tuple[int, int]:
        # Rounded apart from what is drawn, so that all that stands still scrolls as one, without seams.
        (x, y), (width, height) = self.center, self.size
        return nearest(x * self.zoom - width / 2), nearest(y * self.zoom - height / 2)

    def _confined(self, point: Point) -> Point:
        if self.bounds is None:
            return point
        center = []
        for axis in (0, 1):
            middle = self.bounds[axis] + self.bounds[axis + 2] / 2
            room = max(0.0, self.bounds[axis + 2] - self.size[axis] / self.zoom) / 2
            center.append(middle + _within(point[axis] - middle, room))
        return center[0], center[1]

    def _shifted(self, dx: float, dy: float) -> "Camera":
        """A copy through which everything appears moved by (dx, dy)."""
        other = object.__new__(Camera)  # `copy` and the checks would cost more than a blit
        vars(other).update(vars(self), center=(self.center[0] - dx, self.center[1] - dy))
        return other

    def _laps(self, rect: Rect, wraps: tuple[bool, bool], margin: float = 0.0) -> Iterator["Camera"]:
        """One camera for each repeat of `rect` in view, or within `margin` of it, on the axes that wrap."""
        view = self.rect
        shifts = []
        for axis in (0, 1):
            period = rect[axis + 2]
            if wraps[axis] and period > 0:
                start = view[axis] - rect[axis]
                first = math.floor((start - margin) / period)
                end = math.ceil((start + view[axis + 2] + margin) / period)
                shifts.append([lap * period for lap in range(first, end)])
            else:
                shifts.append([0.0])
        return (self._shifted(dx, dy) for dy in shifts[1] for dx in shifts[0])


def nearest(value: float) -> int:
    """Rounds halves up. `round` sends them to even numbers, which spaces equal cells unequally."""
    return math.floor(value + 0.5)


def _within(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))
