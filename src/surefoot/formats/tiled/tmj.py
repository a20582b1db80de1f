"""Parses Tiled's JSON, sparing the parser the cells, which are nearly all of a large map."""

import re
from typing import Any

from surefoot.formats.reading.json_text import BadJsonError, parse_json

_LONG_DATA = re.compile(r'"data"\s*+:\s*+\[(?=[\d,\s]{256})')
_PLACEHOLDER = "\0cut out: "


def parse_map_json(text: str) -> Any:
    """As `parse_json`, but the long `data` lists of tile layers are left as text, for `CsvPacker`."""
    return _parse_around_cells(text) or parse_json(text)


def _parse_around_cells(text: str) -> Any:
    """None if there is nothing to spare the parser, or if it must see the whole text after all."""
    kept: list[str] = []
    spans: dict[str, slice] = {}  # by placeholder
    position = 0
    while (found := _LONG_DATA.search(text, position)) and (end := text.find("]", found.end())) >= 0:
        kept += [text[position : found.end() - 1], f'"\\u0000{_PLACEHOLDER[1:]}{len(spans)}"']
        spans[f"{_PLACEHOLDER}{len(spans)}"] = slice(found.end(), end)
        position = end + 1
    if not spans:
        return None
    rest = "".join([*kept, text[position:]])
    kept.clear()
    try:
        document = parse_json(rest)
    except BadJsonError:
        return None  # for the true line and column
    _put_back(document, text, spans)
    return None if spans else document


def _put_back(document: Any, text: str, spans: dict[str, slice]) -> None:
    """Empties `spans`, unless a list was cut from somewhere other than a layer or a chunk."""
    pending = [document]
    while pending:
        node = pending.pop()
        if isinstance(node, dict):
            if isinstance(node.get("data"), str) and node["data"] in spans:
                node["data"] = text[spans.pop(node["data"])]
            pending += [
                item for key in ("layers", "chunks") if isinstance(node.get(key), list) for item in node[key]
            ]
