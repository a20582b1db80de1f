"""The settings and public attributes of the player's mover and abilities: a dash that is charged, a higher jump."""

from __future__ import annotations

from collections.abc import Hashable
from enum import Enum
from types import MemberDescriptorType
from typing import Any, Final, final

from surefoot.api.body import Body
from surefoot.movers.platformer import Platformer

MOST_VALUES: Final = 4  # an attribute that is seen with more is a timer, a score or a speed
TOLD_ALREADY: Final = frozenset(
    "active body facing held manual moving pressed speed state".split()
)  # by its motion, or otherwise
SIMPLE: Final[frozenset[type]] = frozenset({bool, int, float, str, type(None)})


@final
class Traits:
    """It finds out which of them are timers by watching."""

    def __init__(self) -> None:
        self._settings: dict[type, list[str]] = {}
        self._values: dict[tuple[type, str], set[Any]] = {}
        self._timers: dict[type, set[str]] = {}
        self._numbers: dict[Hashable, int] = {}

    def number(self, body: Body) -> int:
        mover = body.mover
        found: list[Any] = []  # in threes: a class, a name and a value
        self._add(found, Body, "gravity", body.world.gravity * body.gravity_scale)
        if mover is not None:
            self._read(found, mover)
            for ability in mover.abilities if isinstance(mover, Platformer) else ():
                self._read(found, ability)
        key = tuple(found)
        number = self._numbers.get(key)
        if number is None:
            number = self._numbers[key] = len(self._numbers)
            for place in range(0, len(found), 3):
                self._watch(found[place], found[place + 1], found[place + 2])
        return number

    def _read(self, found: list[Any], owner: object) -> None:
        cls = type(owner)
        settings = self._settings.get(cls)
        if settings is None:
            settings = self._settings[cls] = _settings_of(cls)
        for name in settings:
            self._add(found, cls, name, getattr(owner, name, None))
        for name, value in owner.__dict__.items():
            if name[0] != "_" and name not in TOLD_ALREADY and name not in settings:
                self._add(found, cls, name, value)

    def _add(self, found: list[Any], cls: type, name: str, value: Any) -> None:
        if type(value) in SIMPLE or name == "upright" or isinstance(value, Enum):
            timers = self._timers.get(cls)
            if timers is None or name not in timers:
                found.append(cls)
                found.append(name)
                found.append(value)

    def _watch(self, cls: type, name: str, value: Any) -> None:
        values = self._values.setdefault((cls, name), set())
        values.add(value)
        if len(values) > MOST_VALUES:
            self._timers.setdefault(cls, set()).add(name)


def _settings_of(cls: type) -> list[str]:
    """Its public slots, and the properties of ours. One of the user's may be slow, or not yet ready to be read."""
    names: list[str] = []
    for base in cls.__mro__:
        is_ours = base.__module__.startswith("surefoot.")
        for name, member in vars(base).items():
            if isinstance(member, MemberDescriptorType) or (is_ours and hasattr(member, "__set__")):
                names.append(name)
    return [name for name in dict.fromkeys(names) if name[0] != "_" and name not in TOLD_ALREADY]
