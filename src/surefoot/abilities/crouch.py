"""Ducking, and crawling under low roofs."""

from surefoot.abilities.ability import Ability
from surefoot.api.body import Body
from surefoot.movers.platformer import Platformer


class Crouch(Ability):
    """With down held on a floor, is half as tall and slower. It stands again only where there is room.

    pace: the share of `run_speed` that it crawls at; 0.5.
    """

    state = "crouch"

    pace = Ability.setting(0.5)

    def __init__(self, hero: Platformer, *, pace: float | None = None) -> None:
        super().__init__(hero, pace=pace)
        self._ducked: Body | None = None
        self._full_size = self._low_size = 0.0, 0.0

    def each_tick(self, dt: float) -> None:
        """A dash or a knock may have ended it under a roof, so go on trying to stand."""
        if not self.active:
            self._stand()

    def starts(self) -> bool:
        """On down, or while it has had no room to stand."""
        return not self.hero.on_ladder and (self._ducked is not None or self._is_asked_for())

    def update(self, dt: float) -> bool:
        """Duck or stand, and hold back the run."""
        body = self.hero.body
        if self._is_asked_for():
            self._duck()
        else:
            self._stand()
        if self._ducked is not None and body.on_floor:
            across, rise = self.velocity
            most = self.hero.run_speed * self.pace
            self.set_velocity(max(-most, min(across, most)), rise)
        return self._ducked is not None and not self.hero.on_ladder

    def end(self) -> None:
        """Stand if there is room."""
        self._stand()

    def _is_asked_for(self) -> bool:
        return self.stick[1] < 0 and self.hero.body.on_floor and not self.hero.on_ladder

    def _duck(self) -> None:
        body = self.hero.body
        if self._ducked is not body or body.rect[2:] != self._low_size:
            self._full_size = body.width, body.height
            less_x, less_y = self.to_screen(0, self.size[1] / 2)
            body.resize(body.width - abs(less_x), body.height - abs(less_y))
            self._ducked, self._low_size = body, (body.width, body.height)

    def _stand(self) -> None:
        """The game may have resized the body since it ducked, or given the hero another."""
        body = self._ducked
        if body is not None:
            is_low = body.alive and body.rect[2:] == self._low_size
            if not is_low or body.resize(*self._full_size) or body is not self.hero.body:
                self._ducked = None
