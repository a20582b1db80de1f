"""Templates, of which a map's objects and a tile's collision shapes can be instances."""

from functools import partial
from typing import NamedTuple

from surefoot.formats.reading.files import Reading, beside, rebased
from surefoot.formats.reading.names import quoted
from surefoot.formats.reading.nodes import Node, at
from surefoot.formats.tiled.documents import read_document
from surefoot.formats.tiled.properties import Properties, Rebase, class_of, read_with_references

_SHAPE_KEYS = ("polygon", "polyline", "ellipse", "capsule", "point")


class Template(NamedTuple):
    path: str
    node: Node
    tilesets: list[Node]  # one, if it is of a tile
    properties: Properties


class Instance(NamedTuple):
    """An object, with all that it takes from its template if it has one."""

    node: Node
    type: str
    properties: Properties
    template: Template | None = None


class Templates:
    """Those of one map, each read once."""

    def __init__(self, map_path: str, reading: Reading) -> None:
        self._map_path, self._reading = map_path, reading
        self._by_path: dict[str, Template] = {}

    def rebase_from(self, holder: str) -> Rebase:
        """For the properties in the file `holder`."""
        return partial(rebased, holder=holder, new_holder=self._map_path)

    def instance(self, own: Node, holder: str) -> Instance:
        """`holder` is the file that the object is in."""
        properties = read_with_references(own, self.rebase_from(holder))
        if not own.text("template"):
            return Instance(own, class_of(own), properties)
        template = self._template(holder, own.text("template"))
        inherited = template.node.fields
        if any(key in own for key in _SHAPE_KEYS):
            inherited = {key: value for key, value in inherited.items() if key not in _SHAPE_KEYS}
        kind = class_of(own) or class_of(template.node)
        return Instance(Node(inherited | own.fields), kind, properties.over(template.properties), template)

    def _template(self, holder: str, source: str) -> Template:
        with at(f"template {quoted(source)}"):
            path = beside(holder, source)
            if path not in self._by_path:
                root = read_document(path, "template", self._reading)
                node, tilesets = root.child("object"), [root.child("tileset")] if "tileset" in root else []
                properties = read_with_references(node, self.rebase_from(path))
                self._by_path[path] = Template(path, node, tilesets, properties)
        return self._by_path[path]
