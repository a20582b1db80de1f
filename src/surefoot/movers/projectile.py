"""A bullet, an arrow or a ball."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Final

from mypy_extensions import mypyc_attr

from surefoot.api.lengths import GRAIN, moved_since
from surefoot.api.mover import Mover
from surefoot.core.collision.overlap import zone_of
from surefoot.core.geometry.units import to_px
from surefoot.core.rollback.mover_state import declare_state
from surefoot.core.stepping.bounces import bounce_factor
from surefoot.core.stepping.forces import accelerated, flight, gravity_on, pull_on
from surefoot.core.stepping.head_start import count_ride, left_to_go
from surefoot.model import checks
from surefoot.movers._axes import across_of, clamp, rise_of, set_velocity, up_of
from surefoot.movers._floors import speed_of_target
from surefoot.movers._settings import optional
from surefoot.movers._surfaces import along, dot

if TYPE_CHECKING:
    from surefoot.api.body import Body
    from surefoot.api.contact import Contact

MOST_BOUNCES: Final = 32  # in one tick
FASTEST_BOUNCE: Final = 1e300  # px/s: reflecting more could overflow
NO_HITS: Final[list[Contact]] = []
TIME_SLACK: Final = 1e-9  # s: what a sum of ticks can be short by


@mypyc_attr(allow_interpreted_subclasses=True)
class Projectile(Mover):
    """Flies a true straight line, or an arc, and stops at the first solid.

    If the body has a `restitution` it bounces instead, keeping that share of its speed. What it sticks in carries it.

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
        if not (self._stopped and self.stopped and self._is_held()):
            self._stopped, body._box.grip = False, None
            self._fly(dt)
        lifetime = self._lifetime
        if lifetime is not None:
            self._lifetime = max(0.0, lifetime - dt)
            if lifetime - dt < TIME_SLACK:
                body.world.remove(body)
        return None

    def _is_held(self) -> bool:
        body = self._body
        grip = body._box.grip
        if grip is not None and not grip.target.alive:
            body._box.grip = grip = None
        is_turning = grip is not None and grip.track is not None  # a box cannot lie flat on that
        return not self.arc or is_turning or body.on_floor or body.on_wall or body.on_ceiling

    def _fly(self, dt: float) -> None:
        """After a bounce, the rest of the tick is flown as seen from the thing hit, which has already moved."""
        body = self._body
        space, box, up = body._space, body._box, up_of(body)
        falls = self.arc is not False and bool(self.arc)
        zone = zone_of(space, box) if falls else None
        gravity = gravity_on(space, box, zone) if falls else 0.0
        time, frame_x, frame_y, extra_x, extra_y = dt, 0.0, 0.0, 0.0, 0.0
        for bounces in range(MOST_BOUNCES):
            later_x, later_y = accelerated(
                box, zone, pull_on(space, box, zone, time) if gravity else 0.0, time
            )
            whole_x, whole_y = flight(box, zone, later_x, later_y, time)
            dx, dy = whole_x - frame_x * time + extra_x, whole_y - frame_y * time + extra_y
            if box.stirred and not bounces:
                count_ride(space, box, True, True, dt)
                dx, dy = left_to_go(space, box, dx, dy)
            x, y = to_px(box.x), to_px(box.y)
            contacts = body.move(dx, dy, slide=False)
            hits = [contact for contact in contacts if contact._kind == "hit"] if contacts else NO_HITS
            if not hits:
                if later_x != box.vx or later_y != box.vy or not (later_x and later_y):
                    body.vx, body.vy = later_x + 0.0, later_y + 0.0
                return
            went_x, went_y = moved_since(body, x, y, dx, dy)
            part = min(1.0, (abs(went_x) + abs(went_y)) / (abs(dx) + abs(dy)))
            speed_x, speed_y = speed_of_target(body, hits[0])
            if speed_x != 0.0 or speed_y != 0.0 or frame_x != 0.0 or frame_y != 0.0:
                frame_x, frame_y, left_x, left_y = speed_x, speed_y, dx - went_x, dy - went_y
                whole_x, whole_y = whole_x - frame_x * time, whole_y - frame_y * time
                closing = dot(hits[0].normal, whole_x, whole_y)
                part = (
                    1.0 - clamp(dot(hits[0].normal, left_x, left_y) / closing, 0.0, 1.0)
                    if closing < 0.0
                    else 1.0
                )
                went_x, went_y = whole_x * part, whole_y * part
                extra_x, extra_y = along(hits[0].normal, left_x - whole_x + went_x, left_y - whole_y + went_y)
            body.vx, body.vy = body.vx - frame_x, body.vy - frame_y
            rise, later = rise_of(up, body.vx, body.vy), rise_of(up, later_x - frame_x, later_y - frame_y)
            if later != rise:
                # Take the speed at impact from the height, so that bounces neither gain energy nor lose it.
                size = math.sqrt(max(0.0, rise * rise - 2.0 * gravity * rise_of(up, went_x, went_y)))
                size = min(size, max(abs(rise), abs(later)))
                across = across_of(up, body.vx, body.vy)
                set_velocity(body, up, across, size if rise + (later - rise) * part > 0.0 else -size)
            bounced = self._bounce(hits)
            if body.restitution < 1.0 and self._is_spent(hits, gravity * dt):
                body.vx = body.vy = 0.0
            if not bounced:
                gravity = 0.0  # it is lying on what it hit, and rolls
            if body.vx == 0.0 and body.vy == 0.0:
                self._stick(hits[0], extra_x, extra_y)
                return
            body.vx, body.vy = body.vx + frame_x, body.vy + frame_y
            time -= time * part

    def _stick(self, hit: Contact, dx: float, dy: float) -> None:
        """The surface has slid by (dx, dy) since the moment of the hit."""
        body = self._body
        if dx != 0.0 or dy != 0.0:
            x, y = body.forecast(dx, dy, slide=False)
            rect, reach = (x, y, body.width, body.height), -4.0 * GRAIN
            if body.world.boxcast(
                rect, hit.normal[0] * reach, hit.normal[1] * reach, mask=body.mask, ignore=body
            ):
                body.move(dx, dy, slide=False)
        self._stopped, body._box.grip = True, None if hit._source.target is None else hit._source

    def _bounce(self, hits: list[Contact]) -> bool:
        """Reflect the velocity and scale it. False if it was not heading into any of them."""
        body = self._body
        vx = clamp(body.vx, -FASTEST_BOUNCE, FASTEST_BOUNCE)
        vy = clamp(body.vy, -FASTEST_BOUNCE, FASTEST_BOUNCE)
        met = [hit for hit in hits if vx * hit._normal_x + vy * hit._normal_y < 0.0]
        if any(hit._normal_x != met[0]._normal_x or hit._normal_y != met[0]._normal_y for hit in met):
            vx, vy = -vx, -vy  # a corner sends it back the way it came
        elif met:
            x, y = met[0]._normal_x + 0.0, met[0]._normal_y + 0.0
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
