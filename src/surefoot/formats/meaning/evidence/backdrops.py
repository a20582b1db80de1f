"""A layer with no empty cell is a backdrop, unless it is the only ground or its tiles are marked."""

import math

from surefoot.formats.meaning.clues import codes_marked_or_boxed
from surefoot.formats.meaning.evidence.floors import floor_scores
from surefoot.formats.meaning.evidence.marks import leave_to_marks
from surefoot.formats.meaning.measuring.terrain import bearing_surfaces, fall, is_ground
from surefoot.formats.meaning.measuring.witnesses import spawn_among, witnesses
from surefoot.formats.meaning.plans import GROUND_ROLES, LayerPlan, RoomPlan

WHY = "it has no empty cell"


def filled_layers(room: RoomPlan) -> list[LayerPlan]:
    """Those that are guessed to have a role, and leave no room for anything else."""
    return [
        plan
        for plan in room.layers
        if plan.guess.role != "empty"
        and not plan.meaning.given
        and not any(cell.role == "empty" or (cell.given and cell.role == "solid") for cell in plan.cells)
        and room.is_filled_by(plan.guess)
    ]


def suspects(room: RoomPlan) -> list[LayerPlan]:
    """Filled layers whose tiles say nothing. One whose solid tiles are marked is left to its marks."""
    unmarked, changed = [], False
    for plan in filled_layers(room):
        layer = plan.guess.layer
        if marked := codes_marked_or_boxed(layer):
            if len(marked) < len(layer.kinds) and plan.guess.role in ("solid", "one_way"):
                leave_to_marks(plan.guess)
                changed = True
        elif all(cell.role == plan.meaning.role for cell in plan.cells):
            unmarked.append(plan)
    if changed:
        room.replan()
    return unmarked


def never_ground(plans: list[LayerPlan]) -> list[LayerPlan]:
    """Those that are backdrops whatever else the level has, such as a sky of "stars"."""
    return [plan for plan in plans if plan.meaning.role not in GROUND_ROLES]


def is_better_without(ruled_out: list[LayerPlan], trial: RoomPlan) -> bool:
    """Whether other ground takes their place."""
    lost = [plan.guess for plan in ruled_out if plan.meaning.role in GROUND_ROLES]
    if not lost:
        return True
    grounds = [plan.guess for plan in trial.layers if is_ground(plan)]
    spawn = spawn_among(witnesses(trial.layers, trial.draft.tile_size))
    if spawn is not None:
        return fall(spawn, bearing_surfaces(trial)) < math.inf
    if any(guess.hint == "collision" or guess.layer.form == "values" for guess in lost):
        # It is a room of rock, and the tile layers are its art.
        grounds = [guess for guess in grounds if guess.hint == "collision" or guess.layer.form == "values"]
    return any(not guess.presumed or guess.witnessed for guess in grounds) or any(
        guess in grounds for guess in floor_scores(trial)
    )
