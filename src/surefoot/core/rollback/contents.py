"""Sort the things that a mover can hold: which are part of its state, and how each is read and put back."""

from __future__ import annotations

import sys
from array import array
from collections import deque
from enum import Enum
from random import Random, SystemRandom
from types import SimpleNamespace
from typing import Any, Final

from surefoot.core.state.box import Box, exists
from surefoot.core.state.driver import Driver
from surefoot.core.state.space import Space
from surefoot.model.attributes import read_attributes, read_fields, replace_fields
from surefoot.model.extensible import Extensible, MoverPart

REFERENCE: Final = 0  # it cannot change, or is not the mover's to roll back
FROZEN: Final = 1  # it cannot change, but its items can
SEQUENCE: Final = 2
SET: Final = 3
MAPPING: Final = 4
BUFFER: Final = 5
GEOMETRY: Final = 6  # pygame's vectors, rects and colours
NUMPY_ARRAY: Final = 7
NUMPY_RANDOM: Final = 8
RANDOM: Final = 9
OBJECT: Final = 10

# Their objects, and those of their subclasses, belong to the program at large: loggers, sprites, levels.
LIBRARIES: Final = frozenset({*sys.stdlib_module_names, "pygame", "pyglet", "arcade", "pyxel", "numpy"})
OUR_PACKAGES: Final = ("surefoot.api.", "surefoot.core.", "surefoot.model.", "surefoot.view.")
NEUTRAL_BASES: Final = ("object", "Generic", "Protocol", "ABC", "Extensible", "UserDict", "UserList")
LIBRARY_KINDS: Final = {
    **{("pygame", name): GEOMETRY for name in ("Vector2", "Vector3", "Rect", "FRect", "Color")},
    ("numpy", "ndarray"): NUMPY_ARRAY,
    ("numpy", "Generator"): NUMPY_RANDOM,
}

_KINDS: Final[dict[type, int]] = {}


def kind_of(value: object) -> int:
    kind = kind_of_class(type(value))
    return REFERENCE if kind == OBJECT and not _is_owned(value) else kind


def kind_of_class(cls: type) -> int:
    kind = _KINDS.get(cls)
    if kind is None:
        kind = _KINDS[cls] = _classify(cls)
    return kind


def _classify(cls: type) -> int:
    if issubclass(cls, (Enum, SystemRandom)):
        return REFERENCE
    for bases, kind in _standard_kinds():
        if issubclass(cls, bases):
            return kind
    shared = False
    for base in cls.__mro__:
        module = str(base.__module__)
        library = module.partition(".")[0]
        if (library, base.__name__) in LIBRARY_KINDS:
            return LIBRARY_KINDS[library, base.__name__]
        if is_shared(base):
            shared = shared or not (base.__name__ in NEUTRAL_BASES or module == "collections.abc")
    return REFERENCE if shared else OBJECT


def is_shared(cls: type) -> bool:
    """Whether the class itself is a library's, or one of ours that no mover owns."""
    module = str(cls.__module__)
    return module.partition(".")[0] in LIBRARIES or module.startswith(OUR_PACKAGES)


def _standard_kinds() -> list[tuple[Any, int]]:
    return [
        ((Driver, MoverPart, SimpleNamespace), OBJECT),
        ((tuple, frozenset), FROZEN),
        ((list, deque), SEQUENCE),
        (set, SET),
        (dict, MAPPING),
        ((bytearray, array), BUFFER),
        (Random, RANDOM),
    ]


def _is_owned(thing: object) -> bool:
    """False for a mover that is saved with its own body, and for the game, which is known by its world."""
    if isinstance(thing, Driver):
        return not is_attached(thing)
    return isinstance(thing, MoverPart) or not any(_is_world(it) for it in read_attributes(thing).values())


def is_attached(mover: Driver) -> bool:
    box = box_behind(getattr(mover, "_body", None))
    return box is not None and exists(box) and box.mover is mover


def box_behind(value: object) -> Box | None:
    """The record of a `Body`, or None for anything else."""
    box = getattr(value, "_box", None) if isinstance(value, Extensible) else None
    return box if isinstance(box, Box) and box.source.target is value else None


def _is_world(value: Any) -> bool:
    return hasattr(type(value), "tick_rate") and isinstance(getattr(value, "_space", None), Space)


def contents_of(thing: Any, kind: int) -> Any:
    """A shallow copy of what is in it."""
    if kind == OBJECT:
        return read_fields(thing), dict(getattr(thing, "__dict__", {}))
    if kind == MAPPING:
        return list(thing.items())
    if kind == BUFFER:
        return thing[:]
    if kind == NUMPY_ARRAY:
        return thing.copy()
    if kind == NUMPY_RANDOM:
        return thing.bit_generator.state
    if kind == RANDOM:
        return thing.getstate()
    return tuple(thing)


def parts_of(contents: Any, kind: int) -> list[Any]:
    """The things among those contents that may have contents of their own."""
    if kind == OBJECT:
        return [*contents[0].values(), *contents[1].values()]
    if kind == MAPPING:
        return [part for item in contents for part in item]
    return list(contents) if kind in (FROZEN, SEQUENCE, SET) else []


def set_contents(thing: Any, kind: int, contents: Any) -> None:
    """Change it in place, so that all who share it still do."""
    if kind == OBJECT:
        replace_fields(thing, contents[0])
        if hasattr(thing, "__dict__"):
            thing.__dict__.clear()
            thing.__dict__.update(contents[1])
    elif kind == MAPPING:
        thing.clear()
        for key, value in contents:
            thing[key] = value
    elif kind == SEQUENCE:
        thing.clear()
        thing.extend(contents)
    elif kind == SET:
        thing.clear()
        thing.update(contents)
    elif kind == GEOMETRY:
        thing.update(contents)
    elif kind == BUFFER:
        thing[:] = contents
    elif kind == NUMPY_ARRAY:
        if thing.flags.writeable:
            thing[...] = contents
    elif kind == NUMPY_RANDOM:
        thing.bit_generator.state = contents
    elif kind == RANDOM:
        thing.setstate(contents)
