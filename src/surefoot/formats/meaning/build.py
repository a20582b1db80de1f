"""Turns a draft into a `Level`."""

from collections import Counter
from dataclasses import dataclass, replace

from surefoot.formats.draft import Draft, DraftLayer
from surefoot.formats.files import Reading
from surefoot.formats.limits import Budget, check_in_world
from surefoot.formats.markers import marker_objects
from surefoot.formats.meaning.cells import cell_kind, cell_meanings
from surefoot.formats.meaning.clues import given, names_in
from surefoot.formats.meaning.extent import grown
from surefoot.formats.meaning.ladders import joined_ladders
from surefoot.formats.meaning.layers import LayerGuess, guess_layers
from surefoot.formats.meaning.objects import (
    GIVEN,
    IN_SPAWN_LAYER,
    SPAWN,
    Placed,
    level_object,
    place_object,
    settle_paths,
)
from surefoot.formats.meaning.routes import Routes
from surefoot.formats.names import counted, quoted
from surefoot.formats.nodes import at
from surefoot.formats.overrides import Meaning, Overrides
from surefoot.formats.solidity import nothing_solid
from surefoot.model.cells import Cells
from surefoot.model.constants import Point
from surefoot.model.level import Layer, Level
from surefoot.model.roles import SOLID_ROLES


@dataclass(eq=False)
class _Plan:
    """The meanings of one layer and of all that is in it."""

    guess: LayerGuess
    meaning: Meaning
    cells: list[Meaning]
    objects: list[Placed]


def build_level(draft: Draft, overrides: Overrides, reading: Reading) -> Level:
    (column, row), (width, height) = draft.first_cell, draft.tile_size
    check_in_world(
        column * width, row * height, (column + draft.columns) * width, (row + draft.rows) * height
    )
    if overrides:
        overrides.learn_names(name for labels in draft.all_labels() for name in names_in(labels))
    routes = Routes(draft, reading.budget)
    guesses = guess_layers(draft.layers)
    _drop_last_resort(guesses, overrides)
    plans = [_plan(guess, overrides, routes) for guess in guesses]
    placed = [one for plan in plans for one in plan.objects]
    settle_paths(placed, routes)
    notes = [
        f"layer {quoted(plan.guess.layer.name)} {plan.guess.note}"
        for plan in plans
        if plan.guess.note and not plan.meaning.given
    ]
    notes += _settle_roles(plans)
    _settle_spawns(plans)

    layers = []
    for plan in plans:
        with at(f"layer {quoted(plan.guess.layer.name)}"):
            layers.append(_layer(plan, draft.tile_size, routes, reading.budget))
        problems = Counter(one.problem for one in plan.objects if one.problem)
        name = quoted(plan.guess.layer.name)
        notes += [
            f"layer {name}: {counted(count, 'object')} {problem}" for problem, count in problems.items()
        ]
    spawn, spawn_notes = _spawn(plans, layers)
    level = Level(
        draft.columns, draft.rows, draft.tile_size, tuple(layers), spawn, draft.properties,
        _first_cell=draft.first_cell, _background=draft.background,
    )  # fmt: skip
    if draft.infinite:
        level = grown(level)
    alarms = [*filter(None, [nothing_solid(level)]), *overrides.unmatched_notes()]
    return replace(level, notes=(*alarms, *notes, *spawn_notes))


def _drop_last_resort(guesses: list[LayerGuess], overrides: Overrides) -> None:
    """A layer that was taken only for want of ground is art again once `roles` names the ground."""
    for guess in guesses:
        if guess.last_resort:
            others = (given(other.layer.labels, overrides) for other in guesses if other is not guess)
            if any(meaning is not None and meaning.role == "solid" for meaning in others):
                guess.take("empty", "roles names another layer as solid")
                guess.note = ""


def _plan(guess: LayerGuess, overrides: Overrides, routes: Routes) -> _Plan:
    layer = guess.layer
    named = [given(labels, overrides) for labels in (layer.labels, *layer.groups)]
    meaning = next(filter(None, named), Meaning(guess.role, guess.why))
    if layer.form == "image":
        meaning = Meaning("empty", "an image is only art")
    objects = [place_object(thing, guess, meaning, overrides, routes) for thing in layer.objects]
    return _Plan(guess, meaning, cell_meanings(guess, meaning, overrides), objects)


