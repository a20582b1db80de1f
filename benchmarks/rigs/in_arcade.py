"""Arcade's platformer engine, with its own ramps and moving platforms. y is up."""

import arcade
from walkers.in_arcade import box
from workload import DT, MAX_FALL

from rigs import Rig, Stage


class Box(Rig):
    def __init__(self, stage: Stage) -> None:
        walls, lifts = arcade.SpriteList(use_spatial_hash=True, lazy=True), arcade.SpriteList(lazy=True)
        walls.extend([box(*rect) for rect in stage.rectangles() + stage.floor_tiles()])
        if stage.hill:
            xs, ys = zip(*stage.hill, strict=True)
            hill = box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
            outline = [(x - hill.center_x, -y - hill.center_y) for x, y in stage.hill]
            hill.hit_box = arcade.hitbox.HitBox(outline, hill.position)
            walls.append(hill)
        if stage.lift:
            self.lift = box(*stage.lift)
            lifts.append(self.lift)
        self.sprite = box(*stage.box)
        self.engine = arcade.PhysicsEnginePlatformer(self.sprite, lifts, stage.gravity * DT * DT, walls=walls)

    def tick(self, vx, vy=None):
        self.sprite.change_x = vx * DT
        self.sprite.change_y = max(self.sprite.change_y, -MAX_FALL * DT) if vy is None else -vy * DT
        self.engine.update()
        return self.sprite.left, -self.sprite.top

    def drive_lift(self, vx, vy):
        self.lift.change_x, self.lift.change_y = vx * DT, -vy * DT

    def lift_corner(self):
        return self.lift.left, -self.lift.top
