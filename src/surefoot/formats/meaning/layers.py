"""Guesses which layers are the ground. It never looks at `roles`, so that each key changes only one thing."""

from dataclasses import dataclass

from surefoot.formats.common.draft import DraftLayer
from surefoot.formats.common.geometry import fills_cell, fitted
from surefoot.formats.common.vocabulary import SOLID_HINTS, hint_in, mentions
from surefoot.formats.meaning.clues import NO_CLUE, Clue, best_clue
from surefoot.formats.meaning.coverage import cell_count, is_drawn_over, is_sparse, wide_enough_for_ground
from surefoot.formats.reading.names import quoted, words
from surefoot.model.roles import ROLES

_ART_HINTS = ("scenery", "outdoors", "passable", "other")
_NEUTRAL_HINTS = ("", "generic", "main")
_MAX_SPAWN_CELLS = 4
_MAX_LAYERS_COMPARED = 8  # layers of each kind


@dataclass(eq=False)
class LayerGuess:
    layer: DraftLayer
    hint: str
    why: str
    role: str = "empty"
    # Whether a tile in it that says only "solid" is believed, and one that only has a collision shape.
    trusts_solid_marks: bool = True
    trusts_tile_shapes: bool = False
    pictures_are_art: bool = False  # tile objects do not take its role
    inert: bool = False  # nothing in it is guessed to have a role
    last_resort: bool = False  # it is solid only for want of other ground
    note: str = ""

    def take(self, role: str, why: str = "") -> None:
        self.role, self.why = role, why or self.why


def guess_layers(layers: list[DraftLayer]) -> list[LayerGuess]:
    guesses = [_first_guess(layer) for layer in layers]
    live = [guess for guess in guesses if not guess.inert]
    _settle_art_under_shapes(live)
    main_ground = _settle_ground(live)
    _settle_marks(live, main_ground)
    if main_ground is None:
        main_ground = _fallback_ground(live)
    _settle_only_tile_layer(live)
    _settle_ledges(live, main_ground)
    for guess in live:
        if guess.role == "solid" and guess.hint != "collision":
            _defer_to_tiles(guess)
    return guesses


def _first_guess(layer: DraftLayer) -> LayerGuess:
    clue = best_clue(layer.labels)
    if clue.hint in ("", "generic"):
        inherited = next(
            (found for found in map(best_clue, layer.groups) if found.hint not in _NEUTRAL_HINTS), None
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
    elif clue.hint in ROLES:
        guess.role = clue.hint
    if guess.role == "spawn" and layer.form != "objects" and cell_count(layer) > _MAX_SPAWN_CELLS:
        guess.role = "empty"  # the layer that the player is drawn on
    return guess


def _why_art(collision: LayerGuess) -> str:
    return f"collision comes from layer {quoted(collision.layer.name)}"


def _take_as_one_way(guess: LayerGuess, main_ground: LayerGuess) -> None:
    guess.take("one_way", f"{guess.why}, beside the solid layer {quoted(main_ground.layer.name)}")


def _has_terrain(layer: DraftLayer) -> bool:
    """Whether it holds anything that its own role would make solid."""
    return bool(layer.kinds) or any(
        thing.form not in ("point", "text")
        and not (thing.links or thing.stops)
        and best_clue(thing.labels).hint in ("", "generic", *SOLID_HINTS)
        for thing in layer.objects
    )


def _settle_art_under_shapes(guesses: list[LayerGuess]) -> None:
    """Ground that is drawn in shapes over a tile layer makes that layer its art."""
    drawn = [one for one in guesses if one.hint in ("ground", "ledge") and one.layer.objects][
        :_MAX_LAYERS_COMPARED
    ]
    tiled = [
        one
        for one in guesses
        if one.hint in ("ground", "ledge", *_NEUTRAL_HINTS) and one.layer.form == "tiles"
    ]
    for tiles in tiled[:_MAX_LAYERS_COMPARED]:
        if shapes := next((one for one in drawn if is_drawn_over(one.layer, tiles.layer)), None):
            tiles.hint, tiles.why = "scenery", _why_art(shapes)


def _ground_rank(guess: LayerGuess, only_values: bool) -> int:
    """How surely a layer is the collision. Where one ranks higher, those below are only its art."""
    if guess.hint == "collision":
        return 3
    if guess.layer.form == "values" and (
        guess.hint == "ground" or (only_values and guess.hint in _NEUTRAL_HINTS)
    ):
        return 2
    return 1 if guess.hint == "ground" else 0


def _settle_ground(guesses: list[LayerGuess]) -> LayerGuess | None:
    """Makes the likeliest layers solid, and returns the chief of them."""
    only_values = sum(guess.layer.form == "values" and guess.role == "empty" for guess in guesses) == 1
    ranks = {guess: _ground_rank(guess, only_values) for guess in guesses}
    filled = [guess for guess in guesses if ranks[guess] and _has_terrain(guess.layer)]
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
            guess.take("empty", _why_art(main_ground))
    return main_ground


def _codes_marked_solid(layer: DraftLayer) -> list[int]:
    """The codes of the tiles that say outright that they are solid."""
    return [code for code, kind in enumerate(layer.kinds, 1) if best_clue(kind.labels).hint == "collision"]


def _settle_marks(guesses: list[LayerGuess], main_ground: LayerGuess | None) -> None:
    """A tileset marks a tile once for all layers, but games do not collide with their backdrops."""
    playfield = [guess for guess in guesses if guess.hint not in _ART_HINTS]
    marks_in_play = any(_codes_marked_solid(guess.layer) for guess in playfield)
    drawn_apart = main_ground is not None and main_ground.hint == "collision"
    for guess in guesses:
        guess.trusts_tile_shapes = guess in playfield and not drawn_apart and not marks_in_play
        if guess.hint == "passable" or (guess not in playfield and marks_in_play):
            guess.trusts_solid_marks = False
            if _codes_marked_solid(guess.layer):
                guess.note = "has tiles that are marked solid, but is taken as art"


def _fallback_ground(guesses: list[LayerGuess]) -> LayerGuess | None:
    """With no layer named as the ground: the main one, or the only one."""
    if marked := next(
        (guess for guess in guesses if guess.trusts_solid_marks and _codes_marked_solid(guess.layer)), None
    ):
        return marked
    things = (thing for guess in guesses for thing in guess.layer.objects)
    if any(best_clue(thing.labels).hint == "collision" for thing in things):
        return next(guess for guess in guesses if guess.layer.objects)
    free = _undecided(guesses)
    playfield = [guess for guess in free if guess.hint not in _ART_HINTS]
    main = [guess for guess in playfield if guess.hint == "main"]
    fronts = [guess for guess in free if _is_foreground(guess)]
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
        guess.hint == "ledge" and _has_terrain(guess.layer) for guess in guesses
    ):
        return None
    _presume_solid(chosen, why)
    return chosen


