"""Tilesets, and where a tile's picture and collision shapes lie once it is flipped and scaled."""

from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import Any

from surefoot.formats.common.draft import Labels
from surefoot.formats.common.geometry import mapped, placer
from surefoot.formats.reading.files import Reading, beside
from surefoot.formats.reading.gids import FLIP_X, FLIP_Y, ID_BITS, TRANSPOSE
from surefoot.formats.reading.names import quoted
from surefoot.formats.reading.nodes import Node, at
from surefoot.formats.tiled.documents import read_document
from surefoot.formats.tiled.image_sizes import image_size
from surefoot.formats.tiled.properties import Properties, class_of, read_properties, read_with_references
from surefoot.formats.tiled.shapes import read_shape
from surefoot.formats.tiled.templates import Templates
from surefoot.model.art import Animation, Picture, Sprite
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
    properties: Properties = field(default_factory=Properties)
    shape_labels: Labels = field(default_factory=Labels)  # what its collision shapes say of themselves
    outlines: tuple[Outline, ...] = ()
    picture: Picture | None = None  # if it is animated, its first frame
    animation: Animation | None = None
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
        transpose, flip_x, flip_y = bool(gid & TRANSPOSE), bool(gid & FLIP_X), bool(gid & FLIP_Y)
        if transpose:
            width, height, size = height, width, (size[1], size[0])
        left = bottom_left[0] + (size[0] - width) / 2 + self.offset[0] * scale_x
        top = bottom_left[1] - (size[1] - height) / 2 + self.offset[1] * scale_y - height

        def move(point: Point) -> Point:
            x, y = point[0] * scale_x, point[1] * scale_y
            if transpose:
                x, y = y, x
            return left + (width - x if flip_x else x), top + (height - y if flip_y else y)

        outlines = mapped(self.outlines, move)
        if self.picture is None or width <= 0 or height <= 0:
            return (), outlines
        path, area, _, transparent = self.picture
        sprite = Sprite(
            path, area, (left, top), (width, height), transpose, flip_x, flip_y, transparent=transparent,
            animation=self.animation, fitted_in=size if self.keeps_aspect else None, shapeless=not outlines,
        )  # fmt: skip
        if self.keeps_aspect and self.picture.size != self.size:
            sprite = replace(sprite.showing(self.picture), animation=self.animation)
        return (sprite,), outlines


