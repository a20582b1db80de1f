"""Gives each object its role, and what a world makes of it."""

from dataclasses import dataclass, replace

from surefoot.formats.common.draft import DraftObject
from surefoot.formats.common.geometry import tidied
from surefoot.formats.common.overrides import Meaning, Overrides
from surefoot.formats.common.vocabulary import mentions
from surefoot.formats.meaning.clues import best_clue, clues, given
from surefoot.formats.meaning.layers import LayerGuess
from surefoot.formats.meaning.routes import Routes
from surefoot.formats.reading.limits import in_world
from surefoot.formats.reading.names import loosely, words
from surefoot.model.cells import Outline
from surefoot.model.constants import Point
from surefoot.model.level import LevelObject
from surefoot.model.rects import bounds, corners, feet
from surefoot.model.roles import ROLES, ROUTED_ROLES, SOLID_ROLES, routed_tile
from surefoot.model.tile import Tile

# How surely a thing is where the player starts. "Hero" is PLAYER, "hero of old" only NAMES_PLAYER, and so for spawns.
GIVEN, PLAYER, SPAWN, NAMES_PLAYER, IN_SPAWN_LAYER, NAMES_SPAWN = range(6, 0, -1)

_POINT_SIZES = {"coin": 0.75, "key": 0.75}  # tiles; for other roles a point stands for a whole tile
_SMALLEST_BODY = 1 / 256  # px
_NOT_THE_PLAYERS = ("enemy", "coin", "hazard", "moving_hazard", "crate")  # layers, whose spawns are their own
_ROUTED_NAMES = {"platform": "moving platform", "moving_hazard": "moving hazard"}
_TRIGGER_WORDS = frozenset("trigger teleport teleporter warp transition".split())
_PATH_WORDS = frozenset("path route track".split())
_DESTINATION_KEYS = frozenset("to map level nextmap nextlevel targetmap targetlevel scene".split())


@dataclass(eq=False)
class ObjectPlan:
    """An object on its way to being a `LevelObject`."""

    thing: DraftObject
    meaning: Meaning
    spawn_rank: int = 0
    is_ledge: bool = False  # only guessed to be a platform that stays still
    paths: tuple[DraftObject, ...] = ()
    problem: str = ""  # finishes the sentence "3 objects ..."


def plan_object(
    thing: DraftObject, guess: LayerGuess, layer: Meaning, overrides: Overrides, routes: Routes
) -> ObjectPlan:
    own = given(thing.labels, overrides)
    if layer.given and layer.role == "empty":
        return ObjectPlan(thing, Meaning("empty", ""))
    if own is not None:
        return ObjectPlan(thing, own, GIVEN)
    if thing.form == "text" or (guess.inert and not layer.given):
        return ObjectPlan(thing, Meaning("empty", ""))
    planned = _own_plan(thing, guess, layer, routes)
    if planned is None:
        rank = GIVEN if layer.given else IN_SPAWN_LAYER
        planned = ObjectPlan(thing, layer.handed_down(), rank)
        if (
            layer.role in SOLID_ROLES
            and guess.hint == "ledge"
            and not layer.given
            and routes.says_it_moves(thing)
        ):
            planned.meaning = Meaning("platform", "its layer, and it has a path")
    if thing.form == "point" and planned.meaning.role in ("solid", "one_way", "ice", "ledge"):
        planned.meaning = Meaning("empty", "a point has no area")
    planned.is_ledge = (
        planned.meaning.role in ("solid", "one_way", "ledge")
        and not layer.given
        and "ledge" in (guess.hint, best_clue(thing.labels).hint)
    )
    return planned


def _own_plan(thing: DraftObject, guess: LayerGuess, layer: Meaning, routes: Routes) -> ObjectPlan | None:
    """By what it says of itself; None leaves it to its layer."""
    hint, why, all_known = best_clue(thing.labels)
    if hint in ("player", "spawn"):
        if layer.role in _NOT_THE_PLAYERS and not (hint == "player" and all_known):
            return None  # where an enemy spawns
        rank = (
            (PLAYER if all_known else NAMES_PLAYER)
            if hint == "player"
            else SPAWN
            if all_known
            else NAMES_SPAWN
        )
        return ObjectPlan(thing, Meaning("spawn", why), NAMES_PLAYER if _is_later_player(thing) else rank)
    if hint == "hazard" and layer.role == "moving_hazard":
        return None
    moves = guess.hint in ("moving", "platform") or layer.role == "platform"
    if hint in ("ledge", "one_way") and (moves or routes.says_it_moves(thing)):
        return ObjectPlan(thing, Meaning("platform", why))
    if hint in ROLES or hint == "flag":
        return ObjectPlan(thing, Meaning(hint, why))
    if _leads_elsewhere(thing):
        return ObjectPlan(thing, Meaning("goal", "it leads to another level"))
    if hint == "ledge" and (layer.role == "solid" or not layer.given):
        outright = guess.hint == "ledge" and layer.role == "solid"
        return ObjectPlan(thing, Meaning("solid" if outright else "ledge", why))
    if layer.given or layer.role not in ("empty", "solid", "one_way", "spawn"):
        return None
    if hint in ("passable", "scenery", "other"):
        return ObjectPlan(thing, Meaning("empty", why))
    is_art = thing.form == "picture" and not guess.trusts_tile_shapes
    if (
        layer.role != "one_way"
        and guess.trusts_solid_marks
        and (hint == "collision" or (hint == "ground" and not is_art))
    ):
        return ObjectPlan(thing, Meaning("solid", why))
    if thing.form == "picture" and guess.pictures_are_art:
        return ObjectPlan(thing, Meaning("empty", "others in its layer are marked solid, and it is not"))
    return None


