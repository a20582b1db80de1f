"""The base class of all that drives a body."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from surefoot.model.extensible import Extensible

if TYPE_CHECKING:
    from surefoot.core.body import Body


@mypyc_attr(allow_interpreted_subclasses=True)
class Mover(Extensible):
    """Drives one body. Making one attaches it; to write your own, subclass it and override `update`.

    body: the body that it drives.
    manual: if true, the world applies no gravity or velocity, since `update` calls `body.move()` itself.
    """

    manual: bool = False

    def __init__(self, body: Body) -> None:
        self.body = body
        body.mover = self

    def update(self, dt: float) -> None:
        """Called once a tick, before the body moves. `dt` is the tick's length in seconds."""

    def reset(self) -> None:
        """Called when the body is teleported, to forget any motion in progress."""
