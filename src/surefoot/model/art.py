"""Where a level's pictures are and how they are placed. Nothing here opens an image."""

from dataclasses import dataclass

from surefoot.model.constants import Point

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
