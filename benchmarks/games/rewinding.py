"""Rollback netcode at its worst, where every frame goes back eight ticks, and the same ticks played once."""

from games import Cast, Entrant, Work
from games.area import Area
from games.in_surefoot import InSurefoot

DEPTH = 8  # ticks
LEAD_IN = 60  # ticks of play, after which the heroes' keys stay held
COMPARED_AT = 300  # a tick later than any that is timed


class Straight(Entrant):
    """One tick a frame. It is never restored, so it keeps whatever a restore would make it forget."""

    def __init__(self, area: Area, cast: Cast) -> None:
        game = InSurefoot(area, cast)
        for _ in range(LEAD_IN):
            game.tick()
        self.world = game.world

    def tick(self) -> object:
        return self.world.step()

    def work(self) -> Work:
        while self.world.tick < COMPARED_AT:
            self.world.step()
        return {"checksum": str(self.world.checksum())}


class Rewinding(Straight):
    """It too gains one tick a frame, so each tick is played `DEPTH` times."""

    def __init__(self, area: Area, cast: Cast) -> None:
        super().__init__(area, cast)
        self.saved = [self.world.snapshot()]

    def tick(self) -> object:
        world, saved = self.world, []
        world.restore(self.saved[0])
        for _ in range(DEPTH):
            world.step()
            saved.append(world.snapshot())
        self.saved = saved
        return world.checksum()
