"""Ground that is drawn in shapes over a tile layer makes that layer its art."""

from surefoot.formats.meaning.coverage import MAX_LAYERS_COMPARED, is_drawn_over
from surefoot.formats.meaning.guesses import NEUTRAL_HINTS, LayerGuess


def settle_art_under_shapes(guesses: list[LayerGuess]) -> None:
    drawn = [one for one in guesses if one.hint in ("ground", "ledge") and one.layer.objects]
    tiled = [
        one
        for one in guesses
        if one.hint in ("ground", "ledge", *NEUTRAL_HINTS) and one.layer.form == "tiles"
    ]
    for tiles in tiled[:MAX_LAYERS_COMPARED]:
        for shapes in drawn[:MAX_LAYERS_COMPARED]:
            if is_drawn_over(shapes.layer.objects, tiles.layer):
                tiles.hint, tiles.why = "scenery", shapes.why_others_are_art
                break
