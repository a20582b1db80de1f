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
NEW: Final = object()  # in place of a first value, for an attribute or ability that was added in play
SIMPLE: Final[frozenset[type]] = frozenset({bool, int, float, str, type(None)})

Held = tuple[float, int]  # x, and a chord


@final
class Attribute:
    """What has been seen of one. Until it has had two values under one input, it is a constant, or echoes that."""

    def __init__(self, first: Any) -> None:
        self.first = first
        self.values: set[Any] = set()
        self.by_input: dict[Held, Any] = {}
        self.is_trait = False


@final
class Traits:
    """It finds out by watching which of them are timers, and which only keep the input."""

    def __init__(self) -> None:
        self._settings: dict[type, list[str]] = {}
        self._attributes: dict[tuple[type, str], Attribute] = {}
        self._timers: dict[type, set[str]] = {}
        self._known: dict[Hashable, int] = {}  # the number for each input and all the values under it
        self._numbers: dict[Hashable, int] = {(): 0}
        self._has_begun = False

    def number(self, body: Body, held: Held) -> int:
        mover = body.mover
        found: list[Any] = []  # in threes: a class, a name and a value
        self._add(found, Body, "gravity", body.world.gravity * body.gravity_scale)
        if mover is not None:
            self._add(found, Body, "mover", type(mover).__name__)
            self._read(found, mover)
            for ability in mover.abilities if isinstance(mover, Platformer) else ():
                self._read(found, ability)
        key = held, tuple(found)
        number = self._known.get(key)
        if number is None:
            each = [(found[at], found[at + 1], found[at + 2]) for at in range(0, len(found), 3)]
            traits = tuple([it for it in each if self._is_changed_trait(it[0], it[1], it[2], held)])
            number = self._known[key] = self._numbers.setdefault(traits, len(self._numbers))
            self._has_begun = True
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

    def _is_changed_trait(self, cls: type, name: str, value: Any, held: Held) -> bool:
        seen = self._attributes.get((cls, name))
        if seen is None:
            seen = self._attributes[cls, name] = Attribute(NEW if self._has_begun else value)
        seen.values.add(value)
        is_new_ability = seen.first is NEW and name == "enabled"
        if not seen.is_trait and (is_new_ability or seen.by_input.setdefault(held, value) != value):
            seen.is_trait = True
            self._known.clear()
        if seen.is_trait and len(seen.values) > MOST_VALUES:
            self._timers.setdefault(cls, set()).add(name)
            return False
        return seen.is_trait and value != seen.first


def _settings_of(cls: type) -> list[str]:
    """Its public slots, and the properties of ours. One of the user's may be slow, or not yet ready to be read."""
    names: list[str] = []
    for base in cls.__mro__:
        is_ours = base.__module__.startswith("surefoot.")
        for name, member in vars(base).items():
            if isinstance(member, MemberDescriptorType) or (is_ours and hasattr(member, "__set__")):
                names.append(name)
    return [name for name in dict.fromkeys(names) if name[0] != "_" and name not in TOLD_ALREADY]
