"""Clinging to a wall, and climbing it."""

from typing import Any

from surefoot.abilities.ability import Ability
from surefoot.movers.platformer import Platformer

REACH = 3  # px to the wall, for 16 px tiles
STEEP = 0.77  # the least sideways part of a wall's normal: just over 50°
LETTING_GO = 1 / 6  # the share of its time that letting go costs, or hopping up a wall would be free


class WallClimb(Ability):
    """With the button held, clings to the wall that it faces. Up and down climb, and jump leaps off.

    speed: 60 px/s, for 16 px tiles.
    time: for which it can cling between landings; 3 s.
    time_left: of that, for a stamina bar.
    """

    state = "wall_climb"
    takes_over = True

    speed = Ability.setting(60, px=True)
    time = Ability.setting(3)

    def __init__(self, hero: Platformer, *, speed: float | None = None, time: float | None = None) -> None:
        super().__init__(hero, speed=speed, time=time)
        self.time_left = self.time
        self._wall: Any = None  # the cell, shape or body
        self._to_cross = 0.0  # px left of going over the top

    def each_tick(self, dt: float) -> None:
        """Rest on a floor. A swimmer may take hold of a wall too."""
        self.interrupts = type(self).interrupts or self.hero.state == "swim"
        if self.time_left != self.time and not self.active and self.hero.body.on_floor:
            self.time_left = self.time

    def starts(self) -> bool:
        """At a wall, once a jump has stopped rising; from a floor, with up."""
        if not self.held or self.time_left <= 0 or self.hero.state in ("jump", "climb"):
            return False
        return (self.stick[1] > 0 or not self.hero.body.on_floor) and self._find_wall() is not None

    def start(self) -> None:
        """It is not yet at the top."""
        self._to_cross = 0.0

    def update(self, dt: float) -> bool:
        """Climb, or go over the top."""
        across, rise = self.stick
        if self.thrown:
            return False
        wall = self._find_wall()
        if wall is None and not self._to_cross and self.velocity[1] > 0:
            self._to_cross = self.size[0] / 2
        self.set_velocity(0, 0)
        if self._to_cross:
            return self._go_over(dt)
        can_cling = self.held and self.time_left > 0
        if wall is None or not can_cling or (rise <= 0 and self.hero.body.on_floor):
            return False
        self.time_left = max(0.0, self.time_left - dt)
        self.hero.body.move(*self.to_screen(self.hero.facing * wall.distance, 0), snap=False)
        self._wall = wall.target
        self.hold(self._wall)
        if self.try_jump():
            self.set_velocity(across * self.hero.run_speed, self.velocity[1])
            return False
        self.set_velocity(0, rise * self.speed)
        return True

    def end(self) -> None:
        """Letting go is tiring too."""
        self.time_left = max(0.0, self.time_left - self.time * LETTING_GO)
        self._wall = None

    def _find_wall(self) -> Any:
        hit = self.probe(self.hero.facing * REACH * self.tile_scale, 0)
        is_wall = (
            hit is not None and hit.target is not None and abs(self.from_screen(*hit.normal)[0]) >= STEEP
        )
        return hit if is_wall else None

    def _go_over(self, dt: float) -> bool:
        step = min(self._to_cross, max(2 * self.speed * dt, 1 / 256))
        self.hero.body.move(*self.to_screen(self.hero.facing * step, 0))
        self.hold(self._wall)
        self._to_cross -= step
        return self._to_cross > 0 and not self.try_jump()
