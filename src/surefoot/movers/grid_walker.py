"""A walker that is always exactly on a cell."""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import mypyc_attr

from surefoot.api.body import Body, require_body
from surefoot.api.lengths import GRAIN, exact, moved_since, unwrapped
from surefoot.api.mover import Mover
from surefoot.core.collision.sweep import sweep
from surefoot.core.geometry.units import VECTORS, units_of
from surefoot.core.movement.crates import meets_crate, push_crates
from surefoot.core.movement.journal import first_entries
from surefoot.core.rollback.mover_state import declare_state
from surefoot.core.state.box import root_of
from surefoot.core.stepping.reporting import abandon, report_indirect
from surefoot.model import checks
from surefoot.model.constants import RIGHT, WORLD_LIMIT, Direction, Point
from surefoot.movers._axes import sign

STILL: Final[Direction] = (0, 0)
SLACK: Final = 1e-9  # steps: what a sum of ticks can be off by
MOST_STEPS: Final = 1024  # in one tick


@mypyc_attr(allow_interpreted_subclasses=True)
class GridWalker(Mover):
    """Moves a whole cell at a time, as `control` tells it, and is drawn gliding between cells.

    The body is in its new cell from the start of a step; `draw_pos` follows. It is made top-down
    (`up=None`). It takes a step whole or not at all, so solid walkers never share a cell or push each other.
    It pushes a row of `Crate`s a cell at a time.

    steps_per_second: how often it steps.
    cell_size: the (width, height) of a step in px. By default the level's tile size.
    facing: the direction that it last tried, such as `sf.RIGHT`.
    """

    def __init__(self, body: Body | Any, *, steps_per_second: Any, cell_size: Any = None) -> None:
        require_body(body)
        self._steps_per_second = checks.not_negative(steps_per_second, "steps_per_second")
        self._cell_size: Point = _checked_size(body.world.tile_size if cell_size is None else cell_size)
        self._facing: Direction = RIGHT
        self._x = 0
        self._y = 0
        self._across_first = True  # with both axes held
        self._tapped = STILL  # a press that no step has answered yet
        self._bumped = STILL  # the way that is blocked, while that stays held
        self._step: Point = (0.0, 0.0)  # px
        self._lag = 0.0  # the part of that step which is yet to be drawn
        self._company: tuple[Body, ...] = ()  # its parts and the crates that it pushed, which glide with it
        super().__init__(body)
        self.manual = True
        body.up = None

    def control(self, x: Any = 0, y: Any = 0) -> None:
        """Set the held input; only the signs count, and `y > 0` is down. A tap is kept for the next step.

        With both axes held it tries the one pressed last, and takes the other if that way is blocked.
        """
        across, down = checks.finite(x, "x"), checks.finite(y, "y")
        new_x, new_y = sign(across), sign(down)
        pressed_x, pressed_y = new_x not in (0, self._x), new_y not in (0, self._y)
        if pressed_x or pressed_y:
            self._across_first = pressed_x and (not pressed_y or abs(across) >= abs(down))
            self._tapped = (new_x, 0) if self._across_first else (0, new_y)
        self._x, self._y = new_x, new_y

    @property
    def steps_per_second(self) -> float:
        """How often it steps."""
        return self._steps_per_second

    @steps_per_second.setter
    def steps_per_second(self, value: Any) -> None:
        self._steps_per_second = checks.not_negative(value, "steps_per_second")

    @property
    def cell_size(self) -> Point:
        """The (width, height) of a step, in px."""
        return self._cell_size

    @cell_size.setter
    def cell_size(self, value: Any) -> None:
        self._cell_size = _checked_size(value)

    @property
    def facing(self) -> Direction:
        """The direction that it last tried, such as `sf.RIGHT`."""
        return self._facing

    @facing.setter
    def facing(self, value: Any) -> None:
        self._facing = checks.direction(value, "facing")

    @property
    def moving(self) -> bool:
        """Whether it is being drawn between two cells."""
        return self._body.vx != 0.0 or self._body.vy != 0.0

    def reset(self) -> object:
        """Forget the step in progress. Held input stays."""
        self._tapped = self._bumped = STILL
        self._step, self._lag = (0.0, 0.0), 0.0
        self._part_company()
        return None

    def update(self, dt: float) -> object:
        """Take the steps that are due, and bring the drawing along."""
        body = self._body
        pace = min(self.steps_per_second, MOST_STEPS / dt)
        due = pace * dt
        drawn = self._lag > 0.0
        for _ in range(MOST_STEPS):
            if due <= self._lag + SLACK or not self._take_step(pace):
                break
            due -= self._lag
            self._lag, drawn = 1.0, True
        self._lag = self._lag - due if self._lag - due > SLACK else 0.0
        dx, dy = self._step
        body.draw_offset = (0.0 - dx * self._lag, 0.0 - dy * self._lag)
        for other in self._company:
            other.draw_offset = body.draw_offset
        if not self._lag:
            self._company = ()
        if not drawn:
            pace = 0.0
        body.vx, body.vy = dx * pace + 0.0, dy * pace + 0.0
        return None

    def _take_step(self, pace: float) -> bool:
        held: list[Direction] = [(self._x, 0), (0, self._y)]
        if not self._across_first:
            held.reverse()
        ways = [way for way in (self._tapped, held[0], held[1]) if way != STILL]
        self._tapped = STILL
        body = self._body
        for way in ways:
            dx, dy = self._stride(way)
            self._part_company()
            if self._is_open(dx, dy) or self._pushes_crates(way, dx, dy):
                self._facing, self._step, self._bumped = way, (dx, dy), STILL
                body.vx, body.vy = dx * pace, dy * pace
                body.move(dx, dy, slide=False)
                if body._box.parts:
                    self._company += tuple([part.source.target for part in body._box.parts])
                return True
        if not ways:
            self._bumped = STILL
        elif ways[0] != self._bumped:
            self._facing = self._bumped = ways[0]
            self._bump(ways[0])
        return False

    def _stride(self, way: Direction) -> Point:
        return way[0] * exact(self.cell_size[0]), way[1] * exact(self.cell_size[1])

    def _is_open(self, dx: float, dy: float) -> bool:
        """The cast sees solid bodies, which a solid walker would push; the forecast sees all the rest."""
        body = self._body
        hit = body.world.boxcast(body.rect, dx, dy, mask=body.mask, ignore=body)
        if hit is not None and hit.distance < abs(dx + dy) and hit.target is not body.ignore:
            return False
        if body.solid and self._would_push_a_walker(dx, dy):
            return False
        x, y = body.forecast(dx, dy)
        short_x, short_y = unwrapped(body, body.x + dx - x, body.y + dy - y)
        return short_x == 0.0 and short_y == 0.0

    def _pushes_crates(self, way: Direction, dx: float, dy: float) -> bool:
        """Move the row that is in the way by a whole step, or not at all."""
        body = self._body
        space, box = body._space, body._box
        direction, distance = VECTORS.index(way), units_of(abs(dx + dy))
        if not meets_crate(space, box, direction, distance) or (
            body.solid and self._would_push_a_walker(dx, dy)
        ):
            return False
        crates = push_crates(space, box, direction, distance, True)
        firsts = first_entries(space, 0)
        is_clear = sweep(space, box, direction, distance) == distance
        for crate in crates:
            first = firsts.get(crate)
            is_clear = (
                is_clear
                and first is not None
                and abs(crate.y - first.y if way[1] else crate.x - first.x) == distance
            )
        if not is_clear or any(isinstance(it.mover, GridWalker) for it in firsts):
            abandon(space)
            return False
        report_indirect(space)
        self._company = tuple([it.source.target for it in firsts if it.alive and root_of(it).blocks])
        return True

    def _part_company(self) -> None:
        for other in self._company:
            other.draw_offset = (0.0, 0.0)
        self._company = ()

    def _would_push_a_walker(self, dx: float, dy: float) -> bool:
        """One that is not solid would give way, and be left between cells."""
        body = self._body
        x, y, width, height = body.rect
        for other in body.world.query(
            x + min(dx, 0.0), y + min(dy, 0.0), width + abs(dx), height + abs(dy), ignore=body
        ):
            if isinstance(other, Body) and isinstance(other.mover, GridWalker):
                is_ignored = other is body.ignore or other.ignore is body
                if other.mask & body.layer != 0 and not is_ignored:
                    return True
        return False

    def _bump(self, way: Direction) -> None:
        """Touch the terrain that is in the way and come back, so that the game hears of a door."""
        body = self._body
        dx, dy = self._stride(way)
        hit = body.world.boxcast(body.rect, dx, dy, mask=body.mask, ignore=body)
        if hit is not None and not isinstance(hit.target, Body):
            x, y = body.x, body.y
            body.move(dx, dy, slide=False)
            dx, dy = moved_since(body, x, y, dx, dy)
            body.move(-dx, -dy, slide=False)


declare_state(
    GridWalker, "_steps_per_second _cell_size _facing _x _y _across_first _tapped _bumped _step _lag _company"
)


def _checked_size(size: Any) -> Point:
    width, height = checks.point(size if hasattr(size, "__len__") else (size, size), "cell_size")
    if min(width, height) < GRAIN or max(width, height) > WORLD_LIMIT:
        raise ValueError(f"cell_size must be from 1/65536 to {WORLD_LIMIT} px each way, not {size!r}")
    return width, height
