"""Finding and climbing ladders."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from surefoot.api.lengths import GRAIN, moved_since, unwrapped
from surefoot.core.contacts.queries import ladders_over
from surefoot.core.geometry.targets import Cell
from surefoot.movers._axes import across_of, clamp, rise_of, set_velocity, vector

if TYPE_CHECKING:
    from surefoot.api.body import Body
    from surefoot.model.constants import Direction, Rect

LINE_UP: Final = 2.0  # times the climbing speed: how fast a body slides in between the rails


def on_ladder(body: Body) -> bool:
    return len(_ladders(body, body.rect)) > 0


def ladder_below(body: Body, up: Direction) -> bool:
    """Whether a ladder goes on past the feet."""
    return len(_ladders(body, _under_feet(body, up))) > 0


def movable_ladder(body: Body) -> Any:
    """The body or shape that it is climbing, or None if that is a tile."""
    for target in _ladders_over(body, body.rect):
        if not isinstance(target, Cell):
            return target
    return None


def climb(body: Body, up: Direction, across: float, rise: float, speed: float, dt: float) -> None:
    """One tick on a ladder, for input from -1 to 1 on each axis. It leaves the true speed in `vx, vy`."""
    x, y = body.x, body.y
    shift, ascent = across * speed * dt, rise * speed * dt
    if rise != 0.0:
        reach = LINE_UP * speed * dt
        shift = clamp(shift_between_rails(body, up, shift), -reach, reach)
    if shift != 0.0:
        _move(body, up, shift, 0.0)
    if rise < 0.0 and body.on_floor and ladder_below(body, up):
        body.drop_through()
    if rise != 0.0:
        _move(body, up, 0.0, ascent)
    if rise > 0.0 and not on_ladder(body):
        _move(body, up, 0.0, -ascent)  # past the end: settle on its top, or hang there if it has none
    dx, dy = moved_since(body, x, y, 0.0, 0.0)
    set_velocity(body, up, across_of(up, dx, dy) / dt, rise_of(up, dx, dy) / dt)


def _move(body: Body, up: Direction, across: float, rise: float) -> None:
    dx, dy = vector(up, across, rise)
    body.move(dx, dy, snap=False)


def shift_between_rails(body: Body, up: Direction, shift: float) -> float:
    """The shift nearest to this one that puts the box between the rails, or midway if it is too wide."""
    x, y, width, height = body.rect
    size = across_of(up, width, height)
    margin = abs(shift)  # to see the next cell of a broad ladder
    wide = (x - margin, y, width + 2.0 * margin, height)
    tall = (x, y - margin, width, height + 2.0 * margin)
    rects = _ladders(body, wide if up[0] == 0 else tall) or _ladders(body, _under_feet(body, up))
    if not rects:
        return shift
    low, high = size + margin, -margin  # the rails, from the box's low side
    for rect in rects:
        dx, dy = unwrapped(body, rect[0] - x, rect[1] - y, (width - rect[2]) / 2.0, (height - rect[3]) / 2.0)
        start = across_of(up, dx, dy)
        low, high = min(low, start), max(high, start + across_of(up, rect[2], rect[3]))
    if high - low < size:
        return (low + high - size) / 2.0
    return clamp(shift, low, high - size)


def _under_feet(body: Body, up: Direction) -> Rect:
    x, y, width, height = body.rect
    if up[0] == 0:
        return x, y + height if up[1] < 0 else y - GRAIN, width, GRAIN
    return x + width if up[0] < 0 else x - GRAIN, y, GRAIN, height


def _ladders(body: Body, box: Rect) -> list[Rect]:
    return [target.rect for target in _ladders_over(body, box)]


def _ladders_over(body: Body, box: Rect) -> list[Any]:
    return ladders_over(body._space, body._world._probe_over(box[0], box[1], box[2], box[3], body.mask, body))
