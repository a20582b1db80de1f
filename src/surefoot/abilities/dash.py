"""A burst of speed in one of eight directions."""

import math

from surefoot.abilities.ability import Ability
from surefoot.abilities.ground_pound import GroundPound
from surefoot.movers.platformer import Platformer


class Dash(Ability):
    """On a press, goes exactly `distance` px in the held direction, or the way it faces. One between landings.

    distance: 48 px, for 16 px tiles.
    time: 0.15 s.
    charged: whether it has a dash to use. Set it to give one back in the air.
    """

    state = "dash"
    takes_over = interrupts = slips = True

    distance = Ability.setting(48, px=True)
    time = Ability.setting(0.15)

    def __init__(self, hero: Platformer, distance: float | None = None, time: float | None = None) -> None:
        super().__init__(hero, distance=distance, time=time)
        self.charged = True
        self._way = 0.0, 0.0
        self._px_left = 0.0
        self._ticks_left = 0
        self._is_moving = False

    def each_tick(self, dt: float) -> None:
        """Recharge on a floor."""
        if not self.charged and (self.thrown or not self.active) and self.hero.body.on_floor:
            self.charged = True

    def starts(self) -> bool:
        """On a press, unless that is for a ground pound."""
        if not (self.pressed and self.charged):
            return False
        return not any(
            isinstance(it, GroundPound) and it.enabled and it.starts() for it in self.hero.abilities
        )

    def start(self) -> None:
        """Aim."""
        x, y = self.stick
        if y < 0 and self.hero.body.on_floor:
            y = 0
        if x and 2 * abs(x) >= abs(y):
            across = math.copysign(1, x)
        else:
            across = 0.0 if y else self.hero.facing
        rise = math.copysign(1, y) if y else 0.0
        length = math.sqrt(across * across + rise * rise)
        self._way = across / length, rise / length
        self.hero.facing = int(across) or self.hero.facing
        self._px_left = self.distance
        self._ticks_left = max(1, round(self.time * self.hero.body.world.tick_rate))
        self.charged = self._is_moving = False

    def update(self, dt: float) -> bool:
        """Cover the distance, the last tick of it at the speed that it leaves with."""
        if self.thrown or (self._is_moving and self.velocity == (0, 0)):
            return False
        across, rise = self._way
        is_held = self.stick[0] * across + self.stick[1] * rise > 0
        step = self._px_left
        if self._ticks_left:
            last_step = min(self.hero.run_speed * dt, step / (self._ticks_left + 1)) if is_held else 0
            # Whole 256ths of a px add up with no rounding.
            step = min(step, math.ceil((step - last_step) / self._ticks_left * 256) / 256)
        self.set_velocity(across * step / dt, rise * step / dt)
        self._px_left -= step
        self._ticks_left -= 1
        self._is_moving = True
        return self._ticks_left >= 0

    def end(self) -> None:
        """However it ends, leave at no more than a run."""
        across, rise = self.velocity
        rise_given = rise if self.thrown else 0.0
        rise -= rise_given
        speed, most = math.sqrt(across * across + rise * rise), self.hero.run_speed
        if speed > most:
            self.set_velocity(across / speed * most, rise / speed * most + rise_given)
