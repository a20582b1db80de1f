"""Picks where the player starts, among all that might mark it."""

from surefoot.formats.common.overrides import Meaning
from surefoot.formats.meaning.objects import (
    GIVEN,
    IN_SPAWN_LAYER,
    SPAWN,
)
from surefoot.formats.meaning.plans import LayerPlan
from surefoot.model.constants import Point
from surefoot.model.level import Layer


def _cell_spawn_rank(plan: LayerPlan) -> int:
    ranks = [
        GIVEN if meaning.given else IN_SPAWN_LAYER if plan.meaning.role == "spawn" else SPAWN
        for meaning in plan.cells
        if meaning.role == "spawn"
    ]
    return max(ranks, default=0)


def settle_spawns(plans: list[LayerPlan]) -> None:
    """What only might be the player's spawn is not, where something else surely is."""
    spawns = [one for plan in plans for one in plan.objects if one.meaning.role == "spawn"]
    best = max([one.spawn_rank for one in spawns] + list(map(_cell_spawn_rank, plans)), default=0)
    for one in spawns:
        if one.spawn_rank < min(best, SPAWN):
            one.meaning = Meaning("empty", "")


def chosen_spawn(plans: list[LayerPlan], layers: list[Layer]) -> tuple[Point | None, list[str]]:
    """The feet of the surest, and notes."""
    found = []
    for plan, layer in zip(plans, layers, strict=True):
        ranks = [one.spawn_rank for one in plan.objects] or [_cell_spawn_rank(plan)] * len(layer.objects)
        found += [pair for pair in zip(ranks, layer.objects, strict=True) if pair[1].role == "spawn"]
    if not found:
        return None, ["no spawn is marked; name an object 'player', or use --role NAME=spawn"]
    _, chosen = max(found, key=lambda pair: pair[0])
    x, y = chosen.feet
    notes = [f"{len(found)} things mark a spawn; the one at ({x:g}, {y:g}) is used"]
    return chosen.feet, notes if len(found) > 1 else []
