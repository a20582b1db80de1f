"""Save movers' attributes and all that they hold, and put them back."""

from __future__ import annotations

from operator import attrgetter
from typing import Any, Final, final

from surefoot.api.mover import Mover
from surefoot.core.rollback.contents import (
    FROZEN,
    OBJECT,
    REFERENCE,
    contents_of,
    kind_of,
    parts_of,
    put_back,
)
from surefoot.model.attributes import fields_of, is_compiled

SCALARS: Final[frozenset[type]] = frozenset({bool, int, float, str, type(None)})


@final
class Layout:
    """How to read the fields of one class of mover in a single call."""

    def __init__(self, cls: type) -> None:
        fields = fields_of(cls)
        self.names = tuple(fields)
        self.read: Any = attrgetter(*self.names) if len(self.names) > 1 else _no_fields
        # Compiled fields hold only values that cannot change. Slots can hold anything, and hooks do anything.
        hooked = any("__setattr__" in vars(base) for base in cls.__mro__[:-1])
        self.is_simple = not hooked and all(
            is_compiled(field.__objclass__) and getattr(cls, name) is field for name, field in fields.items()
        )


_LAYOUTS: Final[dict[type, Layout]] = {}


def _no_fields(mover: Mover) -> tuple[Any, ...]:
    return ()


def _layout_of(mover: Mover) -> Layout:
    cls = type(mover)
    layout = _LAYOUTS.get(cls)
    if layout is None:
        layout = _LAYOUTS[cls] = Layout(cls)
    return layout


@final
class MoverStates:
    """The state of some movers. Nothing in it is changed by a restore, so it can be used again."""

    def __init__(self) -> None:
        self.movers: list[Mover] = []
        self.fields: list[tuple[Any, ...]] = []  # for each of those
        self.dicts: list[dict[str, Any] | None] = []  # likewise; None if empty
        self.holdings: list[tuple[Any, int, Any]] = []  # a thing that can change, its kind and its contents


def save_movers(movers: list[Mover]) -> MoverStates:
    states = MoverStates()
    waiting: list[Any] = []
    for mover in movers:
        if not _save_simply(states, mover, waiting):
            _save_holding(states, mover, OBJECT, waiting)
    seen: set[int] = set()
    while waiting:
        thing = waiting.pop()
        if type(thing) not in SCALARS and id(thing) not in seen:
            seen.add(id(thing))
            kind = kind_of(thing)
            if kind != REFERENCE:
                _save_holding(states, thing, kind, waiting)
    return states


def _save_simply(states: MoverStates, mover: Mover, waiting: list[Any]) -> bool:
    layout = _layout_of(mover)
    if not layout.is_simple:
        return False
    try:
        states.fields.append(layout.read(mover))
    except AttributeError:  # a subclass has not run its base's constructor
        return False
    states.movers.append(mover)
    attributes = mover.__dict__
    if attributes:
        states.dicts.append(attributes.copy())
        waiting.extend([value for value in attributes.values() if type(value) not in SCALARS])
    else:
        states.dicts.append(None)
    return True


def _save_holding(states: MoverStates, thing: Any, kind: int, waiting: list[Any]) -> None:
    contents = contents_of(thing, kind)
    if kind != FROZEN:
        states.holdings.append((thing, kind, contents))
    waiting.extend(parts_of(contents, kind))


def restore_movers(states: MoverStates) -> None:
    for number, mover in enumerate(states.movers):
        values = states.fields[number]
        for place, name in enumerate(_layout_of(mover).names):
            setattr(mover, name, values[place])
        attributes, saved = mover.__dict__, states.dicts[number]
        if attributes:
            attributes.clear()
        if saved is not None:
            attributes.update(saved)
    # The innermost first, since a set or a dict may hash what it holds by its attributes.
    for thing, kind, contents in states.holdings[::-1]:
        put_back(thing, kind, contents)
