"""Tilesets, and where a tile's picture and collision shapes lie once it is flipped and scaled."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Any

from surefoot.formats.common.draft import Labels
from surefoot.formats.common.geometry import mapped, placer
from surefoot.formats.reading.files import Reading, beside, png_width
from surefoot.formats.reading.gids import FLIP_X, FLIP_Y, ID_BITS, TRANSPOSE
from surefoot.formats.reading.names import quoted
from surefoot.formats.reading.nodes import Node, at
from surefoot.formats.tiled.documents import read_document
from surefoot.formats.tiled.properties import class_of, read_properties
from surefoot.formats.tiled.shapes import read_shape
from surefoot.model.art import Color, Sprite
from surefoot.model.cells import Outline
from surefoot.model.constants import Point
from surefoot.model.errors import LevelError

# Where a tile object's origin is, in fractions of its size.
_ALIGNMENTS = {
    f"{vertical}{horizontal}" or "center": (x, y)
    for vertical, y in (("top", 0.0), ("", 0.5), ("bottom", 1.0))
    for horizontal, x in (("left", 0.0), ("", 0.5), ("right", 1.0))
}


@dataclass(frozen=True)
class TileInfo:
    """One tile of a tileset."""

    size: Point
    type: str = ""
    properties: dict[str, Any] = field(default_factory=dict)
    shape_labels: Labels = field(default_factory=Labels)  # what its collision shapes say of themselves
    outlines: tuple[Outline, ...] = ()
    image: str = ""
    area: tuple[int, int, int, int] | None = None
    transparent: Color | None = None
    offset: Point = (0.0, 0.0)
    alignment: Point = _ALIGNMENTS["bottomleft"]
    drawn_at_grid_size: bool = False
    keeps_aspect: bool = False

    def placed(
        self, gid: int, size: Point, bottom_left: Point
    ) -> tuple[tuple[Sprite, ...], tuple[Outline, ...]]:
        """Its picture and collision shapes, drawn at `size` with the flip bits of `gid`."""
        scale_x, scale_y = size[0] / self.size[0], size[1] / self.size[1]
        if self.keeps_aspect:
            scale_x = scale_y = min(scale_x, scale_y)
        width, height = self.size[0] * scale_x, self.size[1] * scale_y
        left = bottom_left[0] + (size[0] - width) / 2 + self.offset[0] * scale_x
        bottom = bottom_left[1] - (size[1] - height) / 2 + self.offset[1] * scale_y
        transpose, flip_x, flip_y = bool(gid & TRANSPOSE), bool(gid & FLIP_X), bool(gid & FLIP_Y)
        if transpose:
            width, height = height, width
        top = bottom - height

        def move(point: Point) -> Point:
            x, y = point[0] * scale_x, point[1] * scale_y
            if transpose:
                x, y = y, x
            return left + (width - x if flip_x else x), top + (height - y if flip_y else y)

        outlines = mapped(self.outlines, move)
        if not self.image or width <= 0 or height <= 0:
            return (), outlines
        flips = transpose, flip_x, flip_y
        sprite = Sprite(
            self.image, self.area, (left, top), (width, height), *flips, transparent=self.transparent
        )
        return (sprite,), outlines


class Tileset:
    """Reads a tile only when it is first used."""

    def __init__(self, node: Node, path: str, reading: Reading) -> None:
        self._node, self._path, self._reading = node, path, reading
        self._size = node.whole("tilewidth", least=0), node.whole("tileheight", least=0)
        self._entries = _tile_entries(node)
        self._tiles: dict[int, TileInfo] = {}

    def tile(self, index: int) -> TileInfo:
        if index not in self._tiles:
            with at(f"tile {index} of tileset {quoted(self._node.text('name'))}"):
                self._tiles[index] = self._read(index, self._entries.get(index) or Node({}))
        return self._tiles[index]

    def _read(self, index: int, entry: Node) -> TileInfo:
        node = self._node
        pictured = entry if entry.text("image") else node
        image = self._reading.image(self._path, pictured.text("image"))
        if pictured is entry:
            width = entry.whole("width", 0) or entry.whole("imagewidth", 0) or self._size[0]
            height = entry.whole("height", 0) or entry.whole("imageheight", 0) or self._size[1]
            area = (entry.whole("x", 0), entry.whole("y", 0), width, height) if "width" in entry else None
        else:
            width, height = self._size
            area = self._sheet_area(index, image)
            image = image if area else ""
        outlines, shape_labels = _collision_shapes(entry.child("objectgroup"))
        offset = node.child("tileoffset")
        return TileInfo(
            size=(max(width, 1), max(height, 1)),
            type=class_of(entry),
            properties=read_properties(entry),
            shape_labels=shape_labels,
            outlines=outlines,
            image=image,
            area=area,
            transparent=pictured.color("transparentcolor"),
            offset=(offset.number("x", 0), offset.number("y", 0)),
            alignment=_ALIGNMENTS.get(node.text("objectalignment"), _ALIGNMENTS["bottomleft"]),
            drawn_at_grid_size=node.text("tilerendersize") == "grid",
            keeps_aspect=node.text("fillmode") == "preserve-aspect-fit",
        )

    def _sheet_area(self, index: int, image: str) -> tuple[int, int, int, int] | None:
        node, (width, height) = self._node, self._size
        if not image or not width or not height:
            return None
        margin, spacing = node.whole("margin", 0, least=0), node.whole("spacing", 0, least=0)
        columns = node.whole("columns", 0)
        if columns <= 0:
            sheet_width = node.whole("imagewidth", 0) or png_width(image)
            columns = max(1, (sheet_width - margin + spacing) // (width + spacing))
        row, column = divmod(index, columns)
        return margin + column * (width + spacing), margin + row * (height + spacing), width, height


def _tile_entries(tileset: Node) -> dict[int, Node]:
    if not isinstance(tileset.fields.get("tiles"), dict) and "tileproperties" not in tileset:
        return {entry.whole("id"): entry for entry in tileset.children("tiles")}
    # JSON before Tiled 1.2 keys tiles by id, and keeps their properties apart.
    tiles, properties = tileset.child("tiles"), tileset.child("tileproperties")
    entries = [
        Node({"properties": properties.fields.get(key)} | tiles.child(key).fields | {"id": key})
        for key in tiles.fields | properties.fields
    ]
    return {entry.whole("id"): entry for entry in entries}


def _collision_shapes(group: Node) -> tuple[tuple[Outline, ...], Labels]:
    outlines: list[Outline] = []
    names: list[tuple[str, str]] = []
    properties = read_properties(group)
    for shape in group.children("objects"):
        form, outline = read_shape(shape)
        if form in ("point", "text") or "gid" in shape:
            continue
        place = placer((shape.number("x", 0), shape.number("y", 0)), shape.number("rotation", 0))
        outlines += mapped([outline], place)
        names += [("shape class", class_of(shape)), ("shape name", shape.text("name"))]
        properties |= read_properties(shape)
    return tuple(outlines), Labels(tuple(names), properties)


class Tilesets:
    """The tilesets of a map or a template, by gid."""

    def __init__(self, entries: list[Node], path: str, reading: Reading, shared: dict[str, Tileset]) -> None:
        """`shared` holds the external tilesets that this load has read, by path."""
        found: dict[int, Tileset] = {}
        for entry in entries:
            source = entry.text("source")
            with at(f"tileset {quoted(source or entry.text('name'))}"):
                if source and (file := beside(path, source)) not in shared:
                    shared[file] = Tileset(read_document(file, "tileset", reading), file, reading)
                found[entry.whole("firstgid", 1, least=0)] = (
                    shared[file] if source else Tileset(entry, path, reading)
                )
        self._first_gids = sorted(found)
        self._tilesets = found

    def tile(self, gid: int, grid: tuple[int, int]) -> TileInfo:
        """In a map with no tilesets, as a script may write, every tile is blank and of the grid's size."""
        gid &= ID_BITS
        if not self._tilesets:
            return TileInfo(grid)
        index = bisect_right(self._first_gids, gid) - 1
        if index < 0:
            raise LevelError(f"tile id {gid} is in no tileset; the first begins at {self._first_gids[0]}")
        first = self._first_gids[index]
        return self._tilesets[first].tile(gid - first)
