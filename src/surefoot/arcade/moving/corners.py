"""Make up for the corners that the player's bounds have and its hit box lacks.

The bounds decide where the player can be. But a level is tuned for the hit box, so a corner that only the bounds
meet costs no speed, and the distance that it costs is made up when the way is clear.
"""

from __future__ import annotations

from typing import Any, Final, final

from surefoot.core.geometry.units import DOWN, LEFT, UNIT, UP, to_units
from surefoot.model.constants import Point

FLUSH: Final = 3 / UNIT  # px; a smaller gap is only rounding


@final
class Arrears:
    """The units by which the bounds are behind the hit box on one axis; right and down are positive."""

    def __init__(self) -> None:
        self.units = 0

    def add_to(self, step: int) -> int:
        """A frame's step, with some of them paid off. It is at most doubled or halved, so that nothing jerks."""
        if not (self.units and step):
            self.units = 0
            return step
        most = abs(step) if (step > 0) == (self.units > 0) else abs(step) // 2
        paid = min(max(self.units, -most), most)
        self.units -= paid
        return step + paid

    def defer(self, lost: int, room: int) -> bool:
        """Add what a step has lost, up to the room that the hit box had. False if that would have been stopped too."""
        wanted = abs(lost) + max(0, self.units if lost > 0 else -self.units)
        self.units = min(wanted, room) if lost > 0 else -min(wanted, room)
        return wanted <= room


@final
class Outline:
    """A hit box, in px from the bottom left of its bounds."""

    def __init__(self, points: list[Point]) -> None:
        self._points = points
        self.has_cut_corners = (
            len({x for x, _ in points}) > 2 or len({y for _, y in points}) > 2 or len(points) == 3
        )
        self._by_direction: dict[int, list[Point]] = {}

    def room(self, wall: Any, left: float, bottom: float, direction: int, limit: int) -> int:
        """How many units it could go from a place, up to `limit`, before it met the polygon `wall`."""
        own, other = self._toward(direction), _turned(wall, left, bottom, direction)
        room = _gap(own, other, 1.0, limit / UNIT)
        if room > FLUSH:
            room = _gap(other, own, -1.0, room)
        return to_units(room) if room > FLUSH else 0

    def toe_height(self, direction: int) -> int:
        """The units from its bottom to the lowest point of its left or right side."""
        points = self._toward(direction)
        front = max([along for along, _ in points], default=0.0)
        return to_units(min([up for along, up in points if along >= front - FLUSH], default=0.0))

    def _toward(self, direction: int) -> list[Point]:
        """It starts at its foremost point, which is most often the one that touches."""
        points = self._by_direction.get(direction)
        if points is None:
            points = _turned(self._points, 0.0, 0.0, direction)
            first = points.index(max(points)) if points else 0
            points = self._by_direction[direction] = points[first:] + points[:first]
        return points


def _turned(points: Any, left: float, bottom: float, direction: int) -> list[Point]:
    """Each as how far it is along a direction, and how far across."""
    if direction == DOWN:
        return [(bottom - y, x - left) for x, y in points]
    if direction == UP:
        return [(y - bottom, x - left) for x, y in points]
    if direction == LEFT:
        return [(left - x, y - bottom) for x, y in points]
    return [(x - left, y - bottom) for x, y in points]


def _gap(corners: list[Point], polygon: list[Point], sign: float, least: float) -> float:
    """The least distance from one of the corners to the polygon: ahead if `sign` is 1, and behind if it is -1."""
    for along, across in corners:
        last_along, last_across = polygon[-1]
        for next_along, next_across in polygon:
            if last_across != next_across and (across - last_across) * (across - next_across) <= 0:
                part = (across - last_across) / (next_across - last_across)
                least = min(least, sign * (last_along + part * (next_along - last_along) - along))
            last_along, last_across = next_along, next_across
        if least <= FLUSH:
            break
    return least