def _is_later_player(thing: DraftObject) -> bool:
    names = words(thing.name) + words(thing.type)
    return "player" in names and any(word in ("2", "3", "4") for word in names)


def _leads_elsewhere(thing: DraftObject) -> bool:
    if _TRIGGER_WORDS.isdisjoint(words(thing.name) + words(thing.type)):
        return False
    properties = thing.labels.properties.items()
    return any(
        loosely(key) in _DESTINATION_KEYS and isinstance(value, str) and value for key, value in properties
    )


def _could_be_path(one: ObjectPlan, roles: tuple[str, ...]) -> bool:
    names = [name for _, name in one.thing.labels.names]
    if one.meaning.role not in roles or any(mentions(name, "enemy") for name in names):
        return False
    named_so = not _PATH_WORDS.isdisjoint(word for name in names for word in words(name))
    return one.thing.form == "line" or (one.thing.form == "polygon" and named_so)


def settle_paths(planned: list[ObjectPlan], routes: Routes) -> None:
    """Gives moving platforms their paths, and then moving hazards."""
    routes.offer_paths(one.thing for one in planned if _could_be_path(one, ("empty", "platform")))
    for one in planned:
        if one.is_ledge and routes.leads_away(one.thing):
            one.meaning = Meaning("platform", "it is named as a platform, and a path leads away from it")
    _give_paths(planned, routes, "platform", ())
    if any(one.meaning.role == "moving_hazard" for one in planned):
        deadly = ("hazard", "moving_hazard")  # as a saw's path is, by its name or its layer
        routes.offer_paths(one.thing for one in planned if _could_be_path(one, deadly))
        _give_paths(planned, routes, "moving_hazard", deadly)


def _give_paths(planned: list[ObjectPlan], routes: Routes, role: str, also: tuple[str, ...]) -> None:
    """A line that is a path is nothing else. `also` are more roles that a path or a stop may have been given."""
    taken: set[DraftObject] = set()
    for one in planned:
        if one.meaning.role == role:
            paths = routes.named_paths(one.thing)
            under = None if paths else routes.path_under(one.thing)
            one.paths = (under,) if under else tuple(paths)
            taken.update(one.paths)
    for one in planned:
        if one.paths:
            continue
        if one.thing in taken and one.meaning.role in ("empty", "platform", "ledge", *SOLID_ROLES, *also):
            one.meaning = Meaning("empty", f"it is a {_ROUTED_NAMES[role]}'s path")
        elif one.meaning.role == role and routes.is_accessory(one.thing):
            one.meaning = Meaning("empty", "another object points at it")


def level_object(one: ObjectPlan, tile_size: tuple[int, int], routes: Routes) -> LevelObject:
    """Sets `one.problem` where the object cannot be what its role says."""
    thing, meaning = one.thing, one.meaning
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
            one.problem = "skipped, having no area"
            return inert
    elif (tile := meaning.tile(tile_size[1])) is not None:
        made = replace(
            made, _tile=replace(tile, shape=None), _outlines=_outlines(one, tile, tile_size, routes)
        )
        reach += [point for outline in made._outlines for point in outline.points]
        if not made._outlines:
            one.problem = "skipped, having no area"
            return inert
    if not in_world(*(coordinate for point in reach for coordinate in point)):
        one.problem = "skipped, being past the end of the world"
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
        one.problem = f"taken as a {_ROUTED_NAMES[made.role]}, but left still for want of a path"
    drawn = bounds([point for outline in one.thing.outlines for point in outline.points] or [rect[:2]])
    dx, dy = rect[0] - drawn[0], rect[1] - drawn[1]
    sprites = tuple(sprite.shifted(dx, dy) for sprite in made._sprites)
    tile = routed_tile(made.role, any(clue.hint == "one_way" for clue in clues(one.thing.labels)))
    return replace(made, rect=rect, feet=feet(rect), _tile=tile, _route=route, _sprites=sprites)


def _outlines(one: ObjectPlan, tile: Tile, tile_size: tuple[int, int], routes: Routes) -> tuple[Outline, ...]:
    thing, role = one.thing, one.meaning.role
    spot = thing.rect[:2] if thing.form == "point" else None
    if role == "hazard" and spot is None and (spot := routes.track_start(thing)):
        one.problem = "taken as a hazard on a track, and left still at its start"
    rect = thing.rect
    if spot is not None:
        width, height = (side * _POINT_SIZES.get(role, 1.0) for side in tile_size)
        rect = spot[0] - width / 2, spot[1] - height / 2, width, height
    if tile.shape is not None:
        return tidied([Outline(tuple((rect[0] + x * rect[2], rect[1] + y * rect[3]) for x, y in tile.shape))])
    return tidied(thing.outlines if spot is None else [Outline(corners(rect))])
