"""Where a shape that moves is. Each pose is worked out from the shape's first outline, so rounding never adds up."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from surefoot.core.geometry.units import sine, to_units


@final
class Pose:
    """The first outline, turned about its point (`from_x`, `from_y`), which is then put at (`x`, `y`). In units."""

    def __init__(self, degrees: float, from_x: float, from_y: float, x: i64, y: i64) -> None:
        self.degrees = degrees
        self.from_x = from_x
        self.from_y = from_y
        self.x = x
        self.y = y
        self.sine, self.cosine = _sine_and_cosine(degrees)


@final
class Track:
    """A shape's pose now, and at the ends of the last two ticks. It never changes, so snapshots share it."""

    def __init__(self, now: Pose, last: Pose, before_last: Pose, turn: i64) -> None:
        self.now = now
        self.last = last
        self.before_last = before_last
        self.turn = turn  # of the tick, in which it was last moved
        self.digest = -1  # until a checksum needs it


def _sine_and_cosine(degrees: float) -> tuple[float, float]:
    """Exact at right angles, and alike for an angle and its mirror image."""
    quarters: i64 = int(abs(degrees) / 90.0)
    rest = abs(degrees) - 90.0 * float(quarters)
    rise, run = (sine(rest), sine(90.0 - rest)) if rest else (0.0, 1.0)
    for _ in range(quarters):
        rise, run = run, 0.0 - rise
    return (rise if degrees >= 0.0 else 0.0 - rise), run


AT_REST: Final = Pose(0.0, 0.0, 0.0, 0, 0)


def shifted(pose: Pose, dx: i64, dy: i64) -> Pose:
    return Pose(pose.degrees, pose.from_x, pose.from_y, pose.x + dx, pose.y + dy)


def turned(pose: Pose, degrees: float, x: i64, y: i64) -> Pose:
    """Clockwise on the screen, about a point."""
    across, down = _unturned(pose, float(x - pose.x), float(y - pose.y))
    from_x, from_y = pose.from_x + _coarse(across), pose.from_y + _coarse(down)
    total = pose.degrees + degrees
    return Pose(total % 360.0 if total >= 0.0 else 0.0 - (-total % 360.0), from_x, from_y, x, y)


def _coarse(units: float) -> float:
    """To 1/1024 of a unit. Sums of those are exact anywhere in the world, so a shifted level turns alike."""
    return float(to_units(units / 64.0)) / 1024.0


def is_turned_alike(pose: Pose, other: Pose) -> bool:
    """Whether the two differ only by a shift."""
    return pose.degrees == other.degrees and pose.from_x == other.from_x and pose.from_y == other.from_y


def corner_in(pose: Pose, x: i64, y: i64) -> tuple[i64, i64]:
    """A corner of the first outline, from the pose's own (x, y)."""
    across, down = _turned(pose, float(x) - pose.from_x, float(y) - pose.from_y)
    return to_units(across / 65536.0), to_units(down / 65536.0)


def motion_at(old: Pose, new: Pose, x: float, y: float) -> tuple[float, float]:
    """How far the point of the shape that is at (x, y) in one pose goes, to be in the other."""
    dx, dy = float(new.x - old.x), float(new.y - old.y)
    if is_turned_alike(old, new):
        return dx, dy
    x, y = x - float(old.x), y - float(old.y)
    across, down = _unturned(old, x, y)
    across, down = _coarse(across) + (old.from_x - new.from_x), _coarse(down) + (old.from_y - new.from_y)
    across, down = _turned(new, across, down)
    return across + (dx - x), down + (dy - y)


def _turned(pose: Pose, x: float, y: float) -> tuple[float, float]:
    return x * pose.cosine - y * pose.sine, x * pose.sine + y * pose.cosine


def _unturned(pose: Pose, x: float, y: float) -> tuple[float, float]:
    return x * pose.cosine + y * pose.sine, y * pose.cosine - x * pose.sine
