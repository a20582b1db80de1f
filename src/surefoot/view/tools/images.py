"""Whole levels as images, and images as files."""

import io
import math
import os
from pathlib import Path

import pygame

from surefoot.model.constants import Rect
from surefoot.model.level import Level
from surefoot.model.saving import require_folder, require_writable, save_atomically
from surefoot.view.drawing.camera import Camera

# What an image is scaled down to fit, unless a scale is given.
LONGEST_SIDE = 16384
MOST_PIXELS = 1 << 25
HARD_LIMIT = 8  # times as many px, and twice the side, may be asked for


def whole_level(level: Level, scale: float | None = None) -> tuple[pygame.Surface, Camera]:
    """A blank image for all of a level, and the camera for drawing on it."""
    return whole_area(level.rect, level.tile_size[1], scale)


def whole_area(area: Rect, tile: int, scale: float | None = None) -> tuple[pygame.Surface, Camera]:
    width, height = max(1, area[2]), max(1, area[3])
    fits = min(LONGEST_SIDE / max(width, height), math.sqrt(MOST_PIXELS / (width * height)))
    largest = min(
        2 * LONGEST_SIDE / max(width, height), math.sqrt(HARD_LIMIT * MOST_PIXELS / (width * height))
    )
    if scale is None:
        scale = min(1.0, math.floor(fits * tile) / tile or fits)
    if scale > largest:
        raise ValueError(f"at a scale of {scale:g} the image is too large; use one under {largest:.3g}")
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return pygame.Surface(size, 0, 32), Camera(size, zoom=scale, bounds=area)


def check_image_path(path: str | os.PathLike[str]) -> None:
    """Refuse a bad path before the work is done. The suffix guards against overwriting a level by mistake."""
    file = Path(path)
    if file.suffix.lower() != ".png":
        raise ValueError(f"{file}: images are saved as PNG, so the name must end in .png")
    require_folder(file)
    require_writable(path)


def save_image(image: pygame.Surface, path: str | os.PathLike[str]) -> None:
    check_image_path(path)
    encoded = io.BytesIO()
    pygame.image.save(image, encoded, "image.png")
    save_atomically(path, encoded.getvalue())
