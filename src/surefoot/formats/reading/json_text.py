"""Parses JSON within the limits, or says where it is broken."""

import json
from collections import Counter
from typing import Any

from surefoot.formats.reading.limits import MAX_CELLS, MAX_LAYERS, Budget, too_deep
from surefoot.model.errors import LevelError

_SMALL_FILE = 1 << 21  # characters; whatever so few hold fits in memory, to be counted as it is read
_CHECK_INTERVAL = 1 << 19  # JSON objects
_HEADER_VALUES = 1 << 12  # room for what goes round the most cells allowed


class BadJsonError(LevelError):
    """The text is broken, rather than past a limit."""


class _Tally:
    """Counts each JSON object by the keys that the editors write for it, and keeps none."""

    def __init__(self) -> None:
        self._keys: Counter[str] = Counter()
        self._seen = self._layers = self._objects = self._corners = 0
        self._trailing_corners = 0  # points since the last other object, which may be an outline left open
        self._entities_by_level: list[int] = []

    def add(self, fields: dict[str, Any]) -> None:
        if "x" in fields and len(fields) <= 2:
            self._trailing_corners += 1
            return
        self._trailing_corners = 0
        self._keys.update(iter(fields))
        self._layers += fields.get("type") in ("tilelayer", "objectgroup", "imagelayer")
        self._objects += _length(fields.get("objects"))
        self._corners += _length(fields.get("polygon") or fields.get("polyline"))
        if "layerInstances" in fields:
            self._entities_by_level.append(self._keys.pop("__grid", 0))
        self._seen += 1
        if self._seen % _CHECK_INTERVAL == 0:
            self._check_so_far()

    def _check_so_far(self) -> None:
        budget, keys = Budget(), self._keys
        budget.objects(max(self._objects, keys["rotation"], keys["template"]))
        budget.properties(keys["value"])
        budget.corners(self._corners + self._trailing_corners)
        budget.layers(self._layers - keys["objectgroup"])  # a tile's collision shapes are typed as a layer

    def check(self) -> None:
        self._check_so_far()
        # The limit is for one LDtk level, and which is wanted is not yet known.
        Budget().objects(min(self._entities_by_level, default=self._keys["__grid"]))


def _length(value: Any) -> int:
    return len(value) if isinstance(value, list) else 0


def _check_limits(text: str) -> None:
    # `json` has no hook for a list or its items, so their punctuation has to stand for them.
    if text.count(",") > MAX_CELLS + _HEADER_VALUES:
        raise LevelError(f"too large: the limit is {MAX_CELLS:,} cells or other values; split the level")
    json_objects = text.count("{")
    Budget().elements(json_objects + text.count("["))
    if json_objects > MAX_LAYERS:
        tally = _Tally()
        try:
            json.loads(text, object_hook=tally.add, parse_int=bool, parse_float=bool)  # True takes no memory
        finally:
            tally.check()  # even if it is cut off, since mending that would not help


def parse_json(text: str) -> Any:
    try:
        if len(text) > _SMALL_FILE:
            _check_limits(text)
        return json.loads(text)
    except json.JSONDecodeError as error:
        cut_off = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the JSON ends too soon; the file may be cut off" if cut_off else f"bad JSON: {error.msg}"
        raise BadJsonError(f"line {error.lineno}, column {error.colno}: {cause}") from None
    except RecursionError:
        raise too_deep() from None
    except LevelError:
        raise
    except ValueError:
        raise LevelError("it holds a number with too many digits") from None
