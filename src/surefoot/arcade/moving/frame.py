"""One frame of an engine, in Arcade's order: get free, turn, move up or down, then move across."""

from __future__ import annotations

from typing import Any, Final

from surefoot.arcade.mirroring.wall import Wall
from surefoot.arcade.moving.escaping import escape, turn
from surefoot.arcade.moving.platforms import move_platform, moving_platforms
from surefoot.arcade.moving.player import RANGE, Player, in_range
from surefoot.arcade.moving.shoving import follow_walls
from surefoot.arcade.moving.steps import fall, run, slide
from surefoot.core.geometry.units import to_units
from surefoot.model import checks

NO_LISTS: Final[list[Any]] = []


def top_down_frame(player: Player, sprite: Any, walls: list[Any]) -> list[Any]:
    dx, dy = _speed(sprite.change_x, "change_x"), _speed(sprite.change_y, "change_y")
    was_placed = _catch_up(player, sprite, walls, NO_LISTS, False)[0]
    turned_into = _get_ready(player, was_placed)
    across, down = player.aim(dx, dy)
    hits = fall(player, down, False) if down else []
    if across:
        hits += slide(player, across)
    return _finish(player, hits + turned_into)


def platformer_frame(
    player: Player, sprite: Any, walls: list[Any], platforms: list[Any], one_way: list[Any]
) -> list[Any]:
    dx, dy = _speed(sprite.change_x, "change_x"), _speed(sprite.change_y, "change_y")
    was_placed, carriers = _catch_up(player, sprite, walls + platforms, one_way, dy < 0)
    moving = moving_platforms(platforms, one_way)
    if moving:
        player.cover(0, 0)
        for platform, home in moving:
            move_platform(platform, home, player)
        was_placed = player.read(sprite) or was_placed  # it may be one of them
        changed = player.mirror.changed_walls()
        if changed:
            carriers += follow_walls(player, changed, dy < 0)
    turned_into = _get_ready(player, was_placed)
    start = player.box.y + player.owed_down.units  # where the hit box would be
    across, down = player.aim(dx, dy)
    hits = fall(player, down, player.is_resting) if down else []
    is_grounded = down > 0 and bool(hits)
    player.is_resting = is_grounded and sprite.change_y > dy
    if is_grounded and not across and not carriers:
        across = _belt_speed(hits)
    if across:
        hits += run(player, across, is_grounded, player.box.y - start)
    return _finish(player, hits + turned_into)


def _speed(value: Any, name: str) -> float:
    return float(value) if -RANGE <= value <= RANGE else in_range(value, f"the player's {name}")


def _catch_up(
    player: Player, sprite: Any, solid: list[Any], one_way: list[Any], rides: bool
) -> tuple[bool, list[Wall]]:
    """Take in what the game has done. Returns whether it has moved the player, and the floors that have."""
    mirror = player.mirror
    mirror.begin(sprite, solid, one_way)
    was_placed = player.read(sprite)
    changed = mirror.changed_walls()
    # A game that has moved both the player and its floor has done its own carrying.
    carriers = follow_walls(player, changed, rides and not was_placed) if changed else []
    if player.has_new_form():
        player.take_form()
    return was_placed, carriers


def _get_ready(player: Player, was_placed: bool) -> list[Wall]:
    escape(player, was_placed)
    degrees = player.sprite.change_angle
    return turn(player, checks.finite(degrees, "the player's change_angle")) if degrees else []


def _belt_speed(floors: list[Wall]) -> int:
    """A floor that has a `change_x` and stays where it is moves a player who is standing still."""
    for floor in floors:
        speed = getattr(floor.sprite, "change_x", 0.0)
        if speed:
            return to_units(in_range(speed, "a floor's change_x"))
    return 0


def _finish(player: Player, hits: list[Wall]) -> list[Any]:
    player.mirror.forget_far_walls()
    player.write()
    return list({wall.sprite: None for wall in hits}) if hits else []
