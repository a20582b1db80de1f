"""Replays as JSON files."""

import json
import os
from pathlib import Path
from typing import Any, Final

from surefoot.formats import plain
from surefoot.game.replays.fingerprint import TILE_FIELDS, tile_fields
from surefoot.game.replays.paths import check_replay_path
from surefoot.game.replays.recording import FORMAT, MOST_BYTES, Checkpoint, Recording
from surefoot.game.stock.settings import Settings
from surefoot.model import checks
from surefoot.model.input import Input
from surefoot.model.saving import real_path, save_atomically
from surefoot.model.tile import Tile

FORMAT_VERSION: Final = 2  # the newest
MOST_TICKS: Final = 24 * 60 * 60 * 60  # a day's play
BUILT_IN: Final = Path(os.path.abspath(__file__)).parents[2] / "demos"
JSON_NAMES: Final = {
    dict: "an object",
    list: "a list",
    str: "text",
    int: "a whole number",
    bool: "true or false",
}


def write(recording: Recording, path: str | os.PathLike[str]) -> None:
    check_replay_path(path, recording.level_path)
    fields = _fields(recording, real_path(path).parent).items()
    lines = [f' "{name}": {json.dumps(value, separators=(",", ":"))}' for name, value in fields]
    save_atomically(path, ("{\n" + ",\n".join(lines) + "\n}\n").encode("ascii"))


def read(path: str | os.PathLike[str]) -> Recording:
    file = Path(path)
    if file.exists() and not file.is_file():
        raise ValueError(f"{file}: this is not a file; name a replay, such as run.json")
    if file.stat().st_size > MOST_BYTES:
        raise ValueError(f"{file}: this is not a replay: it is over {MOST_BYTES >> 20} MB")
    try:
        fields = json.loads(file.read_bytes())
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{file}: this is not a replay, or it is damaged: bad JSON ({error})") from None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise ValueError(f"{file}: this is not a replay; `surefoot play LEVEL --record FILE` makes one")
    version = fields.get("version")
    if type(version) is int and version > FORMAT_VERSION:
        raise ValueError(
            f"{file}: this replay is in format version {version}, which is newer than this Surefoot "
            f"reads ({FORMAT_VERSION}); upgrade with `pip install -U surefoot`"
        )
    try:
        return _recording(fields, file.resolve().parent)
    except (ValueError, TypeError) as error:
        raise ValueError(
            f"{file}: this replay is damaged: {plain(str(error)[:200])}; record it again"
        ) from None


def _fields(recording: Recording, folder: Path) -> dict[str, Any]:
    level: dict[str, Any] = {
        **_level_place(recording.level_path, folder),
        "fingerprint": recording.fingerprint,
    }
    if recording.layer_paths:
        level["layers"] = [_relative(path, folder) for path in recording.layer_paths]
    for name, value in recording.load_options.items():
        if name == "roles":
            value = [
                [_plain_key(key), tile_fields(role) if isinstance(role, Tile) else role]
                for key, role in value.items()
            ]
        elif name == "tile_size" and hasattr(value, "__iter__"):
            value = [int(side) for side in value]
        elif name != "rooms":
            value = _plain_key(value)
        level[name] = value
    row_length = _input_length(recording.has_action)
    return {
        "format": FORMAT,
        "version": recording.version,
        "surefoot": recording.made_by,
        **({"needs": recording.needs} if recording.needs else {}),
        "level": level,
        "settings": recording.settings.as_dict(),
        "inputs": [
            [ticks, _shortest(held.x), _shortest(held.y), held.jump, held.action][:row_length]
            for ticks, held in recording.runs
        ],
        "checkpoints": recording.checkpoints,
    }


def _input_length(has_action: bool) -> int:
    return 5 if has_action else 4


def _plain_key(value: Any) -> str | int:
    """JSON cannot write NumPy's integers."""
    return value if isinstance(value, str) else int(value)


def _shortest(number: float) -> float:
    return int(number) if number.is_integer() else number


def _level_place(level_path: str | None, folder: Path) -> dict[str, Any]:
    if level_path is None:
        return {"path": None}
    if Path(level_path).parent.resolve() == BUILT_IN.resolve():
        return {"path": Path(level_path).name, "built_in": True}
    return {"path": _relative(level_path, folder)}


def _relative(path: str, folder: Path) -> str:
    file = Path(path).parent.resolve() / Path(path).name
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # on another drive
        return file.as_posix()


