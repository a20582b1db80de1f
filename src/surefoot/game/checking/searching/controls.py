"""Find out by playing which inputs do anything: jump, action, up and down, alone and in pairs.

Each is held for a few ticks, and counts if its result differs from that of every simpler input. All are tried once in
each place. On later visits, only those that have worked somewhere in the same circumstances are tried.
"""

from __future__ import annotations

from typing import Any, Final, final

from surefoot.api.body import Body
from surefoot.game.checking.searching.moment import Moment
from surefoot.game.checking.searching.moves import CHORDS, CREEP, HOLDS, TAPS, Move, input_for
from surefoot.game.checking.subjects.subject import PLAYING
from surefoot.game.checking.telling.states import States
from surefoot.game.checking.telling.trail import BRINK, BUTTONS, HELD, JUMP, JUMPING, STANDING

EVERY_CHORD: Final = (1 << 16) - 1  # sets of chords are bits too
TRUSTED: Final = 24  # trials with one result, after which it is taken for granted
GROUND_TICKS: Final = 8  # for which the user's code is given to answer a press, and then a release
AIR_TICKS: Final = 3
PLACE_BYTES: Final = 130


@final
class Lesson:
    """What has been learned in one set of circumstances."""

    def __init__(self) -> None:
        self.ever = 0  # the chords that have worked
        self.always = EVERY_CHORD
        self.trials = 0
        self.places: set[tuple[int, int, int]] = set()  # where all have been tried, and in which situation


@final
class Controls:
    def __init__(self, states: States) -> None:
        self._states = states
        self._lessons: dict[tuple[int, int, int, object], Lesson] = {}
        self._lists: dict[int, list[Move]] = {}
        self._places = 0
        self.acts_on_release = False  # jump is charged while it is held

    def memory(self) -> int:
        return PLACE_BYTES * self._places

    def moves_from(self, moment: Moment) -> list[Move]:
        """Those that can make a difference. It leaves the game in no particular state."""
        trail = moment.trail
        floor: object = None
        creeps: list[Move] = []
        if trail.doing == STANDING:
            self._states.resume(moment.saved, trail)
            body = self._states.subject.body
            floor, creeps = _kind_of_floor(body), [move for move in CREEP if body.ledge_ahead(move.x)]
        chords = self._chords_from(moment, floor)
        number = 2 * chords + (1 if trail.doing <= BRINK else 0)
        moves = self._lists.get(number)
        if moves is None:
            moves = self._lists[number] = _moves_of(chords, trail.doing <= BRINK)
        return moves + creeps if creeps else moves

    def _chords_from(self, moment: Moment, floor: object) -> int:
        trail = moment.trail
        circumstances = moment.manner, moment.stance, 8 * trail.jumps + trail.actions, floor
        lesson = self._lessons.get(circumstances)
        if lesson is None:
            lesson = self._lessons[circumstances] = Lesson()
        granted = 1 | 1 << (trail.chord & BUTTONS)  # letting go, and holding on
        if trail.doing == JUMPING:
            granted |= 1 << JUMP
        if self._is_new_place(moment, lesson):
            doubtful = EVERY_CHORD
        elif lesson.trials >= TRUSTED and lesson.always | granted == lesson.ever | granted:
            return lesson.ever | granted
        else:
            doubtful = lesson.ever
        if doubtful | granted == granted:
            return granted
        found = self._try(moment, doubtful | granted)
        lesson.ever, lesson.always, lesson.trials = (
            lesson.ever | found,
            lesson.always & found,
            lesson.trials + 1,
        )
        return found | granted

    def _is_new_place(self, moment: Moment, lesson: Lesson) -> bool:
        x, y = moment.key[0], moment.key[1]
        if moment.trail.doing > HELD:
            is_open_air = moment.tags == 0 and not moment.is_at_wall
            if is_open_air and self._states.subject.is_plain and lesson.trials >= TRUSTED:
                return False
            x, y = x >> 1, y >> 1
        known = len(lesson.places)
        lesson.places.add((x, y, moment.trail.situation))
        self._places += len(lesson.places) - known
        return len(lesson.places) > known

    def _try(self, moment: Moment, chords: int) -> int:
        """The chords, of these, whose result differs from that of every earlier one."""
        subject, is_supported = self._states.subject, moment.trail.doing <= HELD
        ticks = 1 if subject.is_plain else GROUND_TICKS if is_supported and subject.is_own else AIR_TICKS
        if ticks > 1 and not is_supported:
            ticks = self._ticks_aloft(moment, ticks)
        found = 0
        results: list[Any] = []
        for chord in CHORDS:
            if chords >> chord & 1:
                self._states.resume(moment.saved, moment.trail)
                result: Any = self._hold(moment.trail.x, chord, ticks)
                if ticks == GROUND_TICKS and result[0] == PLAYING:
                    result = result, self._hold(moment.trail.x, 0, ticks)
                    if chord == JUMP and _differs_only_once_released(result, results[0]):
                        self.acts_on_release = True
                if result not in results:
                    results.append(result)
                    found |= 1 << chord
        return found

    def _ticks_aloft(self, moment: Moment, most: int) -> int:
        """The ticks until it lands or meets something. A buffered press that acts only then did nothing here."""
        states, x = self._states, moment.trail.x
        states.resume(moment.saved, moment.trail)
        for tick in range(1, most):
            outcome = states.step(HOLDS[0][_way(x)].pressed, x, 0)
            if outcome != PLAYING or states.trail.doing <= HELD or states.tags != moment.tags:
                return tick
        return most

    def _hold(self, x: float, chord: int, ticks: int) -> tuple[object, ...]:
        states, outcome = self._states, PLAYING
        held = HOLDS[chord][_way(x)].pressed if x in (1.0, -1.0, 0.0) else input_for(x, chord)
        for _ in range(ticks):
            outcome = states.step(held, x, chord)
            if outcome != PLAYING:
                break
        body = states.subject.body
        key = states.key()
        return outcome, body.x, body.y, body.vx, body.vy, key[3], states.surroundings.layout


def _differs_only_once_released(pressed: Any, idle: Any) -> bool:
    """Each is a pair of results from `_hold`: with its chord held, and then let go. `idle` may have ended sooner."""
    is_alike_while_held = len(idle) == 2 and pressed[0][:3] == idle[0][:3]  # the outcome and the place
    return bool(is_alike_while_held and pressed[1] != idle[1])


def _way(x: float) -> int:
    return 0 if x > 0.0 else 1 if x < 0.0 else 2


def _moves_of(chords: int, with_taps: bool) -> list[Move]:
    moves: list[Move] = []
    for chord in CHORDS:
        if chords >> chord & 1:
            moves += HOLDS[chord]
            moves += TAPS.get(chord, []) if with_taps else []
    return moves


def _kind_of_floor(body: Body) -> object:
    floor = body.floor
    if floor is None:
        return None
    return floor.tag, bool(floor.one_way if isinstance(floor, Body) else floor.tile.one_way)
