"""Get the player out of walls that it has been put in, or has turned or grown into."""

from __future__ import annotations

from typing import Final

from surefoot.arcade.mirroring.wall import Wall
from surefoot.arcade.moving.player import RANGE, Player
from surefoot.core.geometry.units import UNIT, heading, to_units

# In Arcade's order, so that a game whose player starts inside a wall finds it in the same place. y is down.
WAYS_OUT: Final = [(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (1, 1), (-1, -1), (-1, 1)]
SIZES_AWAY: Final = 8  # how far it looks for a clear way, in its own lengths


def escape(player: Player, was_placed: bool) -> None:
    """One that the game has placed comes out as in Arcade. Any other avoids passing through a wall, if it can."""
    box = player.box
    if not player.is_free_at(box.x, box.y):
        if was_placed or not _slip_out(player, SIZES_AWAY * max(box.width, box.height), True):
            _slip_out(player, to_units(RANGE), False)


def turn(player: Player, degrees: float) -> list[Wall]:
    """Turn its sprite if there is room close by, and return the walls that it turned into."""
    sprite, box = player.sprite, player.box
    angle, x, y, width, height = sprite.angle, box.x, box.y, box.width, box.height
    sprite.angle = angle + degrees
    player.take_form()
    walls = player.overlapped()
    growth = max(box.width - width, box.height - height, abs(box.x - x), abs(box.y - y))
    if walls and not _slip_out(player, UNIT + 2 * growth, True):
        sprite.angle = angle
        player.take_form()
        box.x, box.y, box.width, box.height = x, y, width, height
    return walls


def _slip_out(player: Player, limit: int, is_smooth: bool) -> bool:
    """Move it to the first free place 1, 2, 4... px away. False if there is none within `limit` units.

    is_smooth: it needs a clear way there, and then comes back as far as it can, so that it is not seen to jump.
    """
    box = player.box
    distance: int = UNIT
    while distance <= limit:
        for across, down in WAYS_OUT:
            dx, dy = across * distance, down * distance
            if player.is_free_at(box.x + dx, box.y + dy) and (
                not is_smooth or player.reach(dx, dy) == (dx, dy)
            ):
                box.x += dx
                box.y += dy
                for axis, amount in enumerate((dx, dy)):
                    if amount and (is_smooth or distance == UNIT):
                        player.go(heading(axis, -amount), distance)
                return True
        distance *= 2
    return False
