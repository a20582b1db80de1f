"""The spawn is not inside a wall, and nor are most enemies: what they are in is behind them."""

import math

from surefoot.formats.common.geometry import twice_area
from surefoot.formats.meaning.clues import codes_marked_or_boxed
from surefoot.formats.meaning.evidence.marks import leave_to_marks
from surefoot.formats.meaning.measuring.surfaces import ShapeSurface, TileSurface
from surefoot.formats.meaning.measuring.terrain import bearing_surfaces, codes_with, fall
from surefoot.formats.meaning.measuring.witnesses import STANDER, Witness, spawn_among, witnesses
from surefoot.formats.meaning.plans import GROUND_ROLES, LayerPlan, RoomPlan

WHY = "the spawn or the enemies would be walled in by it"


def is_buried(witness: Witness, surface: TileSurface) -> bool:
    """One that is only sunk in a floor, or overlaps a wall, was just placed by eye."""
    column, row = surface.cell_at(witness.shins)
    return all(surface.code_in(column + dx, row + dy) for dx, dy in ((0, 0), (0, -1), (-1, 0), (1, 0)))


def _jury(room: RoomPlan) -> list[Witness]:
    """The spawn; or with none, the other things that stand, if there are several."""
    found = witnesses(room.layers, room.draft.tile_size)
    if spawn := spawn_among(found):
        return [spawn]
    standers = [one for one in found if one.weight == STANDER]
    return standers if len(standers) > 1 else []


def _guessed_walls(plan: LayerPlan) -> TileSurface:
    codes = [code for code in codes_with(plan, GROUND_ROLES) if not plan.cells[code - 1].given]
    return TileSurface(plan.guess.layer, codes)


def _burying_layers(room: RoomPlan, jury: list[Witness]) -> list[LayerPlan]:
    walls = ((plan, _guessed_walls(plan)) for plan in room.layers if plan.cells)
    return [plan for plan, wall in walls if 2 * sum(is_buried(one, wall) for one in jury) > len(jury)]


def suspects(room: RoomPlan) -> list[LayerPlan]:
    """Layers that bury them, and do not say outright that they collide. One with marks is left to those."""
    unmarked, changed, jury = [], False, _jury(room)
    for plan in _burying_layers(room, jury):
        layer = plan.guess.layer
        if plan.guess.hint == "collision" or plan.guess.role == "empty":
            continue
        marked = TileSurface(layer, codes_marked_or_boxed(layer))
        if not marked.codes:
            unmarked.append(plan)
        elif not any(marked.holds(one.shins) for one in jury):
            leave_to_marks(plan.guess)
            plan.guess.witnessed = changed = True
    if changed:
        room.replan()
    return unmarked


def is_better(trial: RoomPlan) -> bool:
    """Whether they have something to stand on, with the suspects ruled out."""
    jury, surfaces = _jury(trial), bearing_surfaces(trial)
    if spawn := spawn_among(jury):
        return fall(spawn, surfaces) < math.inf
    return 2 * sum(fall(one, surfaces, one.slack) < math.inf for one in jury) > len(jury)


def free_the_spawn(room: RoomPlan) -> None:
    """Doubts ground that buries it and could not be ruled out, and hollows a shape that is round it."""
    if spawn := spawn_among(witnesses(room.layers, room.draft.tile_size)):
        for plan in _burying_layers(room, [spawn]):
            plan.guess.question("is taken as solid, though the spawn is walled in by it", "empty")
        _hollow_the_border(room, spawn)


def _hollow_the_border(room: RoomPlan, spawn: Witness) -> None:
    """A solid shape that is round the spawn and most of the level is its outer wall."""
    draft = room.draft
    area = draft.columns * draft.tile_size[0] * draft.rows * draft.tile_size[1]
    x, y = spawn.shins
    for one in (one for plan in room.layers for one in plan.objects):
        thing = one.thing
        if one.meaning.role == "solid" and not one.meaning.given and thing.form in ("box", "polygon"):
            shape = ShapeSurface([thing], 0)
            is_deep_inside = shape.holds((x, y)) and shape.holds((x, y - spawn.tile_height))
            if is_deep_inside and twice_area(thing.points) > area:
                room.borders.add(thing)
