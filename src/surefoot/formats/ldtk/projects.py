"""Reads one level of an LDtk project, or the rooms of one of its worlds."""

import math
import os
from dataclasses import replace
from typing import NamedTuple

from surefoot.formats.common.draft import Draft, DraftLayer, Labels
from surefoot.formats.common.floor_plan import FloorPlan, PlacedDraft, pick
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


class _Listed(NamedTuple):
    """A level as the project lists it. `world` is the project itself unless that has several."""

    world: Node
    level: Node

    @property
    def name(self) -> str:
        return self.level.text("identifier")

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, f"{self.world.text('identifier')}/{self.name}", self.level.text("iid") or self.name


def read_project(project: Node, path: str, wanted: str | int | None, reading: Reading) -> Draft:
    """One of its levels."""
    levels = _listed_in(project)
    chosen = _chosen(levels, wanted)
    if wanted is None and len(levels) > 1:
        reading.note(
            f"this is {quoted(chosen.name)}, the first of {len(levels)} levels; --rooms joins them, and "
            f"--level picks another: {listed(other.name for other in levels[1:])}"
        )
    return _read_listed(chosen, project, Definitions(project, path, reading), path, reading)


def read_rooms(project: Node, path: str, wanted: str | int | None, reading: Reading) -> FloorPlan:
    """All the levels that are in the same world, and at the same depth, as one of them."""
    levels = _listed_in(project)
    chosen = _chosen(levels, wanted)
    layout, depth = chosen.world.text("worldLayout"), chosen.level.whole("worldDepth", 0)
    rooms, others = list[_Listed](), list[_Listed]()
    for it in levels:
        is_beside = it.world is chosen.world and it.level.whole("worldDepth", 0) == depth
        (rooms if is_beside else others).append(it)
    if others and wanted is None:
        names = listed(other.name for other in others)
        reading.note(f"other worlds and depths are left out; --level picks one by any of its rooms: {names}")
    reading.budget.rooms(len(rooms))
    definitions, placed, end = Definitions(project, path, reading), [], 0
    for room in rooms:
        reading.budget.begin_room()
        draft = _read_listed(room, project, definitions, path, reading)
        draft.place = f"level {quoted(room.name)}"
        with at(draft.place):
            if layout == "LinearHorizontal":
                x, y, end = end, 0, end + room.level.whole("pxWid")
            elif layout == "LinearVertical":
                x, y, end = 0, end, end + room.level.whole("pxHei")
            else:
                x, y = room.level.whole("worldX", 0), room.level.whole("worldY", 0)
        placed.append(PlacedDraft(room.name, x, y, draft))
    return FloorPlan(placed, None if wanted is None else rooms.index(chosen), shares_ids=True)


def _listed_in(project: Node) -> list[_Listed]:
    worlds = [project, *project.children("worlds")]
    levels = [_Listed(world, level) for world in worlds for level in world.children("levels")]
    if not levels:
        raise LevelError("the project has no levels")
    return levels


def _chosen(levels: list[_Listed], wanted: str | int | None) -> _Listed:
    return levels[0 if wanted is None else pick([it.names for it in levels], wanted)]


def _read_listed(
    entry: _Listed, project: Node, definitions: Definitions, path: str, reading: Reading
) -> Draft:
    level = entry.level
    with at(f"level {quoted(entry.name)}"):
        source = "" if "layerInstances" in level else level.text("externalRelPath")
        with at(quoted(source) if source else ""):
            if source:
                level = Node(parse_json(reading.text(beside(path, source))))
            return _read_level(level, project, definitions, path, reading)


def read_level_file(level: Node, path: str, reading: Reading) -> Draft:
    """A .ldtkl file. LDtk keeps these in a folder that is named after their project, and lies beside it."""
    project_path = os.path.dirname(path) + ".ldtk"
    project = Node({})
    if os.path.isfile(project_path):
        with at(f"its project {quoted(os.path.basename(project_path))}"):
            project = Node(parse_json(reading.text(project_path)))
    else:
        reading.note("its project file is not beside its folder, so IntGrid values and tiles have no names")
    return _read_level(level, project, Definitions(project, project_path, reading), project_path, reading)


def _read_level(level: Node, project: Node, definitions: Definitions, path: str, reading: Reading) -> Draft:
    if "layerInstances" not in level:
        raise LevelError("'layerInstances' is missing")
    nodes = level.children("layerInstances")[::-1]  # LDtk lists the front layer first
    for node in nodes:
        with at(f"layer {quoted(node.text('__identifier'))}"):
            count_layer(node, reading.budget)
    layers = []
    for node in nodes:
        with at(f"layer {quoted(node.text('__identifier'))}"):
            layers.append(read_layer(node, definitions, reading.budget, level))

    main = _likely_collision_layers(layers)
    _settle_numbers(layers, main)
    default = tile_size_of(project.whole("defaultGridSize", BASE_TILE, least=1))
    sizes = [layer.cell_size for layer in main]
    grid = default if default in sizes or not sizes else sizes[0]
    width, height = level.whole("pxWid", least=1), level.whole("pxHei", least=1)
    columns, rows = math.ceil(width / grid[0]), math.ceil(height / grid[1])
    Budget().cells(columns, rows)
    layers[:0] = _background(level, path, reading)
    draft = Draft(columns, rows, grid, layers, read_fields(level), level.color("__bgColor"))
    draft.bounds, draft.name = (0, 0, width, height), level.text("identifier")
    return draft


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
