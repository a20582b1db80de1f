"""Save a whole game, and put it back in place: its worlds, and its attributes to any depth.

Most of a game is as it was when last saved. So each thing is compared with its last copy, item by item and by
identity, and one that has not changed shares that copy, with the list of what it holds.
"""

from __future__ import annotations

import sys
from contextlib import suppress
from enum import Enum
from functools import partial
from operator import attrgetter
from types import CellType, FunctionType, MethodType
from typing import Any, Final, final

from surefoot.api.body import Body
from surefoot.api.shape import Shape
from surefoot.api.world import World
from surefoot.core.rollback.contents import (
    FROZEN,
    MAPPING,
    NUMPY_ARRAY,
    NUMPY_RANDOM,
    OBJECT,
    RANDOM,
    REFERENCE,
    SEQUENCE,
    SET,
    contents_of,
    is_attached,
    is_shared,
    kind_of_class,
    set_contents,
)
from surefoot.core.rollback.mover_state import SCALARS
from surefoot.core.state.driver import Driver
from surefoot.core.state.space import existing
from surefoot.model.attributes import fields_of, read_fields
from surefoot.model.level import Level
from surefoot.model.tile import Tile

# Kinds of thing, beside those of `contents`. A world's snapshot has the rest of a body, a shape or a mover.
WORLD: Final = 100
BODY: Final = 101
ANNOTATED: Final = 102  # only its `__dict__`
CELL: Final = 103  # a variable of a closure

# Their objects are part of a game, though not of a mover.
GAME_MODULES: Final = (
    "surefoot.view.play.",
    "surefoot.view.drawing.camera",
    "pygame.sprite",
    "collections",
    "queue",
)
COPY_BYTES: Final = 400
ENTRY_BYTES: Final = 80  # in a dict, with a number that it may be alone in keeping
ITEM_BYTES: Final = 16
RANDOM_BYTES: Final = 25_000
UNSET: Final = object()
NOTHING: Final[dict[str, Any]] = {}


@final
class Form:
    """How the things of one class are read."""

    def __init__(self, cls: type, kind: int) -> None:
        self.kind = kind
        self.has_dict = kind in (OBJECT, BODY, ANNOTATED) and cls.__dictoffset__ != 0
        self.has_dict_besides = kind in (SEQUENCE, SET, MAPPING) and cls.__dictoffset__ != 0  # a subclass's
        fields = fields_of(cls) if kind == OBJECT else {}
        self.names, self.fields = list(fields), list(fields.values())
        is_hidden = any(getattr(cls, name, None) is not field for name, field in fields.items())
        self.read: Any = None if is_hidden or len(fields) < 2 else attrgetter(*fields)


@final
class Copy:
    """What one thing held at one moment. It is never changed."""

    def __init__(self, thing: Any, form: Form) -> None:
        self.thing = thing
        self.form = form
        self.items: list[Any] = []  # those of a collection, or an object's fields
        self.entries: dict[Any, Any] = NOTHING  # those of a mapping, or an object's `__dict__`
        self.opaque: Any = None  # for other kinds
        self.parts: list[Any] = []  # what it holds that can change


Saved = dict[int, Copy]  # by `id`, outermost first


