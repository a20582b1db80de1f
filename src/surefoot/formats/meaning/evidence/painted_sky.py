"""A filled layer that is the only ground has the sky painted in it, as one of its tiles."""

import math
from collections import Counter

from surefoot.formats.meaning.clues import codes_marked_or_boxed
from surefoot.formats.meaning.coverage import cell_count
from surefoot.formats.meaning.evidence.backdrops import filled_layers
from surefoot.formats.meaning.guesses import NEUTRAL_HINTS, LayerGuess
from surefoot.formats.meaning.measuring.surfaces import TileSurface
from surefoot.formats.meaning.measuring.terrain import codes_with, is_ground
from surefoot.formats.meaning.measuring.witnesses import Witness, spawn_among, witnesses
from surefoot.formats.meaning.plans import GROUND_ROLES, RoomPlan


def open_the_sky(room: RoomPlan) -> None:
    if filled := [plan for plan in filled_layers(room) if plan.meaning.role in GROUND_ROLES]:
        spawn = spawn_among(witnesses(room.layers, room.draft.tile_size))
        for plan in filled:
            cells = TileSurface(plan.guess.layer, codes_with(plan, GROUND_ROLES))
            if sky := _sky_round(spawn, cells) if spawn else _sky_above(cells):
                _open(plan.guess, sky, spawn)
            else:
                plan.guess.question("is taken as solid, though it has no empty cell", "empty")
        room.replan()
    elif not (room.ground_is_given or any(map(is_ground, room.layers))):
        _find_unnamed_ground(room)


def _find_unnamed_ground(room: RoomPlan) -> None:
    """Only a spawn can tell such a layer from a backdrop with a horizon."""
    spawn = spawn_among(witnesses(room.layers, room.draft.tile_size))
    if spawn is None:
        return
    for plan in reversed(room.layers):
        guess = plan.guess
        if guess.inert or plan.meaning.given or guess.hint not in NEUTRAL_HINTS or not guess.is_undecided:
            continue
        cells = TileSurface(guess.layer, codes_with(plan, ("empty",)))
        if room.is_filled_by(guess) and (sky := _sky_round(spawn, cells)):
            guess.presume_solid("the spawn stands on it")
            _open(guess, sky, spawn)
            room.replan()
            return


def _sky_round(spawn: Witness, cells: TileSurface) -> int:
    """The code of the tile that the spawn is in, if that is common and there is another under it; or 0."""
    layer, (column, row) = cells.layer, cells.cell_at(spawn.shins)
    sky = cells.code_in(column, row) or cells.code_in(column, row - 1)  # it may be a cell of this layer
    if not sky or sky in codes_marked_or_boxed(layer) or 3 * cell_count(layer, [sky]) < cell_count(layer):
        return 0
    return sky if spawn.drop(TileSurface(layer, cells.codes - {sky})) < math.inf else 0


def _sky_above(cells: TileSurface) -> int:
    """The code of a tile that is most of the layer and none of its bottom row; or 0."""
    layer = cells.layer
    top, bottom = min(layer.runs), max(layer.runs)
    ((code, _),) = Counter(top.codes).most_common(1)
    sky = ord(code)
    if layer.form != "tiles" or sky not in cells.codes or sky in codes_marked_or_boxed(layer):
        return 0
    return sky if code not in bottom.codes and 2 * cell_count(layer, [sky]) > cell_count(layer) else 0


def _open(guess: LayerGuess, sky: int, spawn: Witness | None) -> None:
    tile_id = guess.layer.kinds[sky - 1].tile_id
    guess.open_tiles, guess.witnessed = frozenset([tile_id]), spawn is not None
    guess.question(
        f"is taken as solid, but for tile {tile_id}, which seems to be the sky", "solid", str(tile_id)
    )
