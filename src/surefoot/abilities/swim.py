"""Swimming."""

import math

from surefoot.abilities.ability import Ability
from surefoot.movers.platformer import Platformer

RESPONSE = 0.12  # s in which it loses most of the difference from the speed that it wants
DOT = 1 / 256  # px: the size of a point that is tested for water


class Swim(Ability):
    """With its centre in anything tagged "water", steers on both axes. It floats at the surface, and jumps out.

    Jump also strokes upward. Up on a ladder climbs that.

    speed: 80 px/s, for 16 px tiles.
    """

    state = "swim"
    takes_over = True

    speed = Ability.setting(80, px=True)

    def __init__(self, hero: Platformer, *, speed: float | None = None) -> None:
        super().__init__(hero, speed=speed)

    def starts(self) -> bool:
        """In water, unless it is leaping or climbing out."""
        if not self._is_water_at(0) or self.hero.on_ladder or self._wants_ladder():
            return False
        return not (self.hero.state == "jump" and self._is_at_surface())

    def update(self, dt: float) -> bool:
        """Ease towards the held direction."""
        hero = self.hero
        if not self._is_water_at(0) or self._wants_ladder():
            return False
        if self._is_at_surface() and (self.thrown or self.try_jump()):
            return False
        x, y = self.stick
        y = y or float(hero.held.jump)
        if x:
            hero.facing = 1 if x > 0 else -1
        if y < 0 and hero.body.on_floor:
            hero.body.drop_through()
        pace = self.speed / max(1, math.sqrt(x * x + y * y))
        across, rise = _ease(self.velocity[0], x * pace, dt), _ease(self.velocity[1], y * pace, dt)
        if 0 < rise <= self.speed and not self._is_water_at(rise * dt + DOT):
            rise = 0
        self.set_velocity(across, rise)
        return True

    def _is_water_at(self, rise: float) -> bool:
        """That far above its centre."""
        body = self.hero.body
        (x, y), (dx, dy) = body.center, self.to_screen(0, rise)
        found = body.world.query(x + dx - DOT / 2, y + dy - DOT / 2, DOT, DOT, ignore=body)
        return any(thing.tag == "water" for thing in found)

    def _is_at_surface(self) -> bool:
        """Within half its height of having its head out, and not under a roof."""
        height = self.size[1]
        return not self._is_water_at(height) and self.probe(0, height / 2) is None

    def _wants_ladder(self) -> bool:
        return self.stick[1] > 0 and self.hero.climb_speed > 0 and self.hero.body.inside("ladder")


def _ease(speed: float, goal: float, dt: float) -> float:
    eased = speed + (goal - speed) * dt / (RESPONSE + dt)
    return goal if abs(goal - eased) < 0.1 else eased
