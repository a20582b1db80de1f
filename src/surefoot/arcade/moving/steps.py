"""A frame's step along one axis. Each is in units, right or down, and returns the walls that the player ran into."""

from __future__ import annotations

from typing import Final

from surefoot.arcade.mirroring.hit_boxes import TRACED_LIP
from surefoot.arcade.mirroring.wall import Wall
from surefoot.arcade.moving.player import Player
from surefoot.core.geometry.units import DOWN, RIGHT, UNIT, UP, heading

LONGEST_LEG: Final = 64 * UNIT  # a longer walk is cut up, so that only the walls along it are looked at
LOWEST_STEP: Final = int(TRACED_LIP * UNIT)  # what it climbs however slowly it goes


def fall(player: Player, down: int, was_resting: bool) -> list[Wall]:
    """Up or down. A hit ends that speed, unless what was hit is sinking, or the hit box has missed it so far."""
    direction = heading(1, down)
    went, walls = player.go(direction, abs(down))
    if went == abs(down):
        return []
    # Walking onto a slope is no fall, though the hit box has room under it there.
    is_on_hill = was_resting and down > 0 and player.touches_slope()
    lost = down - went if down > 0 else down + went
    if not player.owed_down.defer(lost, player.room_for_outline(walls, direction)) or is_on_hill:
        player.sprite.change_y = min(0.0, getattr(walls[0].sprite, "change_y", 0.0))
    return walls


def slide(player: Player, across: int) -> list[Wall]:
    """Straight across."""
    direction = heading(0, across)
    went, walls = player.go(direction, abs(across))
    if went == abs(across):
        return []
    _defer_across(player, direction, abs(across) - went, walls)
    return walls


def run(player: Player, across: int, is_grounded: bool, fallen: int) -> list[Wall]:
    """Across, and up any slope or lip. What it ran into counts even if it then got over that.

    is_grounded: `fall` has just stopped it on a floor.
    fallen: how far it is below where it began the frame. As in Arcade, a lip is measured from there.
    """
    box, direction, distance = player.box, heading(0, across), abs(across)
    level = box.y
    # Arcade climbs as much as the speed, which at any great speed would be over the wall.
    step_height = min(max(distance, LOWEST_STEP), box.height // 2)
    may_go_downhill = is_grounded and player.level_floor_ahead(direction) <= distance
    hits: list[Wall] = []
    while distance:
        leg, start = min(distance, LONGEST_LEG), box.x
        distance -= leg
        went = 0
        walls: list[Wall] = []
        if not may_go_downhill:
            went, walls = player.go(direction, leg)
            if went == leg:
                continue
        elif player.gap(direction, leg) < leg:
            walls = player.touched()
        hits += walls
        # In the air, a walk would also slide down a sloping ceiling, where Arcade stops.
        may_climb = (
            not player.touches_wall_above(step_height) if is_grounded else player.touches_only_floors()
        )
        if may_go_downhill or may_climb:
            walls = player.walk(direction, leg - went, step_height, is_grounded)
        rest = leg - abs(box.x - start)
        if rest and not _scramble(player, direction, rest, step_height + fallen, walls):
            if not _defer_across(player, direction, rest + distance, walls):
                player.owed_across.units = 0  # Arcade seldom goes part of the way into a corner here
            hits += walls
            break
    if box.y < level and player.outline.has_cut_corners:  # the hit box may not have needed to climb
        player.owed_down.defer(level - box.y, player.room_for_outline(player.go(DOWN, 0)[1], DOWN))
    return hits


def _scramble(player: Player, direction: int, distance: int, height: int, walls: list[Wall]) -> bool:
    """Get over a lip as Arcade does, even from the air: the core steps up only from a floor."""
    box = player.box
    height = max(height, -player.owed_down.units)
    if player.room_for_outline(walls, direction, height) >= distance:
        height += min(player.outline.toe_height(direction), box.height // 2)
    if height <= 0:
        return False
    rise = player.gap(UP, height)
    box.y -= rise
    if player.gap(direction, distance) < distance:
        box.y += rise
        return False
    player.go(direction, distance)
    player.go(DOWN, rise)
    return True


def _defer_across(player: Player, direction: int, lost: int, walls: list[Wall]) -> bool:
    room = player.room_for_outline(walls, direction, -player.owed_down.units)
    return player.owed_across.defer(lost if direction == RIGHT else -lost, room)