def _settle_roles(plans: list[_Plan]) -> list[str]:
    """Doors, flags and loose platforms mean different things in different company."""
    meanings = [
        meaning for plan in plans for meaning in (*plan.cells, *(one.meaning for one in plan.objects))
    ]
    roles = {meaning.role for meaning in meanings}
    changes = {
        "ledge": ("one_way", "beside solid ground")
        if "solid" in roles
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


def _cell_spawn_rank(plan: _Plan) -> int:
    ranks = [
        GIVEN if meaning.given else IN_SPAWN_LAYER if plan.meaning.role == "spawn" else SPAWN
        for meaning in plan.cells
        if meaning.role == "spawn"
    ]
    return max(ranks, default=0)


def _settle_spawns(plans: list[_Plan]) -> None:
    """What only might be the player's spawn is not, where something else surely is."""
    spawns = [one for plan in plans for one in plan.objects if one.meaning.role == "spawn"]
    best = max([one.spawn_rank for one in spawns] + list(map(_cell_spawn_rank, plans)), default=0)
    for one in spawns:
        if one.spawn_rank < min(best, SPAWN):
            one.meaning = Meaning("empty", "")


def _spawn(plans: list[_Plan], layers: list[Layer]) -> tuple[Point | None, list[str]]:
    found = []
    for plan, layer in zip(plans, layers, strict=True):
        ranks = [one.spawn_rank for one in plan.objects] or [_cell_spawn_rank(plan)] * len(layer.objects)
        found += [pair for pair in zip(ranks, layer.objects, strict=True) if pair[1].role == "spawn"]
    if not found:
        return None, ["no spawn is marked; name an object 'player', or use --role NAME=spawn"]
    _, chosen = max(found, key=lambda pair: pair[0])
    x, y = chosen.feet
    return chosen.feet, [f"{len(found)} things mark a spawn; the one at ({x:g}, {y:g}) is used"] * (
        len(found) > 1
    )


def _layer(plan: _Plan, tile_size: tuple[int, int], routes: Routes, budget: Budget) -> Layer:
    draft = plan.guess.layer
    cells = Cells()
    if draft.form not in ("objects", "image"):
        pairs = zip(draft.kinds, plan.cells, strict=True)
        palette = (
            None,
            *(cell_kind(kind, meaning, draft.cell_size, tile_size[1]) for kind, meaning in pairs),
        )
        cells = Cells(draft.runs, palette, draft.cell_size, draft.offset)
        _check_reach(draft, cells)
    objects = joined_ladders([level_object(one, tile_size, routes) for one in plan.objects])
    objects = objects or marker_objects(cells, budget)
    role, why = plan.meaning.role, plan.meaning.why
    inside = {meaning.role for meaning in plan.cells}
    if role == "empty" and "solid" in inside:
        role, why = "solid", "its solid tiles are marked one by one"
    elif role in SOLID_ROLES and objects and not plan.meaning.given and not draft.kinds:
        roles = {thing.role for thing in objects}
        if role not in roles and "platform" in roles:
            role, why = "platform", "its platforms move"
        elif roles == {"empty"}:
            role, why = "empty", "nothing in it can be solid"
    kind = draft.form if draft.form in ("objects", "image") else "cells"
    return Layer(draft.name, role, draft.labels.properties, cells, objects, kind, draft.art, why)


def _check_reach(draft: DraftLayer, cells: Cells) -> None:
    if not draft.runs:
        return
    kinds = [kind for kind in cells._palette if kind is not None]
    points = [(0.0, 0.0), draft.cell_size]
    points += [point for kind in kinds for outline in kind.outlines for point in outline.points]
    columns = (
        min(run.column for run in draft.runs),
        max(run.column + len(run.codes) for run in draft.runs) - 1,
    )
    rows = cells._runs[0].row, cells._runs[-1].row
    for axis, (first, last) in enumerate((columns, rows)):
        size, offset, within = draft.cell_size[axis], draft.offset[axis], [point[axis] for point in points]
        check_in_world(offset + first * size + min(within), offset + last * size + max(within))
