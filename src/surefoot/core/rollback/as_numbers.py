"""Write any state as a list of floats that bears no trace of the build, the process or the world's history."""

from __future__ import annotations

import zlib
from enum import Enum
from numbers import Integral, Real
from typing import Any, Final

from mypy_extensions import i64

from surefoot.core.geometry.outlines import material_of
from surefoot.core.geometry.pieces import Source
from surefoot.core.geometry.targets import Cell, ShapeData
from surefoot.core.rollback import contents
from surefoot.core.rollback.mover_state import values_of
from surefoot.core.state.box import Box, ContactData, Dropped, Overlap
from surefoot.core.state.driver import Driver
from surefoot.model.attributes import read_attributes
from surefoot.model.tile import Tile

# What is not a number starts with a mark that no game would hold, and then one of these kinds.
MARK: Final = -7.390851332151607e299
NOTHING: Final = 0.0
NOT_A_NUMBER: Final = 1.0
LONG_NUMBER: Final = 2.0
TEXT: Final = 3.0
BYTES: Final = 4.0
SEVERAL: Final = 5.0
MET_BEFORE: Final = 6.0
OURS: Final = 7.0
UNKNOWN: Final = 8.0  # it has no form that is the same everywhere

LARGEST_FLOAT: Final = 1 << 1023


def as_numbers(values: list[Any]) -> list[Any]:
    """The values and all that they hold, to any depth."""
    numbers: list[Any] = []
    seen: dict[int, tuple[int, object]] = {}  # keeping each alive keeps its id its own
    waiting = values[::-1]
    while waiting:
        value = waiting.pop()
        if _add_plain(numbers, value):
            continue
        kind = contents.kind_of(value)
        if kind == contents.REFERENCE or isinstance(value, frozenset):
            _add_fixed(numbers, value)
        elif id(value) in seen:
            _add_marked(numbers, MET_BEFORE, float(seen[id(value)][0]))
        else:
            if kind != contents.FROZEN:
                seen[id(value)] = len(seen), value
            parts = _parts(numbers, value, kind)
            _add_marked(numbers, SEVERAL, float(len(parts)))
            waiting += parts
    return numbers


def _parts(numbers: list[Any], value: Any, kind: int) -> list[Any]:
    """What it holds that may hold more. The rest is added to `numbers` at once."""
    if isinstance(value, Driver):
        return values_of(value)
    if kind == contents.OBJECT:
        attributes = read_attributes(value)
        return [attributes[name] for name in sorted(attributes)]
    if kind == contents.MAPPING:
        items = sorted([(_fixed(key), place, item) for place, (key, item) in enumerate(value.items())])
        for key, _, _ in items:
            numbers += key
        return [item for _, _, item in items]
    if kind in (contents.RANDOM, contents.NUMPY_RANDOM):
        return [contents.contents_of(value, kind)]
    if kind in (contents.SET, contents.NUMPY_ARRAY):
        _add_fixed(numbers, value if kind == contents.SET else tuple(value.ravel().tolist()))
        return []
    return list(value)


def _add_plain(numbers: list[Any], value: object) -> bool:
    """Add it if it is one of the commonest kinds. 1, 1.0 and True count alike, as do 0.0 and -0.0."""
    if isinstance(value, float):
        if value != value:
            _add_marked(numbers, NOT_A_NUMBER, 0.0)
        else:
            numbers.append(value + 0.0)
    elif isinstance(value, int):
        if abs(value) <= LARGEST_FLOAT and int(float(value)) == value:
            numbers.append(float(value))
        else:
            _add_marked(numbers, LONG_NUMBER, _sum_of(hex(value)))
    elif value is None:
        _add_marked(numbers, NOTHING, 0.0)
    elif isinstance(value, str):
        _add_marked(numbers, TEXT, _sum_of(value) if value else 0.0)
    else:
        return False
    return True


def _add_marked(numbers: list[Any], kind: float, number: float) -> None:
    numbers.append(MARK)
    numbers.append(kind)
    numbers.append(number)


def _sum_of(text: str) -> float:
    return float(zlib.crc32(text.encode("utf-8", "surrogatepass")))


def _fixed(value: Any) -> list[Any]:
    numbers: list[Any] = []
    _add_fixed(numbers, value)
    return numbers


def _add_fixed(numbers: list[Any], value: Any) -> None:
    """Add something that cannot change, or that is only referred to."""
    if _add_plain(numbers, value) or _add_ours(numbers, value):
        return
    if isinstance(value, Enum):
        _add_plain(numbers, str(value.name))
    elif isinstance(value, bytes):
        _add_marked(numbers, BYTES, float(zlib.crc32(value)))
    elif isinstance(value, Real):
        _add_plain(numbers, int(value) if isinstance(value, Integral) else float(value))
    elif isinstance(value, (tuple, set, frozenset)):
        items = [_fixed(item) for item in value]
        _add_marked(numbers, SEVERAL, float(len(items)))
        for item in items if isinstance(value, tuple) else sorted(items):
            numbers += item
    else:
        _add_marked(numbers, UNKNOWN, 0.0)


def _add_ours(numbers: list[Any], value: object) -> bool:
    """Add it if it is one of the engine's things. A material tells which body or shape, or what kind of cell."""
    if isinstance(value, Driver):
        value = getattr(value, "_body", None)
    box = value if isinstance(value, Box) else contents.box_behind(value)
    if box is not None:
        _add_thing(numbers, box.source, 0, 0)
    elif isinstance(value, Overlap):
        _add_thing(numbers, value.source, value.column, value.row)
    elif isinstance(value, Dropped):
        _add_thing(numbers, value.edge.piece.source, value.x + value.edge.x0, value.y + value.edge.y0)
    elif isinstance(value, Cell):
        _add_thing(numbers, value._source, value.column, value.row)
    elif isinstance(value, Source):
        _add_thing(numbers, value, 0, 0)
    elif isinstance(value, ShapeData):
        _add_thing(numbers, value._prop.source, 0, 0)
    elif isinstance(value, ContactData):
        _add_thing(numbers, value._source, value._column, value._row)
        place = (value._x, value._y, value._normal_x, value._normal_y)
        _add_fixed(numbers, (value._kind, value._box, place, value._vx, value._vy, value._from_above))
    elif isinstance(value, Tile):
        _add_marked(numbers, OURS, float(material_of(value)))
    else:
        return False
    return True


def _add_thing(numbers: list[Any], source: Source, x: i64, y: i64) -> None:
    _add_marked(numbers, OURS, float(source.material))
    numbers.append(float(x))
    numbers.append(float(y))
