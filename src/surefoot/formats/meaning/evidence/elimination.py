"""Where nothing is named or marked as the ground, it is the one layer that is left."""

from surefoot.formats.meaning.clues import best_clue, codes_marked_solid
from surefoot.formats.meaning.coverage import is_sparse, wide_enough_for_ground
from surefoot.formats.meaning.evidence.names import has_terrain
from surefoot.formats.meaning.guesses import ART_HINTS, LayerGuess
from surefoot.formats.reading.names import words


def remaining_ground(guesses: list[LayerGuess]) -> LayerGuess | None:
    """Makes the main layer solid, or the only one, and returns it."""
    free = [guess for guess in guesses if guess.is_undecided]
    playfield = [guess for guess in free if guess.hint not in ART_HINTS]
    main = [guess for guess in playfield if guess.hint == "main"]
    # "Main" is preferred to "main cosmetics".
    main = [guess for guess in main if best_clue(guess.layer.labels).all_known] or main
    fronts = [guess for guess in free if guess.is_foreground]
    if len(main) == 1:
        chosen, why = main[0], "it is named as the main layer"
    elif any(guess.hint == "ledge" for guess in free):
        return None
    elif len(free) == 1 and (playfield or _could_be_ground(free[0])):
        chosen, why = free[0], "it is the only tile layer"
    elif len(playfield) == 1 and (playfield[0].hint == "generic" or is_sparse(playfield[0].layer)):
        chosen, why = playfield[0], "the other tile layers are named as art"
        chosen.last_resort = chosen.hint != "generic"
    elif not playfield and len(fronts) == 1 and is_sparse(fronts[0].layer):
        chosen, why = fronts[0], "it is the foreground, and the other tile layers are named as art"
        chosen.last_resort = True
    else:
        return None
    if chosen not in playfield and any(
        guess.hint == "ledge" and has_terrain(guess.layer) for guess in guesses
    ):
        return None
    chosen.presume_solid(why)
    return chosen


def _could_be_ground(guess: LayerGuess) -> bool:
    """People draw a whole level on "background" or "foreground"; nobody draws one on "decor", or fills it."""
    named = not {"background", "foreground"}.isdisjoint(words(guess.layer.name))
    return named and guess.hint != "passable" and any("\0" in run.codes for run in guess.layer.runs)


def settle_only_tile_layer(guesses: list[LayerGuess]) -> None:
    """A solid crate or an invisible wall does not turn the only tile layer into art."""
    playfield = [guess for guess in guesses if guess.layer.kinds and guess.hint not in ART_HINTS]
    playfield = [guess for guess in playfield if guess.role in ("empty", "solid")]
    if len(playfield) != 1 or any(guess.hint == "collision" for guess in guesses):
        return
    (only,) = playfield
    if only.hint not in ("generic", "main") or not only.is_undecided or codes_marked_solid(only.layer):
        return
    solids = [
        thing
        for guess in guesses
        for thing in guess.layer.objects
        if guess.role == "solid" or best_clue(thing.labels).hint == "collision"
    ]
    if solids and not wide_enough_for_ground(solids, only.layer):
        only.presume_solid("the solid objects are too few to be the ground")
