"""The player's sprite as a box of the core's, and the core's primitives for it among the game's walls."""

from __future__ import annotations

import math
from typing import Any, Final, final

from surefoot.arcade.mirroring.hit_boxes import Area, Form, area_of, form_of, is_exact
from surefoot.arcade.mirroring.mirror import Mirror
from surefoot.arcade.mirroring.wall import Wall
from surefoot.arcade.moving.corners import Arrears, Outline
from surefoot.core.collision.overlap import any_solid_over, overlapping
from surefoot.core.collision.surfaces import FLOOR, surface
from surefoot.core.collision.sweep import sweep
from surefoot.core.geometry.pieces import FILLS
from surefoot.core.geometry.units import DOWN, RIGHT, UNIT, UP, heading, to_units
from surefoot.core.movement.walk import walk
from surefoot.core.state.box import Box
from surefoot.core.state.path import advance
from surefoot.model import checks
from surefoot.model.constants import ALL

# px. The most that the player strays from the origin before that follows it, and the most that it goes in a frame.
RANGE: Final = float(1 << 20)
# Units. The sprite is shown this far from what it touches if either has been rounded, so that they never overlap.
CLEARANCE: Final = 3
STEEPEST_FLOOR: Final = 1.25  # rise over run; a little more than the core's 50 degrees


