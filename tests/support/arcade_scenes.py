"""Sprites and small levels for the tests of `surefoot.arcade`. None needs a window."""

import arcade

TILE = 32
OUTLINES = {"/": [(-16, -16), (16, -16), (16, 16)], "\\": [(-16, -16), (16, -16), (-16, 16)]}


def block(left, bottom, width=TILE, height=TILE, **attributes):
    sprite = arcade.SpriteSolidColor(width, height, left + width / 2, bottom + height / 2)
    for name, value in attributes.items():
        setattr(sprite, name, value)
    return sprite


def outlined(sprite, points):
    sprite.hit_box = arcade.hitbox.RotatableHitBox(points, position=sprite.position)
    return sprite


def pictured(name, x, y, scale=1):
    """One of Arcade's own pictures, with the hit box that it works out for that."""
    return arcade.Sprite(f":resources:images/{name}.png", scale, x, y)


def hero(left, bottom, scale=1):
    """At full scale it is 64 by 95, and 9 px are cut from each corner at its feet, and about 20 at its head."""
    sprite = pictured("animated_characters/female_adventurer/femaleAdventurer_idle", 0, 0, scale)
    sprite.left, sprite.bottom = left, bottom
    return sprite


def listed(*sprites, hashed=False):
    result = arcade.SpriteList(use_spatial_hash=hashed, lazy=True)
    result.extend(sprites)
    return result


def scene(text, hashed=False):
    """The player, 20 by 30 with its feet at `P`, and the walls. The bottom left corner is the origin."""
    player, walls = None, listed(hashed=hashed)
    for row, line in enumerate(reversed(text.split())):
        for column, symbol in enumerate(line):
            x, y = column * TILE, row * TILE
            if symbol == "P":
                player = block(x + 6, y, 20, 30)
            elif symbol != ".":
                walls.append(block(x, y) if symbol == "#" else outlined(block(x, y), OUTLINES[symbol]))
    return player, walls


def run(engine, frames):
    """The last frame's hits."""
    return [engine.update() for _ in range(frames)][-1]


def is_inside(player, solids):
    """By its bounds. Wedged between two walls, it may be inside one by a rounding."""
    left, right, bottom, top = (
        player.left + 1e-4,
        player.right - 1e-4,
        player.bottom + 1e-4,
        player.top - 1e-4,
    )
    bounds = [(left, bottom), (right, bottom), (right, top), (left, top)]
    near = [it for it in solids if it.left < right and it.right > left]
    return any(
        arcade.geometry.are_polygons_intersecting(bounds, it.hit_box.get_adjusted_points()) for it in near
    )


def overlapped(player, *lists):
    return [
        sprite
        for sprites in lists
        for sprite in sprites
        if sprite is not player and arcade.check_for_collision(player, sprite)
    ]