def _undecided(guesses: list[LayerGuess]) -> list[LayerGuess]:
    return [one for one in guesses if one.layer.kinds and one.role == "empty" and one.layer.form != "auto"]


def _presume_solid(guess: LayerGuess, why: str) -> None:
    guess.take("solid", why)
    guess.note = f"is taken as solid: {why}"


def _is_foreground(guess: LayerGuess) -> bool:
    return guess.hint == "outdoors" and not {"foreground", "fg"}.isdisjoint(words(guess.layer.name))


def _settle_only_tile_layer(guesses: list[LayerGuess]) -> None:
    """A solid crate or an invisible wall does not turn the only tile layer into art."""
    playfield = [guess for guess in guesses if guess.layer.kinds and guess.hint not in _ART_HINTS]
    playfield = [guess for guess in playfield if guess.role in ("empty", "solid")]
    if len(playfield) != 1 or any(guess.hint == "collision" for guess in guesses):
        return
    (only,) = playfield
    if (
        only.hint not in ("generic", "main")
        or only not in _undecided(guesses)
        or _codes_marked_solid(only.layer)
    ):
        return
    solids = [
        thing
        for guess in guesses
        for thing in guess.layer.objects
        if guess.role == "solid" or best_clue(thing.labels).hint == "collision"
    ]
    if solids and not wide_enough_for_ground(solids, only.layer):
        _presume_solid(only, "the solid objects are too few to be the ground")


def _could_be_ground(guess: LayerGuess) -> bool:
    """People draw a whole level on "background" or "foreground"; nobody draws one on "decor", or fills it."""
    named = not {"background", "foreground"}.isdisjoint(words(guess.layer.name))
    return named and guess.hint != "passable" and any("\0" in run.codes for run in guess.layer.runs)


def _settle_ledges(guesses: list[LayerGuess], main_ground: LayerGuess | None) -> None:
    """A layer of "platforms" is the ground if there is no other, and one-way if there is."""
    ledges = [guess for guess in guesses if guess.hint == "ledge"]
    ground = next((guess for guess in ledges if guess.layer.kinds), None)
    for guess in ledges:
        layer = guess.layer
        if main_ground is None or main_ground is guess or main_ground.role != "solid":
            beside = (
                main_ground is not guess and (main_ground or ground) is not None and layer.form == "objects"
            )
            guess.take("one_way" if beside else "solid")
        elif layer.form == "tiles" and _is_unseen(main_ground):
            guess.take("empty", _why_art(main_ground))
        else:
            _take_as_one_way(guess, main_ground)


def _is_unseen(guess: LayerGuess) -> bool:
    """Whether it is never seen, so that other layers must be its art."""
    layer = guess.layer
    return layer.form == "values" or (
        guess.hint == "collision" and (layer.form == "objects" or not layer.art.visible)
    )


def _defer_to_tiles(guess: LayerGuess) -> None:
    """Where the maker has marked the solid tiles of a layer one by one, the rest of it is decoration."""
    layer = guess.layer
    guess.pictures_are_art = any(best_clue(thing.labels).hint == "collision" for thing in layer.objects)
    marked = _codes_marked_solid(layer)
    if not marked and guess.hint not in SOLID_HINTS:
        marked = [
            code
            for code, kind in enumerate(layer.kinds, 1)
            if any(fills_cell(outline, layer.cell_size) for outline in fitted(kind.outlines, layer.cell_size))
        ]
    if marked and len(marked) < len(layer.kinds) and 2 * cell_count(layer, marked) > cell_count(layer):
        guess.trusts_tile_shapes = guess.trusts_tile_shapes or not _codes_marked_solid(layer)
        guess.take("empty", "its solid tiles are marked one by one")
        guess.note = ""
