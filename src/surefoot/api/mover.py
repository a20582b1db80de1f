"""The base class of all that drives a body."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mypy_extensions import mypyc_attr

from surefoot.model.extensible import Extensible

if TYPE_CHECKING:
    from surefoot.api.body import Body


@mypyc_attr(allow_interpreted_subclasses=True)
class Mover(Extensible):
    """Drives one body. Making one attaches it; to write your own, subclass it and override `update`.

    body: the body that it drives.
    """

    _manual: bool = False

    def __init__(self, body: Body | Any) -> None:
        if not hasattr(body, "mover"):
            raise TypeError(
                f"a mover drives a Body, as from world.add(), not {body!r}; for a mover, pass mover.body"
            )
        self.body: Body = body
        body.mover = self

    # A property, so that the compiled build also sees a subclass's own `manual = True`.
    @property
    def manual(self) -> object:
        """If true, the world applies no gravity or velocity, since `update` calls `body.move()` itself."""
        return self._manual

    @manual.setter
    def manual(self, value: object) -> None:
        self._manual = bool(value)

    def update(self, dt: float) -> object:
        """Called once a tick, before the body moves. `dt` is the tick's length in seconds."""
        return None

    def reset(self) -> object:
        """Called when the body is teleported, to forget any motion in progress."""
        return None
