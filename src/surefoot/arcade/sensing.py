"""What a game asks between frames: is there a floor, or a ladder?"""

from __future__ import annotations

from typing import Any, final

import arcade

from surefoot.arcade.mirroring.hit_boxes import area_of
from surefoot.arcade.mirroring.nearby import Finder
from surefoot.arcade.moving.player import CLEARANCE, Player, in_range
from surefoot.core.geometry.units import DOWN, to_units
from surefoot.model import checks


@final
class FloorSensor:
    """It has a box and walls of its own, so that asking changes nothing in the next frame."""

    def __init__(self) -> None:
        self._player = Player()

    def finds_floor(self, sprite: Any, solid: list[Any], one_way: list[Any], y_distance: Any) -> bool:
        drop = to_units(in_range(y_distance, "y_distance"))
        player, mirror, box = self._player, self._player.mirror, self._player.box
        mirror.begin(sprite, solid, one_way)
        player.read_afresh(sprite)
        for wall in mirror.changed_walls():
            mirror.renew(wall)
        # A little smaller, so that rounding makes no floor of a wall beside it, and loses none that is under it.
        inset = min(CLEARANCE, (min(box.width, box.height) - 1) // 2)
        box.x += inset
        box.y += inset
        box.width -= 2 * inset
        box.height -= 2 * inset
        is_found = not player.is_free_at(box.x, box.y + drop) or (
            drop > 0 and player.gap(DOWN, drop + inset) < drop + inset
        )
        mirror.forget_far_walls()
        return is_found


@final
class LadderSensor:
    def __init__(self) -> None:
        self._finders: list[Finder] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return LadderSensor, ()

    def finds_ladder(self, sprite: Any, ladders: list[Any]) -> bool:
        """By the player's own polygon, since nothing collides with a ladder."""
        if [finder.sprites for finder in self._finders] != ladders:
            self._finders = [Finder(sprites) for sprites in ladders]
        points = sprite.hit_box.get_adjusted_points()
        if not points:
            return False
        checks.point(sprite.position, "the player's position")
        left, bottom, right, top = area_of(points)
        for finder in self._finders:
            for ladder in finder.near(left, bottom, right, top):
                west, south, east, north = area_of(ladder.hit_box.get_adjusted_points())
                is_near = west < right and south < top and east > left and north > bottom
                if is_near and ladder is not sprite and arcade.check_for_collision(sprite, ladder):
                    return True
        return False
