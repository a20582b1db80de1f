"""Settles the meaning of each layer and all that is in it, from the guesses and the user's `roles`."""

from dataclasses import dataclass

from surefoot.formats.common.draft import DraftLayer
from surefoot.formats.common.overrides import Meaning, Overrides
from surefoot.formats.meaning.cells import cell_meanings
from surefoot.formats.meaning.clues import given
from surefoot.formats.meaning.layers import LayerGuess, guess_layers
from surefoot.formats.meaning.objects import (
    ObjectPlan,
    plan_object,
    settle_paths,
)
from surefoot.formats.meaning.routes import Routes


@dataclass(eq=False)
class LayerPlan:
    """The meanings of one layer and of all that is in it."""

    guess: LayerGuess
    meaning: Meaning
    cells: list[Meaning]
    objects: list[ObjectPlan]


def plan_layers(layers: list[DraftLayer], overrides: Overrides, routes: Routes) -> list[LayerPlan]:
    guesses = guess_layers(layers)
    _drop_last_resort(guesses, overrides)
    plans = [_plan(guess, overrides, routes) for guess in guesses]
    settle_paths([one for plan in plans for one in plan.objects], routes)
    return plans


def _drop_last_resort(guesses: list[LayerGuess], overrides: Overrides) -> None:
    """A layer that was taken only for want of ground is art again once `roles` names the ground."""
    for guess in guesses:
        if guess.last_resort:
            others = (given(other.layer.labels, overrides) for other in guesses if other is not guess)
            if any(meaning is not None and meaning.role == "solid" for meaning in others):
                guess.take("empty", "roles names another layer as solid")
                guess.note = ""


def _plan(guess: LayerGuess, overrides: Overrides, routes: Routes) -> LayerPlan:
    layer = guess.layer
    named = [given(labels, overrides) for labels in (layer.labels, *layer.groups)]
    meaning = next(filter(None, named), Meaning(guess.role, guess.why))
    if layer.form == "image":
        meaning = Meaning("empty", "an image is only art")
    objects = [plan_object(thing, guess, meaning, overrides, routes) for thing in layer.objects]
    return LayerPlan(guess, meaning, cell_meanings(guess, meaning, overrides), objects)


def _meanings_in(plans: list[LayerPlan]) -> list[Meaning]:
    return [meaning for plan in plans for meaning in (*plan.cells, *(one.meaning for one in plan.objects))]


def roles_in(plans: list[LayerPlan]) -> set[str]:
    return {meaning.role for meaning in _meanings_in(plans)}


def settle_roles(plans: list[LayerPlan], roles: set[str]) -> list[str]:
    """Doors, flags and loose platforms mean different things in different company. Returns notes.

    roles: those of the whole world that this room is in.
    """
    meanings = _meanings_in(plans)
    changes = {
        "ledge": ("one_way", "beside solid ground")
        if "solid" in roles_in(plans)
        else ("solid", "and nothing else is solid"),
        "flag": ("empty", "but the level has a goal") if "goal" in roles else ("goal", "and no other goal"),
    }
    if "key" not in roles:
        has_goal = not roles.isdisjoint(("goal", "flag"))
        changes["door"] = (
            ("empty", "but the level has no key") if has_goal else ("goal", "with no key to open it")
        )

    def settled(meaning: Meaning) -> Meaning:
        if meaning.given or meaning.role not in changes:
            return meaning
        role, reason = changes[meaning.role]
        return Meaning(role, f"{meaning.why}, {reason}")

    for plan in plans:
        plan.meaning, plan.cells = settled(plan.meaning), list(map(settled, plan.cells))
        for one in plan.objects:
            one.meaning = settled(one.meaning)
    if "door" in changes and any(meaning.role == "door" and not meaning.given for meaning in meanings):
        outcome = "as the goal" if changes["door"][0] == "goal" else "as open"
        return [f"the level has no key, so its doors are taken {outcome}"]
    return []
