"""Draws the things that are off the grid, and so may move: a level's objects, and shapes added in play."""

from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

import pygame

from surefoot.model import rects
from surefoot.model.art import LayerArt, Sprite
from surefoot.model.box_index import BoxIndex
from surefoot.model.cells import Outline
from surefoot.model.constants import Point, Rect
from surefoot.view.drawing.camera import Camera
from surefoot.view.level.context import Kit
from surefoot.view.level.motion import Motion
from surefoot.view.level.pieces import Piece, free_piece


class Look(NamedTuple):
    """A thing's pictures, or else its flat piece, where it was made."""

    sprites: tuple[Sprite, ...] = ()
    flat: tuple[Piece, Point] | None = None
    art: LayerArt = LayerArt()

    def bounds(self, kit: Kit) -> Rect:
        return rects.bounds(self._corners(kit))

    def draw(self, surface: pygame.Surface, camera: Camera, kit: Kit, motion: Motion | None = None) -> None:
        if motion is not None and motion.degrees:
            self._draw_turned(surface, camera, kit, motion)
            return
        camera = camera if motion is None else camera._shifted(*motion.shift)
        for sprite in self.sprites:
            kit.pictures.draw(surface, camera, sprite, self.art)
        if self.flat:
            kit.painter.draw(surface, camera, *self.flat)

    def _corners(self, kit: Kit) -> Iterator[Point]:
        for sprite in self.sprites:
            yield from rects.corners(kit.pictures.bounds(sprite))
        if self.flat:
            piece, (x, y) = self.flat
            yield from ((x + dx, y + dy) for dx, dy in rects.corners(kit.painter.reach(piece)))

    def _draw_turned(self, surface: pygame.Surface, camera: Camera, kit: Kit, motion: Motion) -> None:
        """Nothing turned is kept, since a wheel has no end of angles."""
        for sprite in self.sprites:
            pivot = motion.apply(sprite.pivot)
            shifted = camera._shifted(pivot[0] - sprite.pivot[0], pivot[1] - sprite.pivot[1])
            kit.pictures.draw(surface, shifted, sprite, self.art, motion.degrees)
        if not self.flat:
            return
        piece, (x, y) = self.flat
        if kit.painter.can_turn(piece, camera.zoom):
            kit.painter.draw_turned(surface, camera, piece, motion.apply((x, y)), motion.degrees)
        else:
            outlines = tuple(
                Outline(tuple(motion.apply((x + dx, y + dy)) for dx, dy in points), closed)
                for points, closed in piece.outlines
            )
            kit.painter.draw(surface, camera, *free_piece(piece.role, piece.tile, outlines), keep=False)


class Looks:
    """Things in the order that they are drawn. Each is known by a key: a level's object, or a shape."""

    def __init__(self, looks: dict[object, Look], kit: Kit) -> None:
        self._kit = kit
        self._entries = {
            key: (order, look, look.bounds(kit)) for order, (key, look) in enumerate(looks.items())
        }
        self._index = BoxIndex((bounds, key) for key, (_, _, bounds) in self._entries.items())

    @property
    def places(self) -> list[Rect]:
        """The bounds of each, where it was made."""
        return [bounds for _, _, bounds in self._entries.values()]

    def draw(
        self,
        surface: pygame.Surface,
        camera: Camera,
        motions: Mapping[object, Motion],
        absent: Container[object],
    ) -> None:
        """`motions` is of those that may have left their places. It can hold others' keys too."""
        entries, view = self._entries, camera.rect
        keys = [key for key in self._index.within(view) if key not in motions and key not in absent]
        fewer, more = sorted((entries, motions), key=len)
        keys += [
            key for key in fewer if key in more and rects.overlap(motions[key].bounds(entries[key][2]), view)
        ]
        for key in sorted(keys, key=lambda key: entries[key][0]):
            entries[key][1].draw(surface, camera, self._kit, motions.get(key))
