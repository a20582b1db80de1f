"""What a chaser keeps out of."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.collision.gather import gather
from surefoot.core.collision.overlap import overlaps
from surefoot.core.geometry.pieces import FILLS, TRIGGERS
from surefoot.core.state.box import Box, ContactData
from surefoot.core.state.space import Space
from surefoot.model.constants import ALL

HAZARD: Final = "hazard"


def is_in_a_hazard(space: Space, box: Box) -> bool:
    """To touch a solid one is enough."""
    x, y, width, height = box.x - 1, box.y - 1, box.width + 2, box.height + 2
    spots = gather(space, box, TRIGGERS | FILLS, ALL, x, y, x + width, y + height)
    for number in range(spots.count):
        spot = spots.items[number]
        inset: i64 = 1 if spot.piece.uses & TRIGGERS else 0
        if spot.piece.source.tile.tag == HAZARD:
            if overlaps(spot, x + inset, y + inset, width - 2 * inset, height - 2 * inset):
                return True
    return False


def is_harmed(contacts: list[ContactData], box: Box, minds_hazards: bool = True) -> bool:
    for contact in contacts:
        if contact._box is box and contact._kind != "exit":
            is_fatal = contact._kind == "out" or contact._kind == "squish"
            if is_fatal or (minds_hazards and contact._tag == HAZARD):
                return True
    return False
