"""Makes a `LevelObject` of each planned object, with what a world needs to build it."""

from dataclasses import replace

from surefoot.formats.common.draft import DraftObject
from surefoot.formats.common.geometry import tidied
from surefoot.formats.meaning.clues import clues
from surefoot.formats.meaning.objects import ROUTED_NAMES, ObjectPlan, Problem
from surefoot.formats.meaning.plans import RoomPlan
from surefoot.formats.meaning.routes import Routes
from surefoot.formats.reading.limits import in_world
from surefoot.model.cells import Outline
from surefoot.model.constants import Point
from surefoot.model.level import LevelObject
from surefoot.model.rects import bounds, corners, feet
from surefoot.model.roles import ROUTED_ROLES, routed_tile
from surefoot.model.tile import Tile

_POINT_SIZES = {"coin": 0.75, "key": 0.75}  # tiles; for other roles a point stands for a whole tile
_SMALLEST_BODY = 1 / 256  # px

_NO_AREA = Problem("skipped, having no area")
_TOO_FAR = Problem("skipped, being past the end of the world")
_ON_A_TRACK = Problem(
    "taken as a hazard on a track, and left still at its start; to move it, use --role NAME=moving_hazard",
    True,
)
_BORDER = Problem(
    "taken as only an outline, since the spawn is inside; to fill it, use --role NAME=solid", True
)


def level_object(one: ObjectPlan, room: RoomPlan) -> LevelObject:
    """Sets `one.problem` where the object cannot be what its role says."""
    thing, meaning, tile_size, routes = one.thing, one.meaning, room.draft.tile_size, room.routes
    inert = LevelObject(
        thing.name, thing.type, "empty", thing.rect, feet(thing.rect), thing.points,
        thing.labels.properties, _sprites=thing.sprites, _why=meaning.why,
        id=thing.id, _references=thing.references,
    )  # fmt: skip
    if meaning.role == "empty":
        return inert
    made = replace(inert, role=meaning.role)
    reach: list[Point] = list(corners(thing.rect))
    if meaning.role == "crate" or meaning.role in ROUTED_ROLES:
        made = _crate(made, thing, tile_size) if meaning.role == "crate" else _routed(made, one, routes)
        starts = made._route.points if made._route else (made.rect[:2],)
        reach += [corner for start in starts for corner in corners((*start, *made.rect[2:]))]
        if min(made.rect[2:]) < _SMALLEST_BODY:
            one.problem = _NO_AREA
            return inert
    elif (tile := meaning.tile(tile_size[1])) is not None:
        made = replace(made, _tile=replace(tile, shape=None), _outlines=_outlines(one, tile, room))
        reach += [point for outline in made._outlines for point in outline.points]
        if not made._outlines:
            one.problem = _NO_AREA
            return inert
    if not in_world(*(coordinate for point in reach for coordinate in point)):
        one.problem = _TOO_FAR
        return inert
    return made


def _crate(made: LevelObject, thing: DraftObject, tile_size: tuple[int, int]) -> LevelObject:
    """A point is the feet of one that is a tile big."""
    if thing.form != "point":
        return made
    (x, y), (width, height) = made.feet, tile_size
    return replace(made, rect=(x - width / 2, y - height, float(width), float(height)))


def _routed(made: LevelObject, one: ObjectPlan, routes: Routes) -> LevelObject:
    rect, route = routes.route(one.thing, list(one.paths), made.role)
    if len(route.points) == 1:
        said = f"taken as a {ROUTED_NAMES[made.role]}, but left still for want of a path"
        one.problem = Problem(f"{said}; draw a polyline from it, or give it dx and dy", doubtful=True)
    drawn = bounds([point for outline in one.thing.outlines for point in outline.points] or [rect[:2]])
    dx, dy = rect[0] - drawn[0], rect[1] - drawn[1]
    sprites = tuple(sprite.shifted(dx, dy) for sprite in made._sprites)
    tile = routed_tile(made.role, any(clue.hint == "one_way" for clue in clues(one.thing.labels)))
    return replace(made, rect=rect, feet=feet(rect), _tile=tile, _route=route, _sprites=sprites)


def _outlines(one: ObjectPlan, tile: Tile, room: RoomPlan) -> tuple[Outline, ...]:
    thing, role, tile_size = one.thing, one.meaning.role, room.draft.tile_size
    if thing in room.borders:
        one.problem = _BORDER
        return tidied([Outline((*thing.points, thing.points[0]), closed=False)])
    spot = thing.rect[:2] if thing.form == "point" else None
    if role == "hazard" and spot is None and (spot := room.routes.track_start(thing)):
        one.problem = _ON_A_TRACK
    rect = thing.rect
    if spot is not None:
        width, height = (side * _POINT_SIZES.get(role, 1.0) for side in tile_size)
        rect = spot[0] - width / 2, spot[1] - height / 2, width, height
    if tile.shape is not None:
        return tidied([Outline(tuple((rect[0] + x * rect[2], rect[1] + y * rect[3]) for x, y in tile.shape))])
    return tidied(thing.outlines if spot is None else [Outline(corners(rect))])
