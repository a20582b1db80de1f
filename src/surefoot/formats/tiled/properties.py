"""Tiled's custom properties, as Python values."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from surefoot.formats.reading.limits import check_nesting
from surefoot.formats.reading.names import quoted
from surefoot.formats.reading.nodes import Node, at

# Turns a file's name, as a template or tileset has it, into the map's name for it.
Rebase = Callable[[str], str]


@dataclass(frozen=True)
class Properties:
    """Those of an object, or of the template or tile that it inherits from."""

    values: dict[str, Any] = field(default_factory=dict)
    references: dict[str, tuple[int, ...]] = field(default_factory=dict)  # of those that refer to objects
    # Less those within classes, which only XML marks: a map must play alike in both formats.
    links: dict[str, tuple[int, ...]] = field(default_factory=dict)

    def over(self, inherited: "Properties") -> "Properties":
        def merged(own: dict[str, Any], others: dict[str, Any]) -> dict[str, Any]:
            return {name: ids for name, ids in others.items() if name in own or name not in self.values} | own

        return Properties(
            inherited.values | self.values,
            merged(self.references, inherited.references),
            merged(self.links, inherited.links),
        )


def class_of(node: Node) -> str:
    """Tiled 1.9 wrote an object's or a tile's `type` as `class`."""
    return node.text("class") or node.text("type")


def read_properties(owner: Node, rebase: Rebase = str) -> dict[str, Any]:
    """Colours and files stay text, an object is its id, a class is a dict and a list is a list."""
    properties = owner.fields.get("properties")
    if not properties:
        return {}
    check_nesting(properties)
    if isinstance(properties, dict):  # JSON before Tiled 1.2
        types = owner.child("propertytypes").fields
        return {
            name: rebase(value) if types.get(name) == "file" and isinstance(value, str) else value
            for name, value in properties.items()
        }
    return _members(owner.children("properties"), rebase)


def read_with_references(owner: Node, rebase: Rebase = str) -> Properties:
    properties = Properties(read_properties(owner, rebase))
    entries = owner.children("properties") if isinstance(owner.fields.get("properties"), list) else []
    for name, entry in {entry.text("name"): entry for entry in entries}.items():
        if ids := list(_object_ids(entry)):
            properties.references[name] = tuple(filter(None, ids))
            items = _parts(entry) if entry.text("type") == "list" else [entry]
            direct = (_value(item, rebase) for item in items if item.text("type") == "object")
            properties.links[name] = tuple(filter(None, direct))
    return properties


def _object_ids(entry: Node) -> Iterator[int]:
    """To any depth. One that is unset is 0."""
    if entry.text("type") == "object":
        yield _value(entry, str)
    for part in _parts(entry):
        yield from _object_ids(part)


def _parts(entry: Node) -> list[Node]:
    """A list's items, or a class's members."""
    kind, value = entry.text("type"), entry.fields.get("value")
    if kind == "class" and isinstance(value, dict):
        return [Node({"name": name, "type": _json_type(it), "value": it}) for name, it in value.items()]
    return entry.children("value") if kind == "list" or (kind == "class" and isinstance(value, list)) else []


def _json_type(member: Any) -> str:
    """JSON gives no types for a class's members, but does for the items of a list among them."""
    if isinstance(member, list) and all(isinstance(item, dict) and "value" in item for item in member):
        return "list"
    return "class" if isinstance(member, dict) else ""


def _members(entries: list[Node], rebase: Rebase) -> dict[str, Any]:
    members = {}
    for entry in entries:
        name = entry.text("name")
        with at(f"property {quoted(name)}"):
            members[name] = _value(entry, rebase)
    return members


def _value(entry: Node, rebase: Rebase) -> Any:
    kind, value = entry.text("type"), entry.fields.get("value")
    blank = value in (None, "")
    if kind in ("int", "object"):
        return 0 if blank else entry.whole("value")
    if kind == "float":
        return 0.0 if blank else _float(entry)
    if kind == "bool":
        return not blank and entry.flag("value")
    if kind == "file" and isinstance(value, str):
        return rebase(value)
    if kind == "list":
        return [_value(item, rebase) for item in _parts(entry)]
    if kind == "class" and isinstance(value, (list, dict)):
        return _members(_parts(entry), rebase)
    return "" if value is None else value


def _float(entry: Node) -> float:
    """A property is the game's own affair, so unlike a coordinate it may be huge or infinite."""
    try:
        return float(entry.fields["value"])
    except (TypeError, ValueError, OverflowError):
        return entry.number("value")
