"""Picks one level out of an LDtk project."""

import difflib
import math
import operator
import os
from dataclasses import replace
from typing import Any

from surefoot.formats.common.draft import Draft, DraftLayer, Labels
from surefoot.formats.common.vocabulary import SOLID_HINTS, hint_in
from surefoot.formats.ldtk.definitions import Definitions
from surefoot.formats.ldtk.entities import read_fields
from surefoot.formats.ldtk.layers import count_layer, read_layer
from surefoot.formats.reading.files import Reading, beside
from surefoot.formats.reading.json_text import parse_json
from surefoot.formats.reading.limits import Budget, tile_size_of
from surefoot.formats.reading.names import listed, quoted
from surefoot.formats.reading.nodes import Node, at
from surefoot.model.art import LayerArt, Sprite
from surefoot.model.constants import BASE_TILE
from surefoot.model.errors import LevelError


def read_project(project: Node, path: str, wanted: str | int | None, reading: Reading) -> Draft:
    levels = [("", level) for level in project.children("levels")]
    for world in project.children("worlds"):
        levels += [(world.text("identifier"), level) for level in world.children("levels")]
    if not levels:
        raise LevelError("the project has no levels")
    level = levels[0][1] if wanted is None else _pick(levels, wanted)
    if wanted is None and len(levels) > 1:
        others = listed(other.text("identifier") for _, other in levels[1:])
        name = quoted(level.text("identifier"))
        reading.note(f"this is {name}, the first of {len(levels)} levels; --level picks another: {others}")
    with at(f"level {quoted(level.text('identifier'))}"):
        source = level.text("externalRelPath")
        if "layerInstances" in level or not source:
            return _read_level(level, project, path, reading)
        with at(quoted(source)):
            return _read_level(Node(parse_json(reading.text(beside(path, source)))), project, path, reading)


def read_level_file(level: Node, path: str, reading: Reading) -> Draft:
    """A .ldtkl file. LDtk keeps these in a folder that is named after their project, and lies beside it."""
    project_path = os.path.dirname(path) + ".ldtk"
    project = Node({})
    if os.path.isfile(project_path):
        with at(f"its project {quoted(os.path.basename(project_path))}"):
            project = Node(parse_json(reading.text(project_path)))
    else:
        reading.note("its project file is not beside its folder, so IntGrid values and tiles have no names")
    return _read_level(level, project, project_path, reading)


def _pick(levels: list[tuple[str, Node]], wanted: Any) -> Node:
    names = [level.text("identifier") for _, level in levels]
    if isinstance(wanted, str):
        for fold in (str, str.casefold):
            for name, (world, level) in zip(names, levels, strict=True):
                if fold(wanted) in (fold(name), fold(f"{world}/{name}"), level.text("iid")):
                    return level
        if not (wanted.removeprefix("-").isdecimal() and len(wanted) < 20):
            nearest = difflib.get_close_matches(wanted, names, n=len(names), cutoff=0)
            raise LevelError(f"it has no level {quoted(wanted)}; its levels are {listed(nearest)}")
        wanted = int(wanted)
    try:
        index = operator.index(wanted)
    except TypeError:
        raise TypeError(f"level must be a level's name or its index, not {wanted!r}") from None
    if not -len(levels) <= index < len(levels):
        raise LevelError(f"it has no level {index}; counting from 0, its levels are {listed(names)}")
    return levels[index][1]


def _read_level(level: Node, project: Node, path: str, reading: Reading) -> Draft:
    if "layerInstances" not in level:
        raise LevelError("'layerInstances' is missing")
    definitions = Definitions(project, path, reading)
    nodes = level.children("layerInstances")[::-1]  # LDtk lists the front layer first
    for node in nodes:
        with at(f"layer {quoted(node.text('__identifier'))}"):
            count_layer(node, reading.budget)
    layers = []
    for node in nodes:
        with at(f"layer {quoted(node.text('__identifier'))}"):
            layers.append(read_layer(node, definitions, reading.budget))

    main = _likely_collision_layers(layers)
    _settle_numbers(layers, main)
    default = tile_size_of(project.whole("defaultGridSize", BASE_TILE, least=1))
    sizes = [layer.cell_size for layer in main]
    grid = default if default in sizes or not sizes else sizes[0]
    columns = math.ceil(level.whole("pxWid", least=1) / grid[0])
    rows = math.ceil(level.whole("pxHei", least=1) / grid[1])
    Budget().cells(columns, rows)
    layers[:0] = _background(level, path, reading)
    return Draft(columns, rows, grid, layers, read_fields(level), level.color("__bgColor"))


def _likely_collision_layers(layers: list[DraftLayer]) -> list[DraftLayer]:
    """Those likeliest to hold the collision: each layer has a grid of its own, and the level needs one."""
    values = [layer for layer in layers if layer.form == "values"]
    named = [layer for layer in values if hint_in(layer.name) in SOLID_HINTS]
    return named or values or [layer for layer in layers if layer.form == "tiles"]


def _settle_numbers(layers: list[DraftLayer], main: list[DraftLayer]) -> None:
    """Every IntGrid counts from 1 and every tileset from 0, so a number in `roles` goes to the likeliest."""
    taken: set[int] = set()
    values = [layer for layer in layers if layer.form == "values" and layer not in main]
    for rank in (main, values, [layer for layer in layers if layer.form != "values" and layer not in main]):
        kinds = [kind for layer in rank for kind in layer.kinds]
        for kind in kinds:
            if kind.tile_id in taken:
                kind.labels = replace(kind.labels, number=None)
        taken.update(kind.tile_id for kind in kinds)


def _background(level: Node, path: str, reading: Reading) -> list[DraftLayer]:
    if "__bgPos" not in level or not (image := reading.image(path, level.text("bgRelPath"))):
        return []
    place = level.child("__bgPos")
    x, y, width, height = map(round, place.numbers("cropRect", 4))
    (left, top), (scale_x, scale_y) = place.numbers("topLeftPx", 2), place.numbers("scale", 2)
    repeat = level.text("bgPos") == "Repeat"
    sprite = Sprite(image, (x, y, width, height), (left, top), (width * scale_x, height * scale_y))
    art = LayerArt(
        sprites=(Sprite(image, None, (left, top), None) if repeat else sprite,), repeat=(repeat, repeat)
    )
    return [DraftLayer("background image", "image", Labels(), art)]
