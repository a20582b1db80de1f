"""Opens a level's images with Pillow, and tells which px of a tile are opaque."""

import os
import warnings
from collections.abc import Sequence
from typing import Any

from surefoot.formats.pictures.masks import Mask
from surefoot.formats.reading.names import quoted
from surefoot.model.art import Sprite
from surefoot.model.errors import LevelError

MAX_PIXELS = 1 << 26  # of one image
MAX_ALL_PIXELS = 1 << 27  # of all images together; and again, of all the tiles cut from them
_FORMATS = ("PNG", "GIF", "BMP", "JPEG", "WEBP", "TGA")  # some of Pillow's others start a program


class Images:
    """Those of one load, each opened once."""

    def __init__(self) -> None:
        try:
            from PIL import Image, ImageChops
        except ImportError:
            raise LevelError('shapes from images need Pillow; run: pip install "surefoot[images]"') from None
        self._pillow, self._channels = Image, ImageChops
        self._files: dict[str, Any] = {}
        self._pixels = {"images": 0, "tiles": 0}
        self.unread: dict[str, None] = {}  # the files that a tile could not be cut from

    def mask(self, sprites: Sequence[Sprite], longest: int) -> Mask | None:
        """Of sprites that lie on one another, each flipped. None if one cannot be read, or all are blank.

        longest: the most px on a side. A larger picture is sampled.
        """
        alphas = [self._alpha(sprite) for sprite in sprites]
        if any(alpha is None or alpha.size != alphas[0].size for alpha in alphas):
            return None
        alpha = alphas[0]
        for other in alphas[1:]:
            alpha = self._channels.lighter(alpha, other)
        (width, height), data, (_, peak) = alpha.size, alpha.tobytes(), alpha.getextrema()
        if not peak:
            return None
        # By the tile's own peak, since ice and the marks of a collision layer are see-through all over.
        table = bytes(ord("1" if 2 * value > peak else "0") for value in range(256))
        step = -(-max(width, height) // longest)
        rows = (data[y * width : (y + 1) * width : step] for y in range(0, height, step))
        return [row.translate(table).decode() for row in rows]

    def _alpha(self, sprite: Sprite) -> Any:
        image = self._file(sprite.path)
        width, height = (0, 0) if image is None else image.size
        x, y, across, down = sprite.area or (0, 0, width, height)
        left, top, right, bottom = max(x, 0), max(y, 0), min(x + across, width), min(y + down, height)
        if left >= right or top >= bottom:
            self.unread[sprite.path] = None
            return None
        self._spend((right - left) * (bottom - top), "tiles")
        *colors, alpha = image.crop((left, top, right, bottom)).split()
        if sprite.transparent:
            unlike = [
                band.point([0 if value == key else 255 for value in range(256)])
                for band, key in zip(colors, sprite.transparent, strict=False)
            ]
            lighter = self._channels.lighter
            alpha = self._channels.darker(alpha, lighter(unlike[0], lighter(*unlike[1:])))
        ways = self._pillow.Transpose
        for wanted, way in (
            (sprite.transpose, ways.TRANSPOSE),
            (sprite.flip_x, ways.FLIP_LEFT_RIGHT),
            (sprite.flip_y, ways.FLIP_TOP_BOTTOM),
        ):
            alpha = alpha.transpose(way) if wanted else alpha
        return alpha

    def _file(self, path: str) -> Any:
        if path not in self._files:
            self._files[path] = self._open(path) if os.path.isfile(path) else None  # a pipe might never end
        return self._files[path]

    def _open(self, path: str) -> Any:
        name = quoted(os.path.basename(path))
        too_large = f"image {name} is too large to take shapes from: the limit is {MAX_PIXELS:,} px; split it"
        try:
            with warnings.catch_warnings(action="ignore"), self._pillow.open(path, formats=_FORMATS) as image:
                if image.width * image.height > MAX_PIXELS:
                    raise LevelError(too_large)
                self._spend(image.width * image.height, "images")
                return image.convert("RGBA")
        except self._pillow.DecompressionBombError:
            raise LevelError(too_large) from None
        except (LevelError, MemoryError):
            raise
        except Exception:  # Pillow's decoders raise all sorts for a damaged file
            return None

    def _spend(self, pixels: int, what: str) -> None:
        self._pixels[what] += pixels
        if self._pixels[what] > MAX_ALL_PIXELS:
            raise LevelError(
                f"its {what} are too large to take shapes from: the limit is {MAX_ALL_PIXELS:,} px in all; "
                "split the level, or draw collision shapes"
            )
