"""Follow the walls that have changed, and have them carry or push the player."""

from __future__ import annotations

from typing import Any, Final

from surefoot.arcade.mirroring.wall import LONGEST_GLIDE, Wall
from surefoot.arcade.moving.player import Player
from surefoot.core.geometry.units import DOWN, UP, heading, to_units

# Layers, so that a sweep can be made against some of the walls.
STILL: Final = 1
GLIDING: Final = 2
SINGLED_OUT: Final = 4

Glides = dict[Wall, tuple[int, int]]  # units


def follow_walls(player: Player, changed: list[Wall], rides: bool) -> list[Wall]:
    """Bring walls up to date, with the player among them as they were. Returns the floors that carried it.

    rides: whether it keeps to a floor that it stands on.
    """
    mirror = player.mirror
    is_standing = player.gap(DOWN, to_units(LONGEST_GLIDE)) == 0
    floors = player.touched()
    glides: Glides = {}
    rise = 0
    for wall in sorted(changed, key=lambda wall: wall.rank):
        glide = wall.glide(mirror.origin)
        if glide is None:
            old = wall.points
            mirror.renew(wall)
            if wall in floors:
                rise = max(rise, _rise_of(old, wall.points))
        else:
            glides[wall] = glide
    carriers = [wall for wall in glides if wall in floors] if rides and is_standing else []
    if glides:
        _shove(player, glides, *_ride_on(carriers, glides))
    if rise:
        player.go(DOWN, player.go(UP, rise)[0])
    return carriers


def _rise_of(old: Any, new: Any) -> int:
    """The most units by which a floor that has turned or grown can have come up under the player."""
    if len(old) != len(new):
        return to_units(LONGEST_GLIDE)
    furthest = max(abs(x - old_x) + abs(y - old_y) for (old_x, old_y), (x, y) in zip(old, new, strict=True))
    return to_units(min(2 * furthest + 1, LONGEST_GLIDE))


def _ride_on(carriers: list[Wall], glides: Glides) -> tuple[int, int]:
    # With no `change_x`, it is scenery that the game is scrolling past the player.
    across = [glides[wall][0] for wall in carriers if getattr(wall.sprite, "change_x", 0)]
    return across[0] if across else 0, min([glides[wall][1] for wall in carriers], default=0)


def _shove(player: Player, glides: Glides, dx: int, dy: int) -> None:
    """Move it by its ride and by all that it is pushed."""
    box, mask = player.box, player.box.mask
    box.mask = mask & SINGLED_OUT
    for wall, (wall_dx, wall_dy) in glides.items():
        wall.set_layer(SINGLED_OUT)
        across, down = player.reach(dx - wall_dx, dy - wall_dy)
        dx, dy = wall_dx + across, wall_dy + down
        wall.set_layer(GLIDING)
    box.mask = mask & STILL
    for wall, glide in glides.items():
        wall.shift(player.mirror.space.obstacles, *glide)
    _go_round(player, dx, dy)
    box.mask = mask
    for wall in glides:
        wall.set_layer(STILL)


def _go_round(player: Player, dx: int, dy: int) -> None:
    """Up before across, and across before down, so that a ride takes it on and off a ledge."""
    if dy < 0:
        player.go(UP, -dy)
    if dx:
        player.go(heading(0, dx), abs(dx))
    if dy > 0:
        player.go(DOWN, dy)
