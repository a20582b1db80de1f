"""A layer's name, class and properties, and those of its groups."""

from surefoot.formats.common.draft import DraftLayer
from surefoot.formats.common.vocabulary import ROLE_HINTS, SOLID_HINTS, hint_in, mentions
from surefoot.formats.meaning.clues import NO_CLUE, Clue, best_clue
from surefoot.formats.meaning.coverage import cell_count
from surefoot.formats.meaning.guesses import NEUTRAL_HINTS, LayerGuess
from surefoot.formats.reading.names import quoted

_MAX_SPAWN_CELLS = 4


def first_guess(layer: DraftLayer) -> LayerGuess:
    clue = best_clue(layer.labels)
    if clue.hint in ("", "generic"):
        inherited = next(
            (found for found in map(best_clue, layer.groups) if found.hint not in NEUTRAL_HINTS), None
        )
        clue = Clue(inherited.hint, f"its group's {inherited.why}") if inherited else clue
    elif clue.hint in ("ground", "ledge"):  # "Walls" in the group "Background" are as "Background Walls"
        backdrop = next((found for found in map(best_clue, layer.groups) if found.hint == "scenery"), None)
        clue = Clue("scenery", f"its group's {backdrop.why}") if backdrop else clue
    if layer.form in ("auto", "image"):
        clue = NO_CLUE  # an auto-layer is named after the IntGrid that it decorates
    guess = LayerGuess(layer, clue.hint, "" if clue.hint in ("generic", "main", "moving") else clue.why)
    if layer.art.parallax != (1, 1) and clue.hint != "collision":
        guess.inert, guess.why = True, "it scrolls with parallax"
    elif clue.hint in ("player", "flag"):
        guess.role = "spawn" if clue.hint == "player" else "goal"
    elif clue.hint in ROLE_HINTS:
        guess.role = clue.hint
    if guess.role == "spawn" and layer.form != "objects" and cell_count(layer) > _MAX_SPAWN_CELLS:
        guess.role = "empty"  # the layer that the player is drawn on
    return guess


def has_terrain(layer: DraftLayer) -> bool:
    """Whether it holds anything that its own role would make solid."""
    return bool(layer.kinds) or any(
        thing.form not in ("point", "text")
        and not (thing.links or thing.stops)
        and best_clue(thing.labels).hint in ("", "generic", *SOLID_HINTS)
        for thing in layer.objects
    )


def settle_named_ground(guesses: list[LayerGuess]) -> LayerGuess | None:
    """Makes the likeliest layers solid, and returns the chief of them."""
    only_values = sum(guess.layer.form == "values" and guess.role == "empty" for guess in guesses) == 1
    ranks = {guess: _ground_rank(guess, only_values) for guess in guesses}
    filled = [guess for guess in guesses if ranks[guess] and has_terrain(guess.layer)]
    ledges = {guess for guess in ranks if mentions(guess.layer.name, "ledge")}
    main_ground = max(filled, key=lambda guess: (ranks[guess], guess not in ledges), default=None)
    for guess, rank in ranks.items():
        if not rank:
            continue
        drawn_as_shapes = any(thing.form != "picture" for thing in guess.layer.objects)
        named_apart = hint_in(guess.layer.name) == "collision" and guess in ledges  # "Platform Collisions"
        if (
            named_apart
            and main_ground is not None
            and main_ground.hint == "collision"
            and main_ground not in ledges
        ):
            _take_as_one_way(guess, main_ground)
        elif main_ground is None or rank >= ranks[main_ground] or drawn_as_shapes:
            guess.take("solid", "" if guess.hint in SOLID_HINTS else "it is the only IntGrid layer")
        else:
            guess.take("empty", main_ground.why_others_are_art)
    return main_ground


def _ground_rank(guess: LayerGuess, only_values: bool) -> int:
    """How surely a layer is the collision. Where one ranks higher, those below are only its art."""
    if guess.hint == "collision":
        return 3
    if guess.layer.form == "values" and (
        guess.hint == "ground" or (only_values and guess.hint in NEUTRAL_HINTS)
    ):
        return 2
    return 1 if guess.hint == "ground" else 0


def settle_ledges(guesses: list[LayerGuess], main_ground: LayerGuess | None) -> None:
    """A layer of "platforms" is the ground if there is no other, and one-way if there is."""
    ledges = [guess for guess in guesses if guess.hint == "ledge"]
    ground = main_ground or next((guess for guess in ledges if guess.layer.kinds), None)
    for guess in ledges:
        layer = guess.layer
        if main_ground is None or main_ground is guess or main_ground.role != "solid":
            if ground is not None and main_ground is not guess and layer.form == "objects":
                _take_as_one_way(guess, ground)
            else:
                guess.take("solid")
        elif layer.form == "tiles" and _is_unseen(main_ground):
            guess.take("empty", main_ground.why_others_are_art)
        else:
            _take_as_one_way(guess, main_ground)


def _take_as_one_way(guess: LayerGuess, ground: LayerGuess) -> None:
    beside = f"beside the solid layer {quoted(ground.layer.name)}"
    guess.take("one_way", f"{guess.why}, {beside}")
    guess.question(f"is taken as one-way, being {beside}", "solid")


def _is_unseen(guess: LayerGuess) -> bool:
    """Whether it is never seen, so that other layers must be its art."""
    layer = guess.layer
    return layer.form == "values" or (
        guess.hint == "collision" and (layer.form == "objects" or not layer.art.visible)
    )