def _recording(fields: dict[str, Any], folder: Path) -> Recording:
    version = _field(fields, "version", int)
    if version < 1:
        raise ValueError("'version' must be 1 or more")
    level = _field(fields, "level", dict)
    path = None
    if level.get("path", "") is not None:
        path = os.path.normpath((BUILT_IN if level.get("built_in") else folder) / _field(level, "path", str))
    settings = _settings(_field(fields, "settings", dict), version)
    needs = fields.get("needs", "") if version > 1 else ""
    if needs not in ("", "hero", "game"):
        raise ValueError('\'needs\' must be "hero" or "game"')
    row_length = _input_length(bool(needs or settings.abilities))
    runs = tuple(_input_run(row) for row in _rows(fields, "inputs", row_length))
    checkpoints = tuple(_checkpoint(row) for row in _rows(fields, "checkpoints", 7))
    total, ticks = sum(run[0] for run in runs), [point.tick for point in checkpoints]
    if total > MOST_TICKS:
        raise ValueError(f"its inputs last longer than a day ({MOST_TICKS} ticks)")
    if not ticks or ticks[0] != 0 or ticks[-1] != total or ticks != sorted(set(ticks)):
        raise ValueError(
            f"its checkpoints must go in order from tick 0 to the end of its inputs, tick {total}"
        )
    made_by, fingerprint = _field(fields, "surefoot", str), _field(level, "fingerprint", str)
    options = _load_options(level, version)
    layers = _typed(level.get("layers", []), "'layers'", list) if version > 1 else []
    layer_paths = tuple(os.path.normpath(folder / _typed(it, "each of 'layers'", str)) for it in layers)
    return Recording(
        made_by, path, options, fingerprint, settings, runs, checkpoints, version, layer_paths, needs
    )


def _settings(given: dict[str, Any], version: int) -> Settings:
    _field(given, "enemies", bool)
    settings: dict[str, Any] = {name: given.get(name) for name in Settings().as_dict()}
    if version > 1:  # to version 1 these are unknown keys
        settings["hero"] = _typed(given.get("hero", {}), "'hero'", dict)
        settings["abilities"] = _typed(given.get("abilities", []), "'abilities'", list)
        settings["gravity"] = given.get("gravity")
        settings["goal"] = _typed(given["goal"], "'goal'", str, list) if "goal" in given else None
    return Settings(**settings)


def _load_options(level: dict[str, Any], version: int) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for name, kind in (("rooms", bool), ("shapes", str)) if version > 1 else ():
        if name in level:
            options[name] = _field(level, name, kind)
    if "level" in level:
        options["level"] = _typed(level["level"], "'level'", str, int)
    if "tile_size" in level:
        size = _typed(level["tile_size"], "'tile_size'", int, list)
        options["tile_size"] = (
            size if type(size) is int else tuple(_typed(n, "'tile_size'", int) for n in size)
        )
    if "roles" in level:
        options["roles"] = {
            _typed(key, "a key of 'roles'", str, int): _role(role) for key, role in _rows(level, "roles", 2)
        }
    return options


def _role(role: Any) -> Tile | str:
    if type(role) is dict:
        return Tile(**{name: role[name] for name in TILE_FIELDS if name in role})
    return str(_typed(role, "a role", str))


def _input_run(row: list[Any]) -> tuple[int, Input]:
    ticks, x, y = _typed(row[0], "an input's ticks", int), *checks.point(row[1:3], "an input's x and y")
    if ticks < 1 or max(abs(x), abs(y)) > 1:
        raise ValueError(f"an input needs 1 or more ticks, and x and y from -1 to 1, not {row}")
    return ticks, Input(x, y, *(_typed(button, "an input's jump or action", bool) for button in row[3:]))


def _checkpoint(row: list[Any]) -> Checkpoint:
    tick, coins, deaths = (_typed(row[n], "each count in a checkpoint", int) for n in (0, 4, 5))
    x, y = checks.point(row[2:4], "a checkpoint's x and y")
    checksum, won = _typed(row[1], "a checksum", str), _typed(row[6], "a checkpoint's won", bool)
    return Checkpoint(tick, checksum, x, y, coins, deaths, won)


def _rows(fields: dict[str, Any], name: str, length: int) -> list[list[Any]]:
    rows: list[Any] = _field(fields, name, list)
    for number, row in enumerate(rows):
        if type(row) is not list or len(row) != length:
            raise ValueError(f"entry {number} of {name!r} must be a list of {length} values")
    return rows


def _field(fields: dict[str, Any], name: str, kind: type) -> Any:
    if name not in fields:
        raise ValueError(f"{name!r} is missing")
    return _typed(fields[name], repr(name), kind)


def _typed(value: Any, name: str, *kinds: type) -> Any:
    if type(value) not in kinds:
        raise ValueError(f"{name} must be {' or '.join(JSON_NAMES[kind] for kind in kinds)}")
    return value
