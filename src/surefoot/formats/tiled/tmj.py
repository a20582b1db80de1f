"""Parses Tiled's JSON, sparing the parser the cells, which are nearly all of a large map."""

import re
from typing import Any

from surefoot.formats.reading.json_text import parse_json
from surefoot.model.errors import LevelError

_LONG_DATA = re.compile(r'"data"\s*+:\s*+\[(?=[\d,\s]{256})')
_MARK = "\0cut out: "


def parse_map_json(text: str) -> Any:
    """As `parse_json`, but the long `data` lists of tile layers are left as text, for `CsvPacker`."""
    kept: list[str] = []
    cut: list[str] = []
    position = 0
    while (found := _LONG_DATA.search(text, position)) and (end := text.find("]", found.end())) >= 0:
        kept += [text[position : found.end() - 1], f'"\\u0000{_MARK[1:]}{len(cut)}"']
        cut.append(text[found.end() : end])
        position = end + 1
    kept.append(text[position:])
    if cut:
        marks = {f"{_MARK}{index}": data for index, data in enumerate(cut)}
        try:
            document = parse_json("".join(kept))
        except LevelError:
            return parse_json(text)  # for the true line and column
        _put_back(document, marks)
        if not marks:
            return document
    return parse_json(text)


def _put_back(document: Any, marks: dict[str, str]) -> None:
    """Empties `marks`, unless a list was cut from somewhere other than a layer or a chunk."""
    pending = [document]
    while pending:
        node = pending.pop()
        if isinstance(node, dict):
            if isinstance(node.get("data"), str) and node["data"] in marks:
                node["data"] = marks.pop(node["data"])
            pending += [
                item for key in ("layers", "chunks") if isinstance(node.get(key), list) for item in node[key]
            ]
