"""A moving platform."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Final

from mypy_extensions import mypyc_attr

from surefoot.api.body import require_body
from surefoot.api.lengths import GRAIN, exact, moved_since, unwrapped
from surefoot.api.mover import Mover
from surefoot.core.rollback.mover_state import declare_state
from surefoot.model import checks
from surefoot.model.constants import WORLD_LIMIT, Point

if TYPE_CHECKING:
    from surefoot.api.body import Body

MOST_LAPS: Final = 16  # in one tick, so that any speed on any route ends


@mypyc_attr(allow_interpreted_subclasses=True)
class Shuttle(Mover):
    """A moving platform: takes the body's top left along the points and back, without gravity.

    It makes the body solid, and sets `mask=0` so that nothing blocks it. A body that is not at the first
    point goes there first. Where it would crush something it waits, and then carries on.

    points: one or more (x, y).
    speed: in px/s. Set it to 0 to halt.
    loop: whether it goes from the last point straight to the first, rather than back the way it came.
    pause: the seconds that it waits at each point.
    solid: if false, the body's `solid` and `mask` are left as they are: for a moving saw.
    """

    def __init__(
        self,
        body: Body | Any,
        points: Any,
        *,
        speed: Any,
        loop: object = False,
        pause: Any = 0,
        solid: object = True,
    ) -> None:
        require_body(body)
        self._points = _route(points)
        self._speed = checks.not_negative(speed, "speed")
        self.loop: object = bool(loop)
        self._pause = checks.not_negative(pause, "pause")
        self._start: Point = (body.x, body.y)  # of the present leg
        self._goal = 0  # the index of its end
        self._way = 1  # through the points
        self._covered = 0.0  # px of it
        self._wait = 0.0  # s
        super().__init__(body)
        self.manual = True
        if solid:
            body.solid = True
            body.mask = 0
        self._begin()

    @property
    def points(self) -> tuple[Point, ...]:
        """The route."""
        return self._points

    @property
    def speed(self) -> float:
        """In px/s. Set it to 0 to halt."""
        return self._speed

    @speed.setter
    def speed(self, value: Any) -> None:
        self._speed = checks.not_negative(value, "speed")

    @property
    def pause(self) -> float:
        """The seconds that it waits at each point."""
        return self._pause

    @pause.setter
    def pause(self, value: Any) -> None:
        self._pause = checks.not_negative(value, "pause")

    def reset(self) -> object:
        """Start the route again from where the body is."""
        self._begin()
        return None

    def update(self, dt: float) -> object:
        """Spend the tick's time on the route, round corners if need be."""
        body = self._body
        vx = vy = 0.0
        time, speed = dt, self.speed
        for _ in range(2 * MOST_LAPS * len(self._points)):
            waited = min(time, self._wait)
            self._wait -= waited
            time -= waited
            if time <= 0.0 or speed <= 0.0:
                break
            goal = self._points[self._goal]
            leg_x, leg_y = goal[0] - self._start[0], goal[1] - self._start[1]
            length = math.sqrt(leg_x * leg_x + leg_y * leg_y)
            to_go = length - self._covered
            arrives = to_go < speed * time + GRAIN
            if length > 0.0:
                spent = to_go / speed if to_go < speed * time - GRAIN else time
                covered = length if arrives else self._covered + speed * time
                x, y = body.x, body.y
                if not self._go(leg_x / length, leg_y / length, covered):
                    dx, dy = moved_since(body, x, y, 0.0, 0.0)
                    vx, vy = vx + dx / dt, vy + dy / dt
                    break
                vx += leg_x / length * speed * (spent / dt)
                vy += leg_y / length * speed * (spent / dt)
                time -= spent
            if arrives:
                self._wait = self.pause
                self._next_leg()
        body.vx, body.vy = vx, vy
        return None

    def _go(self, unit_x: float, unit_y: float, covered: float) -> bool:
        """Move to a place on the leg, measured from its start so that rounding never adds up."""
        body = self._body
        x, y = self._start[0] + exact(unit_x * covered), self._start[1] + exact(unit_y * covered)
        stride = covered - self._covered
        dx, dy = unwrapped(body, x - body.x, y - body.y, unit_x * stride, unit_y * stride)
        body.move(dx, dy, snap=False)
        short_x, short_y = unwrapped(body, x - body.x, y - body.y)
        if short_x != 0.0 or short_y != 0.0:
            return False
        self._covered = covered
        return True

    def _begin(self) -> None:
        first = self._points[0]
        dx, dy = unwrapped(self._body, first[0] - self._body.x, first[1] - self._body.y)
        self._start = (first[0] - dx, first[1] - dy)
        self._goal, self._way = 0, 1
        self._covered = self._wait = 0.0
        if dx == 0.0 and dy == 0.0:
            self._next_leg()

    def _next_leg(self) -> None:
        count = len(self._points)
        self._start = self._points[self._goal]
        self._covered = 0.0
        if not self.loop and not 0 <= self._goal + self._way < count:
            self._way = -self._way
        self._goal = (self._goal + self._way) % count


declare_state(Shuttle, "_points _speed loop _pause _start _goal _way _covered _wait")


def _route(points: Any) -> tuple[Point, ...]:
    if not hasattr(points, "__iter__"):
        raise TypeError(f"points must be a list of (x, y) pairs, not {points!r}")
    route: list[Point] = []
    for given in points:
        x, y = checks.point(given, "each of points")
        if max(abs(x), abs(y)) > WORLD_LIMIT:
            raise ValueError(f"the point {given!r} is past the world's end; keep within ±{WORLD_LIMIT} px")
        point = (exact(x), exact(y))
        if not route or point != route[-1]:
            route.append(point)
    if not route:
        raise ValueError("points is empty; give at least one (x, y) for the body's top left")
    return tuple(route)
