"""Tells what kind of level a file holds, and reads it."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from surefoot.formats.common.draft import Draft
from surefoot.formats.common.overrides import Overrides, Roles
from surefoot.formats.ldtk.projects import read_level_file, read_project
from surefoot.formats.meaning.build import build_levels
from surefoot.formats.reading.files import Reading, absolute
from surefoot.formats.reading.limits import tile_size_of
from surefoot.formats.reading.names import plain, quoted
from surefoot.formats.reading.nodes import Node, at
from surefoot.formats.simple.grid import grid_level
from surefoot.formats.simple.table import looks_like_table, read_table
from surefoot.formats.simple.text import read_text
from surefoot.formats.tiled.maps import read_map
from surefoot.formats.tiled.tmj import parse_map_json
from surefoot.formats.tiled.tmx import parse_xml
from surefoot.model.constants import BASE_TILE
from surefoot.model.errors import LevelError
from surefoot.model.level import Level

_XML_START = re.compile(r"\s*+<(\?xml|!|(map|tileset|template)\b)")
_JSON_START = re.compile(r'\s*+(\{\s*+"|\[\s*+\[\s*+-?\d)')
_XML_EXTENSIONS = (".tmx", ".tsx", ".tx", ".xml")
_JSON_EXTENSIONS = (".json", ".tmj", ".tsj", ".tj", ".ldtk", ".ldtkl")
_TABLE_EXTENSIONS = (".csv", ".tsv")


def load(
    path: str | os.PathLike[str],
    *,
    level: str | int | None = None,
    roles: Roles | None = None,
    tile_size: int | tuple[int, int] | None = None,
) -> Level:
    """A level from a Tiled (TMX or JSON), LDtk, text or CSV file. Raises `LevelError` if it cannot be read.

    level: which level of an LDtk project, by name or index. The first by default.
    roles: what things mean, where the guesses are wrong, as in {"background": "solid", 17: "spawn"}. Keys are
        names, text symbols or numbers; values are roles or `Tile`s.
    tile_size: a cell's size in px for text and CSV, 16 by default. Tiled and LDtk files have their own.
    """
    name = os.fsdecode(path)
    with at(plain(name)):
        overrides, size = Overrides(roles), None if tile_size is None else tile_size_of(tile_size)
        reading = Reading()
        result = None
        with suppress(MemoryError):  # not chained, as its traceback would keep all that was read
            result = _read(reading.text(name), absolute(name), level, size, overrides, reading)
        if result is None:
            raise LevelError("too large: there is not enough memory to read it; split the level")
    options = {"level": level, "roles": dict(roles) if roles else None, "tile_size": tile_size}
    given = {key: value for key, value in options.items() if value is not None}
    return replace(result, notes=(*result.notes, *reading.notes), _path=absolute(name), _load_options=given)


def _read(
    text: str,
    path: str,
    level: str | int | None,
    tile_size: tuple[int, int] | None,
    overrides: Overrides,
    reading: Reading,
) -> Level:
    if not text or text.isspace():
        raise LevelError("the file is empty")
    extension = os.path.splitext(path)[1].lower()
    document = _parsed(text, extension)
    is_project = isinstance(document, dict) and _is_project(document)
    if level not in (None, 0, "0") and not is_project:
        reading.note(f"level {quoted(level)} is ignored: only an LDtk project holds several levels")
    if isinstance(document, dict):
        root = Node(document)
        draft = read_project(root, path, level, reading) if is_project else _draft(root, path, reading)
        if tile_size not in (None, draft.tile_size):
            reading.note("tile_size is ignored: the file has its own")
        return build_levels([draft], overrides, reading)[0]

    size = tile_size or (BASE_TILE, BASE_TILE)
    if document is not None:
        return grid_level(document, size, overrides)
    if looks_like_table(text) or (extension in _TABLE_EXTENSIONS and re.search(r"[\d,;\t]", text)):
        return read_table(text, size, overrides)
    return read_text(text, size, overrides)


def _parsed(text: str, extension: str) -> dict[str, Any] | list[Any] | None:
    """None for text and CSV. What a file holds counts for more than its extension."""
    if _XML_START.match(text) or (extension in _XML_EXTENSIONS and not _JSON_START.match(text)):
        return parse_xml(text)
    if not _JSON_START.match(text) and extension not in _JSON_EXTENSIONS:
        return None
    document = parse_map_json(text)
    if isinstance(document, dict) or (
        isinstance(document, list) and all(type(row) is list for row in document)
    ):
        return document
    raise LevelError(
        "this JSON is not a Tiled map, an LDtk project or a list of rows such as [[0, 1], [1, 1]]"
    )


def _is_project(document: dict[str, Any]) -> bool:
    return "layers" not in document and ("levels" in document or "worlds" in document)


def _draft(root: Node, path: str, reading: Reading) -> Draft:
    kind = root.text("type")
    if "layerInstances" in root.fields:
        return read_level_file(root, path, reading)
    if kind == "map" or (not kind and "layers" in root and "tilewidth" in root):
        return read_map(root, path, reading)
    if kind in ("tileset", "template", "world"):
        raise LevelError(f"this is a Tiled {kind}, not a map; open one of the maps that go with it")
    if "checkpoints" in root and "inputs" in root:
        raise LevelError("this is a replay, not a level; watch it with `surefoot replay`")
    if "layers" in root and "entities" in root:
        raise LevelError(
            "this is LDtk's simple export; open the .ldtk project, or a CSV file beside this one"
        )
    raise LevelError(
        "it is not a Tiled map or an LDtk project: a map has 'layers' and 'tilewidth', and a project has 'levels'"
    )
