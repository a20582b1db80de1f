"""Copies of a world's shapes and resting bodies, filed in another space. They share their outlines where they can."""

from __future__ import annotations

from typing import final

from surefoot.core.editing.terrain import Prop, hash_for
from surefoot.core.geometry.outlines import Corner, make_pieces, terrain_source
from surefoot.core.geometry.spatial_hash import Fixture, file_in_place, unfile
from surefoot.core.geometry.units import to_px
from surefoot.core.state.box import Box
from surefoot.core.state.space import Space
from surefoot.model.tile import Tile

Area = tuple[float, float, float, float]  # left, top, right and bottom, in px


@final
class Scenery:
    """`likeness` is equal for two that would be the same."""

    def __init__(self, fixtures: list[Fixture], likeness: object) -> None:
        self._fixtures = fixtures
        self.likeness = likeness

    def put_in(self, space: Space) -> None:
        for fixture in self._fixtures:
            file_in_place(hash_for(space, fixture), fixture)

    def take_out(self, space: Space) -> None:
        for fixture in self._fixtures:
            unfile(hash_for(space, fixture), fixture)

    def areas(self) -> list[Area]:
        return [_area_of(fixture) for fixture in self._fixtures]


def _area_of(fixture: Fixture) -> Area:
    piece, x, y = fixture.piece, fixture.x, fixture.y
    return to_px(x + piece.left), to_px(y + piece.top), to_px(x + piece.right), to_px(y + piece.bottom)


def likeness_of_prop(prop: Prop) -> object:
    return (prop.fixtures[0].piece, prop.fixtures[0].x, prop.fixtures[0].y) if prop.fixtures else None


def scenery_for_prop(prop: Prop) -> Scenery:
    copies = []
    for fixture in prop.fixtures:
        copy = Fixture(fixture.piece, fixture.x, fixture.y, fixture.order)
        copy.column, copy.row = fixture.column, fixture.row
        copies.append(copy)
    return Scenery(copies, likeness_of_prop(prop))


def likeness_of_box(box: Box) -> object:
    return box.x, box.y, box.width, box.height, box.solid, box.face, box.layer, box.tag


def scenery_for_box(box: Box, x: int, y: int) -> Scenery:
    """With its top left at (x, y), in units."""
    tile = Tile(solid=box.solid, one_way=box.one_way if box.solid else False, tag=box.tag, layer=box.layer)
    width, height = int(box.width), int(box.height)
    corners: list[Corner] = [(0, 0), (width, 0), (width, height), (0, height)]
    source = terrain_source(box.source.material, tile, 0)
    source.target = box.source.target  # a mover reads its tag and its rect
    pieces = make_pieces(source, corners, True, False)
    return Scenery([Fixture(piece, x, y, box.number) for piece in pieces], likeness_of_box(box))
