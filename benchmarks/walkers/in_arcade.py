"""The walkers in Arcade: one platformer engine each, against merged walls in a spatial hash. y is up."""

import arcade
from workload import DT, GRAVITY, HEIGHT, MAX_FALL, WIDTH, Scene, merged_rectangles

from walkers import Walkers

HASH_CELL = 32  # px


def box(x: float, y: float, width: int, height: int) -> arcade.Sprite:
    return arcade.SpriteSolidColor(width, height, center_x=x + width / 2, center_y=-y - height / 2)


class Engines(Walkers):
    def __init__(self, scene: Scene) -> None:
        walls = arcade.SpriteList(use_spatial_hash=True, spatial_hash_cell_size=HASH_CELL, lazy=True)
        walls.extend([box(*rectangle) for rectangle in merged_rectangles(scene.rows)])
        self.engines = []
        for x, y, vx in scene.starts:
            sprite = box(x, y, WIDTH, HEIGHT)
            sprite.change_x = vx * DT
            self.engines.append(
                arcade.PhysicsEnginePlatformer(sprite, walls=walls, gravity_constant=GRAVITY * DT * DT)
            )

    def tick(self) -> None:
        for engine in self.engines:
            sprite = engine.player_sprite
            before = sprite.center_x
            engine.update()
            if abs(sprite.center_x - before) < abs(sprite.change_x) / 2:
                sprite.change_x = -sprite.change_x
            sprite.change_y = max(sprite.change_y, -MAX_FALL * DT)

    def corners(self):
        return [(engine.player_sprite.left, -engine.player_sprite.top) for engine in self.engines]
