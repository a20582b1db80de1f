"""Refuses a file that is past a limit by counting in its text, which is far quicker than parsing it."""

import re

from surefoot.formats.limits import MAX_CELLS, MAX_ELEMENTS, MAX_OBJECTS, MAX_POINTS, Budget
from surefoot.model.errors import LevelError

_HEADER_VALUES = 1 << 12  # room in a JSON file for what goes round the most cells allowed
_SIZED = r"""(?=[^<>]{0,999}?\swidth=["'](\d{1,18})["'])(?=[^<>]{0,999}?\sheight=["'](\d{1,18})["'])"""
_MAP_SIZE, _LAYER_SIZE, _CHUNK_SIZE = (re.compile(f"<{tag}{_SIZED}") for tag in ("map", "layer", "chunk"))
_POINTS = re.compile(' points="([^"]*+)')


def check_xml_counts(text: str) -> None:
    tags = text.count("<")
    if tags <= MAX_OBJECTS and len(text) <= len("0,0 ") * MAX_POINTS:
        return  # soon parsed, and checked then
    budget, start = Budget(), max(0, text.find("<map"))
    infinite = re.search("""infinite=["'](1|true)""", text[start : text.find(">", start)])
    if not infinite and (size := _MAP_SIZE.match(text, start)):
        Budget().cells(int(size[1]), int(size[2]))
    for size in (_CHUNK_SIZE if infinite else _LAYER_SIZE).finditer(text):
        budget.cells(int(size[1]), int(size[2]))
    if tags > MAX_OBJECTS:
        budget.objects(text.count("<object "))
        budget.properties(text.count("<property "))
    if tags > MAX_ELEMENTS:
        cells = text.count("<tile") - text.count("<tile id") if "<data" in text else 0
        budget.elements(tags - text.count("</") - cells)
    if "<poly" in text:
        for points in _POINTS.finditer(text):
            budget.points(text.count(",", *points.span(1)))


def check_json_counts(text: str) -> None:
    if len(text) > MAX_POINTS:  # Tiled writes this key once for each object
        Budget().objects(text.count('"rotation"'))
    if len(text) > MAX_ELEMENTS and (
        text.count(",") > MAX_CELLS + _HEADER_VALUES or text.count("{") + text.count("[") > MAX_ELEMENTS
    ):
        raise LevelError(
            f"too large: the limits are {MAX_CELLS:,} cells or other values, and {MAX_ELEMENTS:,} lists and objects"
        )
