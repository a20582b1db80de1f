"""A world at one moment."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from surefoot.core.rollback.saving import SavedWorld
from surefoot.core.state.space import require_between_ticks
from surefoot.model.extensible import Extensible

if TYPE_CHECKING:
    from surefoot.api.world import World


@mypyc_attr(allow_interpreted_subclasses=True)
class Snapshot(Extensible):
    """A world at one moment, from `World.snapshot`. It can be restored any number of times, in any order."""

    def __init__(self, world: World) -> None:
        require_between_ticks(world._space, "snapshot()")
        self._world = world
        self._saved = SavedWorld(world._terrain)

    @property
    def world(self) -> World:
        """The world that it was taken of, which is the only one that can restore it."""
        return self._world

    @property
    def tick(self) -> int:
        """How many ticks that world had run."""
        return self._saved.space.tick

    def __repr__(self) -> str:
        return f"<Snapshot of {len(self._saved.boxes)} bodies at tick {self.tick}>"
