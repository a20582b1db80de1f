"""The files that a map refers to, each of which may be XML or JSON."""

from surefoot.formats.reading.files import Reading
from surefoot.formats.reading.json_text import parse_json
from surefoot.formats.reading.names import quoted
from surefoot.formats.reading.nodes import Node
from surefoot.formats.tiled.tmx import parse_xml
from surefoot.model.errors import LevelError


def read_document(path: str, wanted: str, reading: Reading) -> Node:
    """`wanted` is "tileset" or "template"."""
    text = reading.text(path)
    start = text.lstrip()[:1]
    if start not in ("<", "{"):
        raise LevelError(f"it is neither XML nor JSON, so it is not a Tiled {wanted}")
    node = Node(parse_xml(text) if start == "<" else parse_json(text))
    if node.text("type", wanted) != wanted:
        raise LevelError(f"its type is {quoted(node.text('type'))}, not '{wanted}'")
    return node
