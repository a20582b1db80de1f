"""Gives each object its role."""

from dataclasses import dataclass
from typing import NamedTuple

from surefoot.formats.common.draft import DraftObject
from surefoot.formats.common.overrides import Meaning, Overrides
from surefoot.formats.common.vocabulary import ROLE_HINTS, mentions
from surefoot.formats.meaning.clues import best_clue, denies_collision, given, telling_name
from surefoot.formats.meaning.guesses import NEUTRAL_HINTS, LayerGuess, family_of
from surefoot.formats.meaning.routes import Routes
from surefoot.formats.reading.names import loosely, words
from surefoot.model.roles import SOLID_ROLES

# How surely a thing is where the player starts. "Hero" is PLAYER, "hero of old" only NAMES_PLAYER, and so for spawns.
GIVEN, PLAYER, SPAWN, NAMES_PLAYER, IN_SPAWN_LAYER, NAMES_SPAWN = range(6, 0, -1)

_NOT_THE_PLAYERS = ("enemy", "coin", "hazard", "moving_hazard", "crate")  # layers, whose spawns are their own
ROUTED_NAMES = {"platform": "moving platform", "moving_hazard": "moving hazard"}
_TRIGGER_WORDS = frozenset("trigger teleport teleporter warp transition".split())
_DESTINATION_KEYS = frozenset("to map level nextmap nextlevel targetmap targetlevel scene".split())


class Problem(NamedTuple):
    text: str  # finishes the sentence "3 objects ..."
    doubtful: bool = False


@dataclass(eq=False)
class ObjectPlan:
    """An object on its way to being a `LevelObject`."""

    thing: DraftObject
    meaning: Meaning
    spawn_rank: int = 0
    is_ledge: bool = False  # only guessed to be a platform that stays still
    paths: tuple[DraftObject, ...] = ()
    problem: Problem | None = None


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
        is_among_platforms = layer.role in SOLID_ROLES and guess.hint == "ledge" and not layer.given
        if is_among_platforms and routes.says_it_moves(thing):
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
        if hint == "player":
            rank = PLAYER if all_known else NAMES_PLAYER
        else:
            rank = SPAWN if all_known else NAMES_SPAWN
        return ObjectPlan(thing, Meaning("spawn", why), NAMES_PLAYER if _is_later_player(thing) else rank)
    if hint == "hazard" and layer.role == "moving_hazard":
        return None
    moves = guess.hint in ("moving", "platform") or layer.role == "platform"
    if hint in ("ledge", "one_way") and (moves or routes.says_it_moves(thing)):
        return ObjectPlan(thing, Meaning("platform", why))
    if hint in ROLE_HINTS:
        return ObjectPlan(thing, Meaning(hint, why))
    if _leads_elsewhere(thing):
        return ObjectPlan(thing, Meaning("way_out", "it leads to another level"))
    if hint == "ledge" and (layer.role == "solid" or not layer.given):
        outright = guess.hint == "ledge" and layer.role == "solid"
        return ObjectPlan(thing, Meaning("solid" if outright else "ledge", why))
    if layer.given or layer.role not in ("empty", "solid", "one_way", "spawn"):
        return None
    if hint in ("passable", "scenery", "other"):
        return ObjectPlan(thing, Meaning("empty", why))
    if hint in NEUTRAL_HINTS and guess.solid_families and family_of(thing) in guess.solid_families:
        return ObjectPlan(thing, Meaning("solid", guess.why))
    is_art = thing.form == "picture" and not guess.trusts_tile_shapes
    says_it_blocks = hint == "collision" or (hint == "ground" and not is_art)
    is_believed = guess.trusts_solid_marks or _is_wall_among_triggers(thing, guess)
    if says_it_blocks and is_believed and layer.role != "one_way":
        return ObjectPlan(thing, Meaning("solid", why))
    if thing.form == "picture" and guess.pictures_are_art:
        return ObjectPlan(thing, Meaning("empty", "others in its layer are marked solid, and it is not"))
    return None


def _is_wall_among_triggers(thing: DraftObject, guess: LayerGuess) -> bool:
    """A shape that is plainly a "wall" is one; a "wall trigger", or a wall in "Fake Walls", is not."""
    layer = guess.layer
    return (
        guess.hint == "passable"
        and thing.form != "picture"
        and best_clue(thing.labels).all_known
        and not mentions(telling_name(thing.labels), "passable")
        and not any(map(denies_collision, (layer.labels, *layer.groups)))
    )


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
