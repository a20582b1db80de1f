"""Moves a room's layers and objects to its place in the world."""

from dataclasses import replace

from surefoot.formats.reading.limits import check_in_world
from surefoot.model.cells import Cells, Outline, Run
from surefoot.model.constants import Point, Rect
from surefoot.model.level import Layer, LevelObject
from surefoot.model.rects import corners


def placed_layer(layer: Layer, dx: int, dy: int, room: Rect) -> Layer:
    objects = tuple(_placed_object(thing, dx, dy) for thing in layer.objects)
    cells, art = _placed_cells(layer.cells, dx, dy), layer._art.in_room(dx, dy, room)
    return replace(layer, cells=cells, objects=objects, _art=art)


def _placed_cells(cells: Cells, dx: int, dy: int) -> Cells:
    """Columns and rows count from the world's origin, and less than a cell is left as an offset."""
    if not cells._runs:
        return Cells()
    width, height = cells._cell_size
    columns, x = divmod(cells._offset[0] + dx, width)
    rows, y = divmod(cells._offset[1] + dy, height)
    trimmed = (run for run in map(Run.trimmed, cells._runs) if run.codes)
    runs = tuple(Run(row + int(rows), column + int(columns), codes) for row, column, codes in trimmed)
    if not runs:
        return Cells()
    placed = Cells(runs, cells._palette, cells._cell_size, (float(x), float(y)))
    left, top, across, down = placed._span
    overhangs = [point for kind in cells._palette if kind for it in kind.outlines for point in it.points]
    for corner_x, corner_y in ((left, top), (left + across - 1, top + down - 1)):
        origin = x + corner_x * width, y + corner_y * height
        _check_points(_moved(((0, 0), (width, height), *overhangs), *origin))
    return placed


def _placed_object(thing: LevelObject, dx: int, dy: int) -> LevelObject:
    (x, y, width, height), route = thing.rect, thing._route
    outlines = tuple(Outline(_moved(points, dx, dy), closed) for points, closed in thing._outlines)
    placed = replace(
        thing,
        rect=(x + dx, y + dy, width, height),
        feet=(thing.feet[0] + dx, thing.feet[1] + dy),
        points=_moved(thing.points, dx, dy),
        _outlines=outlines,
        _route=route and replace(route, points=_moved(route.points, dx, dy)),
        _sprites=tuple(sprite.shifted(dx, dy) for sprite in thing._sprites),
    )
    if thing.role != "empty":
        for start in placed._route.points if placed._route else (placed.rect[:2],):
            _check_points(corners((*start, width, height)))
        for outline in outlines:
            _check_points(outline.points)
    return placed


def _moved(points: tuple[Point, ...], dx: float, dy: float) -> tuple[Point, ...]:
    return tuple([(x + dx, y + dy) for x, y in points])


def _check_points(points: tuple[Point, ...]) -> None:
    check_in_world(min(map(min, points)), max(map(max, points)))
