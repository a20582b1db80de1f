"""A room with little evidence of its own agrees with the layers of the same names in rooms that have more."""

import math
from collections import Counter
from dataclasses import dataclass, replace

from surefoot.formats.meaning.evidence.names import has_terrain
from surefoot.formats.meaning.guesses import LayerGuess
from surefoot.formats.meaning.measuring.terrain import bearing_surfaces, fall, is_ground
from surefoot.formats.meaning.measuring.witnesses import STANDER, spawn_among, witnesses
from surefoot.formats.meaning.plans import RoomPlan

# How good a room's evidence for a layer is.
_NONE, _LAYOUT, _STANDERS, _SPAWN, _WITNESSED = range(5)
_DISPUTED_ROLES = ("empty", "solid", "one_way")

_Key = tuple[str, str, int]  # a layer's name and form, and how many before it have both


@dataclass(eq=False)
class _Testimony:
    """What one room has made of its layers."""

    room: RoomPlan
    guesses: dict[_Key, LayerGuess]
    grounds: set[_Key]
    strength: int = _NONE
    bears_its_spawn: bool = False

    def strength_for(self, key: _Key) -> int:
        return _WITNESSED if self.guesses[key].witnessed else self.strength


def agree(rooms: list[RoomPlan]) -> None:
    testimonies = list(map(_testimony, rooms))
    grounds = {key for one in testimonies for key in one.grounds}
    for one in testimonies:
        _weigh(one, grounds)
    precedents = _precedents(testimonies)
    adopted = [(one, _adopted(one, precedents)) for one in testimonies if not one.bears_its_spawn]
    for one, guesses in adopted:
        if guesses != one.room.guesses:
            one.room.guesses = guesses
            one.room.replan()


def _testimony(room: RoomPlan) -> _Testimony:
    seen: Counter[tuple[str, str]] = Counter()
    testimony = _Testimony(room, {}, set())
    for plan in room.layers:
        sort = plan.guess.layer.name, plan.guess.layer.form
        key = (*sort, seen[sort])
        seen[sort] += 1
        testimony.guesses[key] = plan.guess
        if is_ground(plan):
            testimony.grounds.add(key)
    return testimony


def _weigh(testimony: _Testimony, grounds_anywhere: set[_Key]) -> None:
    room, guesses = testimony.room, testimony.guesses
    found, surfaces = witnesses(room.layers, room.draft.tile_size), bearing_surfaces(room)
    spawn = spawn_among(found)
    testimony.bears_its_spawn = spawn is not None and fall(spawn, surfaces) < math.inf
    lacks_usual_ground = any(
        guess.role == "solid" and key in grounds_anywhere and not has_terrain(guess.layer)
        for key, guess in guesses.items()
    )
    if lacks_usual_ground or not testimony.grounds:
        return
    if testimony.bears_its_spawn:
        testimony.strength = _SPAWN
    elif any(one.weight == STANDER and fall(one, surfaces, one.slack) < math.inf for one in found):
        testimony.strength = _STANDERS
    elif not any(
        room.is_filled_by(it) for key, it in guesses.items() if it.ruled_out or key in testimony.grounds
    ):
        testimony.strength = _LAYOUT


def _verdict(guess: LayerGuess) -> tuple[object, ...]:
    trust = guess.trusts_solid_marks, guess.trusts_tile_shapes, guess.pictures_are_art
    return guess.role, guess.open_tiles, guess.solid_families, trust


def _precedents(testimonies: list[_Testimony]) -> dict[_Key, _Testimony]:
    """For each layer, a room that has the best evidence for it, and agrees with most such rooms."""
    cases = [
        (key, _verdict(guess), one)
        for one in testimonies
        for key, guess in one.guesses.items()
        if one.strength_for(key) and not guess.inert and has_terrain(guess.layer)
    ]
    tally = Counter((key, verdict, one.strength_for(key)) for key, verdict, one in cases)
    best: dict[_Key, tuple[int, int]] = {}
    precedents = {}
    for key, verdict, one in cases:
        merit = one.strength_for(key), tally[key, verdict, one.strength_for(key)]
        if merit > best.get(key, (0, 0)):
            best[key], precedents[key] = merit, one
    return precedents


def _adopted(own: _Testimony, precedents: dict[_Key, _Testimony]) -> list[LayerGuess]:
    named = {key for key in own.grounds if not own.guesses[key].presumed}
    alike = {
        other: _is_built_alike(own, named, other) for other in {*map(precedents.get, own.guesses)} if other
    }
    guesses = []
    for key, guess in own.guesses.items():
        other = precedents.get(key)
        if other is not None and alike[other] and _yields(key, own, other):
            guess = replace(other.guesses[key], layer=guess.layer)
        guesses.append(guess)
    return guesses


def _is_built_alike(own: _Testimony, named: set[_Key], other: _Testimony) -> bool:
    """The maps of a Tiled world need not be: "Ground" may be art in one, only since that has "Collisions"."""
    return not named or (named <= other.guesses.keys() and not other.grounds.isdisjoint(own.guesses))


def _yields(key: _Key, own: _Testimony, other: _Testimony) -> bool:
    guess, precedent = own.guesses[key], other.guesses[key]
    if guess.inert or guess.witnessed or _verdict(guess) == _verdict(precedent):
        return False
    if not all(one.role in _DISPUTED_ROLES or one.ruled_out for one in (guess, precedent)):
        return guess.ruled_out or precedent.ruled_out
    is_presumed = any(own.guesses[ground].presumed for ground in own.grounds)
    return other.strength_for(key) > own.strength or is_presumed
