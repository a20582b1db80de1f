"""What moves near a chaser, copied onto the stage for one rehearsal.

The copies start from where the tick began. A `Shuttle` keeps to its route, and other bodies go straight on.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from surefoot.api.body import Body
from surefoot.api.shuttle import Shuttle
from surefoot.core.editing.terrain import Prop
from surefoot.core.geometry.spatial_hash import spans_touch
from surefoot.core.geometry.units import to_px, units_of
from surefoot.core.movement.speeds import speed_of
from surefoot.core.rollback.mover_state import Layout
from surefoot.core.state.box import Box, root_of
from surefoot.core.state.space import AFTER_SOLIDS, Space
from surefoot.model.constants import Point
from surefoot.movers.chasing.staging.scenery import Scenery, scenery_for_prop
from surefoot.movers.chasing.staging.stage import Stage
from surefoot.movers.chasing.staging.stand_in import copy_last_motion

NEAR: Final = 7  # tiles
FORESIGHT: Final = 1.5  # s; what is fast is near from further off
MARGIN: Final = 2.0  # ticks of its motion, that are kept clear round a hazard
MOST_COPIES: Final = 12
SHUTTLE_FIELDS: Final = [name for name in Layout(Shuttle).declared if name != "_body"]


@final
class Follower(Shuttle):
    """It has a shuttle's route, shifted by (dx, dy), and is as far along it."""

    def __init__(self, twin: Body, shuttle: Shuttle, dx: float, dy: float, first_move: Point | None) -> None:
        """first_move: what the shuttle has already done in this tick."""
        super().__init__(twin, [(twin.x, twin.y)], speed=0, solid=False)
        self._first_move = first_move
        for name in SHUTTLE_FIELDS:
            setattr(self, name, getattr(shuttle, name))
        self._points = tuple([(x + dx, y + dy) for x, y in shuttle._points])
        self._start = shuttle._start[0] + dx, shuttle._start[1] + dy

    def update(self, dt: float) -> object:
        move, self._first_move = self._first_move, None
        if move is None:
            return super().update(dt)
        self._body.move(move[0], move[1], snap=False)
        return None


@final
class Traffic:
    def __init__(self, stage: Stage, boxes: list[Box], props: list[Prop]) -> None:
        self._stage = stage
        self._boxes = boxes
        self._props = props
        self._twins: list[Body] = []
        self._scenery: list[Scenery] = []

    def has_shapes(self) -> bool:
        return len(self._props) > 0

    def put_in(self, real: Space) -> None:
        self._twins = [self._twin_of(real, box) for box in self._boxes]
        self._scenery = [scenery_for_prop(prop) for prop in self._props]
        for copy in self._scenery:
            copy.put_in(self._stage.space)

    def take_out(self) -> None:
        for twin in self._twins:
            self._stage.world.remove(twin)
        for copy in self._scenery:
            copy.take_out(self._stage.space)

    def twin_numbered(self, number: i64) -> Box | None:
        for place, box in enumerate(self._boxes):
            if box.number == number:
                return self._twins[place]._box
        return None

    def _twin_of(self, real: Space, box: Box) -> Body:
        vx, vy = _velocity_of(real, box)
        dx, dy = (
            (0.0, 0.0)
            if box.solid
            else (abs(vx) * MARGIN / real.tick_rate, abs(vy) * MARGIN / real.tick_rate)
        )
        leader = root_of(box)
        has_moved = (leader.number if leader.goes_first else AFTER_SOLIDS + leader.number) < real.turn
        went_x, went_y = _way_gone(box) if has_moved else (0.0, 0.0)
        x, y = to_px(box.x) - went_x - dx, to_px(box.y) - went_y - dy
        twin = self._stage.world.add(
            x, y, to_px(box.width) + 2.0 * dx, to_px(box.height) + 2.0 * dy, vx=vx, vy=vy, gravity_scale=0,
            tag=box.tag, one_way=box.one_way, solid=box.solid, layer=box.layer, mask=0, senses=0,
        )  # fmt: skip
        if isinstance(leader.mover, Shuttle):
            shift_x, shift_y = twin.x + went_x - to_px(leader.x), twin.y + went_y - to_px(leader.y)
            Follower(twin, leader.mover, shift_x, shift_y, (went_x, went_y) if has_moved else None)
        copy_last_motion(twin._box, box)
        return twin


def _way_gone(box: Box) -> Point:
    """Since the tick began."""
    return to_px(box.x + box.offset_x - box.last_x), to_px(box.y + box.offset_y - box.last_y)


def _velocity_of(real: Space, box: Box) -> Point:
    root = root_of(box)
    return speed_of(real, box.source, 0.0, 0.0) if root.moves_others else (root.vx, root.vy)


def traffic_near(stage: Stage, box: Box, target: Box | None) -> Traffic | None:
    """None if there is none. It never keeps clear of its own target."""
    if not (stage.moving_boxes or stage.moving_props):
        return None
    space, reach = stage.space, NEAR * stage.space.tile
    boxes: list[Box] = []
    for other in stage.moving_boxes:
        root = root_of(other)
        further = reach + units_of(min(1e6, FORESIGHT * (abs(root.vx) + abs(root.vy))))
        is_met = other.alive and root is not target and (not other.solid or other.layer & box.mask != 0)
        if is_met and _is_within(
            space, box, further, other.x, other.y, other.x + other.width, other.y + other.height
        ):
            boxes.append(other)
    if len(boxes) > MOST_COPIES:
        order = sorted([(abs(it.x - box.x) + abs(it.y - box.y), number) for number, it in enumerate(boxes)])
        boxes = [boxes[number] for number in sorted([number for _, number in order[:MOST_COPIES]])]
    props = [prop for prop in stage.moving_props if _is_prop_within(space, box, reach, prop)]
    return Traffic(stage, boxes, props) if boxes or props else None


def _is_prop_within(space: Space, box: Box, reach: i64, prop: Prop) -> bool:
    for it in prop.fixtures:
        if _is_within(space, box, reach, it.left, it.top, it.right, it.bottom):
            return True
    return False


def _is_within(space: Space, box: Box, reach: i64, left: i64, top: i64, right: i64, bottom: i64) -> bool:
    return spans_touch(
        box.x - reach, box.x + box.width + reach, left, right, space.grid.x.period
    ) and spans_touch(box.y - reach, box.y + box.height + reach, top, bottom, space.grid.y.period)
