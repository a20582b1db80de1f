"""Play a game a tick at a time, and say when two of its moments are alike enough to go on from only one."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Final, final

from surefoot.api.body import Body
from surefoot.api.lengths import moved_since
from surefoot.core.collision.overlap import zone_of
from surefoot.core.geometry.units import NOWHERE
from surefoot.game.checking.subjects.subject import Subject
from surefoot.game.checking.telling.context import Context
from surefoot.game.checking.telling.heed import Heed
from surefoot.game.checking.telling.measures import UNKNOWN, Measures
from surefoot.game.checking.telling.mixing import mixed
from surefoot.game.checking.telling.surroundings import Surroundings
from surefoot.game.checking.telling.trail import (
    ACTION,
    APEX,
    BRINK,
    BUTTONS,
    COYOTE,
    FLYING,
    HELD,
    JUMP,
    JUMPING,
    LONG_AGO,
    STANDING,
    THROWN,
    Trail,
)
from surefoot.model.input import Input
from surefoot.movers._axes import across_of, rise_of, sign, up_of
from surefoot.movers.grid_walker import GridWalker
from surefoot.movers.platformer import Platformer
from surefoot.movers.surface_runner import SurfaceRunner

PULSE_TICKS: Final = 128  # between looks at the limits
OWN_PULSE_TICKS: Final = 8  # a tick of the user's may be slow
# Times the usual resolution. What goes this much further in a tick than its speed explains was teleported.
LEAP: Final = 6.0
LONGEST_COYOTE: Final = 0.2  # s, for a mover that does not say
MOST_PRESSES: Final = 4  # that are counted in one flight
LONGEST_SPELL: Final = 10.0  # s; of the game's own clockwork, such as a door that shuts again
SPELL_STEPS: Final = 16
STANCES: Final = 4096  # every stance is a number below this
AT_WALL: Final = 32  # the bit in a stance
MOST_BANDS: Final = 2000
LEAVING: Final = 1.0  # px/s off the floor: more than rounding can explain

# A mover's `state`. The first three follow from its motion, so they tell nothing apart.
ON_FLOOR: Final = 0
FALLING: Final = 1
RISING: Final = 2
HOLDING_ON: Final = 4  # past RISING and up to this, it hangs on to something; any higher is a move of its own
STATES: Final = {"idle": 0, "run": 0, "push": 0, "fall": 1, "jump": 2, "climb": 3, "hang": 4}
UNTOLD: Final = -1

# Moments with equal keys are alike: x and y in steps of the resolution, motion, context and surroundings.
Key = tuple[int, int, int, int, int]
Footing = tuple[int, int, int, int]  # as a key, less the motion


@final
class States:
    """pulse: is called every few ticks, and can raise to end the search."""

    def __init__(self, subject: Subject, resolution: float | None, pulse: Callable[[], None]) -> None:
        self.subject = subject
        self.measures = Measures(subject, resolution)
        self.surroundings = Surroundings(subject, self.measures)
        self.context = Context(subject)
        self.heed = Heed()
        self._footing_heed = Heed(everywhere=True)
        self.trail = Trail()
        self.spell = 0  # the most ticks for which a situation has lasted, and then changed by itself
        self._pulse = pulse
        self._pulse_ticks = OWN_PULSE_TICKS if subject.is_own else PULSE_TICKS
        self._to_pulse = 0
        self._held_jump = False  # in the tick before the last
        self._states = STATES.copy()
        coyote_ticks = self.measures.coyote_ticks
        self._coyote_ticks = (
            self.measures.ticks_in(LONGEST_COYOTE) if coyote_ticks == UNKNOWN else coyote_ticks
        )
        # How the last tick left the player.
        self.state = UNTOLD
        self.tags = 0
        self.has_moved = False
        self.has_leapt = False
        self._read_motion(0.0, 0.0)

    def resume(self, saved: object, trail: Trail) -> None:
        self.subject.restore(saved)
        self.trail.take(trail)
        self.surroundings.resume()

    def step(self, held: Input, x: float, chord: int) -> int:
        """Play a tick, and return its outcome. `x` and `chord` say what is `held`."""
        subject, trail = self.subject, self.trail
        self._to_pulse -= 1
        if self._to_pulse < 0:
            self._to_pulse = self._pulse_ticks
            self._pulse()
        from_x, from_y = subject.body.x, subject.body.y
        presses = chord & ~trail.chord & BUTTONS
        was_aloft, across = trail.doing > BRINK, trail.across
        was_at_wall = presses != 0 and was_aloft and subject.body.on_wall
        outcome = subject.tick(held)
        trail.tick += 1
        self._held_jump = trail.chord & JUMP != 0
        trail.x, trail.chord = x, chord
        trail.progress += subject.gained
        if subject.hauled:
            trail.haul |= subject.hauled
        if presses & JUMP:
            trail.aloft = LONG_AGO
        dx, dy = moved_since(subject.body, from_x, from_y, 0.0, 0.0)
        self._read_motion(dx, dy)
        if not subject.is_plain and trail.doing > HELD and trail.doing != THROWN:
            is_kick = was_at_wall and abs(trail.across - across) > self.measures.pace / 2.0
            self._count_presses(presses, was_aloft, is_kick)
        self.surroundings.follow(trail)
        return outcome

    def look_again(self) -> None:
        """After `resume`, so that a key can be read with no tick between."""
        self.state, self.tags = self._state_of(self.subject.body), self.context.tags_around()

    def has_foothold(self) -> bool:
        return self.trail.doing == STANDING or self.trail.is_at_rest()

    def footing(self) -> Footing:
        """After `key`. It is the same whatever a search heeds."""
        body, step = self.subject.body, self.measures.resolution
        around, context = self.surroundings, self.context
        around.read(self.trail, self._footing_heed)
        others = mixed(around.layout, around.phase, 0, 0, 0)
        up = up_of(body)
        along, height = across_of(up, body.x, body.y) / step, rise_of(up, body.x, body.y) / step
        # Heights are told finely, since a step that is too high may be lower than the resolution.
        height *= 4.0 if self.trail.doing == STANDING else 1.0
        return math.floor(along), math.floor(height), context.number(), others

    def is_in_a_move(self) -> bool:
        """Whether its mover says that it is doing something of its own, such as a dash."""
        return self.state > HOLDING_ON

    def key(self) -> Key:
        trail, measures, context, around = self.trail, self.measures, self.context, self.surroundings
        body, doing = self.subject.body, trail.doing
        self._read_context()
        around.read(trail, self.heed)
        is_on_foot = doing != HELD and doing <= BRINK
        across = _band(trail.across / (measures.ground_step if is_on_foot else measures.air_step))
        rise = 0
        if doing > BRINK:
            rise = math.floor(max(-MOST_BANDS, min(MOST_BANDS, -trail.rise / measures.fall_step)))
        if doing == HELD:
            is_top_down = body._box.down == NOWHERE
            across, rise = (across, _band(trail.rise / measures.air_step)) if is_top_down else (0, 0)
        elif doing == BRINK and measures.coyote_ticks == UNKNOWN:
            rise = trail.aloft
        others = around.layout if around.phase == 0 else mixed(around.layout, around.phase, 0, 0, 0)
        if self.subject.is_shielded():
            others = mixed(others, 0, 0, 0, 2)
        age = trail.tick - trail.changed_at
        if self.spell > 0 and age <= self.spell and self.heed.is_thorough:
            others = mixed(others, age // max(2 * measures.stride, self.spell // SPELL_STEPS), 0, 0, 1)
            around.is_restless = True
        return (
            math.floor(body.x / measures.resolution),
            math.floor(body.y / measures.resolution),
            ((across << 12) + rise) * STANCES + self.stance(),
            context.number(),
            others,
        )

    def stance(self) -> int:
        """One number for what the player is doing and touching, and which buttons it must let go of to press."""
        trail, body = self.trail, self.subject.body
        # From there it can slip into a gap in that wall; or, in a game of the user's, work a door.
        at_wall = (trail.doing > BRINK or self.subject.is_own) and body.on_wall
        flags = (1 if at_wall else 0) + (2 if body._box.dropping else 0) + 4 * (trail.kicked + 1)
        return (((flags << 2) + (trail.chord & BUTTONS)) << 3) + trail.doing

    def merit(self) -> float:
        """Of two moments with one key, the search also goes on from the second if this is greater by 1.

        So the longest and the highest jumps are never lost to lesser ones that came first.
        """
        trail, measures, body = self.trail, self.measures, self.subject.body
        if trail.doing == BRINK:
            landing = across_of(up_of(body), body.x, body.y) + trail.across * measures.air_time
            return (landing if trail.across > 0.0 else -landing) * 64.0 / measures.resolution
        if trail.doing == JUMPING or trail.doing == APEX:
            rise = max(0.0, trail.rise)
            top = rise_of(up_of(body), body.x, body.y) + rise * rise / (2.0 * measures.gravity)
            return top * 8.0 / measures.resolution
        return 0.0

    def learn_spell(self, ticks: int) -> None:
        """The situation has changed by itself, after lasting so long."""
        if ticks <= LONGEST_SPELL * self.measures.rate:
            self.spell = max(self.spell, ticks)
            self.heed.overlooked = True

    def _read_context(self) -> None:
        trail, context = self.trail, self.context
        context.read(self.state if self.state > RISING else 0, self.tags, (trail.x, trail.chord))
        has_taken_one, trail.coins = context.coins_taken != trail.coins, context.coins_taken
        if has_taken_one and context.situation != trail.situation and not context.tells_coins:
            context.tells_coins = True
            self._read_context()
        elif context.situation != trail.situation:
            trail.situation, trail.changed_at = context.situation, trail.tick
            self.heed.has_changed = True
        space = self.subject.world._space
        if space.has_zones and zone_of(space, self.subject.body._box) is not None:
            self.heed.has_met_zone = True

    def _count_presses(self, presses: int, was_aloft: bool, is_kick: bool) -> None:
        trail = self.trail
        if trail.chord & BUTTONS:
            trail.effort += 1
        if is_kick:
            trail.kicked = sign(trail.across)
        elif presses & JUMP and was_aloft:
            trail.jumps = min(MOST_PRESSES, trail.jumps + 1)
        if presses & ACTION:
            trail.actions = min(MOST_PRESSES, trail.actions + 1)

    def _read_motion(self, dx: float, dy: float) -> None:
        subject, trail, rate = self.subject, self.trail, self.measures.rate
        body = subject.body
        vx, vy = body.vx, body.vy
        self.has_moved = dx != 0.0 or dy != 0.0
        explained = (
            LEAP * self.measures.usual + (abs(trail.across) + abs(trail.rise) + abs(vx) + abs(vy)) / rate
        )
        self.has_leapt = subject.died or abs(dx) + abs(dy) > explained
        may_hide_speed = subject.is_own and vx == 0.0 and vy == 0.0 and not _tells_speed(body)
        if may_hide_speed and not self.has_leapt:
            carried_x, carried_y = body.floor_velocity
            vx, vy = dx * rate - carried_x, dy * rate - carried_y
        up = up_of(body)
        trail.across, trail.rise = across_of(up, vx, vy), rise_of(up, vx, vy)
        self.state = self._state_of(body)
        self.tags = self.context.tags_around()
        if self.has_leapt:
            trail.aloft = LONG_AGO
        trail.doing = self._doing(body, vx, vy)

    def _state_of(self, body: Body) -> int:
        mover = body.mover
        name: object = mover.state if isinstance(mover, Platformer) else getattr(mover, "state", None)
        if not isinstance(name, str):
            return UNTOLD
        state = self._states.get(name, UNTOLD)
        if state == UNTOLD:
            state = self._states[name] = len(self._states)
        return state if state > RISING or isinstance(mover, Platformer) else UNTOLD

    def _is_afloat(self, body: Body, vx: float, vy: float) -> bool:
        """A game seen from above may have turned gravity off, and left `up` as it is."""
        is_still = self.state == UNTOLD and vx == 0.0 and vy == 0.0 and not self.has_moved
        return is_still and body.world.gravity * body.gravity_scale == 0.0 and not body.on_floor

    def _doing(self, body: Body, vx: float, vy: float) -> int:
        trail, state = self.trail, self.state
        is_pressing = trail.chord & JUMP != 0 and trail.rise > 0.0
        if state == RISING and is_pressing:
            doing = JUMPING
        elif body._box.down == NOWHERE or RISING < state <= HOLDING_ON or self._is_afloat(body, vx, vy):
            doing = HELD
        elif state == ON_FLOOR or (state != FALLING and body.on_floor):
            normal = body.floor_normal if trail.rise > 0.0 else None
            is_leaving = normal is not None and normal[0] * vx + normal[1] * vy > LEAVING
            doing = STANDING if not is_leaving else JUMPING if is_pressing else THROWN
        elif is_pressing and not isinstance(body.mover, Platformer):
            doing = JUMPING
        else:
            was_jumping = trail.doing == JUMPING or (trail.doing == APEX and self._held_jump)
            doing = APEX if was_jumping and trail.rise <= 0.0 and not self.subject.is_plain else FLYING
        if doing <= HELD or doing == THROWN:
            trail.jumps = trail.actions = trail.effort = trail.kicked = 0
        if doing <= HELD:
            trail.aloft = 0
            if doing == STANDING:
                trail.rise = 0.0
                if self.measures.coyote_ticks <= 0 and trail.across != 0.0 and body.ledge_ahead(trail.across):
                    return BRINK
            return doing
        trail.aloft = trail.aloft + 1 if doing == FLYING else LONG_AGO
        if trail.aloft > self._coyote_ticks:
            return doing
        return BRINK if trail.aloft == self._coyote_ticks or self.measures.coyote_ticks == UNKNOWN else COYOTE


def _tells_speed(body: Body) -> bool:
    """A mover of the user's may keep its speed to itself, and only call `move`."""
    return isinstance(body.mover, (Platformer, SurfaceRunner, GridWalker))


def _band(speed: float) -> int:
    """Rest has a band to itself, or a start to the left would be taken for one to the right."""
    speed = max(-MOST_BANDS, min(MOST_BANDS, speed))
    return math.ceil(speed - 0.01) if speed >= 0.0 else math.floor(speed + 0.01)
