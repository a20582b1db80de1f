"""Keeps a camera in the room that its target is in, and glides it to the next."""

from surefoot.model import rects
from surefoot.model.constants import Point
from surefoot.model.level import Level, Room
from surefoot.view.drawing.camera import Camera

GLIDE_SECONDS = 0.45
MARGIN = 3  # tiles that are shown round a target which is in no room


class RoomCamera:
    def __init__(self, camera: Camera, level: Level) -> None:
        self._camera, self._level = camera, level
        self._room: Room | None = None
        self._aim = Camera(camera.size)  # where the camera would be, were it not gliding
        self._glide_from = camera.center
        self._glide_left = 0.0  # seconds

    def look_at(self, point: Point) -> None:
        self._confine(point)
        self._aim.look_at(point)
        self._camera.center, self._glide_left = self._aim.center, 0.0

    def follow(self, point: Point, seconds: float) -> None:
        last_room = self._room
        self._confine(point)
        if self._room is last_room:
            self._aim.follow(point, seconds)
        else:
            self._aim.look_at(point)
            self._glide_from, self._glide_left = self._camera.center, GLIDE_SECONDS
        self._glide_left = max(0.0, self._glide_left - seconds)
        left = self._glide_left / GLIDE_SECONDS
        behind = left * left * (3 - 2 * left)  # it eases in and out
        (x, y), (from_x, from_y) = self._aim.center, self._glide_from
        self._camera.center = x + (from_x - x) * behind, y + (from_y - y) * behind

    def _confine(self, point: Point) -> None:
        """Between rooms, the last one stretches to keep the target in view."""
        room, aim = self._level.room_at(point), self._aim
        self._room = room or self._room
        aim.size, aim.zoom = self._camera.size, self._camera.zoom
        if self._room is None:
            aim.bounds = self._level.rect
            return
        x, y, width, height = self._room.rect
        stray = max(0.0, x - point[0], point[0] - x - width, y - point[1], point[1] - y - height)
        near = rects.grown((*point, 0, 0), min(stray, MARGIN * self._level.tile_size[1]))
        aim.bounds = rects.bounds([*rects.corners(self._room.rect), *rects.corners(near)])
