"""What a layer, tile or object says of itself, and what the user's `roles` says of it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from surefoot.formats.common.draft import DraftLayer, Labels
from surefoot.formats.common.geometry import fills_cell, fitted
from surefoot.formats.common.overrides import Meaning, Overrides
from surefoot.formats.common.vocabulary import (
    SOLID_HINTS,
    all_words_known,
    hint_in,
    hint_in_property,
    mentions,
    names_a_slope,
)
from surefoot.formats.reading.names import loosely, quoted, words

# Properties whose value is a name, as in type=ladder.
TYPE_PROPERTIES = frozenset(
    "type kind class role tag category tiletype collision collisiontype material".split()
)
# The last word of a property in which a spawn says what it spawns, as in nodeType.
_SPAWNED_WORDS = frozenset("type kind class name entity object actor prefab spawn what".split())
_SPAWNED_HINTS = ("player", "enemy", "coin", "key", "hazard", "spring", "platform", "goal", "flag")
# Hints that outlast a `roles` key which only says what is solid.
_HINTS_THAT_BEAT_SOLID = ("one_way", "ladder", "hazard", "ice", "spring")
_SURFACE_HINTS = (*SOLID_HINTS, "one_way", "ladder")
# Of several clues, one to a particular role comes before all these, and these come in this order.
_VAGUE_HINTS = (
    "passable",
    "ledge",
    "collision",
    "scenery",
    "ground",
    "other",
    "moving",
    "outdoors",
    "main",
    "generic",
)


class Clue(NamedTuple):
    hint: str
    why: str
    all_known: bool = True  # its name has no unknown word


NO_CLUE = Clue("", "")


def is_true(value: Any) -> bool:
    """Old files have only text properties."""
    return value is True or value == 1 or (isinstance(value, str) and value.lower() in ("true", "1", "yes"))


def _is_false(value: Any) -> bool:
    return value == 0 or (isinstance(value, str) and value.lower() in ("false", "0", "no"))


def clues(labels: Labels) -> Iterator[Clue]:
    for source, name in labels.names:
        if name and (hint := hint_in(name)):
            yield Clue(hint, f"{source} {quoted(name)}", all_words_known(name))
    if top := _top_only_property(labels.properties):
        yield Clue("one_way", f"of its sides, only {quoted(top)} blocks")
    for name, value in labels.properties.items():
        hint, key = hint_in_property(name), loosely(name)
        why = f"property {quoted(name)}"
        if hint and is_true(value) and not _is_an_amount(key, value, hint):
            yield Clue(hint, why)
        elif _is_false(value):
            if hint == "collision" and not _names_a_side(name):
                yield Clue("passable", f"{why} is false")
            elif key.removeprefix("is") in ("passable", "walkable") and labels.number is not None:
                yield Clue("collision", f"{why} is false")
        elif isinstance(value, str):
            if key == "bodytype":
                yield Clue("collision" if value == "static" else "passable", f"{why} is {quoted(value)}")
            elif key in TYPE_PROPERTIES and (hint := hint_in(value)):
                yield Clue(hint, f"{why} is {quoted(value)}", all_words_known(value))
            elif key in ("collision", "collisiontype") and value:
                yield Clue(
                    "one_way" if value.lower() in ("top", "up") else "collision", f"{why} is {quoted(value)}"
                )


def _is_an_amount(key: str, value: Any, hint: str) -> bool:
    """The number 1 is more often an amount than a yes, as in coins=1."""
    return value == 1 and value is not True and hint not in _SURFACE_HINTS and not _is_yes_or_no(key)


def _is_yes_or_no(key: str) -> bool:
    return key.startswith("is") or key in ("hazard", "spike", "deadly", "lethal")


def _top_only_property(properties: dict[str, Any]) -> str | None:
    """The property that says so, where each side has its own, as in collideUp and collideLeft."""
    sides = [
        name for name, value in properties.items() if is_true(value) and hint_in_property(name) == "collision"
    ]
    return sides[0] if len(sides) == 1 and {"up", "top"} & set(words(sides[0])) else None


def _names_a_side(name: str) -> bool:
    return not {"up", "down", "left", "right", "top", "bottom"}.isdisjoint(words(name))


def best_clue(labels: Labels) -> Clue:
    clue = _first_clue(labels)
    return next(_spawned(labels), clue) if clue.hint == "spawn" else clue


def _first_clue(labels: Labels) -> Clue:
    return min(clues(labels), key=_rank, default=NO_CLUE)


def _spawned(labels: Labels) -> Iterator[Clue]:
    """What a spawn says that it spawns. One that is called "lava cave" or "door" says only where it is."""
    if not any("spawn" in loosely(name) for name in names_in(labels)):
        return  # a "start" is the player's own
    for why, name in _spawn_names(labels):
        hint, all_known = hint_in(name), all_words_known(name)
        noun = next((word for word in reversed(words(name)) if word.isalpha()), "")
        if hint in _SPAWNED_HINTS and (all_known or hint_in(noun) == hint):
            yield Clue(hint, why, all_known)
    for name, value in labels.properties.items():
        is_named = isinstance(value, str) and value[:1].isalpha() and not _is_false(value)
        last = words(name)[-1:]
        names_one = hint_in(name) == "enemy" and (
            all_words_known(name) or not _SPAWNED_WORDS.isdisjoint(last)
        )
        if names_one and (value is True or is_named):
            yield Clue("enemy", f"property {quoted(name)}")


def _spawn_names(labels: Labels) -> Iterator[tuple[str, str]]:
    """Each with its reason."""
    yield from ((f"{source} {quoted(name)}", name) for source, name in labels.names)
    for name, value in labels.properties.items():
        if isinstance(value, str) and not _SPAWNED_WORDS.isdisjoint(words(name)[-1:]):
            yield f"property {quoted(name)} is {quoted(value)}", value


def is_spawner(labels: Labels) -> bool:
    """Whether it is called a spawn, but of something other than the player."""
    return _first_clue(labels).hint == "spawn" and best_clue(labels).hint not in ("spawn", "player")


def has_unknown_name(labels: Labels) -> bool:
    return not all(all_words_known(name) for _, name in _spawn_names(labels))


def telling_name(labels: Labels) -> str:
    """The name that its best clue comes from; empty if there is none."""
    hint = best_clue(labels).hint
    return next((name for name in names_in(labels) if hint_in(name) == hint), "")


def denies_collision(labels: Labels) -> bool:
    """Whether it says outright that it does not block, where "triggers" only suggests so."""
    return any(clue.hint == "passable" for clue in clues(Labels((), labels.properties))) or any(
        mentions(name, "negation") or "passable" in words(name) for _, name in labels.names
    )


def says_it_slopes(labels: Labels) -> bool:
    """By a name, by a property such as slope=1, or by a value such as shape=slope."""
    return any(names_a_slope(name) for _, name in labels.names) or any(
        (names_a_slope(name) and value not in (None, "", "none", "flat") and not _is_false(value))
        or (isinstance(value, str) and names_a_slope(value))
        for name, value in labels.properties.items()
    )


def _rank(clue: Clue) -> int:
    if clue.hint in _VAGUE_HINTS:
        return 2 + _VAGUE_HINTS.index(clue.hint)
    # A ladder's top is often marked one-way too, and a key is often a kind of item.
    return 1 if clue.hint in ("one_way", "coin") else 0


def codes_marked_solid(layer: DraftLayer) -> list[int]:
    """The codes of the tiles that say outright that they are solid."""
    return [code for code, kind in enumerate(layer.kinds, 1) if best_clue(kind.labels).hint == "collision"]


def codes_marked_or_boxed(layer: DraftLayer) -> list[int]:
    """Failing those, the ones whose shape fills the cell: that is drawn only to say that they are solid."""
    return codes_marked_solid(layer) or [
        code
        for code, kind in enumerate(layer.kinds, 1)
        if any(fills_cell(outline, layer.cell_size) for outline in fitted(kind.outlines, layer.cell_size))
    ]


def names_in(labels: Labels) -> list[str]:
    """All that `roles` can call it: its names, its true properties, and values such as that of `type`."""
    names = [name for _, name in labels.names]
    for name, value in labels.properties.items():
        if is_true(value):
            names.append(name)
        elif isinstance(value, str) and loosely(name) in TYPE_PROPERTIES:
            names.append(value)
    return names


def given(labels: Labels, overrides: Overrides) -> Meaning | None:
    """What `roles` says of it: by its number, or else by a name."""
    if not overrides:
        return None
    by_number = None if labels.number is None else overrides.exactly(labels.number)
    found = {name: overrides.named(name) for name in names_in(labels)}
    meanings = [meaning for meaning in found.values() if meaning is not None]
    particular = next((meaning for meaning in meanings if meaning.role != "solid" or meaning.custom), None)
    if by_number or particular or not meanings:
        return by_number or particular
    # Naming the property that makes tiles solid leaves alone the one that makes some of them spikes.
    others = {name: value for name, value in labels.properties.items() if not found.get(name)}
    named_by_property = not any(found[name] for _, name in labels.names)
    return (
        None
        if named_by_property and best_clue(Labels((), others)).hint in _HINTS_THAT_BEAT_SOLID
        else meanings[0]
    )
