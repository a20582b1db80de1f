"""The objects of a map, with their templates applied."""

from dataclasses import replace
from typing import Any, NamedTuple

from surefoot.formats.common.draft import DraftObject, Labels
from surefoot.formats.common.geometry import mapped, placer
from surefoot.formats.common.vocabulary import SOLID_HINTS, hint_in
from surefoot.formats.reading.files import Reading, beside
from surefoot.formats.reading.gids import ID_BITS, unsigned
from surefoot.formats.reading.names import quoted
from surefoot.formats.reading.nodes import Node, at
from surefoot.formats.tiled.documents import read_document
from surefoot.formats.tiled.properties import class_of, linked_ids, read_properties
from surefoot.formats.tiled.shapes import read_shape
from surefoot.formats.tiled.tilesets import TileInfo, Tileset, Tilesets
from surefoot.model.cells import Outline
from surefoot.model.constants import Point
from surefoot.model.rects import bounds, corners

_SHAPE_KEYS = ("polygon", "polyline", "ellipse", "capsule", "point")


class _Template(NamedTuple):
    node: Node
    tilesets: Tilesets
    properties: dict[str, Any]
    links: dict[str, list[int]]


class ObjectReader:
    def __init__(self, root: Node, path: str, grid: tuple[int, int], reading: Reading) -> None:
        self._path, self._grid, self._reading = path, grid, reading
        self._tilesets_by_path: dict[str, Tileset] = {}
        self.tilesets = Tilesets(root.children("tilesets"), path, reading, self._tilesets_by_path)
        self._templates: dict[str, _Template] = {}

    def read(self, own: Node, offset: Point) -> DraftObject:
        node, tilesets, properties, links = own, self.tilesets, read_properties(own), linked_ids(own)
        kind = class_of(own)
        if own.text("template"):
            template = self._template(own.text("template"))
            inherited = template.node.fields
            if any(key in own for key in _SHAPE_KEYS):
                inherited = {key: value for key, value in inherited.items() if key not in _SHAPE_KEYS}
            node = Node(inherited | own.fields)
            tilesets = tilesets if "gid" in own else template.tilesets
            properties, links = template.properties | properties, template.links | links
            kind = kind or class_of(template.node)

        origin = offset[0] + node.number("x", 0), offset[1] + node.number("y", 0)
        thing = DraftObject(node.text("name"), kind, Labels(), "point", (*origin, 0.0, 0.0))
        thing.id = own.whole("id", 0) or None
        thing.references = {name: tuple(some) for name, some in links.items()}
        gid, number = unsigned(node.whole("gid", 0)), None
        shape_labels = Labels()
        if gid & ID_BITS:
            tile = tilesets.tile(gid, self._grid)
            _place_tile(thing, node, origin, gid, tile)
            shape_labels = _without_solid_names(tile.shape_labels)
            properties = tile.properties | properties
            number = gid & ID_BITS if tilesets is self.tilesets else None
        else:
            thing.form, outline = read_shape(node)
            if outline.points:
                thing.outlines = mapped([outline], placer(origin, node.number("rotation", 0)))
                thing.points = thing.outlines[0].points
                thing.rect = bounds(thing.points)
        self._reading.budget.corners(sum(len(outline.points) for outline in thing.outlines))
        names = (("class", thing.type), ("name", thing.name), *shape_labels.names)
        thing.labels = Labels(names, shape_labels.properties | properties, number)
        self._reading.budget.properties(len(shape_labels.names) + len(thing.labels.properties))
        return thing

    def _template(self, source: str) -> _Template:
        with at(f"template {quoted(source)}"):
            path = beside(self._path, source)
            if path not in self._templates:
                root = read_document(path, "template", self._reading)
                entries = [root.child("tileset")] if "tileset" in root else []
                tilesets = Tilesets(entries, path, self._reading, self._tilesets_by_path)
                node = root.child("object")
                self._templates[path] = _Template(node, tilesets, read_properties(node), linked_ids(node))
        return self._templates[path]


def _without_solid_names(shape_labels: Labels) -> Labels:
    """A shape named "hitbox" is as likely to be a creature's as a crate's, so it makes no object solid."""
    names = tuple(pair for pair in shape_labels.names if hint_in(pair[1]) not in SOLID_HINTS)
    return replace(shape_labels, names=names)


def _place_tile(thing: DraftObject, node: Node, origin: Point, gid: int, tile: TileInfo) -> None:
    """Makes `thing` a tile object."""
    width, height = node.number("width", 0) or tile.size[0], node.number("height", 0) or tile.size[1]
    left, top = -tile.alignment[0] * width, -tile.alignment[1] * height
    sprites, outlines = tile.placed(gid, (width, height), (left, top + height))
    rotation = node.number("rotation", 0)
    place = placer(origin, rotation)
    left += tile.offset[0] * width / tile.size[0]
    top += tile.offset[1] * height / tile.size[1]
    thing.form, thing.type = "picture", thing.type or tile.type
    thing.points = tuple(map(place, corners((left, top, width, height))))
    thing.rect = bounds(thing.points)
    thing.outlines = mapped(outlines, place) or (Outline(thing.points),)
    if node.flag("visible", True):
        thing.sprites = tuple(
            replace(
                sprite,
                position=(origin[0] + sprite.position[0], origin[1] + sprite.position[1]),
                rotation=rotation,
                pivot=origin,
                opacity=node.opacity("opacity"),
            )
            for sprite in sprites
        )
