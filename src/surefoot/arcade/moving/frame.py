"""One frame of an engine, in Arcade's order: get free, turn, move up or down, then move across."""

from __future__ import annotations

from typing import Any, Final

from surefoot.arcade.mirroring.wall import Wall
from surefoot.arcade.moving.escaping import escape, turn
from surefoot.arcade.moving.platforms import move_platform, moving_platforms
from surefoot.arcade.moving.player import RANGE, Player
from surefoot.arcade.moving.shoving import follow_walls
from surefoot.core.geometry.units import DOWN, LEFT, RIGHT, UNIT, UP, to_units
from surefoot.model import checks

LONGEST_LEG: Final = 64 * UNIT  # a longer walk is cut up, so that only the walls along it are looked at
NO_LISTS: Final[list[Any]] = []


def top_down_frame(player: Player, sprite: Any, walls: list[Any]) -> list[Any]:
    dx, dy = _speed(sprite.change_x, "change_x"), _speed(sprite.change_y, "change_y")
    was_placed = _catch_up(player, sprite, walls, NO_LISTS, False)[0]
    turned_into = _get_ready(player, was_placed)
    across, down = player.aim(dx, dy)
    hits = _fall(player, down) if down else []
    if across:
        went, met = player.go(RIGHT if across > 0 else LEFT, abs(across))
        if went < abs(across):
            hits += met
    return _finish(player, hits + turned_into)


def platformer_frame(
    player: Player, sprite: Any, walls: list[Any], platforms: list[Any], one_way: list[Any]
) -> list[Any]:
    dx, dy = _speed(sprite.change_x, "change_x"), _speed(sprite.change_y, "change_y")
    was_placed, carriers = _catch_up(player, sprite, walls + platforms, one_way, dy <= 0)
    moving = moving_platforms(platforms, one_way)
    if moving:
        player.cover(0, 0)
        for platform, home in moving:
            move_platform(platform, home, player)
        was_placed = player.read(sprite) or was_placed  # it may be one of them
        changed = player.mirror.changed_walls()
        if changed:
            carriers += follow_walls(player, changed, dy <= 0)
    turned_into = _get_ready(player, was_placed)
    across, down = player.aim(dx, dy)
    hits = _fall(player, down) if down else []
    is_grounded = down > 0 and bool(hits)
    if is_grounded and not across and not carriers:
        across = _belt_speed(hits)
    if across:
        hits += _run(player, RIGHT if across > 0 else LEFT, abs(across), is_grounded)
    return _finish(player, hits + turned_into)


def _speed(value: Any, name: str) -> float:
    if -RANGE <= value <= RANGE:
        return float(value)
    return RANGE if checks.finite(value, f"the player's {name}") > 0 else -RANGE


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


def _fall(player: Player, down: int) -> list[Wall]:
    """Up or down. A hit ends that speed, unless what was hit is sinking."""
    went, walls = player.go(DOWN if down > 0 else UP, abs(down))
    if went == abs(down):
        return []
    player.sprite.change_y = min(0.0, getattr(walls[0].sprite, "change_y", 0.0))
    return walls


def _belt_speed(floors: list[Wall]) -> int:
    """A floor that has a `change_x` and stays where it is moves a player who is standing still."""
    for floor in floors:
        speed = getattr(floor.sprite, "change_x", 0.0)
        if speed:
            return to_units(min(max(checks.finite(speed, "a floor's change_x"), -RANGE), RANGE))
    return 0


def _run(player: Player, direction: int, distance: int, is_grounded: bool) -> list[Wall]:
    """Across, and up any slope or lip. Returns what it ran into, even if it then got over that."""
    box = player.box
    # Arcade climbs as much as the speed, which at any great speed would be over the wall.
    step_height = min(distance, box.height // 2)
    hits: list[Wall] = []
    while distance:
        leg, start = min(distance, LONGEST_LEG), box.x
        distance -= leg
        went = 0
        walls: list[Wall] = []
        if not is_grounded:
            went, walls = player.go(direction, leg)
            if went == leg:
                continue
        elif player.gap(direction, leg) < leg:
            walls = player.touched()
        hits += walls
        # In the air, a walk would also slide down a sloping ceiling, where Arcade stops.
        if is_grounded or player.touches_only_floors():
            walls = player.walk(direction, leg - went, step_height, is_grounded)
        rest = leg - abs(box.x - start)
        if rest and not _scramble(player, direction, rest, step_height):
            return hits + walls
    return hits


def _scramble(player: Player, direction: int, distance: int, height: int) -> bool:
    """Get over a lip as Arcade does, even from the air: the core steps up only from a floor."""
    box = player.box
    rise = player.gap(UP, height)
    box.y -= rise
    if player.gap(direction, distance) < distance:
        box.y += rise
        return False
    player.go(direction, distance)
    player.go(DOWN, rise)
    return True


def _finish(player: Player, hits: list[Wall]) -> list[Any]:
    player.mirror.forget_far_walls()
    player.write()
    return list({wall.sprite: None for wall in hits}) if hits else []
