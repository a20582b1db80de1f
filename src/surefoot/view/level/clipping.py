"""Drawing in one room only."""

import pygame

from surefoot.model.constants import Rect
from surefoot.view.drawing.camera import Camera


def room_on_screen(camera: Camera, room: Rect, within: pygame.Rect) -> pygame.Rect:
    """Rounded as cells are, so that rooms meet."""
    x, y, width, height = room
    (left, top), (right, bottom) = camera.to_screen((x, y)), camera.to_screen((x + width, y + height))
    left, top = min(max(left, within.left), within.right), min(max(top, within.top), within.bottom)
    right, bottom = min(max(right, left), within.right), min(max(bottom, top), within.bottom)
    return pygame.Rect(left, top, right - left, bottom - top)


def looking_at_part(camera: Camera, area: pygame.Rect) -> Camera:
    """For the subsurface `area` of its screen."""
    part, (left, top) = Camera(area.size, zoom=camera.zoom), camera._corner
    part.center = (
        (left + area.x + area.width / 2) / camera.zoom,
        (top + area.y + area.height / 2) / camera.zoom,
    )
    return part
