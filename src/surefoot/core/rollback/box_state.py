"""All of a body that lasts from one tick to the next."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from surefoot.api.contact import Contact
from surefoot.core.state.box import Box, Dropped, Overlap, close_lane


@final
class BoxState:
    """Spelled out field by field, since that compiles to plain copies. An empty list is saved as None."""

    def __init__(self, box: Box) -> None:
        self.box = box
        self.piece = box.presence.piece
        self.x = box.x
        self.y = box.y
        self.width = box.width
        self.height = box.height
        self.vx = box.vx
        self.vy = box.vy
        self.gravity_scale = box.gravity_scale
        self.max_fall = box.max_fall
        self.restitution = box.restitution
        self.down = box.down
        self.max_slope = box.max_slope
        self.slope_sine = box.slope_sine
        self.slope_cosine = box.slope_cosine
        self.step_height = box.step_height
        self.layer = box.layer
        self.mask = box.mask
        self.senses = box.senses
        self.ignore = box.ignore
        self.solid = box.solid
        self.one_way = box.one_way
        self.face = box.face
        self.tag = box.tag
        self.mover = box.mover
        self.embedded = box.embedded
        self.out = box.out
        self.last_x = box.last_x
        self.last_y = box.last_y
        self.offset_x = box.offset_x
        self.offset_y = box.offset_y
        self.held: list[i64] | None = box.held.copy() if box.held else None
        self.triggers: list[Overlap] | None = box.triggers.copy() if box.triggers else None
        self.met: list[Box] | None = box.met.copy() if box.met else None
        self.dropping: list[Dropped] | None = box.dropping.copy() if box.dropping else None
        self.pending: list[Contact] | None = box.pending.copy() if box.pending else None


def restore_box(state: BoxState) -> None:
    """The caller counts the body in and files it."""
    box = state.box
    box.presence.piece = box.obstacle.piece = state.piece
    close_lane(box)
    box.x = state.x
    box.y = state.y
    box.width = state.width
    box.height = state.height
    box.vx = state.vx
    box.vy = state.vy
    box.gravity_scale = state.gravity_scale
    box.max_fall = state.max_fall
    box.restitution = state.restitution
    box.down = state.down
    box.max_slope = state.max_slope
    box.slope_sine = state.slope_sine
    box.slope_cosine = state.slope_cosine
    box.step_height = state.step_height
    box.layer = state.layer
    box.mask = state.mask
    box.senses = state.senses
    box.ignore = state.ignore
    box.solid = state.solid
    box.one_way = state.one_way
    box.face = state.face
    box.tag = state.tag
    box.mover = state.mover
    box.embedded = state.embedded
    box.out = state.out
    box.last_x = state.last_x
    box.last_y = state.last_y
    box.offset_x = state.offset_x
    box.offset_y = state.offset_y
    if state.held is not None or box.held:
        box.held = [] if state.held is None else state.held.copy()
    if state.triggers is not None or box.triggers:
        box.triggers = [] if state.triggers is None else state.triggers.copy()
    if state.met is not None or box.met:
        box.met = [] if state.met is None else state.met.copy()
    if state.dropping is not None or box.dropping:
        box.dropping = [] if state.dropping is None else state.dropping.copy()
    if state.pending is not None or box.pending:
        box.pending = [] if state.pending is None else state.pending.copy()
