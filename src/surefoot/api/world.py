"""Terrain, and the bodies that move through it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, cast

from mypy_extensions import i64, mypyc_attr

from surefoot.api import adoption, arguments, arrays
from surefoot.api.body import Body, box_to_ignore, require_body
from surefoot.api.contact import Contact
from surefoot.api.interrupts import guard
from surefoot.api.level_bodies import add_level_bodies
from surefoot.api.shape import Shape
from surefoot.api.snapshot import Snapshot
from surefoot.core.collision.overlap import is_within_walls, overlapping
from surefoot.core.contacts import queries
from surefoot.core.contacts.making import Hit
from surefoot.core.editing import absence, bodies, cells, terrain
from surefoot.core.editing.building import build, make_grid
from surefoot.core.geometry.pieces import FILLS, PLAIN, Source, pose_of
from surefoot.core.geometry.targets import Cell, ShapeData
from surefoot.core.geometry.units import UNIT, units_of, within_reach
from surefoot.core.movement.eject import free_embedded
from surefoot.core.rollback.checksum import checksum
from surefoot.core.rollback.pickling import world_parts
from surefoot.core.rollback.recovery import recover
from surefoot.core.rollback.saving import restore
from surefoot.core.state.box import Box, ContactData, exists
from surefoot.core.state.space import Maker, Space, require_between_ticks
from surefoot.core.stepping.move import check_laps
from surefoot.core.stepping.tick import step
from surefoot.model import checks
from surefoot.model.constants import ALL, BASE_TILE, Point
from surefoot.model.extensible import Extensible, Part
from surefoot.model.level import Level, LevelObject
from surefoot.model.roles import MARKER_ROLES, tile_for
from surefoot.model.tile import Tile

GRAVITY: Final = 900.0  # px/s², for 16 px tiles
LONGEST_CATCH_UP: Final = 0.25  # seconds that one `advance` will simulate
CLOCK_SLACK: Final = 1e-6  # ticks; without it, sixty sums of 1/60 could fall just short of 60
MARKER_MOVERS: Final = {"crate": "sf.Crate(body)", "moving_hazard": "sf.Shuttle(body, ..., solid=False)"}


@mypyc_attr(allow_interpreted_subclasses=True)
class PublicMaker(Maker):
    def shape(
        self, points: tuple[Point, ...], closed: bool, tile: Tile, thing: LevelObject | None
    ) -> ShapeData:
        return Shape(points, closed, tile, thing)

    def contact(self, kind: str, box: Box, source: Source, column: i64, row: i64) -> ContactData:
        return Contact(kind, box, source, column, row)


@mypyc_attr(allow_interpreted_subclasses=True)
class World(Extensible):
    """Terrain and the bodies that move through it.

    level: its tiles, shapes, moving platforms, moving hazards and crates. With none, the world starts empty.
    gravity: in px/s²; 900 by default, for 16 px tiles.
    tick_rate: ticks a second.
    edges: "open", "solid" or "wrap", or a pair: (sides, top and bottom).
    """

    def __init__(
        self,
        level: Level | Any = None,
        *,
        gravity: Any = None,
        tick_rate: Any = 60,
        edges: Any = "open",
    ) -> None:
        if level is not None and not isinstance(level, Level):
            raise TypeError(f"level must come from sf.load, sf.from_text or sf.from_grid, not be {level!r}")
        self._level: Level | None = level
        self._edges = arguments.edge_pair(edges, level)
        if gravity is None:
            gravity = GRAVITY * (BASE_TILE if level is None else level.tile_size[1]) / BASE_TILE
        rate = checks.finite(tick_rate, "tick_rate")
        if rate < 1.0:
            raise ValueError(f"tick_rate must be 1 or more ticks a second, not {tick_rate}")
        self._space = Space(make_grid(level, self._edges), level is not None, rate, PublicMaker())
        self._space.gravity = checks.finite(gravity, "gravity")
        self._terrain = terrain.Terrain(self._space)
        self._due = 0.0  # the part of a tick that `advance` has been given but has not run
        self._behind = 0.0  # how much of the last tick is not yet to be drawn
        if level is not None:
            build(self._terrain, level)
            add_level_bodies(self, level)

    @property
    def level(self) -> Level | None:
        """The level that it was made from."""
        return self._level

    @property
    def bodies(self) -> tuple[Body, ...]:
        """Its bodies, in the order added."""
        return tuple([box.source.target for box in self._space.boxes if box.alive])

    @property
    def shapes(self) -> tuple[Shape, ...]:
        """Its shapes, in the order added."""
        return tuple([prop.source.target for prop in terrain.live_shapes(self._terrain)])

    @property
    def tick(self) -> int:
        """How many ticks it has run."""
        return self._space.tick

    @property
    def tick_rate(self) -> float:
        """Ticks a second."""
        return self._space.tick_rate

    @property
    def gravity(self) -> float:
        """The pull on each body against its `up`, in px/s²."""
        return self._space.gravity

    @gravity.setter
    def gravity(self, value: float) -> None:
        self._space.gravity = checks.finite(value, "gravity")
        for box in self._space.boxes:
            box.is_steady = False

    @property
    def tile_size(self) -> tuple[int, int]:
        """A cell's (width, height) in px; (16, 16) with no level."""
        return self._space.grid.x.cell // UNIT, self._space.grid.y.cell // UNIT

    @property
    def edges(self) -> tuple[str, str]:
        """What its sides are, and its top and bottom: each "open", "solid" or "wrap"."""
        return self._edges

    @property
    def _revision(self) -> int:
        return self._space.revision

    def add(self, x: float, y: float, width: float, height: float, **options: Any) -> Body:
        """Add a body by its top left. Options are any of its settable attributes."""
        body = Body.__new__(Body)  # passing the options on as keywords would take a third of the time
        body._begin_in(self, x, y, width, height, options)
        return body

    def spawn(self, feet: Any, width: float, height: float, **options: Any) -> Body:
        """Add a body by its bottom centre. Options are any of its settable attributes."""
        if feet is None:
            raise ValueError(
                "feet is None: the level marks no spawn; give a point, as in spawn((40, 96), 12, 14)"
            )
        x, y = checks.point(feet, "feet")
        across, down = arguments.size(width, "width"), arguments.size(height, "height")
        return self.add(x - across / (2 * UNIT), y - down / UNIT, width, height, **options)

    def add_shape(self, points_or_rect: Any, tile: Any = None, *, closed: object = True) -> Shape:
        """Add fixed terrain or a trigger: a rectangle, a simple polygon, or with `closed=False` a polyline.

        tile: what it is made of, or a role; `Tile()` by default. The tile's own `shape` is not used.
        """
        outline = arguments.outline(points_or_rect, bool(closed))
        made_of = PLAIN if tile is None else self._tile_from(tile)
        prop = terrain.make_shape(self._terrain, (outline,), made_of or Tile(solid=False), None)
        terrain.set_alive(self._terrain, prop, True)
        bodies.clear_bodies_from(self._space, prop.source, 0, 0)
        shape: Shape = prop.source.target
        return shape

    def remove(self, target: Any) -> None:
        """Take out a body, a shape or one tile. Removing twice is harmless, and no `exit` follows."""
        if isinstance(target, Body):
            bodies.remove(self._space, self._own_box(target))
            return
        if isinstance(target, Cell):
            for source in cells.remove_cell(self._terrain, target) or [target._source]:
                bodies.note_removal(self._space, source, target._column, target._row)
        elif isinstance(target, Shape):
            prop: terrain.Prop = target._prop
            if prop.alive and prop.terrain is not self._terrain:
                raise ValueError("that shape is in another world")
            terrain.set_alive(self._terrain, prop, False)
            bodies.note_removal(self._space, prop.source, 0, 0)
        else:
            raise TypeError(f"only a Body, a Shape or a Cell can be removed, not {target!r}")
        free_embedded(self._space)

    def put_back(self, target: Any) -> None:
        """Undo `remove` of a tile or a shape. A body that is now inside it is moved out. Twice is harmless."""
        if isinstance(target, Cell):
            source = cells.put_cell_back(self._terrain, target)
            if source is None:
                raise ValueError("that cell was never in this world; to add a tile, use set_tile()")
            x, y, _, _ = Cell(source, target._column, target._row).rect
            bodies.clear_bodies_from(self._space, source, units_of(x), units_of(y))
        elif isinstance(target, Shape):
            prop: terrain.Prop = target._prop
            if prop.terrain is not self._terrain and (prop.alive or prop.terrain is not None):
                raise ValueError("that shape is of another world")
            if prop.number >= self._terrain.next_number:
                raise ValueError("that shape was added after the moment that has been restored; add it again")
            prop.terrain = self._terrain
            terrain.set_alive(self._terrain, prop, True)
            pose = pose_of(prop.source)
            bodies.clear_bodies_from(self._space, prop.source, pose.x, pose.y)
        else:
            raise TypeError(
                f"only a Cell or a Shape can be put back, not {target!r}; for a body, use suspend()"
            )

    def suspend(self, body: Any) -> None:
        """Make a body and its parts as if absent until `resume`. They keep their state, and cost next to nothing."""
        absence.suspend(self._space, self._own_box(body))

    def resume(self, body: Any) -> None:
        """Undo `suspend`. The body is moved out of any solid. On one that is not suspended it does nothing."""
        box = self._own_box(body)
        if box.parent is not None and box.parent.suspended:
            raise ValueError(
                "it is attached to a body that is suspended; resume that one, or detach this first"
            )
        if box.suspended:
            absence.resume(self._space, box)

    def adopt(self, body: Any, feet: Any) -> None:
        """Take a body from another world, with its mover and parts, and put its feet at a point. It keeps its speed."""
        require_body(body)
        guest: Body = body
        if guest._world is self or not exists(guest._box):
            problem = "is already in this world; use teleport()" if exists(guest._box) else "has been removed"
            raise ValueError(f"that body {problem}")
        adoption.adopt(self, guest, feet)

    def _own_box(self, body: Any) -> Box:
        require_body(body)
        own: Body = body
        if own._world is not self:
            raise ValueError("that body is in another world")
        return own._box

    def cells_at(self, column: Any, row: Any) -> tuple[Cell, ...]:
        """The tiles at a place in the grid, from the back layer to the front. Art alone is not among them."""
        return tuple(terrain.cells_at(self._terrain, *arguments.place(self._space.grid, column, row)))

    def tag_grid(self, column: Any, row: Any, columns: Any, rows: Any, tags: Any) -> Any:
        """The tiles in a block of places, as a (rows, columns) `memoryview` of bytes that `numpy.asarray` takes.

        Each is 1 plus the index of the first of `tags` that a tile there has, or 0. Shapes and bodies are left out.
        """
        across, down = arguments.place(self._space.grid, column, row)
        return arrays.tag_grid(self._terrain, across, down, columns, rows, tags)

    def positions(self) -> Any:
        """Each body's x and y, in the order of `bodies`: an (n, 2) `memoryview` of doubles, for `numpy.asarray`."""
        return arrays.positions(self._space)

    def set_tile(self, column: Any, row: Any, tile_or_role: Any) -> None:
        """Replace all that is at a place in the grid. "empty" or None clears it."""
        tile = None if tile_or_role is None else self._tile_from(tile_or_role)
        across, down = arguments.place(self._space.grid, column, row)
        if not terrain.is_in_grid(self._terrain, across, down):
            raise ValueError(f"column {column}, row {row} is outside the level; use add_shape() there")
        before = terrain.cells_at(self._terrain, across, down)
        source = cells.put_tile(self._terrain, across, down, tile)
        for cell in before:
            if cell._source is not source:
                bodies.note_removal(self._space, cell._source, cell._column, cell._row)
        if source is not None:
            grid = self._space.grid
            bodies.clear_bodies_from(self._space, source, grid.x.cell * across, grid.y.cell * down)
        free_embedded(self._space)

    def step(self) -> list[Contact]:
        """Run one tick. Returns the contacts that began or ended in it, in a repeatable order."""
        try:
            contacts = step(self._space)
        except KeyboardInterrupt:
            recover(self._terrain)
            raise
        self._behind = 0.0
        return cast("list[Contact]", contacts)

    def advance(
        self, seconds: float, on_tick: Callable[[list[Contact]], object] | None = None
    ) -> list[Contact]:
        """Run as many whole ticks as are due, but no more than a quarter of a second's worth.

        on_tick: called with each tick's contacts, so that rules do not depend on the frame rate.
            Without it, they are all returned.
        """
        rate = self._space.tick_rate
        self._due += min(checks.not_negative(seconds, "seconds") * rate, max(1.0, LONGEST_CATCH_UP * rate))
        contacts: list[Contact] = []
        while self._due + CLOCK_SLACK >= 1.0:
            self._due -= 1.0
            if on_tick is None:
                contacts += self.step()
            else:
                on_tick(self.step())
        self._behind = 1.0 - max(0.0, self._due)
        return contacts

    def snapshot(self) -> Snapshot:
        """Save its tiles, shapes, bodies and movers; not `data`, nor your own attributes on bodies."""
        return Snapshot(self)

    def restore(self, snapshot: Any) -> None:
        """Go back, or forward, to one of its snapshots. Bodies, shapes and movers keep their identity."""
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"restore() takes what snapshot() returned, not {snapshot!r}")
        if snapshot._world is not self:
            raise ValueError(
                "that snapshot is of another world; to copy or pickle a world with its snapshots, "
                "do so in one call, as in copy.deepcopy((world, snapshot))"
            )
        require_between_ticks(self._space, "restore()")
        for box in snapshot._saved.boxes:
            if box.is_vacated:
                adoption.house(self, box)
        try:
            restore(self._terrain, snapshot._saved)
        except KeyboardInterrupt:  # half of each moment is no state to be left in
            recover(self._terrain)
            restore(self._terrain, snapshot._saved)
            raise

    def checksum(self) -> int:
        """A number for its state, the same on every machine. Worlds on one level that agree are in step."""
        return checksum(self._terrain)

    def solid_at(self, x: float, y: float, *, mask: Any = ALL, ignore: Any = None) -> bool:
        """Whether a point is in something solid; one-ways are not. As in pygame, a top or left edge is inside."""
        left, top = (
            arguments.floor_units(arguments.number(x, "x")),
            arguments.floor_units(arguments.number(y, "y")),
        )
        probe = self._probe(left, top, 1, 1, mask, ignore)
        if not is_within_walls(self._space, probe, left, top):
            return True
        return len(overlapping(self._space, probe, FILLS, probe.mask)) > 0

    def query(
        self, x: float, y: float, width: float, height: float, *, mask: Any = ALL, ignore: Any = None
    ) -> list[Any]:
        """The cells, shapes and bodies that overlap a box, triggers too. Touching is not overlapping."""
        x, y, width, height = checks.rect((x, y, width, height), "the box")
        return queries.targets_over(self._space, self._probe_over(x, y, width, height, mask, ignore))

    def raycast(
        self, start: Any, end: Any, *, mask: Any = ALL, ignore: Any = None, triggers: object = False
    ) -> Hit | None:
        """The first thing that blocks the line between two points, or None.

        triggers: if true, triggers and bodies that are not solid are hit too.
        """
        x, y = checks.point(start, "start")
        end_x, end_y = checks.point(end, "end")
        left, top = arguments.coordinate(x, "start's x"), arguments.coordinate(y, "start's y")
        check_laps(self._space, end_x - x, end_y - y)
        dx, dy = within_reach(end_x - left / UNIT, end_y - top / UNIT)
        return queries.cast_ray(
            self._space, self._probe(left, top, 1, 1, mask, ignore), dx, dy, bool(triggers)
        )

    def boxcast(
        self,
        rect: Any,
        dx: float,
        dy: float,
        *,
        mask: Any = ALL,
        ignore: Any = None,
        triggers: object = False,
    ) -> Hit | None:
        """The first thing that blocks a box (x, y, width, height) on a straight line, or None.

        triggers: if true, triggers and bodies that are not solid are hit too.
        """
        x, y, width, height = checks.rect(rect, "rect")
        dx, dy = arguments.number(dx, "dx"), arguments.number(dy, "dy")
        check_laps(self._space, dx, dy)
        left, top = arguments.coordinate(x, "x"), arguments.coordinate(y, "y")
        probe = self._probe(
            left, top, arguments.size(width, "width"), arguments.size(height, "height"), mask, ignore
        )
        across, down = within_reach(dx, dy)
        return queries.cast_probe(self._space, probe, across, down, bool(triggers))

    def _pickled_parts(self) -> list[Part]:
        return world_parts(self, self._terrain)

    def _probe_over(self, x: float, y: float, width: float, height: float, mask: Any, ignore: Any) -> Box:
        left, across = arguments.query_span(self._space.grid.x, x, width)
        top, down = arguments.query_span(self._space.grid.y, y, height)
        return self._probe(left, top, across, down, mask, ignore)

    def _probe(self, x: i64, y: i64, width: i64, height: i64, mask: Any, ignore: Any) -> Box:
        probe = self._space.probe
        probe.x, probe.y, probe.width, probe.height = x, y, width, height
        probe.mask = checks.bits(mask, "mask")
        probe.ignore = ignored = box_to_ignore(self, ignore)
        probe.whole = probe.number if ignored is None else ignored.whole
        return probe

    def _tile_from(self, tile_or_role: Any) -> Tile | None:
        if isinstance(tile_or_role, Tile):
            return tile_or_role
        if tile_or_role in MARKER_ROLES:
            mover = MARKER_MOVERS.get(tile_or_role)
            raise ValueError(
                f"{tile_or_role!r} marks a place and is no tile; add a body there with spawn()"
                + (f", and give it to {mover}" if mover else "")
            )
        return tile_for(tile_or_role, self.tile_size[1])


guard(World, "add_shape remove put_back set_tile suspend resume adopt")
