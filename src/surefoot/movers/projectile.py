"""A bullet, an arrow or a ball."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Final

from mypy_extensions import mypyc_attr

from surefoot.api.lengths import moved_since
from surefoot.api.mover import Mover
from surefoot.core.rollback.mover_state import declare_state
from surefoot.core.stepping.velocity import bounce_factor
from surefoot.model import checks
from surefoot.movers._axes import across_of, after_gravity, clamp, rise_of, set_velocity, up_of
from surefoot.movers._settings import optional

if TYPE_CHECKING:
    from surefoot.api.body import Body
    from surefoot.api.contact import Contact

MOST_BOUNCES: Final = 32  # in one tick
FASTEST_BOUNCE: Final = 1e300  # px/s: reflecting more could overflow
TIME_SLACK: Final = 1e-9  # s: what a sum of ticks can be short by


@mypyc_attr(allow_interpreted_subclasses=True)
class Projectile(Mover):
    """Flies a true straight line, or an arc, and stops at the first solid.

    If the body has a `restitution` it bounces instead, keeping that share of its speed.

    velocity: (vx, vy) in px/s. It becomes the body's `vx, vy`, so steer by assigning to those.
    arc: whether gravity acts on it, by the body's `up`, `gravity_scale` and `max_fall`.
    lifetime: the seconds left until its body is removed from the world. None is for ever.
    """

    def __init__(self, body: Body | Any, *, velocity: Any, arc: object = False, lifetime: Any = None) -> None:
        vx, vy = checks.point(velocity, "velocity")
        self.arc: object = bool(arc)
        self._lifetime: float | None = optional(lifetime, "lifetime")
        self._stopped = False
        super().__init__(body)
        self.manual = True
        body.vx, body.vy = vx, vy

    @property
    def lifetime(self) -> float | None:
        """The seconds left until its body is removed from the world. None is for ever."""
        return self._lifetime

    @lifetime.setter
    def lifetime(self, value: Any) -> None:
        self._lifetime = optional(value, "lifetime")

    @property
    def stopped(self) -> bool:
        """Whether it has come to rest against a solid."""
        return self._stopped and self._body.vx == 0.0 and self._body.vy == 0.0

    def reset(self) -> object:
        """Come unstuck."""
        self._stopped = False
        return None

    def update(self, dt: float) -> object:
        """Fly for a tick, and grow older."""
        body = self._body
        if not (self.stopped and (not self.arc or body.on_floor or body.on_wall or body.on_ceiling)):
            self._stopped = False
            self._fly(dt)
        lifetime = self._lifetime
        if lifetime is not None:
            self._lifetime = max(0.0, lifetime - dt)
            if lifetime - dt < TIME_SLACK:
                body.world.remove(body)
        return None

    def _fly(self, dt: float) -> None:
        body = self._body
        up = up_of(body)
        gravity = body.world.gravity * body.gravity_scale if self.arc and body.up is not None else 0.0
        time = dt
        for _ in range(MOST_BOUNCES):
            across, rise = across_of(up, body.vx, body.vy), rise_of(up, body.vx, body.vy)
            later = after_gravity(rise, gravity * time, body.max_fall)
            dx = (body.vx + (later - rise) * up[0] / 2.0) * time
            dy = (body.vy + (later - rise) * up[1] / 2.0) * time
            x, y = body.x, body.y
            hits = [contact for contact in body.move(dx, dy, slide=False) if contact.kind == "hit"]
            if not hits:
                set_velocity(body, up, across, later)
                return
            went_x, went_y = moved_since(body, x, y, dx, dy) if body.restitution > 0.0 else (dx, dy)
            part = min(1.0, (abs(went_x) + abs(went_y)) / (abs(dx) + abs(dy)))
            if later != rise:
                # Take the speed at impact from the height, so that bounces neither gain energy nor lose it.
                size = math.sqrt(max(0.0, rise * rise - 2.0 * gravity * rise_of(up, went_x, went_y)))
                size = min(size, max(abs(rise), abs(later)))
                set_velocity(body, up, across, size if rise + (later - rise) * part > 0.0 else -size)
            bounced = self._bounce(hits)
            if body.restitution < 1.0 and self._is_spent(hits, gravity * dt):
                body.vx = body.vy = 0.0
            if not bounced:
                gravity = 0.0  # it is lying on what it hit, and rolls
            if body.vx == 0.0 and body.vy == 0.0:
                self._stopped = True
                return
            time -= time * part

    def _bounce(self, hits: list[Contact]) -> bool:
        """Reflect the velocity and scale it. False if it was not heading into any of them."""
        body = self._body
        vx = clamp(body.vx, -FASTEST_BOUNCE, FASTEST_BOUNCE)
        vy = clamp(body.vy, -FASTEST_BOUNCE, FASTEST_BOUNCE)
        normals = {hit.normal for hit in hits}
        met = [normal for normal in normals if vx * normal[0] + vy * normal[1] < 0.0]
        if len(met) > 1:
            vx, vy = -vx, -vy  # a corner sends it back the way it came
        elif met:
            x, y = met[0]
            closing = vx * x + vy * y
            vx, vy = vx - 2.0 * closing * x, vy - 2.0 * closing * y
        factor = bounce_factor(body._space, body._box)
        body.vx, body.vy = vx * factor + 0.0, vy * factor + 0.0
        return len(met) > 0

    def _is_spent(self, hits: list[Contact], pull: float) -> bool:
        """Whether it is on top of something, and slower than one tick's gravity."""
        body = self._body
        up = up_of(body)
        slow = body.vx * body.vx + body.vy * body.vy < pull * pull
        return slow and any(rise_of(up, hit.normal[0], hit.normal[1]) * pull > 0.0 for hit in hits)


declare_state(Projectile, "arc _lifetime _stopped")
