"""One sprite's hit box, as an obstacle in the core."""

from __future__ import annotations

from typing import Any, Final, final

from surefoot.arcade.mirroring.hit_boxes import (
    TRACED_LIP,
    Form,
    area_of,
    form_of,
    is_exact,
    is_whole,
    nowhere,
    without_lips,
)
from surefoot.core.geometry.outlines import make_pieces
from surefoot.core.geometry.pieces import PLAIN, Source
from surefoot.core.geometry.spatial_hash import Fixture, SpatialHash, file_in_place, unfile
from surefoot.core.geometry.units import to_units, units_of
from surefoot.model import checks, rects
from surefoot.model.constants import Point
from surefoot.model.tile import Tile

ONE_WAY: Final = Tile(one_way=True)
FURTHEST: Final = float(1 << 23)  # px from the origin; what a vast wall has beyond that is cut off
# px. A wall that goes this much further than twice its speed, as it may when it turns at a boundary, has jumped.
# It then meets nothing on the way.
LONGEST_GLIDE: Final = 16.0


@final
class Wall:
    def __init__(self, sprite: Any, home: Any, rank: int, is_one_way: bool) -> None:
        self.sprite = sprite
        self.home = home  # its sprite list
        self.rank = rank  # its place among all the lists' sprites
        self.is_one_way = is_one_way
        self.points: Any = None  # Arcade makes these anew whenever the hit box changes
        self.area = nowhere()
        self.form: Form = ()
        self.place: Point = (0.0, 0.0)
        self.is_exact = True
        self.fixtures: list[Fixture] = []

    def add_to(self, obstacles: SpatialHash, origin: Point) -> None:
        self._read()
        hit_box = self.sprite.hit_box
        self.form = form_of(hit_box)
        self.is_exact = is_whole(self.place) and is_exact(self.form)
        origin_x, origin_y = origin
        points = [(x - origin_x, origin_y - y) for x, y in self.points]
        left, bottom, right, top = self.area
        if not max(origin_x - left, origin_y - bottom, right - origin_x, top - origin_y) <= FURTHEST:
            points = [checks.point(it, "each corner of a wall's hit box") for it in points]
            points = rects.clipped(points, rects.grown((0.0, 0.0, 0.0, 0.0), FURTHEST))
        if self.is_one_way:  # a lip would not stop the player, which would walk in under the slope
            points = without_lips(points, 1.5 * TRACED_LIP * max(1.0, abs(hit_box.scale[1])))
        source = Source(1, ONE_WAY if self.is_one_way else PLAIN)
        source.target = self
        corners = [(int(to_units(x)), int(to_units(y))) for x, y in points]
        pieces = make_pieces(source, corners, True, True) if corners else []
        self.fixtures = [Fixture(piece, 0, 0, self.rank) for piece in pieces]
        for fixture in self.fixtures:
            file_in_place(obstacles, fixture)

    def take_from(self, obstacles: SpatialHash) -> None:
        for fixture in self.fixtures:
            unfile(obstacles, fixture)
            fixture.piece.source.target = None
        self.fixtures = []

    def glide(self, origin: Point) -> tuple[int, int] | None:
        """How many units its sprite has gone; None if that has jumped, turned or changed its shape."""
        hit_box = self.sprite.hit_box
        (x, y), (old_x, old_y), (origin_x, origin_y) = hit_box.position, self.place, origin
        speed_x, speed_y = getattr(self.sprite, "velocity", (0.0, 0.0))
        if (
            abs(x - old_x) <= 2 * abs(speed_x) + LONGEST_GLIDE
            and abs(y - old_y) <= 2 * abs(speed_y) + LONGEST_GLIDE
            and max(abs(x - origin_x), abs(y - origin_y)) < FURTHEST
            and form_of(hit_box) == self.form
        ):
            dx = units_of(x - origin_x) - units_of(old_x - origin_x)
            return dx, units_of(origin_y - y) - units_of(origin_y - old_y)
        return None

    def shift(self, obstacles: SpatialHash, dx: int, dy: int) -> None:
        """Follow a glide exactly. An outline rounded afresh could rise past the feet of its rider."""
        self._read()
        self.is_exact = self.is_exact and is_whole(self.place)
        for fixture in self.fixtures:
            fixture.x += dx
            fixture.y += dy
            file_in_place(obstacles, fixture)

    def set_layer(self, layer: int) -> None:
        for fixture in self.fixtures:
            fixture.piece.layer = layer

    def _read(self) -> None:
        hit_box = self.sprite.hit_box
        x, y = hit_box.position
        self.points, self.place = hit_box.get_adjusted_points(), (x, y)
        self.area = area_of(self.points)
