"""Where a level's pictures are and how they are placed. Nothing here opens an image."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from typing import NamedTuple

from surefoot.model.constants import Point, Rect

Color = tuple[int, int, int, int]  # red, green, blue, alpha, each 0 to 255


class Picture(NamedTuple):
    """Part of an image file."""

    path: str
    area: tuple[int, int, int, int] | None
    size: Point  # px
    transparent: Color | None = None


@dataclass(frozen=True)
class Animation:
    frames: tuple[Picture, ...]
    ends: tuple[int, ...]  # ms from the start, for each frame
    loops: bool = True

    def frame_at(self, milliseconds: float) -> int:
        moment = milliseconds % self.ends[-1] if self.loops else milliseconds
        return min(bisect_right(self.ends, moment), len(self.frames) - 1)


@dataclass(frozen=True)
class Sprite:
    """Part of an image file, placed relative to its owner.

    The owner's origin is the top left of a cell; for objects and a layer's loose sprites it is (0, 0).
    To draw it: cut `area`, transpose, flip, scale to `size`, put at `position`, then rotate about `pivot`.
    """

    path: str  # absolute; the file may be missing
    area: tuple[int, int, int, int] | None  # px in the image; None is all of it
    position: Point
    size: Point | None  # None is the size of the area
    transpose: bool = False
    flip_x: bool = False
    flip_y: bool = False
    rotation: float = 0.0  # degrees clockwise
    pivot: Point = (0.0, 0.0)  # in the same space as `position`
    opacity: float = 1.0
    transparent: Color | None = None  # the colour key
    animation: Animation | None = None  # the sprite itself is the first frame
    fitted_in: Point | None = None  # a size about its centre, in which each frame keeps its aspect
    shapeless: bool = False  # whether it is of a tile that has no collision shapes

    def showing(self, frame: Picture) -> "Sprite":
        """As it is in one frame of its animation."""
        still = replace(self, path=frame.path, area=frame.area, transparent=frame.transparent, animation=None)
        if self.fitted_in is None or self.size is None:
            return still
        width, height = frame.size[::-1] if self.transpose else frame.size
        scale = min(self.fitted_in[0] / width, self.fitted_in[1] / height)
        width, height = width * scale, height * scale
        x, y = self.position[0] + (self.size[0] - width) / 2, self.position[1] + (self.size[1] - height) / 2
        return replace(still, position=(x, y), size=(width, height))

    def shifted(self, dx: float, dy: float) -> "Sprite":
        (x, y), (pivot_x, pivot_y) = self.position, self.pivot
        return replace(self, position=(x + dx, y + dy), pivot=(pivot_x + dx, pivot_y + dy))


@dataclass(frozen=True)
class LayerArt:
    """How a layer is shown, with the settings of the groups round it folded in."""

    visible: bool = True
    opacity: float = 1.0
    tint: Color | None = None
    parallax: Point = (1.0, 1.0)
    sprites: tuple[Sprite, ...] = ()  # art that is in no cell or object: image layers, LDtk's auto-tiles
    repeat: tuple[bool, bool] = (False, False)  # whether `sprites` tile the plane along x and y
    parallax_origin: Point = (0.0, 0.0)  # where the view's centre is when parallax shifts nothing
    scale: float = 1.0  # about `parallax_origin`; only a layer with parallax has another
    backwards: tuple[bool, bool] = (False, False)  # whether cells are drawn right to left, and bottom to top
    object_order: tuple[int, ...] = ()  # indexes of the layer's objects, back to front; () is as they come
    clip: Rect | None = None  # the room that it is shown in, if it would otherwise stray into others

    def in_room(self, dx: float, dy: float, room: Rect) -> "LayerArt":
        """As it is once its map has been moved that far, to be that room of a world."""
        sprites = tuple(sprite.shifted(dx, dy) for sprite in self.sprites)
        if self.parallax == (1.0, 1.0) and not any(self.repeat):
            return replace(self, sprites=sprites, parallax_origin=(0.0, 0.0))
        x, y = self.parallax_origin
        return replace(self, sprites=sprites, parallax_origin=(x + dx, y + dy), clip=room)
