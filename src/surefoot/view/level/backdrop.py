"""What is behind each room of a level."""

from collections.abc import Sequence

import pygame

from surefoot.model.art import Color
from surefoot.model.level import Level
from surefoot.view.drawing.camera import Camera
from surefoot.view.drawing.place_index import PlaceIndex
from surefoot.view.level.clipping import room_on_screen
from surefoot.view.level.sky import Sky


class Backdrop:
    """`usual` is for where the file gives no colour, and for everywhere unless `as_saved`."""

    def __init__(self, level: Level, usual: Sky, as_saved: bool) -> None:
        def sky(color: Color | None) -> Sky:
            return Sky(pygame.Color(*color[:3]), plain=True) if color and as_saved else usual

        self._outside = sky(level._background)
        rooms = (
            level._rooms
            if as_saved and any(it._background != level._background for it in level._rooms)
            else ()
        )
        # Where rooms overlap, the first is the one that counts, so it is drawn last.
        self._rooms = PlaceIndex((room.rect, (room.rect, sky(room._background))) for room in reversed(rooms))

    def draw(self, surface: pygame.Surface, camera: Camera, laps: Sequence[Camera]) -> None:
        self._outside.draw(surface, camera)
        if not self._rooms:
            return
        whole = surface.get_clip()
        for lap in laps:
            for rect, sky in self._rooms.within(lap.rect):
                surface.set_clip(room_on_screen(lap, rect, whole))
                sky.draw(surface, camera)
        surface.set_clip(whole)
