"""What can be changed about a game under the stock rules."""

import math
from dataclasses import asdict, dataclass, fields
from typing import Any

from surefoot.api.world import World
from surefoot.game.stock.goals import checked_goal
from surefoot.game.stock.hero import (
    BODY_SETTINGS,
    MOVER_SETTINGS,
    OwnHero,
    ability_names,
    hero_changes,
    make_hero,
)
from surefoot.model import checks
from surefoot.model.constants import BASE_TILE, WORLD_LIMIT, Point
from surefoot.model.level import Level

# For 16 px tiles.
HERO_SIZE = (12.0, 14.0)
ENEMY_SIZE = (14.0, 12.0)

LARGEST = 2 * WORLD_LIMIT  # px or px/s: the width of the world


@dataclass(frozen=True, kw_only=True)
class Settings:
    """None stands for a default that scales with the level. A value that is given is never scaled.

    size: the hero's (width, height) in px.
    run_speed: in px/s.
    jump_height: in px.
    spawn: where the hero's feet start, in place of the level's own spawn.
    enemies: whether the level's `enemy` objects become patrols.
    hero: its other settings by name, and its abilities' as in "dash.distance". They are kept as pairs.
    abilities: the names of stock ones, in the order attached.
    gravity: in px/s².
    goal: what wins, in place of the level's own goal; see `goals`.
    """

    size: Point | None = None
    run_speed: float | None = None
    jump_height: float | None = None
    spawn: Point | None = None
    enemies: bool = True
    hero: Any = ()
    abilities: Any = ()
    gravity: float | None = None
    goal: Any = None

    def __post_init__(self) -> None:
        names = ability_names(self.abilities or ())
        changes = dict(hero_changes(self.hero or (), names))
        tidy: dict[str, object] = {"enemies": bool(self.enemies), "abilities": names}
        if self.size is not None:
            tidy["size"] = tuple(checks.positive(side, "size") for side in checks.point(self.size, "size"))
        for name in ("run_speed", "jump_height", "gravity"):
            value = getattr(self, name)
            if name in changes and value not in (None, changes[name]):
                raise ValueError(f"{name} is given twice, as {value:g} and {changes[name]:g}; keep one")
            value = changes.pop(name, value)
            if value is not None:
                tidy[name] = _amount(value, name)
        for name, value in changes.items():
            _amount(value or 0, name)
        if self.spawn is not None:
            tidy["spawn"] = checks.point(self.spawn, "spawn")
        if self.goal is not None:
            tidy["goal"] = checked_goal(self.goal)
        tidy["hero"] = tuple(changes.items())
        for name, value in tidy.items():
            object.__setattr__(self, name, value)
        if changes:  # so that a bad value is refused now, and not when the game starts
            make_hero(World().add(0, 0, 1, 1), self.hero, names, 1.0)

    @property
    def is_stock(self) -> bool:
        """Whether it has only what a version 1 replay can hold."""
        return not self.hero and not self.abilities and self.gravity is None and self.goal is None

    def as_dict(self) -> dict[str, Any]:
        """`hero`, `abilities`, `gravity` and `goal` are left out unless they are given."""
        values = asdict(self) | {"hero": dict(self.hero), "abilities": list(self.abilities)}
        optional = ("hero", "abilities", "gravity", "goal")
        return {name: it for name, it in values.items() if name not in optional or it not in (None, {}, [])}


def split_settings(given: dict[str, Any]) -> tuple[Settings, OwnHero | None]:
    """Keywords as users give them. A hero that is code is kept apart, since no replay may hold it."""
    names = [field.name for field in fields(Settings)]
    known = {name: value for name, value in given.items() if name in names}
    changes = {name: value for name, value in given.items() if name not in names}
    for name in changes:
        if name not in (*MOVER_SETTINGS, *BODY_SETTINGS):
            choices = ", ".join(dict.fromkeys([*names, *MOVER_SETTINGS, *BODY_SETTINGS]))
            raise TypeError(f"unexpected keyword argument {name!r}; the game's settings are: {choices}")
    own = known.pop("hero") if callable(known.get("hero")) else None
    if changes:
        named = ability_names(known.get("abilities") or ())
        known["hero"] = dict(hero_changes(known.get("hero") or (), named)) | changes
    return Settings(**known), own


def _amount(value: Any, name: str) -> float:
    amount = checks.not_negative(value, name)
    if amount > LARGEST:
        raise ValueError(f"{name} must be at most {LARGEST:,}, not {amount:g}")
    return amount


def scale_of(level: Level) -> float:
    """What the defaults are multiplied by: the tile height over 16 px.

    A level whose spawn is a picture of a hero three or more tiles tall uses its grid only for placing
    things, and is built to that hero's measure instead.
    """
    tile = level.tile_size[1]
    heights = (thing.rect[3] for thing in level.objects if thing.role == "spawn" and thing._sprites)
    drawn = next(heights, 0.0)
    return float(math.floor(drawn / BASE_TILE)) if drawn >= 3 * tile else tile / BASE_TILE
