"""What a name suggests, word by word.

A hint is a role, or one of these, which need more of the level to settle:

collision  says outright that it blocks          ground   names something that usually does
ledge      a platform: solid, one-way or moving  moving   moves, whatever it is
passable   says outright that it does not block  scenery  is there to be looked at
outdoors   is often only looked at               other    is for the game's own code, such as a camera zone
player     the player; `spawn` may be anyone's   flag     a goal, unless there is a better one
main       the main layer                        generic  a layer's default name
lock       a door that is never the goal
"""

import re
from functools import lru_cache

from surefoot.formats.reading.names import words
from surefoot.model.roles import ROLES

SOLID_HINTS = ("collision", "ground", "ledge")
ROLE_HINTS = (*ROLES, "flag", "lock")  # those that stand for a role, once the level is known

_VOCABULARY = {
    "collision": "collision collider collide collidable collideable colliding solid hitbox physic "
    "blocked impassable kollision colision",
    "ground": "ground terrain wall block brick floor land ceiling slope ramp obstacle blocker blocking "
    "gnd suelo terreno boden mur",
    "ledge": "platform ledge",
    "moving": "moving movable mobile",
    "platform": "elevator lift mover",
    "one_way": "oneway oneside onesided jumpthrough jumpthru passthrough passthru dropthrough fallthrough "
    "semisolid toponly solidtop",
    "ladder": "ladder climb climbable",
    "hazard": "hazard spike lava acid lethal deadly death kill killer danger dangerous hurt harmful trap saw "
    "sawblade bomb thorn damage fire pit donttouch killing hurting damaging harming spiked spiky fatal instakill",
    "coin": "coin treasure gem diamond jewel collectible collectable pickup gold silver star item "
    "fruit cherry",
    "goal": "goal exit finish nextlevel levelentity end win victory",
    "flag": "flag flagpole portal",
    "door": "door gate",
    "lock": "lock",
    "key": "key",
    "spring": "springboard trampoline bouncepad jumppad bouncer bouncy spring bounce",
    "ice": "ice icy slippery",
    "conveyor": "conveyor treadmill",
    "enemy": "enemy monster mob foe baddie badguy boss slime zombie goblin skeleton bat spider "
    "snail goomba fly",
    "player": "player hero p1",
    "spawn": "spawn spawnpoint start starting begin beginning entrance entry character",
    "passable": "passable water liquid air empty none sensor trigger",
    "scenery": "background bg backdrop back behind decor decoration decorative deco detail parallax shadow "
    "shading overlay art visual fx prop scenery aboveplayer belowplayer overplayer underplayer "
    "torch lamp banner fondo hintergrund",
    "outdoors": "foreground fg front sky cloud tree bush plant grass foliage mountain light",
    "other": "camera checkpoint path waypoint route track sound music text label sign npc nav switch button "
    "lever bullet",
    "main": "main midground middleground gameplay",
    "generic": "tile tilemap map level world stage intgrid",
    "negation": "no non not fake",
    "filler": "is has can be a the me layer object entity point position pos location marker zone area line "
    "of one default first top bottom left right up down big small red green blue yellow",
}
_HINTS = {term: hint for hint, terms in _VOCABULARY.items() for term in terms.split()}

# These have everyday senses too, so they count only in a name that has no unknown word: not in "FireStarter".
_AMBIGUOUS_WORDS = frozenset(
    "fire pit damage gold silver star item fruit cherry end win victory flag key lock spring bounce lift fly "
    "start starting begin beginning entrance entry character air empty none back physic land".split()
)
_SPECIFIC_HINTS = ("one_way", "ladder", "hazard", "spring", "conveyor", "ice")
_WEAK_HINTS = ("passable", "moving", "outdoors", "main", "generic")
_LONGEST_TERM = 3  # words
_PLACE_WORDS = frozenset("checkpoint waypoint camera npc sound music".split())
_SLOPE = re.compile(r"slop(e|ing)|\b(ramp|incline|inclined|slant|slanted|hill|diagonal)\b")


