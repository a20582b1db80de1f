"""How finely a game is looked at. It follows from the player's size, speed and jump."""

from __future__ import annotations

import math
from typing import Any, Final, final

from surefoot.api.world import GRAVITY
from surefoot.game.checking.subjects.subject import Subject
from surefoot.model.level import Level
from surefoot.movers._jumper import JUMP_HEIGHT
from surefoot.movers._settings import ticks
from surefoot.movers.platformer import RUN_SPEED, Platformer

RESOLUTION: Final = 8.0  # px, for 16 px tiles
STRIDE: Final = 4  # ticks between choices, at that resolution and 60 ticks a second
GROUND_SPEEDS: Final = 4.0  # told apart between rest and a full run, at that resolution
AIR_SPEEDS: Final = 1.25  # likewise
FALL_SPEEDS: Final = 3.0  # told apart between rest and the speed of a jump
UNKNOWN: Final = -1


@final
class Measures:
    """`resolution` is in px; None is half a tile, or less for a small player."""

    def __init__(self, subject: Subject, resolution: float | None) -> None:
        body, world, scale = subject.body, subject.world, subject.scale
        self.rate: float = world.tick_rate
        self.usual: float = RESOLUTION * scale
        self.resolution: float = (
            min(self.usual, max(body.width, body.height)) if resolution is None else resolution
        )
        fineness = self.usual / self.resolution
        run_speed = _setting(body.mover, "run_speed", RUN_SPEED * scale)
        ticks_to_cross = self.resolution * self.rate / max(run_speed, 1e-9)
        self.stride: int = max(1, int(min(ticks_to_cross, STRIDE * self.rate / 60.0 / fineness) + 0.5))
        self.pace: float = run_speed or self.usual  # px/s
        self.gravity: float = abs(world.gravity * body.gravity_scale) or GRAVITY * scale
        jump_height = _setting(body.mover, "jump_height", JUMP_HEIGHT * scale)
        leap = math.sqrt(2.0 * self.gravity * max(jump_height, 6.0 * self.usual))
        self.ground_step: float = self.pace / (GROUND_SPEEDS * fineness)
        self.air_step: float = self.pace / (AIR_SPEEDS * fineness)
        self.fall_step: float = leap / (FALL_SPEEDS * fineness)
        self.air_time: float = 2.0 * math.sqrt(2.0 * jump_height / self.gravity)  # s
        self.highest: float = max(jump_height, _highest_spring(world.level))
        # Any faster across than this, and to let go in the air brakes it just as steering back does.
        mover = body.mover
        self.braking: float = (
            mover.air_acceleration * self.stride / self.rate if isinstance(mover, Platformer) else math.inf
        )
        coyote_time = _setting(body.mover, "coyote_time", -1.0)
        self.coyote_ticks: int = UNKNOWN if coyote_time < 0.0 else ticks(coyote_time, 1.0 / self.rate)

    def ticks_in(self, seconds: float) -> int:
        return max(1, ticks(seconds, 1.0 / self.rate))


def _setting(mover: Any, name: str, default: float) -> float:
    """A mover of the user's may have one of that name too."""
    value = getattr(mover, name, None)
    return float(value) if isinstance(value, (int, float)) and 0 <= value < math.inf else default


def _highest_spring(level: Level | None) -> float:
    if level is None:
        return 0.0
    tiles = [kind.tile for layer in level.layers for kind in layer.cells._palette if kind is not None]
    tiles += [thing._tile for thing in level.objects]
    return max([0.0] + [tile.spring_height for tile in tiles if tile is not None])
