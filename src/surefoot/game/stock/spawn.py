"""A safe place to start, in a level that names none."""

import heapq
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from surefoot.api.world import World
from surefoot.model.cells import Cells, Run
from surefoot.model.constants import Point, Rect
from surefoot.model.level import Level
from surefoot.model.rects import centre
from surefoot.model.tile import Tile

MOST_PROBES = 100_000
MOST_PLACES = 300  # safe ones that are compared
ROOMY = 250  # cells of connected open space that are enough
SEARCH_HEIGHT = 2  # tiles above a probe's floor from which it is dropped


def safe_spawn(level: Level, world: World, size: Point, on_probe: Callable[[], None] | None = None) -> Point:
    """Feet on plain ground with room round them, as far left and then as low as can be.

    A sealed pocket is taken only if there is nothing roomier. With no ground at all, the level's centre.
    In a world it is in the room to start in, or failing that in another; never on top of one.
    `on_probe` is called before each place is tried, and can raise to end a long hunt.
    """
    areas = [level._start_room.rect, level.rect] if level._start_room else [level.rect]
    found = (_best_in(area, level, world, size, on_probe) for area in areas)
    return next(filter(None, found), centre(areas[0]))


def _best_in(
    area: Rect, level: Level, world: World, size: Point, on_probe: Callable[[], None] | None
) -> Point | None:
    best, best_score = None, -1
    for feet in islice(_landings(area, level, world, size, on_probe), MOST_PLACES):
        elbow_room = sum(_is_safe_beside(level, world, size, feet, side) for side in (-1, 1))
        score = 3 * _open_cells(level, world, (feet[0], feet[1] - size[1] / 2)) + elbow_room
        if score > best_score:
            best, best_score = feet, score
        if score == 3 * ROOMY + 2:
            break
    return best


def _landings(
    area: Rect, level: Level, world: World, size: Point, on_probe: Callable[[], None] | None
) -> Iterator[Point]:
    x, y, width, height = area
    probes: Iterable[Point] = heapq.merge(*_probes(level), key=lambda point: (point[0], -point[1]))
    if area != level.rect:
        probes = (at for at in probes if x <= at[0] < x + width and y < at[1] <= y + height)
    for probe in islice(probes, MOST_PROBES):
        if on_probe is not None:
            on_probe()
        feet = _landing(level, world, size, probe)
        if feet is not None:
            yield feet


def _is_ground(tile: Tile | None) -> bool:
    return tile is not None and tile.solid


def _probes(level: Level) -> Iterator[Iterator[Point]]:
    """Points on top of what is solid, in streams that each go from left to right."""
    for layer in level.layers:
        palette = enumerate(layer.cells._palette)
        codes = "".join(re.escape(chr(code)) for code, kind in palette if kind and _is_ground(kind.tile))
        if codes:
            ground = re.compile(f"[{codes}]")
            yield from (_tops(layer.cells, run, ground) for run in layer.cells._runs)
    for thing in level.objects:
        if _is_ground(thing._tile) and not thing._route:
            for points, closed in thing._outlines:
                ends = points[1:] + points[:1] if closed else points[1:]
                for a, b in zip(points, ends, strict=False):
                    if a[0] != b[0]:
                        yield _along(min(a, b), max(a, b), level.tile_size[0])


def _tops(cells: Cells, run: Run, ground: re.Pattern[str]) -> Iterator[Point]:
    (width, height), (x, y) = cells._cell_size, cells._offset
    for found in ground.finditer(run.codes):
        yield x + (run.column + found.start() + 0.5) * width, y + run.row * height


def _along(a: Point, b: Point, spacing: float) -> Iterator[Point]:
    count = max(1, int((b[0] - a[0]) / spacing))
    for number in range(count):
        part = (number + 0.5) / count
        yield a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part


def _box(feet: Point, size: Point) -> Rect:
    return feet[0] - size[0] / 2, feet[1] - size[1], size[0], size[1]


def _is_between_rooms(level: Level, point: Point) -> bool:
    return bool(level._rooms) and level.room_at(point) is None


def _is_clear(level: Level, world: World, box: Rect) -> bool:
    """Inside the level, and in nothing that blocks, harms or ends the game."""
    x, y, width, height = level.rect
    if box[0] < x or box[1] < y or box[0] + box[2] > x + width or box[1] + box[3] > y + height:
        return False
    if _is_between_rooms(level, centre(box)):
        return False
    for target in world.query(*box):
        tile = getattr(target, "tile", None)
        if tile is None or (tile.solid and not tile.one_way) or tile.tag in ("hazard", "goal"):
            return False
    return True


def _landing(level: Level, world: World, size: Point, above: Point) -> Point | None:
    """Where a hero dropped from just over this point would stand, if that is safe and fairly level."""
    for clearance in (0.0, size[0] / 2):  # on a slope, the box rests on its corner
        box = _box((above[0], above[1] - clearance), size)
        if _is_clear(level, world, box):
            hit = world.boxcast(box, 0, SEARCH_HEIGHT * level.tile_size[1])
            tile = getattr(hit.target, "tile", None) if hit else None
            if hit is None or tile is None or tile.tag in ("hazard", "goal") or hit.normal[1] > -0.7:
                return None
            feet = above[0], above[1] - clearance + hit.distance
            still = not tile.spring_height and not tile.conveyor
            return feet if still and _is_clear(level, world, _box(feet, size)) else None
    return None


def _is_safe_beside(level: Level, world: World, size: Point, feet: Point, side: int) -> bool:
    return _landing(level, world, size, (feet[0] + side * level.tile_size[0], feet[1])) is not None


def _open_cells(level: Level, world: World, start: Point) -> int:
    """How many cells of open space join this point inside the level, up to ROOMY."""
    (x, y, width, height), (step_x, step_y) = level.rect, level.tile_size
    seen, frontier = {(0, 0)}, [(0, 0)]
    while frontier and len(seen) < ROOMY:
        column, row = frontier.pop()
        for place in ((column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1)):
            point = start[0] + place[0] * step_x, start[1] + place[1] * step_y
            inside = x <= point[0] < x + width and y <= point[1] < y + height
            if (
                inside
                and place not in seen
                and not _is_between_rooms(level, point)
                and not world.solid_at(*point)
            ):
                seen.add(place)
                frontier.append(place)
    return min(len(seen), ROOMY)
