"""Tiled's custom properties, as Python values."""

from typing import Any

from surefoot.formats.reading.limits import check_nesting
from surefoot.formats.reading.names import quoted
from surefoot.formats.reading.nodes import Node, at


def class_of(node: Node) -> str:
    """Tiled 1.9 wrote an object's or a tile's `type` as `class`."""
    return node.text("class") or node.text("type")


def read_properties(owner: Node) -> dict[str, Any]:
    """Colours and files stay text, an object is its id, a class is a dict and a list is a list."""
    properties = owner.fields.get("properties")
    if not properties:
        return {}
    check_nesting(properties)
    if isinstance(properties, dict):  # JSON before Tiled 1.2
        return dict(properties)
    return _members(owner.children("properties"))


def linked_ids(owner: Node) -> dict[str, list[int]]:
    """The ids of the objects that each property points at: one, none if it is unset, or a list of them."""
    if not isinstance(owner.fields.get("properties"), list):
        return {}
    return {entry.text("name"): _ids(entry) for entry in owner.children("properties")}


def _ids(entry: Node) -> list[int]:
    items = entry.children("value") if entry.text("type") == "list" else [entry]
    return [number for item in items if item.text("type") == "object" and (number := _value(item))]


def _members(entries: list[Node]) -> dict[str, Any]:
    members = {}
    for entry in entries:
        name = entry.text("name")
        with at(f"property {quoted(name)}"):
            members[name] = _value(entry)
    return members


def _value(entry: Node) -> Any:
    kind, value = entry.text("type"), entry.fields.get("value")
    blank = value in (None, "")
    if kind in ("int", "object"):
        return 0 if blank else entry.whole("value")
    if kind == "float":
        return 0.0 if blank else _float(entry)
    if kind == "bool":
        return not blank and entry.flag("value")
    if kind == "list":
        return [_value(item) for item in entry.children("value")]
    if kind == "class" and isinstance(value, list):  # as XML has it; JSON gives a plain object
        return _members(entry.children("value"))
    return "" if value is None else value


def _float(entry: Node) -> float:
    """A property is the game's own affair, so unlike a coordinate it may be huge or infinite."""
    try:
        return float(entry.fields["value"])
    except (TypeError, ValueError, OverflowError):
        return entry.number("value")
