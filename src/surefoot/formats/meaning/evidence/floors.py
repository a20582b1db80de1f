"""The ground has long floors, which other layers rest on and which nothing behind it buries."""

from surefoot.formats.meaning.coverage import MAX_LAYERS_COMPARED, cell_count
from surefoot.formats.meaning.guesses import LayerGuess
from surefoot.formats.meaning.measuring.floors import bits_of, count, floors_of, undersides_of
from surefoot.formats.meaning.plans import RoomPlan


def floor_scores(room: RoomPlan) -> dict[LayerGuess, int]:
    """How much like ground each tile layer is laid out. One with floors under half its width is left out."""
    guesses = [
        guess
        for guess in room.guesses
        if guess.layer.kinds and not (guess.inert or guess.layer.form == "auto" or room.is_filled_by(guess))
    ]
    largest = set(sorted(guesses, key=lambda guess: -cell_count(guess.layer))[:MAX_LAYERS_COMPARED])
    bits = {guess: bits_of(guess.layer) for guess in guesses if guess in largest}
    floors = {guess: floors_of(cells, room.draft.first_cell[1]) for guess, cells in bits.items()}
    undersides = {guess: undersides_of(cells) for guess, cells in bits.items()}
    scores, back_to_front = {}, list(bits)
    for depth, guess in enumerate(back_to_front):
        layer, length = guess.layer, count(floors[guess])
        if not length or 2 * length < max(len(run.codes) for run in layer.runs):
            continue
        aligned = {other for other in bits if other is not guess and other.layer.cell_size == layer.cell_size}
        resting = sum(count(floors[guess], undersides[other]) for other in aligned)
        buried = sum(count(floors[other], bits[guess]) for other in back_to_front[depth:] if other in aligned)
        scores[guess] = length + 2 * resting - buried
    return scores
