"""The base of compiled classes that users hold, and how they are pickled and copied.

This module is never compiled: a compiled class takes users' own attributes only if it inherits from an ordinary one.
mypyc's own pickling would lose those that a subclass adds.
"""

import copy
from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast
from weakref import WeakSet

from surefoot.model.attributes import read_attributes, read_compiled, write_attributes, write_fields

T = TypeVar("T")

# An object, what the engine keeps in it, and what its `__getstate__` gave.
Part = tuple[Any, dict[str, Any], Any]


class Extensible:
    """Takes weak references and users' own attributes, and keeps those when pickled or copied."""

    def _pickled_with(self) -> object:
        """Another object, if that one's parts include this. A long chain of references then stays shallow."""
        return None

    def _pickled_parts(self) -> list[Part]:
        return [part_of(self)]

    def __getstate__(self) -> Any:
        compiled = read_compiled(self)
        return {
            **{name: value for name, value in read_attributes(self).items() if name not in compiled},
            **getattr(self, "__dict__", {}),
        }

    def __setstate__(self, state: Any) -> None:
        write_attributes(self, state)

    def __reduce__(self) -> tuple[Any, ...]:
        return _blank, (type(self),), _state_of(self), None, None, _fill

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        twin = memo[id(self)] = _blank(type(self))
        _fill(twin, copy.deepcopy(_state_of(self), memo))
        return twin

    def __copy__(self) -> Any:
        twin = _blank(type(self))
        _fill(twin, (None, [(twin, *part_of(self)[1:])]))
        return twin


class MoverPart:
    """Its attributes roll back with the mover that holds it, even if one of them is the world."""


class WeakGroup(WeakSet[Any]):
    """A `WeakSet` that can be pickled."""

    data: set[Callable[[], Any]]  # its weak references

    def __reduce__(self) -> tuple[Any, ...]:
        return WeakGroup, (list(self),)


class Hideable(Generic[T]):
    """A read-only attribute that gives way to a user's own of the same name, as a method does."""

    def __init__(self, read: Callable[[Any], T]) -> None:
        self._read = read
        self.__doc__ = read.__doc__

    def __get__(self, thing: object, _: object = None) -> T:
        return cast(T, self) if thing is None else self._read(thing)


def part_of(thing: Extensible) -> Part:
    return thing, read_compiled(thing), thing.__getstate__()


def _state_of(thing: Extensible) -> tuple[object, list[Part]]:
    keeper = thing._pickled_with()
    return keeper, thing._pickled_parts() if keeper is None else []


def _blank(cls: Any) -> Any:
    return cls.__new__(cls)


def _fill(_: object, state: tuple[object, list[Part]]) -> None:
    parts = state[1]
    for thing, fields, _own in parts:
        write_fields(thing, fields)
    # Last, so that a user's `__setstate__` finds the engine whole.
    for thing, _fields, own in parts:
        if own is not None:
            thing.__setstate__(own)
