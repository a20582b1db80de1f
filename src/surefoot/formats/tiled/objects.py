"""The objects of a map, with their templates applied."""

from dataclasses import replace

from surefoot.formats.common.draft import DraftObject, Labels
from surefoot.formats.common.geometry import mapped, placer
from surefoot.formats.common.vocabulary import SOLID_HINTS, hint_in
from surefoot.formats.reading.files import Reading
from surefoot.formats.reading.gids import ID_BITS, unsigned
from surefoot.formats.reading.names import quoted
from surefoot.formats.reading.nodes import Node, at
from surefoot.formats.tiled.shapes import read_shape
from surefoot.formats.tiled.templates import Template, Templates
from surefoot.formats.tiled.tilesets import TileInfo, Tileset, Tilesets
from surefoot.model.cells import Outline
from surefoot.model.constants import Point
from surefoot.model.rects import bounds, corners


class ObjectReader:
    def __init__(self, root: Node, path: str, grid: tuple[int, int], reading: Reading) -> None:
        self._path, self._grid, self._reading = path, grid, reading
        self._templates = Templates(path, reading)
        self._tilesets_by_path: dict[str, Tileset] = {}
        self._tilesets_by_template: dict[str, Tilesets] = {}
        self.tilesets = self._read_tilesets(root.children("tilesets"), path)

    def read(self, own: Node, offset: Point) -> DraftObject:
        node, kind, properties, template = self._templates.instance(own, self._path)
        tilesets = self.tilesets
        if template and "gid" not in own:
            with at(f"template {quoted(own.text('template'))}"):
                tilesets = self._tilesets_of(template)

        origin = offset[0] + node.number("x", 0), offset[1] + node.number("y", 0)
        thing = DraftObject(node.text("name"), kind, Labels(), "point", (*origin, 0.0, 0.0))
        thing.id = own.whole("id", 0) or None
        thing.links = tuple(link for some in properties.links.values() for link in some)
        gid, number = unsigned(node.whole("gid", 0)), None
        shape_labels = Labels()
        if gid & ID_BITS:
            tile = tilesets.tile(gid, self._grid)
            _place_tile(thing, node, origin, gid, tile)
            shape_labels = _without_solid_names(tile.shape_labels)
            properties = properties.over(tile.properties)
            number = gid & ID_BITS if tilesets is self.tilesets else None
        else:
            thing.form, outline = read_shape(node)
            if outline.points:
                thing.outlines = mapped([outline], placer(origin, node.number("rotation", 0)))
                thing.points = thing.outlines[0].points
                thing.rect = bounds(thing.points)
        self._reading.budget.corners(sum(len(outline.points) for outline in thing.outlines))
        names = (("class", thing.type), ("name", thing.name), *shape_labels.names)
        thing.labels = Labels(names, shape_labels.properties | properties.values, number)
        thing.references = dict(properties.references)
        listed = sum(len(ids) - 1 for ids in properties.references.values() if ids)
        self._reading.budget.properties(len(shape_labels.names) + len(thing.labels.properties) + listed)
        return thing

    def _read_tilesets(self, entries: list[Node], holder: str) -> Tilesets:
        return Tilesets(entries, holder, self._reading, self._templates, self._tilesets_by_path)

    def _tilesets_of(self, template: Template) -> Tilesets:
        if template.path not in self._tilesets_by_template:
            self._tilesets_by_template[template.path] = self._read_tilesets(template.tilesets, template.path)
        return self._tilesets_by_template[template.path]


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
