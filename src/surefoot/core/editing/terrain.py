"""The fixed parts of a world, and the changes made to them during play."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

from surefoot.core.collision.invalidation import forget_terrain_near
from surefoot.core.geometry.grid import code_at, holds, set_codes
from surefoot.core.geometry.outlines import (
    Corner,
    is_ladder,
    make_ladder_top,
    make_pieces,
    material_of,
    terrain_source,
)
from surefoot.core.geometry.pieces import SHOWS, TRIGGERS, Piece, Source
from surefoot.core.geometry.spatial_hash import Fixture, SpatialHash, file_in_place, unfile
from surefoot.core.geometry.targets import Cell
from surefoot.core.geometry.units import to_px, units_of
from surefoot.core.state.space import Space
from surefoot.model.cells import Outline
from surefoot.model.extensible import Extensible, WeakGroup
from surefoot.model.level import LevelObject
from surefoot.model.tile import Tile

Place = tuple[int, int]  # column, row

AFTER_BODIES: Final = 1 << 40  # props are numbered from here, apart from bodies


@final
class Prop:
    """A shape, or a cell that does not fit its place in the grid, with the fixtures that stand for it."""

    def __init__(self, source: Source, number: int, column: int, row: int) -> None:
        self.source = source
        self.number = number
        self.column = column
        self.row = row
        self.fixtures: list[Fixture] = []
        self.alive = False
        self.from_level = False
        # A shape's outlines as it was made, and whether each is closed.
        self.outlines: list[tuple[list[Corner], bool]] = []
        self.terrain: Terrain | None = None  # a shape's; None in a copy that was made without its world


@mypyc_attr(allow_interpreted_subclasses=True)
class Changes(Extensible):
    """What has become of the terrain since a watcher, such as a view, last emptied these."""

    def __init__(self) -> None:
        self.places: dict[Place, None] = {}  # as `cells_at` counts them
        self.shapes: dict[Prop, None] = {}  # that have come or gone; one that has done both is left out


@final
class Terrain:
    def __init__(self, space: Space) -> None:
        self.space = space
        self.level_shapes: list[Prop] = []
        self.strays: dict[Place, list[Prop]] = {}  # the level's dead ones too
        self.shifts: list[Place] = [(0, 0)]  # of its layers, in whole cells
        self.tile_sources: dict[Tile, Source] = {}  # for `set_tile`
        self.next_number: int = AFTER_BODIES
        self.moved = WeakGroup()  # shapes; one that was removed may be put back while it is held
        # How it differs from its level, which is all that a snapshot needs.
        self.first_codes: dict[Place, int] = {}  # the level's code, for each place that now has another
        self.toggled: dict[Prop, None] = {}  # the level's props that are gone, and added ones that are not
        self.watchers = WeakGroup()  # of `Changes`
        # The last that `saved_terrain` made, and what has changed since.
        self.saved: object = None
        self.unsaved_places: dict[Place, None] = {}
        self.unsaved_props: dict[Prop, None] = {}
        self.origin = object()  # marks its `tile_sources`, even once they have been dropped
        self.has_dropped_kinds = False
        self.level_codes = 1  # the grid's codes below this are the level's
        self.most_kinds = 0  # of codes and `tile_sources` together, before the unused are dropped


def cell_source(
    terrain: Terrain, tile: Tile, outlines: tuple[Outline, ...], width: int, height: int, depth: int
) -> Source:
    """What every cell of one kind shares. The cell's size is in units."""
    source = terrain_source(material_of(tile), tile, depth)
    source.is_cell, source.pieces = True, []
    source.cell = (0.0, 0.0, to_px(width), to_px(height))
    if not outlines:
        fractions = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)) if tile.shape is None else tile.shape
        outlines = (Outline(tuple([(p[0] * to_px(width), p[1] * to_px(height)) for p in fractions])),)
    for outline in outlines:
        # Rounded from the cell's centre, so that a mirrored tile is an exact mirror.
        corners = [
            (width // 2 + units_of(x - to_px(width // 2)), height // 2 + units_of(y - to_px(height // 2)))
            for x, y in outline.points
        ]
        source.pieces += make_pieces(source, corners, outline.closed, False)
    for piece in list(source.pieces):
        if not piece.closed or min(piece.left, piece.top) < 0 or piece.right > width or piece.bottom > height:
            source.fits_cell = False
        if is_ladder(piece):
            top = make_ladder_top(piece)
            top.ladder_top = True
            source.pieces.append(top)
    note_features(terrain.space, source)
    return source


def note_features(space: Space, source: Source) -> None:
    tile = source.tile
    space.has_slopes = space.has_slopes or any(piece.sloped for piece in source.pieces)
    space.has_conveyors = space.has_conveyors or tile.conveyor != 0.0
    space.has_springs = space.has_springs or tile.spring_height != 0.0
    space.has_zones = space.has_zones or source.zone is not None


def make_shape(
    terrain: Terrain, outlines: tuple[Outline, ...], tile: Tile, thing: LevelObject | None
) -> Prop:
    """A shape that is not yet in the world."""
    material = -2 * (terrain.next_number - AFTER_BODIES + 1)  # bodies have the odd ones
    source = terrain_source(material, tile, terrain.next_number)
    in_units = [([(int(units_of(x)), int(units_of(y))) for x, y in it.points], it.closed) for it in outlines]
    source.pieces = shape_pieces(source, in_units)
    note_features(terrain.space, source)
    prop = _make_prop(terrain, source, source.pieces, 0, 0, 0, 0)
    prop.outlines, prop.terrain = in_units, terrain
    points = tuple([(float(x), float(y)) for outline in outlines for x, y in outline.points])
    shape = terrain.space.maker.shape(points, outlines[0].closed, tile, thing)
    shape._prop = prop
    source.target = shape
    return prop


def shape_pieces(source: Source, outlines: list[tuple[list[Corner], bool]]) -> list[Piece]:
    pieces = [piece for corners, closed in outlines for piece in make_pieces(source, corners, closed, True)]
    return pieces + [make_ladder_top(piece) for piece in pieces if is_ladder(piece)]


def make_stray(terrain: Terrain, source: Source, column: int, row: int, under_ladder: bool) -> Prop:
    """A cell that the grid cannot hold, not yet in the world."""
    x, y, _, _ = Cell(source, column, row).rect
    pieces = [piece for piece in source.pieces if not (piece.ladder_top and under_ladder)]
    prop = _make_prop(terrain, source, pieces, units_of(x), units_of(y), column, row)
    terrain.strays.setdefault(place_of(terrain, source, column, row), []).append(prop)
    return prop


def place_of(terrain: Terrain, source: Source, column: int, row: int) -> Place:
    """The place by which `cells_at` finds a cell: as its layer counts, unless that has cells of another size."""
    x, y, width, height = Cell(source, column, row).rect
    cell_width, cell_height = to_px(terrain.space.grid.x.cell), to_px(terrain.space.grid.y.cell)
    if width == cell_width and height == cell_height:
        return column - source.shift[0], row - source.shift[1]
    return int((x + width / 2) // cell_width), int((y + height / 2) // cell_height)


def _make_prop(
    terrain: Terrain, source: Source, pieces: list[Piece], x: int, y: int, column: int, row: int
) -> Prop:
    prop = Prop(source, terrain.next_number, column, row)
    terrain.next_number += 1
    for piece in pieces:
        fixture = Fixture(piece, x, y, terrain.next_number)
        fixture.column, fixture.row = column, row
        prop.fixtures.append(fixture)
        terrain.next_number += 1
    return prop


def hash_for(space: Space, fixture: Fixture) -> SpatialHash:
    return space.triggers if fixture.piece.uses & TRIGGERS else space.obstacles


def set_alive(terrain: Terrain, prop: Prop, alive: bool) -> None:
    if prop.alive == alive:
        return
    terrain.toggled[prop] = None  # first, so that `recover` finds it
    prop.alive = alive
    for fixture in prop.fixtures:
        if alive:
            file_in_place(hash_for(terrain.space, fixture), fixture)
        else:
            unfile(hash_for(terrain.space, fixture), fixture)
    if prop.source.is_cell and not prop.from_level:
        # Once gone it is forgotten, so that a restored world cannot find what a later tick left behind.
        place = place_of(terrain, prop.source, prop.column, prop.row)
        others = [other for other in terrain.strays.get(place, []) if other is not prop]
        terrain.strays[place] = [*others, prop] if alive else others
        if not terrain.strays[place]:
            del terrain.strays[place]
    if alive == prop.from_level:
        del terrain.toggled[prop]
    terrain.space.revision += 1
    forget_terrain_of(terrain.space, prop, False)
    if terrain.saved is not None:
        _toggle(terrain.unsaved_props, prop)
    for changes in _watching(terrain):
        if prop.source.is_cell:
            changes.places[place_of(terrain, prop.source, prop.column, prop.row)] = None
        else:
            _toggle(changes.shapes, prop)


def _watching(terrain: Terrain) -> list[Changes]:
    """It reads the weak set's references itself. Iterating the set runs Python, where Ctrl-C could split a change."""
    held = [reference() for reference in list(terrain.watchers.data)]
    return [changes for changes in held if changes is not None]


def _toggle(props: dict[Prop, None], prop: Prop) -> None:
    if prop in props:
        del props[prop]
    else:
        props[prop] = None


def forget_terrain_of(space: Space, prop: Prop, only_triggers: bool) -> None:
    """End what the bodies near it remember of the way ahead."""
    for fixture in prop.fixtures:
        piece, x, y = fixture.piece, fixture.x, fixture.y
        if piece.uses & SHOWS and space.bodies.count:  # its other pieces are within these
            forget_terrain_near(
                space, x + piece.left, y + piece.top, x + piece.right, y + piece.bottom, only_triggers
            )


def change_code(terrain: Terrain, place: Place, code: int) -> None:
    grid = terrain.space.grid
    first = terrain.first_codes.setdefault(place, int(code_at(grid, place[0], place[1])))
    set_codes(grid, place[0], place[1], chr(code))
    if code == first:
        del terrain.first_codes[place]
    terrain.space.revision += 1
    if terrain.saved is not None:
        terrain.unsaved_places[place] = None
    x, y = place[0] * grid.x.cell, place[1] * grid.y.cell
    forget_terrain_near(terrain.space, x, y, x + grid.x.cell, y + grid.y.cell, False)
    for changes in _watching(terrain):
        for shift in terrain.shifts:
            changes.places[place[0] - shift[0], place[1] - shift[1]] = None


def watch(terrain: Terrain) -> Changes:
    """It starts with all that differs from the level, and is added to for as long as it is held."""
    changes = Changes()
    changes.places = dict.fromkeys(changed_places(terrain))
    changes.shapes = {prop: None for prop in terrain.toggled if not prop.source.is_cell}
    terrain.watchers.add(changes)
    return changes


def is_in_grid(terrain: Terrain, column: int, row: int) -> bool:
    grid = terrain.space.grid
    return abs(column) < 1 << 40 and abs(row) < 1 << 40 and holds(grid.x, column) and holds(grid.y, row)


def stacked_at(terrain: Terrain, column: int, row: int) -> tuple[Source, ...]:
    grid = terrain.space.grid
    return grid.stacks[code_at(grid, column, row)].sources if is_in_grid(terrain, column, row) else ()


def cells_at(terrain: Terrain, column: int, row: int) -> list[Cell]:
    cells = [
        Cell(source, column + shift[0], row + shift[1])
        for shift in terrain.shifts
        for source in stacked_at(terrain, column + shift[0], row + shift[1])
        if source.shift == shift
    ]
    strays = terrain.strays.get((column, row), [])
    return cells + [Cell(prop.source, prop.column, prop.row) for prop in strays if prop.alive]


def live_shapes(terrain: Terrain) -> list[Prop]:
    added = [prop for prop in terrain.toggled if prop.alive and not prop.source.is_cell]
    return [prop for prop in terrain.level_shapes if prop.alive] + sorted(added, key=number_of)


def number_of(prop: Prop) -> int:
    return prop.number


def changed_places(terrain: Terrain) -> list[Place]:
    strays = [place_of(terrain, p.source, p.column, p.row) for p in terrain.toggled if p.source.is_cell]
    stacked = [(place[0] - it[0], place[1] - it[1]) for place in terrain.first_codes for it in terrain.shifts]
    return sorted({*stacked, *strays})