class Tileset:
    """Reads a tile only when it is first used."""

    def __init__(self, node: Node, path: str, reading: Reading, templates: Templates) -> None:
        self._node, self._path, self._reading, self._templates = node, path, reading, templates
        self._size = node.whole("tilewidth", least=0), node.whole("tileheight", least=0)
        self._entries = _tile_entries(node)
        self._tiles: dict[int, TileInfo] = {}
        self._pictures: dict[int, Picture] = {}

    def tile(self, index: int) -> TileInfo:
        if index not in self._tiles:
            with at(f"tile {index} of tileset {quoted(self._node.text('name'))}"):
                self._tiles[index] = self._read(index, self._entries.get(index) or Node({}))
        return self._tiles[index]

    def _read(self, index: int, entry: Node) -> TileInfo:
        node, own, animation = self._node, self._picture(index), None
        with suppress(LevelError):  # a bad animation is only art
            animation = self._animation(entry.children("animation"))
        outlines, shape_labels = self._collision_shapes(entry.child("objectgroup"))
        offset = node.child("tileoffset")
        return TileInfo(
            size=own.size,
            type=class_of(entry),
            properties=read_with_references(entry, self._templates.rebase_from(self._path)),
            shape_labels=shape_labels,
            outlines=outlines,
            picture=animation.frames[0] if animation else own if own.path else None,
            animation=animation if animation and len(animation.frames) > 1 else None,
            offset=(offset.number("x", 0), offset.number("y", 0)),
            alignment=_ALIGNMENTS.get(node.text("objectalignment"), _ALIGNMENTS["bottomleft"]),
            drawn_at_grid_size=node.text("tilerendersize") == "grid",
            keeps_aspect=node.text("fillmode") == "preserve-aspect-fit",
        )

    def _animation(self, frames: list[Node]) -> Animation | None:
        """Tiled stops for good at a frame of no duration."""
        pictures, durations = [], []
        for frame in frames:
            picture = self._picture(frame.whole("tileid", least=0))
            if picture.path:
                pictures.append(picture)
                durations.append(max(0, frame.whole("duration", 0)))
                if not durations[-1]:
                    break
        return Animation(tuple(pictures), tuple(accumulate(durations)), all(durations)) if pictures else None

    def _picture(self, index: int) -> Picture:
        """A tile's own. Its path is empty if it has none."""
        if index not in self._pictures:
            entry = self._entries.get(index) or Node({})
            picture = self._own_image(entry) if entry.text("image") else self._part_of_sheet(index)
            self._pictures[index] = picture._replace(size=(max(picture.size[0], 1), max(picture.size[1], 1)))
        return self._pictures[index]

    def _own_image(self, entry: Node) -> Picture:
        """Tiled goes by the image itself: the size in the tileset is optional, and can be stale."""
        image = self._reading.image(self._path, entry.text("image"))
        width, height = entry.whole("width", 0), entry.whole("height", 0)
        if not (width and height):
            whole = image_size(image) or (entry.whole("imagewidth", 0), entry.whole("imageheight", 0))
            width, height = width or whole[0] or self._size[0], height or whole[1] or self._size[1]
        area = (entry.whole("x", 0), entry.whole("y", 0), width, height) if "width" in entry else None
        return Picture(image, area, (width, height), entry.color("transparentcolor"))

    def _part_of_sheet(self, index: int) -> Picture:
        node, (width, height) = self._node, self._size
        if not self._sheet or not width or not height:
            return Picture("", None, self._size)
        margin, spacing, columns = self._layout
        row, column = divmod(index, columns)
        area = margin + column * (width + spacing), margin + row * (height + spacing), width, height
        return Picture(self._sheet, area, self._size, node.color("transparentcolor"))

    @cached_property
    def _sheet(self) -> str:
        return self._reading.image(self._path, self._node.text("image"))

    @cached_property
    def _layout(self) -> tuple[int, int, int]:
        """The sheet's margin, spacing and columns."""
        node = self._node
        margin, spacing = node.whole("margin", 0, least=0), node.whole("spacing", 0, least=0)
        columns = node.whole("columns", 0)
        if columns <= 0:
            width, _ = image_size(self._sheet) or (node.whole("imagewidth", 0), 0)
            columns = max(1, (width - margin + spacing) // (self._size[0] + spacing))
        return margin, spacing, columns

    def _collision_shapes(self, group: Node) -> tuple[tuple[Outline, ...], Labels]:
        outlines: list[Outline] = []
        names: list[tuple[str, str]] = []
        properties: dict[str, Any] = read_properties(group, self._templates.rebase_from(self._path))
        for entry in group.children("objects"):
            shape, kind, own, template = self._templates.instance(entry, self._path)
            form, outline = read_shape(shape)
            if template:  # a few bytes of the tileset can stand for any amount
                self._reading.budget.corners(len(outline.points))
                self._reading.budget.properties(len(own.values))
            if form in ("point", "text") or "gid" in shape:
                continue
            place = placer((shape.number("x", 0), shape.number("y", 0)), shape.number("rotation", 0))
            outlines += mapped([outline], place)
            names += [("shape class", kind), ("shape name", shape.text("name"))]
            properties |= own.values
        return tuple(outlines), Labels(tuple(names), properties)


def _tile_entries(tileset: Node) -> dict[int, Node]:
    if not isinstance(tileset.fields.get("tiles"), dict) and "tileproperties" not in tileset:
        return {entry.whole("id"): entry for entry in tileset.children("tiles")}
    # JSON before Tiled 1.2 keys tiles by id, and keeps their properties apart.
    tiles, properties = tileset.child("tiles"), tileset.child("tileproperties")
    types = tileset.child("tilepropertytypes")
    entries = [
        Node(
            {"properties": properties.fields.get(key), "propertytypes": types.fields.get(key)}
            | tiles.child(key).fields
            | {"id": key}
        )
        for key in tiles.fields | properties.fields
    ]
    return {entry.whole("id"): entry for entry in entries}


class Tilesets:
    """The tilesets of a map or a template, by gid."""

    def __init__(
        self,
        entries: list[Node],
        path: str,
        reading: Reading,
        templates: Templates,
        shared: dict[str, Tileset],
    ) -> None:
        """`shared` holds the external tilesets that this load has read, by path."""
        found: dict[int, Tileset] = {}
        for entry in entries:
            source = entry.text("source")
            with at(f"tileset {quoted(source or entry.text('name'))}"):
                if source and (file := beside(path, source)) not in shared:
                    shared[file] = Tileset(read_document(file, "tileset", reading), file, reading, templates)
                found[entry.whole("firstgid", 1, least=0)] = (
                    shared[file] if source else Tileset(entry, path, reading, templates)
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
