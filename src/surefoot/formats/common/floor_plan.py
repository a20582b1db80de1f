"""The rooms of a world as its file lays them out, and picking one by name."""

import difflib
import operator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from surefoot.formats.common.draft import Draft
from surefoot.formats.reading.names import listed, quoted
from surefoot.model.errors import LevelError


class PlacedDraft(NamedTuple):
    """`x` and `y` are where the origin of its map is in the world, in px."""

    name: str
    x: int
    y: int
    draft: Draft


@dataclass
class FloorPlan:
    rooms: list[PlacedDraft]
    chosen: int | None = None  # the room that `level=` names
    shares_ids: bool = False  # whether an object can refer to one in another room
    properties: dict[str, Any] = field(default_factory=dict)


def pick(names: list[tuple[str, ...]], wanted: Any) -> int:
    """The index of the level that `level=` asks for. Each goes by several names, of which the first is shown."""
    shown = [some[0] for some in names]
    if isinstance(wanted, str):
        for fold in (str, str.casefold):
            for index, some in enumerate(names):
                if fold(wanted) in map(fold, some):
                    return index
        if not (wanted.removeprefix("-").isdecimal() and len(wanted) < 20):
            nearest = difflib.get_close_matches(wanted, shown, n=len(shown), cutoff=0)
            raise LevelError(f"it has no level {quoted(wanted)}; its levels are {listed(nearest)}")
        wanted = int(wanted)
    try:
        index = operator.index(wanted)
    except TypeError:
        raise TypeError(f"level must be a level's name or its index, not {wanted!r}") from None
    if not -len(names) <= index < len(names):
        raise LevelError(f"it has no level {index}; counting from 0, its levels are {listed(shown)}")
    return index % len(names)
