"""Hanging from a ledge, and pulling up onto it."""

from itertools import product
from typing import Any

from surefoot.abilities.ability import Ability
from surefoot.movers.platformer import Platformer

# In px, for 16 px tiles.
REACH = 3  # to the wall
GRIP = 2  # of its hands, over the lip
LATE = 6  # above its head, for a lip that it has just fallen past

FLAT = 0.6  # the least upward part of a ledge's normal: 53°


class LedgeGrab(Ability):
    """Falling past a ledge that it presses towards, hangs. Up climbs on, jump leaps, and down lets go.

    speed: at which it pulls up; 120 px/s, for 16 px tiles.
    """

    state = "hang"
    takes_over = True

    speed = Ability.setting(120, px=True)

    def __init__(self, hero: Platformer, *, speed: float | None = None) -> None:
        super().__init__(hero, speed=speed)
        self._side = 1
        self._ledge: Any = None  # the cell, shape or body
        self._has_let_go = False  # of a ledge that is still in reach
        self._to_rise = self._to_cross = 0.0  # px left of a pull-up

    def starts(self) -> bool:
        """When it falls past a ledge that it could not just stand under."""
        across, rise = self.stick
        if self.hero.state not in ("fall", "wall_slide"):
            self._has_let_go = False
            return False
        if self._has_let_go:
            self._has_let_go = self._find_lip() is not None
        if self._has_let_go or not across or rise < 0:
            return False
        self._side = 1 if across > 0 else -1
        lip = self._find_lip()
        return lip is not None and self.probe(0, min(lip[1], 0) - self.size[1] / 2) is None

    def start(self) -> None:
        """Face the wall."""
        self.hero.facing = self._side
        self._to_rise = self._to_cross = 0.0

    def update(self, dt: float) -> bool:
        """Keep its head level with the lip, or go on pulling up."""
        if self.thrown:
            return False
        if self._to_cross:
            return self._is_ledge_there() and self._pull_up(dt)
        across, rise = self.stick
        lip = self._find_lip()
        if lip is None or self.hero.body.on_floor:
            return False
        gap, lift, self._ledge = lip
        self.hero.body.move(*self.to_screen(self._side * gap, lift), snap=False)
        self.hold(self._ledge)
        self.set_velocity(0, 0)
        if rise < 0:
            self._has_let_go = True
            return False
        if self.try_jump():
            self.set_velocity(across * self.hero.run_speed, self.velocity[1])
            return False
        if rise > 0 and self.speed and self._has_room_on_top():
            self._to_cross, self._to_rise = self.size[0] * 0.75, self.size[1]
        return True

    def end(self) -> None:
        """Let go of the ledge."""
        self._ledge = None

    def _find_lip(self) -> tuple[float, float, Any] | None:
        """How far off the wall is, how far above its head the lip is, and what that is part of."""
        side, scale, height = self._side, self.tile_scale, self.size[1]
        wall = self.probe(side * REACH * scale, 0)
        if wall is None or wall.target is None:
            return None
        fall = max(0, -self.velocity[1]) / self.hero.body.world.tick_rate + GRIP * scale
        # The gap above a ledge may be low, and a wall that leans away has its lip further off.
        for late, grip in product((LATE * scale, scale), (GRIP * scale, self.size[0] / 2)):
            hands = side * (wall.distance + grip), height + late
            top = self.probe(0, -(late + fall), start=hands, height=scale)
            if top is not None and top.distance > 0 and self.from_screen(*top.normal)[1] >= FLAT:
                return wall.distance, late - top.distance, top.target
        return None

    def _has_room_on_top(self) -> bool:
        height, over = self.size[1], self._side * GRIP * self.tile_scale / 2
        return self.probe(0, height) is None and self.probe(over, 0, start=(0, height)) is None

    def _is_ledge_there(self) -> bool:
        body = self.hero.body
        x, y, width, height = body.rect
        return self._ledge in body.world.query(x - width, y - height, 3 * width, 3 * height, ignore=body)

    def _pull_up(self, dt: float) -> bool:
        step = max(1, round(self.speed * dt * 256)) / 256  # whole 256ths of a px add up with no rounding
        rise = min(step, self._to_rise)
        cross = 0 if rise else min(step, self._to_cross)
        self.hero.body.move(*self.to_screen(self._side * cross, rise))
        self.hold(self._ledge)
        self._to_rise -= rise
        self._to_cross -= cross
        return self._to_cross > 0 and not self.try_jump()
