"""Read and write all of an object's attributes, wherever its class keeps them.

A compiled class keeps its own in fields, as `__slots__` does; the rest are in the object's `__dict__`.
"""

from contextlib import suppress
from types import GetSetDescriptorType, MemberDescriptorType
from typing import Any
from weakref import WeakKeyDictionary

_FIELDS: WeakKeyDictionary[type, dict[str, Any]] = WeakKeyDictionary()


def is_compiled(cls: type) -> bool:
    return "__mypyc_attrs__" in vars(cls)


def fields_of(cls: type) -> dict[str, Any]:
    """The descriptor of each compiled attribute and slot, even if a subclass hides it."""
    fields = _FIELDS.get(cls)
    if fields is None:
        fields = _FIELDS[cls] = {}
        for base in cls.__mro__:
            members = vars(base)
            for name in members.get("__mypyc_attrs__", ()):
                if name != "__dict__" and isinstance(members.get(name), GetSetDescriptorType):
                    fields[name] = members[name]
            if "__slots__" in members:
                fields.update({n: m for n, m in members.items() if isinstance(m, MemberDescriptorType)})
    return fields


def read_fields(thing: object) -> dict[str, Any]:
    values = {}
    for name, field in fields_of(type(thing)).items():
        with suppress(AttributeError):  # not set yet
            values[name] = field.__get__(thing)
    return values


def read_attributes(thing: object) -> dict[str, Any]:
    return {**read_fields(thing), **getattr(thing, "__dict__", {})}


def read_compiled(thing: object) -> dict[str, Any]:
    fields = fields_of(type(thing))
    return {
        name: value for name, value in read_fields(thing).items() if is_compiled(fields[name].__objclass__)
    }


def write_fields(thing: object, values: dict[str, Any]) -> None:
    """Set fields, or in a build that lacks them, entries of the `__dict__`."""
    fields = fields_of(type(thing))
    for name, value in values.items():
        if name in fields:
            fields[name].__set__(thing, value)
        else:
            thing.__dict__[name] = value


def write_attributes(thing: object, values: dict[str, Any]) -> None:
    """Set attributes where reading them looks, without running properties or `__setattr__`."""
    fields = fields_of(type(thing))
    for name, value in values.items():
        if name in fields and getattr(type(thing), name) is fields[name]:
            fields[name].__set__(thing, value)
        else:
            thing.__dict__[name] = value


def replace_fields(thing: object, values: dict[str, Any]) -> None:
    """Undo all that has been done to its fields since `read_fields` gave these values."""
    for name, field in fields_of(type(thing)).items():
        if name in values:
            field.__set__(thing, values[name])
        else:
            with suppress(AttributeError):  # it is still not set, or it is compiled and cannot be unset
                field.__delete__(thing)
