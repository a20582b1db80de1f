"""The settings and public attributes of the player's mover and abilities: a dash that is charged, a higher jump."""

from __future__ import annotations

from collections.abc import Hashable
from enum import Enum
from operator import attrgetter
from types import MemberDescriptorType
from typing import Any, Final, final

from surefoot.api.body import Body
from surefoot.core.rollback.mover_state import SCALARS
from surefoot.movers.platformer import Platformer

MOST_VALUES: Final = 4  # an attribute that is seen with more is a timer, a score or a speed
TOLD_ALREADY: Final = frozenset(
    "active anchor body facing held hero manual moving pressed speed state".split()
)
NEW: Final = object()  # in place of a first value, for an attribute or an ability that was added in play

Held = tuple[float, int]  # x, and a chord


@final
class Attribute:
    """What has been seen of one attribute.

    It is a trait once it has had two values under the same input. Until then it may be a constant, or a copy of
    the input.
    """

    def __init__(self, first: Any) -> None:
        self.first = first
        self.values: set[Any] = set()
        self.by_input: dict[Held, Any] = {}
        self.is_trait = False


@final
class Reader:
    """For one class. Properties of the user's are left alone: one may be slow, or not ready to be read."""

    def __init__(self, cls: type) -> None:
        members = [
            (base, name, it) for base in cls.__mro__ for name, it in vars(base).items() if name[0] != "_"
        ]
        ours = [
            name
            for base, name, it in members
            if base.__module__.startswith("surefoot.") and hasattr(it, "__set__")
        ]
        self.attributes: dict[str, Attribute] = {}
        self._slots = [name for _, name, it in members if isinstance(it, MemberDescriptorType)]
        self._passed_over = {*TOLD_ALREADY, *ours}
        self._settings = [name for name in dict.fromkeys(ours) if name not in TOLD_ALREADY]
        self._read_settings: Any = _getter(self._settings)

    def read(self, owner: Any, values: list[Any]) -> None:
        """Add the tuple of its settings, and then a name and a value for each other attribute."""
        values.append(self._read_settings(owner))
        for name, value in owner.__dict__.items():
            self._add(name, value, values)
        for name in self._slots:
            self._add(name, getattr(owner, name, None), values)

    def pairs(self, owner: Any) -> list[tuple[str, Any]]:
        values: list[Any] = []
        self.read(owner, values)
        settings = [pair for pair in zip(self._settings, values[0], strict=False) if _is_simple(pair[1])]
        return settings + list(zip(values[1::2], values[2::2], strict=True))

    def pass_over(self, name: str) -> None:
        self._passed_over.add(name)
        self._settings = [it for it in self._settings if it != name]
        self._read_settings = _getter(self._settings)

    def _add(self, name: str, value: Any, values: list[Any]) -> None:
        if name[:1] != "_" and name not in self._passed_over and _is_simple(value):
            values.append(name)
            values.append(value)


@final
class Traits:
    """It finds out by watching which attributes are timers, and which only keep the input."""

    def __init__(self) -> None:
        self._readers: dict[type, Reader] = {}
        self._known: dict[Hashable, int] = {}  # the number for each input and all the values under it
        self._numbers: dict[Any, int] = {}

    def number(self, body: Body, held: Held) -> int:
        mover = body.mover
        owners: list[Any] = [] if mover is None else [mover]
        if isinstance(mover, Platformer):
            owners.extend(mover.abilities)
        values: list[Any] = [held]
        for owner in owners:
            self._reader_for(owner).read(owner, values)
        key = tuple(values)
        number = self._known.get(key)
        if number is None:
            traits = tuple([(type(owner), self._traits_of(owner, held)) for owner in owners])
            number = self._known[key] = self._numbers.setdefault(traits, len(self._numbers))
        return number

    def _reader_for(self, owner: object) -> Reader:
        reader = self._readers.get(type(owner))
        if reader is None:
            reader = self._readers[type(owner)] = Reader(type(owner))
        return reader

    def _traits_of(self, owner: object, held: Held) -> tuple[tuple[str, Any], ...]:
        """Those that are not as they first were, so that finding a new one changes no number."""
        reader, traits = self._reader_for(owner), list[tuple[str, Any]]()
        is_first = not reader.attributes
        for name, value in reader.pairs(owner):
            seen = reader.attributes.get(name)
            if seen is None:
                seen = reader.attributes[name] = Attribute(value if is_first else NEW)
            seen.values.add(value)
            if not seen.is_trait and seen.by_input.setdefault(held, value) != value:
                seen.is_trait = True
                self._known.clear()
            if seen.is_trait and len(seen.values) > MOST_VALUES:
                reader.pass_over(name)
            elif seen.is_trait and value != seen.first:
                traits.append((name, value))
        return tuple(traits)


def _getter(names: list[str]) -> Any:
    """It always gives a tuple, which ends with the class."""
    return attrgetter(*names, "__class__", "__class__")


def _is_simple(value: Any) -> bool:
    is_direction = (
        type(value) is tuple and len(value) == 2 and type(value[0]) is int and type(value[1]) is int
    )
    return type(value) in SCALARS or is_direction or isinstance(value, Enum)
