"""What `surefoot info` prints: what each part of a level was taken as, and why."""

from collections import Counter
from typing import Any

from surefoot.formats.common.solidity import role_argument
from surefoot.formats.reading.names import counted, listed, plain, quoted
from surefoot.model.level import Layer, Level, Room

_ROLE_WIDTH = len("conveyor_right")
_LOOKS_LIKE = {"water": "water", "crate": "a crate", "moving_hazard": "a hazard with a path"}


def summarize(level: Level) -> dict[str, Any]:
    """Plain data for `--json`."""
    suggestions = [{"name": name, "role": role} for name, role in level._suggestions]
    rooms = [{"name": room.name, "rect": list(room.rect)} for room in level._rooms]
    return {
        "size": [level.columns, level.rows],
        "tile_size": list(level.tile_size),
        "rect": list(level.rect),
        "spawn": None if level.spawn is None else list(level.spawn),
        "notes": list(level.notes),
        "layers": [_summarize_layer(layer) for layer in level.layers],
    } | {key: some for key, some in (("rooms", rooms), ("suggestions", suggestions)) if some}


def _summarize_layer(layer: Layer) -> dict[str, Any]:
    summary: dict[str, Any] = {"name": layer.name, "role": layer.role, "why": layer._why}
    if layer._kind == "objects":
        summary["objects"] = len(layer.objects)
    else:
        summary["cells"] = len(layer.cells)
    return summary | {"contents": _contents(layer)}


def _contents(layer: Layer) -> list[dict[str, Any]]:
    """What is in a layer, grouped by role and reason, with the tile ids or names that `roles` can use."""
    groups: dict[tuple[str, str], Counter[Any]] = {}
    if layer._kind == "objects":
        for thing in layer.objects:
            groups.setdefault((thing.role, thing._why), Counter())[thing.type or thing.name] += 1
    else:
        counts: Counter[str] = Counter()
        for run in layer.cells._runs:
            counts.update(run.codes.replace("\0", ""))
        for code, count in counts.items():
            if (kind := layer.cells._palette[ord(code)]) is not None:
                groups.setdefault((kind.role, kind.why), Counter())[kind.tile_id] += count
    return [
        {"role": role, "why": why, "count": keys.total(), "keys": sorted(key for key in keys if key != "")}
        for (role, why), keys in sorted(groups.items(), key=lambda group: (group[0][0] == "empty", group[0]))
    ]


def describe(level: Level) -> str:
    """The same for people. Names from the file are made safe to print."""
    spawn = "none" if level.spawn is None else f"({level.spawn[0]:.10g}, {level.spawn[1]:.10g})"
    lines = [
        f"{level.columns}x{level.rows} cells of {level.tile_size[0]}x{level.tile_size[1]} px; spawn: {spawn}"
    ]
    if level._rooms:
        lines += ["", "Rooms:", *map(_describe_room, level._rooms)]
    for layer in level.layers:
        lines += ["", *_describe_layer(layer)]
    if level.notes:
        lines += ["", "Notes:", *(f"  - {note}" for note in level.notes)]
    if level._suggestions:
        lines += ["", "Suggestions:", *(_suggestion(name, role) for name, role in level._suggestions)]
    return "\n".join(map(plain, lines))


def _describe_room(room: Room) -> str:
    x, y, width, height = (f"{number:.10g}" for number in room.rect)
    return f"  {quoted(room.name)}, {width}x{height} px at ({x}, {y})"


def _suggestion(name: str, role: str) -> str:
    return (
        f"  - {quoted(name)} looks like {_LOOKS_LIKE[role]}; if it is, add --role {role_argument(name, role)}"
    )


def _describe_layer(layer: Layer) -> list[str]:
    noun = "object" if layer._kind == "objects" else "cell"
    if layer._kind == "image" or (layer._art.sprites and not layer.cells):
        size = "art"
    else:
        size = counted(len(layer.objects if noun == "object" else layer.cells), noun)
    hidden = "" if layer._art.visible else ", hidden"
    why = f" ({layer._why})" if layer._why else ""
    lines = [f"Layer {quoted(layer.name)}, {size}{hidden}: {layer.role}{why}"]
    for group in _contents(layer):
        line = f"  {group['role']:<{_ROLE_WIDTH}} {counted(group['count'], noun)}"
        if group["keys"]:
            line += f" of {listed(group['keys'])}"
        lines.append(line + (f" ({group['why']})" if group["why"] else ""))
    return lines
