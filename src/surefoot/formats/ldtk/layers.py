"""The layers of one LDtk level."""

from dataclasses import replace

from surefoot.formats.common.draft import DraftKind, DraftLayer, Labels
from surefoot.formats.ldtk.definitions import Definitions, Tileset
from surefoot.formats.ldtk.entities import read_entity
from surefoot.formats.reading.limits import Budget, tile_size_of
from surefoot.formats.reading.names import quoted
from surefoot.formats.reading.nodes import Node, at
from surefoot.formats.reading.packing import Packer, split_rows
from surefoot.model.art import LayerArt, Sprite
from surefoot.model.cells import Outline, Run
from surefoot.model.constants import Point
from surefoot.model.errors import LevelError
from surefoot.model.rects import corners

_SMALLEST_SCALE = 0.01


def count_layer(node: Node, budget: Budget) -> None:
    """Counts a layer against the limits without reading it."""
    budget.layers(1)
    if node.text("__type") == "IntGrid":
        budget.cells(node.whole("__cWid", least=0), node.whole("__cHei", least=0))
    budget.objects(len(node.items("entityInstances")))


def read_layer(node: Node, definitions: Definitions, budget: Budget, level: Node | None = None) -> DraftLayer:
    name, kind, definition = node.text("__identifier"), node.text("__type"), definitions.layer(node)
    cell_size = tile_size_of(node.whole("__gridSize", least=1))
    art = LayerArt(visible=node.flag("visible", True), opacity=node.opacity("__opacity"))
    art = _with_parallax(art, node, definition, level or Node({}))
    offset = node.number("__pxTotalOffsetX", 0), node.number("__pxTotalOffsetY", 0)
    layer = DraftLayer(name, "objects", Labels((("name", name),)), art, cell_size=cell_size, offset=offset)
    tileset = definitions.tileset(node.whole("__tilesetDefUid", -1), node.text("__tilesetRelPath"))
    if kind == "Entities":
        things = []
        for entity in node.children("entityInstances"):
            with at(f"entity {quoted(entity.text('__identifier'))}"):
                things.append(read_entity(entity, offset, cell_size[0], definitions))
            budget.corners(len(things[-1].sprites))
        layer.objects = tuple(things)
    elif kind == "IntGrid":
        _read_values(layer, node, definition)
    elif kind == "Tiles":
        layer.form = "tiles"
        _read_tiles(layer, node.children("gridTiles"), tileset, definition)
    elif kind == "AutoLayer":
        layer.form = "auto"
        tagged = [tile for tile in node.children("autoLayerTiles") if tile.whole("t", 0) in tileset.tags]
        _read_tiles(layer, tagged, tileset, definition)
    else:
        raise LevelError(f"its type is {quoted(kind)}, not IntGrid, Tiles, AutoLayer or Entities")
    budget.kinds(len(layer.kinds))

    sprites: list[Sprite] = []
    for tile in node.children("autoLayerTiles"):
        x, y = tile.numbers("px", 2)
        sprites += tileset.sprites(tile, (offset[0] + x, offset[1] + y), cell_size[0])
    layer.art = replace(art, sprites=tuple(sprites))
    return layer


def _with_parallax(art: LayerArt, node: Node, definition: Node, level: Node) -> LayerArt:
    """LDtk scales such a layer from the level's top left, or else lines it up when the view is on its middle."""
    x, y = (min(max(definition.number(f"parallaxFactor{axis}", 0), -1.0), 1.0) for axis in "XY")
    if x == y == 0:
        return art
    art = replace(art, parallax=(1 - x, 1 - y))
    if definition.flag("parallaxScaling", True):
        return replace(art, scale=max(_SMALLEST_SCALE, 1 - x))
    width, height = (
        level.number(f"px{side}") - node.number(f"pxOffset{axis}", 0)
        if f"px{side}" in level
        else node.number(f"__c{side}", 0) * node.number("__gridSize")
        for side, axis in (("Wid", "X"), ("Hei", "Y"))
    )
    return replace(art, parallax_origin=(width / 2, height / 2))