@lru_cache(maxsize=4096)
def _word_hints(name: str) -> tuple[tuple[str, ...], bool]:
    """The hints of a name's words in order, and whether every word was known."""
    rest, terms, all_known = list(words(name)), [], True
    while rest:
        taken = next((count for count in range(_LONGEST_TERM, 1, -1) if "".join(rest[:count]) in _HINTS), 1)
        word, rest = "".join(rest[:taken]), rest[taken:]
        known = [word] if word in _HINTS else _split_compound(word)
        terms += known
        all_known = all_known and (bool(known) or word.isdecimal() or len(word) == 1)
    return tuple(_HINTS[term] for term in terms if all_known or term not in _AMBIGUOUS_WORDS), all_known


def _split_compound(word: str) -> list[str]:
    """The two known words that are run together in this one, as in "playerstart"."""
    for cut in range(2, len(word) - 2):
        first, second = word[:cut], word[cut:]
        if first in _HINTS and second in _HINTS and (cut > 2 or first in ("is", "no", "bg")):
            return [first, second]
    return []


def all_words_known(name: str) -> bool:
    """True of "Player Start", but not of "toad spawn"."""
    return _word_hints(name)[1]


def mentions(name: str, hint: str) -> bool:
    return hint in _word_hints(name)[0]


def names_a_place(name: str) -> bool:
    """True of a marker such as "checkpoint", but not of a "button" or a "path", which may be stood on."""
    return not _PLACE_WORDS.isdisjoint(words(name))


def names_a_slope(name: str) -> bool:
    return _SLOPE.search(" ".join(words(name))) is not None and not mentions(name, "negation")


@lru_cache(maxsize=4096)
def hint_in(name: str) -> str | None:
    hints = _word_hints(name)[0]
    is_lock = "lock" in hints or "key" in hints or "locked" in words(name)
    hint = _chief_hint(name, tuple("door" if hint == "lock" else hint for hint in hints))
    return "lock" if hint == "door" and is_lock else hint


def _chief_hint(name: str, hints: tuple[str, ...]) -> str | None:
    solid = next((hint for hint in SOLID_HINTS if hint in hints), None)
    if "negation" in hints:
        return "passable" if solid else None
    if "scenery" in hints and solid != "collision":
        return "scenery"
    things = [hint for hint in hints if hint in ("enemy", "coin", "key", "door")]
    if things[-1:] == ["enemy"]:  # an "enemy wall" blocks only enemies, and an "enemy path" is no enemy
        return "other" if solid or hints[-1] == "other" else "enemy"
    if "platform" in hints or ("moving" in hints and solid):
        return "hazard" if "hazard" in hints else "platform"
    if "other" in hints:
        return "other"
    special = next((hint for hint in _SPECIFIC_HINTS if hint in hints), None)
    if special == "conveyor":
        return "conveyor_left" if "left" in words(name) else "conveyor_right"
    if solid == "collision" and _names_a_trigger_area(name, hints):
        solid = None
    if special or solid:
        return special or ("ledge" if "ledge" in hints and solid == "ground" else solid)
    if "goal" in hints:
        return "goal"
    if things and not (things[-1] == "door" and "spawn" in hints):
        return things[-1]
    return next((hint for hint in ("player", "spawn", "flag", *_WEAK_HINTS) if hint in hints), None)


def _names_a_trigger_area(name: str, hints: tuple[str, ...]) -> bool:
    """True of "Coin Collision", which is where coins are touched, and no wall."""
    blocks = "solid" in words(name) or "ground" in hints or "ledge" in hints
    return not blocks and not {"coin", "key", "door", "goal", "passable"}.isdisjoint(hints)


def hint_in_property(name: str) -> str | None:
    """Stricter, since "dropsCoin" and "turnAtWalls" describe behaviour."""
    hint = hint_in(name) if all_words_known(name) else None
    return None if hint in ("other", "outdoors", "main", "generic") else hint
