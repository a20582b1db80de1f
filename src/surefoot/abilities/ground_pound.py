"""A fast drop, straight down."""

from surefoot.abilities.ability import Ability
from surefoot.movers.platformer import Platformer


class GroundPound(Ability):
    """On a press with down held, in the air, drops straight down. It is still active as its `hit` is reported.

    speed: 480 px/s, for 16 px tiles.
    time: the longest that it lasts with nothing to land on; 2 s.
    """

    state = "pound"
    takes_over = interrupts = True

    speed = Ability.setting(480, px=True)
    time = Ability.setting(2)

    def __init__(self, hero: Platformer, *, speed: float | None = None, time: float | None = None) -> None:
        super().__init__(hero, speed=speed, time=time)
        self._elapsed = 0.0

    def starts(self) -> bool:
        """On a press with down, in the air."""
        return self.pressed and self.stick[1] < 0 and not self.hero.body.on_floor

    def start(self) -> None:
        """Start the clock."""
        self._elapsed = 0.0

    def update(self, dt: float) -> bool:
        """Drop until it lands, is thrown or is stopped."""
        is_stopped = self._elapsed > 0 and self.velocity[1] >= 0
        if self.hero.body.on_floor or self.thrown or is_stopped:
            return False
        self.set_velocity(0, -self.speed)
        self._elapsed += dt
        return self._elapsed < self.time
