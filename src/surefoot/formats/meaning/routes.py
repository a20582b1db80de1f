"""Finds how a moving platform or hazard travels, among the several ways that games say it."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from surefoot.formats.common.draft import Draft, DraftObject
from surefoot.formats.common.markers import platform_speed
from surefoot.formats.meaning.clues import TYPE_PROPERTIES, is_true
from surefoot.formats.meaning.travel import first_number, has_arcade_speed, loose_properties, travel_of
from surefoot.formats.reading.limits import Budget
from surefoot.formats.reading.names import words
from surefoot.formats.reading.nodes import as_number
from surefoot.model.constants import Point, Rect
from surefoot.model.level import Route
from surefoot.model.rects import bounds, centre

_ARCADE_FRAME_RATE = 60  # Arcade gives speeds in px a frame
_PATH_KEYS = ("path", "route", "track", "target", "destination", "waypoint", "end", "to")
_LINE_KEYS = ("line", "polyline", "rail", "pathid", "lineid")
_CONTROL_WORDS = frozenset("switch lever button trigger plate".split())
# Tiles, for one that is drawn only as a point or as its path.
_DEFAULT_SIZES = {"platform": (2.0, 0.5), "moving_hazard": (1.0, 1.0)}
_SHORTEST_TRACK = 3  # tiles
# A thicker rectangle is a track only if it is far longer than a platform would be.
_SHORTEST_THICK_TRACK = 6  # tiles
_THICK_TRACK_RATIO = 8
_MAX_SEARCHED = 64  # cells under a platform, and lines in a cell


class Routes:
    def __init__(self, draft: Draft, budget: Budget) -> None:
        self._budget = budget
        self._tile_size = draft.tile_size
        self._bottom = (draft.first_cell[1] + draft.rows) * draft.tile_size[1]
        things = [thing for layer in draft.layers for thing in layer.objects]
        self._by_id = {thing.id: thing for thing in things if thing.id is not None}
        self._by_name = {thing.name: thing for thing in things if thing.name and _is_path(thing)}
        uses = Counter(thing.name for thing in things)
        self._by_own_name = {thing.name: thing for thing in things if thing.name and uses[thing.name] == 1}
        self._linked = {link for thing in things for link in thing.links}
        self._lines_by_end_cell: dict[tuple[int, int], list[DraftObject]] = {}

    def offer_paths(self, things: Iterable[DraftObject]) -> None:
        """Lines that a platform may take as its path, just by lying on one end."""
        for thing in things:
            for end in (thing.points[0], thing.points[-1]):
                self._lines_by_end_cell.setdefault(self._cell(end), []).append(thing)

    def _cell(self, point: Point) -> tuple[int, int]:
        return int(point[0] // self._tile_size[0]), int(point[1] // self._tile_size[1])

    def named_paths(self, thing: DraftObject) -> list[DraftObject]:
        """The objects that its properties point at, by id or by name, and that say where it goes."""
        found = [self._by_id.get(link) for link in thing.links]
        properties = loose_properties(thing)
        for value in (properties.get(key) for key in _PATH_KEYS):
            if isinstance(value, (int, str)) and not isinstance(value, bool) and value not in thing.links:
                found.append(self._by_name.get(str(value)) or self._by_id.get(value))
        others = [other for other in found if other is not None and other is not thing]
        if lines := list(filter(_is_path, others)):
            return lines
        if _says_where_it_goes(thing, properties):
            return []  # it points at these for some other reason
        stops = [other for other in others or self._named_in_text(properties) if other is not thing]
        return list(filter(_is_path, stops)) or [other for other in stops if not _is_control(other)]

    def _named_in_text(self, properties: dict[str, Any]) -> Iterator[DraftObject]:
        """Any property may name a line. A point or a polygon is often something else, so it needs a telling one."""
        if has_arcade_speed(properties):
            return
        for key, value in properties.items():
            is_telling = key in _PATH_KEYS or key in _LINE_KEYS
            other = self._by_own_name.get(value) if isinstance(value, str) else None
            if other is None and key in _LINE_KEYS and not isinstance(value, bool):
                number = as_number(value)
                other = self._by_id.get(int(number)) if number else None
            if other is None or key in TYPE_PROPERTIES:
                continue
            if other.form == "line" or (is_telling and other.form in ("point", "polygon")):
                yield other

    def is_accessory(self, thing: DraftObject) -> bool:
        """Whether it is a point or a control that is there to be pointed at."""
        serves = thing.id in self._linked and (thing.form == "point" or _is_control(thing))
        return serves and not self.says_it_moves(thing)

    def path_under(self, thing: DraftObject) -> DraftObject | None:
        x, y, width, height = thing.rect
        (left, top), (right, bottom) = self._cell((x, y)), self._cell((x + width, y + height))
        if thing.form == "line" or (right - left + 1) * (bottom - top + 1) > _MAX_SEARCHED:
            return None
        cells = ((column, row) for row in range(top, bottom + 1) for column in range(left, right + 1))
        lines = (line for cell in cells for line in self._lines_by_end_cell.get(cell, ())[:_MAX_SEARCHED])
        return next((line for line in lines if _touches(thing.rect, (line.points[0], line.points[-1]))), None)

    def leads_away(self, thing: DraftObject) -> bool:
        """Whether a path starts at its middle or top left and leaves it, as a walker's beat does not."""
        path = self.path_under(thing)
        if path is None or path.id in self._linked or all(_touches(thing.rect, [at]) for at in path.points):
            return False
        x, y, width, height = thing.rect
        middle, corner = (x + width * 3 / 8, y, width / 4, height), (x, y, 0.0, 0.0)
        return any(_touches(part, (path.points[0], path.points[-1])) for part in (middle, corner))

    def says_it_moves(self, thing: DraftObject) -> bool:
        properties = loose_properties(thing)
        return bool(
            thing.stops
            or self.named_paths(thing)
            or first_number(properties, "changex", "changey", "speed")
            or any(travel_of(properties, thing.rect))
        )

    def track_start(self, thing: DraftObject) -> Point | None:
        """Where a thing starts, if its rectangle is a long thin track and not the thing itself."""
        track = self._track(thing, "hazard")
        return track[0] if track else None

    def route(self, thing: DraftObject, paths: list[DraftObject], role: str) -> tuple[Rect, Route]:
        """Its box at the start, and how it moves. With nothing to go by, it stays still."""
        properties, rect = loose_properties(thing), thing.rect
        if thing.form == "picture":  # its collision shapes may be smaller than it
            rect = bounds(point for outline in thing.outlines for point in outline.points)
        speed = first_number(properties, "speed", "movespeed", "velocity")
        loop = is_true(properties.get("loop"))
        centres = (
            None if paths else self._track(thing, role) or (thing.points if thing.form == "line" else None)
        )
        if centres or not (rect[2] > 0 and rect[3] > 0):
            across, down = _DEFAULT_SIZES[role]
            width = max(first_number(properties, "width") or 0, 0) or across * self._tile_size[0]
            height = max(first_number(properties, "height") or 0, 0) or down * self._tile_size[1]
            x, y = centres[0] if centres else centre(rect)
            rect = x - width / 2, y - height / 2, width, height

        if paths and _is_path(paths[0]):
            self._budget.corners(len(paths[0].points))
            points, loop = _along(paths[0], rect), loop or paths[0].form == "polygon"
            speed = speed if speed is not None else first_number(loose_properties(paths[0]), "speed")
        elif centres:
            points = [(x - rect[2] / 2, y - rect[3] / 2) for x, y in centres]
        elif paths:
            points = [rect[:2], *(_arrival(rect, path) for path in paths)]
        elif has_arcade_speed(properties):
            points, speed = self._between_boundaries(rect, properties)
            loop = True
        else:
            steps = thing.stops or (travel_of(properties, rect),)
            points = [rect[:2], *((rect[0] + dx, rect[1] + dy) for dx, dy in steps)]

        points = [point for index, point in enumerate(points) if not index or point != points[index - 1]]
        if len(points) > 2 and points[0] == points[-1]:
            points, loop = points[:-1], True
        pause = max(first_number(properties, "pause", "wait", "waittime") or 0.0, 0.0)
        moving = tuple(points[:1] if speed == 0 else points)
        speed = abs(speed or platform_speed(self._tile_size[1]))
        return (*points[0], rect[2], rect[3]), Route(moving, speed, loop and len(moving) > 1, pause)

    def _track(self, thing: DraftObject, role: str) -> tuple[Point, ...] | None:
        """The two ends of a rectangle that is drawn as the way that a thing goes; None for any other object."""
        x, y, width, height = thing.rect
        properties, (tile_width, tile_height) = loose_properties(thing), self._tile_size
        if thing.form != "box" or not first_number(properties, "speed"):
            return None
        if _says_where_it_goes(thing, properties):
            return None
        across, down = width / tile_width, height / tile_height
        length, thickness = max(across, down), min(across, down)
        is_thick_track = (
            length >= max(_SHORTEST_THICK_TRACK, _THICK_TRACK_RATIO * thickness)
            and thickness < (2 if role == "platform" else 1)  # a hazard of whole cells is a pool
            and not has_arcade_speed(properties)
        )
        if across > _SHORTEST_TRACK and (down < 1 / 2 or (is_thick_track and across > down)):
            return (x, y + height / 2), (x + width, y + height / 2)
        if down > _SHORTEST_TRACK and (across <= 1 or is_thick_track):
            return (x + width / 2, y), (x + width / 2, y + height)
        return None

    def _between_boundaries(self, rect: Rect, properties: dict[str, Any]) -> tuple[list[Point], float]:
        """Arcade's way: a speed, and limits for the platform's sides, with y measured up from the bottom."""
        x, y, width, height = rect
        dx, dy = first_number(properties, "changex") or 0.0, first_number(properties, "changey") or 0.0
        left, right, top, bottom = (
            as_number(properties.get(f"boundary{side}")) for side in ("left", "right", "top", "bottom")
        )
        xs = (x if right is None else right - width, x if left is None else left) if dx else (x, x)
        ys = (y, y)
        if dy:
            ys = (
                y if top is None else self._bottom - top,
                y if bottom is None else self._bottom - bottom - height,
            )
        ends = zip(xs[:: -1 if dx < 0 else 1], ys[:: -1 if dy < 0 else 1], strict=True)
        return [(x, y), *ends], math.sqrt(dx * dx + dy * dy) * _ARCADE_FRAME_RATE


