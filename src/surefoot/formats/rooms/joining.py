"""One level from a floor plan and the level that each of its rooms was read as."""

import math
from collections.abc import Iterable
from dataclasses import replace

from surefoot.formats.common.floor_plan import FloorPlan, PlacedDraft
from surefoot.formats.common.solidity import NO_GROUND, nothing_solid
from surefoot.formats.meaning.spawns import NO_SPAWN
from surefoot.formats.reading.limits import check_in_world
from surefoot.formats.reading.names import counted, listed, quoted
from surefoot.formats.reading.nodes import at
from surefoot.formats.rooms.links import link
from surefoot.formats.rooms.merging import merged_layers
from surefoot.formats.rooms.placing import placed_layer
from surefoot.model import rects
from surefoot.model.box_index import BoxIndex
from surefoot.model.level import Layer, Level, Room

_ATLAS_BUCKET = 1024  # px


def joined(plan: FloorPlan, levels: list[Level]) -> Level:
    atlas: BoxIndex[Room] = BoxIndex(bucket=_ATLAS_BUCKET)
    placed = [_placed(spot, level, atlas) for spot, level in zip(plan.rooms, levels, strict=True)]
    rooms = tuple(room for room, _ in placed)
    for group in [rooms] if plan.shares_ids else [(room,) for room in rooms]:
        link([thing for room in group for thing in room.objects])

    candidates = [*([] if plan.chosen is None else [plan.chosen]), *range(len(levels))]
    start = next((number for number in candidates if levels[number].spawn is not None), candidates[0])
    home, spawn = levels[start if plan.chosen is None else plan.chosen], rooms[start]._spawn

    bounds = x, y, width, height = rects.bounds(point for room in rooms for point in rects.corners(room.rect))
    cell_width, cell_height = home.tile_size
    column, row = math.floor(x / cell_width), math.floor(y / cell_height)
    columns, rows = math.ceil((x + width) / cell_width) - column, math.ceil((y + height) / cell_height) - row
    check_in_world(column * cell_width, row * cell_height)
    check_in_world((column + columns) * cell_width, (row + rows) * cell_height)
    level = Level(
        columns, rows, home.tile_size, merged_layers([layers for _, layers in placed]), spawn, plan.properties,
        _first_cell=(column, row), _bounds=bounds, _background=home._background, _rooms=rooms,
        _start_room=rooms[start],
        _suggestions=tuple(dict.fromkeys(pair for one in levels for pair in one._suggestions)),
        _doubts=_gathered(rooms, (one._doubts for one in levels), spawn is None),
    )  # fmt: skip
    notes = [
        *filter(None, [nothing_solid(level)]),
        *_gathered(rooms, (it.notes for it in levels), spawn is None),
    ]
    if plan.chosen not in (None, start):
        notes.append(
            f"the room that level= names has no spawn, so that of {quoted(rooms[start].name)} is used"
        )
    return replace(level, notes=tuple(notes))


def _placed(spot: PlacedDraft, level: Level, atlas: BoxIndex[Room]) -> tuple[Room, list[Layer]]:
    x, y, width, height = level.rect
    rect = x + spot.x, y + spot.y, width, height
    with at(spot.draft.place):
        check_in_world(*rect[:2], rect[0] + width, rect[1] + height)
        layers = [placed_layer(layer, spot.x, spot.y, rect) for layer in level.layers]
    objects = tuple(thing for layer in layers for thing in layer.objects)
    spawn = level.spawn and (level.spawn[0] + spot.x, level.spawn[1] + spot.y)
    room = Room(spot.name, rect, level.properties, objects, level._background, atlas, spawn)
    atlas.add(rect, room)
    return room, layers


def _gathered(
    rooms: tuple[Room, ...], notes: Iterable[tuple[str, ...]], lacks_spawn: bool
) -> tuple[str, ...]:
    """Each note once, with the rooms that it is true of. One room needs no spawn or ground of its own."""
    names: dict[str, list[str]] = {}
    for room, some in zip(rooms, notes, strict=True):
        for note in dict.fromkeys(some):
            if not note.startswith(NO_GROUND) and (lacks_spawn or not note.startswith(NO_SPAWN)):
                names.setdefault(note, []).append(room.name)
    return tuple(note if len(some) == len(rooms) else f"{_in(some)}: {note}" for note, some in names.items())


def _in(names: list[str]) -> str:
    return (
        f"in {listed(names)}"
        if len(names) <= 3
        else f"in {counted(len(names), 'room')}, such as {quoted(names[0])}"
    )
