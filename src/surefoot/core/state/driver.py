"""All that the engine asks of a mover."""

from __future__ import annotations

from typing import Any

from mypy_extensions import mypyc_attr

from surefoot.model.extensible import Extensible


@mypyc_attr(allow_interpreted_subclasses=True)
class Driver(Extensible):
    """`Mover` adds the body that it drives."""

    _manual: bool = False

    # A property, so that the compiled build also sees a subclass's own `manual = True`.
    @property
    def manual(self) -> object:
        """If true, the world applies no gravity or velocity, since `update` calls `body.move()` itself."""
        return self._manual

    @manual.setter
    def manual(self, value: object) -> None:
        self._manual = bool(value)
        self._note_manual_set()

    def _note_manual_set(self) -> None:
        """For a mover that has reasons of its own to be manual."""

    def update(self, dt: float) -> object:
        """Called once a tick, before the body moves. `dt` is the tick's length in seconds."""
        return None

    def _gives_way(self) -> bool:
        """Whether its body is a crate."""
        return False

    def _has_fields(self, fields: Any) -> bool:
        """True if these are still its declared fields, so that snapshots can share them. Worth it only for crowds."""
        return False

    def _put_fields(self, fields: Any) -> bool:
        """True if it has set its declared fields to these, which is quicker than to have each set by name."""
        return False

    def reset(self) -> object:
        """Called when the body is teleported, to forget any motion in progress."""
        return None
