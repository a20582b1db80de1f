"""A plain body in Surefoot, with no mover and no setting changed."""

import surefoot as sf
from rigs import Rig, Stage


class Box(Rig):
    def __init__(self, stage: Stage) -> None:
        self.world = sf.World(sf.from_text(list(stage.rows)), gravity=stage.gravity)
        if stage.hill:
            self.world.add_shape(stage.hill)
        if stage.lift:
            self.lift = self.world.add(*stage.lift, solid=True, gravity_scale=0, mask=0)
        self.body = self.world.add(*stage.box)

    def tick(self, vx, vy=None):
        self.body.vx = vx
        if vy is not None:
            self.body.vy = vy
        self.world.step()
        return self.body.x, self.body.y

    def drive_lift(self, vx, vy):
        self.lift.vx, self.lift.vy = vx, vy

    def lift_corner(self):
        return self.lift.x, self.lift.y
