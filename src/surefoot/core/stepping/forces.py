"""Gravity and zones: what a time does to a body's velocity. The tick and every stock mover ask here."""

from __future__ import annotations

from surefoot.core.geometry.pieces import Zone
from surefoot.core.geometry.units import NOWHERE
from surefoot.core.state.box import Box
from surefoot.core.state.space import Space


def gravity_on(space: Space, box: Box, zone: Zone | None) -> float:
    """In px/s², against its `up`."""
    if box.down == NOWHERE:
        return 0.0
    gravity = space.gravity * box.gravity_scale
    return gravity if zone is None else gravity * zone.gravity_scale


def pull_on(space: Space, box: Box, zone: Zone | None, time: float) -> float:
    """What gravity adds in that time to `vy`, or to `vx` where `up` is sideways."""
    pull = gravity_on(space, box, zone) * time * box.weight
    return -pull if box.down & 2 else pull


def weigh(box: Box, weight: float) -> None:
    """Multiply gravity for the rest of this tick."""
    box.weight, box.stirred = weight, True


def drive(box: Box) -> None:
    """For the rest of this tick it goes at exactly its velocity, with no gravity or drag."""
    weigh(box, 0.0)
    box.is_driven = True


def accelerated(box: Box, zone: Zone | None, pull: float, time: float) -> tuple[float, float]:
    """Its velocity after that time."""
    vx, vy = box.vx, box.vy
    if box.down & 1:
        vy = _faster(vy, pull, box.max_fall)
    else:
        vx = _faster(vx, pull, box.max_fall)
    if zone is None or box.is_driven:
        return vx, vy
    return vx / (1.0 + zone.drag * time), vy / (1.0 + zone.drag * time)


def _faster(speed: float, pull: float, most: float) -> float:
    """`most` limits only what gravity adds."""
    faster = speed + pull
    if pull > 0.0 and faster > most:
        return most if speed < most else speed
    if pull < 0.0 and faster < -most:
        return -most if speed > -most else speed
    return faster if pull else speed


def flight(box: Box, zone: Zone | None, vx: float, vy: float, time: float) -> tuple[float, float]:
    """How far it goes, in px, while its velocity becomes this one.

    The mean of the old and new speeds is exact, so a jump's height does not depend on the tick rate.
    """
    dx, dy = (box.vx * 0.5 + vx * 0.5) * time, (box.vy * 0.5 + vy * 0.5) * time
    return (dx, dy) if zone is None else (dx + zone.flow_x * time, dy + zone.flow_y * time)
