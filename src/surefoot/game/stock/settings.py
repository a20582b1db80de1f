"""What can be changed about a game under the stock rules."""

import math
from dataclasses import dataclass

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
    """

    size: Point | None = None
    run_speed: float | None = None
    jump_height: float | None = None
    spawn: Point | None = None
    enemies: bool = True

    def __post_init__(self) -> None:
        tidy: dict[str, object] = {"enemies": bool(self.enemies)}
        if self.size is not None:
            tidy["size"] = tuple(checks.positive(side, "size") for side in checks.point(self.size, "size"))
        for name in ("run_speed", "jump_height"):
            if getattr(self, name) is not None:
                tidy[name] = amount = checks.not_negative(getattr(self, name), name)
                if amount > LARGEST:
                    raise ValueError(f"{name} must be at most {LARGEST:,}, not {amount:g}")
        if self.spawn is not None:
            tidy["spawn"] = checks.point(self.spawn, "spawn")
        for name, value in tidy.items():
            object.__setattr__(self, name, value)


def scale_of(level: Level) -> float:
    """What the defaults are multiplied by: the tile height over 16 px.

    A level whose spawn is a picture of a hero three or more tiles tall uses its grid only for placing
    things, and is built to that hero's measure instead.
    """
    tile = level.tile_size[1]
    heights = (thing.rect[3] for thing in level.objects if thing.role == "spawn" and thing._sprites)
    drawn = next(heights, 0.0)
    return float(math.floor(drawn / BASE_TILE)) if drawn >= 3 * tile else tile / BASE_TILE
