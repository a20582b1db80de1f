"""Swinging on a rope."""

import math
from typing import Any

from surefoot.abilities.ability import Ability
from surefoot.api.body import Body
from surefoot.movers.platformer import Platformer

# For 16 px tiles.
REEL = 240  # px/s at which a rope that has been stretched draws back in
SNAP = 64  # px of stretch that break it


class Swing(Ability):
    """Hangs from a rope, with no braking in the air. Left and right pump the swing, and jump leaps off.

    reach: how far the button throws the rope, up and ahead, to hold it while it is down. At 0, only `attach` does.
    acceleration: from pumping; 200 px/s², for 16 px tiles.
    length: of the rope, in px from the body's centre. Change it to climb.
    """

    state = "swing"
    interrupts = keeps_speed = True

    reach = Ability.setting(0, px=True)
    acceleration = Ability.setting(200, px=True)
    length = Ability.setting(0)

    def __init__(
        self, hero: Platformer, *, reach: float | None = None, acceleration: float | None = None
    ) -> None:
        super().__init__(hero, reach=reach, acceleration=acceleration)
        self._body: Body | None = None  # that the rope is tied to
        self._knot: tuple[float, float] | None = None  # a point, or the offset from that body's centre
        self._last_anchor = 0.0, 0.0
        self._is_on_button = self._was_aloft = False

    @property
    def anchor(self) -> tuple[float, float] | None:
        """The far end of the rope, to draw it to; None with no rope."""
        if self._knot is None or self._body is None:
            return self._knot
        return self._body.center[0] + self._knot[0], self._body.center[1] + self._knot[1]

    def attach(self, point_or_body: Any) -> None:
        """Tie the rope to a point, or to a body's centre. It is as long as that is far."""
        if isinstance(point_or_body, Body):
            if point_or_body is self.hero.body or point_or_body.world is not self.hero.body.world:
                raise ValueError("a rope is tied to another body in the hero's own world")
            self._tie(point_or_body, (0.0, 0.0))
            return
        try:
            x, y = point_or_body
            is_finite = math.isfinite(x) and math.isfinite(y)
        except (TypeError, ValueError):
            raise TypeError(f"a rope is tied to a point (x, y) or a Body, not to {point_or_body!r}") from None
        if not is_finite or max(abs(x), abs(y)) > 1e8:
            raise ValueError(f"a rope is tied to a point in the world, not to {point_or_body!r}")
        self._tie(None, (float(x), float(y)))

    def release(self) -> None:
        """Let go, keeping its speed."""
        self.stop()
        self.end()

    def each_tick(self, dt: float) -> None:
        """Drop a rope that has broken, or lost what it was tied to. On a floor, the hero runs as usual."""
        anchor, body = self.anchor, self.hero.body
        if anchor is not None:
            is_gone = self._body is not None and not (self._body.alive and self._body.world is body.world)
            is_broken = _length(*self._from(anchor)) > self.length + SNAP * self.tile_scale
            is_let_go = self._is_on_button and not self.held
            if is_gone or is_broken or is_let_go or not self.enabled:
                self.release()
        self.takes_over = (self._knot is not None or self.pressed) and not body.on_floor

    def starts(self) -> bool:
        """Once it has a rope, or the button finds somewhere to tie one."""
        return self._knot is not None or (self.pressed and self.held and self._aim() is not None)

    def start(self) -> None:
        """Tie the rope that the button threw."""
        if self._knot is None:
            hit = self._aim()
            body = hit.target if isinstance(hit.target, Body) else None
            x, y = (0.0, 0.0) if body is None else body.center
            self._tie(body, (hit.point[0] - x, hit.point[1] - y))
            self._is_on_button = True

    def update(self, dt: float) -> bool:
        """Fall and pump, and then keep within the rope's length."""
        anchor, body = self.anchor, self.hero.body
        if anchor is None:
            return False
        if self.takes_over:
            if self.try_jump():
                return False
            across, rise = self.velocity
            push = self.stick[0]
            self.hero.facing = 1 if push > 0 else -1 if push < 0 else self.hero.facing
            # It moves at its mean speed for the tick, which is at first only half a tick's gravity away.
            fall = body.local_gravity * (dt if self._was_aloft and not self.thrown else dt / 2)
            self.set_velocity(across + push * self.acceleration * dt, rise - fall)
        self._pull(anchor, dt)
        self._last_anchor, self._was_aloft = anchor, self.takes_over
        return True

    def end(self) -> None:
        """Drop the rope."""
        self._body = self._knot = None
        self._is_on_button = self._was_aloft = False

    def _aim(self) -> Any:
        body = self.hero.body
        if not self.reach or body.on_floor:
            return None
        x, y = body.center
        for across, rise in ((0.6, 0.8), (0.8, 0.6), (0.28, 0.96), (0.0, 1.0)):
            dx, dy = self.to_screen(self.hero.facing * across * self.reach, rise * self.reach)
            hit = body.world.raycast((x, y), (x + dx, y + dy), mask=body.mask, ignore=body)
            if hit is not None and hit.target is not None and self.from_screen(*hit.normal)[1] < 0:
                return hit
        return None

    def _tie(self, body: Body | None, knot: tuple[float, float]) -> None:
        self._body, self._knot, self._is_on_button = body, knot, False
        self._last_anchor = self.anchor or knot
        self.length = _length(*self._from(self._last_anchor))

    def _pull(self, anchor: tuple[float, float], dt: float) -> None:
        """Pulling along the rope as it was, and not as it will be, neither gains nor loses energy."""
        body = self.hero.body
        rope_x, rope_y = self._from(self._last_anchor)
        span = _length(rope_x, rope_y)
        most = max(self.length, span - REEL * self.tile_scale * dt)
        x, y = self._from(anchor)
        x, y = x + body.vx * dt, y + body.vy * dt
        distance = _length(x, y)
        if distance <= most:
            return
        along = (x * rope_x + y * rope_y) / span if span else 0.0
        room = most * most - (distance * distance - along * along)
        if room >= 0 and along > 0:
            pull = (along - math.sqrt(room)) / span
            x, y = rope_x * pull, rope_y * pull
        else:  # it is going too fast round too short a rope
            x, y = x * (1 - most / distance), y * (1 - most / distance)
        body.vx, body.vy = body.vx - x / dt, body.vy - y / dt

    def _from(self, point: tuple[float, float]) -> tuple[float, float]:
        """To the hero's centre, the short way round a wrapped world."""
        world, (x, y) = self.hero.body.world, self.hero.body.center
        dx, dy = x - point[0], y - point[1]
        if world.level is not None:
            (sides, ends), (tile_width, tile_height) = world.edges, world.tile_size
            width, height = world.level.columns * tile_width, world.level.rows * tile_height
            dx -= width * round(dx / width) if sides == "wrap" else 0
            dy -= height * round(dy / height) if ends == "wrap" else 0
        return dx, dy


def _length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)  # `hypot` may round differently from one system to the next
