"""All that a `Chaser` remembers. Its map, and the route that follows from these, are caches."""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import i64, mypyc_attr

from surefoot.api.body import Body
from surefoot.core.rollback.mover_state import declare_state
from surefoot.movers.chasing.piloting.leaps import Leap
from surefoot.movers.chasing.piloting.places import NO_KEY
from surefoot.movers.platformer import Platformer

IDLE: Final = "idle"
GOING: Final = "going"
ARRIVED: Final = "arrived"
NO_ROUTE: Final = "no_route"
NEVER: Final = -1


@mypyc_attr(allow_interpreted_subclasses=True)
class Pursuit(Platformer):
    # One of these is its target.
    _target_body: Body | None
    _target_point: Any
    _status: str

    # What its route was asked for with.
    _origin: i64
    _goal: i64
    _heading: i64
    _bans: tuple[int, ...]  # leaps that work on the map, and have not in the world

    _goal_u: float  # where the target was, when the goal was chosen
    _goal_v: float
    _target_aloft_since: i64  # a tick, or NEVER
    _banned_at: i64
    _waited: i64  # ticks, for a chance to leap

    _leap: Leap | None
    _leap_progress: i64
    _leap_ticks: i64  # that are left
    _is_dodging: bool  # the leap is only held for its ticks, and need not arrive

    def _forget_route(self) -> None:
        self._origin = self._goal = NO_KEY
        self._heading = self._banned_at = self._waited = 0
        self._bans = ()
        self._goal_u = self._goal_v = 0.0
        self._target_aloft_since = NEVER

    def _forget_leap(self) -> None:
        self._leap, self._is_dodging = None, False
        self._leap_progress = self._leap_ticks = 0

    def _target_is_there(self) -> bool:
        body = self._target_body
        if body is None:
            return self._target_point is not None
        return body._box.alive and body._space is self._body._space


declare_state(
    Pursuit,
    "_target_body _target_point _status _origin _goal _heading _bans _goal_u _goal_v _target_aloft_since _banned_at "
    "_waited _leap _leap_progress _leap_ticks _is_dodging",
)
