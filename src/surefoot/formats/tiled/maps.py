"""A Tiled map and its layers."""

import math
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from surefoot.formats.common.draft import Draft, DraftKind, DraftLayer, Labels
from surefoot.formats.reading.files import Reading
from surefoot.formats.reading.gids import ID_BITS, TRANSPOSE
from surefoot.formats.reading.limits import MAX_NESTING, Budget, in_world, tile_size_of, too_deep
from surefoot.formats.reading.names import quoted
from surefoot.formats.reading.nodes import Node, at
from surefoot.formats.tiled.cell_data import count_cells, read_cells
from surefoot.formats.tiled.objects import ObjectReader
from surefoot.formats.tiled.properties import read_properties
from surefoot.model.art import Color, LayerArt, Sprite
from surefoot.model.cells import Outline, Run
from surefoot.model.constants import Point
from surefoot.model.errors import LevelError
from surefoot.model.rects import bounds, corners


@dataclass(frozen=True)
class _Inherited:
    """What a layer has, with what its groups add."""

    art: LayerArt
    offset: Point = (0.0, 0.0)
    labels: tuple[Labels, ...] = ()  # its own, then its groups' from the inside out


def read_map(root: Node, path: str, reading: Reading) -> Draft:
    orientation = root.text("orientation", "orthogonal")
    if orientation != "orthogonal":
        raise LevelError(f"its orientation is {quoted(orientation)}; only orthogonal maps are supported")
    grid = tile_size_of((root.whole("tilewidth", least=1), root.whole("tileheight", least=1)))
    infinite = root.flag("infinite")
    size = (0, 0) if infinite else (root.whole("width", least=1), root.whole("height", least=1))
    Budget().cells(*size)

    order = root.text("renderorder")
    art = LayerArt(
        parallax_origin=(root.number("parallaxoriginx", 0), root.number("parallaxoriginy", 0)),
        backwards=(order.startswith("left"), order.endswith("up")),
    )
    found = list(_flattened(root, _Inherited(art), reading.budget))
    # The quickest passes come first, so that a map past a limit is refused before the slow work.
    for node, _ in found:
        with _in_layer(node):
            _count_layer(node, size, infinite, reading.budget)
    unpacked = [_unpack(node, size, reading.budget) for node, _ in found]
    reader = _LayerReader(root, path, grid, reading)
    layers = []
    for (node, inherited), (runs, gids) in zip(found, unpacked, strict=True):
        with _in_layer(node):
            layers.append(reader.read(node, inherited, runs, gids))
    column, row, columns, rows = _extent(layers, grid) if infinite else (0, 0, *size)
    background = root.color("backgroundcolor")
    return Draft(columns, rows, grid, layers, read_properties(root), background, (column, row), infinite)


def _in_layer(node: Node) -> AbstractContextManager[None]:
    return at(f"layer {quoted(node.text('name'))}")


def _count_layer(layer: Node, map_size: tuple[int, int], infinite: bool, budget: Budget) -> None:
    """Counts a layer against the limits without reading it."""
    if layer.text("type") == "tilelayer":
        if infinite and "chunks" not in layer and not _has_data(layer):
            layer.fields["chunks"] = []
        count_cells(layer, map_size, budget)
    elif layer.text("type") == "objectgroup":
        budget.objects(len(layer.items("objects")))


def _unpack(layer: Node, map_size: tuple[int, int], budget: Budget) -> tuple[tuple[Run, ...], list[int]]:
    if layer.text("type") != "tilelayer":
        return (), []
    with _in_layer(layer):
        runs, gids = read_cells(layer, map_size)
        budget.kinds(len(gids))
    return runs, gids


def _has_data(layer: Node) -> bool:
    data = layer.fields.get("data")
    return bool(data.strip() if isinstance(data, str) else data)


def _flattened(parent: Node, outer: _Inherited, budget: Budget) -> Iterator[tuple[Node, _Inherited]]:
    if len(outer.labels) >= MAX_NESTING:
        raise too_deep()
    for node in parent.children("layers"):
        budget.layers(1)
        with _in_layer(node):
            inherited = _inherit(outer, node)
        if node.text("type") == "group":
            yield from _flattened(node, inherited, budget)
        else:
            yield node, inherited


