"""Worlds of several drawn rooms, as Tiled and LDtk save them."""

from support.map_files import box, entity, ldtk_layer, ldtk_level, objects, tiled_map, tiles, write

import surefoot as sf

MARKERS = {"P": "Player", "G": "Exit", "k": "Key", "D": "Door", "o": "Coin", "E": "Enemy"}


def _markers(rows, size):
    places = ((column, row, it) for row, line in enumerate(rows) for column, it in enumerate(line))
    return [(MARKERS[it], column * size, row * size) for column, row, it in places if it in MARKERS]


def tiled_room(drawing, size=16, *extra_layers, **fields):
    rows = drawing.split()
    ground = tiles("ground", *([int(it == "#") for it in row] for row in rows))
    things = [
        box(x, y, size, size, name=name, id=number)
        for number, (name, x, y) in enumerate(_markers(rows, size), 1)
    ]
    header = {"width": len(rows[0]), "height": len(rows), "tilewidth": size, "tileheight": size}
    room = tiled_map(ground, objects("things", *things), *extra_layers, **header | fields)
    room["tilesets"][0].update(tilewidth=size, tileheight=size)
    return room


def tiled_world(folder, **rooms):
    """Each room is (x, y, a drawing or a map)."""
    maps = []
    for name, (x, y, room) in rooms.items():
        write(folder / f"{name}.tmj", tiled_room(room) if isinstance(room, str) else room)
        maps.append({"fileName": f"{name}.tmj", "x": x, "y": y})
    write(folder / "all.world", {"type": "world", "maps": maps})
    return folder / "all.world"


def ldtk_room(name, x, y, drawing, *entities, **fields):
    rows = drawing.split()
    values = [int(it == "#") for row in rows for it in row]
    size = {"__cWid": len(rows[0]), "__cHei": len(rows)}
    things = [entity(kind, left + 8, top + 16) for kind, left, top in _markers(rows, 16)] + list(entities)
    layers = [
        ldtk_layer("Entities", "Entities", entityInstances=things),
        ldtk_layer("Collisions", "IntGrid", intGridCsv=values, **size),
    ]
    place = {"worldX": x, "worldY": y, "pxWid": 16 * len(rows[0]), "pxHei": 16 * len(rows)}
    return ldtk_level(name, *layers, **place | fields)


def ldtk_world(folder, *rooms, **fields):
    write(
        folder / "all.ldtk", {"jsonVersion": "1.5.3", "worldLayout": "Free", "levels": list(rooms)} | fields
    )
    return folder / "all.ldtk"


def in_both_editors(folder, **rooms):
    """The same world, as loaded from LDtk and from Tiled."""
    project = ldtk_world(folder, *(ldtk_room(name, *room) for name, room in rooms.items()))
    return sf.load(project, rooms=True), sf.load(tiled_world(folder, **rooms))
