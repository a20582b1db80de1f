"""Save movers, and put them back.

A stock mover declares its fields, and which of them hold anything that can change. Users' own attributes are found by
looking, and are saved with all that they hold.
"""

from __future__ import annotations

from operator import attrgetter
from typing import Any, Final, final

from surefoot.core.rollback.contents import (
    FROZEN,
    OBJECT,
    REFERENCE,
    contents_of,
    kind_of,
    parts_of,
    set_contents,
)
from surefoot.core.state.driver import Driver
from surefoot.model.attributes import fields_of, read_attributes

SCALARS: Final[frozenset[type]] = frozenset({bool, int, float, str, type(None)})


_DECLARED: Final[dict[type, list[str]]] = {}
_HOLDING: Final[dict[type, list[str]]] = {}


def declare_state(cls: type, names: str, holding: str = "") -> None:
    """Name the fields that a stock class adds to its base's. A test fails if one is left out.

    holding: further fields, whose contents are saved too.
    """
    _DECLARED[cls] = names.split() + holding.split()
    _HOLDING[cls] = holding.split()


@final
class Layout:
    """How to read the declared fields of one class of mover in a single call."""

    def __init__(self, cls: type) -> None:
        fields = fields_of(cls)
        self.declared = [name for base in cls.__mro__ for name in _DECLARED.get(base, [])]
        self.read_declared: Any = attrgetter(*self.declared)
        # Uncompiled there are none of these, since all is in the `__dict__`.
        self.compiled = tuple([name for name in self.declared if name in fields])
        holding = [name for base in cls.__mro__ for name in _HOLDING.get(base, [])]
        self.holding = [place for place, name in enumerate(self.compiled) if name in holding]
        # A user's class may add slots, hide a field, or do anything when one is set.
        hooked = any("__setattr__" in vars(base) for base in cls.__mro__[:-1])
        self.is_simple = not hooked and all(
            name in self.declared and getattr(cls, name) is field for name, field in fields.items()
        )


_LAYOUTS: Final[dict[type, Layout]] = {}


def _layout_of(mover: Driver) -> Layout:
    cls = type(mover)
    layout = _LAYOUTS.get(cls)
    if layout is None:
        layout = _LAYOUTS[cls] = Layout(cls)
    return layout


def values_of(mover: Driver) -> list[Any]:
    """Its declared fields, and then the user's attributes in the order of their names: alike in both builds."""
    layout = _layout_of(mover)
    if layout.is_simple and layout.compiled and not mover.__dict__:
        try:
            return list(layout.read_declared(mover))
        except AttributeError:  # a subclass has not run its base's constructor
            pass
    # Uncompiled, the default of `_manual` is the class's.
    attributes = {"_manual": mover._manual, **read_attributes(mover)}
    declared = [attributes.pop(name, None) for name in layout.declared]
    return declared + [attributes[name] for name in sorted(attributes)]


@final
class MoverStates:
    """The state of some movers. Nothing in it is changed by a restore, so it can be used again."""

    def __init__(self) -> None:
        self.movers: list[Driver] = []
        self.fields: list[tuple[Any, ...]] = []  # for each of those
        self.dicts: list[dict[str, Any] | None] = []  # likewise; None if empty
        self.contents: list[tuple[Any, int, Any]] = []  # a thing that can change, its kind and its contents


def save_movers(movers: list[Driver]) -> MoverStates:
    states = MoverStates()
    waiting: list[Any] = []
    for mover in movers:
        if not _save_simply(states, mover, waiting):
            _save_contents(states, mover, OBJECT, waiting)
    seen: set[int] = set()
    while waiting:
        thing = waiting.pop()
        if type(thing) not in SCALARS and id(thing) not in seen:
            seen.add(id(thing))
            kind = kind_of(thing)
            if kind != REFERENCE:
                _save_contents(states, thing, kind, waiting)
    return states


def _save_simply(states: MoverStates, mover: Driver, waiting: list[Any]) -> bool:
    layout = _layout_of(mover)
    if not layout.is_simple:
        return False
    try:
        values = layout.read_declared(mover) if layout.compiled else ()
    except AttributeError:  # a subclass has not run its base's constructor
        return False
    states.fields.append(values)
    for place in layout.holding:
        if values[place]:
            waiting.append(values[place])
    states.movers.append(mover)
    attributes = mover.__dict__
    if attributes:
        states.dicts.append(attributes.copy())
        waiting.extend([value for value in attributes.values() if type(value) not in SCALARS])
    else:
        states.dicts.append(None)
    return True


def _save_contents(states: MoverStates, thing: Any, kind: int, waiting: list[Any]) -> None:
    contents = contents_of(thing, kind)
    if kind != FROZEN:
        states.contents.append((thing, kind, contents))
    waiting.extend(parts_of(contents, kind))


def restore_movers(states: MoverStates) -> None:
    for number, mover in enumerate(states.movers):
        values = states.fields[number]
        for place, name in enumerate(_layout_of(mover).compiled):
            setattr(mover, name, values[place])
        attributes, saved = mover.__dict__, states.dicts[number]
        if attributes:
            attributes.clear()
        if saved is not None:
            attributes.update(saved)
    # The innermost first, since a set or a dict may hash what it holds by its attributes.
    for thing, kind, contents in states.contents[::-1]:
        set_contents(thing, kind, contents)