def _says_where_it_goes(thing: DraftObject, properties: dict[str, Any]) -> bool:
    return bool(thing.stops) or any(travel_of(properties, thing.rect))


def _is_path(thing: DraftObject) -> bool:
    return thing.form in ("line", "polygon")


def _is_control(thing: DraftObject) -> bool:
    """A platform points at its lever to be worked by it, not to travel there."""
    return not _CONTROL_WORDS.isdisjoint(words(thing.name) + words(thing.type))


def _touches(rect: Rect, points: Iterable[Point]) -> bool:
    left, top, width, height = rect
    return any(left - 1 <= x <= left + width + 1 and top - 1 <= y <= top + height + 1 for x, y in points)


def _along(path: DraftObject, rect: Rect) -> list[Point]:
    """A platform that lies on its path keeps its place beside it; any other is centred on it."""
    points = list(path.points)
    start = next((index for index, point in enumerate(points) if _touches(rect, [point])), None)
    if start is None:
        return [(x - rect[2] / 2, y - rect[3] / 2) for x, y in points]
    (x0, y0), last = points[start], len(points) - 1
    if path.form == "polygon":
        points = points[start:] + points[:start]
    elif start == last:
        points.reverse()
    return [(rect[0] + x - x0, rect[1] + y - y0) for x, y in points]


def _arrival(rect: Rect, target: DraftObject) -> Point:
    """A marker stands for the platform's top left, unless it is in line only with the platform's centre."""
    (x, y), (mid_x, mid_y), (own_x, own_y) = target.rect[:2], centre(target.rect), centre(rect)
    if x != rect[0] and y != rect[1] and (mid_x == own_x or mid_y == own_y):
        return mid_x - rect[2] / 2, mid_y - rect[3] / 2
    return x, y
