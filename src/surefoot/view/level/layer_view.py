"""Draws one layer of a level."""

from collections.abc import Mapping

import pygame

from surefoot.model import rects
from surefoot.model.cells import Outline
from surefoot.model.constants import Point, Rect
from surefoot.model.level import Layer, LevelObject
from surefoot.model.roles import role_of
from surefoot.view.drawing.camera import Camera
from surefoot.view.drawing.place_index import EVERYWHERE
from surefoot.view.level.cell_view import CellView
from surefoot.view.level.clipping import looking_at_part, room_on_screen
from surefoot.view.level.context import Kit
from surefoot.view.level.look import Look
from surefoot.view.level.looks import Looks
from surefoot.view.level.loose_view import LooseView
from surefoot.view.level.motion import Motion
from surefoot.view.level.pieces import free_piece
from surefoot.view.level.runs import Place, sprites_of


class LayerView:
    def __init__(self, layer: Layer, kit: Kit, parallax: bool, in_a_world: bool) -> None:
        self.layer, self._kit = layer, kit
        self.scrolls = parallax and layer._art.parallax != (1, 1)
        self._clip = layer._art.clip if kit.coverage else None  # what collides does so past its room too
        self._cells, self._loose = CellView(layer, kit), LooseView(layer, kit)
        self.objects = Looks()
        things = [layer.objects[index] for index in layer._art.object_order] or layer.objects
        for order, thing in enumerate(things):
            if look := self._look(thing):
                self.objects.add(thing, look, order)
                if not (in_a_world and _has_a_body_instead(thing)):
                    self.objects.stand(thing)
        places = [self._cells.bounds, self._loose.bounds, *(it.bounds for it in self.objects.looks.values())]
        repeats = self._loose.bounds and any(layer._art.repeat)
        # All that it can be seen in, unless one of its objects moves.
        self.bounds = self._clip or (
            EVERYWHERE if self.scrolls or repeats else rects.bounds_of([it for it in places if it])
        )
        self.overhang = max(self._cells.overhang, self._loose.overhang)  # px past a cell

    def forget(self) -> None:
        """Drop what was worked out for another zoom."""
        for part in (self._cells, self._loose, self.objects):
            part.forget()

    def redo(self, place: Place) -> None:
        """Drop what was worked out for one cell."""
        self._cells.redo(place)
        self._loose.redo()

    def view(self, lap: Camera, eye: Point) -> Rect:
        """The part of it that is seen."""
        return (self._scrolled(lap, eye) if self.scrolls else lap).rect

    def draw(
        self, surface: pygame.Surface, lap: Camera, eye: Point, motions: Mapping[object, Motion]
    ) -> None:
        """`eye` is the point that parallax goes by."""
        camera = self._scrolled(lap, eye) if self.scrolls else lap
        if self._clip:
            area = room_on_screen(lap, self._clip, surface.get_clip())
            if not area:
                return
            surface, camera = surface.subsurface(area), looking_at_part(camera, area)
        if self.layer.cells._runs:
            self._cells.draw(surface, camera)
        if self._loose.bounds:
            self._loose.draw(surface, camera)
        self.objects.draw(surface, camera, motions)

    def _scrolled(self, lap: Camera, eye: Point) -> Camera:
        art = self.layer._art
        dx, dy = ((eye[axis] - art.parallax_origin[axis]) * (1 - art.parallax[axis]) for axis in (0, 1))
        camera = lap._shifted(dx, dy)
        if art.scale != 1:
            x, y = (
                start + (at - start) / art.scale
                for start, at in zip(art.parallax_origin, camera.center, strict=True)
            )
            camera.zoom, camera.center = camera.zoom * art.scale, (x, y)
        return camera

    def _look(self, thing: LevelObject) -> Look | None:
        own = sprites_of(self.layer, thing) + self._loose.of_crates.get(thing, ())
        if sprites := self._kit.usable(self.layer, own):
            return Look(self._kit, sprites=sprites, art=self.layer._art)
        role = role_of(thing._tile) if thing._tile and not thing._is_body else thing.role
        if role == "empty":
            return None
        outlines = () if thing._is_body else thing._outlines
        if not outlines:
            # A marker stands on its feet, whatever its size in the editor.
            size = self._kit.painter.tile_height * 0.75
            marker = thing.feet[0] - size / 2, thing.feet[1] - size, size, size
            outlines = (Outline(rects.corners(thing.rect if thing._is_body else marker)),)
        piece, (x, y) = free_piece(role, thing._tile, outlines)
        shown = self._kit.needs_flat(self.layer, role, (x, y, *piece.rect[2:]), own)
        return Look(self._kit, flat=(piece, (x, y))) if shown else None


def _has_a_body_instead(thing: LevelObject) -> bool:
    """In a world it is shown only where its body is. A game draws its own hero and enemies."""
    return thing._is_body or thing.role in ("spawn", "enemy")