@final
class Saver:
    def __init__(self, game: object) -> None:
        self._game = game
        self._forms: dict[type, Form] = {}
        self._annotated: dict[type, Form] = {}  # of attached movers
        self._last: Saved = {}
        # Roughly, the bytes that the last save did not share with the one before. Its worlds are not counted.
        self.size = 0
        self._shapes: dict[World, list[Shape]] = {}  # those that had attributes of the user's at first
        if self._form_of(game).kind == REFERENCE:
            self._forms[type(game)] = Form(type(game), OBJECT)

    def save(self) -> Saved:
        saved: Saved = {}
        waiting = [self._game]
        self.size = 0
        while waiting:
            thing = waiting.pop()
            number = id(thing)
            if number not in saved:
                form, copy = self._form_of(thing), self._last.get(number)
                if copy is None or copy.form is not form or not _is_unchanged(copy):
                    older, copy = copy, self._copy(thing, form)
                    self.size += _size_of(copy) + _size_of_new_text(copy, older)
                saved[number] = copy
                if copy.parts:
                    waiting.extend(copy.parts)
        self._last = saved
        self.size += ENTRY_BYTES * len(saved)
        return saved

    def restore(self, saved: Saved) -> None:
        copies = list(saved.values())
        for copy in copies:
            if copy.form.kind == WORLD:
                world: World = copy.thing
                world.restore(copy.opaque)
                _refill(world.__dict__, copy.entries)
        # The innermost first, since a set or a dict may hash what it holds by its attributes.
        for copy in reversed(copies):
            if copy.form.kind != WORLD and not _is_unchanged(copy):
                _put_back(copy)
        self._last = saved

    def _form_of(self, thing: object) -> Form:
        cls = type(thing)
        is_annotated = isinstance(thing, Driver) and is_attached(thing)
        forms = self._annotated if is_annotated else self._forms
        form = forms.get(cls)
        if form is None:
            form = forms[cls] = Form(cls, ANNOTATED if is_annotated else _kind_in_a_game(cls))
        return form

    def _copy(self, thing: Any, form: Form) -> Copy:
        copy, kind = Copy(thing, form), form.kind
        held: list[Any] = []
        if kind == WORLD:
            world: World = thing
            copy.opaque, copy.entries = world.snapshot(), world.__dict__.copy()
            held = self._residents(world)
        elif kind == MAPPING:
            copy.entries = dict(thing.items())
            held = list(copy.entries)
        elif kind in (SEQUENCE, SET, FROZEN):
            copy.items = list(thing)
        elif kind in (OBJECT, BODY, ANNOTATED, CELL):
            copy.items = _fields(thing, form)
            copy.entries = thing.__dict__.copy() if form.has_dict else NOTHING
        else:
            copy.opaque = contents_of(thing, kind)
            held = list(thing.flat) if kind == NUMPY_ARRAY and thing.dtype.hasobject else []
        if form.has_dict_besides:
            held.append(thing.__dict__)
        self._find_parts([*held, *copy.items, *copy.entries.values()], copy.parts)
        return copy

    def _residents(self, world: World) -> list[Any]:
        shapes = self._shapes.get(world)
        if shapes is None:
            bare = len(Shape(((0.0, 0.0),), False, Tile(), None).__dict__)
            shapes = self._shapes[world] = [it for it in world.shapes if len(it.__dict__) > bare]
        return [*shapes, *[box.source.target for box in existing(world._space)]]

    def _find_parts(self, values: list[Any], parts: list[Any]) -> None:
        """What cannot change is looked through now, so that it need not be again."""
        functions: set[int] = set()
        while values:
            value = values.pop()
            cls = type(value)
            if cls in SCALARS:
                continue
            kind = self._form_of(value).kind
            if kind == FROZEN:
                values.extend(value)
            elif kind != REFERENCE:
                parts.append(value)
            elif cls in CALLABLES and id(value) not in functions:
                functions.add(id(value))
                values.extend(_bound_into(value))


CALLABLES: Final[frozenset[type]] = frozenset({MethodType, FunctionType, partial, type([].append)})


def _bound_into(function: Any) -> list[Any]:
    if isinstance(function, partial):
        return [function.func, *function.args, *function.keywords.values()]
    if isinstance(function, FunctionType):
        return [*(function.__closure__ or ()), *(function.__defaults__ or ()), function.__kwdefaults__]
    return [function.__self__, getattr(function, "__func__", None)]


def _kind_in_a_game(cls: type) -> int:
    for base, own_kind in ((World, WORLD), (Body, BODY), (Shape, ANNOTATED), (CellType, CELL)):
        if issubclass(cls, base):
            return own_kind
    kind = kind_of_class(cls)
    if kind != REFERENCE or issubclass(cls, (Level, Tile, Enum, type)):
        return kind
    # A class of the user's is theirs, whatever library's it builds on.
    return OBJECT if str(cls.__module__).startswith(GAME_MODULES) or not is_shared(cls) else REFERENCE


