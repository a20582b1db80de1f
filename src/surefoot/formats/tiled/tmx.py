"""Parses Tiled's XML into the shape of its JSON."""

from typing import Any
from xml.parsers import expat

from surefoot.formats.reading.limits import MAX_CORNERS, MAX_NESTING, Budget, too_deep
from surefoot.formats.reading.nodes import as_number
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
_BATCH = 1 << 20  # characters


class _Tally:
    """Counts elements against the limits, and keeps none: as many as are allowed can fill a gigabyte."""

    def __init__(self) -> None:
        self._budget = Budget()
        self._open = [""]  # tags
        self._sized_tag = "layer"  # of what holds the cells

    def start(self, tag: str, fields: Fields) -> None:
        parent = self._open[-1]
        if tag != "tile" or parent not in ("data", "chunk"):
            self._count(tag, fields, parent)
        self._open.append(tag)

    def end(self, tag: str) -> None:
        self._open.pop()

    def _count(self, tag: str, fields: Fields, parent: str) -> None:
        self._budget.elements(1)
        if len(self._open) > MAX_NESTING:
            raise too_deep()
        if tag in _LAYER_TYPES and parent not in ("", "tile"):
            self._budget.layers(1)
        if tag == "object":
            self._budget.objects(1)
        elif tag == "property":
            self._budget.properties(1)
        elif tag in ("polygon", "polyline"):
            self._budget.corners(len(fields.get("points", "").split(maxsplit=MAX_CORNERS)))
        elif tag == "map" and fields.get("infinite") in ("1", "true"):
            self._sized_tag = "chunk"
        elif tag in ("map", self._sized_tag):
            columns, rows = (int(as_number(fields.get(key)) or 0) for key in ("width", "height"))
            (Budget() if tag == "map" else self._budget).cells(columns, rows)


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
        self._in_cell = False

    def start(self, tag: str, fields: Fields) -> None:
        if self._in_cell:
            raise LevelError("a cell's <tile> cannot hold other elements")
        if tag == "tile" and self._open and self._open[-1].tag in ("data", "chunk"):
            gid = fields.get("gid", "0")
            self._open[-1].add("cells", int(gid) if gid.isdecimal() and len(gid) < 20 else gid)
            self._in_cell = True
            return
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
    elif tag == "frame":
        parent.add("frames", fields)
    elif tag == "animation":
        parent.fields[tag] = element.lists.get("frames")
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
    _parse(text, _Tally())
    builder = _Builder()
    _parse(text, builder)
    return builder.root


def _parse(text: str, target: _Tally | _Builder) -> None:
    parser = expat.ParserCreate("utf-8")
    parser.StartDoctypeDeclHandler = _refuse_declarations
    parser.StartElementHandler = target.start
    parser.EndElementHandler = target.end
    if isinstance(target, _Builder):
        parser.buffer_text = True
        parser.buffer_size = 1 << 16
        parser.CharacterDataHandler = target.text
    body = text.lstrip()  # XML allows nothing before its declaration, but Tiled's files get pasted about
    skipped = text.count("\n", 0, len(text) - len(body))
    try:
        _feed(parser, body)
    except expat.ExpatError as error:
        if error.code == expat.errors.codes[expat.errors.XML_ERROR_NO_MEMORY]:
            raise MemoryError from None
        cause = f"bad XML: {expat.ErrorString(error.code)}"
        if error.code in _CUT_OFF:
            cause = "the XML ends too soon; the file may be cut off"
        raise LevelError(f"line {error.lineno + skipped}, column {error.offset + 1}: {cause}") from None
    except LevelError as error:
        raise LevelError(f"line {parser.CurrentLineNumber + skipped}: {error}") from None


def _feed(parser: expat.XMLParserType, text: str) -> None:
    """Expat takes in a whole tag before any handler sees it, so one that outlasts a batch is counted here."""
    tag_start, tag_budget = 0, Budget()
    for start in range(0, len(text), _BATCH):
        batch = text[start : start + _BATCH]
        if "<" in batch:
            tag_start, tag_budget = start + batch.rindex("<"), Budget()
        elif text.startswith("<poly", tag_start):
            tag_budget.corners(batch.count(","))
        elif "=" in batch:
            tag_budget.xml_names(batch.count("="))
        parser.Parse(batch)
        Budget().xml_names(len(parser.intern))
    parser.Parse("", True)
