"""Save a world's state and go back to it, at a cost that follows its bodies and its changed tiles."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from surefoot.api.mover import Mover
from surefoot.core.collision.broad_phase import file_body, forget_who_is_near, unfile_body
from surefoot.core.editing.bodies import enrol
from surefoot.core.editing.terrain import Place, Prop, Terrain, change_code, set_alive
from surefoot.core.geometry.grid import code_at
from surefoot.core.geometry.spatial_hash import unfile
from surefoot.core.rollback.box_state import BoxState, restore_box
from surefoot.core.rollback.mover_state import restore_movers, save_movers
from surefoot.core.state.space import Space
from surefoot.model.extensible import Extensible

if TYPE_CHECKING:
    from surefoot.api.world import BaseWorld


@mypyc_attr(allow_interpreted_subclasses=True)
class Snapshot(Extensible):
    """A world at one moment, from `World.snapshot`. It can be restored any number of times, in any order."""

    def __init__(self, world: BaseWorld) -> None:
        space, terrain = world._space, world._terrain
        require_between_ticks(space, "snapshot()")
        self._world = world
        self._tick = world._tick
        self._next_id = world._next_id
        self._gravity = space.gravity
        self._may_be_embedded = space.may_be_embedded
        self._has_slopes = space.has_slopes
        self._next_number = terrain.next_number
        self._codes: dict[Place, int] = {
            place: int(code_at(space.grid, place[0], place[1])) for place in terrain.first_codes
        }
        self._toggled = terrain.toggled.copy()
        self._boxes: list[BoxState] = []
        movers: list[Mover] = []
        for box in space.boxes:
            if box.alive:
                self._boxes.append(BoxState(box))
                if box.mover is not None:
                    movers.append(box.mover)
        self._movers = save_movers(movers)

    @property
    def world(self) -> BaseWorld:
        """The world that it was taken of, which is the only one that can restore it."""
        return self._world

    @property
    def tick(self) -> int:
        """How many ticks that world had run."""
        return self._tick

    def __repr__(self) -> str:
        return f"<Snapshot of {len(self._boxes)} bodies at tick {self._tick}>"


def require_between_ticks(space: Space, action: str) -> None:
    if space.stepping:
        raise RuntimeError(
            f"{action} cannot be used during a tick, as from a mover's update(); do it after step() returns"
        )


def restore(world: BaseWorld, snapshot: object) -> None:
    if not isinstance(snapshot, Snapshot):
        raise TypeError(f"restore() takes what snapshot() returned, not {snapshot!r}")
    if snapshot._world is not world:
        raise ValueError(
            "that snapshot is of another world; to copy or pickle a world with its snapshots, "
            "do so in one call, as in copy.deepcopy((world, snapshot))"
        )
    space = world._space
    require_between_ticks(space, "restore()")
    world._tick = snapshot._tick
    world._next_id = snapshot._next_id
    space.gravity = snapshot._gravity
    space.may_be_embedded = snapshot._may_be_embedded
    space.may_be_pending = True
    space.has_slopes = snapshot._has_slopes
    world._terrain.next_number = snapshot._next_number
    _restore_cells(world._terrain, snapshot._codes)
    _restore_props(world._terrain, snapshot._toggled)
    _restore_bodies(space, snapshot._boxes)
    restore_movers(snapshot._movers)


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


def _restore_bodies(space: Space, states: list[BoxState]) -> None:
    present = space.boxes
    for box in present:
        box.alive = False
    space.boxes = [state.box for state in states]
    space.dead = space.solids = space.sensing = 0
    for state in states:
        box = state.box
        restore_box(state)
        enrol(space, box)
        if not box.solid:
            unfile(space.obstacles, box.obstacle)
        file_body(space, box)
        box.last_x, box.last_y = state.last_x, state.last_y  # filing takes the change for a move
    for box in present:
        if not box.alive:
            unfile(space.obstacles, box.obstacle)
            unfile_body(space, box)
    forget_who_is_near(space)
