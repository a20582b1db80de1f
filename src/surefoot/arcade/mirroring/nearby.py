"""Find the sprites of a list that may be near an area, at a cost that follows how many are."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable
from typing import Any, Final, final

from surefoot.arcade.mirroring.hit_boxes import Area, nowhere

FEW: Final = 8  # sprites; a list this short is not worth searching
PAGE: Final = 128  # slots of a list's buffers
PLACE_BYTES: Final = 16 * PAGE  # a slot has x, y, depth and angle
SIZE_BYTES: Final = 8 * PAGE  # and width and height
LEEWAY: Final = 48.0  # px round an area, so that one search serves for several frames


def check_list(sprites: object, name: str) -> None:
    if not isinstance(sprites, Collection) or isinstance(sprites, str):
        raise TypeError(
            f"{name} takes a SpriteList or a list of them, but was given a {type(sprites).__name__}; "
            "put sprites in an arcade.SpriteList"
        )


@final
class Finder:
    """For one sprite list. It may gain or lose its spatial hash at any time."""

    def __init__(self, sprites: Any) -> None:
        check_list(sprites, "each of an engine's groups")
        self.sprites = sprites
        self._index: PageIndex | None = None

    def near(self, left: float, bottom: float, right: float, top: float) -> Iterable[Any]:
        sprites = self.sprites
        spatial_hash: Any = getattr(sprites, "spatial_hash", None)
        buckets = getattr(spatial_hash, "contents", None)
        if buckets is not None:
            # Its own search would add an empty bucket for each place that it looks in.
            size = spatial_hash.cell_size
            columns = range(int(left) // size, int(right) // size + 1)
            rows = range(int(bottom) // size, int(top) // size + 1)
            found: set[Any] = set()
            if len(columns) * len(rows) > len(buckets):
                return found.union(*[it for (x, y), it in buckets.items() if x in columns and y in rows])
            for column in columns:
                for row in rows:
                    bucket = buckets.get((column, row))
                    if bucket:
                        found |= bucket
            return found
        if len(sprites) <= FEW or not hasattr(sprites, "_sprite_pos_angle_data"):
            everything: Iterable[Any] = sprites
            return everything
        if self._index is None:
            self._index = PageIndex(sprites)
        return self._index.near(left, bottom, right, top)


@final
class Page:
    """Sprites in neighbouring slots. Maps are made in rows, so they are usually neighbours in the game too."""

    def __init__(self, sprites: list[Any]) -> None:
        self.sprites = sprites
        self.radii: list[float] = []
        self.places: list[Any] = []
        self.area = nowhere()

    def measure(self) -> None:
        reaches: dict[int, float] = {}  # most share their hit box's points
        self.radii = []
        for sprite in self.sprites:
            hit_box = sprite.hit_box
            points, (across, up) = hit_box.points, hit_box.scale
            if id(points) not in reaches:
                reaches[id(points)] = max([math.hypot(x, y) for x, y in points], default=0.0)
            # A hit box can be replaced with no sign in the list, so allow for any that fits the picture.
            self.radii.append(
                max(reaches[id(points)] * max(abs(across), abs(up)), math.hypot(*sprite.size) / 2)
            )
        self.locate()

    def locate(self) -> None:
        self.places = [sprite.position for sprite in self.sprites]
        if self.places:
            xs, ys = zip(*self.places, strict=True)
            radius = max(self.radii)
            self.area = min(xs) - radius, min(ys) - radius, max(xs) + radius, max(ys) + radius


@final
class PageIndex:
    """For a list with no spatial hash.

    A list keeps its sprites' places and sizes in buffers for drawing. Comparing those with copies shows which pages
    have changed, hundreds of times as fast as asking each sprite.
    """

    def __init__(self, sprites: Any) -> None:
        self._sprites = sprites
        self._members: list[Any] = []
        self._slots = bytearray()
        self._places = bytearray()
        self._sizes = bytearray()
        self._pages: list[Page] = []
        self._searched = nowhere()
        self._found: list[Any] = []

    def near(self, left: float, bottom: float, right: float, top: float) -> list[Any]:
        sprites = self._sprites
        if self._members != sprites.sprite_list or self._slots != sprites._sprite_index_data:
            self._regroup()
        if self._places != sprites._sprite_pos_angle_data or self._sizes != sprites._sprite_size_data:
            self._follow_buffers()
        old_left, old_bottom, old_right, old_top = self._searched
        if left < old_left or bottom < old_bottom or right > old_right or top > old_top:
            self._search((left - LEEWAY, bottom - LEEWAY, right + LEEWAY, top + LEEWAY))
        return self._found

    def _regroup(self) -> None:
        sprites = self._sprites
        self._members, self._slots = list(sprites.sprite_list), bytearray(sprites._sprite_index_data)
        groups: list[list[Any]] = [[] for _ in range(max(sprites.sprite_slot.values()) // PAGE + 1)]
        for sprite, slot in sprites.sprite_slot.items():
            groups[slot // PAGE].append(sprite)
        old = self._pages
        self._pages = [
            old[number] if number < len(old) and old[number].sprites == group else Page(group)
            for number, group in enumerate(groups)
        ]
        self._follow_buffers()

    def _follow_buffers(self) -> None:
        places, sizes = (
            bytearray(self._sprites._sprite_pos_angle_data),
            bytearray(self._sprites._sprite_size_data),
        )
        for number, page in enumerate(self._pages):
            if not page.radii or _differ(sizes, self._sizes, number, SIZE_BYTES):
                page.measure()
            elif _differ(places, self._places, number, PLACE_BYTES):
                page.locate()
        self._places, self._sizes, self._searched = places, sizes, nowhere()

    def _search(self, area: Area) -> None:
        left, bottom, right, top = self._searched = area
        self._found = [
            sprite
            for page in self._pages
            if page.area[0] <= right
            and page.area[1] <= top
            and page.area[2] >= left
            and page.area[3] >= bottom
            for sprite, (x, y), radius in zip(page.sprites, page.places, page.radii, strict=True)
            if left - radius <= x <= right + radius and bottom - radius <= y <= top + radius
        ]


def _differ(new: bytearray, old: bytearray, page: int, length: int) -> bool:
    return new[page * length : (page + 1) * length] != old[page * length : (page + 1) * length]
