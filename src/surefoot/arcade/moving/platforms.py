"""Move platforms by their speeds, and turn them at their boundaries."""

from __future__ import annotations

from typing import Any

from surefoot.arcade.mirroring.hit_boxes import area_of
from surefoot.arcade.moving.player import Player
from surefoot.core.geometry.units import UNIT


def moving_platforms(platforms: list[Any], one_way: list[Any]) -> list[tuple[Any, Any]]:
    """Each sprite that has a speed, with its list."""
    moving = [(it, sprites) for sprites in platforms for it in sprites if _has_speed(it)]
    if one_way:
        known = {sprite for sprite, _ in moving}
        moving += [
            (it, sprites) for sprites in one_way for it in sprites if _has_speed(it) and it not in known
        ]
    return moving


def _has_speed(sprite: Any) -> bool:
    velocity = getattr(sprite, "velocity", None)  # a `BasicSprite` has none
    return velocity is not None and bool(velocity[0] or velocity[1])


def move_platform(platform: Any, home: Any, player: Player) -> None:
    """As in Arcade, one that has reached a boundary is put back on it, and then goes a whole step the other way."""
    x, y = platform.position
    speed_x, speed_y = speed = tuple(platform.velocity)
    left, bottom, right, top = area_of(platform.hit_box.get_adjusted_points())
    # Its whole way is swept only if it is in the space before it moves.
    reach_x, reach_y = abs(speed_x) + player.box.width / UNIT, abs(speed_y) + player.box.height / UNIT
    if left - reach_x <= player.x <= right + reach_x and bottom - reach_y <= player.y <= top + reach_y:
        player.mirror.include(platform, home)

    dx = dy = 0.0  # to put it back
    if platform.boundary_left is not None and left <= platform.boundary_left:
        dx, speed_x = platform.boundary_left - left, abs(speed_x)
    if platform.boundary_right is not None and right + dx >= platform.boundary_right:
        dx, speed_x = platform.boundary_right - right, -abs(speed_x)
    if platform.boundary_top is not None and top >= platform.boundary_top:
        dy, speed_y = platform.boundary_top - top, -abs(speed_y)
    if platform.boundary_bottom is not None and bottom + dy <= platform.boundary_bottom:
        dy, speed_y = platform.boundary_bottom - bottom, abs(speed_y)
    if (speed_x, speed_y) != speed:
        platform.velocity = speed_x, speed_y
    platform.position = x + dx + speed_x, y + dy + speed_y
