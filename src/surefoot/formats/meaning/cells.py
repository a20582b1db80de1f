"""Gives each kind of cell its role and its shape."""

from surefoot.formats.common.draft import DraftKind
from surefoot.formats.common.geometry import fitted, simplest_shape
from surefoot.formats.common.overrides import Meaning, Overrides
from surefoot.formats.common.vocabulary import ROLE_HINTS, names_a_place
from surefoot.formats.meaning.clues import best_clue, given, telling_name
from surefoot.formats.meaning.guesses import LayerGuess
from surefoot.model.cells import CellKind, Outline


def cell_meanings(guess: LayerGuess, layer: Meaning, overrides: Overrides) -> list[Meaning]:
    """One for each of the layer's kinds. The hints "flag" and "lock" are left for the whole level to settle."""
    inherited = layer.handed_down()
    hints = {best_clue(kind.labels).hint for kind in guess.layer.kinds}
    has_other_ground = bool(hints & {"collision", "ground"}) or (layer.role == "solid" and hints != {"ledge"})
    meanings = []
    for kind in guess.layer.kinds:
        own = given(kind.labels, overrides)
        if layer.given and layer.role == "empty":
            own = None
        elif own is None and (layer.given or not guess.inert):
            own = _own_meaning(kind, guess, layer, has_other_ground)
        if own is None and kind.tile_id in guess.open_tiles and not layer.given:
            own = Meaning("empty", "it seems to be the sky")
        meanings.append(own or inherited)
    return meanings


def _own_meaning(
    kind: DraftKind, guess: LayerGuess, layer: Meaning, has_other_ground: bool
) -> Meaning | None:
    hint, why, all_known = best_clue(kind.labels)
    if hint == "hazard" and layer.role == "moving_hazard":
        return None
    if hint in ROLE_HINTS and (hint != "spawn" or all_known):
        return Meaning(hint, why)
    if hint == "player" and all_known:
        return Meaning("spawn", why)
    if hint == "ledge" and (layer.role == "solid" or (layer.role == "empty" and guess.trusts_solid_marks)):
        outright = guess.hint == "ledge" and layer.role == "solid"
        return Meaning("one_way" if has_other_ground and not outright else "solid", why)
    if layer.given:
        return None
    is_marker = hint == "spawn" or (hint == "other" and names_a_place(telling_name(kind.labels)))
    if is_marker and layer.role in ("solid", "one_way"):
        return Meaning("empty", why)
    if hint in ("passable", "scenery"):
        return Meaning("empty", why) if layer.role in ("solid", "one_way", "empty") else None
    if (
        hint == "collision"
        and guess.trusts_solid_marks
        and (layer.role in ("empty", "solid") or guess.hint == "ledge")
    ):
        return Meaning("solid", why)
    if layer.role == "empty" and guess.trusts_tile_shapes:
        if hint == "ground":
            return Meaning("solid", why)
        if kind.outlines:
            return Meaning("solid", "its collision shape")
    return None


def cell_kind(kind: DraftKind, meaning: Meaning, cell_size: tuple[int, int], tile_height: int) -> CellKind:
    tile = meaning.tile(tile_height)
    outlines: tuple[Outline, ...] = ()
    if tile is not None and tile.shape is None:
        outlines = fitted(kind.outlines, cell_size) or kind.footprint
        tile, outlines = simplest_shape(tile, outlines, cell_size)
    return CellKind(kind.tile_id, tile, meaning.role, meaning.why, outlines, kind.sprites)