def _size_of(copy: Copy) -> int:
    opaque = RANDOM_BYTES if copy.form.kind == RANDOM else sys.getsizeof(copy.opaque)
    if copy.form.kind == NUMPY_ARRAY:
        opaque *= 2  # the game may have moved on to another, which leaves this the only holder of the first
    return (
        COPY_BYTES
        + ITEM_BYTES * (len(copy.items) + len(copy.parts))
        + ENTRY_BYTES * len(copy.entries)
        + opaque
    )


def _size_of_new_text(copy: Copy, older: Copy | None) -> int:
    texts = _long_texts(copy)
    known = {id(text) for text in _long_texts(older)} if texts and older is not None else set()
    return sum([len(text) for text in texts if id(text) not in known])


def _long_texts(copy: Copy) -> list[Any]:
    values = [*copy.items, *copy.entries.values()]
    return [it for it in values if isinstance(it, (str, bytes)) and len(it) > ENTRY_BYTES]


def _fields(thing: Any, form: Form) -> list[Any]:
    kind = form.kind
    if kind == BODY:
        body: Body = thing
        return [body._data, body._box.mover]
    if kind == ANNOTATED:
        return [getattr(thing, "_attached_abilities", None)] if isinstance(thing, Driver) else []
    try:
        if kind == CELL:
            return [thing.cell_contents]
        if form.read is not None:
            return list(form.read(thing))
    except (AttributeError, ValueError):  # one is not set yet
        if kind == CELL:
            return [UNSET]
    if not form.names:
        return []
    values = read_fields(thing)
    return [values.get(name, UNSET) for name in form.names]


def _is_unchanged(copy: Copy) -> bool:
    thing, form = copy.thing, copy.form
    kind = form.kind
    if kind == SEQUENCE or kind == SET:
        return _are_same(thing if type(thing) is list else list(thing), copy.items)
    if kind == MAPPING:
        return _has_same_entries(thing if type(thing) is dict else dict(thing.items()), copy.entries)
    if kind == OBJECT or kind == BODY or kind == ANNOTATED or kind == CELL:
        if form.has_dict and not _has_same_entries(thing.__dict__, copy.entries):
            return False
        return not copy.items or _are_same(_fields(thing, form), copy.items)
    if kind == NUMPY_ARRAY:
        return bool(thing.shape == copy.opaque.shape and thing.tobytes() == copy.opaque.tobytes())
    return kind == FROZEN or (
        kind != WORLD and kind != NUMPY_RANDOM and contents_of(thing, kind) == copy.opaque
    )


def _are_same(now: list[Any], then: list[Any]) -> bool:
    if len(now) != len(then):
        return False
    for number, item in enumerate(now):
        if item is not then[number]:
            return False
    return True


def _has_same_entries(now: dict[Any, Any], then: dict[Any, Any]) -> bool:
    if len(now) != len(then):
        return False
    return not now or (
        _are_same(list(now.values()), list(then.values())) and _are_same(list(now), list(then))
    )


def _refill(entries: dict[Any, Any], saved: dict[Any, Any]) -> None:
    if entries or saved:
        entries.clear()
        entries.update(saved)


def _put_fields(thing: Any, form: Form, values: list[Any]) -> None:
    for number, now in enumerate(_fields(thing, form)):
        if now is not values[number]:
            field = form.fields[number]
            if values[number] is not UNSET:
                field.__set__(thing, values[number])
            else:
                with suppress(AttributeError):  # it is compiled, and cannot be unset
                    field.__delete__(thing)


def _put_back(copy: Copy) -> None:
    thing, form = copy.thing, copy.form
    kind = form.kind
    if form.has_dict:
        _refill(thing.__dict__, copy.entries)
    if kind == BODY:
        body: Body = thing
        body._data = copy.items[0]
    elif kind == CELL:
        if copy.items[0] is not UNSET:
            thing.cell_contents = copy.items[0]
    elif kind == OBJECT:
        if form.names:
            _put_fields(thing, form, copy.items)
    elif kind == MAPPING:
        set_contents(thing, kind, copy.entries.items())
    elif kind != ANNOTATED:
        set_contents(thing, kind, copy.items if kind == SEQUENCE or kind == SET else copy.opaque)
