"""What an LDtk project defines once for all its levels."""

from functools import cached_property

from surefoot.formats.reading.files import Reading
from surefoot.formats.reading.nodes import Node
from surefoot.model.art import Sprite
from surefoot.model.constants import Point

_NOTHING = Node({})


class Tileset:
    def __init__(self, node: Node, path: str, reading: Reading) -> None:
        self._node, self._path, self._reading = node, path, reading

    @cached_property
    def image(self) -> str:
        """Empty for LDtk's built-in icons, which are in no file."""
        return self._reading.image(self._path, self._node.text("relPath"))

    @cached_property
    def tags(self) -> dict[int, list[str]]:
        """The enum values of each tagged tile."""
        tags: dict[int, list[str]] = {}
        for tag in self._node.children("enumTags"):
            for tile_id in tag.items("tileIds"):
                tags.setdefault(Node({"tileIds": tile_id}).whole("tileIds"), []).append(
                    tag.text("enumValueId")
                )
        return tags

    def tile_size(self, grid: int) -> int:
        return self._node.whole("tileGridSize", grid, least=1)

    def sprites(self, tile: Node, position: Point, grid: int) -> tuple[Sprite, ...]:
        if not self.image:
            return ()
        (x, y), size, flips = tile.numbers("src", 2), self.tile_size(grid), tile.whole("f", 0)
        area, opacity = (int(x), int(y), size, size), tile.opacity("a")
        flipped = False, bool(flips & 1), bool(flips & 2)
        return (Sprite(self.image, area, position, None, *flipped, opacity=opacity, shapeless=True),)


class Definitions:
    def __init__(self, project: Node, path: str, reading: Reading) -> None:
        definitions = project.child("defs")
        self._path, self._reading = path, reading
        self._layers = {node.whole("uid", -1): node for node in definitions.children("layers")}
        self._layers_by_name = {node.text("identifier"): node for node in definitions.children("layers")}
        self._entities = {node.text("identifier"): node for node in definitions.children("entities")}
        self._tilesets = {
            node.whole("uid"): Tileset(node, path, reading) for node in definitions.children("tilesets")
        }

    def layer(self, instance: Node) -> Node:
        named = self._layers_by_name.get(instance.text("__identifier"), _NOTHING)
        return self._layers.get(instance.whole("layerDefUid", -2), named)

    def entity(self, identifier: str) -> Node:
        return self._entities.get(identifier, _NOTHING)

    def tileset(self, uid: int, image: str = "") -> Tileset:
        """One that is not defined has only `image` to go by."""
        return self._tilesets.get(uid) or Tileset(Node({"relPath": image}), self._path, self._reading)
