"""Small Tiled and LDtk files for tests, and ways to look at what was read from them."""

import json
from pathlib import Path

import pytest

import surefoot as sf

SHARED_MAPS = Path(__file__).resolve().parents[3] / "shared" / "maps"
needs_shared_maps = pytest.mark.skipif(not SHARED_MAPS.is_dir(), reason="../shared/maps is not here")

_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}


def props(**values):
    return [{"name": name, "type": _TYPES[type(value)], "value": value} for name, value in values.items()]


def tiles(name, *rows, **fields):
    """A tile layer. A row is a list of gids, or a string of digits and dots."""
    data = [0 if cell == "." else int(cell) for row in rows for cell in row]
    return {
        "type": "tilelayer",
        "name": name,
        "width": len(rows[0]),
        "height": len(rows),
        "data": data,
    } | fields


def objects(name, *things, **fields):
    return {"type": "objectgroup", "name": name, "objects": list(things)} | fields


def box(x=0, y=0, width=16, height=16, **fields):
    return {"x": x, "y": y, "width": width, "height": height} | fields


def path(*points):
    return [{"x": x, "y": y} for x, y in points]


def tileset(by_gid=None, **fields):
    entries = [{"id": gid - 1} | entry for gid, entry in (by_gid or {}).items()]
    sheet = {
        "firstgid": 1,
        "name": "set",
        "tilewidth": 16,
        "tileheight": 16,
        "columns": 4,
        "image": "set.png",
    }
    return sheet | {"tiles": entries} | fields


def tiled_map(*layers, by_gid=None, **fields):
    header = {"type": "map", "width": 20, "height": 10, "tilewidth": 16, "tileheight": 16}
    return header | {"tilesets": [tileset(by_gid)], "layers": list(layers)} | fields


def tmx(
    body, header='width="3" height="2"', tile_set='<tileset firstgid="1" tilewidth="16" tileheight="16"/>'
):
    return f'<?xml version="1.0"?>\n<map tilewidth="16" tileheight="16" {header}>\n{tile_set}\n{body}\n</map>'


def ldtk_layer(name, kind, **fields):
    return {"__identifier": name, "__type": kind, "__gridSize": 16, "__cWid": 4, "__cHei": 2} | fields


def ldtk_level(name, *layers, **fields):
    return {"identifier": name, "pxWid": 64, "pxHei": 32, "layerInstances": list(layers)} | fields


def entity(name, x, y, **values):
    fields = [{"__identifier": key, "__value": value} for key, value in values.items()]
    size = {"width": 16, "height": 16, "__pivot": [0.5, 1]}
    return {"__identifier": name, "px": [x, y], "fieldInstances": fields} | size


def write(file, content):
    file.parent.mkdir(parents=True, exist_ok=True)
    if not isinstance(content, (str, bytes)):
        content = json.dumps(content)
    file.write_bytes(content.encode() if isinstance(content, str) else content)
    return file


def opened(folder, content, name="level.dat", **options):
    return sf.load(write(folder / name, content), **options)


def layer_named(level, name):
    return next(layer for layer in level.layers if layer.name == name)


def kind_at(level, column, row, layer=0):
    return level.layers[layer].cells._kind_at(column, row)


def cell_roles(layer):
    """The role of each filled cell, in reading order."""
    return [layer.cells._kind_at(*place).role for place in layer.cells]


def layer_roles(level):
    return {layer.name: layer.role for layer in level.layers}
