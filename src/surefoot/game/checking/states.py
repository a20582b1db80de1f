"""When two moments of a game are alike enough for the search to go on from only one of them."""

from __future__ import annotations

import math
from typing import Final, final

from surefoot.api.shuttle import Shuttle
from surefoot.game.checking.crates import Crates
from surefoot.game.stock.rules import Game
from surefoot.game.stock.settings import scale_of
from surefoot.model.level import Level
from surefoot.movers._jumper import speed_to_rise
from surefoot.movers._ladders import on_ladder

RESOLUTION: Final = 8.0  # px, for 16 px tiles
STRIDE: Final = 4  # ticks between choices, at that resolution
GROUND_SPEEDS: Final = 4.0  # told apart between rest and a full run, at that resolution
AIR_SPEEDS: Final = 1.25  # likewise
FALL_SPEEDS: Final = 3.0  # told apart between rest and the speed of a jump
LIFT_STEPS: Final = 2.0  # times the resolution, between the places of a lift that are told apart
HAZARD_STRIDES: Final = 2.0  # between the moments of a hazard's round that a thorough search tells apart
FINEST_STEP: Final = 1.0 / 65536.0  # px
RUN_UP: Final = 0.25  # s before a jump, coyote time included
NEAR_CRATE: Final = 12.0  # times the usual resolution: a little more than a jump
LAYOUT_SHIFT: Final = 32  # bits

# What the hero is doing. It can jump from those up to BRINK.
STANDING: Final = 0
CLIMBING: Final = 1
COYOTE: Final = 2  # just off a ledge
BRINK: Final = 3  # the last tick of that
THROWN: Final = 4  # by a spring, which it still touches
JUMPING: Final = 5  # rising, and letting go would cut the jump short
FLYING: Final = 6

# Moments with equal keys are alike. These name the parts that the search reads.
Key = tuple[int, int, int, int, int, int, int]
X: Final = 0  # in steps of the resolution
Y: Final = 1
VX: Final = 2  # in bands; 0 is rest
UNLOCKED: Final = 5  # which keys and doors have gone, and in its high bits, where the crates that matter are
PHASE: Final = 6  # where the lifts that matter are; 0 if there is nothing to wait for


@final
class Lift:
    """A moving platform or hazard, and the bounds of its route."""

    def __init__(self, shuttle: Shuttle, step: float) -> None:
        body, points = shuttle.body, shuttle.points
        self.shuttle = shuttle
        self.step = step  # px
        self.is_deadly = not body.solid
        self.left = min([point[0] for point in points])
        top = min([point[1] for point in points])
        self.right = max([point[0] for point in points]) + body.width
        self.bottom = max([point[1] for point in points]) + body.height
        self.legs = 2 * len(points)
        longest = self.right - self.left + self.bottom - top + shuttle.pause * shuttle.speed
        self.phases = self.legs * (int(longest / step) + 2)

    def phase(self, step: float) -> int:
        """How far round its route it is, counting a pause as distance. Under `phases`."""
        shuttle = self.shuttle
        along = shuttle._covered + (shuttle.pause - shuttle._wait) * shuttle.speed
        return int(along / step) * self.legs + 2 * shuttle._goal + (1 if shuttle._way > 0 else 0)


