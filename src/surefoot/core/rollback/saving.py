"""Save a world's state and go back to it, at a cost that follows its bodies and its changed tiles."""

from __future__ import annotations

from typing import final

from surefoot.core.collision.broad_phase import file_body, forget_who_is_near, unfile_body
from surefoot.core.editing.bodies import count_in
from surefoot.core.editing.posing import set_track
from surefoot.core.editing.terrain import Place, Prop, Terrain, change_code, set_alive
from surefoot.core.geometry.grid import code_at
from surefoot.core.geometry.poses import Track
from surefoot.core.geometry.spatial_hash import unfile
from surefoot.core.rollback.contents import box_behind
from surefoot.core.rollback.mover_state import restore_movers, save_movers
from surefoot.core.state.box import Box, State, close_lane, end_calm, untie
from surefoot.core.state.digest import NO_DIGEST
from surefoot.core.state.driver import Driver
from surefoot.core.state.space import Space, SpaceState, existing


@final
class SavedWorld:
    """Nothing in it is changed by a restore, so it can be used again."""

    def __init__(self, terrain: Terrain) -> None:
        space = terrain.space
        self.space = SpaceState()
        self.space.copy_state(space, NO_DIGEST)
        self.next_number = terrain.next_number
        self.codes: dict[Place, int] = {
            place: int(code_at(space.grid, place[0], place[1])) for place in terrain.first_codes
        }
        self.toggled = terrain.toggled.copy()
        self.tracks: dict[Prop, Track | None] = (
            {it._prop: it._prop.source.track for it in terrain.moved} if space.has_moving_shapes else {}
        )
        self.boxes = existing(space)
        self.states = [_state_of(box) for box in self.boxes]
        self.movers = save_movers([box.mover for box in self.boxes if box.mover is not None])


def _state_of(box: Box) -> State:
    state = State()
    state.copy_state(box, NO_DIGEST)
    return state


def restore(terrain: Terrain, saved: SavedWorld) -> None:
    if terrain.space.has_moving_shapes:
        _restore_tracks(terrain, saved.tracks)
    terrain.space.copy_state(saved.space, NO_DIGEST)
    terrain.next_number = saved.next_number
    _restore_cells(terrain, saved.codes)
    _restore_props(terrain, saved.toggled)
    _restore_bodies(terrain.space, saved.boxes, saved.states)
    restore_movers(saved.movers)


def _restore_tracks(terrain: Terrain, tracks: dict[Prop, Track | None]) -> None:
    for prop in dict.fromkeys([*[shape._prop for shape in terrain.moved], *tracks]):
        if prop.source.track is not tracks.get(prop):
            set_track(terrain, prop, tracks.get(prop))


def _restore_cells(terrain: Terrain, codes: dict[Place, int]) -> None:
    for place in [place for place in terrain.first_codes if place not in codes]:
        change_code(terrain, place, terrain.first_codes[place])
    for place, code in codes.items():
        if code_at(terrain.space.grid, place[0], place[1]) != code:
            change_code(terrain, place, code)


def _restore_props(terrain: Terrain, toggled: dict[Prop, None]) -> None:
    for prop in [prop for prop in terrain.toggled if prop not in toggled]:
        set_alive(terrain, prop, prop.from_level)
    for prop in toggled:
        set_alive(terrain, prop, not prop.from_level)


def _restore_bodies(space: Space, boxes: list[Box], states: list[State]) -> None:
    present = [*space.boxes, *space.suspended] if space.suspended else space.boxes
    for box in present:
        box.alive = box.suspended = False
    space.boxes, space.suspended = [], {}
    space.dead = space.solids = space.sensing = 0
    space.may_be_embedded = space.may_be_pending = True
    for number, box in enumerate(boxes):
        state = states[number]
        if state.mover is not None and state.mover is not box.mover:
            _call_back(state.mover, space)
        box.copy_state(state, NO_DIGEST)
        box.filed.piece = box.obstacle.piece = box.piece
        box.filed.buried, box.stirred = box.embedded, True
        close_lane(box)
        end_calm(box)
        if box.suspended:
            space.suspended[box] = None
            continue
        space.boxes.append(box)
        count_in(space, box)
        if not box.solid:
            unfile(space.obstacles, box.obstacle)
        file_body(space, box)
        box.last_x, box.last_y = state.last_x, state.last_y  # filing takes the change for a move
    for box in present:
        if not box.alive:
            unfile(space.obstacles, box.obstacle)
            unfile_body(space, box)
            if not box.suspended:
                untie(box)
    forget_who_is_near(space)


def _call_back(mover: Driver, space: Space) -> None:
    """Take a mover from the body in another world that it has since been given to."""
    body = getattr(mover, "_body", None)
    box = box_behind(body)
    if box is not None and box.mover is mover and getattr(body, "_space", None) is not space:
        box.mover = None
