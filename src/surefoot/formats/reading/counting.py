"""Refuses a file that is past a limit by counting in its text, which is far quicker than parsing it."""

import re
from itertools import pairwise

from surefoot.formats.reading.limits import (
    MAX_CELLS,
    MAX_ELEMENTS,
    MAX_LAYERS,
    MAX_OBJECTS,
    MAX_POINTS,
    MAX_PROPERTIES,
    Budget,
)
from surefoot.model.errors import LevelError

_SOON_PARSED = 1 << 21  # characters of JSON
_HEADER_VALUES = 1 << 12  # room in a JSON file for what goes round the most cells allowed
_SIZED = r"""(?=[^<>]{0,999}?\swidth=["'](\d{1,18})["'])(?=[^<>]{0,999}?\sheight=["'](\d{1,18})["'])"""
_MAP_SIZE, _LAYER_SIZE, _CHUNK_SIZE = (re.compile(f"<{tag}{_SIZED}") for tag in ("map", "layer", "chunk"))
_XML_POINTS = re.compile(' points="([^"]*+)')
_JSON_POINTS = re.compile(r'"poly(?:gon|line)":\s*+\[[^\]]*+')
_JSON_LAYER = re.compile(r'"type":\s*+"(?:tilelayer|objectgroup|imagelayer)"')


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
        for points in _XML_POINTS.finditer(text):
            budget.points(text.count(",", *points.span(1)))


def check_json_counts(text: str) -> None:
    """Each count is of what the editors write once for each thing. All are checked again after parsing."""
    if len(text) <= _SOON_PARSED:
        return
    if text.count(",") > MAX_CELLS + _HEADER_VALUES:
        raise LevelError(f"too large: the limit is {MAX_CELLS:,} cells or other values; split the level")
    budget, json_objects = Budget(), text.count("{")
    if '"layerInstances"' in text:
        if json_objects > MAX_OBJECTS:
            budget.objects(_fewest_entities(text))
    else:
        _check_tiled_json(text, json_objects, budget)
    budget.elements(json_objects + text.count("["))


def _fewest_entities(text: str) -> int:
    """In any level of an LDtk file. The limit is for one level, and which is wanted is not yet known."""
    starts = [found.start() for found in re.finditer('"layerInstances"', text)]
    return min(text.count('"__grid"', start, end) for start, end in pairwise([*starts, len(text)]))


def _check_tiled_json(text: str, json_objects: int, budget: Budget) -> None:
    if json_objects > MAX_OBJECTS:  # an object has a rotation, unless it leaves that to its template
        budget.objects(max(text.count('"rotation":'), text.count('"template":')))
    if json_objects > MAX_PROPERTIES:
        budget.properties(text.count('"value":'))
    if json_objects > MAX_POINTS:
        for points in _JSON_POINTS.finditer(text):
            budget.points(text.count("{", *points.span()))
    if json_objects > MAX_LAYERS:
        # A tile's collision shapes are typed as a layer too, but are kept under this key.
        budget.layers(len(_JSON_LAYER.findall(text)) - text.count('"objectgroup":'))
