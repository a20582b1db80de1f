"""What an object's own properties say of how far and how fast it goes, under the many names that games use."""

from typing import Any

from surefoot.formats.common.draft import DraftObject
from surefoot.formats.meaning.clues import is_true
from surefoot.formats.reading.names import loosely, words
from surefoot.formats.reading.nodes import as_number
from surefoot.model.constants import Point, Rect

_OFFSET_KEYS = ("d{}", "move{}", "distance{}", "{}distance", "travel{}", "range{}")
_DISTANCE_KEYS = ("distance", "movedistance", "traveldistance", "range")
_END_KEYS = ("end{}", "to{}", "target{}", "dest{}")


def loose_properties(thing: DraftObject) -> dict[str, Any]:
    return {loosely(name): value for name, value in thing.labels.properties.items()}


def first_number(properties: dict[str, Any], *keys: str) -> float | None:
    """The first that is a number other than 0; failing that, 0 if one is 0."""
    numbers = [number for key in keys if (number := as_number(properties.get(key))) is not None]
    return next((round(number, 9) for number in numbers if number), 0.0) if numbers else None


def has_arcade_speed(properties: dict[str, Any]) -> bool:
    """Arcade's games give `change_x` or `change_y`, and boundaries to turn at."""
    return bool(first_number(properties, "changex", "changey"))


def travel_of(properties: dict[str, Any], rect: Rect) -> Point:
    """How far it goes, given as a distance or as where its top left ends."""
    steps = []
    for axis, start in zip("xy", rect, strict=False):
        end = first_number(properties, *(key.format(axis) for key in _END_KEYS))
        step = first_number(properties, *(key.format(axis) for key in _OFFSET_KEYS))
        steps.append(step or (0.0 if end is None else end - start))
    return (steps[0], steps[1]) if any(steps) else _along_axis(properties)


def _along_axis(properties: dict[str, Any]) -> Point:
    """A distance with a direction beside it; to the right if there is none."""
    distance = first_number(properties, *_DISTANCE_KEYS) or 0.0
    said = {word for key in ("direction", "axis") for word in words(str(properties.get(key, "")))}
    if said & {"left", "up"}:
        distance = -distance
    vertical = said & {"y", "vertical", "up", "down"} or is_true(properties.get("vertical"))
    return (0.0, distance) if vertical else (distance, 0.0)
