"""What a level's notes say of its layers, and which of them are doubts."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from surefoot.formats.common.draft import DraftLayer, Labels
from surefoot.formats.common.solidity import layer_key, role_argument
from surefoot.formats.meaning.clues import best_clue, given, names_in, says_it_slopes, telling_name
from surefoot.formats.meaning.plans import GROUND_ROLES, LayerPlan, RoomPlan
from surefoot.formats.reading.names import counted, listed, quoted
from surefoot.model.roles import SOLID_ROLES


class Note(NamedTuple):
    text: str
    doubtful: bool = False  # it tells of a guess that may be wrong, and would change where a player can go


def remedy(key: str, role: str) -> str:
    return f"if that is wrong, use --role {role_argument(key, role)}"


def key_for(labels: Labels | None, layer: DraftLayer) -> str:
    """What `roles` can call a tile or object; failing that, its layer."""
    if labels is not None:
        if name := telling_name(labels) or next(filter(None, names_in(labels)), None):
            return name
        if labels.number is not None:
            return str(labels.number)
    return layer_key(layer.name)


def guess_notes(room: RoomPlan) -> Iterator[Note]:
    for plan in room.layers:
        guess = plan.guess
        if guess.doubt and not plan.meaning.given and _rests_on_the_guess(plan):
            key, role = guess.remedy
            advice = remedy(key or layer_key(guess.layer.name), role)
            is_settled = room.ground_is_given and guess.role == "empty"
            yield Note(f"layer {quoted(guess.layer.name)} {guess.doubt}; {advice}", not is_settled)


def _rests_on_the_guess(plan: LayerPlan) -> bool:
    """False where all that is in the layer has its role some other way."""
    role = "solid" if plan.guess.solid_families else plan.guess.role
    return any(meaning.role == role and not meaning.given for meaning in plan.contents)


def content_notes(plan: LayerPlan, room: RoomPlan, traced: bool) -> Iterator[Note]:
    """Once its objects have been made. `traced` is whether tiles will take the shapes of their pictures."""
    layer = plan.guess.layer
    problems = Counter(one.problem for one in plan.objects if one.problem)
    guessed = {one.problem for one in plan.objects if one.meaning.role != "empty" and not one.meaning.given}
    notes = [
        Note(f"{counted(count, 'object')} {problem.text}", problem.doubtful and problem in guessed)
        for problem, count in problems.items()
    ]
    notes += [*_half_named_ground(plan), *_shapeless_slopes(plan, room, traced)]
    return (Note(f"layer {quoted(layer.name)}: {text}", doubtful) for text, doubtful in notes)


def _half_named_ground(plan: LayerPlan) -> Iterator[Note]:
    """In "crumbling floor", the word that is not understood may be the one that matters."""
    if plan.meaning.role in SOLID_ROLES:
        return
    solids = (
        one.thing.labels for one in plan.objects if one.meaning.role in GROUND_ROLES and not one.meaning.given
    )
    names = [telling_name(labels) for labels in solids if _is_half_named_ground(labels)]
    if names := list(filter(None, names)):
        said = f"objects called {listed(names, most=4)} are taken as solid by part of that name"
        yield Note(f"{said}; {remedy(names[0], 'empty')}", doubtful=True)


def _is_half_named_ground(labels: Labels) -> bool:
    clue = best_clue(labels)
    return clue.hint == "ground" and not clue.all_known


def _shapeless_slopes(plan: LayerPlan, room: RoomPlan, traced: bool) -> Iterator[Note]:
    slopes = [
        kind
        for kind, meaning in zip(plan.guess.layer.kinds, plan.cells, strict=True)
        if meaning.role in SOLID_ROLES
        and not (kind.outlines or kind.footprint or (meaning.custom and meaning.custom.shape))
        and not (traced and kind.sprites)
        and says_it_slopes(kind.labels)
    ]
    if ids := sorted({kind.tile_id for kind in slopes}):
        said = "tile {} says that it is a slope, but has no shape, so it is a full block"
        if len(ids) > 1:
            said = "tiles {} say that they are slopes, but have no shapes, so they are full blocks"
        advice = "give sf.Tile(shape=...) as the role"
        if any(kind.sprites for kind in slopes):
            advice = f'load with shapes="image" (--shapes image), draw a collision shape in the tileset, or {advice}'
        yield Note(
            f"{said.format(listed(ids))}; {advice}",
            doubtful=any(given(kind.labels, room.overrides) is None for kind in slopes),
        )
