"""Tiles and objects that are marked solid one by one, by a property, a class or a collision shape."""

from surefoot.formats.common.vocabulary import SOLID_HINTS
from surefoot.formats.meaning.clues import best_clue, codes_marked_or_boxed, codes_marked_solid, telling_name
from surefoot.formats.meaning.coverage import cell_count
from surefoot.formats.meaning.guesses import ART_HINTS, LayerGuess


def settle_trust(guesses: list[LayerGuess], main_ground: LayerGuess | None) -> None:
    """A tileset marks a tile once for all layers, but games do not collide with their backdrops."""
    marks_in_play = any(codes_marked_solid(guess.layer) for guess in guesses if guess.hint not in ART_HINTS)
    drawn_apart = main_ground is not None and main_ground.hint == "collision"
    for guess in guesses:
        is_art = guess.hint in ART_HINTS
        guess.trusts_tile_shapes = not (is_art or drawn_apart or marks_in_play)
        if guess.hint == "passable" or (is_art and marks_in_play):
            guess.trusts_solid_marks = False
            if marked := codes_marked_solid(guess.layer):
                mark = telling_name(guess.layer.kinds[marked[0] - 1].labels)
                guess.question("has tiles that are marked solid, but is taken as art", "solid", mark)


def marked_ground(guesses: list[LayerGuess]) -> LayerGuess | None:
    """A layer that stands for the ground, if marks are what make that."""
    for guess in guesses:
        if guess.trusts_solid_marks and codes_marked_solid(guess.layer):
            return guess
    things = (thing for guess in guesses for thing in guess.layer.objects)
    if any(best_clue(thing.labels).hint == "collision" for thing in things):
        return next(guess for guess in guesses if guess.layer.objects)
    return None


def defer_to_marks(guesses: list[LayerGuess]) -> None:
    """Where the maker has marked most of a layer's cells solid, the rest of it is decoration."""
    for guess in guesses:
        if guess.role != "solid" or guess.hint == "collision":
            continue
        layer = guess.layer
        guess.pictures_are_art = any(best_clue(thing.labels).hint == "collision" for thing in layer.objects)
        marked = codes_marked_solid(layer) if guess.hint in SOLID_HINTS else codes_marked_or_boxed(layer)
        if 0 < len(marked) < len(layer.kinds) and 2 * cell_count(layer, marked) > cell_count(layer):
            leave_to_marks(guess)


def leave_to_marks(guess: LayerGuess) -> None:
    guess.trusts_tile_shapes = guess.trusts_tile_shapes or not codes_marked_solid(guess.layer)
    guess.take_as_art("its solid tiles are marked one by one")
