"""A level's own art: opens its images, and cuts, turns and scales sprites from them."""

import math
import os
from dataclasses import replace

import pygame

from surefoot.model import rects
from surefoot.model.art import Animation, LayerArt, Sprite
from surefoot.model.constants import Point, Rect
from surefoot.view.drawing import areas
from surefoot.view.drawing.batch import Mark, Reel, Stamp
from surefoot.view.drawing.camera import Camera, nearest

LARGEST_KEPT = 1 << 22  # screen px; of a larger sprite, only the part in view is scaled, on each frame
LARGEST_ENCODED = 1 << 16  # screen px; SDL encodes an image again whenever it is blitted to another surface
CLEAR = (254, 1, 253)  # a colour key that art is unlikely to have


def blank(width: int, height: int) -> pygame.Surface:
    return pygame.Surface((width, height), pygame.SRCALPHA, 32)


def scaled_size(size: Point, zoom: float) -> tuple[int, int]:
    """Rounded up, so that neighbours never leave a seam."""
    return max(1, math.ceil(size[0] * zoom - 1e-6)), max(1, math.ceil(size[1] * zoom - 1e-6))


def resized(image: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """Enlarging keeps pixel art crisp; shrinking averages."""
    if size == image.get_size():
        return image
    if size[0] >= image.get_width() and size[1] >= image.get_height():
        return pygame.transform.scale(image, size)
    small = pygame.transform.smoothscale(image, size)
    # Averaging leaves what was opaque a little short of it, and the sky would show through the ground.
    solid = pygame.mask.from_surface(small, 247).to_surface(setcolor=(0, 0, 0, 255), unsetcolor=(0, 0, 0, 0))
    small.blit(solid, (0, 0), special_flags=pygame.BLEND_RGBA_MAX)
    return small


def quickest(image: pygame.Surface) -> pygame.Surface:
    """If each px is opaque or clear, a copy that is blitted with no blending. It looks the same."""
    width, height = size = image.get_size()
    opaque = pygame.mask.from_surface(image, 254).count()
    is_small = width * height <= LARGEST_ENCODED
    if opaque < (pygame.mask.from_surface(image, 0).count() if is_small else width * height):
        return image
    plain = pygame.Surface(size, 0, 32)
    plain.fill(CLEAR)
    plain.blit(image, (0, 0))
    if not is_small:
        return plain
    # Even if it is all opaque: SDL's plain copy is slow for short rows that are aligned in memory.
    plain.set_colorkey(CLEAR, pygame.RLEACCEL)
    return plain if pygame.mask.from_surface(plain).count() == opaque else image


def turned(image: pygame.Surface, degrees: float) -> pygame.Surface:
    """Clockwise. The corners that this adds are clear."""
    if not degrees:
        return image
    return pygame.transform.rotate(image if image.get_masks()[3] else _with_alpha(image), -degrees)


class Pictures:
    """The images of one level, each opened once. None of this needs a display."""

    def __init__(self) -> None:
        self._files: dict[str, pygame.Surface | None] = {}
        self._cuts: dict[tuple[object, ...], pygame.Surface] = {}
        self._scaled: dict[tuple[object, ...], pygame.Surface] = {}
        self._animations: dict[int, Animation] = {}  # whose files are open, by id
        self.milliseconds = 0.0  # how far animations have run

    @property
    def missing(self) -> list[str]:
        """The files that were asked for and could not be opened."""
        return [path for path, image in self._files.items() if image is None]

    @property
    def any_opened(self) -> bool:
        return any(image is not None for image in self._files.values())

    def forget_scaled(self) -> None:
        self._scaled.clear()

    def usable(self, sprites: tuple[Sprite, ...]) -> tuple[Sprite, ...]:
        """Those that can be drawn."""
        for animation in (sprite.animation for sprite in sprites):
            if animation and id(animation) not in self._animations:
                self._animations[id(animation)] = animation
                for frame in animation.frames:
                    self._file(frame.path)
        return tuple(sprite for sprite in sprites if self._area(sprite))

    def frame_of(self, sprite: Sprite) -> int:
        """Which of its frames is showing."""
        return sprite.animation.frame_at(self.milliseconds) if sprite.animation else 0

    def current(self, sprite: Sprite) -> Sprite:
        """A usable sprite as it is now. Its first frame stands in for any that cannot be drawn."""
        if sprite.animation is None:
            return sprite
        frame = sprite.showing(sprite.animation.frames[self.frame_of(sprite)])
        return frame if self._area(frame) else sprite

    def bounds(self, sprite: Sprite) -> Rect:
        """What a usable sprite covers in any of its frames, from its owner's origin."""
        rect = (*sprite.position, *self._size(sprite))
        if sprite.animation and sprite.fitted_in:
            (x, y), (width, height) = rects.centre(rect), sprite.fitted_in
            rect = x - width / 2, y - height / 2, width, height
        corners = rects.corners(rect)
        if sprite.rotation:
            return rects.bounds(areas.rotated(corner, sprite.pivot, sprite.rotation) for corner in corners)
        return rects.bounds(corners)

    def is_huge(self, sprite: Sprite, zoom: float) -> bool:
        _, _, width, height = self.bounds(sprite)
        return max(1, width * zoom) * max(1, height * zoom) > LARGEST_KEPT

    def stamp(self, sprite: Sprite, art: LayerArt, zoom: float) -> Stamp:
        """A usable sprite at this zoom."""
        cut = self._cut(sprite, art)
        size = self._size(sprite)
        key = (id(cut), size, sprite.rotation, zoom)
        if key not in self._scaled:
            self._scaled[key] = quickest(turned(resized(cut, scaled_size(size, zoom)), sprite.rotation))
        return _placed(self._scaled[key], sprite, (*sprite.position, *size), zoom)

    def mark(self, sprite: Sprite, art: LayerArt, zoom: float) -> Mark:
        """The same, but one that is animated goes on being so."""
        if sprite.animation is None:
            return self.stamp(sprite, art, zoom)
        reel = Reel(lambda: self.frame_of(sprite), lambda: self.stamp(self.current(sprite), art, zoom))
        return reel, (0, 0)

    def free_mark(self, sprite: Sprite, art: LayerArt, zoom: float) -> Mark:
        """For a usable sprite of any size, whose owner's origin is the world's."""
        if self.is_huge(sprite, zoom):
            return lambda surface, camera: self.draw(surface, camera, sprite, art), (0, 0)
        return self.mark(sprite, art, zoom)

    def draw(
        self, surface: pygame.Surface, camera: Camera, sprite: Sprite, art: LayerArt, turn: float = 0.0
    ) -> None:
        """Draw a usable sprite of any size, whose owner's origin is the world's.

        turn: more degrees about its pivot. The image for that angle is not kept.
        """
        stamp: Stamp | None
        sprite = self.current(sprite)
        sprite = replace(sprite, rotation=sprite.rotation + turn) if turn else sprite
        if self.is_huge(sprite, camera.zoom):
            stamp = self._part_in_view(sprite, art, camera)
        elif turn:
            upright, _ = self.stamp(replace(sprite, rotation=0.0), art, camera.zoom)
            rect = (*sprite.position, *self._size(sprite))
            stamp = _placed(turned(upright, sprite.rotation), sprite, rect, camera.zoom)
        else:
            stamp = self.stamp(sprite, art, camera.zoom)
        if stamp:
            (image, (x, y)), (left, top) = stamp, camera._corner
            surface.blit(image, (x - left, y - top))

    def fitted(self, sprite: Sprite, feet: Point, height: float, mirrored: bool) -> Sprite:
        """A usable sprite, upright and `height` tall, standing on `feet`."""
        size = self._size(sprite)
        width = size[0] * height / size[1] if size[1] else height
        position = feet[0] - width / 2, feet[1] - height
        flip_x = sprite.flip_x != mirrored
        return replace(
            sprite, position=position, size=(width, height), flip_x=flip_x, rotation=0.0, fitted_in=None
        )

    def _part_in_view(self, sprite: Sprite, art: LayerArt, camera: Camera) -> Stamp | None:
        cut, (x, y), size = self._cut(sprite, art), sprite.position, self._size(sprite)
        view = [
            areas.rotated(corner, sprite.pivot, -sprite.rotation) for corner in rects.corners(camera.rect)
        ]
        seen = rects.clipped(view, (x, y, *size))
        if len(seen) < 3 or min(size) <= 0:
            return None
        left, top, width, height = rects.bounds(seen)
        step_x, step_y = size[0] / cut.get_width(), size[1] / cut.get_height()  # world px an image px
        area = pygame.Rect(
            (left - x) // step_x, (top - y) // step_y, width // step_x + 2, height // step_y + 2
        )
        area = area.clip(cut.get_rect())
        if not area:
            return None
        part = (x + area.x * step_x, y + area.y * step_y, area.width * step_x, area.height * step_y)
        if part[2] * part[3] > 4 * camera.rect[2] * camera.rect[3]:
            part = (left, top, width, height)  # one image px outgrows the screen
        image = resized(cut.subsurface(area), scaled_size(part[2:], camera.zoom))
        return _placed(turned(image, sprite.rotation), sprite, part, camera.zoom)

    def _file(self, path: str) -> pygame.Surface | None:
        if path not in self._files:
            self._files[path] = _open(path)
        return self._files[path]

    def _area(self, sprite: Sprite) -> pygame.Rect | None:
        image = self._file(sprite.path)
        if image is None or any(abs(number) >> 30 for number in sprite.area or ()):
            return None
        return image.get_rect().clip(sprite.area or image.get_rect()) or None

    def _size(self, sprite: Sprite) -> Point:
        if sprite.size is not None:
            return sprite.size
        width, height = (self._area(sprite) or pygame.Rect(0, 0, 0, 0)).size
        return (height, width) if sprite.transpose else (width, height)

    def _cut(self, sprite: Sprite, art: LayerArt) -> pygame.Surface:
        opacity = max(0.0, min(1.0, sprite.opacity * art.opacity))
        flips = (sprite.transpose, sprite.flip_x, sprite.flip_y)
        key = (sprite.path, sprite.area, flips, sprite.transparent, opacity, art.tint)
        if key not in self._cuts:
            whole, area = self._file(sprite.path), self._area(sprite)
            image = whole.subsurface(area).copy() if whole and area else blank(1, 1)
            if sprite.transparent:
                with pygame.PixelArray(image) as pixels:
                    pixels.replace((*sprite.transparent[:3], 255), (0, 0, 0, 0))
            if sprite.transpose:
                image = pygame.transform.flip(pygame.transform.rotate(image, -90), True, False)
            image = pygame.transform.flip(image, sprite.flip_x, sprite.flip_y)
            red, green, blue, alpha = art.tint or (255, 255, 255, 255)
            if art.tint or opacity < 1:
                image.fill((red, green, blue, round(alpha * opacity)), special_flags=pygame.BLEND_RGBA_MULT)
            self._cuts[key] = image
        return self._cuts[key]


def _open(path: str) -> pygame.Surface | None:
    try:
        if not os.path.isfile(path):  # a pipe or a device would be read for ever
            return None
        image = pygame.image.load(path)
    except (pygame.error, OSError, ValueError):
        return None
    return _with_alpha(image)


def _with_alpha(image: pygame.Surface) -> pygame.Surface:
    with_alpha = blank(*image.get_size())
    with_alpha.blit(image, (0, 0))
    return with_alpha


def _placed(image: pygame.Surface, sprite: Sprite, rect: Rect, zoom: float) -> Stamp:
    """Where to put `image`, which shows `rect` turned as the sprite is."""
    x, y, width, height = rect
    if not sprite.rotation:
        return image, (nearest(x * zoom), nearest(y * zoom))
    x, y = areas.rotated((x + width / 2, y + height / 2), sprite.pivot, sprite.rotation)
    return image, (nearest(x * zoom - image.get_width() / 2), nearest(y * zoom - image.get_height() / 2))
