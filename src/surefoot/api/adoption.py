"""Move a `Body` to another world. It gets a new record there, since the old world's snapshots keep the old one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from surefoot.api import arguments
from surefoot.api.body import Body, corner_for
from surefoot.core.editing import absence, bodies
from surefoot.core.editing.attaching import family_of
from surefoot.core.state.box import Box
from surefoot.core.state.space import existing

if TYPE_CHECKING:
    from surefoot.api.world import World


def adopt(world: World, guest: Body, feet: Any) -> None:
    x, y = corner_for(guest._box, feet)
    arguments.check_in_world(x, y, guest._box.width, guest._box.height)
    # A part that was suspended by itself stays so.
    resumes = [box.alive or guest._box.suspended for box in family_of(guest._box)]
    family = absence.emigrate(guest._space, world._space, guest._box, x, y)
    for box in family:
        house(world, box)
    _renew_ignores(world, family)
    absence.bring_back(world._space, [box for number, box in enumerate(family) if resumes[number]])
    root, down = family[0], family[0].down
    for box in family:
        vx, vy = box.vx, box.vy
        if box.mover is not None:
            box.mover.reset()
        box.vx, box.vy = vx, vy
    if root.down != down:  # the mover stood it upright, so its feet are elsewhere
        x, y = corner_for(root, feet)
        bodies.place(world._space, root, x, y)


def house(world: World, box: Box) -> None:
    """Make this the record of its body, which leaves any other world that it is in."""
    body: Body = box.source.target
    bodies.remove(body._space, body._box)
    body._box.is_vacated, box.is_vacated = True, False
    body._box, body._space, body._world = box, world._space, world


def _renew_ignores(world: World, newcomers: list[Box]) -> None:
    """Have each `ignore` name its body's record here. A newcomer forgets a body that is elsewhere."""
    for box in existing(world._space):
        if box.ignore is not None:
            other: Body = box.ignore.source.target
            if other._world is world:
                box.ignore = other._box
            elif box in newcomers:
                box.ignore = None
