"""Weighs the evidence for which layers are the ground. Each kind has a file in `evidence/`.

What the file says:
    names        a layer's name, class, properties and groups
    tracing      shapes that are drawn over a tile layer make it their art
    marks        tiles and objects that say they are solid
    elimination  the only layer that could be the ground

What the level shows, which can overturn that:
    backdrops    a layer with no empty cell
    walled_in    a layer that the spawn is inside
    footing      what the spawn and other things stand on
    floors       a layer that is laid out like ground
    painted_sky  the tile that is the sky, in a filled layer that is the only ground
    rooms        the same layer in the other rooms of a world
"""

from dataclasses import replace

from surefoot.formats.common.draft import Draft, DraftLayer
from surefoot.formats.common.overrides import Overrides
from surefoot.formats.meaning.evidence import (
    backdrops,
    elimination,
    footing,
    marks,
    names,
    painted_sky,
    rooms,
    tracing,
    walled_in,
)
from surefoot.formats.meaning.guesses import LayerGuess
from surefoot.formats.meaning.plans import LayerPlan, RoomPlan
from surefoot.formats.meaning.routes import Routes
from surefoot.formats.reading.limits import Budget
from surefoot.formats.reading.nodes import at


def plan_rooms(drafts: list[Draft], overrides: Overrides, budget: Budget) -> list[RoomPlan]:
    planned = [
        RoomPlan(draft, Routes(draft, budget), overrides, _as_the_file_says(draft.layers, {}))
        for draft in drafts
    ]
    ground_is_given = any(room.is_told_its_ground() for room in planned)
    for index, room in enumerate(planned):
        room.ground_is_given = ground_is_given
        with at(room.draft.place):
            planned[index] = _as_the_level_shows(room)
    if len(planned) > 1:
        rooms.agree(planned)
    return planned


def _as_the_file_says(layers: list[DraftLayer], ruled_out: dict[DraftLayer, LayerGuess]) -> list[LayerGuess]:
    guesses = [ruled_out.get(layer) or names.first_guess(layer) for layer in layers]
    live = [guess for guess in guesses if not (guess.inert or guess.ruled_out)]
    tracing.settle_art_under_shapes(live)
    main_ground = names.settle_named_ground(live)
    marks.settle_trust(live, main_ground)
    main_ground = main_ground or marks.marked_ground(live) or elimination.remaining_ground(live)
    elimination.settle_only_tile_layer(live)
    names.settle_ledges(live, main_ground)
    marks.defer_to_marks(live)
    return guesses


def _as_the_level_shows(room: RoomPlan) -> RoomPlan:
    if suspects := backdrops.suspects(room):
        trial = _without(room, suspects, backdrops.WHY)
        if backdrops.is_better_without(suspects, trial):
            room = trial
        elif others := backdrops.never_ground(suspects):
            room = _without(room, others, backdrops.WHY)
    if suspects := walled_in.suspects(room):
        trial = _without(room, suspects, walled_in.WHY, witnessed=True)
        if walled_in.is_better(trial):
            room = trial
    footing.find_ground(room)
    painted_sky.open_the_sky(room)
    walled_in.free_the_spawn(room)
    return room


def _without(room: RoomPlan, suspects: list[LayerPlan], why: str, witnessed: bool = False) -> RoomPlan:
    """The room as it would be guessed if these layers were art."""
    ruled_out = {guess.layer: guess for guess in room.guesses if guess.ruled_out}
    for old in (plan.guess for plan in suspects):
        guess = LayerGuess(
            old.layer, "scenery", why, trusts_solid_marks=False, ruled_out=True, witnessed=witnessed
        )
        guess.question(f"is taken as a backdrop: {why}", "door" if old.role == "lock" else old.role)
        ruled_out[old.layer] = guess
    trial = replace(room, guesses=_as_the_file_says(room.draft.layers, ruled_out))
    footing.find_ground(trial)
    return trial
