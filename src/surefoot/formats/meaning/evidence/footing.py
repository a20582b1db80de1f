"""What the spawn stands on is ground, whatever it is called; and so is what other things stand on."""

import math
from dataclasses import dataclass

from surefoot.formats.common.draft import DraftObject
from surefoot.formats.meaning.clues import best_clue, codes_marked_solid
from surefoot.formats.meaning.coverage import MAX_LAYERS_COMPARED, is_drawn_over
from surefoot.formats.meaning.evidence.floors import floor_scores
from surefoot.formats.meaning.guesses import ART_HINTS, NEUTRAL_HINTS, Family, LayerGuess, family_of
from surefoot.formats.meaning.measuring.surfaces import ShapeSurface, Surface, TileSurface
from surefoot.formats.meaning.measuring.terrain import (
    bearing_surface,
    bearing_surfaces,
    codes_with,
    fall,
    is_ground,
)
from surefoot.formats.meaning.measuring.witnesses import PROP, SPAWN, STANDER, Witness, spawn_among, witnesses
from surefoot.formats.meaning.plans import LayerPlan, RoomPlan
from surefoot.formats.reading.names import quoted
from surefoot.model.rects import feet

_WIDER_THAN_A_BUSH = 5  # cells
_TALLEST_PROP = 16  # cells
_MOST_FAMILIES = 256


@dataclass(eq=False)
class _Candidate:
    """A tile layer, or a family of objects, that has no role as yet."""

    plan: LayerPlan
    surface: Surface
    family: Family | None = None

    @property
    def is_named_as_art(self) -> bool:
        return self.plan.guess.hint in ART_HINTS

    @property
    def is_plain_tiles(self) -> bool:
        return not (self.is_named_as_art or self.family)


def find_ground(room: RoomPlan) -> None:
    if room.ground_is_given or not (candidates := _candidates(room)):
        return
    found = witnesses(room.layers, room.draft.tile_size)
    grounds = list(filter(is_ground, room.layers))
    is_explicit = any(map(_says_it_collides, grounds))
    if not grounds:
        _choose_first_ground(room, candidates, found)
    elif spawn := spawn_among(found):
        _catch_the_spawn(room, candidates, found, spawn, is_explicit)
    if not is_explicit:
        _catch_the_others(room, candidates, found)


def _candidates(room: RoomPlan) -> list[_Candidate]:
    candidates = []
    for plan in room.layers:
        guess = plan.guess
        if guess.inert or guess.ruled_out or guess.role != "empty":
            continue
        if guess.is_undecided and guess.hint != "passable" and not room.is_filled_by(guess):
            candidates.append(
                _Candidate(plan, TileSurface(guess.layer, codes_with(plan, ("empty", "solid"))))
            )
        families: dict[Family, list[DraftObject]] = {}
        for one in plan.objects:
            thing = one.thing
            if (
                one.meaning.role == "empty"
                and thing.outlines
                and best_clue(thing.labels).hint in NEUTRAL_HINTS
            ):
                families.setdefault(family_of(thing), []).append(thing)
        sink = room.draft.tile_size[1]
        candidates += [
            _Candidate(plan, ShapeSurface(some, sink), family) for family, some in families.items()
        ]
    shapes = sorted((one for one in candidates if one.family), key=_breadth, reverse=True)
    narrowest = set(shapes[_MOST_FAMILIES:])
    return [one for one in candidates if one not in narrowest]


def _breadth(candidate: _Candidate) -> float:
    assert isinstance(candidate.surface, ShapeSurface)
    return sum(thing.rect[2] for thing in candidate.surface.things)


def _says_it_collides(plan: LayerPlan) -> bool:
    guess = plan.guess
    return guess.hint == "collision" or guess.layer.form == "values" or bool(codes_marked_solid(guess.layer))


def _choose_first_ground(room: RoomPlan, candidates: list[_Candidate], found: list[Witness]) -> None:
    """With no ground at all: what most things stand on, and else what is laid out most like ground."""
    floors, spawn = floor_scores(room), spawn_among(found)
    votes = {one: _votes(one, found) for one in candidates}

    def is_likely(one: _Candidate) -> bool:
        guess = one.plan.guess
        if guess in floors and (not one.is_named_as_art or guess.is_foreground):
            return votes[one] >= 0
        return votes[one] >= (SPAWN if guess not in floors else 2 * STANDER)

    def merit(one: _Candidate) -> tuple[int, bool, bool, float]:
        guess = one.plan.guess
        is_hidden = not guess.layer.art.visible  # so it can only be there to collide
        return votes[one], not one.is_named_as_art, is_hidden, floors.get(guess, -math.inf)

    chosen = max(reversed(list(filter(is_likely, candidates))), key=merit, default=None)
    if chosen is None:
        return
    chosen = _tracing_of(chosen, candidates, votes) or chosen
    if spawn is not None and spawn.drop(chosen.surface) < math.inf:
        why = _why_by_spawn(spawn, chosen)
    elif votes[chosen] > 0:
        why = "things stand on it"
    else:
        why = "they are drawn over the floors" if chosen.family else "it has the most floor"
    _promote(room, chosen, why, witnessed=votes[chosen] >= SPAWN)


def _votes(candidate: _Candidate, found: list[Witness]) -> int:
    """Each thing counts for it by standing on it, and against it by being in it."""
    surface, votes = candidate.surface, 0
    for one in found:
        if one.thing is not None and family_of(one.thing) == candidate.family:
            continue
        if one.stands_on(surface):
            votes += one.weight * (1 if one.weight < STANDER else 2)
        elif surface.holds(one.shins):
            votes -= 0 if one.weight == PROP else one.weight * (2 if one.weight == SPAWN else 1)
        elif one.weight == SPAWN and one.drop(surface) < math.inf:
            votes += SPAWN
    return votes