def _inherit(outer: _Inherited, node: Node) -> _Inherited:
    art = replace(
        outer.art,
        visible=outer.art.visible and node.flag("visible", True),
        opacity=outer.art.opacity * node.opacity("opacity"),
        tint=_multiplied(outer.art.tint, node.color("tintcolor")),
        parallax=(
            _bounded(outer.art.parallax[0] * node.number("parallaxx", 1)),
            _bounded(outer.art.parallax[1] * node.number("parallaxy", 1)),
        ),
    )
    x, y = node.number("offsetx", 0), node.number("offsety", 0)
    if node.text("type") == "imagelayer" and "offsetx" not in node and "offsety" not in node:
        x, y = node.number("x", 0), node.number("y", 0)  # before Tiled 0.15
    labels = Labels((("class", node.text("class")), ("name", node.text("name"))), read_properties(node))
    return _Inherited(art, (outer.offset[0] + x, outer.offset[1] + y), (labels, *outer.labels))


def _bounded(parallax: float) -> float:
    return min(max(parallax, -1000.0), 1000.0)


def _multiplied(first: Color | None, second: Color | None) -> Color | None:
    if first is None or second is None:
        return first or second
    red, green, blue, alpha = (round(a * b / 255) for a, b in zip(first, second, strict=True))
    return red, green, blue, alpha


class _LayerReader:
    def __init__(self, root: Node, path: str, grid: tuple[int, int], reading: Reading) -> None:
        self._path, self._grid, self._reading = path, grid, reading
        self._objects = ObjectReader(root, path, grid, reading)

    def read(self, node: Node, inherited: _Inherited, runs: tuple[Run, ...], gids: list[int]) -> DraftLayer:
        labels, *groups = inherited.labels
        layer = DraftLayer(
            node.text("name"), "image", labels, inherited.art, tuple(groups), offset=inherited.offset
        )
        self._reading.budget.properties(sum(len(some.properties) for some in inherited.labels))
        kind = node.text("type")
        if kind == "tilelayer":
            layer.form, layer.cell_size = "tiles", self._grid
            layer.runs, layer.kinds = runs, tuple(map(self._kind, gids))
        elif kind == "objectgroup":
            self._read_objects(node, layer)
        elif kind == "imagelayer":
            if image := self._reading.image(self._path, node.text("image")):
                sprite = Sprite(image, None, layer.offset, None, transparent=node.color("transparentcolor"))
                repeat = node.flag("repeatx"), node.flag("repeaty")
                layer.art = replace(layer.art, sprites=(sprite,), repeat=repeat)
        else:
            raise LevelError(f"its type is {quoted(kind)}, not tilelayer, objectgroup, imagelayer or group")
        return layer

    def _kind(self, gid: int) -> DraftKind:
        tile = self._objects.tilesets.tile(gid, self._grid)
        (width, height), size = self._grid, self._grid if tile.drawn_at_grid_size else tile.size
        self._reading.budget.corners(sum(len(outline.points) for outline in tile.outlines))
        sprites, outlines = tile.placed(gid, size, (0.0, height))
        names = (("class", tile.type), *tile.shape_labels.names)
        labels = Labels(names, tile.shape_labels.properties | tile.properties.values, gid & ID_BITS)
        self._reading.budget.properties(len(names) + len(labels.properties))
        if gid & TRANSPOSE:
            size = size[1], size[0]
        across, up = max(1, size[0] // width) * width, max(1, size[1] // height) * height
        footprint = () if (across, up) == self._grid else (Outline(corners((0, height - up, across, up))),)
        return DraftKind(gid & ID_BITS, labels, outlines, footprint, sprites)

    def _read_objects(self, node: Node, layer: DraftLayer) -> None:
        entries = node.children("objects")
        things, depths = [], []
        for index, entry in enumerate(entries):
            with at(f"object {entry.whole('id', index + 1)}"):
                things.append(self._objects.read(entry, layer.offset))
                depths.append(entry.number("y", 0))
        layer.form, layer.objects = "objects", tuple(things)
        if node.text("draworder") != "index" and depths != sorted(depths):
            order = tuple(sorted(range(len(depths)), key=depths.__getitem__))
            layer.art = replace(layer.art, object_order=order)


def _extent(layers: list[DraftLayer], grid: tuple[int, int]) -> tuple[int, int, int, int]:
    """An infinite map's first column and row, and how many: the box of its cells, or else its objects."""
    places: list[Point] = []
    for row, column, codes in (run.trimmed() for layer in layers for run in layer.runs):
        if codes:
            places += [(column, row), (column + len(codes), row + 1)]
    if not places:
        for thing in (thing for layer in layers for thing in layer.objects):
            for x, y in corners(thing.rect):
                if in_world(x, y):
                    places.append((x / grid[0], y / grid[1]))
    left, top, width, height = bounds(places or [(0, 0)])
    column, row = math.floor(left), math.floor(top)
    return column, row, max(1, math.ceil(left + width) - column), max(1, math.ceil(top + height) - row)
