"""`load`: from a file, or several, to a level."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from surefoot.formats.common.draft import Draft
from surefoot.formats.common.floor_plan import FloorPlan
from surefoot.formats.common.overrides import Overrides, Roles
from surefoot.formats.ldtk.projects import read_level_file, read_project, read_rooms
from surefoot.formats.meaning.build import build_levels
from surefoot.formats.pictures.shapes import with_shapes_from_images
from surefoot.formats.reading.files import Reading, absolute
from surefoot.formats.reading.limits import tile_size_of
from surefoot.formats.reading.names import plain, quoted
from surefoot.formats.reading.nodes import at
from surefoot.formats.rooms.joining import joined
from surefoot.formats.rooms.links import link
from surefoot.formats.simple.grid import grid_level
from surefoot.formats.simple.layered import read_layers
from surefoot.formats.simple.table import read_table
from surefoot.formats.simple.text import read_text
from surefoot.formats.sniffing import OWN_FORMAT, Kind, is_home_made, is_pickle, sniff
from surefoot.formats.tiled.maps import read_map
from surefoot.formats.tiled.worlds import read_world
from surefoot.model.collector import collector_paused
from surefoot.model.constants import BASE_TILE
from surefoot.model.errors import LevelError
from surefoot.model.level import Level

Path = str | os.PathLike[str]


@dataclass(frozen=True)
class _Request:
    level: str | int | None
    tile_size: tuple[int, int] | None
    rooms: bool
    shapes: str | None
    overrides: Overrides
    reading: Reading


def load(
    path: Path | Sequence[Path],
    *,
    level: str | int | None = None,
    roles: Roles | None = None,
    tile_size: int | tuple[int, int] | None = None,
    rooms: bool = False,
    shapes: str | None = None,
) -> Level:
    """A level from a Tiled (TMX, JSON or .world), LDtk, text or CSV file. Raises `LevelError` if it cannot be read.

    path: or a list of CSV files, which are the layers of one level from back to front.
    level: which level of an LDtk project, by name or index; the first by default. In a world, the room to start in.
    roles: what things mean, where the guesses are wrong, as in {"background": "solid", 17: "spawn"}. Keys are
        names, text symbols or numbers; values are roles or `Tile`s.
    tile_size: a cell's size in px for text and CSV, 16 by default. Tiled and LDtk files have their own.
    rooms: join all the rooms of an LDtk world into one level. A Tiled .world is always read so.
    shapes: "image" gives a tile that has no collision shape the shape of its picture. That needs Pillow.
    """
    options = {"level": level, "roles": roles, "tile_size": tile_size, "rooms": rooms, "shapes": shapes}
    return load_with(Reading(), path, options)


def load_with(reading: Reading, path: Path | Sequence[Path], options: dict[str, Any]) -> Level:
    """`reading` is left knowing which files were looked at, even if this fails."""
    paths = path if isinstance(path, (list, tuple)) else [path]
    is_layered = paths is path
    try:
        names = [os.fsdecode(one) for one in paths]  # type: ignore[arg-type]
    except TypeError as error:
        raise TypeError(
            f"load takes a path, or a list of CSV files from back to front, as in sorted(paths): {error}"
        ) from None
    if not names:
        raise LevelError("the list of layers is empty; give one or more CSV files")
    if options.get("shapes") not in (None, "image"):
        raise ValueError(f'shapes must be "image" or None, not {options["shapes"]!r}')
    with at("" if is_layered else plain(names[0])):
        size, roles = options.get("tile_size"), options.get("roles")
        request = _Request(
            options.get("level"), None if size is None else tile_size_of(size), bool(options.get("rooms")),
            options.get("shapes"), Overrides(roles), reading,
        )  # fmt: skip
        result = None
        # A MemoryError is not chained, as its traceback would keep all that was read.
        with collector_paused(), suppress(MemoryError):
            result = _read_layers(names, request) if is_layered else _read_file(names[0], request)
        if result is None:
            raise LevelError("too large: there is not enough memory to read it; split the level")
    kept = options | {"roles": dict(roles) if roles else None, "rooms": bool(result._rooms) or None}
    return replace(
        result,
        notes=(*result.notes, *dict.fromkeys(reading.notes)),
        _path=absolute(names[0]),
        _layer_paths=tuple(map(absolute, names)) if is_layered else (),
        _name=result._name or os.path.splitext(os.path.basename(names[0]))[0],
        _load_options={key: value for key, value in kept.items() if value is not None},
    )


def _read_layers(names: list[str], request: _Request) -> Level:
    _note_ignored("table", request)
    size = request.tile_size or (BASE_TILE, BASE_TILE)
    return _built(read_layers(names, size, request.overrides, request.reading), request)


def _read_file(name: str, request: _Request) -> Level:
    path, is_foreign = absolute(name), False
    try:
        kind, content = sniff(request.reading.text(name), path)
        is_foreign = is_home_made(kind, content)
        _note_ignored(kind, request)
        return _read(kind, content, path, request)
    except LevelError as error:
        if is_pickle(name):
            raise LevelError(
                f"it is a pickle, which is never opened, as it could run code. {OWN_FORMAT}"
            ) from None
        if is_foreign:
            raise LevelError(f"{error}. {OWN_FORMAT}") from None
        raise


def _note_ignored(kind: Kind, request: _Request) -> None:
    note = request.reading.note
    if kind not in ("project", "world"):
        if request.level not in (None, 0, "0"):
            note(f"level {quoted(request.level)} is ignored: only an LDtk project holds several levels")
        if request.rooms:
            note("rooms is ignored: only an LDtk project or a Tiled .world holds several")
    if request.shapes and kind in ("text", "table", "rows"):
        note("shapes is ignored: only Tiled and LDtk levels have pictures")


def _read(kind: Kind, content: Any, path: str, request: _Request) -> Level:
    reading, size = request.reading, request.tile_size or (BASE_TILE, BASE_TILE)
    if kind == "text":
        return read_text(content, size, request.overrides)
    if kind == "table":
        return read_table(content, size, request.overrides)
    if kind == "rows":
        return grid_level(content, size, request.overrides)
    if kind == "map":
        return _built(read_map(content, path, reading), request)
    if kind == "level":
        return _built(read_level_file(content, path, reading), request)
    if kind == "world":
        return _built(read_world(content, path, request.level, reading), request)
    return _built(
        (read_rooms if request.rooms else read_project)(content, path, request.level, reading), request
    )


def _built(source: Draft | FloorPlan, request: _Request) -> Level:
    drafts = [source] if isinstance(source, Draft) else [room.draft for room in source.rooms]
    request.reading.uses_images = bool(request.shapes)
    levels = build_levels(drafts, request.overrides, request.reading)
    if request.shapes:
        levels = with_shapes_from_images(levels, request.reading)
    if isinstance(source, Draft):
        level = replace(levels[0], _name=source.name)
        link(level.objects)
    else:
        level = joined(source, levels)
    if request.tile_size not in (None, level.tile_size):
        request.reading.note("tile_size is ignored: the file has its own")
    return level
