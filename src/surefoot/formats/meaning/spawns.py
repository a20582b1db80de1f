"""Picks where the player starts, among all that might mark it."""

from surefoot.formats.common.overrides import Meaning
from surefoot.formats.meaning.clues import has_unknown_name, is_spawner
from surefoot.formats.meaning.notes import Note
from surefoot.formats.meaning.objects import GIVEN, IN_SPAWN_LAYER, NAMES_SPAWN, SPAWN
from surefoot.formats.meaning.plans import LayerPlan
from surefoot.model.constants import Point
from surefoot.model.level import Layer

NO_SPAWN = "no spawn is marked"
_REMEDY = "name an object 'player', or use --role NAME=spawn"


def cell_spawn_rank(plan: LayerPlan) -> int:
    ranks = [
        GIVEN if meaning.given else IN_SPAWN_LAYER if plan.meaning.role == "spawn" else SPAWN
        for meaning in plan.cells
        if meaning.role == "spawn"
    ]
    return max(ranks, default=0)


def settle_spawns(plans: list[LayerPlan]) -> None:
    """What only might be the player's spawn is not, where something else surely is."""
    planned = [one for plan in plans for one in plan.objects]
    spawns = [one for one in planned if one.meaning.role == "spawn"]
    odd = [one for one in spawns if one.spawn_rank == SPAWN and has_unknown_name(one.thing.labels)]
    if odd and any(is_spawner(one.thing.labels) for one in planned):
        for one in odd:  # where spawns say what they spawn, "toad" is not the player
            one.spawn_rank = NAMES_SPAWN
    best = max([one.spawn_rank for one in spawns] + list(map(cell_spawn_rank, plans)), default=0)
    for one in spawns:
        if one.spawn_rank < min(best, SPAWN):
            one.meaning = Meaning("empty", "")


def chosen_spawn(plans: list[LayerPlan], layers: list[Layer]) -> tuple[Point | None, list[Note]]:
    """The feet of the surest, and notes."""
    found = []
    for plan, layer in zip(plans, layers, strict=True):
        ranks = [one.spawn_rank for one in plan.objects] or [cell_spawn_rank(plan)] * len(layer.objects)
        found += [pair for pair in zip(ranks, layer.objects, strict=True) if pair[1].role == "spawn"]
    if not found:
        return None, [Note(f"{NO_SPAWN}; {_REMEDY}")]
    best, chosen = max(found, key=lambda pair: pair[0])
    x, y = chosen.feet
    has_rivals = any(rank == best and thing.feet != chosen.feet for rank, thing in found)
    doubtful = best == NAMES_SPAWN or (has_rivals and best != GIVEN)
    if len(found) > 1:
        said = f"{len(found)} things mark a spawn; the one at ({x:g}, {y:g}) is used"
    elif doubtful:
        said = f"the spawn at ({x:g}, {y:g}) may not be the player's"
    else:
        return chosen.feet, []
    return chosen.feet, [Note(f"{said}; to choose another, {_REMEDY}" if doubtful else said, doubtful)]
