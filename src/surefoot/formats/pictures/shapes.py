"""Gives the ground and the hazards of finished levels the shapes of their pictures.

This comes after the roles are settled, so that a picture is never evidence of what a tile is.
"""

import os
from collections.abc import Iterator
from dataclasses import replace

from surefoot.formats.common.geometry import mapped, placer, simplest_shape, tidied
from surefoot.formats.pictures.images import Images
from surefoot.formats.pictures.seams import Stencil, settle, weld
from surefoot.formats.pictures.silhouettes import pruned
from surefoot.formats.pictures.stencils import Stencils, picture_box
from surefoot.formats.reading.files import Reading
from surefoot.formats.reading.limits import Budget, in_world
from surefoot.formats.reading.names import counted, quoted
from surefoot.model import rects
from surefoot.model.art import Sprite
from surefoot.model.cells import CellKind, Cells, Outline, places_holding
from surefoot.model.constants import Point
from surefoot.model.level import Layer, Level, LevelObject
from surefoot.model.tile import Tile


def with_shapes_from_images(levels: list[Level], reading: Reading) -> list[Level]:
    """One level, or the rooms of a world before they are joined and their links are made."""
    images, budget = Images(), Budget()
    stencils = Stencils(images, budget)
    tracings = [[_Tracing(layer, level.tile_size, stencils) for layer in level.layers] for level in levels]
    for layers in tracings:
        weld((placed for layer in layers for placed in layer.ground()), budget)
    settle(stencils.all)
    doubts = _unread_doubts(list(images.unread))
    return [
        replace(
            level,
            layers=tuple(layer.finished(reading.budget) for layer in layers),
            notes=level.notes + doubts,
            _doubts=level._doubts + doubts,
        )
        for level, layers in zip(levels, tracings, strict=True)
    ]


def _unread_doubts(paths: list[str]) -> tuple[str, ...]:
    """A hill that stays a stack of blocks changes where a player can go."""
    if not paths:
        return ()
    more = f" and {counted(len(paths) - 1, 'more image')}" if len(paths) > 1 else ""
    return (
        f"no shapes could be read from {quoted(os.path.basename(paths[0]))}{more}, so those tiles stay full",
    )


class _Tracing:
    """A layer, and the stencil of each of its kinds and objects that has one."""

    def __init__(self, layer: Layer, tile_size: tuple[int, int], stencils: Stencils) -> None:
        self._layer, cells = layer, layer.cells
        self._kinds: dict[int, Stencil] = {}
        for code, kind in enumerate(cells._palette if cells._runs else ()):
            if kind and kind.tile and (stencil := _cell_stencil(kind, kind.tile, cells._cell_size, stencils)):
                self._kinds[code] = stencil
        if self._kinds and not _fit_in_world(cells, list(self._kinds.values())):
            self._kinds = {}
        self._objects = {
            thing: stencil
            for thing in layer.objects
            if (stencil := _object_stencil(thing, tile_size, stencils))
        }

    def ground(self) -> Iterator[tuple[Stencil, Point]]:
        """Each solid that could have a seam, and its origin."""
        cells = self._layer.cells
        (left, top), (width, height) = cells._offset, cells._cell_size
        codes = "".join(
            chr(code)
            for code, stencil in self._kinds.items()
            if stencil.joints and (kind := cells._palette[code]) and kind.tile and kind.tile.solid
        )
        for column, row, code in places_holding(cells._runs, codes):
            yield self._kinds[code], (left + column * width, top + row * height)
        for thing, stencil in self._objects.items():
            if thing._tile and thing._tile.solid and not thing._route and not thing._sprites[0].rotation:
                yield stencil, thing._sprites[0].position

    def finished(self, budget: Budget) -> Layer:
        layer, cells = self._layer, self._layer.cells
        palette = list(cells._palette)
        for code, stencil in self._kinds.items():
            if (kind := palette[code]) and kind.tile and not stencil.drawn:
                outlines = _outlines(stencil, budget)
                tile, shape = simplest_shape(kind.tile, outlines, cells._cell_size)
                palette[code] = (
                    replace(kind, tile=tile, outlines=shape)
                    if outlines
                    else replace(kind, tile=None, role="empty", why="its picture is only tufts")
                )
        objects = tuple(
            _shaped(thing, _outlines(self._objects[thing], budget))
            if thing in self._objects and not self._objects[thing].nearly_full
            else thing
            for thing in layer.objects
        )
        return replace(
            layer, cells=Cells(cells._runs, tuple(palette), cells._cell_size, cells._offset), objects=objects
        )


def _takes_a_shape(tile: Tile, sprites: tuple[Sprite, ...]) -> bool:
    """Other triggers stay whole: a ladder's rungs or a small coin would be hard to use."""
    is_shapeless = tile.shape is None and bool(sprites) and all(sprite.shapeless for sprite in sprites)
    return is_shapeless and (tile.solid or tile.tag == "hazard")


def _cell_stencil(kind: CellKind, tile: Tile, cell: Point, stencils: Stencils) -> Stencil | None:
    if _takes_a_shape(tile, kind.sprites):
        return stencils.traced(kind.sprites, cell, True, tile.solid)
    return stencils.drawn(kind, cell)


def _object_stencil(thing: LevelObject, cell: Point, stencils: Stencils) -> Stencil | None:
    if thing._tile is None or thing.role == "crate" or not _takes_a_shape(thing._tile, thing._sprites):
        return None
    if not thing._route and thing._outlines != tidied([Outline(thing.points)]):
        return None  # `roles` gave it a shape
    sprite = replace(thing._sprites[0], position=(0.0, 0.0), rotation=0.0, pivot=(0.0, 0.0), opacity=1.0)
    return stencils.traced((sprite,), cell, False, thing._tile.solid)


def _fit_in_world(cells: Cells, stencils: list[Stencil]) -> bool:
    column, row, columns, rows = cells._span
    x, y, width, height = rects.bounds(
        corner for stencil in stencils for corner in rects.corners(stencil.box)
    )
    (left, top), (across, down) = cells._offset, cells._cell_size
    left, top = left + column * across + x, top + row * down + y
    return in_world(left, top, left + (columns - 1) * across + width, top + (rows - 1) * down + height)


def _outlines(stencil: Stencil, budget: Budget) -> tuple[Outline, ...]:
    loops = [list(rects.corners(stencil.box))] if stencil.nearly_full else stencil.loops
    budget.corners(sum(map(len, loops)))
    return tidied(Outline(tuple(pruned(loop))) for loop in loops)


def _shaped(thing: LevelObject, outlines: tuple[Outline, ...]) -> LevelObject:
    """One that moves is a box, so it takes their bounds."""
    sprite, route = thing._sprites[0], thing._route
    (x, y, _, _), (pivot_x, pivot_y) = picture_box(sprite), sprite.pivot
    place = placer(sprite.pivot, sprite.rotation)
    outlines = tidied(mapped(outlines, lambda point: place((point[0] + x - pivot_x, point[1] + y - pivot_y))))
    points = [point for outline in outlines for point in outline.points]
    if not points or not in_world(*(value for point in points for value in point)):
        return thing
    if route is None:
        return replace(thing, _outlines=outlines)
    rect = rects.bounds(points)
    dx, dy = rect[0] - thing.rect[0], rect[1] - thing.rect[1]
    route = replace(route, points=tuple((left + dx, top + dy) for left, top in route.points))
    return replace(thing, rect=rect, feet=rects.feet(rect), _route=route) if min(rect[2:]) >= 1 else thing
