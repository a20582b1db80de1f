"""What there is to stand on in a room, as it is planned so far."""

import math

from surefoot.formats.meaning.clues import codes_marked_or_boxed
from surefoot.formats.meaning.coverage import cell_count
from surefoot.formats.meaning.measuring.surfaces import ShapeSurface, Surface, TileSurface
from surefoot.formats.meaning.measuring.witnesses import Witness
from surefoot.formats.meaning.plans import GROUND_ROLES, LayerPlan, RoomPlan
from surefoot.model.roles import SOLID_ROLES

_BEARING_ROLES = (*SOLID_ROLES, "ledge", "platform", "ladder", "crate", "water")


def codes_with(plan: LayerPlan, roles: tuple[str, ...]) -> list[int]:
    return [code for code, meaning in enumerate(plan.cells, 1) if meaning.role in roles]


def bearing_surface(plan: LayerPlan, room: RoomPlan) -> Surface:
    """All in a layer that would stop a fall."""
    if plan.cells:
        return TileSurface(plan.guess.layer, codes_with(plan, _BEARING_ROLES))
    things = [one.thing for one in plan.objects if one.meaning.role in _BEARING_ROLES]
    return ShapeSurface(things, room.draft.tile_size[1])


def bearing_surfaces(room: RoomPlan) -> list[Surface]:
    return [bearing_surface(plan, room) for plan in room.layers]


def fall(witness: Witness, surfaces: list[Surface], reach: float = math.inf) -> float:
    return min((witness.drop(surface, reach) for surface in surfaces), default=math.inf)


def is_ground(plan: LayerPlan) -> bool:
    """A few slopes, which are solid only by their shapes, do not make a layer the ground."""
    if solid := codes_with(plan, GROUND_ROLES):
        layer = plan.guess.layer
        return (
            plan.meaning.role != "empty"
            or any(plan.cells[code - 1].given or not layer.kinds[code - 1].outlines for code in solid)
            or 2 * cell_count(layer, solid) > cell_count(layer)
            or bool(codes_marked_or_boxed(layer))
        )
    return any(one.meaning.role in (*GROUND_ROLES, "ledge") for one in plan.objects)