@final
class Player:
    def __init__(self) -> None:
        self.mirror = Mirror()
        self.box = Box(0)
        self.sprite: Any = None
        self.x = self.y = 0.0  # the sprite's middle in Arcade's px, with no clearance
        self.owed_across, self.owed_down = Arrears(), Arrears()
        self.outline = Outline([])
        self.is_resting = False  # a floor ended its fall in the last frame
        self._shown_x = self._shown_y = math.nan  # where the sprite was left
        self._form: Form = ()
        self._is_exact = True
        self._sides: Area = (0.0, 0.0, 0.0, 0.0)  # of its hit box, from its middle
        self._corner_x = self._corner_y = 0  # where the box is when its middle is at `x` and `y`

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickled engine starts afresh from its sprites, in either build."""
        return Player, ()

    def read(self, sprite: Any) -> bool:
        """Put the box where the sprite is. True if the game has moved that."""
        x, y = sprite.position
        if x == self._shown_x and y == self._shown_y and sprite is self.sprite:
            return False
        x, y = checks.point((x, y), "the player's position")
        self.owed_across.units = self.owed_down.units = 0
        old_x, old_y = self.mirror.origin
        is_new = sprite is not self.sprite or abs(x - old_x) > RANGE or abs(y - old_y) > RANGE
        if is_new:
            self.sprite = sprite
            self.mirror.start_again((float(round(x)), float(round(y))))
            self._measure()
        if is_new or x != self._shown_x:
            self.x = self._shown_x = x
            self._place_across()
        if is_new or y != self._shown_y:
            self.y = self._shown_y = y
            self._place_upright()
        return True

    def read_afresh(self, sprite: Any) -> None:
        """As `read`, whatever has been done to the box, and with the sprite's form as it is now."""
        self._shown_x = self._shown_y = math.nan
        if sprite is self.sprite and self.has_new_form():
            self._measure()
        self.read(sprite)

    def has_new_form(self) -> bool:
        return form_of(self.sprite.hit_box) != self._form

    def take_form(self) -> None:
        """Give the box its hit box's bounds. A floor lifts it as it grows, or it would drop through a one-way."""
        box, (old_left, old_bottom, old_right, _) = self.box, self._sides
        self._follow_box()
        self._measure()
        left, bottom, right, _ = self._sides
        wider, lower = max(0.0, old_left - left, right - old_right), max(0.0, old_bottom - bottom)
        lift = to_units(lower + wider * STEEPEST_FLOOR) + CLEARANCE
        is_near_floor = self.gap(DOWN, lift) < lift
        self._place_across()
        self._place_upright()
        if is_near_floor:
            box.y -= lift
            self.go(DOWN, lift)

    def aim(self, dx: float, dy: float) -> tuple[int, int]:
        """The units that take it this many px, and some that it is owed. In the open, nothing is rounded."""
        self._follow_box()
        (origin_x, origin_y), x, y = self.mirror.origin, self.x, self.y
        self.x, self.y = x + dx, y + dy
        across = to_units(self.x - origin_x) - to_units(x - origin_x) if dx else 0
        down = to_units(origin_y - self.y) - to_units(origin_y - y) if dy else 0
        self._corner_x += across
        self._corner_y += down
        return self.owed_across.add_to(across), self.owed_down.add_to(down)

    def write(self) -> None:
        """Put the sprite where the box is."""
        self._follow_box()
        x, y = self.x, self.y
        if not (self._is_exact and self.mirror.is_exact):
            x, y = x - self._clearance(RIGHT), y + self._clearance(DOWN)
        if x != self._shown_x or y != self._shown_y:
            self.sprite.position = self._shown_x, self._shown_y = x, y
            origin_x, origin_y = self.mirror.origin
            if abs(x - origin_x) > RANGE or abs(y - origin_y) > RANGE:
                self.sprite = None  # so that the next `read` starts afresh

    def cover(self, across: int, down: int) -> None:
        """Take in the walls that are within so many units of the box."""
        box = self.box
        self.mirror.cover(box.x - across, box.y - down, box.x + box.width + across, box.y + box.height + down)

    def gap(self, direction: int, limit: int) -> int:
        """How far the box could go, up to `limit`. `touched` then says what it would touch there."""
        box = self.box
        left, top = box.x, box.y
        right, bottom = left + box.width, top + box.height
        if direction == DOWN:
            bottom += limit
        elif direction == UP:
            top -= limit
        elif direction & 2:
            left -= limit
        else:
            right += limit
        self.mirror.cover(left, top, right, bottom)
        return sweep(self.mirror.space, box, direction, limit)

    def reach(self, dx: int, dy: int) -> tuple[int, int]:
        """How much of a move the box could make, going up or down first."""
        box = self.box
        x, y = box.x, box.y
        for axis, amount in ((1, dy), (0, dx)):
            if amount:
                direction = heading(axis, amount)
                advance(box, direction, self.gap(direction, abs(amount)))
        reach = box.x - x, box.y - y
        box.x, box.y = x, y
        return reach

    def touched(self) -> list[Wall]:
        space = self.mirror.space
        return _walls_of(space.touches[: space.touch_count])

    def touches_only_floors(self) -> bool:
        space = self.mirror.space
        return all(surface(self.box, touch) == FLOOR for touch in space.touches[: space.touch_count])

    def level_floor_ahead(self, direction: int) -> int:
        """How far the box could go left or right and still be on a level floor that it touches now."""
        box, space = self.box, self.mirror.space
        most: int = 0
        for number in range(space.touch_count):
            touch = space.touches[number]
            if not touch.edge.sloped:
                most = max(most, touch.high - box.x if direction == RIGHT else box.x + box.width - touch.low)
        return most

    def touches_wall_above(self, height: int) -> bool:
        """Whether the side that was last swept touches something upright, more than `height` above its feet."""
        space, line = self.mirror.space, self.box.y + self.box.height - height
        return any(not touch.tilted and touch.low < line for touch in space.touches[: space.touch_count])

    def touches_slope(self) -> bool:
        space = self.mirror.space
        return any(touch.tilted for touch in space.touches[: space.touch_count])

    def go(self, direction: int, distance: int) -> tuple[int, list[Wall]]:
        """Go straight. Returns how far it went, and the walls that it then touches on that side."""
        went = self.gap(direction, distance)
        advance(self.box, direction, went)
        if not self.mirror.space.touch_count:
            return went, []
        # A part of a unit that `aim` has kept could be inside the wall.
        origin_x, origin_y = self.mirror.origin
        if direction & 1:
            self.y = origin_y - to_units(origin_y - self.y) / UNIT
        else:
            self.x = origin_x + to_units(self.x - origin_x) / UNIT
        return went, self.touched()

    def walk(self, direction: int, distance: int, step_height: int, keeps_to_ground: bool) -> list[Wall]:
        """Go over slopes and lips. Returns the walls that stopped it."""
        box, space = self.box, self.mirror.space
        box.step_height = step_height
        self.cover(distance, int(distance * STEEPEST_FLOOR) + step_height)
        stops = walk(space, box, direction, distance, keeps_to_ground)
        walls = _walls_of(space.touches[: space.kept]) if stops else []
        space.kept = 0
        self.go(direction, 0)
        return walls

    def room_for_outline(self, walls: list[Wall], direction: int, lift: int = 0) -> int:
        """How many units further the hit box could go, from `lift` units higher, toward walls that stop the box."""
        if not (walls and self.outline.has_cut_corners):
            return 0
        box, (origin_x, origin_y) = self.box, self.mirror.origin
        left, bottom = origin_x + box.x / UNIT, origin_y - (box.y + box.height - lift) / UNIT
        room: int = (box.height if direction & 1 else box.width) // 2
        for wall in walls:
            room = room and self.outline.room(wall.points, left, bottom, direction, room)
        return room

    def is_free_at(self, x: int, y: int) -> bool:
        box = self.box
        self.mirror.cover(x, y, x + box.width, y + box.height)
        return any_solid_over(self.mirror.space, box, x, y) is None

    def overlapped(self) -> list[Wall]:
        self.cover(0, 0)
        return [
            it.piece.source.target for it in overlapping(self.mirror.space, self.box, FILLS, self.box.mask)
        ]

    def _clearance(self, direction: int) -> float:
        """The px by which to show it against a direction: away from a wall on that side, or on the other."""
        is_ahead = self.gap(direction, CLEARANCE) < CLEARANCE
        is_behind = self.gap(direction ^ 2, CLEARANCE) < CLEARANCE
        return (is_ahead - is_behind) * CLEARANCE / UNIT

    def _follow_box(self) -> None:
        box, (origin_x, origin_y) = self.box, self.mirror.origin
        if box.x != self._corner_x:
            self.x = origin_x + (to_units(self.x - origin_x) + box.x - self._corner_x) / UNIT
            self._corner_x = box.x
        if box.y != self._corner_y:
            self.y = origin_y - (to_units(origin_y - self.y) + box.y - self._corner_y) / UNIT
            self._corner_y = box.y

    def _measure(self) -> None:
        hit_box = self.sprite.hit_box
        points, (x, y) = hit_box.get_adjusted_points(), hit_box.position
        left, bottom, right, top = area_of(points) if points else (x, y, x, y)
        sides = left - x, bottom - y, right - x, top - y
        if not all(abs(side) <= RANGE for side in sides):
            self.sprite = None
            raise ValueError(
                f"the player's hit box must lie within {RANGE:.0f} px of its middle, but its sides are at {sides}; "
                "check its scale and angle"
            )
        self._sides, self._form = sides, form_of(hit_box)
        self.outline = Outline([(it[0] - left, it[1] - bottom) for it in points])
        self._is_exact = is_exact(self._form)
        self.box.mask = ALL if points else 0  # as in Arcade, nothing stops a sprite with no hit box

    def _place_across(self) -> None:
        box, middle = self.box, self.x - self.mirror.origin[0]
        box.x = self._corner_x = to_units(middle + self._sides[0])
        box.width = max(1, to_units(middle + self._sides[2]) - box.x)

    def _place_upright(self) -> None:
        box, middle = self.box, self.mirror.origin[1] - self.y
        box.y = self._corner_y = to_units(middle - self._sides[3])
        box.height = max(1, to_units(middle - self._sides[1]) - box.y)


def in_range(value: Any, name: str) -> float:
    """A finite number of px, cut down to what one frame may cover."""
    return min(max(checks.finite(value, name), -RANGE), RANGE)


def _walls_of(touches: list[Any]) -> list[Wall]:
    return [touch.edge.piece.source.target for touch in touches]
