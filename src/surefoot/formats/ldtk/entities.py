"""LDtk's entities and fields."""

from typing import Any

from surefoot.formats.common.draft import DraftObject, Labels
from surefoot.formats.ldtk.definitions import Definitions
from surefoot.formats.reading.limits import check_nesting
from surefoot.formats.reading.nodes import Node
from surefoot.model.art import Sprite
from surefoot.model.cells import Outline
from surefoot.model.constants import Point, Rect
from surefoot.model.rects import corners

_MAX_REPEATS = 256  # past this, a repeated picture is stretched instead


def read_fields(owner: Node) -> dict[str, Any]:
    """The values as LDtk writes them: a point is {"cx": ..., "cy": ...}, and an enum is its name."""
    fields = {
        field.text("__identifier"): field.fields.get("__value") for field in owner.children("fieldInstances")
    }
    check_nesting(fields)
    return fields


def read_entity(node: Node, offset: Point, grid: int, definitions: Definitions) -> DraftObject:
    identifier = node.text("__identifier")
    definition = definitions.entity(identifier)
    width = node.number("width", definition.number("width", grid))
    height = node.number("height", definition.number("height", grid))
    pivot = node.numbers("__pivot", 2, [definition.number("pivotX", 0), definition.number("pivotY", 0)])
    x, y = node.numbers("px", 2)
    rect = offset[0] + x - pivot[0] * width, offset[1] + y - pivot[1] * height, width, height
    points = corners(rect)
    fields = read_fields(node)
    tags = [tag for tag in node.items("__tags") or definition.items("tags") if isinstance(tag, str)]
    labels = Labels((("entity", identifier), *(("tag", tag) for tag in tags)), fields)
    thing = DraftObject(identifier, identifier, labels, "box", rect, points, (Outline(points),))
    thing.sprites = _sprites(node.child("__tile"), definition, rect, pivot, definitions)
    thing.id = node.text("iid") or None

    column, row = node.numbers("__grid", 2, [x // grid, y // grid])
    values = [item for value in fields.values() for item in (value if isinstance(value, list) else [value])]
    records = [Node(value) for value in values if isinstance(value, dict)]
    thing.references = _references(node, fields)
    thing.links = tuple(link for some in thing.references.values() for link in some)
    thing.stops = tuple(
        ((record.number("cx") - column) * grid, (record.number("cy") - row) * grid)
        for record in records
        if "cx" in record
    )
    return thing


def _references(entity: Node, fields: dict[str, Any]) -> dict[str, tuple[int | str, ...]]:
    """A reference field that is unset refers to nothing."""
    types = {field.text("__identifier"): field.text("__type") for field in entity.children("fieldInstances")}
    references = {}
    for name, value in fields.items():
        items = value if isinstance(value, list) else [value]
        ids = [Node(it).text("entityIid") for it in items if isinstance(it, dict) and "entityIid" in it]
        if ids or "EntityRef" in types[name]:
            references[name] = tuple[int | str, ...](ids)
    return references


def _sprites(
    tile: Node, definition: Node, rect: Rect, pivot: list[float], definitions: Definitions
) -> tuple[Sprite, ...]:
    image = definitions.tileset(tile.whole("tilesetUid")).image if "tilesetUid" in tile else ""
    if not image:
        return ()
    source = tile.numbers("srcRect", 4) if "srcRect" in tile else [tile.number(key) for key in "xywh"]
    left, top, tile_width, tile_height = map(int, source)
    x, y, width, height = rect
    if min(tile_width, tile_height, width, height) <= 0:
        return ()
    mode, size = definition.text("tileRenderMode"), (width, height)
    if mode == "Repeat" and width * height <= _MAX_REPEATS * tile_width * tile_height:
        return tuple(
            Sprite(
                image,
                (left, top, min(tile_width, int(width) - dx), min(tile_height, int(height) - dy)),
                (x + dx, y + dy),
                None,
            )
            for dy in range(0, int(height), tile_height)[:_MAX_REPEATS]
            for dx in range(0, int(width), tile_width)[:_MAX_REPEATS]
        )
    if mode == "FitInside":
        scale = min(width / tile_width, height / tile_height)
        size = tile_width * scale, tile_height * scale
    elif mode == "FullSizeUncropped":
        size = tile_width, tile_height
    elif mode in ("Cover", "FullSizeCropped"):
        scale = max(width / tile_width, height / tile_height) if mode == "Cover" else 1
        size = min(width, tile_width * scale), min(height, tile_height * scale)
        shown = max(1, round(size[0] / scale)), max(1, round(size[1] / scale))
        left += round((tile_width - shown[0]) * pivot[0])
        top += round((tile_height - shown[1]) * pivot[1])
        tile_width, tile_height = shown
    position = x + (width - size[0]) * pivot[0], y + (height - size[1]) * pivot[1]
    return (Sprite(image, (left, top, tile_width, tile_height), position, size),)
