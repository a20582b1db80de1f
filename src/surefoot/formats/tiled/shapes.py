"""The shape of a Tiled object, whether on a map or among a tile's collision shapes."""

from surefoot.formats.common.draft import ObjectForm
from surefoot.formats.common.geometry import rounded
from surefoot.formats.reading.nodes import Node
from surefoot.model.cells import Outline
from surefoot.model.rects import corners


def read_shape(node: Node) -> tuple[ObjectForm, Outline]:
    """Its form, and its outline from its own origin, before rotation. A point has no corners."""
    for key, closed in (("polygon", True), ("polyline", False)):
        if points := tuple((point.number("x"), point.number("y")) for point in node.children(key)):
            return "polygon" if closed else "line", Outline(points, closed)
    width, height = node.number("width", 0), node.number("height", 0)
    if "text" in node:
        return "text", Outline(corners((0.0, 0.0, width, height)))
    if node.flag("point") or width == height == 0:
        return "point", Outline(())
    if node.flag("ellipse"):
        return "round", Outline(rounded(width, height, (width / 2, height / 2)))
    if node.flag("capsule"):
        radius = min(width, height) / 2
        return "round", Outline(rounded(width, height, (radius, radius)))
    return "box", Outline(corners((0.0, 0.0, width, height)))
