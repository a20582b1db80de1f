"""A digest of how a level plays. Its art, names, file format and line endings are no part of it."""

import hashlib
import re
from dataclasses import astuple, fields
from typing import Any

from surefoot.game.stock.settings import scale_of
from surefoot.model.cells import Cells
from surefoot.model.level import Level
from surefoot.model.tile import ZONE_FIELDS, Tile, is_zone

STRETCH = re.compile("[^\0]+")
DIGITS = 16
TILE_FIELDS = tuple(field.name for field in fields(Tile))


def fingerprint(level: Level) -> str:
    parts = [_text((level._grid_rect, level.tile_size, level.spawn, scale_of(level)))]
    parts += [_text((room.rect, room._spawn)) for room in level._rooms]
    for layer in level.layers:
        parts += _cells(layer.cells)
        for thing in layer.objects:
            if thing._tile is not None or thing._route is not None:
                route = thing._route and (astuple(thing._route), thing.rect[2:])
                parts.append(_text((thing._tile, thing._outlines, route)))
            elif thing.role == "enemy":
                parts.append(_text(("enemy", thing.feet)))
            elif thing.role == "crate":
                parts.append(_text(("crate", thing.rect)))
    return hashlib.sha256("\n".join(parts).encode("utf-8", "surrogatepass")).hexdigest()[:DIGITS]


def tile_fields(tile: Tile) -> dict[str, Any]:
    """Less any that a subclass adds, which the stock rules never read, and a zone's if it is none."""
    return {name: getattr(tile, name) for name in TILE_FIELDS if name not in ZONE_FIELDS or is_zone(tile)}


def _cells(cells: Cells) -> list[str]:
    kinds = [_text((kind.tile, kind.outlines)) if kind and kind.tile else "" for kind in cells._palette]
    distinct = sorted(set(kinds))  # "" comes first, so art becomes an empty cell
    if len(distinct) < 2:
        return []
    numbers = {kind: number for number, kind in enumerate(distinct)}
    table = [numbers[kind] for kind in kinds]
    parts = [_text((cells._cell_size, cells._offset)), *distinct]
    for run in cells._runs:
        stretches = STRETCH.finditer(run.codes.translate(table))
        parts += [f"{run.row},{run.column + found.start()},{found.group()}" for found in stretches]
    return parts


def _text(value: Any) -> str:
    """The same for 16 as for 16.0."""
    if isinstance(value, Tile):
        value = tuple(tile_fields(value).values())
    if isinstance(value, tuple):
        return f"({','.join(map(_text, value))})"
    return repr(value + 0.0) if isinstance(value, (int, float)) else str(value)
