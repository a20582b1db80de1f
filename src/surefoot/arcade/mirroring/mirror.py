"""Keep the walls that are near the player, and only those, in a space of the core's."""

from __future__ import annotations

from typing import Any, Final, final

from surefoot.arcade.mirroring.hit_boxes import Area, area_of, nowhere
from surefoot.arcade.mirroring.nearby import Finder
from surefoot.arcade.mirroring.wall import LONGEST_GLIDE, Wall
from surefoot.core.editing.building import make_grid
from surefoot.core.geometry.units import UNIT
from surefoot.core.state.space import Maker, Space
from surefoot.model.constants import Point

# px round what is asked for. It takes in a frame's usual move, and any wall that could glide into the player.
MARGIN: Final = LONGEST_GLIDE + 2.0
FORGOTTEN_AT: Final = 32.0  # px further out
SPARE_AREAS: Final = 2048  # how many may be remembered of sprites that are no longer near


@final
class Mirror:
    def __init__(self) -> None:
        self.space = Space(make_grid(None, ("open", "open")), False, 60.0, Maker())
        self.space.has_slopes = True
        self.origin: Point = (0.0, 0.0)  # of the space, in Arcade's px
        self.is_exact = True  # no wall that was near at the end of the frame has been rounded
        self._player: Any = None  # it may be in one of the lists
        self._solid: list[Any] = []
        self._one_way: list[Any] = []
        self._finders: list[Finder] = []
        self._walls: dict[Any, Wall] = {}  # by sprite
        self._areas: dict[Any, tuple[Any, Area]] = {}  # by sprite: its points, and their bounds
        self._most_areas = SPARE_AREAS
        self._covered = nowhere()  # every wall that touches this is in the space

    def begin(self, player: Any, solid: list[Any], one_way: list[Any]) -> None:
        """Call this whenever the game has had a turn, and then `changed_walls`."""
        if player is not self._player or solid != self._solid or one_way != self._one_way:
            known = {id(finder.sprites): finder for finder in self._finders}
            lists = {id(sprites): sprites for sprites in solid + one_way}
            self._finders = [known.get(key) or Finder(sprites) for key, sprites in lists.items()]
            self._player, self._solid, self._one_way = player, list(solid), list(one_way)
            self._areas = {}
            self.start_again(self.origin)

    def start_again(self, origin: Point) -> None:
        for wall in list(self._walls.values()):
            self._drop(wall)
        self.origin, self._covered = origin, nowhere()

    def changed_walls(self) -> list[Wall]:
        """Drop the walls that have gone, and return those whose hit boxes are no longer as they are here."""
        self._covered = nowhere()
        changed: list[Wall] = []
        for sprite, wall in list(self._walls.items()):
            if sprite not in wall.home or (self._one_way and self._is_one_way(sprite) != wall.is_one_way):
                self._drop(wall)
            elif sprite.hit_box.get_adjusted_points() is not wall.points:
                changed.append(wall)
        return changed

    def renew(self, wall: Wall) -> None:
        wall.take_from(self.space.obstacles)
        wall.add_to(self.space.obstacles, self.origin)

    def cover(self, left: int, top: int, right: int, bottom: int) -> None:
        """Make sure that the space has every wall that touches an area, given in its own units."""
        x, y = self.origin
        west, south, east, north = x + left / UNIT, y - bottom / UNIT, x + right / UNIT, y - top / UNIT
        old_west, old_south, old_east, old_north = self._covered
        if west <= old_west or south <= old_south or east >= old_east or north >= old_north:
            self._take_in(west - MARGIN, south - MARGIN, east + MARGIN, north + MARGIN)

    def include(self, sprite: Any, home: Any) -> None:
        """Have a sprite in the space, wherever it is."""
        if sprite not in self._walls and sprite is not self._player:
            number = next(number for number, finder in enumerate(self._finders) if finder.sprites is home)
            slots = getattr(home, "sprite_slot", None)
            slot = list(home).index(sprite) if slots is None else slots[sprite]
            wall = Wall(sprite, home, (number << 32) + slot, self._is_one_way(sprite))
            wall.add_to(self.space.obstacles, self.origin)
            self._walls[sprite] = wall

    def forget_far_walls(self) -> None:
        """Call this at the end of a frame."""
        left, bottom, right, top = self._covered
        left, bottom, right, top = (
            left - FORGOTTEN_AT,
            bottom - FORGOTTEN_AT,
            right + FORGOTTEN_AT,
            top + FORGOTTEN_AT,
        )
        self.is_exact = True
        for wall in list(self._walls.values()):
            west, south, east, north = wall.area
            if west > right or south > top or east < left or north < bottom:
                self._drop(wall)
            elif not wall.is_exact:
                self.is_exact = False

    def _take_in(self, left: float, bottom: float, right: float, top: float) -> None:
        walls, areas = self._walls, self._areas
        for finder in self._finders:
            for sprite in finder.near(left, bottom, right, top):
                if sprite not in walls:
                    points, known = sprite.hit_box.get_adjusted_points(), areas.get(sprite)
                    if known is None or known[0] is not points:
                        known = areas[sprite] = points, area_of(points)
                    west, south, east, north = known[1]
                    if west <= right and south <= top and east >= left and north >= bottom:
                        self.include(sprite, finder.sprites)
        self._covered = left, bottom, right, top
        if len(areas) > self._most_areas:
            near = sum(len(list(finder.near(left, bottom, right, top))) for finder in self._finders)
            self._areas, self._most_areas = {}, near + SPARE_AREAS

    def _is_one_way(self, sprite: Any) -> bool:
        return any(sprite in sprites for sprites in self._one_way)

    def _drop(self, wall: Wall) -> None:
        wall.take_from(self.space.obstacles)
        del self._walls[wall.sprite]
