"""Parses Tiled's XML into the shape of its JSON."""

from typing import Any
from xml.parsers import expat

from surefoot.formats.reading.counting import check_xml_counts
from surefoot.formats.reading.limits import MAX_NESTING, Budget, too_deep
from surefoot.model.errors import LevelError

Fields = dict[str, Any]

_LAYER_TYPES = {"layer": "tilelayer"} | {tag: tag for tag in ("objectgroup", "imagelayer", "group")}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects", "chunk": "chunks", "item": "items"}
_IMAGE_FIELDS = {
    "source": "image",
    "width": "imagewidth",
    "height": "imageheight",
    "trans": "transparentcolor",
}
_CUT_OFF = {
    expat.errors.codes[message]
    for message in (expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN)
}


class _Element:
    def __init__(self, tag: str, fields: Fields) -> None:
        self.tag = tag
        self.fields = fields
        self.text: list[str] = []
        self.lists: dict[str, list[Any]] = {}  # kept apart, so that no attribute can pose as one

    def add(self, key: str, value: Any) -> None:
        self.lists.setdefault(key, []).append(value)


class _Builder:
    def __init__(self) -> None:
        self.root: Fields = {}
        self._open: list[_Element] = []
        self._budget = Budget()
        self._in_cell = False

    def start(self, tag: str, fields: Fields) -> None:
        if self._in_cell:
            raise LevelError("a cell's <tile> cannot hold other elements")
        if tag == "tile" and self._open and self._open[-1].tag in ("data", "chunk"):
            gid = fields.get("gid", "0")
            self._open[-1].add("cells", int(gid) if gid.isdecimal() and len(gid) < 20 else gid)
            self._in_cell = True
            return
        self._budget.elements(1)
        if len(self._open) >= MAX_NESTING:
            raise too_deep()
        if tag in _LAYER_TYPES and self._open and self._open[-1].tag != "tile":
            self._budget.layers(1)
        self._open.append(_Element(tag, fields))

    def text(self, text: str) -> None:
        if not self._in_cell:
            self._open[-1].text.append(text)

    def end(self, tag: str) -> None:
        if self._in_cell:
            self._in_cell = False
            return
        element = self._open.pop()
        element.fields.update(element.lists)
        if self._open:
            _attach(element, self._open[-1])
        else:
            self.root = element.fields | {"type": tag}


def _attach(element: _Element, parent: _Element) -> None:
    tag, fields = element.tag, element.fields
    if tag in ("data", "chunk") and "chunks" not in element.lists:
        fields["data"] = element.lists.get("cells") or "".join(element.text)
    elif tag in ("property", "item"):
        _finish_property(element)

    if (parent.tag, tag) in (("tile", "objectgroup"), ("template", "tileset"), ("template", "object")):
        parent.fields[tag] = fields
    elif tag in _LAYER_TYPES:
        parent.add("layers", fields | {"type": _LAYER_TYPES[tag]})
    elif tag in _LISTS:
        parent.add(_LISTS[tag], fields)
    elif tag == "property":
        parent.add("properties", fields)
    elif tag == "properties":
        parent.lists.setdefault("properties", []).extend(element.lists.get(tag, ()))
    elif tag == "data" and parent.tag == "layer":
        parent.fields |= {key: fields.get(key) for key in ("data", "chunks", "encoding", "compression")}
    elif tag == "image":
        parent.fields |= {key: fields.get(attribute) for attribute, key in _IMAGE_FIELDS.items()}
    elif tag in ("polygon", "polyline"):
        pairs = (pair.partition(",") for pair in fields.get("points", "").split())
        parent.fields[tag] = [{"x": x, "y": y} for x, _, y in pairs]
    elif tag in ("ellipse", "capsule", "point"):
        parent.fields[tag] = True
    elif tag in ("tileoffset", "text"):
        parent.fields[tag] = fields


def _finish_property(element: _Element) -> None:
    fields = element.fields
    if fields.get("type") == "class":
        fields["value"] = element.lists.get("properties", [])
    elif fields.get("type") == "list":
        fields["value"] = element.lists.get("items", [])
    else:
        fields.setdefault("value", "".join(element.text))


def _refuse_declarations(name: str, system_id: str | None, public_id: str | None, inline: bool) -> None:
    if inline:
        raise LevelError("its DOCTYPE declares entities or defaults, which are never expanded; remove them")


def parse_xml(text: str) -> Fields:
    """The root's fields, with its tag as "type". Nothing that a DOCTYPE names is fetched."""
    check_xml_counts(text)
    builder = _Builder()
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    parser.buffer_size = 1 << 16
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.text
    parser.StartDoctypeDeclHandler = _refuse_declarations
    body = text.lstrip()  # XML allows nothing before its declaration, but Tiled's files get pasted about
    skipped = text.count("\n", 0, len(text) - len(body))
    try:
        parser.Parse(body, True)
    except expat.ExpatError as error:
        cause = f"bad XML: {expat.ErrorString(error.code)}"
        if error.code in _CUT_OFF:
            cause = "the XML ends too soon; the file may be cut off"
        raise LevelError(f"line {error.lineno + skipped}, column {error.offset + 1}: {cause}") from None
    except LevelError as error:
        raise LevelError(f"line {parser.CurrentLineNumber + skipped}: {error}") from None
    return builder.root
