"""Where a level's pictures are and how they are placed. Nothing here opens an image."""

from dataclasses import dataclass, replace

from surefoot.model.constants import Point, Rect

Color = tuple[int, int, int, int]  # red, green, blue, alpha, each 0 to 255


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
