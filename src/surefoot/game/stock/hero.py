"""The stock game's hero, with the settings and abilities that a designer has named in text."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Final

from surefoot import abilities
from surefoot.abilities.ability import Ability
from surefoot.abilities.setting import settings_of
from surefoot.api.body import Body
from surefoot.model import checks
from surefoot.movers._jumper import JUMP_HEIGHT
from surefoot.movers.platformer import RUN_SPEED, Platformer

ABILITIES: Final[dict[str, type[Ability]]] = {
    "crouch": abilities.Crouch,
    "dash": abilities.Dash,
    "ground_pound": abilities.GroundPound,
    "ledge_grab": abilities.LedgeGrab,
    "swim": abilities.Swim,
    "swing": abilities.Swing,
    "wall_climb": abilities.WallClimb,
}
MOVER_SETTINGS: Final = (
    "run_speed jump_height coyote_time jump_buffer jump_cut acceleration air_acceleration corner_correction "
    "climb_speed push_speed air_jumps wall_slide_speed wall_jump wall_jump_speed wall_jump_time wall_jump_repeat "
    "fall_gravity slope_boost"
).split()
BODY_SETTINGS: Final = ("max_fall", "max_slope", "step_height")
SWITCHES: Final = ("wall_jump", "wall_jump_repeat")
MAY_BE_NONE: Final = ("wall_slide_speed", "wall_jump_speed")
ROPE_REACH: Final = 96.0  # px, for 16 px tiles: the stock game has no other way to tie a rope

Changes = tuple[tuple[str, Any], ...]
OwnHero = Callable[[Body], Any]  # a function of the user's, which returns a `Platformer`


def ability_names(names: Any) -> tuple[str, ...]:
    """As `ABILITIES` spells them, once each, in order."""
    if isinstance(names, (str, Mapping)) or not isinstance(names, Iterable):
        raise TypeError(f'abilities must be a list of names, such as ["dash"], not {names!r}')
    return tuple(dict.fromkeys(_known(name, ABILITIES, "an ability") for name in names))


def hero_changes(changes: Any, names: tuple[str, ...]) -> Changes:
    """As pairs, sorted by the setting's proper name. An ability's setting is named like "dash.distance"."""
    try:
        given = dict(changes)
    except (TypeError, ValueError):
        raise TypeError(
            f"hero must be a function that takes a body and returns a Platformer, or a dict such as "
            f'{{"air_jumps": 1}}, not {changes!r}'
        ) from None
    tidy = {}
    for name, value in given.items():
        proper = _setting_name(name, names)
        tidy[proper] = _setting_value(proper, value)
    return tuple(sorted(tidy.items()))


def make_hero(
    body: Body, changes: Changes, names: tuple[str, ...], scale: float, own: OwnHero | None = None
) -> Platformer:
    """The changes and the named abilities are given to a hero of the user's own too."""
    settings = dict(changes)
    given = {name: settings[name] for name in MOVER_SETTINGS if name in settings}
    hero = None if own is None else _own_hero(own, body)
    for name in BODY_SETTINGS:
        if name in settings:
            setattr(body, name, settings[name])
    if hero is None:
        hero = Platformer(
            body, **{"run_speed": RUN_SPEED * scale, "jump_height": JUMP_HEIGHT * scale} | given
        )
    else:
        for name, value in given.items():
            setattr(hero, name, value)
    for name in names:
        kind = ABILITIES[name]
        tuning = {key: it.default * scale for key, it in settings_of(kind).items() if it.is_in_px}
        if kind is abilities.Swing:
            tuning["reach"] = ROPE_REACH * scale
        prefix = f"{name}."
        tuning |= {key.removeprefix(prefix): value for key, value in changes if key.startswith(prefix)}
        kind(hero, **tuning)
    return hero


def _own_hero(own: OwnHero, body: Body) -> Platformer:
    hero = own(body)
    if not isinstance(hero, Platformer):
        remedy = "end it with `return hero`" if hero is None else "for another mover, use sf.check_game"
        raise TypeError(f"the hero function must return a sf.Platformer, not {hero!r}; {remedy}")
    if hero.body is not body:
        raise ValueError("the hero function must make a new Platformer, for the body that it is given")
    return hero


def _setting_name(name: Any, names: tuple[str, ...]) -> str:
    if not isinstance(name, str) or "." not in name:
        return _known(name, [*MOVER_SETTINGS, *BODY_SETTINGS], "a setting of the hero")
    owner, _, setting = name.partition(".")
    owner = _known(owner, ABILITIES, "an ability")
    if owner not in names:
        raise ValueError(f"{name!r} is a setting of an ability that the hero lacks; add --ability {owner}")
    keywords = list(inspect.signature(ABILITIES[owner]).parameters)[1:]
    return f"{owner}.{_known(setting, keywords, f'a setting of {owner}')}"


def _setting_value(name: str, value: Any) -> Any:
    if name in SWITCHES:
        if value not in (True, False):
            raise ValueError(f"{name} must be true or false, not {value!r}")
        return bool(value)
    if value is None and name in MAY_BE_NONE:
        return None
    if value is None or isinstance(value, (bool, str)):
        raise ValueError(f"{name} must be a number, not {value!r}")
    return checks.not_negative(value, name)


def _known(name: Any, names: Iterable[str], what: str) -> str:
    """`LedgeGrab`, `ledge-grab` and `ledge_grab` are one name."""
    spellings = {known.replace("_", ""): known for known in names}
    found = spellings.get(re.sub(r"[\s_-]", "", name).lower()) if isinstance(name, str) else None
    if found is None:
        raise ValueError(f"{name!r} is not {what}; use one of: {', '.join(spellings.values())}")
    return found
