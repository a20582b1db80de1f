"""Make a world sound again after Ctrl-C, which Python can deliver in the middle of any change to it."""

from __future__ import annotations

from surefoot.core.collision.broad_phase import file_body
from surefoot.core.editing.attaching import regroup
from surefoot.core.editing.bodies import count_in
from surefoot.core.editing.posing import pieces_in, put_in_pose
from surefoot.core.editing.terrain import Terrain, set_alive
from surefoot.core.geometry.spatial_hash import empty_out
from surefoot.core.movement.eject import settle
from surefoot.core.rollback.transient import transient_fields
from surefoot.core.state.sides import reshape
from surefoot.core.state.space import keep_pending, sweep_out_dead
from surefoot.model.attributes import write_fields


def recover(terrain: Terrain) -> None:
    """Each body is left where it was last filed. What had happened by then is reported by the next tick."""
    space = terrain.space
    for contact in space.log:
        keep_pending(space, contact)
    write_fields(space, transient_fields(space))
    for index in (space.obstacles, space.triggers, space.bodies):
        empty_out(index)
        write_fields(index, transient_fields(index))
    terrain.saved = None
    _refile_props(terrain)
    sweep_out_dead(space)
    space.solids = space.sensing = 0
    for box in space.boxes:
        write_fields(box, transient_fields(box))
        box.x, box.y = box.filed.x, box.filed.y
        box.width, box.height = box.piece.right, box.piece.bottom
        box.filed.shift, box.obstacle = 0, None  # it may have been between two shelves
        box.source.passing = False
        reshape(box)
        count_in(space, box)
        file_body(space, box)
    for box in space.boxes:
        if box.parent is None:
            regroup(box)
    for box in space.boxes:
        settle(space, box)


def _refile_props(terrain: Terrain) -> None:
    strays = [prop for props in terrain.strays.values() for prop in props]
    for prop in dict.fromkeys([*terrain.level_shapes, *strays, *terrain.toggled]):
        is_there = prop.from_level != (prop in terrain.toggled)
        prop.alive = prop.source.passing = False
        for fixture in prop.fixtures:
            fixture.shift = 0
        if prop.source.track is not None:
            put_in_pose(terrain, prop, prop.source.track, pieces_in(prop, prop.source.track.now))
        set_alive(terrain, prop, is_there)
