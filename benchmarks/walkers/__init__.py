"""The walkers of `workload`, written once for each library. A module imports only its own library."""

from collections.abc import Iterable

from workload import MAX_FALL, SPEED


class Walkers:
    """A scene set up in one library."""

    meetings = 0  # overlaps begun, where walkers sense each other; a pair counts once

    def tick(self) -> object:
        """The work that is timed."""
        raise NotImplementedError

    def corners(self) -> Iterable[tuple[float, float]]:
        """Each walker's top left in px, y down. Not timed."""
        raise NotImplementedError


def steer(velocities, speeds) -> None:
    """For the physics engines, on NumPy arrays and in place: turn at walls, and cap falls."""
    speeds[abs(velocities[:, 0]) < SPEED / 2] *= -1
    velocities[:, 0] = speeds
    velocities[:, 1].clip(max=MAX_FALL, out=velocities[:, 1])
