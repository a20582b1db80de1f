"""Uncompiled, Ctrl-C can stop the engine anywhere. Compiled, it waits for a mover or for the call to end."""

from __future__ import annotations

from functools import wraps
from typing import Any

from surefoot.api.arguments import COMPILED
from surefoot.core.rollback.recovery import recover


def guard(cls: type, names: str) -> None:
    """Have these methods and setters of a world, body, shape or mover leave the world sound if they are interrupted."""
    for name in [] if COMPILED else names.split():
        member = vars(cls)[name]
        guarded = member.setter(_guarded(member.fset)) if isinstance(member, property) else _guarded(member)
        setattr(cls, name, guarded)


def _guarded(method: Any) -> Any:
    def guarded(self: Any, /, *arguments: Any, **options: Any) -> Any:
        try:
            return method(self, *arguments, **options)
        except KeyboardInterrupt:
            holder = getattr(self, "_body", self)
            terrain = getattr(getattr(holder, "_world", holder), "_terrain", None)
            if terrain is not None and not terrain.space.stepping:  # or else the tick will see to it
                recover(terrain)
            raise

    return wraps(method)(guarded)
