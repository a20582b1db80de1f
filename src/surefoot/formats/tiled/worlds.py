"""Tiled's .world files: maps that are listed, and maps whose file names say where they go."""

import math
import os
import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from surefoot.formats.common.floor_plan import FloorPlan, PlacedDraft, pick
from surefoot.formats.reading.files import Reading, beside
from surefoot.formats.reading.names import plain, quoted
from surefoot.formats.reading.nodes import Node, at
from surefoot.formats.tiled.maps import read_map
from surefoot.formats.tiled.properties import read_properties
from surefoot.formats.tiled.tmj import parse_map_json
from surefoot.formats.tiled.tmx import parse_xml
from surefoot.model.errors import LevelError

_MAP_EXTENSIONS = (".tmx", ".tmj", ".json", ".xml")
_MOST_PATTERNS = 64
_MOST_TRIES = 1 << 27  # ways in which a pattern could be tried on one file name
_ESCAPES_AND_SETS = re.compile(r"\\.|\[\^?\]?(?:\\.|[^]\\])*+\]|\(\?")


class _Entry(NamedTuple):
    file_name: str
    x: int
    y: int

    @property
    def name(self) -> str:
        return os.path.splitext(self.file_name.replace("\\", "/").rpartition("/")[2])[0]


def read_world(root: Node, path: str, wanted: str | int | None, reading: Reading) -> FloorPlan:
    reading.budget.rooms(len(root.items("maps")))
    entries = [
        _Entry(node.text("fileName"), node.whole("x", 0), node.whole("y", 0))
        for node in root.children("maps")
    ]
    entries += _matched(root.children("patterns"), path, entries, reading)
    if not entries:
        remedy = "no file beside it matches its patterns" if root.items("patterns") else "add some in Tiled"
        raise LevelError(f"the world has no maps; {remedy}")
    chosen = None if wanted is None else pick([(it.name, it.file_name) for it in entries], wanted)
    rooms = [_room(entry, path, reading) for entry in entries]
    return FloorPlan(rooms, chosen, properties=read_properties(root))


def _room(entry: _Entry, world_path: str, reading: Reading) -> PlacedDraft:
    if not entry.file_name:
        raise LevelError("each of 'maps' needs a 'fileName'")
    place = f"map {quoted(entry.file_name)}"
    with at(place):
        path = beside(world_path, entry.file_name)
        text = reading.text(path)
        start = text.lstrip()[:1]
        root = Node(parse_xml(text) if start == "<" else parse_map_json(text) if start == "{" else {})
        if root.text("type", "map") != "map" or "tilewidth" not in root:
            raise LevelError("it is not a Tiled map; a world holds only .tmx and JSON maps")
        reading.budget.begin_room()
        draft = read_map(root, path, reading)
    draft.place = place
    return PlacedDraft(entry.name, entry.x, entry.y, draft)


def _matched(patterns: list[Node], path: str, listed: list[_Entry], reading: Reading) -> Iterator[_Entry]:
    """As in Tiled, a map that is listed stays where the list has it, and the first pattern to match places it."""
    if len(patterns) > _MOST_PATTERNS:
        raise LevelError(f"too large: {len(patterns):,} patterns, and the limit is {_MOST_PATTERNS}")
    taken = {beside(path, entry.file_name) for entry in listed} | {path}
    names = reading.files_beside(path) if patterns else []
    names = [it for it in names if it.lower().endswith(_MAP_EXTENSIONS) and beside(path, it) not in taken]
    for pattern in patterns:
        with at(f"pattern {quoted(pattern.text('regexp'))}"):
            expression = _compiled(pattern.text("regexp"), max(map(len, names), default=0))
            steps = pattern.whole("multiplierX", 1), pattern.whole("multiplierY", 1)
            offsets = pattern.whole("offsetX", 0), pattern.whole("offsetY", 0)
            matches = {name: found for name in names if (found := expression.search(name))}
            reading.budget.rooms(len(matches))
            places = [(_number(it[2], name), _number(it[1], name), name) for name, it in matches.items()]
        for row, column, name in sorted(places):
            yield _Entry(name, column * steps[0] + offsets[0], row * steps[1] + offsets[1])
        names = [name for name in names if name not in matches]


def _compiled(source: str, longest_name: int) -> re.Pattern[str]:
    bare = _ESCAPES_AND_SETS.sub("x", source[:256])
    repeats, choices = sum(map(bare.count, "*+{")), sum(map(bare.count, "?|"))
    tries = math.comb(longest_name + repeats, repeats) * (1 << choices)
    if len(source) > 256 or re.search(r"\)[*+{]", bare) or tries > _MOST_TRIES:
        raise LevelError("it could take too long to match; repeat no groups, or list the maps under 'maps'")
    try:
        with warnings.catch_warnings(action="ignore"):
            expression = re.compile(re.sub(r"\(\?<(?=\w)", "(?P<", source))  # Qt's way to name a group
    except (re.error, OverflowError) as error:
        raise LevelError(f"it is not a regular expression: {plain(error)}") from None
    if expression.groups != 2:
        raise LevelError(
            rf"it needs two groups, for x and y, as in map_(\d+)_(\d+), and has {expression.groups}"
        )
    return expression


def _number(text: str | None, name: str) -> int:
    if not re.fullmatch("[-+]?[0-9]*", text or ""):
        raise LevelError(f"in {quoted(name)} it finds {quoted(text)}, which is not a whole number")
    return int(text) if text and text[-1].isdigit() else 0
