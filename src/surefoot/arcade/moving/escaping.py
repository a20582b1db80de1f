"""Get the player out of walls that it has been put in, or has turned or grown into."""

from __future__ import annotations

from typing import Any, Final

from surefoot.arcade.mirroring.wall import Wall
from surefoot.arcade.moving.player import RANGE, Player
from surefoot.core.geometry.units import UNIT, heading, to_units

# In Arcade's order, so that a game whose player starts inside a wall finds it in the same place. y is down.
WAYS_OUT: Final = [(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (1, 1), (-1, -1), (-1, 1)]


def escape(player: Player, stays_close: bool, limit: float = RANGE) -> bool:
    """Move it to the first free place 1, 2, 4... px away. False if there is none within `limit` px.

    stays_close: it then comes back as far as it can, so that it is not seen to jump.
    """
    box = player.box
    if player.is_free_at(box.x, box.y):
        return True
    distance = UNIT
    while distance <= to_units(limit):
        for across, down in WAYS_OUT:
            if player.is_free_at(box.x + across * distance, box.y + down * distance):
                box.x += across * distance
                box.y += down * distance
                for axis, sign in enumerate((across, down)):
                    if sign and (stays_close or distance == UNIT):
                        player.go(heading(axis, -sign), distance)
                return True
        distance *= 2
    return False


def turn(player: Player, degrees: Any) -> list[Wall]:
    """Turn its sprite if there is room close by, and return the walls that it turned into."""
    sprite, box = player.sprite, player.box
    angle, x, y, width, height = sprite.angle, box.x, box.y, box.width, box.height
    sprite.angle = angle + degrees
    player.take_form()
    walls = player.overlapped()
    growth = max(box.width - width, box.height - height, abs(box.x - x), abs(box.y - y))
    if walls and not escape(player, True, 1.0 + 2 * growth / UNIT):
        sprite.angle = angle
        player.take_form()
        box.x, box.y, box.width, box.height = x, y, width, height
    return walls
