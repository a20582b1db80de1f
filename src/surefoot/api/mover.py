"""The base class of all that drives a body."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mypy_extensions import mypyc_attr

from surefoot.core.rollback.mover_state import declare_state
from surefoot.core.state.driver import Driver

if TYPE_CHECKING:
    from surefoot.api.body import Body


@mypyc_attr(allow_interpreted_subclasses=True)
class Mover(Driver):
    """Drives one body. Making one attaches it; to write your own, subclass it and override `update`."""

    def __init__(self, body: Body | Any) -> None:
        self._body: Body = _checked(body)
        body.mover = self

    @property
    def body(self) -> Body:
        """The body that it drives. Set it to move the mover to another, such as one in the next room's world."""
        return self._body

    @body.setter
    def body(self, value: Any) -> None:
        old: Any = getattr(self, "_body", None)
        self._body = _checked(value)
        if old is not None and old.mover is self:
            old.mover = None
            value.mover = self


declare_state(Mover, "_body _manual")


def _checked(body: Any) -> Body:
    if not hasattr(body, "mover"):
        raise TypeError(
            f"a mover drives a Body, as from world.add(), not {body!r}; for a mover, pass mover.body"
        )
    checked: Body = body
    return checked
