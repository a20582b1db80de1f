"""A walker that turns at walls and ledges."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from mypy_extensions import mypyc_attr

from surefoot.api.body import require_body
from surefoot.api.lengths import GRAIN, tile_scale
from surefoot.core.geometry.units import LEFT, RIGHT, to_px
from surefoot.core.rollback.mover_state import declare_state
from surefoot.core.state.box import Box
from surefoot.core.stepping.forces import gravity_on
from surefoot.core.stepping.lanes import has_floor_ahead, is_in_open_air
from surefoot.model import checks
from surefoot.movers._axes import across_of, rise_of, set_velocity, up_of, vector
from surefoot.movers._passenger import Passenger
from surefoot.movers._rising import rise_freely
from surefoot.movers._settings import left_or_right

if TYPE_CHECKING:
    from surefoot.api.body import Body

SPEED: Final = 40.0  # px/s, for 16 px tiles


@mypyc_attr(allow_interpreted_subclasses=True)
class Patrol(Passenger):
    """Walks along its floor, turning at walls. With `up=sf.DOWN` it walks on ceilings.

    speed: in px/s; 40 for 16 px tiles. A negative speed starts left.
    turn_at_ledges: whether it also turns where the floor ends. With no room either way, it stands.
    """

    def __init__(self, body: Body | Any, *, speed: Any = None, turn_at_ledges: object = True) -> None:
        require_body(body)
        pace = SPEED * tile_scale(body) if speed is None else checks.finite(speed, "speed")
        self.turn_at_ledges: object = bool(turn_at_ledges)
        self._speed = abs(pace)
        self._way = -1.0 if pace < 0.0 else 1.0
        self._walking = False
        self._ticks_to_recover = 0  # ticks, counting the one in which it recovers
        super().__init__(body)

    @property
    def speed(self) -> float:
        """In px/s. Setting it keeps the way that it faces, except that a negative speed turns it left."""
        return self._speed

    @speed.setter
    def speed(self, value: Any) -> None:
        pace = checks.finite(value, "speed")
        self._speed = abs(pace)
        if pace < 0.0:
            self._way = -1.0
            self._walking = False

    @property
    def facing(self) -> int:
        """1 for right or -1 for left (down or up on a wall). Set it to turn the walker."""
        return 1 if self._way > 0.0 else -1

    @facing.setter
    def facing(self, value: Any) -> None:
        way = float(left_or_right(value))
        if way != self._way:
            self._way = way
            self._walking = False

    def knock(self, vx: Any, vy: Any, stun: Any = 0.25) -> None:
        """Set its velocity, and for `stun` seconds let that alone move it. It then walks on the way it faced."""
        self._ticks_to_recover = self._set_knocked_speed(vx, vy, stun) + 1
        self._walking = False

    def reset(self) -> object:
        """Forget that it was walking, so that the loss of speed is not taken for a wall."""
        self._walking = False
        self._inherited = self._lift = 0.0
        self._ticks_to_recover = 0
        return None

    def update(self, dt: float) -> object:
        """Turn if need be, and set the speed along the floor."""
        body = self._body
        box = body._box
        upright = box.down != LEFT and box.down != RIGHT
        if box.stirred or self._inherited or self._lift:
            self._heed_what_moves()
        if self._ticks_to_recover and self._is_reeling(dt):
            return None
        # A wall ends or reflects the speed, so the flags need probing only then.
        moving = (box.vx if upright else box.vy) - self._inherited
        if moving == self._way * self._speed and moving and self._walking and self.turn_at_ledges is False:
            return None
        stopped = moving * self._way <= 0.0
        if stopped and self._walking and (body.on_wall or body.on_ceiling):
            self._way = -self._way
        self._walking = self._speed > 0.0
        if self._walking and not _has_floor_for(box, self._way, self._speed * dt) and self._is_at_ledge(dt):
            if self._would_fall(-self._way, dt):
                self._walking = False
            else:
                self._way = -self._way
        velocity = self._way * self._speed if self._walking else 0.0
        if velocity == moving:
            return None
        if upright:
            body.vx = velocity + self._inherited
        else:
            body.vy = velocity + self._inherited
        return None

    def _has_fields(self, fields: Any) -> bool:
        saved: tuple[object, float, float, bool, int, float, float, object, bool] = fields
        turns, speed, way, walking, ticks, inherited, lift, body, manual = saved
        return (
            (turns is self.turn_at_ledges and speed == self._speed and way == self._way)
            and (walking == self._walking and ticks == self._ticks_to_recover)
            and (inherited == self._inherited and lift == self._lift)
            and (body is self._body and manual == self._manual)
        )

    def _heed_what_moves(self) -> None:
        body = self._body
        if body.up is not None:
            self._change_floors(up_of(body))
        if body._box.balked and self._walking:  # it is pressing on what it will not crush
            self._way, self._walking = -self._way, False

    def _is_reeling(self, dt: float) -> bool:
        """It counts down, so call it once a tick."""
        body = self._body
        up = up_of(body)
        speed, rise = across_of(up, body.vx, body.vy), rise_of(up, body.vx, body.vy)
        self._ticks_to_recover -= 1
        if self._ticks_to_recover == 0 and gravity_on(body._space, body._box, None) == 0.0:
            set_velocity(body, up, speed, 0.0)  # or it would drift for ever
        elif rise > 0.0 and body.up is not None and not body.on_floor:
            set_velocity(body, up, speed, rise_freely(body, up, speed, rise, 0.0, True, dt))
        return self._ticks_to_recover > 0

    def _is_at_ledge(self, dt: float) -> bool:
        """`ledge_ahead` is false in the air, so a short stride needs no test of that."""
        if not self.turn_at_ledges or is_in_open_air(self._body._box):
            return False
        is_short = _is_short(self._body._box, self._speed * dt)
        return (is_short or self._body.on_floor) and self._would_fall(self._way, dt)

    def _would_fall(self, way: float, dt: float) -> bool:
        body = self._body
        if body.ledge_ahead(1 if way > 0.0 else -1):
            return True
        if _is_short(body._box, self._speed * dt):
            return False
        up = up_of(body)
        dx, dy = vector(up, way * (self._speed * dt), 0.0)
        x, y = body.forecast(dx, dy)
        dx, dy = vector(up, 0.0, -2.0 * GRAIN)
        return (
            body.world.boxcast((x, y, body.width, body.height), dx, dy, mask=body.mask, ignore=body) is None
        )


declare_state(Patrol, "turn_at_ledges _speed _way _walking _ticks_to_recover")


def _has_floor_for(box: Box, way: float, stride: float) -> bool:
    """True if its lane shows that there is no ledge; False if it does not say."""
    across = (box.down & 1) ^ 1
    return _is_short(box, stride) and has_floor_ahead(box, across if way > 0.0 else across + 2)


def _is_short(box: Box, stride: float) -> bool:
    """A long one could take it over the edge before its foot has felt it."""
    return 2.0 * stride < to_px(box.width if box.down & 1 else box.height)
