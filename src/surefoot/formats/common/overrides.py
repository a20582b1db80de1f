"""The user's `roles`, and what a part of a level has been taken to mean."""

import difflib
import operator
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from surefoot.formats.reading.names import listed, loosely, quoted
from surefoot.model.errors import LevelError
from surefoot.model.roles import MARKER_ROLES, ROLES, role_of, tile_for
from surefoot.model.tile import Tile

Roles = Mapping[Any, str | Tile]  # keyed by names and numbers


@dataclass(frozen=True)
class Meaning:
    """A role, and how something came by it."""

    role: str
    why: str
    custom: Tile | None = None  # stands in for the role's usual tile
    given: bool = False  # by the user, not guessed

    def tile(self, tile_height: float) -> Tile | None:
        if self.role == "empty":
            return None
        return self.custom or tile_for(self.role, tile_height)

    def handed_down(self) -> "Meaning":
        """A layer's meaning, as its tiles and objects take it."""
        return replace(self, why="" if self.role == "empty" else "its layer")


class Overrides:
    """Looks names and numbers up in `roles`, and remembers which of its keys matched nothing."""

    def __init__(self, roles: Roles | None) -> None:
        if roles is not None and not isinstance(roles, Mapping):
            raise TypeError(f"roles must be a dict, such as {{'ground': 'solid'}}, not {roles!r}")
        self._meanings = {_normalized_key(key): _meaning(key, value) for key, value in (roles or {}).items()}
        self._by_words = {loosely(key): key for key in self._meanings if isinstance(key, str)}
        self._by_words.pop("", None)
        self._used: set[str | int] = set()
        self._names_seen: set[str] = set()
        self._numbers_seen: set[int] = set()

    def exactly(self, key: str | int) -> Meaning | None:
        """For a number or a text symbol."""
        key = _normalized_key(key)
        if key in self._meanings:
            self._used.add(key)
        return self._meanings.get(key)

    def __bool__(self) -> bool:
        return bool(self._meanings)

    def learn_names(self, names: Iterable[str]) -> None:
        """Takes all the names in a level. A key that is exactly one of them matches no other."""
        self._names_seen.update(names)
        self._by_words = {loose: key for loose, key in self._by_words.items() if key not in self._names_seen}

    def learn_numbers(self, numbers: Iterable[int]) -> None:
        """Takes all the tile ids and values in a level. A key that is one of them matches no name."""
        self._numbers_seen.update(numbers)

    def named(self, name: str) -> Meaning | None:
        """For a name, whatever its case, separators or plural."""
        key = name if name in self._meanings else self._by_words.get(loosely(name), name)
        return None if _normalized_key(key) in self._numbers_seen else self.exactly(key)

    def unmatched_notes(self) -> list[str]:
        notes = []
        by_case = {name.casefold(): name for name in sorted(self._names_seen) if name}
        for key in self._meanings:
            if key in self._numbers_seen and str(key) in self._names_seen:
                notes.append(
                    f"roles gives {key} to the tile of that number; for what is called '{key}', write '#{key}'"
                )
            if key in self._used:
                continue
            note = f"roles names {quoted(key)}, which matches nothing in this level"
            if isinstance(key, str) and by_case:
                near = difflib.get_close_matches(key.casefold(), by_case, cutoff=0.5)
                near = near or difflib.get_close_matches(key.casefold(), by_case, cutoff=0)
                note += f"; the nearest names are {listed(by_case[name] for name in near)}"
            notes.append(note)
        return notes


def _normalized_key(key: Any) -> str | int:
    """A command line gives numbers as text, so "7" and 7 are one key."""
    if isinstance(key, str):
        return int(key) if re.fullmatch("0|-?[1-9][0-9]{0,17}", key) else key
    try:
        return operator.index(key)
    except TypeError:
        raise TypeError(f"the keys of roles must be names or whole numbers, not {key!r}") from None


def _meaning(key: Any, value: Any) -> Meaning:
    why = f"roles names {quoted(key)}"
    if isinstance(value, Tile):
        role = role_of(value)
        if role in MARKER_ROLES:  # a Tile is terrain, whatever its tag
            role = role_of(replace(value, tag="tagged"))
        return Meaning(role, why, value, given=True)
    if not isinstance(value, str) or value not in ROLES:
        raise LevelError(
            f"roles gives {quoted(key)} the role {quoted(value)}, which does not exist; "
            f"use a sf.Tile or one of: {', '.join(ROLES)}"
        )
    return Meaning(value, why, given=True)
