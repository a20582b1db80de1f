"""Save movers, and put them back.

A stock mover declares its fields, and which of them hold anything that can change. Users' own attributes are found by
looking, and are saved with all that they hold.
"""

from __future__ import annotations

import sys
from operator import attrgetter
from typing import Any, Final, cast, final

from surefoot.core.rollback.contents import (
    FROZEN,
    OBJECT,
    REFERENCE,
    contents_of,
    kind_of,
    parts_of,
    set_contents,
)
from surefoot.core.state.box import Box
from surefoot.core.state.digest import Digest
from surefoot.core.state.driver import Driver
from surefoot.model.attributes import fields_of, read_attributes

SCALARS: Final[frozenset[type]] = frozenset({bool, int, float, str, type(None)})


_DECLARED: Final[dict[type, list[str]]] = {}
_HOLDING: Final[dict[type, list[str]]] = {}


def declare_state(cls: type, names: str, holding: str = "") -> None:
    """Name the fields that a stock class adds to its base's. A test fails if one is left out.

    holding: further fields, whose contents are saved too.
    """
    # Interned now, or each `setattr` of a restore would have to do it.
    _DECLARED[cls] = [sys.intern(name) for name in f"{names} {holding}".split()]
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


@final
class Fields:
    """The declared fields of a mover that has no other kind, at one moment. Uncompiled there are none."""

    def __init__(
        self, mover: Driver, names: tuple[str, ...], values: tuple[Any, ...], holding: list[Any]
    ) -> None:
        self.mover = mover
        self.names = names
        self.values = values
        self.holding = holding  # those of the values whose contents are saved too
        self.digest: Digest | None = None


def _fields_of(box: Box, mover: Driver) -> Fields | None:
    """None if its class is not simple."""
    last = cast("Fields | None", box.saved_fields)
    if last is not None and last.mover is mover and (not last.names or mover._has_fields(last.values)):
        return last
    layout = _layout_of(mover)
    if not layout.is_simple:
        return None
    try:
        values = layout.read_declared(mover) if layout.compiled else ()
    except AttributeError:  # a subclass has not run its base's constructor
        return None
    box.saved_fields = fields = Fields(
        mover, layout.compiled, values, [values[it] for it in layout.holding if values[it]]
    )
    return fields


def digest_of_mover(box: Box, mover: Driver) -> Digest:
    fields = _fields_of(box, mover)
    if fields is None or not fields.names or mover.__dict__:
        return _digest_of(box, tuple(values_of(mover)))
    digest = fields.digest
    if digest is None:
        digest = fields.digest = _digest_of(box, fields.values)
    return digest


def _digest_of(box: Box, values: tuple[Any, ...]) -> Digest:
    digest = Digest(True)
    for value in values:
        if value is not box.source.target:
            digest.anything(value)
    return digest


def values_of(mover: Driver) -> list[Any]:
    """Its declared fields, and then the user's attributes in the order of their names: alike in both builds."""
    layout = _layout_of(mover)
    # Uncompiled, the default of `_manual` is the class's.
    attributes = {"_manual": mover._manual, **read_attributes(mover)}
    declared = [attributes.pop(name, None) for name in layout.declared]
    return declared + [attributes[name] for name in sorted(attributes)]


@final
class MoverStates:
    """The state of some movers. Nothing in it is changed by a restore, so it can be used again."""

    def __init__(self) -> None:
        self.fields: list[Fields] = []
        self.dicts: dict[int, dict[str, Any]] = {}  # by place among those, if not empty
        self.contents: list[tuple[Any, int, Any]] = []  # a thing that can change, its kind and its contents


def save_movers(boxes: list[Box]) -> MoverStates:
    states = MoverStates()
    waiting: list[Any] = []
    for box in boxes:
        mover = box.mover
        if mover is not None:
            fields = _fields_of(box, mover)
            if fields is None:
                _save_contents(states, mover, OBJECT, waiting)
            else:
                _save_simply(states, fields, waiting)
    seen: set[int] = set()
    while waiting:
        thing = waiting.pop()
        if type(thing) not in SCALARS and id(thing) not in seen:
            seen.add(id(thing))
            kind = kind_of(thing)
            if kind != REFERENCE:
                _save_contents(states, thing, kind, waiting)
    return states


def _save_simply(states: MoverStates, fields: Fields, waiting: list[Any]) -> None:
    if fields.holding:
        waiting += fields.holding
    attributes: dict[str, Any] = fields.mover.__dict__
    if attributes:
        states.dicts[len(states.fields)] = attributes.copy()
        waiting.extend([value for value in attributes.values() if type(value) not in SCALARS])
    states.fields.append(fields)


def _save_contents(states: MoverStates, thing: Any, kind: int, waiting: list[Any]) -> None:
    contents = contents_of(thing, kind)
    if kind != FROZEN:
        states.contents.append((thing, kind, contents))
    waiting.extend(parts_of(contents, kind))


def restore_movers(states: MoverStates) -> None:
    for fields in states.fields:
        mover = fields.mover
        if fields.names and not (mover._has_fields(fields.values) or mover._put_fields(fields.values)):
            for place, name in enumerate(fields.names):
                setattr(mover, name, fields.values[place])
        attributes: dict[str, Any] = mover.__dict__
        if attributes:
            attributes.clear()
    for number, saved in states.dicts.items():
        states.fields[number].mover.__dict__.update(saved)
    # The innermost first, since a set or a dict may hash what it holds by its attributes.
    for thing, kind, contents in states.contents[::-1]:
        set_contents(thing, kind, contents)