def _tracing_of(
    tiles: _Candidate, candidates: list[_Candidate], votes: dict[_Candidate, int]
) -> _Candidate | None:
    """Shapes that are drawn over a layer's cells, if they bear things as well as it does."""
    if tiles.family is None:
        drawn = [one for one in candidates if one.family and votes[one] >= votes[tiles]]
        for one in drawn[:MAX_LAYERS_COMPARED]:
            assert isinstance(one.surface, ShapeSurface)
            things = one.surface.things
            if len(things) > 1 and is_drawn_over(things, tiles.plan.guess.layer):
                return one
    return None


def _catch_the_spawn(
    room: RoomPlan, candidates: list[_Candidate], found: list[Witness], spawn: Witness, is_explicit: bool
) -> None:
    """With ground elsewhere. Spawns are often put in mid-air, so one that would land on that proves less."""
    to_ground = fall(spawn, bearing_surfaces(room))
    if to_ground <= spawn.slack:
        return
    candidates = [
        one for one in candidates if not one.surface.holds(spawn.shins) or spawn.stands_on(one.surface)
    ]
    plain = [] if is_explicit else [one for one in candidates if one.is_plain_tiles]
    if to_ground == math.inf:
        under = [one for one in candidates if spawn.stands_on(one.surface)]
        if not under and (lower := [one for one in plain if spawn.drop(one.surface) < math.inf]):
            floors = floor_scores(room)
            under = [one for one in lower if one.plan.guess in floors]
    else:
        touched = [one for one in plain if _stands_squarely(spawn, one.surface)]
        under = [one for one in touched if not _is_like_a_bush(one.surface, spawn, to_ground)]
        for one in touched:
            one.plan.guess.question("is taken as art, though the spawn stands on it", "solid")
    if under:
        chosen = max(reversed(under), key=lambda one: (not one.is_named_as_art, _votes(one, found)))
        _drop_idle_ground(room, found, chosen.plan.guess)
        _promote(room, chosen, _why_by_spawn(spawn, chosen))


def _why_by_spawn(spawn: Witness, chosen: _Candidate) -> str:
    return "the spawn stands on it" if spawn.stands_on(chosen.surface) else "the spawn would land on it"


def _stands_squarely(witness: Witness, surface: Surface) -> bool:
    return witness.stands_on(surface, witness.tile_height / 4)


def _width_under(witness: Witness, surface: Surface) -> int:
    """In cells, as far as it matters."""
    assert isinstance(surface, TileSurface)
    x, y = feet(witness.rect)
    under = x, y + surface.layer.cell_size[1] / 2
    return sum(surface.stretch(under, (side, 0), _WIDER_THAN_A_BUSH) for side in (-1, 1)) - 1


def _is_like_a_bush(surface: Surface, spawn: Witness, to_ground: float) -> bool:
    """Whether what is under the spawn is a single cell wide, or is narrow and rests on the ground."""
    assert isinstance(surface, TileSurface)
    (x, y), height = feet(spawn.rect), surface.layer.cell_size[1]
    depth = surface.stretch((x, y + height / 2), (0, 1), _TALLEST_PROP) * height
    return _width_under(spawn, surface) < (2 if to_ground > depth + height / 2 else _WIDER_THAN_A_BUSH)


def _drop_idle_ground(room: RoomPlan, found: list[Witness], chosen: LayerGuess) -> None:
    """A layer that was solid only for want of another is art again, if nothing would land on it."""
    for plan in room.layers:
        if plan.guess.last_resort:
            surface = bearing_surface(plan, room)
            reaches = ((one, math.inf if one.weight == SPAWN else one.slack) for one in found)
            if all(one.drop(surface, reach) == math.inf for one, reach in reaches):
                plan.guess.take_as_art(chosen.why_others_are_art)


def _catch_the_others(room: RoomPlan, candidates: list[_Candidate], found: list[Witness]) -> None:
    """Several enemies or doors that stand on the floors of one layer, and on nothing else, make it ground too."""
    standers = [one for one in found if one.weight >= STANDER]
    plain = [one for one in candidates if one.is_plain_tiles and one.plan.guess.role == "empty"]
    if len(standers) < 2 or not plain:
        return
    surfaces = bearing_surfaces(room)
    loose = [one for one in standers if fall(one, surfaces, one.tile_height) == math.inf]
    for candidate in plain[:MAX_LAYERS_COMPARED]:
        surface = candidate.surface
        borne = sum(_stands_squarely(one, surface) and _width_under(one, surface) > 2 for one in loose)
        inside = [one for one in standers if surface.holds(one.shins)]
        if borne >= max(2, len(standers) / 4, len(inside) + 1) and not spawn_among(inside):
            _promote(room, candidate, "things stand on it")


def _promote(room: RoomPlan, candidate: _Candidate, why: str, witnessed: bool = True) -> None:
    guess = candidate.plan.guess
    if candidate.family is None:
        guess.presume_solid(why)
    else:
        assert isinstance(candidate.surface, ShapeSurface)
        thing = candidate.surface.things[0]
        name = thing.type or thing.name
        what = f"objects like {quoted(name)}" if name else "unnamed objects"
        guess.solid_families |= {candidate.family}
        guess.why, guess.presumed = why.replace(" on it", " on them"), True
        guess.question(f"has {what} that are taken as solid: {guess.why}", "empty", name)
    guess.witnessed = witnessed
    room.replan()