def _read_values(layer: DraftLayer, node: Node, definition: Node) -> None:
    columns, rows = node.whole("__cWid"), node.whole("__cHei")
    values = node.items("intGridCsv") if "intGridCsv" in node else _sparse_values(node, columns * rows)
    if len(values) != columns * rows:
        raise LevelError(
            f"'intGridCsv' holds {len(values):,} cells, but its size calls for {columns * rows:,}"
        )
    packer = Packer()
    try:
        layer.runs = tuple(split_rows(packer.pack_numbers(values), columns))
    except TypeError:
        raise LevelError("'intGridCsv' must be a flat list of whole numbers") from None
    groups = {
        group.whole("uid", 0): group.text("identifier")
        for group in definition.children("intGridValuesGroups")
    }
    names = {
        entry.whole("value", index + 1): (
            ("value", entry.text("identifier")),
            ("value group", groups.get(entry.whole("groupUid", 0), "")),
        )
        for index, entry in enumerate(definition.children("intGridValues"))
    }
    for value in packer.values:
        if type(value) is not int or not 0 < value < 1 << 32:
            raise LevelError(f"'intGridCsv' holds {quoted(value)}, which is not an IntGrid value")
    layer.form = "values"
    layer.kinds = tuple(
        DraftKind(value, Labels(names.get(value, ()), number=value)) for value in packer.values
    )


def _sparse_values(node: Node, count: int) -> list[int]:
    """Before LDtk 0.8 only the filled cells were listed, and their values began at 0."""
    if "intGrid" not in node:
        raise LevelError("'intGridCsv' is missing")
    values = [0] * count
    for cell in node.children("intGrid"):
        place = cell.whole("coordId", least=0)
        if place >= count:
            raise LevelError(f"'coordId' is {place}, which is outside the layer")
        values[place] = cell.whole("v") + 1
    return values


def _read_tiles(layer: DraftLayer, tiles: list[Node], tileset: Tileset, definition: Node) -> None:
    """Tiles can be stacked in a cell. Each different stack is one kind, with the id of its top tile."""
    grid = layer.cell_size[0]
    slack = grid - tileset.tile_size(grid)
    pivot = definition.number("tilePivotX", 0), definition.number("tilePivotY", 0)
    position = slack * pivot[0], slack * pivot[1]
    footprint = _footprint(tileset.tile_size(grid), grid, pivot if layer.form == "tiles" else (0.0, 0.0))
    # A rule can nudge its tile off the grid, so a tile goes in the cell that holds its middle.
    middle = min(grid, tileset.tile_size(grid)) / 2
    stacks: dict[tuple[int, int], list[tuple[int, tuple[Sprite, ...]]]] = {}
    for tile in tiles:
        x, y = tile.numbers("px", 2)
        sprites = tileset.sprites(tile, position, grid) if layer.form == "tiles" else ()
        place = int((y + middle) // grid), int((x + middle) // grid)
        stacks.setdefault(place, []).append((tile.whole("t", 0), sprites))

    places = sorted(stacks)
    packer = Packer()
    codes = packer.pack_any([tuple(stacks[place]) for place in places])
    starts = [
        index
        for index, (row, column) in enumerate(places)
        if not index or places[index - 1] != (row, column - 1)
    ]
    ends = [*starts[1:], len(places)]
    layer.runs = tuple(
        Run(*places[start], codes[start:end]) for start, end in zip(starts, ends, strict=False)
    )
    kinds = []
    for stack in packer.values:
        tags = tuple(
            ("enum tag", tag) for tile_id, _ in reversed(stack) for tag in tileset.tags.get(tile_id, ())
        )
        top = stack[-1][0]
        sprites = tuple(sprite for _, some in stack for sprite in some)
        kinds.append(DraftKind(top, Labels(tags, number=top), footprint=footprint, sprites=sprites))
    layer.kinds = tuple(kinds)


def _footprint(tile_size: int, grid: int, pivot: Point) -> tuple[Outline, ...]:
    """As many whole cells as a tile larger than the grid covers, placed as its picture is."""
    side = tile_size // grid * grid
    if side <= grid:
        return ()
    return (Outline(corners(((grid - side) * pivot[0], (grid - side) * pivot[1], side, side))),)
