"""Save a world's state and go back to it, at a cost that follows its bodies and its latest changes."""

from __future__ import annotations

from typing import final

from mypy_extensions import mypyc_attr

from surefoot.core.collision.broad_phase import file_restored, unfile_body, unfile_obstacle
from surefoot.core.collision.neighbours import forget_who_is_near
from surefoot.core.editing.bodies import count_in
from surefoot.core.editing.posing import set_track
from surefoot.core.editing.terrain import Prop, Terrain
from surefoot.core.geometry.poses import Track
from surefoot.core.rollback.contents import box_behind
from surefoot.core.rollback.mover_state import restore_movers, save_movers
from surefoot.core.rollback.saved_terrain import restore_terrain, save_terrain
from surefoot.core.state.box import Box, Record, close_lane, end_calm, untie
from surefoot.core.state.digest import NO_DIGEST
from surefoot.core.state.driver import Driver
from surefoot.core.state.likeness import has_met_alike, is_placed_alike, is_set_alike
from surefoot.core.state.sides import set_piece
from surefoot.core.state.space import Space, SpaceState, existing
from surefoot.core.stepping.lanes import lane_holds


@final
@mypyc_attr(acyclic=True)
class Motion:
    """What changes in nearly every tick. A record of the rest is shared with other snapshots."""

    def __init__(self, box: Box) -> None:
        self.x, self.y = box.x, box.y
        self.vx, self.vy = box.vx, box.vy
        self.last_x, self.last_y = box.last_x, box.last_y


def record_of(box: Box) -> Record:
    record = box.saved
    if record is None or not (
        is_set_alike(box, record) and is_placed_alike(box, record) and has_met_alike(box, record)
    ):
        record = Record()
        record.copy_state(box, NO_DIGEST)
        record.x = record.y = 0
        record.vx = record.vy = 0.0
        box.saved = record
    return record


@final
class SavedWorld:
    """Nothing in it is changed by a restore, so it can be used again."""

    def __init__(self, terrain: Terrain) -> None:
        space = terrain.space
        self.space = SpaceState()
        self.space.copy_state(space, NO_DIGEST)
        self.next_number = terrain.next_number
        self.terrain = save_terrain(terrain)
        self.tracks: dict[Prop, Track | None] = (
            {it._prop: it._prop.source.track for it in terrain.moved} if space.has_moving_shapes else {}
        )
        self.boxes = existing(space)
        self.records = [record_of(box) for box in self.boxes]
        self.motions = [Motion(box) for box in self.boxes]
        self.movers = save_movers(self.boxes)


def restore(terrain: Terrain, saved: SavedWorld) -> None:
    space = terrain.space
    if space.has_moving_shapes:
        _restore_tracks(terrain, saved.tracks)
    if space.next_id != saved.space.next_id:
        forget_who_is_near(space)  # those lists are in order of number, and numbers will be used again
    is_pull_alike = space.gravity == saved.space.gravity
    space.copy_state(saved.space, NO_DIGEST)
    terrain.next_number = saved.next_number
    restore_terrain(terrain, saved.terrain)
    _restore_bodies(space, saved, is_pull_alike)
    restore_movers(saved.movers)


def _restore_tracks(terrain: Terrain, tracks: dict[Prop, Track | None]) -> None:
    for prop in dict.fromkeys([*[shape._prop for shape in terrain.moved], *tracks]):
        if prop.source.track is not tracks.get(prop):
            set_track(terrain, prop, tracks.get(prop))


def _restore_bodies(space: Space, saved: SavedWorld, is_pull_alike: bool) -> None:
    present = [*space.boxes, *space.suspended] if space.suspended else space.boxes
    for box in present:
        box.alive = False
    space.boxes, space.suspended = [], {}
    space.dead = space.solids = space.sensing = 0
    space.may_be_embedded = space.may_be_pending = True
    for number, box in enumerate(saved.boxes):
        _restore_body(space, box, saved.records[number], saved.motions[number], is_pull_alike)
        if box.suspended:
            space.suspended[box] = None
        else:
            space.boxes.append(box)
            count_in(space, box)
    for box in present:
        if not box.alive:
            box.suspended = box in space.suspended
            unfile_obstacle(space, box)
            unfile_body(space, box)
            if not box.suspended:
                untie(box)
    for box in space.boxes:
        if not box.solid:
            unfile_obstacle(space, box)
            file_restored(space, box)
    # Solids come last, since they close the lanes of those that they touch.
    for box in space.boxes if space.solids else []:
        if box.solid:
            file_restored(space, box)


def _restore_body(space: Space, box: Box, state: Record, motion: Motion, is_pull_alike: bool) -> None:
    """One that has only gone on along its lane keeps what it knows of the way."""
    is_alike = box.filed.shift != 0 and is_set_alike(box, state) and is_placed_alike(box, state)
    if not (is_alike and has_met_alike(box, state)):
        if state.mover is not None and state.mover is not box.mover:
            _call_back(state.mover, space)
        box.copy_state(state, NO_DIGEST)
    box.saved = state
    box.x, box.y, box.vx, box.vy = motion.x, motion.y, motion.vx, motion.vy
    box.last_x, box.last_y = motion.last_x, motion.last_y
    if not is_alike:
        set_piece(box, box.piece)
        box.filed.buried, box.stirred = box.embedded, True
        end_calm(box)
    if not (is_alike and is_pull_alike and box.lane_slope is None and lane_holds(box, box.x, box.y)):
        close_lane(box)
    if not (box.filed.shift or box.suspended):
        forget_who_is_near(space)  # another with its number may be in those lists


def _call_back(mover: Driver, space: Space) -> None:
    """Take a mover from the body in another world that it has since been given to."""
    body = getattr(mover, "_body", None)
    box = box_behind(body)
    if box is not None and box.mover is mover and getattr(body, "_space", None) is not space:
        box.mover = None
