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


def overlapped(player, *lists):
    return [
        sprite
        for sprites in lists
        for sprite in sprites
        if sprite is not player and arcade.check_for_collision(player, sprite)
    ]
