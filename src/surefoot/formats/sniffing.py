"""Tells what kind of thing a file holds. That counts for more than its extension."""

import os
import re
from typing import Any, Literal

from surefoot.formats.reading.nodes import Node
from surefoot.formats.simple.table import looks_like_table
from surefoot.formats.tiled.tmj import parse_map_json
from surefoot.formats.tiled.tmx import parse_xml
from surefoot.model.errors import LevelError

Kind = Literal["text", "table", "rows", "map", "world", "project", "level"]

OWN_FORMAT = (
    "For a format of your own, read the file yourself, and give its cells to sf.from_cells or sf.from_grid"
)

_XML_START = re.compile(r"\s*+<(\?xml|!|(map|tileset|template)\b)")
_JSON_START = re.compile(r'\s*+(\{\s*+"|\[\s*+\[\s*+-?\d|\[\s*+\{\s*+")')
_PICKLE_START = re.compile(rb"\x80[\x02-\x05]|\([dl]p0\r?\n|[\]}]q\x00")
_XML_EXTENSIONS = (".tmx", ".tsx", ".tx", ".xml")
_JSON_EXTENSIONS = (".json", ".tmj", ".tsj", ".tj", ".ldtk", ".ldtkl", ".world")
_TABLE_EXTENSIONS = (".csv", ".tsv")


def sniff(text: str, path: str) -> tuple[Kind, Any]:
    """The kind, and the text, the rows or the `Node` to read it from."""
    if not text or text.isspace():
        raise LevelError("the file is empty")
    extension = os.path.splitext(path)[1].lower()
    if _XML_START.match(text) or (extension in _XML_EXTENSIONS and not _JSON_START.match(text)):
        document = parse_xml(text)
    elif _JSON_START.match(text) or extension in _JSON_EXTENSIONS:
        document = parse_map_json(text)
    elif looks_like_table(text) or (extension in _TABLE_EXTENSIONS and re.search(r"[\d,;\t]", text)):
        return "table", text
    else:
        return "text", text
    if isinstance(document, dict):
        root = Node(document)
        return _kind_of(root, extension), root
    if isinstance(document, list) and all(type(row) is list for row in document):
        return "rows", document
    raise LevelError(
        f"this JSON is not a Tiled map, an LDtk project or a list of rows such as [[0, 1], [1, 1]]. {OWN_FORMAT}"
    )


def is_home_made(kind: Kind, content: Any) -> bool:
    """Whether JSON that has failed to load bears no mark of the editor whose format it was taken for."""
    return kind == "rows" or (kind == "project" and "defs" not in content and "jsonVersion" not in content)


def is_pickle(path: str) -> bool:
    """By its first bytes alone. Unpickling a file can run anything."""
    try:
        if not os.path.isfile(path):
            return False
        with open(path, "rb") as file:
            return _PICKLE_START.match(file.read(8)) is not None
    except OSError:
        return False


def _kind_of(root: Node, extension: str) -> Kind:
    if "layers" not in root.fields and ("levels" in root.fields or "worlds" in root.fields):
        return "project"
    if "layerInstances" in root.fields:
        return "level"
    kind = root.fields.get("type")
    if kind == "map" or (not kind and "layers" in root and "tilewidth" in root):
        return "map"
    if kind == "world" or (extension == ".world" and ("maps" in root or "patterns" in root)):
        return "world"
    if kind in ("tileset", "template"):
        raise LevelError(f"this is a Tiled {kind}, not a map; open one of the maps that go with it")
    if "checkpoints" in root and "inputs" in root:
        raise LevelError("this is a replay, not a level; watch it with `surefoot replay`")
    if "layers" in root and "entities" in root:
        raise LevelError(
            "this is LDtk's simple export; open the .ldtk project, or a CSV file beside this one"
        )
    raise LevelError(
        "it is not a Tiled map or an LDtk project: a map has 'layers' and 'tilewidth', and a project has "
        f"'levels'. {OWN_FORMAT}"
    )
