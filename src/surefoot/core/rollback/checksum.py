"""A number that stands for all of a world's state that can affect what happens next.

It is the hash of a text that bears no trace of the build, the process or the world's history.
"""

from __future__ import annotations

from enum import Enum
from hashlib import sha256
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, Final

from surefoot.api.body import Body
from surefoot.api.contact import Contact
from surefoot.api.mover import Mover
from surefoot.api.snapshot import require_between_ticks
from surefoot.core.editing.terrain import Prop, Terrain
from surefoot.core.geometry.grid import code_at
from surefoot.core.geometry.outlines import material_of
from surefoot.core.geometry.pieces import Piece, Source
from surefoot.core.geometry.targets import Cell, Shape
from surefoot.core.rollback import contents
from surefoot.core.state.box import Box
from surefoot.model.attributes import read_attributes
from surefoot.model.tile import Tile

if TYPE_CHECKING:
    from surefoot.api.world import BaseWorld

BITS: Final = 53  # so that it survives JSON and JavaScript


def checksum(world: BaseWorld) -> int:
    space = world._space
    require_between_ticks(space, "checksum()")
    x, y = space.grid.x, space.grid.y
    lines = [
        f"{world._tick} {world._next_id} {_real(space.gravity)} {_real(space.tick_rate)} {world._edges}",
        f"{x.cell} {x.first} {x.count} {y.cell} {y.first} {y.count}",
        *_changed_cells(world._terrain),
        *sorted([_prop(prop) for prop in world._terrain.toggled]),
    ]
    seen: dict[int, int] = {}
    for box in space.boxes:
        if box.alive:
            lines.append(_box(box))
            if box.mover is not None:
                lines.append(_mover(box.mover, seen))
    digest = sha256("\n".join(lines).encode("utf-8", "surrogatepass")).digest()
    return int.from_bytes(digest[:8], "big") >> (64 - BITS)


def _real(value: float) -> str:
    """1.0 is written as 1 is, and -0.0 as 0."""
    return str(int(value)) if value.is_integer() else value.hex()


def _changed_cells(terrain: Terrain) -> list[str]:
    grid = terrain.space.grid
    stacks: dict[int, str] = {}  # codes depend on history, so each stands for what is in its stack
    lines: list[str] = []
    for (column, row), first in sorted(terrain.first_codes.items()):
        code = int(code_at(grid, column, row))
        for needed in (first, code):
            if needed not in stacks:
                sources = grid.stacks[needed].sources
                stacks[needed] = str([(source.material, _outlines(source.pieces)) for source in sources])
        if stacks[code] != stacks[first]:
            lines.append(f"{column} {row} {stacks[code]}")
    return lines


def _outlines(pieces: list[Piece]) -> str:
    return str([[(edge.x0, edge.y0, edge.x1, edge.y1) for edge in piece.edges] for piece in pieces])


def _prop(prop: Prop) -> str:
    if prop.from_level:
        return f"gone {prop.number}"
    source = prop.source
    return (
        f"added {prop.number} {prop.column} {prop.row} {material_of(source.tile)} {_outlines(source.pieces)}"
    )


def _box(box: Box) -> str:
    reals = [box.vx, box.vy, box.gravity_scale, box.max_fall, box.restitution, box.max_slope]
    ignored = box.ignore
    return str(
        [
            (box.number, box.x, box.y, box.width, box.height, box.down, box.step_height),
            [_real(value) for value in reals],
            (box.layer, box.mask, box.senses, box.solid, box.face, box.embedded, box.out),
            (_text(box.tag), 0 if ignored is None else ignored.number),
            sorted(box.held),
            [_thing(overlap.source, overlap.column, overlap.row) for overlap in box.triggers],
            [other.source.material for other in box.met],
            [(d.edge.piece.source.material, d.x + d.edge.x0, d.y + d.edge.y0) for d in box.dropping],
            [_contact(contact) for contact in box.pending],
        ]
    )


def _text(text: str) -> str:
    return text.encode("utf-8", "surrogatepass").hex()  # `repr` varies with Python's version of Unicode


def _thing(source: Source, column: int, row: int) -> str:
    return f"{source.material}:{column}:{row}"


def _contact(contact: Contact) -> str:
    reals = [_real(value) for value in [*contact.point, *contact.normal, *contact.velocity]]
    target = _thing(contact._source, contact._column, contact._row)
    return f"{contact.kind} {contact._box.number} {target} {reals} {contact.from_above}"


def _mover(mover: Mover, seen: dict[int, int]) -> str:
    """Its attributes and all that they hold. A thing met again is written as its number in `seen`."""
    words = [type(mover).__name__]
    waiting = _attributes(mover)
    while waiting:
        value = waiting.pop()
        kind = contents.kind_of(value)
        if kind == contents.REFERENCE or isinstance(value, (tuple, frozenset)):
            words.append(_value(value, kind, waiting))
        elif id(value) in seen:
            words.append(f"@{seen[id(value)]}")
        else:
            seen[id(value)] = len(seen)
            words.append(_value(value, kind, waiting))
    return " ".join(words)


def _attributes(thing: object) -> list[Any]:
    attributes = read_attributes(thing)
    if isinstance(thing, Mover):
        attributes["_manual"] = thing._manual  # uncompiled, its default is the class's
    return [part for name in sorted(attributes) for part in (attributes[name], name)]


def _value(value: Any, kind: int, waiting: list[Any]) -> str:
    """A word for the value. What it holds is added to `waiting`."""
    if kind == contents.REFERENCE or isinstance(value, (set, frozenset)):
        return _key(value)
    if kind in (contents.RANDOM, contents.NUMPY_RANDOM):
        return str(contents.contents_of(value, kind))
    if kind == contents.NUMPY_ARRAY:
        return str([_key(item) for item in value.ravel().tolist()])
    if kind == contents.OBJECT:
        parts = _attributes(value)
    elif kind == contents.MAPPING:
        items = sorted([(_key(key), place, item) for place, (key, item) in enumerate(value.items())])
        parts = [part for key, _, item in items for part in (item, key)]
    else:
        parts = list(value)
    waiting.extend(parts)
    return f"[{len(parts)}]"


def _key(value: Any) -> str:
    """A word for something that cannot change. What has no portable form is written as `?`."""
    if isinstance(value, float):
        return _real(value)
    if isinstance(value, Enum):
        return _text(str(value.name))
    if isinstance(value, str):
        return f"'{_text(value)}"
    if value is None or isinstance(value, bytes):
        return repr(value)
    if isinstance(value, Body):
        return f"#{value.id}"
    if isinstance(value, (int, Integral)):
        return str(int(value))
    if isinstance(value, Real):
        return _real(float(value))
    if isinstance(value, tuple):
        return str([_key(item) for item in value])
    if isinstance(value, (set, frozenset)):
        return str(sorted([_key(item) for item in value]))
    return _our_key(value)


def _our_key(value: object) -> str:
    if isinstance(value, Cell):
        return _thing(value._source, value.column, value.row)
    if isinstance(value, Shape):
        return _thing(value._prop.source, 0, 0)
    if isinstance(value, Contact):
        return _contact(value)
    if isinstance(value, Tile):
        return str(material_of(value))
    return _key(getattr(value, "body", None)) if isinstance(value, Mover) else "?"