@final
class States:
    """Reads the game as it is now. `resolution` is in px; None is half a tile, or less for a small hero.

    thorough: crates and moving hazards count wherever the hero is, and not only within a jump of it.
    """

    def __init__(self, game: Game, resolution: float | None, has_ladders: bool, thorough: bool) -> None:
        self.thorough = thorough
        self.hero = hero = game.hero
        self.body = body = hero.body
        usual = RESOLUTION * scale_of(game.level)
        self.resolution: float = (
            min(usual, max(body.width, body.height)) if resolution is None else resolution
        )
        fineness = usual / self.resolution
        ticks_to_cross = self.resolution * game.world.tick_rate / max(hero.run_speed, 1e-9)
        self.stride: int = max(1, int(min(ticks_to_cross, STRIDE / fineness) + 0.5))
        self.has_ladders = has_ladders
        self.gravity: float = game.world.gravity
        self.pace: float = hero.run_speed or usual  # px/s
        self.ground_step = self.pace / (GROUND_SPEEDS * fineness)
        self.air_step = self.pace / (AIR_SPEEDS * fineness)
        self.fall_step = speed_to_rise(body, max(hero.jump_height, 6.0 * usual)) / (FALL_SPEEDS * fineness)
        self.air_time = 2.0 * math.sqrt(2.0 * hero.jump_height / self.gravity)  # s
        self.lifts: list[Lift] = []
        for other in game.world.bodies:
            mover = other.mover
            if isinstance(mover, Shuttle) and mover.speed > 0.0 and len(mover.points) > 1:
                step = LIFT_STEPS * self.resolution
                if thorough and not other.solid:  # however slow it is, the gap that it leaves may be brief
                    step = min(
                        self.resolution, mover.speed * HAZARD_STRIDES * self.stride / game.world.tick_rate
                    )
                self.lifts.append(Lift(mover, max(step, FINEST_STEP)))
        crates = [other for other in game.world.bodies if other.tag == "crate"]
        reach = math.inf if thorough else NEAR_CRATE * usual
        self.crates: Crates | None = Crates(crates, body, self.resolution, reach) if crates else None
        # A lift can bring a crate from afar, and a zone can draw a jump out to any length.
        self.lifts_reach_far: bool = len(crates) > 0 or game.world._space.has_zones
        self.highest = max(hero.jump_height, _highest_spring(game.level))

    def overlooks_any(self) -> bool:
        """Whether a thorough search would tell more moments apart than this one has."""
        for lift in self.lifts:
            if lift.is_deadly or self.lifts_reach_far:
                return True
        return self.crates is not None and self.crates.overlooked

    def doing(self) -> int:
        hero, body = self.hero, self.body
        if hero._holds_ladder:
            return CLIMBING
        if body.vy < 0.0 and hero._jump_rise > 0.0:
            return JUMPING
        if body.on_floor:
            return STANDING if body.vy >= 0.0 else THROWN
        if hero._coyote > 0:
            return BRINK if hero._coyote == 1 else COYOTE
        return FLYING

    def key(self, doing: int, unlocked: int) -> Key:
        """Coins are no part of it: taking one changes nothing about where the hero can go."""
        body, crates = self.body, self.crates
        at_ladder = self.has_ladders and doing > CLIMBING and on_ladder(body)
        at_wall = doing > BRINK and body.on_wall  # from where it can slip into a gap in that wall
        flags = (1 if at_ladder else 0) + (2 if at_wall else 0) + (4 if body._box.dropping else 0)
        vx_step = self.air_step if doing > BRINK else self.ground_step
        return (
            math.floor(body.x / self.resolution),
            math.floor(body.y / self.resolution),
            0 if doing == CLIMBING else _band(body.vx / vx_step),
            0 if doing <= BRINK else math.floor(body.vy / self.fall_step),
            8 * doing + flags,
            unlocked if crates is None else unlocked + (crates.layout() << LAYOUT_SHIFT),
            self.phase(doing),
        )

    def merit(self, doing: int) -> float:
        """Of two moments with one key, the search also goes on from the second if this is greater by 1.

        So the longest and the highest jumps are never lost to lesser ones that came first.
        """
        body = self.body
        if doing == BRINK:
            landing = body.x + body.vx * self.air_time
            return (landing if body.vx > 0.0 else -landing) * 64.0 / self.resolution
        if doing == JUMPING:
            return (body.vy * body.vy / (2.0 * self.gravity) - body.y) * 8.0 / self.resolution
        return 0.0

    def phase(self, doing: int) -> int:
        """Where the lifts that matter are. 0 if none does, and no crate is on its way."""
        phase = 0
        for lift in self.lifts:
            if (self.thorough and (lift.is_deadly or self.lifts_reach_far)) or self._could_meet(lift, doing):
                step = lift.step if doing <= BRINK else 2.0 * lift.step  # timing is chosen before the jump
                phase = phase * (lift.phases + 1) + lift.phase(step) + 1
        crates = self.crates
        return -1 if phase == 0 and crates is not None and crates.any_moving() else phase

    def _could_meet(self, lift: Lift, doing: int) -> bool:
        """Whether this flight, or the next jump, could. A hero at rest can wait for the lift to come."""
        body, gravity = self.body, self.gravity
        if doing > BRINK:
            rise, run_up = (body.vy * body.vy / (2.0 * gravity) if body.vy < 0.0 else 0.0), 0.0
        else:
            rise, run_up = self.highest, RUN_UP
        drop = lift.bottom - (body.y - rise)
        if drop < 0.0:
            return False
        falling = min(math.sqrt(2.0 * drop / gravity), body.max_fall / gravity)
        falling += max(0.0, drop - gravity * falling * falling / 2.0) / body.max_fall
        seconds = run_up + math.sqrt(2.0 * rise / gravity) + falling
        left, right = lift.left, lift.right
        if doing > CLIMBING or body.vx != 0.0:
            x, y, width, height = lift.shuttle.body.rect
            travel = lift.shuttle.speed * seconds
            if body.y - rise > y + height + travel:
                return False
            left, right = max(left, x - travel), min(right, x + width + travel)
        reach = max(self.pace, abs(body.vx)) * seconds + self.resolution
        return left - reach < body.x + body.width and body.x < right + reach


def _band(speed: float) -> int:
    """Rest has a band to itself, or a start to the left would be taken for one to the right."""
    return math.ceil(speed - 0.01) if speed >= 0.0 else math.floor(speed + 0.01)


def _highest_spring(level: Level) -> float:
    tiles = [kind.tile for layer in level.layers for kind in layer.cells._palette if kind is not None]
    tiles += [thing._tile for thing in level.objects]
    return max([0.0] + [tile.spring_height for tile in tiles if tile is not None])
