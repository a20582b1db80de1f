"""The walkers of `workload`, written once for each library. A module imports only its own library."""

from collections.abc import Iterable


class Walkers:
    """A scene set up in one library."""

    meetings = 0  # overlaps begun, where walkers sense each other; a pair counts once

    def tick(self) -> object:
        """The work that is timed."""
        raise NotImplementedError

    def corners(self) -> Iterable[tuple[float, float]]:
        """Each walker's top left in px, y down. Not timed."""
        raise NotImplementedError
